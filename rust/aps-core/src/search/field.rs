//! Where the target could be, cell by cell, and how that changes as it moves unseen.
//!
//! Plain diffusion would model someone who changes their mind at every step, and gets nowhere. So
//! each cell's share is kept by heading: what moves keeps roughly its way, slides along walls and
//! through doors, and now and then stops to hide.

use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use crate::nav::{Budget, Cell, Cells};

const HEADINGS: [Vec2; 8] = [
    Vec2::X,
    vec2(DIAGONAL, DIAGONAL),
    Vec2::Y,
    vec2(-DIAGONAL, DIAGONAL),
    Vec2::NEG_X,
    vec2(-DIAGONAL, -DIAGONAL),
    Vec2::NEG_Y,
    vec2(DIAGONAL, -DIAGONAL),
];
const STILL: usize = HEADINGS.len();

/// One cell's share: moving on each heading, and then still.
pub(crate) type Mass = [f32; STILL + 1];

/// How often a target veers to a given side, per metre.
const VEER: f32 = 0.12;
/// How often it stops to hide, per metre: in the open, and hemmed in on every side.
const STOP: [f32; 2] = [0.01, 0.25];
/// How often one that hides moves on, per metre that it could have gone.
const STIR: f32 = 0.01;
/// The share that stays where the target was last perceived.
const LINGER: f32 = 0.05;
/// How much likelier the way that it was going is than the opposite way.
const LEAN: f32 = 6.0;
/// The share that makes for known hiding places, if there are any.
const HABIT: f32 = 0.35;
/// A hiding place nearer than this many metres is where it has just been lost.
const HERE: f32 = 3.0;
/// Less than this is dropped, before it slows the sums down.
const NOTHING: f32 = 1e-12;
const CELLS_PER_UNIT: usize = 10;

/// A share that is on its way to a known hiding place.
#[derive(Clone)]
struct Errand {
    /// From the hiding place back to where it is now.
    route: Vec<usize>,
    mass: f32,
}

/// Probability over cells. It always adds up to 1, unless it is empty.
#[derive(Clone, Default)]
pub(crate) struct Field {
    masses: Vec<Mass>,
    errands: Vec<Errand>,
    total: f64,
}

impl Field {
    pub fn empty(cells: &Cells) -> Self {
        Self { masses: vec![Mass::default(); cells.len()], ..Self::default() }
    }

    /// Puts shares back on new cells. What is now off the ground is left out.
    pub fn from_spots(cells: &Cells, spots: &[(Vec3, Mass)], budget: &mut Budget) -> Self {
        let mut field = Self::empty(cells);
        for (cell, mass) in spots.iter().filter_map(|(spot, mass)| Some((cells.at(*spot)?, mass))) {
            field.masses[cell].iter_mut().zip(mass).for_each(|(sum, share)| *sum += share);
        }
        budget.spend(spots.len() as u32);
        field.normalise();
        field
    }

    /// Each share with its position, which outlasts these cells. Errands are taken as done.
    pub fn to_spots(&self, cells: &Cells) -> Vec<(Vec3, Mass)> {
        let mut settled = self.clone();
        for errand in std::mem::take(&mut settled.errands) {
            settled.masses[errand.route[0]][STILL] += errand.mass;
        }
        settled.normalise();
        let spots = cells.iter().map(|cell| cell.center).zip(settled.masses);
        spots.filter(|(_, mass)| sum(mass) > NOTHING).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.total == 0.0
    }

    pub fn chance(&self, cell: usize) -> f32 {
        if self.is_empty() { 0.0 } else { (f64::from(self.held(cell)) / self.total) as f32 }
    }

    pub fn chances(&self) -> impl Iterator<Item = f32> {
        (0..self.masses.len()).map(|cell| self.chance(cell))
    }

    fn held(&self, cell: usize) -> f32 {
        let passing = self.errands.iter().filter(|errand| errand.route.last() == Some(&cell));
        sum(&self.masses[cell]) + passing.map(|errand| errand.mass).sum::<f32>()
    }

    /// Moves `share` of the whole to one cell, from where it sets off along `direction`.
    pub fn gather(&mut self, cell: usize, direction: Vec3, share: f32) {
        let share = self.make_room(share);
        let direction = direction.xz().normalize_or_zero();
        let likings = HEADINGS.map(|heading| LEAN.powf(heading.dot(direction) / 2.0));
        let moving = share * (1.0 - LINGER) / likings.iter().sum::<f32>();
        self.masses[cell]
            .iter_mut()
            .zip(likings)
            .for_each(|(mass, liking)| *mass += moving * liking);
        self.masses[cell][STILL] += share * LINGER;
        self.normalise();
    }

    /// Moves `share` of the whole to every cell that can be reached from `start`, evenly by area.
    pub fn scatter(&mut self, cells: &Cells, start: usize, share: f32, budget: &mut Budget) {
        let reached = cells.walks_from(start, budget).order;
        let density =
            self.make_room(share) / reached.iter().map(|&cell| cells[cell].area).sum::<f32>();
        reached.into_iter().for_each(|cell| self.masses[cell][STILL] += density * cells[cell].area);
        self.normalise();
    }

    /// Leaves room for a new share, which is all of it if there is nothing else.
    fn make_room(&mut self, share: f32) -> f32 {
        if self.is_empty() {
            return 1.0;
        }
        self.scale((1.0 - share) / self.total as f32);
        share
    }

