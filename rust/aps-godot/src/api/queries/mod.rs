//! The classes of environment queries.

mod advice;
mod blackboard;
mod context;
mod criteria;
mod generators;
mod node;
mod profile;
mod result;
mod sketch;
mod spots;
mod submitting;
mod tester;

pub use context::Given;
pub use criteria::APSEqsCustomTest;
pub use generators::APSEqsCustomGenerator;
pub use profile::APSEqsProfile;
pub use result::APSEqsResult;
pub use sketch::flash;
pub use spots::{APSCoverPoint, APSSmartObject};
pub use tester::APSEqsQueryTester;
