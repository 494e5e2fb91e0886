//! The nodes that own a map's regions, and the meshes that they hold.

use aps_core::base::{Bounds, ObjectId};
use aps_core::glam::Vec3;
use godot::builtin::AnyArray;
use godot::classes::{GridMap, NavigationRegion2D, NavigationRegion3D, TileMapLayer};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::Map;
use super::{grid_map, tile_map};
use crate::glue::convert::{ToCore, as_class};
use crate::glue::presence::present;
use crate::level::nodes::SceneNode;

/// A node that has regions on the server.
pub enum Owner {
    Region(Gd<NavigationRegion3D>),
    Grid(Gd<GridMap>),
    FlatRegion(Gd<NavigationRegion2D>),
    Tiles(Gd<TileMapLayer>),
}

/// A `NavigationMesh` or a `NavigationPolygon`, in its region's own space.
pub struct Mesh {
    pub vertices: Vec<Vec3>,
    /// The polygons as they were when the mesh was read, so that a rebake cannot mix two meshes.
    pub polygons: Option<AnyArray>,
}

/// The grid maps and tile maps that have been read on this tick, by their ids.
#[derive(Default)]
pub struct TileSources {
    grids: FxHashMap<ObjectId, Option<grid_map::Tiles>>,
    layers: FxHashMap<ObjectId, Option<tile_map::Tiles>>,
}

/// Reads a mesh resource of either dimension.
macro_rules! read {
    ($mesh:expr) => {{
        let mesh = $mesh;
        let vertices = mesh.get_vertices().as_slice().iter().map(ToCore::to_core).collect();
        Mesh { vertices, polygons: mesh.get("polygons").try_to().ok() }
    }};
}

impl Owner {
    pub fn of(node: &SceneNode) -> Option<Self> {
        match node {
            SceneNode::Two(node) => {
                as_class(node).map(Self::FlatRegion).or_else(|| as_class(node).map(Self::Tiles))
            }
            SceneNode::Three(node) => {
                as_class(node).map(Self::Region).or_else(|| as_class(node).map(Self::Grid))
            }
        }
    }

    /// The owner with this id, if it is in the tree.
    pub fn present(id: ObjectId) -> Option<Self> {
        Self::of(&SceneNode::of(&present::<Node>(id)?)?)
    }

    /// Whether the node makes regions as it enters the tree.
    pub fn is_navigable(&self) -> bool {
        match self {
            Self::Grid(grid) => grid.is_baking_navigation(),
            Self::Tiles(layer) => {
                layer.is_navigation_enabled()
                    && layer.get_tile_set().is_some_and(|it| it.get_navigation_layers_count() > 0)
            }
            Self::Region(_) | Self::FlatRegion(_) => true,
        }
    }

    /// The node's one region, and the signal that says it has a new mesh. `None` for a node with a region in
    /// each cell.
    pub fn region(&self) -> Option<(Rid, &'static str)> {
        match self {
            Self::Region(node) => Some((node.get_rid(), "navigation_mesh_changed")),
            Self::FlatRegion(node) => Some((node.get_rid(), "navigation_polygon_changed")),
            Self::Grid(_) | Self::Tiles(_) => None,
        }
    }

    /// A box around the node's regions, if it has any.
    pub fn bounds(&self) -> Option<Bounds> {
        let (mesh, transform) = match self {
            Self::Region(node) if node.is_enabled() => {
                (read!(node.get_navigation_mesh()?), node.get_global_transform().to_core())
            }
            Self::FlatRegion(node) if node.is_enabled() => {
                (read!(node.get_navigation_polygon()?), node.get_global_transform().to_core())
            }
            Self::Region(_) | Self::FlatRegion(_) => return None,
            Self::Grid(_) | Self::Tiles(_) => return Some(Bounds::EVERYWHERE),
        };
        Some(Bounds::around(mesh.vertices)?.transformed(transform))
    }

    /// The mesh of one of the node's regions.
    pub fn mesh(self, map: Map, region: Rid, sources: &mut TileSources) -> Option<Mesh> {
        Some(match self {
            Self::Region(node) => read!(node.get_navigation_mesh()?),
            Self::FlatRegion(node) => read!(node.get_navigation_polygon()?),
            Self::Grid(grid) => {
                let tiles = sources
                    .grids
                    .entry(grid.to_core())
                    .or_insert_with(|| grid_map::Tiles::of(grid));
                read!(
                    tiles
                        .as_mut()?
                        .take_mesh(map.transform_of(region), || map.bounds_of(region))?
                )
            }
            Self::Tiles(layer) => {
                let tiles = sources
                    .layers
                    .entry(layer.to_core())
                    .or_insert_with(|| tile_map::Tiles::of(layer));
                read!(tiles.as_mut()?.take_mesh(
                    map.transform_of(region).translation.into(),
                    map.layers_of(region)
                )?)
            }
        })
    }
}
