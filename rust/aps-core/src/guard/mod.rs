//! Guards: AIs that patrol, look into things, chase and search, with no script.
//!
//! `tasks` chooses what to do, from the `leads` in the AI's beliefs and from what its `crew` is doing.
//! `patrol`, `roaming` and `hunting` carry each task out, as an order to the `walker`. Nothing here reads
//! where a target is, so a guard cannot cheat.

mod crew;
mod hunting;
mod leads;
mod passing;
mod path;
mod patrol;
mod roaming;
mod tasks;
mod walker;

use std::collections::VecDeque;

pub(crate) use crew::Situation;
use glam::Vec3;
use indexmap::IndexMap;
pub(crate) use leads::{Dealt, Lead, LeadKind, MOST_DEALT};
pub use patrol::{Post, Route};
use rustc_hash::{FxBuildHasher, FxHashMap};
use walker::Walker;
pub use walker::{Body, Step};

use crate::base::{ActorId, AiKey, Grid, ObjectId, Shift, SpaceId, shift_fields, warnings_where};

/// Seconds between one guard's decisions.
const THINK: f32 = 0.1;

/// A guard that comes back into play this many metres from where it left begins afresh there.
const RESPAWNED: f32 = 5.0;

/// A wary guard's alertness is multiplied by this.
pub const WARY_ALERTNESS: f32 = 1.5;

/// `APSGuard` documents each field, with its unit and range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct GuardSettings {
    pub post_time: f32,
    pub roam_radius: f32,
    pub walk_speed: f32,
    pub search_speed: f32,
    pub run_speed: f32,
    pub reach: f32,
    pub max_chase_distance: f32,
    pub wary_time: f32,
    pub move_body: bool,
    /// The layers that the guard walks on.
    pub navigation_layers: u32,
}

impl Default for GuardSettings {
    fn default() -> Self {
        Self {
            post_time: 2.0,
            roam_radius: 0.0,
            walk_speed: 1.4,
            search_speed: 2.2,
            run_speed: 4.0,
            reach: 1.5,
            max_chase_distance: 0.0,
            wary_time: 60.0,
            move_body: true,
            navigation_layers: 1,
        }
    }
}

impl GuardSettings {
    /// What is wrong with the settings, and how to fix it.
    pub fn warnings(&self, has_route: bool) -> Vec<String> {
        warnings_where([
            (
                has_route && self.roam_radius > 0.0,
                "A guard with a Route does not roam. Clear Route, or set Roam Radius to 0.",
            ),
            (has_route && self.walk_speed == 0.0, "It can never walk its Route. Raise Walk Speed."),
        ])
    }
}

/// What a guard is doing. The `APS.TASK_*` constants document each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Task {
    #[default]
    Patrol,
    Notice,
    Investigate,
    Chase,
    Search,
    Held,
}

/// What a guard has to say. `APSGuard.bark` documents each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Line {
    Noticed,
    Investigating,
    Nothing,
    Spotted,
    Lost,
    Evidence,
    GaveUp,
}

impl Line {
    /// The line's name in the signal.
    pub fn name(self) -> &'static str {
        ["noticed", "investigating", "nothing", "spotted", "lost", "evidence", "gave_up"]
            [self as usize]
    }
}

/// One signal of `APSGuard`, which documents each with its arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum GuardEvent {
    TaskChanged {
        previous: Task,
        current: Task,
    },
    Bark {
        line: Line,
        location: Vec3,
    },
    TargetReached {
        target: ActorId,
    },
    Arrived {
        location: Vec3,
    },
    /// The host must have the guard's AI inspect this hiding spot.
    Inspects {
        spot: ObjectId,
    },
}

/// Where a guard wants to be, and to look.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Order {
    /// Where it is going, unless it stands.
    pub goal: Option<Vec3>,
    /// In metres a second. 0 while it stands.
    pub speed: f32,
    /// What it looks at, unless it looks where it is going.
    pub look_at: Option<Vec3>,
}

