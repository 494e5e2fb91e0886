//! Traces a line of sight in legs of one ray cast each, since each hit decides the next cast.

use std::sync::Arc;

use glam::Vec3;
use smallvec::SmallVec;

use super::{Hit, Physics, Ray, RayKind, Surface, first_cover, layers_of};
use crate::base::{ActorId, BodyId, Name, ObjectId, SpaceId};

/// A line that needs more casts than this counts as blocked.
pub(crate) const MAX_LEGS: usize = 64;

/// How far past a surface the next leg starts.
pub(crate) const STEP: f32 = 0.005;

/// In 2D, low cover hides someone who is crouched within this many metres behind it.
const BEHIND_COVER: f32 = 1.3;

/// What stops sight.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Occlusion {
    pub mask: u32,
    pub pawns_block: bool,
    /// The share of sight that passes each tagged surface.
    pub transmission: Arc<[(Name, f32)]>,
    /// What is looked for is no taller than someone crouched. Only 2D, which has no heights, needs this.
    pub is_for_crouched: bool,
}

impl Occlusion {
    /// Only bodies on these layers block sight. Pawns do not.
    pub fn of_mask(mask: u32) -> Self {
        Self { mask, pawns_block: false, transmission: Arc::default(), is_for_crouched: false }
    }

    /// A copy in which pawns do not block sight.
    pub fn without_pawns(&self) -> Self {
        Self { pawns_block: false, ..self.clone() }
    }

    /// This, for something of this height in metres.
    pub fn for_height(self, height: f32) -> Self {
        const LOW_COVER: f32 = 1.3;
        Self { is_for_crouched: height < LOW_COVER, ..self }
    }

    /// The first opaque wall between two points.
    pub fn wall_between(
        &self,
        physics: &mut dyn Physics,
        space: SpaceId,
        from: LineEnd,
        to: LineEnd,
    ) -> Option<Hit> {
        let occlusion = &self.without_pawns();
        SightLine { space, from, to, occlusion, confirm: 0.0 }.try_trace(physics).err()
    }
}

/// One end of a line, and the actor there. That actor's own bodies never block the line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LineEnd {
    pub point: Vec3,
    pub actor: Option<ActorId>,
}

impl LineEnd {
    pub fn of(actor: ActorId, point: Vec3) -> Self {
        Self { point, actor: Some(actor) }
    }

    pub fn at(point: Vec3) -> Self {
        Self { point, actor: None }
    }
}

/// How much sight gets through along a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage {
    pub share: f32,
    /// The hit that blocked the line, or else the first hit that dimmed it.
    pub obstacle: Option<Hit>,
}

impl Passage {
    pub const CLEAR: Self = Self { share: 1.0, obstacle: None };

    pub fn occluder(&self) -> Option<ObjectId> {
        self.obstacle.and_then(|hit| hit.pawn.or(hit.object))
    }
}

/// A line of sight.
pub(crate) struct SightLine<'a> {
    pub space: SpaceId,
    pub from: LineEnd,
    pub to: LineEnd,
    pub occlusion: &'a Occlusion,
    /// How many metres from the start are also traced backward. A triangle mesh stops a ray on its
    /// front only, so a line that starts behind a face is blocked only on the way back.
    pub confirm: f32,
}

/// What a trace has passed through so far.
#[derive(Default)]
struct Crossed {
    skip: SmallVec<[BodyId; 8]>,
    see_through: SmallVec<[(Hit, f32); 2]>,
}

/// The hit that ended a trace.
type Blocked = Hit;

