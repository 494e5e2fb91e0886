//! Following a trail: the newest mark of each actor that an AI has sensed.

use glam::Vec3;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::{SenseRun, Sink};
use crate::base::{ActorId, Shift, Time, between, limits};
use crate::model::saved::*;
use crate::model::{Event, Sense};
use crate::scene::{Mark, Observer, Surroundings, Trails};

/// The newest mark of one actor that an AI has sensed.
#[derive(Clone, Copy)]
pub(crate) struct TrailPoint {
    pub actor: ActorId,
    pub position: Vec3,
    pub made_at: Time,
}

#[derive(Clone, Default)]
pub(crate) struct TrailPoints {
    list: IndexMap<ActorId, TrailPoint, FxBuildHasher>,
}

impl TrailPoints {
    pub fn iter(&self) -> impl Iterator<Item = &TrailPoint> {
        self.list.values()
    }

    pub fn of(&self, actor: ActorId) -> Option<&TrailPoint> {
        self.list.get(&actor)
    }

    /// Whether a mark is newer than any of its actor's that the AI has sensed.
    pub fn is_news(&self, mark: &Mark) -> bool {
        self.of(mark.actor).is_none_or(|known| mark.made_at > known.made_at)
    }

    pub fn retain(&mut self, is_kept: impl Fn(ActorId) -> bool) {
        self.list.retain(|&actor, _| is_kept(actor));
    }

    /// One AI's save may come from a game whose trails' clock had run for longer than `now`.
    pub fn limit_to(&mut self, now: Time) {
        self.list.values_mut().for_each(|point| point.made_at = point.made_at.min(now));
    }

    /// Past the limit, only points on trails that have faded are dropped, since any other would be
    /// found again.
    fn note(&mut self, &Mark { actor, position, made_at, .. }: &Mark, trails: &Trails) {
        let is_new = self.list.insert(actor, TrailPoint { actor, position, made_at }).is_none();
        if is_new && self.list.len() > limits::BELIEFS {
            self.retain(|actor| trails.marks_of(actor).next().is_some());
        }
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
            let mut points = std::mem::take(&mut sink.findings().trails);
            points.note(mark, &sink.registry().trails);
            sink.findings().trails = points;
            let age = between(mark.made_at, sink.registry().trails.now());
            sink.emit(Event::TrailFound { target: mark.actor, location: mark.position, age });
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTrailPoints {
    list: SavedList<SavedTrailPoint>,
}

impl Field<TrailPoints> for SavedTrailPoints {
    fn capture(points: &TrailPoints, saving: &mut Saving) -> Self {
        Self { list: Field::capture(&Vec::from_iter(points.iter().copied()), saving) }
    }

    fn restore(self, loading: &mut Loading) -> Result<TrailPoints, Fault> {
        let points: Vec<TrailPoint> = self.list.restore(loading)?;
        Ok(TrailPoints { list: points.into_iter().map(|point| (point.actor, point)).collect() })
    }
}

records! {
    SavedTrailPoint for TrailPoint { actor: Object, position: Vector, made_at: Instant }
}

impl Shift for TrailPoints {
    fn shift(&mut self, offset: Vec3) {
        self.list.values_mut().for_each(|point| point.position += offset);
    }
}
