//! A game's request to run a query.

use aps_core::base::Name;
use aps_core::query::{Answer, ClaimRequest, Outcome, Status, Test};
use godot::prelude::*;
use indexmap::IndexMap;

use crate::glue::origin::Pinned;
use crate::level::ContextValue;
use crate::level::nodes::SceneNode;
use crate::resources::APSEqsProfile;
use crate::runtime::Runtime;

/// The default time for which a query waits for a navmesh, in seconds.
pub const AREA_TIMEOUT: f32 = 10.0;

const PREVIEW_TIMEOUT: f32 = 2.0;

/// How a query ended, and the tests that scored it.
#[derive(Clone)]
pub struct QueryResult {
    pub outcome: Outcome,
    pub tests: Vec<Test>,
}

impl QueryResult {
    pub fn empty(status: Status, message: &str) -> Self {
        Self { outcome: Outcome::without_results(status, message), tests: Vec::new() }
    }
}

/// Called once with the query's result, if the query's owner is still alive.
type Reply = Box<dyn FnOnce(QueryResult)>;

/// All that a query needs in order to run.
pub struct Request {
    /// The call to name in an error.
    pub call: &'static str,
    pub profile: Option<Gd<APSEqsProfile>>,
    pub querier: SceneNode,
    /// The query waits while this node is paused.
    pub owner: SceneNode,
    pub contexts: IndexMap<Name, ContextValue>,
    pub blackboard: Variant,
    pub claim: ClaimRequest,
    pub previous: Option<Pinned<Answer>>,
    pub area_timeout: f32,
    /// `Rid::Invalid` means the querier's map.
    pub navigation_map: Rid,
    pub draws_itself: bool,
    /// Whether the query is for a tester in the editor.
    pub is_preview: bool,
    /// If `None`, the result is kept for `APS.get_query_result`.
    pub reply: Option<Reply>,
}

impl Request {
    pub fn new(call: &'static str, profile: Option<Gd<APSEqsProfile>>, querier: SceneNode) -> Self {
        Self {
            call,
            profile,
            owner: querier.clone(),
            querier,
            contexts: IndexMap::new(),
            blackboard: Variant::nil(),
            claim: ClaimRequest::default(),
            previous: None,
            area_timeout: AREA_TIMEOUT,
            navigation_map: Rid::Invalid,
            draws_itself: false,
            is_preview: false,
            reply: None,
        }
    }

    /// Releases a run's claim, for when its winner will not be reported.
    pub(super) fn release_claim(&self, runtime: &mut Runtime) {
        runtime.world.claims.release(self.querier.id(), |kind| self.claim.wants(kind));
    }

    /// A preview depends only on the scene, so that its result is stable. It tests every candidate,
    /// leaves out scripts that the editor does not run, and logs nothing.
    pub fn into_preview(self) -> Self {
        Self { is_preview: true, previous: None, area_timeout: PREVIEW_TIMEOUT, ..self }
    }
}
