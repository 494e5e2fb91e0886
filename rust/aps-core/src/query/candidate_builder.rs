//! Makes a query's candidates, a piece of work at a time.

use std::f32::consts::{GOLDEN_RATIO, TAU};

use glam::{FloatExt, IVec2, Vec2, Vec3, Vec3Swizzles};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use rustc_hash::FxHashSet;

use super::claims::SAME_SPOT;
use super::cover::tiles_near;
use super::inputs::QueryParams;
use super::room::make_room;
use super::{Candidate, Generator, GeneratorKind, Inputs, QueryProfile, QueryWorld};
use crate::base::Bounds;
use crate::nav::Reach;

/// A sample is moved at most this many metres along the ground to put it on the navmesh.
const MAX_SNAP: f32 = 1.0;

/// Random samples that miss the navmesh are retried, up to this many times on average.
const THROWS: u32 = 16;

/// Cover is looked for no farther than this many metres.
const COVER_RANGE: f32 = 500.0;

impl Generator {
    /// A box that holds every authored position that the generator could use, around one center.
    pub fn bounds_around(&self, center: Vec3) -> Bounds {
        Bounds::column(center, self.radius_max + SAME_SPOT)
    }

    fn reaches(&self, center: Vec3, point: Vec3) -> bool {
        self.surrounds(center, point) && (point - center).xz().length() >= self.radius_min
    }

    /// Whether a point is within the outer radius.
    pub(super) fn surrounds(&self, center: Vec3, point: Vec3) -> bool {
        let offset = point - center;
        offset.xz().length() <= self.radius_max && offset.y.abs() <= self.vertical_range
    }

    /// An offset in the ring. `out` is a share of the ring's area, and `round` a share of a turn.
    fn in_ring(&self, out: f32, round: f32) -> Vec3 {
        let radius = self.radius_min.powi(2).lerp(self.radius_max.powi(2), out).sqrt();
        let flat = Vec2::from_angle(round * TAU) * radius;
        Vec3::new(flat.x, 0.0, flat.y)
    }

    fn pieces(
        &self,
        wanted: u32,
        centers: &[Vec3],
        given: Vec<Candidate>,
        seed: u64,
    ) -> GeneratorTasks {
        let (centers, given) = (centers.to_vec(), given.into_iter());
        let each = (wanted / centers.len().max(1) as u32).max(1);
        let snap = Reach { across: MAX_SNAP, vertical: self.vertical_range };
        match self.kind {
            GeneratorKind::Grid { spacing } => around(centers, self.grid(spacing, each), snap),
            GeneratorKind::Custom { project_to_navmesh: true } => {
                Box::new(given.map(move |given| GeneratorTask::Sample(given.position, snap)))
            }
            GeneratorKind::Custom { .. } => Box::new(given.map(GeneratorTask::Given)),
            _ if self.radius_min > self.radius_max => Box::new(std::iter::empty()),
            GeneratorKind::Ring => around(centers, self.spiral(each), snap),
            GeneratorKind::NavmeshRandom => self.throws(centers, wanted * THROWS, seed),
            GeneratorKind::CoverPoints { use_generated: true, .. } => Box::new(
                given
                    .map(GeneratorTask::Given)
                    .chain(self.tiles(&centers).map(GeneratorTask::Tile)),
            ),
            _ => Box::new(given.map(GeneratorTask::Given)),
        }
    }

    fn spiral(&self, count: u32) -> impl Iterator<Item = Vec3> + Clone + use<> {
        let generator = self.clone();
        (0..count).map(move |index| {
            let index = index as f32;
            generator.in_ring((index + 0.5) / count as f32, (index * GOLDEN_RATIO).fract())
        })
    }

    fn throws(&self, centers: Vec<Vec3>, count: u32, seed: u64) -> GeneratorTasks {
        let (generator, mut random) = (self.clone(), Pcg32::seed_from_u64(seed));
        let mut share = move || (random.next_u32() >> 8) as f32 / (1 << 24) as f32;
        // Snapping would pile points up along borders, so a miss is retried.
        let reach = Reach { across: 0.01, vertical: 2.0 * self.vertical_range };
        Box::new(centers.into_iter().cycle().take(count as usize).map(move |center| {
            let height = Vec3::Y * generator.vertical_range * (2.0 * share() - 1.0);
            GeneratorTask::Sample(center + generator.in_ring(share(), share()) + height, reach)
        }))
    }

    fn tiles(&self, centers: &[Vec3]) -> impl Iterator<Item = IVec2> + use<> {
        let near = |&center| tiles_near(center, self.radius_max.min(COVER_RANGE));
        let mut tiles: Vec<_> = centers.iter().flat_map(near).collect();
        tiles.sort_unstable_by_key(|tile| tile.to_array());
        tiles.dedup();
        tiles.into_iter()
    }

    /// The grid's spacing grows if it would not otherwise fit in `count` points.
    fn grid(&self, spacing: f32, count: u32) -> impl Iterator<Item = Vec3> + Clone + use<> {
        let (side, inner) = (2.0 * self.radius_max, self.radius_min);
        let wanted = ((side / spacing + 1e-3) as u32).saturating_add(1);
        let across = wanted.min(count.isqrt());
        let spacing = if across < wanted { side / (across.max(2) - 1) as f32 } else { spacing };
        let place = move |index: u32| (index as f32 - (across - 1) as f32 / 2.0) * spacing;
        let offsets = (0..across * across)
            .map(move |index| Vec3::new(place(index % across), 0.0, place(index / across)));
        offsets.filter(move |offset| offset.length() >= inner)
    }
}

