//! What a game can ask of an AI's memory, and write to it.

use super::Ai;
use crate::memory::Dossier;
use crate::{ActorId, Episode, MemorySubject, Note, ObjectId, PlayerModel, Store};

impl Ai {
    /// Seconds for which it has run.
    pub fn time(&self) -> f64 {
        self.clock.now()
    }

    /// The actors that it has a history with.
    pub fn acquaintances(&self) -> impl Iterator<Item = ActorId> {
        self.experience.history.dossiers.iter().map(|dossier| dossier.actor)
    }

    /// How its last few encounters with an actor ended, newest first.
    pub fn episodes(&self, actor: ActorId) -> &[Episode] {
        self.experience.history.of(actor).map_or(&[], |dossier| &dossier.episodes)
    }

    /// Drops those.
    pub fn clear_episodes(&mut self, actor: ActorId) {
        self.experience.history.of_mut(actor).into_iter().for_each(Dossier::clear_episodes);
    }

    /// What it has learned of an actor that it has sensed.
    pub fn player_model(&self, actor: ActorId) -> Option<&PlayerModel> {
        self.experience.history.of(actor).map(|dossier| &dossier.model)
    }

    /// Makes it unlearn that.
    pub fn reset_player_model(&mut self, actor: ActorId) {
        self.experience.history.of_mut(actor).into_iter().for_each(Dossier::reset_model);
    }

    /// How deep a mark an actor has left, from 0 to 1.
    pub fn long_term_strength(&self, actor: ActorId) -> f32 {
        let (dossier, now) =
            (self.experience.history.of(actor), self.experience.last_update.unwrap_or_default());
        dossier.map_or(0.0, |dossier| dossier.long_term_strength(now, &self.profile.memory))
    }

    /// Its notes, less what has run out or is about something that no longer exists.
    pub fn store(&mut self, exists: impl Fn(ObjectId) -> bool) -> &mut Store {
        self.experience.store.tidy(self.clock.now(), &self.profile.memory, exists);
        &mut self.experience.store
    }

    /// Writes a note.
    pub fn remember(
        &mut self,
        subject: MemorySubject,
        note: Note,
        exists: impl Fn(ObjectId) -> bool,
    ) {
        self.store(exists);
        self.experience.store.remember(subject, note, self.clock.now(), &self.profile.memory);
    }
}
