//! Polygons in a 2D world's plane.

use glam::Vec2;

/// The edges of a light occluder that cast no shadow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Cull {
    /// Every edge casts one.
    #[default]
    Nothing,
    /// Those that run clockwise on the screen, as seen from the light.
    Clockwise,
    /// The others.
    CounterClockwise,
}

/// Whether an occluder with these points shades `to` from a light at `from`.
pub fn casts_shadow(points: &[Vec2], is_closed: bool, cull: Cull, line: [Vec2; 2]) -> bool {
    let count = points.len().saturating_sub(usize::from(!is_closed));
    edges(points).take(count).any(|edge| {
        let is_clockwise = (edge[0] - line[0]).perp_dot(edge[1] - line[0]) > 0.0;
        let culled = if is_clockwise { Cull::Clockwise } else { Cull::CounterClockwise };
        cull != culled && crossing(edge, line).is_some()
    })
}

pub(super) fn edges(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// The share of the way along a line at which it crosses an edge.
pub(super) fn crossing([a, b]: [Vec2; 2], [from, to]: [Vec2; 2]) -> Option<f32> {
    /// Rounding must not let a line slip between two edges that share a corner.
    const SLACK: f32 = 1e-4;
    let across = (to - from).perp_dot(b - a);
    let [on_line, on_edge] = [b - a, to - from].map(|it| (a - from).perp_dot(it) / across);
    ((0.0..=1.0).contains(&on_line) && (-SLACK..=1.0 + SLACK).contains(&on_edge)).then_some(on_line)
}

pub(super) fn holds(points: &[Vec2], point: Vec2) -> bool {
    let is_to_the_right = |&[a, b]: &[Vec2; 2]| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(points).filter(is_to_the_right).count() % 2 == 1
}
