//! `APSGuard`.

use std::cell::Cell;

use aps_core::glam::Vec3;
use aps_core::guard::{Guard, GuardSettings};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::dim::{DIMENSION, Length, Spatial, Speed, Vector, twin_class, vector};
use super::hiding_spot::APSHidingSpot;
use super::perception::APSPerception;
use super::{or_report_error, scene_node};
use crate::glue::convert::{as_class, own_id};
use crate::glue::engine::is_editor;
use crate::glue::input::{self, Checked};
use crate::glue::kinds::NodeSlot;
use crate::glue::numbers::Seconds;
use crate::glue::presence::vouch_for;
use crate::level::movers::{halt, is_rigid};
use crate::level::nodes::SceneNode;
use crate::level::route_of;
use crate::nodes::twin::Twin;
use crate::resources::enums::Task;
use crate::runtime;

twin_class! {
    /// Makes a character patrol, investigate, chase and search, with no script. Put it under the body, beside the
    /// `APSPerception`.
    ///
    /// It acts only on what that AI and its squad believe. It walks on the navmesh or the `APSGrid2D`, and straight if there is
    /// none. Side-on, it keeps to its platform. Combat, animation and speech are the game's: connect `target_reached` and
    /// `bark`, and read the body's `velocity`.
    pub struct APSGuard: Spatial {
        /// A path to walk, or a node whose children are posts. The guard faces a post's -Z, or its +X in 2D. Empty means
        /// that it keeps the post where it began.
        #[export_group(name = "")]
        #[export]
        #[var(set)]
        route: NodeSlot<Spatial>,
        settings: GuardSettings,
        is_in_play: Cell<bool>,
    }

    settings {
        /// Seconds that the guard waits at each post, and at the ends of an open path, 0 or more.
        post_time: Seconds => settings.post_time;
        /// With no `route`, the guard walks to the ground that its team has not seen for longest, within this distance of
        /// where it began. In metres, or pixels in 2D, 0 or more. 0 keeps it at its post.
        roam_radius: Length => settings.roam_radius;
        /// How near a target's origin must be for `target_reached`, in metres, or pixels in 2D, 0 or more. A wide body reaches further.
        reach: Length => settings.reach;
        /// The guard goes no further than this from its posts, in metres, or pixels in 2D, 0 or more. 0 is any distance.
        max_chase_distance: Length => settings.max_chase_distance;
        /// Seconds for which the guard is wary after an alarm, 0 or more. It then walks faster and looks about, and its AI's
        /// `alertness` is 1.5 times as high.
        wary_time: Seconds => settings.wary_time;
        /// Whether the guard walks and turns its body. Turn it off to do that yourself, from `get_move_target`,
        /// `get_look_target` and `get_speed`.
        #[export_group(name = "Movement")]
        move_body: bool => settings.move_body;
        /// The speed on patrol, in metres a second, or pixels in 2D, 0 or more.
        walk_speed: Speed => settings.walk_speed;
        /// The speed while investigating or searching, in metres a second, or pixels in 2D, 0 or more.
        search_speed: Speed => settings.search_speed;
        /// The speed in a chase, in metres a second, or pixels in 2D, 0 or more.
        run_speed: Speed => settings.run_speed;
    }

    impl {
        /// The guard has begun another task.
        #[signal]
        fn task_changed(previous: Task, current: Task);
        /// The guard has something to say about `location`. `line` is `noticed`, `investigating`, `nothing`, `spotted`, `lost`,
        /// `evidence` or `gave_up`. Only one of the guards that are together says each.
        #[signal]
        fn bark(line: StringName, location: Vector);
        /// The guard has come within `reach` of a target that it perceives. Emitted again once the target has got away, or
        /// after `resume`.
        #[signal]
        fn target_reached(target: Gd<Spatial>);
        /// The guard has got to the `location` that it investigates or was told to `run_to`, or as near as it can.
        #[signal]
        fn arrived(location: Vector);
        /// The guard has opened a hiding spot. `occupant` was inside and is no longer hidden, or is null.
        #[signal]
        fn spot_inspected(spot: Gd<APSHidingSpot>, occupant: Option<Gd<Spatial>>);

        #[func]
        fn set_route(&mut self, value: Variant) {
            if self.route.assign(DIMENSION.name("APSGuard.route"), self.check_thread(), &value) {
                self.changed();
            }
        }

        /// What the guard is doing.
        #[func]
        fn get_task(&self) -> Task {
            self.with_guard("APSGuard.get_task", |guard| Ok(guard.task().into()))
        }

        /// Whether the guard is wary after an alarm.
        #[func]
        fn is_wary(&self) -> bool {
            self.with_guard("APSGuard.is_wary", |guard| Ok(guard.is_wary()))
        }

        /// Where the guard wants to go: the end of its way, or its own position while it stands.
        #[func]
        fn get_move_target(&self) -> Vector {
            self.point("APSGuard.get_move_target", |guard| guard.order().goal, 0.0)
        }

        /// The point that the guard wants to face. While it walks, that is usually where it is going.
        #[func]
        fn get_look_target(&self) -> Vector {
            self.point("APSGuard.get_look_target", |guard| guard.order().look_at.or(guard.order().goal), 1.0)
        }

        /// How fast the guard wants to go, in metres a second, or pixels in 2D. 0 while it stands.
        #[func]
        fn get_speed(&self) -> f32 {
            self.with_guard("APSGuard.get_speed", |guard| Ok(DIMENSION.length(guard.order().speed)))
        }

        /// The global position of each point of `route`, in order. A loop ends with its first point again.
        #[func]
        fn get_route_points(&self) -> super::dim::Vectors {
            or_report_error("APSGuard.get_route_points", || {
                input::main_thread()?;
                let route = self.route.0.and_then(SceneNode::present).as_ref().map(route_of).unwrap_or_default();
                let back = route.posts.first().filter(|_| !route.is_open && route.posts.len() > 1);
                Ok(route.posts.iter().chain(back).map(|it| vector(it.position)).collect())
            })
        }

        /// Sends the guard to look at a place, whatever it was doing. That ends a hold. A guard who detects a hostile still chases.
        #[func]
        fn investigate(&self, location: Vector) {
            self.with_guard("APSGuard.investigate", |guard| input::vector("location", location).map(|it| guard.investigate(it)))
        }

        /// Stops the guard until `resume`, and leaves its body to you, gravity included. Its AI goes on perceiving.
        #[func]
        fn hold(&self) {
            let was_moving = self.with_guard("APSGuard.hold", |guard| {
                let is_new = !guard.is_hands_off();
                guard.hold();
                Ok(is_new && guard.settings.move_body)
            });
            if was_moving {
                halt(&scene_node(self).actor(None));
            }
        }

        /// Holds the guard, and has it run to a place, such as cover, whatever it perceives. It stays there until `resume`.
        #[func]
        fn run_to(&self, location: Vector) {
            self.with_guard("APSGuard.run_to", |guard| input::vector("location", location).map(|it| guard.run_to(it)))
        }

        /// Ends a hold. The guard goes on with whatever its beliefs now call for.
        #[func]
        fn resume(&self) {
            self.with_guard("APSGuard.resume", |guard| {
                guard.resume();
                Ok(())
            })
        }
    }
}

