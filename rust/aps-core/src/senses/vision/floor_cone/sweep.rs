//! Works out a floor cone's shape from the level's geometry, on any thread.
//!
//! The cone is a fan of spokes. Their directions are fixed in the world, so shadows hold still as the eyes
//! turn. Where two spokes differ, more go between them, until the edge is found.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use smallvec::SmallVec;

use super::spoke::Spoke;
use super::view::{Person, SECTORS, sector_of};
use super::{ConeShape, ConeView};
use crate::base::{Bounds, Pace};
use crate::physics::{Obstacle, Panorama, Section, Stretch, Viewpoint};
use crate::scene::EYE_LEVEL;
use crate::senses::vision::exposure::LENS;

/// Angles are counted in this many steps to a full turn.
const TURN: usize = 2048;
const SECTOR: usize = TURN / SECTORS;
/// Someone this many metres from the eyes may have a shoulder in any sector.
const CLOSE: f32 = 2.5;
/// A level has no floor unless one is less than this many metres above the observer's feet.
const KNEE: f32 = 0.3;
/// The room that a 2D figure needs above the floor, in metres, which is more than a 2D wall leaves.
const FLAT_HEADROOM: f32 = 1.0;

/// A cone's budget counts this many units for one of any other budget, which is about a microsecond.
pub(super) const UNITS_PER_MICROSECOND: u32 = 4;
/// How many of each kind of work make one unit of a cone's budget.
const FACES_PER_UNIT: u32 = 4;
const TESTS_PER_UNIT: u32 = 160;
const BODIES_PER_UNIT: u32 = 3;
const UNITS_PER_SPOKE: u32 = 3;
/// These two cover the making of the mesh, which is on the main thread.
const UNITS_PER_SWEEP: u32 = 700;
const UNITS_PER_TRIANGLE: u32 = 1;

/// A finished sweep.
pub(super) struct Swept {
    pub shape: ConeShape,
    /// Colliders outside this box made no difference.
    pub region: Bounds,
    /// The work that it took, in the units of a budget.
    pub work: u32,
}

struct Sweep<'a> {
    view: &'a ConeView,
    panorama: Panorama<'a>,
    reaches: [f32; SECTORS],
    has_floor: bool,
    section: Section,
    people: SmallVec<[Person; 2]>,
    /// The finished spokes, in order of angle.
    spokes: Vec<Spoke>,
    /// Some spoke must fall within each of these runs of steps.
    slots: Vec<Range<usize>>,
}

pub(super) async fn sweep(view: &ConeView, obstacles: &[Obstacle]) -> Swept {
    for obstacle in obstacles {
        obstacle.parts.prepare().await;
    }
    let reaches = view.reaches();
    let region = view.bounds_of(&reaches);
    let mut panorama = panorama(view, obstacles, region, &reaches);
    let mut sweep = Sweep {
        view,
        has_floor: panorama.has_floor_below(view.feet + KNEE),
        slots: slots(view, &mut panorama),
        panorama,
        reaches,
        section: Section::default(),
        people: view.people(Vec2::X).collect(),
        spokes: Vec::new(),
    };
    let first = sweep.spoke(0, None);
    sweep.spokes.push(first);
    let (mut pace, mut counted) = (Pace::default(), 0);
    for from in (0..TURN).step_by(SECTOR) {
        let right = sweep.spoke(from + SECTOR, None);
        sweep.fill(from, from + SECTOR, right);
        let before = std::mem::replace(&mut counted, sweep.work());
        pace.spend((counted - before) as f32 / UNITS_PER_MICROSECOND as f32).await;
    }
    let shape = ConeShape::new(&sweep.spokes, view);
    let work = UNITS_PER_SWEEP + shape.triangles.len() as u32 * UNITS_PER_TRIANGLE + counted;
    Swept { shape, region, work }
}

