//! The rules of perception, tested through the core's public face. Every expected value is worked
//! out from the formulas in the manual.

mod confidence;
mod level;
mod mind;
mod properties;
mod sim;
mod states;
mod vision;
