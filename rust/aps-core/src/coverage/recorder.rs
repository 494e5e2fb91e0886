//! Takes a recording's frames as the game runs.

use std::collections::VecDeque;

use glam::Vec3;

use super::recording::{Frame, Layer};
use super::sight::Sight;
use super::watcher::{Sensed, corroborated};
use super::{CoverageError, CoverageSettings, FRAME, FloorPlan, Recording, Watcher};
use crate::base::{Bounds, Budget, Shift, SpaceId, limits};
use crate::nav::{CellBuilder, NavMesh, Patch};
use crate::physics::Physics;
use crate::scene::{Figure, Surroundings};

/// A recording that is under way.
pub struct Recorder {
    pub(crate) settings: CoverageSettings,
    /// The world that is recorded.
    pub space: SpaceId,
    patch: Patch,
    frames_wanted: usize,
    frames_taken: usize,
    /// Seconds since the first frame.
    clock: f64,
    /// The frames that were taken before the navmesh was ready.
    waiting: VecDeque<Vec<Watcher>>,
    made: Option<(Recording, Sight)>,
}

impl Recorder {
    /// Starts a recording of the floor around `center`. Its length is rounded up to a whole frame.
    pub fn new(
        settings: CoverageSettings,
        (space, center): (SpaceId, Vec3),
        seconds: f64,
    ) -> Result<Self, CoverageError> {
        if !(seconds > 0.0 && seconds <= limits::RECORDED_SECONDS) {
            return Err(CoverageError::Duration(seconds));
        }
        let CoverageSettings { max_range: radius, cell_size, navigation_layers: layers, .. } =
            settings;
        Ok(Self {
            settings,
            space,
            patch: Patch { center, radius, cell_size, layers },
            frames_wanted: (seconds / f64::from(FRAME)).ceil() as usize + 1,
            frames_taken: 0,
            clock: 0.0,
            waiting: VecDeque::new(),
            made: None,
        })
    }

    /// The part of the navmesh that is needed.
    pub fn bounds(&self) -> Bounds {
        Bounds::column(self.patch.center, self.patch.radius)
    }

    /// Refuses a navmesh that would make the recording too large.
    pub fn check_size(&self, mesh: &NavMesh) -> Result<(), CoverageError> {
        let (cells, seconds) =
            (self.patch.count_cells(mesh), (self.frames_wanted - 1) as f32 * FRAME);
        let fits = cells <= limits::RECORDED_CELLS
            && cells as f32 * seconds <= limits::RECORDED_CELL_SECONDS as f32;
        if fits { Ok(()) } else { Err(CoverageError::TooLarge(cells, seconds)) }
    }

    /// Whether the recording still waits for `set_floor`.
    pub fn needs_floor(&self) -> bool {
        self.made.is_none()
    }

    /// Cuts the navmesh into the recording's cells.
    pub fn set_floor(
        &mut self,
        mesh: &NavMesh,
        physics: &mut dyn Physics,
    ) -> Result<(), CoverageError> {
        self.check_size(mesh)?;
        let cells = CellBuilder::begin(mesh, self.patch).advance(&mut { Budget::UNLIMITED });
        let floor = cells.map(|it| FloorPlan::of(&it, self.space, physics));
        let floor = floor.filter(|it| it.len() > 0).ok_or(CoverageError::NoFloor)?;
        let sight = Sight::new(floor.len());
        self.made = Some((Recording::new(self.space.is_flat(), floor), sight));
        Ok(())
    }

    /// Seconds since the recording began.
    pub fn elapsed(&self) -> f32 {
        self.clock as f32
    }

    /// Lets a tick pass, and returns how many frames fell due at its start.
    pub fn tick(&mut self, seconds: f64) -> usize {
        let reached = ((self.clock + seconds / 2.0) / f64::from(FRAME)) as usize + 1;
        let due = reached.min(self.frames_wanted).saturating_sub(self.frames_taken);
        self.clock += seconds;
        self.frames_taken += due;
        due
    }

    /// The share of the frames that is finished.
    pub fn progress(&self) -> f32 {
        self.made.as_ref().map_or(0, |it| it.0.frames.len()) as f32 / self.frames_wanted as f32
    }

    /// The recording, once `progress` is 1.
    pub fn finish(self) -> Option<Recording> {
        self.made.map(|it| it.0).filter(|it| it.frames.len() == self.frames_wanted)
    }

    pub(crate) fn add_frame(&mut self, watchers: Vec<Watcher>) {
        self.waiting.push_back(watchers);
    }

    /// Measures the frames that wait, if there is a floor to measure.
    pub(crate) fn measure(&mut self, around: &mut Surroundings) {
        let Some((recording, sight)) = &mut self.made else { return };
        let body = self.settings.body;
        for watchers in self.waiting.drain(..) {
            sight.begin_frame();
            let mut layers = Vec::<Sensed>::new();
            for watcher in &watchers {
                let middle = [body.standing_height, body.crouched_height]
                    .map(|height| Figure::imagined(&watcher.observer, Vec3::ZERO, height).middle);
                let seen =
                    sight.look(watcher, &recording.floor, body, around).into_iter().flatten();
                let mut senses = watcher.feel_around(&recording.floor, middle, around);
                senses.extend(seen);
                senses.extend(corroborated(&senses));
                for (noticing, cells) in senses.into_iter().filter(|it| !it.1.is_empty()) {
                    match layers.iter_mut().find(|it| it.0 == noticing) {
                        Some(layer) => layer.1.extend(cells),
                        None => layers.push((noticing, cells)),
                    }
                }
            }
            recording.frames.push(Frame {
                heads: watchers.iter().map(Watcher::head).collect(),
                layers: layers.into_iter().map(|it| Layer::new(it.0, it.1)).collect(),
            });
        }
    }
}

impl Shift for Recorder {
    fn shift(&mut self, offset: Vec3) {
        self.patch.center += offset;
        self.waiting.iter_mut().for_each(|watchers| watchers.shift(offset));
        self.made.iter_mut().for_each(|made| made.0.shift(offset));
    }
}
