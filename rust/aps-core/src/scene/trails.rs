//! The marks that actors leave behind them, indexed by where they lie.

use std::collections::VecDeque;

use glam::{Affine3A, IVec2, Vec3, Vec3Swizzles};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use crate::base::{ActorId, Era, Name, ObjectId, SpaceId, Time, Worlds, limits, warnings_where};
use crate::model::Sense;
use crate::model::saved::*;

const CELL_SIZE: f32 = 8.0;

/// `APSTrail` documents each field, with its unit and range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct TrailSettings {
    pub spacing: f32,
    pub lifetime: f32,
    pub senses: TrailSenses,
}

/// The senses that can find a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct TrailSenses {
    pub smell: bool,
    pub vision: bool,
}

impl Default for TrailSettings {
    fn default() -> Self {
        Self { spacing: 1.0, lifetime: 30.0, senses: TrailSenses { smell: true, vision: false } }
    }
}

impl TrailSettings {
    /// What is wrong with the settings, and how to fix it.
    pub fn warnings(&self) -> Vec<String> {
        warnings_where([
            (self.lifetime == 0.0, "Its marks are gone at once. Raise Lifetime."),
            (
                !(self.senses.smell || self.senses.vision),
                "No sense can find its marks. Add smell or vision to Senses.",
            ),
        ])
    }
}

impl TrailSenses {
    pub(crate) fn has(self, sense: Sense) -> bool {
        (self.smell && sense == Sense::Smell) || (self.vision && sense == Sense::Vision)
    }
}

/// One footprint, or one patch of scent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub actor: ActorId,
    pub space: SpaceId,
    pub position: Vec3,
    pub senses: TrailSenses,
    /// Times on the trails' clock.
    pub made_at: Time,
    pub ends_at: Time,
    pub era: Era,
    /// The floor that the mark was left on, and the mark's position in that floor's space.
    floor: Option<(ObjectId, Vec3)>,
    /// Which of the actor's trails left the mark. A save does not keep this.
    trail: Option<ObjectId>,
}

impl Mark {
    /// Where a sense looks for the mark: just above it, since it may lie exactly on the floor.
    pub fn point(&self) -> Vec3 {
        self.position + Vec3::Y * 0.1
    }

    fn cell(&self) -> (SpaceId, IVec2) {
        (self.space, cell_at(self.position))
    }
}

fn cell_at(position: Vec3) -> IVec2 {
    (position.xz() / CELL_SIZE).floor().as_ivec2()
}

/// The marks of one actor, oldest first.
#[derive(Clone, Default)]
struct Track {
    /// The actor's last team, for when the actor has left the game.
    team: Option<Name>,
    marks: VecDeque<Mark>,
    /// No mark ends before this time.
    next_end: Time,
}

impl Track {
    fn remove(&mut self, cells: &mut Cells, is_chosen: impl Fn(&Mark) -> bool) {
        self.marks.iter().filter(|it| is_chosen(it)).for_each(|it| cells.remove(it));
        self.marks.retain(|mark| !is_chosen(mark));
        self.next_end = self.marks.iter().map(|it| it.ends_at).fold(Time::MAX, Time::min);
    }
}

#[derive(Default)]
struct Cells(FxHashMap<(SpaceId, IVec2), VecDeque<Mark>>);

impl Cells {
    fn add(&mut self, mark: Mark) {
        self.0.entry(mark.cell()).or_default().push_back(mark);
    }

    fn remove(&mut self, mark: &Mark) {
        let Some(marks) = self.0.get_mut(&mark.cell()) else { return };
        marks.iter().position(|it| it == mark).map(|index| marks.remove(index));
        if marks.is_empty() {
            self.0.remove(&mark.cell());
        }
    }
}

/// Every mark.
#[derive(Default)]
pub(crate) struct Trails {
    now: Time,
    tracks: IndexMap<ActorId, Track, FxBuildHasher>,
    cells: Cells,
}

impl Trails {
    pub fn now(&self) -> Time {
        self.now
    }

