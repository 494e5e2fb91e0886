//! One hunt, from its first clue to its end, as work that can stop at almost any point.

use std::collections::VecDeque;

use glam::Vec3;

use super::clearing::Sweep;
use super::clues::has_found;
use super::directing::{PLAN_INTERVAL, direct};
use super::{Area, Clue, Progress, SearchSettings, Searcher};
use crate::clock::has_run;
use crate::nav::{NavMesh, Patch, Survey};
use crate::senses::Surroundings;
use crate::world::Ais;
use crate::{Ai, AiKey, Budget, Shift};

/// Seconds between rounds of work, if the budget allows.
const ROUND: f32 = 0.25;
/// A look is a moment's view, so it stands for no more seconds than this.
const LONGEST_LOOK: f32 = 0.5;
/// The most steps that a round takes to catch up, so that a fast target leaves time to look and plan.
const MOST_STEPS: f32 = 24.0;
/// Cells grow so that there are no more than this from the middle to the rim.
const MOST_CELLS_OUT: f32 = 64.0;

/// What a hunt may consult and change.
pub(super) struct Means<'a> {
    pub settings: &'a SearchSettings,
    pub searchers: &'a mut [Searcher],
    pub ais: &'a Ais,
    pub around: Surroundings<'a>,
    pub budget: &'a mut Budget,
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
        let is_over = means.searchers.is_empty()
            || has_run(self.progress.quiet, means.settings.give_up_time)
            || self.progress.is_nowhere_left(self.area.as_ref());
        is_over.then_some(false)
    }

    /// Lets time pass and takes in news, whatever the budget. Returns whether the target is found.
    fn listen(&mut self, seconds: f32, means: &mut Means) -> bool {
        let progress = &mut self.progress;
        progress.age(seconds, means.settings);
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
        if news.iter().any(Clue::is_certain) {
            means.searchers.iter_mut().for_each(|searcher| searcher.point = None);
        }
        news.into_iter().for_each(|clue| progress.note(clue));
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
            self.area.as_ref().is_some_and(|it| it.cells.are_cut_from(mesh, patch))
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
        let Some(area) = &mut self.area else { return };
        let (patch, count) = (area.cells.patch(), area.cells.len());
        self.since_round = 0.0;
        means.budget.spend(1 + count as u32 / 64);
        let has_news = self.progress.follow_clues(area, means) || self.progress.doubt(area, means);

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
            Task::Plan(key) => direct(area, key, &mut self.progress, means),
        }
        if self.agenda.is_empty() {
            area.find_peak();
        }
    }
}

impl Shift for Hunt {
    fn shift(&mut self, offset: Vec3) {
        self.progress.shift(offset);
        self.area.iter_mut().for_each(|area| area.cells.shift(offset));
        self.survey = None;
    }
}

pub(super) fn at_work(ais: &Ais, key: AiKey) -> Option<&Ai> {
    ais.get(key).filter(|ai| ai.is_awake())
}
