//! The sounds of the last moments, as rings of their range.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec3;

use super::palette::SOUND;
use crate::Shift;
use crate::SpaceId;
use crate::senses::hearing::Sound;
use crate::sketch::Sketch;

/// Seconds for which a sound is drawn.
pub(super) const LIFE: f32 = 1.5;
const MOST: usize = 32;
/// Keeps a ring out of the floor that its sound was made on.
pub(super) const LIFT: Vec3 = Vec3::new(0.0, 0.05, 0.0);

/// Recent sounds, each with its age.
#[derive(Default)]
pub struct Ripples {
    sounds: VecDeque<(Arc<Sound>, f32)>,
}

impl Ripples {
    /// Lets time pass.
    pub fn age(&mut self, seconds: f32) {
        self.sounds.retain_mut(|(_, age)| {
            *age += seconds;
            *age < LIFE
        });
    }

    /// Draws those that were made in one world.
    pub fn draw(&self, space: SpaceId, sketch: &mut Sketch) {
        let is_here = |sound: &Sound| sound.maker.is_none_or(|maker| maker.space == space);
        for (sound, age) in self.sounds.iter().filter(|(sound, _)| is_here(sound)) {
            let (center, tint) = (sound.position + LIFT, SOUND.faded(1.0 - age / LIFE));
            sketch.ring(center, sound.kind.max_range, tint.faded(0.7).pen(1.5));
            sketch.disc(center, 0.15, tint);
        }
    }

    pub(crate) fn add(&mut self, sound: &Arc<Sound>) {
        if self.sounds.len() == MOST {
            self.sounds.pop_front();
        }
        self.sounds.push_back((sound.clone(), 0.0));
    }
}

impl Shift for Ripples {
    fn shift(&mut self, offset: Vec3) {
        self.sounds.iter_mut().for_each(|(sound, _)| sound.shift(offset));
    }
}
