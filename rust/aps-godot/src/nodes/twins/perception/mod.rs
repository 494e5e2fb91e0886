//! `APSPerception`: its settings, signals and notifications.

mod beliefs;
mod commands;
mod history;
mod losses;
mod mirror;
mod notes;
mod relations;
mod saving;
mod stimuli;
mod visibility;

use std::cell::OnceCell;

use aps_core::ai::Ai;
use aps_core::base::{ActorId, AiKey};
use aps_core::belief::Belief;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::dim::{DIMENSION, ENTER_WORLD, Spatial, Vector, twin_class};
use super::target::actor_argument;
use super::{or_report_error, scene_node};
use crate::editor::checks;
use crate::glue::engine::is_editor;
use crate::glue::input;
use crate::glue::input::Checked;
use crate::glue::kinds::{NodeSlot, Slot};
use crate::glue::numbers::{Share, TurnRate};
use crate::nodes::twin::Twin;
use crate::resources::enums::{Awareness, ContactType, EyeDirection, LossReason, State, Threat};
use crate::resources::{APSPainType, APSProfile, APSQualityProfile};
use crate::runtime;
use crate::runtime::{Configuration, PerceiverSettings, Runtime};

/// The notifications that the editor's Game view sends as it suspends and resumes a game. Godot
/// exposes no constants for them.
const SUSPENDED: i32 = 9003;
const UNSUSPENDED: i32 = 9004;

