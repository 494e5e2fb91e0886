//! Which sense perceived a target last, and why the sense stopped.

use glam::Vec3;

use super::Evidence;
use super::state::Sensing;
use crate::base::{ActorId, ObjectId, has_run, shift_fields};
use crate::model::{Check, Event, LossReason, Reading, Sense, is_beside};

/// A direct-cut sense still decides the loss if it perceived the target at most this many seconds
/// before the last sense did.
const CUT_MEMORY: f32 = 2.0;

/// What an AI knows at the moment it loses a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loss {
    /// Why the target was lost.
    pub reason: LossReason,
    /// The object that hid the target.
    pub cover: Option<ObjectId>,
    /// The target's direction of movement as a unit vector, or zero if it stood still.
    pub direction: Vec3,
    /// Seconds since the loss.
    pub age: f32,
}

/// The outcome of the failed look that ended a sighting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LossCause {
    pub reason: LossReason,
    pub cover: Option<ObjectId>,
}

impl LossCause {
    /// Why a check missed its target, if it did.
    pub fn of(check: &Check) -> Option<Self> {
        let reason = check.blocker?.loss_reason();
        Some(Self { reason, cover: check.occluder.filter(|_| reason == LossReason::Occluded) })
    }

    pub fn plain(reason: LossReason) -> Self {
        Self { reason, cover: None }
    }
}

/// The sense whose rules decide the loss.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LastSense {
    pub sense: Sense,
    pub grace_time: f32,
    pub direct_cut: bool,
    /// How many seconds longer than this sense any other sense perceived the target.
    pub lag: f32,
}

/// Vision's own tracking of the target, which ends no matter what other senses read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub last_seen: Vec3,
    pub grace_time: f32,
    pub unseen_for: Option<f32>,
}

/// The hiding spot that an AI saw a target get into.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HidIn {
    pub spot: ObjectId,
    pub position: Vec3,
}

/// How the senses are tracking one target.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tracking {
    pub holder: Option<LastSense>,
    /// Seconds since the first update with no sense active.
    pub quiet_for: Option<f32>,
    pub sighting: Option<Sighting>,
    pub miss: Option<LossCause>,
    /// Kept until the target is seen again, or sensed elsewhere.
    pub hid_in: Option<HidIn>,
}

impl Tracking {
    pub fn update(&mut self, evidence: Option<&Evidence>, seconds: f32) {
        if let Some(holder) = &mut self.holder {
            holder.lag += seconds;
        }
        let Some(evidence) = evidence else {
            self.quiet_for = Some(self.quiet_for.map_or(0.0, |quiet| quiet + seconds));
            return;
        };
        let had_let_go = matches!(self.sensing(), Sensing::Silent { .. });
        self.quiet_for = None;
        self.hid_in.take_if(|hid_in| {
            let has_moved =
                |it: &Reading| it.is_fresh && !is_beside(hid_in.position, it.observation.position);
            evidence.iter().any(|reading| reading.sense.is_sight() || has_moved(reading))
        });
        let cutter = evidence.iter().find(|reading| reading.rules.direct_cut);
        let recent_cut =
            self.holder.is_some_and(|holder| holder.direct_cut && has_run(CUT_MEMORY, holder.lag));
        if cutter.is_some() || !recent_cut {
            let Reading { sense, rules, .. } = cutter.unwrap_or(evidence.leader());
            self.holder = Some(LastSense {
                sense: *sense,
                grace_time: rules.grace_time,
                direct_cut: rules.direct_cut,
                lag: 0.0,
            });
        } else if let Some(holder) = self.holder.as_mut().filter(|_| had_let_go) {
            // Sight's short grace is used up, or each later report would lose the target again.
            holder.grace_time = holder.grace_time.max(evidence.leader().rules.grace_time);
        }
    }

    pub(super) fn sensing(&self) -> Sensing {
        match (self.holder, self.quiet_for) {
            (None, _) => Sensing::Silent { direct_cut: false },
            (Some(_), None) => Sensing::Active,
            (Some(holder), Some(quiet)) if has_run(quiet, holder.grace_time) => {
                Sensing::Silent { direct_cut: holder.direct_cut }
            }
            (Some(_), Some(_)) => Sensing::Grace,
        }
    }

    /// Records a look's result. Only the first failure counts: later looks would give away where
    /// the target went while hidden.
    pub fn note_look(&mut self, miss: Option<LossCause>) {
        if miss.is_none() || (self.sighting.is_some() && self.miss.is_none()) {
            self.miss = miss;
        }
    }

    /// Tracks vision alone, and returns `SightLost` when vision's grace time runs out.
    pub fn follow_sight(
        &mut self,
        target: ActorId,
        evidence: Option<&Evidence>,
        seconds: f32,
    ) -> Option<Event> {
        if let Some(seen) = evidence
            .and_then(|evidence| evidence.iter().find(|reading| reading.sense == Sense::Vision))
        {
            self.sighting = Some(Sighting {
                last_seen: seen.observation.position,
                grace_time: seen.rules.grace_time,
                unseen_for: None,
            });
            return None;
        }
        let sighting = self.sighting.as_mut()?;
        let unseen_for =
            *sighting.unseen_for.insert(sighting.unseen_for.map_or(0.0, |unseen| unseen + seconds));
        let last_seen =
            self.sighting.take_if(|sighting| has_run(unseen_for, sighting.grace_time))?.last_seen;
        let LossCause { reason, cover } = self.account_of(Sense::Vision);
        Some(Event::SightLost { target, last_seen, reason, cover })
    }

    /// Why the target would be lost now.
    pub fn account(&self) -> LossCause {
        self.account_of(self.holder.map_or(Sense::Report, |holder| holder.sense))
    }

    fn account_of(&self, sense: Sense) -> LossCause {
        let hiding = |it: HidIn| LossCause { reason: LossReason::Occluded, cover: Some(it.spot) };
        (self.hid_in.filter(|_| sense.is_sight()).map(hiding))
            .or(self.miss.filter(|_| sense == Sense::Vision))
            .unwrap_or(LossCause::plain(sense.loss_reason()))
    }
}

shift_fields!(Sighting: last_seen);
shift_fields!(HidIn: position);
