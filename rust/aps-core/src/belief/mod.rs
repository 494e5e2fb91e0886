//! What an AI believes about one subject. A belief's position comes only from readings, so it
//! cannot cheat.

mod admission;
mod attention;
mod conclusions;
mod confidence;
mod loss;
mod mind;
mod mirror;
mod news;
mod settings;
mod state;

pub(crate) use attention::Attention;
pub(crate) use confidence::{Confidence, Evidence, Fade};
use glam::Vec3;
pub use loss::Loss;
pub(crate) use loss::{HidIn, LastSense, LossCause, Sighting, Tracking};
pub use mind::Mind;
pub use mirror::{Audience, Mirror, MirroredBelief};
pub(crate) use news::{CONTACT_TIME, News, OwnFix};
pub use settings::BeliefSettings;
use state::Sensing;

use crate::base::{ActorId, Name, has_run, shift_fields};
use crate::model::{Event, LossReason, Rise, Sense, State, Stature, Subject, Threat};
use crate::senses::damage::DamageTaken;

/// A target slower than this, in metres a second, was standing still.
const STILL: f32 = 0.05;

/// One belief update.
pub(crate) struct BeliefStep<'a> {
    pub seconds: f32,
    /// Multiplies how fast the AI reacts, and how fast its confidence rises.
    pub sharpness: f32,
    /// The AI's position.
    pub position: Vec3,
    pub settings: &'a BeliefSettings,
    pub damage_taken: &'a DamageTaken,
    pub events: &'a mut Vec<Event>,
}

/// What an AI believes about one subject.
#[derive(Clone, Debug)]
pub struct Belief {
    /// The actor or place that the belief is about.
    pub subject: Subject,
    /// The kind of place, if the subject is a place.
    pub tag: Name,
    /// How sure the AI is.
    pub state: State,
    /// The subject's position when it was last perceived.
    pub position: Vec3,
    /// The subject's velocity when it was last perceived.
    pub velocity: Vec3,
    /// The last perceived heights of the subject's feet and head, if a sense could tell.
    pub stature: Option<Stature>,
    /// The sense with the strongest reading when the subject was last perceived.
    pub last_sense: Sense,
    /// Seconds since any sense perceived the subject.
    pub time_since_sensed: f32,
    /// How dangerous the subject seems.
    pub threat: Threat,
    /// How the subject was lost. Cleared when the subject is found again.
    pub loss: Option<Loss>,
    /// The combined reading of all senses at the latest update.
    pub(crate) fused: f32,
    /// The subject has left the game.
    pub(crate) is_removed: bool,
    pub(crate) confidence: Confidence,
    pub(crate) tracking: Tracking,
    pub(crate) news: News,
    pub(crate) time_in_state: f32,
    /// Seconds for which an unknown subject has been sensed.
    pub(crate) reaction: f32,
    pub(crate) decay_multiplier: f32,
    pub(crate) active_senses: u32,
    pub(crate) is_friendly: bool,
    /// The subject walks, so a jump or a fall says nothing about where it is going.
    pub(crate) is_grounded: bool,
    /// The subject is in a 2D world that is seen from the side, so it jumps and falls along Z.
    pub(crate) is_side_on: bool,
    pub(crate) has_telegraphed: bool,
    pub(crate) had_instant_reading: bool,
    pub(crate) may_refresh: bool,
}

impl Belief {
    pub(crate) fn new(evidence: &Evidence) -> Self {
        let (leader, placed) = (evidence.leader(), evidence.most_precise());
        Self {
            tag: leader.tag.clone(),
            time_since_sensed: evidence.age(),
            decay_multiplier: leader.rules.decay_multiplier,
            ..Self::about(leader.subject, placed.observation.position, leader.sense)
        }
    }

    fn about(subject: Subject, position: Vec3, last_sense: Sense) -> Self {
        Self {
            subject,
            tag: Name::default(),
            state: State::Undetected,
            position,
            velocity: Vec3::ZERO,
            stature: None,
            last_sense,
            time_since_sensed: 0.0,
            threat: Threat::None,
            loss: None,
            fused: 0.0,
            is_removed: false,
            confidence: Confidence::default(),
            tracking: Tracking::default(),
            news: News::default(),
            time_in_state: 0.0,
            reaction: 0.0,
            decay_multiplier: 1.0,
            active_senses: 0,
            is_friendly: false,
            is_grounded: false,
            is_side_on: false,
            has_telegraphed: false,
            had_instant_reading: false,
            may_refresh: false,
        }
    }

    /// The AI's confidence in the subject, from 0 to 1.
    pub fn confidence(&self) -> f32 {
        self.confidence.value()
    }

    /// Whether the belief is about a place.
    pub fn is_place(&self) -> bool {
        self.subject.actor().is_none()
    }

    /// Where the subject's last velocity would take it.
    pub fn predicted_position(&self, settings: &BeliefSettings) -> Vec3 {
        let horizon = if settings.enable_prediction { settings.prediction_horizon } else { 0.0 };
        self.position + self.steady_velocity() * horizon
    }

