//! Notices a searcher who is stuck, as on a crate that the navmesh lacks.

use glam::Vec3;

use crate::base::{Shift, has_run};

/// A searcher who gets less than `PROGRESS` metres in `PATIENCE` seconds is stuck.
const PROGRESS: f32 = 1.0;
const PATIENCE: f32 = 5.0;
/// A blocked way is avoided for this many seconds, since whatever blocked it may move on.
const AVOIDED: f32 = 20.0;
pub(crate) const MOST_BLOCKS: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct Headway {
    /// Where the searcher last made progress, and how many seconds ago.
    pub last: Option<(Vec3, f32)>,
    /// The places that the searcher could not get to, each with the seconds for which it is still avoided.
    pub blocks: Vec<(Vec3, f32)>,
}

impl Headway {
    pub(super) fn age(&mut self, seconds: f32) {
        self.last.iter_mut().for_each(|last| last.1 += seconds);
        self.blocks.retain_mut(|(_, left)| {
            *left -= seconds;
            *left > 0.0
        });
    }

    /// Takes the searcher's position, and the place just ahead if it is on its way somewhere. Returns
    /// whether it has just turned out to be stuck.
    pub(super) fn is_stuck(&mut self, position: Vec3, ahead: Option<Vec3>) -> bool {
        self.last.take_if(|last| ahead.is_none() || last.0.distance(position) > PROGRESS);
        let waited = self.last.get_or_insert((position, 0.0)).1;
        let Some(block) = ahead.filter(|_| has_run(waited, PATIENCE)) else { return false };
        self.blocks.insert(0, (block, AVOIDED));
        self.blocks.truncate(MOST_BLOCKS);
        self.last = Some((position, 0.0));
        true
    }
}

impl Shift for Headway {
    fn shift(&mut self, offset: Vec3) {
        self.last.iter_mut().chain(&mut self.blocks).for_each(|it| it.0 += offset);
    }
}
