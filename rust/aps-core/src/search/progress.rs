//! What a hunt knows, and how time, clues and not finding the target change that.

use glam::Vec3;

use super::flight::Flight;
use super::{Area, Clue, Mass, Quarry, SearchSettings, SearchWorld, SpotChance};
use crate::ai::Ai;
use crate::base::{Shift, shift_fields};
use crate::nav::{Cells, MAX_OFF_GROUND};

/// Nowhere is left to search once `miss_chance` is below this, after the search has widened.
const NOWHERE: f32 = 1e-4;
/// Once `miss_chance` is below this, the team stops assuming that the target kept to its speed and
/// stayed out of sight. The search widens to everywhere that the target could have walked to.
const WIDEN_BELOW: f32 = 0.01;
/// For this many seconds after a clue, not finding the target does not lower `miss_chance`. The
/// last known position is usually in plain view, and the probability takes a moment to leave.
const WARM: f32 = 2.0;
pub(crate) const MOST_CLUES: usize = 8;

/// Everything that a save holds of a hunt.
#[derive(Clone)]
pub(crate) struct HuntState {
    pub quarry: Quarry,
    pub last_known: Vec3,
    /// The target's velocity at `last_known`, or zero.
    pub direction: Vec3,
    /// The center of the ground that is searched.
    pub center: Vec3,
    /// Seconds since the last certain clue.
    pub quiet: f32,
    /// The chance that the searchers would have missed the target until now.
    pub miss_chance: f32,
    /// The search has widened to all reachable cells since the last certain clue.
    pub has_widened: bool,
    /// Metres that the fleeing probability has moved from `last_known`.
    pub fled: f32,
    /// Metres that the target could have gone, and that the probability has not moved yet.
    pub pending_metres: f32,
    /// The clues that have not been applied to the probability yet.
    pub clues: Vec<Clue>,
    /// Probability by position, kept until there are cells to put it on.
    pub spots: Vec<(Vec3, Mass)>,
    /// The hiding spots that have been given probability since the last certain clue.
    pub hiding: Vec<SpotChance>,
    /// Decides which spots are opened. It is drawn when it is first needed.
    pub seed: Option<u32>,
}

shift_fields!(HuntState: last_known, center, clues, spots);
shift_fields!(Clue: position);

impl Shift for (Vec3, Mass) {
    fn shift(&mut self, offset: Vec3) {
        self.0 += offset;
    }
}

impl HuntState {
    pub fn from_clue(quarry: Quarry, clue: Clue) -> Self {
        Self {
            quarry,
            last_known: clue.position,
            direction: clue.direction,
            center: clue.position,
            quiet: 0.0,
            miss_chance: 1.0,
            has_widened: false,
            fled: 0.0,
            pending_metres: 0.0,
            clues: vec![clue],
            spots: Vec::new(),
            hiding: Vec::new(),
            seed: None,
        }
    }

    pub(super) fn age(&mut self, seconds: f32, settings: &SearchSettings) {
        self.quiet += seconds;
        self.pending_metres += seconds * settings.target_speed;
        self.clues.iter_mut().for_each(|clue| clue.age += seconds);
    }

    /// Adds a clue. A certain clue replaces all earlier clues.
    pub(super) fn note(&mut self, clue: Clue) {
        if clue.is_certain() {
            (self.last_known, self.quiet) = (clue.position, 0.0);
            self.clues.clear();
            self.hiding.clear();
        }
        let is_an_echo = self.clues.iter().any(|known| known.position == clue.position);
        if !is_an_echo && self.clues.len() < MOST_CLUES {
            self.clues.push(clue);
        }
    }

