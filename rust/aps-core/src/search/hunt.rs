//! One hunt, from its first clue to its end, as work that can stop at almost any point.

use std::collections::VecDeque;

use glam::Vec3;

use super::clearing::Sweep;
use super::clues::has_found;
use super::field::Field;
use super::planning::{self, ARRIVED, Situation};
use super::{Clue, Mass, SearchSettings, Searcher};
use crate::clock::has_run;
use crate::nav::{Budget, Cells, Ground, MAX_OFF_GROUND, NavMesh, Patch, Survey};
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
/// For this many seconds after a clue the trail is warm, however unlikely it looks: someone who is
/// half seen stands where no one should be able to.
const WARM: f32 = 2.0;
/// Seconds over which having walked through a cell stops counting.
const FOOTPRINT_LIFE: f32 = 30.0;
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
    /// The middle of the ground that is searched.
    pub center: Vec3,
    /// Seconds since the last certain clue.
    pub quiet: f32,
    /// The chance that the target would have stayed unfound until now.
    pub unfound: f32,
    /// It has tried everywhere, since the last certain clue.
    pub has_doubted: bool,
    /// Metres that the target could have gone, and the probability has not.
    pub owed: f32,
    /// The clues that have yet to draw any probability.
    pub clues: Vec<Clue>,
    /// Probability that is waiting for cells to lie on.
    pub spots: Vec<(Vec3, Mass)>,
}

impl Progress {
    pub fn from_clue(target: ActorId, clue: Clue) -> Self {
        let (last_known, center) = (clue.position, clue.position);
        let (clues, spots, has_doubted) = (vec![clue], Vec::new(), false);
        Self {
            target,
            last_known,
            center,
            quiet: 0.0,
            unfound: 1.0,
            has_doubted,
            owed: 0.0,
            clues,
            spots,
        }
    }
}

/// The ground that is searched, and what is known of each cell.
pub(crate) struct Area {
    pub(super) cells: Cells,
    pub(super) field: Field,
    /// From each cell down to the floor that it floats over, once that has been measured.
    pub(super) drops: Vec<Option<Vec3>>,
    /// How lately a searcher walked through each, from 0 to 1. In the dark that rules nothing out,
    /// but it is no use going straight back.
    pub(super) trodden: Vec<f32>,
    /// The greatest density, as of the last round.
    peak: f32,
}

impl Area {
    pub(super) fn likelihood(&self, cell: usize) -> f32 {
        (self.density(cell) / self.peak.max(f32::MIN_POSITIVE)).min(1.0)
    }

    /// A sliver along a wall counts as half a square, or it would outshine the rest.
    fn density(&self, cell: usize) -> f32 {
        let least_area = self.cells.patch().cell_size.powi(2) / 2.0;
        self.field.chance(cell) / self.cells[cell].area.max(least_area)
    }

    fn find_peak(&mut self) {
        self.peak = (0..self.cells.len()).map(|cell| self.density(cell)).fold(0.0, f32::max);
    }
}

