//! One AI's part in a tick, step by step: advance, plan, sense and resolve.

use glam::Vec3;
use smallvec::SmallVec;

use super::table::IdleWatch;
use super::{Ai, AiState, viewer};
use crate::base::{ActorId, Time, prefetch};
use crate::belief::{BeliefStep, LossCause, Mind};
use crate::memory::Moment;
use crate::model::{Blocker, Event, Reading, Sense, SenseSettings, Subject};
use crate::scene::{Deck, Mark, Registry, Scene, Surroundings};
use crate::senses::custom::Question;
use crate::senses::damage::place_hits_from;
use crate::senses::{Owner, SenseRun, SenseState, Senses, Trigger};

impl Ai {
    /// Takes a tick of `seconds` that the clock has already counted, and returns whether any work
    /// is due.
    pub(super) fn count_tick(&mut self, seconds: f64) -> bool {
        if self.is_awake() {
            self.state.senses.pains.fade(seconds as f32);
        } else {
            self.state.senses.readings.mark_sightings_old();
        }
        if !self.is_in_play() {
            self.state.mind.end_contacts();
        }
        self.schedule.count_tick(self.is_awake())
    }

    /// When the AI must next be visited, if it is not idle.
    pub(super) fn next_visit(&self) -> Time {
        let is_awake = self.is_awake();
        let has_tick_work = !self.state.senses.pains.is_empty() || self.recording.is_some();
        match self.schedule.counts_ticks(is_awake) || (is_awake && has_tick_work) {
            true => Time::NEG_INFINITY,
            false if is_awake => self.schedule.wake_at(),
            false => Time::INFINITY,
        }
    }

    /// If the AI's beats would do nothing until a target comes near, what to watch for in their
    /// place, and when to look first.
    pub(super) fn idle_watch(&self) -> Option<(IdleWatch, Time)> {
        let AiState { senses, removed, mind, .. } = &self.state;
        let (profile, update_interval) = (&self.profile.senses, self.update_interval());
        let is_idle = senses.are_idle()
            && mind.only_ages(&self.profile.belief)
            && removed.is_empty()
            && self.events.is_empty()
            && self.next_visit().is_finite()
            && self.time() >= self.needed_until
            && self.schedule.is_regular(profile.timed().count(), update_interval);
        if !is_idle {
            return None;
        }
        let mut watch = IdleWatch {
            phase: self.schedule.phase(),
            update_interval,
            scan_intervals: SmallVec::new(),
            // The checks of a target that was near must be replaced.
            must_scan: !senses.readings.checks.is_empty() || !self.eyes.follow_node(),
            range: 0.0,
            sample_reach: profile.sample_reach(),
        };
        for sense in profile.scanning() {
            watch.scan_intervals.push(sense.interval * self.quality.sense_interval_scale);
            watch.range = watch.range.max(sense.max_range);
        }
        let beats = watch.scan_intervals.iter().map(|&it| self.schedule.next_beat(it));
        let first = beats.fold(Time::INFINITY, Time::min);
        Some((watch, first))
    }

    /// Does what the beats up to `horizon` would have done, for an AI that was idle through them.
    pub(super) fn catch_up(&mut self, horizon: Time) {
        let (interval, scale) = (self.update_interval(), self.quality.sense_interval_scale);
        let senses = self.profile.senses.timed().map(|(sense, it)| (sense, it.interval * scale));
        let Some(skipped) = self.schedule.skip_to(horizon, interval, senses) else { return };
        self.needs_aim = true;
        if skipped > 0.0 && !self.state.mind.is_empty() {
            // Updates with a shorter interval than this run once a tick, so the count is unknown.
            const SHORTEST: f32 = 0.01;
            let updates = if interval < SHORTEST { 1.0 } else { skipped / Time::from(interval) };
            let updates = updates.round().max(1.0);
            let seconds = (skipped / updates) as f32;
            self.state.mind.age(updates as u64 - 1, seconds);
            self.think(seconds, |mind, readings, step| mind.update(readings, step));
        }
    }

