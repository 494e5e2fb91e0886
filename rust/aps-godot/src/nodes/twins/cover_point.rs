//! `APSCoverPoint`.

use aps_core::query;
use aps_core::query::{Candidate, Cover};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::dim::{DIMENSION, twin_class};
use super::scene_node;
use super::spots::follow;
use crate::glue::convert::as_class;
use crate::level::nodes::SceneNode;
use crate::nodes::twin::Twin;

twin_class! {
    /// A place to take cover. Put it on the floor, with its -Z (its +X in 2D) toward the wall. In 2D, all
    /// cover is high.
    pub struct APSCoverPoint: Spatial {
        #[init(val = DIMENSION.choose(query::CoverQuality::High, query::CoverQuality::default()))]
        height: query::CoverQuality,
    }

    settings {}

    only_3d {
        /// Whether this cover hides someone crouched, or someone standing.
        quality: crate::resources::enums::CoverQuality => height;
    }
}

impl Twin for APSCoverPoint {
    fn notified(&mut self, what: NodeNotification) {
        follow(self, what, |spots, id| {
            spots.add_cover_point(id, |node, _| Vec::from_iter(candidate(&node)))
        });
    }

    fn own_warnings(&self) -> Vec<String> {
        Cover { quality: self.height, toward_wall: scene_node(self).forward() }.warnings()
    }
}

fn candidate(node: &SceneNode) -> Option<Candidate> {
    let (position, quality) =
        (node.position("").ok()?, as_class::<APSCoverPoint>(&node.to_node())?.bind().height);
    let cover =
        Some(Cover { quality, toward_wall: node.forward().with_y(0.0).normalize_or_zero() });
    Some(Candidate { object: Some(node.id()), cover, ..Candidate::at(position) })
}
