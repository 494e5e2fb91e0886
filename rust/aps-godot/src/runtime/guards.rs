//! Runs each `APSGuard`: reads its body for the core, moves the body as the core says, and emits its signals.

use std::task::Poll;

use aps_core::base::{AiKey, Budget, ObjectId};
use aps_core::glam::Vec3;
use aps_core::guard::{Body, Guard, GuardEvent, GuardSettings, Step, Task, WARY_ALERTNESS};
use aps_core::nav::NavMesh;
use godot::prelude::*;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Runtime, with};
use crate::glue::convert::{exists, object};
use crate::glue::input::Checked;
use crate::glue::pixels;
use crate::level::movers::{Agent, Footing, Move, Turning, halt};
use crate::level::navigation::{Map, map_for};
use crate::level::nodes::SceneNode;
use crate::level::route_of;
use crate::resources::enums;

/// A guard's route, shapes and map are read again after this many ticks.
const KEPT_TICKS: u64 = 60;
/// A body at rest is moved after this many ticks, in case its floor has gone.
const REST_TICKS: u64 = 300;
/// The work that all guards' paths share on one tick.
const PATH_BUDGET: u32 = 400;

#[derive(Default)]
pub struct GuardNodes {
    all: FxHashMap<ObjectId, GuardNode>,
    /// The bodies that are falling or being carried, and so move on each tick even if they stand.
    restless: IndexSet<ObjectId, FxBuildHasher>,
}

struct GuardNode {
    node: SceneNode,
    actor: SceneNode,
    route: Option<ObjectId>,
    /// What `read` has found, unless that is out of date.
    read: Option<Reading>,
    has_route: bool,
    agent: Option<Agent>,
    footing: Footing,
    /// The way that eyes face, if they turn without the body.
    gaze: Option<Vec3>,
    /// While the guard is wary: its `APSPerception`, with the alertness that it had and has been given.
    boost: Option<(ObjectId, f64, f64)>,
}

