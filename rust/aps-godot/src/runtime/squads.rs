//! Tells the core which squads run, and emits their signals.

use aps_core::squad::{Pace, SquadEvent};
use aps_core::world::World;
use godot::prelude::*;

use super::{Runtime, with};
use crate::glue::convert::{exists, object};
use crate::glue::direct::can_process;
use crate::glue::input::Checked;
use crate::glue::presence::present;
use crate::resources::enums::SquadAlert;

impl Runtime {
    /// Call this before reading or changing a search's searchers, or saving.
    pub fn apply_squad_edits(&mut self) {
        if std::mem::take(&mut self.has_edited_squads) {
            self.world.list_members();
        }
    }
}

pub(super) fn read(world: &mut World, is_paused: bool) {
    let freed: Vec<_> = world.squads.keys().copied().filter(|&id| !exists(id)).collect();
    freed.into_iter().for_each(|id| world.remove_squad(id));
    for (&id, squad) in &mut world.squads {
        squad.settings.search.take_if(|search| !exists(*search));
        squad.pace = match present::<Node>(id).is_some_and(|node| can_process(&node)) {
            true if is_paused => Pace::RunningInPause,
            true => Pace::Running,
            false if is_paused => Pace::Paused,
            false => Pace::Off,
        };
    }
}

pub(super) fn emit_all() -> Checked<()> {
    while let Some((squad, event)) = with(|runtime| runtime.world.next_squad_event())? {
        let Some(mut squad) = object::<Node>(squad) else { continue };
        let node_of = |member| with(|runtime| runtime.perceivers.node_of(member));
        match event {
            SquadEvent::CallStarted { member, target } => {
                squad.emit_signal("call_started", vslice![node_of(member)?, object::<Node>(target)])
            }
            SquadEvent::CallEnded { member, target, got_through } => {
                let (member, target) = (node_of(member)?, object::<Node>(target));
                squad.emit_signal("call_ended", vslice![member, target, got_through])
            }
            SquadEvent::AlertChanged { previous, current } => {
                let [previous, current] = [previous, current].map(SquadAlert::from);
                squad.emit_signal("alert_changed", vslice![previous, current])
            }
        };
    }
    Ok(())
}
