//! Notes that a game writes into an AI's memory. APS gives them no meaning.

use glam::Vec3;

use super::MemorySettings;
use crate::base::{Name, ObjectId, Shift, Time};
use crate::model::SAME_PLACE;

/// The object or place that a memory is about.
#[derive(Clone, Debug, PartialEq)]
pub enum MemorySubject {
    /// Any object.
    Object(ObjectId),
    /// A location and its tag. Places with one tag within 2 m are the same subject.
    Place(Vec3, Name),
}

impl MemorySubject {
    /// The distance to `other`, if `other` counts as the same subject.
    fn distance_to(&self, other: &Self) -> Option<f32> {
        match (self, other) {
            (Self::Place(a, tag), Self::Place(b, other_tag)) => {
                Some(a.distance(*b)).filter(|&gap| tag == other_tag && gap <= SAME_PLACE)
            }
            _ => (self == other).then_some(0.0),
        }
    }
}

/// What a game writes. `APSMemory` documents each field.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct Note {
    pub tag: Name,
    pub number: f64,
    pub place: Vec3,
    pub related_actor: Option<ObjectId>,
}

/// A stored note.
#[derive(Clone, Debug, PartialEq)]
pub struct Memory {
    /// What was last written.
    pub note: Note,
    /// How many times the note's tag has been written.
    pub count: u32,
    /// When the note was last written, on the AI's clock.
    pub written_at: f64,
}

/// A subject's memories, newest first.
#[derive(Clone, Debug)]
pub(crate) struct Topic {
    pub subject: MemorySubject,
    pub memories: Vec<Memory>,
}

/// One AI's notes.
#[derive(Clone, Debug, Default)]
pub struct Store {
    /// The subjects, most recently written first.
    pub(crate) topics: Vec<Topic>,
}

impl Store {
    /// Everything about a subject, newest first.
    pub fn recall(&self, subject: &MemorySubject) -> &[Memory] {
        self.find(subject).map_or(&[], |index| &self.topics[index].memories)
    }

    /// Every memory with its subject, the most recently written subject first.
    pub fn all(&self) -> impl Iterator<Item = (&MemorySubject, &Memory)> {
        let topics = self.topics.iter();
        topics.flat_map(|topic| topic.memories.iter().map(|memory| (&topic.subject, memory)))
    }

    /// How many subjects the store holds.
    pub fn subject_count(&self) -> usize {
        self.topics.len()
    }

    /// Drops one tag of a subject, or with `None` the whole subject.
    pub fn forget(&mut self, subject: &MemorySubject, tag: Option<&str>) {
        if let Some(index) = self.find(subject) {
            self.topics[index]
                .memories
                .retain(|memory| tag.is_some_and(|tag| memory.note.tag != tag));
            self.topics.retain(|topic| !topic.memories.is_empty());
        }
    }

    /// Drops everything.
    pub fn clear(&mut self) {
        self.topics.clear();
    }

    pub(crate) fn remember(
        &mut self,
        subject: MemorySubject,
        note: Note,
        now: Time,
        settings: &MemorySettings,
    ) {
        let mut topic = self
            .find(&subject)
            .map_or(Topic { subject, memories: Vec::new() }, |index| self.topics.remove(index));
        let earlier = topic.memories.extract_if(.., |memory| memory.note.tag == note.tag).next();
        let count = earlier.map_or(1, |memory| memory.count.saturating_add(1));
        topic.memories.insert(0, Memory { note, count, written_at: now });
        self.topics.insert(0, topic);
        self.tidy(now, settings, |_| true);
    }

    /// Drops notes that are too old, over a limit, or about an object that no longer exists.
    pub(crate) fn tidy(
        &mut self,
        now: Time,
        settings: &MemorySettings,
        exists: impl Fn(ObjectId) -> bool,
    ) {
        self.topics.retain_mut(|topic| {
            topic.memories.truncate(settings.memory_max_tags_per_subject as usize);
            let is_recent = |newest: &Memory| {
                now - newest.written_at < Time::from(settings.memory_retention_seconds)
            };
            topic.memories.first().is_some_and(is_recent)
                && !matches!(topic.subject, MemorySubject::Object(object) if !exists(object))
        });
        self.topics.truncate(settings.memory_max_subjects as usize);
    }

    fn find(&self, subject: &MemorySubject) -> Option<usize> {
        let matches = self
            .topics
            .iter()
            .enumerate()
            .filter_map(|(index, topic)| Some((index, topic.subject.distance_to(subject)?)));
        matches.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}

impl Shift for Topic {
    fn shift(&mut self, offset: Vec3) {
        if let MemorySubject::Place(place, _) = &mut self.subject {
            *place += offset;
        }
        // Zero means that the note was given no place.
        let places = self.memories.iter_mut().map(|memory| &mut memory.note.place);
        places.filter(|place| **place != Vec3::ZERO).for_each(|place| *place += offset);
    }
}