    pub fn is_empty(&self) -> bool {
        self.tracks.is_empty()
    }

    pub fn team_of(&self, actor: ActorId) -> Option<&Name> {
        self.tracks.get(&actor)?.team.as_ref()
    }

    pub fn marks_of(&self, actor: ActorId) -> impl Iterator<Item = &Mark> {
        self.tracks.get(&actor).into_iter().flat_map(|track| &track.marks)
    }

    /// Leaves a mark, unless the trail's last mark is within `spacing`.
    pub fn lay(
        &mut self,
        trail: ObjectId,
        actor: ActorId,
        (space, position): (SpaceId, Vec3),
        &TrailSettings { spacing, lifetime, senses }: &TrailSettings,
        (team, era): (Option<Name>, Era),
        floor: impl FnOnce() -> Option<(ObjectId, Affine3A)>,
    ) {
        /// Absorbs rounding, so that steps that add up to `spacing` leave a mark.
        const SLACK: f32 = 0.999;
        let is_ours =
            |mark: &&Mark| mark.senses == senses && mark.trail.is_none_or(|it| it == trail);
        let last = self.tracks.get(&actor).and_then(|track| track.marks.iter().rfind(is_ours));
        let is_near =
            |it: &Mark| it.space == space && it.position.distance(position) < SLACK * spacing;
        if lifetime > 0.0 && !last.is_some_and(is_near) {
            let (made_at, ends_at) = (self.now, self.now + Time::from(lifetime));
            let floor =
                floor().map(|(id, transform)| (id, transform.inverse().transform_point3(position)));
            let (trail, floor) = (Some(trail), floor.filter(|it| it.1.is_finite()));
            self.add(Mark { actor, space, position, senses, made_at, ends_at, era, floor, trail });
            self.tracks[&actor].team = team;
        }
    }

    /// Lets time pass. Drops the marks that have ended, and those of actors that no longer exist.
    pub fn age(&mut self, seconds: f32, exists: impl Fn(ActorId) -> bool) {
        self.now += Time::from(seconds);
        self.tracks.retain(|&actor, track| {
            let until = if exists(actor) { self.now } else { Time::INFINITY };
            if track.next_end <= until {
                track.remove(&mut self.cells, |mark| mark.ends_at <= until);
            }
            !track.marks.is_empty()
        });
    }

    /// Moves each mark with its floor. `transform_of` gives a floor's global transform, if it is in the level.
    pub fn carry(&mut self, mut transform_of: impl FnMut(ObjectId) -> Option<Affine3A>) {
        /// Metres that a mark may be out by, so that rounding moves none on a still floor.
        const SLIGHT: f32 = 0.01;
        let mut last = None;
        for mark in self.tracks.values_mut().flat_map(|track| &mut track.marks) {
            let Some((floor, local)) = mark.floor else { continue };
            last.take_if(|last: &mut (ObjectId, _)| last.0 != floor);
            let transform = last.get_or_insert_with(|| (floor, transform_of(floor))).1;
            let position =
                transform.map(|it| it.transform_point3(local)).filter(|it| it.is_finite());
            if let Some(position) = position.filter(|it| !it.abs_diff_eq(mark.position, SLIGHT)) {
                self.cells.remove(mark);
                mark.position = position;
                self.cells.add(*mark);
            }
        }
    }

    pub fn remove(&mut self, is_chosen: impl Fn(&Mark) -> bool) {
        self.tracks.values_mut().for_each(|track| track.remove(&mut self.cells, &is_chosen));
    }

    /// Drops the marks that an actor left until the end of an era.
    pub fn clear(&mut self, actor: ActorId, until: Era) {
        if let Some(track) = self.tracks.get_mut(&actor) {
            track.remove(&mut self.cells, |mark| mark.era <= until);
        }
    }

    pub fn shift(&mut self, worlds: Worlds, offset: Vec3) {
        self.cells = Cells::default();
        for mark in self.tracks.values_mut().flat_map(|track| &mut track.marks) {
            mark.position += if worlds.has(mark.space) { offset } else { Vec3::ZERO };
            self.cells.add(*mark);
        }
    }

