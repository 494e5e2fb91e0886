//! An AI's history with one actor.

use glam::Vec3;

use super::{Gaits, MemorySettings, Moment, PlayerModel};
use crate::base::{ActorId, Time, between, has_run, limits, shift_fields};
use crate::belief::Belief;
use crate::model::{LossReason, Reading, State, Threat};

/// The long-term strength gained per second of contact, and the rate at which it fades afterward.
const LONG_TERM_GAIN: f32 = 0.02;
const LONG_TERM_FADE: f32 = 0.01;

/// How one encounter ended. `APSEpisode` documents each field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Episode {
    pub how_lost: LossReason,
    pub state_when_lost: State,
    pub location_when_lost: Vec3,
    pub look_direction: Vec3,
    pub flee_direction: Vec3,
    pub engagement_duration: f32,
    pub duration: f32,
    pub threat_when_lost: Threat,
    pub peak_threat_level: Threat,
    pub time_stamp: f64,
}

/// The encounter that is going on, or that may still be resumed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Encounter {
    /// Seconds in Tracked.
    pub duration: f32,
    pub threat: Threat,
    pub peak_threat: Threat,
    /// When the target was lost. Cleared when the target is found again.
    pub lost_at: Option<Time>,
    /// The newest episode belongs to this encounter, so a later loss replaces that episode.
    pub has_episode: bool,
    pub escape: Option<Escape>,
}

/// The player model from before this encounter was counted, in case it must be counted again.
#[derive(Clone, Debug)]
pub(crate) struct Escape {
    pub model_before: PlayerModel,
    pub gaits: Gaits,
}

#[derive(Clone, Debug)]
pub(crate) struct ActorHistory {
    pub actor: ActorId,
    pub sensed_at: Time,
    /// The long-term strength at `sensed_at`.
    pub strength: f32,
    /// Seconds in Tracked, over all encounters.
    pub engagement_duration: f32,
    /// Newest first.
    pub episodes: Vec<Episode>,
    pub encounter: Encounter,
    pub model: PlayerModel,
    /// The movement seen since the model was last updated.
    pub gaits: Gaits,
}

impl ActorHistory {
    pub fn new(actor: ActorId) -> Self {
        Self {
            actor,
            sensed_at: 0.0,
            strength: 0.0,
            engagement_duration: 0.0,
            episodes: Vec::new(),
            encounter: Encounter::default(),
            model: PlayerModel::default(),
            gaits: Gaits::default(),
        }
    }

    pub fn has_episodes(&self) -> bool {
        !self.episodes.is_empty() || self.model.engagement_count > 0
    }

    pub fn long_term_strength(&self, now: Time, settings: &MemorySettings) -> f32 {
        let seconds = between(self.sensed_at, now);
        let is_sensed_now = has_run(0.0, seconds);
        let (share, past_curve) = match &settings.long_term_decay_curve {
            _ if is_sensed_now => (1.0, 0.0),
            Some(curve) => (curve.at(seconds), (seconds - curve.end()).max(0.0)),
            None => (1.0, seconds),
        };
        self.strength * share.min(1.0) * (-LONG_TERM_FADE * past_curve).exp()
    }

    pub(super) fn sense(&mut self, moment: &Moment) {
        let before =
            self.long_term_strength(moment.now - Time::from(moment.seconds), moment.settings);
        (self.strength, self.sensed_at) =
            ((before + LONG_TERM_GAIN * moment.seconds).min(1.0), moment.now);
    }

    /// Updates the encounter with a target that is Suspected, Detected or Tracked.
    pub(super) fn engage(&mut self, belief: &Belief, sighting: Option<&Reading>, moment: &Moment) {
        self.encounter.threat = belief.threat;
        self.encounter.peak_threat = self.encounter.peak_threat.max(belief.threat);
        if belief.state == State::Tracked {
            self.encounter.duration += moment.seconds;
            self.engagement_duration += moment.seconds;
        }
        let is_learning =
            moment.settings.enable_player_behavior_model && belief.state.is_confirmed();
        if let Some(sighting) = sighting.filter(|_| is_learning) {
            self.gaits.watch(&sighting.observation, moment.seconds, moment.settings);
        }
    }

    pub(super) fn change(
        &mut self,
        previous: State,
        current: State,
        belief: Option<&Belief>,
        moment: &Moment,
    ) {
        if current.is_engaged() && !previous.is_engaged() {
            let window = Time::from(moment.settings.encounter_merge_time);
            if !self.encounter.lost_at.take().is_some_and(|lost_at| moment.now - lost_at < window) {
                self.encounter = Encounter::default();
            }
        } else if current == State::Lost {
            self.encounter.lost_at = Some(moment.now);
            if let Some(episode) = belief
                .filter(|_| previous.is_confirmed())
                .and_then(|belief| self.episode(previous, belief, moment))
            {
                self.write(episode);
                self.learn(&episode, moment);
            }
        }
    }

    fn episode(&self, state_when_lost: State, belief: &Belief, moment: &Moment) -> Option<Episode> {
        belief.loss.map(|loss| Episode {
            how_lost: loss.reason,
            state_when_lost,
            location_when_lost: belief.position,
            look_direction: moment.eyes.forward(),
            flee_direction: loss.direction,
            engagement_duration: self.engagement_duration,
            duration: self.encounter.duration,
            threat_when_lost: self.encounter.threat,
            peak_threat_level: self.encounter.peak_threat,
            time_stamp: moment.now,
        })
    }

    fn write(&mut self, episode: Episode) {
        if self.encounter.has_episode && !self.episodes.is_empty() {
            self.episodes.remove(0);
        }
        self.encounter.has_episode = true;
        self.episodes.insert(0, episode);
        self.episodes.truncate(limits::EPISODES);
    }

    /// Only an escape from Tracked updates the player model. Other movement seen is kept for later.
    fn learn(&mut self, episode: &Episode, moment: &Moment) {
        let was_held = episode.state_when_lost == State::Tracked || self.encounter.escape.is_some();
        if !was_held
            || !moment.settings.enable_player_behavior_model
            || episode.how_lost == LossReason::TargetDestroyed
        {
            return;
        }
        let escape = self.encounter.escape.get_or_insert_with(|| Escape {
            model_before: self.model.clone(),
            gaits: Gaits::default(),
        });
        escape.gaits.add(std::mem::take(&mut self.gaits));
        self.model =
            escape.model_before.after(escape.gaits, episode.location_when_lost, moment.eyes);
    }

    pub fn clear_episodes(&mut self) {
        self.episodes.clear();
        self.encounter.has_episode = false;
    }

    pub fn reset_model(&mut self) {
        (self.model, self.gaits, self.encounter.escape) = Default::default();
    }
}

shift_fields!(Episode: location_when_lost);
shift_fields!(Escape: model_before.recent_hide_locations);
shift_fields!(ActorHistory: episodes, encounter.escape, model.recent_hide_locations);
