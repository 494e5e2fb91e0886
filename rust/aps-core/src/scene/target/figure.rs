//! The points on a target that vision looks for.

use glam::{Affine3A, Vec3};
use smallvec::SmallVec;

use super::{BODY_RADIUS, InnerCapsule, Shapes};
use crate::base::{ActorId, Bounds, Name};
use crate::model::{Stance, Stature};
use crate::scene::{EYE_LEVEL, Observer, Scene};

impl Stance {
    /// The height of a target with no shapes of its own.
    pub(crate) fn height(self) -> f32 {
        match self {
            Self::Standing => 1.8,
            Self::Crouched => 1.1,
            Self::Prone => 0.4,
        }
    }
}

fn person_bounds(height: f32) -> Bounds {
    Bounds {
        min: Vec3::new(-BODY_RADIUS, 0.0, -BODY_RADIUS),
        max: Vec3::new(BODY_RADIUS, height, BODY_RADIUS),
    }
}

/// The five default points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum BodyPart {
    Head,
    Chest,
    Pelvis,
    LeftShoulder,
    RightShoulder,
}

impl BodyPart {
    pub(super) const ALL: [Self; 5] =
        [Self::Head, Self::Chest, Self::Pelvis, Self::LeftShoulder, Self::RightShoulder];
}

/// Each part with its weight, its side offset as a share of half the width, and its height share.
const DEFAULT_POINTS: [(BodyPart, f32, f32, f32); 5] = [
    (BodyPart::Head, 1.0, 0.0, EYE_LEVEL),
    (BodyPart::Chest, 0.9, 0.0, 0.7),
    (BodyPart::Pelvis, 0.7, 0.0, 0.5),
    (BodyPart::LeftShoulder, 0.6, -0.7, 0.8),
    (BodyPart::RightShoulder, 0.6, 0.7, 0.8),
];

/// The weight and the height share of the head, the middle and the feet of a body that is seen from the side.
const SIDE_ON_POINTS: [(f32, f32); 3] = [(1.0, EYE_LEVEL), (1.0, 0.5), (0.6, 0.1)];

/// The weight of each edge of a flat body, whose middle has a weight of 1.
const EDGE_WEIGHT: f32 = 0.6;

/// A bone to look up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bone<'a> {
    /// The bone with this exact name.
    Named(&'a Name),
    /// The bone for this body part in a humanoid rig.
    Humanoid(BodyPart),
}

/// A point that the game places on a target. `APSVisibilitySample` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Sample {
    pub bone_name: Name,
    pub offset: Vec3,
    pub weight: f32,
}

impl Default for Sample {
    fn default() -> Self {
        Self { bone_name: Name::default(), offset: Vec3::ZERO, weight: 1.0 }
    }
}

/// A target's current shape, as the host reads it.
#[derive(Clone, Debug, Default)]
pub struct Anatomy {
    /// The transform that sample offsets are relative to.
    pub anchor: Affine3A,
    /// The target's collision shapes.
    pub shapes: Option<Shapes>,
    /// Whether all shapes are disabled, so that `shapes` holds the last shapes that were enabled.
    pub are_shapes_off: bool,
    /// The target's own samples. With none, the default points are used.
    pub samples: Vec<Sample>,
    /// Whether the target has bones to look up.
    pub has_skeleton: bool,
}

impl Anatomy {
    pub(crate) fn at(position: Vec3) -> Self {
        Self { anchor: Affine3A::from_translation(position), ..Self::default() }
    }

    /// The points that vision looks for, in world space, each with its weight. `bone` gives the
    /// position of one of the target's bones.
    pub fn points(&self, stance: Stance, mut bone: impl FnMut(Bone) -> Option<Vec3>) -> Points {
        if !self.samples.is_empty() {
            return place(&self.anchor, &self.samples, bone);
        }
        let shapes = self.shapes_or_stand_in(stance);
        if shapes.is_side_on {
            return SIDE_ON_POINTS
                .iter()
                .map(|&(weight, level)| (shapes.point(0.0, level), weight))
                .collect();
        } else if shapes.is_flat() {
            return Points::from_slice(&[(shapes.point(0.0, 0.5), 1.0)]);
        }
        let fit = |(part, weight, side, level)| {
            (bone(Bone::Humanoid(part)).unwrap_or_else(|| shapes.point(side, level)), weight)
        };
        DEFAULT_POINTS.into_iter().map(fit).collect()
    }

    fn shapes_or_stand_in(&self, stance: Stance) -> Shapes {
        let stand_in = person_bounds(stance.height());
        match self.shapes {
            // Disabled shapes no longer follow the pose, so a lower stance limits their height.
            Some(shapes) if self.are_shapes_off && stance != Stance::Standing => {
                shapes.no_taller_than(stand_in.max.y)
            }
            Some(shapes) => shapes,
            None => Shapes::new(self.anchor, stand_in),
        }
    }
}

/// Positions in world space, each with its weight.
pub(crate) type Points = SmallVec<[(Vec3, f32); 5]>;

