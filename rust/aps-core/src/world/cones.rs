//! What an AI would see of someone who is not there: at one place, or all over the floor.

use glam::Vec3;

use super::World;
use crate::base::{AiKey, ObjectId, Pose};
use crate::model::{ACTIVE, Sense, Stance};
use crate::physics::{Physics, layers_of};
use crate::scene::{BODY_RADIUS, Observer, Scene, Surroundings, Target};
use crate::senses::vision::{ConeSettings, ConeView, Look, backs_block_within};

/// The actor of a target that is only imagined.
const NOBODY: ObjectId = ObjectId(0);

impl World {
    /// How far an AI could see in the most favourable volume, or `None` if the AI has no vision.
    pub fn vision_range(&self, key: AiKey) -> Option<f32> {
        let vision = self.ais.get(key)?.profile().senses.vision.as_ref()?;
        Some(vision.sense.max_range * self.atmosphere.greatest_range_scale())
    }

    /// What an AI's vision would read of a still, default target with its feet at a place, without a
    /// stare. `None` if the AI has no vision.
    pub fn visibility_at(
        &mut self,
        key: AiKey,
        eyes: Pose,
        feet: Vec3,
        stance: Stance,
        scene: &mut dyn Scene,
    ) -> Option<f32> {
        let observer = self.leaning_observer_at(key, eyes)?;
        let ai = self.ais.get(key)?;
        let vision = ai.profile().senses.vision.as_ref()?;
        // Whoever stands at the place must not hide it.
        let is_there = |it: &&Target| {
            vision.pawns_block_sight
                && it.space == ai.space()
                && (it.position + Vec3::Y * it.stature().feet).distance(feet) < BODY_RADIUS
        };
        let actor = self.registry.targets().find(is_there).map_or(NOBODY, |it| it.actor);
        self.lamps.expire_details();
        let mut around = Surroundings::new(scene, &self.atmosphere, &mut self.lamps, self.tick);
        let mut target = Target::imagined(actor, &observer, feet, stance, self.tick);
        let mut look =
            Look { vision, quality: ai.quality(), observer, seconds: f32::MAX, debug_rays: None };
        Some((look.reading_of(&mut target, &mut around) * ai.gain(Sense::Vision)).min(1.0))
    }

    /// What an AI's floor cone shows, if the AI has vision. `feet` is the height of its feet in the world.
    pub fn cone_view(
        &self,
        key: AiKey,
        (eyes, feet): (Pose, f32),
        settings: ConeSettings,
        physics: &dyn Physics,
    ) -> Option<ConeView> {
        let ai = self.ais.get(key)?;
        let (vision, space) = (ai.profile().senses.vision.clone()?, ai.space());
        let mut observer = self.observer_at(key, eyes)?;
        observer.conditions = observer.conditions.of_weather_alone();
        Some(ConeView {
            settings,
            observer,
            atmosphere: self.atmosphere.for_sight_in(space),
            feet: feet - eyes.position.y,
            least: ai.profile().belief.suspect_threshold.max(ACTIVE) / ai.gain(Sense::Vision),
            point_count: ai.quality().max_vision_samples,
            range: self.vision_range(key)?,
            layers: layers_of(vision.occlusion_mask, space, physics),
            backs_block_within: match physics.has_one_sided_faces(space) {
                true => backs_block_within(vision.two_sided_walls),
                false => 0.0,
            },
            vision,
        })
    }

    /// Like `observer_at`, with the neck that the AI last had, which keeps its eyes out of walls.
    pub(super) fn leaning_observer_at(&self, key: AiKey, eyes: Pose) -> Option<Observer> {
        let last = self
            .ais
            .get(key)
            .filter(|it| !it.needs_aim())
            .and_then(|it| it.observer(&self.atmosphere));
        let neck = last.and_then(|last| Some(last.neck? + eyes.position - last.eyes.position));
        Some(Observer { neck, ..self.observer_at(key, eyes)? })
    }

    fn observer_at(&self, key: AiKey, eyes: Pose) -> Option<Observer> {
        let ai = self.ais.get(key)?;
        let conditions = self.atmosphere.at(ai.space(), eyes.position);
        let (actor, space) = (ai.actor(), ai.space());
        Some(Observer {
            actor,
            space,
            eyes,
            neck: None,
            conditions,
            is_side_on: self.atmosphere.is_side_on(space),
        })
    }
}
