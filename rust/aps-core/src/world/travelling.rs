//! The sounds that are on their way through rooms, and the budget that they share.

use std::sync::Arc;
use std::task::Poll;

use glam::Vec3;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::World;
use crate::acoustics::{ClosedGaps, Propagation, Way};
use crate::ai::{Ai, Ais};
use crate::base::{AiKey, Budget, Shift, SpaceId, Worlds, limits};
use crate::nav::NavMesh;
use crate::physics::{LineEnd, Physics};
use crate::scene::{Atmosphere, Registry, SETTLING_TICKS};
use crate::senses::hearing::Sound;

/// For this many ticks, a sound has only its share of the budget.
const PATIENCE: u32 = 15;
/// On this tick of its journey a sound is finished, whatever that takes. This leaves time for
/// hearing's next run within 60 ticks.
const DEADLINE: u32 = 48;
/// About how much work one listener takes, for spreading the work evenly until the deadline.
const WORK_PER_LISTENER: u32 = 600;

/// One sound on its way to the listeners who share a world and a collision mask.
struct Journey {
    sound: Arc<Sound>,
    space: SpaceId,
    mask: u32,
    /// The listeners who have yet to get the sound, each with its loudness there in the open.
    listeners: IndexMap<AiKey, f32, FxBuildHasher>,
    propagation: Option<Propagation>,
    ticks: u32,
    /// The work done so far.
    spent: u32,
    /// There were too many sounds, so this one gets no work beyond the budget, and takes the best way
    /// found within `PATIENCE`.
    is_in_flood: bool,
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
            let place = self.journeys.partition_point(is_before);
            let (propagation, ticks, spent, is_in_flood) = Default::default();
            let journey =
                Journey { sound, space, mask, listeners, propagation, ticks, spent, is_in_flood };
            self.journeys.insert(place, journey);
            if self.journeys.len() > limits::TRAVELLING_SOUNDS {
                self.journeys.iter_mut().for_each(|journey| journey.is_in_flood = true);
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

    /// The sounds in these worlds start again from their new positions.
    pub fn shift(&mut self, worlds: Worlds, offset: Vec3) {
        for journey in self.journeys.iter_mut().filter(|it| worlds.has(it.space)) {
            journey.sound.shift(offset);
            journey.propagation = None;
        }
    }
}

impl Journey {
    /// Measures from where the ears are now, however long the work then takes. It waits a moment for
    /// an AI that has only just arrived.
    fn start(&mut self, ais: &mut Ais, atmosphere: &Atmosphere, registry: &Registry) {
        let Some(settings) = atmosphere.acoustics_in(self.space) else { return };
        let listeners = || self.listeners.keys().filter_map(|&key| Some((key, ais.get(key)?)));
        if self.ticks <= u32::from(SETTLING_TICKS) && listeners().any(|(_, ai)| !ai.has_eyes()) {
            return;
        }
        let (mut ears, mut range, mut others) = (Vec::new(), 0.0f32, Vec::new());
        for (key, ai) in listeners() {
            let ear = ai.position();
            let reach =
                self.sound.kind.max_range * atmosphere.at(self.space, ear).hearing_range_scale;
            if ai.has_eyes() && ear.distance(self.sound.position) < reach {
                ears.push((key, LineEnd::of(ai.actor(), ear)));
                range = range.max(reach);
            } else {
                others.push(key);
            }
        }
        others.into_iter().for_each(|key| self.deliver(key, None, ais));
        ears.sort_by_key(|(_, ear)| ear.point.distance(self.sound.position).to_bits());
        let medium = self.sound.medium(self.space, settings, self.mask, registry);
        self.propagation = Some(Propagation::new(medium, range, ears));
    }

    /// The work that the sound gets on this tick even if the budget is spent.
    fn least_work(&self) -> u32 {
        let expected = self.listeners.len() as u32 * WORK_PER_LISTENER + self.spent / 2;
        match DEADLINE.saturating_sub(self.ticks) {
            _ if self.is_in_flood || self.ticks < PATIENCE => 0,
            0 => u32::MAX,
            ticks_left => expected / ticks_left,
        }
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
    /// Finds the ways that sounds take in worlds with acoustics. The budget decides only how soon.
    /// Call it on each tick, between `begin_tick` and `sense`. `mesh_of` gives a world's navmesh if it
    /// has one, and is pending while that is being copied.
    pub fn carry_sounds<'a>(
        &mut self,
        mesh_of: impl Fn(SpaceId) -> Poll<Option<&'a NavMesh>>,
        physics: &mut dyn Physics,
        budget: &mut Budget,
    ) {
        let Self { travelling: TravellingSounds { journeys, gaps }, ais, atmosphere, .. } = self;
        gaps.retain(|&space, _| atmosphere.acoustics_in(space).is_some());
        gaps.values_mut().for_each(ClosedGaps::begin_tick);
        let is_over = |journey: &mut Journey| {
            // The world itself may be gone, so no ray can be cast there.
            if atmosphere.acoustics_in(journey.space).is_none() {
                return true;
            }
            journey.ticks += 1;
            if journey.propagation.is_none() {
                journey.start(ais, atmosphere, &self.registry);
            }
            let mut is_done = false;
            let allowed = budget.at_least(journey.least_work());
            if let Some(propagation) = journey.propagation.as_mut().filter(|_| self.settling == 0) {
                let (gaps, mut left) = (gaps.entry(journey.space).or_default(), allowed);
                is_done = propagation.advance(mesh_of(journey.space), gaps, physics, &mut left);
                budget.spend(left.spent_since(allowed));
                journey.spent = journey.spent.saturating_add(left.spent_since(allowed));
                for (key, way) in propagation.take_served() {
                    journey.deliver(key, Some(way), ais);
                }
            }
            is_done || journey.ticks >= if journey.is_in_flood { PATIENCE } else { DEADLINE }
        };
        let over: Vec<_> = journeys.extract_if(.., is_over).collect();
        over.into_iter().for_each(|journey| journey.give_up(ais));
    }
}
