//! Following a trail: the newest mark of each actor that an AI has sensed.

use glam::Vec3;

use super::{SenseRun, Sink};
use crate::base::{ActorId, Time, between, limits, shift_fields};
use crate::model::saved::*;
use crate::model::{Event, Sense};
use crate::scene::{Mark, Observer, Surroundings};

/// The newest mark of one actor that an AI has sensed.
#[derive(Clone, Copy)]
pub(crate) struct TrailPoint {
    pub actor: ActorId,
    pub position: Vec3,
    pub made_at: Time,
}

#[derive(Clone, Default)]
pub(crate) struct TrailPoints {
    list: Vec<TrailPoint>,
}

impl TrailPoints {
    pub fn iter(&self) -> impl Iterator<Item = &TrailPoint> {
        self.list.iter()
    }

    pub fn of(&self, actor: ActorId) -> Option<&TrailPoint> {
        self.iter().find(|point| point.actor == actor)
    }

    /// Whether a mark is newer than any of its actor's that the AI has sensed.
    pub fn is_news(&self, mark: &Mark) -> bool {
        self.of(mark.actor).is_none_or(|known| mark.made_at > known.made_at)
    }

    pub fn retain(&mut self, is_kept: impl Fn(ActorId) -> bool) {
        self.list.retain(|point| is_kept(point.actor));
    }

    /// One AI's save may come from a game whose trails' clock had run for longer than `now`.
    pub fn limit_to(&mut self, now: Time) {
        self.list.iter_mut().for_each(|point| point.made_at = point.made_at.min(now));
    }

    fn note(&mut self, &Mark { actor, position, made_at, .. }: &Mark) {
        self.retain(|other| other != actor);
        if self.list.len() == limits::BELIEFS {
            self.list.remove(0);
        }
        self.list.push(TrailPoint { actor, position, made_at });
    }
}

/// Finds the newest mark of each actor that the sense `can_sense`. Every newer mark in reach is tried,
/// so that the result never depends on a mark that is not sensed.
pub(super) fn follow(
    sense: Sense,
    run: &mut SenseRun,
    sink: &mut Sink,
    mut can_sense: impl FnMut(&Observer, &Mark, &mut Surroundings) -> bool,
) {
    for mark in run.marks.iter().filter(|mark| mark.senses.has(sense)) {
        if sink.findings().trails.is_news(mark) && can_sense(&run.observer, mark, run.around) {
            sink.findings().trails.note(mark);
            let age = between(mark.made_at, sink.registry().trails.now());
            sink.emit(Event::TrailFound { target: mark.actor, location: mark.position, age });
        }
    }
}

records! {
    SavedTrailPoints for TrailPoints { list: SavedList<SavedTrailPoint, { limits::BELIEFS }> }
    SavedTrailPoint for TrailPoint { actor: Object, position: Vector, made_at: Instant }
}

shift_fields!(TrailPoint: position);
shift_fields!(TrailPoints: list);
