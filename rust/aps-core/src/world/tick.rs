//! The steps of a tick, in their order.

use std::cmp::Reverse;

use super::World;
use crate::ai::{Ai, Ais, Locate};
use crate::base::{ActorId, AiKey, prefetch};
use crate::model::Event;
use crate::scene::{Scene, Surroundings};
use crate::senses::custom::Question;
use crate::squad::{Alert, Squad};

impl World {
    /// Advances the clocks. Returns the AIs with work to do, whose eyes the host must aim.
    pub fn begin_tick(&mut self, seconds: f64, locate: Locate) -> &[AiKey] {
        self.tick += 1;
        self.workers.count_tick();
        self.lamps.expire();
        self.deliver_noises(locate);
        self.tell_of_removed();
        self.follow_place_tags();
        self.registry.hiding.age(seconds as f32);
        self.deliver_calls(seconds as f32, locate);
        self.ais.close_all();
        self.registry.index();
        self.due.clear();
        let targets = (&self.registry, self.atmosphere.greatest_range_scale());
        self.idle_scans = self.ais.advance(seconds, targets, locate, &mut self.due);
        &self.due
    }

    /// How many AIs had work on this tick, or were checked for targets in range.
    pub fn updated_count(&self) -> usize {
        self.due.len() + self.idle_scans
    }

    /// Runs the senses that are due. Returns the custom senses' questions, for the host to
    /// [`answer`](Self::answer).
    pub fn sense(&mut self, scene: &mut dyn Scene) -> Vec<(AiKey, Question)> {
        let stop_at = self.rays.stop_at(scene.casts());

        self.registry.measure(scene, self.tick);
        let questions = if self.due.is_empty() { Vec::new() } else { self.trace(scene, stop_at) };
        self.measure_torches(scene);
        for target in self.registry.targets_mut() {
            target.settling = target.settling.saturating_sub(1);
        }
        self.settling = self.settling.saturating_sub(1);
        questions
    }

    /// Notes how far each target's torch could shine, since its beam may land in view from out of range.
    fn measure_torches(&mut self, scene: &mut dyn Scene) {
        const FRESH_TICKS: u64 = 30;
        let state =
            self.atmosphere.may_be_dark().then(|| scene.lamp_arrivals() + self.registry.arrivals);
        let has_changed = std::mem::replace(&mut self.torches_measured_for, state) != state;
        if state.is_some() && (has_changed || self.tick.is_multiple_of(FRESH_TICKS)) {
            for target in self.registry.targets_mut() {
                target.beams.range = self.lamps.torch_range(scene, target.actor);
            }
            // Idle AIs must know of the new ranges before any senses use them.
            self.registry.measure(scene, self.tick);
        }
    }

    /// Each AI is planned, sensed and resolved in one go, so that it is fetched from memory once.
    /// Resolving waits for a custom sense's script, so that the script sees no half-updated beliefs.
    fn trace(&mut self, scene: &mut dyn Scene, stop_at: u64) -> Vec<(AiKey, Question)> {
        let range_scale = self.atmosphere.greatest_range_scale();
        let mut due = self.due.iter().filter_map(|&key| self.ais.get(key));
        self.is_resolved = due.all(|ai| ai.profile().senses.custom.is_empty());

        let mut around = Surroundings::new(scene, &self.atmosphere, &mut self.lamps, self.tick);
        let (mut queue, mut questions) = (self.due.clone(), Vec::new());
        if self.rays.limit > 0 {
            queue.sort_by_key(|&key| Reverse(self.ais.get(key).map(|ai| ai.ticks_waited())));
        }

        for (place, &key) in queue.iter().enumerate() {
            load_ahead(&self.ais, &queue[place + 1..]);
            let Some(ai) = self.ais.get_mut(key) else { continue };
            ai.plan(&self.registry, range_scale);
            if ai.wait_for_rays(around.scene.casts() < stop_at, self.settling > 0) {
                continue;
            }
            let asked = ai.sense(&mut self.registry, &mut around);
            questions.extend(asked.into_iter().map(|question| (key, question)));

            if self.is_resolved {
                ai.resolve();
            }
        }
        if self.rays.limit > 0 || self.settling > 0 {
            self.due.retain(|&key| self.ais.get(key).is_some_and(|ai| ai.ticks_waited() == 0));
        }
        questions
    }

