//! Reads what physics cannot tell of a `TileMapLayer`: one-way polygons, seams, custom data and light
//! occluders.

mod layer;
mod set;

use std::rc::Rc;

use aps_core::base::{Bounds, ObjectId, SpaceId};
use aps_core::glam::Vec3;
use aps_core::physics::{Hit, Obstacle, Ray};
use godot::classes::TileMapLayer;
use godot::prelude::*;
use indexmap::IndexMap;
use layer::TileLayer;
use rustc_hash::{FxBuildHasher, FxHashMap};
use set::TileSetCopy;

use crate::glue::convert::{ToCore, as_class, exists};
use crate::glue::presence::is_present;

/// Every `TileMapLayer` in the tree.
#[derive(Default)]
pub struct TileLayers {
    layers: IndexMap<ObjectId, TileLayer, FxBuildHasher>,
    sets: FxHashMap<ObjectId, Rc<TileSetCopy>>,
    /// The copy for a layer that has no tile set.
    no_set: Rc<TileSetCopy>,
    tick: u64,
    is_updated: bool,
    has_lost_a_layer: bool,
}

impl TileLayers {
    pub fn note(&mut self, node: &Gd<Node>) {
        if let Some(layer) = as_class::<TileMapLayer>(node) {
            self.layers.insert(node.to_core(), TileLayer::new(layer));
            self.is_updated = false;
        }
    }

    pub fn forget(&mut self, node: ObjectId) {
        self.has_lost_a_layer |= self.layers.shift_remove(&node).is_some();
    }

    /// Call this once a tick.
    pub fn tick(&mut self) {
        (self.tick, self.is_updated) = (self.tick + 1, false);
    }

    /// Makes the next use see every cell as it is now.
    pub fn expire(&mut self) {
        self.layers.values_mut().for_each(TileLayer::expire);
        self.is_updated = false;
    }

    pub fn get(&mut self, node: ObjectId) -> Option<&TileLayer> {
        self.layers.contains_key(&node).then(|| self.update())?;
        self.layers.get(&node)
    }

    /// Where a ray first enters a see-through tile or low cover, or passes from one into a wall.
    pub fn first_hit(&mut self, ray: &Ray) -> Option<Hit> {
        let layers = self.of(ray.space).filter(|it| it.has_custom_data());
        layers.fold(None, |hit, layer| layer.first_hit(&super::rays::up_to(ray, hit)).or(hit))
    }

    /// Whether a tile's occluder of this mask is on the line from a light to a point.
    pub fn shade(
        &mut self,
        is_there: impl Fn(&Gd<TileMapLayer>) -> bool,
        line: [Vec3; 2],
        mask: u32,
    ) -> bool {
        self.update();
        self.layers.values_mut().any(|it| it.shades(line, mask) && is_there(it.node()))
    }

    /// Adds what a cone may meet of the layers that have custom data.
    pub fn add_obstacles(
        &mut self,
        space: SpaceId,
        bounds: Bounds,
        mask: u32,
        obstacles: &mut Vec<Obstacle>,
    ) {
        let layers = self.of(space).filter(|it| it.has_custom_data());
        layers.for_each(|it| it.add_obstacles(bounds, mask, obstacles));
    }

    /// Looks for changes in what cones have used.
    pub fn refresh_one(&mut self) {
        self.update();
        self.layers.values_mut().for_each(TileLayer::refresh_one);
    }

    /// Whether anything that a cone may have used has changed since the last call.
    pub fn take_has_changed(&mut self) -> bool {
        let flags = self.layers.values_mut().map(|it| &mut it.has_changed);
        flags.chain([&mut self.has_lost_a_layer]).fold(false, |any, it| std::mem::take(it) | any)
    }

    fn of(&mut self, space: SpaceId) -> impl Iterator<Item = &mut TileLayer> {
        self.update();
        self.layers.values_mut().filter(move |it| it.space == space)
    }

    fn update(&mut self) {
        if std::mem::replace(&mut self.is_updated, true) {
            return;
        }
        for layer in self.layers.values_mut().filter(|it| is_present(it.node())) {
            let copy = layer.node().get_tile_set().map(|set| {
                let old = self.sets.get(&set.to_core());
                if old.is_none_or(|it| it.is_stale()) {
                    let new = Rc::new(TileSetCopy::read(&set, old.map(|it| &**it)));
                    self.sets.retain(|&id, _| exists(id));
                    self.sets.insert(set.to_core(), new);
                }
                self.sets[&set.to_core()].clone()
            });
            layer.update(copy.unwrap_or_else(|| self.no_set.clone()), self.tick);
        }
    }
}
