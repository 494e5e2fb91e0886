//! One direction of a floor cone, and the triangles between two directions.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use smallvec::{SmallVec, smallvec};

use super::ConeBand;
use crate::physics::{Section, Stretch};

/// Metres between the places at which a spoke is sampled.
const SPACING: f32 = 2.5;
/// The error that is allowed in an edge, in metres.
const TOLERANCE: f32 = 0.04;
/// A band that is shorter than this, in metres, becomes part of its neighbour.
const SLIVER: f32 = 0.1;
/// A patch that is smaller than this, in square metres, may be drawn in the wrong band.
const SLIGHT_AREA: f32 = 0.08;
/// The cone runs on over a step that is lower than this, in metres.
const STAIR: f32 = 0.1;
/// Rolling ground bulges between spokes, so the cone is raised by this many metres on a slope.
const BULGE: f32 = 0.1;

/// A piece of a floor cone. Its corners are relative to the eyes, and clockwise from above.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Triangle {
    pub corners: [Vec3; 3],
    pub band: ConeBand,
}

impl Triangle {
    /// How far a point is above the triangle, if it is over or under it.
    pub(super) fn height_of(&self, point: Vec3) -> Option<f32> {
        let [a, b, c] = self.corners.map(|corner| corner - point);
        let weights =
            Vec3::new(b.xz().perp_dot(c.xz()), c.xz().perp_dot(a.xz()), a.xz().perp_dot(b.xz()));
        (weights.min_element() >= 0.0 && weights.element_sum() > 0.0)
            .then(|| -weights.dot(Vec3::new(a.y, b.y, c.y)) / weights.element_sum())
    }
}

/// The parts of the floor, in one direction, where someone gets noticed.
pub(super) struct Spoke {
    direction: Vec3,
    spans: SmallVec<[Span; 3]>,
}

/// An unbroken run of one band, as points of a section. It has two points or more.
struct Span {
    band: ConeBand,
    points: SmallVec<[Vec2; 4]>,
}

impl Span {
    fn raise_slopes(&mut self) {
        let is_sloped = |piece: &[Vec2]| {
            piece[1].x - piece[0].x > SLIVER && (piece[1].y - piece[0].y).abs() > TOLERANCE / 4.0
        };
        let mut pieces = self.points.windows(2);
        if let Some((first, last)) =
            pieces.clone().position(is_sloped).zip(pieces.rposition(is_sloped))
        {
            self.points[first..=last + 1].iter_mut().for_each(|point| point.y += BULGE);
        }
    }

    fn ends(&self) -> [Vec2; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }
}

impl Spoke {
    pub fn empty(direction: Vec3) -> Self {
        Self { direction, spans: SmallVec::new() }
    }

    /// `band_at` says who gets noticed at a distance along a stretch.
    pub fn new(
        direction: Vec3,
        section: &Section,
        mut band_at: impl FnMut(&Stretch, f32) -> Option<ConeBand>,
    ) -> Self {
        let mut spoke = Self::empty(direction);
        for stretch in section.stretches() {
            let starts = band_starts(stretch, &mut |distance| band_at(stretch, distance));
            let ends = starts.iter().skip(1).map(|start| start.0).chain([stretch.to.x]);
            for (&(from, band), to) in starts.iter().zip(ends) {
                band.into_iter().for_each(|band| spoke.add(band, stretch.at(from), stretch.at(to)));
            }
        }
        spoke.spans.iter_mut().for_each(Span::raise_slopes);
        spoke
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Whether the wedge between two spokes is so plain or so narrow that no spoke need go in it.
    pub fn is_near(&self, other: &Self) -> bool {
        let angle = self.direction.distance(other.direction);
        let is_slight = |(a, b): (Vec2, Vec2)| {
            let (length, width) = (a.distance(b), a.x.max(b.x) * angle);
            length.min(width) < 1.5 * TOLERANCE || length * width < SLIGHT_AREA
        };
        self.has_bands_of(other) && self.ends().zip(other.ends()).all(is_slight)
    }

    /// Whether the ends of this spoke's bands lie on straight lines between those of two neighbours.
    pub fn lies_between(&self, left: &Self, right: &Self) -> bool {
        let is_on_line = |((a, b), own): ((Vec2, Vec2), Vec2)| {
            // Rolling ground is not worth more spokes.
            let [a, b, own] = [(left, a), (right, b), (self, own)]
                .map(|(it, end)| it.place(end * vec2(1.0, 0.4)));
            (own - a).reject_from_normalized((b - a).normalize_or_zero()).length() < TOLERANCE
                && (own - a).dot(own - b) < TOLERANCE
                && own.distance(a.midpoint(b)) < a.distance(b) / 3.0 + TOLERANCE
        };
        self.has_bands_of(left)
            && self.has_bands_of(right)
            && left.ends().zip(right.ends()).zip(self.ends()).all(is_on_line)
    }

    /// Covers the wedge between this spoke and the next. If their bands differ, this spoke's are used.
    pub fn join(&self, next: &Self, triangles: &mut Vec<Triangle>) {
        let far_side = if self.has_bands_of(next) { next } else { self };
        for (Span { band, points: left }, right) in self.spans.iter().zip(&far_side.spans) {
            let (mut left, mut right) = (&left[..], &right.points[..]);
            while left.len() + right.len() > 2 {
                let (a, b) = (self.place(left[0]), next.place(right[0]));
                let diagonal = |side: &[Vec2], other: &[Vec2]| {
                    side.get(1).map_or(f32::MAX, |point| (point.x - other[0].x).abs())
                };
                let c = if diagonal(left, right) < diagonal(right, left) {
                    left = &left[1..];
                    self.place(left[0])
                } else {
                    right = &right[1..];
                    next.place(right[0])
                };
                if a != b {
                    triangles.push(Triangle { corners: [a, c, b], band: *band });
                }
            }
        }
    }

    fn add(&mut self, band: ConeBand, from: Vec2, to: Vec2) {
        let is_joined = |span: &&mut Span| {
            let gap = (from - span.ends()[1]).abs();
            span.band == band && gap.x < SLIVER && gap.y < STAIR
        };
        match self.spans.last_mut().filter(is_joined) {
            Some(span) if span.ends()[1] == from => span.points.push(to),
            Some(span) => span.points.extend([from, to]),
            None => self.spans.push(Span { band, points: smallvec![from, to] }),
        }
    }

    fn has_bands_of(&self, other: &Self) -> bool {
        self.spans.iter().map(|span| span.band).eq(other.spans.iter().map(|span| span.band))
    }

    fn ends(&self) -> impl Iterator<Item = Vec2> {
        self.spans.iter().flat_map(Span::ends)
    }

    fn place(&self, point: Vec2) -> Vec3 {
        self.direction * point.x + Vec3::Y * point.y
    }
}

type Sample = (f32, Option<ConeBand>);

/// The distances at which each band begins along a stretch.
fn band_starts(
    stretch: &Stretch,
    band_at: &mut impl FnMut(f32) -> Option<ConeBand>,
) -> SmallVec<[Sample; 4]> {
    let (start, end) = (stretch.from.x, stretch.to.x);
    // The direction to a point straight below the eyes says nothing of its spoke.
    let mut near = (start, band_at(start.max(TOLERANCE).min(end)));
    let mut starts: SmallVec<[Sample; 4]> = smallvec![near];
    while near.0 < end {
        // Close to the eyes, bands are short, since the angle down to a body changes fast.
        let distance = (near.0 + near.0.clamp(SPACING / 4.0, SPACING)).min(end);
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
        }
        near = far;
    }
    starts
}
