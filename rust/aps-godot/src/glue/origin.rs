//! Follows `APS.shift_origin`, for positions that are kept outside the core's world.

use std::sync::{Mutex, MutexGuard, PoisonError};

use aps_core::glam::{DVec3, Vec3};

static SHIFTS: Mutex<DVec3> = Mutex::new(DVec3::ZERO);

fn shifts() -> MutexGuard<'static, DVec3> {
    SHIFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The origin at some moment, as the sum of all shifts until then. The default is the current
/// origin.
#[derive(Clone, Copy, PartialEq)]
pub struct Origin(DVec3);

impl Default for Origin {
    fn default() -> Self {
        Self(*shifts())
    }
}

impl Origin {
    pub fn shift(offset: Vec3) {
        *shifts() += offset.as_dvec3();
    }

    /// The offset that converts a position from this origin to the current origin.
    pub fn shift_since(self) -> Vec3 {
        (*shifts() - self.0).as_vec3()
    }
}

/// A position that moves with the origin's shifts.
#[derive(Clone, Copy)]
pub struct Pinned(Vec3, Origin);

impl Pinned {
    pub fn at(position: Vec3) -> Self {
        Self(position, Origin::default())
    }

    pub fn get(self) -> Vec3 {
        self.0 + self.1.shift_since()
    }
}
