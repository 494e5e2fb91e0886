//! Gives a recording of coverage the AIs and the level that it measures.

use super::World;
use crate::base::{ActorId, AiKey, Pose, SpaceId};
use crate::coverage::{Recorder, Watcher};
use crate::scene::{Scene, Surroundings};

impl World {
    /// The AIs that a recording is of, which are those in play that are hostile to its intruder.
    pub fn recorded_ais(&self, recorder: &Recorder) -> Vec<AiKey> {
        let mut keys = self.ais.keys_in_order();
        keys.retain(|&key| {
            self.ais.get(key).is_some_and(|ai| {
                ai.is_in_play()
                    && ai.space() == recorder.space
                    && ai.is_hostile_to(&recorder.settings.team, &self.registry)
            })
        });
        keys
    }

    /// The targets in a world that are neither things nor AIs, and so are taken to be players.
    pub fn players_in(&self, space: SpaceId) -> impl Iterator<Item = ActorId> {
        let characters =
            self.registry.targets().filter(move |it| it.space == space && !it.settings.is_place());
        characters.map(|it| it.actor).filter(|&actor| self.ais_of(actor).next().is_none())
    }

    /// Adds a frame of these AIs, each with its eyes and whether it has a body to bump into.
    /// `measure_frames` finishes it.
    pub fn add_frame(&self, recorder: &mut Recorder, ais: &[(AiKey, Pose, bool)]) {
        let watcher = |&(key, eyes, has_body): &(AiKey, Pose, bool)| {
            Some(Watcher::new(
                key,
                self.ais.get(key)?,
                self.leaning_observer_at(key, eyes)?,
                has_body,
            ))
        };
        recorder.add_frame(ais.iter().filter_map(watcher).collect());
    }

    /// Measures the frames that have been added, if the recording has its floor.
    pub fn measure_frames(&mut self, recorder: &mut Recorder, scene: &mut dyn Scene) {
        recorder.measure(&mut Surroundings::new(
            scene,
            &self.atmosphere,
            &mut self.lamps,
            self.tick,
        ));
    }
}
