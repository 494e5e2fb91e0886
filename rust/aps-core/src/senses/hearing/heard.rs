//! The sounds that have reached an AI, and how those from one subject add up.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::HearingSettings;
use super::sound::{AlertLevel, SavedSound, Sound};
use crate::base::{Loudest, has_run, limits, shift_fields};
use crate::model::saved::*;
use crate::model::{Check, Event, Factor, Observation, Reading, Rise, Sense, Subject};
use crate::scene::{Registry, Viewer};
use crate::senses::vibration::{SavedTremors, Tremors};
use crate::senses::{SenseRun, SenseState, Sink, Source};

/// How much of the build-up fades each second, after the hold.
const FADE_RATE: f32 = 0.2;
/// Two sounds give a velocity if they are at most `LONGEST_STRIDE` seconds apart, and the speed is
/// at most `FASTEST_RUNNER` metres a second.
const LONGEST_STRIDE: f32 = 1.0;
const FASTEST_RUNNER: f32 = 15.0;

/// What one AI has heard lately, or is about to hear.
#[derive(Clone, Default)]
pub(crate) struct Heard {
    waiting: WaitingSounds,
    sources: Vec<SoundSource>,
}

type WaitingSounds = Loudest<Arc<Sound>, { limits::NOISES_HEARD }>;

/// The recent sounds from one subject.
#[derive(Clone)]
struct SoundSource {
    build_up: BuildUp,
    /// The reading of the subject's last sound.
    reading: Reading,
    /// The factors of the last sound's loudness. A place has no check.
    check: Option<Check>,
}

impl Heard {
    /// The last reading of each subject, even of a subject that has gone quiet.
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.sources.iter().map(|source| &source.reading)
    }

    /// Keeps a sound for the next time that the AI listens. `distance` may be too low and
    /// `range_scale` too high, since the sound is measured exactly then.
    pub fn catch(
        &mut self,
        hearing: &HearingSettings,
        sound: &Arc<Sound>,
        (distance, range_scale): (f32, f32),
        viewer: Viewer,
        registry: &Registry,
    ) {
        let loudness =
            sound.kind.base_loudness * hearing.falloff(&sound.kind, distance, range_scale);
        if loudness > 0.0
            && hearing.accepts(&sound.kind)
            && sound.maker.is_none_or(|it| viewer.regard(it.actor, registry).is_perceivable())
            && viewer.regard_team(sound.team.as_ref(), registry).is_perceivable()
        {
            self.waiting.push(loudness, sound.clone());
        }
    }

    /// Whether any sound is waiting to be heard.
    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub(super) fn listen(
        &mut self,
        hearing: &HearingSettings,
        run: &mut SenseRun,
        sink: &mut Sink,
    ) {
        self.sources.retain_mut(|source| {
            source.build_up.age(hearing, run.seconds);
            source.reading.observation = source.reading.observation.remembered();
            !source.build_up.is_spent()
        });
        for sound in self.waiting.take() {
            self.hear(hearing, &sound, run, sink);
        }

        // A reading that no belief update has used yet is kept, along with newer readings.
        sink.readings().list.retain(|old| old.sense != Sense::Hearing || old.is_fresh);
        sink.readings().checks.retain(|old| old.sense != Sense::Hearing);
        for SoundSource { build_up, mut reading, check } in self.sources.iter().cloned() {
            let strength = build_up.reading(hearing) * sink.gain(Sense::Hearing);
            if strength == 0.0 {
                continue;
            }
            if let Some(mut check) = check {
                check.scale_to(Factor::BuildUp, build_up.reading(hearing));
                let outcome = sink.weigh(&mut check);
                check.conclude(outcome);
                sink.readings().checks.push(check);
            }
            (reading.strength, reading.is_fresh) = (strength, reading.observation.precision > 0.0);
            if reading.is_fresh && reading.subject.actor().is_none() {
                reading.rise = Rise::AtOnce;
            }
            sink.keep_stronger(reading);
        }
    }

    fn hear(
        &mut self,
        hearing: &HearingSettings,
        sound: &Sound,
        run: &mut SenseRun,
        sink: &mut Sink,
    ) {
        let (observer, scene) = (&run.observer, &mut *run.around.scene);
        // If the maker has left the game, the sound is about a place.
        let maker = sound.maker.filter(|maker| scene.position(maker.actor).is_some());
        let actor = maker.map(|maker| maker.actor);
        let mut check = Check::new(actor.unwrap_or(observer.actor), Sense::Hearing);
        let Ok(precision) = hearing.hear(observer, sound, &mut check, scene) else { return };
        if sink.gain(Sense::Hearing) == 0.0
            || actor.is_some_and(|actor| !sink.regard(actor).is_perceivable())
        {
            return;
        }
        let (loudness, sound_name) = (check.product(), &sound.kind.sound_name);
        let location = maker.map_or(sound.position, |maker| maker.origin);
        sink.emit(Event::Hear {
            source: actor,
            location,
            loudness,
            sound_name: sound_name.clone(),
        });

        let about = actor.map_or(Source::Place(sound_name), Source::Actor);
        let observation = Observation::still(location, precision);
        let mut reading = sink.reading_given(self, about, Sense::Hearing, 0.0, observation);
        let mut build_up = BuildUp::default();
        if let Some(index) =
            self.sources.iter().position(|it| it.reading.subject == reading.subject)
        {
            let known = self.sources.remove(index);
            let last = known.reading.observation;
            build_up = known.build_up;
            let is_simultaneous = last.precision > 0.0;
            reading.observation.velocity = if is_simultaneous {
                last.velocity
            } else {
                build_up.velocity(location - last.position)
            };
        }
        build_up.add(hearing, loudness, sound.kind.alert_level);
        if self.sources.len() == limits::BELIEFS {
            self.sources.remove(0);
        }
        self.sources.push(SoundSource { build_up, reading, check: actor.map(|_| check) });
    }
}

