//! The focal, peripheral and rear cones and the near range: how visible a point's position is.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::VisionSettings;
use crate::base::share_of;
use crate::scene::Observer;

/// The near range reaches only this many metres above the eyes, since people do not look up.
const OVERHEAD: f32 = 0.5;
/// A gaze whose horizontal part is shorter than this points up or down, so nothing is behind it.
const STEEP: f32 = 0.05;

/// The factors of the cone that sees a point best.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub distance: f32,
    pub angle: f32,
    pub cone: f32,
}

impl Placement {
    pub fn strength(&self) -> f32 {
        self.distance * self.angle * self.cone
    }
}

/// One of the regions that an AI sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConeKind {
    /// Straight ahead, at full range and strength.
    Focal,
    /// Wider, shorter and weaker.
    Peripheral,
    /// Behind the AI, for fast targets only.
    Rear,
    /// Close up, where angle and darkness stop hiding a target. Drawn as a flat outline.
    Near,
}

pub(super) struct Cone {
    pub kind: ConeKind,
    pub range: f32,
    half_width_deg: f32,
    half_height_deg: f32,
    scale: f32,
}

/// The factors for a body, given by its points in the eyes' local space. Range and angle are to the
/// first point. `closeness` is how much of the angle's effect is removed, from 0 to 1.
pub(super) fn place_body(
    vision: &VisionSettings,
    range: f32,
    mut points: impl Iterator<Item = Vec3>,
    speed: f32,
    closeness: f32,
) -> Option<Placement> {
    let first = points.next()?;
    let mut best = place(vision, range, first, speed);
    if vision.min_angle_factor == 0.0 && closeness == 0.0 {
        return best;
    }
    let distance = distance_factor(vision, share_of(first.length(), range)?);
    let strength = |placement: Option<Placement>| placement.map_or(0.0, |it| it.strength());

    let at_the_edge = Placement { distance, angle: vision.min_angle_factor, cone: 1.0 };
    let is_in_focal_cone =
        |point: Vec3| focal_cone(vision, range, point.length()).share_of_angle(point).is_some();
    if at_the_edge.strength() > strength(best) && points.any(is_in_focal_cone) {
        best = Some(at_the_edge);
    }

    let angle = best.map_or(0.0, |it| it.angle * it.cone).lerp(1.0, closeness);
    let close_up = Placement { distance, angle, cone: 1.0 };
    if closeness > 0.0 && close_up.strength() > strength(best) { Some(close_up) } else { best }
}

/// Each cone is computed separately and the strongest counts, so the fading edge of one cone leaves
/// no blind ring before the next cone.
fn place(vision: &VisionSettings, range: f32, point: Vec3, speed: f32) -> Option<Placement> {
    const TOUCHING: f32 = 0.01;
    let distance = point.length();
    // A point at the eyes themselves has no direction, and counts as straight ahead.
    let point = if distance < TOUCHING { Vec3::NEG_Z } else { point };
    let in_cone = |cone: Cone| {
        let far = share_of(distance, cone.range)?;
        let wide = cone.share_of_angle(point)?;
        let angle = match &vision.angle_curve {
            Some(curve) => curve.along(wide),
            None => (std::f32::consts::FRAC_PI_2 * wide).cos(),
        };
        let least = if cone.kind == ConeKind::Focal { vision.min_angle_factor } else { 0.0 };
        Some(Placement {
            distance: distance_factor(vision, far),
            angle: angle.max(least),
            cone: cone.scale,
        })
    };
    if !vision.enable_peripheral_cone && !vision.enable_rear_motion_cone {
        return in_cone(focal_cone(vision, range, distance));
    }
    let placements = cones(vision, range, distance, speed).filter_map(in_cone);
    placements.reduce(|best, other| if other.strength() > best.strength() { other } else { best })
}

/// The longest range of the cones that see a still target in a direction, in the eyes' local space.
pub(super) fn reach_along(vision: &VisionSettings, range: f32, direction: Vec3) -> f32 {
    // A keyhole is widest at one of its ends.
    let ends = [0.0, range].into_iter().take(1 + usize::from(vision.keyhole_vision));
    let cones = ends.flat_map(|distance| cones(vision, range, distance, 0.0));
    cones.filter(|it| it.share_of_angle(direction).is_some()).map(|it| it.range).fold(0.0, f32::max)
}

/// The most degrees from straight ahead at which any cone could see something.
pub(super) fn widest_angle(vision: &VisionSettings) -> f32 {
    let range = vision.sense.max_range;
    let all = [0.0, range].into_iter().flat_map(|it| cones(vision, range, it, f32::MAX));
    let width = |cone: Cone| match cone.kind {
        ConeKind::Rear => 180.0,
        _ => cone.half_width_deg.max(cone.half_height_deg),
    };
    all.map(width).fold(0.0, f32::max)
}

/// The arctangent, as exact as an `f32` is. The standard one would take a third of a floor cone's time.
fn degrees_off_axis(aside: f32, ahead: f32) -> f32 {
    const TAN_22_5: f32 = 0.414_213_57;
    let along = ahead.abs();
    let (base, tangent) = match () {
        () if aside <= along * TAN_22_5 => (0.0, aside / along.max(f32::MIN_POSITIVE)),
        () if along <= aside * TAN_22_5 => (90.0, -along / aside),
        () => (45.0, (aside - along) / (aside + along)),
    };
    // The Taylor series, which is short this near to zero.
    let square = tangent * tangent;
    let [a, b, c, d] = [1.0f32, 5.0, 9.0, 13.0].map(|it| it.recip() - square * (it + 2.0).recip());
    let fourth = square * square;
    let angle =
        base + (tangent * (a + b * fourth + (c + d * fourth) * (fourth * fourth))).to_degrees();
    if ahead < 0.0 { 180.0 - angle } else { angle }
}

