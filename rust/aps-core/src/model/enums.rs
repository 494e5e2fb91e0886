//! The enums that games see in signals and getters.

/// How sure an AI is of a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    /// Not noticed.
    #[default]
    Undetected,
    /// Something is there.
    Suspected,
    /// The AI knows who the target is.
    Detected,
    /// The AI is following the target with high confidence.
    Tracked,
    /// The AI has lost the target, and is still looking.
    Lost,
    /// The AI has given up, but has not forgotten the target.
    Remembered,
    /// Forgotten.
    Expired,
}

impl State {
    /// Suspected, Detected or Tracked.
    pub fn is_engaged(self) -> bool {
        matches!(self, Self::Suspected | Self::Detected | Self::Tracked)
    }

    /// Detected or Tracked.
    pub fn is_confirmed(self) -> bool {
        matches!(self, Self::Detected | Self::Tracked)
    }

    /// Lost or Remembered.
    pub fn is_missing(self) -> bool {
        matches!(self, Self::Lost | Self::Remembered)
    }

    /// Anything from Suspected to Remembered.
    pub fn is_known(self) -> bool {
        self.is_engaged() || self.is_missing()
    }
}

/// An AI's awareness, from its highest confidence in any actor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the `APS.AWARENESS_*` constants document each")]
pub enum Awareness {
    #[default]
    Unaware,
    Peripheral,
    Suspicious,
    Alerted,
    FullyAware,
}

/// How dangerous a target seems.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the `APS.THREAT_*` constants document each")]
pub enum Threat {
    #[default]
    None,
    Low,
    Medium,
    High,
    Critical,
}

/// Why a target was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LossReason {
    /// The target went behind something.
    Occluded,
    /// The target left the range or the field of view.
    OutOfRange,
    /// The noise stopped.
    SoundFaded,
    /// The scent faded.
    ScentLost,
    /// Darkness, camouflage, or a sense that simply stopped reading.
    SensorDropout,
    /// The target left the game.
    TargetDestroyed,
}

/// The kinds of contact. When several happen together, the last in this list sets the confidence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ContactType {
    #[default]
    Bump,
    Collision,
    Grab,
    Explosion,
}

/// A target's posture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Stance {
    #[default]
    Standing,
    Crouched,
    Prone,
}

/// How an AI stands toward an actor or a team.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Relation {
    /// Perceived and believed in.
    #[default]
    Hostile,
    /// Perceived, but never believed in.
    Neutral,
    /// As one's own team.
    Friendly,
}

/// What a disguise does to one AI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DisguiseEffect {
    /// The AI is fooled.
    Fools,
    /// The disguise is of a team that is hostile to the AI.
    Hostile,
    /// The wearer is acting suspiciously.
    Suspicious,
    /// The AI knows the wearer in this disguise.
    Known,
    /// The wearer is within the range at which the AI sees through disguises.
    TooNear,
}
