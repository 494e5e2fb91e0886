//! `APSTarget`.

use aps_core::base::{ActorId, Name};
use aps_core::scene::{Anatomy, TargetSettings};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::dim::{DIMENSION, ENTER_WORLD, Spatial, Vectors, twin_class, vector};
use super::{or_report_error, scene_node};
use crate::editor::checks;
use crate::glue::convert::{as_class, own_id};
use crate::glue::engine::is_editor;
use crate::glue::input;
use crate::glue::input::Checked;
use crate::glue::kinds::{Entries, List, NodeSlot};
use crate::glue::numbers::{Multiplier, ShareOrUnset};
use crate::level::nodes::SceneNode;
use crate::level::skeletons::Rigs;
use crate::level::{ShapeCache, TargetNode};
use crate::nodes::twin::Twin;
use crate::resources::APSVisibilitySample;
use crate::resources::enums::Stance;
use crate::resources::warnings::gaps;
use crate::runtime;
use crate::runtime::Runtime;

twin_class! {
    /// Makes its actor perceivable. Put one under the player.
    ///
    /// With no `visibility_samples`, vision looks for a head, chest, pelvis and two shoulders.
    /// These points follow the bones of a visible humanoid skeleton, or else fit the actor's
    /// collision shapes, or else a human figure that stands at this node. In 2D they are the middle
    /// of the actor's shapes, and their two edges as the observer faces them.
    pub struct APSTarget: Spatial {
        /// The node that AIs perceive, which signals and getters give as the target. Empty means
        /// the nearest character or rigid body above this node, or else this node's parent.
        #[export_group(name = "Identity")]
        #[export]
        #[var(set)]
        actor: NodeSlot<Spatial>,

        settings: TargetSettings,
        lasting_name: Name,
        samples: Entries<APSVisibilitySample>,
        #[init(val = true)]
        is_enabled: bool,
        /// The actor that this node is registered for, while this node is in the tree.
        marked: Option<ActorId>,
    }

    settings {
        /// Whether AIs can perceive the actor. Off is as if the actor had left the tree: any AI
        /// that was perceiving the actor loses it.
        enabled: bool => is_enabled;
        /// The actor's team. An AI does not perceive its own team. Empty takes the team of the
        /// actor's `APSPerception`, if it has one.
        team: StringName => settings.team, then copy_settings;
        /// The actor's id in saves. Set it on an actor that is spawned at runtime, or whose node
        /// path may change. Empty means the actor's node path.
        persistent_id: StringName => lasting_name;
        /// Set this on a dead body or a clue. AIs of any team then perceive the actor as a place
        /// with this tag, not as a target, and emit `ai_evidence_found`. An enemy that gains a tag is
        /// forgotten by each AI that sees that or finds it, and by that AI's squad. Unless the actor is a character,
        /// it blocks sight as scenery does, and with no collider it is as large as what it draws.
        place_tag: StringName => settings.place_tag, then copy_settings;

        /// The team that the actor is dressed as, or empty. An AI that is not hostile to that team
        /// sees the actor but is not alarmed, unless it saw the change or has detected the actor in
        /// this disguise. Smell, damage and loud sounds are not fooled.
        #[export_group(name = "Disguise")]
        disguise_team: StringName => settings.disguise_team, then copy_settings;
        /// While this is on, the disguise fools nobody. Set it for trespassing or a drawn weapon.
        is_suspicious: bool => settings.is_suspicious, then copy_settings;

        /// Multiplies vision's readings of this target, from 0 (invisible) to 1000. 1 is normal.
        #[export_group(name = "Visibility")]
        visibility_multiplier: Multiplier => settings.visibility_multiplier, then copy_settings;
        /// The light on this target, from 0 to 1, instead of the measured light. A negative value,
        /// down to -1, means no override.
        light_level_override: ShareOrUnset => settings.light_level_override, then copy_settings;
        /// The actor's stance. It decides how many points must be visible, and in 3D the height of an
        /// actor with no collision shapes.
        stance: Stance => settings.stance, then copy_settings;
        /// Up to 32 points for vision to look for. Range and angle are measured to the first point.
        visibility_samples: List<APSVisibilitySample> => samples;
    }

    impl {
        #[func]
        fn set_actor(&mut self, value: Variant) {
            if self.actor.assign(DIMENSION.name("APSTarget.actor"), self.check_thread(), &value) {
                self.changed();
            }
        }

        // For the gizmo: the points that vision looks for, in the world.
        #[func]
        fn _get_sample_points(&self) -> Vectors {
            self.sample_points().unwrap_or_default()
        }
    }
}

