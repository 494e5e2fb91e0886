//! Hands Godot's curves to the core.

use std::hash::{Hash, Hasher};

use godot::classes::Curve;
use godot::prelude::*;

/// Samples a curve for the core.
pub fn bake(curve: &Option<Gd<Curve>>) -> Option<aps_core::Curve> {
    // A curve with no points is one that the designer has yet to draw.
    let curve = curve.as_ref().filter(|curve| curve.get_point_count() > 0)?;
    Some(aps_core::Curve::sampled(curve.get_max_domain(), |x| curve.sample(x)))
}

/// Hashes a curve's shape, since editing it calls none of our setters.
pub fn hash_curve(curve: &Option<Gd<Curve>>, hasher: &mut impl Hasher) {
    curve
        .as_ref()
        .map(|curve| (curve.get("_data").hash_u32(), curve.get_max_domain().to_bits()))
        .hash(hasher);
}
