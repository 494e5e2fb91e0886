//! Who gets a belief when there are more subjects than room.

use crate::belief::{Evidence, Step};
use crate::{Belief, State, limits};

/// A newcomer must read this much more than the weakest, so that equals do not keep swapping.
const MARGIN: f32 = 0.01;

/// Makes room for a subject with no live belief, if it deserves it.
pub(super) fn make_room(beliefs: &mut Vec<Belief>, evidence: &Evidence, step: &mut Step) -> bool {
    let is_live = |belief: &Belief| belief.state != State::Expired || belief.fused > 0.0;
    if beliefs.iter().filter(|belief| is_live(belief)).count()
        < step.settings.max_tracked_targets as usize
    {
        return true;
    }
    let Some((weakest, claim)) = weakest(beliefs, is_live) else { return false };
    if evidence.jolt().is_none()
        && evidence.fused(step.settings.corroboration_bonus) < claim + MARGIN
    {
        return false;
    }
    beliefs.remove(weakest).close(step);
    true
}

/// Drops what is over `max_tracked_targets` after it was lowered, and the oldest expired beliefs.
pub(super) fn trim(beliefs: &mut Vec<Belief>, step: &mut Step) {
    let is_live = |belief: &Belief| belief.state != State::Expired;
    while beliefs.iter().filter(|belief| is_live(belief)).count()
        > step.settings.max_tracked_targets as usize
        && let Some((weakest, _)) = weakest(beliefs, is_live)
    {
        beliefs.remove(weakest).close(step);
    }
    while beliefs.len() > limits::BELIEFS
        && let Some(oldest) =
            beliefs.iter().position(|belief| !is_live(belief) && belief.fused == 0.0)
    {
        beliefs.remove(oldest);
    }
}

fn weakest(beliefs: &[Belief], is_live: impl Fn(&Belief) -> bool) -> Option<(usize, f32)> {
    let claims = beliefs.iter().enumerate().filter(|(_, belief)| is_live(belief));
    claims.map(|(index, belief)| (index, belief.claim())).min_by(|a, b| a.1.total_cmp(&b.1))
}
