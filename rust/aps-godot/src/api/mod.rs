//! The classes that games use. Their doc comments are the editor's F1 help.

pub mod enums;
mod environment;
mod perception;
pub mod queries;
mod resources;
mod saving;
mod search;
mod singleton;
mod snapshots;
mod target;

pub use enums::ENUMERATIONS;
pub use perception::emit;
pub use resources::{
    APSCustomSense, APSPainType, APSProfile, APSQualityProfile, APSVisibilitySample,
};
pub use singleton::APS;

pub fn register_enums() {
    ENUMERATIONS.iter().for_each(|enumeration| enumeration.register());
}
