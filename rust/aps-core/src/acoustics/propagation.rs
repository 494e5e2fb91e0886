//! Finds the loudest way from one sound to each of its listeners, as work that can pause.

use std::task::Poll;

use glam::Vec3;

use super::closed_gaps::ClosedGaps;
use super::goals::Goal;
use super::medium::{Medium, Obstacle, share_through};
use super::screen::Screens;
use super::spread::{HEIGHT, Spread, Step};
use super::tightening::Rope;
use super::way::{MOST_STOPS, Way};
use crate::base::{AiKey, Budget, RAY};
use crate::nav::{NavMesh, Place};
use crate::physics::{LineEnd, Physics};

/// A sound is spread again when its ways turn out to cross doors, at most this many times in all.
const MOST_SPREADS: u8 = 6;
/// A way on the navmesh is longer than it will be once tightened, so a spread gets this many metres
/// of range more than the sound has.
const SLACK: f32 = 2.5;
/// Corners are placed to within this share of the range, but no finer than `FINEST` metres.
const PRECISION: f32 = 0.005;
const FINEST: f32 = 0.07;
/// How many of the nearest places on the ground are tried for a source or an ear.
const FOOTHOLDS: usize = 6;

/// A listener whose straight line is blocked.
struct Blocked {
    key: AiKey,
    ear: LineEnd,
    best: Way,
    /// The ground that the ear can see.
    place: Place,
}

/// One sound on its way to its listeners.
pub(crate) struct Propagation {
    medium: Medium,
    range: f32,
    /// The listeners whose straight line has yet to be cast, last first.
    untried: Vec<(AiKey, LineEnd)>,
    /// The listeners who wait for the next spread.
    waiting: Vec<Blocked>,
    /// The running spread, and the listener at each of its goals until that is reached.
    running: Option<(Spread, Vec<Option<Blocked>>)>,
    /// The obstacles that the running spread began with, and those that its ways have crossed.
    charged: Screens,
    crossed: Screens,
    spreads: u8,
    /// The navmesh that places refer to, and the source's place on it, once these are needed.
    ground: Option<Option<(NavMesh, Place)>>,
    /// The listeners whose way is final.
    served: Vec<(AiKey, Way)>,
}

impl Propagation {
    /// `range` is in metres. Each listener comes with its ear.
    pub fn new(mut medium: Medium, range: f32, mut listeners: Vec<(AiKey, LineEnd)>) -> Self {
        listeners.reverse();
        if medium.space.is_flat() {
            // Ways run at this height, and one in a plane must not climb to it.
            medium.source.point += HEIGHT;
            listeners.iter_mut().for_each(|(_, ear)| ear.point += HEIGHT);
        }
        let (waiting, running, charged, crossed, spreads, ground, served) = Default::default();
        Self {
            medium,
            range,
            untried: listeners,
            waiting,
            running,
            charged,
            crossed,
            spreads,
            ground,
            served,
        }
    }

    /// Works until the budget is spent, and returns whether every listener is served. `mesh` is
    /// pending while the navmesh is being copied.
    pub fn advance(
        &mut self,
        mesh: Poll<Option<&NavMesh>>,
        gaps: &mut ClosedGaps,
        physics: &mut dyn Physics,
        budget: &mut Budget,
    ) -> bool {
        while !(self.untried.is_empty() && self.waiting.is_empty() && self.running.is_none()) {
            let cast_before = physics.casts();
            let can_go_on = !budget.is_spent() && self.step(mesh, gaps, physics, budget);
            budget.spend((physics.casts() - cast_before) as u32 * RAY);
            if !can_go_on {
                return false;
            }
        }
        true
    }

    /// The listeners who have been served since the last call, each with its way.
    pub fn take_served(&mut self) -> Vec<(AiKey, Way)> {
        std::mem::take(&mut self.served)
    }

    /// The listeners who are not served yet, each with its best way so far.
    pub fn unserved(&self) -> impl Iterator<Item = (AiKey, Option<&Way>)> {
        let running = self.running.iter().flat_map(|(_, listeners)| listeners).flatten();
        let blocked = self.waiting.iter().chain(running).map(|it| (it.key, Some(&it.best)));
        self.untried.iter().map(|it| (it.0, None)).chain(blocked)
    }

