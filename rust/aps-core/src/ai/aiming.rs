//! Keeps an AI's eyes where its host says that they are.

use glam::Vec3;

use super::Ai;
use crate::Shift;
use crate::clock::between;
use crate::senses::{Observer, Surroundings};
use crate::{EyeMount, EyeSettings, Identity, Pose};

/// The eyes as they were last aimed.
#[derive(Clone, Copy)]
pub(super) struct Eyes {
    pub pose: Pose,
    pub neck: Option<Vec3>,
    /// From the AI's node to the eyes.
    offset: Vec3,
}

impl Ai {
    /// The eyes as they are now: where the mount puts them, facing as far as they have turned.
    pub fn view_point(&self, settings: &EyeSettings, mount: &EyeMount) -> Pose {
        let wanted = settings.aim(mount, self.heading);
        let Some((facing, aimed_at)) = self.facing else { return wanted };
        let seconds = between(aimed_at, self.clock.now());
        Pose { rotation: settings.turn(facing, wanted.rotation, seconds), ..wanted }
    }

    /// Moves the eyes. The host does this for each AI that is due, and on every tick for one whose
    /// settings ask for that.
    pub fn aim(&mut self, settings: &EyeSettings, mount: &EyeMount) {
        self.steps.take_if(|_| !settings.follow_movement());
        let seconds = self.facing.map_or(0.0, |(_, aimed_at)| between(aimed_at, self.clock.now()));
        // A second aim on one tick has no movement to measure.
        if settings.follow_movement() && (seconds > 0.0 || self.steps.is_none()) {
            self.heading =
                self.steps.get_or_insert_default().record(mount, seconds).or(self.heading);
        }
        let pose = self.view_point(settings, mount);
        self.anchor = mount.node.translation.into();
        let offset = pose.position - self.anchor;
        self.eyes = Some(Eyes { pose, neck: mount.neck(pose.position), offset });
        self.facing = Some((pose.rotation, self.clock.now()));
    }

    /// Says where its node is, which is cheaper than aiming and enough to deliver a sound.
    pub fn place(&mut self, anchor: Vec3) {
        self.anchor = anchor;
    }

    /// Where its eyes and ears are.
    pub(crate) fn position(&self) -> Vec3 {
        self.anchor + self.eyes.map_or(Vec3::ZERO, |eyes| eyes.offset)
    }

    pub(super) fn observer(&self, around: &Surroundings) -> Option<Observer> {
        let (&Identity { actor, space, .. }, eyes) = (&self.identity, self.eyes?.pose);
        Some(Observer { actor, space, eyes, climate: around.atmosphere.at(space, eyes.position) })
    }
}

impl Shift for Eyes {
    fn shift(&mut self, offset: Vec3) {
        self.pose.position += offset;
        self.neck.shift(offset);
    }
}
