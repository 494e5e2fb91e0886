//! Where the target could be, cell by cell, and how that changes as it moves unseen.
//!
//! The target first flees (see `flight`), and then hides or roams. Plain diffusion would model a
//! target that changes its mind at every step, and gets nowhere. So roaming probability is stored
//! by heading: it roughly keeps its direction, turns at walls, and sometimes stops to hide.

use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

use glam::{FloatExt, Vec2, Vec3, vec2};
use rustc_hash::FxHashMap;

use super::flight::Flight;
use crate::base::Budget;
use crate::nav::{Cell, Cells};

const HEADINGS: [Vec2; ROAMING] = [
    Vec2::X,
    vec2(DIAGONAL, DIAGONAL),
    Vec2::Y,
    vec2(-DIAGONAL, DIAGONAL),
    Vec2::NEG_X,
    vec2(-DIAGONAL, -DIAGONAL),
    Vec2::NEG_Y,
    vec2(DIAGONAL, -DIAGONAL),
];
const ROAMING: usize = 8;
const STILL: usize = ROAMING;
const FLEEING: usize = STILL + 1;

/// One cell's probability: roaming on each heading, then still, and then fleeing.
pub(crate) type Mass = [f32; FLEEING + 1];

/// Of the probability that stops fleeing, the share that hides. The rest roams.
const HIDES: f32 = 0.7;
/// How often a roaming target turns to a given side, per metre.
const VEER: f32 = 0.12;
/// Of the probability that hits a wall, the share that takes a random heading. The rest slides.
const BOUNCE: f32 = 0.6;
/// How often a roaming target stops to hide in the open, per metre.
const STOP: f32 = 0.01;
/// How often a roaming target stops to hide in a fully enclosed cell, per metre.
const STOP_IN_COVER: f32 = 0.1;
/// How often a hiding target moves on, per metre that it could have gone.
const LEAVE_HIDING: f32 = 0.003;
/// Less probability than this is dropped, before tiny floats slow the arithmetic down.
const NOTHING: f32 = 1e-12;
const CELLS_PER_UNIT: usize = 6;

/// Probability over cells. It always adds up to 1, unless it is empty.
#[derive(Clone)]
pub(crate) struct Probabilities {
    masses: Vec<Mass>,
    total: f64,
}

impl Probabilities {
    /// Puts stored probability on new cells. Probability that is now off the ground is left out.
    pub fn from_spots(cells: &Cells, spots: &[(Vec3, Mass)], budget: &mut Budget) -> Self {
        let mut field = Self { masses: vec![Mass::default(); cells.len()], total: 0.0 };
        // Most of the ground is usually unchanged, and a spot there is still the middle of a cell.
        let key = |point: Vec3| point.to_array().map(f32::to_bits);
        let centers = cells.iter().enumerate().map(|(number, cell)| (key(cell.center), number));
        let unchanged: FxHashMap<_, _> = centers.collect();
        budget.spend((unchanged.len() / 16) as u32);
        for (spot, mass) in spots {
            let cell = unchanged.get(&key(*spot)).copied().or_else(|| {
                budget.spend(1);
                cells.at(*spot)
            });
            if let Some(cell) = cell {
                field.masses[cell].iter_mut().zip(mass).for_each(|(sum, share)| *sum += share);
            }
        }
        field.normalise();
        field
    }

    /// Each cell's probability with its position, which stays valid when the cells are rebuilt.
    pub fn to_spots(&self, cells: &Cells) -> Vec<(Vec3, Mass)> {
        let spots = cells.iter().map(|cell| cell.center).zip(self.masses.iter().copied());
        spots.filter(|(_, mass)| sum(mass) > NOTHING).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.total == 0.0
    }

    pub fn chance(&self, cell: usize) -> f32 {
        if self.is_empty() { 0.0 } else { sum(&self.masses[cell]) / self.total as f32 }
    }

    pub fn chances(&self) -> impl Iterator<Item = f32> {
        (0..self.masses.len()).map(|cell| self.chance(cell))
    }

    /// Moves all probability to these cells, each with its weight. The target flees from there.
    pub fn start_at(&mut self, starts: impl Iterator<Item = (usize, f32)>) {
        self.masses.fill(Mass::default());
        starts.for_each(|(cell, weight)| self.masses[cell][FLEEING] = weight);
        self.normalise();
    }

    /// Moves `share` of all probability to these cells, evenly by area.
    pub fn draw_to(&mut self, cells: &Cells, chosen: &[usize], share: f32) {
        self.normalise();
        self.scale(1.0 - share);
        let density = share / chosen.iter().map(|&cell| cells[cell].area).sum::<f32>();
        chosen.iter().for_each(|&cell| settle(&mut self.masses[cell], density * cells[cell].area));
        self.normalise();
    }

