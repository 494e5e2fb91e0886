//! The resources and enums that games use. Their doc comments are the editor's F1 help.

pub mod blackboard;
mod coverage_data;
pub mod enums;
mod explanation;
mod profile;
mod queries;
mod sample;
mod senses;
mod stimuli;
pub mod warnings;

use std::hash::Hasher;

pub use coverage_data::APSCoverageData;
pub use explanation::APSExplanation;
use godot::obj::{Bounds, bounds};
use godot::prelude::*;
pub use profile::{APSProfile, APSQualityProfile};
pub use queries::{APSEqsCustomGenerator, APSEqsCustomTest, APSEqsProfile};
pub use sample::APSVisibilitySample;
pub use senses::APSCustomSense;
pub use stimuli::{APSPainType, APSSoundType};

/// A resource that becomes plain data for the core.
trait Compile: GodotClass + Bounds<Declarer = bounds::DeclUser> {
    type Output;

    fn compile(&self) -> Self::Output;

    /// Hashes all that `compile` reads, to tell when to compile again. Arrays, dictionaries and
    /// curves can be edited in place with no setter call, so the `Stamp` is not enough.
    fn fingerprint(&self, hasher: &mut impl Hasher);
}
