//! How an AI regards an actor before any sense runs: as a friend, an enemy, or an actor to skip.

use super::registry::Registry;
use super::target::Target;
use crate::base::{ActorId, Name, SpaceId};
use crate::model::Blocker;

/// An AI's actor, team and world.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    /// The actor that the AI perceives for.
    pub actor: ActorId,
    /// The AI's team, or empty.
    pub team: Name,
    /// The AI's world.
    pub space: SpaceId,
}

/// Everything that decides how one AI regards other actors.
#[derive(Clone, Copy)]
pub(crate) struct Viewer<'a> {
    pub identity: &'a Identity,
    pub ignored: &'a [ActorId],
    pub perceives_own_team: bool,
}

/// How an AI regards one actor.
#[derive(Clone, Copy)]
pub(crate) struct Regard {
    /// Why the AI never perceives the actor, whatever its senses read.
    pub blocker: Option<Blocker>,
    pub is_friendly: bool,
}

impl Regard {
    pub fn is_perceivable(self) -> bool {
        self.blocker.is_none()
    }
}

impl Viewer<'_> {
    /// Every sense goes through this.
    pub fn regard(&self, actor: ActorId, registry: &Registry) -> Regard {
        self.regard_target(actor, registry.target(actor), registry)
    }

    /// Like `regard`, for an actor whose target has been looked up already.
    pub fn regard_target(
        &self,
        actor: ActorId,
        target: Option<&Target>,
        registry: &Registry,
    ) -> Regard {
        let by_team = self.regard_team(registry.team_as(actor, target), registry);
        let blocker = if actor == self.identity.actor {
            Some(Blocker::Myself)
        } else if self.ignored.contains(&actor) {
            Some(Blocker::Ignored)
        } else if target.is_some_and(|target| target.space != self.identity.space) {
            Some(Blocker::OtherWorld)
        } else {
            by_team.blocker
        };
        Regard { blocker, ..by_team }
    }

    /// How the AI regards any member of a team.
    pub fn regard_team(&self, team: Option<&Name>, registry: &Registry) -> Regard {
        let own_team = || {
            Some(&self.identity.team)
                .filter(|team| !team.is_empty())
                .or_else(|| registry.team_of(self.identity.actor))
        };
        let is_friendly = team.is_some() && team == own_team();
        let blocker = (is_friendly && !self.perceives_own_team).then_some(Blocker::OwnTeam);
        Regard { blocker, is_friendly }
    }
}
