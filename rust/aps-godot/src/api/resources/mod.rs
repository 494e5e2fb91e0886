//! The resources that say what kind of AI something is.

mod pain;
mod profile;
mod quality;
mod sample;
mod senses;
mod sound;

use std::hash::Hasher;

use godot::obj::{Bounds, bounds};
use godot::prelude::*;

pub use pain::APSPainType;
pub use profile::APSProfile;
pub use quality::APSQualityProfile;
pub use sample::APSVisibilitySample;
pub use senses::APSCustomSense;
pub use sound::APSSoundType;

/// A resource that becomes plain data for the core.
trait Compile: GodotClass + Bounds<Declarer = bounds::DeclUser> {
    type Output;

    fn compile(&self) -> Self::Output;

    /// Hashes all that `compile` reads, to tell when it must run again. Arrays, dictionaries and
    /// curves can be edited in place, so a setter's stamp is not enough.
    fn fingerprint(&self, hasher: &mut impl Hasher);
}

fn compile<T: Compile>(slot: &Option<Gd<T>>) -> Option<T::Output> {
    slot.as_ref().map(|resource| resource.bind().compile())
}

fn fingerprint<T: Compile>(slot: &Option<Gd<T>>, hasher: &mut impl Hasher) {
    if let Some(resource) = slot {
        resource.bind().fingerprint(hasher);
    }
}
