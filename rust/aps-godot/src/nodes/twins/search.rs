//! `APSSearch`.

use aps_core::base::{AiKey, ObjectId};
use aps_core::search::{Search, SearchSettings};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::dim::{
    DIMENSION, Length, NavigationLayers, Spacing, Spatial, Speed, Vector, Vectors, twin_class,
    vector,
};
use super::hiding_spot::APSHidingSpot;
use super::or_report_error;
use super::perception::key_argument;
use super::target::actor_argument;
use crate::glue::convert::{object, own_id};
use crate::glue::engine::is_editor;
use crate::glue::input;
use crate::glue::input::Checked;
use crate::glue::numbers::Seconds;
use crate::nodes::twin::Twin;
use crate::runtime;
use crate::runtime::Runtime;

twin_class! {
    /// Works out where a lost target could be, and where each AI of a team should look for it.
    ///
    /// Add the team with `add_searcher`, call `begin` when the team loses the target, and walk each
    /// searcher to its `next_point`. Probability spreads over the navmesh from the last known
    /// position, and is cleared wherever a searcher would have noticed the target. The search never
    /// moves an AI, and never reads where the target really is.
    pub struct APSSearch: Node {
        /// The navigation map to search. Unset means the map of a searcher's navigation agent,
        /// or else the world's map.
        #[var(set)]
        #[init(val = Rid::Invalid)]
        navigation_map: Rid,
        #[init(val = usual_settings())]
        settings: SearchSettings,
        is_drawn: bool,
        id: aps_core::base::Name,
        is_in_play: std::cell::Cell<bool>,
        /// Whether the runtime has the settings. Another thread can change them out of the tree.
        is_current: std::cell::Cell<bool>,
    }

    settings {
        /// The top speed that the search assumes for the target, in metres a second, or pixels
        /// in 2D, 0 or more.
        target_speed: Speed => settings.target_speed;
        /// Seconds without new information about the target after which the search ends, 0 or more.
        give_up_time: Seconds => settings.give_up_time;
        /// How many hiding spots the search opens with no clue that points to them, 0 or more. `APS.random_seed` chooses
        /// which. 0 is all of them.
        max_inspections: crate::glue::numbers::Count => settings.max_inspections;
        /// In a running game, draws the probability as a heat map, and where each searcher is
        /// going.
        debug_draw: bool => is_drawn;
        /// The search's id in saves. Empty means the squad that has it, or else its node path.
        persistent_id: StringName => id;
        /// How far from the last known position the search looks, in metres, or pixels in 2D, 0 or more.
        #[export_group(name = "Ground")]
        max_range: Length => settings.max_range;
        /// The width of a cell, in metres, 0.01 or more, or in 2D in pixels, 1 or more. The width used is at
        /// least `max_range` divided by 64.
        cell_size: Spacing => settings.cell_size;
        /// The navigation layers that the target and the searchers can walk on.
        navigation_layers: NavigationLayers => settings.navigation_layers;
    }

    only_3d {
        /// A place is cleared once a searcher has seen the point this many metres above its floor,
        /// 0 or more. The default is the chest height of a crouching person.
        target_height: Length => settings.target_height;
    }

    impl {
        /// The search is over. `found` means that a searcher has detected the target by sight, echo
        /// or touch. Otherwise time ran out, no place is left to search, the target or the team
        /// is gone, or the target is no longer hostile.
        #[signal]
        fn search_ended(found: bool);

        #[func]
        fn set_navigation_map(&mut self, value: Rid) {
            or_report_error("APSSearch.navigation_map", || self.check_thread().map(|()| self.edit(|it| it.navigation_map = value)))
        }

        /// Adds an `APSPerception` to the team, at any time. An AI that cannot walk, such as a
        /// security camera, still clears the places that it sees.
        #[func]
        fn add_searcher(&self, perception: Variant) {
            self.with_searcher("APSSearch.add_searcher", &perception, |search, key| {
                search.add_searcher(key);
                Ok(())
            })
        }

        /// Removes an `APSPerception` from the team. A freed searcher is removed automatically.
        #[func]
        fn remove_searcher(&self, perception: Variant) {
            self.with_searcher("APSSearch.remove_searcher", &perception, |search, key| {
                search.remove_searcher(key);
                Ok(())
            })
        }

        /// Starts or restarts the search for the target, from the team's most recent belief about
        /// it.
        #[func]
        fn begin(&self, target: Variant) {
            self.with_runtime("APSSearch.begin", |runtime, id| {
                let target = actor_argument("target", &target)?.id();
                runtime.world.begin_search(id, target).map_err(|refusal| refusal.to_string())
            })
        }

        /// Starts or restarts the search for an unknown intruder who was at `location`, as after a
        /// body is found. It ends when a searcher finds anyone hostile.
        #[func]
        fn begin_at(&self, location: Vector) {
            self.with_search("APSSearch.begin_at", |search| {
                search.begin_at(input::vector("location", location)?).map_err(|it| it.to_string())
            })
        }

        /// Moves `weight`, a share from 0 to 1, of the probability to `location`. It lets a game's director steer the team.
        #[func]
        fn hint(&self, location: Vector, weight: f64) {
            self.with_search("APSSearch.hint", |search| {
                let weight = crate::glue::class::Kind::accept(crate::glue::numbers::Share(weight), "weight")?;
                search.hint(input::vector("location", location)?, weight).map_err(|it| it.to_string())
            })
        }

        /// Ends the search, with no signal. The searchers stay on the team.
        #[func]
        fn stop(&self) {
            self.with_search("APSSearch.stop", |search| {
                search.stop();
                Ok(())
            })
        }

        /// Whether the search is running.
        #[func]
        fn is_searching(&self) -> bool {
            self.with_search("APSSearch.is_searching", |search| Ok(search.is_searching()))
        }

        /// The actor that the search is looking for. Null with no search, or after `begin_at`.
        #[func]
        fn get_target(&self) -> Option<Gd<Spatial>> {
            self.with_search("APSSearch.get_target", |search| Ok(search.target().and_then(object)))
        }

        /// Where a searcher should walk. Call it on every tick, or on each arrival: the point stays
        /// the same until the searcher reaches it, is stuck for 5 seconds, or a better point is found.
        /// Just after a clue the
        /// point is the last known position, and with no search running it is the searcher's own
        /// position.
        #[func]
        fn next_point(&self, perception: Variant) -> Vector {
            let call = "APSSearch.next_point";
            let point = self.with_searcher(call, &perception, |search, key| {
                if !search.searchers().any(|searcher| searcher == key) {
                    return Err("perception is not on the team; call add_searcher first".into());
                }
                Ok(Some((key, search.next_point(key))))
            })
            .and_then(|(key, point)| point.or_else(|| runtime::with(|it| it.perceivers.actor_position(key)).ok()?))
            .unwrap_or_default();
            vector(point)
        }

        /// The hiding spot that a searcher's `next_point` leads to, or null. Call its `inspect` once
        /// `is_at_hiding_spot` is true. After 3 seconds there with no inspection, the searcher is sent on.
        #[func]
        fn get_hiding_spot(&self, perception: Variant) -> Option<Gd<APSHidingSpot>> {
            self.with_searcher("APSSearch.get_hiding_spot", &perception, |search, key| {
                Ok(search.hiding_spot(key).and_then(object))
            })
        }

        /// Whether a searcher is within 1.1 m of the `next_point` of its hiding spot, and not just across
        /// a wall from it. It is checked four times a second.
        #[func]
        fn is_at_hiding_spot(&self, perception: Variant) -> bool {
            self.with_searcher("APSSearch.is_at_hiding_spot", &perception, |search, key| Ok(search.is_at_hiding_spot(key)))
        }

        /// The probability that the target is in the cell at this point, from 0 to 1. The cells add
        /// up to 1, from a few ticks after `begin`, and include the hiding spots that open onto
        /// them. At the `global_position` of an `APSHidingSpot`, it is that spot's alone.
        #[func]
        fn get_probability_at(&self, position: Vector) -> f32 {
            self.with_search("APSSearch.get_probability_at", |search| {
                Ok(search.probability_at(input::vector("position", position)?))
            })
        }

        /// The centre of each cell, for drawing your own map.
        #[func]
        fn get_cell_positions(&self) -> Vectors {
            self.with_search("APSSearch.get_cell_positions", |search| {
                Ok(search.cells().map(|(position, _)| vector(position)).collect())
            })
        }

        /// The probability of each cell of `get_cell_positions`, from 0 to 1.
        #[func]
        fn get_cell_probabilities(&self) -> PackedFloat32Array {
            self.with_search("APSSearch.get_cell_probabilities", |search| {
                Ok(search.cells().map(|(_, probability)| probability).collect())
            })
        }
    }
}

