//! The level's own lights, with the renderer's falloff.

use glam::Vec3;

use crate::base::{ActorId, Grid, SpaceId, share_of};
use crate::scene::Scene;

/// A point or spot light that is switched on.
#[derive(Clone, Copy, Debug)]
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
    /// The actor that carries the lamp. Set only for a spot light.
    pub carrier: Option<ActorId>,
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
        let distance = point.distance(self.position).max(radius).max(NEAREST);
        self.light_toward(point, distance, distance.powf(-self.attenuation))
    }

    /// How bright the lamp looks to eyes that it shines into. Distance does not dim a light that is
    /// looked at, so this is the light at one metre, anywhere within the lamp's range.
    pub(super) fn glare_at(&self, eyes: Vec3) -> f32 {
        self.light_toward(eyes, eyes.distance(self.position), 1.0).max(0.0)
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

/// Every lamp, in a spatial index. Lamps are read only on a tick that needs them.
#[derive(Default)]
pub(crate) struct Lamps {
    lamps: Vec<Lamp>,
    /// The spot lights that an actor carries.
    torches: Vec<Lamp>,
    grid: Grid,
    longest_range: f32,
    is_current: bool,
}

impl Lamps {
    pub fn expire(&mut self) {
        self.is_current = false;
    }

    /// Calls `visit` for each lamp that may reach the point.
    pub fn for_each_near(
        &mut self,
        scene: &mut dyn Scene,
        space: SpaceId,
        point: Vec3,
        mut visit: impl FnMut(&Lamp, &mut dyn Scene),
    ) {
        self.read(scene);
        self.grid.for_each_near(space, point, self.longest_range, |index| {
            visit(&self.lamps[index], scene)
        });
    }

    /// The spot lights that this actor carries.
    pub fn torches_of<'a>(
        &'a mut self,
        scene: &mut dyn Scene,
        actor: ActorId,
    ) -> impl Iterator<Item = &'a Lamp> + use<'a> {
        self.read(scene);
        self.torches.iter().filter(move |torch| torch.carrier == Some(actor))
    }

    fn read(&mut self, scene: &mut dyn Scene) {
        if self.is_current {
            return;
        }
        self.is_current = true;
        self.lamps.clear();
        scene.lamps(&mut self.lamps);
        self.torches.clear();
        self.torches.extend(self.lamps.iter().filter(|lamp| lamp.carrier.is_some()));
        self.longest_range = self.lamps.iter().map(|lamp| lamp.range).fold(0.0, f32::max);
        let places = self.lamps.iter().enumerate();
        self.grid.rebuild(places.map(|(index, lamp)| (index, lamp.space, lamp.position)));
    }
}
