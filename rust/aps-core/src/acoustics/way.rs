//! The way that a sound took to one ear, and how much of its range is left at the end.

use glam::Vec3;

use super::AcousticSettings;
use super::medium::{Obstacle, Obstacles};
use crate::base::{ObjectId, shift_fields};
use crate::model::saved::*;
use crate::physics::{Hit, THICKNESS};

/// A way has at most this many corners and obstacles.
pub(super) const MOST_STOPS: usize = 256;

/// A sound's way from its source to one ear.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Way {
    pub source: Vec3,
    /// The corners and obstacles, from the source on.
    pub stops: Vec<Stop>,
    pub ear: Vec3,
    /// What blocked the straight line, if the way goes round that.
    pub bypassed: Option<ObjectId>,
}

/// A corner or an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stop {
    pub point: Vec3,
    /// Multiplies the range that is left.
    pub share: f32,
    pub is_corner: bool,
    pub object: Option<ObjectId>,
}

impl Way {
    /// The way through two or more `points`. `legs` has the obstacles between each and the next.
    pub(super) fn through(
        points: &[Vec3],
        legs: &[Obstacles],
        settings: &AcousticSettings,
    ) -> Self {
        let (mut stops, mut last_face) = (Vec::new(), None::<Hit>);
        for (index, obstacles) in legs.iter().enumerate() {
            if let Some(before) = index.checked_sub(1) {
                let [before, point, after] = [before, index, index + 1].map(|it| points[it]);
                let share = settings.turn_share(point - before, after - point, 1.0);
                stops.push(Stop { point, share, is_corner: true, object: None });
            }
            for &Obstacle { hit, share, .. } in obstacles {
                // Both legs of a corner that is inside a door hit that door.
                let is_same = |last: Hit| {
                    last.body == hit.body && last.point.distance(hit.point) <= THICKNESS
                };
                if !last_face.replace(hit).is_some_and(is_same) {
                    stops.push(Stop {
                        point: hit.point,
                        share,
                        is_corner: false,
                        object: hit.object,
                    });
                }
            }
        }
        Self { source: points[0], stops, ear: points[legs.len()], bypassed: None }
    }

    /// The source, each stop, and the ear.
    pub fn points(&self) -> impl Iterator<Item = Vec3> + Clone {
        let stops = self.stops.iter().map(|stop| stop.point);
        [self.source].into_iter().chain(stops).chain([self.ear])
    }

    /// The way's length, in metres.
    pub fn length(&self) -> f32 {
        self.points().zip(self.points().skip(1)).map(|(from, to)| from.distance(to)).sum()
    }

    /// The metres of `range` that are left at the ear.
    pub fn left(&self, range: f32) -> f32 {
        self.left_after(range, |_| true)
    }

    /// Like `left`, if only the stops that `count` took anything away.
    pub fn left_after(&self, range: f32, counts: impl Fn(&Stop) -> bool) -> f32 {
        let stops = self.stops.iter().map(|it| (it.point, if counts(it) { it.share } else { 1.0 }));
        carry(range, self.source, stops, self.ear)
    }

    /// Where the sound seems to come from, unless it came straight.
    pub fn last_corner(&self) -> Option<Vec3> {
        self.stops.iter().rfind(|stop| stop.is_corner).map(|stop| stop.point)
    }

    pub fn obstacles(&self) -> impl Iterator<Item = &Stop> {
        self.stops.iter().filter(|stop| !stop.is_corner && stop.share < 1.0)
    }

    /// The obstacle that let the least through, or else what the way goes round.
    pub fn muffler(&self) -> Option<ObjectId> {
        let worst = self.obstacles().min_by(|a, b| a.share.total_cmp(&b.share));
        worst.map_or(self.bypassed, |stop| stop.object)
    }
}

/// What is left of `left` metres after going from `from` to `to` by way of `stops`, each of which is
/// a point and the share that it lets through.
pub(super) fn carry(
    left: f32,
    from: Vec3,
    stops: impl Iterator<Item = (Vec3, f32)>,
    to: Vec3,
) -> f32 {
    let pass = |(left, last): (f32, Vec3), (point, share): (Vec3, f32)| {
        ((left - last.distance(point)).max(0.0) * share, point)
    };
    stops.chain([(to, 1.0)]).fold((left, from), pass).0
}

records! {
    SavedWay for Way { source: Vector, stops: SavedList<SavedStop, MOST_STOPS>, ear: Vector, bypassed: Option<Object> }
    SavedStop for Stop { point: Vector, share: Share, is_corner: Flag, object: Option<Object> }
}

shift_fields!(Stop: point);
shift_fields!(Way: source, stops, ear);
