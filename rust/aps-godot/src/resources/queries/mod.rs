//! The resources that describe a query, and its result.

mod context;
mod generators;
mod profile;
mod result;
mod tests;
mod warnings;
pub use context::ContextValue;
pub use generators::APSEqsCustomGenerator;
pub use profile::APSEqsProfile;
pub use result::APSEqsResult;
pub use tests::APSEqsCustomTest;
