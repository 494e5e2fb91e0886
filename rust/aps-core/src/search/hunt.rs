//! One hunt, from its first clue to its end, as work that can stop at almost any point.

use std::collections::VecDeque;

use glam::Vec3;

use super::clearing::Sweep;
use super::clues::has_found;
use super::flight::Flight;
use super::planning::{self, ARRIVED, Situation};
use super::{Area, Clue, Mass, SearchSettings, Searcher};
use crate::clock::has_run;
use crate::nav::{Budget, Ground, MAX_OFF_GROUND, NavMesh, Patch, Survey};
use crate::senses::Surroundings;
use crate::world::Ais;
use crate::{ActorId, Ai, AiKey};

/// Seconds between rounds of work, if the budget allows.
const ROUND: f32 = 0.25;
/// Seconds between one searcher's plans, unless it arrives or there is news.
const PLAN_INTERVAL: f32 = 1.0;
/// A look is a moment's view, so it stands for no more seconds than this.
const LONGEST_LOOK: f32 = 0.5;
/// Nowhere is left once it is this unlikely that the target would have stayed unfound.
const NOWHERE: f32 = 1e-4;
/// Once it is this unlikely, the team doubts that the target kept to its speed and out of sight, and
/// tries everywhere that it could have walked to.
const DOUBT: f32 = 0.01;
/// For this many seconds after a clue, not finding the target casts no doubt. The last known position
/// is usually in plain view, and it takes the probability a moment to leave.
const WARM: f32 = 2.0;
/// The most steps that a round takes to catch up, so that a fast target leaves time to look and plan.
const MOST_STEPS: f32 = 24.0;
/// The share of a cell that is left when a searcher has stood in it, even in the dark.
const UNDERFOOT: f32 = 0.05;
/// One that has not asked for a point this many seconds after a clue is not going anywhere.
const TIME_TO_ASK: f32 = 2.0;
/// Cells grow so that there are no more than this from the middle to the rim.
const MOST_CELLS_OUT: f32 = 64.0;
pub(crate) const MOST_CLUES: usize = 8;

/// What a hunt may consult and change.
pub(super) struct Means<'a> {
    pub settings: &'a SearchSettings,
    pub searchers: &'a mut [Searcher],
    pub ais: &'a Ais,
    pub around: Surroundings<'a>,
    pub budget: &'a mut Budget,
}

/// All of a hunt that a save holds.
#[derive(Clone)]
pub(crate) struct Progress {
    pub target: ActorId,
    pub last_known: Vec3,
    /// The way that it was going there, or zero.
    pub direction: Vec3,
    /// The middle of the ground that is searched.
    pub center: Vec3,
    /// Seconds since the last certain clue.
    pub quiet: f32,
    /// The chance that the target would have stayed unfound until now.
    pub unfound: f32,
    /// It has tried everywhere, since the last certain clue.
    pub has_doubted: bool,
    /// Metres that the probability has gone from there.
    pub fled: f32,
    /// Metres more that the target could have gone.
    pub owed: f32,
    /// The clues that have yet to draw any probability.
    pub clues: Vec<Clue>,
    /// Probability that is waiting for cells to lie on.
    pub spots: Vec<(Vec3, Mass)>,
}

impl Progress {
    pub fn from_clue(target: ActorId, clue: Clue) -> Self {
        Self {
            target,
            last_known: clue.position,
            direction: clue.direction,
            center: clue.position,
            quiet: 0.0,
            unfound: 1.0,
            has_doubted: false,
            fled: 0.0,
            owed: 0.0,
            clues: vec![clue],
            spots: Vec::new(),
        }
    }

    fn find_flight(&self, area: &mut Area, means: &mut Means) {
        if area.flight.is_none()
            && let Some(start) = area.cells.within(self.last_known, means.settings.max_range)
        {
            let ais = means.searchers.iter().filter_map(|searcher| means.ais.get(searcher.key));
            let models = ais.filter_map(|ai| ai.player_model(self.target));
            let haunts: Vec<_> = models.flat_map(|it| it.recent_hide_locations.clone()).collect();
            area.flight =
                Some(Flight::new(&area.cells, start, self.direction, &haunts, means.budget));
        }
    }
}

enum Task {
    Step,
    Sweep(AiKey, Sweep),
    Plan(AiKey),
}

pub(crate) struct Hunt {
    pub progress: Progress,
    pub(super) area: Option<Area>,
    survey: Option<Survey>,
    agenda: VecDeque<Task>,
    /// Until there are cells there are no rounds, so this is also how long it has waited for them.
    pub(super) since_round: f32,
}

impl Hunt {
    pub fn resume(progress: Progress) -> Self {
        Self { progress, area: None, survey: None, agenda: VecDeque::new(), since_round: ROUND }
    }

    pub fn to_progress(&self) -> Progress {
        let spots = self.area.as_ref().map(|area| area.field.to_spots(&area.cells));
        let progress = self.progress.clone();
        Progress { spots: spots.unwrap_or(progress.spots), ..progress }
    }

