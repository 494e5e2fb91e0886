//! One direction of a floor cone.

use std::ops::Range;

use glam::{Vec2, Vec3, vec2, vec3};
use smallvec::SmallVec;

use super::ConeBand;
use super::view::{Known, Noticed};
use crate::physics::{Floor, Section};

/// Metres between the places at which a spoke is sampled.
const SPACING: f32 = 2.0;
/// The error that is allowed in an edge, in metres.
const TOLERANCE: f32 = 0.04;
/// A band that is shorter than this, in metres, becomes part of its neighbour.
const SLIVER: f32 = 0.1;
/// A patch that is smaller than this, in square metres, may be drawn in the wrong band.
const SLIGHT_AREA: f32 = 0.12;

/// The parts of the floor, in one direction, where someone gets noticed.
pub(super) struct Spoke {
    pub direction: Vec2,
    pub spans: Vec<Span>,
}

/// An unbroken run of one band, as points of a section. It has two points or more.
pub(super) struct Span {
    pub band: ConeBand,
    pub points: SmallVec<[Vec2; 4]>,
    from: f32,
    to: f32,
    /// The heights at which a floor in the next spoke is taken to be this floor.
    heights: Range<f32>,
}

/// A span, and the direction that it lies in.
#[derive(Clone, Copy)]
pub(super) struct Strand<'a> {
    pub direction: Vec2,
    pub span: &'a Span,
}

impl Spoke {
    /// `test` says who gets noticed with their feet at an offset from the eyes. It is not asked what the
    /// spokes `beside` this one agree on.
    pub fn new(
        direction: Vec2,
        section: &Section,
        beside: Option<[&Self; 2]>,
        mut test: impl FnMut(Vec3, Known) -> Noticed,
    ) -> Self {
        let mut spans = Vec::new();
        let spread = beside.map_or(0.0, |[left, right]| left.direction.distance(right.direction));
        for floor in &section.floors {
            let mut noticed_at = |distance: f32, mut known: Known| {
                let point = floor.at(distance);
                if let Some(beside) = beside {
                    // The corner of a shadow can reach this far between two spokes.
                    let margin = TOLERANCE / 2.0 + distance * spread / 2.0;
                    let left = beside[0].known_around(point, margin);
                    if left != [None; 2] {
                        let right = beside[1].known_around(point, margin);
                        let agreed =
                            |it: usize| known[it].or(left[it].filter(|_| left[it] == right[it]));
                        known = [agreed(0), agreed(1)];
                    }
                }
                match known {
                    [Some(low), Some(tall)] => [low, tall],
                    _ => test(place(direction, point), known),
                }
            };
            let starts = band_starts(floor, &section.ends, &mut noticed_at);
            let ends = starts.iter().skip(1).map(|start| start.0).chain([floor.end().x]);
            spans.extend(starts.iter().zip(ends).filter_map(|(&(from, noticed), to)| {
                Some(Span::new(ConeBand::of(noticed)?, floor.outline(from, to)))
            }));
        }
        Self { direction, spans }
    }

    /// What holds all the way from `margin` metres before a point of the floor to as far past it.
    fn known_around(&self, point: Vec2, margin: f32) -> Known {
        let (from, to) = ((point.x - margin).max(0.0), point.x + margin);
        let (mut low, mut tall, mut has_other_floor) = (0.0, 0.0, false);
        for span in self.spans.iter().filter(|it| it.from < to && from < it.to) {
            if !span.heights.contains(&point.y) {
                has_other_floor = true;
                continue;
            }
            let (length, noticed) = (span.to.min(to) - span.from.max(from), span.band.noticed());
            low += if noticed[0] { length } else { 0.0 };
            tall += if noticed[1] { length } else { 0.0 };
        }
        // What looks like another floor may be this one, on a slope.
        let is_sure =
            |it: f32| if it == 0.0 { !has_other_floor } else { (it - (to - from)).abs() < 1e-4 };
        let known = |it: f32| is_sure(it).then_some(it > 0.0);
        [known(low), known(tall)]
    }

    pub fn strands(&self) -> impl Iterator<Item = Strand<'_>> {
        self.spans.iter().map(|span| Strand { direction: self.direction, span })
    }

    /// Whether the wedge between two spokes is so plain or so narrow that no spoke need go in it.
    pub fn is_near(&self, other: &Self) -> bool {
        let area = |from: f32, to: f32| (to * to - from * from).max(0.0) / 2.0;
        let mut unlike: f32 =
            self.spans.iter().chain(&other.spans).map(|it| area(it.from, it.to)).sum();
        for a in &self.spans {
            for b in other.spans.iter().filter(|b| a.band == b.band && a.is_level_with(b)) {
                unlike -= 2.0 * area(a.from.max(b.from), a.to.min(b.to));
            }
        }
        // Bands that differ meet in a step, which shows more than a slanted edge does.
        let slight = if self.has_bands_of(other) { SLIGHT_AREA } else { SLIGHT_AREA / 4.0 };
        unlike.abs() * self.direction.distance(other.direction) < slight
    }

    /// Whether the ends of this spoke's bands lie on straight lines between those of two neighbours.
    pub fn lies_between(&self, left: &Self, right: &Self) -> bool {
        let mut trios = self.strands().zip(left.strands().zip(right.strands()));
        self.has_bands_of(left)
            && self.has_bands_of(right)
            && trios.all(|(own, (left, right))| own.lies_between(left, right))
    }

    pub fn has_bands_of(&self, other: &Self) -> bool {
        self.spans.iter().map(|span| span.band).eq(other.spans.iter().map(|span| span.band))
    }
}

