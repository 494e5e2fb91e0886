//! Emits the guards' signals.

use aps_core::guard::GuardEvent;
use godot::prelude::*;

use crate::glue::convert::{exists, object};
use crate::glue::input::Checked;
use crate::level::nodes::SceneNode;
use crate::resources::enums;
use crate::runtime::{Runtime, with};

pub(super) fn emit_all() -> Checked<()> {
    while let Some((id, event)) = with(|runtime| runtime.world.guards.next_event())? {
        let Some(guard) = SceneNode::alive(id) else { continue };
        let mut node = guard.to_node();
        match event {
            GuardEvent::TaskChanged { previous, current } => node.emit_signal(
                "task_changed",
                vslice![enums::Task::from(previous), enums::Task::from(current)],
            ),
            GuardEvent::Bark { line, location } => node.emit_signal(
                "bark",
                vslice![StringName::from(line.name()), guard.dimension().position(location)],
            ),
            GuardEvent::Arrived { location } => {
                node.emit_signal("arrived", vslice![guard.dimension().position(location)])
            }
            GuardEvent::TargetReached { target } if exists(target) => {
                node.emit_signal("target_reached", vslice![object::<Node>(target)])
            }
            GuardEvent::Inspects { spot } if exists(spot) => {
                let occupant = with(|Runtime { world, .. }| {
                    let locate = |actor| SceneNode::present(actor)?.position("").ok();
                    world.inspect_hiding_spot(spot, world.guards.get(id)?.ai(), locate).ok()?
                })?;
                node.emit_signal(
                    "spot_inspected",
                    vslice![object::<Node>(spot), occupant.and_then(object::<Node>)],
                )
            }
            _ => continue,
        };
    }
    Ok(())
}
