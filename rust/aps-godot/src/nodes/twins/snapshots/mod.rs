//! Read-only copies of what an AI knows. They do not change as the game goes on.

mod belief;
mod heard_sound;
mod history;
mod memory;

pub use belief::APSBelief;
pub use heard_sound::APSHeardSound;
pub use history::{APSEpisode, APSPlayerModel};
pub use memory::{APSMemory, APSPlaceSubject};
