//! Reads the collision layers and the faces of one piece of scenery.

use aps_core::base::{BodyId, ObjectId};
use aps_core::physics::SceneryLayers;
use godot::classes::{
    AnimatableBody2D, AnimatableBody3D, CollisionShape3D, ConcavePolygonShape3D, CsgShape3D,
    GridMap, HeightMapShape3D, MeshLibrary, PhysicsBody3D, Shape3D, StaticBody2D, StaticBody3D,
    TileMap, TileMapLayer, TileSet,
};
use godot::prelude::*;

use crate::glue::convert::{ToCore, as_class, object};
use crate::level::colliders::reading::Found;
use crate::level::nodes::{SceneNode, is_area};

/// A node that may block sight, or one of a body's shapes.
pub(super) enum Piece {
    Body2d(Gd<StaticBody2D>, Motion),
    Body3d(Gd<StaticBody3D>, Motion),
    Csg(Gd<CsgShape3D>),
    /// With the library that was last read, and whether that has one-sided shapes.
    Grid(Gd<GridMap>, Option<(ObjectId, bool)>),
    Tiles(Gd<TileMapLayer>),
    OldTiles(Gd<TileMap>),
    /// A body's shapes are read one by one, since it may have thousands.
    Shape(Gd<CollisionShape3D>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Motion {
    Fixed,
    Animated,
}

/// What one piece, or all of a world's, means for rays.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Surfaces {
    pub layers: SceneryLayers,
    pub are_one_sided: bool,
}

impl Surfaces {
    pub fn add(&mut self, other: Self) {
        self.layers.fixed |= other.layers.fixed;
        self.layers.animated |= other.layers.animated;
        self.are_one_sided |= other.are_one_sided;
    }
}

impl Piece {
    pub fn of(node: &SceneNode) -> Option<Self> {
        Some(match node.clone() {
            SceneNode::Two(node) => match_class! { node,
                body @ StaticBody2D => {
                    let motion = motion_of(as_class::<AnimatableBody2D>(&body));
                    Self::Body2d(body, motion)
                },
                tiles @ TileMapLayer => Self::Tiles(tiles),
                tiles @ TileMap => Self::OldTiles(tiles),
                _ => return None,
            },
            SceneNode::Three(node) => match_class! { node,
                shape @ CollisionShape3D => {
                    Self::Shape(shape.get_parent().filter(|it| !is_area(it)).and(Some(shape))?)
                },
                body @ StaticBody3D => {
                    let motion = motion_of(as_class::<AnimatableBody3D>(&body));
                    Self::Body3d(body, motion)
                },
                csg @ CsgShape3D => Self::Csg(csg),
                grid @ GridMap => Self::Grid(grid, None),
                _ => return None,
            },
        })
    }

    /// Whether the piece is one solid thing that a game may move, as it does a door.
    pub fn is_solid(&self) -> bool {
        matches!(self, Self::Body2d(..) | Self::Body3d(..) | Self::Csg(_))
    }

    /// The body that a shape belongs to.
    pub fn body_of_shape(&self) -> Option<Found> {
        let Self::Shape(holder) = self else { return None };
        let body = as_class::<PhysicsBody3D>(&holder.get_parent()?)?;
        Some(Found { body: BodyId(body.get_rid().to_u64()), object: Some(body.to_core()) })
    }

    pub fn read(&mut self) -> Surfaces {
        let (layers, motion, are_one_sided) = match self {
            Self::Body2d(body, motion) => (body.get_collision_layer(), *motion, false),
            Self::Body3d(body, motion) => (body.get_collision_layer(), *motion, false),
            Self::Csg(csg) if csg.is_using_collision() && csg.is_root_shape() => {
                (csg.get_collision_layer(), Motion::Fixed, true)
            }
            Self::Grid(grid, known) => {
                let Some(library) = grid.get_mesh_library() else { return Surfaces::default() };
                known.take_if(|known| known.0 != library.to_core());
                let read = || (library.to_core(), has_one_sided_shapes(&library));
                (grid.get_collision_layer(), Motion::Fixed, known.get_or_insert_with(read).1)
            }
            Self::Tiles(tiles) if tiles.is_collision_enabled() && tiles.is_enabled() => {
                (layers_of(tiles.get_tile_set()), Motion::Fixed, false)
            }
            Self::OldTiles(tiles) => (layers_of(tiles.get_tileset()), Motion::Fixed, false),
            // Generated ground often gets its shape later.
            Self::Shape(holder) => (0, Motion::Fixed, holder.get_shape().is_none_or(is_one_sided)),
            Self::Csg(_) | Self::Tiles(_) => return Surfaces::default(),
        };
        let layers = match motion {
            Motion::Fixed => SceneryLayers { fixed: layers, animated: 0 },
            Motion::Animated => SceneryLayers { fixed: 0, animated: layers },
        };
        Surfaces { layers, are_one_sided }
    }
}

fn motion_of<T: GodotClass>(animatable: Option<Gd<T>>) -> Motion {
    animatable.map_or(Motion::Fixed, |_| Motion::Animated)
}

fn layers_of(tiles: Option<Gd<TileSet>>) -> u32 {
    let Some(tiles) = tiles else { return 0 };
    let physics_layers = 0..tiles.get_physics_layers_count();
    physics_layers.fold(0, |all, index| all | tiles.get_physics_layer_collision_layer(index))
}

fn is_one_sided(shape: Gd<Shape3D>) -> bool {
    let mesh = object::<ConcavePolygonShape3D>(shape.to_core());
    mesh.map_or_else(
        || object::<HeightMapShape3D>(shape.to_core()).is_some(),
        |mesh| !mesh.is_backface_collision_enabled(),
    )
}

fn has_one_sided_shapes(library: &MeshLibrary) -> bool {
    let shapes_of = |&item: &i32| library.get_item_shapes(item).iter_shared().collect::<Vec<_>>();
    let items = library.get_item_list();
    items.as_slice().iter().flat_map(shapes_of).filter_map(|it| it.try_to().ok()).any(is_one_sided)
}
