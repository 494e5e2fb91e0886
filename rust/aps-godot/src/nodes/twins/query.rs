//! `APSEqsQuery`.

use aps_core::base::Name;
use aps_core::query::{Answer, Asker, ClaimRequest, Status};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use indexmap::IndexMap;

use super::dim::{DIMENSION, Spatial, Vector, twin_class, vector};
use super::query_result::APSEqsResult;
use super::{or_report_error, scene_node};
use crate::glue::convert::{ToCore, ToEngine};
use crate::glue::engine::is_editor;
use crate::glue::input;
use crate::glue::kinds::{NodeSlot, Slot};
use crate::glue::numbers::Seconds;
use crate::glue::origin::Pinned;
use crate::level::ContextValue;
use crate::level::nodes::SceneNode;
use crate::nodes::twin::Twin;
use crate::resources::{APSEqsProfile, blackboard};
use crate::runtime;
use crate::runtime::{AREA_TIMEOUT, QueryResult, Request};

/// The values that are written to `result_entry`.
const RUNNING: i64 = 0;
const SUCCEEDED: i64 = 1;
const FAILED: i64 = 2;

struct Settings {
    profile: Option<Gd<APSEqsProfile>>,
    auto_run: bool,
    auto_run_interval: f32,
    area_timeout: f32,
    claim: ClaimRequest,
    release_claim_on_exit: bool,
    target_entry: Name,
    result_entry: Name,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            profile: None,
            auto_run: true,
            auto_run_interval: 0.0,
            area_timeout: AREA_TIMEOUT,
            claim: ClaimRequest::default(),
            release_claim_on_exit: false,
            target_entry: Name::new_static("Ai_TacticalTarget"),
            result_entry: Name::new_static("Ai_TacticalResult"),
        }
    }
}

