//! The sounds that are on their way through rooms, and the budget that they share.

use std::sync::Arc;
use std::task::Poll;

use glam::Vec3;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::World;
use crate::acoustics::{ClosedGaps, Propagation, Way};
use crate::ai::{Ai, Ais};
use crate::base::{AiKey, Budget, Shift, SpaceId, has_run, limits};
use crate::nav::NavMesh;
use crate::physics::{LineEnd, Physics};
use crate::scene::{Atmosphere, Registry};
use crate::senses::hearing::Sound;

/// After this many seconds a sound is heard by the best way found so far, or by the straight line.
const PATIENCE: f32 = 0.25;

/// One sound on its way to the listeners who share a world and a collision mask.
struct Journey {
    sound: Arc<Sound>,
    space: SpaceId,
    mask: u32,
    /// The listeners who have yet to get the sound, each with its loudness there in the open.
    listeners: IndexMap<AiKey, f32, FxBuildHasher>,
    propagation: Option<Propagation>,
    age: f32,
}

#[derive(Default)]
pub(crate) struct TravellingSounds {
    /// By range, shortest first, so that a footstep does not wait for an explosion.
    journeys: Vec<Journey>,
    gaps: FxHashMap<SpaceId, ClosedGaps>,
}

impl TravellingSounds {
    /// Sends a sound toward these listeners. Over the limit, the quietest sound goes straight.
    pub fn add(&mut self, sound: &Arc<Sound>, listeners: Vec<(AiKey, f32)>, ais: &mut Ais) {
        let mut groups = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
        for (key, loudness) in listeners {
            let group =
                |ai: &Ai| Some((ai.space(), ai.profile().senses.hearing.as_ref()?.occlusion_mask));
            if let Some(group) = ais.get(key).and_then(group) {
                groups.entry(group).or_default().push((key, loudness));
            }
        }
        for ((space, mask), listeners) in groups {
            let (sound, listeners) = (sound.clone(), listeners.into_iter().collect());
            let is_before = |other: &Journey| other.sound.kind.max_range <= sound.kind.max_range;
            let journey = (
                self.journeys.partition_point(is_before),
                Journey { sound, space, mask, listeners, propagation: None, age: 0.0 },
            );
            self.journeys.insert(journey.0, journey.1);
            if self.journeys.len() > limits::TRAVELLING_SOUNDS {
                let loudness =
                    |&index: &usize| self.journeys[index].sound.kind.base_loudness.to_bits();
                let quietest = (0..self.journeys.len()).rev().min_by_key(loudness);
                quietest.into_iter().for_each(|index| self.journeys.remove(index).give_up(ais));
            }
        }
    }

    /// Each sound, and the listeners who have yet to get it.
    pub fn pending(&self) -> impl Iterator<Item = (&Arc<Sound>, Vec<(AiKey, f32)>)> {
        self.journeys.iter().map(|it| (&it.sound, it.listeners.clone().into_iter().collect()))
    }

    /// Drops what is on its way to an AI.
    pub fn forget(&mut self, key: AiKey) {
        self.journeys.iter_mut().for_each(|journey| _ = journey.listeners.shift_remove(&key));
    }
}

impl Shift for TravellingSounds {
    fn shift(&mut self, offset: Vec3) {
        for journey in &mut self.journeys {
            journey.sound.shift(offset);
            journey.propagation = None;
        }
    }
}

impl Journey {
    /// Measures from where the ears are now, so it waits for an AI that has only just arrived.
    fn start(
        &self,
        ais: &Ais,
        atmosphere: &Atmosphere,
        registry: &Registry,
    ) -> Option<Propagation> {
        let settings = atmosphere.acoustics_in(self.space)?;
        let (mut ears, mut range) = (Vec::new(), 0.0f32);
        for (key, ai) in self.listeners.keys().filter_map(|&key| Some((key, ais.get(key)?))) {
            let ear = ai.has_eyes().then(|| ai.position())?;
            let reach =
                self.sound.kind.max_range * atmosphere.at(self.space, ear).hearing_range_scale;
            if ear.distance(self.sound.position) < reach {
                ears.push((key, LineEnd::of(ai.actor(), ear)));
                range = range.max(reach);
            }
        }
        ears.sort_by_key(|(_, ear)| ear.point.distance(self.sound.position).to_bits());
        let medium = self.sound.medium((self.space, settings), self.mask, registry);
        Some(Propagation::new(medium, range, ears))
    }

    fn deliver(&mut self, key: AiKey, way: Option<Way>, ais: &mut Ais) {
        let (Some(loudness), Some(ai)) = (self.listeners.swap_remove(&key), ais.get_mut(key))
        else {
            return;
        };
        let Some(mut way) = way else { return ai.catch_sound(loudness, self.sound.clone()) };
        if self.space.is_flat() {
            way.shift(Vec3::NEG_Y * way.source.y);
        }
        // Among too many sounds, one that is muffled must not push out one that is not.
        let range = self.sound.kind.max_range;
        let muffling = way.left(range) / (range - way.length()).max(f32::MIN_POSITIVE);
        let sound = Sound { way: Some(way), ..Sound::clone(&self.sound) };
        ai.catch_sound(loudness * muffling.min(1.0), Arc::new(sound));
    }

    /// Hands the sound to the rest of its listeners. One with no way yet casts the straight line.
    fn give_up(mut self, ais: &mut Ais) {
        for (key, way) in self.propagation.take().iter().flat_map(Propagation::unserved) {
            self.deliver(key, way.cloned(), ais);
        }
        while let Some((&key, _)) = self.listeners.last() {
            self.deliver(key, None, ais);
        }
    }
}

impl World {
    /// Finds the ways that sounds take in worlds with acoustics, until the budget is spent. Call it
    /// on each tick of `seconds`, between `begin_tick` and `sense`. `mesh_of` gives a world's navmesh if it has
    /// one, and is pending while that is being copied.
    pub fn carry_sounds<'a>(
        &mut self,
        seconds: f32,
        mesh_of: impl Fn(SpaceId) -> Poll<Option<&'a NavMesh>>,
        physics: &mut dyn Physics,
        budget: &mut Budget,
    ) {
        let Self { travelling: TravellingSounds { journeys, gaps }, ais, atmosphere, .. } = self;
        gaps.retain(|&space, _| atmosphere.acoustics_in(space).is_some());
        gaps.values_mut().for_each(|gaps| gaps.age(seconds));
        let is_over = |journey: &mut Journey| {
            if journey.propagation.is_none() && !budget.is_spent() {
                journey.propagation = journey.start(ais, atmosphere, &self.registry);
            }
            let mut is_done = false;
            if let Some(propagation) = &mut journey.propagation {
                let gaps = gaps.entry(journey.space).or_default();
                is_done = propagation.advance(mesh_of(journey.space), gaps, physics, budget);
                for (key, way) in propagation.take_served() {
                    journey.deliver(key, Some(way), ais);
                }
            }
            journey.age += seconds;
            is_done || has_run(journey.age, PATIENCE)
        };
        let over: Vec<_> = journeys.extract_if(.., is_over).collect();
        over.into_iter().for_each(|journey| journey.give_up(ais));
    }
}
