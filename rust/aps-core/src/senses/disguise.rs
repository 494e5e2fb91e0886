//! Disguises: whom each one fools, and which an AI knows.

use glam::Vec3;

use crate::base::{ActorId, Name, limits};
use crate::model::saved::*;
use crate::model::{DisguiseEffect, Relation, Sense};
use crate::scene::{Registry, Target, Viewer};

/// The range of seeing through a disguise is measured to a body of this height, in metres.
const HEIGHT: f32 = 1.8;

impl Sense {
    /// Whether a disguise can work against the sense. Hearing also sees through it for a loud sound.
    pub(super) fn can_be_fooled(self) -> bool {
        !matches!(self, Self::Smell | Self::Damage | Self::Report)
    }
}

/// The disguises in which one AI would recognise an actor.
#[derive(Clone, Default)]
pub(crate) struct KnownDisguises {
    list: Vec<(ActorId, Name)>,
}

impl KnownDisguises {
    pub fn of(&self, actor: ActorId) -> impl Iterator<Item = &Name> {
        self.list.iter().filter(move |known| known.0 == actor).map(|known| &known.1)
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn contains(&self, actor: ActorId, disguise: &Name) -> bool {
        self.of(actor).any(|known| known == disguise)
    }

    pub fn learn(&mut self, actor: ActorId, disguise: &Name) {
        if !disguise.is_empty() && !self.contains(actor, disguise) {
            if self.list.len() == limits::BELIEFS {
                self.list.remove(0);
            }
            self.list.push((actor, disguise.clone()));
        }
    }

    pub fn retain(&mut self, is_kept: impl Fn(ActorId) -> bool) {
        self.list.retain(|known| is_kept(known.0));
    }

    /// What a target's disguise does to an AI, if the target has one. `seen` has the positions of the eyes
    /// and the target, if the AI sees the target.
    pub fn effect(
        &self,
        target: &Target,
        seen: Option<(Vec3, Vec3)>,
        viewer: Viewer,
        registry: &Registry,
    ) -> Option<DisguiseEffect> {
        let disguise = Some(&target.settings.disguise_team).filter(|it| !it.is_empty())?;
        let is_too_near = |(eyes, position): (Vec3, Vec3)| {
            let nearest = position.with_y(eyes.y.clamp(position.y, position.y + HEIGHT));
            nearest.distance(eyes) < viewer.see_through_disguise_range
        };
        Some(if viewer.relation_to_team(disguise, registry) == Relation::Hostile {
            DisguiseEffect::Hostile
        } else if self.contains(target.actor, disguise) {
            DisguiseEffect::Known
        } else if target.settings.is_suspicious {
            DisguiseEffect::Suspicious
        } else if seen.is_some_and(is_too_near) {
            DisguiseEffect::TooNear
        } else {
            DisguiseEffect::Fools
        })
    }
}

records! {
    SavedKnownDisguises for KnownDisguises { list: SavedList<(Object, Text), { limits::BELIEFS }> }
}
