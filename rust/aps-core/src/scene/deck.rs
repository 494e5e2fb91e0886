//! Follows the moving floor that an AI stands on, so that what it knows of a ship or a lift moves along.

use glam::{Affine3A, Vec3};

use super::Observer;
use crate::base::{BodyId, Shift, SpaceId};
use crate::physics::{Hit, LineEnd, Occlusion, Physics, find_floor};

/// Ticks between rays for the floor.
const INTERVAL: u64 = 30;
/// Metres below eyes, or below a believed position, that a floor may be.
const DEPTH: f32 = 3.0;

/// The floor under an AI, if that floor can move, with its transform when it was last read.
#[derive(Default)]
pub(crate) struct Deck {
    floor: Option<Box<(Hit, Affine3A)>>,
    next_look: u64,
    /// Where the rider was at the last call. One that has not moved is on no moving floor.
    last: Option<Vec3>,
}

/// One movement of a floor.
pub(crate) struct Carry {
    pub step: Affine3A,
    space: SpaceId,
    body: BodyId,
}

impl Deck {
    /// How the floor has moved since the last call, if it has.
    pub fn follow(
        &mut self,
        rider: &Observer,
        tick: u64,
        physics: &mut dyn Physics,
    ) -> Option<Carry> {
        let Observer { actor, space, eyes, .. } = *rider;
        let carry = self.floor.as_deref_mut().and_then(|(hit, transform)| {
            let before = std::mem::replace(transform, physics.hit_bounds(hit)?.0);
            let step = (before != *transform).then(|| *transform * before.inverse())?;
            step.is_finite().then_some(Carry { step, space, body: hit.body })
        });
        let has_moved = self.last.replace(eyes.position).is_some_and(|it| it != eyes.position);
        if has_moved && tick >= self.next_look && !space.is_flat() {
            let hit = find_floor(physics, space, actor, eyes.position, DEPTH);
            let hit = hit.filter(|it| physics.can_move(it));
            self.floor = hit.and_then(|it| Some(Box::new((it, physics.hit_bounds(&it)?.0))));
            self.next_look = tick + INTERVAL;
        }
        carry
    }
}

impl Carry {
    /// How far the floor has moved a point, if the point is on it.
    pub fn offset(&self, point: Vec3, physics: &mut dyn Physics) -> Option<Vec3> {
        let moved = self.step.transform_point3(point);
        let [from, to] = [0.3, -DEPTH].map(|up| LineEnd::at(moved + Vec3::Y * up));
        let floor = Occlusion::of_mask(u32::MAX).wall_between(physics, self.space, from, to)?;
        (floor.body == self.body).then_some(moved - point)
    }
}

impl Shift for Deck {
    fn shift(&mut self, offset: Vec3) {
        self.floor.iter_mut().for_each(|floor| floor.1.shift(offset));
    }
}
