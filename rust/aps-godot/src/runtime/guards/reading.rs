//! What the tick keeps of each `APSGuard`, and reads of its body.

use aps_core::base::{AiKey, ObjectId};
use aps_core::glam::Vec3;
use aps_core::guard::{Body, Guard, GuardSettings};
use godot::prelude::*;

use crate::glue::pixels;
use crate::level::movers::{Agent, Footing, Turning};
use crate::level::navigation::{Map, map_for};
use crate::level::nodes::SceneNode;
use crate::level::route_of;
use crate::runtime::Runtime;

/// A guard's route, shapes and map are read again after this many ticks.
const KEPT_TICKS: u64 = 60;
/// A body at rest is moved after this many ticks, in case its floor has gone.
const REST_TICKS: u64 = 300;

pub(super) struct GuardNode {
    node: SceneNode,
    pub actor: SceneNode,
    route: Option<ObjectId>,
    /// What `read` has found, unless that is out of date.
    pub read: Option<Reading>,
    has_route: bool,
    pub agent: Option<Agent>,
    pub footing: Footing,
    /// The way that eyes face, if they turn without the body.
    pub gaze: Option<Vec3>,
    /// While the guard is wary: its `APSPerception`, with the alertness that it had and has been given.
    pub boost: Option<(ObjectId, f64, f64)>,
}

pub(super) struct Reading {
    until: u64,
    pub map: Map,
    feet: f32,
    radius: f32,
    pub turning: Turning,
}

impl GuardNode {
    pub fn is_running(&self) -> bool {
        self.node.is_present() && self.node.can_process() && self.actor.is_present()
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
    pub fn pair_guards(&mut self) {
        let unread =
            self.guards.all.iter().filter(|it| it.1.read.is_none() && it.1.actor.is_alive());
        for (&id, guard) in unread {
            self.world.guards.add(id, self.perceivers.key_in(&guard.actor).unwrap_or_default());
        }
    }

    pub(super) fn body_of(&mut self, id: ObjectId) -> Option<Body> {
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
}
