//! A 3D body's move, with gravity and stairs.

use aps_core::glam::{Vec3, Vec3Swizzles};
use godot::classes::character_body_3d::MotionMode;
use godot::classes::{CharacterBody3D, KinematicCollision3D, PhysicsServer3D};
use godot::prelude::*;

use super::{Footing, Move, fixed};
use crate::glue::convert::{ToCore, ToEngine, as_class};

/// The highest stair, in metres, and how fast and for how many seconds a body rises on one.
const STAIR: f32 = 0.4;
const RISING: (f32, f32) = (3.0, 0.5);

/// Metres that a wedged body is put back on each tick.
const BACKING: f32 = 0.03;

pub(super) fn make(it: &Move, mut node: Gd<Node3D>) -> Footing {
    let turn = it.step.facing.xz().angle_to(it.facing.xz());
    if turn.abs() > 1e-4 {
        node.global_rotate(Vector3::UP, turn);
    }
    let mut velocity = it.step.velocity.to_engine();
    let Some(mut body) = as_class::<CharacterBody3D>(&node) else {
        node.global_translate(velocity * it.seconds);
        return Footing::at_rest(node.to_core());
    };
    // With a physics thread, a body that has just entered the tree has no space to move in yet.
    if PhysicsServer3D::singleton().body_get_space(body.get_rid()).is_invalid() {
        return Footing::default();
    }
    let is_still = velocity == Vector3::ZERO;
    let falls = body.get_motion_mode() == MotionMode::GROUNDED && !it.step.is_on_link;
    let stair = it.footing.stair.filter(|stair| stair.1 > 0.0 && falls && !is_still);
    if let Some((top, _)) = stair {
        velocity.y = ((top - body.get_global_position().y) / it.seconds).clamp(0.0, RISING.0);
    } else if falls && (is_still || !body.is_on_floor()) {
        velocity.y = body.get_velocity().y + body.get_gravity().y * it.seconds;
    }
    let scale = it.time_scale(&body);
    body.set_velocity(velocity * scale);
    body.move_and_slide();
    let left = body.get_velocity() / scale;
    body.set_velocity(if falls && stair.is_none() { left } else { Vector3 { y: 0.0, ..left } });

    let moved = body.get_position_delta().to_core().with_y(0.0);
    let is_frozen =
        moved.length() < 1e-4 && it.step.velocity.with_y(0.0).length() * it.seconds > 2e-3;
    // GodotPhysics reports no wall for a body in a gap of its own width, and never lets it out.
    if is_frozen && !body.is_on_wall() {
        body.global_translate((it.footing.came_by * -BACKING).to_engine());
        return Footing { bump: Some(-it.footing.came_by), ..it.footing };
    }
    let came_by = if moved.length() > 2e-3 { moved.normalize() } else { it.footing.came_by };
    let wall = body.is_on_wall().then(|| body.get_wall_normal().to_core());
    let way = it.step.velocity.normalize_or_zero();
    let is_steady =
        stair.map_or(body.is_on_floor(), |(top, _)| body.get_global_position().y > top - 0.005);
    let is_stopped = falls && is_steady && wall.is_some_and(|it| it.dot(way) < -0.1);
    let stair = match is_stopped {
        // On a short tread, a whole radius ahead is the edge of the next stair.
        true => [1.0, 0.5]
            .into_iter()
            .find_map(|share| top_of_stair(&mut body, way * it.radius * share))
            .map(|top| (top, RISING.1)),
        // Once the body is over the stair, it may come down on it.
        false => stair.map(|(top, left)| {
            let haste =
                if is_steady { RISING.1 * it.step.velocity.length() / it.radius } else { 1.0 };
            (top, left - it.seconds * haste)
        }),
    };
    let is_carried = body.get_platform_velocity() != Vector3::ZERO;
    let rests_on = match is_still && !is_carried {
        true if !falls => Some(body.to_core()),
        true if body.is_on_floor() => {
            fixed(body.get_last_slide_collision().and_then(|it| it.get_collider()))
        }
        _ => None,
    };
    Footing {
        bump: wall.filter(|_| stair.is_none() && (is_steady || !falls)),
        rests_on,
        is_walking: !is_still,
        came_by,
        stair,
    }
}

/// How high the body's origin must be to pass on to what is `ahead`, if that is a stair.
fn top_of_stair(body: &mut Gd<CharacterBody3D>, ahead: Vec3) -> Option<f32> {
    let (from, found) = (body.get_global_transform(), KinematicCollision3D::new_gd());
    let mut travel = |from: Transform3D, motion: Vector3| match body
        .test_move_ex(from, motion)
        .collision(&found)
        .done()
    {
        true => from.translated(found.get_travel()),
        false => from.translated(motion),
    };
    let raised = travel(from, Vector3::UP * STAIR);
    let over = travel(raised, ahead.to_engine());
    let top = travel(over, Vector3::DOWN * STAIR).origin.y;
    let is_clear = over.origin.distance_to(raised.origin) > ahead.length() / 2.0;
    let is_floor =
        || found.get_collision_count() > 0 && found.get_angle() <= body.get_floor_max_angle() + 0.2;
    (is_clear && top > from.origin.y + 0.02 && is_floor()).then_some(top + 0.01)
}

pub(super) fn halt(node: &Gd<Node3D>) {
    if let Some(mut body) = as_class::<CharacterBody3D>(node) {
        let fall = body.get_velocity().y;
        body.set_velocity(Vector3::UP * fall);
    }
}
