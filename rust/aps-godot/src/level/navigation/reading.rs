//! Reads a map's regions and links into plain data, a share each tick.

use std::collections::VecDeque;

use aps_core::ObjectId;
use aps_core::glam::Vec3;
use aps_core::nav::{Link, MapSettings, MapSource, Region};
use godot::classes::{GridMap, NavigationMesh, NavigationRegion3D, NavigationServer3D};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::tiles::Tiles;
use crate::glue::convert::{ToCore, exists, object};

/// Each polygon is a call to the engine.
const POLYGONS_PER_TICK: usize = 2000;

pub struct Reading {
    source: MapSource,
    unread: VecDeque<Unread>,
}

/// Why a region's mesh cannot be had.
pub enum Unreadable {
    /// Its node has changed or gone, and the server has yet to hear of it.
    ForNow,
    /// It was made on the server, which does not hand meshes out.
    ForGood,
}

/// A region whose polygons have not all been read.
struct Unread {
    mesh: Gd<NavigationMesh>,
    transform: Transform3D,
    region: Region,
}

impl Reading {
    /// Reads all but the meshes.
    pub fn begin(map: Rid) -> Result<Self, Unreadable> {
        let server = NavigationServer3D::singleton();
        let (mut unread, mut grids) = (VecDeque::new(), Grids::default());
        let use_edge_connections = server.map_get_use_edge_connections(map);
        let regions = server.map_get_regions(map);
        for rid in regions.iter_shared().filter(|rid| server.region_get_enabled(*rid)) {
            let transform = server.region_get_transform(rid);
            let mesh = match mesh_of(rid, transform, &mut grids) {
                Err(_) if server.region_get_bounds(rid).size == Vector3::ZERO => continue,
                mesh => mesh?,
            };
            let region = Region {
                layers: server.region_get_navigation_layers(rid),
                use_edge_connections: use_edge_connections
                    && server.region_get_use_edge_connections(rid),
                ..Region::default()
            };
            unread.push_back(Unread { mesh, transform, region });
        }
        let source = MapSource { settings: settings(map), regions: Vec::new(), links: links(map) };
        Ok(Self { source, unread })
    }

    /// Reads one tick's share, and gives the whole once it has been read.
    pub fn advance(&mut self) -> Option<MapSource> {
        let mut allowance = POLYGONS_PER_TICK;
        while let Some(next) = self.unread.front_mut() {
            if !next.read(&mut allowance) {
                return None;
            }
            self.source.regions.extend(self.unread.pop_front().map(|done| done.region));
        }
        Some(std::mem::take(&mut self.source))
    }
}

impl Unread {
    /// Whether it is now complete.
    fn read(&mut self, allowance: &mut usize) -> bool {
        let Self { mesh, transform, region } = self;
        // A rebake between two ticks would mix two meshes, so a change starts the region afresh.
        let vertices = mesh.get_vertices();
        let placed = vertices.as_slice().iter().map(|vertex| (*transform * *vertex).to_core());
        let bits = |vertex: Vec3| vertex.to_array().map(f32::to_bits);
        if !placed.clone().map(bits).eq(region.vertices.iter().copied().map(bits)) {
            region.vertices = placed.collect();
            region.polygons.clear();
        }
        let count = mesh.get_polygon_count();
        for index in (region.polygons.len() as i32..count).take(*allowance) {
            let polygon = mesh.get_polygon(index);
            region.polygons.push(polygon.as_slice().iter().map(|at| at.cast_unsigned()).collect());
            *allowance -= 1;
        }
        region.polygons.len() as i32 >= count
    }
}

/// The `GridMap`s that have been met, by their ids.
type Grids = FxHashMap<ObjectId, Option<Tiles>>;

fn mesh_of(
    region: Rid,
    transform: Transform3D,
    grids: &mut Grids,
) -> Result<Gd<NavigationMesh>, Unreadable> {
    let id = ObjectId(NavigationServer3D::singleton().region_get_owner_id(region));
    if let Some(grid) = object::<GridMap>(id) {
        let tiles = grids.entry(id).or_insert_with(|| Tiles::of(grid)).as_mut();
        tiles.and_then(|tiles| tiles.take_mesh(transform.to_core())).ok_or(Unreadable::ForNow)
    } else if let Some(node) = object::<NavigationRegion3D>(id).filter(|it| it.get_rid() == region)
    {
        node.get_navigation_mesh().ok_or(Unreadable::ForNow)
    } else {
        Err(if id.0 == 0 || exists(id) { Unreadable::ForGood } else { Unreadable::ForNow })
    }
}

fn settings(map: Rid) -> MapSettings {
    let server = NavigationServer3D::singleton();
    let scale = server.map_get_merge_rasterizer_cell_scale(map);
    MapSettings {
        cell_size: server.map_get_cell_size(map) * scale,
        cell_height: server.map_get_cell_height(map) * scale,
        edge_connection_margin: server.map_get_edge_connection_margin(map),
        link_connection_radius: server.map_get_link_connection_radius(map),
    }
}

fn links(map: Rid) -> Vec<Link> {
    let server = NavigationServer3D::singleton();
    let read = |link| Link {
        ends: [server.link_get_start_position(link), server.link_get_end_position(link)]
            .map(|end| end.to_core()),
        is_two_way: server.link_is_bidirectional(link),
        layers: server.link_get_navigation_layers(link),
    };
    let links = server.map_get_links(map);
    links.iter_shared().filter(|link| server.link_get_enabled(*link)).map(read).collect()
}
