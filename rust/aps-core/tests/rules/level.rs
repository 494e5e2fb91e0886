//! A level made of boxes, standing in for an engine.

use crate::sim::*;

/// The tag of a solid that is a moving body.
pub const DOOR: &str = "door";

pub struct Solid {
    pub id: ObjectId,
    pub bounds: Bounds,
    pub tag: &'static str,
    pub pawn: Option<ActorId>,
}

/// An actor as the level knows it.
#[derive(Clone)]
pub struct Body {
    pub id: ActorId,
    pub position: Vec3,
    pub velocity: Vec3,
    pub samples: Vec<Sample>,
    /// The box around its shapes, if it has any.
    pub bounds: Option<Bounds>,
    pub floor: Option<Floor>,
}

#[derive(Default)]
pub struct Level {
    pub solids: Vec<Solid>,
    pub bodies: Vec<Body>,
    pub gone: Vec<ActorId>,
    pub lamps: Vec<Lamp>,
    /// The lamps that actors carry.
    pub torches: Vec<(ActorId, Lamp)>,
    /// The solids that stop only the rays that go down, as a one-sided floor does.
    pub one_sided: Vec<ObjectId>,
    pub casts: usize,
    pub lamp_reads: usize,
    /// Makes every line need a ray.
    pub hides_its_shapes: bool,
}

impl Solid {
    /// How far along the ray it enters this box.
    fn entry(&self, ray: &Ray) -> Option<f32> {
        if self.bounds.holds(ray.from, 0.0) {
            return ray.from_inside.then_some(0.0);
        }
        let step = (ray.to - ray.from).recip();
        let (a, b) = ((self.bounds.min - ray.from) * step, (self.bounds.max - ray.from) * step);
        let (enter, leave) = (a.min(b).max_element(), a.max(b).min_element());
        (enter <= leave && (0.0..=1.0).contains(&enter)).then_some(enter)
    }
}

impl Level {
    fn all_lamps(&self) -> impl Iterator<Item = (Option<ActorId>, Lamp)> {
        let torches = self.torches.iter().map(|(carrier, lamp)| (Some(*carrier), lamp.clone()));
        self.lamps.iter().map(|lamp| (None, lamp.clone())).chain(torches)
    }
}

impl Physics for Level {
    fn cast(&mut self, ray: &Ray) -> Option<Hit> {
        self.casts += 1;
        let solids = self
            .solids
            .iter()
            .filter(|solid| ray.mask & 1 != 0 && !ray.skip.contains(&BodyId(solid.id.0)))
            .filter(|solid| ray.to.y < ray.from.y || !self.one_sided.contains(&solid.id));
        let (along, solid) = solids
            .filter_map(|solid| Some((solid.entry(ray)?, solid)))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let point = ray.from.lerp(ray.to, along);
        let outward = (point - solid.bounds.center()) / solid.bounds.size();
        Some(Hit {
            point,
            normal: Vec3::AXES[outward.abs().max_position()] * outward.signum(),
            body: BodyId(solid.id.0),
            shape: 0,
            object: Some(solid.id),
            pawn: solid.pawn,
            is_area: false,
            surface: Default::default(),
        })
    }

    fn has_one_sided_faces(&self, _: SpaceId) -> bool {
        !self.one_sided.is_empty()
    }

    fn wall_layers(&self, _: SpaceId) -> u32 {
        1
    }

    fn casts(&self) -> u64 {
        self.casts as u64
    }

    fn hit_box(&mut self, hit: &Hit) -> Option<OrientedBox> {
        let Solid { bounds, .. } = self.solids.iter().find(|solid| Some(solid.id) == hit.object)?;
        let transform = Affine3A::from_translation(bounds.center());
        OrientedBox::new(transform, bounds.size(), hit.point).filter(|_| !self.hides_its_shapes)
    }

    fn is_own_housing(&mut self, _: ActorId, _: &Hit, _: Vec3) -> bool {
        false
    }

    fn has_tag(&mut self, object: ObjectId, tag: &Name) -> bool {
        self.solids.iter().any(|solid| solid.id == object && solid.tag == tag)
    }

    fn is_loose(&mut self, _: &Hit) -> bool {
        false
    }

    fn can_move(&mut self, hit: &Hit) -> bool {
        hit.object.is_some_and(|object| self.has_tag(object, &DOOR.into()))
    }

    fn hit_bounds(&mut self, hit: &Hit) -> Option<(Affine3A, Bounds)> {
        let solid = self.solids.iter().find(|solid| Some(solid.id) == hit.object)?;
        Some((Affine3A::IDENTITY, solid.bounds))
    }
}

impl Scene for Level {
    fn tag_starting_with(&mut self, object: ObjectId, prefix: &str) -> Option<Name> {
        let solid = self.solids.iter().find(|solid| solid.id == object)?;
        solid.tag.starts_with(prefix).then(|| solid.tag.into())
    }

    fn position(&mut self, actor: ActorId) -> Option<Vec3> {
        let body = self.bodies.iter().find(|body| body.id == actor);
        (!self.gone.contains(&actor)).then(|| body.map_or(Vec3::ZERO, |body| body.position))
    }

    fn lamp_places(&mut self, places: &mut Vec<LampPlace>) {
        places.extend((0..).zip(self.all_lamps()).map(
            |(id, (carrier, Lamp { position, range, .. }))| LampPlace {
                id: ObjectId(id),
                position,
                range,
                carrier,
            },
        ));
    }

    fn lamp_arrivals(&self) -> u64 {
        self.lamps.len() as u64 + self.torches.iter().map(|it| it.0.0).sum::<u64>()
    }

    fn lamp(&mut self, id: ObjectId) -> Option<Lamp> {
        self.lamp_reads += 1;
        Some(self.all_lamps().nth(id.0 as usize)?.1)
    }

    fn anatomy(&mut self, actor: ActorId) -> Option<Anatomy> {
        let body = self.bodies.iter().find(|body| body.id == actor)?;
        let anchor = Affine3A::from_translation(body.position);
        let shapes = body.bounds.map(|bounds| Shapes::new(anchor, bounds));
        Some(Anatomy { anchor, shapes, samples: body.samples.clone(), ..Anatomy::default() })
    }

    fn bone(&mut self, _: ActorId, _: Bone) -> Option<Vec3> {
        None
    }

    fn sun_direction(&mut self, _: SpaceId) -> Option<Vec3> {
        None
    }
}
