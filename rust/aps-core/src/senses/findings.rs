//! What an AI has found out about actors, apart from its beliefs.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::disguise::{KnownDisguises, SavedKnownDisguises};
use super::trail::{SavedTrailPoints, TrailPoints};
use crate::base::{ActorId, limits, shift_fields};
use crate::model::saved::*;

#[derive(Clone, Default)]
pub(crate) struct Findings {
    pub disguises: KnownDisguises,
    pub evidence: KnownEvidence,
    pub trails: TrailPoints,
}

impl Findings {
    pub fn retain(&mut self, is_kept: impl Fn(ActorId) -> bool) {
        self.disguises.retain(&is_kept);
        self.evidence.retain(&is_kept);
        self.trails.retain(&is_kept);
    }
}

/// Dead bodies and clues that are no longer news, oldest first.
#[derive(Clone, Default)]
pub(crate) struct KnownEvidence {
    actors: IndexSet<ActorId, FxBuildHasher>,
}

impl KnownEvidence {
    pub fn iter(&self) -> impl Iterator<Item = ActorId> {
        self.actors.iter().copied()
    }

    pub fn contains(&self, evidence: ActorId) -> bool {
        self.actors.contains(&evidence)
    }

    pub fn retain(&mut self, is_kept: impl Fn(ActorId) -> bool) {
        self.actors.retain(|&actor| is_kept(actor));
    }

    pub fn remove(&mut self, evidence: ActorId) {
        self.actors.shift_remove(&evidence);
    }

    /// Returns whether the evidence is new.
    pub fn add(&mut self, evidence: ActorId) -> bool {
        let is_new = self.actors.insert(evidence);
        if self.actors.len() > limits::EVIDENCE {
            self.actors.shift_remove_index(0);
        }
        is_new
    }
}

records! {
    SavedFindings for Findings {
        disguises: SavedKnownDisguises,
        evidence: SavedKnownEvidence,
        trails: SavedTrailPoints,
    }
    SavedKnownEvidence for KnownEvidence { actors: SavedList<Object, { limits::EVIDENCE }> }
}

shift_fields!(Findings: trails);
