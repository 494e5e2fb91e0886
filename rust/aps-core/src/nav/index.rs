//! Finds polygons and edges by where they are.

use std::ops::ControlFlow;

use glam::Vec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::Reach;
use super::polygon::{Polygon, WORLD_LIMIT, is_in_world};
use crate::Budget;

/// How many polygons can be measured for one unit of budget.
const POLYGONS_PER_UNIT: u32 = 12;

/// The bounding boxes of numbered shapes.
pub(super) struct Index(RTree<GeomWithData<Rectangle<[f32; 3]>, usize>>);

/// A point on the ground.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub polygon: usize,
    pub point: Vec3,
}

impl Index {
    pub fn of<'a>(shapes: impl Iterator<Item = &'a [Vec3]>) -> Self {
        let entries = shapes.enumerate().map(|(number, points)| {
            let low = points.iter().copied().fold(Vec3::MAX, Vec3::min);
            let high = points.iter().copied().fold(Vec3::MIN, Vec3::max);
            GeomWithData::new(Rectangle::from_corners(low.into(), high.into()), number)
        });
        Self(RTree::bulk_load(entries.collect()))
    }

    /// Visits each shape whose box touches this one.
    pub fn visit(&self, center: Vec3, half_size: Vec3, mut visit: impl FnMut(usize)) {
        let bounds = AABB::from_corners((center - half_size).into(), (center + half_size).into());
        let _ = self.0.locate_in_envelope_intersecting_int(bounds, |entry| {
            visit(entry.data);
            ControlFlow::<()>::Continue(())
        });
    }

    /// The nearest place within reach, on the polygons that the index was made from and that
    /// `counts` accepts.
    pub fn nearest(
        &self,
        polygons: &[Polygon],
        point: Vec3,
        reach: Reach,
        counts: impl Fn(&Polygon) -> bool,
        budget: &mut Budget,
    ) -> Option<Place> {
        if !(is_in_world(point) && reach.allows(Vec3::ZERO)) {
            return None;
        }
        let limit = (Vec3::new(reach.across, reach.vertical, reach.across) + 1e-3)
            .min(Vec3::splat(2.0 * WORLD_LIMIT));
        let mut best: Option<(f32, Place)> = None;
        let mut measured = 0;
        // Most points are on or near the ground, so a small box is tried first.
        let mut radius = 0.75;
        loop {
            self.visit(point, limit.min(Vec3::splat(radius)), |number| {
                let polygon = &polygons[number];
                measured += 1;
                if !counts(polygon) {
                    return;
                }
                let in_reach = |at: &Vec3| reach.allows(*at - point);
                let nearest = Some(polygon.nearest(point)).filter(in_reach);
                // On a slope the nearest point is off to one side, perhaps too far.
                let Some(at) = nearest.or_else(|| polygon.plumb(point).filter(in_reach)) else {
                    return;
                };
                let distance = at.distance(point);
                if best.is_none_or(|(least, place)| (distance, number) < (least, place.polygon)) {
                    best = Some((distance, Place { polygon: number, point: at }));
                }
            });
            if radius >= limit.max_element() || best.is_some_and(|(least, _)| least <= radius) {
                budget.spend(1 + measured / POLYGONS_PER_UNIT);
                return best.map(|(_, place)| place);
            }
            radius = best.map_or(radius * 3.0, |(least, _)| least);
        }
    }
}
