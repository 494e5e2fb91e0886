//! The colours that every debug view shares.

use super::Mark;
use crate::sketch::Tint;
use crate::{Event, State};

pub(super) const SOUND: Tint = Tint::hex(0x5fe0e6);

impl State {
    /// Its colour in every debug view.
    pub fn tint(self) -> Tint {
        Tint::hex(match self {
            Self::Undetected | Self::Expired => 0x9cc2f5,
            Self::Suspected => 0xffc94d,
            Self::Detected => 0xff8a4d,
            Self::Tracked => 0xff5a5f,
            Self::Lost => 0xc792ff,
            Self::Remembered => 0xb3aacb,
        })
    }
}

impl Mark {
    /// The colour of the state that it tells of, or else of what was sensed.
    pub fn tint(&self) -> Tint {
        match self.event {
            Event::Suspect { .. } | Event::Telegraph { .. } => State::Suspected.tint(),
            Event::Detect { .. } => State::Detected.tint(),
            Event::Track { .. } => State::Tracked.tint(),
            Event::Lost { .. } | Event::SightLost { .. } => State::Lost.tint(),
            Event::Remember { .. } => State::Remembered.tint(),
            Event::Forget { .. } | Event::AllClear => State::Undetected.tint(),
            Event::PlaceChanged { state, .. } => state.tint(),
            _ => SOUND,
        }
    }
}
