//! One hostile AI at one moment, and what its senses other than sight would read of an intruder.

use std::sync::Arc;

use glam::{U8Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::FloorPlan;
use super::recording::{Head, Noticing, Reading};
use crate::ai::{Ai, Profile};
use crate::base::{AiKey, shift_fields};
use crate::model::{ACTIVE, Sense, SenseSettings};
use crate::scene::{Observer, Scene, Surroundings};
use crate::senses::Quality;

/// The cells that one sense has a reading in.
pub(super) type Sensed = (Noticing, Vec<(u32, [Reading; 2])>);

/// All that a frame needs of an AI, since the frame may have to wait for the navmesh.
pub(crate) struct Watcher {
    pub(super) key: AiKey,
    pub(super) observer: Observer,
    pub(super) profile: Arc<Profile>,
    pub(super) quality: Quality,
    has_body: bool,
    sharpness: f32,
    gains: [(Sense, f32); 5],
}

impl Watcher {
    pub fn new(key: AiKey, ai: &Ai, observer: Observer, has_body: bool) -> Self {
        use Sense::*;
        Self {
            key,
            observer,
            profile: ai.shared_profile(),
            quality: ai.quality(),
            has_body,
            sharpness: ai.sharpness,
            gains: [Vision, Hearing, Smell, Vibration, Echolocation].map(|it| (it, ai.gain(it))),
        }
    }

    pub(super) fn gain(&self, sense: Sense) -> f32 {
        self.gains.iter().find(|it| it.0 == sense).map_or(0.0, |it| it.1)
    }

    pub(super) fn head(&self) -> Head {
        let (senses, eyes) = (&self.profile.senses, self.observer.eyes);
        let hearing = senses.hearing.as_ref();
        Head {
            eyes: eyes.position,
            gaze: eyes.forward(),
            has_body: self.has_body,
            earshot: hearing.and_then(|it| it.earshot(&self.observer, self.gain(Sense::Hearing))),
        }
    }

    /// How a sense with this rate of rise makes the AI suspicious.
    pub(super) fn noticing(
        &self,
        sense: &SenseSettings,
        rise: f32,
        motion: impl Fn(f32) -> f32,
    ) -> Noticing {
        let belief = &self.profile.belief;
        let is_plain = belief.decay_curve.is_none() && belief.confidence_reduce_delay >= 0.0;
        Noticing {
            is_sight: false,
            threshold: belief.suspect_threshold.max(ACTIVE),
            rise: rise * self.sharpness,
            decay: f32::from(is_plain) * belief.default_decay_exponent * sense.decay_multiplier,
            interval: (sense.interval * self.quality.sense_interval_scale)
                .max(belief.update_interval * self.quality.update_interval_scale),
            motion: Noticing::motion_table(motion),
            min_speed: 0.0,
        }
    }

    /// What smell, vibration and echolocation would read. `middle` is the height of an intruder's middle
    /// in each posture.
    pub(super) fn feel_around(
        &self,
        floor: &FloorPlan,
        middle: [Vec3; 2],
        around: &mut Surroundings,
    ) -> Vec<Sensed> {
        let (senses, observer) = (&self.profile.senses, &self.observer);
        let (eyes, mut sensed) = (observer.eyes.position, Vec::new());
        let mut scan = |sense,
                        settings: &SenseSettings,
                        motion: &dyn Fn(f32) -> f32,
                        builds_up,
                        read: &dyn Fn(Vec3, &mut dyn Scene) -> f32| {
            let noticing = self.noticing(settings, settings.rise_rate, motion);
            let mut reading_at = |point: Vec3| {
                let strength = read(point, around.scene) * self.gain(sense);
                // The faintest scent is enough once it has built up.
                Reading::new(if builds_up && strength > 0.0 { 1.0 } else { strength }, false)
            };
            let reach = settings.max_range * around.atmosphere.greatest_range_scale();
            let cells = floor.around(eyes, reach);
            let cells =
                cells.map(|it| (it as u32, middle.map(|up| reading_at(floor.points[it] + up))));
            sensed.push((noticing, cells.filter(|it| it.1 != [Reading::default(); 2]).collect()));
        };
        if let Some(smell) = &senses.smell {
            let read = |point, scene: &mut dyn Scene| smell.scent_from(point, observer, scene);
            scan(Sense::Smell, &smell.sense, &|_| 1.0, smell.accumulation_rate > 0.0, &read);
        }
        if let Some(vibration) = &senses.vibration {
            let read = |point: Vec3, _: &mut dyn Scene| vibration.falloff(point.distance(eyes));
            scan(
                Sense::Vibration,
                &vibration.sense,
                &|it| vibration.motion_factor(it),
                false,
                &read,
            );
        }
        if let Some(echo) = &senses.echolocation {
            let read =
                |point, _: &mut dyn Scene| echo.echo_from(point - eyes, observer).unwrap_or(0.0);
            scan(Sense::Echolocation, &echo.sense, &|_| 1.0, false, &read);
        }
        sensed
    }
}

/// The cells in which a sense other than sight is backed by a second sense of the same AI. The bonus for
/// that makes even faint readings enough.
pub(super) fn corroborated(senses: &[Sensed]) -> Vec<Sensed> {
    let others = || senses.iter().filter(|it| !it.0.is_sight);
    if others().next().is_none() {
        return Vec::new();
    }
    let active =
        |readings: [Reading; 2]| U8Vec2::from(readings.map(|it| u8::from(it.strength() >= ACTIVE)));
    let mut counts = FxHashMap::<u32, U8Vec2>::default();
    for &(cell, readings) in senses.iter().flat_map(|it| &it.1) {
        *counts.entry(cell).or_default() += active(readings);
    }
    let backed = |&(cell, readings): &(u32, [Reading; 2])| {
        let is_backed = (active(readings) * counts[&cell]).to_array().map(|it| it > 1);
        is_backed
            .contains(&true)
            .then(|| (cell, is_backed.map(|it| Reading::new(it.into(), false))))
    };
    let layer = |(noticing, cells): &Sensed| {
        let motion = noticing.motion.map(|it| f32::from(it > 0.0));
        (Noticing { motion, ..*noticing }, cells.iter().filter_map(backed).collect())
    };
    others().map(layer).collect()
}

shift_fields!(Watcher: observer.eyes.position, observer.neck);
