//! The calls that members are making. Only a member's own senses start or renew one, so a call
//! never causes another.

use std::collections::VecDeque;

use glam::Vec3;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Pace, SquadEvent};
use crate::ai::Ai;
use crate::base::{ActorId, AiKey, Name, has_run};
use crate::belief::CONTACT_TIME;
use crate::senses::KnownEvidence;

/// Seconds between the repeats of a call.
pub(super) const REPEAT: f32 = 0.5;

/// Two ages within this many seconds are of one sighting.
pub(super) const SAME_SIGHTING: f32 = 0.005;

/// One member's call about one target or piece of evidence.
#[derive(Clone)]
pub(crate) struct Call {
    /// The evidence's tag, or empty for a target.
    pub tag: Name,
    /// What the caller last perceived, and how many seconds ago.
    pub position: Vec3,
    pub velocity: Vec3,
    pub age: f32,
    /// Seconds until the call gets through, or `None` once it has.
    pub wait: Option<f32>,
    /// Seconds since the caller's own senses detected the target.
    pub quiet: f32,
    /// The caller's last sighting has been passed on.
    pub is_sent: bool,
}

impl Call {
    pub(super) fn of_evidence(tag: Name, position: Vec3, delay: f32) -> Self {
        Self { tag, ..Self::of_target(position, 0.0, delay) }
    }

    fn of_target(position: Vec3, age: f32, delay: f32) -> Self {
        let (tag, velocity) = Default::default();
        Self { tag, position, velocity, age, wait: Some(delay), quiet: 0.0, is_sent: false }
    }
}

/// A call that is to be passed on now.
pub(super) struct Due {
    pub caller: AiKey,
    pub target: ActorId,
    pub call: Call,
}

#[derive(Clone, Default)]
pub(crate) struct Calls {
    pub open: IndexMap<(AiKey, ActorId), Call, FxBuildHasher>,
    /// All calls repeat together, so that a member gets one report however many others see a target.
    pub since_repeat: f32,
    /// The evidence that every member has been told of.
    pub evidence: KnownEvidence,
}

impl Calls {
    /// Starts or renews a call for each hostile that the member's own senses detect.
    pub(super) fn listen(
        &mut self,
        member: AiKey,
        ai: &Ai,
        lag: f32,
        delay: f32,
        events: &mut VecDeque<SquadEvent>,
    ) {
        let witnessed = ai.mind().beliefs().iter().filter(|belief| belief.news.is_witness);
        for belief in witnessed.filter(|belief| !belief.is_friendly && !belief.is_removed) {
            let (Some(target), Some(fix)) = (belief.subject.actor(), belief.news.own_fix) else {
                continue;
            };
            let (age, velocity) = (fix.age + lag, belief.steady_velocity());
            let call = self.open.entry((member, target)).or_insert_with(|| {
                events.push_back(SquadEvent::CallStarted { member, target });
                Call { velocity, ..Call::of_target(fix.position, age, delay) }
            });
            call.quiet = 0.0;
            // A scent is called in once, or the members who are told would never start to search.
            if age < call.age - SAME_SIGHTING && (call.wait.is_some() || belief.is_in_contact()) {
                (call.position, call.velocity) = (fix.position, velocity);
                (call.age, call.is_sent) = (age, false);
            }
        }
    }

    /// Starts a call about evidence.
    pub(super) fn start(
        &mut self,
        member: AiKey,
        target: ActorId,
        call: Call,
        events: &mut VecDeque<SquadEvent>,
    ) {
        // The member may have been calling in the same actor while it was alive.
        if self.open.insert((member, target), call).is_some_and(|old| old.wait.is_some()) {
            events.push_back(SquadEvent::CallEnded { member, target, got_through: false });
        }
        events.push_back(SquadEvent::CallStarted { member, target });
    }

    /// Lets `seconds` pass, and returns the calls that are due. `caller` gives a member that is still
    /// able to call.
    pub(super) fn advance<'a>(
        &mut self,
        seconds: f32,
        pace: Pace,
        caller: impl Fn(AiKey) -> Option<&'a Ai>,
        events: &mut VecDeque<SquadEvent>,
    ) -> Vec<Due> {
        let repeats = has_run(self.since_repeat + seconds, REPEAT);
        self.since_repeat = if repeats { 0.0 } else { self.since_repeat + seconds };
        let mut due = Vec::new();
        self.open.retain(|&(member, target), call| {
            if pace == Pace::RunningInPause && caller(member).is_some_and(|ai| !ai.is_awake()) {
                return true;
            }
            (call.age, call.quiet) = (call.age + seconds, call.quiet + seconds);
            if call.wait.is_none() && !repeats {
                return true;
            }
            let is_evidence = !call.tag.is_empty();
            let knows = |ai: &Ai| {
                ai.mind()
                    .belief(target)
                    .is_some_and(|it| it.news.own_fix.is_some() && !it.is_removed)
            };
            let ai = caller(member).filter(|ai| is_evidence || knows(ai));
            if let Some(wait) = &mut call.wait {
                *wait -= seconds;
                if ai.is_some() && !has_run(0.0, *wait) {
                    return true;
                }
                call.wait = None;
                events.push_back(SquadEvent::CallEnded {
                    member,
                    target,
                    got_through: ai.is_some(),
                });
            }
            if ai.is_some() && !std::mem::replace(&mut call.is_sent, true) {
                due.push(Due { caller: member, target, call: call.clone() });
            }
            ai.is_some() && !is_evidence && !has_run(call.quiet, CONTACT_TIME)
        });
        due
    }
}