#[derive(Clone)]
struct Reading {
    until: u64,
    map: Map,
    feet: f32,
    radius: f32,
    turning: Turning,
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
        if let Some((mut agent, goal)) = agent.filter(|_| !movement.step.is_on_link) {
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
    emit_all()
}

fn emit_all() -> Checked<()> {
    while let Some((id, event)) = with(|runtime| runtime.world.guards.next_event())? {
        let Some(guard) = SceneNode::alive(id) else { continue };
        let mut node = guard.to_node();
        match event {
            GuardEvent::TaskChanged { previous, current } => node.emit_signal(
                "task_changed",
                vslice![enums::Task::from(previous), enums::Task::from(current)],
            ),
            GuardEvent::Bark { line, location } => node.emit_signal(
                "bark",
                vslice![StringName::from(line.name()), guard.dimension().position(location)],
            ),
            GuardEvent::TargetReached { target } if exists(target) => {
                node.emit_signal("target_reached", vslice![object::<Node>(target)])
            }
            GuardEvent::Inspects { spot } if exists(spot) => {
                let occupant = with(|Runtime { world, .. }| {
                    let locate = |actor| SceneNode::present(actor)?.position("").ok();
                    world.inspect_hiding_spot(spot, world.guards.get(id)?.ai(), locate).ok()?
                })?;
                node.emit_signal(
                    "spot_inspected",
                    vslice![object::<Node>(spot), occupant.and_then(object::<Node>)],
                )
            }
            _ => continue,
        };
    }
    Ok(())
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
    /// Adds an `APSGuard`, or takes its new settings.
    pub fn configure_guard(
        &mut self,
        node: SceneNode,
        settings: GuardSettings,
        route: Option<ObjectId>,
    ) {
        let (id, actor) = (node.id(), node.actor(None));
        let (read, agent, footing, gaze, boost) = Default::default();
        let new = GuardNode {
            node,
            actor: actor.clone(),
            route,
            read,
            has_route: false,
            agent,
            footing,
            gaze,
            boost,
        };
        let known = self.guards.all.entry(id).or_insert(new);
        known.has_route &= known.route == route;
        known.agent.take_if(|_| known.actor.id() != actor.id());
        (known.actor, known.route, known.read) = (actor, route, None);
        let ai = self.world.guards.get(id).map(Guard::ai).unwrap_or_default();
        self.world.guards.add(id, ai).settings = settings;
        self.guards.restless.insert(id);
        self.perceivers.steer_eyes(ai, None);
        self.join_main_loop();
    }

    /// Gives each guard that has not run yet its AI, which a save knows it by.
    pub(super) fn pair_guards(&mut self) {
        let unread =
            self.guards.all.iter().filter(|it| it.1.read.is_none() && it.1.actor.is_alive());
        for (&id, guard) in unread {
            self.world.guards.add(id, self.perceivers.key_in(&guard.actor).unwrap_or_default());
        }
    }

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

    fn body_of(&mut self, id: ObjectId) -> Option<Body> {
        let now = self.moment();
        if self.guards.all.get(&id)?.read.as_ref().is_none_or(|it| it.until <= now) {
            self.read_guard(id, now)?;
        }
        let (guard, key) = (self.guards.all.get(&id)?, self.world.guards.get(id)?.ai());
        let Some(perceiver) = self.perceivers.get(key).filter(|it| it.node().is_present()) else {
            self.guards.all.get_mut(&id)?.read = None;
            return None;
        };
        let (read, is_flat) = (guard.read.as_ref()?, guard.actor.dimension().is_flat());
        let is_side_on = is_flat && pixels::is_side_on();
        let facing = guard.gaze.unwrap_or_else(|| perceiver.front())
            * Vec3::new(1.0, 0.0, f32::from(!is_side_on));
        Some(Body {
            feet: guard.actor.position("").ok()? + Vec3::Y * read.feet,
            facing: facing.try_normalize().unwrap_or(Vec3::X),
            radius: read.radius,
            bump: guard.footing.bump,
            is_flat,
            is_side_on,
        })
    }

    /// Reads what seldom changes.
    fn read_guard(&mut self, id: ObjectId, now: u64) -> Option<()> {
        let guard = self.guards.all.get_mut(&id)?;
        let key: AiKey = self.perceivers.key_in(&guard.actor)?;
        let (core, actor) = (self.world.guards.add(id, key), &guard.actor);
        // A route that is under the guard would move with it.
        match guard.route.and_then(SceneNode::present) {
            Some(route) if guard.has_route && actor.is_ancestor_of(&route.to_node()) => {}
            route => {
                (guard.has_route, core.route) =
                    (route.is_some(), route.as_ref().map(route_of).unwrap_or_default())
            }
        }
        guard.agent = guard.agent.take().filter(Agent::is_present).or_else(|| Agent::of(actor));
        core.settings.navigation_layers = guard.agent.as_ref().map_or(1, Agent::layers);
        let (feet, radius) = self.level.girth_of(actor, actor.position("").ok()?);
        let (turning, map) = (self.perceivers.get(key)?.turning(), map_for(actor, Rid::Invalid));
        // Guards that are added together are read again on different ticks.
        let until =
            now + if guard.read.is_some() { KEPT_TICKS } else { 1 + id.0 % (KEPT_TICKS - 1) };
        guard.read = Some(Reading { until, map, feet, radius, turning });
        if until % REST_TICKS < KEPT_TICKS {
            self.guards.restless.insert(id);
        }
        Some(())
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
        self.world.run_guard(id, (body, mesh), seconds, &mut self.level.view(true), budget)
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
        if !core.settings.move_body || core.task() == Task::Held || !self.world.can_act(core.ai()) {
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
            (step.or(is_restless.then_some(still))?, guard.read.as_ref()?.turning.clone());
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

impl GuardNode {
    fn is_running(&self) -> bool {
        self.node.is_present() && self.node.can_process() && self.actor.is_present()
    }
}
