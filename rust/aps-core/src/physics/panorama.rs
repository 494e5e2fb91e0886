//! The level's triangles around a pair of eyes, sorted by direction, so that a line of sight needs no ray.
//!
//! Floors and the points that are asked about are relative to the eyes.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, Vec4, vec2};

use super::Obstacle;
use super::section::Stretch;
use super::shape::Sides;
use crate::base::Bounds;

/// How many directions the triangles are sorted into.
const WEDGES: usize = 256;
/// The least upward part of a floor's normal, which is a slope of about 50 degrees.
const FLOOR: f32 = 0.64;

/// A triangle that is thinner than this many metres is left out.
const SLIVER: f32 = 1e-4;

/// A wall is at least this many metres tall.
const WALL_HEIGHT: f32 = 0.5;

/// A pair of eyes, and what they need of the level.
pub(crate) struct Viewpoint<'a> {
    pub eyes: Vec3,
    /// Lines start this far from the eyes, so that eyes on a wall are not inside it.
    pub lens: Vec3,
    /// The part of the world that they may see.
    pub region: Bounds,
    /// How far they may see in a level direction.
    pub reach: &'a dyn Fn(Vec2) -> f32,
    /// Within this many metres of the eyes, the back of a one-sided face blocks sight too.
    pub backs_block_within: f32,
}

/// All that may hide someone from a pair of eyes, and every floor around them.
pub(crate) struct Panorama<'a> {
    eyes: Vec3,
    lens: Vec3,
    screens: Wedges<Screen>,
    floors: Wedges<[Vec3; 3]>,
    vehicles: Vec<&'a Obstacle>,
    /// The share of sight that leaves the solids that the eyes are inside.
    first_share: f32,
    /// The last two screens that blocked a line, which usually block the next line too.
    last_walls: [Shadow; 2],
    /// The upright faces that are turned to the eyes.
    walls: Vec<[Vec3; 3]>,
    /// How many triangles have been read, how many tests they have had, and for how many bodies.
    pub bodies: u32,
    pub faces_read: u32,
    pub tests: u32,
}

/// The space behind a triangle: the x, y and z of the planes through its edges, and of its own plane.
#[derive(Clone, Copy)]
struct Shadow([Vec4; 3]);

/// A triangle that blocks or dims sight.
struct Screen {
    shadow: Shadow,
    share: f32,
    faces_eyes: bool,
    /// The screen counts only this near to the eyes.
    within: f32,
    /// An index into the vehicles.
    vehicle: Option<u16>,
}

/// Things that each lie in a run of wedges.
struct Wedges<T> {
    items: Vec<T>,
    lists: Vec<Vec<Entry>>,
}

/// An item in one wedge.
#[derive(Clone, Copy)]
struct Entry {
    index: u32,
    nearest: f32,
    /// No line that is steeper than this meets the item, or any item before it in a sorted list.
    horizon: f32,
}

/// The wedges that a triangle lies in, and the least level distance to it.
struct Extent {
    wedges: std::ops::Range<usize>,
    nearest: f32,
    /// No line that is steeper than this meets it.
    steepest: f32,
}

impl<'a> Panorama<'a> {
    pub fn new(from: &Viewpoint, obstacles: &'a [Obstacle]) -> Self {
        let mut panorama = Self {
            eyes: from.eyes + from.lens,
            lens: from.lens,
            screens: Wedges::new(),
            floors: Wedges::new(),
            vehicles: Vec::new(),
            first_share: 1.0,
            last_walls: [Shadow([Vec4::ZERO; 3]); 2],
            walls: Vec::new(),
            bodies: 0,
            faces_read: 0,
            tests: 0,
        };
        let reaches = std::array::from_fn(|wedge| (from.reach)(middle_of(wedge)));
        for obstacle in obstacles.iter().filter(|it| it.touches(from.region)) {
            panorama.add(obstacle, from, &reaches);
        }
        for list in panorama.screens.lists.iter_mut().chain(&mut panorama.floors.lists) {
            list.sort_unstable_by_key(|entry| entry.nearest.to_bits());
            let mut horizon = f32::MIN;
            for entry in list {
                horizon = horizon.max(entry.horizon);
                entry.horizon = horizon;
            }
        }
        panorama
    }

    /// The share of sight that reaches a point.
    pub fn share_at(&mut self, point: Vec3) -> f32 {
        let point = point - self.lens;
        if self.last_walls.iter().any(|wall| wall.depth_of(point).is_some()) {
            return 0.0;
        }
        // A closed mesh dims a line once, though the line crosses both its front and its back.
        let (mut fronts, mut backs) = (self.first_share, self.first_share);
        let distance = point.xz().length();
        let list = &self.screens.lists[wedge_at(bearing(point.xz()))];
        // A line passes over the nearest screens, up to the first that may reach it.
        let first = list.partition_point(|it| it.horizon * distance < point.y);
        for &Entry { index, .. } in list[first..].iter().take_while(|it| it.nearest <= distance) {
            self.tests += 1;
            let screen = &self.screens.items[index as usize];
            let Some(depth) = screen.shadow.depth_of(point) else { continue };
            let is_outside = |it: u16| !self.vehicles[it as usize].has_aboard(self.eyes + point);
            if point.length() > depth * screen.within || screen.vehicle.is_some_and(is_outside) {
                continue;
            }
            if screen.share == 0.0 {
                if screen.within.is_infinite() && screen.vehicle.is_none() {
                    self.last_walls = [screen.shadow, self.last_walls[0]];
                }
                return 0.0;
            }
            *(if screen.faces_eyes { &mut fronts } else { &mut backs }) *= screen.share;
        }
        fronts.min(backs)
    }

