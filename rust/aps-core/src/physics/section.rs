//! A vertical cross-section of the level, from a pair of eyes outward: its floors, and what hides them.
//!
//! A point in a section is a `Vec2`: metres from the eyes along the ground, and metres above the eyes.

use std::ops::Range;

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles, vec2};
use smallvec::SmallVec;

use super::{Hit, LineEnd, Occlusion, Physics, STEP, SightLine};
use crate::base::{BodyId, SpaceId};

/// Obstacles are found by a ray this many metres above the floor.
const KNEE: f32 = 0.4;
/// Metres between the rays that check the floor.
const STRIDE: f32 = 2.5;
/// A floor that strays this many metres from a straight line starts a new stretch.
const FLATNESS: f32 = 0.04;
/// How many metres from an edge the floor beyond the edge is looked for.
const GAP: f32 = 0.02;
/// The deepest drop that is followed, in metres.
const DEPTH: f32 = 50.0;
/// Nobody stands on a steeper slope than this rise per metre.
const STEEPEST: f32 = 1.5;
const MOST_STRETCHES: usize = 48;

/// The floors along one direction, and how much of the space above them the eyes can see.
#[derive(Default)]
pub(crate) struct Section {
    /// Nearest first.
    stretches: SmallVec<[Stretch; 4]>,
    veils: Vec<Veil>,
    /// The distances at which a roof or a ceiling hides a standing head, and that head's height.
    overhangs: Vec<Range<f32>>,
    head: f32,
}

/// A straight piece of floor.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub from: Vec2,
    pub to: Vec2,
    /// The slope of the lowest line of sight that clears all nearer ground.
    horizon: f32,
}

/// Something see-through that stands on the floor, such as glass or tall grass.
struct Veil {
    body: BodyId,
    from: f32,
    to: f32,
    top: f32,
    share: f32,
}

impl Stretch {
    /// The point of the floor at this distance.
    pub fn at(&self, distance: f32) -> Vec2 {
        vec2(distance, distance.remap(self.from.x, self.to.x, self.from.y, self.to.y))
    }
}

impl Section {
    pub fn stretches(&self) -> &[Stretch] {
        &self.stretches
    }

    /// The share of sight that reaches a point above a stretch.
    pub fn share_at(&self, stretch: &Stretch, point: Vec2) -> f32 {
        let slope = point.y / point.x.max(STEP);
        let dims = |veil: &&Veil| {
            point.x > veil.from && (slope * veil.from).min(slope * point.x.min(veil.to)) < veil.top
        };
        match slope > stretch.horizon && !self.is_under_overhang(stretch, point) {
            true => self.veils.iter().filter(dims).map(|veil| veil.share).product(),
            false => 0.0,
        }
    }

    /// The height of the floor at this distance.
    fn floor_at(&self, distance: f32) -> Option<f32> {
        self.stretch_at(distance).map(|stretch| stretch.at(distance).y)
    }

    fn stretch_at(&self, distance: f32) -> Option<&Stretch> {
        self.stretches.iter().find(|it| (it.from.x..=it.to.x).contains(&distance))
    }

    /// The point of a standing head at this distance, if the ground does not hide it.
    fn head_at(&self, distance: f32) -> Option<Vec2> {
        let stretch = self.stretch_at(distance)?;
        let head = stretch.at(distance) + Vec2::Y * self.head;
        (head.y / head.x.max(STEP) > stretch.horizon).then_some(head)
    }

    fn is_under_overhang(&self, stretch: &Stretch, point: Vec2) -> bool {
        // From above, the line to a lower point passes the height of a head on its way.
        let head = stretch.at(point.x).y + self.head;
        let distance = if head < -KNEE { point.x * head / point.y.min(head) } else { point.x };
        self.overhangs.iter().any(|hidden| hidden.contains(&distance))
    }
}

/// Where sections start from.
pub(crate) struct Viewpoint {
    space: SpaceId,
    eyes: LineEnd,
    occlusion: Occlusion,
    any_layer: Occlusion,
    /// The height of a standing person's head, in metres.
    head: f32,
    /// The floor below the eyes, and its normal.
    floor: (f32, Vec3),
    /// `false` if no ray finds a floor, which is then taken to be level with the feet.
    has_floor: bool,
}

impl Viewpoint {
    /// `feet` is the height of the observer's feet in the world, and `head` a target's head above its floor.
    pub fn new(
        (space, eyes): (SpaceId, LineEnd),
        occlusion: &Occlusion,
        (feet, head): (f32, f32),
        physics: &mut dyn Physics,
    ) -> Self {
        let below = LineEnd::at(eyes.point - Vec3::Y * DEPTH);
        let any_layer = Occlusion::of_mask(u32::MAX);
        let hit = any_layer.wall_between(physics, space, eyes, below);
        let (height, normal) = hit.map_or((feet, Vec3::Y), |hit| (hit.point.y, hit.normal));
        let (floor, occlusion) = ((height - eyes.point.y, normal), occlusion.without_pawns());
        Self { space, eyes, occlusion, any_layer, head, floor, has_floor: hit.is_some() }
    }

