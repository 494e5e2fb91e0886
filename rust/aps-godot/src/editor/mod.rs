//! What our nodes need in the editor.

pub mod checks;
pub mod preview;
pub mod warnings;
