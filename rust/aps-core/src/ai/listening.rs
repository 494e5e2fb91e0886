//! Takes in the sounds and tremors that have reached an AI.

use std::sync::Arc;

use glam::Vec3;

use super::Ai;
use super::subjects::Source;
use crate::loudest::Loudest;
use crate::senses::hearing::{BuildUp, Sound};
use crate::senses::{ACTIVE, Fix, Observer, Reading, Rise, vibration};
use crate::shift::shift_fields;
use crate::world::Roster;
use crate::{ActorId, Check, Event, Factor, HearingSettings, Name, Profile, Scene, Sense, limits};

/// A shake of the ground that is not someone walking.
#[derive(Clone, Debug)]
pub(crate) struct Tremor {
    pub position: Vec3,
    pub strength: f32,
    pub surface: Name,
}

/// What one subject has been heard to do lately.
#[derive(Clone, Debug)]
pub(crate) struct Trace {
    pub build_up: BuildUp,
    /// The reading of its last sound.
    pub reading: Reading,
    /// How that sound came to be as loud as it was. Nobody asks that of a place.
    pub check: Option<Check>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ears {
    pub sounds: Loudest<Arc<Sound>, { limits::NOISES_HEARD }>,
    pub tremors: Loudest<Tremor, { limits::NOISES_HEARD }>,
    pub traces: Vec<Trace>,
}

impl Ears {
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.traces.iter().map(|trace| &trace.reading)
    }

    /// Drops what this profile has no sense for.
    pub fn keep_for(&mut self, profile: &Profile) {
        if profile.hearing.is_none() {
            (self.sounds, self.traces) = Default::default();
        }
        if profile.vibration.is_none() {
            self.tremors = Loudest::default();
        }
    }
}

impl Ai {
    /// Whether a noise made since the last tick can reach it.
    pub(crate) fn is_listening(&self) -> bool {
        let has_ears = self.profile.hearing.is_some() || self.profile.vibration.is_some();
        has_ears && self.is_enabled && (self.is_running || self.has_just_run)
    }

    /// Keeps a sound for the next time it listens. `distance` and `range_scale` may be generous.
    pub(crate) fn catch_sound(
        &mut self,
        sound: &Arc<Sound>,
        distance: f32,
        range_scale: f32,
        roster: &Roster,
    ) {
        let Some(hearing) =
            self.profile.hearing.as_ref().filter(|hearing| hearing.accepts(&sound.kind))
        else {
            return;
        };
        let loudness =
            sound.kind.base_loudness * hearing.falloff(&sound.kind, distance, range_scale);
        let is_ruled_out =
            sound.maker.is_some_and(|maker| self.rules_out(maker.actor, roster).is_some());
        if loudness > 0.0 && !is_ruled_out && !self.shuns(sound.team.as_ref(), roster) {
            self.experience.ears.sounds.push(loudness, sound.clone());
        }
    }

    pub(crate) fn catch_tremor(&mut self, tremor: &Tremor, distance: f32) {
        let strength = self
            .profile
            .vibration
            .as_ref()
            .map_or(0.0, |vibration| tremor.strength * vibration.falloff(distance));
        if strength > 0.0 {
            self.experience.ears.tremors.push(strength, tremor.clone());
        }
    }

