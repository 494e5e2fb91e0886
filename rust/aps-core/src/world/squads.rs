//! Runs the squads: calls arrive as a tick begins, and start once beliefs are updated.

use super::World;
use crate::ai::Locate;
use crate::base::ObjectId;
use crate::model::Event;
use crate::squad::SquadEvent;

impl World {
    /// Brings every squad's members up to date.
    pub fn list_members(&mut self) {
        if !self.squads.is_empty() {
            let roster = self.registry.roster();
            let mut changed = Vec::new();
            for squad in self.squads.values_mut() {
                if squad.list_members(roster, (&self.ais, &self.registry), &mut self.searches) {
                    changed.extend(squad.settings.search);
                }
            }
            let is_shared = |&id: &_| {
                self.squads.values().filter(|it| it.settings.search == Some(id)).count() > 1
            };
            changed.retain(is_shared);
            changed.into_iter().for_each(|search| self.enlist_all(search));
        }
    }

    /// Removes a squad, and takes its members off its search.
    pub fn remove_squad(&mut self, id: ObjectId) {
        if let Some(mut squad) = self.squads.shift_remove(&id) {
            squad.roster.hand_over(Default::default(), None, &mut self.searches);
            squad.settings.search.into_iter().for_each(|search| self.enlist_all(search));
        }
    }

    /// One squad may have taken off a search a member that another squad has on it too.
    fn enlist_all(&mut self, id: ObjectId) {
        let Some(search) = self.searches.get_mut(&id) else { return };
        let squads = self.squads.values().filter(|squad| squad.settings.search == Some(id));
        squads.flat_map(|squad| squad.members()).for_each(|key| search.add_searcher(key));
    }

    /// The next event of any squad.
    pub fn next_squad_event(&mut self) -> Option<(ObjectId, SquadEvent)> {
        self.squads.iter_mut().find_map(|(&id, squad)| Some((id, squad.events.pop_front()?)))
    }

    pub(super) fn deliver_calls(&mut self, seconds: f32, locate: Locate) {
        self.list_members();
        for squad in self.squads.values_mut() {
            squad.advance(seconds, &mut self.ais, &mut self.registry, locate);
        }
    }

    /// Tells the squads what this tick's work has found. Its events are in the queue from `first` on.
    pub(super) fn inform_squads(&mut self, first: usize) {
        if self.squads.is_empty() {
            return;
        }
        for &key in &self.due {
            if let Some((ai, lag)) = self.ais.get_with_lag(key).filter(|it| it.0.has_news()) {
                self.squads.values_mut().for_each(|squad| squad.listen(key, ai, lag));
            }
        }
        for (key, event) in self.outbox.range(first..) {
            if matches!(event, Event::EvidenceFound { .. }) {
                self.squads.values_mut().for_each(|squad| squad.note_event(*key, event));
            }
        }
        self.squads.values_mut().for_each(|squad| squad.review(&self.ais, &mut self.searches));
    }
}
