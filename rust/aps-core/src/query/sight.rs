//! The line-of-sight test. It traces lines the same way as an AI's vision.

use glam::{Vec3, Vec3Swizzles};
use smallvec::{SmallVec, smallvec};

use super::{Candidate, ContextPoint, Inputs, QueryWorld};
use crate::base::{RAY, SpaceId};
use crate::model::Stance;
use crate::physics::{LineEnd, Occlusion, WALLS, floor_below, floor_under};
use crate::scene::{BODY_RADIUS, EYE_LEVEL, Scene};
use crate::senses::vision::{Sightlines, VisionSettings, visible_share};

/// The points that must all be hidden, as shares of a body's radius to the side and of its height.
/// They enclose a target's default points whichever way it faces, with a margin. The points that
/// are likeliest to be visible come first.
const OUTLINE: [(f32, f32); 16] = [
    (0.0, 0.95),
    (-1.0, 0.8),
    (1.0, 0.8),
    (0.0, 0.15),
    (0.0, 0.9),
    (0.0, 0.7),
    (0.0, 0.5),
    (-0.8, 0.4),
    (0.8, 0.4),
    (-0.7, 0.8),
    (0.7, 0.8),
    (-0.47, 0.8),
    (0.47, 0.8),
    (-0.23, 0.8),
    (0.23, 0.8),
    (0.0, 0.8),
];
/// A threat may lean this many metres to either side, so a post just in front of it hides nobody. A
/// leaning threat looks for only the first few points.
const LEAN: f32 = 0.2;
const POINTS_WHILE_LEANING: usize = 4;
/// The head, chest and pelvis, as shares of the head's height. They do not move when a body turns.
const SPINE: [f32; 3] = [1.0, 0.7 / EYE_LEVEL, 0.5 / EYE_LEVEL];
/// A plain position up to this many metres above a floor, such as a camera, stands on that floor.
const FLOOR_REACH: f32 = 2.2;
/// Beyond this share of vision's range, a reading is too faint to rely on.
const USEFUL_RANGE: f32 = 0.9;
/// Eye positions within this many metres of each other share their lines.
const SAME_HEIGHT: f32 = 0.01;

/// `APSEqsLineOfSightTest` documents each field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Sight {
    pub prefer_occluded: bool,
    pub body_height: f32,
    pub look_from_candidate: bool,
    pub use_querier_vision: bool,
    pub context_eye_height: f32,
    pub candidate_eye_height: f32,
    pub cover_eye_height: f32,
    pub occlusion_mask: u32,
}

impl Default for Sight {
    fn default() -> Self {
        Self {
            prefer_occluded: false,
            body_height: 0.0,
            look_from_candidate: false,
            use_querier_vision: false,
            context_eye_height: 1.55,
            candidate_eye_height: 1.55,
            cover_eye_height: 0.6,
            occlusion_mask: WALLS,
        }
    }
}

/// The eyes to try, and the points that they look for.
struct View {
    /// Each eye position, with how many of the points it looks for.
    eyes: SmallVec<[(LineEnd, usize); 4]>,
    points: SmallVec<[Vec3; OUTLINE.len()]>,
}

impl Sight {
    /// Looks for a whole body of this height as an AI's eyes would.
    pub fn of_eyes(body_height: f32) -> Self {
        Self { body_height, use_querier_vision: true, context_eye_height: 1.62, ..Self::default() }
    }

    /// At how many of these points of the floor the context would see a head or a pelvis.
    pub(super) fn count_seen(
        &self,
        context: &ContextPoint,
        floors: &[Vec3],
        inputs: &Inputs,
        world: &mut QueryWorld,
    ) -> usize {
        let (scene, space) = (&mut *world.around.scene, inputs.space);
        let casts_before = scene.casts();
        let vision = world.vision.filter(|_| self.use_querier_vision);
        let feet = self.feet_of(context, space, scene);
        let eyes = feet.map_or(context.position, |it| it + Vec3::Y * self.context_eye_height);
        let occlusion = self.occlusion(vision).for_height(self.body_height);
        let two_sided = vision.is_some_and(|vision| vision.two_sided_walls);
        let mut lines = Sightlines::new(space, LineEnd::at(eyes), &occlusion, two_sided);
        let heights = &[EYE_LEVEL, 0.5][..if space.is_flat() { 1 } else { 2 }];
        let is_seen = |floor: &&Vec3| {
            heights.iter().any(|share| {
                let point = **floor + Vec3::Y * self.body_height * share;
                lines.trace_apart(scene, LineEnd { point, actor: context.actor }).share
                    > visible_share(false)
            })
        };
        let count = floors.iter().filter(is_seen).count();
        world.budget.spend(RAY * ((scene.casts() - casts_before) as u32).max(1));
        count
    }

    fn occlusion(&self, vision: Option<&VisionSettings>) -> Occlusion {
        vision.map_or_else(
            || Occlusion::of_mask(self.occlusion_mask),
            |it| it.occlusion().without_pawns(),
        )
    }