    pub(super) fn listen(
        &mut self,
        observer: &Observer,
        seconds: f32,
        roster: &Roster,
        scene: &mut dyn Scene,
    ) {
        let profile = self.profile.clone();
        let Some(hearing) = &profile.hearing else { return };
        for trace in &mut self.experience.ears.traces {
            trace.build_up.age(hearing, seconds);
            trace.reading.fix = trace.reading.fix.remembered();
        }
        self.experience.ears.traces.retain(|trace| !trace.build_up.is_spent());
        for sound in self.experience.ears.sounds.take() {
            self.hear(hearing, &sound, observer, roster, scene);
        }

        // A sound that no belief update has used yet stays, beside whatever follows it.
        self.experience.readings.retain(|old| old.sense != Sense::Hearing || old.is_fresh);
        self.experience.checks.retain(|old| old.sense != Sense::Hearing);
        for index in 0..self.experience.ears.traces.len() {
            let Trace { build_up, mut reading, check } = self.experience.ears.traces[index].clone();
            let strength = build_up.reading(hearing) * self.gain(Sense::Hearing);
            if strength == 0.0 {
                continue;
            }
            if let Some(mut check) = check {
                check.scale_to(Factor::BuildUp, build_up.reading(hearing));
                let outcome = self.weigh(&mut check);
                check.conclude(outcome);
                self.experience.checks.push(check);
            }
            (reading.strength, reading.is_fresh) = (strength, reading.fix.precision > 0.0);
            if reading.is_fresh && reading.subject.actor().is_none() {
                reading.rise = Rise::AtOnce;
            }
            self.keep_stronger(reading);
        }
    }

    fn hear(
        &mut self,
        hearing: &HearingSettings,
        sound: &Sound,
        observer: &Observer,
        roster: &Roster,
        scene: &mut dyn Scene,
    ) {
        // A maker that has left the game leaves only a place behind.
        let maker = sound.maker.filter(|maker| scene.position(maker.actor).is_some());
        let source: Option<ActorId> = maker.map(|maker| maker.actor);
        let mut check = Check::new(source.unwrap_or(observer.actor), Sense::Hearing);
        let Ok(precision) = hearing.hear(observer, sound, &mut check, scene) else { return };
        let (loudness, gain) = (check.product(), self.gain(Sense::Hearing));
        if gain == 0.0 || source.is_some_and(|actor| self.rules_out(actor, roster).is_some()) {
            return;
        }
        let (location, sound_name) =
            (maker.map_or(sound.position, |maker| maker.origin), &sound.kind.sound_name);
        self.events.push(Event::Hear {
            source,
            location,
            loudness,
            sound_name: sound_name.clone(),
        });

        let about = source.map_or(Source::Place(sound_name), Source::Actor);
        let mut reading =
            self.reading(about, Sense::Hearing, 0.0, Fix::still(location, precision), roster);
        let traces = &mut self.experience.ears.traces;
        let known = traces
            .iter()
            .position(|trace| trace.reading.subject == reading.subject)
            .map(|index| traces.remove(index));
        let mut build_up = BuildUp::default();
        if let Some(known) = known {
            build_up = known.build_up;
            let (last, is_simultaneous) = (known.reading.fix, known.reading.fix.precision > 0.0);
            reading.fix.velocity = if is_simultaneous {
                last.velocity
            } else {
                build_up.velocity(location - last.position)
            };
        }
        build_up.add(hearing, loudness, sound.kind.alert_level);
        if traces.len() == limits::BELIEFS {
            traces.remove(0);
        }
        traces.push(Trace { build_up, reading, check: source.map(|_| check) });
    }

    pub(super) fn feel_tremors(&mut self, observer: &Observer, roster: &Roster) {
        let profile = self.profile.clone();
        let Some(settings) = &profile.vibration else { return };
        for Tremor { position, strength, surface } in self.experience.ears.tremors.take() {
            let strength = strength
                * settings.falloff(position.distance(observer.eyes.position))
                * self.gain(Sense::Vibration);
            if strength > 0.0 {
                self.events.push(Event::Vibration {
                    source: None,
                    location: position,
                    strength,
                    surface,
                });
            }
            if strength >= ACTIVE && self.has_room_for_a_pulse() {
                let fix = Fix::still(position, vibration::PRECISION);
                let reading = self.reading(
                    Source::Place(vibration::PLACE_TAG),
                    Sense::Vibration,
                    strength,
                    fix,
                    roster,
                );
                self.keep_stronger(reading.into_jolt());
            }
        }
    }
}

shift_fields!(Tremor: position);
shift_fields!(Trace: reading);
shift_fields!(Ears: sounds, tremors, traces);
