//! The triangles of a floor cone, and how they follow the eyes between two sweeps.

use std::ops::Range;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::spoke::{Spoke, Strand};
use super::{ConeBand, ConeView};
use crate::base::Pose;

/// Corners turn with the eyes less and less over this many radians from the cone's sides.
const SIDE: f32 = 0.25;
/// A shape follows the eyes for this many radians and metres at most, or it would fold over or enter walls.
const MOST_TURN: f32 = 0.15;
const MOST_SHIFT: f32 = 0.25;
/// An edge runs straight past this many spokes at most, so that distances stay true along it.
const MOST_SKIPPED: usize = 12;
const WIDEST: f32 = 0.1;

/// A floor cone's triangles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConeShape {
    /// The corners that the triangles share.
    pub corners: Vec<Corner>,
    /// Indexes of corners, clockwise from above.
    pub triangles: Vec<[u32; 3]>,
    /// The steepest slope of the ground, into which a corner could sink as it glides.
    pub slope: f32,
}

/// A corner of a floor cone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    /// Relative to the eyes.
    pub offset: Vec3,
    /// The same for each corner of a triangle.
    pub band: ConeBand,
    /// 1 at the cone's sides, which turn with the eyes, and 0 among its shadows, which do not.
    pub follows: f32,
}

/// How far the eyes have gone since a shape was made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Glide {
    /// Radians about the vertical, from +X toward +Z.
    pub turn: f32,
    /// Along the ground.
    pub shift: Vec3,
}

impl Glide {
    pub(super) fn between(from: Pose, to: Pose) -> Self {
        let [before, after] = [from, to].map(|it| it.forward().xz());
        let is_steep = before.length().min(after.length()) < 0.05;
        let turn = if is_steep { 0.0 } else { before.perp_dot(after).atan2(before.dot(after)) };
        let shift = (to.position - from.position).with_y(0.0).clamp_length_max(MOST_SHIFT);
        Self { turn: turn.clamp(-MOST_TURN, MOST_TURN), shift }
    }

    /// The turn, as a rotation.
    pub fn rotation(&self) -> Quat {
        Quat::from_rotation_y(-self.turn)
    }
}

impl ConeShape {
    /// Covers the floor between each spoke and the next.
    pub(super) fn new(spokes: &[Spoke], view: &ConeView) -> Self {
        let mut shape = Self::default();
        // Each patch of floor that has reached the last spoke, as its strands so far.
        let mut patches: Vec<Vec<Strand>> = Vec::new();
        let follows = following(view);
        for (before, spoke) in spokes.iter().take(1).chain(spokes).zip(spokes) {
            let is_alike = before.has_bands_of(spoke)
                && before.strands().zip(spoke.strands()).all(|(a, b)| a.continues(b));
            let mut open = std::mem::take(&mut patches);
            for strand in spoke.strands() {
                let before =
                    open.iter().position(|it| is_alike || it[it.len() - 1].matches(strand));
                let mut patch = before.map(|index| open.remove(index)).unwrap_or_default();
                patch.push(strand);
                patches.push(patch);
                shape.slope = shape.slope.max(strand.slope());
            }
            // A patch that ends is drawn on to this spoke, or it would leave a crack.
            for mut patch in open {
                patch.push(Strand { direction: spoke.direction, ..patch[patch.len() - 1] });
                shape.cover(&patch, &follows);
            }
        }
        patches.iter().for_each(|patch| shape.cover(patch, &follows));
        shape
    }

    /// How far a point is above each triangle that is over or under it, with that triangle's band.
    pub(super) fn heights_of(
        &self,
        point: Vec3,
        glide: Glide,
    ) -> impl Iterator<Item = (f32, ConeBand)> {
        let rotation = glide.rotation();
        let place = |it: &Corner| it.offset.lerp(rotation * it.offset, it.follows) + glide.shift;
        let places: Vec<_> = self.corners.iter().map(|it| place(it) - point).collect();
        self.triangles.iter().filter_map(move |triangle| {
            let [a, b, c] = triangle.map(|it| places[it as usize]);
            let weights =
                Vec3::from([(b, c), (c, a), (a, b)].map(|it| it.0.xz().perp_dot(it.1.xz())));
            (weights.min_element() >= 0.0 && weights.element_sum() > 0.0).then(|| {
                let height = -weights.dot(Vec3::new(a.y, b.y, c.y)) / weights.element_sum();
                (height, self.corners[triangle[0] as usize].band)
            })
        })
    }

    /// Most spokes are there for the edge of another patch, so a patch skips those that it can.
    fn cover(&mut self, patch: &[Strand], follows: &impl Fn(Vec2) -> f32) {
        let (mut from, mut left) = (0, self.add(patch[0], follows));
        while from + 1 < patch.len() {
            let is_straight = |&to: &usize| {
                let (left, right) = (patch[from], patch[to]);
                left.direction.distance(right.direction) < WIDEST
                    && patch[from + 1..to].iter().all(|it| it.adds_nothing_to(left, right))
            };
            let further = (from + 2..patch.len()).take(MOST_SKIPPED).take_while(is_straight);
            from = further.last().unwrap_or(from + 1);
            let right = self.add(patch[from], follows);
            self.join(left, right.clone());
            left = right;
        }
    }

    fn add(&mut self, strand: Strand, follows: &impl Fn(Vec2) -> f32) -> Range<u32> {
        let (first, band) = (self.corners.len() as u32, strand.span.band);
        let follows = follows(strand.direction);
        self.corners.extend(strand.places().map(|offset| Corner { offset, band, follows }));
        first..self.corners.len() as u32
    }

    fn join(&mut self, mut left: Range<u32>, mut right: Range<u32>) {
        let at = |index: u32| self.corners[index as usize].offset;
        while left.len() + right.len() > 2 {
            let (a, b) = (left.start, right.start);
            let is_left = right.len() == 1
                || (left.len() > 1
                    && at(a + 1).distance_squared(at(b)) < at(b + 1).distance_squared(at(a)));
            let side = if is_left { &mut left } else { &mut right };
            side.start += 1;
            if at(a) != at(b) {
                self.triangles.push([a, side.start, b]);
            }
        }
    }
}

/// How much the corners in a direction turn with the eyes. Distance plays no part, or straight edges would tear.
fn following(view: &ConeView) -> impl Fn(Vec2) -> f32 {
    let (half, gaze) = (view.narrowest_angle(), view.pose().forward().xz().normalize_or(Vec2::X));
    let [inner, outer] = [half - SIDE, half].map(f32::cos);
    move |direction| match half > SIDE {
        true => ((inner - direction.dot(gaze)) / (inner - outer)).clamp(0.0, 1.0),
        false => 1.0,
    }
}
