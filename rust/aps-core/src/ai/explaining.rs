//! Gathers an AI's latest checks on one target, and accounts for those that it never made.

use super::Ai;
use crate::world::Roster;
use crate::{ActorId, Blocker, Check, Explanation, Factor, Name, Sense, Subject};

impl Ai {
    pub(crate) fn explain(&self, target: ActorId, roster: &Roster) -> Explanation {
        let belief = self.experience.mind.belief(target);
        let explain = |sense: Sense| {
            (Name::new_static(sense.name()), self.explain_sense(target, sense, roster))
        };
        Explanation {
            target,
            state: belief.map(|belief| belief.state).unwrap_or_default(),
            confidence: belief.map_or(0.0, |belief| belief.confidence()),
            last_sensed: belief
                .map(|belief| (belief.last_sense, belief.time_since_sensed))
                .filter(|last| last.1 > 0.0),
            degrees_off_gaze: self.degrees_off_gaze(target, roster),
            is_crowded_out: self.is_crowded_out(target),
            senses: self.profile.all_senses().map(explain).collect(),
        }
    }

    fn degrees_off_gaze(&self, actor: ActorId, roster: &Roster) -> Option<f32> {
        let eyes = self.eyes.filter(|_| self.profile.vision.is_some())?.pose;
        let target = roster.target(actor).filter(|_| self.rules_out(actor, roster).is_none())?;
        let direction = (target.first_point() - eyes.position).try_normalize()?;
        Some(direction.angle_between(eyes.forward()).to_degrees())
    }

    fn is_crowded_out(&self, actor: ActorId) -> bool {
        let mut readings = self.experience.readings.iter();
        readings.any(|reading| reading.subject == Subject::Actor(actor) && reading.is_active())
            && self.experience.mind.has_no_room_for(actor, &self.profile.belief)
    }

    fn explain_sense(&self, target: ActorId, sense: Sense, roster: &Roster) -> Check {
        let blocked = |blocker| Check::blocked(target, sense, blocker);
        let Some(settings) = self.profile.sense(sense) else { return blocked(Blocker::NoSense) };
        if !self.is_enabled {
            return blocked(Blocker::Disabled);
        }
        if let Some(blocker) = self.rules_out(target, roster) {
            return blocked(blocker);
        }
        if let Some(check) = self
            .experience
            .checks
            .iter()
            .find(|check| check.subject == target && check.sense == sense)
        {
            return check.clone();
        }
        if !sense.sweeps() {
            return self.explain_pulse(target, sense);
        }
        blocked(match roster.target(target) {
            None => Blocker::NotATarget,
            Some(target)
                if self.eyes.is_some()
                    && target.position.distance(self.position()) > settings.max_range =>
            {
                Blocker::OutOfRange
            }
            Some(_) => Blocker::NotYetSensed,
        })
    }

    fn explain_pulse(&self, target: ActorId, sense: Sense) -> Check {
        let mut check = Check::new(target, sense);
        let reading = self
            .experience
            .readings
            .iter()
            .find(|reading| reading.source == Some(target) && reading.sense == sense);
        let outcome =
            check.multiply(Factor::Strength, reading.map_or(0.0, |reading| reading.strength));
        check.conclude(outcome.map(|()| check.product()));
        check
    }
}
