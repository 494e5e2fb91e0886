//! What all senses share. Each sense has its own file, and turns the world into [`Reading`]s.

pub(crate) mod vision;

use glam::Vec3;

use crate::{ActorId, Conditions, LossReason, Scene};

/// A reading counts from here up.
pub(crate) const ACTIVE: f32 = 0.02;

/// A way of perceiving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// Sight.
    Vision,
    /// A tip-off from the game.
    Report,
}

impl Sense {
    /// The senses that APS brings.
    pub const BUILT_IN: [Self; 2] = [Self::Vision, Self::Report];

    /// The name that games know it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vision => "vision",
            Self::Report => "report",
        }
    }

    /// Why a target is lost when this sense falls silent and has no better account.
    pub(crate) fn loss_reason(self) -> LossReason {
        match self {
            Self::Vision | Self::Report => LossReason::SensorDropout,
        }
    }
}

/// The settings that every sense has. Each sense's resource documents them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct SenseSettings {
    pub weight: f32,
    pub interval: f32,
    pub max_range: f32,
    pub rise_rate: f32,
    pub grace_time: f32,
    pub direct_cut: bool,
    pub decay_multiplier: f32,
}

impl SenseSettings {
    /// What a sense has unless it says otherwise.
    pub(crate) const USUAL: Self = Self {
        weight: 1.0,
        interval: 0.1,
        max_range: 0.0,
        rise_rate: 7.0,
        grace_time: 0.5,
        direct_cut: false,
        decay_multiplier: 1.0,
    };

    pub(crate) const REPORT: Self = Self { grace_time: 3.0, ..Self::USUAL };
}

/// What a sense may consult while it runs.
pub(crate) struct Surroundings<'a> {
    pub scene: &'a mut dyn Scene,
    pub conditions: &'a Conditions,
    pub tick: u64,
}

/// How fast a reading lifts confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rise {
    /// At `noticing` while the target is at most suspected, and at the sense's own rate after.
    Gradual {
        noticing: f32,
    },
    AtOnce,
}

/// Where a stimulus places its source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fix {
    pub position: Vec3,
    pub velocity: Vec3,
    /// From 0 to 1. The most precise fix wins.
    pub precision: f32,
}

/// What one sense makes of one subject. It stands until that sense runs again.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub subject: ActorId,
    pub sense: Sense,
    /// Weighted, and not yet capped at 1.
    pub strength: f32,
    pub rise: Rise,
    pub fix: Fix,
    /// The sense's settings when it read, which outlive a change of profile.
    pub rules: SenseSettings,
    pub is_friendly: bool,
    /// No belief update has used it yet.
    pub is_fresh: bool,
    /// A single event, which is spent by the first belief update to use it.
    pub is_pulse: bool,
}

impl Reading {
    pub fn new(
        subject: ActorId,
        sense: Sense,
        rules: &SenseSettings,
        strength: f32,
        fix: Fix,
    ) -> Self {
        Self {
            subject,
            sense,
            strength,
            rise: Rise::Gradual { noticing: rules.rise_rate },
            fix,
            rules: *rules,
            is_friendly: false,
            is_fresh: true,
            is_pulse: false,
        }
    }

    /// The same reading as a single event that raises confidence at once.
    pub fn into_jolt(self) -> Self {
        Self { rise: Rise::AtOnce, is_pulse: true, ..self }
    }

    pub fn is_active(&self) -> bool {
        self.strength >= ACTIVE
    }
}