    /// Keeps the AI from going idle for a moment, so that its eyes stay aimed.
    pub(crate) fn keep_aimed(&mut self) {
        const SECONDS: Time = 1.0;
        self.needed_until = self.time() + SECONDS;
        if self.needs_aim {
            self.schedule.wake_now();
        }
    }

    /// Starts the work that is due, and returns whether the host is needed. An AI that is calm,
    /// with no sense due, updates its beliefs here.
    pub(super) fn begin_work(&mut self) -> bool {
        self.schedule.begin_work(self.update_interval());
        let AiState { senses, removed, mind, .. } = &self.state;
        let is_calm = !self.profile.senses.timed().any(|(_, sense)| self.is_due(sense))
            && senses.readings.list.is_empty()
            && senses.findings.disguises.is_empty()
            && !senses.readings.is_urgent
            && removed.is_empty()
            && self.events.is_empty()
            && mind.is_unaware()
            && !self.needs_aim;
        if is_calm {
            self.resolve();
        }
        // A threshold that was just lowered can raise events even in a calm AI.
        !is_calm || !self.events.is_empty()
    }

    /// Prefetches the AI's lists, whose addresses are known only once the AI is in the cache.
    pub(crate) fn prefetch_lists(&self) {
        prefetch(self.state.senses.readings.list.as_slice());
        prefetch(self.state.mind.beliefs());
        prefetch(self.state.history.actors.as_slice());
    }

    /// Lists the targets within reach of the senses that are due.
    pub(crate) fn plan(&mut self, registry: &Registry, range_scale: f32) {
        let senses = &self.profile.senses;
        let due = senses.scanning().filter(|sense| self.is_due(sense));
        let range = due.map(|sense| sense.max_range).reduce(f32::max);
        self.nearby.clear();
        self.marks.clear();
        let Some(range) = range else { return };
        let reach = range * range_scale + senses.sample_reach();
        registry.list_near(self.identity.space, self.eyes.position(), reach, &mut self.nearby);
        if !registry.trails.is_empty() {
            let mut marks = std::mem::take(&mut self.marks);
            self.for_each_new_mark(self.eyes.position(), range_scale, registry, |it| {
                marks.push(*it)
            });
            marks.sort_by(|a, b| b.made_at.total_cmp(&a.made_at).then(a.actor.cmp(&b.actor)));
            self.marks = marks;
        }
        let viewer = viewer(&self.identity, &self.state.attitudes, &self.profile);
        self.nearby.retain(|&mut index| {
            let target = registry.target_at(index);
            viewer.regard_target(target.actor, Some(target), registry).is_perceivable()
        });
    }

    /// Calls `visit` with each trail mark that is news to the AI, and may be in reach of eyes here.
    pub(super) fn for_each_new_mark(
        &self,
        eyes: Vec3,
        range_scale: f32,
        registry: &Registry,
        mut visit: impl FnMut(&Mark),
    ) {
        let range_of =
            |sense| self.profile.senses.common(sense).map(|it| it.max_range * range_scale);
        let ranges = [Sense::Vision, Sense::Smell].map(|sense| (sense, range_of(sense)));
        let Some(reach) = ranges.iter().filter_map(|it| it.1).reduce(f32::max) else { return };
        let (trails, viewer) = (&registry.trails, self.viewer());
        trails.for_each_near(self.identity.space, eyes, reach, |mark| {
            let distance = (mark.position - eyes).with_y(0.0).length();
            let reaches = |&(sense, range)| mark.senses.has(sense) && range > Some(distance);
            if ranges.iter().any(reaches)
                && self.state.senses.findings.trails.is_news(mark)
                && viewer
                    .regard_former(mark.actor, trails.team_of(mark.actor), registry)
                    .is_perceivable()
            {
                visit(mark);
            }
        });
    }

