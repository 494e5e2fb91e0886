//! Keeps the last few sounds, for the debug view.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec3;

use crate::base::{Shift, Worlds};
use crate::senses::hearing::Sound;

/// Recent sounds, each with its age in seconds, for drawing.
#[derive(Default)]
pub struct RecentSounds {
    sounds: VecDeque<(Arc<Sound>, f32)>,
}

impl RecentSounds {
    /// Seconds for which a sound is kept.
    pub(crate) const LIFE: f32 = 1.5;
    const MOST: usize = 32;

    /// Ages the sounds, and drops the expired sounds.
    pub fn age(&mut self, seconds: f32) {
        self.sounds.retain_mut(|(_, age)| {
            *age += seconds;
            *age < Self::LIFE
        });
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &(Arc<Sound>, f32)> {
        self.sounds.iter()
    }

    pub(super) fn add(&mut self, sound: &Arc<Sound>) {
        if self.sounds.len() == Self::MOST {
            self.sounds.pop_front();
        }
        self.sounds.push_back((sound.clone(), 0.0));
    }

    pub(super) fn shift(&mut self, worlds: Worlds, offset: Vec3) {
        let sounds = self.sounds.iter_mut().filter(|it| worlds.holds(it.0.worlds()));
        sounds.for_each(|(sound, _)| sound.shift(offset));
    }
}
