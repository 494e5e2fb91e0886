//! Vibration: footsteps and blasts, felt through the floor and through walls.

use glam::Vec3;

use super::sink::{Sink, Source};
use super::{FULL_SPEED, Found, SenseRule, SenseRun, SenseState, Trigger};
use crate::base::{Loudest, Name, SpaceId, limits, share_of, shift_fields};
use crate::model::saved::*;
use crate::model::{
    ACTIVE, Blocker, Check, Event, Factor, Observation, Sense, SenseSettings, Subject,
};
use crate::physics::find_floor;
use crate::scene::{Observer, Surroundings, Target};

const PRECISION: f32 = 0.5;

/// The tag of the place that a tremor came from.
const PLACE_TAG: &str = "Vibration";

const SURFACE_PREFIX: &str = "Surface.";

/// How far below a target's feet its floor may be, in metres.
const STEP_HEIGHT: f32 = 0.3;

/// `APSVibrationSense` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct VibrationSettings {
    pub sense: SenseSettings,
    pub min_speed: f32,
}

impl Default for VibrationSettings {
    fn default() -> Self {
        let sense = SenseSettings {
            max_range: 8.0,
            grace_time: 0.0,
            decay_multiplier: 5.0,
            ..SenseSettings::USUAL
        };
        Self { sense, min_speed: 0.1 }
    }
}

/// A shake of the ground that does not come from footsteps.
#[derive(Clone, Debug)]
pub(crate) struct Tremor {
    pub position: Vec3,
    pub strength: f32,
    pub surface: Name,
    /// The one world that shakes, if not every world of its dimension does.
    pub space: Option<SpaceId>,
    /// Whether the tremor is for 2D worlds.
    pub is_flat: bool,
}

/// The tremors that have reached an AI since its vibration sense last ran.
pub(crate) type Tremors = Loudest<Tremor, { limits::NOISES_HEARD }>;

impl SenseState for Tremors {
    fn is_idle(&self) -> bool {
        self.is_empty()
    }

    fn forget(&mut self, _: &dyn Fn(Subject) -> bool) {}
}

impl SenseRule for VibrationSettings {
    const TRIGGER: Trigger = Trigger::Scan;
    type State = Tremors;

    fn common(&self) -> &SenseSettings {
        &self.sense
    }

    fn run(&self, tremors: &mut Tremors, run: &mut SenseRun, sink: &mut Sink) {
        let footstep_event = |source, strength, Found { observation, tag, .. }| {
            let location = observation.position;
            Some(Event::Vibration { source: Some(source), location, strength, surface: tag })
        };
        sink.scan(
            Sense::Vibration,
            run,
            |observer, target, check, around| self.feel(observer, target, check, around),
            |sink, check, found| sink.add_found(check, found, footstep_event),
        );
        for Tremor { position: location, strength, surface, .. } in tremors.take() {
            let distance = location.distance(run.observer.eyes.position);
            let strength = strength * self.falloff(distance) * sink.gain(Sense::Vibration);
            if strength > 0.0 {
                sink.emit(Event::Vibration { source: None, location, strength, surface });
            }
            if strength >= ACTIVE && sink.has_room_for_one_off() {
                let observation = Observation::still(location, PRECISION);
                sink.add_one_off(Source::Place(PLACE_TAG), Sense::Vibration, strength, observation);
            }
        }
    }
}

impl VibrationSettings {
    /// Keeps a tremor for the next run, if the tremor reaches this far.
    pub(crate) fn catch(&self, tremors: &mut Tremors, tremor: &Tremor, distance: f32) {
        let strength = tremor.strength * self.falloff(distance);
        if strength > 0.0 {
            tremors.push(strength, tremor.clone());
        }
    }

    fn feel(
        &self,
        observer: &Observer,
        target: &mut Target,
        check: &mut Check,
        around: &mut Surroundings,
    ) -> Result<Found, Blocker> {
        let distance = observer.offset_to(target, around).length();
        check.multiply(Factor::Distance, self.falloff(distance))?;
        check.multiply(Factor::Motion, self.motion_factor(target.own_speed()))?;
        Ok(Found {
            tag: surface_under(target, around).unwrap_or_default(),
            ..Found::at(target, distance, PRECISION)
        })
    }

    pub(crate) fn motion_factor(&self, speed: f32) -> f32 {
        if speed > self.min_speed { (speed / FULL_SPEED).min(1.0) } else { 0.0 }
    }

    pub(crate) fn falloff(&self, distance: f32) -> f32 {
        share_of(distance, self.sense.max_range).map_or(0.0, |far| 1.0 - far)
    }
}

/// The target's own surface tag, or else its floor's tag.
fn surface_under(target: &mut Target, around: &mut Surroundings) -> Option<Name> {
    if let Some(tag) = around.scene.tag_starting_with(target.actor, SURFACE_PREFIX) {
        return Some(tag);
    }
    let (actor, space) = (target.actor, target.space);
    let figure = target.figure(around.scene, around.tick);
    let depth = figure.middle.y - (figure.origin.y + figure.stature.feet) + STEP_HEIGHT;
    let floor = find_floor(around.scene, space, actor, figure.middle, depth)?;
    around.scene.tag_starting_with(floor.object?, SURFACE_PREFIX)
}

records! {
    SavedTremor for Tremor {
        position: Vector,
        strength: Amount,
        surface: Text,
        #[serde(default)] space: Space,
        #[serde(default)] is_flat: Flag,
    }
    SavedTremors for Tremors { items: SavedList<(Amount, SavedTremor), { 2 * limits::NOISES_HEARD }> }
}

shift_fields!(Tremor: position);
