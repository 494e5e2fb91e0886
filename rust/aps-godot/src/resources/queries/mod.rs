//! The resources that describe a query.

mod context;
mod generators;
mod profile;
mod tests;
mod warnings;
pub use generators::APSEqsCustomGenerator;
pub use profile::APSEqsProfile;
pub use tests::APSEqsCustomTest;