enum Task {
    Spread,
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
            let field = Field::from_spots(&cells, &self.to_progress().spots, means.budget);
            let (drops, trodden) = (vec![None; cells.len()], vec![0.0; cells.len()]);
            self.area.insert(Area { cells, field, drops, trodden, peak: 0.0 }).find_peak();
            (self.progress.spots, self.survey, self.since_round) = (Vec::new(), None, ROUND);
            means.searchers.iter_mut().for_each(|searcher| searcher.since_plan = PLAN_INTERVAL);
        }
    }

    fn begin_round(&mut self, means: &mut Means) {
        let Some(area) = &mut self.area else { return };
        let fade = (-std::mem::take(&mut self.since_round) / FOOTPRINT_LIFE).exp();
        area.trodden.iter_mut().for_each(|trodden| *trodden *= fade);
        means.budget.spend(1 + area.cells.len() as u32 / 64);
        let has_news = self.follow_clues(means) || self.doubt(means);

        self.agenda.push_back(Task::Spread);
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
        let (Some(Area { cells, field, .. }), progress) = (&mut self.area, &mut self.progress)
        else {
            return false;
        };
        if cells.patch().center != progress.center {
            return false;
        }
        let mut has_news = false;
        for clue in std::mem::take(&mut progress.clues) {
            // Someone last seen in the air, or on a crate, has come down somewhere.
            let reach = if clue.is_certain() { means.settings.max_range } else { MAX_OFF_GROUND };
            let Some(cell) = cells.within(clue.position, reach) else { continue };
            field.gather(cell, clue.direction, clue.share);
            (progress.unfound, has_news) = (progress.unfound.max(clue.share), true);
            if clue.is_certain() {
                progress.has_doubted = false;
                progress.owed = clue.age * means.settings.target_speed;
                let ais = means.searchers.iter().filter_map(|it| means.ais.get(it.key));
                let models = ais.filter_map(|ai| ai.player_model(progress.target));
                let haunts: Vec<_> =
                    models.flat_map(|model| &model.recent_hide_locations).copied().collect();
                field.send_errands(cells, cell, &haunts, means.budget);
            }
        }
        has_news
    }

    /// Scatters probability if the time has come, and says whether it did.
    fn doubt(&mut self, means: &mut Means) -> bool {
        let Progress { unfound, quiet, has_doubted, last_known, .. } = &mut self.progress;
        let is_time = !*has_doubted && *unfound < DOUBT && *quiet > WARM;
        let Some(Area { cells, field, .. }) = self.area.as_mut().filter(|_| is_time) else {
            return false;
        };
        if let Some(start) = cells.within(*last_known, means.settings.max_range) {
            field.scatter(cells, start, DOUBT / (DOUBT + *unfound), means.budget);
        }
        (*unfound, *has_doubted) = (1.0, true);
        true
    }

    fn work(&mut self, task: Task, means: &mut Means) {
        let Some(area) = &mut self.area else { return };
        match task {
            Task::Spread => {
                let (patch, owed) = (area.cells.patch(), &mut self.progress.owed);
                // By the time that it could have crossed the whole area, more makes no odds.
                *owed = owed.min(2.0 * patch.radius);
                if *owed >= patch.cell_size {
                    *owed -= patch.cell_size;
                    area.field.spread(&area.cells, means.budget);
                    self.agenda.push_front(Task::Spread);
                }
            }
            Task::Sweep(key, mut sweep) => {
                let Some(ai) = at_work(means.ais, key) else { return };
                self.progress.unfound *= sweep.advance(ai, area, &mut means.around, means.budget);
                if sweep.next_cell < area.cells.len() {
                    self.agenda.push_front(Task::Sweep(key, sweep));
                }
            }
            Task::Plan(key) => plan(area, key, self.progress.quiet, means),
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
fn plan(area: &mut Area, key: AiKey, quiet: f32, means: &mut Means) {
    let mut position_of = |key| {
        let ai = at_work(means.ais, key)?;
        Some(means.around.scene.position(ai.actor()).unwrap_or(ai.position()))
    };
    let index = means.searchers.iter().position(|searcher| searcher.key == key);
    let (Some(index), Some(position)) = (index, position_of(key)) else { return };
    let start = area.cells.within(position, MAX_OFF_GROUND);
    if let Some(cell) = start {
        area.trodden[cell] = 1.0;
        area.cells[cell].exits.iter().for_each(|exit| area.trodden[exit.to] = 1.0);
    }
    let searcher = &means.searchers[index];
    let present = searcher.point.filter(|point| point.distance(position) > ARRIVED);
    let is_due = has_run(searcher.since_plan, PLAN_INTERVAL);
    let is_stranded = searcher.point == Some(position);
    if !is_due && (present.is_some() || is_stranded) {
        return;
    }
    let walkers = means.searchers.iter().filter(|it| it.has_asked || quiet < TIME_TO_ASK);
    let others = walkers.filter(|other| other.key != key);
    let others: Vec<_> = others.filter_map(|it| Some([position_of(it.key)?, it.point?])).collect();
    let situation = Situation { position, start, present, others: &others };
    let searcher = &mut means.searchers[index];
    searcher.point = Some(planning::choose(area, &situation, means.budget).unwrap_or(position));
    searcher.since_plan = 0.0;
}
