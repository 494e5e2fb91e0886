//! The nodes that games use, and the `APS` singleton. Their doc comments are the editor's F1 help.

mod acoustics;
mod candidate_picker;
mod grid;
mod saving;
mod singleton;
mod squad;
pub mod three_d;
mod twin;
pub mod two_d;

use godot::prelude::*;
use singleton::APS;

use crate::glue::help::enumeration_help;
use crate::resources::enums::ENUMERATIONS;

pub fn register_enums() {
    ENUMERATIONS.iter().for_each(|enumeration| enumeration.register(APS::class_id()));
}

enumeration_help!(APS, ENUMERATIONS);
