//! Where a query's candidates come from.

use std::f32::consts::{GOLDEN_RATIO, TAU};

use glam::{FloatExt, IVec2, Vec2, Vec3, Vec3Swizzles};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::cover::tiles_near;
use super::{Candidate, Inputs, Means, QUERIER, QueryProfile};
use crate::Name;
use crate::nav::Reach;

/// A sample is moved at most this many metres along the ground to put it on the navmesh.
const MAX_SNAP: f32 = 1.0;

/// Random samples that miss the navmesh are thrown again, up to this many times on average.
const THROWS: u32 = 16;

/// Cover is looked for no farther than this many metres.
const COVER_RANGE: f32 = 500.0;

/// Each `APSEqs...Generator` documents its own.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub enum GeneratorKind {
    #[default]
    Ring,
    Grid {
        spacing: f32,
    },
    NavmeshRandom,
    CoverPoints {
        use_generated: bool,
        occlusion_mask: u32,
    },
    SmartObjects {
        object_type: Name,
    },
    Group {
        group: Name,
    },
    Custom {
        project_to_navmesh: bool,
    },
}

impl GeneratorKind {
    /// A grid's usual spacing, in metres.
    pub const GRID_SPACING: f32 = 1.5;

    /// Whether its candidates are samples that must be put on the navmesh.
    pub(super) fn is_projected(&self) -> bool {
        matches!(
            self,
            Self::Ring
                | Self::Grid { .. }
                | Self::NavmeshRandom
                | Self::Custom { project_to_navmesh: true }
        )
    }
}

/// A generator. Its resource documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Generator {
    pub kind: GeneratorKind,
    pub center_context: Name,
    pub radius_min: f32,
    pub radius_max: f32,
    pub vertical_range: f32,
}

impl Default for Generator {
    fn default() -> Self {
        Self::of(GeneratorKind::Ring)
    }
}

impl Generator {
    /// A generator of this kind, with the usual reach.
    pub fn of(kind: GeneratorKind) -> Self {
        Self {
            kind,
            center_context: Name::new_static(QUERIER),
            radius_min: 2.0,
            radius_max: 12.0,
            vertical_range: 3.0,
        }
    }

    fn reaches(&self, center: Vec3, point: Vec3) -> bool {
        let offset = point - center;
        (self.radius_min..=self.radius_max).contains(&offset.xz().length())
            && offset.y.abs() <= self.vertical_range
    }

    /// The offset that is `out` of the way through the ring's area, and `round` of a turn.
    fn in_ring(&self, out: f32, round: f32) -> Vec3 {
        let radius = self.radius_min.powi(2).lerp(self.radius_max.powi(2), out).sqrt();
        let flat = Vec2::from_angle(round * TAU) * radius;
        Vec3::new(flat.x, 0.0, flat.y)
    }

