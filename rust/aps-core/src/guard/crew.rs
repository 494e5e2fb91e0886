//! What a guard may know as it decides: its own AI, the level, and what the guards on its side are doing.

use glam::Vec3;

use super::{Body, Guard, GuardEvent, Guards, Line};
use crate::ai::{Ai, Ais};
use crate::base::{AiKey, Budget, ObjectId};
use crate::nav::NavMesh;
use crate::scene::{Registry, Surroundings};
use crate::search::Searches;
use crate::squad::{Squad, Squads};

/// Guards of one team that are in no squad together mind each other within this many metres.
const EARSHOT: f32 = 40.0;
/// Seconds for which a line that one guard has said is not said again.
const ECHO: f32 = 4.0;

pub(crate) struct Situation<'a> {
    pub key: AiKey,
    pub ai: &'a Ai,
    pub body: Body,
    /// The guard's own place here is empty while it runs, and is at `index`.
    pub guards: &'a mut Guards,
    pub index: usize,
    pub ais: &'a Ais,
    pub registry: &'a Registry,
    pub squads: &'a Squads,
    pub searches: &'a mut Searches,
    pub mesh: Option<&'a NavMesh>,
    pub around: Surroundings<'a>,
    pub budget: &'a mut Budget,
}

/// Another running guard on the same side.
#[derive(Clone, Copy)]
pub(super) struct Mate<'a> {
    pub guard: &'a Guard,
    pub feet: Vec3,
    pub index: usize,
}

impl<'a> Situation<'a> {
    pub(super) fn squad(&self) -> Option<&'a Squad> {
        self.squads.values().find(|it| it.roster.contains(self.key))
    }

    /// The running search that the guard is on.
    pub(super) fn search(&self) -> Option<ObjectId> {
        let id = self.guards.searching.get(&self.key).copied();
        id.filter(|id| self.searches.get(id).is_some_and(|it| it.is_searching()))
    }

    pub(super) fn mates(&self) -> impl Iterator<Item = Mate<'_>> + Clone {
        let (squad, team) = (self.squad(), self.registry.team_of(self.ai.actor()));
        self.guards.all.values().enumerate().filter_map(move |(index, guard)| {
            let feet = guard.body.filter(|it| it.0 == self.ai.space())?.1.feet;
            let is_in_squad = squad.is_some_and(|it| it.roster.contains(guard.ai));
            (is_in_squad || feet.distance(self.body.feet) < EARSHOT).then_some(())?;
            let ai = self.ais.get(guard.ai)?;
            (is_in_squad || self.registry.team_of(ai.actor()) == team).then_some(Mate {
                guard,
                feet,
                index,
            })
        })
    }

    /// Whether a mate is nearer to a point than the guard is. The older guard wins a tie.
    pub(super) fn is_nearer(&self, mate: &Mate, point: Vec3) -> bool {
        (mate.feet.distance(point), mate.index) < (self.body.feet.distance(point), self.index)
    }
}

impl Guard {
    /// Says a line, unless the guard or a mate has just said it.
    pub(super) fn say(&mut self, line: Line, location: Vec3, situation: &Situation) {
        let has_said = |guard: &Guard| guard.state.said.iter().any(|it| it.0 == line);
        if !has_said(self) && !situation.mates().any(|it| has_said(it.guard)) {
            self.state.said.push((line, ECHO));
            self.events.push(GuardEvent::Bark { line, location });
        }
    }
}
