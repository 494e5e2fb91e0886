//! Finds out which bodies are touching, without the game having to say.

use aps_core::ObjectId;
use godot::classes::{Area3D, CharacterBody3D, KinematicCollision3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::is_present;
use crate::glue::convert::{ToCore, as_class, object};

/// A rigid body is watched from this many metres away, plus three ticks of its flight.
const WATCH_RADIUS: f32 = 4.0;

/// How many contacts a watched rigid body reports.
const WATCHED_CONTACTS: i32 = 8;

/// How two colliders met.
#[derive(Clone, Copy)]
pub enum Impact {
    Slide {
        closing_speed: f32,
    },
    /// `speed` is the rigid body's own, along the contact's normal.
    Blow {
        impulse: f32,
        speed: f32,
    },
    Overlap,
}

/// A collider that reported a contact, and the one that it met.
pub struct Meeting {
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

/// A slide collision, and where both bodies stood when it was first read.
#[derive(Clone, Copy)]
struct Slide {
    signature: (ObjectId, Vector3, Vector3),
    stood: [Vector3; 2],
}

struct Rigid {
    body: Gd<RigidBody3D>,
    /// Its velocity before the last step, which a bounce has since changed.
    velocity: Vector3,
    /// We have had the server report its contacts, which it would not otherwise.
    is_borrowed: bool,
}

impl Bodies {
    pub fn note(&mut self, node: &Gd<Node>) {
        if let Some(body) = as_class(node) {
            self.characters.insert(node.to_core(), Character { body, slides: Vec::new() });
        } else if let Some(body) = as_class(node) {
            self.rigids.insert(
                node.to_core(),
                Rigid { body, velocity: Vector3::ZERO, is_borrowed: false },
            );
        } else if let Some(area) = as_class(node) {
            self.areas.insert(node.to_core(), area);
        }
    }

    pub fn forget(&mut self, node: ObjectId) {
        self.characters.swap_remove(&node);
        self.areas.swap_remove(&node);
        if let Some(mut rigid) =
            self.rigids.swap_remove(&node).filter(|rigid| rigid.body.is_instance_valid())
        {
            rigid.borrow(false);
        }
    }

    pub fn slides(&mut self, seconds: f32, meetings: &mut Vec<Meeting>) {
        self.characters.values_mut().for_each(|character| character.read_all(seconds, meetings));
    }

    pub fn slides_of(&mut self, body: ObjectId, seconds: f32, meetings: &mut Vec<Meeting>) {
        self.characters
            .get_mut(&body)
            .into_iter()
            .for_each(|character| character.read_all(seconds, meetings));
    }

    /// The contacts of the rigid bodies near `feelers`. Those with `is_feeler` are left as the game
    /// set them up.
    pub fn blows(
        &mut self,
        feelers: impl FnOnce() -> Vec<Vector3>,
        is_feeler: impl Fn(ObjectId) -> bool,
        seconds: f32,
        meetings: &mut Vec<Meeting>,
    ) {
        let feelers = std::cell::LazyCell::new(feelers);
        for (&id, rigid) in self.rigids.iter_mut().filter(|(_, rigid)| is_present(&rigid.body)) {
            let velocity = rigid.body.get_linear_velocity();
            let is_near = !rigid.body.is_sleeping() && {
                let (position, reach) = (
                    rigid.body.get_global_position(),
                    WATCH_RADIUS + 3.0 * velocity.length() * seconds,
                );
                feelers.iter().any(|feeler| feeler.distance_squared_to(position) < reach * reach)
            };
            if is_near || rigid.is_borrowed {
                rigid.read(velocity, meetings);
            }
            rigid.borrow(is_near && !is_feeler(id));
            rigid.velocity = velocity;
        }
    }

    /// The overlaps of the areas that `matters` chooses.
    pub fn overlaps(
        &self,
        mut matters: impl FnMut(&Gd<Area3D>) -> bool,
        meetings: &mut Vec<Meeting>,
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
            meetings.extend(others.map(|other| Meeting { mover, other, impact: Impact::Overlap }));
        }
    }
}

impl Character {
    fn read_all(&mut self, seconds: f32, meetings: &mut Vec<Meeting>) {
        if !is_present(&self.body) {
            return;
        }
        let before = std::mem::take(&mut self.slides);
        let mut tried = None;
        for index in 0..self.body.get_slide_collision_count() {
            let Some(collision) = self.body.get_slide_collision(index) else { continue };
            // Later slides have only what is left of the move, so the first gives its speed.
            let velocity = *tried.get_or_insert_with(|| {
                (collision.get_travel() + collision.get_remainder()) / seconds
            });
            self.read(&collision, &before, velocity, meetings);
        }
    }

    /// An idle body repeats its last collisions, so one that has been read before counts only
    /// while neither body has moved.
    fn read(
        &mut self,
        collision: &KinematicCollision3D,
        before: &[Slide],
        velocity: Vector3,
        meetings: &mut Vec<Meeting>,
    ) {
        for index in 0..collision.get_collision_count() {
            let other = ObjectId(collision.get_collider_id_ex().collision_index(index).done());
            let Some(other_node) = object::<Node3D>(other).filter(is_present) else { continue };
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
            self.slides.push(Slide { signature, stood });
            if stood == stand {
                let relative =
                    velocity - collision.get_collider_velocity_ex().collision_index(index).done();
                let closing_speed =
                    -relative.dot(collision.get_normal_ex().collision_index(index).done());
                meetings.push(Meeting {
                    mover: self.body.to_core(),
                    other,
                    impact: Impact::Slide { closing_speed },
                });
            }
        }
    }
}

impl Rigid {
    /// Works the impulse out from mass and speed, since GodotPhysics reports none for a new contact.
    fn read(&self, velocity: Vector3, meetings: &mut Vec<Meeting>) {
        let Some(state) = PhysicsServer3D::singleton().body_get_direct_state(self.body.get_rid())
        else {
            return;
        };
        for index in 0..state.get_contact_count() {
            let normal = state.get_contact_local_normal(index);
            let speed = (-self.velocity.dot(normal)).max(-velocity.dot(normal));
            let impact = Impact::Blow { impulse: self.body.get_mass() * speed, speed };
            meetings.push(Meeting {
                mover: self.body.to_core(),
                other: ObjectId(state.get_contact_collider_id(index)),
                impact,
            });
        }
    }

    /// Has the server report its contacts for now, without changing the node's own settings.
    fn borrow(&mut self, is_needed: bool) {
        let has_changed = std::mem::replace(&mut self.is_borrowed, is_needed) != is_needed;
        if has_changed && self.body.get_max_contacts_reported() == 0 {
            let count = if is_needed { WATCHED_CONTACTS } else { 0 };
            PhysicsServer3D::singleton().body_set_max_contacts_reported(self.body.get_rid(), count);
        }
    }
}