/// Samples at each of the offsets from each center.
fn around(
    centers: Vec<Vec3>,
    offsets: impl Iterator<Item = Vec3> + Clone + 'static,
    snap: Reach,
) -> GeneratorTasks {
    let samples = move |center| {
        offsets.clone().map(move |offset| GeneratorTask::Sample(center + offset, snap))
    };
    Box::new(centers.into_iter().flat_map(samples))
}

/// One piece of a generator's work.
enum GeneratorTask {
    /// A point to put on the navmesh, within this reach.
    Sample(Vec3, Reach),
    Tile(IVec2),
    Given(Candidate),
}

type GeneratorTasks = Box<dyn Iterator<Item = GeneratorTask>>;

/// A generator part way through its work.
pub(super) struct CandidateBuilder {
    pieces: GeneratorTasks,
    centers: Vec<Vec3>,
    found: Vec<Candidate>,
}

impl CandidateBuilder {
    /// `given` is what the host found in the level, or what a script returned.
    pub fn new(profile: &QueryProfile, centers: &[Vec3], given: Vec<Candidate>, seed: u64) -> Self {
        let pieces = profile.generator.pieces(profile.candidates, centers, given, seed);
        Self { pieces, centers: centers.into(), found: Vec::new() }
    }

    /// Does one piece of work, and returns whether there may be more.
    pub fn step(&mut self, params: QueryParams, world: &mut QueryWorld) -> bool {
        let QueryParams { profile, inputs } = params;
        let (generator, layers) = (&profile.generator, profile.navigation_layers);
        let is_scripted = matches!(generator.kind, GeneratorKind::Custom { .. });
        let is_full = self.found.len() >= profile.candidates as usize
            && (generator.kind.is_projected() || is_scripted);
        let Some(piece) = self.pieces.next().filter(|_| !is_full) else { return false };
        // The inner radius must not drive a guard off the last winner after it has walked there.
        let in_reach = |point| {
            is_scripted
                || params.is_kept(point)
                || self.centers.iter().any(|&center| generator.reaches(center, point))
        };
        world.budget.spend(1);
        match (piece, inputs.ground.as_deref(), &generator.kind) {
            (GeneratorTask::Sample(point, reach), Some(ground), kind) => {
                let is_random = *kind == GeneratorKind::NavmeshRandom;
                let projected = ground.project(point, reach, layers, world.budget);
                let projected = projected.and_then(|it| make_room(it, ground, inputs, world));
                self.found.extend(
                    projected.filter(|&point| !is_random || in_reach(point)).map(Candidate::at),
                );
            }
            (
                GeneratorTask::Tile(tile),
                Some(ground),
                &GeneratorKind::CoverPoints { occlusion_mask, .. },
            ) => {
                let points = world.cover.tile(
                    tile,
                    ground,
                    inputs.space,
                    occlusion_mask,
                    world.around.scene,
                    world.budget,
                );
                let on_layer = Reach { across: 0.05, vertical: 0.3 };
                let near: Vec<_> =
                    points.iter().filter(|it| in_reach(it.position)).copied().collect();
                self.found.extend(near.into_iter().filter_map(|point| {
                    let position = make_room(point.position, ground, inputs, world)?;
                    ground.project(position, on_layer, layers, world.budget)?;
                    let moved = position - point.position;
                    let peek =
                        point.peek.and_then(|it| make_room(it + moved, ground, inputs, world));
                    Some(Candidate { position, floor: point.floor + moved, peek, ..point })
                }));
            }
            (GeneratorTask::Given(candidate), ..) => {
                let is_taken = candidate.slot.is_some()
                    && world.claims.is_held_against(inputs.querier, inputs.space, &candidate);
                self.found
                    .extend(Some(candidate).filter(|_| in_reach(candidate.position) && !is_taken));
            }
            _ => {}
        }
        true
    }

    /// Returns the candidates. If too many were found in the level, the nearest are kept.
    pub fn finish(&mut self, profile: &QueryProfile, inputs: &Inputs) -> Vec<Candidate> {
        if inputs.space.is_flat() && inputs.ground.is_some() {
            // Several samples may have been moved to one cell's middle.
            let key = |it: &Candidate| {
                (
                    it.position.to_array().map(f32::to_bits),
                    it.object,
                    it.slot,
                    it.cover.map(|it| (it.toward_wall * 8.0).round().as_ivec3()),
                )
            };
            let mut seen = FxHashSet::default();
            self.found.retain(|it| seen.insert(key(it)));
        }
        if self.found.len() > profile.candidates as usize {
            let distance = |candidate: &Candidate| {
                self.centers
                    .iter()
                    .map(|center| center.distance(candidate.position))
                    .fold(f32::MAX, f32::min)
            };
            self.found.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            self.found.truncate(profile.candidates as usize);
        }
        std::mem::take(&mut self.found)
    }
}
