//! Answers a game's questions about how well an AI would see someone at a place.

use aps_core::base::AiKey;
use aps_core::glam::Vec3;
use aps_core::model::Stance;

use super::Runtime;
use super::deferred::Question;
use crate::glue::dimension::Dimension;
use crate::glue::input::Checked;
use crate::level::can_cast;

/// Who looks, and how the imagined target stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sighting {
    ai: AiKey,
    stance: Stance,
}

impl Runtime {
    /// What an AI's vision would read of a target at a place. While physics cannot be read, this is the
    /// last tick's measurement there, or else 0.
    pub fn visibility_at(&mut self, ai: AiKey, point: Vec3, stance: Stance) -> Checked<f32> {
        self.update_changed();
        let Some(space) = self.world.ai(ai).map(|it| it.space()) else { return Ok(0.0) };
        self.view_point(ai)?;
        let question = Question { point, about: Sighting { ai, stance } };
        if !can_cast(Dimension::of(space)) || self.is_settling() {
            return Ok(self.sightings.ask(&question).unwrap_or_default());
        }
        self.world.atmosphere.set_volumes(self.level.volumes.read());
        self.light.refresh_lamps(&mut self.world, &mut self.level);
        Ok(self.measure_sighting(&question))
    }

    /// Call this on each tick, while physics can be read.
    pub(super) fn answer_sightings(&mut self) {
        if !self.is_settling() {
            let mut sightings = std::mem::take(&mut self.sightings);
            sightings.answer_waiting(self.tick, |question| self.measure_sighting(question));
            self.sightings = sightings;
        }
    }

    fn measure_sighting(&mut self, question: &Question<Sighting>) -> f32 {
        let Question { point, about: Sighting { ai, stance } } = *question;
        let eyes = self.eyes_in_play(ai);
        let scene = &mut self.level.view(true);
        eyes.and_then(|it| self.world.visibility_at(ai, it, point, stance, scene))
            .unwrap_or_default()
    }
}
