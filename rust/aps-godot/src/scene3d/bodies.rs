//! Finds out which bodies are touching, with no reports from the game.

use aps_core::base::ObjectId;
use aps_core::senses::touch::Impact;
use godot::classes::{Area3D, CharacterBody3D, KinematicCollision3D};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::blows::{Feelers, Rigid};
use crate::glue::convert::{ToCore, as_class};
use crate::glue::direct;
use crate::glue::presence::{is_present, present};

/// A collider that reported a contact, and the other collider.
pub struct Collision {
    pub mover: ObjectId,
    pub other: ObjectId,
    pub impact: Impact,
}

type Tracked<T> = IndexMap<ObjectId, T, FxBuildHasher>;

/// Every character, rigid body and area in the tree.
#[derive(Default)]
pub struct Bodies {
    characters: Tracked<Character>,
    rigids: Tracked<Rigid>,
    areas: Tracked<Gd<Area3D>>,
}

struct Character {
    body: Gd<CharacterBody3D>,
    slides: Vec<Slide>,
}

/// A slide collision, and the positions of both bodies when the collision was first read.
#[derive(Clone, Copy)]
struct Slide {
    signature: (ObjectId, Vector3, Vector3),
    stood: [Vector3; 2],
    is_current: bool,
}

impl Bodies {
    pub fn note(&mut self, node: &Gd<Node>) {
        if let Some(body) = as_class(node) {
            self.characters.insert(node.to_core(), Character { body, slides: Vec::new() });
        } else if let Some(body) = as_class(node) {
            self.rigids.insert(node.to_core(), Rigid::new(body));
        } else if let Some(area) = as_class(node) {
            self.areas.insert(node.to_core(), area);
        }
    }

    pub fn forget(&mut self, node: ObjectId) {
        self.characters.swap_remove(&node);
        self.areas.swap_remove(&node);
        self.rigids.swap_remove(&node);
    }

    pub fn shift(&mut self, offset: Vector3) {
        self.rigids.values_mut().for_each(|rigid| rigid.shift(offset));
        // A contact that continues is then read as new, at the bodies' new positions.
        self.characters.values_mut().for_each(|it| it.slides.retain(|slide| !slide.is_current));
    }

    /// The characters' collisions with each other, and with the colliders that `is_someone` chooses.
    /// Most are with the floor, and are dropped before anything more is read of them.
    pub fn slides(
        &mut self,
        seconds: f32,
        mut is_someone: impl FnMut(ObjectId) -> bool,
        collisions: &mut Vec<Collision>,
    ) {
        for index in 0..self.characters.len() {
            let before = std::mem::take(&mut self.characters[index].slides);
            let matters = |other| self.characters.contains_key(&other) || is_someone(other);
            self.characters[index].slides =
                self.characters[index].read_all(&before, seconds, matters, collisions);
        }
    }

    pub fn slides_of(&mut self, body: ObjectId, seconds: f32, collisions: &mut Vec<Collision>) {
        if let Some(character) = self.characters.get(&body) {
            character.read_all(&character.slides, seconds, |_| true, collisions);
        }
    }

    /// What a character has run into, if a script or a network places it and it never calls
    /// `move_and_slide`. Godot keeps no record of those contacts, so this asks without moving it.
    pub fn bumps_of(&mut self, id: ObjectId, velocity: Vector3, collisions: &mut Vec<Collision>) {
        /// A remote body stops just short of what it has run into.
        const REACH: f32 = 0.1;
        const MOST: i32 = 4;
        let is_placed = |it: &&mut Character| {
            is_present(&it.body)
                && it.body.can_process()
                && it.body.get_real_velocity() == Vector3::ZERO
        };
        let Some(Character { body, .. }) = self.characters.get_mut(&id).filter(is_placed) else {
            return;
        };
        let (from, found) = (body.get_global_transform(), KinematicCollision3D::new_gd());
        let test = body.test_move_ex(from, velocity.normalized_or_zero() * REACH).collision(&found);
        if !test.recovery_as_collision(true).max_collisions(MOST).done() {
            return;
        }
        collisions.extend((0..found.get_collision_count()).map(|index| {
            let closing_speed = -velocity.dot(found.get_normal_ex().collision_index(index).done());
            let other = ObjectId(found.get_collider_id_ex().collision_index(index).done());
            Collision { mover: id, other, impact: Impact::Slide { closing_speed } }
        }));
    }

