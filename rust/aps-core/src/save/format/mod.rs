//! The save format. Players keep saves, so every name in this folder is a promise.
//!
//! To add to it, such as a new kind of shared state in [`SavedWorld`], give the field
//! `#[serde(default)]` so that older saves still load, and raise the version. To rename a field of
//! the core, keep its saved name with `#[serde(rename)]`. The golden saves hold us to this.

mod beliefs;
mod claims;
mod memory;
mod searches;
mod senses;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use beliefs::SavedMind;
use claims::SavedHeldClaim;
use memory::{SavedHistory, SavedStore};
pub(super) use searches::Outing;
use searches::SavedOuting;
use senses::*;

use super::field::*;
use crate::ai::{Experience, Restored};
use crate::clock::Clock;
use crate::query::Claims;
use crate::target::{Motion, Ride, Target};
use crate::world::Noises;
use crate::{ActorId, Ai, AiKey, Conditions, Event, World, limits};

#[derive(Serialize, Deserialize)]
pub(super) struct Save {
    /// The lasting name of each object that the contents refer to.
    pub names: Vec<String>,
    pub contents: Contents,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Contents {
    Everything(SavedWorld),
    OneAi(Box<SavedAi>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedWorld {
    conditions: SavedConditions,
    noises: SavedNoises,
    motions: List<(Object, SavedMotion)>,
    #[serde(default)]
    rides: List<(Object, SavedRide)>,
    ais: Vec<(String, SavedAi)>,
    #[serde(default)]
    claims: Option<List<SavedHeldClaim>>,
    #[serde(default)]
    searches: Option<List<SavedOuting>>,
}

/// A save of everything, checked and ready to put in place.
pub(super) struct RestoredWorld {
    pub conditions: Conditions,
    pub noises: Noises,
    pub claims: Claims,
    pub searches: Vec<Outing>,
    pub motions: Vec<(ActorId, Motion)>,
    pub rides: FxHashMap<ActorId, Ride>,
    pub ais: IndexMap<String, Restored>,
}

impl SavedWorld {
    pub fn capture(world: &World, ais: Vec<(AiKey, String)>, saving: &mut Saving) -> Self {
        let searches = world.searches.iter();
        let searches: Vec<_> = searches.filter_map(|(&id, it)| Outing::of(id, it, &ais)).collect();
        let capture = |(key, name)| Some((name, SavedAi::capture(world.ai(key)?, saving)));
        let ais = ais.into_iter().filter_map(capture).collect();
        let motions: Vec<_> =
            world.roster.targets().map(|target| (target.actor, target.motion.clone())).collect();
        let ride = |target: &Target| Some((target.actor, target.footing.ride()?.clone()));
        let rides: Vec<_> = world.roster.targets().filter_map(ride).collect();
        Self {
            conditions: Field::capture(&world.atmosphere.conditions, saving),
            noises: Field::capture(&world.noises, saving),
            motions: Field::capture(&motions, saving),
            rides: Field::capture(&rides, saving),
            claims: Some(Field::capture(&world.claims.held, saving)),
            searches: Some(Field::capture(&searches, saving)),
            ais,
        }
    }

    pub fn restore(self, loading: &mut Loading) -> Result<RestoredWorld, Fault> {
        Ok(RestoredWorld {
            conditions: self.conditions.restore(loading)?,
            noises: self.noises.restore(loading)?,
            claims: Claims { held: self.claims.restore(loading)?.unwrap_or_default() },
            searches: self.searches.restore(loading)?.unwrap_or_default(),
            motions: self.motions.restore(loading)?,
            rides: self.rides.restore(loading)?,
            ais: self
                .ais
                .into_iter()
                .map(|(name, ai)| Ok((name, ai.restore(loading)?)))
                .collect::<Result<_, _>>()?,
        })
    }
}

impl SavedAi {
    pub fn capture(ai: &Ai, saving: &mut Saving) -> Self {
        Field::capture(&ai.to_restore(), saving)
    }
}

records! {
    SavedAi for Restored {
        clock: SavedClock,
        facing: Option<Rotation>,
        #[serde(default)] heading: Option<Vector>,
        events: List<SavedEvent>,
        experience: SavedExperience,
    }
    SavedClock for Clock { now: Instant, phase: Instant, horizon: Instant, served: Instant }
    SavedExperience for Experience {
        last_update: Option<Instant>,
        last_runs: List<(SenseName, Instant)>,
        is_startled: Flag,
        ears: SavedEars,
        nose: SavedNose,
        touches: List<SavedTouch>,
        wounds: SavedWounds,
        ailments: SavedAilments,
        readings: List<SavedReading>,
        checks: List<SavedCheck>,
        places_made: Count,
        ignored: List<Object>,
        departed: List<Object>,
        mind: SavedMind,
        history: SavedHistory,
        store: SavedStore,
        #[serde(default)] stares: List<SavedStare, { limits::BELIEFS }>,
    }
    SavedConditions for Conditions {
        ambient_light: Share,
        weather_modifier: Share,
        indoors: Flag,
        wind: Vector,
        sun_direction: Option<Vector>,
    }
    SavedRide for Ride { own: SavedMotion, walked: Vector, last_step: Vector, still_for: Amount }
    SavedMotion for Motion {
        last: Option<Vector>,
        steps: List<(Amount, Vector)>,
        velocity: Vector,
        rest: Option<Amount>,
        expects_jump: Flag,
    }
}

/// A hit, contact or pain that was reported and not yet announced. Other events are about states,
/// which a load does not announce.
#[derive(Serialize, Deserialize)]
enum SavedEvent {
    Feel { instigator: Object, contact_type: SavedContactType, strength: Amount },
    Damaged { instigator: Option<Object>, amount: Amount, damage_type: Text, hit_location: Vector },
    PainReported { pain: Text, level: Amount },
    Other,
}

impl Field<Option<Event>> for SavedEvent {
    fn capture(event: &Option<Event>, saving: &mut Saving) -> Self {
        match event {
            Some(Event::Feel { instigator, contact_type, strength }) => Self::Feel {
                instigator: Field::capture(instigator, saving),
                contact_type: Field::capture(contact_type, saving),
                strength: Field::capture(strength, saving),
            },
            Some(Event::Damaged { instigator, amount, damage_type, hit_location }) => {
                Self::Damaged {
                    instigator: Field::capture(instigator, saving),
                    amount: Field::capture(amount, saving),
                    damage_type: Field::capture(damage_type, saving),
                    hit_location: Field::capture(hit_location, saving),
                }
            }
            Some(Event::PainReported { pain, level }) => Self::PainReported {
                pain: Field::capture(pain, saving),
                level: Field::capture(level, saving),
            },
            _ => Self::Other,
        }
    }

    fn restore(self, loading: &mut Loading) -> Result<Option<Event>, Fault> {
        Ok(Some(match self {
            Self::Feel { instigator, contact_type, strength } => Event::Feel {
                instigator: instigator.restore(loading)?,
                contact_type: contact_type.restore(loading)?,
                strength: strength.restore(loading)?,
            },
            Self::Damaged { instigator, amount, damage_type, hit_location } => Event::Damaged {
                instigator: instigator.restore(loading)?,
                amount: amount.restore(loading)?,
                damage_type: damage_type.restore(loading)?,
                hit_location: hit_location.restore(loading)?,
            },
            Self::PainReported { pain, level } => {
                Event::PainReported { pain: pain.restore(loading)?, level: level.restore(loading)? }
            }
            Self::Other => return Ok(None),
        }))
    }
}
