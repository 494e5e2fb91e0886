//! Runs each `APSGuard`: reads its body for the core, moves the body as the core says, and emits its signals.

mod reading;
mod signals;

use std::task::Poll;

use aps_core::base::{Budget, ObjectId};
use aps_core::glam::Vec3;
use aps_core::guard::{Body, Guard, Step, Task, WARY_ALERTNESS};
use aps_core::nav::NavMesh;
use godot::prelude::*;
use indexmap::IndexSet;
use reading::GuardNode;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Runtime, with};
use crate::glue::convert::{exists, object};
use crate::glue::input::Checked;
use crate::level::movers::{Agent, Footing, Move, Turning, halt};
use crate::level::navigation::Map;

/// The work that all guards' paths share on one tick.
const PATH_BUDGET: u32 = 400;

#[derive(Default)]
pub struct GuardNodes {
    all: FxHashMap<ObjectId, GuardNode>,
    /// The bodies that are falling or being carried, and so move on each tick even if they stand.
    restless: IndexSet<ObjectId, FxBuildHasher>,
}

/// What must be done to a guard's nodes, outside the runtime.
struct Action {
    id: ObjectId,
    movement: Move,
    agent: Option<(Agent, Option<Vec3>)>,
}

type Grounds = Vec<(Map, Poll<Option<NavMesh>>)>;

pub(super) fn run(seconds: f32) -> Checked<()> {
    if seconds == 0.0 || with(|runtime| runtime.guards.all.is_empty())? {
        return Ok(());
    }
    let (actions, boosts) = with(|runtime| runtime.decide(seconds))?;
    let mut footings = Vec::with_capacity(actions.len());
    for Action { id, mut movement, agent } in actions {
        if let Some((agent, goal)) = agent.filter(|_| !movement.step.is_on_link) {
            movement.step.velocity = agent.steer(goal, movement.step.velocity);
        }
        footings.push((id, movement.make()));
    }
    with(|runtime| {
        footings.into_iter().for_each(|(id, footing)| runtime.guards.note_footing(id, footing))
    })?;
    for (perception, alertness) in boosts {
        object::<Node>(perception)
            .into_iter()
            .for_each(|mut it| it.set("alertness", &alertness.to_variant()));
    }
    signals::emit_all()
}

impl GuardNodes {
    fn note_footing(&mut self, id: ObjectId, footing: Footing) {
        self.all.entry(id).and_modify(|it| it.footing = footing);
        _ = if footing.rests_on.is_none() {
            self.restless.insert(id)
        } else {
            self.restless.swap_remove(&id)
        };
    }
}

impl Runtime {
    /// Returns the moves to make, and each `APSPerception` whose alertness must change.
    fn decide(&mut self, seconds: f32) -> (Vec<Action>, Vec<(ObjectId, f64)>) {
        let (mut actions, mut boosts, mut grounds) = (Vec::new(), Vec::new(), Grounds::new());
        let mut budget = self.budget_of(PATH_BUDGET);
        let is_paused = self.tree.as_ref().is_some_and(|it| it.is_paused());
        let mut due = self.world.begin_guards(seconds);
        // The guards take turns to use the budget first.
        let first = self.moment() as usize % due.len().max(1);
        due.rotate_left(first);
        let mut idle = self.guards.restless.clone();
        for id in due {
            idle.swap_remove(&id);
            let is_running = self.guards.all.get(&id).is_some_and(GuardNode::is_running);
            match is_running.then(|| self.body_of(id)).flatten() {
                Some(body) => {
                    let step = self.step_of(id, body, seconds, &mut grounds, &mut budget);
                    actions.extend(self.action_for(id, body, step, seconds));
                }
                None => self.world.guards.skip(id, is_paused),
            }
            boosts.extend(self.boost(id));
            if !exists(id) {
                self.remove_guard(id);
            }
        }
        for id in idle {
            let is_running = self.guards.all.get(&id).is_some_and(GuardNode::is_running);
            let body = is_running.then(|| self.body_of(id)).flatten();
            actions.extend(body.and_then(|body| self.action_for(id, body, None, seconds)));
        }
        (actions, boosts)
    }

