//! A recording of coverage as bytes.

use super::SaveError;
use super::envelope::{Stored, open, seal};
use crate::coverage::Recording;

impl Stored for Recording {
    const MAGIC: [u8; 4] = *b"APSc";
    const VERSION: u32 = 1;
}

impl Recording {
    /// The recording, for `from_bytes`.
    pub fn to_bytes(&self) -> Result<Vec<u8>, SaveError> {
        seal(self)
    }

    /// Reads and checks a recording.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        let recording = Some(open::<Self>(bytes)?).filter(Self::is_sound);
        recording.ok_or_else(|| SaveError::Corrupted("its cells do not fit together".into()))
    }
}
