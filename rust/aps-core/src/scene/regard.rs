//! How an AI regards an actor before any sense runs: as a friend, a neutral, an enemy, or an actor
//! to skip.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::registry::Registry;
use super::target::Target;
use crate::base::{ActorId, Name, SpaceId};
use crate::model::{Blocker, Relation};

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

/// What one AI has been told, or has learned, about single actors.
#[derive(Clone, Default)]
pub(crate) struct Attitudes {
    pub ignored: Vec<ActorId>,
    /// These overrule the relations between teams.
    pub relations: IndexMap<ActorId, Relation, FxBuildHasher>,
}

/// Everything that decides how one AI regards other actors.
#[derive(Clone, Copy)]
pub(crate) struct Viewer<'a> {
    pub identity: &'a Identity,
    pub attitudes: &'a Attitudes,
    pub perceives_own_team: bool,
    pub see_through_disguise_range: f32,
}

/// How an AI regards one actor.
#[derive(Clone, Copy)]
pub(crate) struct Regard {
    /// Why the AI never perceives the actor, whatever its senses read.
    pub blocker: Option<Blocker>,
    pub relation: Relation,
    /// The game has set the relation, which does not just come from the teams' names.
    is_declared: bool,
}

impl Regard {
    pub fn is_perceivable(self) -> bool {
        self.blocker.is_none()
    }

    pub fn is_foe(self) -> bool {
        self.is_perceivable() && self.relation == Relation::Hostile
    }

    /// Whether the game has made peace with the actor, so that a belief about it is dropped, not lost.
    pub fn is_at_peace(self) -> bool {
        self.is_declared
            && (self.relation == Relation::Neutral || self.blocker == Some(Blocker::OwnTeam))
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
        self.regard_member(actor, target, registry.team_as(actor, target), registry)
    }

    /// Like `regard`, for an actor that may have left the game since it was of this team.
    pub fn regard_former(
        &self,
        actor: ActorId,
        team: Option<&Name>,
        registry: &Registry,
    ) -> Regard {
        let target = registry.target(actor);
        let team = registry.team_as(actor, target).or(team.filter(|_| target.is_none()));
        self.regard_member(actor, target, team, registry)
    }

    /// How the AI stands toward any member of a team.
    pub fn relation_to_team(&self, team: &Name, registry: &Registry) -> Relation {
        self.own_team(registry)
            .map_or(Relation::Hostile, |own| registry.relations.between(own, team))
    }

    /// Whether any relation has been set that could apply to the AI.
    pub fn has_relations(&self, registry: &Registry) -> bool {
        !(self.attitudes.relations.is_empty() && registry.relations.is_empty())
    }

    fn regard_member(
        &self,
        actor: ActorId,
        target: Option<&Target>,
        team: Option<&Name>,
        registry: &Registry,
    ) -> Regard {
        // A friend's dead body must still be seen.
        let is_place = || target.is_some_and(|it| it.settings.is_place());
        let personal = self.attitudes.relations.get(&actor).copied().filter(|_| !is_place());
        let teams = team.and_then(|team| Some((self.own_team(registry)?, team)));
        let declared = personal
            .or_else(|| teams.and_then(|(own, team)| registry.relations.declared(own, team)));
        let is_teammate = teams.is_some_and(|(own, team)| own == team);
        let relation =
            declared.unwrap_or(if is_teammate { Relation::Friendly } else { Relation::Hostile });
        let blocker = if actor == self.identity.actor {
            Some(Blocker::Myself)
        } else if self.attitudes.ignored.contains(&actor) {
            Some(Blocker::Ignored)
        } else if target.is_some_and(|target| target.space != self.identity.space) {
            Some(Blocker::OtherWorld)
        } else {
            (relation == Relation::Friendly && !self.perceives_own_team).then_some(Blocker::OwnTeam)
        };
        Regard { blocker, relation, is_declared: declared.is_some() }
    }

    fn own_team<'a>(&'a self, registry: &'a Registry) -> Option<&'a Name> {
        registry.team_of_ai(self.identity.actor, &self.identity.team)
    }
}
