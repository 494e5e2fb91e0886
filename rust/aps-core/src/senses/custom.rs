//! A game's own senses. The core asks, and the host's scripts answer.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::{Found, Observer, Sense, SenseSettings, Surroundings};
use crate::target::Target;
use crate::{ActorId, AiKey, Blocker, Name};

const PRECISION: f32 = 0.5;

/// `APSCustomSense` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct CustomSettings {
    pub sense_name: Name,
    pub sense: SenseSettings,
}

impl Default for CustomSettings {
    fn default() -> Self {
        Self {
            sense_name: Name::default(),
            sense: SenseSettings { interval: 0.2, max_range: 20.0, ..SenseSettings::USUAL },
        }
    }
}

/// What a custom sense needs its script to say: how strongly this AI senses this target.
#[derive(Clone, Debug)]
pub struct Question {
    /// Who is sensing.
    pub ai: AiKey,
    /// With which sense.
    pub sense: Sense,
    /// Whom.
    pub target: ActorId,
    pub(crate) found: Found,
}

/// Places a target for a question, if it is in range.
pub(crate) fn locate(
    settings: &SenseSettings,
    observer: &Observer,
    target: &mut Target,
    around: &mut Surroundings,
) -> Result<Found, Blocker> {
    let distance = observer.offset_to(target, around).length();
    (distance < settings.max_range)
        .then(|| Found::at(target, distance, PRECISION))
        .ok_or(Blocker::OutOfRange)
}

/// Keeps a name for good. A game has a handful, and this lets a `Sense` be copied freely.
pub(super) fn intern(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    names.get(name).copied().unwrap_or_else(|| {
        let name = &*name.to_owned().leak();
        names.insert(name);
        name
    })
}
