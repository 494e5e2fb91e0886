//! A small vocabulary for building maps and asking about them.

use std::task::Poll;

use aps_core::base::Budget;
use aps_core::glam::{Vec3, vec3};
use aps_core::nav::{Ground, Link, MapSource, NavMesh, Paths, Reach, Region};

pub const ALL: u32 = u32::MAX;

pub fn at(x: f32, z: f32) -> Vec3 {
    vec3(x, 0.0, z)
}

pub fn rectangle(x: [f32; 2], z: [f32; 2]) -> [Vec3; 4] {
    [at(x[0], z[0]), at(x[1], z[0]), at(x[1], z[1]), at(x[0], z[1])]
}

pub fn region<const N: usize>(polygons: impl IntoIterator<Item = [Vec3; N]>) -> Region {
    let vertices: Vec<Vec3> = polygons.into_iter().flatten().collect();
    let indices: Vec<u32> = (0..vertices.len() as u32).collect();
    let polygons = indices.chunks(N).map(Into::into).collect();
    Region { vertices, polygons, layers: 1, use_edge_connections: true }
}

/// A one-metre square for each dot, with x along a row and z down the rows.
pub fn tiles(rows: &[&str]) -> Region {
    region(
        rows.iter().enumerate().flat_map(|(z, row)| {
            row.match_indices('.').map(move |(x, _)| tile(x as f32, z as f32))
        }),
    )
}

pub fn tile(x: f32, z: f32) -> [Vec3; 4] {
    rectangle([x, x + 1.0], [z, z + 1.0])
}

pub fn mesh(regions: impl Into<Vec<Region>>, links: &[Link]) -> NavMesh {
    NavMesh::build(&MapSource {
        regions: regions.into(),
        links: links.into(),
        ..MapSource::default()
    })
}

pub fn unlimited() -> Budget {
    Budget::UNLIMITED
}

pub fn ask(paths: &mut dyn Paths, to: Vec3) -> Option<f32> {
    match paths.length_to(to, &mut unlimited()) {
        Poll::Ready(length) => length,
        Poll::Pending => panic!("an unlimited budget ran out"),
    }
}

pub fn walk(mesh: &NavMesh, from: Vec3, to: Vec3, layers: u32) -> Option<f32> {
    ask(&mut *mesh.paths_from(from, layers, f32::INFINITY), to)
}

pub fn project(mesh: &NavMesh, point: Vec3, across: f32, vertical: f32) -> Option<Vec3> {
    mesh.project(point, Reach { across, vertical }, ALL, &mut unlimited())
}

#[track_caller]
pub fn assert_length(length: Option<f32>, expected: f32) {
    assert!(length.is_some_and(|it| (it - expected).abs() < 5e-3), "{length:?} is not {expected}");
}
