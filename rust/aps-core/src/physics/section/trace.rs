//! Finds a section with rays: along the floor for obstacles, and down for the floor itself.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use smallvec::SmallVec;

use super::{KNEE, Section, Stretch, Veil};
use crate::base::SpaceId;
use crate::physics::{Hit, LineEnd, Occlusion, Physics, STEP, SightLine};

/// Metres between the rays that check the floor.
const STRIDE: f32 = 1.25;
/// A floor that strays this many metres from a straight line starts a new stretch.
const FLATNESS: f32 = 0.04;
/// How many metres from an edge the floor beyond the edge is looked for.
const GAP: f32 = 0.02;
/// The deepest drop that is followed, in metres.
const DEPTH: f32 = 50.0;
/// Nobody stands on a steeper slope than this rise per metre.
const STEEPEST: f32 = 1.5;
/// A ledge is followed up to this many metres above the eyes, if it is deeper than a crate.
const LEDGE: f32 = 0.7;
const CRATE: f32 = 2.5;
/// A bar or a post hides nobody, if there is nothing this many metres to either side of a hit on it.
const THIN: f32 = 0.12;
const MOST_STRETCHES: usize = 48;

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
    fn is_sloped(&self) -> bool {
        self.slope.abs() > STEP / 10.0
    }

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
        let mut next = Some(self.line(vec2(0.0, height), normal));
        let (mut horizon, mut far_bank) = (f32::NEG_INFINITY, None::<Line>);
        for _ in 0..MOST_STRETCHES {
            next = next.filter(|it| far_bank.is_none_or(|bank| it.start.x < bank.start.x));
            let Some(line) = next.or_else(|| far_bank.take()).filter(|it| it.start.x < reach)
            else {
                break;
            };
            if horizon > 0.0 && line.above(reach, self.from.head).y < horizon * line.start.x {
                // Ground that is higher than the eyes hides the rest.
                break;
            }
            let end = far_bank.map_or(reach, |bank| bank.start.x);
            let (veils, wall) = self.obstacles([line.start.x, end].map(|it| line.above(it, KNEE)));
            let clear = wall.map_or(end, |wall| wall - GAP);
            let change = self.find_change(line, clear);
            let (to, onward) = match (change, wall) {
                (Some(change), _) => change,
                (None, Some(wall)) => (line.above(wall, 0.0), self.past_obstacle(line, wall)),
                (None, None) => (line.above(end, 0.0), None),
            };
            let from = line.start;
            next = onward;
            veils.into_iter().for_each(|veil| self.add_veil(veil, line, to.x));

            horizon = horizon.max(from.y / from.x.max(STEP));
            if line.slope.abs() <= STEEPEST && to.x > from.x + STEP {
                self.section.stretches.push(Stretch { from, to, horizon });
            }
            horizon = horizon.max(to.y / to.x.max(STEP));
            let is_pit = next.is_none_or(|it| it.start.y < to.y.min(height) - KNEE);
            if change.is_some() && is_pit && far_bank.is_none() {
                far_bank = self.find_far_bank(line, to.x, clear);
            }
        }
        if self.beside.is_empty() || self.beside.iter().any(|it| !it.overhangs.is_empty()) {
            self.find_overhangs();
        }
        self.section
    }

    /// Where the floor first leaves a line, if that is before `end`, and the floor from there on.
    fn find_change(&mut self, line: Line, end: f32) -> Option<(Vec2, Option<Line>)> {
        let floored = self.beside.iter().filter(|it| it.floor_at(end).is_some()).count();
        if floored < 2 && self.floor_below(line.above(end, KNEE)).is_none() {
            // The floor ends here, which a section on one side alone cannot show.
            self.beside = &[];
        }
        let (near, far, floor) = strides(line.start.x, end)
            .find_map(|(near, far)| Some((near, far, self.other_floor(line, far)?)))?;
        let rise = floor.map_or(f32::MIN, |it| it.start.y - line.above(far, 0.0).y);
        let rolls = |floor: &Line| line.is_sloped() && floor.is_sloped() && rise.abs() < KNEE;
        if let Some(floor) = floor.filter(rolls) {
            return Some((floor.start, Some(floor)));
        }
        // A ray from the lower side meets the step's face, unless the floor is a bare sheet.
        let ends = if rise > 0.0 { [near, far] } else { [far, near] };
        let edge = match self.solid(ends.map(|it| line.above(it, FLATNESS.copysign(rise)))) {
            Some(face) => self.flatten(face.point).x,
            None => bisect(near, far, |it| self.other_floor(line, it).is_some()),
        };
        Some((line.above(edge, 0.0), self.floor_below(line.above(edge + GAP, KNEE))))
    }

    /// The place between two distances where the floor comes back to a line, after a gap.
    fn find_far_bank(&mut self, line: Line, from: f32, to: f32) -> Option<Line> {
        let mut is_back = |distance| {
            let floor = self.floor_below(line.above(distance, KNEE));
            floor.is_some_and(|it| it.start.y > line.above(distance, -KNEE).y)
        };
        let (near, far) = strides(from + GAP, to).find(|&(_, far)| is_back(far))?;
        let edge = bisect(near, far, is_back);
        self.floor_below(line.above(edge, KNEE))
    }

    /// What is at this distance, unless the floor is still on a line there.
    fn other_floor(&mut self, line: Line, distance: f32) -> Option<Option<Line>> {
        let expected = line.above(distance, 0.0).y;
        let strays = |height: f32| (height - expected).abs() > FLATNESS + STEP;
        // The ray at knee height would have met the higher floors.
        let known = self.beside.iter().filter_map(|section| section.floor_at(distance));
        let mut known = known.filter(|height| *height < expected + KNEE).peekable();
        if known.peek().is_some() && !known.any(strays) {
            return None;
        }
        let floor = self.floor_below(line.above(distance, KNEE));
        floor.is_none_or(|it| strays(it.start.y)).then_some(floor)
    }

    fn floor_below(&mut self, point: Vec2) -> Option<Line> {
        match self.solid([point, point - Vec2::Y * DEPTH]) {
            Some(hit) => Some(self.line(point.with_y(self.flatten(hit.point).y), hit.normal)),
            None if self.from.has_floor => None,
            None => Some(Line { start: point.with_y(self.from.floor.0), slope: 0.0 }),
        }
    }

    /// The top of low cover, a window's sill or a ledge, or the floor beyond open rails. `None` for a wall.
    fn past_obstacle(&mut self, line: Line, distance: f32) -> Option<Line> {
        let (head, over) =
            (line.above(distance + GAP, self.from.head), self.overhead(line, distance + GAP));
        let mut heights = [head, over].into_iter().skip(usize::from(over.y < head.y + KNEE));
        let Some(opening) = heights.find(|&point| self.is_open(point)) else {
            return self.ledge(over + Vec2::Y * LEDGE);
        };
        let (top, knee) = (self.floor_below(opening)?, line.above(distance + GAP, KNEE));
        let is_rail = top.start.y > knee.y + KNEE && self.is_open(knee.midpoint(top.start));
        Some(if is_rail {
            Line { start: line.above(distance + 2.0 * THIN, 0.0), ..line }
        } else {
            top
        })
    }

    fn ledge(&mut self, over: Vec2) -> Option<Line> {
        let is_open = !self.is_known_wall(over.x) && self.is_open(over);
        let top = is_open.then(|| self.floor_below(over))??;
        self.other_floor(top, over.x + CRATE).is_none().then_some(top)
    }

    /// Whether a point just past an obstacle's face can be reached from in front of that face.
    fn is_open(&mut self, point: Vec2) -> bool {
        self.crossings([point.with_x((point.x - KNEE).max(0.0)), point], 0.0).1.is_none()
    }

    fn is_known_wall(&self, distance: f32) -> bool {
        self.beside.len() > 1 && self.beside.iter().all(|section| section.ends_near(distance))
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
            let met = trace.crossings(ends, 0.0).0.into_iter().find(|it| it.0.body == hit.body);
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
        let below = strides(0.0, end.x).step_by(2).filter_map(|it| self.section.head_at(it.0));
        let below = below.filter(|it| it.y < -KNEE && it.x > 0.0);
        let heads: SmallVec<[Vec2; 8]> = below.chain([end]).collect();
        let (mut near, mut was_hidden) = (0.0, false);
        for head in heads {
            let mut has_changed = |distance| {
                let head = self.section.head_at(distance);
                head.is_some_and(|it| self.obstacles([Vec2::ZERO, it]).1.is_some() != was_hidden)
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

    /// What dims sight between two points, and the distance of the first thing that could hide a person.
    fn obstacles(&mut self, [mut from, to]: [Vec2; 2]) -> (SmallVec<[(Hit, f32); 2]>, Option<f32>) {
        let (mut veils, along) = (SmallVec::new(), (to - from).normalize_or_zero());
        while from.x < to.x {
            let (met, hit) = self.crossings([from, to], 0.0);
            veils.extend(met);
            let Some(at) = hit.map(|hit| self.flatten(hit.point)) else { break };
            let ends = [(at - along * KNEE).max(vec2(0.0, f32::MIN)), at + along * KNEE];
            let is_wide = self.is_known_wall(at.x)
                || [THIN, -THIN].into_iter().any(|aside| self.crossings(ends, aside).1.is_some());
            if is_wide {
                return (veils, Some(at.x));
            }
            from = at.max(from.with_y(f32::MIN)) + along * 2.0 * THIN;
        }
        (veils, None)
    }

    /// What dims and what blocks sight between two points, moved this many metres out of the section.
    fn crossings(
        &mut self,
        ends: [Vec2; 2],
        aside: f32,
    ) -> (SmallVec<[(Hit, f32); 2]>, Option<Hit>) {
        let Viewpoint { space, eyes, ref occlusion, .. } = *self.from;
        let [from, to] = ends.map(|end| self.in_world(end) + self.direction.cross(Vec3::Y) * aside);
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

/// The steps from one distance to another. They end on the same distances in every section.
fn strides(from: f32, to: f32) -> impl Iterator<Item = (f32, f32)> {
    let step = move |near: f32| {
        (near < to).then(|| (near, ((((near + STEP) / STRIDE).floor() + 1.0) * STRIDE).min(to)))
    };
    std::iter::successors(step(from), move |&(_, far)| step(far))
}

/// The distance at which `is_beyond` becomes true, given that it is false at `near` and true at `far`.
fn bisect(mut near: f32, mut far: f32, mut is_beyond: impl FnMut(f32) -> bool) -> f32 {
    for _ in 0..7 {
        let middle = near.midpoint(far);
        *(if is_beyond(middle) { &mut far } else { &mut near }) = middle;
    }
    far
}
