//! The save format. Players keep saves, so no name in any `Saved…` type may change, in this
//! folder or elsewhere.
//!
//! To add to the format, such as a new kind of shared state in [`SavedWorld`], give the field
//! `#[serde(default)]` so that older saves still load, and raise the version. To rename a field of
//! the core, keep its saved name with `#[serde(rename)]`. The golden saves test this.

mod ai;
mod beliefs;
mod guards;
mod squads;
mod tactics;

use std::sync::Arc;

pub(crate) use ai::SavedAi;
use guards::SavedGuard;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use squads::{SavedRelations, SavedSquad, SquadSnapshot};
use tactics::{SavedHeldClaim, SavedSearch, SearchSnapshot};

use crate::ai::AiSnapshot;
use crate::base::{ActorId, AiKey, Name, ObjectId, limits};
use crate::guard::GuardState;
use crate::model::saved::*;
use crate::query::Claims;
use crate::scene::{
    Conditions, Motion, Relations, Ride, SavedStrides, SavedTrails, Target, Trails,
};
use crate::senses::hearing::{SavedMaker, SavedSound, Sound};
use crate::senses::vibration::SavedTremor;
use crate::world::{Noise, Noises, World};

#[derive(Serialize, Deserialize)]
pub(super) struct Save {
    /// The persistent name of each object that the contents refer to.
    pub names: Vec<String>,
    pub contents: Contents,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Contents {
    Everything(Box<SavedWorld>),
    OneAi(Box<SavedAi>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedWorld {
    conditions: SavedConditions,
    noises: SavedNoises,
    motions: SavedList<(Object, SavedMotion)>,
    #[serde(default)]
    rides: SavedList<(Object, SavedRide)>,
    ais: Vec<(String, SavedAi)>,
    #[serde(default)]
    claims: Option<SavedList<SavedHeldClaim>>,
    #[serde(default)]
    searches: Option<SavedList<SavedSearch>>,
    /// Each hidden actor, with its hiding spot.
    #[serde(default)]
    hidden: SavedList<(Object, Object)>,
    #[serde(default)]
    leaving_spots: SavedList<(Object, (Object, Amount))>,
    #[serde(default)]
    travelling: SavedList<SavedTravellingSound>,
    #[serde(default)]
    relations: Option<SavedRelations>,
    #[serde(default)]
    squads: SavedList<SavedSquad>,
    #[serde(default)]
    trails: SavedTrails,
    /// Each guard, by the name of its AI.
    #[serde(default)]
    guards: SavedList<(Text, SavedGuard)>,
    #[serde(default)]
    seed: Option<Count>,
}

/// A sound that is on its way through rooms, and each of its listeners by name, with its loudness.
type TravellingSound = (Arc<Sound>, Vec<(Name, f32)>);
type SavedTravellingSound = (Shared<SavedSound>, SavedList<(Text, Amount)>);

/// A save of the whole world, checked and ready to apply.
pub(super) struct RestoredWorld {
    pub conditions: Conditions,
    pub noises: Noises,
    pub claims: Claims,
    pub searches: Vec<SearchSnapshot>,
    pub hidden: Vec<(ActorId, ObjectId)>,
    pub leaving_spots: Vec<(ActorId, (ObjectId, f32))>,
    pub travelling: Vec<TravellingSound>,
    /// `None` in an older save, which leaves the game's relations as they are.
    pub relations: Option<Relations>,
    pub squads: Vec<SquadSnapshot>,
    pub trails: Trails,
    pub guards: Vec<(Name, GuardState)>,
    pub seed: Option<u32>,
    pub motions: Vec<(ActorId, Motion)>,
    pub rides: FxHashMap<ActorId, Ride>,
    pub ais: IndexMap<String, AiSnapshot>,
}

impl SavedWorld {
    pub fn capture(world: &mut World, ais: Vec<(AiKey, String)>, saving: &mut Saving) -> Self {
        let searches = world.searches.iter();
        let searches: Vec<_> =
            searches.filter_map(|(&id, it)| SearchSnapshot::of(id, it, &ais)).collect();
        let names: FxHashMap<_, _> =
            ais.iter().map(|(key, name)| (key, Name::from(name))).collect();
        let named = |(key, loudness)| Some((names.get(&key)?.clone(), loudness));
        let travelling: Vec<TravellingSound> = (world.travelling.pending())
            .map(|(sound, ears)| (sound.clone(), ears.into_iter().filter_map(named).collect()))
            .collect();
        let squads = world.squads.iter().map(|(&id, squad)| SquadSnapshot::of(id, squad, &names));
        let squads: Vec<_> = squads.collect();
        let guards = world
            .guards
            .all
            .values()
            .filter_map(|it| Some((names.get(&it.ai)?.clone(), it.state.clone())));
        let guards: Vec<_> = guards.collect();
        let capture =
            |(key, name)| Some((name, Field::capture(&world.ai_mut(key)?.snapshot(), saving)));
        let ais = ais.into_iter().filter_map(capture).collect();
        let motions: Vec<_> =
            world.registry.targets().map(|target| (target.actor, target.motion.clone())).collect();
        let ride = |target: &Target| Some((target.actor, target.footing.ride()?.clone()));
        let rides: Vec<_> = world.registry.targets().filter_map(ride).collect();
        Self {
            conditions: Field::capture(&world.atmosphere.conditions, saving),
            noises: Field::capture(&world.noises, saving),
            motions: Field::capture(&motions, saving),
            rides: Field::capture(&rides, saving),
            claims: Some(Field::capture(&world.claims.held, saving)),
            searches: Some(Field::capture(&searches, saving)),
            hidden: Field::capture(&Vec::from_iter(world.registry.hiding.occupants()), saving),
            leaving_spots: Field::capture(&world.registry.hiding.leaving, saving),
            travelling: Field::capture(&travelling, saving),
            relations: Some(Field::capture(&world.registry.relations, saving)),
            squads: Field::capture(&squads, saving),
            trails: Field::capture(&world.registry.trails, saving),
            guards: Field::capture(&guards, saving),
            seed: Field::capture(&Some(world.seed), saving),
            ais,
        }
    }

    pub fn ai_names(&self) -> Vec<&str> {
        self.ais.iter().map(|ai| ai.0.as_str()).collect()
    }

    pub fn restore(self, loading: &mut Loading) -> Result<RestoredWorld, Fault> {
        Ok(RestoredWorld {
            conditions: self.conditions.restore(loading)?,
            noises: self.noises.restore(loading)?,
            claims: Claims { held: self.claims.restore(loading)?.unwrap_or_default() },
            searches: self.searches.restore(loading)?.unwrap_or_default(),
            hidden: self.hidden.restore(loading)?,
            leaving_spots: self.leaving_spots.restore(loading)?,
            travelling: self.travelling.restore(loading)?,
            relations: self.relations.restore(loading)?,
            squads: self.squads.restore(loading)?,
            trails: self.trails.restore(loading)?,
            guards: self.guards.restore(loading)?,
            seed: self.seed.restore(loading)?,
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

choices! {
    SavedNoise for Noise { Sound(sound: Shared<SavedSound>), Tremor(tremor: SavedTremor, maker: Option<SavedMaker>) }
}

records! {
    SavedNoises for Noises { items: SavedList<(Amount, Dated<SavedNoise>), { 2 * limits::NOISES }> }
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
        steps: SavedList<(Amount, Vector)>,
        velocity: Vector,
        rest: Option<Amount>,
        expects_jump: Flag,
        #[serde(default)] strides: SavedStrides,
    }
}