/// A 2D target is level with the eyes.
fn usual_settings() -> SearchSettings {
    let usual = SearchSettings::default();
    SearchSettings { target_height: DIMENSION.choose(0.0, usual.target_height), ..usual }
}

impl Twin for APSSearch {
    fn notified(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !is_editor() => self.configure(),
            NodeNotification::PREDELETE if self.is_in_play.get() => {
                let id = own_id(self);
                // Off the main thread this fails, and the next tick cleans up after the freed node.
                let _ = runtime::with(|runtime| runtime.searches.remove(id, &mut runtime.world));
            }
            _ => {}
        }
    }

    fn changed(&mut self) {
        self.is_current.set(false);
        // On another thread the node is out of the tree, and is configured when it enters the tree.
        if self.is_in_play.get() && input::main_thread().is_ok() {
            self.configure();
        }
    }

    fn own_warnings(&self) -> Vec<String> {
        self.settings.warnings()
    }
}

impl APSSearch {
    /// Passes this node's settings to the runtime.
    fn configure(&self) {
        or_report_error("APSSearch", || runtime::with(|runtime| self.join(runtime)))
    }

    fn join(&self, runtime: &mut Runtime) {
        self.is_in_play.set(true);
        self.is_current.set(true);
        runtime.join_main_loop();
        let (map, world) = (self.navigation_map, &mut runtime.world);
        runtime.searches.configure(own_id(self), self.settings, map, self.is_drawn, world);
    }

    /// Runs the body of a public method, once the runtime has this node's settings.
    fn with_runtime<T: Default>(
        &self,
        call: &str,
        body: impl FnOnce(&mut Runtime, ObjectId) -> Checked<T>,
    ) -> T {
        or_report_error(call, || {
            runtime::with(|runtime| {
                if !self.is_current.get() {
                    self.join(runtime);
                }
                runtime.apply_squad_edits();
                body(runtime, own_id(self))
            })?
        })
    }

    fn with_search<T: Default>(
        &self,
        call: &str,
        body: impl FnOnce(&mut Search) -> Checked<T>,
    ) -> T {
        self.with_runtime(call, |runtime, id| body(runtime.world.searches.entry(id).or_default()))
    }

    fn with_searcher<T: Default>(
        &self,
        call: &str,
        perception: &Variant,
        body: impl FnOnce(&mut Search, AiKey) -> Checked<T>,
    ) -> T {
        let key = key_argument(call, perception);
        key.map(|key| self.with_search(call, |search| body(search, key))).unwrap_or_default()
    }
}
