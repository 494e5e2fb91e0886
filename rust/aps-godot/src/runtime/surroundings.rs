//! Environment volumes, and the light at a point.

use aps_core::glam::Vec3;
use aps_core::{ObjectId, SpaceId, VisionSettings, Volume, VolumeSettings};
use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Runtime;
use crate::api::APSProfile;
use crate::glue::convert::ToCore;
use crate::glue::input::Checked;
use crate::level::{is_present, space_of};

/// How many points wait for the next tick's rays.
const MOST_PROBES: usize = 256;

/// The light measured this many metres away will do until the next tick.
const SAME_PROBE: f32 = 0.5;

/// A point whose light a game has asked for, and the vision to measure it with.
#[derive(Clone, PartialEq)]
struct Probe {
    point: Vec3,
    vision: VisionSettings,
}

#[derive(Default)]
pub struct Surroundings {
    volumes: IndexMap<ObjectId, (Gd<Node3D>, VolumeSettings), FxBuildHasher>,
    /// The points asked about while physics could not be read, and the latest answers.
    probes: Vec<Probe>,
    probed: Vec<(Probe, f32)>,
    probed_on: u64,
}

impl Surroundings {
    pub fn set_volume(&mut self, node: Gd<Node3D>, settings: &VolumeSettings) {
        self.volumes.insert(node.to_core(), (node, settings.clone()));
    }

    pub(super) fn forget_probes(&mut self) {
        (self.probes, self.probed) = Default::default();
    }

    pub fn remove_volume(&mut self, node: ObjectId) {
        self.volumes.shift_remove(&node);
    }
}

impl Runtime {
    pub(super) fn read_volumes(&mut self) {
        let present = self.surroundings.volumes.values().filter(|(node, _)| is_present(node));
        let place = |(node, settings): &(Gd<Node3D>, _)| {
            Volume::new(settings, space_of(node), node.get_global_transform().to_core())
        };
        self.world.atmosphere.set_volumes(present.map(place));
    }

    /// The light at a point. While physics is busy on its own thread, this is what the last tick
    /// measured there, or failing that the light with no shadows.
    pub fn light_level_at(&mut self, point: Vec3, profile: Option<Gd<APSProfile>>) -> Checked<f32> {
        let vision = match profile {
            Some(mut profile) => profile.bind_mut().compiled_now().vision.clone(),
            None => Some(VisionSettings::stealth_guard()),
        };
        let vision = vision.ok_or("the profile has no vision; give it an APSVisionSense")?;
        let probe = Probe { point, vision };
        self.join_main_loop();
        self.read_volumes();
        let can_cast = Engine::singleton().is_in_physics_frame() || !has_physics_thread();
        if !can_cast {
            let Surroundings { probes, probed, .. } = &mut self.surroundings;
            if probes.len() < MOST_PROBES && !probes.contains(&probe) {
                probes.push(probe.clone());
            }
            let near = probed
                .iter()
                .filter(|(old, _)| {
                    old.point.distance(point) <= SAME_PROBE && old.vision == probe.vision
                })
                .min_by(|a, b| a.0.point.distance(point).total_cmp(&b.0.point.distance(point)));
            if let Some(&(_, level)) = near {
                return Ok(level);
            }
        }
        Ok(self.measure_light(&[probe], can_cast)[0])
    }

    /// Answers stand until the game asks again, or for a second's worth of ticks.
    pub(super) fn probe_light(&mut self) {
        const SHELF_LIFE: u64 = 60;
        let probes = std::mem::take(&mut self.surroundings.probes);
        if !probes.is_empty() {
            let levels = self.measure_light(&probes, true);
            self.surroundings.probed = probes.into_iter().zip(levels).collect();
            self.surroundings.probed_on = self.tick;
        } else if self.tick > self.surroundings.probed_on + SHELF_LIFE {
            self.surroundings.probed.clear();
        }
    }

    fn measure_light(&mut self, probes: &[Probe], can_cast: bool) -> Vec<f32> {
        // A game that plays in a SubViewport has its targets there.
        let root = || {
            self.tree
                .as_ref()?
                .get_root()?
                .find_world_3d()
                .map(|world| SpaceId(world.get_space().to_u64()))
        };
        let space = self.targets.first_space().or_else(root).unwrap_or_default();
        let (world, mut stage) = self.stage(can_cast);
        world.light_levels(&mut stage, space, probes.iter().map(|it| (it.point, &it.vision)))
    }
}

fn has_physics_thread() -> bool {
    ProjectSettings::singleton()
        .get_setting_with_override("physics/3d/run_on_separate_thread")
        .booleanize()
}
