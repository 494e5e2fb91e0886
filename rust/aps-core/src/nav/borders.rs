//! Finds the stretches of edge that lead nowhere.

use glam::Vec3;

use super::Border;
use super::joins::Joins;
use super::polygon::Polygon;

/// Anything shorter is rounding, in metres.
const SHORTEST: f32 = 0.01;

/// Gives each polygon what is left of its free edges once the bridges are taken away.
pub(super) fn mark(polygons: &mut [Polygon], joins: &Joins) {
    let mut bridges = joins.bridges.iter().filter(|bridge| bridge.is_head_on).peekable();
    for &edge in &joins.free {
        let mut spans = Vec::new();
        while let Some(bridge) = bridges.next_if(|bridge| bridge.from == edge) {
            spans.push(bridge.span);
        }
        spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let polygon = &mut polygons[edge.polygon];
        let ([a, b], outward) = (polygon.edge(edge.start), polygon.outward(edge.start));
        let mut covered = 0.0;
        for [start, end] in spans.into_iter().chain([[1.0, 1.0]]) {
            if (start - covered) * (b - a).with_y(0.0).length() > SHORTEST {
                polygon.borders.push(Border {
                    ends: [a.lerp(b, covered), a.lerp(b, start)],
                    outward: Vec3::new(outward.x, 0.0, outward.y),
                });
            }
            covered = end.max(covered);
        }
    }
}
