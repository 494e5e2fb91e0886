//! What a game asks of a query.

use aps_core::base::Name;
use aps_core::query::ClaimRequest;
use godot::prelude::*;
use indexmap::IndexMap;

use crate::glue::origin::Pinned;
use crate::resources::{APSEqsProfile, APSEqsResult, ContextValue};
use crate::runtime::Runtime;
use crate::scene3d::SceneNode;

/// Seconds for which a query waits for a navmesh, unless it says otherwise.
pub const AREA_TIMEOUT: f32 = 10.0;

const PREVIEW_TIMEOUT: f32 = 2.0;

/// Told once how a query ended, if its owner is still alive.
type Reply = Box<dyn FnOnce(Gd<APSEqsResult>)>;

/// What a game asks for.
pub struct Request {
    /// The call to name in an error.
    pub call: &'static str,
    pub profile: Option<Gd<APSEqsProfile>>,
    pub querier: SceneNode,
    /// The query waits while this is paused.
    pub owner: SceneNode,
    pub contexts: IndexMap<Name, ContextValue>,
    pub blackboard: Variant,
    pub claim: ClaimRequest,
    pub previous: Option<Pinned>,
    pub area_timeout: f32,
    /// Invalid leaves the choice to the querier.
    pub navigation_map: Rid,
    pub draws_itself: bool,
    /// Whether it is for a tester in the editor.
    pub is_preview: bool,
    /// With none, the result is kept for `APS.get_query_result`.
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

    /// Gives up what a run has claimed, when nobody will be told of its winner.
    pub(super) fn release_claim(&self, runtime: &mut Runtime) {
        runtime.world.claims.release(self.querier.id(), |kind| self.claim.wants(kind));
    }

    /// A preview depends on the scene alone, so that it holds still. It tests every candidate,
    /// leaves out scripts that the editor does not run, and logs nothing.
    pub fn into_preview(self) -> Self {
        Self { is_preview: true, previous: None, area_timeout: PREVIEW_TIMEOUT, ..self }
    }
}
