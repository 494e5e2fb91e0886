//! The senses and beliefs of APS, with no engine in sight.
//!
//! A host keeps one [`World`], tells it where everyone is, and runs its tick. The world looks back
//! at the level only through the [`Scene`] trait, and answers with [`Event`]s. It owns its clock,
//! and gives the same events on any number of threads. `docs/architecture.md` walks through a tick.
//!
//! Units are metres, seconds and degrees. Y is up and -Z is forward.

mod advice;
mod ai;
mod belief;
mod budget;
mod clock;
mod conditions;
mod curve;
pub mod debug;
mod event;
mod explain;
mod eyes;
mod geometry;
mod grid;
mod ids;
pub mod limits;
mod loudest;
mod memory;
mod mind;
pub mod nav;
mod prefetch;
mod profile;
pub mod query;
mod save;
mod scene;
pub mod search;
mod senses;
mod shift;
mod sight_line;
pub mod sketch;
mod slab;
mod target;
mod walls;
mod workers;
mod world;

pub use ai::{Ai, Identity};
pub use belief::{Belief, BeliefSettings, Loss, LossReason, State};
pub use budget::Budget;
pub use conditions::{Atmosphere, Beam, Conditions, Lamp, Volume, VolumeSettings, VolumeShape};
pub use curve::Curve;
pub use event::Event;
pub use explain::{Blocker, Check, Explanation, Factor};
pub use eyes::{Axis, EyeDirection, EyeMount, EyeSettings, Socket};
pub use geometry::{Bounds, Pose};
pub use glam;
pub use ids::{ActorId, AiKey, BodyId, Name, ObjectId, SpaceId};
pub use memory::{Episode, Memory, MemorySettings, MemorySubject, Note, PlayerModel, Store};
pub use mind::{Awareness, Mind, Threat};
pub use prefetch::prefetch;
pub use profile::{Profile, Quality};
pub use save::{Loaded, Names, SaveError};
pub use scene::{Hit, Ray, Scene};
pub use senses::custom::{CustomName, CustomSettings, Question};
pub use senses::damage::{Damage, DamageSettings};
pub use senses::echolocation::EcholocationSettings;
pub use senses::hearing::{AlertLevel, HearingSettings, Maker, SoundCategory, SoundType};
pub use senses::pain::{PainSettings, PainType};
pub use senses::smell::SmellSettings;
pub use senses::touch::{Agency, Contact, ContactType, Grip, TouchSettings};
pub use senses::vibration::VibrationSettings;
pub use senses::vision::{ConeKind, Outline, VisionSettings};
pub use senses::{Sense, SenseSettings, Subject};
pub use shift::Shift;
pub use slab::Slab;
pub use target::{
    Anatomy, BodyPart, Bone, Floor, Humanoid, Sample, Shapes, Stance, Stature, TargetSettings,
    find_floor,
};
pub use workers::Workers;
pub use world::{Ration, Refusal, World};
