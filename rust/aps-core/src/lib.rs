//! The senses and beliefs of APS. This crate does not depend on Godot.
//!
//! A host (the engine side) keeps one [`World`](world::World), tells it where each actor is, and
//! runs its tick. The world reads the level only through the [`Scene`](scene::Scene) trait, and
//! answers with [`Event`](model::Event)s. The world has its own clock, and gives the same events on
//! any number of threads. `docs/architecture.md` walks through a tick.
//!
//! Units are metres, seconds and degrees. Y is up and -Z is forward.

// Each module imports only from those above it. The lint stage reads the order from this list.

pub mod base;

pub mod model;

pub mod physics;

pub mod nav;

pub mod acoustics;

pub mod scene;

pub mod senses;

pub mod belief;

pub mod memory;

pub mod ai;

pub mod search;

pub mod squad;

pub mod guard;

pub mod query;

pub mod coverage;

pub mod world;

pub mod save;

pub mod debug;

pub use glam;