/// A target's points in world space.
#[derive(Default)]
pub(crate) struct Figure {
    anchor: Affine3A,
    pub points: Points,
    pub middle: Vec3,
    /// The actor's origin when the figure was read.
    pub origin: Vec3,
    pub stature: Stature,
    /// The target's shapes, or the default bounds. `None` for a small object with only samples.
    body: Option<Shapes>,
    /// The points were fitted inside the body, and follow no bones or samples.
    pub is_fitted: bool,
    /// How far the first point, the middle or the anchor lies from the actor's origin.
    pub extent: f32,
}

impl Figure {
    pub fn new(
        scene: &mut dyn Scene,
        actor: ActorId,
        anatomy: &Anatomy,
        stance: Stance,
        origin: Vec3,
    ) -> Self {
        let bone = |bone: Bone| anatomy.has_skeleton.then(|| scene.bone(actor, bone))?;
        Self::with_bones(anatomy, stance, origin, bone)
    }

    /// The default figure, with its feet at a place. One with no height is a 2D figure.
    pub fn of_person(feet: Vec3, height: f32) -> Self {
        Self::of_shapes(Shapes::new(Affine3A::from_translation(feet), person_bounds(height)))
    }

    /// The default figure as an observer's world has it: solid, flat or seen from the side.
    pub fn imagined(observer: &Observer, feet: Vec3, height: f32) -> Self {
        match observer.is_side_on {
            true => Self::side_on(feet, height),
            false => Self::of_person(feet, if observer.space.is_flat() { 0.0 } else { height }),
        }
    }

    /// The default figure, seen from the side in 2D.
    fn side_on(feet: Vec3, height: f32) -> Self {
        let bounds =
            Bounds { min: Vec3::new(-BODY_RADIUS, 0.0, -height), max: Vec3::X * BODY_RADIUS };
        Self::of_shapes(Shapes {
            frame: Affine3A::from_translation(feet),
            bounds,
            is_side_on: true,
        })
    }

    fn of_shapes(shapes: Shapes) -> Self {
        let feet = shapes.frame.translation.into();
        let anatomy = Anatomy { shapes: Some(shapes), ..Anatomy::at(feet) };
        Self::with_bones(&anatomy, Stance::Standing, feet, |_| None)
    }

    fn with_bones(
        anatomy: &Anatomy,
        stance: Stance,
        origin: Vec3,
        bone: impl FnMut(Bone) -> Option<Vec3>,
    ) -> Self {
        let anchor = anatomy.anchor;
        let shapes = anatomy.shapes_or_stand_in(stance);
        let points = anatomy.points(stance, bone);
        let positions = || points.iter().map(|&(point, _)| point);

        // A small thing with its own samples, such as a key, is not a 1.8 m figure.
        let has_only_samples = anatomy.shapes.is_none() && !anatomy.samples.is_empty();
        let sampled = has_only_samples.then(|| Bounds::around(positions())).flatten();
        let middle = sampled.map_or_else(|| shapes.point(0.0, 0.5), Bounds::center);
        let stature = Stature {
            feet: shapes.point(0.0, 0.0).y.min(middle.y) - origin.y,
            head: positions().map(|point| point.y).fold(f32::MIN, f32::max) - origin.y,
        };
        let outliers = [points[0].0, middle, anchor.translation.into()];
        Self {
            anchor,
            middle,
            origin,
            stature,
            body: (!has_only_samples || anatomy.has_skeleton).then_some(shapes),
            is_fitted: anatomy.samples.is_empty() && !anatomy.has_skeleton,
            extent: outliers.iter().map(|point| point.distance(origin)).fold(0.0, f32::max),
            points,
        }
    }

    /// The points that an observer at `eyes` looks for. A flat body adds its edges, unless it has samples.
    pub fn points_facing(&self, eyes: Vec3) -> Points {
        let flat = self.body.filter(|body| self.is_fitted && body.is_flat() && !body.is_side_on);
        let edges = flat.and_then(|body| body.edges_facing(eyes)).into_iter().flatten();
        let mut points = Points::from_slice(&self.points);
        points.extend(edges.map(|edge| (edge, EDGE_WEIGHT)));
        points
    }

    pub fn capsule(&self) -> Option<InnerCapsule> {
        self.body.as_ref().map(Shapes::capsule)
    }

    /// Half the width of the body.
    pub fn radius(&self) -> f32 {
        self.capsule().map_or(BODY_RADIUS, |capsule| capsule.radius)
    }

    /// The part of the body that is nearest to a point.
    pub fn nearest_part(&self, point: Vec3) -> Option<Vec3> {
        self.body.as_ref().map(|body| body.nearest_part(point)).filter(|part| part.is_finite())
    }

    /// Where `samples` lie on this figure.
    pub fn place(&self, scene: &mut dyn Scene, actor: ActorId, samples: &[Sample]) -> Points {
        place(&self.anchor, samples, |bone| scene.bone(actor, bone))
    }
}

/// Places samples in world space. A sample whose bone is missing uses its offset.
fn place(
    anchor: &Affine3A,
    samples: &[Sample],
    mut bone: impl FnMut(Bone) -> Option<Vec3>,
) -> Points {
    let place = |sample: &Sample| {
        let name = Some(&sample.bone_name).filter(|name| !name.is_empty());
        let bone = name.and_then(|name| bone(Bone::Named(name)));
        (bone.unwrap_or_else(|| anchor.transform_point3(sample.offset)), sample.weight)
    };
    samples.iter().map(place).collect()
}
