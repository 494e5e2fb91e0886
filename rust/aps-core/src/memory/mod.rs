//! What outlives a belief: encounters, habits, long-term strength, and the game's own notes.

mod actor_history;
mod player_model;
mod store;

pub use actor_history::Episode;
pub(crate) use actor_history::{ActorHistory, Encounter, Escape};
pub(crate) use player_model::Gaits;
pub use player_model::PlayerModel;
pub(crate) use store::Topic;
pub use store::{Memory, MemorySubject, Note, Store};

use crate::base::{ActorId, Curve, Pose, Time, limits, warnings_where};
use crate::belief::Mind;
use crate::model::{Event, Reading};

/// The time, the eyes and the settings at one belief update.
pub(crate) struct Moment<'a> {
    pub now: Time,
    pub seconds: f32,
    pub eyes: Pose,
    pub settings: &'a MemorySettings,
}

/// An AI's history with each actor. Like a belief, it is fed only what the AI perceived.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    pub actors: Vec<ActorHistory>,
}

impl History {
    pub fn of(&self, actor: ActorId) -> Option<&ActorHistory> {
        self.actors.iter().find(|history| history.actor == actor)
    }

    pub fn of_mut(&mut self, actor: ActorId) -> Option<&mut ActorHistory> {
        self.actors.iter_mut().find(|history| history.actor == actor)
    }

    /// Records one belief update, and the events that it raised.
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
                reading.subject == belief.subject && reading.sense.is_sight() && reading.counts()
            };
            if let Some(actor) = belief.subject.actor() {
                self.open(actor).engage(belief, readings.iter().find(is_sighting), moment);
            }
        }
    }

    /// Finds or adds an actor's history. A full list drops a history with no episodes first, and
    /// among equals the history that was sensed longest ago.
    fn open(&mut self, actor: ActorId) -> &mut ActorHistory {
        let index =
            self.actors.iter().position(|history| history.actor == actor).unwrap_or_else(|| {
                let stalest = self.actors.iter().enumerate().min_by(|(_, a), (_, b)| {
                    a.has_episodes()
                        .cmp(&b.has_episodes())
                        .then(a.sensed_at.total_cmp(&b.sensed_at))
                });
                if let Some((stalest, _)) = stalest.filter(|_| self.actors.len() >= limits::BELIEFS)
                {
                    self.actors.remove(stalest);
                }
                self.actors.push(ActorHistory::new(actor));
                self.actors.len() - 1
            });
        &mut self.actors[index]
    }
}

/// `APSProfile` documents each field, with its unit and range.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct MemorySettings {
    pub long_term_decay_curve: Option<Curve>,
    pub encounter_merge_time: f32,

    pub memory_max_subjects: u32,
    pub memory_max_tags_per_subject: u32,
    pub memory_retention_seconds: f32,

    pub enable_player_behavior_model: bool,
    pub player_crouch_speed_threshold: f32,
    pub player_sprint_speed_threshold: f32,
    pub min_engagements_required: u32,
}

impl Default for MemorySettings {
    fn default() -> Self {
        Self {
            long_term_decay_curve: None,
            encounter_merge_time: 0.0,

            memory_max_subjects: 32,
            memory_max_tags_per_subject: 16,
            memory_retention_seconds: 300.0,

            enable_player_behavior_model: true,
            player_crouch_speed_threshold: 1.2,
            player_sprint_speed_threshold: 5.0,
            min_engagements_required: 3,
        }
    }
}

impl MemorySettings {
    pub(crate) fn warnings(&self) -> Vec<String> {
        warnings_where([(
            self.enable_player_behavior_model
                && self.player_crouch_speed_threshold > self.player_sprint_speed_threshold,
            "The profile's Player Crouch Speed Threshold is above its Player Sprint Speed Threshold, so no speed counts as walking. Swap them.",
        )])
    }
}
