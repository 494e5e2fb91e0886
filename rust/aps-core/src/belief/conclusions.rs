//! What follows from a belief update: blown disguises, and evidence that has been found.

use super::{Belief, BeliefSettings, Mind};
use crate::model::{Event, Reading, SAME_PLACE, Sense};
use crate::senses::Findings;

impl Mind {
    /// Call this after an update with these readings.
    pub(crate) fn conclude(
        &self,
        readings: &[Reading],
        findings: &mut Findings,
        settings: &BeliefSettings,
        events: &mut Vec<Event>,
    ) {
        for reading in readings.iter().filter(|it| it.is_active() && it.sense != Sense::Report) {
            let Some(actor) = reading.source else { continue };
            let belief = || self.about(reading.subject);
            if reading.subject.actor().is_none() {
                // Two bodies side by side share one belief, so each needs a reading of its own.
                let is_detected = reading.strength >= settings.suspect_threshold
                    && belief().is_some_and(|it| it.state.is_confirmed());
                if is_detected && findings.evidence.add(actor) {
                    let (tag, location) = (reading.tag.clone(), reading.observation.position);
                    events.push(Event::EvidenceFound { evidence: actor, tag, location });
                }
                continue;
            }
            // A game may have loaded a save in which an actor that now lives was found dead.
            if reading.is_fresh {
                findings.evidence.remove(actor);
            }
            if !reading.disguise.is_empty() && belief().is_some_and(|it| unmasks(it, reading)) {
                findings.disguises.learn(actor, &reading.disguise);
            }
        }
    }
}

/// Whether the AI knows who it is looking at: it detects that actor, or was just hit from there.
fn unmasks(belief: &Belief, sighting: &Reading) -> bool {
    let is_attacker = belief.last_sense == Sense::Damage
        && belief.state.is_engaged()
        && belief.position.distance(sighting.observation.position) <= SAME_PLACE;
    belief.news.is_witness || is_attacker
}
