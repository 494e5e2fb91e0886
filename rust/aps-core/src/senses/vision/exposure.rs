//! How much of a target is visible.

use glam::{FloatExt, Vec3};
use smallvec::{SmallVec, smallvec};

use crate::base::{ActorId, ObjectId, SpaceId, closed_share};
use crate::physics::{HAIRLINE, Hit, LineEnd, Occlusion, OrientedBox, Passage, SightLine, side_of};
use crate::scene::{InnerCapsule, Scene};

/// Exposure follows a small change over this many seconds.
const SMOOTHING_TIME: f32 = 0.2;

/// Exposure follows a change greater than this at once.
const SNAP: f32 = 0.4;

/// A point is visible when more than this share of sight reaches it.
const VISIBLE: f32 = 0.5;

/// How many metres from the eyes are also traced backward, to catch a head inside a hollow wall.
const CLIPPING_DEPTH: f32 = 1.0;

/// Lines start this many metres from the eyes, so that eyes on a floor or wall are not inside it.
pub(super) const LENS: f32 = 0.02;

/// The share of sight that must reach a point for it to count as visible.
pub(crate) fn visible_share(is_close: bool) -> f32 {
    if is_close { 0.0 } else { VISIBLE }
}

/// Within this many metres of an AI's eyes, the back of a one-sided face blocks sight too.
pub(crate) fn backs_block_within(two_sided: bool) -> f32 {
    if two_sided { f32::INFINITY } else { CLIPPING_DEPTH }
}

/// The lines from one pair of eyes to the points of one body.
pub(crate) struct Sightlines<'a> {
    space: SpaceId,
    eyes: LineEnd,
    occlusion: &'a Occlusion,
    /// How many metres of the next line are also traced backward.
    confirm: f32,
    /// A line was clear forward and blocked backward, so every other line is traced both ways too.
    is_behind_a_face: bool,
    last_occluder: LastOccluder,
}

/// One line from the eyes to a point on a target.
pub(crate) struct DebugRay {
    pub ends: [Vec3; 2],
    /// The share of sight that got through.
    pub share: f32,
    /// Where the line was blocked, or first dimmed.
    pub obstacle: Option<Vec3>,
}

/// A body to look at.
pub(super) struct Body<'a> {
    pub actor: ActorId,
    pub points: &'a [(Vec3, f32)],
    /// Set if the body's points may lie outside its shapes, and so beyond a wall.
    pub capsule: Option<InnerCapsule>,
    pub is_close: bool,
}

#[derive(Default)]
pub(super) struct Exposure {
    /// The weighted share of the points that is visible.
    pub share: f32,
    pub visible_points: usize,
    /// The highest point, if it is visible.
    pub head: Option<Vec3>,
    /// The first thing found in the way.
    pub occluder: Option<ObjectId>,
}

impl<'a> Sightlines<'a> {
    pub fn new(space: SpaceId, eyes: LineEnd, occlusion: &'a Occlusion, two_sided: bool) -> Self {
        let is_confirmed = two_sided || eyes.actor.is_some();
        let confirm = if is_confirmed { backs_block_within(two_sided) } else { 0.0 };
        Self {
            space,
            eyes,
            occlusion,
            confirm,
            is_behind_a_face: false,
            last_occluder: LastOccluder::Unknown,
        }
    }

    /// Like `trace`, for a point that is far from the others, and so is always traced both ways.
    pub fn trace_apart(&mut self, scene: &mut dyn Scene, to: LineEnd) -> Passage {
        self.apart(|lines| lines.trace(scene, to))
    }

    /// Traces lines whose being clear says nothing about the lines that follow.
    pub fn apart<T>(&mut self, trace: impl FnOnce(&mut Self) -> T) -> T {
        let confirm = self.confirm;
        let result = trace(self);
        self.confirm = confirm;
        result
    }

    /// How much sight reaches one point of a body.
    pub fn trace(&mut self, scene: &mut dyn Scene, to: LineEnd) -> Passage {
        let Self { space, occlusion, confirm, .. } = *self;
        let from = LineEnd { point: self.lens(to.point), ..self.eyes };
        // What hides one point usually hides the rest, and a box can be tested without a ray.
        let passage =
            self.last_occluder.passage(from.point, to.point, scene).unwrap_or_else(|| {
                let passage = SightLine { space, from, to, occlusion, confirm }.trace(scene);
                self.last_occluder.note(&passage);
                passage
            });
        // A face that stops only the backward ray is turned away from the eyes.
        let faces_away = |hit: Hit| hit.normal.dot(to.point - from.point) > 0.0;
        self.is_behind_a_face |= passage.obstacle.is_some_and(faces_away);
        if passage.share > 0.0 && !self.is_behind_a_face {
            self.confirm = 0.0;
        }
        passage
    }