impl SightLine<'_> {
    pub fn trace(&self, physics: &mut dyn Physics) -> Passage {
        self.try_trace(physics).unwrap_or_else(|hit| Passage { share: 0.0, obstacle: Some(hit) })
    }

    fn try_trace(&self, physics: &mut dyn Physics) -> Result<Passage, Blocked> {
        let mut crossed = Crossed::default();
        let forward = self.ray(physics);
        self.walk(physics, forward, &mut crossed)?;
        if self.confirm > 0.0 && physics.has_one_sided_faces(self.space) {
            let from = self.from.point.move_towards(self.to.point, self.confirm);
            let back = Ray { from, to: forward.from, from_inside: false, ..forward };
            self.walk(physics, back, &mut crossed)?;
        }
        if self.occlusion.is_for_crouched && self.space.is_flat() {
            let line = [forward.to, forward.to.move_towards(forward.from, BEHIND_COVER)];
            let cover = first_cover(line, self.space, self.occlusion.mask, true, physics);
            cover.filter(|it| it.surface == Surface::Low).map_or(Ok(()), Err)?;
        }
        if self.occlusion.pawns_block {
            self.find_pawns_on_other_layers(physics, &mut crossed)?;
        }
        Ok(crossed.see_through.iter().fold(Passage::CLEAR, |passage, &(hit, share)| Passage {
            share: passage.share * share.powi(self.count_crossings(physics, &hit)),
            obstacle: passage.obstacle.or((share < 1.0).then_some(hit)),
        }))
    }

    fn ray(&self, physics: &dyn Physics) -> Ray<'static> {
        Ray {
            space: self.space,
            from: self.from.point,
            to: self.to.point,
            mask: layers_of(self.occlusion.mask, self.space, physics),
            areas: !self.occlusion.transmission.is_empty(),
            // Eyes inside a wall are blind, but a lamp shines out of its fixture.
            from_inside: self.from.actor.is_some(),
            skip: &[],
            ends: [self.from.actor, self.to.actor],
            kind: RayKind::Sight,
        }
    }

    /// Looks for anything opaque. See-through bodies are skipped whole, not stepped past, because a
    /// step could land inside a wall that touches them.
    fn walk(
        &self,
        physics: &mut dyn Physics,
        mut ray: Ray,
        crossed: &mut Crossed,
    ) -> Result<(), Blocked> {
        let mut legs = 0;
        while let Some(hit) = cast(physics, &Ray { skip: &crossed.skip, ..ray }) {
            legs += 1;
            if legs > MAX_LEGS {
                return Err(hit);
            }
            if self.is_own(physics, &hit) {
                crossed.skip.push(hit.body);
            } else if let Some(share) = self.transmission(physics, &hit) {
                if share == 0.0 {
                    return Err(hit);
                }
                crossed.skip.push(hit.body);
                crossed.see_through.push((hit, share));
            } else if hit.is_area || (hit.pawn.is_some() && !self.occlusion.pawns_block) {
                crossed.skip.push(hit.body);
            } else if self.is_housing(physics, &hit) {
                // The body's other shapes still block.
                ray = past(ray, &hit);
            } else {
                return Err(hit);
            }
        }
        Ok(())
    }

    fn find_pawns_on_other_layers(
        &self,
        physics: &mut dyn Physics,
        crossed: &mut Crossed,
    ) -> Result<(), Blocked> {
        let ray = self.ray(physics);
        let ray = Ray { mask: !ray.mask, areas: false, ..ray };
        for _ in 0..MAX_LEGS {
            let Some(hit) = cast(physics, &Ray { skip: &crossed.skip, ..ray }) else { break };
            if hit.pawn.is_some() && !self.is_own(physics, &hit) && !self.is_housing(physics, &hit)
            {
                match self.transmission(physics, &hit) {
                    Some(share) if share > 0.0 => crossed.see_through.push((hit, share)),
                    _ => return Err(hit),
                }
            }
            crossed.skip.push(hit.body);
        }
        Ok(())
    }

    /// One body may hold several panes or bushes, and each dims the line.
    fn count_crossings(&self, physics: &mut dyn Physics, first: &Hit) -> i32 {
        let mut ray = past(self.ray(physics), first);
        let mut others = SmallVec::<[BodyId; 8]>::new();
        let (mut crossings, mut entry) = (1, Some(*first));
        for _ in 0..MAX_LEGS {
            match cast(physics, &Ray { skip: &others, ..ray }) {
                Some(hit) if hit.body == first.body => {
                    let is_out = entry.is_some_and(|entry| is_exit(physics, ray, &entry, &hit));
                    crossings += i32::from(!is_out);
                    (ray, entry) = (past(ray, &hit), (!is_out).then_some(hit));
                }
                Some(hit) => others.push(hit.body),
                None => break,
            }
        }
        crossings
    }

    /// A query's threat may be a moving body that is not a pawn.
    fn is_own(&self, physics: &mut dyn Physics, hit: &Hit) -> bool {
        let is_an_end =
            |id: Option<ObjectId>| id.is_some() && [self.from.actor, self.to.actor].contains(&id);
        is_an_end(hit.pawn) || (is_an_end(hit.object) && physics.is_loose(hit))
    }

    fn is_housing(&self, physics: &mut dyn Physics, hit: &Hit) -> bool {
        let Self { from, to, .. } = self;
        [from, to]
            .iter()
            .any(|end| end.actor.is_some_and(|actor| physics.is_own_housing(actor, hit, end.point)))
            || from.actor.is_some_and(|actor| physics.sees_out_of(actor, hit, from.point, to.point))
    }

    fn transmission(&self, physics: &mut dyn Physics, hit: &Hit) -> Option<f32> {
        match hit.surface {
            Surface::SeeThrough(share) => Some(share),
            _ => listed_share(&self.occlusion.transmission, physics, hit),
        }
    }
}

/// The lowest share among the listed tags that the collider has.
pub(crate) fn listed_share(
    listed: &[(Name, f32)],
    physics: &mut dyn Physics,
    hit: &Hit,
) -> Option<f32> {
    let object = hit.object?;
    let own = listed.iter().filter(|(tag, _)| physics.has_tag(object, tag));
    own.map(|&(_, share)| share).reduce(f32::min)
}

/// Skips a ray with no length or no layers. It can hit nothing, and engines warn about zero length.
pub(crate) fn cast(physics: &mut dyn Physics, ray: &Ray) -> Option<Hit> {
    if ray.mask == 0 || ray.from.distance_squared(ray.to) < STEP * STEP {
        return None;
    }
    physics.cast(ray)
}

/// The rest of `ray`, starting just past the surface that was hit.
pub(crate) fn past<'a>(ray: Ray<'a>, hit: &Hit) -> Ray<'a> {
    Ray { from: hit.point.move_towards(ray.to, STEP), from_inside: false, ..ray }
}

/// Whether `hit` is the far side of what `ray` entered at `entry`. A height map or a two-sided mesh
/// may also stop a ray on its way out, and that hit's normal looks the same as an entry's.
pub(crate) fn is_exit(physics: &mut dyn Physics, ray: Ray, entry: &Hit, hit: &Hit) -> bool {
    /// Two-sided faces that are further apart than this, in metres, are two thin walls.
    const THICKEST: f32 = 2.0;
    const SLOPED: f32 = 0.01;
    let is_same_shape = |other: &Hit| (other.body, other.shape) == (hit.body, hit.shape);
    let is_hill = entry.normal.y > SLOPED && hit.normal.y < -SLOPED;
    let step = (ray.to - ray.from).normalize_or_zero() * 2.0 * STEP;
    let back = Ray { from: hit.point + step, to: hit.point - step, from_inside: false, ..ray };
    is_same_shape(entry)
        && (is_hill || entry.point.distance(hit.point) <= THICKEST)
        && cast(physics, &back).is_some_and(|other| is_same_shape(&other))
}