    /// Whether the eyes are inside a wall, or on its surface.
    pub fn is_blind(&self) -> bool {
        self.first_share == 0.0
    }

    /// The level direction of each corner of a wall that is in view. Shadows begin and end at these.
    pub fn wall_corners(&mut self) -> Vec<Vec2> {
        /// Heights above the eyes at which a corner is looked for.
        const HEIGHTS: [f32; 2] = [0.0, -1.0];
        let mut corners = Vec::new();
        for face in std::mem::take(&mut self.walls) {
            let tall = Bounds::around(face).filter(|it| it.size().y > WALL_HEIGHT);
            let Some(Bounds { min, max }) = tall else { continue };
            let mut shows = |corner: &Vec3| {
                let before = |height: f32| corner.with_y(height.max(min.y).min(max.y)) * 0.98;
                HEIGHTS.into_iter().any(|height| self.share_at(before(height)) > 0.0)
            };
            corners.extend(face.iter().filter(|it| shows(it)).map(|it| it.xz()));
        }
        corners
    }

    /// Whether any floor is lower than this.
    pub fn has_floor_below(&self, height: f32) -> bool {
        self.floors.items.iter().flatten().any(|corner| corner.y < height)
    }

    /// Where the vertical plane along a level direction cuts the floors, as far as `reach`.
    pub fn floors_along(&mut self, direction: Vec2, reach: f32) -> impl Iterator<Item = Stretch> {
        let Wedges { items, lists } = &self.floors;
        let list = &lists[wedge_at(bearing(direction))];
        self.tests += 8 * list.len() as u32;
        list.iter().filter_map(move |&Entry { index, .. }| {
            let [a, b, c] = items[index as usize];
            let is_left = |corner: Vec3| direction.perp_dot(corner.xz()) < 0.0;
            let (lone, others) = match (is_left(a) == is_left(b), is_left(a) == is_left(c)) {
                (true, true) => return None,
                (true, false) => (c, [a, b]),
                (false, true) => (b, [a, c]),
                (false, false) => (a, [b, c]),
            };
            let crossing = |other: Vec3| {
                let along = direction.perp_dot(lone.xz()) / direction.perp_dot((lone - other).xz());
                let at = lone.lerp(other, along);
                vec2(direction.dot(at.xz()), at.y)
            };
            let (a, b) = (crossing(others[0]), crossing(others[1]));
            let (from, to) = if a.x < b.x { (a, b) } else { (b, a) };
            Stretch { from, to }.between(0.0, reach)
        })
    }

    fn add(&mut self, obstacle: &'a Obstacle, from: &Viewpoint, reaches: &[f32; WEDGES]) {
        let role = &obstacle.role;
        let vehicle = role.is_vehicle.then_some(self.vehicles.len() as u16);
        self.vehicles.extend(role.is_vehicle.then_some(obstacle));
        for part in obstacle.parts.list() {
            let placed = obstacle.transform * part.transform;
            if !part.shape.bounds().transformed(placed).touches(from.region) {
                continue;
            }
            let near = from.region.transformed(placed.inverse());
            if !near.size().is_finite() {
                continue;
            }
            let to_eyes = Affine3A::from_translation(-self.eyes) * placed;
            let (sides, is_mirrored) = (part.shape.sides(), placed.matrix3.determinant() < 0.0);
            let share = if role.housing.contains(&part.index) { 1.0 } else { role.share };
            let backs_within = match sides {
                Sides::Solid => 0.0,
                Sides::Front => from.backs_block_within,
                Sides::Both => f32::INFINITY,
            };
            let mut is_inside = None;
            part.shape.for_each_face(near, |face| {
                self.faces_read += 1;
                let [a, b, c] = face.map(|corner| to_eyes.transform_point3(corner));
                let face = if is_mirrored { [a, c, b] } else { [a, b, c] };
                let normal = (face[1] - a).cross(face[2] - a);
                // Rounding gives a sliver any normal, and so any shadow.
                if normal.length_squared()
                    <= SLIVER.powi(2) * a.distance_squared(b).max(a.distance_squared(c))
                {
                    return;
                }
                let faces_eyes = normal.dot(a) < 0.0;
                is_inside = Some(is_inside != Some(false) && !faces_eyes);

                let up = if sides == Sides::Both { normal.y.abs() } else { normal.y };
                let is_floor = !role.is_area && up > FLOOR * normal.length();
                let within = if faces_eyes { f32::INFINITY } else { backs_within };
                let is_screen = share < 1.0 && within > 0.0;
                let floor = face.map(|corner| corner + from.lens);
                if is_floor && let Some(extent) = Extent::of(floor, reaches) {
                    self.floors.add(floor, &extent, reaches);
                }
                if is_screen
                    && let Some(extent) = Extent::of(face, reaches)
                    && let Some(shadow) = Shadow::of(face, normal)
                {
                    let screen = Screen { shadow, share, faces_eyes, within, vehicle };
                    self.screens.add(screen, &extent, reaches);
                    let is_upright = faces_eyes && normal.y.abs() < FLOOR * normal.length();
                    self.walls.extend(is_upright.then_some(face));
                }
            });
            if sides == Sides::Solid && is_inside == Some(true) && !role.is_vehicle {
                self.first_share *= share;
            }
        }
    }
}

