//! The rules of perception, tested through the core's public face. Every expected value is worked
//! out from the formulas in the manual.

mod conditions;
mod confidence;
mod contact;
mod hearing;
mod level;
mod mind;
mod nearness;
mod properties;
mod sim;
mod states;
mod vision;
