//! A game's own senses. The core asks, and the host's scripts answer.

use std::sync::{LazyLock, Mutex, PoisonError};

use indexmap::IndexSet;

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

/// The name of a custom sense, as a number, so that a [`Sense`] is small and quick to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CustomName(u32);

/// Names are kept for good. A game has a handful.
static NAMES: LazyLock<Mutex<IndexSet<&str>>> = LazyLock::new(Mutex::default);

impl CustomName {
    pub(super) fn new(name: &str) -> Self {
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let known = names.get_index_of(name);
        Self(known.unwrap_or_else(|| names.insert_full(name.to_owned().leak()).0) as u32)
    }

    pub(super) fn as_str(self) -> &'static str {
        NAMES.lock().unwrap_or_else(PoisonError::into_inner)[self.0 as usize]
    }
}
