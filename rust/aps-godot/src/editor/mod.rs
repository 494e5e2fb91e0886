//! What our nodes need in the editor, and the plugin that starts the editor's tools.

pub mod checks;
pub mod old_plugin;
mod plugin;
pub mod preview;
pub mod warnings;