impl Twin for APSGuard {
    fn notified(&mut self, what: NodeNotification) {
        if what == NodeNotification::POST_ENTER_TREE && !is_editor() {
            self.is_in_play.set(true);
            self.changed();
        }
    }

    fn changed(&mut self) {
        // On another thread the node is out of the tree, and is configured when it enters the tree.
        if self.is_in_play.get() && input::main_thread().is_ok() {
            vouch_for(own_id(self));
            or_report_error("APSGuard", || {
                runtime::with(|it| {
                    it.configure_guard(scene_node(self), self.settings, self.route.0)
                })
            });
        }
    }

    fn own_warnings(&self) -> Vec<String> {
        let actor = scene_node(self).actor(None);
        let below = actor.find_children_ex("*").owned(false).done();
        let mut warnings = self.settings.warnings(self.route.get().is_some());
        if !below.iter_shared().any(|it| as_class::<APSPerception>(&it).is_some()) {
            warnings.push(format!(
                "A guard needs an AI. Put it under a body, beside an {}.",
                DIMENSION.name("APSPerception")
            ));
        } else if self.settings.move_body && is_rigid(&actor) {
            warnings.push(
                "A guard cannot walk a rigid body. Use a character body, or turn off Move Body."
                    .into(),
            );
        }
        warnings
    }
}

impl APSGuard {
    /// Runs the body of a public method.
    fn with_guard<T: Default>(&self, call: &str, body: impl FnOnce(&mut Guard) -> Checked<T>) -> T {
        or_report_error(call, || {
            runtime::with(|runtime| {
                if !self.is_in_play.replace(true) {
                    runtime.configure_guard(scene_node(self), self.settings, self.route.0);
                }
                runtime.world.guards.edit(own_id(self), body).unwrap_or_else(|| Ok(T::default()))
            })?
        })
    }

    /// A point of the guard's, or else the point this many metres ahead of its body.
    fn point(&self, call: &str, read: fn(&Guard) -> Option<Vec3>, metres: f32) -> Vector {
        let point = self.with_guard(call, |guard| Ok(Some((read(guard), guard.facing()))));
        let ahead =
            |facing: Vec3| Some(scene_node(self).actor(None).position("").ok()? + facing * metres);
        vector(
            point.and_then(|(point, facing)| point.or_else(|| ahead(facing))).unwrap_or_default(),
        )
    }
}