/// All that a save holds of a guard. Times are in seconds.
#[derive(Clone, Default)]
pub(crate) struct GuardState {
    pub task: Task,
    /// How long it will be until the last two changes of task, the latest first, no longer hold up another.
    pub settling: (f32, f32),
    /// How long the present part of the task has taken.
    pub timer: f32,
    /// How long the guard has stood at the place that it walked to.
    pub stood: Option<f32>,
    /// Where the guard began, and the way that it faced.
    pub home: Option<(Vec3, Vec3)>,
    /// The post that it is at or going to, and whether it walks an open route backward.
    pub post: Option<u32>,
    pub is_returning: bool,
    pub lead: Option<Lead>,
    /// Evidence or a trail that has been found since the last decision.
    pub found: Option<Lead>,
    pub dealt: Vec<Dealt>,
    /// The evidence that this guard has seen to.
    pub evidence: Vec<ActorId>,
    /// Whom it is chasing, or chased last.
    pub quarry: Option<ActorId>,
    pub has_reached: bool,
    /// It has been on a search in this task, so it has no need to look about at the end.
    pub has_searched: bool,
    pub wary_for: f32,
    /// The lines that it has just said, each with how long nobody else will say it.
    pub said: Vec<(Line, f32)>,
    /// The ground that it roams, each point with how long it has gone unseen, and where it is going.
    pub ground: Vec<(Vec3, f32)>,
    pub roaming_to: Option<Vec3>,
    /// Where the game has sent the guard during a hold.
    pub errand: Option<Vec3>,
}

/// One guard.
#[derive(Default)]
pub struct Guard {
    /// The settings, which may change at any time.
    pub settings: GuardSettings,
    /// The posts, which may change at any time.
    pub route: Route,
    pub(crate) ai: AiKey,
    pub(crate) state: GuardState,
    pub(crate) order: Order,
    /// The body as it was last read, while the guard runs.
    pub(crate) body: Option<(SpaceId, Body)>,
    /// Where the guard was when it last stopped running.
    left_at: Option<Vec3>,
    walker: Walker,
    since_thought: f32,
    /// The ground, radius and layers that `state.ground` was sampled for, and its next point to look at.
    roamed: Option<(u64, f32, u32)>,
    next_look: usize,
    events: Vec<GuardEvent>,
}

impl Guard {
    /// The guard's AI.
    pub fn ai(&self) -> AiKey {
        self.ai
    }

    /// What the guard is doing.
    pub fn task(&self) -> Task {
        self.state.task
    }

    /// Where the guard wants to be, and to look.
    pub fn order(&self) -> Order {
        self.order
    }

    /// The level way that the guard last faced, or zero before it has run.
    pub fn facing(&self) -> Vec3 {
        self.body.map(|it| it.1.facing).unwrap_or_default()
    }

    /// Whether the guard is on edge after an alarm.
    pub fn is_wary(&self) -> bool {
        self.state.wary_for > 0.0
    }

    /// Stops the guard until `resume`.
    pub fn hold(&mut self) {
        self.change_to(Task::Held);
        self.stand(None);
        self.state.errand = None;
    }

    /// Holds the guard, and has it run to a place and stay there.
    pub fn run_to(&mut self, position: Vec3) {
        self.change_to(Task::Held);
        (self.state.errand, self.state.stood, self.since_thought) = (Some(position), None, THINK);
    }

    /// Whether the game has the body, as it does in a hold with nowhere to run to.
    pub fn is_hands_off(&self) -> bool {
        self.state.task == Task::Held && self.state.errand.is_none()
    }

    /// Ends a hold. The guard goes on with whatever its beliefs now call for.
    pub fn resume(&mut self) {
        if self.state.task == Task::Held {
            let was_hunting = self.state.lead.as_ref().is_some_and(|it| it.kind == LeadKind::Foe);
            self.state.has_reached = false;
            self.change_to(if was_hunting { Task::Chase } else { Task::Patrol });
            (self.state.settling, self.since_thought) = ((0.0, 0.0), THINK);
        }
    }

    /// Sends the guard to look at a place, whatever it was doing.
    pub fn investigate(&mut self, position: Vec3) {
        self.state.lead = Some(Lead::at(position, LeadKind::Order));
        self.change_to(Task::Investigate);
        (self.state.timer, self.state.stood, self.since_thought) = (0.0, None, THINK);
    }

    /// Whether the guard has anything to do on this tick.
    fn count(&mut self, seconds: f32) -> bool {
        self.since_thought += seconds;
        self.since_thought >= THINK - 1e-4 || self.walker.is_busy()
    }

    /// Decides if that is due, and returns how the body should move on this tick.
    pub(crate) fn run(&mut self, seconds: f32, situation: &mut Situation) -> Option<Step> {
        let body = situation.body;
        self.body = Some((situation.ai.space(), body));
        if self.left_at.take().is_some_and(|it| it.distance(body.feet) > RESPAWNED)
            && self.state.task != Task::Held
        {
            self.change_to(Task::Patrol);
            self.state = GuardState::default();
        }
        if self.since_thought >= THINK - 1e-4 {
            let seconds = std::mem::take(&mut self.since_thought);
            self.think(seconds, situation);
            self.mind_others(situation);
        }
        if self.is_hands_off() {
            return None;
        }
        let ground = situation.mesh.map(|mesh| (mesh, self.settings.navigation_layers));
        match self.settings.move_body {
            true => self.walker.step(&self.order, &body, ground, seconds, situation.budget),
            false => self.walker.watch(&body, seconds),
        }
    }

