//! Chooses what an AI's senses will try, and runs each that is due.

use super::Ai;
use crate::senses::{Reading, Surroundings};
use crate::world::Roster;
use crate::{ActorId, Sense};

impl Ai {
    /// Whether the work that is due could need rays.
    pub(crate) fn may_cast(&self) -> bool {
        !self.nearby.is_empty() || self.profile.hearing.is_some()
    }

    /// Lists the targets within reach of the senses that are due.
    pub(crate) fn plan(&mut self, roster: &Roster, range_scale: f32) {
        let mut nearby = std::mem::take(&mut self.nearby);
        nearby.clear();
        if let Some(range) = self
            .profile
            .timed_senses()
            .filter(|(sense, settings)| sense.sweeps() && self.is_due(settings))
            .map(|(_, settings)| settings.max_range)
            .reduce(f32::max)
        {
            roster.list_near(
                self.identity.space,
                self.position(),
                range * range_scale + self.sample_reach(),
                &mut nearby,
            );
            nearby.retain(|&mut index| {
                let target = roster.target_at(index);
                self.rules_out_as(target.actor, Some(target), roster).is_none()
            });
        }
        self.nearby = nearby;
    }

    /// Runs the senses that are due.
    pub(crate) fn sense(&mut self, roster: &mut Roster, around: &mut Surroundings) {
        // One that came back while this AI was asleep never left, as far as it knows.
        self.experience.departed.retain(|actor| roster.target(*actor).is_none());
        self.note_departures(|actor| {
            roster.target(actor).is_none() && around.scene.position(actor).is_none()
        });
        self.place_hits_from_the_departed(roster);
        let Some(observer) = self.observer(around) else { return };
        let profile = self.profile.clone();
        for (sense, settings) in profile.timed_senses() {
            let seconds = self.start_run(sense, settings);
            match (sense, seconds) {
                (Sense::Touch, _) if seconds.is_some() || self.experience.is_startled => {
                    self.feel_touches(roster, around.scene)
                }
                (Sense::Hearing, Some(seconds)) => {
                    self.listen(&observer, seconds, roster, around.scene)
                }
                (_, Some(seconds)) => self.sweep(sense, &observer, seconds, roster, around),
                (_, None) => {}
            }
        }
    }

    /// Whether it can see the actor, even one that it takes for a place.
    pub fn can_see(&self, actor: ActorId) -> bool {
        self.sightings().any(|reading| reading.source == Some(actor))
    }

    /// The actors that it can see.
    pub fn visible(&self) -> impl Iterator<Item = ActorId> {
        let actors = || self.sightings().filter_map(|reading| reading.subject.actor());
        let is_first = move |&(index, actor): &(usize, ActorId)| {
            !actors().take(index).any(|other| other == actor)
        };
        actors().enumerate().filter(is_first).map(|(_, actor)| actor)
    }

    fn sightings(&self) -> impl Iterator<Item = &Reading> {
        self.experience
            .readings
            .iter()
            .filter(|reading| reading.sense.is_sight() && reading.is_active())
    }
}
