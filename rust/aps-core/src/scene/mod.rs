//! The level as the senses see it: targets, eyes, light and weather.

mod conditions;
mod deck;
mod eyes;
mod hiding;
mod regard;
mod registry;
mod relations;
mod target;
mod trails;

use conditions::LocalConditions;
pub use conditions::{
    Atmosphere, Beam, Conditions, Glow, Lamp, LampPlace, Volume, VolumeSettings, VolumeShape,
};
pub(crate) use conditions::{Beams, Lamps, LightCache, LightMeter, LitPatch};
pub(crate) use deck::{Carry, Deck};
pub use eyes::{Axis, EyeDirection, EyeMount, EyeSettings, Socket};
pub(crate) use eyes::{EYE_LEVEL, Eyes};
use glam::Vec3;
pub use hiding::HidingSpot;
pub(crate) use hiding::HidingSpots;
pub use regard::Identity;
pub(crate) use regard::{Attitudes, Regard, Viewer};
pub(crate) use registry::{Nearby, Registry, SETTLING_TICKS};
pub use relations::Relations;
pub use target::{Anatomy, BodyPart, Bone, Floor, Humanoid, Sample, Shapes, TargetSettings};
pub(crate) use target::{
    BODY_RADIUS, Figure, Footing, InnerCapsule, Motion, Points, Ride, SavedStrides, Target,
};
pub(crate) use trails::{Mark, SavedTrails, Trails};
pub use trails::{TrailSenses, TrailSettings};

use crate::base::{ActorId, Name, ObjectId, Pose, SpaceId};
use crate::physics::{LineEnd, Physics};

/// The host's level. Only ever called on the thread that runs the tick.
pub trait Scene: Physics {
    /// The first of the object's tags that starts with `prefix`.
    fn tag_starting_with(&mut self, object: ObjectId, prefix: &str) -> Option<Name>;

    /// An actor's position, or `None` if the actor has left the game.
    fn position(&mut self, actor: ActorId) -> Option<Vec3>;

    /// Lists every lamp.
    fn lamp_places(&mut self, places: &mut Vec<LampPlace>);

    /// A number that grows whenever a lamp enters the level.
    fn lamp_arrivals(&self) -> u64;

    /// A lamp as it is now, if it is switched on.
    fn lamp(&mut self, id: ObjectId) -> Option<Lamp>;

    /// A target's current shape.
    fn anatomy(&mut self, actor: ActorId) -> Option<Anatomy>;

    /// The current position of one of a target's bones.
    fn bone(&mut self, actor: ActorId, bone: Bone) -> Option<Vec3>;

    /// The direction that sunlight travels in, if the level has a sun.
    fn sun_direction(&mut self, space: SpaceId) -> Option<Vec3>;
}

/// What a sense may read while it runs.
pub(crate) struct Surroundings<'a> {
    pub scene: &'a mut dyn Scene,
    pub atmosphere: &'a Atmosphere,
    pub lamps: &'a mut Lamps,
    pub tick: u64,
}

impl<'a> Surroundings<'a> {
    pub fn new(
        scene: &'a mut dyn Scene,
        atmosphere: &'a Atmosphere,
        lamps: &'a mut Lamps,
        tick: u64,
    ) -> Self {
        Self { scene, atmosphere, lamps, tick }
    }
}

/// Where an AI's senses are, and the conditions there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Observer {
    pub actor: ActorId,
    pub space: SpaceId,
    /// The AI's ears and nose are at this point too.
    pub eyes: Pose,
    /// The point inside the body that the eyes lean out from. Cleared after the check for walls.
    pub neck: Option<Vec3>,
    pub conditions: LocalConditions,
}

impl Observer {
    pub fn end(&self) -> LineEnd {
        LineEnd::of(self.actor, self.eyes.position)
    }

    /// The vector from the AI to the middle of a target.
    pub fn offset_to(&self, target: &mut Target, around: &mut Surroundings) -> Vec3 {
        target.figure(around.scene, around.tick).middle - self.eyes.position
    }
}
