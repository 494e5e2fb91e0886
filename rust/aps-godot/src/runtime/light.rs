//! Answers a game's questions about the light at a point, even while physics cannot be read.

use aps_core::base::Worlds;
use aps_core::glam::Vec3;
use aps_core::senses::vision::VisionSettings;
use aps_core::world::World;
use godot::classes::Engine;
use godot::prelude::*;

use crate::glue::dimension::Dimension;
use crate::glue::input::Checked;
use crate::level::{Level, can_cast, world_of};
use crate::resources::APSProfile;

/// The most requests that can wait for the next tick's rays.
const MOST_WAITING: usize = 256;

/// A measurement within this many metres of a point is reused until the next tick.
const SAME_POINT: f32 = 0.5;

/// Answers are kept until the game asks again, or for this many ticks.
const KEPT_TICKS: u64 = 60;

/// A point whose light a game has asked for, and the vision to measure it with.
#[derive(Clone, PartialEq)]
pub(super) struct LightRequest {
    point: Vec3,
    worlds: Worlds,
    vision: VisionSettings,
}

impl LightRequest {
    pub fn new((point, worlds): (Vec3, Worlds), profile: Option<Gd<APSProfile>>) -> Checked<Self> {
        let vision = match profile {
            Some(mut profile) => profile.bind_mut().compiled_now().senses.vision.clone(),
            None => Some(VisionSettings::default()),
        };
        Ok(Self {
            point,
            worlds,
            vision: vision.ok_or("the profile has no vision; give it an APSVisionSense")?,
        })
    }

    fn dimension(&self) -> Dimension {
        if self.worlds.is_flat() { Dimension::Two } else { Dimension::Three }
    }
}

/// The requests that were made while physics could not be read, and the latest answers to such
/// requests.
#[derive(Default)]
pub(super) struct LightRequests {
    waiting: Vec<LightRequest>,
    answers: Vec<(LightRequest, f32)>,
    answered_on: u64,
    /// The frame counts, and the count of lamps added, at the last request.
    last_moment: [u64; 3],
}

impl LightRequests {
    /// The light at the point. While physics is busy on its own thread, this is the last tick's
    /// measurement there, or else the light with no shadows.
    pub fn answer(
        &mut self,
        request: LightRequest,
        world: &mut World,
        level: &mut Level,
        tree: Option<&Gd<SceneTree>>,
    ) -> f32 {
        let engine = Engine::singleton();
        let moment =
            [engine.get_process_frames(), engine.get_physics_frames(), level.lamp_arrivals()];
        if moment != self.last_moment {
            self.last_moment = moment;
            world.expire_lamps();
        }
        let can_cast = can_cast(request.dimension());
        if !can_cast {
            if self.waiting.len() < MOST_WAITING && !self.waiting.contains(&request) {
                self.waiting.push(request.clone());
            }
            let distance = |old: &LightRequest| old.point.distance(request.point);
            let nearest = self
                .answers
                .iter()
                .filter(|(old, _)| {
                    distance(old) <= SAME_POINT
                        && (old.worlds, &old.vision) == (request.worlds, &request.vision)
                })
                .min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0)));
            if let Some(&(_, light)) = nearest {
                return light;
            }
        }
        measure(&request, can_cast, world, level, tree)
    }

    /// Call this on each tick, while physics can be read.
    pub fn answer_waiting(
        &mut self,
        tick: u64,
        world: &mut World,
        level: &mut Level,
        tree: Option<&Gd<SceneTree>>,
    ) {
        if !self.waiting.is_empty() {
            let answer = |request| {
                let light = measure(&request, true, world, level, tree);
                (request, light)
            };
            (self.answers, self.answered_on) = (self.waiting.drain(..).map(answer).collect(), tick);
        } else if tick > self.answered_on + KEPT_TICKS {
            self.answers.clear();
        }
    }
}

fn measure(
    request: &LightRequest,
    can_cast: bool,
    world: &mut World,
    level: &mut Level,
    tree: Option<&Gd<SceneTree>>,
) -> f32 {
    // A game that plays in a SubViewport has its targets there.
    let main = || Some(world_of(&tree?.get_root()?.upcast::<Node>(), request.dimension())?.0);
    let usual = || level.targets.first_space(request.dimension()).or_else(main);
    let space = request.worlds.space().or_else(usual).unwrap_or_default();
    world.light_levels(&mut level.view(can_cast), space, [(request.point, &request.vision)])[0]
}
