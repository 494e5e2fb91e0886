//! Chooses a guard's task, and carries out the two that are about a lead.

use glam::{Quat, Vec3};

use super::{Guard, GuardEvent, Lead, LeadKind, Line, Order, Situation, Task};
use crate::base::has_run;

/// A task changes at most twice in this many seconds, and a little more.
const WINDOW: f32 = 3.05;
/// A task lasts for at least this many seconds, unless a chase begins.
const LEAST_STAY: f32 = 2.0;
/// A guard who leaves a lead to a mate watches for at most this many seconds.
const LONGEST_STARE: f32 = 10.0;
/// Seconds for which a guard looks about at a lead, and for which it tries to get there.
const LOOK_ABOUT: f32 = 3.6;
const LONGEST_WALK: f32 = 45.0;
/// A guard stops this many metres short of a lead.
const BESIDE: f32 = 1.0;

impl Guard {
    pub(super) fn think(&mut self, seconds: f32, situation: &mut Situation) {
        self.age(seconds);
        let (body, ai) = (situation.body, situation.ai);
        self.state.home.get_or_insert((body.feet, body.facing));
        if self.state.task == Task::Held {
            return self.run_errand(situation);
        }
        let is_hunting = matches!(self.state.task, Task::Chase | Task::Search);
        if let Some(foe) = self.foe(ai) {
            self.take_foe(foe, situation);
        } else if !is_hunting && self.should_join_search(situation) && self.may_change(Task::Search)
        {
            self.put_off_clue();
            self.change_to(Task::Search);
        } else if !is_hunting && (self.state.found.is_some() || !ai.mind().is_unaware()) {
            self.take_lead(situation);
        }
        match self.state.task {
            Task::Patrol => self.patrol(seconds, situation),
            Task::Notice => self.notice(situation),
            Task::Investigate => self.look_into(situation),
            Task::Chase => self.chase(situation),
            Task::Search => self.search(situation),
            Task::Held => {}
        }
    }

    fn run_errand(&mut self, situation: &Situation) {
        let Some(location) = self.state.errand.filter(|_| self.state.stood.is_none()) else {
            return;
        };
        if self.walk(location, self.settings.run_speed, 0.15, situation) {
            self.state.stood = Some(0.0);
            self.events.push(GuardEvent::Arrived { location });
        }
    }

    fn age(&mut self, seconds: f32) {
        self.age_leads(seconds);
        let (state, less) = (&mut self.state, |left: f32| (left - seconds).max(0.0));
        state.settling = (less(state.settling.0), less(state.settling.1));
        (state.timer, state.wary_for) = (state.timer + seconds, less(state.wary_for));
        state.stood.iter_mut().for_each(|it| *it += seconds);
        state.said.iter_mut().for_each(|it| it.1 = less(it.1));
        state.said.retain(|it| it.1 > 0.0);
    }

    /// Other changes leave room for a chase, which therefore waits for about a second at most.
    pub(super) fn may_change(&self, task: Task) -> bool {
        let (last, before) = self.state.settling;
        before == 0.0 && (task == Task::Chase || has_run(WINDOW - last, LEAST_STAY))
    }

    pub(super) fn change_to(&mut self, current: Task) {
        let state = &mut self.state;
        let previous = std::mem::replace(&mut state.task, current);
        if previous != current {
            state.settling = (WINDOW, state.settling.0);
            (state.timer, state.stood, state.has_searched, state.errand) = (0.0, None, false, None);
            self.walker.stop();
            self.events.push(GuardEvent::TaskChanged { previous, current });
        }
    }

    fn take_lead(&mut self, situation: &Situation) {
        let Some(lead) = self.new_lead(situation) else { return };
        let (task, old) = (self.state.task, self.state.lead.as_ref());
        let is_bound = old.is_some_and(|it| match it.kind {
            LeadKind::Body => lead.kind != LeadKind::Glimpse,
            LeadKind::Clue | LeadKind::Order => {
                matches!(lead.kind, LeadKind::Clue | LeadKind::Noise | LeadKind::Trail)
            }
            _ => !lead.is_evidence() && lead.kind != LeadKind::Trail && lead.age >= it.age,
        });
        if is_bound || (task == Task::Investigate && self.is_taken(&lead, situation)) {
            // Evidence is found only once, so it waits its turn.
            self.state.found = Some(lead).filter(Lead::is_evidence);
            return;
        }
        let is_elsewhere = old.is_none_or(|it| it.position.distance(lead.position) > BESIDE);
        if lead.is_evidence() && !lead.actor.is_some_and(|it| self.state.evidence.contains(&it)) {
            self.state.evidence.extend(lead.actor);
            self.say(Line::Evidence, lead.position, situation);
        }
        if lead.kind == LeadKind::Body {
            self.state.wary_for = self.settings.wary_time;
        }
        if is_elsewhere {
            self.put_off_clue();
        }
        if task == Task::Investigate && is_elsewhere {
            (self.state.timer, self.state.stood) = (0.0, None);
        }
        self.state.lead = Some(lead);
    }