twin_class! {
    /// Gives its actor senses and beliefs. Put one under a guard, and connect its signals.
    ///
    /// The eyes are at this node. In 3D they face its -Z, or its +Z with `use_model_front`, and in 2D
    /// its +X, which a negative scale flips. The editor draws the vision cone, so you can check the
    /// direction. If this node is at the actor's origin, the eyes go to 90% of the height of the actor's
    /// collision shapes, or seen from above in 2D, to their middle. In 2D, positions and distances are in pixels.
    ///
    /// Signals are emitted at the start of a physics tick, once every AI has done its work, so a
    /// handler may call anything. AIs emit in the order that they first entered the tree. Each AI
    /// emits its sense signals, then each target's changes, then awareness, attention and
    /// all-clear.
    pub struct APSPerception: Spatial {
        /// A node that carries the eyes, such as a head, a `Skeleton3D`, or a 2D sprite whose `flip_h`
        /// turns them round with `APS.EYE_SOCKET_ROTATION`.
        #[export]
        #[var(set)]
        eye_socket: NodeSlot<Spatial>,
        /// The node that this AI perceives for. Empty means the nearest character or rigid body
        /// above this node, or else this node's parent.
        #[export_group(name = "Identity")]
        #[export]
        #[var(set)]
        actor: NodeSlot<Spatial>,

        settings: PerceiverSettings,
        key: OnceCell<AiKey>,
    }

    settings {
        /// The AI's senses and settings. Empty means the default stealth guard.
        profile: Slot<APSProfile> => settings.profile;
        /// Settings that trade this AI's accuracy for speed. Empty means full quality.
        quality_profile: Slot<APSQualityProfile> => settings.quality;
        /// Whether the AI runs. Off freezes the AI's beliefs without a signal, makes the AI
        /// ignore reports, and takes it out of its squad's alert and its search.
        enabled: bool => settings.is_enabled;
        /// How sharp the AI is in every sense, from 0.001 to 1000. It is multiplied by `APS.difficulty`. At 0.5, a sighting takes
        /// about twice as long. An `APSGuard` raises it while wary.
        alertness: crate::glue::numbers::Divisor => settings.alertness;
        /// In a running game, draws the AI's cones and rays, sounds, where the AI believes its
        /// targets are, and a label that says why the AI does or does not perceive them.
        debug_draw: bool => settings.debug_draw;
        /// The AI does not perceive actors of this team. Empty takes the team of the actor's
        /// `APSTarget`, if it has one.
        team: StringName => settings.team;
        /// The actor's id in saves. Set it on an actor that is spawned at runtime, or whose node
        /// path may change. Empty means the actor's node path.
        persistent_id: StringName => settings.persistent_id;

        /// What sets the direction that the eyes face.
        #[export_group(name = "Eyes")]
        eye_direction_mode: EyeDirection => settings.eyes.eye_direction_mode;
        /// The direction that the eyes face, in world space, for `APS.EYE_CONTROL_ROTATION`. Zero
        /// means this node's facing.
        control_direction: Vector => settings.eyes.control_direction, if |it| it.settings.eyes.eye_direction_mode == aps_core::scene::EyeDirection::Control;
        /// A property of the actor that the eyes follow, whatever `eye_direction_mode` is. It may be a vector in world space, an
        /// angle in radians, or a sign: an `int`, or exactly 1.0 or -1.0, for right and left. A zero vector or sign keeps the last direction.
        facing_property: StringName => settings.eyes.facing_property;
        /// How fast the eyes can turn, in degrees a second, 0 or more. 0 is instant.
        eye_turn_rate_deg_per_sec: TurnRate => settings.eyes.eye_turn_rate_deg_per_sec;
        /// Whether `eye_socket`, when set, gives the position of the eyes. Off uses only the
        /// socket's facing.
        use_eye_socket: bool => settings.eyes.use_eye_socket, if |it| it.has_socket();
        /// How far the eyes turn with the socket for `APS.EYE_BLENDED`, from 0 (this node's facing)
        /// to 1 (the socket's facing).
        eye_socket_rotation_weight: Share => settings.eyes.eye_socket_rotation_weight, if |it| it.settings.eyes.eye_direction_mode == aps_core::scene::EyeDirection::Blended;
    }

    only_2d {
        /// Turn this on if the sprite in `eye_socket` faces left while its `flip_h` is off.
        art_faces_left: bool => settings.eyes.art_faces_left, if |it| it.settings.eyes.faces_with_socket();
    }

    only_3d {
        /// The height of the eyes above this node, in metres, up or down by any amount.
        eye_height_offset: crate::glue::numbers::SignedMetres => settings.eyes.eye_height_offset, if |it| !(it.has_socket() && it.settings.eyes.use_eye_socket);
        /// Makes the eyes face this node's +Z, as imported models do, instead of its -Z. It also
        /// applies to an `eye_socket` with no skeleton.
        use_model_front: bool => settings.eyes.use_model_front;
        /// Which axis of `eye_socket` points out of the face.
        eye_socket_alignment: crate::resources::enums::SocketAlignment => settings.eyes.eye_socket_alignment, if |it| it.settings.eyes.faces_with_socket();
        /// The bone that carries the eyes, when `eye_socket` is or holds a `Skeleton3D`.
        eye_socket_name: StringName => settings.socket_bone, if |it| it.has_socket();
    }

    impl {
        /// The AI has noticed something at `location`.
        #[signal]
        fn ai_suspect(target: Gd<Spatial>, location: Vector, sense: StringName);
        /// Confidence has passed `telegraph_threshold`: the moment to warn the player. Emitted
        /// again only after confidence has fallen below half of that threshold.
        #[signal]
        fn ai_telegraph(target: Gd<Spatial>, confidence: f32);
        /// The AI has detected the target, or found it again. Not emitted for a drop from Tracked
        /// to Detected.
        #[signal]
        fn ai_detect(target: Gd<Spatial>, threat_level: Threat, sense: StringName);
        /// The AI is sure of the target, whose state is now Tracked.
        #[signal]
        fn ai_track(target: Gd<Spatial>, predicted: Vector, confidence: f32);
        /// The AI has lost the target. `cover` is the node that hid the target, or null. `target`
        /// is null if it was freed.
        #[signal]
        fn ai_lost(target: Option<Gd<Spatial>>, last_known: Vector, predicted: Vector, cover: Option<Gd<Node>>);
        /// The AI has given up on a target that it last sensed `age` seconds ago.
        #[signal]
        fn ai_remember(target: Gd<Spatial>, location: Vector, age: f32);
        /// The AI's belief about the target has expired, or fallen back to Undetected.
        #[signal]
        fn ai_forget(target: Gd<Spatial>);
        /// The target's state has changed, up or down. Emitted just before the signal for the new
        /// state.
        #[signal]
        fn ai_state_changed(target: Gd<Spatial>, previous: State, current: State);

        /// Vision or echolocation has found the target, however faintly. `confidence` is that
        /// sense's reading, from 0 to 1. `distance` is in metres, or pixels in 2D.
        #[signal]
        fn ai_see(target: Gd<Spatial>, confidence: f32, distance: f32);
        /// A known target has been out of sight for vision's grace time, whatever other senses
        /// read.
        #[signal]
        fn ai_sight_lost(target: Gd<Spatial>, last_seen: Vector, reason: LossReason, cover: Option<Gd<Node>>);

        /// The AI has heard a sound, at this `loudness` after distance, walls and weather. `source`
        /// is null for a sound with no source actor.
        #[signal]
        fn ai_hear(source: Option<Gd<Spatial>>, location: Vector, loudness: f32, sound_name: StringName);
        /// The AI has smelled a target. While only a lingering scent is left, `location` does not
        /// change.
        #[signal]
        fn ai_smell(target: Gd<Spatial>, location: Vector, intensity: f32, scent_tag: StringName);
        /// The AI has felt a vibration in the ground. `source` is null for an event or an
        /// explosion.
        #[signal]
        fn ai_sense_vibration(source: Option<Gd<Spatial>>, location: Vector, strength: f32, surface: StringName);
        /// A contact has begun, with a `strength` from 0 to 1. `instigator` is null if it was
        /// freed.
        #[signal]
        fn ai_feel(instigator: Option<Gd<Spatial>>, contact_type: ContactType, strength: f32);
        /// The AI has been hit, whether or not it has the damage sense. `instigator` may be null.
        #[signal]
        fn ai_damaged(instigator: Option<Gd<Spatial>>, amount: f32, damage_type: StringName, hit_location: Vector);
        /// A shot given to `APS.report_shot` has passed within 2 m, and was nearest at `location`.
        /// `shooter` may be a friend, or null.
        #[signal]
        fn ai_near_miss(shooter: Option<Gd<Spatial>>, location: Vector);
        /// A pain has been reported, and its level is now `level`.
        #[signal]
        fn ai_pain_reported(pain: Gd<APSPainType>, level: f32);
        /// A belief about a place has changed state.
        #[signal]
        fn ai_place_changed(location: Vector, tag: StringName, state: State, confidence: f32);
        /// The AI has detected a target that has a `place_tag`, such as a dead body. Emitted once for
        /// each such target, until it loses its tag or leaves the game, or you call `forget_target` on it or `forget_all_targets`.
        #[signal]
        fn ai_evidence_found(evidence: Gd<Spatial>, tag: StringName, location: Vector);
        /// The AI has sensed a mark of the target's `APSTrail`, left `age` seconds ago, that is newer
        /// than any that it had sensed. A mark makes no belief.
        #[signal]
        fn ai_trail_found(target: Gd<Spatial>, location: Vector, age: f32);

        /// The AI's awareness has changed.
        #[signal]
        fn ai_awareness_changed(previous: Awareness, current: Awareness);
        /// The AI's attention has moved to another target. Either target may be null.
        #[signal]
        fn ai_attention_changed(previous: Option<Gd<Spatial>>, current: Option<Gd<Spatial>>);
        /// A target's threat level has changed.
        #[signal]
        fn ai_threat_changed(target: Gd<Spatial>, level: Threat);
        /// The AI no longer has any actor in a state from Suspected to Lost.
        #[signal]
        fn ai_all_clear();
        /// A save has been loaded. No other signal reports what changed, so read the beliefs again.
        #[signal]
        fn state_loaded();

        #[func]
        fn set_actor(&mut self, value: Variant) {
            if self.actor.assign(DIMENSION.name("APSPerception.actor"), self.check_thread(), &value) {
                self.changed();
            }
        }

        #[func]
        fn set_eye_socket(&mut self, value: Variant) {
            let mut socket = self.eye_socket;
            if socket.assign(DIMENSION.name("APSPerception.eye_socket"), self.check_thread(), &value) {
                self.edit(|it| it.eye_socket = socket);
            }
        }
    }
}

