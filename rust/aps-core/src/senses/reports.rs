//! What an AI learns without a sense: the game's reports, near misses, its squad's calls, and whoever
//! it finds in a hiding spot.

use glam::Vec3;

use super::{Sink, Source};
use crate::base::limits::Refusal;
use crate::base::{ActorId, Name};
use crate::model::{Event, Observation, Reading, Relation, Sense, SenseSettings, Subject};

/// A report is no more precise than the poorest sighting, so it never overrules a sighting.
const REPORT_PRECISION: f32 = 0.5;
/// A call is of the past, so any sense that reads now gives a better position.
const CALL_PRECISION: f32 = 0.01;

/// The tag of the place that a shot came from, when it has no living shooter.
const SHOT_TAG: &str = "Shot";

/// What a squad's call tells an AI.
pub(crate) struct Called<'a> {
    pub source: Source<'a>,
    /// The actor that is the place, in a call about evidence.
    pub evidence: Option<ActorId>,
    pub confidence: f32,
    pub position: Vec3,
    pub velocity: Vec3,
    /// Seconds since the caller's sighting.
    pub age: f32,
    /// The disguises in which the caller would recognise the actor.
    pub disguises: &'a [Name],
}

impl Sink<'_, '_> {
    /// Takes what the game tells the AI: one reading of the sense `report`.
    pub fn report(&mut self, source: Source, confidence: f32, at: Vec3) -> Result<(), Refusal> {
        if let Source::Actor(actor) = source {
            self.check_not_self(actor)?;
            let regard = self.regard(actor);
            if !regard.is_perceivable() || regard.relation == Relation::Neutral {
                return Ok(());
            }
        }
        self.check_room()?;
        let strength = confidence * self.gain(Sense::Report);
        self.add_one_off(source, Sense::Report, strength, Observation::still(at, REPORT_PRECISION));
        self.readings().is_urgent = true;
        Ok(())
    }

    /// Takes a shot from `from` that passed at `location`. No pain dulls it.
    pub fn take_near_miss(
        &mut self,
        shooter: Option<ActorId>,
        confidence: f32,
        [from, location]: [Vec3; 2],
    ) -> Result<(), Refusal> {
        self.check_room()?;
        self.emit(Event::NearMiss { shooter, location });
        let source = match shooter {
            Some(actor) if !self.regard(actor).is_foe() => return Ok(()),
            Some(actor) if !self.has_fallen(actor) => Source::Actor(actor),
            _ => Source::Place(SHOT_TAG),
        };
        self.add_one_off(
            source,
            Sense::Report,
            confidence,
            Observation::still(from, REPORT_PRECISION),
        );
        self.readings().is_urgent = true;
        Ok(())
    }

    /// Takes a squad's call, as a report that has an age.
    pub fn take_call(&mut self, call: &Called) -> Result<(), Refusal> {
        let &Called { source, confidence, position, velocity, age, disguises, .. } = call;
        self.check_room()?;
        let observation = Observation { velocity, ..Observation::still(position, CALL_PRECISION) };
        let strength = confidence * self.gain(Sense::Report);
        let reading = match source {
            Source::Place(_) | Source::Remembered(..) => {
                self.reading(source, Sense::Report, strength, observation)
            }
            Source::Actor(actor) if !self.regard(actor).is_foe() => return Ok(()),
            Source::Actor(actor) if self.findings().evidence.contains(actor) => return Ok(()),
            // A call is of the past, so nothing is read from the actor as it is now.
            Source::Actor(actor) => {
                disguises.iter().for_each(|it| self.findings().disguises.learn(actor, it));
                let rules = &SenseSettings::REPORT;
                Reading::new(Subject::Actor(actor), Sense::Report, rules, strength, observation)
            }
        };
        self.keep_stronger(Reading { call_age: Some(age), ..reading.one_off() });
        self.readings().is_urgent = true;
        Ok(())
    }

    /// Takes an actor that the AI has laid hands on, as one reading of touch that nothing dulls, and
    /// that no disguise fools.
    pub fn discover(&mut self, actor: ActorId, at: Vec3) -> Result<(), Refusal> {
        if self.regard(actor).is_foe() {
            self.check_room()?;
            let worn = self.registry().target(actor).map(|it| it.settings.disguise_team.clone());
            self.findings().disguises.learn(actor, &worn.unwrap_or_default());
            self.add_one_off(Source::Actor(actor), Sense::Touch, 1.0, Observation::still(at, 1.0));
            self.readings().is_urgent = true;
        }
        Ok(())
    }
}
