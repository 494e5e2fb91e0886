//! Read-only copies of what an AI knows. They do not change as the game goes on.

mod belief;
mod explanation;
mod heard_sound;
mod history;
mod memory;

pub use belief::APSBelief;
pub use explanation::APSExplanation;
pub use heard_sound::APSHeardSound;
pub use history::{APSEpisode, APSPlayerModel};
pub use memory::{APSMemory, APSPlaceSubject};
