//! Measures what a clue with no collider draws.

use aps_core::base::Bounds;
use aps_core::glam::{Affine3A, Vec3};
use aps_core::scene::Shapes;
use godot::classes::{
    AnimatedSprite2D, CanvasItem, Control, CpuParticles3D, Decal, GeometryInstance3D,
    GpuParticles3D, Line2D, MeshInstance2D, Polygon2D, Sprite2D,
};
use godot::prelude::*;

use crate::glue::convert::{ToCore, as_class};
use crate::level::nodes::SceneNode;

/// The size of a point, and the least height of anything in 3D, in metres. Sight must not end in the floor.
const POINT: f32 = 0.06;
/// What an actor draws is measured again after this many reads.
const KEPT_READS: u8 = 30;

/// The box around what one actor draws, in the actor's space.
#[derive(Default)]
pub struct DrawnSize {
    bounds: Option<Bounds>,
    reads_left: u8,
}

impl DrawnSize {
    /// An actor that draws nothing is a point at `anchor`.
    pub fn shapes(&mut self, actor: &SceneNode, anchor: Affine3A) -> Shapes {
        if self.reads_left == 0 {
            (self.bounds, self.reads_left) = (measure(actor), KEPT_READS);
        }
        self.reads_left -= 1;
        let point = Bounds::centered(Vec3::splat(POINT).with_y(0.0));
        let mut shapes = match self.bounds {
            Some(bounds) => Shapes::new(actor.transform(), bounds),
            None => Shapes::new(Affine3A::from_translation(anchor.translation.into()), point),
        };
        let Bounds { min, max } = &mut shapes.bounds;
        max.y = actor.dimension().choose(min.y, max.y.max(min.y + POINT));
        shapes
    }
}

fn measure(actor: &SceneNode) -> Option<Bounds> {
    let (into_actor, nodes) =
        (actor.transform().inverse(), actor.find_children_ex("*").owned(false).done());
    let drawn = nodes.iter_shared().chain([actor.to_node()]).filter_map(|node| {
        let (transform, bounds) =
            actor.dimension().choose(flat_box as fn(_) -> _, solid_box)(&node)?;
        Some(bounds.transformed(into_actor * transform))
    });
    drawn.reduce(Bounds::union).filter(|bounds| bounds.size().is_finite())
}

/// A node's global transform, and the box that it draws in its own space.
fn solid_box(node: &Gd<Node>) -> Option<(Affine3A, Bounds)> {
    let placed = as_class::<Node3D>(node).filter(|it| it.is_visible_in_tree())?;
    let bounds = match_class! { placed.clone(),
        decal @ Decal => Bounds::centered(decal.get_size().to_core().with_y(0.0)),
        // The box of particles is only where they might fly.
        _ @ GpuParticles3D => return None,
        _ @ CpuParticles3D => return None,
        geometry @ GeometryInstance3D => Some(geometry.get_aabb()).filter(|it| it.has_surface())?.to_core(),
        _ => return None,
    };
    Some((placed.get_global_transform().to_core(), bounds))
}

fn flat_box(node: &Gd<Node>) -> Option<(Affine3A, Bounds)> {
    let item = as_class::<CanvasItem>(node).filter(|it| it.is_visible_in_tree())?;
    let around =
        |points: PackedVector2Array| Bounds::around(points.as_slice().iter().map(ToCore::to_core));
    let bounds = match_class! { item.clone(),
        sprite @ Sprite2D => sprite.get_texture().map(|_| sprite.get_rect())?.to_core(),
        sprite @ AnimatedSprite2D => frame_rect(&sprite)?.to_core(),
        polygon @ Polygon2D => around(polygon.get_polygon())?,
        line @ Line2D => around(line.get_points())?,
        mesh @ MeshInstance2D => {
            let Aabb { position, size } = mesh.get_mesh()?.get_aabb();
            Rect2::from_components(position.x, position.y, size.x, size.y).to_core()
        },
        control @ Control => Rect2::new(Vector2::ZERO, control.get_size()).to_core(),
        _ => return None,
    };
    Some((item.get_global_transform().to_core(), bounds))
}

fn frame_rect(sprite: &AnimatedSprite2D) -> Option<Rect2> {
    let (animation, frame) = (sprite.get_animation(), sprite.get_frame());
    let frames = sprite.get_sprite_frames().filter(|it| it.has_animation(&animation))?;
    let size = frames.get_frame_texture(&animation, frame)?.get_size();
    let corner = if sprite.is_centered() { -size / 2.0 } else { Vector2::ZERO };
    Some(Rect2::new(sprite.get_offset() + corner, size))
}