impl Span {
    fn new(band: ConeBand, points: SmallVec<[Vec2; 4]>) -> Self {
        const SAME_FLOOR: f32 = 0.3;
        let (least, most) =
            points.iter().fold((Vec2::MAX, Vec2::MIN), |all, &it| (all.0.min(it), all.1.max(it)));
        Self {
            band,
            points,
            from: least.x,
            to: most.x,
            heights: least.y - SAME_FLOOR..most.y + SAME_FLOOR,
        }
    }

    fn is_level_with(&self, other: &Self) -> bool {
        const STEP: f32 = 0.15;
        (self.points[0].y - other.points[0].y).abs() < STEP + (self.from - other.from).abs() / 4.0
    }
}

impl<'a> Strand<'a> {
    /// The offset from the eyes of each point.
    pub fn places(self) -> impl Iterator<Item = Vec3> + 'a {
        self.span.points.iter().map(move |&point| place(self.direction, point))
    }

    /// Whether two strands in neighbouring spokes are parts of one patch of floor.
    pub fn continues(self, other: Self) -> bool {
        const STEEPEST: f32 = 1.2;
        let ([a, b], [c, d]) = (self.ends(), other.ends());
        let width = b.x * self.direction.distance(other.direction);
        let is_level = |(a, b): (Vec2, Vec2)| {
            (a.y - b.y).abs() < TOLERANCE + STEEPEST * (width + (a.x - b.x).abs())
        };
        self.span.band == other.span.band
            && a.x.max(c.x) < b.x.min(d.x) + width
            && [(a, c), (b, d)].into_iter().all(is_level)
    }

    /// Whether this is a plain, level strand on the straight edges between two others.
    pub fn adds_nothing_to(self, left: Self, right: Self) -> bool {
        [self, left, right].iter().all(|it| it.span.points.len() == 2)
            && self.strays(left, right, 1.0).all(|stray| stray < TOLERANCE / 2.0)
    }

    /// Whether two strands begin and end at about the same distances.
    pub fn matches(self, other: Self) -> bool {
        let (a, b) = (self.span, other.span);
        self.continues(other) && (a.from - b.from).abs().max((a.to - b.to).abs()) < SLIVER
    }

    /// The steepest of its long slopes.
    pub fn slope(self) -> f32 {
        let pieces = self.span.points.windows(2).map(|it| it[1] - it[0]);
        pieces.filter(|it| it.x > 1.0).map(|it| it.y.abs() / it.x).fold(0.0, f32::max)
    }

    fn lies_between(self, left: Self, right: Self) -> bool {
        let is_midway = |end: usize| {
            let [a, b, own] = [left, right, self].map(|it| place(it.direction, it.ends()[end]));
            own.distance(a.midpoint(b)) < a.distance(b) / 3.0 + TOLERANCE
        };
        // Rolling ground is not worth more spokes.
        self.strays(left, right, 0.4).all(|stray| stray < TOLERANCE) && (0..2).all(is_midway)
    }

    /// How far each end is from the line between two other strands' ends, with heights scaled.
    fn strays(self, left: Self, right: Self, height_scale: f32) -> impl Iterator<Item = f32> {
        (0..2).map(move |end| {
            let [a, b, own] = [left, right, self]
                .map(|it| place(it.direction, it.ends()[end] * vec2(1.0, height_scale)));
            let along = (own - a).dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE);
            own.distance(a.lerp(b, along.clamp(0.0, 1.0)))
        })
    }

    fn ends(self) -> [Vec2; 2] {
        [self.span.points[0], self.span.points[self.span.points.len() - 1]]
    }
}

fn place(direction: Vec2, point: Vec2) -> Vec3 {
    vec3(direction.x * point.x, point.y, direction.y * point.x)
}

type Sample = (f32, Noticed);

/// The distances at which each band begins along a floor. It is also sampled just past each of `ends`.
fn band_starts(
    floor: &Floor,
    ends: &[f32],
    noticed_at: &mut impl FnMut(f32, Known) -> Noticed,
) -> SmallVec<[Sample; 4]> {
    let (start, end) = (floor.start().x, floor.end().x);
    // The direction to a point straight below the eyes says nothing of its spoke.
    let mut near = (start, noticed_at((start + TOLERANCE).min(end), [None; 2]));
    let mut starts: SmallVec<[Sample; 4]> = SmallVec::from_slice(&[near]);
    while near.0 < end - SLIVER {
        let past_cover = ends.iter().find(|&&it| it > near.0).map_or(end, |it| it + TOLERANCE);
        // Close to the eyes, bands are short, since the angle down to a body changes fast.
        let stride = near.0.clamp(SPACING / 4.0, SPACING);
        let distance = (near.0 + stride).min(past_cover).min(end - TOLERANCE);
        let mut far = (distance, noticed_at(distance, [None; 2]));
        while far.1 != near.1 && far.0 - near.0 > TOLERANCE {
            let middle = near.0.midpoint(far.0);
            let known = |it: usize| (near.1[it] == far.1[it]).then_some(near.1[it]);
            let middle = (middle, noticed_at(middle, [known(0), known(1)]));
            *(if middle.1 == near.1 { &mut near } else { &mut far }) = middle;
        }
        if far.1 != near.1 && far.0 < end - SLIVER {
            let edge = (near.0.midpoint(far.0), far.1);
            match &mut starts[..] {
                // The cone's outer edge stays where it is, so that the floor beyond it is safe.
                [_, .., sliver] if far.0 - sliver.0 < SLIVER && far.1 == [false; 2] => {
                    *sliver = edge
                }
                [.., sliver] if far.0 - sliver.0 < SLIVER => sliver.1 = far.1,
                _ => starts.push(edge),
            }
            starts.dedup_by_key(|start| start.1);
        }
        near = far;
    }
    starts
}
