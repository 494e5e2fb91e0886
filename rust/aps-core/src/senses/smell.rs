//! Smell: scent on the wind, which builds up and lingers.

use glam::{Affine3A, FloatExt, Vec3, Vec3Swizzles};

use super::sink::Sink;
use super::{Found, SavedFound, SenseRule, SenseRun, SenseState, Trigger, trail};
use crate::base::{ActorId, Bounds, limits, share_of, shift_fields, warnings_where};
use crate::model::saved::*;
use crate::model::{ACTIVE, Blocker, Check, Event, Factor, Sense, SenseSettings, Subject};
use crate::physics::{Hit, LineEnd, Physics, WALLS, Walls};
use crate::scene::{Mark, Observer, Scene, Surroundings, Target};

const SCENT_PREFIX: &str = "Scent.";

/// Precision right at the nose, and at full range.
const PRECISION: (f32, f32) = (0.4, 0.15);

const UPWIND: f32 = 0.1;
/// A nose goes down to a trail's mark within this many metres, so the wind cannot carry that away.
const UNDERFOOT: f32 = 2.0;
const INDOORS: f32 = 1.2;
/// A body whose middle is more than this many metres below the nose may be on the storey below.
const STOREY: f32 = 1.6;

/// A wind of `GALE` metres a second scatters scent to `SCATTERED` of its strength.
const GALE: f32 = 8.0;
const SCATTERED: f32 = 0.25;

/// `APSSmellSense` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct SmellSettings {
    pub sense: SenseSettings,
    pub base_scent_intensity: f32,
    pub scent_threshold: f32,
    pub wind_direction: Vec3,
    pub downwind_bonus: f32,
    pub occlusion_mask: u32,
    pub wall_absorption_coeff: f32,
    pub accumulation_rate: f32,
    pub decay_rate: f32,
}

impl Default for SmellSettings {
    fn default() -> Self {
        Self {
            sense: SenseSettings {
                interval: 0.25,
                max_range: 4.0,
                grace_time: 20.0,
                decay_multiplier: 0.3,
                ..SenseSettings::USUAL
            },
            base_scent_intensity: 1.0,
            scent_threshold: 0.4,
            wind_direction: Vec3::ZERO,
            downwind_bonus: 2.0,
            occlusion_mask: WALLS,
            wall_absorption_coeff: 0.25,
            accumulation_rate: 0.1,
            decay_rate: 0.05,
        }
    }
}

impl SenseRule for SmellSettings {
    const TRIGGER: Trigger = Trigger::Scan;
    type State = Scents;

    fn common(&self) -> &SenseSettings {
        &self.sense
    }

    fn run(&self, scents: &mut Scents, run: &mut SenseRun, sink: &mut Sink) {
        let (gain, seconds) = (sink.gain(Sense::Smell), run.seconds);
        let hidden: Vec<_> = sink.registry().hiding.occupants().map(|it| it.0).collect();
        let through_walls = run.thresholds.0.midpoint(run.thresholds.1);
        sink.scan(
            Sense::Smell,
            run,
            |observer, target, check, around| {
                let is_hidden = hidden.contains(&target.actor);
                let (found, walls) = self.sniff(observer, target, is_hidden, check, around)?;
                let found = Found { most: walls.is_any().then_some(through_walls), ..found };
                Ok(scents.take_in(self, found, check, gain, seconds))
            },
            |sink, check, found| sink.add_found(check, found, smell_event),
        );
        for scent in scents.linger(self, seconds) {
            let checks = &mut sink.readings().checks;
            checks.retain(|check| check.sense != Sense::Smell || check.subject != scent.actor);
            let mut check = Check::new(scent.actor, Sense::Smell);
            let found = check.multiply(Factor::BuildUp, scent.level).map(|()| scent.found);
            sink.add_found(check, found, smell_event);
        }
        let least = run.thresholds.0.max(ACTIVE);
        trail::follow(Sense::Smell, run, sink, |observer, mark, around| {
            self.sniff_mark(mark, observer, around).is_ok_and(|reading| reading * gain >= least)
        });
    }

    fn warnings(&self) -> Vec<String> {
        warnings_where([(
            self.occlusion_mask == 0 && self.wall_absorption_coeff > 0.0,
            "Smell's Occlusion Mask is empty, so no wall weakens a scent. Tick the layers that your walls are on, or set Wall Absorption Coeff to 0.",
        )])
    }
}

