//! The probability that the target is in each hiding spot. Looking does not lower it, and only an
//! inspection clears it. It never depends on who is inside.

use std::f32::consts::TAU;
use std::ops::ControlFlow;

use glam::{Quat, Vec3};
use indexmap::IndexMap;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::hunt::{SearchWorld, awake_ai};
use super::{Area, HuntState};
use crate::base::{ObjectId, RAY, Shift};
use crate::physics::{LineEnd, SourceEnd, WALLS, WallLine};
use crate::scene::HidingSpot;

/// The weight of a spot at the last known position, where all of the ground together weighs 1.
const WEIGHT: f32 = 0.15;
/// Each this many metres of path makes a spot `e` times less likely.
const FAR: f32 = 16.0;
/// The weight of a spot that the target was seen to get into, or was sensed in.
const GIVEN_AWAY: f32 = 20.0;
/// A target that is sensed within this many metres of a spot is in it.
const INSIDE: f32 = 0.4;

/// One hiding spot's part in a hunt.
#[derive(Clone, Copy)]
pub(crate) struct SpotChance {
    pub spot: ObjectId,
    /// 0 once the spot has been inspected.
    pub weight: f32,
    /// A searcher stood at the spot without inspecting it, so nobody is sent there again.
    pub is_passed_over: bool,
}

impl SpotChance {
    /// Whether a searcher should still be sent to the spot.
    pub(super) fn is_open(&self, area: Option<&Area>) -> bool {
        let placed = area.and_then(|area| area.hideouts.placed.get(&self.spot));
        let is_in_reach = placed.is_none_or(|(_, it)| it.is_some_and(|it| !it.is_cut_off));
        self.weight > 0.0 && !self.is_passed_over && is_in_reach
    }
}

/// A hiding spot as the searchers see it.
#[derive(Clone, Copy)]
pub(crate) struct Hideout {
    pub position: Vec3,
    /// Where a searcher stands to inspect the spot, and the cell there.
    pub doorstep: Vec3,
    pub(super) cell: usize,
    /// No walk leads here from the last known position, as in a locked room.
    is_cut_off: bool,
    /// The spot's share of all probability.
    pub share: f32,
}

/// The hiding spots on one hunt's cells.
#[derive(Default)]
pub(super) struct Hideouts {
    /// `None` is a spot with no ground beside it.
    placed: IndexMap<ObjectId, (Vec3, Option<Hideout>), FxBuildHasher>,
    by_cell: FxHashMap<usize, f32>,
    total: f32,
}

impl Hideouts {
    pub fn get(&self, spot: ObjectId) -> Option<&Hideout> {
        self.placed.get(&spot)?.1.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Hideout> {
        self.placed.values().filter_map(|it| it.1.as_ref())
    }

    /// The share of all probability that is in no spot.
    pub fn ground_share(&self) -> f32 {
        (1.0 - self.total).max(0.0)
    }

    pub fn share_at(&self, cell: usize) -> f32 {
        self.by_cell.get(&cell).copied().unwrap_or_default()
    }
}

impl Shift for Hideouts {
    fn shift(&mut self, offset: Vec3) {
        for (position, hideout) in self.placed.values_mut() {
            *position += offset;
            if let Some(hideout) = hideout {
                (hideout.position, hideout.doorstep) = (*position, hideout.doorstep + offset);
            }
        }
    }
}

impl HuntState {
    /// Drops the spots that have gone, and lists those in range that have yet to be added.
    pub(super) fn spots_to_add(
        &mut self,
        area: &mut Area,
        world: &mut SearchWorld,
    ) -> Vec<ObjectId> {
        const SPOTS_PER_UNIT: usize = 50;
        let space =
            world.searchers.iter().find_map(|it| Some(awake_ai(world.ais, it.key)?.space()));
        let (patch, placed) = (area.cells.patch(), &mut area.hideouts.placed);
        placed.retain(|id, (was, _)| {
            world.hiding_spots.get(id).is_some_and(|it| it.position == *was)
        });
        self.hiding.retain(|chance| world.hiding_spots.contains_key(&chance.spot));
        world.budget.spend((world.hiding_spots.len() / SPOTS_PER_UNIT) as u32);
        let weighed: FxHashSet<_> = self.hiding.iter().map(|chance| chance.spot).collect();
        let is_new = |(id, spot): &(&ObjectId, &HidingSpot)| {
            Some(spot.space) == space
                && (spot.position - patch.center).with_y(0.0).length() < patch.radius
                && !(placed.contains_key(*id) && weighed.contains(*id))
        };
        world.hiding_spots.iter().filter(is_new).map(|(&id, _)| id).collect()
    }

    /// Finds where a spot is inspected from, and weighs the spot if it has no weight yet.
    pub(super) fn add_spot(&mut self, id: ObjectId, area: &mut Area, world: &mut SearchWorld) {
        let Some(&spot) = world.hiding_spots.get(&id) else { return };
        self.find_flight(area, world);
        let Some(lengths) = area.flight.as_ref().map(|it| &it.walks.lengths) else { return };
        if !area.hideouts.placed.contains_key(&id) {
            let hideout = find_doorstep(&spot, area, lengths, world);
            area.hideouts.placed.insert(id, (spot.position, hideout));
        }
        let Some((_, Some(hideout))) = area.hideouts.placed.get_mut(&id) else { return };
        let metres = lengths[hideout.cell];
        hideout.is_cut_off = metres.is_infinite();
        if metres.is_finite() && self.hiding.iter().all(|chance| chance.spot != id) {
            let is_given_away = self.points_to(id, &spot, world);
            let weight = if is_given_away { GIVEN_AWAY } else { WEIGHT * (-metres / FAR).exp() };
            self.hiding.push(SpotChance { spot: id, weight, is_passed_over: false });
        }
    }

