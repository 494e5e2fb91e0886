//! The one target that an AI is paying attention to.

use glam::Vec3;

use super::Belief;
use crate::base::{ActorId, has_run};
use crate::model::Event;

/// Attention stays on a target for at least this many seconds.
const MIN_STAY: f32 = 2.0;

/// After `MIN_STAY`, another target needs this much more score to take the attention.
const LEAD: f32 = 0.2;

/// A hit adds this much to the attacker's score, which fades to nothing over `HIT_TIME` seconds.
const HIT: f32 = 1.2;
const HIT_TIME: f32 = 8.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Attention {
    pub target: Option<ActorId>,
    pub held_for: f32,
}

impl Attention {
    pub fn update(&mut self, beliefs: &[Belief], position: Vec3, seconds: f32) -> Option<Event> {
        self.held_for += seconds;
        // A missing target competes only when no other target is engaged. Otherwise its old
        // confidence would win the attention back straight away.
        let any_engaged =
            beliefs.iter().any(|belief| belief.state.is_engaged() && !belief.is_place());
        let rivals = beliefs
            .iter()
            .filter(|belief| {
                belief.state.is_engaged()
                    || (!any_engaged && belief.state.is_missing() && !belief.is_removed)
            })
            .filter_map(|it| Some((it.subject.actor()?, score(it, position), hurt(it) > 0.0)));
        let best = rivals.clone().reduce(|best, other| if other.1 > best.1 { other } else { best });
        let held = rivals.clone().find(|rival| Some(rival.0) == self.target);
        // An attacker need not wait for a target that has done no harm.
        if let (Some(held), Some(best)) = (held, best)
            && !((has_run(self.held_for, MIN_STAY) || (best.2 && !held.2))
                && best.1 >= held.1 + LEAD)
        {
            return None;
        }

        let current = best.map(|best| best.0);
        let previous = std::mem::replace(&mut self.target, current);
        self.held_for = 0.0;
        (previous != current).then_some(Event::AttentionChanged { previous, current })
    }
}

fn score(belief: &Belief, position: Vec3) -> f32 {
    let recency = (-belief.time_since_sensed / 5.0).exp();
    let nearness = (1.0 - belief.position.distance(position) / 20.0).max(0.0);
    0.5 * belief.confidence() + 0.3 * recency + 0.2 * nearness + HIT * hurt(belief)
}

fn hurt(belief: &Belief) -> f32 {
    belief.news.hit_age.map_or(0.0, |age| (1.0 - age / HIT_TIME).max(0.0))
}