/// What is around the eyes. If they are inside a wall, that is seen from just in front of them.
fn panorama<'a>(
    view: &ConeView,
    obstacles: &'a [Obstacle],
    region: Bounds,
    reaches: &[f32; SECTORS],
) -> Panorama<'a> {
    let from = Viewpoint {
        eyes: view.eyes(),
        lens: Vec3::ZERO,
        region,
        reach: &|direction| {
            let around =
                (SECTORS - 1..=SECTORS + 1).map(|it| (sector_of(direction) + it) % SECTORS);
            around.map(|sector| reaches[sector]).fold(CLOSE, f32::max)
        },
        backs_block_within: view.backs_block_within,
    };
    let panorama = Panorama::new(&from, obstacles);
    if panorama.is_blind() {
        let lens = view.observer.eyes.forward() * LENS;
        return Panorama::new(&Viewpoint { lens, ..from }, obstacles);
    }
    panorama
}

impl Sweep<'_> {
    /// The work so far, in the units of a cone's budget.
    fn work(&self) -> u32 {
        self.panorama.faces_read / FACES_PER_UNIT
            + self.panorama.tests / TESTS_PER_UNIT
            + self.panorama.bodies / BODIES_PER_UNIT
            + self.spokes.len() as u32 * UNITS_PER_SPOKE
    }

    /// Adds the spokes that are needed after the last one, which is at `from`, and then `right`.
    fn fill(&mut self, from: usize, to: usize, right: Spoke) {
        let left = &self.spokes[self.spokes.len() - 1];
        let hides_something = self.slots.iter().any(|it| from < it.start && it.end <= to);
        if to - from > 1 && (hides_something || !left.is_near(&right)) {
            let angle = from.midpoint(to);
            let middle =
                self.spoke(angle, (!hides_something && to - from < SECTOR).then_some(&right));
            if hides_something || !middle.lies_between(&self.spokes[self.spokes.len() - 1], &right)
            {
                self.fill(from, angle, middle);
                return self.fill(angle, to, right);
            }
            self.spokes.push(middle);
        }
        self.spokes.push(right);
    }

    /// With `right`, the new spoke is taken to be like that one and the last, wherever those two agree.
    fn spoke(&mut self, angle: usize, right: Option<&Spoke>) -> Spoke {
        let Self { view, panorama, section, people, spokes, .. } = self;
        // Levels are built along the axes, and a spoke must not lie exactly in a face.
        let direction = Vec2::from_angle(((angle % TURN) as f32 + 0.01) * TAU / TURN as f32);
        let reach = self.reaches[angle % TURN / SECTOR];
        if reach == 0.0 {
            return Spoke { direction, spans: Vec::new() };
        }
        let mut headroom = view.settings.crouched_height.clamp(0.1, 2.0) * EYE_LEVEL;
        if view.observer.space.is_flat() {
            (*people, headroom) = (view.people(direction).collect(), FLAT_HEADROOM);
        }
        let at_feet = Stretch { from: vec2(0.0, view.feet), to: vec2(reach, view.feet) };
        let stand_in = (!self.has_floor).then_some(at_feet);
        section.cut(panorama.floors_along(direction, reach).chain(stand_in), headroom);
        let beside = spokes.last().zip(right).map(Into::into);
        Spoke::new(direction, section, beside, |feet, known| {
            view.noticed(people, feet, known, panorama)
        })
    }
}

/// The narrow runs of steps between the corners of walls and the cone's sides. A post's shadow, the view
/// through a gap, or a very narrow cone would otherwise fit between two spokes.
fn slots(view: &ConeView, panorama: &mut Panorama) -> Vec<Range<usize>> {
    let (gaze, half) = (view.pose().forward().xz(), view.narrowest_angle());
    let sides = [-half, half].map(|angle| Vec2::from_angle(angle).rotate(gaze));
    let mut steps: Vec<_> = panorama.wall_corners().into_iter().chain(sides).map(step_of).collect();
    steps.sort_unstable();
    let runs = steps.windows(2).map(|pair| pair[0] + 1..pair[1] + 1);
    runs.filter(|run| (2..SECTOR).contains(&run.len())).collect()
}

fn step_of(direction: Vec2) -> usize {
    ((direction.to_angle() / TAU + 1.0) * TURN as f32) as usize % TURN
}
