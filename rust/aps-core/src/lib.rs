//! The senses and beliefs of APS, with no engine in sight.
//!
//! A host keeps one [`World`], tells it where everyone is, and runs its tick. The world looks back
//! at the level only through the [`Scene`] trait, and answers with [`Event`]s. It owns its clock,
//! and gives the same events on any number of threads. `docs/architecture.md` walks through a tick.
//!
//! Units are metres, seconds and degrees. Y is up and -Z is forward.

mod ai;
mod belief;
mod clock;
mod curve;
mod event;
mod explain;
mod eyes;
mod geometry;
mod grid;
mod ids;
mod light;
pub mod limits;
mod mind;
mod profile;
mod scene;
mod senses;
mod sight_line;
mod target;
mod workers;
mod world;

pub use ai::{Ai, Identity};
pub use belief::{Belief, BeliefSettings, Loss, LossReason, State};
pub use curve::Curve;
pub use event::Event;
pub use explain::{Blocker, Check, Explanation, Factor};
pub use eyes::{Axis, EyeDirection, EyeMount, EyeSettings, Socket};
pub use geometry::{Bounds, Pose};
pub use glam;
pub use ids::{ActorId, AiKey, BodyId, Name, ObjectId, SpaceId};
pub use light::Conditions;
pub use mind::{Awareness, Mind, Threat};
pub use profile::{Profile, Quality};
pub use scene::{Hit, Ray, Scene};
pub use senses::vision::VisionSettings;
pub use senses::{Sense, SenseSettings};
pub use target::{Anatomy, BodyPart, Bone, Sample, Shapes, Stance, TargetSettings};
pub use workers::Workers;
pub use world::{Refusal, World};
