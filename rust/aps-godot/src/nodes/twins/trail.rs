//! `APSTrail`.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use super::dim::{DIMENSION, ENTER_WORLD, Spacing, twin_class};
use super::target::APSTarget;
use super::{or_report_error, scene_node};
use crate::glue::convert::{ToCore, as_class, own_id};
use crate::glue::engine::is_editor;
use crate::glue::kinds::TrailSenseNames;
use crate::glue::numbers::Seconds;
use crate::level::TARGET_GROUP;
use crate::level::nodes::lineage;
use crate::nodes::twin::Twin;
use crate::runtime;
use crate::runtime::TrailNode;

twin_class! {
    /// Leaves a trail of scent, footprints or blood for AIs to follow. Put it at a target's feet.
    ///
    /// An AI that senses a mark emits `ai_trail_found`, and its `get_trail_point` is the newest mark
    /// that it has sensed. Marks are not drawn, and make no belief. An actor keeps its newest 1,024
    /// marks, which outlast this node, but not the actor or the level.
    pub struct APSTrail: Spatial {
        trail: TrailNode,
        is_in_play: bool,
    }

    settings {
        /// Whether new marks are left. Turn it off for a gap in the trail, as in a stream.
        emitting: bool => trail.is_emitting;
        /// The distance between marks, in metres, 0.01 or more, or in 2D in pixels, 1 or more. Keep it
        /// well under the range of the senses that follow the trail.
        spacing: Spacing => trail.settings.spacing;
        /// How long each new mark lasts, in seconds, 0 or more.
        lifetime: Seconds => trail.settings.lifetime;
        /// The senses that can find each new mark: `smell`, and `vision` for footprints or blood.
        senses: TrailSenseNames => trail.senses;
        /// In a running game, draws the actor's marks.
        debug_draw: bool => trail.is_drawn;
    }

    impl {
        /// Drops every mark that this node's actor has left, as after a respawn. An AI keeps the last
        /// mark that it sensed.
        #[func]
        fn clear(&self) {
            or_report_error("APSTrail.clear", || {
                runtime::with(|runtime| {
                    // Out of the tree, the actor may be any node above this one.
                    let (node, era) = (scene_node(self), runtime.world.era());
                    let mut owners = lineage(node.to_node()).map(|it| it.to_core());
                    let actor = owners.find(|&it| runtime.world.has_trail(it));
                    let actor = if node.is_present() { Some(runtime.level.pawn_or_self(&node).id()) } else { actor };
                    actor.into_iter().for_each(|actor| runtime.world.clear_trail(actor, era));
                })
            })
        }
    }
}

impl Twin for APSTrail {
    fn notified(&mut self, what: NodeNotification) {
        match what {
            ENTER_WORLD if !is_editor() => {
                self.is_in_play = true;
                self.changed();
            }
            NodeNotification::EXIT_TREE if std::mem::take(&mut self.is_in_play) => {
                let id = own_id(self);
                or_report_error("APSTrail", || runtime::with(|runtime| runtime.trails.remove(id)));
            }
            _ => {}
        }
    }

    fn changed(&mut self) {
        if self.is_in_play {
            or_report_error("APSTrail", || {
                runtime::with(|runtime| {
                    runtime.join_main_loop();
                    runtime.trails.set(own_id(self), self.trail.clone())
                })
            });
        }
    }

    fn describe(&self, property: &mut PropertyInfo) {
        if property.property_name == "senses" {
            let (kind, choice) = (VariantType::STRING_NAME.ord(), PropertyHint::ENUM.ord());
            property.hint_info.hint = PropertyHint::TYPE_STRING;
            property.hint_info.hint_string =
                format!("{kind}/{choice}:smell,vision").as_str().into();
        }
    }

    fn own_warnings(&self) -> Vec<String> {
        let is_target = |node: &Gd<Node>| as_class::<APSTarget>(node).is_some();
        let marks_a_target = |node: Gd<Node>| {
            node.is_in_group(TARGET_GROUP)
                || node.get_children().iter_shared().any(|it| is_target(&it))
        };
        let mut warnings = self.trail.settings().warnings();
        if !lineage(self.to_gd().upcast()).any(marks_a_target) {
            let target = DIMENSION.name("APSTarget");
            warnings.push(format!(
                "Only a target leaves a trail. Add an {target} to this node's actor."
            ));
        }
        warnings
    }
}
