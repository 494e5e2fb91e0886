//! Rays between a shift of the origin and the next physics step. Static bodies move at once, but
//! kinematic ones, such as doors, stay where they were until that step.

use aps_core::base::SpaceId;
use aps_core::glam::Vec3;
use aps_core::physics::{Hit, Ray};
use godot::classes::Engine;
use godot::prelude::*;

use super::result::Exclusions;
use super::{Caster, up_to};
use crate::glue::origin::Origin;
use crate::glue::presence::present;
use crate::level::grids::Grids;
use crate::level::nodes::{is_animatable, is_character_body};
use crate::level::tiles::TileLayers;

/// The origin that kinematic bodies still have, and how many physics steps had ended by its shift.
#[derive(Default)]
pub struct Lag(Option<(Origin, u64)>);

impl Lag {
    /// Call this before the origin shifts.
    pub fn note_shift(&mut self) {
        self.expire();
        self.0.get_or_insert_with(|| (Origin::default(), steps_ended()));
    }

    pub(super) fn expire(&mut self) {
        self.0.take_if(|it| it.1 != steps_ended());
    }

    /// How far a world's kinematic bodies have yet to move, unless they are in place.
    pub(super) fn of(&self, space: SpaceId) -> Option<Vec3> {
        Some(self.0.as_ref()?.0.shift_since(space)).filter(|&it| it != Vec3::ZERO)
    }
}

fn steps_ended() -> u64 {
    let engine = Engine::singleton();
    engine.get_physics_frames().saturating_sub(engine.is_in_physics_frame().into())
}

impl Caster {
    /// The first hit, as if kinematic bodies had moved by `lag`.
    #[cold]
    pub(super) fn cast_with_lag(
        &mut self,
        (ray, lag): (&Ray, Vec3),
        excluded: Exclusions,
        tiles: &mut TileLayers,
        grids: &Grids,
    ) -> Option<Hit> {
        let fixed = self.first_of_kind(false, ray, excluded.clone(), tiles, grids);
        let Ray { from, to, .. } = up_to(ray, fixed);
        let before = Ray { from: from - lag, to: to - lag, ..*ray };
        // No ray can be told to pass through our own tiles and cells.
        let (mut tiles, grids) = Default::default();
        let moving = self.first_of_kind(true, &before, excluded, &mut tiles, &grids);
        moving.map(|hit| Hit { point: hit.point + lag, ..hit }).or(fixed)
    }

    /// The first hit on a kinematic body, or on anything else.
    fn first_of_kind(
        &mut self,
        is_kinematic: bool,
        ray: &Ray,
        mut excluded: Exclusions,
        tiles: &mut TileLayers,
        grids: &Grids,
    ) -> Option<Hit> {
        loop {
            let hit = self.cast_once(ray, excluded.clone(), tiles, grids)?;
            let (node, body) = (hit.object.and_then(present::<Node>), Rid::new(hit.body.0));
            if node.is_some_and(|it| is_animatable(&it) || is_character_body(&it)) == is_kinematic {
                return Some(hit);
            }
            if excluded.contains(&body) {
                return None;
            }
            excluded.push(body);
        }
    }
}
