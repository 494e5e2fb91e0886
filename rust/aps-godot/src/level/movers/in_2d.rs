//! A 2D body's move. In the side-on view it has gravity, and stops at ledges.

use aps_core::glam::Vec3;
use godot::classes::character_body_2d::MotionMode;
use godot::classes::{CharacterBody2D, PhysicsServer2D};
use godot::prelude::*;

use super::{Footing, Move, Turning, fixed};
use crate::glue::convert::{ToCore, as_class};
use crate::glue::pixels;
use crate::glue::presence::present;

pub(super) fn make(it: &Move, mut node: Gd<Node2D>) -> Footing {
    turn(it, &mut node);
    let mut velocity = pixels::from_metres(it.step.velocity);
    let Some(mut body) = as_class::<CharacterBody2D>(&node) else {
        node.global_translate(velocity * it.seconds);
        return Footing::at_rest(node.to_core());
    };
    // With a physics thread, a body that has just entered the tree has no space to move in yet.
    if PhysicsServer2D::singleton().body_get_space(body.get_rid()).is_invalid() {
        return Footing::default();
    }
    let falls = pixels::is_side_on() && body.get_motion_mode() == MotionMode::GROUNDED;
    let way = Vector2::RIGHT * velocity.x.signum();
    let is_at_ledge = falls && velocity.x != 0.0 && body.is_on_floor() && {
        let width = 2.0 * it.radius * pixels::per_metre();
        let ahead = body.get_global_transform().translated(way * width);
        !body.test_move_ex(ahead, Vector2::DOWN * 1.2 * width).recovery_as_collision(true).done()
    };
    velocity.x = if is_at_ledge { 0.0 } else { velocity.x };
    let is_still = velocity == Vector2::ZERO;
    if falls && (is_still || !body.is_on_floor()) {
        velocity.y = body.get_velocity().y + body.get_gravity().y * it.seconds;
    }
    let scale = it.time_scale(&body);
    body.set_velocity(velocity * scale);
    body.move_and_slide();
    let left = body.get_velocity() / scale;
    body.set_velocity(left);

    let bump = match falls {
        _ if is_at_ledge => Some(-way),
        true => body.is_on_wall().then(|| body.get_wall_normal()),
        false => body.get_last_slide_collision().map(|it| it.get_normal()),
    };
    let rests_on = match is_still && body.get_platform_velocity() == Vector2::ZERO {
        true if !falls => Some(body.to_core()),
        true if body.is_on_floor() => {
            fixed(body.get_last_slide_collision().and_then(|it| it.get_collider()))
        }
        _ => None,
    };
    Footing {
        bump: bump.map(pixels::normal_on_ground),
        rests_on,
        is_walking: !is_still,
        ..Footing::default()
    }
}

fn turn(it: &Move, node: &mut Gd<Node2D>) {
    let (from, to): (Vec3, Vec3) = (it.facing, it.step.facing);
    match it.turning {
        Turning::Body if pixels::is_side_on() && from.x * to.x < 0.0 => {
            let old = node.get_transform();
            node.set_transform(Transform2D { a: -old.a, ..old });
        }
        Turning::Body if !pixels::is_side_on() && from != to => {
            let angle =
                node.get_global_rotation() + pixels::flatten(from).angle_to(pixels::flatten(to));
            node.set_global_rotation(angle);
        }
        Turning::Eyes(Some((sprite, faces_left))) if to.x.abs() > 0.1 => {
            let is_flipped = ((to.x < 0.0) != faces_left).to_variant();
            present::<Node>(sprite).into_iter().for_each(|mut it| it.set("flip_h", &is_flipped))
        }
        _ => {}
    }
}

pub(super) fn halt(node: &Gd<Node2D>) {
    if let Some(mut body) = as_class::<CharacterBody2D>(node) {
        let fall = if pixels::is_side_on() { body.get_velocity().y } else { 0.0 };
        body.set_velocity(Vector2::DOWN * fall);
    }
}
