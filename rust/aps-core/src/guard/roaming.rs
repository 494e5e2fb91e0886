//! A guard with no route walks to the ground that its team has not seen for longest.

use glam::{IVec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::{Guard, Situation, Task};
use crate::base::Budget;
use crate::model::Sense;
use crate::nav::Ground;

/// Points of ground are at least this many metres apart, and at most this many lie between the middle and the edge.
const SPACING: f32 = 2.0;
const MOST_OUT: f32 = 12.0;
/// Ground within this many metres of a guard counts as seen, even in the dark.
const UNDERFOOT: f32 = 1.5;
/// Ground that was seen within this many seconds is not looked at again yet.
const JUST_SEEN: f32 = 1.5;
/// The work of looking, at each decision.
const LOOKING: u32 = 40;
/// Metres above the ground at which it is looked at.
const HEIGHT: f32 = 0.5;
/// A guard keeps this many metres from where a mate is going.
const ELBOW_ROOM: f32 = 10.0;

impl Guard {
    /// Returns whether the guard roams.
    pub(super) fn roam(&mut self, seconds: f32, situation: &mut Situation) -> bool {
        if self.settings.roam_radius == 0.0 || !self.route.posts.is_empty() {
            return false;
        }
        self.sample_ground(situation);
        self.state.ground.iter_mut().for_each(|it| it.1 += seconds);
        self.look_over_ground(situation);
        let unseen_for =
            |point| self.state.ground.iter().find(|it| it.0 == point).map_or(0.0, |it| it.1);
        let goal = self
            .state
            .roaming_to
            .filter(|&it| unseen_for(it) > JUST_SEEN)
            .or_else(|| self.choose_ground(situation));
        self.state.roaming_to = goal;
        match goal {
            Some(goal) if self.walk(goal, self.pace(), UNDERFOOT / 2.0, situation) => {
                self.state.ground.iter_mut().filter(|it| it.0 == goal).for_each(|it| it.1 = 0.0)
            }
            Some(_) => self.state.stood = None,
            None => _ = self.look_about(situation.body.feet, 0.0, situation),
        }
        !self.state.ground.is_empty()
    }

    fn sample_ground(&mut self, situation: &Situation) {
        let (radius, layers) = (self.settings.roam_radius, self.settings.navigation_layers);
        let (Some(mesh), Some((home, _))) = (situation.mesh, self.state.home) else { return };
        let source = Some((mesh.revision_near(home, radius), radius, layers));
        if std::mem::replace(&mut self.roamed, source) == source {
            return;
        }
        let (spacing, old) =
            (SPACING.max(radius / MOST_OUT), std::mem::take(&mut self.state.ground));
        let out = (radius / spacing) as i32;
        let squares = (-out..=out).flat_map(|x| (-out..=out).map(move |z| IVec2::new(x, z)));
        for point in squares.map(|it| home + (it.as_vec2() * spacing).extend(0.0).xzy()) {
            let mut floors: SmallVec<[_; 2]> = mesh.floors_at(home, point, layers).collect();
            // A corridor may run between two rows of points.
            let beside = || mesh.nearest_reachable(home, point, layers, &mut Budget::of_setting(0));
            floors.extend(
                floors
                    .is_empty()
                    .then(beside)
                    .flatten()
                    .filter(|it| it.distance(point) < spacing / 2.0),
            );
            floors.dedup_by(|a, b| a.distance(*b) < 0.5);
            for floor in floors.into_iter().filter(|it| it.distance(home) <= radius) {
                let floor = mesh.cell_center(floor).unwrap_or(floor);
                let before = old.iter().find(|it| it.0.distance(floor) < 0.1);
                self.state.ground.push((floor, before.map_or(2.0 * JUST_SEEN, |it| it.1)));
            }
        }
    }

    fn look_over_ground(&mut self, situation: &mut Situation) {
        let reach = self.settings.roam_radius + 20.0;
        let near =
            situation.mates().filter(|it| it.feet.distance(situation.body.feet) < 2.0 * reach);
        let near: SmallVec<[_; 8]> = near.map(|it| (it.guard.ai, it.feet)).collect();
        let team = [(situation.key, situation.body.feet)].into_iter().chain(near);
        let look_of = |(key, feet)| {
            let ai = situation.ais.get(key)?;
            let least = ai.profile().belief.suspect_threshold / ai.gain(Sense::Vision);
            Some((ai, feet, least, ai.look_around(&situation.around)))
        };
        let mut team: SmallVec<[_; 4]> = team.filter_map(look_of).collect();
        let (ground, mut budget) = (&mut self.state.ground, Budget::of(LOOKING));
        for _ in 0..ground.len() {
            self.next_look = (self.next_look + 1) % ground.len();
            let (point, unseen_for) = &mut ground[self.next_look];
            let middle = *point + Vec3::Y * HEIGHT;
            let is_seen = *unseen_for > JUST_SEEN
                && team.iter_mut().any(|(ai, feet, least, look)| {
                    let place = (middle, HEIGHT, || [middle; 2]);
                    let around = &mut situation.around;
                    feet.distance(*point) < UNDERFOOT
                        || look.as_mut().is_some_and(|it| {
                            it.would_read(ai.actor(), place, *least, around, &mut budget) > *least
                        })
                });
            *unseen_for = if is_seen { 0.0 } else { *unseen_for };
            if budget.is_spent() {
                break;
            }
        }
    }

    /// Old ground that is near and ahead comes first, so that the guard does not turn back and forth.
    fn choose_ground(&self, situation: &Situation) -> Option<Vec3> {
        let roamers = situation.mates().filter(|it| it.guard.state.task == Task::Patrol);
        let taken: SmallVec<[_; 8]> = roamers.filter_map(|it| it.guard.state.roaming_to).collect();
        let (body, pace) = (situation.body, self.pace().max(0.1));
        let worth = |&(point, unseen_for): &(Vec3, f32)| {
            let way = point - body.feet;
            let seconds =
                way.length() / pace + 2.0 * (1.0 - way.normalize_or_zero().dot(body.facing));
            let room = taken.iter().map(|it| it.distance(point) / ELBOW_ROOM).fold(1.0, f32::min);
            (room * unseen_for.powi(2) / (seconds + 8.0)).to_bits()
        };
        self.state
            .ground
            .iter()
            .filter(|it| it.1 > 2.0 * JUST_SEEN)
            .max_by_key(|it| worth(it))
            .map(|it| it.0)
    }
}
