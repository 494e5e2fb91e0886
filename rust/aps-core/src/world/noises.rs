//! Carries sounds and tremors to the AIs that are near enough.

use std::sync::Arc;

use glam::Vec3;

use super::World;
use crate::ai::{Listener, Locate};
use crate::base::{ANY_SPACE, Loudest, Name, Shift, limits};
use crate::senses::hearing::{Sound, SoundMaker, SoundType};
use crate::senses::vibration::Tremor;

/// Extra metres of range, for an AI that moves between a noise and the next run of its hearing.
const SPARE_REACH: f32 = 2.0;

pub(crate) type Noises = Loudest<Noise, { limits::NOISES }>;

#[derive(Clone)]
pub(crate) enum Noise {
    Sound(Arc<Sound>),
    /// A tremor with no maker shakes every world of its dimension.
    Tremor(Tremor, Option<SoundMaker>),
}

impl World {
    /// Makes a sound in its maker's world.
    pub fn emit_sound(&mut self, kind: &SoundType, position: Vec3, maker: SoundMaker) {
        self.emit(kind, (position, maker.space.is_flat()), Some(maker));
    }

    /// Makes a sound with no maker, in every 2D world if `is_flat`, and otherwise in every 3D world. Its
    /// belief is about a place.
    pub fn emit_sound_at(&mut self, kind: &SoundType, position: Vec3, is_flat: bool) {
        self.emit(kind, (position, is_flat), None);
    }

    /// Shakes the ground, in every 2D world if `is_flat`, and otherwise in every 3D world.
    pub fn report_tremor(
        &mut self,
        (position, is_flat): (Vec3, bool),
        strength: f32,
        surface: Name,
    ) {
        self.shake(Tremor { position, strength, surface, is_flat }, None);
    }

    fn emit(
        &mut self,
        kind: &SoundType,
        (position, is_flat): (Vec3, bool),
        maker: Option<SoundMaker>,
    ) {
        if let Some(strength) = kind.tremor() {
            self.shake(Tremor { position, strength, surface: Name::default(), is_flat }, maker);
        }
        let team = maker.and_then(|maker| self.registry.team_of(maker.actor)).cloned();
        let sound =
            Arc::new(Sound { kind: kind.clone(), position, maker, is_flat, team, way: None });
        if let Some(recent_sounds) = &mut self.recent_sounds {
            recent_sounds.add(&sound);
        }
        self.carry(kind.base_loudness, Noise::Sound(sound));
    }

    fn shake(&mut self, tremor: Tremor, maker: Option<SoundMaker>) {
        self.carry(tremor.strength, Noise::Tremor(tremor, maker));
    }

    fn carry(&mut self, loudness: f32, noise: Noise) {
        // With no AI there may be no tick, so the noise would be heard in the next level.
        if !self.ais.is_empty() {
            self.noises.push(loudness, noise);
        }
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

        for noise in self.noises.take() {
            let (position, reach, maker, is_flat) = match &noise {
                Noise::Sound(sound) => {
                    (sound.position, sound.kind.max_range * range_scale, sound.maker, sound.is_flat)
                }
                Noise::Tremor(tremor, maker) => {
                    (tremor.position, tremor_reach, *maker, tremor.is_flat)
                }
            };
            let mut in_rooms = Vec::new();
            self.listeners.for_each_near(ANY_SPACE, position, reach + SPARE_REACH, |index| {
                let (key, anchor, ears) = listeners[index];
                let Some(ai) = self.ais.get_mut(key) else { return };
                ai.place(anchor);
                let distance = (ears.distance(position) - SPARE_REACH).max(0.0);
                match &noise {
                    _ if is_flat != ai.space().is_flat() => {}
                    _ if maker.is_some_and(|maker| maker.space != ai.space()) => {}
                    Noise::Sound(sound) => {
                        match ai.expected_loudness(sound, (distance, range_scale), &self.registry) {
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