    /// Passes over all but `most` of the spots that no clue points to, by a draw that favours the likelier a little.
    pub(super) fn limit_inspections(&mut self, most: u32, area: &Area) {
        let Some(seed) = self.seed.filter(|_| most > 0) else { return };
        let opened = self.hiding.iter().filter(|it| it.weight == 0.0).count();
        let draw = |(number, chance): &(usize, &mut SpotChance)| {
            let mut random = Pcg32::seed_from_u64(u64::from(seed) << 32 | *number as u64);
            let share = (random.next_u32() as f32 + 1.0) / u32::MAX as f32;
            (share.ln().abs() / chance.weight.sqrt()).to_bits()
        };
        let chances = self.hiding.iter_mut().enumerate();
        let mut open: Vec<_> =
            chances.filter(|it| it.1.is_open(Some(area)) && it.1.weight < GIVEN_AWAY).collect();
        open.sort_by_cached_key(draw);
        let unlucky = open.into_iter().skip((most as usize).saturating_sub(opened));
        unlucky.for_each(|it| it.1.is_passed_over = true);
    }

    /// Whether the last clue gives a spot away.
    fn points_to(&self, id: ObjectId, spot: &HidingSpot, world: &SearchWorld) -> bool {
        let team = world.team();
        let mut beliefs = team.flat_map(|ai| self.quarry.beliefs(ai));
        let offset = spot.position - self.last_known;
        (offset.with_y(0.0).length() < INSIDE && offset.y.abs() < 1.5)
            || beliefs.any(|belief| {
                let is_latest = belief.position.distance(self.last_known) < 3.0;
                belief.tracking.hid_in.is_some_and(|it| it.spot == id && is_latest)
            })
    }

    /// Divides the probability between the ground and the spots.
    pub(super) fn share_out(&self, area: &mut Area) {
        let Hideouts { placed, by_cell, total } = &mut area.hideouts;
        let ground = if area.field.is_empty() { 0.0 } else { self.ground_weight() };
        let is_placed = |it: &&SpotChance| placed.get(&it.spot).is_some_and(|it| it.1.is_some());
        let hidden: f32 = self.hiding.iter().filter(is_placed).map(|it| it.weight).sum();
        let whole = (ground + hidden).max(f32::MIN_POSITIVE);
        *total = hidden / whole;
        by_cell.clear();
        placed.values_mut().flat_map(|it| &mut it.1).for_each(|hideout| hideout.share = 0.0);
        for chance in &self.hiding {
            if let Some((_, Some(hideout))) = placed.get_mut(&chance.spot) {
                hideout.share = chance.weight / whole;
                *by_cell.entry(hideout.cell).or_default() += hideout.share;
            }
        }
    }
}

/// The ground that a spot opens onto. The nearest ground may be behind the wall that the spot stands
/// against, so this takes the ground behind the fewest faces, and then the nearest to its front.
fn find_doorstep(
    spot: &HidingSpot,
    area: &Area,
    lengths: &[f32],
    world: &mut SearchWorld,
) -> Option<Hideout> {
    const DIRECTIONS: u8 = 8;
    /// Ground is looked for within `REACH` metres of points that are `AROUND` metres from the spot.
    const AROUND: f32 = 0.8;
    const REACH: f32 = 2.0;
    /// Ground that nobody can walk to within this many metres is the top or the inside of the spot.
    const OWN_SIZE: f32 = 0.8;
    let mask =
        world.team().find_map(|ai| Some(ai.profile().senses.vision.as_ref()?.occlusion_mask));
    let front = spot.front.with_y(0.0).normalize_or(Vec3::NEG_Z);
    let candidate = |turn: u8| {
        let way = Quat::from_rotation_y(TAU * f32::from(turn) / f32::from(DIRECTIONS)) * front;
        let (cell, doorstep) = area.cells.ground_within(spot.position + way * AROUND, REACH)?;
        let (offset, is_cut_off) =
            ((doorstep - spot.position).with_y(0.0), lengths[cell].is_infinite());
        if is_cut_off && offset.length() < OWN_SIZE {
            return None;
        }
        let line = WallLine {
            space: spot.space,
            mask: mask.unwrap_or(WALLS),
            areas: false,
            ai: LineEnd::at(doorstep + Vec3::Y * 0.5),
            source: LineEnd::at(spot.position + Vec3::Y * 0.3),
            source_end: SourceEnd::Unknown,
        };
        let mut faces = 0;
        line.walk_from_source(world.around.scene, |_, _| {
            faces += 1;
            ControlFlow::Continue(())
        });
        world.budget.spend(1 + RAY * (1 + faces));
        let remoteness = 2.0 * offset.length() - offset.dot(front) / 2.0;
        let hideout = Hideout { position: spot.position, doorstep, cell, is_cut_off, share: 0.0 };
        Some(((faces, is_cut_off, remoteness.to_bits()), hideout))
    };
    (0..DIRECTIONS).filter_map(candidate).min_by_key(|it| it.0).map(|it| it.1)
}
