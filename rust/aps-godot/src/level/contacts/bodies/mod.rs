//! Finds out which bodies are touching, with no reports from the game. It is compiled for each dimension.

mod blows;

use aps_core::base::ObjectId;
use aps_core::glam::Vec3;
use aps_core::senses::touch::Impact;
use blows::Rigid;
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{self as physics, Area, CharacterBody, KinematicCollision, SlideContact};
use crate::glue::convert::{ToCore, as_class};
use crate::glue::presence::is_present;
use crate::level::nodes::SceneNode;
use crate::level::{Collision, Feelers};

type Tracked<T> = IndexMap<ObjectId, T, FxBuildHasher>;

/// Every character, rigid body and area in the tree.
#[derive(Default)]
pub struct Bodies {
    characters: Tracked<Character>,
    rigids: Tracked<Rigid>,
    areas: Tracked<Gd<Area>>,
}

struct Character {
    body: Gd<CharacterBody>,
    slides: Vec<Slide>,
}

/// A slide collision, and the positions of both bodies when the collision was first read.
#[derive(Clone, Copy)]
struct Slide {
    signature: (ObjectId, Vec3, Vec3),
    stood: [Vec3; 2],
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

    pub fn shift(&mut self, offset: Vec3, is_shifted: &impl Fn(ObjectId) -> bool) {
        self.rigids.iter_mut().filter(|it| is_shifted(*it.0)).for_each(|it| it.1.shift(offset));
        // A contact that continues is then read as new, at the bodies' new positions.
        let characters = self.characters.iter_mut().filter(|it| is_shifted(*it.0));
        characters.for_each(|(_, it)| it.slides.retain(|slide| !slide.is_current));
    }

    /// A game moves its bodies before a load, so a collision that has not been read yet may be from where they were.
    pub fn drop_distant_slides(&mut self) {
        const METRES: f32 = 3.0;
        for character in self.characters.values_mut() {
            character.slides =
                character.read_all(&character.slides, 1.0, |_| true, &mut Vec::new());
            let is_distant =
                |it: &&mut Slide| it.stood.iter().any(|at| at.distance(it.signature.1) > METRES);
            character
                .slides
                .iter_mut()
                .filter(is_distant)
                .for_each(|it| (it.stood, it.is_current) = ([Vec3::INFINITY; 2], false));
        }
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

    pub fn has_slides(&self, body: ObjectId) -> bool {
        self.characters.get(&body).is_some_and(|it| physics::slide_count(&it.body) > 0)
    }

    pub fn slides_of(&mut self, body: ObjectId, seconds: f32, collisions: &mut Vec<Collision>) {
        if let Some(character) = self.characters.get(&body) {
            character.read_all(&character.slides, seconds, |_| true, collisions);
        }
    }

    /// What a character has run into, if a script or a network places it and it never calls
    /// `move_and_slide`. Godot keeps no record of those contacts, so this asks without moving it.
    pub fn bumps_of(&mut self, id: ObjectId, velocity: Vec3, collisions: &mut Vec<Collision>) {
        /// A remote body stops just short of what it has run into.
        const REACH: f32 = 0.1;
        let is_placed = |it: &&mut Character| {
            is_present(&it.body)
                && it.body.can_process()
                && it.body.get_real_velocity().to_core() == Vec3::ZERO
        };
        let Some(Character { body, .. }) = self.characters.get_mut(&id).filter(is_placed) else {
            return;
        };
        let found = KinematicCollision::new_gd();
        if physics::test_move(body, velocity.normalize_or_zero() * REACH, &found) {
            collisions.extend(SlideContact::all(&found).map(|contact| {
                let impact = Impact::Slide { closing_speed: -velocity.dot(contact.normal()) };
                Collision { mover: id, other: contact.other(), impact }
            }));
        }
    }

    /// The contacts of the rigid bodies that are near any of the `feelers`.
    pub fn blows(&mut self, feelers: &mut Feelers, collisions: &mut Vec<Collision>) {
        self.rigids.values_mut().for_each(|rigid| rigid.read(feelers, collisions));
    }

    /// The overlaps of the areas that `matters` chooses.
    pub fn overlaps(
        &self,
        mut matters: impl FnMut(Gd<Node>) -> bool,
        collisions: &mut Vec<Collision>,
    ) {
        for (&mover, area) in self.areas.iter().filter(|(_, area)| {
            is_present(area) && area.is_monitoring() && matters((*area).clone().upcast())
        }) {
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
        let count = physics::slide_count(&self.body);
        for collision in (0..count).filter_map(|index| self.body.get_slide_collision(index)) {
            for contact in SlideContact::all(&collision) {
                let (other, travel) = (contact.other(), || collision.get_travel().to_core());
                let read = || self.read((other, contact.position(), travel()), before);
                let Some(slide) = matters(other).then(read).flatten() else { continue };
                slides.push(slide);
                if slide.is_current {
                    let closing_speed = self.closing_speed(&contact, seconds);
                    let impact = Impact::Slide { closing_speed };
                    collisions.push(Collision { mover: self.body.to_core(), other, impact });
                }
            }
        }
        slides
    }

    /// An idle body repeats its last collisions, so a collision that has been read before is current
    /// only while neither body has moved.
    fn read(&self, signature: (ObjectId, Vec3, Vec3), before: &[Slide]) -> Option<Slide> {
        let other = SceneNode::present(signature.0).filter(|_| is_present(&self.body))?;
        let stand = [self.body.get_global_position().to_core(), other.position_in_tree()?];
        let known = before.iter().find(|slide| slide.signature == signature);
        let stood = known.map_or(stand, |slide| slide.stood);
        Some(Slide { signature, stood, is_current: stood == stand })
    }

    fn closing_speed(&self, contact: &SlideContact, seconds: f32) -> f32 {
        // Later slides have only what is left of the move, so the first slide gives its speed.
        let first = self.body.get_slide_collision(0);
        let tried = first.map_or(Vec3::ZERO, |it| (it.get_travel() + it.get_remainder()).to_core());
        -(tried / seconds - contact.collider_velocity()).dot(contact.normal())
    }
}
