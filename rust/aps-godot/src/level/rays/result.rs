//! Reads the dictionary that `intersect_ray` returns, in either dimension.

use aps_core::base::{BodyId, ObjectId};
use aps_core::glam::Vec3;
use aps_core::physics::Hit;
use godot::prelude::*;
use smallvec::SmallVec;

use crate::glue::convert::ToCore;

/// Bodies for a ray to pass through.
pub type Exclusions = SmallVec<[Rid; 8]>;

/// The dictionary's keys, which are slow to make.
pub struct RayKeys([Variant; 5]);

impl Default for RayKeys {
    fn default() -> Self {
        Self(["position", "normal", "rid", "shape", "collider_id"].map(|key| key.to_variant()))
    }
}

impl RayKeys {
    /// The hit, if there is one. The caller fills in `pawn` and `is_area`.
    pub fn read<V: FromGodot + ToCore<Core = Vec3>>(
        &self,
        found: &VarDictionary,
        normal_of: fn(V) -> Vec3,
    ) -> Option<Hit> {
        if found.is_empty() {
            return None;
        }
        let [position, normal, rid, shape, collider] =
            self.0.each_ref().map(|key| found.get_or_nil(key));
        let collider = collider.try_to::<i64>().ok().filter(|&id| id != 0);
        Some(Hit {
            point: position.try_to::<V>().ok()?.to_core(),
            normal: normal_of(normal.try_to().ok()?),
            body: BodyId(rid.try_to::<Rid>().ok()?.to_u64()),
            shape: shape.try_to().unwrap_or_default(),
            object: collider.map(|id| ObjectId(id.cast_unsigned())),
            pawn: None,
            is_area: false,
            surface: Default::default(),
        })
    }
}
