//! Something that can be perceived.

mod figure;
mod footing;
mod humanoid;
mod motion;
mod shapes;
mod strides;

pub use figure::{Anatomy, BodyPart, Bone, Sample};
pub(crate) use figure::{Figure, Points};
pub use footing::Floor;
pub(crate) use footing::{Footing, Ride};
use glam::Vec3;
pub use humanoid::Humanoid;
pub(crate) use motion::Motion;
pub use shapes::Shapes;
pub(crate) use shapes::{BODY_RADIUS, InnerCapsule};

pub(crate) use strides::SavedStrides;

use super::{Observer, Scene};
use crate::base::{ActorId, Name, SpaceId, shift_fields};
use crate::model::{Stance, Stature};
use crate::scene::{Beams, LightCache};

/// What the game says about a target. `APSTarget` documents the fields that it exports.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct TargetSettings {
    pub team: Name,
    pub place_tag: Name,
    pub disguise_team: Name,
    pub is_suspicious: bool,
    pub visibility_multiplier: f32,
    pub light_level_override: f32,
    /// `None` when there is no posture to read.
    pub stance: Option<Stance>,
    /// A bare target has no `APSTarget`, so each observer chooses the sample points.
    pub is_bare: bool,
    /// The target walks, so it comes back down after a jump.
    pub is_grounded: bool,
    /// The target is in a 2D world that is seen from the side.
    pub is_side_on: bool,
}

impl TargetSettings {
    /// Whether the target is a thing, such as a clue or a door, and not a character.
    pub fn is_place(&self) -> bool {
        !self.place_tag.is_empty()
    }
}

impl Default for TargetSettings {
    fn default() -> Self {
        Self {
            team: Name::default(),
            place_tag: Name::default(),
            disguise_team: Name::default(),
            is_suspicious: false,
            visibility_multiplier: 1.0,
            light_level_override: -1.0,
            stance: None,
            is_bare: false,
            is_grounded: false,
            is_side_on: false,
        }
    }
}

pub(crate) struct Target {
    pub actor: ActorId,
    /// Counts up as targets are added. Targets are perceived in this order.
    pub serial: u64,
    pub settings: TargetSettings,
    pub space: SpaceId,
    pub position: Vec3,
    pub motion: Motion,
    pub footing: Footing,
    /// Ticks left until walls that entered the level with this target have collision.
    pub settling: u8,
    pub light: LightCache,
    pub beams: Beams,
    /// Whether the target was a place on the last tick, if it has had one.
    pub was_place: Option<bool>,
    /// The target has been something other than a place.
    pub has_lived: bool,
    /// The team, and whether the target was a place, at the last call to `note_team`.
    noted_team: (Name, bool),
    figure: Figure,
    /// The tick on which `figure` was read.
    figure_tick: Option<u64>,
}

impl Target {
    pub fn new(actor: ActorId, serial: u64) -> Self {
        Self {
            actor,
            serial,
            settings: TargetSettings::default(),
            space: SpaceId::default(),
            position: Vec3::ZERO,
            motion: Motion::default(),
            footing: Footing::default(),
            settling: 0,
            light: LightCache::default(),
            beams: Beams::default(),
            was_place: None,
            has_lived: false,
            noted_team: Default::default(),
            figure: Figure::default(),
            figure_tick: None,
        }
    }

    /// A still, default target with its feet at a place, which lasts for one tick.
    pub fn imagined(
        actor: ActorId,
        observer: &Observer,
        feet: Vec3,
        stance: Stance,
        tick: u64,
    ) -> Self {
        let space = observer.space;
        let figure = Figure::imagined(observer, feet, stance.height());
        Self {
            settings: TargetSettings { stance: Some(stance), ..TargetSettings::default() },
            space,
            position: feet,
            figure,
            figure_tick: Some(tick),
            ..Self::new(actor, 0)
        }
    }

    /// Whether the target's team has changed since the last call.
    pub fn note_team(&mut self) -> bool {
        let (team, is_place) = (&self.settings.team, self.settings.is_place());
        let has_changed = (&self.noted_team.0, self.noted_team.1) != (team, is_place);
        if has_changed {
            self.noted_team = (team.clone(), is_place);
        }
        has_changed
    }

    pub fn stance(&self) -> Stance {
        self.settings.stance.unwrap_or_default()
    }

    /// The target's speed relative to the floor that it stands on.
    pub fn own_speed(&self) -> f32 {
        self.footing.own_velocity(&self.motion).length()
    }

    /// The heights of the target's feet and head when its figure was last read.
    pub fn stature(&self) -> Stature {
        self.figure.stature
    }

    /// The point that range and angle are measured to, from the last figure that was read.
    pub fn first_point(&self) -> Vec3 {
        let offset = self.figure.points.first().map(|&(point, _)| point - self.figure.origin);
        self.position + offset.unwrap_or_default()
    }

    /// The target's points on this tick, read once for all observers.
    pub fn figure(&mut self, scene: &mut dyn Scene, tick: u64) -> &Figure {
        if self.figure_tick != Some(tick) {
            self.figure_tick = Some(tick);
            let anatomy = scene.anatomy(self.actor).unwrap_or_else(|| Anatomy::at(self.position));
            self.figure = Figure::new(scene, self.actor, &anatomy, self.stance(), self.position);
        }
        &self.figure
    }

    /// How far the target's points and beams are from its origin. This only widens the search for nearby
    /// targets, so a value from a few ticks ago is good enough.
    pub fn extent(&mut self, scene: &mut dyn Scene, tick: u64) -> f32 {
        const FRESH_TICKS: u64 = 30;
        if self.figure_tick.is_none() || (tick + self.serial).is_multiple_of(FRESH_TICKS) {
            self.figure(scene, tick);
        }
        self.figure.extent + self.beams.range
    }
}

shift_fields!(Target: position, motion, footing);