    /// The subject's last velocity, without a walker's jump or fall.
    pub(crate) fn steady_velocity(&self) -> Vec3 {
        match (self.is_grounded, self.is_side_on) {
            (true, true) => self.velocity.with_z(0.0),
            (true, false) => self.velocity.with_y(0.0),
            (false, _) => self.velocity,
        }
    }

    /// How far from its last known position the subject might be by now.
    pub fn uncertainty_radius(&self, settings: &BeliefSettings) -> f32 {
        self.loss.map_or(0.0, |loss| {
            (loss.age * settings.uncertainty_growth_rate).min(settings.max_uncertainty_radius)
        })
    }

    /// Whether the belief holds nothing worth keeping.
    pub(crate) fn is_empty(&self) -> bool {
        match self.state {
            State::Undetected => {
                self.confidence() == 0.0
                    && matches!(self.tracking.sensing(), Sensing::Silent { .. })
            }
            State::Expired => self.is_place(),
            _ => false,
        }
    }

    /// The belief's priority when there are too many tracked targets.
    pub(crate) fn claim(&self) -> f32 {
        let claim = if self.fused > 0.0 { self.fused } else { self.confidence() };
        let claim =
            if self.news.is_only_called { claim.min(admission::CALLED_CLAIM) } else { claim };
        // An actor that hit the AI or was reported to it outranks all others while it is sensed.
        claim
            + f32::from(
                self.had_instant_reading
                    && !matches!(self.tracking.sensing(), Sensing::Silent { .. }),
            )
    }

    pub(crate) fn update(&mut self, evidence: Option<&Evidence>, step: &mut BeliefStep) {
        self.age(step.seconds);
        self.tracking.update(evidence, step.seconds);
        if let Subject::Actor(target) = self.subject {
            let sight_lost = self.tracking.follow_sight(target, evidence, step.seconds);
            step.events.extend(sight_lost.filter(|_| self.state.is_known()));
        }

        self.fused =
            evidence.map_or(0.0, |evidence| evidence.fused(step.settings.corroboration_bonus));
        self.active_senses = evidence.map_or(0, |evidence| evidence.sense_count() as u32);
        match evidence {
            Some(evidence) => self.perceive(evidence, step),
            None => self.miss(step),
        }

        self.telegraph(step);
        let sensing =
            if self.is_reacting(step.settings) { Sensing::Grace } else { self.tracking.sensing() };
        while let Some(next) =
            self.state.next(sensing, self.confidence(), self.time_in_state, step.settings)
        {
            self.enter(next, step);
        }
        self.news.update(evidence, (self.state, self.confidence()), step.settings);
        self.reassess_threat(step);
    }

    fn age(&mut self, seconds: f32) {
        self.news.age(seconds);
        self.time_in_state += seconds;
        self.time_since_sensed += seconds;
        if let Some(loss) = &mut self.loss {
            loss.age += seconds;
        }
    }

    /// Whether an update with no evidence would only make the belief older.
    fn only_ages(&self, settings: &BeliefSettings) -> bool {
        self.state == State::Expired
            && self.fused == 0.0
            && self.confidence.is_spent(settings)
            && self.tracking.sighting.is_none()
            && matches!(self.tracking.sensing(), Sensing::Silent { .. })
    }

    fn perceive(&mut self, evidence: &Evidence, step: &BeliefStep) {
        let (leader, placed) = (evidence.leader(), evidence.most_precise());
        if placed.is_fresh && placed.age() <= self.news.position_age {
            self.news.position_age = placed.age();
            self.position = placed.observation.position;
            self.velocity = if self.is_place() { Vec3::ZERO } else { placed.observation.velocity };
            // The game may report any point of a body, such as the muzzle of its gun.
            let is_origin = placed.sense != Sense::Report || placed.call_age.is_some();
            self.stature = placed.observation.stature.or(self.stature.filter(|_| is_origin));
            (self.is_grounded, self.is_side_on) = (placed.is_grounded, placed.is_side_on);
        }
        self.last_sense = leader.sense;
        self.time_since_sensed = self.time_since_sensed.min(evidence.age());
        self.decay_multiplier = leader.rules.decay_multiplier;
        self.is_friendly = leader.is_friendly;

        self.had_instant_reading |= evidence.is_insistent();
        self.reaction += step.seconds * step.sharpness;
        if evidence.has_call() {
            self.reaction = self.reaction.max(step.settings.first_spot_reaction_time);
        }
        if self.is_reacting(step.settings) {
            return self.confidence.fade(self.decay_multiplier, step.seconds, step.settings);
        }

        let is_unsure = matches!(self.state, State::Undetected | State::Suspected | State::Expired);
        let rate = match leader.rise {
            Rise::Gradual(noticing) if is_unsure => noticing,
            _ => leader.rules.rise_rate,
        };
        self.confidence.follow(
            self.fused,
            rate * step.sharpness,
            self.decay_multiplier,
            step.seconds,
            step.settings,
        );
        if let Some(instant_reading) = evidence.instant_reading() {
            self.confidence.lift_to(if leader.rise == Rise::AtOnce {
                self.fused
            } else {
                instant_reading.strength
            });
        }
        if self.state.is_missing() && std::mem::take(&mut self.may_refresh) {
            self.confidence.lift_to(self.confidence() + step.settings.memory_refresh_bonus);
        }
    }