fn smell_event(target: ActorId, intensity: f32, found: Found) -> Option<Event> {
    let location = found.observation.position;
    Some(Event::Smell { target, location, intensity, scent_tag: found.tag })
}

impl SmellSettings {
    /// Measures a target's scent in the air right now, without the build-up.
    fn sniff(
        &self,
        observer: &Observer,
        target: &mut Target,
        is_hidden: bool,
        check: &mut Check,
        around: &mut Surroundings,
    ) -> Result<(Found, Walls), Blocker> {
        let offset = observer.offset_to(target, around);
        let source = LineEnd::of(target.actor, observer.eyes.position + offset);
        let (far, walls) = self.reach_nose(source, is_hidden, observer, check, around.scene)?;
        let tag = around.scene.tag_starting_with(target.actor, SCENT_PREFIX).unwrap_or_default();
        let found = Found::at(target, offset.length(), PRECISION.0.lerp(PRECISION.1, far));
        Ok((Found { tag, place_tag: Some(target.settings.place_tag.clone()), ..found }, walls))
    }

    /// The reading of someone whose middle is at a point, without the build-up.
    pub(crate) fn scent_from(
        &self,
        middle: Vec3,
        observer: &Observer,
        scene: &mut dyn Scene,
    ) -> f32 {
        let mut check = Check::new(observer.actor, Sense::Smell);
        let outcome = self.reach_nose(LineEnd::at(middle), false, observer, &mut check, scene);
        outcome.map_or(0.0, |_| check.product())
    }

    /// Like `carry`, but past the walls that are in the way, which it also returns.
    fn reach_nose(
        &self,
        source: LineEnd,
        is_hidden: bool,
        observer: &Observer,
        check: &mut Check,
        scene: &mut dyn Scene,
    ) -> Result<(f32, Walls), Blocker> {
        let offset = source.point - observer.eyes.position;
        let far = self.carry(source, observer, check)?;
        let walls = self.walls_to(source, is_hidden, observer, scene);
        check.occluder = walls.first;
        // From above, the top of a table or a crate is a level face too.
        let is_past_a_floor = walls.has_level_face(observer.up())
            && !(-STOREY..0.0).contains(&offset.dot(observer.up()));
        let share = if is_past_a_floor { 0.0 } else { walls.share(self.wall_absorption_coeff) };
        check.multiply(Factor::Walls, share)?;
        Ok((far, walls))
    }

    fn sniff_mark(
        &self,
        mark: &Mark,
        observer: &Observer,
        around: &mut Surroundings,
    ) -> Result<f32, Blocker> {
        let mut check = Check::new(mark.actor, Sense::Smell);
        let source = LineEnd::at(mark.point());
        self.carry(source, observer, &mut check)?;
        if self.walls_to(source, false, observer, around.scene).is_any() {
            return Err(Blocker::Occluded);
        }
        let is_underfoot = mark.position.xz().distance(observer.eyes.position.xz()) < UNDERFOOT;
        let wind = check.factor(Factor::Wind).filter(|_| is_underfoot);
        Ok(check.product() / wind.map_or(1.0, |wind| wind.min(1.0)))
    }

    /// Writes how much of a scent would reach the nose in the open into `check`. Returns the share of the
    /// range used.
    fn carry(
        &self,
        source: LineEnd,
        observer: &Observer,
        check: &mut Check,
    ) -> Result<f32, Blocker> {
        let (conditions, offset) = (observer.conditions, source.point - observer.eyes.position);
        let far = share_of(offset.length(), self.sense.max_range * conditions.smell_range_scale)
            .ok_or(Blocker::OutOfRange)?;
        check.multiply(Factor::Strength, self.base_scent_intensity / self.scent_threshold)?;
        check.multiply(Factor::Distance, 1.0 - far)?;
        check.multiply(Factor::Wind, self.wind_factor(conditions.wind, -offset))?;
        check.multiply(Factor::Weather, conditions.weather)?;
        let scattered = 1.0.lerp(SCATTERED, (conditions.wind.length() / GALE).min(1.0));
        check
            .multiply(Factor::Environment, if conditions.indoors { INDOORS } else { scattered })?;

        Ok(far)
    }

    fn walls_to(
        &self,
        source: LineEnd,
        is_hidden: bool,
        nose: &Observer,
        scene: &mut dyn Scene,
    ) -> Walls {
        let mask = if self.wall_absorption_coeff > 0.0 { self.occlusion_mask } else { 0 };
        Walls::between(scene, (nose.space, mask), [nose.end(), source], |physics, hit| {
            !(is_hidden && is_hiding_spot(physics, hit, source.point))
        })
    }

