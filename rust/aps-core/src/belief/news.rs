//! What an AI perceived for itself, what it was only told, and how old each is. Squads use this to
//! keep calls from echoing, and old calls from replacing newer knowledge.

use glam::Vec3;

use super::{Belief, BeliefSettings, Evidence};
use crate::base::{has_run, shift_fields};
use crate::model::{Sense, State};

/// The age of a position that no fresh reading has given, in seconds.
const ANCIENT: f32 = 1e9;

/// Contact outlasts the last reading by at least this many seconds, as when a target runs past a pillar.
pub(crate) const CONTACT_TIME: f32 = 3.0;

/// Where one of the AI's own senses last placed the subject.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnFix {
    pub position: Vec3,
    pub age: f32,
}

/// Ages are in seconds, as of the last belief update.
#[derive(Clone, Debug)]
pub(crate) struct News {
    /// The age of the belief's position.
    pub position_age: f32,
    pub own_fix: Option<OwnFix>,
    /// The age of the newest sighting that was a detection, the AI's own or a caller's.
    pub alarm_age: Option<f32>,
    /// The age of the newest reading, other than a scent, that left the subject suspected or detected.
    pub contact_age: Option<f32>,
    /// The age of the subject's last hit on the AI.
    pub hit_age: Option<f32>,
    /// The confidence rests on a report.
    pub is_hearsay: bool,
    /// The last evidence was a squad's call and nothing else.
    pub is_only_called: bool,
    /// The AI's own senses detect the subject now.
    pub is_witness: bool,
}

impl Default for News {
    fn default() -> Self {
        Self {
            position_age: ANCIENT,
            own_fix: None,
            alarm_age: None,
            contact_age: None,
            hit_age: None,
            is_hearsay: false,
            is_only_called: false,
            is_witness: false,
        }
    }
}

impl News {
    pub(super) fn age(&mut self, seconds: f32) {
        self.position_age += seconds;
        self.own_fix.iter_mut().for_each(|fix| fix.age += seconds);
        let ages = [&mut self.alarm_age, &mut self.contact_age, &mut self.hit_age];
        ages.into_iter().flatten().for_each(|age| *age += seconds);
    }

    /// Takes the evidence of an update that has left the belief in this state, at this confidence.
    pub(super) fn update(
        &mut self,
        evidence: Option<&Evidence>,
        (state, confidence): (State, f32),
        settings: &BeliefSettings,
    ) {
        self.is_witness = false;
        self.is_hearsay &= confidence >= settings.suspect_threshold;
        let Some(evidence) = evidence else { return };
        self.is_only_called = evidence.is_only_a_call();
        for reading in evidence.iter() {
            if reading.sense != Sense::Smell && state.is_engaged() {
                renew(&mut self.contact_age, reading.age());
            }
            if reading.sense == Sense::Damage {
                renew(&mut self.hit_age, 0.0);
            }
        }
        if let Some(report) = evidence.iter().find(|reading| reading.sense == Sense::Report) {
            self.is_hearsay = true;
            report.call_age.into_iter().for_each(|age| renew(&mut self.alarm_age, age));
        }
        let Some(own) = evidence.without_reports() else { return };
        let placed = own.most_precise();
        if placed.is_fresh {
            self.own_fix = Some(OwnFix { position: placed.observation.position, age: 0.0 });
        }
        self.is_hearsay &= own.fused(settings.corroboration_bonus) < settings.detect_threshold;
        if let Some(fix) = self.own_fix.filter(|_| state.is_confirmed() && !self.is_hearsay) {
            self.is_witness = true;
            renew(&mut self.alarm_age, fix.age);
        }
    }

    /// The subject is no longer something to call in, until a sense places it again.
    pub(super) fn end_contact(&mut self) {
        (self.own_fix, self.is_witness) = (None, false);
    }
}

fn renew(known: &mut Option<f32>, age: f32) {
    *known = Some(known.map_or(age, |known| known.min(age)));
}

impl Belief {
    /// Whether the AI still has its subject. Calls are renewed, and a squad stays alarmed and puts off
    /// its search, for just as long as this holds. A scent says where to look, and is never contact.
    pub(crate) fn is_in_contact(&self) -> bool {
        let is_recent = self.news.contact_age.is_some_and(|age| !has_run(age, CONTACT_TIME));
        let is_held_by_scent = self.tracking.holder.is_some_and(|it| it.sense == Sense::Smell);
        (self.state.is_known() && is_recent) || (self.state.is_engaged() && !is_held_by_scent)
    }
}

shift_fields!(OwnFix: position);
shift_fields!(News: own_fix);
