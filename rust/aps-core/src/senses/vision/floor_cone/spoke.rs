//! One direction of a floor cone.

use glam::{Vec2, Vec3, vec2, vec3};
use smallvec::SmallVec;

use super::ConeBand;
use crate::physics::{Floor, Section};

/// Metres between the places at which a spoke is sampled.
const SPACING: f32 = 2.0;
/// The error that is allowed in an edge, in metres.
const TOLERANCE: f32 = 0.04;
/// A band that is shorter than this, in metres, becomes part of its neighbour.
const SLIVER: f32 = 0.1;
/// A patch that is smaller than this, in square metres, may be drawn in the wrong band.
const SLIGHT_AREA: f32 = 0.08;

/// The parts of the floor, in one direction, where someone gets noticed.
pub(super) struct Spoke {
    pub direction: Vec2,
    pub spans: Vec<Span>,
}

/// An unbroken run of one band, as points of a section. It has two points or more.
pub(super) struct Span {
    pub band: ConeBand,
    pub points: SmallVec<[Vec2; 4]>,
}

/// A span, and the direction that it lies in.
#[derive(Clone, Copy)]
pub(super) struct Strand<'a> {
    pub direction: Vec2,
    pub span: &'a Span,
}

impl Spoke {
    /// `band_at` says who gets noticed with their feet at an offset from the eyes.
    pub fn new(
        direction: Vec2,
        section: &Section,
        mut band_at: impl FnMut(Vec3) -> Option<ConeBand>,
    ) -> Self {
        let mut spans = Vec::new();
        for floor in &section.floors {
            let mut band_at = |distance| band_at(place(direction, floor.at(distance)));
            let starts = band_starts(floor, &section.ends, &mut band_at);
            let ends = starts.iter().skip(1).map(|start| start.0).chain([floor.end().x]);
            spans.extend(starts.iter().zip(ends).filter_map(|(&(from, band), to)| {
                Some(Span { band: band?, points: floor.outline(from, to) })
            }));
        }
        Self { direction, spans }
    }

    pub fn strands(&self) -> impl Iterator<Item = Strand<'_>> {
        self.spans.iter().map(|span| Strand { direction: self.direction, span })
    }

    /// Whether the wedge between two spokes is so plain or so narrow that no spoke need go in it.
    pub fn is_near(&self, other: &Self) -> bool {
        self.has_bands_of(other) && self.strands().zip(other.strands()).all(|(a, b)| a.is_near(b))
    }

    /// Whether the ends of this spoke's bands lie on straight lines between those of two neighbours.
    pub fn lies_between(&self, left: &Self, right: &Self) -> bool {
        let mut trios = self.strands().zip(left.strands().zip(right.strands()));
        self.has_bands_of(left)
            && self.has_bands_of(right)
            && trios.all(|(own, (left, right))| own.lies_between(left, right))
    }

    fn has_bands_of(&self, other: &Self) -> bool {
        self.spans.iter().map(|span| span.band).eq(other.spans.iter().map(|span| span.band))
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

    fn is_near(self, other: Self) -> bool {
        let angle = self.direction.distance(other.direction);
        let is_slight = |(a, b): (Vec2, Vec2)| {
            let (length, width) = (a.distance(b), a.x.max(b.x) * angle);
            length.min(width) < 1.5 * TOLERANCE || length * width < SLIGHT_AREA
        };
        self.ends().into_iter().zip(other.ends()).all(is_slight)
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

type Sample = (f32, Option<ConeBand>);

/// The distances at which each band begins along a floor. It is also sampled just past each of `ends`.
fn band_starts(
    floor: &Floor,
    ends: &[f32],
    band_at: &mut impl FnMut(f32) -> Option<ConeBand>,
) -> SmallVec<[Sample; 4]> {
    let (start, end) = (floor.start().x, floor.end().x);
    // The direction to a point straight below the eyes says nothing of its spoke.
    let mut near = (start, band_at((start + TOLERANCE).min(end)));
    let mut starts: SmallVec<[Sample; 4]> = SmallVec::from_slice(&[near]);
    while near.0 < end - SLIVER {
        let past_cover = ends.iter().find(|&&it| it > near.0).map_or(end, |it| it + TOLERANCE);
        // Close to the eyes, bands are short, since the angle down to a body changes fast.
        let stride = near.0.clamp(SPACING / 4.0, SPACING);
        let distance = (near.0 + stride).min(past_cover).min(end - TOLERANCE);
        let mut far = (distance, band_at(distance));
        while far.1 != near.1 && far.0 - near.0 > TOLERANCE / 2.0 {
            let middle = near.0.midpoint(far.0);
            let middle = (middle, band_at(middle));
            *(if middle.1 == near.1 { &mut near } else { &mut far }) = middle;
        }
        if far.1 != near.1 && far.0 < end - SLIVER {
            match &mut starts[..] {
                // The cone's outer edge stays where it is, so that the floor beyond it is safe.
                [_, .., sliver] if far.0 - sliver.0 < SLIVER && far.1.is_none() => *sliver = far,
                [.., sliver] if far.0 - sliver.0 < SLIVER => sliver.1 = far.1,
                _ => starts.push(far),
            }
            starts.dedup_by_key(|start| start.1);
        }
        near = far;
    }
    starts
}
