//! `APSRoute`.

use aps_core::coverage::Route;
use godot::prelude::*;

use super::super::dim::{Vector, Vectors, twin_snapshot, vector};
use super::super::or_report_error;

twin_snapshot! {
    /// A walk that nobody would notice, from `APSCoverage.find_unseen_route`.
    ///
    /// Be at each of `points` at its time, and walk straight from one to the next. A wait is the same
    /// point twice.
    pub struct APSRoute {
        /// Places on the floor, in the world, from the start to the goal.
        #[var(no_set)]
        points: Vectors,
        /// When to be at each of `points`, in seconds from the recording's start.
        #[var(no_set)]
        times: PackedFloat32Array,

        route: Route,
    }
}

#[godot_api]
impl APSRoute {
    /// Where to be this many seconds after the recording's start. After the last of `times`, that is the goal.
    #[func]
    fn get_position_at(&self, seconds: f32) -> Vector {
        or_report_error("APSRoute.get_position_at", || match seconds.is_finite() {
            true => Ok(vector(self.route.position_at(seconds))),
            false => Err(format!("seconds must be finite, not {seconds}")),
        })
    }
}

impl APSRoute {
    pub(super) fn of(route: Route) -> Gd<Self> {
        Gd::from_object(Self {
            points: route.0.iter().map(|it| vector(it.0)).collect(),
            times: route.0.iter().map(|it| it.1).collect(),
            route,
        })
    }
}
