//! The triangles around a set of points.

use glam::{DVec3, Vec3};

/// Points that lie in one plane are given this thickness, in metres.
const THINNEST: f64 = 1e-3;
/// Rounding must not put a point outside a face that it lies in.
const FLUSH: f64 = 1e-11;

/// The faces of the convex hull, anticlockwise from outside. Points in a line have none.
pub(super) fn hull(points: &[Vec3]) -> Vec<[Vec3; 3]> {
    let mut points: Vec<_> =
        points.iter().filter(|it| it.is_finite()).map(|it| it.as_dvec3()).collect();
    let Some([a, b, c, d]) = tetrahedron(&mut points) else { return Vec::new() };
    let mut faces = vec![[a, b, c], [b, a, d], [c, b, d], [a, c, d]];
    let mut edges = Vec::new();
    for (index, &point) in points.iter().enumerate() {
        let sees = |face: &mut [usize; 3]| height(face.map(|it| points[it]), point) > FLUSH;
        edges.clear();
        edges.extend(faces.extract_if(.., sees).flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]));
        let rim = edges.iter().filter(|&&[from, to]| !edges.contains(&[to, from]));
        faces.extend(rim.map(|&[from, to]| [from, to, index]));
        // No hull has this many faces, unless rounding has torn it.
        if faces.len() > 4 * points.len() {
            break;
        }
    }
    faces.into_iter().map(|face| face.map(|it| points[it].as_vec3())).collect()
}

/// Four points that are far apart. The last is behind the face of the first three.
fn tetrahedron(points: &mut Vec<DVec3>) -> Option<[usize; 4]> {
    let furthest = |measure: &dyn Fn(DVec3) -> f64| {
        (0..points.len()).max_by(|&a, &b| measure(points[a]).total_cmp(&measure(points[b])))
    };
    let first = *points.first()?;
    let b = furthest(&|it| it.distance_squared(first))?;
    let c = furthest(&|it| (it - first).cross(points[b] - first).length_squared())?;
    let normal = (points[b] - first).cross(points[c] - first).try_normalize()?;
    let d = furthest(&|it| normal.dot(it - first).abs())?;
    let depth = normal.dot(points[d] - first);
    if depth.abs() < THINNEST / 2.0 {
        points.push((first + points[b] + points[c]) / 3.0 - normal * THINNEST);
        return Some([0, b, c, points.len() - 1]);
    }
    Some(if depth < 0.0 { [0, b, c, d] } else { [0, c, b, d] })
}

fn height([a, b, c]: [DVec3; 3], point: DVec3) -> f64 {
    (b - a).cross(c - a).dot(point - a)
}
