//! The steps of a tick, in their order.

use std::cmp::Reverse;

use super::{Ais, World};
use crate::senses::Surroundings;
use crate::{Ai, AiKey, Event, Question, Scene};

impl World {
    /// Moves the clocks on. Returns the AIs with work to do, whose eyes the host must aim.
    pub fn begin_tick(&mut self, seconds: f64) -> &[AiKey] {
        self.tick += 1;
        self.lamps.expire();
        self.due.clear();
        self.deliver_noises();
        for (key, ai) in &mut self.ais {
            if !self.departed.is_empty() {
                ai.note_departures(|actor| self.departed.contains(&actor));
            }
            if ai.advance(seconds) {
                ai.prefetch_beat();
                self.due.push(key);
            }
        }
        self.departed.clear();
        self.due.retain(|&key| self.ais[key].begin_beat());
        self.due.sort_by_key(|&key| self.ais[key].serial);
        &self.due
    }

    /// Runs the senses that are due. Returns what custom senses need to know, for the host to
    /// [`answer`](Self::answer).
    pub fn sense(&mut self, scene: &mut dyn Scene) -> Vec<Question> {
        let stop_at = self.rays.stop_at(scene.casts());
        let questions = if self.due.is_empty() { Vec::new() } else { self.trace(scene, stop_at) };
        for target in self.roster.targets_mut() {
            target.settling = target.settling.saturating_sub(1);
        }
        questions
    }

    /// With no other thread to share them, an AI is planned and resolved beside its senses, so that
    /// it is fetched from memory once. A script in between could tell, so then resolving waits.
    fn trace(&mut self, scene: &mut dyn Scene, stop_at: u64) -> Vec<Question> {
        self.roster.index(scene, self.tick);
        let range_scale = self.atmosphere.greatest_range_scale();
        let is_shared = self.workers.would_share(self.due.len());
        if is_shared {
            self.workers
                .for_each(&mut self.ais, &self.due, |ai| ai.plan(&self.roster, range_scale));
        }
        let mut due = self.due.iter().filter_map(|&key| self.ais.get(key));
        self.is_resolved = !is_shared && due.all(|ai| ai.profile().custom_senses.is_empty());

        let mut around = Surroundings::new(scene, &self.atmosphere, &mut self.lamps, self.tick);
        let (mut queue, mut questions) = (self.due.clone(), Vec::new());
        if self.rays.limit > 0 {
            queue.sort_by_key(|&key| Reverse(self.ais.get(key).map(|ai| ai.ticks_waited)));
        }
        for (place, &key) in queue.iter().enumerate() {
            load_ahead(&self.ais, &queue[place + 1..]);
            let Some(ai) = self.ais.get_mut(key) else { continue };
            if !is_shared {
                ai.plan(&self.roster, range_scale);
            }
            if around.scene.casts() >= stop_at && ai.may_cast() {
                ai.ticks_waited += 1;
                continue;
            }
            ai.ticks_waited = 0;
            ai.sense(&mut self.roster, &mut around);
            let ask = |(sense, target, found)| Question { ai: key, sense, target, found };
            questions.extend(ai.questions.drain(..).map(ask));
            if self.is_resolved {
                ai.resolve();
            }
        }
        self.due.retain(|&key| self.ais.get(key).is_some_and(|ai| ai.ticks_waited == 0));
        questions
    }

    /// Gives a custom sense its reading, which is 0 or more.
    pub fn answer(&mut self, question: Question, strength: f32) {
        if let Some(ai) = self.ais.get_mut(question.ai) {
            ai.answer(question.sense, question.target, question.found, strength, &self.roster);
        }
    }

    /// Turns readings into beliefs, and queues the events.
    pub fn resolve(&mut self) {
        if !std::mem::take(&mut self.is_resolved) {
            self.workers.for_each(&mut self.ais, &self.due, Ai::resolve);
        }
        for &key in &self.due {
            let events = self.ais.get_mut(key).into_iter().flat_map(|ai| ai.events.drain(..));
            self.outbox.extend(events.map(|event| (key, event)));
        }
    }

    /// The next event in the queue. Commands given while it is handled queue theirs at the back.
    pub fn next_event(&mut self) -> Option<(AiKey, Event)> {
        self.outbox.pop_front()
    }

    /// Takes back an event that cannot be delivered now. It comes again when its AI next runs.
    pub fn postpone(&mut self, key: AiKey, event: Event) {
        if let Some(ai) = self.ais.get_mut(key) {
            ai.announce(event);
        }
    }
}

/// Starts loading the AIs whose turn is coming. Lists can be found only once their AI is there.
fn load_ahead(ais: &Ais, coming: &[AiKey]) {
    let ai_at = |place: usize| ais.get(*coming.get(place)?);
    ai_at(1).into_iter().for_each(Ai::prefetch_senses);
    ai_at(0).into_iter().for_each(Ai::prefetch_lists);
}