    fn remove_guard(&mut self, id: ObjectId) {
        self.perceivers
            .steer_eyes(self.world.guards.get(id).map(Guard::ai).unwrap_or_default(), None);
        self.world.guards.remove(id);
        self.guards.all.remove(&id);
        self.guards.restless.swap_remove(&id);
    }

    fn step_of(
        &mut self,
        id: ObjectId,
        body: Body,
        seconds: f32,
        grounds: &mut Grounds,
        budget: &mut Budget,
    ) -> Option<Step> {
        let map = self.guards.all.get(&id)?.read.as_ref()?.map;
        let index = grounds.iter().position(|it| it.0 == map).unwrap_or_else(|| {
            let ground = if body.is_side_on {
                Poll::Ready(None)
            } else {
                self.level.whole_ground(map, &mut self.world.workers)
            };
            grounds.push((map, ground));
            grounds.len() - 1
        });
        let Poll::Ready(mesh) = &grounds[index].1 else {
            self.world.guards.skip(id, true);
            return None;
        };
        let mesh = mesh.as_ref().filter(|it| it.polygon_count() > 0);
        self.world.run_guard(id, body, mesh, seconds, &mut self.level.view(true), budget)
    }

    /// The move to make, unless the body stays as it is or is not the guard's to move.
    fn action_for(
        &mut self,
        id: ObjectId,
        body: Body,
        step: Option<Step>,
        seconds: f32,
    ) -> Option<Action> {
        let (guard, core) = (self.guards.all.get_mut(&id)?, self.world.guards.get(id)?);
        if !core.settings.move_body || core.is_hands_off() || !self.world.can_act(core.ai()) {
            guard.gaze.take().inspect(|_| self.perceivers.steer_eyes(core.ai(), None));
            self.guards.restless.swap_remove(&id);
            if std::mem::take(&mut guard.footing).is_walking && core.task() != Task::Held {
                halt(&guard.actor);
            }
            return None;
        }
        let is_restless =
            self.guards.restless.contains(&id) || !guard.footing.rests_on.is_some_and(exists);
        let still = Step { velocity: Vec3::ZERO, facing: body.facing, is_on_link: false };
        let (step, turning) =
            (step.or(is_restless.then_some(still))?, guard.read.as_ref()?.turning);
        guard.gaze = matches!(turning, Turning::Eyes(_)).then_some(step.facing);
        self.perceivers.steer_eyes(core.ai(), Some(step.facing));
        let (actor, Body { facing, radius, .. }) = (guard.actor.clone(), body);
        let movement =
            Move { actor, step, facing, turning, radius, seconds, footing: guard.footing };
        Some(Action { id, movement, agent: guard.agent.clone().map(|it| (it, core.order().goal)) })
    }

    /// The alertness to set, if the guard has become wary or calm. A value that the game has set meanwhile stays.
    fn boost(&mut self, id: ObjectId) -> Option<(ObjectId, f64)> {
        let (guard, core) = (self.guards.all.get_mut(&id)?, self.world.guards.get(id)?);
        (guard.boost.is_some() != (core.is_wary() && exists(id))).then_some(())?;
        let perceiver = self.perceivers.get(core.ai())?;
        let now = f64::from(perceiver.settings().alertness);
        match guard.boost.take() {
            Some((node, before, given)) => {
                ((now - given).abs() < 1e-4 * given).then_some((node, before))
            }
            None => {
                let given = (now * f64::from(WARY_ALERTNESS)).min(1000.0);
                guard.boost = Some((perceiver.node().id(), now, given));
                Some((perceiver.node().id(), given))
            }
        }
    }
}
