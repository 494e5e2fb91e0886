//! Puts beliefs, signals and memories into words.

use glam::Vec3;

use super::{NameOf, PlaceOf};
use crate::ai::{Ai, TimelineEvent};
use crate::base::ObjectId;
use crate::belief::{Belief, BeliefSettings};
use crate::memory::{Episode, Memory, MemorySubject, PlayerModel};
use crate::model::{Event, LossReason};

/// One thing that an AI remembers.
#[derive(Clone, Debug, PartialEq)]
pub struct MemoryLine {
    /// The actor or place that the memory is about.
    pub subject: String,
    /// The kind of memory, or a note's tag.
    pub heading: String,
    /// The memory's details.
    pub text: String,
}

/// An AI's episodes, what it has learned of each actor, and then the game's notes.
pub fn memory_lines(
    ai: &mut Ai,
    exists: impl Fn(ObjectId) -> bool,
    name_of: NameOf,
    spot: PlaceOf,
) -> Vec<MemoryLine> {
    let (mut all, now) = (Vec::new(), ai.time());
    let mut add = |subject, heading: &str, text| {
        all.push(MemoryLine { subject, heading: heading.into(), text })
    };
    for actor in ai.actors_with_history().filter(|&actor| exists(actor)) {
        for episode in ai.episodes(actor) {
            add(name_of(actor), "Escape", escape(episode, now, spot));
        }
        if let Some(model) = ai.player_model(actor).filter(|model| model.engagement_count > 0) {
            add(name_of(actor), "Habits", habits(model));
        }
        add(name_of(actor), "Long-term", format!("{:.2}", ai.long_term_strength(actor)));
    }
    for (actor, relation) in ai.own_relations().filter(|it| exists(it.0)) {
        add(name_of(actor), "Relation", format!("{relation:?}, to this AI alone"));
    }
    for actor in ai.mind().beliefs().iter().filter_map(|belief| belief.subject.actor()) {
        for disguise in ai.findings().disguises.of(actor) {
            add(name_of(actor), "Disguise", format!("known when dressed as {disguise}"));
        }
    }
    for point in ai.findings().trails.iter().filter(|it| exists(it.actor)) {
        add(name_of(point.actor), "Trail", format!("newest mark at {}", spot(point.position)));
    }
    for evidence in ai.findings().evidence.iter().filter(|&it| exists(it)) {
        add(name_of(evidence), "Evidence", "found".into());
    }
    for (subject, memory) in ai.store(exists).all() {
        let subject = match subject {
            MemorySubject::Object(object) => name_of(*object),
            MemorySubject::Place(location, tag) => format!("{tag} at {}", spot(*location)),
        };
        add(subject, &memory.note.tag, note(memory, now, name_of, spot));
    }
    all
}

fn escape(episode: &Episode, now: f64, spot: PlaceOf) -> String {
    let (why, at) = (episode.how_lost.phrase(), spot(episode.location_when_lost));
    format!("{:.0} s ago at {at}: {why}", now - episode.time_stamp)
}

fn habits(model: &PlayerModel) -> String {
    format!(
        "over {} escape(s): crouches {:.0}%, sprints {:.0}%, slips behind {:.0}%",
        model.engagement_count,
        100.0 * model.crouch_ratio(),
        100.0 * model.sprint_ratio(),
        100.0 * model.stealth_ratio(),
    )
}

fn note(
    Memory { note, count, written_at }: &Memory,
    now: f64,
    name_of: NameOf,
    spot: PlaceOf,
) -> String {
    let parts = [
        Some(format!("{:.0} s ago", now - written_at)),
        (*count > 1).then(|| format!("{count} times")),
        (note.number != 0.0).then(|| format!("number {}", note.number)),
        (note.place != Vec3::ZERO).then(|| format!("at {}", spot(note.place))),
        note.related_actor.map(|actor| format!("with {}", name_of(actor))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

impl Belief {
    /// The name of the belief's actor, or the tag of its place.
    pub fn title(&self, name_of: NameOf) -> String {
        self.subject.actor().map_or_else(|| format!("{} (place)", self.tag), name_of)
    }

    /// Where and when the subject was last sensed, and how it was lost.
    pub fn account(&self, settings: &BeliefSettings, name_of: NameOf, spot: PlaceOf) -> String {
        let (at, sense) = (spot(self.position), self.last_sense.name());
        let sensed = format!("at {at} by {sense}, {:.1} s ago", self.time_since_sensed);
        let Some(loss) = self.loss else { return format!("{sensed}; threat {:?}", self.threat) };
        let why = loss_in_words(loss.reason, loss.cover, name_of);
        format!("{sensed}; {why}; within {:.1} m", self.uncertainty_radius(settings))
    }
}

impl TimelineEvent {
    /// What the signal was about, and why it was sent, in a few words.
    pub fn summary(&self, name_of: NameOf, spot: PlaceOf) -> String {
        let why = match &self.event {
            Event::Hear { sound_name, loudness, .. } => format!("{sound_name} {loudness:.2}"),
            Event::Vibration { strength, .. } => format!("a tremor {strength:.2}"),
            Event::Feel { contact_type, strength, .. } => format!("{contact_type:?} {strength:.2}"),
            Event::Damaged { amount, damage_type, .. } => format!("{amount} {damage_type}"),
            Event::NearMiss { location, .. } => format!("a shot passed at {}", spot(*location)),
            Event::PainReported { pain, level } => format!("{pain} {level:.2}"),
            Event::PlaceChanged { tag, state, .. } => format!("{tag} is {state:?}"),
            Event::EvidenceFound { tag, location, .. } => format!("{tag} at {}", spot(*location)),
            Event::TrailFound { age, location, .. } => {
                format!("{age:.0} s old, at {}", spot(*location))
            }
            Event::SightLost { reason, cover, .. } => loss_in_words(*reason, *cover, name_of),
            _ => self.why.as_ref().map(|why| why.verdict(name_of)).unwrap_or_default(),
        };
        self.event.actor().map_or_else(|| why.clone(), |actor| format!("{}: {why}", name_of(actor)))
    }
}

fn loss_in_words(reason: LossReason, cover: Option<ObjectId>, name_of: NameOf) -> String {
    cover.map_or(reason.phrase().into(), |cover| format!("went behind {}", name_of(cover)))
}

impl LossReason {
    fn phrase(self) -> &'static str {
        match self {
            Self::Occluded => "went behind something",
            Self::OutOfRange => "left the range or the view",
            Self::SoundFaded => "went quiet",
            Self::ScentLost => "its scent faded",
            Self::SensorDropout => "could no longer be made out",
            Self::TargetDestroyed => "left the game",
        }
    }
}