impl SenseState for Heard {
    fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.sources.is_empty()
    }

    fn forget(&mut self, is_chosen: &dyn Fn(Subject) -> bool) {
        self.sources.retain(|source| !is_chosen(source.reading.subject));
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct BuildUp {
    level: f32,
    /// Seconds since the last sound, and since the last loud sound.
    silence: Option<f32>,
    since_loud: Option<f32>,
    /// The strongest sound that has just arrived.
    peak: f32,
}

impl BuildUp {
    fn age(&mut self, hearing: &HearingSettings, seconds: f32) {
        self.peak = 0.0;
        for silence in [&mut self.silence, &mut self.since_loud].into_iter().flatten() {
            *silence += seconds;
        }
        let past_hold = self.silence.unwrap_or_default() - hearing.accumulation_hold_time;
        self.level = (self.level - FADE_RATE * past_hold.clamp(0.0, seconds)).max(0.0);
    }

    /// The velocity of a source that has moved this far since its last sound.
    fn velocity(&self, moved: Vec3) -> Vec3 {
        let stride =
            self.silence.filter(|&silence| silence > 0.0 && has_run(LONGEST_STRIDE, silence));
        stride
            .map(|seconds| moved / seconds)
            .filter(|velocity| velocity.length() <= FASTEST_RUNNER)
            .unwrap_or_default()
    }

    fn add(&mut self, hearing: &HearingSettings, heard: f32, alert_level: AlertLevel) {
        let is_loud = alert_level >= AlertLevel::Loud;
        self.level = (self.level + hearing.accumulation_rate * heard).min(1.0);
        self.peak =
            self.peak.max(if is_loud { heard } else { heard.min(hearing.quiet_max_confidence) });
        self.silence = Some(0.0);
        self.since_loud = if is_loud { Some(0.0) } else { self.since_loud };
    }

    /// However many quiet sounds add up, only a loud sound gets past `quiet_max_confidence`.
    fn reading(&self, hearing: &HearingSettings) -> f32 {
        let holds = |silence: Option<f32>| {
            silence.is_some_and(|silence| has_run(hearing.accumulation_hold_time, silence))
        };
        let held = match (holds(self.since_loud), holds(self.silence)) {
            (true, _) => self.level,
            (false, true) => self.level.min(hearing.quiet_max_confidence),
            (false, false) => 0.0,
        };
        self.peak.max(held)
    }

    fn is_spent(&self) -> bool {
        self.level == 0.0 && self.peak == 0.0
    }
}

/// The save format keeps waiting tremors in the same record as hearing.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedEars {
    sounds: SavedSounds,
    tremors: SavedTremors,
    traces: SavedList<SavedSoundSource, { limits::BELIEFS }>,
}

impl SavedEars {
    pub fn capture(heard: &Heard, tremors: &Tremors, saving: &mut Saving) -> Self {
        let Heard { waiting, sources } = heard;
        Self {
            sounds: Field::capture(waiting, saving),
            tremors: Field::capture(tremors, saving),
            traces: Field::capture(sources, saving),
        }
    }

    pub fn restore(self, loading: &mut Loading) -> Result<(Heard, Tremors), Fault> {
        let waiting = self.sounds.restore(loading)?;
        let tremors = self.tremors.restore(loading)?;
        Ok((Heard { waiting, sources: self.traces.restore(loading)? }, tremors))
    }
}

records! {
    SavedBuildUp for BuildUp { level: Share, silence: Option<Amount>, since_loud: Option<Amount>, peak: Amount }
    SavedSoundSource for SoundSource { build_up: SavedBuildUp, reading: SavedReading, check: Option<SavedCheck> }
    SavedSounds for WaitingSounds { items: SavedList<(Amount, Shared<SavedSound>), { 2 * limits::NOISES_HEARD }> }
}

shift_fields!(SoundSource: reading);
shift_fields!(Heard: waiting, sources);