/// `far` is the distance as a share of the cone's range.
fn distance_factor(vision: &VisionSettings, far: f32) -> f32 {
    vision.distance_curve.as_ref().map_or(1.0 - far * far, |curve| curve.along(far))
}

/// The cones for a point at this distance, moving at this speed. The focal cone is first.
pub(super) fn cones(
    vision: &VisionSettings,
    range: f32,
    distance: f32,
    speed: f32,
) -> impl Iterator<Item = Cone> {
    let focal = focal_cone(vision, range, distance);
    let peripheral = vision.enable_peripheral_cone.then(|| {
        let range = range * vision.peripheral_range_scale;
        forward_cone(
            vision,
            ConeKind::Peripheral,
            vision.peripheral_half_angle_deg,
            range,
            vision.peripheral_confidence_scale,
        )
    });
    let rear =
        (vision.enable_rear_motion_cone && speed > vision.rear_motion_min_speed).then_some(Cone {
            kind: ConeKind::Rear,
            range: range * vision.rear_motion_range_scale,
            half_width_deg: vision.rear_motion_half_angle_deg,
            half_height_deg: vision.rear_motion_half_angle_deg,
            scale: vision.rear_motion_confidence_scale,
        });
    [Some(focal), peripheral, rear].into_iter().flatten()
}

fn focal_cone(vision: &VisionSettings, range: f32, distance: f32) -> Cone {
    forward_cone(vision, ConeKind::Focal, focal_half_angle(vision, range, distance), range, 1.0)
}

fn forward_cone(
    vision: &VisionSettings,
    kind: ConeKind,
    half_width_deg: f32,
    range: f32,
    scale: f32,
) -> Cone {
    let is_round = !vision.use_separate_vertical_fov;
    let half_height_deg = if is_round { half_width_deg } else { vision.vertical_half_angle_deg };
    Cone { kind, range, half_width_deg, half_height_deg, scale }
}

pub(super) fn focal_half_angle(vision: &VisionSettings, range: f32, distance: f32) -> f32 {
    if !vision.keyhole_vision {
        return vision.half_angle_deg;
    }
    let near = vision.keyhole_near_distance;
    if distance <= near {
        return vision.keyhole_near_angle;
    }
    let narrowed = share_of(distance - near, range - near).unwrap_or(1.0);
    vision.keyhole_near_angle.lerp(vision.keyhole_far_angle, narrowed)
}

impl Cone {
    /// The near range, as a cone to draw.
    pub fn near(vision: &VisionSettings) -> Self {
        let half_width_deg = vision.near_half_angle_deg;
        let range = vision.near_range.min(vision.sense.max_range);
        Self {
            kind: ConeKind::Near,
            range,
            half_width_deg,
            half_height_deg: half_width_deg,
            scale: 1.0,
        }
    }

    /// How far the point is from the axis toward the cone's elliptical edge.
    fn share_of_angle(&self, point: Vec3) -> Option<f32> {
        let ahead = point.z * self.axis_z();
        if self.is_closed()
            || (ahead < 0.0 && self.half_width_deg.max(self.half_height_deg) <= 90.0)
        {
            return None;
        }
        let angle = degrees_off_axis(point.xy().length(), ahead);
        if self.half_width_deg == self.half_height_deg {
            return share_of(angle, self.half_width_deg);
        }
        share_of(angle * self.narrowness(point.xy().normalize_or(Vec2::X)), 1.0)
    }

    /// The direction that is `share` of the way from the axis to the edge, on the side `around`.
    pub fn direction(&self, around: Vec2, share: f32) -> Vec3 {
        let (sin, cos) = (share / self.narrowness(around)).to_radians().sin_cos();
        (around * sin).extend(cos * self.axis_z())
    }

    pub fn is_closed(&self) -> bool {
        self.half_width_deg == 0.0 || self.half_height_deg == 0.0
    }

    /// One over the degrees from the axis to the edge.
    fn narrowness(&self, around: Vec2) -> f32 {
        (around / Vec2::new(self.half_width_deg, self.half_height_deg)).length()
    }

    fn axis_z(&self) -> f32 {
        if self.kind == ConeKind::Rear { 1.0 } else { -1.0 }
    }
}

impl VisionSettings {
    /// How close the nearest of a body's `parts` is: 1 within half of `near_range`, 0 at its end.
    pub(super) fn closeness(
        &self,
        observer: &Observer,
        parts: impl IntoIterator<Item = Vec3>,
    ) -> f32 {
        let upright = |it: Vec3| if observer.is_side_on { Vec3::new(it.x, -it.z, 0.0) } else { it };
        let gaze = upright(observer.eyes.forward());
        let counts = |offset: &Vec3| {
            offset.xz().length_squared() < self.near_range * self.near_range
                && (-self.near_range..=OVERHEAD).contains(&offset.y)
                && self.is_in_near_angle(gaze, offset.xz())
        };
        let offsets =
            parts.into_iter().map(|part| upright(part - observer.eyes.position)).filter(counts);
        let nearest = offsets.map(|offset| offset.xz().length()).reduce(f32::min);
        nearest.map_or(0.0, |metres| (2.0 - 2.0 * metres / self.near_range).min(1.0))
    }

    /// Whether a level direction is within `near_half_angle_deg` of the gaze.
    pub(super) fn is_in_near_angle(&self, gaze: Vec3, direction: Vec2) -> bool {
        let gaze = Some(gaze.xz()).filter(|gaze| gaze.length() > STEEP).unwrap_or_default();
        degrees_off_axis(gaze.perp_dot(direction).abs(), gaze.dot(direction))
            < self.near_half_angle_deg
    }
}
