//! The copy of a navigation map, against worked values and against brute force.

mod changes;
mod costs;
mod joins;
mod level;
mod properties;
mod walks;
