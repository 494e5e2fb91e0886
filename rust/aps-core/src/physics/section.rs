//! The floors along one direction from a pair of eyes.
//!
//! A point in a section is a `Vec2`: metres from the eyes along the ground, and metres above the eyes.

use glam::{FloatExt, Vec2, vec2};
use smallvec::{SmallVec, smallvec};

/// A floor that begins more than this many metres above the eyes is a roof or the top of a wall, unless
/// steps lead to it.
pub(super) const HIGHEST_LEDGE: f32 = 0.7;
/// The longest and highest step of a stair, in metres.
const STEP: Vec2 = vec2(0.3, 0.45);
/// A floor runs on over a crack and a bump of this size, in metres.
const SEAM: Vec2 = vec2(0.05, 0.04);
/// A floor's outline strays from the real floor by this many metres at most.
const TOLERANCE: f32 = 0.02;
/// Lengths under this many metres come from rounding.
const SLIGHT: f32 = 1e-3;

/// A straight piece of floor.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub from: Vec2,
    pub to: Vec2,
}

/// An unbroken floor, as two points or more, nearest first.
pub(crate) struct Floor(SmallVec<[Vec2; 4]>);

/// The floors along one direction. It keeps its memory from one direction to the next.
#[derive(Default)]
pub(crate) struct Section {
    /// The floors that someone could stand on, in the order that they begin.
    pub floors: Vec<Floor>,
    /// The distance at which each surface ends, in order. Shadows are deepest just past these.
    pub ends: Vec<f32>,
    stretches: Vec<Stretch>,
    /// The index of a stretch, and the distances between which it has no room above it.
    covered: Vec<(usize, [f32; 2])>,
}

impl Stretch {
    /// The part between two distances, if there is one.
    pub fn between(&self, from: f32, to: f32) -> Option<Self> {
        if from <= self.from.x && self.to.x <= to {
            return (self.to.x - self.from.x > SLIGHT).then_some(*self);
        }
        let (from, to) = (from.max(self.from.x), to.min(self.to.x));
        (to - from > SLIGHT).then(|| Self { from: self.at(from), to: self.at(to) })
    }

    fn at(&self, distance: f32) -> Vec2 {
        vec2(distance, distance.remap(self.from.x, self.to.x, self.from.y, self.to.y))
    }

    /// The distances between which another stretch is from `least` to `most` metres above this one.
    fn under(&self, other: &Self, least: f32, most: f32) -> Option<[f32; 2]> {
        let (from, to) = (self.from.x.max(other.from.x), self.to.x.min(other.to.x));
        let [near, far] = [from, to].map(|it| other.at(it).y - self.at(it).y);
        if (near - far).abs() < SLIGHT / 10.0 {
            return (least..most).contains(&near).then_some([from, to]);
        }
        let [a, b] = [least, most].map(|gap| gap.remap(near, far, from, to));
        Some([a.min(b).max(from), a.max(b).min(to)]).filter(|it| it[0] < it[1])
    }
}

impl Floor {
    pub fn start(&self) -> Vec2 {
        self.0[0]
    }

    pub fn end(&self) -> Vec2 {
        self.0[self.0.len() - 1]
    }

    /// The point of the floor at this distance.
    pub fn at(&self, distance: f32) -> Vec2 {
        if let [from, to] = self.0[..] {
            return Stretch { from, to }.at(distance);
        }
        let next = self.0.partition_point(|it| it.x < distance).clamp(1, self.0.len() - 1);
        Stretch { from: self.0[next - 1], to: self.0[next] }.at(distance)
    }

    /// The floor between two distances, with no more points than it needs.
    pub fn outline(&self, from: f32, to: f32) -> SmallVec<[Vec2; 4]> {
        let mut points: SmallVec<[Vec2; 4]> = smallvec![self.at(from)];
        // The slopes from the last kept point that pass close to every point since.
        let (mut least, mut most, mut last) = (f32::MIN, f32::MAX, points[0]);
        let inner = self.0.iter().copied().filter(|it| from + SLIGHT < it.x && it.x < to - SLIGHT);
        for point in inner.chain([self.at(to)]) {
            let mut offset = point - points[points.len() - 1];
            if offset.y < least * offset.x || offset.y > most * offset.x {
                points.push(last);
                (least, most, offset) = (f32::MIN, f32::MAX, point - last);
            }
            least = least.max((offset.y - TOLERANCE) / offset.x);
            most = most.min((offset.y + TOLERANCE) / offset.x);
            last = point;
        }
        points.push(last);
        points
    }

    fn leads_to(&self, point: Vec2, within: Vec2) -> bool {
        (point - self.end()).abs().cmplt(within).all()
    }
}

impl Section {
    /// Finds the floors among these stretches, where no other is less than `headroom` metres above.
    pub fn cut(&mut self, stretches: impl Iterator<Item = Stretch>, headroom: f32) {
        self.stretches.clear();
        self.stretches.extend(stretches);
        self.sort();
        self.remove_covered(headroom);
        self.floors.clear();
        for &Stretch { from, to } in &self.stretches {
            match self.floors.iter_mut().rfind(|it| it.leads_to(from, SEAM)) {
                Some(floor) if to.x > floor.end().x + SLIGHT => floor.0.push(to),
                Some(_) => {}
                None => self.floors.push(Floor(smallvec![from, to])),
            }
        }
        self.ends.clear();
        self.ends.extend(self.floors.iter().map(|floor| floor.end().x));
        self.ends.sort_unstable_by(f32::total_cmp);
        let mut kept = 0;
        for index in 0..self.floors.len() {
            let start = self.floors[index].start();
            let has_steps = || self.floors[..kept].iter().any(|it| it.leads_to(start, STEP));
            if start.y < HIGHEST_LEDGE || has_steps() {
                self.floors.swap(kept, index);
                kept += 1;
            }
        }
        self.floors.truncate(kept);
    }

    fn sort(&mut self) {
        self.stretches.sort_unstable_by(|a, b| a.from.x.total_cmp(&b.from.x));
    }

    fn remove_covered(&mut self, headroom: f32) {
        let Self { stretches, covered, .. } = self;
        covered.clear();
        for (first, a) in stretches.iter().enumerate() {
            let later = stretches.iter().enumerate().skip(first + 1);
            for (second, b) in later.take_while(|(_, b)| b.from.x < a.to.x - SLIGHT) {
                // Of two floors at one height, the first stays.
                covered.extend(a.under(b, SLIGHT, headroom).map(|it| (first, it)));
                covered.extend(b.under(a, -SLIGHT, headroom).map(|it| (second, it)));
            }
        }
        if covered.is_empty() {
            return;
        }
        // Last first, so that removing a stretch moves none that is still to be cut.
        covered.sort_unstable_by(|a, b| b.0.cmp(&a.0).then(a.1[0].total_cmp(&b.1[0])));
        for cuts in covered.chunk_by(|a, b| a.0 == b.0) {
            let (whole, mut from) = (stretches.swap_remove(cuts[0].0), 0.0);
            for &(_, [start, end]) in cuts {
                stretches.extend(whole.between(from, start));
                from = end.max(from);
            }
            stretches.extend(whole.between(from, f32::MAX));
        }
        self.sort();
    }
}
