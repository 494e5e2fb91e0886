//! Carries sounds and tremors to the AIs that are near enough.

use std::sync::Arc;

use glam::Vec3;

use super::World;
use crate::ai::{Listener, Locate};
use crate::base::{ANY_SPACE, Era, Loudest, Name, Shift, Worlds, limits};
use crate::senses::hearing::{Sound, SoundMaker, SoundType};
use crate::senses::vibration::Tremor;

/// Extra metres of range, for an AI that moves between a noise and the next run of its hearing.
const SPARE_REACH: f32 = 2.0;

/// Each noise comes with the era that it was made in.
pub(crate) type Noises = Loudest<(Era, Noise), { limits::NOISES }>;

#[derive(Clone)]
pub(crate) enum Noise {
    Sound(Arc<Sound>),
    Tremor(Tremor, Option<SoundMaker>),
}

impl Noise {
    pub fn worlds(&self) -> Worlds {
        match self {
            Self::Sound(sound) => sound.worlds(),
            Self::Tremor(tremor, maker) => {
                Worlds::of(maker.map(|it| it.space).or(tremor.space), tremor.is_flat)
            }
        }
    }
}

impl World {
    /// Makes a sound in its maker's world.
    pub fn emit_sound(&mut self, kind: &SoundType, position: Vec3, maker: SoundMaker) {
        self.emit(kind, (position, Worlds::One(maker.space)), Some(maker));
    }

    /// Makes a sound with no maker. Its belief is about a place.
    pub fn emit_sound_at(&mut self, kind: &SoundType, position: Vec3, worlds: Worlds) {
        self.emit(kind, (position, worlds), None);
    }

    /// Shakes the ground.
    pub fn report_tremor(&mut self, place: (Vec3, Worlds), strength: f32, surface: Name) {
        self.shake(place, strength, surface, None);
    }

    fn emit(&mut self, kind: &SoundType, place: (Vec3, Worlds), maker: Option<SoundMaker>) {
        if let Some(strength) = kind.tremor() {
            self.shake(place, strength, Name::default(), maker);
        }
        let team = maker.and_then(|maker| self.registry.team_of(maker.actor)).cloned();
        let (position, space, is_flat) = (place.0, place.1.space(), place.1.is_flat());
        let sound = Arc::new(Sound {
            kind: kind.clone(),
            position,
            maker,
            space,
            is_flat,
            team,
            way: None,
        });
        if let Some(recent_sounds) = &mut self.recent_sounds {
            recent_sounds.add(&sound);
        }
        self.carry(kind.base_loudness, Noise::Sound(sound));
    }

    fn shake(
        &mut self,
        (position, worlds): (Vec3, Worlds),
        strength: f32,
        surface: Name,
        maker: Option<SoundMaker>,
    ) {
        let (space, is_flat) = (worlds.space(), worlds.is_flat());
        let tremor = Tremor { position, strength, surface, space, is_flat };
        self.carry(strength, Noise::Tremor(tremor, maker));
    }

    fn carry(&mut self, loudness: f32, noise: Noise) {
        // With no AI there may be no tick, so the noise would wait for good, and be saved.
        if !self.ais.is_empty() {
            self.noises.push(loudness, (self.era, noise));
        }
    }

    pub(super) fn shift_noises(&mut self, worlds: Worlds, offset: Vec3) {
        let noises = self.noises.items.iter_mut().map(|(_, (_, noise))| noise);
        noises.filter(|it| worlds.holds(it.worlds())).for_each(|noise| noise.shift(offset));
    }

    pub(super) fn deliver_noises(&mut self, locate: Locate) {
        if self.noises.is_empty() {
            return;
        }
        self.ais.close_all();
        let (range_scale, mut tremor_reach) = (self.atmosphere.greatest_range_scale(), 0.0);
        let place = |(Listener { key, eye_offset, vibration_range }, anchor): (_, Option<Vec3>)| {
            tremor_reach = vibration_range.max(tremor_reach);
            let anchor = anchor.or_else(|| Some(self.ais.get(key)?.position() - eye_offset))?;
            Some((key, anchor, anchor + eye_offset))
        };
        let anchors = locate(&Vec::from_iter(self.ais.listeners().map(|it| it.key)));
        let listeners: Vec<_> = self.ais.listeners().zip(anchors).filter_map(place).collect();
        // All worlds share one grid here, since a noise may reach them all.
        let ears = listeners.iter().enumerate();
        self.listeners.rebuild(ears.map(|(index, listener)| (index, ANY_SPACE, listener.2)));

        for (era, noise) in self.noises.take() {
            let (position, reach) = match &noise {
                Noise::Sound(sound) => (sound.position, sound.kind.max_range * range_scale),
                Noise::Tremor(tremor, _) => (tremor.position, tremor_reach),
            };
            let worlds = noise.worlds();
            let mut in_rooms = Vec::new();
            self.listeners.for_each_near(ANY_SPACE, position, reach + SPARE_REACH, |index| {
                let (key, anchor, ears) = listeners[index];
                let Some(ai) = self.ais.get_mut(key) else { return };
                ai.place(anchor);
                if era < ai.level_began || !worlds.has(ai.space()) {
                    return;
                }
                ai.last_noise = era;
                let distance = (ears.distance(position) - SPARE_REACH).max(0.0);
                match &noise {
                    Noise::Sound(sound) => {
                        match ai.expected_loudness(sound, distance, range_scale, &self.registry) {
                            Some(loudness)
                                if self.atmosphere.acoustics_in(ai.space()).is_some() =>
                            {
                                in_rooms.push((key, loudness))
                            }
                            Some(loudness) => ai.catch_sound(loudness, sound.clone()),
                            None => {}
                        }
                    }
                    Noise::Tremor(tremor, _) => ai.catch_tremor(tremor, distance),
                }
            });
            if let Noise::Sound(sound) = &noise {
                self.travelling.add(sound, in_rooms, &mut self.ais);
            }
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
