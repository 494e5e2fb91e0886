//! What an AI has learned of how a target plays.

use glam::Vec3;

use super::MemorySettings;
use crate::base::{Pose, limits};
use crate::model::{Observation, SAME_PLACE, Stance};

/// A target is behind the AI past this cosine, which is about 107 degrees.
const BEHIND: f32 = -0.3;

/// Seconds for which a target was seen crouching, walking and sprinting.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gaits {
    pub crouching: f32,
    pub walking: f32,
    pub sprinting: f32,
}

impl Gaits {
    pub fn watch(&mut self, seen: &Observation, seconds: f32, settings: &MemorySettings) {
        let speed = seen.own_speed.unwrap_or(seen.velocity.length());
        let gait = match seen.stance {
            Some(Stance::Crouched | Stance::Prone) => &mut self.crouching,
            None if speed < settings.player_crouch_speed_threshold => &mut self.crouching,
            _ if speed > settings.player_sprint_speed_threshold => &mut self.sprinting,
            _ => &mut self.walking,
        };
        *gait += seconds;
    }

    pub fn add(&mut self, other: Self) {
        self.crouching += other.crouching;
        self.walking += other.walking;
        self.sprinting += other.sprinting;
    }

    fn share(&self, seconds: f32) -> f32 {
        let total = self.crouching + self.walking + self.sprinting;
        if total > 0.0 { seconds / total } else { 0.0 }
    }
}

/// A target's habits, over the encounters that have ended. `APSPlayerModel` documents each figure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerModel {
    /// How many encounters the model is based on.
    pub engagement_count: u32,
    /// The places where the target was lost, newest first.
    pub recent_hide_locations: Vec<Vec3>,
    pub(crate) ended_behind: u32,
    pub(crate) gaits: Gaits,
}

#[expect(missing_docs)]
impl PlayerModel {
    pub fn crouch_ratio(&self) -> f32 {
        self.gaits.share(self.gaits.crouching)
    }

    pub fn walk_ratio(&self) -> f32 {
        self.gaits.share(self.gaits.walking)
    }

    pub fn sprint_ratio(&self) -> f32 {
        self.gaits.share(self.gaits.sprinting)
    }

    pub fn stealth_ratio(&self) -> f32 {
        (self.ended_behind as f32 / self.engagement_count.max(1) as f32).min(1.0)
    }

    pub fn aggression_ratio(&self) -> f32 {
        if self.engagement_count == 0 { 0.0 } else { 1.0 - self.stealth_ratio() }
    }

    pub fn has_enough_data(&self, settings: &MemorySettings) -> bool {
        self.engagement_count >= settings.min_engagements_required
    }

    /// The model after one more escape.
    pub(super) fn after(&self, gaits: Gaits, lost_at: Vec3, eyes: Pose) -> Self {
        let mut model = self.clone();
        let along_the_ground = |direction: Vec3| direction.with_y(0.0).normalize_or_zero();
        let is_behind = along_the_ground(lost_at - eyes.position)
            .dot(along_the_ground(eyes.forward()))
            < BEHIND;
        model.engagement_count = model.engagement_count.saturating_add(1);
        model.ended_behind = model.ended_behind.saturating_add(is_behind.into());
        model.gaits.add(gaits);
        model.recent_hide_locations.retain(|place| place.distance(lost_at) > SAME_PLACE);
        model.recent_hide_locations.insert(0, lost_at);
        model.recent_hide_locations.truncate(limits::HIDING_PLACES);
        model
    }
}
