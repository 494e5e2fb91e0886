//! Read-only copies of what an AI knows. They do not change as the game goes on.

mod belief;
mod episode;
mod explanation;
mod memory;
mod player_model;

pub use belief::APSBelief;
pub use episode::APSEpisode;
pub use explanation::APSExplanation;
pub use memory::{APSMemory, APSPlaceSubject};
pub use player_model::APSPlayerModel;