    /// The grid's spacing grows if it would not otherwise fit in `count` points.
    fn grid(&self, spacing: f32, count: u32) -> impl Iterator<Item = Vec3> + use<> {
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

/// One piece of a generator's work.
enum Piece {
    /// A point to put on the navmesh, within this reach.
    Sample(Vec3, Reach),
    Tile(IVec2),
    Given(Candidate),
}

/// A generator part way through its work.
pub(super) struct Generating {
    pieces: Box<dyn Iterator<Item = Piece>>,
    centers: Vec<Vec3>,
    found: Vec<Candidate>,
}

impl Generating {
    /// `given` is what the host found in the level, or what a script returned.
    pub fn new(profile: &QueryProfile, centers: &[Vec3], given: Vec<Candidate>, seed: u64) -> Self {
        let generator = profile.generator.clone();
        let count = (profile.candidates / centers.len().max(1) as u32).max(1);
        let snap = Reach { across: MAX_SNAP, vertical: generator.vertical_range };
        let around = Vec::from(centers).into_iter();
        let pieces: Box<dyn Iterator<Item = Piece>> = match generator.kind {
            _ if generator.radius_min > generator.radius_max
                && !matches!(
                    generator.kind,
                    GeneratorKind::Grid { .. } | GeneratorKind::Custom { .. }
                ) =>
            {
                Box::new(std::iter::empty())
            }
            GeneratorKind::Ring => {
                let spiral = |index: u32| {
                    generator.in_ring(
                        (index as f32 + 0.5) / count as f32,
                        (index as f32 * GOLDEN_RATIO).fract(),
                    )
                };
                let offsets: Vec<_> = (0..count).map(spiral).collect();
                Box::new(around.flat_map(move |center| {
                    offsets
                        .clone()
                        .into_iter()
                        .map(move |offset| Piece::Sample(center + offset, snap))
                }))
            }
            GeneratorKind::Grid { spacing } => Box::new(around.flat_map(move |center| {
                generator
                    .grid(spacing, count)
                    .map(move |offset| Piece::Sample(center + offset, snap))
            })),
            GeneratorKind::NavmeshRandom => {
                let mut random = Pcg32::seed_from_u64(seed);
                let mut share = move || (random.next_u32() >> 8) as f32 / (1 << 24) as f32;
                // Snapping would pile points up along borders, so a miss is thrown again.
                let reach = Reach { across: 0.01, vertical: 2.0 * generator.vertical_range };
                Box::new(around.cycle().take((profile.candidates * THROWS) as usize).map(
                    move |center| {
                        let height = Vec3::Y * generator.vertical_range * (2.0 * share() - 1.0);
                        Piece::Sample(center + generator.in_ring(share(), share()) + height, reach)
                    },
                ))
            }
            GeneratorKind::CoverPoints { use_generated: true, .. } => {
                let mut tiles: Vec<_> = around
                    .flat_map(|center| tiles_near(center, generator.radius_max.min(COVER_RANGE)))
                    .collect();
                tiles.sort_unstable_by_key(|tile| tile.to_array());
                tiles.dedup();
                Box::new(
                    given.into_iter().map(Piece::Given).chain(tiles.into_iter().map(Piece::Tile)),
                )
            }
            GeneratorKind::Custom { project_to_navmesh: true } => {
                Box::new(given.into_iter().map(move |given| Piece::Sample(given.position, snap)))
            }
            _ => Box::new(given.into_iter().map(Piece::Given)),
        };
        Self { pieces, centers: centers.into(), found: Vec::new() }
    }

    /// Does one piece of work, and says whether there may be more.
    pub fn step(&mut self, profile: &QueryProfile, inputs: &Inputs, means: &mut Means) -> bool {
        let (generator, layers) = (&profile.generator, profile.navigation_layers);
        let is_scripted = matches!(generator.kind, GeneratorKind::Custom { .. });
        let is_full = self.found.len() >= profile.candidates as usize
            && (generator.kind.is_projected() || is_scripted);
        let Some(piece) = self.pieces.next().filter(|_| !is_full) else { return false };
        let in_reach = |point| {
            is_scripted || self.centers.iter().any(|&center| generator.reaches(center, point))
        };
        means.budget.spend(1);
        match (piece, inputs.ground.as_deref(), &generator.kind) {
            (Piece::Sample(point, reach), Some(ground), kind) => {
                let is_random = *kind == GeneratorKind::NavmeshRandom;
                let projected = ground.project(point, reach, layers, means.budget);
                self.found.extend(
                    projected.filter(|&point| !is_random || in_reach(point)).map(Candidate::at),
                );
            }
            (
                Piece::Tile(tile),
                Some(ground),
                &GeneratorKind::CoverPoints { occlusion_mask, .. },
            ) => {
                let points = means.cover.tile(
                    tile,
                    ground,
                    inputs.space,
                    occlusion_mask,
                    means.around.scene,
                    means.budget,
                );
                let on_layer = Reach { across: 0.05, vertical: 0.3 };
                let near = points.iter().filter(|point| in_reach(point.position));
                self.found.extend(near.filter(|point| {
                    ground.project(point.position, on_layer, layers, means.budget).is_some()
                }));
            }
            (Piece::Given(candidate), ..) => {
                let is_taken = candidate.slot.is_some()
                    && means.claims.is_held_against(inputs.querier, inputs.space, &candidate);
                self.found
                    .extend(Some(candidate).filter(|_| in_reach(candidate.position) && !is_taken));
            }
            _ => {}
        }
        true
    }

    /// The candidates. Of too many that were found in the level, the nearest are kept.
    pub fn finish(&mut self, profile: &QueryProfile) -> Vec<Candidate> {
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

    /// Whether a past winner is still near enough to be considered again.
    pub fn still_covers(&self, generator: &Generator, point: Vec3) -> bool {
        let disc = Generator { radius_min: 0.0, ..generator.clone() };
        self.centers.iter().any(|&center| disc.reaches(center, point))
    }
}
