//! What runs only in the editor.

mod picker;
pub mod preview;
pub mod warnings;