impl Shadow {
    /// `None` for a triangle that is seen edge on.
    fn of([a, b, c]: [Vec3; 3], normal: Vec3) -> Option<Self> {
        let distance = normal.dot(a);
        let [p, q, r] = [a.cross(b), b.cross(c), c.cross(a)].map(|it| it * distance.signum());
        let own = normal / distance;
        let column = |axis: usize| Vec4::new(p[axis], q[axis], r[axis], own[axis]);
        own.is_finite().then(|| Self([column(0), column(1), column(2)]))
    }

    /// For a point in the shadow, how many times further from the eyes it is than the triangle.
    fn depth_of(&self, point: Vec3) -> Option<f32> {
        let sides = self.0[0] * point.x + self.0[1] * point.y + self.0[2] * point.z;
        sides.cmpge(Vec4::W).all().then_some(sides.w)
    }
}

impl<T> Wedges<T> {
    fn new() -> Self {
        Self { items: Vec::new(), lists: vec![Vec::new(); WEDGES] }
    }

    fn add(&mut self, item: T, extent: &Extent, reaches: &[f32; WEDGES]) {
        let (index, nearest) = (self.items.len() as u32, extent.nearest);
        let entry = Entry { index, nearest, horizon: extent.steepest };
        for wedge in extent.wedges_in_reach(reaches) {
            let list = &mut self.lists[wedge];
            list.reserve(if list.is_empty() { 16 } else { 1 });
            list.push(entry);
        }
        self.items.push(item);
    }
}

impl Extent {
    /// `None` for a triangle that is out of reach.
    fn of(face: [Vec3; 3], reaches: &[f32; WEDGES]) -> Option<Self> {
        /// Covers the rounding of a direction that runs through a corner.
        const SLACK: f32 = 0.01;
        const TURN: f32 = WEDGES as f32;
        let [a, b, c] = face.map(|corner| corner.xz());
        let nearest = a.min(b).min(c).max(-a.max(b).max(c)).max(Vec2::ZERO).length();
        let top = face[0].y.max(face[1].y).max(face[2].y);
        let furthest = a.length_squared().max(b.length_squared()).max(c.length_squared()).sqrt();
        let steepest = top / if top > 0.0 { nearest } else { furthest }.max(f32::EPSILON);
        let first = bearing(a);
        let [b, c] = [b, c].map(|corner| match bearing(corner) - first {
            turned if turned > TURN / 2.0 => turned - TURN,
            turned if turned < -TURN / 2.0 => turned + TURN,
            turned => turned,
        });
        let (least, most) = (b.min(c).min(0.0) - SLACK, b.max(c).max(0.0) + SLACK);
        // A triangle that spans half a turn is over or under the eyes.
        let wedges = match most - least < TURN / 2.0 && (first + b + c).is_finite() {
            true => (TURN + first + least) as usize..(TURN + first + most) as usize + 1,
            false => 0..WEDGES,
        };
        Some(Self { wedges, nearest, steepest })
            .filter(|it| it.wedges_in_reach(reaches).next().is_some())
    }

    fn wedges_in_reach(&self, reaches: &[f32; WEDGES]) -> impl Iterator<Item = usize> {
        self.wedges.clone().map(|it| it % WEDGES).filter(|&it| self.nearest < reaches[it])
    }
}

/// A number from 0 to `WEDGES` that grows with a direction's angle, and is cheaper to find.
fn bearing(direction: Vec2) -> f32 {
    let along = direction.x / direction.abs().element_sum();
    WEDGES as f32 / 4.0 * if direction.y < 0.0 { 3.0 + along } else { 1.0 - along }
}

fn wedge_at(bearing: f32) -> usize {
    bearing as usize % WEDGES
}

fn middle_of(wedge: usize) -> Vec2 {
    let quarters = (wedge as f32 + 0.5) * 4.0 / WEDGES as f32;
    let x = (quarters - 2.0).abs() - 1.0;
    vec2(x, (1.0 - x.abs()).copysign(2.0 - quarters)).normalize()
}