    /// Sends some of what has just been gathered at `start` to the hiding places that it can reach.
    pub fn send_errands(&mut self, cells: &Cells, start: usize, to: &[Vec3], budget: &mut Budget) {
        if to.is_empty() {
            return;
        }
        let walks = cells.walks_from(start, budget);
        let mut ends: Vec<_> = to.iter().filter_map(|&place| cells.at(place)).collect();
        ends.retain(|&end| (HERE..f32::INFINITY).contains(&walks.lengths[end]));
        let mass = HABIT * sum(&self.masses[start]) / ends.len().max(1) as f32;
        if !ends.is_empty() {
            self.masses[start] = self.masses[start].map(|share| share * (1.0 - HABIT));
        }
        let errand = |end| Errand { route: walks.back_from(end).collect(), mass };
        self.errands.extend(ends.into_iter().map(errand));
    }

    /// Keeps only this share of a cell, and returns the share of the whole that is kept.
    pub fn thin(&mut self, cell: usize, kept: f32) -> f32 {
        let whole_kept = 1.0 - self.chance(cell).min(1.0) * (1.0 - kept);
        self.total -= f64::from(self.held(cell) * (1.0 - kept));
        self.masses[cell] = self.masses[cell].map(|share| share * kept);
        let passing = self.errands.iter_mut().filter(|errand| errand.route.last() == Some(&cell));
        passing.for_each(|errand| errand.mass *= kept);
        // Taking most of the total away leaves mostly rounding.
        if self.total < 0.25 {
            self.normalise();
        }
        whole_kept
    }

    /// Lets the target go one cell further.
    pub fn spread(&mut self, cells: &Cells, budget: &mut Budget) {
        let size = cells.patch().cell_size;
        let before = std::mem::replace(&mut self.masses, vec![Mass::default(); cells.len()]);
        let mut worked = cells.len() / 16;
        for (number, mass) in before.iter().enumerate().filter(|(_, mass)| sum(mass) > NOTHING) {
            let mass = change_course(mass, &cells[number], size);
            self.masses[number][STILL] += mass[STILL];
            (0..STILL)
                .for_each(|heading| self.go(number, &cells[number], heading, mass[heading], size));
            worked += 1;
        }
        for errand in self.errands.extract_if(.., |errand| errand.route.len() == 1) {
            let arrived = &mut self.masses[errand.route[0]];
            arrived[STILL] += errand.mass / 2.0;
            arrived[..STILL]
                .iter_mut()
                .for_each(|share| *share += errand.mass / 2.0 / STILL as f32);
        }
        self.errands.iter_mut().for_each(|errand| errand.route.truncate(errand.route.len() - 1));
        budget.spend(1 + (worked / CELLS_PER_UNIT) as u32);
        self.normalise();
    }

    /// Moves what is on one heading out by the exits that face that way, or else turns it aside.
    fn go(&mut self, number: usize, cell: &Cell, heading: usize, mass: f32, size: f32) {
        const TAKES_A_LINK: f32 = 0.5;
        let pulls = cell.exits.iter().map(|exit| match exit.toward {
            Vec2::ZERO => exit.width * TAKES_A_LINK,
            toward => exit.width * toward.dot(HEADINGS[heading]).max(0.0),
        });
        let pull: f32 = pulls.clone().sum();
        if pull == 0.0 {
            return sides(heading)
                .into_iter()
                .for_each(|side| self.masses[number][side] += mass / 2.0);
        }
        for (exit, own_pull) in cell.exits.iter().zip(pulls) {
            let leaving = mass * own_pull / pull;
            // A long link takes many steps.
            let pace = if exit.toward == Vec2::ZERO { (size / exit.length).min(1.0) } else { 1.0 };
            self.masses[exit.to][heading] += leaving * pace;
            self.masses[number][heading] += leaving * (1.0 - pace);
        }
    }

    fn normalise(&mut self) {
        let held = self.masses.iter().map(sum).chain(self.errands.iter().map(|errand| errand.mass));
        let total: f64 = held.map(f64::from).sum();
        let is_anything = total > f64::from(NOTHING);
        self.scale(if is_anything { total.recip() as f32 } else { 0.0 });
        self.total = is_anything.into();
    }

    fn scale(&mut self, factor: f32) {
        self.masses.as_flattened_mut().iter_mut().for_each(|share| *share *= factor);
        self.errands.iter_mut().for_each(|errand| errand.mass *= factor);
        self.errands.retain(|errand| errand.mass > 0.0);
    }
}

fn sum(mass: &Mass) -> f32 {
    mass.iter().sum()
}

fn sides(heading: usize) -> [usize; 2] {
    [(heading + 1) % STILL, (heading + STILL - 1) % STILL]
}

/// Veers, stops and stirs, as over a step of `size` metres.
fn change_course(mass: &Mass, cell: &Cell, size: f32) -> Mass {
    let chance = |rate: f32| 1.0 - 1.0 / (1.0 + rate * size);
    let openness = cell.exits.iter().map(|exit| exit.width).sum::<f32>() / (4.0 * size);
    let stop = chance(STOP[1] + (STOP[0] - STOP[1]) * openness.min(1.0));
    let (veer, stir) = (chance(2.0 * VEER), chance(STIR) * mass[STILL]);
    std::array::from_fn(|heading| {
        if heading == STILL {
            return mass[STILL] - stir + stop * mass[..STILL].iter().sum::<f32>();
        }
        let [left, right] = sides(heading).map(|side| mass[side]);
        let going = mass[heading] * (1.0 - veer) + veer * left.midpoint(right);
        going * (1.0 - stop) + stir / STILL as f32
    })
}
