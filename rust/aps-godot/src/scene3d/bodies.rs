//! Finds out which bodies are touching, with no reports from the game.

use aps_core::base::ObjectId;
use aps_core::senses::touch::Impact;
use godot::classes::{Area3D, CharacterBody3D, KinematicCollision3D};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::blows::{Feelers, Rigid};
use crate::glue::convert::{ToCore, as_class};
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

    pub fn slides(&mut self, seconds: f32, collisions: &mut Vec<Collision>) {
        self.characters.values_mut().for_each(|character| character.read_all(seconds, collisions));
    }

    pub fn slides_of(&mut self, body: ObjectId, seconds: f32, collisions: &mut Vec<Collision>) {
        self.characters
            .get_mut(&body)
            .into_iter()
            .for_each(|character| character.read_all(seconds, collisions));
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
    fn read_all(&mut self, seconds: f32, collisions: &mut Vec<Collision>) {
        if !is_present(&self.body) {
            return;
        }
        let before = std::mem::take(&mut self.slides);
        let mut tried = None;
        for index in 0..self.body.get_slide_collision_count() {
            let Some(collision) = self.body.get_slide_collision(index) else { continue };
            // Later slides have only the rest of the motion, so the first slide gives the velocity.
            let velocity = *tried.get_or_insert_with(|| {
                (collision.get_travel() + collision.get_remainder()) / seconds
            });
            self.read(&collision, &before, velocity, collisions);
        }
    }

    /// An idle body repeats its last collisions, so a collision that was read before counts only
    /// while neither body has moved.
    fn read(
        &mut self,
        collision: &KinematicCollision3D,
        before: &[Slide],
        velocity: Vector3,
        collisions: &mut Vec<Collision>,
    ) {
        for index in 0..collision.get_collision_count() {
            let other = ObjectId(collision.get_collider_id_ex().collision_index(index).done());
            let Some(other_node) = present::<Node3D>(other) else { continue };
            let signature = (
                other,
                collision.get_position_ex().collision_index(index).done(),
                collision.get_travel(),
            );
            let stand = [self.body.get_global_position(), other_node.get_global_position()];
            let stood = before
                .iter()
                .find(|slide| slide.signature == signature)
                .map_or(stand, |slide| slide.stood);
            self.slides.push(Slide { signature, stood, is_current: stood == stand });
            if stood == stand {
                let relative =
                    velocity - collision.get_collider_velocity_ex().collision_index(index).done();
                let closing_speed =
                    -relative.dot(collision.get_normal_ex().collision_index(index).done());
                collisions.push(Collision {
                    mover: self.body.to_core(),
                    other,
                    impact: Impact::Slide { closing_speed },
                });
            }
        }
    }
}
