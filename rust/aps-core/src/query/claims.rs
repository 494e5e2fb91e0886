//! Who has reserved which cover or slot.

use glam::{Vec3, Vec3Swizzles};

use super::Candidate;
use crate::base::{ActorId, ObjectId, SpaceId, shift_fields};

/// A claim on a plain position covers everything within this many metres, so the claim passes to
/// the nearest cover after a rebake.
pub(super) const SAME_SPOT: f32 = 0.75;

/// A claim does not time out while its holder is within this many metres, and on the same floor.
const ARRIVED: f32 = 1.0;
const SAME_FLOOR: f32 = 2.0;

/// An actor holds at most one claim of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimKind {
    /// Cover, or any other position.
    Cover,
    /// A smart object's slot.
    Slot,
}

/// What a query claims for its winner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "`APSEqsQuery` documents each field")]
pub struct ClaimRequest {
    pub claim_cover: bool,
    pub claim_smart_object: bool,
    pub claim_timeout: f32,
}

impl Default for ClaimRequest {
    fn default() -> Self {
        Self { claim_cover: false, claim_smart_object: false, claim_timeout: 20.0 }
    }
}

impl ClaimRequest {
    /// The kind of claim that the query would make on a candidate, if any.
    pub(super) fn kind_for(&self, candidate: &Candidate) -> Option<ClaimKind> {
        Some(if candidate.slot.is_some() { ClaimKind::Slot } else { ClaimKind::Cover })
            .filter(|&kind| self.wants(kind))
    }

    /// Whether the query makes claims of this kind.
    pub fn wants(&self, kind: ClaimKind) -> bool {
        match kind {
            ClaimKind::Cover => self.claim_cover,
            ClaimKind::Slot => self.claim_smart_object,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub holder: ActorId,
    pub kind: ClaimKind,
    pub position: Vec3,
    /// An authored point or slot stays claimed when it moves.
    pub object: Option<ObjectId>,
    /// Where the holder will step to fire, if that is not the position.
    pub peek: Option<Vec3>,
    pub seconds_left: f32,
}

shift_fields!(Claim: position, peek);

/// Every claim, oldest first, with the world that it was made in.
#[derive(Clone, Debug, Default)]
pub struct Claims {
    pub(crate) held: Vec<(SpaceId, Claim)>,
}

impl Claims {
    /// Ends an actor's claims of the kinds chosen.
    pub fn release(&mut self, holder: ActorId, is_chosen: impl Fn(ClaimKind) -> bool) {
        self.held.retain(|(_, claim)| claim.holder != holder || !is_chosen(claim.kind));
    }

    /// Counts down the claims' timeouts. `locate` gives `None` for a holder that has left the game.
    pub fn age(&mut self, seconds: f32, mut locate: impl FnMut(ActorId) -> Option<Vec3>) {
        self.held.retain_mut(|(_, claim)| {
            let Some(offset) = locate(claim.holder).map(|position| position - claim.position)
            else {
                return false;
            };
            if offset.xz().length() > ARRIVED || offset.y.abs() > SAME_FLOOR {
                claim.seconds_left -= seconds;
            }
            claim.seconds_left > 0.0
        });
    }

    pub(super) fn held_by(&self, holder: ActorId, space: SpaceId) -> impl Iterator<Item = &Claim> {
        self.held.iter().filter(move |it| it.0 == space && it.1.holder == holder).map(|it| &it.1)
    }

    /// How many claims are older than an actor's latest.
    pub(super) fn turn_of(&self, holder: ActorId) -> Option<usize> {
        self.held.iter().rposition(|it| it.1.holder == holder)
    }

    pub(super) fn is_held_against(
        &self,
        asker: ActorId,
        space: SpaceId,
        candidate: &Candidate,
    ) -> bool {
        let mut others =
            self.held.iter().filter(|(held_in, claim)| *held_in == space && claim.holder != asker);
        others.any(|(_, claim)| match (claim.object, candidate.slot.or(candidate.object)) {
            (Some(held), Some(object)) => held == object,
            _ => claim.position.distance(candidate.position) <= SAME_SPOT,
        })
    }

    pub(super) fn take(
        &mut self,
        holder: ActorId,
        space: SpaceId,
        candidate: &Candidate,
        request: &ClaimRequest,
    ) {
        let Some(kind) = request.kind_for(candidate) else { return };
        let (position, object) = (candidate.position, candidate.slot.or(candidate.object));
        let is_renewed = |(_, old): &(SpaceId, Claim)| {
            (old.holder, old.kind) == (holder, kind) && old.position.distance(position) <= SAME_SPOT
        };
        let turn = self.held.iter().position(is_renewed);
        self.release(holder, |held| held == kind);
        let claim = Claim {
            holder,
            kind,
            position,
            object,
            peek: candidate.peek,
            seconds_left: request.claim_timeout,
        };
        self.held.insert(turn.unwrap_or(usize::MAX).min(self.held.len()), (space, claim));
    }
}