    /// Delays the AI's work to a later tick if the work could need rays and `has_rays` is false,
    /// or if a sound would meet walls that `are_settling`. Returns whether the work was delayed.
    pub(crate) fn wait_for_rays(&mut self, has_rays: bool, are_settling: bool) -> bool {
        let has_sounds = self.state.senses.states.hearing.has_waiting();
        let needs_rays = has_sounds || !(self.nearby.is_empty() && self.marks.is_empty());
        let waits = (needs_rays && !has_rays) || (has_sounds && are_settling);
        self.schedule.ticks_waited = if waits { self.schedule.ticks_waited + 1 } else { 0 };
        waits
    }

    /// For how many ticks the ray limit has delayed the AI's work.
    pub(crate) fn ticks_waited(&self) -> u32 {
        self.schedule.ticks_waited
    }

    /// Runs the senses that are due. Returns the questions for custom senses' scripts.
    pub(crate) fn sense(
        &mut self,
        registry: &mut Registry,
        around: &mut Surroundings,
    ) -> Vec<Question> {
        self.find_removed_targets(registry, around.scene);
        self.forget_non_hostiles(registry);
        let mut questions = Vec::new();
        let Some(observer) = self.eyes.observer(&self.identity, around.atmosphere) else {
            return questions;
        };
        if self.state.mind.is_unaware() {
            self.eyes.deck = Deck::default();
        } else if let Some(carry) = self.eyes.deck.follow(&observer, around.tick, around.scene) {
            self.state.mind.carry(&carry, around.scene);
        }
        let Self { identity, profile, quality, schedule, events, recording, state, .. } = self;
        let AiState { senses, attitudes, mind, .. } = state;
        let viewer = viewer(identity, attitudes, profile);
        let mut run = SenseRun {
            observer,
            seconds: 0.0,
            nearby: &self.nearby,
            marks: &self.marks,
            quality: *quality,
            sharpness: self.sharpness,
            thresholds: (profile.belief.suspect_threshold, profile.belief.detect_threshold),
            around,
            debug_rays: recording.as_mut().map(|recording| &mut recording.debug_rays),
        };
        for (sense, settings) in profile.senses.timed() {
            let is_urgent = senses.readings.is_urgent && sense.trigger() == Trigger::Contact;
            let seconds =
                schedule.start_run(sense, settings.interval * quality.sense_interval_scale);
            let Some(seconds) = seconds.or(is_urgent.then_some(0.0)) else { continue };
            run.seconds = seconds;
            let (profile, now, eyes) = (&profile.senses, schedule.now(), observer.eyes.position);
            let owner = Owner { viewer, profile, registry, places: mind, events, now, eyes };
            senses.run(sense, &mut run, &mut questions, owner);
            if sense == Sense::Vision {
                mind.note_look(|actor| match senses.readings.check(actor, sense) {
                    Some(check) => LossCause::of(check),
                    None => {
                        let blocker = viewer.regard(actor, registry).blocker;
                        Some(LossCause::plain(blocker.unwrap_or(Blocker::OutOfRange).loss_reason()))
                    }
                });
            }
        }
        questions
    }

    /// Turns readings into beliefs, if that is due.
    pub(crate) fn resolve(&mut self) {
        self.forget_removed_targets();
        let is_urgent = std::mem::take(&mut self.state.senses.readings.is_urgent);
        let update = self.schedule.start_update(self.update_interval(), is_urgent);
        self.has_updated = update.is_some();
        if let Some(seconds) = update {
            if !(self.state.mind.is_empty() && self.state.senses.readings.list.is_empty()) {
                self.think(seconds, |mind, readings, step| mind.update(readings, step));
                let AiState { senses: Senses { readings, findings, .. }, mind, .. } =
                    &mut self.state;
                mind.conclude(&readings.list, findings, &self.profile.belief, &mut self.events);
                self.forget_the_fallen();
            }
            self.state.senses.readings.mark_used();
            if let Some(recording) = &mut self.recording {
                recording.timeline.record(self.schedule.now(), &self.state.mind);
            }
        }
        let (update_interval, scale) = (self.update_interval(), self.quality.sense_interval_scale);
        let intervals = self.profile.senses.timed().map(|(_, sense)| sense.interval * scale);
        self.schedule.end_work(intervals.chain([update_interval]));
        if self.state.mind.has_removed_target() {
            self.schedule.wake_now();
        }
    }

