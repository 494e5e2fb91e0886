//! Where a querier's allies are and are going, and whether it would be in their way.

use glam::{Vec3, Vec3Swizzles};

use super::{Candidate, Claims, ContextPoint};
use crate::base::{ActorId, SpaceId, share_along};

/// A query knows of the nearest allies only.
pub(crate) const MOST_ALLIES: usize = 32;

/// Two positions whose heights differ by more than this many metres are on different floors.
const SAME_FLOOR: f32 = 2.0;

/// An ally that is farther than this many metres from all of its claims is on its way to one.
const AT_ITS_CLAIM: f32 = 1.0;

/// When no candidate has all the room that is wanted, room is compared in steps of this many metres.
const ROOM_STEP: f32 = 0.5;

/// What is known of a context point that is an ally, or an ally's claim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ally {
    fires_from: Vec3,
    /// An ally who walks by, or who came later, does not drive the querier from the answer that it has.
    gives_way: bool,
}

impl ContextPoint {
    /// Whether the point counts against a candidate, which may be the querier's last answer.
    pub(super) fn matters(&self, is_kept: bool) -> bool {
        !(is_kept && self.ally.is_some_and(|it| it.gives_way))
    }
}

/// A querier's allies.
#[derive(Clone, Debug, Default)]
pub struct Allies {
    members: Vec<(ActorId, Vec3)>,
    points: Vec<ContextPoint>,
}

impl Allies {
    /// These actors at these positions, with their claims.
    pub(crate) fn new(
        querier: ActorId,
        members: Vec<(ActorId, Vec3)>,
        claims: &Claims,
        space: SpaceId,
    ) -> Self {
        let mut allies = Self { members, points: Vec::new() };
        allies.follow_claims(querier, claims, space);
        allies
    }

    /// Each ally's position, and each position that an ally has claimed.
    pub fn points(&self) -> &[ContextPoint] {
        &self.points
    }

    /// Returns whether the claims have changed.
    pub(super) fn follow_claims(
        &mut self,
        querier: ActorId,
        claims: &Claims,
        space: SpaceId,
    ) -> bool {
        let mut points = Vec::with_capacity(self.points.len());
        let own_turn = claims.turn_of(querier);
        for &(actor, position) in &self.members {
            let own = || claims.held_by(actor, space);
            let gap = own().map(|it| gap_between(it.position, position)).reduce(f32::min);
            let came_later =
                own_turn.zip(claims.turn_of(actor)).is_some_and(|(own, its)| own < its);
            let gives_way = came_later || gap.is_some_and(|gap| gap > AT_ITS_CLAIM);
            let ally = Some(Ally { fires_from: position, gives_way });
            points.push(ContextPoint { ally, ..ContextPoint::of(actor, position, None) });
            points.extend(own().map(|claim| {
                let fires_from = claim.peek.unwrap_or(claim.position);
                let ally = Some(Ally { fires_from, gives_way: came_later });
                ContextPoint { ally, ..ContextPoint::at(claim.position) }
            }));
        }
        std::mem::replace(&mut self.points, points) != self.points
    }

    /// How much room allies leave at a position, as a rank. Any room of `wanted` metres or more ranks
    /// the same.
    pub(super) fn room_at(&self, position: Vec3, wanted: f32, is_kept: bool) -> u16 {
        let others = self.points.iter().filter(|it| wanted > 0.0 && it.matters(is_kept));
        let gap = others.map(|it| gap_between(it.position, position)).fold(wanted, f32::min);
        if gap < wanted { (gap / ROOM_STEP) as u16 } else { u16::MAX }
    }

    /// Whether the querier could fire at `threat` from a candidate, and every ally from where it is, with
    /// nobody within `clearance` metres of another's line.
    pub(super) fn are_lines_clear(
        &self,
        candidate: &Candidate,
        threat: Vec3,
        clearance: f32,
        is_kept: bool,
    ) -> bool {
        let is_in_line = |from: Vec3, bodies: [Vec3; 2]| {
            bodies.into_iter().any(|body| {
                let share = share_along([from, threat], body);
                0.0 < share
                    && share < 1.0
                    && gap_between(from.lerp(threat, share), body) < clearance
            })
        };
        let own = [candidate.position, candidate.peek_position()];
        !self.points.iter().filter(|it| it.matters(is_kept)).any(|point| {
            let theirs = [point.position, point.ally.map_or(point.position, |it| it.fires_from)];
            is_in_line(own[1], theirs) || is_in_line(theirs[1], own)
        })
    }
}

/// Metres along the ground, or infinity between floors.
fn gap_between(a: Vec3, b: Vec3) -> f32 {
    if (a.y - b.y).abs() > SAME_FLOOR { f32::INFINITY } else { a.xz().distance(b.xz()) }
}
