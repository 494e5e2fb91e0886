//! `APSSquad`.

use aps_core::base::{Name, ObjectId, SpaceId};
use aps_core::squad::SquadSettings;
use godot::classes::Viewport;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::{three_d, two_d};
use crate::editor::warnings;
use crate::editor::warnings::has_warnings;
use crate::glue::class::class;
use crate::glue::convert::{ToCore, own_id};
use crate::glue::engine::is_editor;
use crate::glue::input;
use crate::glue::input::or_report_error;
use crate::glue::kinds::NodeSlot;
use crate::glue::numbers::{Metres, Seconds, Share};
use crate::resources::enums::SquadAlert;
use crate::runtime;
use crate::runtime::Runtime;

class! {
    /// AIs that call in what they detect, as over a radio, and search together.
    ///
    /// Set `team`, or call `add_member`. A member who detects a hostile or finds evidence calls it
    /// in, and after `call_delay` the members in range get a report. The call repeats twice a second
    /// while the caller's own senses keep contact. A report never starts a call, so an alert cannot
    /// echo, and it never replaces what a member has perceived more recently.
    pub struct APSSquad: Node, tool {
        /// An `APSSearch` or `APSSearch2D` that has the members as its searchers. It begins when the last member loses a
        /// target that was called in.
        #[export]
        #[var(set)]
        search: NodeSlot<Node>,

        settings: SquadSettings,
        id: Name,
        is_in_play: std::cell::Cell<bool>,
    }

    settings {
        /// Every AI of this team is a member, unless the AI's world has a squad of that team and this
        /// squad is in another world. Empty means only those of `add_member`.
        team: StringName => settings.team;
        /// Seconds from a detection until the call gets through, 0 or more. A caller who is disabled
        /// or freed in that time tells nobody.
        call_delay: Seconds => settings.call_delay;
        /// How far from the caller a call reaches, in metres also in 2D, 0 or more. 0 is any distance.
        call_range: Metres => settings.call_range;
        /// The confidence that a call gives, from 0 to 1. With the default thresholds, 0.5 makes the
        /// target Detected, and 0.2 Suspected.
        call_confidence: Share => settings.call_confidence;
        /// The squad's id in saves. Empty means its `team`, or else its node path.
        persistent_id: StringName => id;
    }

    impl {
        /// A member has detected a hostile or found evidence, and has begun to call it in. Repeats of
        /// the call have no signal. After 3 seconds without contact, a detection is a new call.
        #[signal]
        fn call_started(member: Option<Gd<Node>>, target: Option<Gd<Node>>);
        /// A call has got through, or has been stopped. `member` or `target` is null if it was freed.
        #[signal]
        fn call_ended(member: Option<Gd<Node>>, target: Option<Gd<Node>>, got_through: bool);
        /// The result of `get_alert` has changed.
        #[signal]
        fn alert_changed(previous: SquadAlert, current: SquadAlert);

        #[func]
        fn set_search(&mut self, value: Variant) {
            let is_flat = input::as_object::<two_d::APSSearch>(&value).is_some();
            let is_search = input::optional_object::<three_d::APSSearch>("the value", &value).map(drop);
            let is_allowed = self.check_thread().and(if is_flat { Ok(()) } else { is_search });
            if self.search.assign("APSSquad.search", is_allowed, &value) {
                self.changed();
            }
        }

        /// Makes an `APSPerception` or `APSPerception2D` a member, whatever its team. An AI may be in several squads.
        #[func]
        fn add_member(&self, perception: Variant) {
            self.set_member("APSSquad.add_member", &perception, true)
        }

        /// Takes an `APSPerception` out of the squad, even one of its `team`, and stops that AI's
        /// calls. A freed member is removed automatically.
        #[func]
        fn remove_member(&self, perception: Variant) {
            self.set_member("APSSquad.remove_member", &perception, false)
        }

        /// The members, in the order that they first entered the tree.
        #[func]
        fn get_members(&self) -> Array<Gd<Node>> {
            self.with_runtime("APSSquad.get_members", |runtime, id| {
                runtime.world.list_members_of(id);
                let members = runtime.world.squads[&id].members();
                members.filter_map(|key| runtime.perceivers.node_of(key)).collect()
            })
        }

        /// How alarmed the squad is.
        #[func]
        fn get_alert(&self) -> SquadAlert {
            self.with_runtime("APSSquad.get_alert", |runtime, id| runtime.world.squads[&id].alert().into())
        }
    }
}

#[godot_api]
impl INode for APSSquad {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !is_editor() => {
                self.settings.worlds = self.base().get_viewport().and_then(worlds_of);
                self.with_runtime("APSSquad", |runtime, _| runtime.has_edited_squads = true)
            }
            NodeNotification::PREDELETE if self.is_in_play.get() => {
                let id = own_id(self);
                // Off the main thread this fails, and the next tick cleans up after the freed node.
                let _ = runtime::with(|runtime| runtime.world.remove_squad(id));
            }
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "search" {
            property.hint_info.hint_string = "APSSearch,APSSearch2D".into();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings::watch(self)
    }
}

fn worlds_of(viewport: Gd<Viewport>) -> Option<[SpaceId; 2]> {
    let (solid, flat) = (viewport.find_world_3d()?, viewport.find_world_2d()?);
    Some([SpaceId(solid.get_space().to_u64()), SpaceId::flat(flat.get_space().to_u64())])
}

has_warnings!(APSSquad, |it| it.settings.warnings());

impl APSSquad {
    fn changed(&mut self) {
        // On another thread the node is out of the tree, and is configured when it enters the tree.
        if self.is_in_play.get() && input::main_thread().is_ok() {
            self.with_runtime("APSSquad", |runtime, _| runtime.has_edited_squads = true);
        }
    }

    fn set_member(&self, call: &str, perception: &Variant, is_member: bool) {
        let is_flat = input::as_object::<two_d::APSPerception>(perception).is_some();
        let key_argument = if is_flat { two_d::key_argument } else { three_d::key_argument };
        if let Some(key) = key_argument(call, perception) {
            self.with_runtime(call, |runtime, id| {
                runtime.world.squads[&id].set_member(key, is_member);
                runtime.has_edited_squads = true;
            })
        }
    }

    /// Runs the body of a public method, once the world has this squad with its settings.
    fn with_runtime<T: Default>(
        &self,
        call: &str,
        body: impl FnOnce(&mut Runtime, ObjectId) -> T,
    ) -> T {
        or_report_error(call, || {
            runtime::with(|runtime| {
                let (id, search) = (own_id(self), self.search.get().map(|it| it.to_core()));
                self.is_in_play.set(true);
                runtime.join_main_loop();
                runtime
                    .world
                    .configure_squad(id, SquadSettings { search, ..self.settings.clone() });
                body(runtime, id)
            })
        })
    }
}