    /// Returns whether they found the target, once the hunt is over.
    pub(super) fn advance(
        &mut self,
        seconds: f32,
        mesh: Option<&NavMesh>,
        means: &mut Means,
    ) -> Option<bool> {
        if self.listen(seconds, means) {
            return Some(true);
        }
        let has_budget = !means.budget.is_spent();
        self.map(mesh, means);
        if self.agenda.is_empty() && has_run(self.since_round, ROUND) && has_budget {
            self.begin_round(means);
        }
        while !means.budget.is_spent()
            && let Some(task) = self.agenda.pop_front()
        {
            self.work(task, means);
        }
        let Progress { quiet, unfound, has_doubted, ref clues, .. } = self.progress;
        let is_empty = self.area.as_ref().is_some_and(|area| area.field.is_empty());
        let is_nowhere_left = clues.is_empty() && (is_empty || (unfound < NOWHERE && has_doubted));
        let is_over = means.searchers.is_empty() || has_run(quiet, means.settings.give_up_time);
        (is_over || is_nowhere_left).then_some(false)
    }

    /// Lets time pass and takes in news, whatever the budget. Returns whether the target is found.
    fn listen(&mut self, seconds: f32, means: &mut Means) -> bool {
        let progress = &mut self.progress;
        progress.quiet += seconds;
        progress.owed += seconds * means.settings.target_speed;
        progress.clues.iter_mut().for_each(|clue| clue.age += seconds);
        self.since_round += seconds;

        let mut news = Vec::new();
        for searcher in means.searchers.iter_mut() {
            let Some(ai) = at_work(means.ais, searcher.key) else { continue };
            if has_found(ai, progress.target) {
                return true;
            }
            searcher.since_sweep += seconds;
            searcher.since_plan += seconds;
            news.extend(searcher.earshot.news(ai, progress.target));
        }
        for clue in news {
            if clue.is_certain() {
                (progress.last_known, progress.quiet) = (clue.position, 0.0);
                progress.clues.clear();
                means.searchers.iter_mut().for_each(|searcher| searcher.point = None);
            }
            let is_an_echo = progress.clues.iter().any(|known| known.position == clue.position);
            if !is_an_echo && progress.clues.len() < MOST_CLUES {
                progress.clues.push(clue);
            }
        }
        false
    }

    /// Keeps the cells in line with the navmesh, the settings and the last known position.
    fn map(&mut self, mesh: Option<&NavMesh>, means: &mut Means) {
        let SearchSettings { max_range, cell_size, navigation_layers, .. } = *means.settings;
        let progress = &mut self.progress;
        if progress.last_known.distance(progress.center) > max_range / 2.0 {
            progress.center = progress.last_known;
        }
        let patch = Patch {
            center: progress.center,
            radius: max_range,
            cell_size: cell_size.max(max_range / MOST_CELLS_OUT),
            layers: navigation_layers,
        };
        let is_current = |mesh: &NavMesh| {
            let cells = self.area.as_ref().map(|area| &area.cells);
            cells.is_some_and(|it| it.patch() == patch && it.mesh().revision() == mesh.revision())
        };
        // One that a rebake overtakes is finished all the same, so that some cells come of it.
        self.survey.take_if(|survey| survey.patch() != patch);
        if self.survey.is_none() && !means.budget.is_spent() {
            self.survey = mesh.filter(|mesh| !is_current(mesh)).map(|it| Survey::begin(it, patch));
        }
        // Between rounds, so that a navmesh that never holds still does not stop the hunt.
        let survey = self.survey.as_mut().filter(|_| self.agenda.is_empty());
        if let Some(cells) = survey.and_then(|survey| survey.advance(means.budget)) {
            self.area = Some(Area::new(cells, &self.to_progress().spots, means.budget));
            (self.progress.spots, self.survey, self.since_round) = (Vec::new(), None, ROUND);
            for searcher in means.searchers.iter_mut() {
                (searcher.route, searcher.since_plan) = (Vec::new(), PLAN_INTERVAL);
            }
        }
    }

    fn begin_round(&mut self, means: &mut Means) {
        let Some(area) = &self.area else { return };
        let (patch, count) = (area.cells.patch(), area.cells.len());
        self.since_round = 0.0;
        means.budget.spend(1 + count as u32 / 64);
        let has_news = self.follow_clues(means) || self.doubt(means);

        let owed = self.progress.owed.min(MOST_STEPS * patch.cell_size);
        let steps = (owed / patch.cell_size).floor();
        self.progress.owed = (owed - steps * patch.cell_size).max(0.0);
        self.agenda.extend((0..steps as u32).map(|_| Task::Step));
        let team = means.searchers.iter_mut().filter(|it| at_work(means.ais, it.key).is_some());
        let mut plans = Vec::new();
        for searcher in team {
            let sweep = Sweep {
                target: self.progress.target,
                target_height: means.settings.target_height,
                seconds: std::mem::take(&mut searcher.since_sweep).min(LONGEST_LOOK),
                next_cell: 0,
            };
            self.agenda.push_back(Task::Sweep(searcher.key, sweep));
            searcher.since_plan += if has_news { PLAN_INTERVAL } else { 0.0 };
            plans.push(Task::Plan(searcher.key));
        }
        self.agenda.extend(plans);
    }

