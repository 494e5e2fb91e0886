//! Follows `APS.shift_origin`, for positions that are kept outside the core's world.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use aps_core::base::{SpaceId, Worlds};
use aps_core::glam::{DVec3, Vec3};

static NOW: LazyLock<Mutex<Origin>> = LazyLock::new(|| Mutex::new(Origin(Arc::default())));

fn now() -> MutexGuard<'static, Origin> {
    NOW.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Every world's origin at some moment, as the sums of the shifts until then. The default is the
/// current origin.
#[derive(Clone)]
pub struct Origin(Arc<Vec<(Worlds, DVec3)>>);

impl Default for Origin {
    fn default() -> Self {
        now().clone()
    }
}

impl Origin {
    pub fn shift(worlds: Worlds, offset: Vec3) {
        let mut now = now();
        let sums = Arc::make_mut(&mut now.0);
        match sums.iter_mut().find(|it| it.0 == worlds) {
            Some((_, sum)) => *sum += offset.as_dvec3(),
            None => sums.push((worlds, offset.as_dvec3())),
        }
    }

    /// The offset that converts a position in a world from this origin to the current origin.
    pub fn shift_since(&self, space: SpaceId) -> Vec3 {
        (now().of(space) - self.of(space)).as_vec3()
    }

    fn of(&self, space: SpaceId) -> DVec3 {
        self.0.iter().filter(|it| it.0.has(space)).map(|it| it.1).sum()
    }
}

/// A position that moves with the shifts of whichever world it is used in.
#[derive(Clone)]
pub struct Pinned<T = Vec3>(T, Origin);

impl<T: aps_core::base::Shift + Copy> Pinned<T> {
    pub fn at(position: T) -> Self {
        Self(position, Origin::default())
    }

    pub fn get(&self, space: SpaceId) -> T {
        let mut position = self.0;
        position.shift(self.1.shift_since(space));
        position
    }
}