    /// The contacts of the rigid bodies that are near any of the `feelers`.
    pub fn blows(&mut self, feelers: &mut Feelers, collisions: &mut Vec<Collision>) {
        self.rigids.values_mut().for_each(|rigid| rigid.read(feelers, collisions));
    }

    /// The overlaps of the areas that `matters` chooses.
    pub fn overlaps(
        &self,
        mut matters: impl FnMut(&Gd<Area3D>) -> bool,
        collisions: &mut Vec<Collision>,
    ) {
        for (&mover, area) in self
            .areas
            .iter()
            .filter(|(_, area)| is_present(area) && area.is_monitoring() && matters(area))
        {
            let (bodies, areas) = (area.get_overlapping_bodies(), area.get_overlapping_areas());
            let others = bodies
                .iter_shared()
                .map(|body| body.to_core())
                .chain(areas.iter_shared().map(|area| area.to_core()));
            collisions.extend(others.map(|other| Collision {
                mover,
                other,
                impact: Impact::Overlap,
            }));
        }
    }
}

impl Character {
    /// Reads the collisions with the colliders that `matters` chooses. Returns what to pass as `before`
    /// on the next tick.
    fn read_all(
        &self,
        before: &[Slide],
        seconds: f32,
        mut matters: impl FnMut(ObjectId) -> bool,
        collisions: &mut Vec<Collision>,
    ) -> Vec<Slide> {
        let mut slides = Vec::new();
        // A body that has left the tree is not in the list, so it is safe to ask.
        let count = direct::slide_count(&self.body);
        for collision in (0..count).filter_map(|index| self.body.get_slide_collision(index)) {
            for index in 0..collision.get_collision_count() {
                let other = ObjectId(collision.get_collider_id_ex().collision_index(index).done());
                let Some(slide) =
                    matters(other).then(|| self.read(&collision, index, other, before)).flatten()
                else {
                    continue;
                };
                slides.push(slide);
                if slide.is_current {
                    let closing_speed = self.closing_speed(&collision, index, seconds);
                    let impact = Impact::Slide { closing_speed };
                    collisions.push(Collision { mover: self.body.to_core(), other, impact });
                }
            }
        }
        slides
    }

    /// An idle body repeats its last collisions, so a collision that has been read before is current
    /// only while neither body has moved.
    fn read(
        &self,
        collision: &KinematicCollision3D,
        index: i32,
        other: ObjectId,
        before: &[Slide],
    ) -> Option<Slide> {
        let other_node = present::<Node3D>(other).filter(|_| is_present(&self.body))?;
        let signature = (
            other,
            collision.get_position_ex().collision_index(index).done(),
            collision.get_travel(),
        );
        let stand = [self.body.get_global_position(), other_node.get_global_position()];
        let known = before.iter().find(|slide| slide.signature == signature);
        let stood = known.map_or(stand, |slide| slide.stood);
        Some(Slide { signature, stood, is_current: stood == stand })
    }

    fn closing_speed(&self, collision: &KinematicCollision3D, index: i32, seconds: f32) -> f32 {
        // Later slides have only what is left of the move, so the first slide gives its speed.
        let first = self.body.get_slide_collision(0);
        let tried =
            first.map_or(Vector3::ZERO, |it| (it.get_travel() + it.get_remainder()) / seconds);
        let relative = tried - collision.get_collider_velocity_ex().collision_index(index).done();
        -relative.dot(collision.get_normal_ex().collision_index(index).done())
    }
}
