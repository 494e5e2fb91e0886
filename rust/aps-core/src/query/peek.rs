//! The peek test: whether a soldier can hide at a candidate, and rise or step out to fire.

use glam::Vec3;

use super::inputs::QueryParams;
use super::room::make_room;
use super::{Candidate, ContextPoint, Cover, CoverQuality, Inputs, QueryWorld, Sight};
use crate::base::RAY;
use crate::nav::Reach;
use crate::physics::{first_cover, floor_below};
use crate::scene::{BODY_RADIUS, EYE_LEVEL};

/// The steps to the side that are tried, in metres.
const STEPS: [f32; 3] = [0.7, 1.1, 1.45];

/// A soldier who stops this many metres short of the peek position must still have its view.
const SHORT: f32 = 0.15;

/// How far a step's end may be moved to put it on the navmesh.
pub(super) const ONTO_THE_GROUND: Reach = Reach { across: 0.3, vertical: 0.6 };

/// `APSEqsPeekTest` documents each field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Peek {
    /// How the context looks for the crouched soldier.
    pub sight: Sight,
    pub standing_height: f32,
}

impl Default for Peek {
    fn default() -> Self {
        Self { sight: Sight::of_eyes(1.1), standing_height: 1.8 }
    }
}

impl Peek {
    /// The candidate with its cover and its peek position against this threat, if it has both.
    pub(super) fn find(
        &self,
        threat: &ContextPoint,
        candidate: &Candidate,
        params: QueryParams,
        world: &mut QueryWorld,
    ) -> Option<Candidate> {
        let inputs = params.inputs;
        if self.sight.is_seen(threat, candidate, inputs, world) {
            return None;
        }
        // A querier that asks while it crouches will stand up to fire.
        let eyes = inputs.eye_height.filter(|&height| height > self.sight.body_height);
        let eyes = eyes.unwrap_or(self.standing_height * EYE_LEVEL);
        let standing =
            Sight { body_height: self.standing_height.max(eyes / EYE_LEVEL), ..self.sight };
        let looking = Sight { look_from_candidate: true, cover_eye_height: eyes, ..standing };
        let toward_threat = (threat.position - candidate.position).with_y(0.0).normalize_or_zero();
        let toward_wall = candidate.cover.map_or(toward_threat, |it| it.toward_wall);
        let low = Candidate {
            cover: Some(Cover { quality: CoverQuality::Low, toward_wall }),
            ..*candidate
        };
        let sees_from = |position: Vec3, world: &mut QueryWorld| {
            looking.is_seen(threat, &Candidate { position, ..low }, inputs, world)
        };
        if sees_from(candidate.position, world) {
            return Some(Candidate { peek: None, ..low });
        }

        // Along a wall that runs toward the threat, a step gains no view.
        let facing = if toward_wall.dot(toward_threat) > 0.5 { toward_wall } else { toward_threat };
        let along = facing.cross(Vec3::Y);
        let steps = STEPS.into_iter().flat_map(|metres| [along * metres, along * -metres]);
        let peek = steps.into_iter().find_map(|step| {
            let end = step_from(candidate.position, step, params, world)?;
            let short = end.move_towards(candidate.position, SHORT);
            (sees_from(short, world) && sees_from(end, world)).then_some(end)
        })?;
        let is_high = !standing.is_seen(threat, candidate, inputs, world);
        let quality = if is_high { CoverQuality::High } else { CoverQuality::Low };
        Some(Candidate {
            peek: Some(peek),
            cover: Some(Cover { quality, toward_wall }),
            ..*candidate
        })
    }
}

/// Where a straight step ends, if the querier can take it.
fn step_from(
    from: Vec3,
    step: Vec3,
    QueryParams { profile, inputs }: QueryParams,
    world: &mut QueryWorld,
) -> Option<Vec3> {
    let Some(ground) = inputs.ground.as_deref() else {
        return is_open_floor(from, step, inputs, world).then_some(from + step);
    };
    let layers = profile.navigation_layers;
    let end = ground.project(from + step, ONTO_THE_GROUND, layers, world.budget)?;
    let end = make_room(end, ground, inputs, world)?;
    // A navmesh's border wavers, and cover lies right on it.
    let is_direct = |back: f32| {
        let inward = step.normalize_or_zero().cross(Vec3::Y) * back;
        ground.is_straight_walk(from + inward, end + inward, layers, world.budget)
    };
    [0.0, SHORT, -SHORT].into_iter().any(is_direct).then_some(end)
}

/// With no navmesh, a step needs a floor at its end and no wall in its way.
fn is_open_floor(from: Vec3, step: Vec3, inputs: &Inputs, world: &mut QueryWorld) -> bool {
    const KNEE: Vec3 = Vec3::new(0.0, 0.5, 0.0);
    let (scene, space) = (&mut *world.around.scene, inputs.space);
    world.budget.spend(2 * RAY);
    let line = [from + KNEE, from + KNEE + step + step.normalize_or_zero() * BODY_RADIUS];
    first_cover(line, space, u32::MAX, false, scene).is_none()
        && (space.is_flat() || floor_below(from + step + KNEE, 1.5, space, scene).is_some())
}
