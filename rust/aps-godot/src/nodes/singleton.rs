//! The `APS` singleton: the world's conditions, and the calls that are not about a single AI.

use aps_core::scene::{Conditions, Relations};
use godot::prelude::*;

use crate::glue::class::{Kind, class};
use crate::glue::convert::ToCore;
use crate::glue::input;
use crate::glue::input::{Checked, or_report_error};
use crate::glue::numbers::{Share, Work};
use crate::level::nodes::SceneNode;
use crate::resources::enums::Relation;
use crate::runtime;
use crate::runtime::QuerySettings;

class! {
    /// The world's conditions and sounds, and the constants of APS.
    ///
    /// Conditions and relations last from one scene to the next. Call `reset_conditions` to restore the defaults.
    /// A method that takes a position has a twin for 2D games, whose name ends in `_2d` and which counts pixels.
    pub struct APS: Object, singleton {
        /// The seed for the random choices of queries and searches: any whole number. Setting it restarts the
        /// random sequence.
        #[var(set)]
        random_seed: i64,

        conditions: Conditions,
        queries: QuerySettings,
        #[init(val = aps_core::search::DEFAULT_BUDGET)]
        search_work: u32,
        #[init(val = aps_core::acoustics::DEFAULT_BUDGET)]
        sound_work: u32,
        #[init(val = aps_core::senses::vision::DEFAULT_CONE_BUDGET)]
        cone_work: u32,
        ray_limit: u32,
        #[init(val = true)]
        uses_threads: bool,
        draws_everyone: bool,
        is_time_manual: bool, #[init(val = 1.0)] sharpness: f32, }

    settings {
        /// The default light on a target, from 0 (night) to 1 (day).
        ambient_light: Share => conditions.ambient_light;
        /// Multiplies the readings of vision, hearing and smell, from 0 (the weather blocks them)
        /// to 1 (clear).
        weather_modifier: Share => conditions.weather_modifier;
        /// Whether the world is indoors, where there is no wind and scent is 1.2 times as strong.
        indoors: bool => conditions.indoors;

        /// How sharp every AI is, from 0.25 to 4. It multiplies each `APSPerception.alertness`. At 0.5, a sighting takes about twice
        /// as long, and one loud step only raises suspicion. It is not saved.
        difficulty: crate::glue::numbers::Difficulty => sharpness;

        /// For a turn-based game: AIs, sounds, squads and searches wait for `advance`. Queries and cones still finish by themselves.
        manual_time: bool => is_time_manual;

        /// How many rays a tick may cast on average, 0 or more. 0 is unlimited. An AI that gets no
        /// rays goes first on the next tick, and queries, searches and acoustics get up to
        /// a quarter of the rays each.
        max_rays_per_tick: Work => ray_limit;
        /// The work that all environment queries share on one tick, 0 or more, in units of roughly
        /// a microsecond. One query takes at most a quarter. 0 is unlimited.
        query_budget: Work => queries.query_budget;
        /// The work that all searches share on one tick, 0 or more, in units of roughly a
        /// microsecond. 0 is unlimited.
        search_budget: Work => search_work;
        /// The work that all sounds share on one tick to find their ways through an `APSAcoustics`,
        /// 0 or more, in units of roughly a microsecond. 0 is unlimited. It decides how soon a sound
        /// is heard, and not by whom: a sound that has waited 15 ticks gets more, and is done in 48.
        sound_budget: Work => sound_work;
        /// The work that all `APSVisionCone` nodes may start on one tick, 0 or more, where 4,000 is roughly a
        /// millisecond on a worker thread. 0 is unlimited. Cones that do not fit take turns, so their shadows lag.
        /// With no worker threads, they get a fifth of this.
        cone_budget: Work => cone_work;
        /// Whether worker threads shape vision cones, index navmeshes and cut searches' cells. Without them
        /// cones are redrawn less often, and nothing else changes. Turn it off if your game keeps every core busy.
        use_worker_threads: bool => uses_threads;
        /// Draws every search and trail, and the 32 AIs nearest the camera, as their own `debug_draw` does.
        debug_draw: bool => draws_everyone;
        /// Draws every query's candidates for a few seconds, discarded ones too. It is slow.
        visualize_queries: bool => queries.visualize_queries;
        /// Draws every query's results with their scores, and the winner's score in each test, for
        /// a few seconds.
        visualize_scores: bool => queries.visualize_scores;
    }

    impl {
        /// Sets the direction that sunlight travels, for sun shadows. `Vector3.ZERO` goes back to
        /// following the brightest `DirectionalLight3D` that casts shadows, or else the brightest
        /// of all.
        #[func]
        fn set_sun_direction(&mut self, direction: Vector3) {
            or_report_error("APS.set_sun_direction", || {
                self.check_thread()?;
                self.conditions.sun_direction = input::vector("direction", direction)?.try_normalize();
                self.changed();
                Ok(())
            })
        }

