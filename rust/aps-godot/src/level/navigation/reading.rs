//! Reads regions and links into plain data. A large region is read over several ticks.

use aps_core::base::Bounds;
use aps_core::nav::{Costs, MapCopy, Region};
use godot::builtin::AnyArray;
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Map;
use super::owners::{Mesh, Owner, TileSources};
use crate::glue::convert::exists;
use crate::glue::presence::is_detached;

pub struct RegionReader {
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
    pub fn begin(map: Map, rid: Rid, sources: &mut TileSources) -> Result<Self, Unreadable> {
        let (Mesh { vertices, polygons }, transform) =
            (mesh_of(map, rid, sources)?, map.transform_of(rid));
        let region = Region {
            vertices: vertices.into_iter().map(|it| transform.transform_point3(it)).collect(),
            polygons: Vec::new(),
            layers: map.layers_of(rid),
            use_edge_connections: map.joins_edges_of(rid),
        };
        Ok(Self {
            polygons: polygons.ok_or(Unreadable::ForGood)?,
            region,
            costs: map.costs_of(rid),
        })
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

/// Roughly where a region will be once the server has built it.
pub fn expected_bounds(map: Map, region: Rid) -> Option<Bounds> {
    /// How far a cell of a grid map or a tile map is assumed to reach, in metres.
    const TILE: f32 = 8.0;
    match Owner::present(map.owner_of(region)).filter(|owner| owner.region().is_some()) {
        Some(owner) => owner.bounds(),
        None => Some(Bounds::column(map.transform_of(region).translation.into(), TILE)),
    }
}

fn mesh_of(map: Map, region: Rid, sources: &mut TileSources) -> Result<Mesh, Unreadable> {
    let id = map.owner_of(region);
    match Owner::present(id).filter(|owner| owner.region().is_none_or(|own| own.0 == region)) {
        Some(owner) => owner.mesh(map, region, sources).ok_or(Unreadable::ForNow),
        None if id.0 == 0 || (exists(id) && !is_detached(id)) => Err(Unreadable::ForGood),
        None => Err(Unreadable::ForNow),
    }
}

/// The server's iteration id of each link, when the link was last copied.
#[derive(Default)]
pub struct Links(IndexMap<Rid, u32, FxBuildHasher>);

impl Links {
    pub fn update(&mut self, map: Map, copy: &mut MapCopy) {
        let mut old = std::mem::take(&mut self.0);
        for link in map.links().iter_shared() {
            let iteration = map.link_iteration(link);
            if old.swap_remove(&link) != Some(iteration) {
                copy.set_link(link.to_u64(), map.link(link));
            }
            self.0.insert(link, iteration);
        }
        old.keys().for_each(|link| copy.set_link(link.to_u64(), None));
    }
}