    /// How much sight reaches each of a body's points. The lowest goes first, since only the first
    /// clear line is traced backward, and a wall that hides any point usually hides that one.
    fn trace_body(&mut self, scene: &mut dyn Scene, body: &Body) -> SmallVec<[Passage; 5]> {
        let mut order: SmallVec<[_; 5]> = (0..body.points.len()).collect();
        if self.confirm.is_infinite() && scene.has_one_sided_faces(self.space) {
            order.sort_by(|&a, &b| body.points[a].0.y.total_cmp(&body.points[b].0.y));
        }
        let mut passages = smallvec![Passage::CLEAR; order.len()];
        for index in order {
            passages[index] = self.trace(scene, LineEnd::of(body.actor, body.points[index].0));
        }
        self.shut_hairlines(scene, body, &mut passages);
        passages
    }

    /// Blocks the lines that pass through a hairline. A body that shows whole, or over a width and a
    /// height, needs no more rays.
    fn shut_hairlines(&mut self, scene: &mut dyn Scene, body: &Body, passages: &mut [Passage]) {
        let points = || body.points.iter().map(|it| it.0);
        let open = points().zip(&*passages).filter(|it| it.1.share > 0.0).map(|it| it.0);
        let open: SmallVec<[_; 5]> = open.collect();
        if open.is_empty() || open.len() == passages.len() {
            return;
        }
        let (gaze, first) = (open[0] - self.eyes.point, open[0]);
        let axes = [side_of(gaze), side_of(gaze).cross(gaze).normalize_or(Vec3::Y)];
        for axis in axes.into_iter().take(if self.space.is_flat() { 1 } else { 2 }) {
            if open.iter().any(|&point| (point - first).dot(axis).abs() > 2.0 * HAIRLINE) {
                continue;
            }
            for (point, passage) in points().zip(&mut *passages).filter(|it| it.1.share > 0.0) {
                let mut wall_beside = |offset: Vec3| {
                    let from = LineEnd { point: self.lens(point) + offset, ..self.eyes };
                    self.occlusion.wall_between(
                        scene,
                        self.space,
                        from,
                        LineEnd::of(body.actor, point + offset),
                    )
                };
                match wall_beside(axis * HAIRLINE).and_then(|_| wall_beside(-axis * HAIRLINE)) {
                    Some(wall) => *passage = Passage { share: 0.0, obstacle: Some(wall) },
                    None => break,
                }
            }
        }
    }

    pub(super) fn measure(
        &mut self,
        scene: &mut dyn Scene,
        body: &Body,
        debug_rays: &mut Option<Vec<DebugRay>>,
    ) -> Exposure {
        let mut exposure = Exposure::default();
        let (mut total, mut highest) = (0.0, f32::NEG_INFINITY);
        for (&(point, weight), mut passage) in body.points.iter().zip(self.trace_body(scene, body))
        {
            let to = LineEnd::of(body.actor, point);
            if passage.share > 0.0
                && let Some(root) = body.capsule.and_then(|capsule| capsule.root_of(point))
                && let Some(wall) =
                    self.occlusion.wall_between(scene, self.space, LineEnd::at(root), to)
            {
                passage = Passage { share: 0.0, obstacle: Some(wall) };
            }
            if let Some(debug_rays) = debug_rays {
                let obstacle = passage.obstacle.map(|hit| hit.point);
                let ends = [self.lens(point), point];
                debug_rays.push(DebugRay { ends, share: passage.share, obstacle });
            }
            let is_visible = passage.share > visible_share(body.is_close);
            if point.y > highest {
                (highest, exposure.head) = (point.y, is_visible.then_some(point));
            }
            total += weight;
            exposure.share += weight * passage.share;
            exposure.visible_points += usize::from(is_visible);
            exposure.occluder = exposure.occluder.or(passage.occluder());
        }
        exposure.share = if total > 0.0 { exposure.share / total } else { 0.0 };
        exposure
    }

    fn lens(&self, toward: Vec3) -> Vec3 {
        self.eyes.point.move_towards(toward, LENS)
    }
}

/// The last scenery that blocked a line.
enum LastOccluder {
    Unknown,
    Hit(Hit),
    Measured(Hit, Option<OrientedBox>),
}

impl LastOccluder {
    fn note(&mut self, passage: &Passage) {
        let is_scenery = |hit: &Hit| passage.share == 0.0 && hit.pawn.is_none() && !hit.is_area;
        if let Some(hit) = passage.obstacle.filter(is_scenery) {
            *self = Self::Hit(hit);
        }
    }

    /// A blocked passage, if this occluder is sure to block the line.
    fn passage(&mut self, from: Vec3, to: Vec3, scene: &mut dyn Scene) -> Option<Passage> {
        if let Self::Hit(hit) = *self {
            *self = Self::Measured(hit, scene.hit_box(&hit));
        }
        let Self::Measured(hit, Some(hit_box)) = self else { return None };
        Some(Passage {
            share: 0.0,
            obstacle: Some(Hit { point: hit_box.stops(from, to)?, ..*hit }),
        })
    }
}

/// Steadies exposure at the edge of cover, but lets ducking and stepping out count at once.
pub(super) fn smooth(previous: f32, measured: f32, seconds: f32) -> f32 {
    if measured == 0.0 || (measured - previous).abs() > SNAP {
        measured
    } else {
        previous.lerp(measured, closed_share(SMOOTHING_TIME.recip(), seconds))
    }
}
