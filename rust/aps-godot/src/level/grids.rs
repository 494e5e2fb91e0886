//! The `APSGrid2D` nodes in the tree, as walls for rays and cones and as ground for paths.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use aps_core::base::limits::Refusal;
use aps_core::base::{BodyId, Bounds, ObjectId, SpaceId, Workers};
use aps_core::glam::{Affine3A, IVec2, Vec2, Vec3, Vec3Swizzles};
use aps_core::nav::{Costs, MapCopy, MapSettings, NavMesh, Region};
use aps_core::physics::{CellGrid, CellKind, Hit, Obstacle, Parts, Ray, Surface};
use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::navigation::Map;
use super::nodes::SceneNode;
use super::rays::{shape_at, up_to};
use super::world_of;
use crate::glue::convert::ToCore;
use crate::glue::dimension::Dimension;

/// The most chunks that one call makes ground of.
const CHUNKS_PER_CALL: usize = 48;

/// A grid's cells, which its node edits and the tick reads.
#[derive(Clone, Default)]
pub struct SharedCells(Arc<Mutex<Cells>>);

#[derive(Default)]
struct Cells {
    grid: CellGrid,
    /// The chunks that have changed since the tick last looked, or `None` for all.
    changed: Option<FxHashSet<IVec2>>,
}

impl SharedCells {
    pub fn set(&self, cell: IVec2, kind: CellKind) -> Result<(), Refusal> {
        let Cells { grid, changed } = &mut *self.lock();
        let corners = grid.corners();
        if grid.set(cell, kind)? {
            changed.take_if(|_| corners != grid.corners());
            // A wall's outline depends on the cells beside it.
            let beside = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                .map(|it| CellGrid::chunk_of(cell + it));
            changed.iter_mut().for_each(|it| it.extend(beside));
        }
        Ok(())
    }

    pub fn get(&self, cell: IVec2) -> CellKind {
        self.lock().grid.get(cell)
    }

    pub fn replace(&self, grid: CellGrid) {
        *self.lock() = Cells { grid, changed: None };
    }

    fn lock(&self) -> MutexGuard<'_, Cells> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub struct Grids {
    all: IndexMap<ObjectId, Grid, FxBuildHasher>,
    /// The ground of each navigation map whose world has a grid.
    grounds: FxHashMap<Rid, MapCopy>,
    has_changed: bool,
}

struct Grid {
    node: SceneNode,
    cells: SharedCells,
    cell_size: Vector2,
    world: (SpaceId, Map),
    /// From cells, as x and z, to the ground, and back.
    to_ground: Affine3A,
    from_ground: Affine3A,
    walls: FxHashMap<IVec2, Option<Arc<Parts>>>,
    /// Each chunk that is on the ground, and whether it is up to date there.
    floors: IndexMap<IVec2, bool, FxBuildHasher>,
}

impl Grids {
    /// Adds a grid that is in the tree, or changes its size.
    pub fn set(&mut self, node: SceneNode, cells: &SharedCells, cell_size: Vector2) {
        self.remove(node.id());
        let Some(world) = world_of(&node, Dimension::Two) else { return };
        let (cells, (to_ground, from_ground, walls, floors)) = (cells.clone(), Default::default());
        self.all.insert(
            node.id(),
            Grid { node, cells, cell_size, world, to_ground, from_ground, walls, floors },
        );
    }

    pub fn remove(&mut self, id: ObjectId) {
        self.has_changed = true;
        let Some(Grid { world: (_, map), floors, .. }) = self.all.shift_remove(&id) else { return };
        if !self.covers(map) {
            self.grounds.remove(&map.rid);
        } else if let Some(ground) = self.grounds.get_mut(&map.rid) {
            floors.keys().for_each(|&chunk| ground.remove_region(region_of(id, chunk)));
        }
    }

    /// Takes in the grids' edits and moves. Call this before each batch of work.
    pub fn update(&mut self) {
        for grid in self.all.values_mut().filter(|it| it.node.is_present()) {
            let to_ground =
                grid.node.transform() * Affine3A::from_scale(grid.cell_size.to_core().with_y(1.0));
            let changed = grid.cells.lock().changed.replace(FxHashSet::default());
            let Some(changed) = changed.filter(|_| to_ground == grid.to_ground) else {
                (grid.to_ground, grid.from_ground, self.has_changed) =
                    (to_ground, to_ground.inverse(), true);
                grid.walls.clear();
                grid.floors.values_mut().for_each(|is_current| *is_current = false);
                continue;
            };
            for chunk in changed {
                self.has_changed |= grid.walls.remove(&chunk).is_some();
                grid.floors.entry(chunk).and_modify(|is_current| *is_current = false);
            }
        }
    }