    pub(crate) fn restore(&mut self, state: Option<GuardState>) {
        let Self { settings, ai, .. } = *self;
        let state =
            state.unwrap_or_else(|| GuardState { home: self.state.home, ..GuardState::default() });
        *self = Self {
            settings,
            ai,
            route: std::mem::take(&mut self.route),
            state,
            since_thought: THINK,
            ..Self::default()
        };
    }
}

shift_fields!(GuardState: lead, found, dealt, roaming_to, errand);

impl Shift for Guard {
    fn shift(&mut self, offset: Vec3) {
        let state = &mut self.state;
        state.shift(offset);
        state.home.iter_mut().for_each(|it| it.0 += offset);
        state.ground.iter_mut().for_each(|it| it.0 += offset);
        self.route.posts.iter_mut().for_each(|it| it.position += offset);
        self.body.iter_mut().for_each(|it| it.1.feet += offset);
        self.left_at.shift(offset);
        self.order.goal.shift(offset);
        self.order.look_at.shift(offset);
        self.walker.shift(offset);
    }
}

/// Every guard.
#[derive(Default)]
pub struct Guards {
    /// By the id of the host's object for the guard.
    pub(crate) all: IndexMap<ObjectId, Box<Guard>, FxBuildHasher>,
    /// The running search that each AI is on.
    pub(crate) searching: FxHashMap<AiKey, ObjectId>,
    /// Where the guards were a moment ago, unless nobody has needed to know since.
    pub(crate) places: Grid,
    pub(crate) since_placed: f32,
    pub(crate) events: VecDeque<(ObjectId, GuardEvent)>,
    /// An empty guard, which takes the place of the one that is running.
    pub(crate) spare: Option<Box<Guard>>,
    arrivals: u32,
}

impl Guards {
    /// The guard with this id, which is added if there is none, and made the guard of this AI.
    pub fn add(&mut self, id: ObjectId, ai: AiKey) -> &mut Guard {
        /// Guards that are added together take turns to think.
        const TURNS: u32 = 6;
        let guard = self.all.entry(id).or_insert_with(|| {
            self.arrivals = (self.arrivals + 1) % TURNS;
            let since_thought = THINK * self.arrivals as f32 / TURNS as f32;
            Box::new(Guard { since_thought, ..Guard::default() })
        });
        guard.ai = ai;
        guard
    }

    /// Removes a guard.
    pub fn remove(&mut self, id: ObjectId) {
        self.all.shift_remove(&id);
        self.since_placed = f32::MAX;
    }

    /// One guard.
    pub fn get(&self, id: ObjectId) -> Option<&Guard> {
        self.all.get(&id).map(|it| &**it)
    }

    /// Changes one guard. What that raises is queued.
    pub fn edit<T>(&mut self, id: ObjectId, change: impl FnOnce(&mut Guard) -> T) -> Option<T> {
        let guard = self.all.get_mut(&id)?;
        let outcome = change(guard);
        self.events.extend(guard.events.drain(..).map(|it| (id, it)));
        Some(outcome)
    }

    /// The next event of any guard.
    pub fn next_event(&mut self) -> Option<(ObjectId, GuardEvent)> {
        self.events.pop_front()
    }

    /// Lets time pass, and lists the guards that have something to do.
    pub(crate) fn count(&mut self, seconds: f32) -> Vec<ObjectId> {
        self.since_placed += seconds;
        self.all.iter_mut().filter_map(|(&id, guard)| guard.count(seconds).then_some(id)).collect()
    }

    /// Says that a guard does not run on this tick, so no time passes for it. Unless it only `waits`, as in a pause,
    /// others do not count on it.
    pub fn skip(&mut self, id: ObjectId, waits: bool) {
        if let Some(guard) = self.all.get_mut(&id) {
            guard.left_at = guard.left_at.or(guard.body.filter(|_| !waits).map(|it| it.1.feet));
            (guard.body, guard.since_thought) =
                (guard.body.filter(|_| waits), guard.since_thought % THINK);
            guard.order = if waits { guard.order } else { Order::default() };
        }
    }
}