    /// Calls `visit` with each mark within `reach` of a point, as seen from above.
    pub fn for_each_near(
        &self,
        space: SpaceId,
        center: Vec3,
        reach: f32,
        mut visit: impl FnMut(&Mark),
    ) {
        let (low, high) = (cell_at(center - reach), cell_at(center + reach));
        let is_near =
            |mark: &&Mark| mark.position.xz().distance_squared(center.xz()) <= reach * reach;
        let mut visit_cell =
            |marks: &VecDeque<Mark>| marks.iter().filter(is_near).for_each(&mut visit);
        let square = (high.as_vec2() - low.as_vec2() + 1.0).element_product();
        if square < self.cells.0.len() as f32 {
            let rows =
                (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
            rows.filter_map(|cell| self.cells.0.get(&(space, cell))).for_each(visit_cell);
        } else {
            for (&(world, cell), marks) in &self.cells.0 {
                if world == space && cell.clamp(low, high) == cell {
                    visit_cell(marks);
                }
            }
        }
    }

    fn add(&mut self, mark: Mark) {
        let track = self.tracks.entry(mark.actor).or_default();
        if track.marks.len() == limits::MARKS {
            track.marks.pop_front().inspect(|oldest| self.cells.remove(oldest));
        }
        track.marks.push_back(mark);
        track.next_end = track.next_end.min(mark.ends_at);
        self.cells.add(mark);
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SavedTrails {
    now: Instant,
    teams: SavedList<(Object, Option<Text>)>,
    marks: SavedList<SavedMark>,
}

impl Field<Trails> for SavedTrails {
    fn capture(trails: &Trails, saving: &mut Saving) -> Self {
        let teams = trails.tracks.iter().map(|(&actor, track)| (actor, track.team.clone()));
        let marks = trails.tracks.values().flat_map(|track| track.marks.iter().copied());
        Self {
            now: Field::capture(&trails.now, saving),
            teams: Field::capture(&Vec::from_iter(teams), saving),
            marks: Field::capture(&Vec::from_iter(marks), saving),
        }
    }

    fn restore(self, loading: &mut Loading) -> Result<Trails, Fault> {
        let mut trails = Trails { now: self.now.restore(loading)?, ..Trails::default() };
        let (teams, marks): (Vec<_>, Vec<_>) =
            (self.teams.restore(loading)?, self.marks.restore(loading)?);
        let track = |(actor, team)| (actor, Track { team, ..Track::default() });
        trails.tracks = teams.into_iter().map(track).collect();
        marks.into_iter().for_each(|mark| trails.add(mark));
        Ok(trails)
    }
}

/// A world has no persistent name, so a loaded mark gets its actor's current world.
#[derive(Serialize, Deserialize)]
struct SavedMark {
    actor: Object,
    position: Vector,
    senses: SavedTrailSenses,
    times: (Instant, Number),
    #[serde(default)]
    floor: Option<(Object, Vector)>,
}

impl Field<Mark> for SavedMark {
    fn capture(mark: &Mark, saving: &mut Saving) -> Self {
        Self {
            actor: Field::capture(&mark.actor, saving),
            position: Field::capture(&mark.position, saving),
            senses: Field::capture(&mark.senses, saving),
            times: Field::capture(&(mark.made_at, mark.ends_at), saving),
            floor: Field::capture(&mark.floor, saving),
        }
    }

    fn restore(self, loading: &mut Loading) -> Result<Mark, Fault> {
        let (actor, space) = (self.actor.restore(loading)?, self.actor.space(loading)?);
        let (position, senses) = (self.position.restore(loading)?, self.senses.restore(loading)?);
        let (made_at, ends_at) = self.times.restore(loading)?;
        let floor = self.floor.restore(loading)?;
        Ok(Mark {
            actor,
            space,
            position,
            senses,
            made_at,
            ends_at,
            era: loading.era,
            floor,
            trail: None,
        })
    }
}

records! {
    SavedTrailSenses for TrailSenses { smell: Flag, vision: Flag }
}