    /// Keeps only this share of a cell's probability, and returns the share of the total left.
    pub fn thin(&mut self, cell: usize, kept: f32) -> f32 {
        let whole_kept = 1.0 - self.chance(cell).min(1.0) * (1.0 - kept);
        self.total *= f64::from(whole_kept);
        self.masses[cell] = self.masses[cell].map(|share| share * kept);
        // After most of the total is removed, rounding errors dominate what is left.
        if self.total < 0.25 {
            self.normalise();
        }
        whole_kept
    }

    /// Moves the fleeing probability to this many metres from where it started.
    pub fn flee(&mut self, cells: &Cells, flight: &Flight, metres: f32) {
        let walks = &flight.walks;
        let passed = walks.order.partition_point(|&cell| walks.lengths[cell] < metres);
        for &cell in &walks.order[..passed] {
            let fleeing = std::mem::take(&mut self.masses[cell][FLEEING]);
            if fleeing > 0.0 {
                settle(&mut self.masses[cell], fleeing * flight.stopping(cell));
                for exit in &cells[cell].exits {
                    self.masses[exit.to][FLEEING] += fleeing * flight.passing(cell, exit.to);
                }
            }
        }
    }

    /// Moves the roaming probability one cell further.
    pub fn roam(&mut self, cells: &Cells, budget: &mut Budget) {
        let size = cells.patch().cell_size;
        let before = std::mem::replace(&mut self.masses, vec![Mass::default(); cells.len()]);
        let mut worked = cells.len() / 16;
        for (cell, mass) in before.iter().enumerate().filter(|(_, mass)| sum(mass) > NOTHING) {
            let mass = change_course(mass, cells.shelter(cell), size);
            self.masses[cell][STILL..].copy_from_slice(&mass[STILL..]);
            (0..ROAMING)
                .for_each(|heading| self.go(cell, &cells[cell], heading, mass[heading], size));
            worked += 1;
        }
        budget.spend(1 + (worked / CELLS_PER_UNIT) as u32);
        self.normalise();
    }

    /// Moves one heading's probability through the exits that face that way, or turns it at walls.
    fn go(&mut self, number: usize, cell: &Cell, heading: usize, mass: f32, size: f32) {
        const TAKES_A_LINK: f32 = 0.5;
        let way = HEADINGS[heading] / HEADINGS[heading].abs().element_sum();
        let pulls = cell.exits.iter().map(|exit| match exit.toward {
            // A long link takes many steps.
            Vec2::ZERO => exit.width * TAKES_A_LINK * (size / exit.length).min(1.0),
            toward => exit.width * toward.dot(way).max(0.0),
        });
        let pull: f32 = pulls.clone().sum();
        // A step moves a strip one cell deep through each exit, so an even density stays even.
        let per_pull = mass / pull.max(cell.area / size);
        for (exit, pull) in cell.exits.iter().zip(pulls) {
            self.masses[exit.to][heading] += per_pull * pull;
        }
        let (stopped, here) = (mass - per_pull * pull, &mut self.masses[number]);
        if stopped > 0.0 {
            for side in sides(heading) {
                here[side] += stopped * (1.0 - BOUNCE) / 2.0;
            }
            set_off(here, stopped * BOUNCE);
        }
    }

    fn normalise(&mut self) {
        let total: f64 = self.masses.iter().map(sum).map(f64::from).sum();
        let is_anything = total > f64::from(NOTHING);
        self.scale(if is_anything { total.recip() as f32 } else { 0.0 });
        self.total = is_anything.into();
    }

    fn scale(&mut self, factor: f32) {
        self.masses.as_flattened_mut().iter_mut().for_each(|share| *share *= factor);
    }
}

fn sum(mass: &Mass) -> f32 {
    mass.iter().sum()
}

fn sides(heading: usize) -> [usize; 2] {
    [(heading + 1) % ROAMING, (heading + ROAMING - 1) % ROAMING]
}

fn settle(mass: &mut Mass, share: f32) {
    mass[STILL] += share * HIDES;
    set_off(mass, share * (1.0 - HIDES));
}

fn set_off(mass: &mut Mass, share: f32) {
    mass[..ROAMING].iter_mut().for_each(|heading| *heading += share / ROAMING as f32);
}

/// Applies the chances to turn, to hide and to leave hiding, for a step of `size` metres.
fn change_course(mass: &Mass, shelter: f32, size: f32) -> Mass {
    let chance = |rate: f32| 1.0 - 1.0 / (1.0 + rate * size);
    let (stop, veer) = (chance(STOP.lerp(STOP_IN_COVER, shelter)), chance(2.0 * VEER));
    let mut changed = *mass;
    for heading in 0..ROAMING {
        let [left, right] = sides(heading).map(|side| mass[side]);
        let going = mass[heading].lerp((left + right) / 2.0, veer);
        changed[heading] = going * (1.0 - stop);
        changed[STILL] += going * stop;
    }
    let leaving = chance(LEAVE_HIDING) * mass[STILL];
    changed[STILL] -= leaving;
    set_off(&mut changed, leaving);
    changed
}