    /// Returns false if it must wait for the navmesh.
    fn step(
        &mut self,
        mesh: Poll<Option<&NavMesh>>,
        gaps: &mut ClosedGaps,
        physics: &mut dyn Physics,
        budget: &mut Budget,
    ) -> bool {
        if let Some(&(key, ear)) = self.untried.last() {
            if let (None, Poll::Ready(mesh)) = (&self.medium.mesh, mesh) {
                self.medium.mesh = mesh.cloned();
            }
            let straight = self.medium.straight(ear, physics);
            let is_blocked = straight.obstacles().next().is_some();
            if is_blocked && self.ground.is_none() {
                let Poll::Ready(mesh) = mesh else { return false };
                let place = mesh.and_then(|it| self.foothold(it, None, physics, budget));
                self.ground = Some(mesh.cloned().zip(place));
            }
            let mesh = self.ground.iter().flatten().next().filter(|_| is_blocked);
            match mesh.and_then(|(mesh, _)| self.foothold(mesh, Some(ear), physics, budget)) {
                Some(place) => self.waiting.push(Blocked { key, ear, best: straight, place }),
                None => self.served.push((key, straight)),
            }
            self.untried.pop();
        } else if let Some((mut spread, mut listeners)) = self.running.take() {
            match spread.step(&self.medium, gaps, physics, budget) {
                Step::Done => {
                    self.charged = spread.screens().with(&self.crossed);
                    self.served.extend(listeners.into_iter().flatten().map(|it| (it.key, it.best)));
                    return true;
                }
                Step::Reached(goal, points) => {
                    if let Some(listener) = listeners[goal].take() {
                        self.follow(listener, points, physics);
                    }
                }
                Step::Working => {}
            }
            self.running = Some((spread, listeners));
        } else if let Some(Some((mesh, start))) = &self.ground {
            let goal = |it: &Blocked| Goal { place: it.place, to_beat: it.best.left(self.range) };
            let goals: Vec<_> = self.waiting.iter().map(goal).collect();
            let spread =
                Spread::new(mesh, *start, self.range + SLACK, &goals, self.charged.clone());
            self.running = Some((spread, self.waiting.drain(..).map(Some).collect()));
            self.spreads += 1;
            budget.spend(2 + 2 * self.charged.len() as u32);
        }
        true
    }

    /// Casts along the way that a spread has found. If that crosses an obstacle that the spread did
    /// not charge for, another way may be louder, so the listener waits for the next spread.
    fn follow(&mut self, mut listener: Blocked, points: Vec<Vec3>, physics: &mut dyn Physics) {
        let points = [&[self.medium.source.point], &*points, &[listener.ear.point]].concat();
        let rope = Rope::cast(&self.medium, listener.ear.actor, points, physics);
        let surprises: Vec<_> =
            rope.obstacles().filter(|it| !self.charged.cover(&it.hit)).collect();
        let way = rope.tighten((PRECISION * self.range).max(FINEST), physics);
        let may_improve = !surprises.is_empty() && way.obstacles().next().is_some();
        if way.left(self.range) > listener.best.left(self.range) && way.stops.len() <= MOST_STOPS {
            let bypassed = listener.best.bypassed.or(listener.best.muffler());
            listener.best = Way { bypassed, ..way };
        }
        if may_improve && self.spreads < MOST_SPREADS {
            surprises.into_iter().for_each(|obstacle| self.crossed.add(obstacle, physics));
            self.waiting.push(listener);
        } else {
            self.served.push((listener.key, listener.best));
        }
    }

    /// The nearest ground that an ear, or with `None` the source, can see. The very nearest may be
    /// behind a wall. From inside a locker it is the ground that is the least muffled.
    fn foothold(
        &self,
        mesh: &NavMesh,
        ear: Option<LineEnd>,
        physics: &mut dyn Physics,
        budget: &mut Budget,
    ) -> Option<Place> {
        let (source, mut best) = (self.medium.source.point, None::<(f32, Place)>);
        let near = mesh.places_around(ear.map_or(source, |ear| ear.point), budget);
        for place in near.into_iter().take(FOOTHOLDS) {
            let above = place.point + HEIGHT;
            let ends = ear.map_or([source, above], |ear| [above, ear.point]);
            let is_worse = |found: &[Obstacle]| best.is_some_and(|it| share_through(found) <= it.0);
            match self.medium.obstacles(ends, ear.and_then(|it| it.actor), physics, is_worse) {
                Ok(found) if found.is_empty() => return Some(place),
                Ok(found) => best = Some((share_through(&found), place)),
                Err(_) => {}
            }
        }
        best.map(|(_, place)| place)
    }
}
