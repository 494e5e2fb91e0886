//! The worlds that viewports show.

use aps_core::base::SpaceId;
use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;

use super::navigation::Map;
use crate::glue::dimension::Dimension;

/// The world that a node in the tree is shown in, and that world's navigation map.
pub fn world_of(node: &Node, dimension: Dimension) -> Option<(SpaceId, Map)> {
    let viewport = node.get_viewport()?;
    let (space, rid) = match dimension {
        Dimension::Two => {
            let world = viewport.find_world_2d()?;
            (SpaceId::flat(world.get_space().to_u64()), world.get_navigation_map())
        }
        Dimension::Three => {
            let world = viewport.find_world_3d()?;
            (SpaceId(world.get_space().to_u64()), world.get_navigation_map())
        }
    };
    Some((space, Map { rid, dimension }))
}

/// Whether physics can be read now. On a thread of its own, it can be read only in a physics frame.
pub fn can_cast(dimension: Dimension) -> bool {
    let setting =
        dimension.choose("physics/2d/run_on_separate_thread", "physics/3d/run_on_separate_thread");
    Engine::singleton().is_in_physics_frame()
        || !ProjectSettings::singleton().get_setting_with_override(setting).booleanize()
}
