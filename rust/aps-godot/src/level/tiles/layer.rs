//! Reads the tiles of one `TileMapLayer`, in patches. Setting a cell sends no signal, so a patch is read
//! again when it is old.

use std::hash::BuildHasher;
use std::rc::Rc;
use std::sync::Arc;

use aps_core::base::{BodyId, Bounds, SpaceId};
use aps_core::glam::{Affine3A, IVec2, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use aps_core::physics::{
    Hit, Obstacle, Parts, Ray, RayKind, Role, Surface, TilePolygon, TilePolygons, cells_on_line,
};
use godot::classes::{TileMapLayer, TileSetAtlasSource};
use godot::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::set::TileSetCopy;
use crate::glue::convert::ToCore;
use crate::glue::direct::{flat_space_of, flat_transform_of};
use crate::glue::pixels;
use crate::level::lights::Occluder;
use crate::level::rays::shape_at;

/// A patch is this many tiles wide.
const PATCH: f32 = 6.0;
/// A line uses a patch that is up to this many ticks old.
const FRESH_TICKS: u64 = 12;
/// A patch that nothing has used for this many ticks is dropped.
const KEPT_TICKS: u64 = 1200;
/// A line, or a cone, reads at most this many patches.
const MOST_PATCHES: usize = 1024;

pub struct TileLayer {
    node: Gd<TileMapLayer>,
    set: Rc<TileSetCopy>,
    pub(super) space: SpaceId,
    /// From the layer's own pixels, as x and z, to the ground, and back.
    to_ground: Affine3A,
    from_ground: Affine3A,
    patches: FxHashMap<IVec2, Patch>,
    tick: u64,
    /// Whether a patch that a cone has used has changed.
    pub(super) has_changed: bool,
}

/// Outlines for cones, each with the share of sight that it lets through.
type Walls = Vec<(f32, Arc<Parts>)>;

/// The tiles that touch one square.
#[derive(Default)]
struct Patch {
    polygons: TilePolygons,
    occluders: Vec<Occluder>,
    /// With the collision layers that a cone last asked for.
    walls: Option<(u32, Walls)>,
    read_on: Option<u64>,
    used_on: u64,
}

impl TileLayer {
    pub(super) fn new(node: Gd<TileMapLayer>) -> Self {
        let (set, space, to_ground, from_ground, patches, tick, has_changed) = Default::default();
        Self { node, set, space, to_ground, from_ground, patches, tick, has_changed }
    }

    pub(super) fn node(&self) -> &Gd<TileMapLayer> {
        &self.node
    }

    /// Call this before the layer is used on a new tick.
    pub(super) fn update(&mut self, set: Rc<TileSetCopy>, tick: u64) {
        let pixel = Affine3A::from_scale(Vector2::ONE.to_core().with_y(1.0));
        let to_ground = flat_transform_of(&self.node.clone().upcast()).to_core() * pixel;
        self.has_changed |= set.has_custom_data && to_ground != self.to_ground;
        (self.to_ground, self.from_ground) = (to_ground, to_ground.inverse());
        if !Rc::ptr_eq(&self.set, &set) {
            self.has_changed |= set.has_custom_data || self.set.has_custom_data;
            self.patches.clear();
        }
        if tick / KEPT_TICKS != self.tick / KEPT_TICKS {
            self.patches.retain(|_, it| tick < it.used_on + KEPT_TICKS);
        }
        (self.set, self.space, self.tick) = (set, flat_space_of(&self.node.clone().upcast()), tick);
    }

    pub fn has_one_way(&self) -> bool {
        self.set.has_one_way
    }

    /// Whether some tile is see-through or low cover.
    pub fn has_custom_data(&self) -> bool {
        self.set.has_custom_data
    }

    /// The most opaque surface at a point, as the tiles are now, among the polygons on these layers.
    pub fn surface_at(&self, point: Vec3, mask: u32) -> Option<Surface> {
        let point = self.local(point);
        self.read([point; 2]).polygons.surface_at(point, |it| it.layers & mask != 0)
    }

    /// Where a ray first enters a see-through tile or low cover, or passes from one into a wall.
    pub(super) fn first_hit(&mut self, ray: &Ray) -> Option<Hit> {
        let (line, id) = ([ray.from, ray.to].map(|it| self.local(it)), self.node.to_core());
        let counts = |it: &TilePolygon| is_met(it, ray.kind, ray.mask);
        // The tiles of one surface are one body to the core, which skips a body that it has seen through.
        let body_of = |surface| {
            let share = if let Surface::SeeThrough(share) = surface { share } else { -1.0 };
            BodyId(FxBuildHasher.hash_one((id, share.to_bits())) | 1 << 63)
        };
        let stops = |surface, before: Option<Surface>| match surface {
            Surface::SeeThrough(_) => !ray.skip.contains(&body_of(surface)),
            Surface::Low => ray.kind == RayKind::Cover,
            Surface::Solid => before.is_some_and(|it| it != Surface::OneWay),
            Surface::OneWay => false,
        };
        let mut patches = self.patches_on(line).peekable();
        let (along, normal, surface) = loop {
            let (key, first) = patches.next()?;
            let last = patches.peek().map_or(1.0, |next| next.1);
            let polygons = &self.patch(key, FRESH_TICKS).polygons;
            let around =
                (first == 0.0 && ray.from_inside).then(|| polygons.surface_at(line[0], counts));
            if let Some(surface) = around.flatten().filter(|&it| stops(it, None)) {
                break (0.0, Vec2::ZERO, surface);
            }
            let mut entries = polygons.entries(line, first - 1e-5..=last + 1e-5, counts);
            if let Some(entry) = entries.find(|it| stops(it.surface, it.before)) {
                break (entry.along, entry.normal, entry.surface);
            }
        };
        let normal = self.from_ground.matrix3.transpose() * normal.extend(0.0).xzy();
        Some(Hit {
            point: ray.from.lerp(ray.to, along),
            normal: normal.normalize_or_zero(),
            body: body_of(surface),
            shape: shape_at(line[0].lerp(line[1], along)),
            object: Some(id),
            pawn: None,
            is_area: false,
            surface,
        })
    }

    /// Whether an occluder of this mask is on the line from a light to a point.
    pub(super) fn shades(&mut self, line: [Vec3; 2], mask: u32) -> bool {
        if !(self.set.has_occluders
            && self.node.is_occlusion_enabled()
            && self.node.is_visible_in_tree())
        {
            return false;
        }
        let (line, is_mirrored) =
            (line.map(|it| self.local(it)), self.to_ground.matrix3.determinant() < 0.0);
        self.patches_on(line).any(|(key, _)| {
            self.patch(key, FRESH_TICKS)
                .occluders
                .iter()
                .any(|it| it.shades(line, mask, is_mirrored))
        })
    }

    /// Adds what a cone may meet of the tiles in a box.
    pub(super) fn add_obstacles(
        &mut self,
        bounds: Bounds,
        mask: u32,
        obstacles: &mut Vec<Obstacle>,
    ) {
        let (Bounds { min, max }, side) = (bounds.transformed(self.from_ground), self.side());
        let [low, high] = [min, max].map(|it| (it.xz() / side).floor().as_ivec2());
        let keys = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
        // A shape is in metres, since the cone has tolerances of its own.
        let metres = pixels::per_metre().recip();
        let transform =
            self.to_ground * Affine3A::from_scale(Vec3::splat(metres.recip()).with_y(1.0));
        for key in keys.take(MOST_PATCHES) {
            let Patch { polygons, walls, .. } = self.patch(key, u64::MAX);
            walls.take_if(|walls| walls.0 != mask);
            let is_own = |point: Vec2| (point / side).floor().as_ivec2() == key;
            let walls =
                walls.get_or_insert_with(|| (mask, walls_of(polygons, mask, metres, is_own)));
            obstacles.extend(walls.1.iter().map(|(share, parts)| Obstacle {
                parts: parts.clone(),
                transform,
                role: Role { share: *share, ..Role::default() },
            }));
        }
    }

    /// Reads again the oldest patch that a cone has used.
    pub(super) fn refresh_one(&mut self) {
        let drawn = self.patches.iter().filter(|it| it.1.walls.is_some());
        if let Some((&key, &Patch { used_on, .. })) =
            drawn.min_by_key(|it| (it.1.read_on, it.0.to_array()))
        {
            self.patch(key, FRESH_TICKS).used_on = used_on;
        }
    }

    /// Has every patch read again when it is next used.
    pub(super) fn expire(&mut self) {
        self.patches.values_mut().for_each(|it| it.read_on = None);
    }

    fn side(&self) -> f32 {
        PATCH * self.set.tile_size.max_element().max(1.0)
    }

    fn local(&self, point: Vec3) -> Vec2 {
        self.from_ground.transform_point3(point).xz()
    }

    fn patches_on(&self, line: [Vec2; 2]) -> impl Iterator<Item = (IVec2, f32)> + use<> {
        let count = if line.iter().all(|it| it.is_finite()) { MOST_PATCHES } else { 0 };
        cells_on_line(line.map(|it| it / self.side())).take(count)
    }

    fn patch(&mut self, key: IVec2, most_ticks: u64) -> &mut Patch {
        let read_on = self.patches.get(&key).and_then(|it| it.read_on);
        let corners =
            [key.as_vec2() * self.side() - 1.0, (key.as_vec2() + 1.0) * self.side() + 1.0];
        let new = read_on.is_none_or(|it| self.tick - it > most_ticks).then(|| self.read(corners));
        let patch = self.patches.entry(key).or_default();
        if let Some(new) = new {
            let is_same = new.polygons == patch.polygons;
            self.has_changed |= !is_same && patch.walls.is_some();
            *patch = Patch { walls: patch.walls.take().filter(|_| is_same), ..new };
        }
        patch.used_on = self.tick;
        patch
    }

    /// The tiles that may touch a box, which is in the layer's pixels.
    fn read(&self, [min, max]: [Vec2; 2]) -> Patch {
        const FURTHEST: f32 = 1e7;
        let mut patch = Patch { read_on: Some(self.tick), ..Patch::default() };
        let (min, max) = (min - self.set.overhang, max + self.set.overhang);
        if !(min.abs().max(max.abs()).cmplt(Vec2::splat(FURTHEST)).all()
            && !self.set.tiles.is_empty()
            && self.node.is_enabled())
        {
            return patch;
        }
        let corners = [min, max, min.with_x(max.x), max.with_x(min.x)];
        let cells = corners[..if min == max { 1 } else { 4 }].iter();
        let cells = cells.map(|it| self.node.local_to_map(Vector2::new(it.x, it.y)));
        let (low, high) = cells.fold((Vector2i::MAX, Vector2i::MIN), |(low, high), it| {
            (low.coord_min(it), high.coord_max(it))
        });
        let collides = self.node.is_collision_enabled();
        for cell in
            (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Vector2i::new(x, y)))
        {
            let data = self.node.get_cell_tile_data(cell);
            let Some(tile) = data.and_then(|it| self.set.tiles.get(&it.to_core())) else {
                continue;
            };
            let (place, is_mirrored) = self.placing_of(cell);
            patch.polygons.0.extend(tile.polygons.iter().map(|it| TilePolygon {
                points: it.points.iter().map(&place).collect(),
                layers: if collides { it.layers } else { 0 },
                surface: it.surface,
            }));
            patch.occluders.extend(tile.occluders.iter().map(|it| {
                let mut points: Vec<_> = it.points.iter().map(&place).collect();
                // The engine keeps a flipped tile's winding.
                if is_mirrored {
                    points.reverse();
                }
                Occluder { points, ..*it }
            }));
        }
        patch
    }

    /// What takes a point of a cell's tile to the layer, and whether that mirrors the tile.
    fn placing_of(&self, cell: Vector2i) -> (impl Fn(&Vec2) -> Vec2 + use<>, bool) {
        let (middle, flags) =
            (self.node.map_to_local(cell), self.node.get_cell_alternative_tile(cell));
        let [across, down, transposed] = [
            TileSetAtlasSource::TRANSFORM_FLIP_H,
            TileSetAtlasSource::TRANSFORM_FLIP_V,
            TileSetAtlasSource::TRANSFORM_TRANSPOSE,
        ]
        .map(|flag| flags & flag != 0);
        let signs = Vec2::from([across, down].map(|it| if it { -1.0 } else { 1.0 }));
        let place = move |it: &Vec2| {
            Vec2::new(middle.x, middle.y) + signs * if transposed { it.yx() } else { *it }
        };
        (place, across ^ down ^ transposed)
    }
}

