//! A game's own senses. The core asks, and the host's scripts answer.

use super::sink::Sink;
use super::{Found, SenseRun};
use crate::base::{ActorId, Name};
use crate::model::{Blocker, Check, Factor, Sense, SenseSettings};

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

/// What a custom sense asks its script: how strongly an AI senses this target.
#[derive(Clone, Debug)]
pub struct Question {
    /// The sense that asks.
    pub sense: Sense,
    /// The target, which is in the sense's range.
    pub target: ActorId,
    found: Found,
}

/// Adds a question for each target in range.
pub(super) fn ask(
    sense: Sense,
    run: &mut SenseRun,
    sink: &mut Sink,
    questions: &mut Vec<Question>,
) {
    let Some(settings) = sink.profile().common(sense) else { return };
    sink.scan(
        sense,
        run,
        |observer, target, _, around| {
            let distance = observer.offset_to(target, around).length();
            (distance < settings.max_range)
                .then(|| Found::at(target, distance, PRECISION))
                .ok_or(Blocker::OutOfRange)
        },
        |sink, check, found| match found {
            Ok(found) => questions.push(Question { sense, target: check.subject, found }),
            Err(_) => sink.add_found(check, found, |_, _, _| None),
        },
    );
}

impl Question {
    /// Takes the script's answer, which is 0 or more.
    pub(crate) fn answer(self, strength: f32, sink: &mut Sink) {
        if sink.regard(self.target).is_perceivable() {
            let mut check = Check::new(self.target, self.sense);
            let found = check.multiply(Factor::Strength, strength).map(|()| self.found);
            sink.add_found(check, found, |_, _, _| None);
        }
    }
}
