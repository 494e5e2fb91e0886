//! Whether vision would notice a still, lit person who stands at a place in a section.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::base::{ActorId, Bounds, Pose, SpaceId};
use crate::model::Stance;
use crate::physics::{LineEnd, Physics, Section, Stretch, Viewpoint};
use crate::scene::{Atmosphere, EYE_LEVEL, default_point_levels};
use crate::senses::vision::{VisionSettings, cones, visible_share};

/// A floor cone ends this many metres from the eyes, whatever vision's range.
const LONGEST: f32 = 200.0;

/// The person that a floor cone is drawn for. `APSVisionCone` documents each field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct ConeSettings {
    pub standing_height: f32,
    pub crouched_height: f32,
}

impl Default for ConeSettings {
    fn default() -> Self {
        Self {
            standing_height: Stance::Standing.height(),
            crouched_height: Stance::Crouched.height(),
        }
    }
}

/// Who gets noticed at a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConeBand {
    /// Even someone who crouches.
    Anyone,
    /// Only someone who stands.
    Standing,
}

/// All that a floor cone's shape depends on, other than the level.
#[derive(Clone, PartialEq)]
pub struct ConeView {
    pub(crate) vision: VisionSettings,
    pub(crate) settings: ConeSettings,
    pub(crate) observer: (ActorId, SpaceId),
    pub(crate) eyes: Pose,
    /// The height of the observer's feet in the world.
    pub(crate) feet: f32,
    /// The weakest product of distance, angle and exposure that gets noticed.
    pub(crate) least: f32,
    /// How many of a body's points the AI traces.
    pub(crate) point_count: usize,
    /// The longest range that any volume gives vision.
    pub(crate) range: f32,
}

impl ConeView {
    /// A box that the cone lies in, unless the floor is very steep.
    pub fn bounds(&self) -> Bounds {
        const SIDES: u8 = 32;
        let around = (0..SIDES).map(|side| f32::from(side) / f32::from(SIDES));
        let directions = around.map(super::direction).chain([self.eyes.forward()]);
        let rim = directions.map(|it| it * self.reach(it.with_y(0.0).normalize_or_zero()));
        let range = self.range.min(LONGEST);
        let flat = Bounds::around(rim.chain([Vec3::Y * range / 4.0, Vec3::NEG_Y * range / 2.0]));
        let Bounds { min, max } = flat.unwrap_or(Bounds::EVERYWHERE);
        let margin = range * std::f32::consts::TAU / f32::from(SIDES);
        Bounds { min: min + self.eyes.position, max: max + self.eyes.position }.grown(margin)
    }

    /// Whether sections that were traced for another view hold for this view.
    pub(super) fn shares_sections_with(&self, other: &Self) -> bool {
        (self.observer, self.eyes.position, self.settings, self.vision.occlusion())
            == (other.observer, other.eyes.position, other.settings, other.vision.occlusion())
    }

    pub(super) fn viewpoint(&self, physics: &mut dyn Physics) -> Viewpoint {
        let (actor, space) = self.observer;
        let heights = (self.feet, self.settings.standing_height * EYE_LEVEL);
        let eyes = (space, LineEnd::of(actor, self.eyes.position));
        Viewpoint::new(eyes, &self.vision.occlusion(), heights, physics)
    }

    /// The furthest that anyone could be noticed in a level direction.
    pub(super) fn reach(&self, direction: Vec3) -> f32 {
        let gaze = self.eyes.forward();
        // The line in this direction's vertical plane that is nearest to the gaze.
        let nearest = direction * gaze.dot(direction).max(0.2) + Vec3::Y * gaze.y;
        let nearest = self.eyes.rotation.inverse() * nearest;
        let reach = cones::reach_along(&self.vision, self.range, nearest);
        let is_near = self.vision.is_in_near_angle(self.eyes, direction.xz());
        reach.max(if is_near { self.vision.near_range } else { 0.0 }).min(LONGEST)
    }

    /// Who gets noticed at this distance along a stretch of floor.
    pub(super) fn band(
        &self,
        (section, stretch): (&Section, &Stretch),
        (direction, distance): (Vec3, f32),
        atmosphere: &Atmosphere,
    ) -> Option<ConeBand> {
        let Self { vision, eyes, .. } = self;
        let floor = stretch.at(distance);
        let offset = |point: Vec2| direction * point.x + Vec3::Y * point.y;
        let notices = |stance: Stance, height: f32| {
            let levels = default_point_levels();
            let points = levels[..self.point_count.clamp(1, levels.len())]
                .iter()
                .map(|&(level, weight)| (floor + Vec2::Y * level * height, weight));
            let spine = offset(floor.with_y(0_f32.clamp(floor.y, floor.y + height)));
            let closeness = vision.closeness(*eyes, [eyes.position + spine]);
            let (mut shown, mut total, mut visible) = (0.0, 0.0, 0);
            for (point, weight) in points.clone() {
                let share = section.share_at(stretch, point);
                (shown, total) = (shown + weight * share, total + weight);
                visible += usize::from(share > visible_share(closeness > 0.0));
            }
            let exposure = shown / total;
            if exposure == 0.0 || !vision.shows_enough(exposure, (visible, points.len()), stance) {
                return false;
            }
            let middle = eyes.position + offset(floor + Vec2::Y * height / 2.0);
            let range =
                vision.sense.max_range * atmosphere.at(self.observer.1, middle).vision_range_scale;
            let in_view = points.map(|(point, _)| eyes.rotation.inverse() * offset(point));
            cones::place_body(vision, range, in_view, 0.0, closeness)
                .is_some_and(|placement| placement.strength() * exposure >= self.least)
        };
        if notices(Stance::Crouched, self.settings.crouched_height) {
            return Some(ConeBand::Anyone);
        }
        notices(Stance::Standing, self.settings.standing_height).then_some(ConeBand::Standing)
    }
}
