//! Runs a sense over the nearby targets, and files what it finds.

use smallvec::SmallVec;

use super::Ai;
use super::subjects::Source;
use crate::belief::Miss;
use crate::senses::vision::Look;
use crate::senses::{Found, Observer, Rise, Surroundings, custom};
use crate::target::Target;
use crate::world::Roster;
use crate::{ActorId, Blocker, Check, Event, Factor, LossReason, Sense, VisionSettings};

impl Ai {
    /// How far the profile's own samples may lie from a bare target's anchor.
    pub(super) fn sample_reach(&self) -> f32 {
        let samples =
            self.profile.vision.iter().flat_map(|vision| &vision.default_visibility_samples);
        samples.map(|sample| sample.offset.length()).fold(0.0, f32::max)
    }

    /// A look that belongs to no sense's beat, if it has vision.
    pub(crate) fn look_around(&self, around: &Surroundings) -> Option<Look<'_>> {
        Some(self.look(self.profile.vision.as_ref()?, self.observer(around)?, 0.0))
    }

    fn look<'a>(&self, vision: &'a VisionSettings, observer: Observer, seconds: f32) -> Look<'a> {
        let (neck, glances) =
            (self.eyes.and_then(|eyes| eyes.neck), self.watch.is_some().then(Vec::new));
        Look { vision, quality: self.quality, observer, neck, seconds, glances }
    }

    pub(super) fn sweep(
        &mut self,
        sense: Sense,
        observer: &Observer,
        seconds: f32,
        roster: &mut Roster,
        around: &mut Surroundings,
    ) {
        // A target that was just added or reparented is not tried, so what was read of it stands.
        let is_settling =
            |actor: ActorId| roster.target(actor).is_some_and(|target| target.settling > 0);
        self.experience.readings.retain(|old| {
            old.sense != sense || old.is_pulse || old.source.is_some_and(is_settling)
        });
        let mut exposures = SmallVec::<[(ActorId, f32); 8]>::new();
        self.experience.checks.retain(|old| {
            let is_replaced = old.sense == sense && !is_settling(old.subject);
            // Smoothing starts only from what was perceived, or hidden moves would show in it.
            if is_replaced && old.reading > 0.0 {
                exposures.extend(old.factor(Factor::Exposure).map(|shown| (old.subject, shown)));
            }
            !is_replaced
        });

        let profile = self.profile.clone();
        let mut look = profile.vision.as_ref().map(|vision| self.look(vision, *observer, seconds));
        for index in 0..self.nearby.len() {
            let target = roster.target_at_mut(self.nearby[index]);
            if target.settling > 0 {
                continue;
            }
            let mut check = Check::new(target.actor, sense);
            let found = match &mut look {
                Some(look) if sense == Sense::Vision => {
                    let last = exposures.iter().find(|last| last.0 == target.actor);
                    look.at(target, last.map_or(0.0, |last| last.1), &mut check, around)
                }
                _ => self.try_without_eyes(observer, target, seconds, &mut check, around),
            };
            match (sense, found) {
                (Sense::Custom(_), Ok(found)) => self.questions.push((sense, check.subject, found)),
                (_, found) => self.file(check, found, seconds, roster),
            }
        }

        if let (Sense::Vision, Some(watch)) = (sense, &mut self.watch) {
            watch.glances = look.and_then(|look| look.glances).unwrap_or_default();
        }
        match sense {
            Sense::Vision => {
                self.experience.stares.drain(seconds);
                self.tell_beliefs_how_the_look_went(roster)
            }
            Sense::Smell => self.smell_what_lingers(seconds, roster),
            Sense::Vibration => self.feel_tremors(observer, roster),
            _ => {}
        }
    }

    fn try_without_eyes(
        &mut self,
        observer: &Observer,
        target: &mut Target,
        seconds: f32,
        check: &mut Check,
        around: &mut Surroundings,
    ) -> Result<Found, Blocker> {
        let (profile, lacking) = (&self.profile, Blocker::NoSense);
        match check.sense {
            Sense::Smell => {
                let smell = profile.smell.as_ref().ok_or(lacking)?;
                let found = smell.sniff(observer, target, check, around)?;
                let gain = self.gain(Sense::Smell);
                Ok(self.experience.nose.take_in(smell, found, check, gain, seconds))
            }
            Sense::Vibration => {
                profile.vibration.as_ref().ok_or(lacking)?.feel(observer, target, check, around)
            }
            Sense::Echolocation => {
                profile.echolocation.as_ref().ok_or(lacking)?.ping(observer, target, check, around)
            }
            sense => custom::locate(profile.sense(sense).ok_or(lacking)?, observer, target, around),
        }
    }

    /// Takes a script's answer for a custom sense.
    pub(crate) fn answer(
        &mut self,
        sense: Sense,
        target: ActorId,
        found: Found,
        strength: f32,
        roster: &Roster,
    ) {
        if self.rules_out(target, roster).is_none() {
            let mut check = Check::new(target, sense);
            let found = check.multiply(Factor::Strength, strength).map(|()| found);
            self.file(check, found, 0.0, roster);
        }
    }

    /// Keeps a check, and if it found the target makes the reading and the sense's own event.
    /// `seconds` is the time since the sense last ran.
    fn file(
        &mut self,
        mut check: Check,
        found: Result<Found, Blocker>,
        seconds: f32,
        roster: &Roster,
    ) {
        let (target, sense) = (check.subject, check.sense);
        let mut weighed = found.and_then(|found| Ok((self.weigh(&mut check)?, found)));
        if let (Sense::Vision, Some(vision), Ok((strength, _))) =
            (sense, &self.profile.vision, &mut weighed)
        {
            *strength =
                self.experience.stares.lift(&mut check, vision, &self.profile.belief, seconds);
        }
        check.conclude(weighed.as_ref().map(|weighed| weighed.0).map_err(|&blocker| blocker));
        if let Ok((strength, Found { fix, distance, tag })) = weighed {
            let location = fix.position;
            self.events.extend(match sense {
                Sense::Vision | Sense::Echolocation => {
                    Some(Event::See { target, confidence: check.reading, distance })
                }
                Sense::Smell => {
                    Some(Event::Smell { target, location, intensity: strength, scent_tag: tag })
                }
                Sense::Vibration => Some(Event::Vibration {
                    source: Some(target),
                    location,
                    strength,
                    surface: tag,
                }),
                _ => None,
            });
            let mut reading = self.reading(Source::Actor(target), sense, strength, fix, roster);
            if let Some(vision) = self.profile.vision.as_ref().filter(|_| sense == Sense::Vision) {
                reading.rise = Rise::Gradual(vision.notice_rate);
            }
            self.experience.readings.push(reading);
        }
        self.experience.checks.push(check);
    }

    fn smell_what_lingers(&mut self, seconds: f32, roster: &Roster) {
        let Some(smell) = &self.profile.smell else { return };
        for scent in self.experience.nose.linger(smell, seconds) {
            self.experience
                .checks
                .retain(|check| check.sense != Sense::Smell || check.subject != scent.actor);
            let mut check = Check::new(scent.actor, Sense::Smell);
            let found = check.multiply(Factor::BuildUp, scent.level).map(|()| scent.found);
            self.file(check, found, seconds, roster);
        }
    }

    fn tell_beliefs_how_the_look_went(&mut self, roster: &Roster) {
        for index in 0..self.experience.mind.beliefs().len() {
            let Some(actor) = self.experience.mind.beliefs()[index].subject.actor() else {
                continue;
            };
            let miss = match self
                .experience
                .checks
                .iter()
                .find(|check| check.sense == Sense::Vision && check.subject == actor)
            {
                Some(check) => check.blocker.map(|blocker| {
                    let reason = blocker.loss_reason();
                    Miss {
                        reason,
                        cover: check.occluder.filter(|_| reason == LossReason::Occluded),
                    }
                }),
                None => Some(Miss::plain(
                    self.rules_out(actor, roster).unwrap_or(Blocker::OutOfRange).loss_reason(),
                )),
            };
            self.experience.mind.beliefs_mut()[index].note_look(miss);
        }
    }
}
