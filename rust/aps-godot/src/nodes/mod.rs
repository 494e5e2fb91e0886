//! The nodes that games use, and the `APS` singleton. Their doc comments are the editor's F1 help.

mod acoustics;
mod candidate_picker;
mod environment;
mod hiding_spot;
mod perception;
mod query;
mod query_tester;
mod saving;
mod search;
mod singleton;
mod spots;
mod squad;
mod target;
mod trail;
mod vision_cone;

use godot::prelude::*;
pub use perception::APSPerception;
use singleton::APS;

use crate::glue::help::enumeration_help;
use crate::resources::enums::ENUMERATIONS;

pub fn register_enums() {
    ENUMERATIONS.iter().for_each(|enumeration| enumeration.register(APS::class_id()));
}

enumeration_help!(APS, ENUMERATIONS);
