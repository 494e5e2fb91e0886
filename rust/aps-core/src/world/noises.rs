//! Carries sounds and tremors to the AIs that are near enough.

use std::sync::Arc;

use glam::Vec3;

use super::World;
use crate::Shift;
use crate::ai::Tremor;
use crate::loudest::Loudest;
use crate::senses::hearing::Sound;
use crate::{Maker, Name, SoundType, SpaceId, limits};

/// Allows for an AI that moves between a noise and its next listen.
const SPARE_REACH: f32 = 2.0;

pub(crate) type Noises = Loudest<Noise, { limits::NOISES }>;

#[derive(Clone)]
pub(crate) enum Noise {
    Sound(Arc<Sound>),
    /// With no maker, it shakes every world.
    Tremor(Tremor, Option<Maker>),
}

impl World {
    /// Makes a sound. With no maker it reaches every world, and is believed in as a place.
    pub fn emit_sound(&mut self, kind: &SoundType, position: Vec3, maker: Option<Maker>) {
        if let Some(strength) = kind.tremor() {
            self.shake(Tremor { position, strength, surface: Name::default() }, maker);
        }
        let team = maker.and_then(|maker| self.roster.team_of(maker.actor)).cloned();
        let sound = Arc::new(Sound { kind: kind.clone(), position, maker, team });
        self.ripples.iter_mut().for_each(|ripples| ripples.add(&sound));
        self.carry(kind.base_loudness, Noise::Sound(sound));
    }

    /// Shakes the ground, in every world.
    pub fn report_tremor(&mut self, position: Vec3, strength: f32, surface: Name) {
        self.shake(Tremor { position, strength, surface }, None);
    }

    /// Whether the next tick has noises to deliver. If so, the host must place every AI first.
    pub fn has_noises(&self) -> bool {
        !self.noises.is_empty()
    }

    fn shake(&mut self, tremor: Tremor, maker: Option<Maker>) {
        self.carry(tremor.strength, Noise::Tremor(tremor, maker));
    }

    fn carry(&mut self, loudness: f32, noise: Noise) {
        // With nobody to hear it there may be no tick either, and it would wait for the next level.
        if !self.ais.is_empty() {
            self.noises.push(loudness, noise);
        }
    }

    pub(super) fn deliver_noises(&mut self) {
        if self.noises.is_empty() {
            return;
        }
        let range_scale = self.atmosphere.greatest_range_scale();
        let mut listeners: Vec<_> = self.ais.values_mut().filter(|ai| ai.is_listening()).collect();
        let tremor_reach = listeners
            .iter()
            .filter_map(|ai| Some(ai.profile().vibration.as_ref()?.sense.max_range))
            .fold(0.0, f32::max);
        // All worlds share one grid here, since a noise may reach them all.
        let anywhere = SpaceId::default();
        self.listeners.rebuild(
            listeners.iter().enumerate().map(|(index, ai)| (index, anywhere, ai.position())),
        );

        for noise in self.noises.take() {
            let (position, reach, maker) = match &noise {
                Noise::Sound(sound) => {
                    (sound.position, sound.kind.max_range * range_scale, sound.maker)
                }
                Noise::Tremor(tremor, maker) => (tremor.position, tremor_reach, *maker),
            };
            self.listeners.for_each_near(anywhere, position, reach + SPARE_REACH, |index| {
                let ai = &mut listeners[index];
                let distance = (ai.position().distance(position) - SPARE_REACH).max(0.0);
                match &noise {
                    _ if maker.is_some_and(|maker| maker.space != ai.identity.space) => {}
                    Noise::Sound(sound) => {
                        ai.catch_sound(sound, distance, range_scale, &self.roster)
                    }
                    Noise::Tremor(tremor, _) => ai.catch_tremor(tremor, distance),
                }
            });
        }
    }
}

impl Shift for Noise {
    fn shift(&mut self, offset: Vec3) {
        match self {
            Self::Sound(sound) => sound.shift(offset),
            Self::Tremor(tremor, maker) => {
                tremor.shift(offset);
                maker.shift(offset);
            }
        }
    }
}