    /// Whether anything that a cone may have used has changed since the last call.
    pub fn take_has_changed(&mut self) -> bool {
        self.update();
        std::mem::take(&mut self.has_changed)
    }

    pub fn first_hit(&self, ray: &Ray) -> Option<Hit> {
        let grids = self.all.values().filter(|it| it.world.0 == ray.space);
        grids.fold(None, |hit, grid| grid.first_hit(&up_to(ray, hit)).or(hit))
    }

    /// Adds what a cone may meet of the walls in a box.
    pub fn add_obstacles(&mut self, space: SpaceId, bounds: Bounds, obstacles: &mut Vec<Obstacle>) {
        for grid in self.all.values_mut().filter(|it| it.world.0 == space) {
            let cells = &grid.cells.lock().grid;
            for chunk in cells.chunks_between(in_cells(bounds, grid.from_ground)) {
                let outline = || Some(cells.outline(chunk)).filter(|it| !it.is_empty());
                let parts = grid.walls.entry(chunk).or_insert_with(|| {
                    outline().map(|it| Arc::new(Parts::of_segments(it, cells.wall_tops(chunk))))
                });
                let (transform, role) = (grid.to_ground, Default::default());
                obstacles.extend(parts.clone().map(|parts| Obstacle { parts, transform, role }));
            }
        }
    }

    /// Whether grids stand in for this navigation map.
    pub fn covers(&self, map: Map) -> bool {
        self.all.values().any(|it| it.world.1 == map)
    }

    pub fn latest(&self, map: Map) -> Option<NavMesh> {
        Some(self.grounds.get(&map.rid)?.mesh().clone())
    }

    /// The ground for a map that grids cover, once the part in a box is up to date.
    pub fn ground(&mut self, map: Map, bounds: Bounds, workers: &mut Workers) -> Poll<NavMesh> {
        self.update();
        let settings = MapSettings { is_grid: true, ..MapSettings::default() };
        let ground = self.grounds.entry(map.rid).or_insert_with(|| MapCopy::new(settings));
        let mut allowance = CHUNKS_PER_CALL;
        for (&id, grid) in self.all.iter_mut().filter(|it| it.1.world.1 == map) {
            let cells = &grid.cells.lock().grid;
            let missing = cells
                .chunks_between(in_cells(bounds, grid.from_ground))
                .filter(|it| !grid.floors.contains_key(it));
            let stale = grid.floors.iter().filter(|it| !it.1).map(|it| *it.0);
            let wanted: IndexSet<_, FxBuildHasher> =
                stale.chain(missing).take(allowance + 1).collect();
            for chunk in wanted {
                let Some(rest) = allowance.checked_sub(1) else { return Poll::Pending };
                let corners = cells.floor(chunk).flatten();
                let vertices: Vec<_> =
                    corners.map(|it| grid.to_ground.transform_point3(it)).collect();
                let polygons = (0..vertices.len() as u32)
                    .step_by(4)
                    .map(|it| (it..it + 4).collect())
                    .collect();
                let region =
                    Region { vertices, polygons, layers: u32::MAX, use_edge_connections: false };
                ground.set_region(region_of(id, chunk), region, Costs::default(), workers);
                grid.floors.insert(chunk, true);
                allowance = rest;
            }
        }
        Poll::Ready(ground.mesh().clone())
    }
}

impl Grid {
    fn first_hit(&self, ray: &Ray) -> Option<Hit> {
        let line = [ray.from, ray.to].map(|it| self.from_ground.transform_point3(it).xz());
        let (id, is_finite) = (self.node.id(), line.iter().all(|it| it.is_finite()));
        let body = BodyId(id.0 | 1 << 63);
        (is_finite && !ray.skip.contains(&body)).then_some(())?;
        let (along, normal) = self.cells.lock().grid.first_wall(line, ray.from_inside)?;
        let normal: Vec3 = self.from_ground.matrix3.transpose() * normal.extend(0.0).xzy();
        Some(Hit {
            point: ray.from.lerp(ray.to, along),
            normal: normal.normalize_or_zero(),
            body,
            shape: shape_at(line[0].lerp(line[1], along)),
            object: Some(id),
            pawn: None,
            is_area: false,
            surface: Surface::Solid,
        })
    }
}

fn region_of(grid: ObjectId, chunk: IVec2) -> u64 {
    std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one((grid, chunk))
}

fn in_cells(bounds: Bounds, from_ground: Affine3A) -> [Vec2; 2] {
    let limit = Vec3::splat(aps_core::base::limits::COORDINATE);
    let [min, max] = [bounds.min, bounds.max].map(|it| it.clamp(-limit, limit));
    let Bounds { min, max } = Bounds { min, max }.transformed(from_ground);
    [min.xz(), max.xz()]
}
