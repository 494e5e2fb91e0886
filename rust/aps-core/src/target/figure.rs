//! The points on a target that vision looks for.

use glam::{Affine3A, FloatExt, Vec3};
use smallvec::SmallVec;

use crate::eyes::EYE_LEVEL;
use crate::{ActorId, Bounds, Name, Scene};

/// A target's posture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Stance {
    #[default]
    Standing,
    Crouched,
    Prone,
}

impl Stance {
    /// The stand-in for a target with no shapes of its own.
    fn bounds(self) -> Bounds {
        const HALF_WIDTH: f32 = 0.3;
        let height = match self {
            Self::Standing => 1.8,
            Self::Crouched => 1.1,
            Self::Prone => 0.4,
        };
        Bounds {
            min: Vec3::new(-HALF_WIDTH, 0.0, -HALF_WIDTH),
            max: Vec3::new(HALF_WIDTH, height, HALF_WIDTH),
        }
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

/// Each part with its weight, its offset as a share of half the width, and its share of the height.
const DEFAULT_POINTS: [(BodyPart, f32, f32, f32); 5] = [
    (BodyPart::Head, 1.0, 0.0, EYE_LEVEL),
    (BodyPart::Chest, 0.9, 0.0, 0.7),
    (BodyPart::Pelvis, 0.7, 0.0, 0.5),
    (BodyPart::LeftShoulder, 0.6, -0.7, 0.8),
    (BodyPart::RightShoulder, 0.6, 0.7, 0.8),
];

/// A bone to look up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bone<'a> {
    /// The bone with this exact name.
    Named(&'a Name),
    /// Whichever bone plays this part in a humanoid rig.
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

/// The box around an actor's own collision shapes.
#[derive(Clone, Copy, Debug)]
pub struct Shapes {
    /// The actor's transform.
    pub frame: Affine3A,
    /// The box, in the actor's space.
    pub bounds: Bounds,
}

impl Shapes {
    /// The point `side` of half the width to the right, and `level` of the height up.
    pub(crate) fn point(&self, side: f32, level: f32) -> Vec3 {
        let center = self.bounds.center();
        let x = center.x + side * self.bounds.size().x / 2.0;
        self.frame.transform_point3(Vec3::new(x, self.height_at(level), center.z))
    }

    /// The point over the actor's origin, `level` of the height up.
    pub(crate) fn above_origin(&self, level: f32) -> Vec3 {
        self.frame.transform_point3(Vec3::Y * self.height_at(level))
    }

    fn height_at(&self, level: f32) -> f32 {
        self.bounds.min.y.lerp(self.bounds.max.y, level)
    }
}

/// A target's present shape, as the host reads it.
#[derive(Clone, Debug, Default)]
pub struct Anatomy {
    /// The transform that sample offsets start from.
    pub anchor: Affine3A,
    /// Its collision shapes.
    pub shapes: Option<Shapes>,
    /// Its own samples. With none it gets the default points.
    pub samples: Vec<Sample>,
    /// Whether it has any bones to ask for.
    pub has_skeleton: bool,
}

impl Anatomy {
    pub(crate) fn at(position: Vec3) -> Self {
        Self { anchor: Affine3A::from_translation(position), ..Self::default() }
    }

    /// The points that vision looks for, in the world, each with its weight. `bone` says where one
    /// of the target's bones is.
    pub fn points(&self, stance: Stance, mut bone: impl FnMut(Bone) -> Option<Vec3>) -> Points {
        if !self.samples.is_empty() {
            return place(&self.anchor, &self.samples, bone);
        }
        let shapes = self.shapes_or_stand_in(stance);
        let fit = |(part, weight, side, level)| {
            (bone(Bone::Humanoid(part)).unwrap_or_else(|| shapes.point(side, level)), weight)
        };
        DEFAULT_POINTS.into_iter().map(fit).collect()
    }

    fn shapes_or_stand_in(&self, stance: Stance) -> Shapes {
        self.shapes.unwrap_or(Shapes { frame: self.anchor, bounds: stance.bounds() })
    }
}

/// Positions in the world, each with its weight.
pub(crate) type Points = SmallVec<[(Vec3, f32); 5]>;

/// A target's points in the world.
#[derive(Default)]
pub(crate) struct Figure {
    anchor: Affine3A,
    pub points: Points,
    pub middle: Vec3,
    /// The height of its feet.
    pub lowest: f32,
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
        let anchor = anatomy.anchor;
        let shapes = anatomy.shapes_or_stand_in(stance);
        let bone = |bone: Bone| anatomy.has_skeleton.then(|| scene.bone(actor, bone))?;
        let points = anatomy.points(stance, bone);
        let mut figure = Self { anchor, points, ..Self::default() };
        // A small thing with its own samples, such as a key, is not a 1.8 m figure.
        let sampled = Bounds::around(figure.points.iter().map(|&(point, _)| point))
            .filter(|_| anatomy.shapes.is_none() && !anatomy.samples.is_empty());
        figure.middle = sampled.map_or_else(|| shapes.point(0.0, 0.5), Bounds::center);
        figure.lowest = shapes.point(0.0, 0.0).y.min(figure.middle.y);
        let outliers = [figure.points[0].0, figure.middle, anchor.translation.into()];
        figure.extent = outliers.iter().map(|point| point.distance(origin)).fold(0.0, f32::max);
        figure
    }

    /// Where `samples` lie on this figure.
    pub fn place(&self, scene: &mut dyn Scene, actor: ActorId, samples: &[Sample]) -> Points {
        place(&self.anchor, samples, |bone| scene.bone(actor, bone))
    }
}

/// A sample whose bone is missing falls back on its offset.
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
