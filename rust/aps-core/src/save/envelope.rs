//! The bytes around a save: a magic number, the format version, the length and a checksum, each
//! four bytes and little-endian, and then MessagePack with named fields.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::SaveError;
use super::format::Save;
use crate::base::limits;

/// Something that games store.
pub(super) trait Stored: Serialize + DeserializeOwned {
    const MAGIC: [u8; 4];
    /// Raise this with any change that an older release could misread.
    const VERSION: u32;
}

impl Stored for Save {
    const MAGIC: [u8; 4] = *b"APSv";
    const VERSION: u32 = 8;
}

const HEADER: usize = 16;

/// Deeper than any save nests, and shallow enough for any stack.
const MAX_DEPTH: usize = 32;

pub(super) fn seal<T: Stored>(save: &T) -> Result<Vec<u8>, SaveError> {
    let body =
        rmp_serde::to_vec_named(save).map_err(|error| SaveError::Corrupted(error.to_string()))?;
    if HEADER + body.len() > limits::SAVE_BYTES {
        return Err(SaveError::TooLarge);
    }
    let header = [
        T::MAGIC,
        T::VERSION.to_le_bytes(),
        (body.len() as u32).to_le_bytes(),
        crc32fast::hash(&body).to_le_bytes(),
    ];
    Ok([header.as_flattened(), &body].concat())
}

/// Decodes a save. Nothing is allocated until the checksum has been verified.
pub(super) fn open<T: Stored>(bytes: &[u8]) -> Result<T, SaveError> {
    match bytes.len() {
        0 => return Err(SaveError::Empty),
        length if length > limits::SAVE_BYTES => return Err(SaveError::TooLarge),
        length if !T::MAGIC.starts_with(&bytes[..length.min(T::MAGIC.len())]) => {
            return Err(SaveError::NotASave);
        }
        _ => {}
    }
    let (header, body) = bytes.split_first_chunk::<HEADER>().ok_or(SaveError::CutOff)?;
    let [_, version, length, checksum] =
        std::array::from_fn(|index| u32::from_le_bytes(header.as_chunks().0[index]));
    if version > T::VERSION {
        return Err(SaveError::Newer(version));
    }
    if body.len() < length as usize && crc32fast::hash(body) != checksum {
        return Err(SaveError::CutOff);
    }
    if version == 0 || body.len() != length as usize || crc32fast::hash(body) != checksum {
        return Err(SaveError::Corrupted("its header does not match its contents".into()));
    }
    let mut reader = rmp_serde::Deserializer::from_read_ref(body);
    reader.set_max_depth(MAX_DEPTH);
    // The reader's message may quote the save, which can be long.
    T::deserialize(&mut reader)
        .map_err(|error| SaveError::Corrupted(error.to_string().chars().take(120).collect()))
}