    /// Moves probability to the clues, and returns whether any clue was applied.
    pub(super) fn follow_clues(&mut self, area: &mut Area, world: &mut SearchWorld) -> bool {
        let settings = world.settings;
        let Area { cells, field, flight, .. } = area;
        if !cells.patch().center.abs_diff_eq(self.center, 0.1) {
            return false;
        }
        let mut has_news = false;
        for clue in std::mem::take(&mut self.clues) {
            // A target last seen in the air has come down somewhere.
            let reach = if clue.is_certain() { settings.max_range } else { MAX_OFF_GROUND };
            let Some(starts) = starts_near(cells, clue.position, reach, world) else { continue };
            (self.miss_chance, has_news) = (self.miss_chance.max(clue.share), true);
            if clue.is_certain() {
                field.start_at(weigh_starts(cells, &starts, &clue));
                (*flight, self.direction, self.has_widened) = (None, clue.direction, false);
                // The spots that were inspected since the clue came stay cleared.
                self.hiding.retain(|chance| chance.weight == 0.0);
                (self.fled, self.pending_metres) = (0.0, clue.age * settings.target_speed);
            } else {
                field.draw_to(cells, &starts, clue.share);
            }
        }
        has_news
    }

    /// Spreads probability over all reachable cells if that is due, and returns whether it did.
    pub(super) fn widen(&mut self, area: &mut Area, world: &mut SearchWorld) -> bool {
        if self.quiet <= WARM {
            self.miss_chance = 1.0;
        }
        let is_time = !self.has_widened && self.miss_chance < WIDEN_BELOW;
        if is_time {
            self.find_flight(area, world);
            if let Some(flight) = &area.flight {
                area.field.draw_to(
                    &area.cells,
                    &flight.walks.order,
                    WIDEN_BELOW / (WIDEN_BELOW + self.miss_chance),
                );
            }
            (self.miss_chance, self.has_widened) = (1.0, true);
        }
        is_time
    }

    pub(super) fn is_nowhere_left(&self, area: Option<&Area>) -> bool {
        let is_empty = area.is_some_and(|area| area.field.is_empty());
        self.clues.is_empty()
            && (is_empty || (self.miss_chance < NOWHERE && self.has_widened))
            && !self.hiding.iter().any(|chance| chance.is_open(area))
    }

    /// How likely the target is to be in no hiding spot, on the scale of the spots' weights.
    pub(super) fn ground_weight(&self) -> f32 {
        match self.has_widened {
            true => WIDEN_BELOW * self.miss_chance,
            false if self.quiet <= WARM => 1.0,
            false => self.miss_chance,
        }
    }

    pub(super) fn find_flight(&self, area: &mut Area, world: &mut SearchWorld) {
        if area.flight.is_none()
            && let Some(starts) =
                starts_near(&area.cells, self.last_known, world.settings.max_range, world)
        {
            let models = world.team().filter_map(|ai| ai.player_model(self.quarry.actor()?));
            let hideouts: Vec<_> = models.flat_map(|it| it.recent_hide_locations.clone()).collect();
            area.flight =
                Some(Flight::new(&area.cells, &starts, self.direction, &hideouts, world.budget));
        }
    }
}

/// The nearest cell within `reach` of a point. On a crate or roof that no searcher can walk to, the
/// result is the cells of the ground around the crate or roof.
fn starts_near(
    cells: &Cells,
    point: Vec3,
    reach: f32,
    world: &mut SearchWorld,
) -> Option<Vec<usize>> {
    let cell = cells.within(point, reach)?;
    let actors: Vec<_> = world.team().map(Ai::actor).collect();
    let walkers: Vec<_> =
        actors.into_iter().filter_map(|it| world.around.scene.position(it)).collect();
    let landings = cells.landings(cell, &walkers, world.budget);
    Some(if landings.is_empty() { vec![cell] } else { landings })
}

/// The nearer a start is to where the target was heading, the likelier it is.
fn weigh_starts(
    cells: &Cells,
    starts: &[usize],
    clue: &Clue,
) -> impl Iterator<Item = (usize, f32)> {
    /// Seconds of the target's last movement that count.
    const AHEAD: f32 = 1.0;
    /// Each this many metres of distance makes a start `e` times less likely.
    const SPREAD: f32 = 3.0;
    let heading_for = clue.position + clue.direction * AHEAD;
    let distance = move |cell: usize| (cells[cell].center - heading_for).with_y(0.0).length();
    let least = starts.iter().map(|&cell| distance(cell)).fold(f32::MAX, f32::min);
    starts.iter().map(move |&cell| (cell, ((least - distance(cell)) / SPREAD).exp()))
}
