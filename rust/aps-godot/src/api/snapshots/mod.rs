//! Read-only copies of what an AI knows. They do not change as the game goes on.

mod belief;
mod explanation;

pub use belief::APSBelief;
pub use explanation::APSExplanation;