        /// Emits an `APSSoundType` at a 3D or 2D node. An AI that hears the sound forms a belief about
        /// that node, or about the actor that the node is part of.
        #[func]
        fn emit_sound(&self, source: Variant, sound_type: Variant) {
            or_report_error("APS.emit_sound", || {
                let source = SceneNode::argument("source", &source)?;
                runtime::with(|runtime| runtime.emit_sound(&source, &sound_type))?
            })
        }

        #[func]
        fn set_random_seed(&mut self, value: i64) {
            or_report_error("APS.random_seed", || {
                runtime::with(|runtime| { runtime.queries.reseed(value); runtime.world.seed = (value as u32).wrapping_mul(0x9e37_79b9); })?;
                self.random_seed = value;
                Ok(())
            })
        }

        /// Sets how two teams stand toward each other, both ways, for up to 4,096 pairs. Pass one team
        /// twice to set how its members stand toward each other. An AI forgets an actor that becomes
        /// neutral or friendly.
        #[func]
        fn set_relation(&self, team: StringName, other_team: StringName, relation: Relation) {
            or_report_error("APS.set_relation", || {
                let relation = relation.accept("relation")?;
                runtime::with(|it| it.world.relations_mut().set(&team.to_core(), &other_team.to_core(), relation))?
                    .map_err(input::refused)
            })
        }

        /// How two teams stand toward each other. Until it is set, a team is friendly to itself and
        /// hostile to every other.
        #[func]
        fn get_relation(&self, team: StringName, other_team: StringName) -> Relation {
            or_report_error("APS.get_relation", || {
                runtime::with(|it| it.world.relations_mut().between(&team.to_core(), &other_team.to_core()).into())
            })
        }

        /// Resets every world condition to its default, and clears the relations between teams.
        #[func]
        fn reset_conditions(&mut self) {
            or_report_error("APS.reset_conditions", || {
                runtime::with(|runtime| *runtime.world.relations_mut() = Relations::default())?;
                self.edit(|it| it.conditions = Conditions::default());
                Ok(())
            })
        }

        /// With `manual_time`, lets from 0 to 3,600 `seconds` of game time pass, and returns with every belief updated and every
        /// signal sent. Time passes in whole physics ticks, and what is left over counts toward the next call. With a physics
        /// thread, call it from `_physics_process`.
        #[func(gd_self)]
        fn advance(_this: Gd<Self>, seconds: f64) {
            or_report_error("APS.advance", || runtime::turns::advance(seconds))
        }

        /// Stops a submitted query, or drops its result.
        #[func]
        fn cancel_query(&self, id: i64) {
            or_report_error("APS.cancel_query", || runtime::with(|runtime| runtime.queries.cancel_submitted(id)))
        }

        /// How many pixels are a metre in 2D: the project setting `aps/2d/pixels_per_metre`, as APS uses it.
        #[func]
        fn get_pixels_per_metre(&self) -> f32 {
            crate::glue::pixels::per_metre()
        }

        /// Makes a 3D or 2D node perceivable without an `APSTarget`, as the group `aps_targets` does.
        #[func]
        fn register_target(&self, node: Variant) {
            or_report_error("APS.register_target", || set_registered(&node, true))
        }

        /// Undoes `register_target`. Any AI that was perceiving the node loses it.
        #[func]
        fn unregister_target(&self, node: Variant) {
            or_report_error("APS.unregister_target", || set_registered(&node, false))
        }
    }
}

impl APS {
    /// Copies the world's conditions into this singleton, after a save is loaded.
    pub(super) fn take_conditions(&mut self) {
        self.conditions = or_report_error("APS", || {
            runtime::with(|runtime| runtime.world.atmosphere.conditions.clone())
        });
    }

    pub(super) fn set_wind(&mut self, wind: aps_core::glam::Vec3) -> Checked<()> {
        self.check_thread().map(|()| self.edit(|it| it.conditions.wind = wind))
    }

    fn changed(&mut self) {
        or_report_error("APS", || {
            runtime::with(|runtime| {
                runtime.world.atmosphere.conditions = self.conditions.clone();
                runtime.queries.settings = self.queries.clone();
                runtime.perceivers.set_difficulty(self.sharpness);
                runtime.searches.budget = self.search_work;
                runtime.acoustics.budget = self.sound_work;
                runtime.cones.budget = self.cone_work;
                runtime.turns.is_manual = self.is_time_manual;
                runtime.world.rays.limit = self.ray_limit;
                runtime.world.workers.is_enabled = self.uses_threads;
                if runtime.debugging.overlay.shows_everyone != self.draws_everyone {
                    runtime.debugging.overlay.shows_everyone = self.draws_everyone;
                    runtime.perceivers.mark_all_changed();
                }
            })
        });
    }
}

fn set_registered(node: &Variant, is_registered: bool) -> Checked<()> {
    let node = SceneNode::argument("node", node)?;
    runtime::with(|runtime| {
        runtime.join_main_loop();
        runtime.level.set_registered(&node, is_registered, &mut runtime.world)
    })
}