    /// Follows the floor for `reach` metres in a level `direction`. Sections that lie close `beside`
    /// this one save rays, since what they do not meet is taken not to be there.
    pub fn section(
        &self,
        direction: Vec3,
        reach: f32,
        beside: &[&Section],
        physics: &mut dyn Physics,
    ) -> Section {
        let section = Section { head: self.head, ..Section::default() };
        Trace { from: self, direction, beside, physics, section }.run(reach)
    }
}

/// A straight line through a point of the floor.
#[derive(Clone, Copy)]
struct Line {
    start: Vec2,
    slope: f32,
}

impl Line {
    fn above(&self, distance: f32, height: f32) -> Vec2 {
        vec2(distance, self.start.y + self.slope * (distance - self.start.x) + height)
    }
}

struct Trace<'a> {
    from: &'a Viewpoint,
    direction: Vec3,
    beside: &'a [&'a Section],
    physics: &'a mut dyn Physics,
    section: Section,
}

impl Trace<'_> {
    /// Each stretch ends at an obstacle or where the floor changes. The top of low cover is a floor too.
    fn run(mut self, reach: f32) -> Section {
        let (height, normal) = self.from.floor;
        let (mut line, mut horizon) = (self.line(vec2(0.0, height), normal), f32::NEG_INFINITY);
        for _ in 0..MOST_STRETCHES {
            let knee = [line.start.x, reach].map(|distance| line.above(distance, KNEE));
            let (veils, wall) = self.crossings(knee);
            let wall = wall.map(|hit| self.flatten(hit.point).x);
            let edge = self.find_edge(line, wall.map_or(reach, |wall| wall - GAP));
            let (from, to) = (line.start, line.above(edge.or(wall).unwrap_or(reach), 0.0));
            veils.into_iter().for_each(|veil| self.add_veil(veil, line, to.x));

            horizon = horizon.max(from.y / from.x.max(STEP));
            if line.slope.abs() <= STEEPEST && to.x > from.x + STEP {
                self.section.stretches.push(Stretch { from, to, horizon });
            }
            horizon = horizon.max(to.y / to.x.max(STEP));
            let next = match (edge, wall) {
                (Some(edge), _) => self.floor_below(line.above(edge + GAP, KNEE)),
                (None, Some(wall)) => self.top_of_obstacle(line, wall),
                (None, None) => None,
            };
            let Some(next) = next.filter(|next| next.start.x < reach) else { break };
            line = next;
        }
        if self.beside.is_empty() || self.beside.iter().any(|it| !it.overhangs.is_empty()) {
            self.find_overhangs();
        }
        self.section
    }

    /// The distance at which the floor first leaves a line, if that is before `end`.
    fn find_edge(&mut self, line: Line, end: f32) -> Option<f32> {
        let mut near = line.start.x;
        while near < end {
            let far = (((near / STRIDE).floor() + 1.0) * STRIDE).min(end);
            if let Some(side) = self.side_of_floor(line, far) {
                // A ray from the lower side meets the step's face, unless the floor is a bare sheet.
                let [from, to] = if side > 0.0 { [near, far] } else { [far, near] };
                let face = self.solid([from, to].map(|it| line.above(it, side * FLATNESS)));
                return Some(match face {
                    Some(face) => self.flatten(face.point).x,
                    None => bisect(near, far, |it| self.side_of_floor(line, it).is_some()),
                });
            }
            near = far;
        }
        None
    }

    /// 1 if the floor is above a line at this distance, -1 if it is below, and `None` if it is on the line.
    fn side_of_floor(&mut self, line: Line, distance: f32) -> Option<f32> {
        let expected = line.above(distance, 0.0).y;
        let strays = |height: f32| (height - expected).abs() > FLATNESS + STEP;
        // The ray at knee height would have met the higher floors.
        let known = self.beside.iter().filter_map(|section| section.floor_at(distance));
        let mut known = known.filter(|height| *height < expected + KNEE).peekable();
        if known.peek().is_some() && !known.any(strays) {
            return None;
        }
        let height = self.floor_below(line.above(distance, KNEE)).map_or(f32::MIN, |it| it.start.y);
        strays(height).then(|| (height - expected).signum())
    }

    fn floor_below(&mut self, point: Vec2) -> Option<Line> {
        match self.solid([point, point - Vec2::Y * DEPTH]) {
            Some(hit) => Some(self.line(point.with_y(self.flatten(hit.point).y), hit.normal)),
            None if self.from.has_floor => None,
            None => Some(Line { start: point.with_y(self.from.floor.0), slope: 0.0 }),
        }
    }

    /// `None` for a wall, which nobody behind it shows above.
    fn top_of_obstacle(&mut self, line: Line, distance: f32) -> Option<Line> {
        let over = self.overhead(line, distance + GAP);
        let (_, wall) = self.crossings([over.with_x((distance - KNEE).max(0.0)), over]);
        wall.is_none().then(|| self.floor_below(over))?
    }

    /// The point that is level with the eyes or with a standing head, whichever is higher.
    fn overhead(&self, line: Line, distance: f32) -> Vec2 {
        line.above(distance, self.from.head).max(vec2(distance, 0.0))
    }

    fn add_veil(&mut self, (hit, share): (Hit, f32), line: Line, end: f32) {
        let from = self.flatten(hit.point).x;
        if from >= end || share >= 1.0 {
            return;
        }
        let meet = |trace: &mut Self, ends| {
            let met = trace.crossings(ends).0.into_iter().find(|it| it.0.body == hit.body);
            met.map(|it| trace.flatten(it.0.point))
        };
        let (over, knee) = (self.overhead(line, from + STEP), line.above(from + STEP, KNEE));
        let top = meet(self, [over, knee]).filter(|top| top.y < over.y - STEP);
        let back = top.and_then(|_| meet(self, [line.above(end, KNEE), knee]));
        let (top, to) = (top.map_or(f32::MAX, |it| it.y), back.map_or(end, |it| it.x));
        match self.section.veils.iter_mut().find(|veil| veil.body == hit.body) {
            Some(veil) => veil.to = to,
            None => self.section.veils.push(Veil { body: hit.body, from, to, top, share }),
        }
    }

    /// Rays along the floor miss roofs and ceilings. So real lines of sight check the far end, and for eyes
    /// that look down, each stride too.
    fn find_overhangs(&mut self) {
        let ends = self.section.stretches.iter().map(|it| (it.to.x - KNEE).max(it.from.x));
        let Some(end) = ends.rev().find_map(|end| self.section.head_at(end)) else { return };
        let strides = (1..(end.x / STRIDE).ceil() as u16).map(|count| f32::from(count) * STRIDE);
        let below = strides.filter_map(|it| self.section.head_at(it)).filter(|it| it.y < -KNEE);
        let heads: SmallVec<[Vec2; 8]> = below.chain([end]).collect();
        let (mut near, mut was_hidden) = (0.0, false);
        for head in heads {
            let mut has_changed = |distance| {
                let head = self.section.head_at(distance);
                head.is_some_and(|it| self.crossings([Vec2::ZERO, it]).1.is_some() != was_hidden)
            };
            if has_changed(head.x) {
                let edge = bisect(near, head.x, has_changed);
                match self.section.overhangs.last_mut().filter(|_| was_hidden) {
                    Some(hidden) => hidden.end = edge,
                    None => self.section.overhangs.push(edge..f32::MAX),
                }
                was_hidden = !was_hidden;
            }
            near = head.x;
        }
    }

    /// What dims and what blocks sight between two points.
    fn crossings(&mut self, ends: [Vec2; 2]) -> (SmallVec<[(Hit, f32); 2]>, Option<Hit>) {
        let Viewpoint { space, eyes, ref occlusion, .. } = *self.from;
        let [from, to] = ends.map(|end| self.in_world(end));
        let (from, to) = (LineEnd { point: from, ..eyes }, LineEnd::at(to));
        SightLine { space, from, to, occlusion, confirm: 0.0 }.crossings(self.physics)
    }

    /// The first body on any layer, since a floor need not block sight.
    fn solid(&mut self, ends: [Vec2; 2]) -> Option<Hit> {
        let [from, to] = ends.map(|end| self.in_world(end));
        let to = LineEnd { point: to, ..self.from.eyes };
        self.from.any_layer.wall_between(self.physics, self.from.space, LineEnd::at(from), to)
    }

    fn line(&self, start: Vec2, normal: Vec3) -> Line {
        let slope = -normal.dot(self.direction) / normal.y.max(STEP);
        Line { start, slope: slope.clamp(-2.0 * STEEPEST, 2.0 * STEEPEST) }
    }

    fn in_world(&self, point: Vec2) -> Vec3 {
        self.from.eyes.point + self.direction * point.x + Vec3::Y * point.y
    }

    fn flatten(&self, point: Vec3) -> Vec2 {
        let offset = point - self.from.eyes.point;
        vec2(offset.xz().length(), offset.y)
    }
}

/// The distance at which `is_beyond` becomes true, given that it is false at `near` and true at `far`.
fn bisect(mut near: f32, mut far: f32, mut is_beyond: impl FnMut(f32) -> bool) -> f32 {
    for _ in 0..7 {
        let middle = near.midpoint(far);
        *(if is_beyond(middle) { &mut far } else { &mut near }) = middle;
    }
    far
}
