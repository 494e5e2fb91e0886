//! Reads the light on a whole 2D canvas, and where on a canvas an actor is drawn.

use std::rc::Rc;

use aps_core::base::{ActorId, ObjectId, SpaceId};
use aps_core::glam::{Vec3, Vec4Swizzles};
use aps_core::scene::{Canvas, CanvasItem as Item};
use godot::classes::{
    AnimatedSprite2D, CanvasItem, CanvasModulate, ColorRect, Polygon2D, Sprite2D,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::in_2d::Lights;
use super::textures::to_core;
use crate::glue::convert::{ToCore, as_class};
use crate::glue::presence::{is_present, present};

/// An actor's sprite is looked for again after this many ticks.
const SPRITE_TICKS: u64 = 60;

#[derive(Default)]
pub struct Canvases {
    tints: Vec<Gd<CanvasModulate>>,
    /// What has been read since `expire`.
    canvases: Vec<(u64, Rc<Canvas>)>,
    items: FxHashMap<ActorId, Item>,
    /// The node that draws each actor, and the tick on which it was found.
    sprites: FxHashMap<ActorId, (ObjectId, u64)>,
    tick: u64,
}

impl Canvases {
    pub fn note(&mut self, node: &Gd<Node>) {
        self.tints.extend(as_class(node));
        self.expire();
    }

    pub fn forget(&mut self, node: ObjectId) {
        self.tints.retain(|it| it.to_core() != node);
        self.sprites.remove(&node);
    }

    pub fn tick(&mut self) {
        self.tick += 1;
        self.expire();
    }

    /// Notes that any light, tint or sprite may have changed.
    pub fn expire(&mut self) {
        self.canvases.clear();
        self.items.clear();
    }

    pub fn has_tint(&self) -> bool {
        !self.tints.is_empty()
    }

    pub fn canvas(&mut self, id: u64, lights: &Lights) -> Rc<Canvas> {
        if let Some((_, known)) = self.canvases.iter().find(|it| it.0 == id) {
            return known.clone();
        }
        let is_shown = |it: &&Gd<CanvasModulate>| {
            is_present(it) && it.is_visible_in_tree() && canvas_of(it).0 == id
        };
        let canvas = Rc::new(Canvas {
            tint: self
                .tints
                .iter()
                .find(is_shown)
                .map_or(Vec3::ONE, |it| to_core(it.get_color()).xyz()),
            suns: lights.suns().collect(),
            has_darkening_lamps: lights.has_darkening_lamps(),
        });
        self.canvases.push((id, canvas.clone()));
        canvas
    }

    /// Where an actor's first sprite is drawn, or else the actor itself.
    pub fn item(&mut self, actor: ActorId) -> Option<Item> {
        if let Some(&known) = self.items.get(&actor) {
            return Some(known);
        }
        let node = present::<CanvasItem>(actor)?;
        let kept = self.sprites.get(&actor).filter(|it| self.tick < it.1 + SPRITE_TICKS);
        let sprite = kept.and_then(|it| present::<CanvasItem>(it.0)).unwrap_or_else(|| {
            let sprite = sprite_of(&node).unwrap_or(node);
            self.sprites.insert(actor, (sprite.to_core(), self.tick));
            sprite
        });
        let ((canvas, layer), light_mask) =
            (canvas_of(&sprite), sprite.get_light_mask().cast_unsigned());
        let item = Item { canvas, layer, z: z_of(sprite), light_mask, actor: Some(actor) };
        self.items.insert(actor, item);
        Some(item)
    }
}

/// A number for the canvas that a node in the tree is on, and that canvas's layer. A world's own canvas has
/// the number of the world.
pub fn canvas_of(node: &CanvasItem) -> (u64, i32) {
    match node.get_canvas_layer_node() {
        Some(layer) => (layer.to_core().0, layer.get_layer()),
        None => (node.get_world_2d().map_or(0, |it| SpaceId::flat(it.get_space().to_u64()).0), 0),
    }
}

/// A drop shadow, which is drawn behind its parent or under it, is the last choice.
fn sprite_of(actor: &Gd<CanvasItem>) -> Option<Gd<CanvasItem>> {
    let below = actor.find_children_ex("*").owned(false).done();
    let draws = |it: &Gd<CanvasItem>| {
        let is_art = as_class::<Sprite2D>(it).is_some()
            || as_class::<AnimatedSprite2D>(it).is_some()
            || as_class::<Polygon2D>(it).is_some()
            || as_class::<ColorRect>(it).is_some();
        is_art && it.is_visible_in_tree() && canvas_of(it) == canvas_of(actor)
    };
    let family =
        [actor.clone()].into_iter().chain(below.iter_shared().filter_map(|it| as_class(&it)));
    family.filter(draws).min_by_key(|it| it.is_draw_behind_parent_enabled() || it.get_z_index() < 0)
}

fn z_of(item: Gd<CanvasItem>) -> i32 {
    let parent = |it: &Gd<CanvasItem>| {
        (it.is_z_relative() && !it.is_set_as_top_level()).then(|| as_class(&it.get_parent()?))?
    };
    std::iter::successors(Some(item), parent).map(|it| it.get_z_index()).sum()
}
