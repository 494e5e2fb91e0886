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

use std::rc::Rc;

use conditions::LocalConditions;
pub use conditions::{
    Atmosphere, Beam, Blend, Canvas, CanvasItem, CanvasLight, Conditions, Glow, Lamp, LampPlace,
    Volume, VolumeSettings, VolumeShape,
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

    /// Where a 2D actor is drawn, or with `None` where a target of that world would be.
    fn canvas_item(&mut self, _space: SpaceId, _actor: Option<ActorId>) -> CanvasItem {
        CanvasItem::default()
    }

    /// The light on the whole of a 2D canvas.
    fn canvas(&mut self, _canvas: u64) -> Rc<Canvas> {
        Rc::default()
    }

    /// Whether a 2D light occluder of this mask is on the line from a light to an item.
    fn is_shaded(&mut self, _line: [Vec3; 2], _mask: u32, _item: &CanvasItem) -> bool {
        false
    }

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
    /// The world is 2D and seen from the side, so up is -Z.
    pub is_side_on: bool,
}

impl Observer {
    pub fn up(&self) -> Vec3 {
        if self.is_side_on { Vec3::NEG_Z } else { Vec3::Y }
    }

    pub fn end(&self) -> LineEnd {
        LineEnd::of(self.actor, self.eyes.position)
    }

    /// The vector from the AI to the middle of a target.
    pub fn offset_to(&self, target: &mut Target, around: &mut Surroundings) -> Vec3 {
        target.figure(around.scene, around.tick).middle - self.eyes.position
    }
}
