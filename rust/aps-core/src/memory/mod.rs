//! What outlives a belief: encounters, habits, long-term strength, and the game's own notes.

mod dossier;
mod player_model;
mod settings;
mod store;

pub use dossier::Episode;
pub(crate) use dossier::{Dossier, Encounter, Escape};
pub(crate) use player_model::Gaits;
pub use player_model::PlayerModel;
pub use settings::MemorySettings;
pub(crate) use store::Topic;
pub use store::{Memory, MemorySubject, Note, Store};

use crate::clock::Time;
use crate::senses::Reading;
use crate::{ActorId, Event, Mind, Pose, limits};

/// The moment at which a mind has just taken a step.
pub(crate) struct Moment<'a> {
    pub now: Time,
    pub seconds: f32,
    pub eyes: Pose,
    pub settings: &'a MemorySettings,
}

/// An AI's history with each actor. Like a belief, it is fed only what the AI perceived.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    pub dossiers: Vec<Dossier>,
}

impl History {
    pub fn of(&self, actor: ActorId) -> Option<&Dossier> {
        self.dossiers.iter().find(|dossier| dossier.actor == actor)
    }

    pub fn of_mut(&mut self, actor: ActorId) -> Option<&mut Dossier> {
        self.dossiers.iter_mut().find(|dossier| dossier.actor == actor)
    }

    /// Takes note of one step of the mind, and of the events that it raised.
    pub fn follow(&mut self, mind: &Mind, readings: &[Reading], events: &[Event], moment: &Moment) {
        for belief in
            mind.beliefs().iter().filter(|belief| belief.fused > 0.0 && moment.seconds > 0.0)
        {
            if let Some(actor) = belief.subject.actor() {
                self.open(actor).sense(moment);
            }
        }
        for event in events {
            if let Event::StateChanged { target, previous, current } = *event {
                self.open(target).change(previous, current, mind.belief(target), moment);
            }
        }
        for belief in mind.beliefs().iter().filter(|belief| belief.state.is_engaged()) {
            let is_sighting = |reading: &&Reading| {
                reading.subject == belief.subject && reading.sense.is_sight() && reading.is_active()
            };
            if let Some(actor) = belief.subject.actor() {
                self.open(actor).engage(belief, readings.iter().find(is_sighting), moment);
            }
        }
    }

    /// An actor's dossier. A new one pushes out a passer-by's before one with a past, and then the
    /// one that has gone longest unsensed.
    fn open(&mut self, actor: ActorId) -> &mut Dossier {
        let index =
            self.dossiers.iter().position(|dossier| dossier.actor == actor).unwrap_or_else(|| {
                let stalest = self.dossiers.iter().enumerate().min_by(|(_, a), (_, b)| {
                    a.has_a_past().cmp(&b.has_a_past()).then(a.sensed_at.total_cmp(&b.sensed_at))
                });
                if let Some((stalest, _)) =
                    stalest.filter(|_| self.dossiers.len() >= limits::BELIEFS)
                {
                    self.dossiers.remove(stalest);
                }
                self.dossiers.push(Dossier::new(actor));
                self.dossiers.len() - 1
            });
        &mut self.dossiers[index]
    }
}
