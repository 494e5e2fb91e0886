//! Which subjects get a belief when there are too many. Actors and places have separate limits.

use super::confidence::Evidence;
use super::{Belief, BeliefSettings, BeliefStep};
use crate::base::limits;
use crate::model::State;

/// A new subject must read this much more than the weakest, so that equals do not keep swapping.
const MARGIN: f32 = 0.01;

/// The priority of a subject that an AI knows only from its squad, which must not push out a subject
/// that the AI perceives well for itself.
pub(super) const CALLED_CLAIM: f32 = 0.1;

/// The limit on live beliefs about actors, or about places.
struct Capacity {
    for_places: bool,
    size: usize,
}

impl Capacity {
    fn new(for_places: bool, step: &BeliefStep) -> Self {
        let size =
            if for_places { limits::PLACES } else { step.settings.max_tracked_targets as usize };
        Self { for_places, size }
    }

    fn members<'a>(&self, beliefs: &'a [Belief]) -> impl Iterator<Item = (usize, &'a Belief)> {
        beliefs
            .iter()
            .enumerate()
            .filter(|(_, belief)| belief.is_place() == self.for_places && is_live(belief))
    }

    /// The belief with the lowest priority, if there are at least `count` beliefs.
    fn weakest_of(&self, beliefs: &[Belief], count: usize) -> Option<(usize, f32)> {
        if beliefs.len() < count || self.members(beliefs).count() < count {
            return None;
        }
        self.members(beliefs)
            .map(|(index, belief)| (index, belief.claim()))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

pub(super) fn is_live(belief: &Belief) -> bool {
    belief.state != State::Expired || belief.fused > 0.0
}

/// Makes room for a subject with no live belief, if its reading is strong enough.
pub(super) fn make_room(
    beliefs: &mut Vec<Belief>,
    evidence: &Evidence,
    step: &mut BeliefStep,
) -> bool {
    let capacity = Capacity::new(evidence.leader().subject.actor().is_none(), step);
    let Some((weakest, claim)) = capacity.weakest_of(beliefs, capacity.size) else { return true };
    let most = if evidence.is_only_a_call() { CALLED_CLAIM } else { 1.0 };
    let strength = evidence.fused(step.settings.corroboration_bonus).min(most);
    // An actor that hits or touches always gets in, but a faint noise never replaces an explosion.
    let insists = evidence.is_insistent()
        && (!capacity.for_places || strength >= beliefs[weakest].confidence());
    if !insists && strength < claim + MARGIN {
        return false;
    }
    beliefs.remove(weakest).close(step);
    true
}

/// Whether a call about an actor with no belief would get in.
pub(super) fn has_room_for_a_call(beliefs: &[Belief], settings: &BeliefSettings) -> bool {
    let capacity = Capacity { for_places: false, size: settings.max_tracked_targets as usize };
    capacity.weakest_of(beliefs, capacity.size).is_none_or(|(_, it)| CALLED_CLAIM >= it + MARGIN)
}

/// Drops the beliefs over `max_tracked_targets` after it was lowered, and over the hard limit.
pub(super) fn trim(beliefs: &mut Vec<Belief>, step: &mut BeliefStep) {
    let (actors, places) = (Capacity::new(false, step), Capacity::new(true, step));
    while let Some((weakest, _)) = actors.weakest_of(beliefs, actors.size + 1) {
        beliefs.remove(weakest).close(step);
    }
    while beliefs.len() > limits::BELIEFS
        && let Some(spare) = beliefs
            .iter()
            .position(|belief| !is_live(belief))
            .or_else(|| Some(places.weakest_of(beliefs, 1)?.0))
    {
        beliefs.remove(spare).close(step);
    }
}