    /// Whether any point of the body that is looked at is visible.
    pub(super) fn is_seen(
        &self,
        context: &ContextPoint,
        candidate: &Candidate,
        inputs: &Inputs,
        world: &mut QueryWorld,
    ) -> bool {
        let (scene, space) = (&mut *world.around.scene, inputs.space);
        let casts_before = scene.casts();
        let vision = world.vision.filter(|_| self.use_querier_vision);
        let mut view = self.view(context, candidate, inputs, scene);
        if let Some(vision) = vision.filter(|_| self.look_from_candidate) {
            let range = vision.sense.max_range * USEFUL_RANGE;
            view.eyes.retain(|(eyes, _)| eyes.point.distance(view.points[0]) < range);
        }

        let heights = view.points.iter().map(|point| point.y - candidate.floor.y);
        let height = if self.look_from_candidate { f32::MAX } else { heights.fold(0.0, f32::max) };
        let occlusion = self.occlusion(vision).for_height(height);
        let two_sided = vision.is_some_and(|vision| vision.two_sided_walls);
        let least = self.least_share(vision, context.position - candidate.position);
        let is_seen = view.eyes.iter().any(|&(eyes, count)| {
            let mut lines = Sightlines::new(space, eyes, &occlusion, two_sided);
            // Naming the context's actor at either end keeps its own body out of the way.
            let mut ends = view
                .points
                .iter()
                .take(count)
                .map(|&point| LineEnd { point, actor: context.actor });
            ends.any(|end| lines.trace(scene, end).share > least)
        });
        world.budget.spend(RAY * ((scene.casts() - casts_before) as u32).max(1));
        is_seen
    }

    /// A point is visible if more than this share of sight reaches it. A hiding place must allow
    /// for the most sensitive rule that could apply.
    fn least_share(&self, vision: Option<&VisionSettings>, offset: Vec3) -> f32 {
        visible_share(vision.is_some_and(|vision| {
            let is_close = offset.xz().length() < vision.near_range + BODY_RADIUS;
            let needs_no_point = |stance| vision.min_visible_points(stance) == 0;
            !self.look_from_candidate
                && (is_close
                    || [Stance::Standing, Stance::Crouched].into_iter().any(needs_no_point))
        }))
    }

    fn view(
        &self,
        context: &ContextPoint,
        candidate: &Candidate,
        inputs: &Inputs,
        scene: &mut dyn Scene,
    ) -> View {
        let is_whole = self.body_height > 0.0;
        let floor = if is_whole {
            floor_under(candidate.position, inputs.space, u32::MAX, scene)
        } else {
            candidate.floor
        };
        let known_feet = self.feet_of(context, inputs.space, scene);
        let feet = known_feet.unwrap_or(context.position);
        let candidate_eyes = if candidate.cover.is_some() {
            self.cover_eye_height
        } else {
            self.candidate_eye_height
        };
        let context_head = context.stature.map(|stature| stature.head - stature.feet);

        if self.look_from_candidate {
            let height = inputs.eye_height.filter(|_| is_whole && candidate.cover.is_none());
            let eyes =
                LineEnd::of(inputs.querier, floor + Vec3::Y * height.unwrap_or(candidate_eyes));
            let points = if is_whole {
                let head = context_head.unwrap_or(self.body_height * EYE_LEVEL);
                SPINE.iter().map(|share| feet + Vec3::Y * head * share).collect()
            } else {
                smallvec![feet + Vec3::Y * self.context_eye_height]
            };
            return View { eyes: smallvec![(eyes, SPINE.len())], points };
        }

        let usual_eyes = feet + Vec3::Y * self.context_eye_height;
        if !is_whole {
            let points = smallvec![floor + Vec3::Y * candidate_eyes];
            return View { eyes: smallvec![(LineEnd::at(usual_eyes), 1)], points };
        }
        // A threat sees from where its eyes are, and also from the usual height once it stands up.
        let own_eyes = context.eyes.or(context_head.map(|head| feet + Vec3::Y * head));
        let own_eyes = own_eyes.or(known_feet.is_none().then_some(context.position));
        let own_eyes = own_eyes.filter(|eyes| eyes.distance(usual_eyes) > SAME_HEIGHT);
        let side = (floor - feet).cross(Vec3::Y).normalize_or_zero();
        let on_body =
            |(across, up)| floor + side * across * BODY_RADIUS + Vec3::Y * self.body_height * up;
        let upright = [usual_eyes].into_iter().chain(own_eyes).map(|eyes| (eyes, OUTLINE.len()));
        let leaning = [-LEAN, LEAN].map(|lean| (usual_eyes + side * lean, POINTS_WHILE_LEANING));
        View {
            eyes: upright.chain(leaning).map(|(eyes, count)| (LineEnd::at(eyes), count)).collect(),
            points: OUTLINE.into_iter().map(on_body).collect(),
        }
    }

    /// The floor that the context stands on, or `None` if the context is in the air.
    fn feet_of(
        &self,
        context: &ContextPoint,
        space: SpaceId,
        scene: &mut dyn Scene,
    ) -> Option<Vec3> {
        if context.stature.is_some() || self.body_height == 0.0 {
            return Some(context.feet());
        }
        floor_below(context.position, FLOOR_REACH, space, scene)
    }
}
