//! Pulls a way tight against the real walls. The navmesh keeps an agent's radius away from walls and
//! goes round tables, and a sound does neither.

use glam::Vec3;

use super::medium::{Medium, Obstacle, Obstacles, share_through};
use super::way::Way;
use crate::base::ActorId;
use crate::physics::Physics;

/// A corner slides at most this many metres, unless it can go altogether.
const LONGEST_SLIDE: f32 = 3.0;
/// A corner moves up or down at most this many metres, and so stays on its storey.
const HIGHEST_LIFT: f32 = 1.2;

/// A way that is being pulled tight.
pub(super) struct Rope<'a> {
    medium: &'a Medium,
    listener: Option<ActorId>,
    points: Vec<Vec3>,
    /// The obstacles between each point and the next.
    legs: Vec<Obstacles>,
}

/// Which neighbour a corner slides toward.
#[derive(Clone, Copy, PartialEq)]
enum Toward {
    Source,
    Ear,
}

impl<'a> Rope<'a> {
    /// Casts along `points`, which run from the source to the listener's ear.
    pub fn cast(
        medium: &'a Medium,
        listener: Option<ActorId>,
        points: Vec<Vec3>,
        physics: &mut dyn Physics,
    ) -> Self {
        let legs =
            points.windows(2).map(|it| medium.all_obstacles([it[0], it[1]], listener, physics));
        Self { medium, listener, legs: legs.collect(), points }
    }

    pub fn obstacles(&self) -> impl Iterator<Item = Obstacle> {
        self.legs.iter().flatten().copied()
    }

    /// Removes the corners that are not needed, and brings the others within about `precision`
    /// metres of what they turn round.
    pub fn tighten(mut self, precision: f32, physics: &mut dyn Physics) -> Way {
        self.remove_needless_corners(physics);
        if precision < LONGEST_SLIDE / 2.0 {
            self.level_corners(precision, physics);
            for corner in 1..self.legs.len() {
                self.slide(corner, Toward::Ear, precision, physics);
                self.slide(corner, Toward::Source, precision, physics);
            }
            if self.legs.len() > 2 {
                self.remove_needless_corners(physics);
            }
            for corner in (1..self.legs.len()).rev() {
                self.split(corner, precision, physics);
            }
        }
        Way::through(&self.points, &self.legs, &self.medium.settings)
    }

    fn remove_needless_corners(&mut self, physics: &mut dyn Physics) {
        let mut corner = 1;
        while corner < self.legs.len() {
            let ends = [self.points[corner - 1], self.points[corner + 1]];
            let is_worse = lets_less_through(self.share_around(corner));
            match self.medium.obstacles_or_hairline(ends, self.listener, physics, is_worse).ok() {
                Some(obstacles) => {
                    self.points.remove(corner);
                    self.legs.remove(corner);
                    self.legs[corner - 1] = obstacles;
                }
                None => corner += 1,
            }
        }
    }

    /// Moves each corner up or down to the even slope from the source to the ear, where it can go.
    fn level_corners(&mut self, precision: f32, physics: &mut dyn Physics) {
        let across = |leg: &[Vec3]| (leg[1] - leg[0]).with_y(0.0).length();
        let whole: f32 = self.points.windows(2).map(across).sum();
        let (source, ear, mut along) = (self.points[0], self.points[self.legs.len()], 0.0);
        for corner in 1..self.legs.len() {
            let [before, old, after] = [corner - 1, corner, corner + 1].map(|it| self.points[it]);
            along += across(&[before, old]);
            let (new, least) =
                (old.with_y(source.lerp(ear, along / whole).y), self.share_around(corner));
            if (precision..HIGHEST_LIFT).contains(&new.distance(old))
                && let Some(first) = self.shortcut([before, new], least, physics)
                && let Some(second) =
                    self.shortcut([new, after], least / share_through(&first), physics)
            {
                (self.points[corner], self.legs[corner - 1], self.legs[corner]) =
                    (new, first, second);
            }
        }
    }

    /// Slides a corner along one of its legs, as far as the other leg meets nothing new.
    fn slide(&mut self, corner: usize, toward: Toward, precision: f32, physics: &mut dyn Physics) {
        let (rail, swung, rail_end, pivot) = match toward {
            Toward::Ear => (corner, corner - 1, corner + 1, corner - 1),
            Toward::Source => (corner - 1, corner, corner - 1, corner + 1),
        };
        let (start, rail_end, pivot) =
            (self.points[corner], self.points[rail_end], self.points[pivot]);
        let (mut clear, mut blocked) = (0.0, start.distance(rail_end).min(LONGEST_SLIDE));
        while blocked - clear > precision {
            let metres = clear.midpoint(blocked);
            let point = start.move_towards(rail_end, metres);
            let mut kept = self.legs[rail].clone();
            kept.retain(|it| it.hit.point.distance(start) > metres);
            let ends = if toward == Toward::Ear { [pivot, point] } else { [point, pivot] };
            let least = self.share_around(corner) / share_through(&kept);
            match self.shortcut(ends, least, physics) {
                Some(obstacles) => {
                    (self.points[corner], self.legs[rail], self.legs[swung]) =
                        (point, kept, obstacles);
                    clear = metres;
                }
                None => blocked = metres,
            }
        }
    }

    /// Makes two of a corner that touches nothing, because each of its legs grazes another wall.
    fn split(&mut self, corner: usize, precision: f32, physics: &mut dyn Physics) {
        let at = self.points[corner];
        let [back, on] = [corner - 1, corner + 1].map(|it| self.points[it] - at);
        let room = back.length().min(on.length());
        let [back, on] = [back, on].map(Vec3::normalize_or_zero);
        // A cut from this far along each leg saves `precision` metres.
        let metres = precision / (2.0 - back.distance(on));
        let ends = [at + back * metres, at + on * metres];
        let is_beyond = |it: &Obstacle| it.hit.point.distance(at) > metres;
        if (0.0..room).contains(&metres)
            && self.legs[corner - 1..=corner].iter().flatten().all(is_beyond)
            && let Some(cut) = self.shortcut(ends, 1.0, physics)
        {
            self.points.splice(corner..=corner, ends);
            self.legs.insert(corner, cut);
            self.slide(corner, Toward::Source, precision, physics);
            self.slide(corner + 1, Toward::Ear, precision, physics);
        }
    }

    fn share_around(&self, corner: usize) -> f32 {
        share_through(&self.legs[corner - 1]) * share_through(&self.legs[corner])
    }

    /// The obstacles on a line, if they let at least the share `least` through.
    fn shortcut(
        &self,
        ends: [Vec3; 2],
        least: f32,
        physics: &mut dyn Physics,
    ) -> Option<Obstacles> {
        // Sliding a clear leg seldom meets a hairline, but a leg through a door would slide until it did.
        match least < 1.0 {
            true => self.medium.obstacles_or_hairline(
                ends,
                self.listener,
                physics,
                lets_less_through(least),
            ),
            false => self.medium.obstacles(ends, self.listener, physics, lets_less_through(least)),
        }
        .ok()
    }
}

fn lets_less_through(least: f32) -> impl Fn(&[Obstacle]) -> bool {
    const ROUNDING: f32 = 0.999;
    move |found| share_through(found) < least * ROUNDING
}