    /// Draws probability to the clues, and says whether any drew it.
    fn follow_clues(&mut self, means: &mut Means) -> bool {
        let progress = &mut self.progress;
        let is_around_them = |area: &&mut Area| area.cells.patch().center == progress.center;
        let Some(Area { cells, field, flight, .. }) = self.area.as_mut().filter(is_around_them)
        else {
            return false;
        };
        let mut has_news = false;
        for clue in std::mem::take(&mut progress.clues) {
            // Someone last seen in the air, or on a crate, has come down somewhere.
            let reach = if clue.is_certain() { means.settings.max_range } else { MAX_OFF_GROUND };
            let Some(cell) = cells.within(clue.position, reach) else { continue };
            (progress.unfound, has_news) = (progress.unfound.max(clue.share), true);
            if clue.is_certain() {
                field.start_at(cell);
                (*flight, progress.direction, progress.has_doubted) = (None, clue.direction, false);
                (progress.fled, progress.owed) = (0.0, clue.age * means.settings.target_speed);
            } else {
                field.draw_to(cells, &[cell], clue.share);
            }
        }
        has_news
    }

    /// Scatters probability if the time has come, and says whether it did.
    fn doubt(&mut self, means: &mut Means) -> bool {
        let progress = &mut self.progress;
        if progress.quiet <= WARM {
            progress.unfound = 1.0;
        }
        let is_time = !progress.has_doubted && progress.unfound < DOUBT;
        let Some(area) = self.area.as_mut().filter(|_| is_time) else { return false };
        progress.find_flight(area, means);
        if let Some(flight) = &area.flight {
            area.field.draw_to(
                &area.cells,
                &flight.walks.order,
                DOUBT / (DOUBT + progress.unfound),
            );
        }
        (progress.unfound, progress.has_doubted) = (1.0, true);
        true
    }

    fn work(&mut self, task: Task, means: &mut Means) {
        let Some(area) = &mut self.area else { return };
        match task {
            Task::Step => {
                area.field.roam(&area.cells, means.budget);
                self.progress.fled += area.cells.patch().cell_size;
                self.progress.find_flight(area, means);
                if let Some(flight) = &area.flight {
                    area.field.flee(&area.cells, flight, self.progress.fled);
                }
            }
            Task::Sweep(key, mut sweep) => {
                let Some(ai) = at_work(means.ais, key) else { return };
                self.progress.unfound *= sweep.advance(ai, area, &mut means.around, means.budget);
                if sweep.next_cell < area.cells.len() {
                    self.agenda.push_front(Task::Sweep(key, sweep));
                }
            }
            Task::Plan(key) => plan(area, key, &mut self.progress, means),
        }
        if self.agenda.is_empty() {
            area.find_peak();
        }
    }
}

fn at_work(ais: &Ais, key: AiKey) -> Option<&Ai> {
    ais.get(key).filter(|ai| ai.is_awake())
}

/// Notes where a searcher stands, and gives it a new point if one is due.
fn plan(area: &mut Area, key: AiKey, progress: &mut Progress, means: &mut Means) {
    let index = means.searchers.iter().position(|searcher| searcher.key == key);
    let (Some(index), Some(ai)) = (index, at_work(means.ais, key)) else { return };
    let position = means.around.scene.position(ai.actor()).unwrap_or(ai.position());
    let start = area.cells.within(position, MAX_OFF_GROUND);
    let searcher = &means.searchers[index];
    let is_at = |point: Vec3| (point - position).with_y(0.0).length() < ARRIVED;
    let near = start.into_iter().flat_map(|cell| area.cells[cell].exits.iter().map(|exit| exit.to));
    for cell in near.chain(start).filter(|&cell| is_at(area.cells[cell].center)) {
        progress.unfound *= area.field.thin(cell, UNDERFOOT);
    }
    let present = searcher
        .point
        .filter(|&point| !is_at(point) || (point.y - position.y).abs() > MAX_OFF_GROUND);
    let is_due = has_run(searcher.since_plan, PLAN_INTERVAL);
    let is_stranded = searcher.point == Some(position);
    if !is_due && (present.is_some() || is_stranded) {
        return;
    }
    let walkers = means.searchers.iter().filter(|it| it.has_asked || progress.quiet < TIME_TO_ASK);
    let others =
        walkers.filter(|other| other.key != key && at_work(means.ais, other.key).is_some());
    let others: Vec<_> = others.filter_map(|it| Some((it.point?, it.route.as_slice()))).collect();
    let situation = Situation { position, start, present, others: &others };
    let route = planning::choose(area, &situation, means.budget).unwrap_or_default();
    let searcher = &mut means.searchers[index];
    searcher.point = Some(route.first().map_or(position, |&end| area.cells[end].center));
    (searcher.route, searcher.since_plan) = (route, 0.0);
}
