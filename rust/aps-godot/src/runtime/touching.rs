//! Wires the touch sense to the level's collisions and overlaps.

use std::cell::LazyCell;

use aps_core::{ActorId, Agency, AiKey, Contact, ObjectId};
use godot::classes::{Area3D, CharacterBody3D, RigidBody3D};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::Runtime;
use crate::glue::convert::{ToCore, as_class};
use crate::glue::input;
use crate::level::actors::instigator_of;
use crate::level::blows::Watch;
use crate::level::bodies::{Impact, Meeting};
use crate::level::{is_present, present};

/// Bodies that part for fewer seconds than this are still in the same contact.
const BOUNCE_TIME: f32 = 0.25;

/// An object slower than this, in metres a second, was not thrown: the AI ran into it.
const THROWN: f32 = 0.5;

/// The AIs of each actor that feel by themselves, and whether each feels overlaps.
pub(super) type Feelers = FxHashMap<ActorId, SmallVec<[(AiKey, bool); 1]>>;

/// An AI, who is touching it, and whether by overlap.
type Pair = (AiKey, ActorId, bool);

/// The contacts that are going on, each with the seconds since it was last found.
pub(super) type Touches = IndexMap<Pair, f32, FxBuildHasher>;

impl Runtime {
    pub(super) fn read_contacts(&mut self, seconds: f32) {
        if seconds == 0.0 {
            return;
        }
        self.touches.values_mut().for_each(|age| *age += seconds);
        let feelers = std::mem::take(&mut self.census.feelers);
        let actors = || feelers.keys().filter_map(|&actor| present::<Node3D>(actor));
        let positions = || actors().map(|actor| actor.get_global_position()).collect();
        let mut watch = Watch {
            feelers: LazyCell::new(&positions),
            is_feeler: &|body| feelers.contains_key(&body),
            is_person: &mut |body| self.pawns.owner_of(body).is_some(),
            ruler: &mut self.ruler,
            seconds,
        };
        let mut meetings = Vec::new();
        self.bodies.blows(&mut watch, &mut meetings);
        if !feelers.is_empty() {
            self.bodies.slides(seconds, &mut meetings);
        }
        if feelers.values().flatten().any(|feeler| feeler.1) {
            let matters = |area: &Gd<Area3D>| {
                self.pawns.owner_of(area.to_core()).is_some() || instigator_of(area).is_some()
            };
            self.bodies.overlaps(matters, &mut meetings);
        }
        for Meeting { mover, other, impact } in meetings {
            self.deliver(&feelers, mover, other, impact, true);
            self.deliver(&feelers, other, mover, impact, false);
        }

        self.touches.retain(|&(key, instigator, is_overlap), &mut age| {
            if let Some(ai) = self.world.ai_mut(key).filter(|_| is_overlap && age > 0.0) {
                ai.end_touch(instigator);
            }
            age == 0.0 || (!is_overlap && age < BOUNCE_TIME)
        });
        self.census.feelers = feelers;
    }

    /// A projectile that frees itself on impact is gone by the next tick, so its last collisions are
    /// read as it leaves the tree.
    pub(super) fn read_parting_contacts(&mut self, node: &Gd<Node>) {
        let Some(body) = as_class::<CharacterBody3D>(node) else { return };
        if body.get_slide_collision_count() == 0 || instigator_of(node).is_none() {
            return;
        }
        let (mut meetings, feelers) = (Vec::new(), self.find_feelers());
        self.bodies.slides_of(
            node.to_core(),
            body.get_physics_process_delta_time() as f32,
            &mut meetings,
        );
        for Meeting { mover, other, impact } in meetings {
            self.deliver(&feelers, mover, other, impact, true);
        }
    }

    /// Takes over the overlaps that came with a save, so that they end when they should.
    pub(super) fn resume_overlaps(&mut self, loaded: &[AiKey]) {
        self.touches.retain(|(key, _, is_overlap), _| !(*is_overlap && loaded.contains(key)));
        for &key in loaded {
            let overlaps = self.world.ai(key).into_iter().flat_map(|ai| ai.overlaps());
            self.touches.extend(overlaps.map(|instigator| ((key, instigator, true), 0.0)));
        }
    }