    /// Measured horizontally, so that a nose above its target can still be upwind.
    fn wind_factor(&self, world_wind: Vec3, to_ai: Vec3) -> f32 {
        let wind = if self.wind_direction == Vec3::ZERO { world_wind } else { self.wind_direction };
        let Some(wind) = wind.xz().try_normalize() else { return 1.0 };
        UPWIND.lerp(self.downwind_bonus, (wind.dot(to_ai.xz().normalize_or_zero()) + 1.0) / 2.0)
    }
}

/// Whether a face belongs to the locker or box that someone at `inside` is hiding in.
fn is_hiding_spot(physics: &mut dyn Physics, hit: &Hit, inside: Vec3) -> bool {
    /// A spot is at most this many metres wide, and its faces this far from its occupant.
    const WIDEST: f32 = 2.5;
    const REACH: f32 = 1.4;
    /// The reach for a spot that is part of a larger mesh, which must not take in the wall behind it.
    const REACH_IN_A_MESH: f32 = 0.6;
    let (distance, bounds) = (hit.point.distance(inside), physics.hit_bounds(hit));
    let is_small = |(transform, bounds): (Affine3A, Bounds)| {
        bounds.transformed(transform).size().xz().max_element() <= WIDEST
    };
    let is_around = |(transform, bounds): (Affine3A, Bounds)| {
        bounds.holds(transform.inverse().transform_point3(inside), 0.0)
    };
    (distance < REACH && bounds.is_some_and(is_small))
        || (distance < REACH_IN_A_MESH && bounds.is_none_or(is_around))
}

/// The scent of one target that has built up in an AI's nose.
#[derive(Clone, Debug)]
struct Scent {
    actor: ActorId,
    level: f32,
    /// Where the target was last smelled.
    found: Found,
    is_in_the_air: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scents {
    scents: Vec<Scent>,
}

impl Scents {
    /// Builds up a scent that is in the air, and raises `check` to the build-up if that is higher.
    /// `gain` is the sense's multiplier from weight and pain.
    fn take_in(
        &mut self,
        smell: &SmellSettings,
        mut found: Found,
        check: &mut Check,
        gain: f32,
        seconds: f32,
    ) -> Found {
        let (actor, instant) = (check.subject, check.product());
        if instant * gain == 0.0 {
            return found;
        }
        let known = self
            .scents
            .iter()
            .position(|scent| scent.actor == actor)
            .map(|index| self.scents.remove(index));
        let level = (known.as_ref().map_or(0.0, |scent| scent.level)
            + smell.accumulation_rate * instant * seconds)
            .min(1.0);
        if let Some(known) = known.filter(|_| instant * gain < ACTIVE) {
            // The scent is too faint to give a position, however strong the build-up.
            found = Found { observation: known.found.observation.remembered(), ..known.found };
        }
        if self.scents.len() < limits::BELIEFS {
            self.scents.push(Scent { actor, level, found: found.clone(), is_in_the_air: true });
        }
        check.scale_to(Factor::BuildUp, instant.max(level));
        found
    }

    /// Fades the scents that were not smelled since the last call, and returns what is left.
    fn linger(&mut self, smell: &SmellSettings, seconds: f32) -> Vec<Scent> {
        let mut lingering = Vec::new();
        self.scents.retain_mut(|scent| {
            if !std::mem::take(&mut scent.is_in_the_air) {
                scent.level -= smell.decay_rate * seconds;
                scent.found.observation = scent.found.observation.remembered();
                lingering.extend((scent.level > 0.0).then(|| scent.clone()));
            }
            scent.level > 0.0
        });
        lingering
    }
}

impl SenseState for Scents {
    fn is_idle(&self) -> bool {
        self.scents.is_empty()
    }

    fn forget(&mut self, is_chosen: &dyn Fn(Subject) -> bool) {
        self.scents.retain(|scent| !is_chosen(Subject::Actor(scent.actor)));
    }
}

records! {
    SavedScents for Scents { scents: SavedList<SavedScent, { limits::BELIEFS }> }
    SavedScent for Scent { actor: Object, level: Share, found: SavedFound, is_in_the_air: Flag }
}

shift_fields!(Scent: found.observation.position);
shift_fields!(Scents: scents);