    /// Removes and returns the events that the AI has raised, from this index on.
    pub(crate) fn drain_events(&mut self, first: usize) -> impl Iterator<Item = Event> {
        self.events.drain(first..)
    }

    /// Notes actors that have left the game. The AI loses them as soon as it is awake.
    pub(crate) fn note_removed(&mut self, mut is_removed: impl FnMut(ActorId) -> bool) {
        for actor in self.known_actors().filter(|&actor| is_removed(actor)).collect::<Vec<_>>() {
            if !self.state.removed.contains(&actor) {
                self.state.removed.push(actor);
                self.schedule.wake_now();
            }
        }
    }

    /// The actors that the AI believes in, senses or has been hit by. An actor may come more than once.
    pub(crate) fn known_actors(&self) -> impl Iterator<Item = ActorId> {
        let AiState { senses, mind, .. } = &self.state;
        let believed = mind.beliefs().iter().filter(|it| !it.is_removed).map(|it| it.subject);
        let sensed = senses.readings.list.iter().map(|reading| reading.subject);
        believed.chain(sensed).filter_map(Subject::actor).chain(senses.states.damage.attackers())
    }

    /// Changes the beliefs with `change`, and updates the history.
    pub(super) fn think(
        &mut self,
        seconds: f32,
        change: impl FnOnce(&mut Mind, &[Reading], &mut BeliefStep),
    ) {
        let AiState { senses, mind, history, .. } = &mut self.state;
        let (readings, damage_taken) = (&senses.readings.list, &mut senses.states.damage);
        let is_believed = |mind: &Mind, actor| {
            mind.belief(actor).is_some_and(|it| it.confidence() > 0.0 || it.state.is_known())
        };
        let believed_attackers: Vec<_> =
            damage_taken.attackers().filter(|&attacker| is_believed(mind, attacker)).collect();
        let first_event = self.events.len();
        let mut step = BeliefStep {
            seconds,
            sharpness: self.sharpness,
            position: self.eyes.position(),
            settings: &self.profile.belief,
            damage_taken,
            events: &mut self.events,
        };
        change(mind, readings, &mut step);

        // Damage counts against an attacker only for as long as the AI believes in that attacker.
        let events = &self.events[first_event..];
        let is_forgotten = |target| {
            events.contains(&Event::Forget { target })
                || (believed_attackers.contains(&target) && !is_believed(mind, target))
        };
        damage_taken.forget(&|subject| subject.actor().is_some_and(is_forgotten));
        let (now, eyes) = (self.schedule.last_update(), self.eyes.pose().unwrap_or_default());
        let moment = Moment { now, seconds, eyes, settings: &self.profile.memory };
        history.follow(mind, readings, events, &moment);
    }

    fn find_removed_targets(&mut self, registry: &mut Registry, scene: &mut dyn Scene) {
        // An actor that came back while this AI was asleep never left, as far as the AI knows.
        self.state.removed.retain(|&actor| registry.target(actor).is_none());
        self.note_removed(|actor| {
            registry.target(actor).is_none() && scene.position(actor).is_none()
        });
        if !self.state.removed.is_empty() {
            let removed = self.state.removed.clone();
            let (senses, owner) = self.lend(registry);
            place_hits_from(&removed, &mut senses.sink(owner));
        }
    }

    fn forget_removed_targets(&mut self) {
        if self.state.mind.has_removed_target() {
            self.think(0.0, |mind, _, step| mind.forget(|belief| belief.is_removed, step));
        }
        let removed = std::mem::take(&mut self.state.removed);
        if !removed.is_empty() {
            self.state
                .senses
                .forget(&|it| it.actor().is_some_and(|actor| removed.contains(&actor)));
            self.think(0.0, |mind, _, step| mind.lose(&removed, step));
        }
    }

    fn is_due(&self, sense: &SenseSettings) -> bool {
        self.schedule.is_due(sense.interval * self.quality.sense_interval_scale)
    }

    fn update_interval(&self) -> f32 {
        self.profile.belief.update_interval * self.quality.update_interval_scale
    }
}
