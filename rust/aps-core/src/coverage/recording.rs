//! What a recording holds. Games store it, so a field that changes needs a new format version.

use std::sync::OnceLock;

use glam::{FloatExt, Vec3};
use serde::{Deserialize, Serialize};

use super::{FRAME, FloorPlan, Posture};
use crate::base::{limits, shift_fields};
use crate::senses::FULL_SPEED;
use crate::senses::hearing::Earshot;

/// What the AIs could have noticed in each cell, four times a second.
#[derive(Clone, Serialize, Deserialize)]
pub struct Recording {
    /// Whether the level is 2D.
    pub is_flat: bool,
    pub(crate) floor: FloorPlan,
    pub(crate) frames: Vec<Frame>,
    /// In how many frames each cell is watched, for each posture.
    #[serde(skip)]
    counts: OnceLock<Vec<[u16; 2]>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub heads: Vec<Head>,
    pub layers: Vec<Layer>,
}

/// Where one AI is, and how near an intruder may come whether it is seen or not.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Head {
    pub eyes: Vec3,
    pub gaze: Vec3,
    pub has_body: bool,
    pub earshot: Option<Earshot>,
}

/// The readings of all the senses that turn a reading into suspicion in one way.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Layer {
    pub noticing: Noticing,
    /// The cells that have a reading, as the first and the length of each run.
    runs: Vec<(u32, u32)>,
    readings: Vec<[Reading; 2]>,
}

/// How one sense of one AI turns a reading into suspicion.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Noticing {
    pub is_sight: bool,
    pub threshold: f32,
    /// How quickly confidence rises to a reading, and falls when there is none, per second.
    pub rise: f32,
    pub decay: f32,
    /// Seconds for which one reading stands.
    pub interval: f32,
    /// The factor for an intruder's motion, at even steps from rest to `FULL_SPEED`.
    pub motion: [f32; 7],
    /// An intruder who is slower than this gives no reading.
    pub min_speed: f32,
}

/// The most that a sense could read in a cell, before motion, and whether the cell is watched.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reading(u8);

impl Reading {
    const WATCHED: u8 = 0x80;
    const FULL: u8 = 0x7f;

    /// The square root keeps weak readings exact, and rounding up errs on the safe side.
    pub fn new(strength: f32, is_watched: bool) -> Self {
        let level = (strength.clamp(0.0, 1.0).sqrt() * f32::from(Self::FULL)).ceil() as u8;
        Self(level | (u8::from(is_watched) * Self::WATCHED))
    }

    pub fn strength(self) -> f32 {
        (f32::from(self.0 & Self::FULL) / f32::from(Self::FULL)).powi(2)
    }

    /// Whether vision reads a still intruder there as at least `suspect_threshold`.
    pub fn is_watched(self) -> bool {
        self.0 & Self::WATCHED != 0
    }

    fn or(self, other: Self) -> Self {
        Self((self.0 & Self::FULL).max(other.0 & Self::FULL) | ((self.0 | other.0) & Self::WATCHED))
    }
}

impl Noticing {
    pub fn motion_table(factor: impl Fn(f32) -> f32) -> [f32; 7] {
        std::array::from_fn(|step| factor(step as f32 / 6.0 * FULL_SPEED))
    }

    /// What a reading of 1 is as a multiple of the threshold, for an intruder at this speed.
    pub fn scale_at(&self, speed: f32) -> f32 {
        let steps = (speed / FULL_SPEED).min(1.0) * 6.0;
        let below = (steps as usize).min(5);
        let motion = self.motion[below].lerp(self.motion[below + 1], steps - below as f32);
        if speed < self.min_speed { 0.0 } else { motion / self.threshold }
    }
}

impl Layer {
    /// A cell may be listed more than once.
    pub fn new(noticing: Noticing, mut cells: Vec<(u32, [Reading; 2])>) -> Self {
        cells.sort_by_key(|it| it.0);
        let (mut runs, mut readings) = (Vec::<(u32, u32)>::new(), Vec::new());
        for same in cells.chunk_by(|a, b| a.0 == b.0) {
            match runs.last_mut().filter(|run| run.0 + run.1 == same[0].0) {
                Some(run) => run.1 += 1,
                None => runs.push((same[0].0, 1)),
            }
            let strongest = |at: usize| same.iter().fold(Reading(0), |most, it| most.or(it.1[at]));
            readings.push([0, 1].map(strongest));
        }
        runs.shrink_to_fit();
        readings.shrink_to_fit();
        Self { noticing, runs, readings }
    }

    pub fn cells(&self, posture: Posture) -> impl Iterator<Item = (usize, Reading)> {
        let cells = self.runs.iter().flat_map(|&(first, length)| first..first + length);
        cells.zip(&self.readings).map(move |(cell, it)| (cell as usize, it[posture as usize]))
    }
}

impl Recording {
    pub(super) fn new(is_flat: bool, floor: FloorPlan) -> Self {
        Self { is_flat, floor, frames: Vec::new(), counts: OnceLock::new() }
    }

    /// Whether a recording that was read from a file can be used.
    pub(crate) fn is_sound(&self) -> bool {
        let most_frames = (limits::RECORDED_SECONDS as f32 / FRAME) as usize + 1;
        let mut runs = self.frames.iter().flat_map(|it| &it.layers).flat_map(|it| &it.runs);
        self.floor.is_sound()
            && (2..=most_frames).contains(&self.frames.len())
            && runs.all(|run| u64::from(run.0) + u64::from(run.1) <= self.floor.len() as u64)
    }

    /// The recording's length.
    pub fn seconds(&self) -> f32 {
        (self.frames.len() - 1) as f32 * FRAME
    }

    /// Whether any AI in the recording smells, feels vibration or echolocates.
    pub fn has_other_senses(&self) -> bool {
        self.frames.iter().flat_map(|it| &it.layers).any(|it| !it.noticing.is_sight)
    }

    /// Where an intruder stands in each cell.
    pub fn cell_positions(&self) -> &[Vec3] {
        &self.floor.points
    }

    /// The share of the time in which a still intruder at a position would have been suspected on
    /// sight. It is 0 away from the recorded floor.
    pub fn watched_share(&self, position: Vec3, posture: Posture) -> f32 {
        self.floor.cell_at(position).map_or(0.0, |cell| self.share_of_cell(cell, posture))
    }

    pub(crate) fn share_of_cell(&self, cell: usize, posture: Posture) -> f32 {
        let counts = self.counts.get_or_init(|| self.count_watched());
        f32::from(counts[cell][posture as usize]) / self.frames.len() as f32
    }

    /// The frame that is nearest to a time.
    pub(crate) fn frame_at(&self, seconds: f32) -> &Frame {
        &self.frames[((seconds / FRAME).round() as usize).min(self.frames.len() - 1)]
    }

    fn count_watched(&self) -> Vec<[u16; 2]> {
        let mut counts = vec![[0; 2]; self.floor.len()];
        for posture in [Posture::Standing, Posture::Crouched] {
            let mut last_counted = vec![usize::MAX; self.floor.len()];
            for (number, frame) in self.frames.iter().enumerate() {
                let cells = frame.layers.iter().flat_map(|layer| layer.cells(posture));
                for (cell, _) in cells.filter(|it| it.1.is_watched()) {
                    let is_new = std::mem::replace(&mut last_counted[cell], number) != number;
                    counts[cell][posture as usize] += u16::from(is_new);
                }
            }
        }
        counts
    }
}

shift_fields!(Head: eyes);
shift_fields!(Frame: heads);
shift_fields!(Recording: floor, frames);
