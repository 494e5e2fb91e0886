//! Where and when a level's AIs would notice an intruder, and how one could get through unnoticed.
//!
//! A [`Recorder`] takes a frame four times a second while the game runs. The [`Recording`] that it
//! makes needs no level, so it can be saved and asked later.

mod danger;
mod floor_plan;
mod light_map;
mod recorder;
mod recording;
mod route;
mod shortcuts;
mod sight;
mod standing_room;
mod watcher;

pub(crate) use floor_plan::FloorPlan;
pub use recorder::Recorder;
pub use recording::Recording;
pub use route::{Attempt, Route, Trip};
pub(crate) use watcher::Watcher;

use crate::base::{Name, limits};
use crate::model::Stance;
use crate::senses::vision::ConeSettings;

/// Seconds between two frames of a recording.
pub const FRAME: f32 = 0.25;

/// `APSCoverage` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct CoverageSettings {
    pub team: Name,
    pub body: ConeSettings,
    pub max_range: f32,
    pub cell_size: f32,
    pub navigation_layers: u32,
}

impl Default for CoverageSettings {
    fn default() -> Self {
        Self {
            team: Name::default(),
            body: ConeSettings::default(),
            max_range: 200.0,
            cell_size: 0.5,
            navigation_layers: 1,
        }
    }
}

/// The stances that a recording has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Posture {
    Standing,
    Crouched,
}

impl TryFrom<Stance> for Posture {
    type Error = CoverageError;

    fn try_from(stance: Stance) -> Result<Self, CoverageError> {
        match stance {
            Stance::Standing => Ok(Self::Standing),
            Stance::Crouched => Ok(Self::Crouched),
            Stance::Prone => Err(CoverageError::Prone),
        }
    }
}

/// Why there is no recording, or no answer from one.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum CoverageError {
    #[error("seconds must be over 0 and at most {most}, not {0}", most = limits::RECORDED_SECONDS)]
    Duration(f64),
    #[error(
        "{0} cells for {1} seconds are over the limit of {cells} cells, and of {product} cells times seconds; raise cell_size, lower max_range or record for less time",
        cells = limits::RECORDED_CELLS,
        product = limits::RECORDED_CELL_SECONDS
    )]
    TooLarge(u64, f32),
    #[error("no navmesh is within max_range of this node, on its navigation_layers")]
    NoFloor,
    #[error("the route's {0} is not on the recorded navmesh; move it onto the floor")]
    OffFloor(&'static str),
    #[error("a recording has no prone stance; lower crouched_height, and ask about crouching")]
    Prone,
}