    /// Tells the AIs that know them of the actors that have left the game.
    fn tell_of_removed(&mut self) {
        if self.removed.is_empty() {
            return;
        }
        let removed = std::mem::take(&mut self.removed);
        let is_removed = |actor| removed.contains(&actor);
        for key in self.ais.keys() {
            if let Some(ai) = self.ais.get_mut_if(key, |ai| ai.known_actors().any(is_removed)) {
                ai.note_removed(is_removed);
            }
        }
        self.renew_evidence(&is_removed);
    }

    /// Gives a custom sense its reading, which is 0 or more.
    pub fn answer(&mut self, key: AiKey, question: Question, strength: f32) {
        if let Some(ai) = self.ais.get_mut(key) {
            ai.answer(question, strength, &mut self.registry);
        }
    }

    /// Turns readings into beliefs, and queues the events.
    pub fn resolve(&mut self) {
        let is_resolved = std::mem::take(&mut self.is_resolved);
        let first_event = self.outbox.len();
        for &key in &self.due {
            if let Some(ai) = self.ais.get_mut(key) {
                if !is_resolved {
                    ai.resolve();
                }
                let is_on_alert = |it: &Squad| it.alert() != Alert::Calm && it.roster.contains(key);
                ai.forget_old_disguises(|| self.squads.values().any(is_on_alert));
                self.outbox.extend(ai.drain_events(0).map(|event| (key, event)));
            }
            self.ais.close(key);
        }
        self.inform_squads(first_event);
        self.inform_guards(first_event);
    }

    /// The next event in the queue. Commands given by its handler add their events at the back.
    pub fn next_event(&mut self) -> Option<(AiKey, Event)> {
        let (key, event) = self.outbox.pop_front()?;
        if let Event::Lost { target, .. } = event {
            self.just_lost.push((key, target));
        } else if let Event::Hear { .. } = event
            && let Some(ai) = self.ais.get_mut_if(key, Ai::heard_several_at_once)
        {
            ai.note_signalled(&event);
        }
        Some((key, event))
    }

    /// Puts an event that is being delivered on its AI's timeline, if that AI is being debugged.
    pub fn record_event(&mut self, key: AiKey, event: &Event) {
        if let Some(ai) = self.ais.get_mut_if(key, |ai| ai.timeline().is_some()) {
            ai.record_event(event, &self.registry);
        }
    }

    /// Ends the tick. An AI that has just lost an actor that no longer exists drops its memories of
    /// all such actors.
    pub fn end_tick(&mut self, exists: impl Fn(ActorId) -> bool) {
        for (key, _) in self.just_lost.drain(..).filter(|&(_, target)| !exists(target)) {
            if let Some(ai) = self.ais.get_mut(key) {
                ai.prune(&exists);
            }
        }
    }

    /// Takes back an event that cannot be delivered now, until the event's AI next runs.
    pub fn postpone(&mut self, key: AiKey, event: Event) {
        if let Some(ai) = self.ais.get_mut(key) {
            ai.announce(event);
        }
    }
}

/// Prefetches the next AIs in the queue. An AI's lists can be found only once the AI is cached.
fn load_ahead(ais: &Ais, coming: &[AiKey]) {
    let ai_at = |place: usize| ais.get(*coming.get(place)?);
    if let Some(ai) = ai_at(1) {
        prefetch(ai);
    }
    if let Some(ai) = ai_at(0) {
        ai.prefetch_lists();
    }
}
