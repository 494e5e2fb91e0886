//! What our nodes need in the editor.

pub mod preview;
pub mod warnings;
