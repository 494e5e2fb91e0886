//! Keeps track of the `LightOccluder2D` nodes in the tree.

use aps_core::base::ObjectId;
use aps_core::glam::{Vec2, Vec3, Vec3Swizzles};
use aps_core::physics::{Cull, casts_shadow};
use aps_core::scene::CanvasItem;
use godot::classes::occluder_polygon_2d::CullMode;
use godot::classes::{LightOccluder2D, OccluderPolygon2D};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::canvas_of;
use crate::glue::convert::{ToCore, as_class};
use crate::glue::presence::is_present;
use crate::level::pawns::Pawns;

/// An occluder sends no signal when it moves, so this many still ones are read again for each tick.
const READ_PER_TICK: usize = 8;

/// An outline that casts shadows.
#[derive(Default, PartialEq)]
pub struct Occluder {
    pub points: Vec<Vec2>,
    pub is_closed: bool,
    pub cull: Cull,
    pub mask: u32,
}

impl Occluder {
    /// In the polygon's own pixels.
    pub fn read(polygon: &OccluderPolygon2D, mask: i32) -> Self {
        Self {
            points: polygon
                .get_polygon()
                .as_slice()
                .iter()
                .map(|it| Vec2::new(it.x, it.y))
                .collect(),
            is_closed: polygon.is_closed(),
            cull: match polygon.get_cull_mode() {
                CullMode::CLOCKWISE => Cull::Clockwise,
                CullMode::COUNTER_CLOCKWISE => Cull::CounterClockwise,
                _ => Cull::Nothing,
            },
            mask: mask.cast_unsigned(),
        }
    }

    /// Whether it is on the line from a light to a point. `is_mirrored` is whether its space is.
    pub fn shades(&self, line: [Vec2; 2], mask: u32, is_mirrored: bool) -> bool {
        let cull = match self.cull {
            Cull::Clockwise if is_mirrored => Cull::CounterClockwise,
            Cull::CounterClockwise if is_mirrored => Cull::Clockwise,
            cull => cull,
        };
        self.mask & mask != 0 && casts_shadow(&self.points, self.is_closed, cull, line)
    }
}

#[derive(Default)]
pub struct Occluders {
    all: IndexMap<ObjectId, Entry, FxBuildHasher>,
    /// Counts the times that any occluder may have changed.
    revision: u64,
    /// How many still occluders are due to be read, and the next of them.
    due: usize,
    next: usize,
}

struct Entry {
    node: Gd<LightOccluder2D>,
    /// On the ground. Its mask is 0 while it is hidden.
    outline: Occluder,
    canvas: u64,
    /// A circle that holds the outline however the node turns.
    origin: Vec2,
    radius: f32,
    has_moved: bool,
    read_at: Option<u64>,
}

impl Occluders {
    pub fn note(&mut self, node: &Gd<Node>) {
        if let Some(node) = as_class::<LightOccluder2D>(node) {
            let (outline, canvas, origin, radius, has_moved, read_at) = Default::default();
            self.all.insert(
                node.to_core(),
                Entry { node, outline, canvas, origin, radius, has_moved, read_at },
            );
        }
    }

    pub fn forget(&mut self, node: ObjectId) {
        self.all.swap_remove(&node);
    }

    /// Notes that any occluder may have changed.
    pub fn expire(&mut self) {
        (self.revision, self.due) = (self.revision + 1, self.due.saturating_add(READ_PER_TICK));
    }

    /// Notes that any occluder may be somewhere else altogether.
    pub fn start_again(&mut self) {
        self.all.values_mut().for_each(|it| it.read_at = None);
    }

    /// Whether an occluder of this mask, other than the item's own, is on the line from a light to the item.
    pub fn shade(
        &mut self,
        line: [Vec3; 2],
        mask: u32,
        item: &CanvasItem,
        pawns: &mut Pawns,
    ) -> bool {
        for _ in 0..std::mem::take(&mut self.due).min(self.all.len()) {
            self.next = (self.next + 1) % self.all.len();
            self.all[self.next].read(self.revision);
        }
        let line @ [from, to] = line.map(|it| it.xz());
        let inverse_square = from.distance_squared(to).max(f32::EPSILON).recip();
        self.all.iter_mut().any(|(&id, entry)| {
            let along = ((entry.origin - from).dot(to - from) * inverse_square).clamp(0.0, 1.0);
            let is_near =
                entry.origin.distance_squared(from.lerp(to, along)) <= entry.radius.powi(2);
            (is_near || entry.has_moved || entry.read_at.is_none()) && {
                entry.read(self.revision);
                entry.canvas == item.canvas
                    && entry.outline.shades(line, mask, false)
                    && (item.actor.is_none() || pawns.owner_of(id) != item.actor)
            }
        })
    }
}

impl Entry {
    fn read(&mut self, revision: u64) {
        let before = self.read_at.replace(revision);
        if before == Some(revision) || !is_present(&self.node) {
            return;
        }
        let (node, placed) = (&self.node, self.node.get_global_transform());
        let mask = if node.is_visible_in_tree() { node.get_occluder_light_mask() } else { 0 };
        self.outline =
            node.get_occluder_polygon().map(|it| Occluder::read(&it, mask)).unwrap_or_default();
        for point in &mut self.outline.points {
            *point = (placed * Vector2::new(point.x, point.y)).to_core().xz();
        }
        let origin = placed.origin.to_core().xz();
        self.has_moved |= before.is_some() && origin != self.origin;
        self.radius = self.outline.points.iter().map(|it| it.distance(origin)).fold(0.0, f32::max);
        (self.origin, self.canvas) = (origin, canvas_of(node).0);
    }
}