/// Low cover and a see-through tile count whatever their collision layers, except as walls.
fn is_met(polygon: &TilePolygon, kind: RayKind, mask: u32) -> bool {
    polygon.layers & mask != 0
        || match polygon.surface {
            Surface::SeeThrough(_) => kind == RayKind::Sight,
            Surface::Low => kind == RayKind::Cover,
            Surface::OneWay | Surface::Solid => false,
        }
}

/// The outlines of each surface that dims sight. An edge belongs to the patch that holds its middle.
fn walls_of(
    polygons: &TilePolygons,
    mask: u32,
    metres: f32,
    is_own: impl Fn(Vec2) -> bool,
) -> Walls {
    let counts = |it: &TilePolygon| is_met(it, RayKind::Sight, mask);
    let mut walls = indexmap::IndexMap::<u32, Vec<Vec3>, FxBuildHasher>::default();
    for polygon in polygons.0.iter().filter(|it| counts(it)) {
        let share = match polygon.surface {
            Surface::Solid => 0.0,
            Surface::SeeThrough(share) => share,
            Surface::OneWay | Surface::Low => continue,
        };
        for edge in polygons.outline(polygon, counts).filter(|it| is_own(it[0].midpoint(it[1]))) {
            walls
                .entry(share.to_bits())
                .or_default()
                .extend(edge.map(|it| it.extend(0.0).xzy() * metres));
        }
    }
    walls
        .into_iter()
        .map(|(share, ends)| {
            (f32::from_bits(share), Arc::new(Parts::of_segments(ends, Vec::new())))
        })
        .collect()
}
