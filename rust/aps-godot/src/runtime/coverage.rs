//! Runs the recordings of coverage that are under way.

use aps_core::base::{ObjectId, Shift, Worlds};
use aps_core::coverage::{Recorder, Recording};
use aps_core::glam::Vec3;
use godot::prelude::*;
use indexmap::IndexMap;

use super::{Runtime, with};
use crate::glue::convert::exists;
use crate::glue::input::Checked;
use crate::glue::presence::present;
use crate::level::navigation::{Map, NO_NAVMESH, Need, SERVER_ONLY_REGIONS};

/// Seconds to wait for a map's first region, and then for its polygons, which a thread may be baking.
const PATIENCE: [f32; 2] = [1.0, 20.0];

/// Takes a recording that has ended, or the reason that it failed. It may run scripts.
pub type Reply = fn(ObjectId, Checked<Recording>);

/// By the id of their nodes.
#[derive(Default)]
pub struct Recordings(IndexMap<ObjectId, Job>);

struct Job {
    recorder: Recorder,
    map: Map,
    /// The navigation tick on which the recording began.
    since: u64,
    reply: Reply,
}

impl Recordings {
    /// The share of a node's recording that is done, if it has one.
    pub fn progress(&self, node: ObjectId) -> Option<f32> {
        Some(self.0.get(&node)?.recorder.progress())
    }

    pub fn cancel(&mut self, node: ObjectId) {
        self.0.shift_remove(&node);
    }

    pub(super) fn shift(&mut self, worlds: Worlds, offset: Vec3) {
        let recorders = self.0.values_mut().map(|job| &mut job.recorder);
        recorders.filter(|it| worlds.has(it.space)).for_each(|it| it.shift(offset));
    }
}

pub(super) fn run(seconds: f64) -> Checked<()> {
    for (node, reply, outcome) in with(|runtime| runtime.advance_recordings(seconds))? {
        reply(node, outcome);
    }
    Ok(())
}

impl Runtime {
    /// Starts a node's recording, in place of any that it has.
    pub fn start_recording(
        &mut self,
        node: ObjectId,
        (recorder, map): (Recorder, Map),
        reply: Reply,
    ) -> Checked<()> {
        self.join_main_loop();
        let job = Job { recorder, map, since: self.level.navigation.now(), reply };
        if let Some(mesh) = self.ground(&job.need()).as_ref().and_then(|it| it.mesh()) {
            job.recorder.check_size(mesh).map_err(|it| it.to_string())?;
        }
        self.recordings.0.insert(node, job);
        Ok(())
    }

    /// Returns the recordings that have ended.
    fn advance_recordings(&mut self, seconds: f64) -> Vec<(ObjectId, Reply, Checked<Recording>)> {
        let mut ended = Vec::new();
        for (node, mut job) in std::mem::take(&mut self.recordings.0) {
            let is_running = present::<Node>(node).is_some_and(|it| it.can_process());
            match if is_running { self.advance_recording(node, &mut job, seconds) } else { Ok(()) }
            {
                Err(problem) => ended.push((node, job.reply, Err(problem))),
                Ok(()) if job.recorder.progress() == 1.0 => {
                    ended.extend(job.recorder.finish().map(|it| (node, job.reply, Ok(it))));
                }
                Ok(()) => self.recordings.0.extend(exists(node).then_some((node, job))),
            }
        }
        ended
    }

    fn advance_recording(&mut self, node: ObjectId, job: &mut Job, seconds: f64) -> Checked<()> {
        for _ in 0..job.recorder.tick(seconds) {
            let ais = self.world.recorded_ais(&job.recorder).into_iter();
            let read = |key| {
                let has_body = self.level.pawns.body_of(self.world.ai(key)?.actor()).is_some();
                Some((key, self.eyes_in_play(key)?, has_body))
            };
            let ais: Vec<_> = ais.filter_map(read).collect();
            self.world.add_frame(&mut job.recorder, &ais);
        }
        if self.is_settling() {
            return Ok(());
        }
        let needs_floor = job.recorder.needs_floor();
        let ground = needs_floor.then(|| self.ground(&job.need())).flatten();
        if needs_floor && ground.is_none() {
            let patience = PATIENCE[usize::from(self.has_regions(job.map))];
            return if job.recorder.elapsed() > patience { Err(NO_NAVMESH.into()) } else { Ok(()) };
        }
        let mut view = self.level.view(true);
        // A player who stands in the level must cast no shadow.
        view.querier = Some(node);
        if let Some(ground) = ground {
            let mesh = ground.mesh().ok_or(SERVER_ONLY_REGIONS)?;
            job.recorder.set_floor(mesh, &mut view).map_err(|it| it.to_string())?;
        }
        self.world.measure_frames(&mut job.recorder, &mut view);
        Ok(())
    }
}

impl Job {
    fn need(&self) -> Need {
        Need {
            map: self.map,
            bounds: self.recorder.bounds(),
            since: self.since,
            prefers_copy: true,
        }
    }
}
