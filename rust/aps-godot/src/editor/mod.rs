//! What runs only in the editor.

pub mod advice;
mod picker;
pub mod preview;
pub mod warnings;
