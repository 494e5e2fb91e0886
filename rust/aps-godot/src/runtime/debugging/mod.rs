//! Shows a designer what the AIs are doing: in the level, in the editor's Debugger, and as monitors.

mod debugger;
mod monitors;
mod overlay;
mod report;

use debugger::Debugger;
pub(super) use monitors::{Load, Monitors};
use overlay::Overlay;
pub(super) use overlay::draw;

#[derive(Default)]
pub struct Debugging {
    pub overlay: Overlay,
    pub(super) monitors: Option<Monitors>,
    /// There is one only in a game that was started with a debugger.
    debugger: Option<Debugger>,
}

impl Debugging {
    pub(super) fn start(&mut self) {
        self.monitors.get_or_insert_with(Monitors::register);
        self.debugger = self.debugger.take().or_else(Debugger::listen);
    }

    /// If so, every AI is watched, since the editor may ask about any of them after the event.
    pub(super) fn is_attached(&self) -> bool {
        self.debugger.is_some()
    }
}
