//! Reads a guard's route from a path, or from a node whose children are posts.

use aps_core::glam::Vec3;
use aps_core::guard::{Post, Route};
use godot::classes::{Path2D, Path3D};

use super::nodes::SceneNode;
use crate::glue::convert::{ToCore, as_class};
use crate::glue::input;

/// The route that a node in the tree stands for. One with no placed children is a post itself.
pub fn route_of(node: &SceneNode) -> Route {
    let mut route = curve_of(node).map(path).unwrap_or_else(|| {
        let children = node.get_children();
        let posts = children.iter_shared().filter_map(|it| SceneNode::of(&it));
        let mut posts: Vec<_> = posts.filter(|it| it.dimension() == node.dimension()).collect();
        posts.extend(posts.is_empty().then(|| node.clone()));
        let post = |it: &SceneNode| {
            Some(Post { position: it.position("").ok()?, facing: Some(it.forward()) })
        };
        Route { posts: posts.iter().filter_map(post).collect(), is_open: false }
    });
    route.posts.retain(|it| input::vector("", it.position).is_ok());
    route
}

/// A path's points, with enough between them to follow its bends. A closed path ends where it begins.
fn curve_of(node: &SceneNode) -> Option<Vec<Vec3>> {
    const DEGREES: f32 = 12.0;
    macro_rules! read {
        ($path:expr) => {
            $path?.get_curve().map(|curve| {
                let points = curve.tessellate_ex().max_stages(3).tolerance_degrees(DEGREES).done();
                Vec::from_iter(points.as_slice().iter().map(ToCore::to_core))
            })
        };
    }
    let points = match node {
        SceneNode::Two(path) => read!(as_class::<Path2D>(path)),
        SceneNode::Three(path) => read!(as_class::<Path3D>(path)),
    };
    let placed = node.transform();
    Some(points.into_iter().flatten().map(|it| placed.transform_point3(it)).collect())
}

/// A guard goes round a closed path without stopping, and waits at each end of an open one.
fn path(mut points: Vec<Vec3>) -> Route {
    let is_closed = points.len() > 2 && points[0].distance(points[points.len() - 1]) < 0.1;
    points.truncate(points.len() - usize::from(is_closed));
    let is_end = |index| !is_closed && (index == 0 || index == points.len() - 1);
    let post = |(index, &position)| Post { position, facing: is_end(index).then_some(Vec3::ZERO) };
    Route { posts: points.iter().enumerate().map(post).collect(), is_open: !is_closed }
}