    /// Stops and looks, and then goes to see unless a mate does.
    fn notice(&mut self, situation: &Situation) {
        let Some(lead) = self.state.lead.clone() else { return self.return_to_patrol() };
        self.stand(Some(lead.heard_from.unwrap_or(lead.position)));
        if !self.may_change(Task::Investigate) {
            return;
        }
        let has_stared = self.state.timer > LONGEST_STARE;
        if self.is_taken(&lead, situation) {
            if lead.age > LEAST_STAY || has_stared {
                self.finish_lead();
                self.return_to_patrol();
            }
        } else if has_stared || !Self::is_nearer_a_mate(&lead, situation) {
            self.change_to(Task::Investigate);
            if !lead.is_evidence() {
                self.say(Line::Investigating, lead.position, situation);
            }
        }
    }

    /// Walks to the lead, and looks about there.
    fn look_into(&mut self, situation: &mut Situation) {
        let Some(lead) = self.state.lead.clone() else { return self.return_to_patrol() };
        let stop = if lead.kind == LeadKind::Trail { BESIDE / 2.0 } else { BESIDE };
        let is_there = self.state.stood.is_some()
            || self.state.timer > LONGEST_WALK
            || self.walk(lead.position, self.settings.search_speed, stop, situation);
        if is_there && self.state.stood.is_none() {
            self.events.push(GuardEvent::Arrived { location: lead.position });
        }
        if !is_there
            || !self.look_about(lead.position, LOOK_ABOUT, situation)
            || !self.may_change(Task::Patrol)
        {
            return;
        }
        let was_quarry = |guard: &Guard| guard.state.quarry == lead.actor;
        if lead.kind == LeadKind::Body
            && !was_quarry(self)
            && !situation.mates().any(|it| was_quarry(it.guard))
        {
            self.begin_search(None, lead.position, situation);
            return self.change_to(Task::Search);
        } else if !lead.is_evidence() {
            self.say(Line::Nothing, lead.position, situation);
        }
        self.finish_lead();
        self.return_to_patrol();
    }

    pub(super) fn return_to_patrol(&mut self) {
        if self.may_change(Task::Patrol) {
            self.state.lead = None;
            self.change_to(Task::Patrol);
        }
    }

    /// Returns whether the guard is within `stop` metres of the goal, or as near as it can get.
    pub(super) fn walk(
        &mut self,
        goal: Vec3,
        speed: f32,
        stop: f32,
        situation: &Situation,
    ) -> bool {
        let is_there = self.walker.go(goal, stop, &situation.body);
        let speed = if is_there { 0.0 } else { speed };
        self.order = Order { goal: Some(goal).filter(|_| !is_there), speed, look_at: None };
        is_there
    }

    pub(super) fn stand(&mut self, look_at: Option<Vec3>) {
        self.walker.stop();
        self.order = Order { goal: None, speed: 0.0, look_at };
    }

    /// Stands, and looks toward a point and then to each side. Returns whether `seconds` are up.
    pub(super) fn look_about(&mut self, toward: Vec3, seconds: f32, situation: &Situation) -> bool {
        let Situation { body, .. } = situation;
        let stood = *self.state.stood.get_or_insert(0.0);
        let ahead = self.walker.last_way.or((toward - body.feet).with_y(0.0).try_normalize());
        self.stand(Some(body.feet + glance(ahead.unwrap_or(body.facing), stood, body.is_side_on)));
        stood >= seconds
    }
}

/// The offset to what a guard looks at, this many seconds after it began to look about.
pub(super) fn glance(ahead: Vec3, seconds: f32, is_side_on: bool) -> Vec3 {
    const DEGREES: [f32; 4] = [0.0, 75.0, -75.0, 160.0];
    const EACH: f32 = 1.2;
    const METRES: f32 = 3.0;
    let turn = (seconds / EACH) as usize;
    let degrees =
        if is_side_on { 180.0 * (turn % 2) as f32 } else { DEGREES[turn % DEGREES.len()] };
    Quat::from_rotation_y(degrees.to_radians()) * ahead * METRES
}