twin_class! {
    /// Runs an environment query for its actor, such as where to take cover.
    ///
    /// Call `run_query`, and then `await query_finished`. The work is spread over physics ticks.
    pub struct APSEqsQuery: Spatial {
        /// The node that the query runs for. Empty means the nearest character or rigid body above
        /// this node, or else this node's parent.
        #[export_group(name = "Identity")]
        #[export]
        #[var(set)]
        actor: NodeSlot<Spatial>,
        /// The blackboard that contexts are read from, and that `target_entry` and `result_entry`
        /// are written to: a `Dictionary`, or an object with `get_var` and `set_var`, `get_value`
        /// and `set_value`, or plain properties.
        #[var(set)]
        blackboard: Variant,

        /// The navigation map to use. Unset means the map of the actor's navigation agent, or
        /// else the world's map.
        #[var(set)]
        #[init(val = Rid::Invalid)]
        navigation_map: Rid,
        settings: Settings,
        contexts: IndexMap<Name, ContextValue>,
        running: Option<i64>,
        last_answer: Option<Pinned<Answer>>,
        /// The profile that gave `last_answer`. Another profile does not keep that answer.
        answered_by: Option<InstanceId>,
        /// Seconds since the last run started, or `None` before the first run.
        idle_for: Option<f32>,
    }

    settings {
        /// The query to run.
        profile: Slot<APSEqsProfile> => settings.profile;
        /// Whether the query runs automatically when the game starts.
        auto_run: bool => settings.auto_run;
        /// With `auto_run`, seconds between runs, 0 or more. 0 runs the query once.
        auto_run_interval: Seconds => settings.auto_run_interval, if |it| it.settings.auto_run;
        /// Seconds for which the query waits for a navmesh before it gives up, 0 or more.
        area_timeout: Seconds => settings.area_timeout;

        /// Whether the query reserves the winning cover or position for its actor. This replaces
        /// the actor's last cover claim.
        #[export_group(name = "Claims")]
        claim_cover: bool => settings.claim.claim_cover;
        /// Whether the query reserves the winning smart-object slot for its actor. This replaces
        /// the actor's last slot claim.
        claim_smart_object: bool => settings.claim.claim_smart_object;
        /// Seconds for which a claim lasts, 0 or more. Time that the actor spends within 1 m of the
        /// claimed position does not count.
        claim_timeout: Seconds => settings.claim.claim_timeout, if |it| it.settings.claim.claim_cover || it.settings.claim.claim_smart_object;
        /// Whether `cancel_query` also releases the claim.
        release_claim_on_exit: bool => settings.release_claim_on_exit;

        /// The blackboard entry that gets the winning position.
        #[export_group(name = "Blackboard")]
        target_entry: StringName => settings.target_entry;
        /// The blackboard entry that gets 0 as a run starts, and then 1 for success or 2 for
        /// failure.
        result_entry: StringName => settings.result_entry;
    }

    impl {
        /// A run has ended, with success or failure. Emitted once for each run, and never from
        /// inside `run_query`.
        #[signal]
        fn query_finished(result: Gd<APSEqsResult>);

        /// Starts the query, unless it is already running.
        #[func(gd_self)]
        fn run_query(mut this: Gd<Self>) {
            if !is_allowed("APSEqsQuery.run_query") || this.bind().running.is_some() {
                return;
            }
            let request = this.bind().request();
            let actor = request.querier.id();
            let id = or_report_error("APSEqsQuery.run_query", || runtime::with(|runtime| Some(runtime.submit(request))));
            if id.is_none() {
                return;
            }
            let mut query = this.bind_mut();
            (query.running, query.idle_for) = (id, Some(0.0));
            let (board, entry) = (query.blackboard.clone(), query.settings.result_entry.to_engine());
            drop(query);
            blackboard::write(&board, actor, &entry, RUNNING.to_variant());
        }

        /// Whether the query is running.
        #[func]
        fn is_running(&self) -> bool {
            self.running.is_some()
        }

        /// Stops the running query, which finishes at once with `APS.QUERY_INVALID`.
        #[func(gd_self)]
        fn cancel_query(this: Gd<Self>) {
            if !is_allowed("APSEqsQuery.cancel_query") {
                return;
            }
            let query = this.bind();
            if query.settings.release_claim_on_exit {
                query.release_claim();
            }
            let running = query.running;
            drop(query);
            if let Some(id) = running {
                or_report_error("APSEqsQuery.cancel_query", || runtime::with(|runtime| runtime.queries.cancel(id)));
                Self::finish(this, QueryResult::empty(Status::Invalid, "it was cancelled"));
            }
        }

        /// Sets a context for later runs: a position, a node, or an array of them. Null
        /// removes the value.
        #[func]
        fn set_context(&mut self, name: StringName, value: Variant) {
            or_report_error("APSEqsQuery.set_context", || {
                self.check_thread()?;
                if input::is_null(&value) {
                    self.contexts.shift_remove(&name.to_core());
                } else {
                    self.contexts.insert(name.to_core(), ContextValue::parse("value", &value, DIMENSION)?);
                }
                Ok(())
            })
        }

        /// Whether any run has succeeded.
        #[func]
        fn has_result(&self) -> bool {
            self.last_answer.is_some()
        }

        /// The winning position of the last run that succeeded, or zero.
        #[func]
        fn get_last_result_position(&self) -> Vector {
            let space = scene_node(self).space_or_stand_in();
            vector(self.last_answer.as_ref().map(|it| it.get(space).position).unwrap_or_default())
        }

        /// Ends the actor's claims of the kinds that this node makes, or of every kind if this node
        /// makes none.
        #[func]
        fn release_claim(&self) {
            if !is_allowed("APSEqsQuery.release_claim") {
                return;
            }
            let (holder, claim) = (self.querier().id(), self.settings.claim);
            let is_mine = |kind| claim.wants(kind) || !(claim.claim_cover || claim.claim_smart_object);
            or_report_error("APSEqsQuery.release_claim", || runtime::with(|runtime| runtime.world.claims.release(holder, is_mine)))
        }

        #[func]
        fn set_actor(&mut self, value: Variant) {
            self.actor.assign(DIMENSION.name("APSEqsQuery.actor"), self.check_thread(), &value);
        }

        #[func]
        fn set_navigation_map(&mut self, value: Rid) {
            or_report_error("APSEqsQuery.navigation_map", || self.check_thread().map(|()| self.navigation_map = value))
        }

        #[func]
        fn set_blackboard(&mut self, value: Variant) {
            or_report_error("APSEqsQuery.blackboard", || self.check_thread().and_then(|()| blackboard::check(&value)).map(|()| self.blackboard = value.clone()))
        }
    }
}

