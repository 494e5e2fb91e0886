//! Keeps floor cones up to date with their AIs and the level.

use super::World;
use crate::base::{AiKey, Budget, Pose};
use crate::model::{ACTIVE, Sense};
use crate::physics::Physics;
use crate::senses::vision::{ConeSettings, ConeView, FloorCone};

/// In a 2D world, eyes and bodies are given this height in metres, since sight must clear the floor.
const SLIGHT: f32 = 0.01;

impl World {
    /// How far an AI could see in the most favourable volume, or `None` if the AI has no vision.
    pub fn vision_range(&self, key: AiKey) -> Option<f32> {
        let vision = self.ais.get(key)?.profile().senses.vision.as_ref()?;
        Some(vision.sense.max_range * self.atmosphere.greatest_range_scale())
    }

    /// What an AI's floor cone shows, if the AI has vision. `feet` is the height of its feet in the world.
    pub fn cone_view(
        &self,
        key: AiKey,
        (eyes, feet): (Pose, f32),
        settings: ConeSettings,
    ) -> Option<ConeView> {
        let ai = self.ais.get(key)?;
        let vision = ai.profile().senses.vision.clone()?;
        let weather = self.atmosphere.at(ai.space(), eyes.position).weather;
        let gain = ai.gain(Sense::Vision) * vision.motion_factor(0.0) * weather;
        let (feet, settings) = match ai.space().is_flat() {
            true => {
                (-0.9 * SLIGHT, ConeSettings { standing_height: SLIGHT, crouched_height: SLIGHT })
            }
            false => (feet, settings),
        };
        Some(ConeView {
            vision,
            settings,
            observer: (ai.actor(), ai.space()),
            eyes,
            feet,
            least: ai.profile().belief.suspect_threshold.max(ACTIVE) / gain,
            point_count: ai.quality().max_vision_samples as usize,
            range: self.vision_range(key)?,
        })
    }

    /// Works on a floor cone until it shows `view`, or the budget is spent. Returns whether the cone's
    /// shape has changed.
    pub fn update_cone(
        &self,
        cone: &mut FloorCone,
        view: ConeView,
        physics: &mut dyn Physics,
        budget: &mut Budget,
    ) -> bool {
        cone.update(view, (physics, &self.atmosphere), budget)
    }
}
