//! `APS.save_state` and `APS.load_state`, and what `APSPerception` shares with them.

use aps_core::base::AiKey;
use aps_core::save::SaveError;
use godot::global::Error;
use godot::prelude::*;

use super::singleton::APS;
use crate::glue::input::{Checked, describe, or_report_error, print_error};
use crate::level::nodes::SceneNode;
use crate::runtime;
use crate::runtime::Runtime;

/// How many missing names a warning lists.
const LISTED: usize = 5;
const IN_JSON: &str =
    "to keep a save in JSON, use Marshalls.raw_to_base64, and Marshalls.base64_to_raw to load it";

#[godot_api(secondary)]
impl APS {
    /// All that every AI knows, and the world's conditions, relations, squads and trails, as bytes for your save file.
    #[func]
    fn save_state(&self) -> PackedByteArray {
        or_report_error("APS.save_state", || runtime::with(|runtime| save(runtime, None))?)
    }

    /// Restores what `save_state` returned. Call it once your actors are in the tree. Actors are
    /// matched by `persistent_id`, or else by node path, and never to a node that is queued for
    /// deletion. A bad save, or anything but a `PackedByteArray`, returns an error and changes nothing.
    #[func(gd_self)]
    fn load_state(mut this: Gd<Self>, bytes: Variant) -> Error {
        load("APS.load_state", None, &bytes, || this.bind_mut().take_conditions())
    }
}

pub(super) fn save(runtime: &mut Runtime, ai: Option<AiKey>) -> Checked<PackedByteArray> {
    runtime::saving::save(runtime, ai).map(PackedByteArray::from).map_err(|error| error.to_string())
}

/// `settle` runs before any `state_loaded` handler.
pub(super) fn load(
    call: impl std::fmt::Display,
    ai: Option<AiKey>,
    bytes: &Variant,
    settle: impl FnOnce(),
) -> Error {
    if bytes.get_type() != VariantType::PACKED_BYTE_ARRAY {
        print_error(
            call,
            &format!("the save must be a PackedByteArray, not {}; {IN_JSON}", describe(bytes)),
        );
        return Error::ERR_INVALID_DATA;
    }
    let bytes = bytes.to::<PackedByteArray>();
    let outcome = runtime::with(|runtime| {
        runtime::saving::load(runtime, ai, bytes.as_slice())
            .map_err(|error| (code(&error), error.to_string()))
    });
    let (nodes, missing) =
        match outcome.unwrap_or_else(|problem| Err((Error::ERR_UNAVAILABLE, problem))) {
            Ok(loaded) => loaded,
            Err((code, problem)) => {
                print_error(call, &problem);
                return code;
            }
        };
    if !missing.is_empty() {
        let more = if missing.len() > LISTED {
            format!(" and {} more", missing.len() - LISTED)
        } else {
            String::new()
        };
        let names = missing[..missing.len().min(LISTED)].join(", ");
        godot_warn!(
            "{call}: skipped what the save says about {names}{more}, which are not in the tree."
        );
    }
    settle();
    // The runtime was free for the load, so it is now.
    let _ = runtime::wake_sleepers();
    for node in nodes.into_iter().filter(SceneNode::is_alive) {
        node.to_node().emit_signal("state_loaded", &[]);
    }
    Error::OK
}

fn code(error: &SaveError) -> Error {
    match error {
        SaveError::Empty | SaveError::TooLarge | SaveError::OfOneAi | SaveError::OfEverything => {
            Error::ERR_INVALID_DATA
        }
        SaveError::NotASave | SaveError::Newer(_) => Error::ERR_FILE_UNRECOGNIZED,
        SaveError::CutOff | SaveError::Corrupted(_) => Error::ERR_FILE_CORRUPT,
    }
}
