//! `APSGrid2D`.

use aps_core::glam::IVec2;
use aps_core::physics::{CellGrid, CellKind};
use godot::classes::a_star_grid_2d::CellShape;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{AStarGrid2D, INode2D, TileMapLayer};
use godot::prelude::*;

use crate::glue::class::class;
use crate::glue::convert::own_id;
use crate::glue::input;
use crate::glue::input::{Checked, or_report_error};
use crate::glue::kinds::CellSize;
use crate::level::SharedCells;
use crate::level::nodes::SceneNode;
use crate::runtime;

class! {
    /// The walls and floor of a game that has only cells, with no colliders or navigation.
    ///
    /// Sight, sound, scent, cones, queries and searches use its cells, and queries and searches answer with the middles of
    /// cells. Cell (0, 0) begins at this node. Within the rectangle around the cells that are set, which may hold 1,048,576,
    /// the others are open floor. The cells are not saved with the scene, so fill them from a script.
    ///
    /// It adds nothing to the game's physics or navigation. APS uses it in place of its world's navigation map.
    pub struct APSGrid2D: Node2D, tool {
        #[init(val = Vector2::splat(32.0))]
        size: Vector2,
        cells: SharedCells,
        is_in_tree: bool,
    }

    settings {
        /// The size of one cell, in pixels, from 0.001 up on each axis.
        cell_size: CellSize => size;
    }

    impl {
        /// Sets one cell. A wall blocks both walking and sight, a pit only walking, and smoke only sight. What blocks sight
        /// muffles sound and scent too.
        #[func]
        fn set_cell(&self, cell: Vector2i, blocks_walking: bool, blocks_sight: bool) {
            or_report_error("APSGrid2D.set_cell", || {
                self.check_thread()?;
                self.cells.set(IVec2::new(cell.x, cell.y), CellKind { blocks_walking, blocks_sight }).map_err(input::refused)
            })
        }

        /// Whether nobody can stand in a cell. That is true of every cell outside the grid's rectangle.
        #[func]
        fn blocks_walking(&self, cell: Vector2i) -> bool {
            self.cells.get(IVec2::new(cell.x, cell.y)).blocks_walking
        }

        /// Whether a cell blocks sight.
        #[func]
        fn blocks_sight(&self, cell: Vector2i) -> bool {
            self.cells.get(IVec2::new(cell.x, cell.y)).blocks_sight
        }

        /// Replaces every cell with those of an `AStarGrid2D` with square cells, whose solid points are walls, and takes its
        /// `cell_size`. Its `offset` is not used: put this node where cell (0, 0) begins.
        #[func(gd_self)]
        fn copy_astar_grid(mut this: Gd<Self>, grid: Variant) {
            or_report_error("APSGrid2D.copy_astar_grid", || {
                this.bind().check_thread()?;
                let grid = input::object::<AStarGrid2D>("grid", &grid)?;
                if grid.is_dirty() {
                    return Err("the grid has changed; call its update() first".into());
                } else if grid.get_cell_shape() != CellShape::SQUARE {
                    return Err("the grid's cells must be square; for an isometric map, use copy_tile_map".into());
                }
                let (size, region) = (CellSize::checked(grid.get_cell_size())?, grid.get_region());
                let (first, end) = (region.position, region.end());
                let cells = (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| Vector2i::new(x, y)));
                let cells = grid_of(cells, |cell| Ok(grid.is_point_solid(cell)))?;
                this.bind_mut().fill(cells, size);
                Ok(())
            })
        }

        /// Replaces every cell with those of a `TileMapLayer`, and moves this node and sets `cell_size` to match it. `is_wall`
        /// gets the `Vector2i` of each used cell, and returns whether that is a wall. An isometric layer needs a diamond layout.
        #[func(gd_self)]
        fn copy_tile_map(mut this: Gd<Self>, layer: Variant, is_wall: Callable) {
            or_report_error("APSGrid2D.copy_tile_map", || {
                this.bind().check_thread()?;
                let layer = input::object::<TileMapLayer>("layer", &layer)?;
                let (size, placed) = frame_of(&layer)?;
                if !is_wall.is_valid() || is_wall.get_argument_count() < 1 {
                    return Err("is_wall must be a function that takes a cell's Vector2i".into());
                }
                let cells = grid_of(layer.get_used_cells().iter_shared(), |cell| {
                    let result = is_wall.callv(&varray![cell]);
                    result.try_to().map_err(|_| format!("is_wall must return a bool, not {}", input::describe(&result)))
                })?;
                if this.is_instance_valid() {
                    this.bind_mut().fill(cells, size);
                    let mut node = this.upcast::<Node2D>();
                    if node.is_inside_tree() { node.set_global_transform(placed) } else { node.set_transform(placed) }
                }
                Ok(())
            })
        }
    }
}

#[godot_api]
impl INode2D for APSGrid2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_CANVAS => {
                self.is_in_tree = true;
                self.changed();
            }
            CanvasItemNotification::EXIT_TREE if std::mem::take(&mut self.is_in_tree) => {
                let id = own_id(self);
                or_report_error("APSGrid2D", || {
                    runtime::with(|runtime| runtime.level.grids.remove(id))
                });
            }
            _ => {}
        }
    }
}

impl APSGrid2D {
    fn fill(&mut self, cells: CellGrid, size: Vector2) {
        self.cells.replace(cells);
        self.edit(|it| it.size = size);
    }

    fn changed(&mut self) {
        if let Some(node) = SceneNode::alive(own_id(self)).filter(|_| self.is_in_tree) {
            or_report_error("APSGrid2D", || {
                runtime::with(|runtime| {
                    runtime.join_main_loop();
                    runtime.level.grids.set(node, &self.cells, self.size)
                })
            });
        }
    }
}

fn grid_of(
    cells: impl Iterator<Item = Vector2i>,
    is_wall: impl Fn(Vector2i) -> Checked<bool>,
) -> Checked<CellGrid> {
    let mut grid = CellGrid::default();
    for cell in cells {
        let is_wall = is_wall(cell)?;
        let kind = CellKind { blocks_walking: is_wall, blocks_sight: is_wall };
        grid.set(IVec2::new(cell.x, cell.y), kind).map_err(input::refused)?;
    }
    Ok(grid)
}

/// The cell size and the global transform that put a grid's cells on a layer's.
fn frame_of(layer: &TileMapLayer) -> Checked<(Vector2, Transform2D)> {
    let size =
        layer.get_tile_set().ok_or("the layer has no tile set")?.get_tile_size().to_vector2();
    let at = |x, y| layer.map_to_local(Vector2i::new(x, y)) - layer.map_to_local(Vector2i::ZERO);
    let (across, down) = (at(1, 0), at(0, 1));
    if at(2, 2).distance_to((across + down) * 2.0) > 0.01 {
        return Err("the layer's cells must be square, or isometric in a diamond layout".into());
    }
    let origin = layer.map_to_local(Vector2i::ZERO) - (across + down) / 2.0;
    let placed =
        if layer.is_inside_tree() { layer.get_global_transform() } else { layer.get_transform() };
    Ok((size, placed * Transform2D::from_cols(across / size.x, down / size.y, origin)))
}
