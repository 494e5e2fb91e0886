//! Answers a game's questions about the light at a point, even while physics cannot be read.

use aps_core::base::Worlds;
use aps_core::glam::Vec3;
use aps_core::scene::Scene;
use aps_core::senses::vision::VisionSettings;
use aps_core::world::World;
use godot::classes::Engine;
use godot::prelude::*;

use super::deferred::{Deferred, Question};
use crate::glue::dimension::Dimension;
use crate::glue::input::Checked;
use crate::level::{Level, can_cast, world_of};
use crate::resources::APSProfile;

/// A point whose light a game has asked for.
pub(super) type LightRequest = Question<Metering>;

/// Where light is measured, and the vision to measure it with.
#[derive(Clone, PartialEq)]
pub(super) struct Metering {
    worlds: Worlds,
    vision: VisionSettings,
}

impl LightRequest {
    pub fn new((point, worlds): (Vec3, Worlds), profile: Option<Gd<APSProfile>>) -> Checked<Self> {
        let vision = match profile {
            Some(mut profile) => profile.bind_mut().compiled_now().senses.vision.clone(),
            None => Some(VisionSettings::default()),
        };
        let vision = vision.ok_or("the profile has no vision; give it an APSVisionSense")?;
        Ok(Self { point, about: Metering { worlds, vision } })
    }

    fn dimension(&self) -> Dimension {
        if self.about.worlds.is_flat() { Dimension::Two } else { Dimension::Three }
    }
}

/// Answers requests, now or from the last tick.
#[derive(Default)]
pub(super) struct LightRequests {
    deferred: Deferred<Metering>,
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
        self.refresh_lamps(world, level);
        let can_cast = can_cast(request.dimension());
        let earlier = (!can_cast).then(|| self.deferred.ask(&request)).flatten();
        earlier.unwrap_or_else(|| measure(&request, can_cast, world, level, tree))
    }

    /// Makes a measurement between ticks see the lamps as they are now.
    pub fn refresh_lamps(&mut self, world: &mut World, level: &mut Level) {
        let engine = Engine::singleton();
        let moment = [
            engine.get_process_frames(),
            engine.get_physics_frames(),
            level.view(false).lamp_arrivals(),
        ];
        if moment != self.last_moment {
            self.last_moment = moment;
            world.expire_lamps();
        }
        level.expire_canvases();
    }

    /// Call this on each tick, while physics can be read.
    pub fn answer_waiting(
        &mut self,
        tick: u64,
        world: &mut World,
        level: &mut Level,
        tree: Option<&Gd<SceneTree>>,
    ) {
        self.deferred.answer_waiting(tick, |request| measure(request, true, world, level, tree));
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
    let space = request.about.worlds.space().or_else(usual).unwrap_or_default();
    world.light_levels(&mut level.view(can_cast), space, [(request.point, &request.about.vision)])
        [0]
}
