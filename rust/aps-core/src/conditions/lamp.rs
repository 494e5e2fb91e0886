//! The level's own lights, with the renderer's falloff.

use glam::Vec3;

use crate::geometry::share_of;
use crate::grid::Grid;
use crate::{Scene, SpaceId};

/// A point or spot light that is switched on.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    /// Its world.
    pub space: SpaceId,
    /// Where it is.
    pub position: Vec3,
    /// Energy times luminance. It is negative for a light that darkens.
    pub brightness: f32,
    /// Where its light ends.
    pub range: f32,
    /// The power of distance that it fades by.
    pub attenuation: f32,
    /// The share of its light that a wall stops. 0 is a lamp that casts no shadows.
    pub shadow_opacity: f32,
    /// Set for a spot light.
    pub beam: Option<Beam>,
}

/// A spot light's cone.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// The unit vector that it shines along.
    pub direction: Vec3,
    /// Degrees from the axis to the edge.
    pub half_angle_deg: f32,
    /// The higher this is, the sooner it fades toward the edge.
    pub attenuation: f32,
}

impl Lamp {
    /// Its light at a point, with nothing in the way.
    pub(super) fn light_at(&self, point: Vec3) -> f32 {
        const NEAREST: f32 = 1e-4;
        let offset = point - self.position;
        let distance = offset.length().max(NEAREST);
        let Some(far) = share_of(distance, self.range) else { return 0.0 };
        let falloff = (1.0 - far.powi(4)).powi(2) * distance.powf(-self.attenuation);
        let light =
            self.brightness * falloff * self.beam.map_or(1.0, |beam| beam.share(offset / distance));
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

/// Every lamp, indexed. They are read only on a tick that needs them.
#[derive(Default)]
pub(crate) struct Lamps {
    lamps: Vec<Lamp>,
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
        if !std::mem::replace(&mut self.is_current, true) {
            self.lamps.clear();
            scene.lamps(&mut self.lamps);
            self.longest_range = self.lamps.iter().map(|lamp| lamp.range).fold(0.0, f32::max);
            self.grid.rebuild(
                self.lamps
                    .iter()
                    .enumerate()
                    .map(|(index, lamp)| (index, lamp.space, lamp.position)),
            );
        }
        self.grid.for_each_near(space, point, self.longest_range, |index| {
            visit(&self.lamps[index], scene)
        });
    }
}
