//! `APSVisionCone`.

use aps_core::model;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::NodeNotification;
use godot::classes::{ArrayMesh, ShaderMaterial};
use godot::prelude::*;

use super::dim::{DIMENSION, Vector, prepare_cone, twin_class};
use super::perception::{APSPerception, key_argument};
use super::{or_report_error, scene_node};
use crate::drawing::cone_material;
use crate::glue::class::Kind;
use crate::glue::convert::{ToCore, as_class};
use crate::glue::engine::is_editor;
use crate::glue::input;
use crate::glue::kinds::NodeSlot;
use crate::level::nodes::{is_level, is_moving_body, lineage};
use crate::nodes::twin::Twin;
use crate::resources::enums::Stance;
use crate::runtime;
use crate::runtime::ConeNode;

const NO_PERCEPTION: &str =
    "A vision cone needs an AI. Put it under a guard, or set its Perception.";

twin_class! {
    /// Shows the player where a guard would notice them. Add it under the guard.
    ///
    /// In a running game it draws the part of the floor where a still, lit target would be suspected.
    /// Stripes mark where only someone standing is noticed, as behind low cover. The colour is the
    /// guard's state, and a brighter fill runs out toward the target as the guard nears detection.
    ///
    /// It is worked out from the nearby colliders on a worker thread, so its shadows are a tick or more late.
    /// The node sets its own mesh and transform, and glides with the guard meanwhile. To restyle it, set `material_override`. The vertex
    /// colour is the state's colour, `UV.x` is the distance as a share of vision's range, `UV2.x` is the
    /// share of that range that is filled, and `UV.y` is 1 in the striped band and 0 elsewhere.
    ///
    /// A 2D cone has no stripes, and is restyled through its `material`. There, `UV.y` is the filled share.
    pub struct APSVisionCone: MeshInstance {
        /// The AI to show. Empty means the nearest `APSPerception` above or beside this node, or in its body.
        #[export_group(name = "")]
        #[export]
        #[var(set)]
        perception: NodeSlot<APSPerception>,
        cone: ConeNode,
        /// Set while the node is in the tree of a running game.
        material: Option<Gd<ShaderMaterial>>,
    }

    settings {
        /// The cone's colour while the AI suspects nobody. A lower alpha makes the cone fainter.
        #[export_group(name = "Colors")]
        calm_color: Color => cone.calm;
        /// The cone's colour while the AI's attention target is Suspected.
        suspicious_color: Color => cone.suspicious;
        /// The cone's colour while the AI's attention target is Detected or Tracked.
        detected_color: Color => cone.detected;
        /// The cone's colour while the AI's attention target is Lost.
        searching_color: Color => cone.searching;
    }

    only_3d {
        /// The height of the player's body while standing, in metres, 0 or more.
        #[export_group(name = "Player")]
        standing_height: crate::glue::numbers::Metres => cone.body.standing_height;
        /// The height of the player's body while crouched, in metres, 0 or more.
        crouched_height: crate::glue::numbers::Metres => cone.body.crouched_height;
    }

    impl {
        #[func]
        fn set_perception(&mut self, value: Variant) {
            if self.perception.assign(DIMENSION.name("APSVisionCone.perception"), self.check_thread(), &value) {
                self.changed();
            }
        }

        /// Whether a global position is in the drawn region, for someone in this stance. The striped
        /// band counts for `APS.STANCE_STANDING` and `APS.STANCE_AUTO` only, and floor where only someone
        /// crouched is noticed does not count for them. In 3D, the position may be from 0.5 m
        /// below the floor to `standing_height` above it, and side-on it may be someone's feet. It also works while the cone is hidden or off
        /// screen, but with a physics thread the first such call must be in `_physics_process`.
        #[func]
        fn contains(&self, position: Vector, #[opt(default = Stance::default())] stance: Stance) -> bool {
            or_report_error("APSVisionCone.contains", || {
                let position = input::vector("position", position)?;
                let stance = stance.accept("stance")?.unwrap_or(model::Stance::Standing);
                runtime::with(|runtime| runtime.cone_contains(&scene_node(self), position, stance))
            })
        }

        /// The colour that the cone has now.
        #[func]
        fn get_color(&self) -> Color {
            self.look("APSVisionCone.get_color").0
        }

        /// How full the cone is, from 0 to 1. It follows `APSPerception.get_detection_progress`.
        #[func]
        fn get_fill(&self) -> f32 {
            self.look("APSVisionCone.get_fill").1
        }
    }
}

impl Twin for APSVisionCone {
    fn notified(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::POST_ENTER_TREE if !is_editor() => self.begin(),
            NodeNotification::EXIT_TREE if self.material.take().is_some() => {
                let id = self.to_gd().to_core();
                or_report_error("APSVisionCone", || {
                    runtime::with(|runtime| runtime.cones.remove(id))
                });
            }
            _ => {}
        }
    }

    fn changed(&mut self) {
        if self.material.is_some() {
            let key = self.ai().and_then(|ai| key_argument("APSVisionCone", &ai.to_variant()));
            let id = self.to_gd().to_core();
            or_report_error("APSVisionCone", || {
                runtime::with(|runtime| runtime.cones.set(id, key, self.cone))
            });
        }
    }

    fn own_warnings(&self) -> Vec<String> {
        // An inherited scene cannot remove a cone, and can only hide it.
        let problem = match self.ai().map(|ai| ai.bind().has_vision() || !self.base().is_visible())
        {
            None => NO_PERCEPTION,
            Some(false) => {
                "This AI's profile has no vision, so there is no cone. Give it an APSVisionSense, or hide the cone."
            }
            Some(true) => return Vec::new(),
        };
        vec![problem.into()]
    }
}

impl APSVisionCone {
    fn begin(&mut self) {
        let (material, mut node) = (cone_material(DIMENSION), self.base_mut());

        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        prepare_cone(&mut node, &material);
        node.set_mesh(&ArrayMesh::new_gd());
        drop(node);
        if self.ai().is_none() {
            godot_warn!("{}: {NO_PERCEPTION}", self.base().get_path());
        }
        self.material = Some(material);
        self.changed();
    }

    fn ai(&self) -> Option<Gd<APSPerception>> {
        let at = |above: Gd<Node>| {
            // Inside a guard's body, the AI may be under a model or a sprite.
            let is_guard = is_moving_body(&above)
                || (self.base().get_parent().as_ref() == Some(&above) && !is_level(&above));
            let inside = above.find_children_ex("*").owned(false).recursive(is_guard);
            as_class(&above).or_else(|| inside.done().iter_shared().find_map(|it| as_class(&it)))
        };
        self.perception.get().or_else(|| lineage(self.to_gd().upcast()).skip(1).find_map(at))
    }

    fn look(&self, call: &str) -> (Color, f32) {
        let look = or_report_error(call, || {
            runtime::with(|runtime| runtime.cone_look(self.to_gd().to_core()))
        });
        look.unwrap_or((self.cone.calm, 0.0))
    }
}
