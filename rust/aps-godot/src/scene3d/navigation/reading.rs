//! Reads regions and links into plain data. A large region is read over several ticks.

use aps_core::base::{Bounds, ObjectId};
use aps_core::nav::{Costs, Link, MapCopy, Region};
use godot::builtin::AnyArray;
use godot::classes::{GridMap, NavigationMesh, NavigationRegion3D, NavigationServer3D};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::tiles::Tiles;
use crate::glue::convert::{ToCore, exists};
use crate::glue::presence::{is_detached, present};

/// The `GridMap`s that have been read on this tick, by their ids.
pub type Grids = FxHashMap<ObjectId, Option<Tiles>>;

pub struct RegionReader {
    /// The mesh's polygons as they were at the start, so that a rebake cannot mix two meshes.
    polygons: AnyArray,
    pub region: Region,
    pub costs: Costs,
}

/// Why a region's mesh cannot be read.
#[derive(Clone, Copy, PartialEq)]
pub enum Unreadable {
    /// The region's node has changed or gone, and the server may not know yet.
    ForNow,
    /// The region was made on the server, which has no getter for a region's mesh.
    ForGood,
}

impl RegionReader {
    pub fn begin(map: Rid, rid: Rid, grids: &mut Grids) -> Result<Self, Unreadable> {
        let server = NavigationServer3D::singleton();
        let transform = server.region_get_transform(rid);
        let mesh = mesh_of(rid, transform, grids)?;
        let vertices = mesh.get_vertices();
        let region = Region {
            vertices: vertices.as_slice().iter().map(|it| (transform * *it).to_core()).collect(),
            polygons: Vec::new(),
            layers: server.region_get_navigation_layers(rid),
            use_edge_connections: server.map_get_use_edge_connections(map)
                && server.region_get_use_edge_connections(rid),
        };
        let costs = Costs {
            travel: server.region_get_travel_cost(rid),
            enter: server.region_get_enter_cost(rid),
        };
        let polygons = mesh.get("polygons").try_to().map_err(|_| Unreadable::ForGood)?;
        Ok(Self { polygons, region, costs })
    }

    /// Reads up to `allowance` polygons. Returns whether every polygon has now been read.
    pub fn advance(&mut self, allowance: &mut usize) -> bool {
        let (read, count) = (&mut self.region.polygons, self.polygons.len());
        for index in (read.len()..count).take(*allowance) {
            let polygon = self.polygons.at(index).try_to::<PackedInt32Array>().unwrap_or_default();
            read.push(polygon.as_slice().iter().map(|at| at.cast_unsigned()).collect());
            *allowance -= 1;
        }
        read.len() == count
    }

    /// The box around the polygons that have been read.
    pub fn bounds(&self) -> Option<Bounds> {
        let Region { vertices, polygons, .. } = &self.region;
        Bounds::around(
            polygons.iter().flatten().filter_map(|&at| vertices.get(at as usize)).copied(),
        )
    }
}

/// The bounding box of a region as the server last built it, unless the region had no polygons.
pub fn bounds_on_server(region: Rid) -> Option<Bounds> {
    let server = NavigationServer3D::singleton();
    let aabb = server.region_get_enabled(region).then(|| server.region_get_bounds(region));
    aabb.filter(|aabb| aabb.size != Vector3::ZERO).map(|aabb| aabb.to_core())
}

/// Roughly where a region will be once the server has built it.
pub fn expected_bounds(region: Rid) -> Option<Bounds> {
    /// How far a `GridMap`'s cell is assumed to reach, in metres.
    const TILE: f32 = 8.0;
    let server = NavigationServer3D::singleton();
    match present(ObjectId(server.region_get_owner_id(region))) {
        Some(node) => bounds_of_node(&node),
        None => Some(Bounds::column(server.region_get_transform(region).origin.to_core(), TILE)),
    }
}

pub fn bounds_of_node(node: &Gd<NavigationRegion3D>) -> Option<Bounds> {
    let vertices = node.get_navigation_mesh().filter(|_| node.is_enabled())?.get_vertices();
    let own = Bounds::around(vertices.as_slice().iter().map(ToCore::to_core))?;
    Some(own.transformed(node.get_global_transform().to_core()))
}

fn mesh_of(
    region: Rid,
    transform: Transform3D,
    grids: &mut Grids,
) -> Result<Gd<NavigationMesh>, Unreadable> {
    let id = ObjectId(NavigationServer3D::singleton().region_get_owner_id(region));
    if let Some(grid) = present::<GridMap>(id) {
        let tiles = grids.entry(id).or_insert_with(|| Tiles::of(grid)).as_mut();
        tiles.and_then(|tiles| tiles.take_mesh(transform.to_core())).ok_or(Unreadable::ForNow)
    } else if let Some(node) = present::<NavigationRegion3D>(id).filter(|it| it.get_rid() == region)
    {
        node.get_navigation_mesh().ok_or(Unreadable::ForNow)
    } else if id.0 == 0 || (exists(id) && !is_detached(id)) {
        Err(Unreadable::ForGood)
    } else {
        Err(Unreadable::ForNow)
    }
}

/// The server's iteration id of each link, when the link was last copied.
#[derive(Default)]
pub struct Links(IndexMap<Rid, u32, FxBuildHasher>);

impl Links {
    pub fn update(&mut self, map: Rid, copy: &mut MapCopy) {
        let (server, mut old) = (NavigationServer3D::singleton(), std::mem::take(&mut self.0));
        for link in server.map_get_links(map).iter_shared() {
            let iteration = server.link_get_iteration_id(link);
            if old.swap_remove(&link) != Some(iteration) {
                copy.set_link(link.to_u64(), server.link_get_enabled(link).then(|| read(link)));
            }
            self.0.insert(link, iteration);
        }
        old.keys().for_each(|link| copy.set_link(link.to_u64(), None));
    }
}

fn read(link: Rid) -> (Link, Costs) {
    let server = NavigationServer3D::singleton();
    let ends = [server.link_get_start_position(link), server.link_get_end_position(link)];
    let costs = Costs {
        travel: server.link_get_travel_cost(link),
        enter: server.link_get_enter_cost(link),
    };
    let (is_two_way, layers) =
        (server.link_is_bidirectional(link), server.link_get_navigation_layers(link));
    (Link { ends: ends.map(|end| end.to_core()), is_two_way, layers }, costs)
}