impl Twin for APSEqsQuery {
    fn notified(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY => self.changed(),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => self.count_down(),
            _ => {}
        }
    }

    fn changed(&mut self) {
        let is_automatic =
            self.settings.auto_run && self.settings.profile.is_some() && !is_editor();
        self.base_mut().set_physics_process_internal(is_automatic);
    }

    fn own_warnings(&self) -> Vec<String> {
        // A script that starts each run may also set the profile.
        if self.settings.profile.is_none() && !self.settings.auto_run {
            return Vec::new();
        }
        let given: Vec<_> = self.contexts.keys().cloned().collect();
        APSEqsProfile::warnings(self.settings.profile.as_ref(), Asker::Game { given: &given })
    }
}

impl APSEqsQuery {
    fn count_down(&mut self) {
        let (seconds, interval) =
            (self.base().get_physics_process_delta_time() as f32, self.settings.auto_run_interval);
        self.idle_for = self.idle_for.map(|idle| idle + seconds);
        if self.running.is_none()
            && self.idle_for.is_none_or(|idle| interval > 0.0 && idle + seconds / 2.0 >= interval)
        {
            // Deferred, since `run_query` writes to a blackboard, whose script may call this node.
            self.base_mut().call_deferred("run_query", &[]);
        }
    }

    fn querier(&self) -> SceneNode {
        scene_node(self).actor(self.actor.0)
    }

    fn request(&self) -> Request {
        let (this, profile) = (self.to_gd(), self.settings.profile.as_ref().map(Gd::instance_id));
        Request {
            owner: scene_node(self),
            contexts: self.contexts.clone(),
            blackboard: self.blackboard.clone(),
            claim: self.settings.claim,
            previous: self.last_answer.clone().filter(|_| self.answered_by == profile),
            area_timeout: self.settings.area_timeout,
            navigation_map: self.navigation_map,
            reply: Some(Box::new(move |result| {
                let mut this = this;
                if result.outcome.answer.is_some() {
                    this.bind_mut().answered_by = profile;
                }
                Self::finish(this, result)
            })),
            ..Request::new("APSEqsQuery.run_query", self.settings.profile.clone(), self.querier())
        }
    }

    fn finish(mut this: Gd<Self>, result: QueryResult) {
        let winner = result.outcome.answer;
        let mut query = this.bind_mut();
        (query.running, query.last_answer) =
            (None, winner.map(Pinned::at).or(query.last_answer.take()));
        let (board, entries) = (
            query.blackboard.clone(),
            [&query.settings.target_entry, &query.settings.result_entry].map(ToEngine::to_engine),
        );
        let actor = query.querier().id();
        drop(query);

        if let Some(winner) = winner {
            blackboard::write(&board, actor, &entries[0], vector(winner.position).to_variant());
        }
        blackboard::write(
            &board,
            actor,
            &entries[1],
            if winner.is_some() { SUCCEEDED } else { FAILED }.to_variant(),
        );
        if this.is_instance_valid() {
            this.upcast::<Object>()
                .emit_signal("query_finished", vslice![APSEqsResult::of(result)]);
        }
    }
}

/// Refuses a call from another thread before it has read or changed anything.
fn is_allowed(call: &str) -> bool {
    or_report_error(call, || input::main_thread().map(|()| true))
}