impl Twin for APSTarget {
    fn notified(&mut self, what: NodeNotification) {
        match what {
            ENTER_WORLD => self.mark(true),
            NodeNotification::EXIT_TREE => self.unmark(),
            _ => {}
        }
    }

    fn changed(&mut self) {
        if self.marked.is_some() {
            self.mark(false);
        }
    }

    fn own_warnings(&self) -> Vec<String> {
        let actor = self.find_actor();
        let samples = APSVisibilitySample::read_all(&self.samples);
        let empty = gaps("Visibility Samples", &self.samples);
        empty.chain(checks::sample_warnings(&actor, &samples)).collect()
    }
}

impl APSTarget {
    fn mark(&mut self, has_just_entered: bool) {
        if is_editor() {
            return;
        }
        let (node, actor) = (scene_node(self), self.find_actor());
        if self.marked != Some(actor.id()) {
            self.unmark();
        }
        self.marked = Some(actor.id());
        let is_behind_plain_node = node.is_behind_plain_node(&actor);
        let target_node = TargetNode {
            is_behind_plain_node,
            node,
            is_enabled: self.is_enabled,
            persistent_id: self.lasting_name.clone(),
            settings: self.settings.clone(),
            samples: self.samples.clone(),
        };
        or_report_error("APSTarget", || {
            runtime::with(|runtime| {
                runtime.join_main_loop();
                runtime.level.mark(&actor, target_node, has_just_entered, &mut runtime.world)
            })
        });
    }

    /// Games change these settings on every tick, so the actor is not looked for again.
    fn copy_settings(&mut self) {
        let Some(actor) = self.marked else { return };
        or_report_error("APSTarget", || {
            runtime::with(|Runtime { level, world, .. }| {
                level.targets.set_settings(actor, own_id(self), &self.settings, world)
            })
        });
    }

    fn sample_points(&self) -> Option<Vectors> {
        let node = Some(scene_node(self)).filter(SceneNode::is_present)?;
        let actor = Some(self.find_actor()).filter(SceneNode::is_present)?;
        let anchor = node.placement(&actor, node.is_behind_plain_node(&actor));
        let is_thing = self.settings.is_place() && self.samples.is_empty();
        let shapes = ShapeCache::default().target_shapes(&actor, anchor, is_thing);
        let samples = APSVisibilitySample::read_all(&self.samples);
        let mut rigs = Rigs::default();
        let has_skeleton =
            matches!(&actor, SceneNode::Three(actor) if rigs.choose(actor).is_some());
        let stance = self.settings.stance.unwrap_or_default();
        let points = Anatomy { anchor, shapes, are_shapes_off: false, samples, has_skeleton }
            .points(stance, |bone| rigs.position_of(bone));
        Some(points.iter().map(|&(point, _)| vector(point)).collect())
    }

    fn find_actor(&self) -> SceneNode {
        scene_node(self).actor(self.actor.0)
    }

    fn unmark(&mut self) {
        if let Some(actor) = self.marked.take() {
            or_report_error("APSTarget", || {
                runtime::with(|runtime| runtime.level.targets.unmark(actor, own_id(self)))
            });
        }
    }
}

/// The actor that an argument refers to. Passing an `APSTarget` means its actor.
pub(super) fn actor_argument(what: &str, value: &Variant) -> Checked<SceneNode> {
    let node = input::object::<Spatial>(what, value)?;
    Ok(match as_class::<APSTarget>(&node) {
        Some(target) => target.bind().find_actor(),
        None => node.into(),
    })
}
