//! An AI as a multiplayer client is told of it.

use super::Ai;
use crate::base::ActorId;
use crate::belief::{Audience, Mirror};
use crate::model::Sense;

/// What a mirror knows of the senses of the AI that it copies.
#[derive(Default)]
pub(super) struct Original {
    /// As in `Mirror`.
    pub sight: Option<f32>,
    pub seen: Vec<ActorId>,
}

impl From<&Mirror> for Original {
    fn from(mirror: &Mirror) -> Self {
        let seen = mirror.beliefs.iter().filter(|it| it.is_seen).map(|it| it.actor).collect();
        Self { sight: mirror.sight, seen }
    }
}

impl Ai {
    /// What a client may be told of this AI.
    pub fn mirror(&self, audience: &Audience) -> Mirror {
        let mut mirror = self.mind().mirror(audience, self.position(), &self.profile.belief);
        mirror.beliefs.iter_mut().for_each(|it| it.is_seen = self.can_see(it.actor));
        Mirror { sight: self.sight(), ..mirror }
    }

    /// As in `Mirror`.
    pub(super) fn sight(&self) -> Option<f32> {
        self.is_in_play().then(|| self.gain(Sense::Vision))
    }
}