impl Twin for APSPerception {
    fn notified(&mut self, what: NodeNotification) {
        match what {
            ENTER_WORLD if !is_editor() => self.with_runtime("APSPerception", |runtime, key| {
                runtime.configure_perceiver(key, self.configuration());
                runtime.world.enter_ai(key);
                runtime.join_main_loop();
                Ok(())
            }),
            NodeNotification::EXIT_TREE
            | NodeNotification::PAUSED
            | NodeNotification::UNPAUSED
            | NodeNotification::DISABLED
            | NodeNotification::ENABLED
            | NodeNotification::Unknown(SUSPENDED | UNSUSPENDED) => {
                if let Some(&key) = self.key.get() {
                    runtime::mark_changed(key);
                }
            }
            NodeNotification::PREDELETE => {
                if let Some(key) = self.key.take() {
                    runtime::mark_changed(key);
                    // Off the main thread this fails, and the next tick cleans up after the freed
                    // node.
                    let _ = runtime::with(|runtime| {
                        runtime.perceivers.remove(key, &mut runtime.world, &mut runtime.level)
                    });
                }
            }
            _ => {}
        }
    }

    fn changed(&mut self) {
        // On another thread the node is out of the tree, and is configured when it enters the tree.
        if self.key.get().is_some() && input::main_thread().is_ok() {
            self.with_runtime("APSPerception", |runtime, key| {
                if !runtime.perceivers.take_aim(key, self.configuration()) {
                    runtime.configure_perceiver(key, self.configuration());
                }
                Ok(())
            });
        }
    }

