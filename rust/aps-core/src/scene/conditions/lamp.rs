//! The level's own lights, with the renderer's falloff.

use glam::Vec3;
use smallvec::SmallVec;

use super::{CanvasItem, Glow};
use crate::base::{ANY_SPACE, ActorId, Grid, ObjectId, SpaceId, share_of};
use crate::scene::Scene;

/// A point or spot light that is switched on.
#[derive(Clone, Debug)]
pub struct Lamp {
    /// The lamp's world.
    pub space: SpaceId,
    /// The lamp's position.
    pub position: Vec3,
    /// Energy times luminance. Negative for a light that darkens.
    pub brightness: f32,
    /// The distance at which the light ends.
    pub range: f32,
    /// The exponent of the falloff with distance.
    pub attenuation: f32,
    /// The share of the light that a wall stops. 0 is a lamp that casts no shadows.
    pub shadow_opacity: f32,
    /// Set for a spot light.
    pub beam: Option<Beam>,
    /// Set for a 2D light, whose texture replaces its falloff.
    pub glow: Option<Glow>,
}

/// A spot light's cone.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// The unit vector that the beam shines along.
    pub direction: Vec3,
    /// Degrees from the axis to the edge.
    pub half_angle_deg: f32,
    /// The higher this is, the sooner the beam fades toward its edge.
    pub attenuation: f32,
}

impl Lamp {
    /// The lamp's light on a body of this radius at a point, with nothing in the way.
    pub(super) fn light_at(&self, point: Vec3, radius: f32) -> f32 {
        const NEAREST: f32 = 1e-4;
        if let Some(glow) = &self.glow {
            return self.brightness * glow.share_at(point);
        }
        let distance = point.distance(self.position).max(radius).max(NEAREST);
        self.light_toward(point, distance, distance.powf(-self.attenuation))
    }

    /// How bright the lamp looks to eyes that it shines into. Distance does not dim a light that is
    /// looked at, so this is the light at one metre, anywhere within the lamp's range.
    pub(super) fn glare_at(&self, eyes: Vec3) -> f32 {
        self.beam
            .map_or(0.0, |_| self.light_toward(eyes, eyes.distance(self.position), 1.0).max(0.0))
    }

    fn light_toward(&self, point: Vec3, distance: f32, attenuation: f32) -> f32 {
        let Some(far) = share_of(distance, self.range) else { return 0.0 };
        let direction = (point - self.position).normalize_or_zero();
        let falloff = (1.0 - far.powi(4)).powi(2) * attenuation;
        let light = self.brightness * falloff * self.beam.map_or(1.0, |beam| beam.share(direction));
        if light.is_nan() { 0.0 } else { light.clamp(-1e6, 1e6) }
    }
}

impl Beam {
    fn share(&self, direction: Vec3) -> f32 {
        let rim = share_of(
            1.0 - direction.dot(self.direction),
            1.0 - self.half_angle_deg.to_radians().cos(),
        );
        rim.map_or(0.0, |rim| (1.0 - rim.max(1e-4).powf(self.attenuation.recip())).max(0.0))
    }
}

/// Where a lamp is, whether it is on or not. This is quicker to read than a [`Lamp`].
#[derive(Clone, Copy, Debug)]
pub struct LampPlace {
    /// The host's name for the lamp.
    pub id: ObjectId,
    /// The lamp's position.
    pub position: Vec3,
    /// The distance at which the lamp's light ends.
    pub range: f32,
    /// The actor that carries the lamp, if it is a spot light or a 2D light.
    pub carrier: Option<ActorId>,
}

/// Every lamp, indexed by position. The index is made only on a tick that needs it, and only the lamps
/// that are asked for are read in full.
#[derive(Default)]
pub(crate) struct Lamps {
    places: Vec<LampPlace>,
    /// Each place's lamp, if it has been read and is on, with the `revision` at which it was read.
    lamps: Vec<(u64, Option<Lamp>)>,
    revision: u64,
    /// The places of the lamps that have a carrier.
    torches: Vec<usize>,
    grid: Grid,
    longest_range: f32,
    is_indexed: bool,
}

impl Lamps {
    /// Notes that any lamp may have been added, moved or changed.
    pub fn expire(&mut self) {
        self.is_indexed = false;
    }

    /// Notes that any lamp may have changed, within one frame. With many lamps, one that has come from
    /// out of range within the frame is missed until `expire`.
    pub fn expire_details(&mut self) {
        const FEW: usize = 32;
        self.revision += 1;
        self.is_indexed &= self.places.len() > FEW;
    }

    /// Calls `visit` for each lamp that may reach the point.
    pub fn for_each_near(
        &mut self,
        scene: &mut dyn Scene,
        space: SpaceId,
        point: Vec3,
        mut visit: impl FnMut(&Lamp, &mut dyn Scene),
    ) {
        self.index(scene);
        let mut near = SmallVec::<[usize; 8]>::new();
        self.grid.for_each_near(ANY_SPACE, point, self.longest_range, |place| near.push(place));
        for place in near {
            if let Some(lamp) = self.read(place, scene).filter(|lamp| lamp.space == space) {
                visit(lamp, scene);
            }
        }
    }

    /// The range of the longest torch that an actor carries, whether or not that is on.
    pub fn torch_range(&mut self, scene: &mut dyn Scene, actor: ActorId) -> f32 {
        self.carried_by(scene, actor).iter().map(|&it| self.places[it].range).fold(0.0, f32::max)
    }

    fn carried_by(&mut self, scene: &mut dyn Scene, actor: ActorId) -> SmallVec<[usize; 2]> {
        self.index(scene);
        self.torches.iter().copied().filter(|&it| self.places[it].carrier == Some(actor)).collect()
    }

    /// The torches that this actor carries, and that are on.
    pub fn torches_of(&mut self, scene: &mut dyn Scene, actor: ActorId) -> Vec<Lamp> {
        let own = self.carried_by(scene, actor);
        let mut torches: Vec<_> =
            own.into_iter().filter_map(|place| self.read(place, scene).cloned()).collect();
        // A torch often leaves out its carrier's own sprite, but one for a HUD or a backdrop is no torch.
        torches.retain(|torch| {
            torch.glow.as_ref().is_none_or(|glow| {
                let item = scene.canvas_item(torch.space, Some(actor));
                glow.light.reaches(&CanvasItem { light_mask: item.light_mask | 1, ..item })
            })
        });
        torches
    }

    fn read(&mut self, place: usize, scene: &mut dyn Scene) -> Option<&Lamp> {
        if self.lamps[place].0 != self.revision {
            self.lamps[place] = (self.revision, scene.lamp(self.places[place].id));
        }
        self.lamps[place].1.as_ref()
    }

    fn index(&mut self, scene: &mut dyn Scene) {
        if self.is_indexed {
            return;
        }
        (self.is_indexed, self.revision) = (true, self.revision + 1);
        self.places.clear();
        scene.lamp_places(&mut self.places);
        self.lamps.resize(self.places.len(), (0, None));
        let places = self.places.iter().enumerate();
        self.torches = places.clone().filter(|it| it.1.carrier.is_some()).map(|it| it.0).collect();
        self.longest_range = self.places.iter().map(|lamp| lamp.range).fold(0.0, f32::max);
        self.grid.rebuild(places.map(|(index, lamp)| (index, ANY_SPACE, lamp.position)));
    }
}
