//! Feeds an AI's readings to its mind, and what the mind makes of them to its memory.

use super::Ai;
use crate::belief::Step;
use crate::clock::between;
use crate::memory::Moment;
use crate::senses::Reading;
use crate::{Event, Mind};

impl Ai {
    /// Turns readings into beliefs, if that is due.
    pub(crate) fn resolve(&mut self) {
        self.see_off_the_departed();
        let is_startled = std::mem::take(&mut self.experience.is_startled);
        if let Some(beat) =
            self.clock.due(self.update_interval()).or(is_startled.then(|| self.clock.horizon()))
        {
            let seconds = self
                .experience
                .last_update
                .replace(beat)
                .map_or(self.update_interval(), |last| between(last, beat));
            if !(self.experience.mind.is_at_rest() && self.experience.readings.is_empty()) {
                self.think(seconds, |mind, readings, step| mind.update(readings, step));
            }
            self.experience.readings.retain_mut(|reading| {
                reading.is_fresh = false;
                !reading.is_pulse
            });
            if let Some(watch) = &mut self.watch {
                watch.timeline.record(self.clock.now(), &self.experience.mind);
            }
        }
        self.end_beat();
    }

    /// Lets the mind take one step.
    pub(super) fn think(
        &mut self,
        seconds: f32,
        thought: impl FnOnce(&mut Mind, &[Reading], &mut Step),
    ) {
        let has_in_mind = |mind: &Mind, actor| {
            mind.belief(actor)
                .is_some_and(|belief| belief.confidence() > 0.0 || belief.state.is_known())
        };
        let mut attackers: Vec<_> =
            self.experience.wounds.totals.iter().map(|wound| wound.0).collect();
        attackers.retain(|&attacker| has_in_mind(&self.experience.mind, attacker));
        let (position, first_event) = (self.position(), self.events.len());
        let mut step = Step {
            seconds,
            position,
            settings: &self.profile.belief,
            wounds: &self.experience.wounds,
            events: &mut self.events,
        };
        thought(&mut self.experience.mind, &self.experience.readings, &mut step);
        let events = &self.events[first_event..];
        let has_faded = |attacker| {
            attackers.contains(&attacker) && !has_in_mind(&self.experience.mind, attacker)
        };
        self.experience.wounds.heal(|attacker| {
            events.contains(&Event::Forget { target: attacker }) || has_faded(attacker)
        });
        let (now, eyes) = (
            self.experience.last_update.unwrap_or_default(),
            self.eyes.map(|eyes| eyes.pose).unwrap_or_default(),
        );
        let moment = Moment { now, seconds, eyes, settings: &self.profile.memory };
        self.experience.history.follow(
            &self.experience.mind,
            &self.experience.readings,
            events,
            &moment,
        );
    }
}
