//! The words that tests of rooms are written in.

use aps_core::acoustics::AcousticSettings;
use aps_core::nav::{MapSource, NavMesh, Region};

use crate::sim::*;

/// The side of a navmesh tile, and the distance that the navmesh keeps from walls, in metres.
pub const TILE: f32 = 0.25;

/// A region of squares of this size, each given by its lowest corner.
pub fn tiles(corners: impl Iterator<Item = Vec3>, size: f32) -> Region {
    let square = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Z, Vec3::Z];
    let vertices: Vec<_> = corners.flat_map(|at| square.map(|corner| at + corner * size)).collect();
    let indices: Vec<u32> = (0..vertices.len() as u32).collect();
    let polygons = indices.chunks(4).map(Into::into).collect();
    Region { vertices, polygons, layers: 1, use_edge_connections: false }
}

pub fn mesh_of(regions: Vec<Region>) -> NavMesh {
    NavMesh::build(&MapSource { regions, ..Default::default() })
}

pub fn listener() -> Profile {
    with_senses(SenseProfile { hearing: tuned(|_| {}), ..Default::default() })
}

impl Sim {
    /// A guard who only listens, in a world with acoustics and no navmesh yet.
    pub fn indoors() -> Self {
        let mut sim = Self::new(listener());
        sim.world.atmosphere.acoustics.push((SpaceId(0), AcousticSettings::default()));
        sim.run(0.2);
        sim
    }

    pub fn acoustics(&mut self) -> &mut AcousticSettings {
        &mut self.world.atmosphere.acoustics[0].1
    }

    /// A wall 3 m high and 0.2 m thick, between two points that share an x or a z.
    pub fn add_partition(&mut self, [x, z]: [f32; 2], [to_x, to_z]: [f32; 2]) -> ObjectId {
        let (from, to) = (vec3(x, 0.0, z), vec3(to_x, 0.0, to_z));
        self.add_wall(from.midpoint(to), (to - from).abs().max(vec3(0.2, 3.0, 0.2))).id
    }

    pub fn solid(&mut self, id: ObjectId) -> &mut crate::level::Solid {
        self.level.solids.iter_mut().find(|solid| solid.id == id).unwrap()
    }

    /// The floor within `reach` of the origin that keeps clear of the solids that are there now.
    /// As in a baked navmesh, open floor has large polygons, and corners only where walls end.
    pub fn floor_region(&self, reach: f32) -> Region {
        let standing = self.level.solids.iter().filter(|it| it.bounds.min.y < 1.0);
        let blocks: Vec<_> = standing.map(|solid| solid.bounds.grown(TILE)).collect();
        let lines = |axis: usize| {
            let ends = blocks.iter().flat_map(|it| [it.min[axis], it.max[axis]]);
            let ends = ends.map(|at| (at.clamp(-reach, reach) * 20.0).round() / 20.0);
            let mut lines: Vec<_> = ends.chain([-reach, reach]).collect();
            lines.sort_by(f32::total_cmp);
            lines.dedup();
            lines
        };
        let (xs, zs, mut region) = (lines(0), lines(2), tiles([].into_iter(), 1.0));
        for (x, z) in xs.windows(2).flat_map(|x| zs.windows(2).map(move |z| (x, z))) {
            let middle = vec3(x[0].midpoint(x[1]), 0.5, z[0].midpoint(z[1]));
            if blocks.iter().all(|block| !block.holds(middle, 0.0)) {
                let first = region.vertices.len() as u32;
                let corners = [(0, 0), (1, 0), (1, 1), (0, 1)];
                region.vertices.extend(corners.map(|(i, j)| vec3(x[i], 0.0, z[j])));
                region.polygons.push((first..first + 4).collect());
            }
        }
        region
    }

    pub fn bake(&mut self, reach: f32) {
        self.navmesh = Some(mesh_of(vec![self.floor_region(reach)]));
    }

    /// What the first guard makes of a sound of loudness 1 and this range.
    pub fn hear(&mut self, at: Vec3, range: f32) -> Option<HeardSound> {
        let before = self.log.len();
        self.world.emit_sound_at(&sound(1.0, range, AlertLevel::Normal), at, Worlds::All3d);
        self.run(0.4);
        let is_heard =
            |it: &(f32, AiKey, Event)| it.1 == self.guard && matches!(it.2, Event::Hear { .. });
        self.log[before..].iter().any(is_heard).then(|| self.ai().last_sound().unwrap().clone())
    }

    pub fn loudness(&mut self, at: Vec3, range: f32) -> f32 {
        self.hear(at, range).map_or(0.0, |heard| heard.loudness)
    }
}

/// The loudness of a sound that has this much of its range left.
pub fn level(left: f32, range: f32) -> f32 {
    1.0 - (1.0 - left.max(0.0) / range).powi(2)
}
