//! How an AI lets go: of actors that leave the game, and of what the game tells it to forget.

use glam::Vec3;
use smallvec::SmallVec;

use super::Ai;
use crate::{ActorId, Subject};

impl Ai {
    /// Notes actors that have left the game. It loses them as soon as it is awake.
    pub(crate) fn note_departures(&mut self, mut has_left: impl FnMut(ActorId) -> bool) {
        let believed = self
            .experience
            .mind
            .beliefs()
            .iter()
            .filter(|belief| !belief.is_gone)
            .map(|belief| belief.subject);
        let known = believed
            .chain(self.experience.readings.iter().map(|reading| reading.subject))
            .filter_map(Subject::actor);
        let attackers = self.experience.wounds.totals.iter().map(|wound| wound.0);
        let left: SmallVec<[ActorId; 2]> =
            known.chain(attackers).filter(|&actor| has_left(actor)).collect();
        for actor in left {
            if !self.experience.departed.contains(&actor) {
                self.experience.departed.push(actor);
                self.rouse();
            }
        }
    }

    pub(super) fn see_off_the_departed(&mut self) {
        if self.experience.mind.holds_the_gone() {
            self.think(0.0, |mind, _, step| mind.forget(|belief| belief.is_gone, step));
        }
        let departed = std::mem::take(&mut self.experience.departed);
        if !departed.is_empty() {
            self.drop_stimuli(|subject| {
                subject.actor().is_some_and(|actor| departed.contains(&actor))
            });
            self.think(0.0, |mind, _, step| mind.lose(&departed, step));
        }
    }

    /// Forgets the subjects chosen. It will notice them afresh.
    pub(crate) fn forget(&mut self, is_chosen: impl Fn(Subject) -> bool) {
        self.drop_stimuli(&is_chosen);
        self.think(0.0, |mind, _, step| mind.forget(|belief| is_chosen(belief.subject), step));
    }

    /// It may have been given the actor that it was watching, or the save of an AI that knew it.
    pub(super) fn stop_sensing_itself(&mut self) {
        let myself = self.identity.actor;
        self.experience.touches.retain(|touch| touch.contact.instigator != myself);
        self.drop_stimuli(|subject| subject == Subject::Actor(myself));
    }

    pub(crate) fn forget_place(&mut self, location: Vec3, tag: &str) {
        if let Some(place) = self.place_near(location, tag) {
            self.forget(|subject| subject == place);
        }
    }

    pub(crate) fn set_ignored(&mut self, actor: ActorId, is_ignored: bool) {
        self.experience.ignored.retain(|&other| other != actor);
        if is_ignored {
            self.experience.ignored.push(actor);
            self.experience.touches.retain(|touch| touch.contact.instigator != actor);
            self.forget(|subject| subject == Subject::Actor(actor));
        }
    }

    /// Drops what it keeps about actors that no longer exist, so that they crowd nobody out.
    pub fn prune(&mut self, exists: impl Fn(ActorId) -> bool) {
        self.experience.history.dossiers.retain(|dossier| exists(dossier.actor));
        self.experience.ignored.retain(|&actor| exists(actor));
    }

    fn drop_stimuli(&mut self, is_chosen: impl Fn(Subject) -> bool) {
        let is_kept = |actor| !is_chosen(Subject::Actor(actor));
        self.experience.readings.retain(|reading| !is_chosen(reading.subject));
        self.experience.ears.traces.retain(|trace| !is_chosen(trace.reading.subject));
        self.experience.checks.retain(|check| is_kept(check.subject));
        self.experience.stares.retain(is_kept);
        self.experience.nose.scents.retain(|scent| is_kept(scent.actor));
        self.experience
            .touches
            .retain(|touch| touch.contact.is_held() || is_kept(touch.contact.instigator));
        self.experience.wounds.heal(|attacker| !is_kept(attacker));
    }
}
