//! Runs vision over the nearby targets, and files what it finds.

use super::Ai;
use crate::belief::Miss;
use crate::clock::Time;
use crate::senses::Surroundings;
use crate::senses::vision::Look;
use crate::world::Roster;
use crate::{ActorId, Blocker, Check, Event, Factor, LossReason, Sense};

impl Ai {
    /// How far the profile's own samples may lie from a bare target's anchor.
    pub(super) fn sample_reach(&self) -> f32 {
        let samples =
            self.profile.vision.iter().flat_map(|vision| &vision.default_visibility_samples);
        samples.map(|sample| sample.offset.length()).fold(0.0, f32::max)
    }

    pub(super) fn look(&mut self, beat: Time, roster: &mut Roster, around: &mut Surroundings) {
        let (Some(vision), Some(eyes)) = (&self.profile.vision, self.eyes) else { return };
        let usual = vision.sense.interval * self.quality.sense_interval_scale;
        let mut look = Look {
            vision,
            quality: &self.quality,
            actor: self.identity.actor,
            space: self.identity.space,
            eyes,
            neck: self.neck,
            elapsed: self.last_look.replace(beat).map_or(usual, |last| (beat - last) as f32),
        };

        // New results go after the old, which are needed until the end.
        let (old_readings, old_checks) = (self.readings.len(), self.checks.len());
        for &index in &self.nearby {
            let target = roster.target_at(index);
            let actor = target.actor;
            let previous = self.checks[..old_checks].iter().find(|check| is_look_at(check, actor));
            if target.settling > 0 {
                // It was just added or reparented, so what was last seen of it stands.
                let reading = self.readings[..old_readings]
                    .iter()
                    .find(|old| old.sense == Sense::Vision && old.subject == actor);
                self.readings.extend(reading.cloned());
                self.checks.push(previous.cloned().unwrap_or(Check::blocked(
                    actor,
                    Sense::Vision,
                    Blocker::NotYetSensed,
                )));
                continue;
            }
            // Smoothing starts only from what was perceived, or hidden moves would show in it.
            let exposure = previous
                .filter(|check| check.reading > 0.0)
                .and_then(|check| check.factor(Factor::Exposure));
            let mut check = Check::new(actor, Sense::Vision);
            let sighting =
                look.at(roster.target_at_mut(index), exposure.unwrap_or(0.0), &mut check, around);
            check.conclude(
                sighting
                    .as_ref()
                    .map(|sighting| sighting.reading.strength)
                    .map_err(|&blocker| blocker),
            );
            if let Ok(mut sighting) = sighting {
                self.events.push(Event::See {
                    target: actor,
                    confidence: check.reading,
                    distance: sighting.distance,
                });
                sighting.reading.is_friendly =
                    self.profile.belief.perceive_own_team && self.is_friend(actor, roster);
                self.readings.push(sighting.reading);
            }
            self.checks.push(check);
        }
        self.readings
            .extract_if(..old_readings, |reading| reading.sense == Sense::Vision)
            .for_each(drop);
        self.checks.extract_if(..old_checks, |check| check.sense == Sense::Vision).for_each(drop);
        self.tell_beliefs_how_the_look_went(roster);
    }

    fn tell_beliefs_how_the_look_went(&mut self, roster: &Roster) {
        for index in 0..self.mind.beliefs().len() {
            let actor = self.mind.beliefs()[index].subject;
            let miss = match self.checks.iter().find(|check| is_look_at(check, actor)) {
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
            self.mind.beliefs_mut()[index].note_look(miss);
        }
    }
}

fn is_look_at(check: &Check, actor: ActorId) -> bool {
    check.sense == Sense::Vision && check.subject == actor
}
