//! `APSCoverageData`.

use std::sync::{Arc, OnceLock};

use aps_core::coverage::Recording;
use aps_core::save::SaveError;
use godot::prelude::*;

use crate::glue::input::{Checked, or_report_error};

/// A recording that an `APSCoverage` or an `APSCoverage2D` has made.
///
/// It can be several megabytes, so save it to a `.res` file of its own, as the editor does.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct APSCoverageData {
    /// The recording, in APS's own format.
    #[var(get = get_bytes, set = set_bytes, usage_flags = [STORAGE])]
    bytes: PhantomVar<PackedByteArray>,

    /// What was loaded. It is decoded only when a game or the editor asks about it.
    stored: Vec<u8>,
    recording: OnceLock<Checked<Arc<Recording>>>,
    base: Base<Resource>,
}

#[godot_api]
impl APSCoverageData {
    /// The length of the recording, in seconds.
    #[func]
    fn get_duration(&self) -> f32 {
        or_report_error("APSCoverageData.get_duration", || Ok(self.recording()?.seconds()))
    }

    #[func]
    fn get_bytes(&self) -> PackedByteArray {
        match self.recording.get() {
            Some(Ok(recording)) if self.stored.is_empty() => {
                or_report_error("APSCoverageData.bytes", || {
                    recording.to_bytes().map(PackedByteArray::from).map_err(|it| it.to_string())
                })
            }
            _ => self.stored.as_slice().into(),
        }
    }

    #[func]
    fn set_bytes(&mut self, value: PackedByteArray) {
        (self.stored, self.recording) = (value.to_vec(), OnceLock::new());
    }
}

impl APSCoverageData {
    pub fn of(recording: Recording) -> Gd<Self> {
        let mut data = Self::new_gd();
        data.bind_mut().recording = Ok(Arc::new(recording)).into();
        data
    }

    pub fn recording(&self) -> Checked<Arc<Recording>> {
        let problem = |error| match error {
            SaveError::Empty => "the APSCoverageData is empty; record first",
            SaveError::Newer(_) => {
                "the APSCoverageData is of a newer format; update APS to read it"
            }
            _ => "the APSCoverageData is damaged; record again",
        };
        let decode =
            || Recording::from_bytes(&self.stored).map(Arc::new).map_err(|it| problem(it).into());
        self.recording.get_or_init(decode).clone()
    }
}