    fn own_warnings(&self) -> Vec<String> {
        let PerceiverSettings { profile, eyes, socket_bone, .. } = &self.settings;
        let mut warnings =
            profile.as_ref().map(|profile| profile.bind().warnings()).unwrap_or_default();
        warnings.extend(eyes.warnings(self.has_socket()));
        warnings.extend(
            self.eye_socket
                .get()
                .and_then(|socket| checks::socket_warning(&socket.into(), socket_bone)),
        );
        warnings
    }
}

impl APSPerception {
    pub(super) fn has_vision(&self) -> bool {
        self.settings.profile.as_ref().is_none_or(|it| !it.get("vision").is_nil())
    }

    fn has_socket(&self) -> bool {
        self.eye_socket.get().is_some()
    }

    fn configuration(&self) -> Configuration<'_> {
        (&self.settings, self.actor.0, self.eye_socket.0)
    }

    /// Runs the body of a public method. The AI is created on first use, so always on the main
    /// thread, even if another thread loaded the node.
    pub(super) fn with_runtime<T: Default>(
        &self,
        call: &str,
        body: impl FnOnce(&mut Runtime, AiKey) -> Checked<T>,
    ) -> T {
        or_report_error(call, || {
            runtime::with(|runtime| {
                let key = *self.key.get_or_init(|| {
                    let key = runtime.perceivers.add(
                        scene_node(self),
                        &mut runtime.world,
                        &mut runtime.level,
                    );
                    runtime.configure_perceiver(key, self.configuration());
                    key
                });
                body(runtime, key)
            })?
        })
    }

    /// Answers a question about the AI as a whole.
    fn read_ai<T: Default>(&self, call: &str, read: impl FnOnce(&Ai) -> T) -> T {
        self.with_runtime(call, |runtime, key| {
            Ok(runtime.world.ai(key).map(read).unwrap_or_default())
        })
    }

    /// Changes the AI in a way that raises no event.
    fn change<T: Default>(&self, call: &str, change: impl FnOnce(&mut Ai) -> Checked<T>) -> T {
        self.with_runtime(call, |runtime, key| {
            runtime.world.ai_mut(key).map_or_else(|| Ok(T::default()), change)
        })
    }

    /// Answers a question about one belief, or gives the default if there is none.
    fn ask_about<T: Default>(
        &self,
        call: &str,
        target: &Variant,
        read: impl FnOnce(&Ai, &Belief) -> T,
    ) -> T {
        self.with_runtime(call, |runtime, key| {
            let target = actor_id(target)?;
            // An idle AI is brought up to date only if it has the belief, since games poll every guard.
            let ai = runtime.world.ai_mut_if(key, |ai| ai.mind().belief(target).is_some());
            Ok(ai.and_then(|ai| Some(read(ai, ai.mind().belief(target)?))).unwrap_or_default())
        })
    }
}

fn actor_id(target: &Variant) -> Checked<ActorId> {
    Ok(actor_argument("target", target)?.id())
}

/// The AI of an `APSPerception` that was passed to `call`. Anything else prints an error.
pub fn key_argument(call: &str, perception: &Variant) -> Option<AiKey> {
    or_report_error(call, || {
        let perception = input::object::<APSPerception>("perception", perception)?;
        Ok(perception.bind().with_runtime(call, |_, key| Ok(Some(key))))
    })
}