    pub(super) fn find_feelers(&mut self) -> Feelers {
        let mut feelers = Feelers::default();
        for (key, perceiver) in &mut self.perceivers {
            let Some(ai) = self.world.ai(key).filter(|ai| ai.is_awake()) else { continue };
            let Some(touch) =
                ai.profile().touch.as_ref().filter(|touch| touch.auto_wire_touch_events)
            else {
                continue;
            };
            if !is_present(&perceiver.actor) {
                continue;
            }
            feelers
                .entry(perceiver.actor.to_core())
                .or_default()
                .push((key, touch.auto_wire_overlap_as_grab));
            if !std::mem::replace(&mut perceiver.has_checked_monitoring, true) {
                warn_unless_monitoring(&perceiver.actor);
            }
        }
        feelers
    }

    /// Lets the AIs that own `touched` feel `toucher`. `is_mover` is whether it reported the impact.
    fn deliver(
        &mut self,
        feelers: &Feelers,
        toucher: ObjectId,
        touched: ObjectId,
        impact: Impact,
        is_mover: bool,
    ) -> Option<()> {
        let keys = feelers.get(&self.pawns.owner_of(touched).unwrap_or(touched))?;
        let contact = self.contact_from(toucher, impact, is_mover)?;
        for &(key, _) in keys.iter().filter(|feeler| feeler.1 || !contact.is_held()) {
            // Its own parts, and more contacts than an AI can take, are no fault of the game's.
            let _ = match self.touches.insert((key, contact.instigator, contact.is_held()), 0.0) {
                None => self.world.report_contact(key, contact),
                Some(_) if contact.agency == Agency::InPerson && !contact.is_held() => {
                    self.world.continue_contact(key, contact)
                }
                Some(_) => Ok(()),
            };
        }
        Some(())
    }

    /// The contact that a collider makes, unless it is scenery or was lying still.
    fn contact_from(
        &mut self,
        collider: ObjectId,
        impact: Impact,
        is_mover: bool,
    ) -> Option<Contact> {
        let node = present::<Node3D>(collider)?;
        let thrower = instigator_of(&node);
        let is_pawn =
            self.pawns.owner_of(collider).is_some() || self.targets.is_perceivable(collider);
        let is_person = is_pawn || as_class::<CharacterBody3D>(&node).is_some();
        let counts = match impact {
            Impact::Slide { .. } => is_person,
            Impact::Blow { speed, .. } => is_person || (is_mover && speed > THROWN),
            Impact::Overlap => is_person || thrower.is_some(),
        };
        let actor = Some(self.answerable_for(&node)).filter(|_| counts)?;
        let (instigator, location) = (actor.to_core(), input::position_of("", &actor).ok()?);
        let contact = match impact {
            Impact::Slide { closing_speed } if closing_speed.is_finite() => {
                Contact::bump(instigator, location, closing_speed)
            }
            Impact::Blow { impulse, .. } if impulse.is_finite() => {
                Contact::blow(instigator, location, impulse)
            }
            Impact::Overlap => Contact::overlap(instigator, location),
            _ => return None,
        };
        let agency = match thrower {
            Some(_) => Agency::ByProxy,
            // A fellow guard with no APSTarget is not someone to chase.
            None if is_person && (!is_pawn || self.targets.is_perceivable(instigator)) => {
                Agency::InPerson
            }
            None => Agency::Nobody,
        };
        Some(Contact { agency, ..contact })
    }
}

fn warn_unless_monitoring(actor: &Gd<Node3D>) {
    if as_class::<RigidBody3D>(actor).is_some_and(|body| body.get_max_contacts_reported() == 0) {
        godot_warn!(
            "APSTouchSense: {} cannot feel what it runs into; turn on its contact_monitor and set max_contacts_reported above 0.",
            actor.get_path()
        );
    }
}
