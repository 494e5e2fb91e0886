//! Queries without a node, on `APS`.

use aps_core::Name;
use godot::builtin::AnyDictionary;
use godot::prelude::*;

use super::{APSEqsResult, Given};
use crate::api::APS;
use crate::glue::input::{self, answer};
use crate::runtime::{self, Request};

#[godot_api(secondary)]
impl APS {
    /// Starts an `APSEqsProfile` for a `Node3D`, and returns an id for `get_query_result`, or 0 for
    /// bad input. `contexts` maps names to a `Vector3`, a `Node3D` or an array of them.
    #[func]
    fn submit_query(&self, profile: Variant, querier: Variant, contexts: AnyDictionary) -> i64 {
        const CALL: &str = "APS.submit_query";
        answer(CALL, || {
            let mut request = Request::new(
                CALL,
                Some(input::object("profile", &profile)?),
                input::object("querier", &querier)?,
            );
            for (name, value) in contexts.iter_shared() {
                request.contexts.insert(
                    Name::from(name.to_string()),
                    Given::parse(&format!("the context \"{name}\""), &value)?,
                );
            }
            runtime::with(|runtime| runtime.submit(request))
        })
    }

    /// Where a submitted query stands. The last 256 results are kept; any other id is invalid.
    #[func]
    fn get_query_result(&self, id: i64) -> Option<Gd<APSEqsResult>> {
        answer("APS.get_query_result", || runtime::with(|runtime| Some(runtime.queries.result(id))))
    }

    /// Stops a submitted query, or drops its result.
    #[func]
    fn cancel_query(&self, id: i64) {
        answer("APS.cancel_query", || runtime::with(|runtime| runtime.queries.cancel_submitted(id)))
    }
}