    fn miss(&mut self, step: &BeliefStep) {
        self.confidence.fade(self.decay_multiplier, step.seconds, step.settings);
        if self.tracking.sensing() != Sensing::Grace {
            (self.reaction, self.had_instant_reading) = (0.0, false);
        }
    }

    /// Whether an unknown subject has not been sensed long enough to count. A hit or a report lasts
    /// for only one update, so it needs no reaction time.
    fn is_reacting(&self, settings: &BeliefSettings) -> bool {
        !self.state.is_known()
            && !self.had_instant_reading
            && !has_run(self.reaction, settings.first_spot_reaction_time)
    }

    fn telegraph(&mut self, step: &mut BeliefStep) {
        let Subject::Actor(target) = self.subject else { return };
        let (confidence, threshold) = (self.confidence(), step.settings.telegraph_threshold);
        if confidence < threshold / 2.0 {
            self.has_telegraphed = false;
        } else if confidence >= threshold && !self.has_telegraphed {
            self.has_telegraphed = true;
            step.events.push(Event::Telegraph { target, confidence });
        }
    }

    /// Marks a subject that has left the game as lost.
    pub(crate) fn lose_removed(&mut self, step: &mut BeliefStep) {
        self.is_removed = true;
        (self.fused, self.active_senses) = (0.0, 0);
        if self.state.is_engaged() {
            self.enter(State::Lost, step);
        }
    }

    /// Raises the events for a belief that is about to be removed.
    pub(crate) fn close(&mut self, step: &mut BeliefStep) {
        if self.state.is_known() {
            self.enter(State::Undetected, step);
            self.reassess_threat(step);
        }
    }

    fn enter(&mut self, current: State, step: &mut BeliefStep) {
        let previous = std::mem::replace(&mut self.state, current);
        self.time_in_state = 0.0;
        if current == State::Lost {
            self.record_loss();
        } else if current.is_engaged() {
            self.loss = None;
        }
        let Subject::Actor(target) = self.subject else {
            let (location, tag, confidence) = (self.position, self.tag.clone(), self.confidence());
            return step.events.push(Event::PlaceChanged {
                location,
                tag,
                state: current,
                confidence,
            });
        };
        step.events.push(Event::StateChanged { target, previous, current });
        step.events.extend(self.announcement(target, previous, step));
    }

    fn record_loss(&mut self) {
        let LossCause { reason, cover } = if self.is_removed {
            LossCause::plain(LossReason::TargetDestroyed)
        } else {
            self.tracking.account()
        };
        let direction =
            if self.velocity.length() < STILL { Vec3::ZERO } else { self.velocity.normalize() };
        self.loss = Some(Loss { reason, cover, direction, age: 0.0 });
        self.may_refresh = true;
    }

    /// The event for the state just entered. A step down from Detected or Tracked to a weaker
    /// engaged state has no event.
    fn announcement(&self, target: ActorId, previous: State, step: &BeliefStep) -> Option<Event> {
        let (location, sense) = (self.position, self.last_sense);
        let predicted = self.predicted_position(step.settings);
        Some(match self.state {
            State::Suspected | State::Detected if previous.is_confirmed() => return None,
            State::Suspected => Event::Suspect { target, location, sense },
            State::Detected => {
                Event::Detect { target, threat: self.assess_threat(target, step), sense }
            }
            State::Tracked => Event::Track { target, predicted, confidence: self.confidence() },
            State::Lost => {
                Event::Lost { target, last_known: location, predicted, cover: self.loss?.cover }
            }
            State::Remembered => Event::Remember { target, location, age: self.time_since_sensed },
            State::Undetected | State::Expired => Event::Forget { target },
        })
    }

    fn assess_threat(&self, target: ActorId, step: &BeliefStep) -> Threat {
        if self.is_friendly || !self.state.is_known() {
            return Threat::None;
        }
        Threat::assess(
            self.confidence(),
            step.damage_taken.from(target),
            self.active_senses,
            self.state.is_confirmed(),
        )
    }

    fn reassess_threat(&mut self, step: &mut BeliefStep) {
        let Subject::Actor(target) = self.subject else { return };
        let level = self.assess_threat(target, step);
        if self.threat != level {
            self.threat = level;
            step.events.push(Event::ThreatChanged { target, level });
        }
    }
}

shift_fields!(Belief: position, tracking.sighting, tracking.hid_in, news);
