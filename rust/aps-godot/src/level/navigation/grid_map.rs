//! Finds the mesh of a region that a `GridMap` made for one of its cells.

use aps_core::base::Bounds;
use aps_core::glam::{Affine3A, IVec3, Vec3};
use godot::classes::{GridMap, NavigationMesh};
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::glue::convert::{ToCore, ToEngine};

/// How far rounding may move a region from its cell's position, in metres.
const SLACK: f32 = 0.01;

/// A `GridMap` does not say which region belongs to which cell, so they are matched by transform.
pub struct Tiles {
    grid: Gd<GridMap>,
    to_world: Affine3A,
    to_grid: Affine3A,
    first_cell: Vec3,
    cell_size: Vec3,
    cell_scale: f32,
    /// Each item's mesh, and the mesh's transform within a cell.
    items: FxHashMap<i32, (Gd<NavigationMesh>, Affine3A)>,
    /// The inverse of each distinct transform in `items`. Most mesh libraries have only one.
    ways_back: Vec<Affine3A>,
    matched: FxHashSet<IVec3>,
}

impl Tiles {
    pub fn of(grid: Gd<GridMap>) -> Option<Self> {
        let library = grid.get_mesh_library().filter(|_| grid.is_inside_tree())?;
        let (mut items, mut ways_back) = (FxHashMap::default(), Vec::new());
        for &item in library.get_item_list().as_slice() {
            let Some(mesh) = library.get_item_navigation_mesh(item) else { continue };
            let transform = library.get_item_navigation_mesh_transform(item).to_core();
            items.insert(item, (mesh, transform));
            if !ways_back.contains(&transform.inverse()) {
                ways_back.push(transform.inverse());
            }
        }
        let to_world = grid.get_global_transform().to_core();
        Some(Self {
            to_world,
            to_grid: to_world.inverse(),
            first_cell: grid.map_to_local(Vector3i::ZERO).to_core(),
            cell_size: grid.get_cell_size().to_core(),
            cell_scale: grid.get_cell_scale(),
            items,
            ways_back,
            matched: FxHashSet::default(),
            grid,
        })
    }

    /// The mesh of a cell whose region has this transform. Each cell is returned only once. Two cells
    /// may give their regions the same transform, and then the region's bounds tell them apart.
    pub fn take_mesh(
        &mut self,
        region: Affine3A,
        bounds: impl Fn() -> Option<Bounds>,
    ) -> Option<Gd<NavigationMesh>> {
        let cells = self.ways_back.iter().filter_map(|&way_back| {
            let origin = Vec3::from((self.to_grid * region * way_back).translation);
            let cell = ((origin - self.first_cell) / self.cell_size).round().as_ivec3();
            let (mesh, transform) = self.tile(cell).filter(|_| !self.matched.contains(&cell))?;
            transform.abs_diff_eq(region, SLACK).then_some((cell, mesh))
        });
        let misfit = |mesh: &Gd<NavigationMesh>| {
            let vertices = mesh.get_vertices();
            let ours = Bounds::around(
                vertices.as_slice().iter().map(|it| region.transform_point3(it.to_core())),
            );
            ours.zip(bounds())
                .map_or(f32::MAX, |(a, b)| a.min.distance(b.min) + a.max.distance(b.max))
        };
        let (cell, mesh) = cells.min_by(|a, b| misfit(&a.1).total_cmp(&misfit(&b.1)))?;
        self.matched.insert(cell);
        Some(mesh)
    }

    /// A cell's mesh, and the transform that the `GridMap` gives its region.
    fn tile(&self, cell: IVec3) -> Option<(Gd<NavigationMesh>, Affine3A)> {
        // The `GridMap` logs an error for a cell coordinate that does not fit in 16 bits.
        let [x, y, z] = cell.to_array().map(|part| i16::try_from(part).ok().map(i32::from));
        let at = Vector3i::new(x?, y?, z?);
        let (mesh, in_cell) = self.items.get(&self.grid.get_cell_item(at))?;
        let basis = self.grid.get_cell_item_basis(at) * self.cell_scale;
        let origin = self.first_cell + cell.as_vec3() * self.cell_size;
        let in_grid = Transform3D::new(basis, origin.to_engine()).to_core();
        Some((mesh.clone(), self.to_world * in_grid * *in_cell))
    }
}
