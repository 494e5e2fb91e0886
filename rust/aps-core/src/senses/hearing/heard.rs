//! The sounds that have reached an AI, and the readings that they give.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::build_up::{BuildUp, SavedBuildUp};
use super::last_sound::{HeardSound, LastSounds, SavedLastSounds};
use super::sound::{Meaning, SavedSound, Sound, SoundMaker};
use super::{HearingSettings, precision};
use crate::acoustics::Way;
use crate::base::{Loudest, limits, shift_fields};
use crate::model::saved::*;
use crate::model::{Blocker, Check, Factor, Observation, Reading, Relation, Rise, Sense, Subject};
use crate::scene::Observer;
use crate::senses::vibration::SavedTremors;
use crate::senses::{SenseRun, SenseState, Sink, Source};

/// Seconds for which `explain` tells of a sound that walls kept out.
const MUFFLED_MEMORY: f32 = 3.0;

/// What one AI has heard lately, or is about to hear.
#[derive(Clone, Default)]
pub(crate) struct Heard {
    waiting: WaitingSounds,
    sources: Vec<SoundSource>,
    last: LastSounds,
    /// The check of each actor's last sound, with its age, if walls let none of that through. Only
    /// `explain` reads these, so they are not saved.
    muffled: Vec<(Check, f32)>,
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

    /// Keeps a sound of about this loudness for the next time that the AI listens.
    pub fn catch(&mut self, loudness: f32, sound: Arc<Sound>) {
        self.waiting.push(loudness, sound);
    }

    pub fn drop_waiting(&mut self) {
        self.waiting = WaitingSounds::default();
    }

    pub fn last_sounds(&self) -> &LastSounds {
        &self.last
    }

    pub fn last_sounds_mut(&mut self) -> &mut LastSounds {
        &mut self.last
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
        self.muffled.retain_mut(|(_, age)| {
            *age += run.seconds;
            *age < MUFFLED_MEMORY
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
        for (check, _) in &self.muffled {
            if sink.readings().check(check.subject, Sense::Hearing).is_none() {
                sink.readings().checks.push(check.clone());
            }
        }
    }

    fn hear(
        &mut self,
        hearing: &HearingSettings,
        sound: &Sound,
        run: &mut SenseRun,
        sink: &mut Sink,
    ) {
        // If the maker has left the game, the sound is about a place.
        let maker = sound.maker.filter(|maker| run.around.scene.position(maker.actor).is_some());
        let actor = maker.map(|maker| maker.actor);
        let mut check = Check::new(actor.unwrap_or(run.observer.actor), Sense::Hearing);
        let outcome = hearing.hear(sound, &mut check, run, sink.registry());
        let meaning = sound.meaning(sink.viewer(), sink.registry());
        let Some(meaning) = meaning.filter(|_| sink.gain(Sense::Hearing) > 0.0) else { return };
        self.muffled.retain(|(old, _)| Some(old.subject) != actor);
        let way = match outcome {
            Ok(way) => way,
            Err(Blocker::Occluded)
                if actor.is_some() && self.muffled.len() < limits::NOISES_HEARD =>
            {
                check.conclude(Err(Blocker::Occluded));
                return self.muffled.push((check, 0.0));
            }
            Err(_) => return,
        };
        let Observer { space, eyes, conditions, .. } = run.observer;
        let origin = maker.map_or(sound.position, |maker| maker.origin);
        let corner = way.as_ref().and_then(Way::last_corner);
        let acoustics = run.around.atmosphere.acoustics_in(space);
        let seeming = corner.filter(|_| acoustics.is_some_and(|it| !it.reveals_location));
        let (location, loudness) = (seeming.unwrap_or(origin), check.product());
        let distance = way.as_ref().map_or(sound.position.distance(eyes.position), Way::length);
        let sound_name = &sound.kind.sound_name;
        let heard = HeardSound {
            source: actor,
            sound_name: sound_name.clone(),
            location,
            heard_from: corner.unwrap_or(origin),
            distance,
            loudness,
            heard_at: sink.now(),
            way,
        };
        sink.emit(heard.to_event());
        self.last.add(heard);

        // A cry does not tell that its maker has died since.
        let actor = actor.filter(|&it| meaning != Meaning::Call && !sink.has_fallen(it));
        let about = actor.map_or(Source::Place(sound_name), Source::Actor);
        let precision = precision(sound, distance, conditions.hearing_range_scale);
        let observation = Observation::still(location, precision);
        let mut reading = sink.reading_given(self, about, Sense::Hearing, 0.0, observation);
        let is_friend = |it: SoundMaker| {
            let regard =
                sink.viewer().regard_former(it.actor, sound.team.as_ref(), sink.registry());
            regard.relation == Relation::Friendly
        };
        reading.is_friendly |= meaning == Meaning::Call && sound.maker.is_some_and(is_friend);
        let mut build_up = BuildUp::default();
        if let Some(index) =
            self.sources.iter().position(|it| it.reading.subject == reading.subject)
        {
            let known = self.sources.remove(index);
            let last = known.reading.observation;
            build_up = known.build_up;
            let is_simultaneous = last.precision > 0.0;
            reading.observation.velocity = match seeming {
                Some(_) => Vec3::ZERO,
                None if is_simultaneous => last.velocity,
                None => build_up.velocity(location - last.position),
            };
        }
        build_up.add(hearing, loudness, sound.kind.alert_level, run.sharpness);
        let is_fooled = reading.is_harmless && !build_up.holds_a_loud_sound(hearing);
        reading.is_harmless = is_fooled || meaning == Meaning::Harmless;
        if self.sources.len() == limits::BELIEFS {
            let harmless = self.sources.iter().position(|it| it.reading.is_harmless);
            self.sources.remove(harmless.unwrap_or_default());
        }
        self.sources.push(SoundSource { build_up, reading, check: actor.map(|_| check) });
    }
}

impl SenseState for Heard {
    fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.sources.is_empty() && self.muffled.is_empty()
    }

    fn forget(&mut self, is_chosen: &dyn Fn(Subject) -> bool) {
        self.sources.retain(|source| !is_chosen(source.reading.subject));
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedEars {
    sounds: SavedSounds,
    /// Up to format 7, the tremors that wait for the vibration sense were kept here.
    #[serde(default, skip_serializing)]
    pub tremors: Option<SavedTremors>,
    traces: SavedList<SavedSoundSource, { limits::BELIEFS }>,
    #[serde(default)]
    last: Option<SavedLastSounds>,
}

impl Field<Heard> for SavedEars {
    fn capture(heard: &Heard, saving: &mut Saving) -> Self {
        let Heard { waiting, sources, last, muffled: _ } = heard;
        Self {
            sounds: Field::capture(waiting, saving),
            tremors: None,
            traces: Field::capture(sources, saving),
            last: Some(Field::capture(last, saving)),
        }
    }

    fn restore(self, loading: &mut Loading) -> Result<Heard, Fault> {
        let waiting = self.sounds.restore(loading)?;

        let (sources, last) = (self.traces.restore(loading)?, self.last.restore(loading)?);
        Ok(Heard { waiting, sources, last: last.unwrap_or_default(), muffled: Vec::new() })
    }
}

records! {
    SavedSoundSource for SoundSource { build_up: SavedBuildUp, reading: SavedReading, check: Option<SavedCheck> }
    SavedSounds for WaitingSounds { items: SavedList<(Amount, Shared<SavedSound>), { 2 * limits::NOISES_HEARD }> }
}

shift_fields!(SoundSource: reading);
shift_fields!(Heard: waiting, sources, last);
