//! What the tick keeps of one `APSPerception`.

use aps_core::ai::{Ai, Profile};
use aps_core::base::{AiKey, Name, ObjectId, Pose, limits};
use aps_core::glam::Vec3;
use aps_core::scene::{EyeDirection, EyeMount, EyeSettings, Identity};
use aps_core::world::World;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::damage_signal::DamageListener;
use crate::glue::convert::ToCore;
use crate::glue::input::{Checked, ErrorOnce};
use crate::glue::{pixels, presence};
use crate::level::facing::Facing;
use crate::level::movers::Turning;
use crate::level::nodes::{SceneNode, is_sprite};
use crate::level::{EyeReader, Level, Locator};
use crate::resources::{APSPainType, APSProfile, APSQualityProfile};

/// What an `APSPerception` exports.
#[derive(Clone)]
pub struct PerceiverSettings {
    pub profile: Option<Gd<APSProfile>>,
    pub quality: Option<Gd<APSQualityProfile>>,
    pub is_enabled: bool,
    pub alertness: f32,
    pub team: Name,
    pub persistent_id: Name,
    pub eyes: EyeSettings,
    pub socket_bone: Name,
    pub debug_draw: bool,
}

impl Default for PerceiverSettings {
    fn default() -> Self {
        Self {
            profile: None,
            quality: None,
            is_enabled: true,
            alertness: 1.0,
            team: Name::default(),
            persistent_id: Name::default(),
            eyes: EyeSettings::default(),
            socket_bone: Name::default(),
            debug_draw: false,
        }
    }
}

impl PerceiverSettings {
    /// Whether the two differ in nothing but `control_direction`, which games set on every tick.
    fn differ_only_in_aim(&self, other: &Self) -> bool {
        let Self {
            profile,
            quality,
            is_enabled,
            alertness,
            team,
            persistent_id,
            eyes,
            socket_bone,
            debug_draw,
        } = other;
        self.profile.as_ref().map(ToCore::to_core) == profile.as_ref().map(ToCore::to_core)
            && self.quality.as_ref().map(ToCore::to_core) == quality.as_ref().map(ToCore::to_core)
            && (self.is_enabled, self.alertness, self.debug_draw)
                == (*is_enabled, *alertness, *debug_draw)
            && (&self.team, &self.persistent_id, &self.socket_bone)
                == (team, persistent_id, socket_bone)
            && self.eyes
                == EyeSettings { control_direction: self.eyes.control_direction, ..eyes.clone() }
    }
}

/// An `APSPerception`'s settings, with its `actor` and its `eye_socket`.
pub type Configuration<'a> = (&'a PerceiverSettings, Option<ObjectId>, Option<ObjectId>);

/// A copy of what the tick needs from an `APSPerception`, so that it never has to borrow one.
pub struct Perceiver {
    node: SceneNode,
    actor: SceneNode,
    /// The node's `actor` and `eye_socket`.
    chosen: [Option<ObjectId>; 2],
    settings: PerceiverSettings,
    eyes: EyeReader,
    damage: DamageListener,
    /// The pains that the AI has been told of, by key.
    pains: FxHashMap<Name, Gd<APSPainType>>,
    has_checked_monitoring: bool,
    bad_health: ErrorOnce,
    bad_pose: ErrorOnce,
    /// Set once `facing_property` has been read.
    facing: Option<Box<(Facing, StringName, ErrorOnce)>>,
    /// The way that an `APSGuard` has turned the eyes.
    gaze: Option<Vec3>,
}

impl Perceiver {
    pub(super) fn new(node: SceneNode) -> Self {
        Self {
            actor: node.clone(),
            node,
            chosen: [None; 2],
            settings: PerceiverSettings::default(),
            eyes: EyeReader::default(),
            damage: DamageListener::default(),
            pains: FxHashMap::default(),
            has_checked_monitoring: false,
            bad_health: ErrorOnce::default(),
            bad_pose: ErrorOnce::default(),
            facing: None,
            gaze: None,
        }
    }

    /// The `APSPerception`.
    pub fn node(&self) -> &SceneNode {
        &self.node
    }

    pub fn actor(&self) -> &SceneNode {
        &self.actor
    }

    pub fn settings(&self) -> &PerceiverSettings {
        &self.settings
    }

    /// The way that the AI faces, but for any turn of its head. Its node must be in the tree.
    pub fn front(&self) -> Vec3 {
        let flip = |(sprite, faces_left): (SceneNode, bool)| {
            sprite.to_node().get("flip_h").booleanize() != faces_left
        };
        let is_back = if self.node.dimension().is_flat() {
            self.sprite().is_some_and(flip)
        } else {
            self.settings.eyes.use_model_front
        };
        self.node.forward() * if is_back { -1.0 } else { 1.0 }
    }

    /// How a guard turns this AI. A 2D body that is drawn upright must not rotate.
    pub fn turning(&self) -> Turning {
        let eyes = &self.settings.eyes;
        let is_with_body = eyes.eye_direction_mode == EyeDirection::Actor
            && !eyes.follow_property()
            && pixels::squash() == 1.0;
        if is_with_body || !self.node.dimension().is_flat() {
            Turning::Body
        } else {
            Turning::Eyes(self.sprite().map(|it| (it.0.id(), it.1)))
        }
    }

    pub(super) fn steer_eyes(&mut self, gaze: Option<Vec3>) {
        let eyes = &self.settings.eyes;
        let is_free = eyes.follow_movement()
            || eyes.follow_property()
            || matches!(self.turning(), Turning::Eyes(_));
        self.gaze = gaze.filter(|_| is_free && eyes.eye_direction_mode != EyeDirection::Control);
    }

    /// The sprite whose flip turns the eyes, and whether its art faces left.
    fn sprite(&self) -> Option<(SceneNode, bool)> {
        let socket = self.chosen[1]
            .filter(|_| self.settings.eyes.faces_with_socket())
            .and_then(SceneNode::present)?;
        is_sprite(&socket.to_node()).then_some((socket, self.settings.eyes.art_faces_left))
    }

    /// The resource behind one of the AI's pains.
    pub fn pain(&self, key: &Name) -> Option<Gd<APSPainType>> {
        self.pains.get(key).cloned().or_else(|| APSPainType::already_loaded(key))
    }

    /// Takes a configuration that differs only in `control_direction`, and returns whether this was
    /// one.
    pub(super) fn take_aim(&mut self, (settings, actor, socket): Configuration) -> bool {
        let is_aim = self.chosen == [actor, socket] && self.settings.differ_only_in_aim(settings);
        if is_aim {
            self.settings.eyes.control_direction = settings.eyes.control_direction;
        }
        is_aim
    }

    /// Returns who and where the AI now is.
    pub(super) fn configure(&mut self, (settings, actor, socket): Configuration) -> Identity {
        (self.actor, self.chosen) = (self.node.actor(actor), [actor, socket]);
        presence::vouch_for(self.node.id());
        presence::vouch_for(self.actor.id());
        self.eyes.configure(&self.node, &self.actor, socket, &settings.eyes);
        self.facing
            .take_if(|_| settings.eyes.facing_property != self.settings.eyes.facing_property);
        self.settings = settings.clone();

        let space = self.node.space_or_stand_in();
        Identity { actor: self.actor.id(), team: settings.team.clone(), space }
    }

    pub(super) fn locator(&self) -> Locator {
        self.eyes.locator(&self.node, &self.actor)
    }

    /// Connects the damage signal that the profile names.
    pub(super) fn rewire(&mut self, key: AiKey, profile: &Profile) {
        self.damage.rewire(key, &self.actor, profile);
    }

    /// Checks whether the actor has gained its damage signal.
    pub(super) fn poll_signal(&mut self, key: AiKey, world: &World) {
        if self.damage.needs_check(&self.actor)
            && let Some(ai) = world.ai(key).filter(|it| it.is_awake())
        {
            self.damage.check(key, &self.actor, ai.profile());
        }
    }

    pub(super) fn aim(&mut self, ai: &mut Ai, level: &mut Level) {
        let mount = self.read_mount(level);
        let Some(mut mount) = self.bad_pose.check(|| self.node.get_path().to_string(), mount)
        else {
            return;
        };
        if self.settings.eyes.follow_movement() {
            mount.floor = level.floor_under(ai.actor(), self.node.dimension(), mount.origin);
        }
        ai.aim(&self.settings.eyes, &mount);
    }

    pub(super) fn view_point(&mut self, ai: &Ai, level: &mut Level) -> Checked<Pose> {
        check_in_tree(&self.node)?;
        let mount = self.read_mount(level)?;
        Ok(ai.view_point(&self.settings.eyes, &mount))
    }

    /// Keeps a pain's resource for as long as a signal may have to pass it.
    pub(super) fn keep_pain(&mut self, key: Name, pain: Gd<APSPainType>, ai: &Ai) {
        if self.pains.len() > 2 * limits::PAINS {
            self.pains.retain(|key, _| ai.pain_level(key) > 0.0);
        }
        self.pains.insert(key, pain);
    }

    /// The name of the actor's property that the eyes follow, if there is one.
    pub(super) fn facing_property(&mut self) -> Option<StringName> {
        let eyes = Some(&self.settings.eyes).filter(|it| it.follow_property())?;
        let new = || {
            Box::new((
                Facing::default(),
                eyes.facing_property.as_str().into(),
                ErrorOnce::default(),
            ))
        };
        Some(self.facing.get_or_insert_with(new).1.clone())
    }

    /// Takes the value of that property.
    pub(super) fn set_facing(&mut self, value: &Variant) {
        if let Some((facing, _, error)) = self.facing.as_deref_mut() {
            let dimension = self.node.dimension();
            let outcome = facing.take(value, dimension, self.settings.eyes.front());
            error.check(|| dimension.name("APSPerception.facing_property").to_string(), outcome);
        }
    }

    /// Takes what the actor's script said of its health.
    pub(super) fn set_health(&mut self, health: Checked<f32>, ai: &mut Ai) {
        ai.set_health(self.bad_health.check(|| "get_aps_health".into(), health).unwrap_or(1.0));
    }

    pub(super) fn warn_unless_monitoring(&mut self) {
        if !self.has_checked_monitoring && self.actor.reports_no_contacts() {
            godot_warn!(
                "APSTouchSense: {} cannot feel what it runs into; turn on its contact_monitor and set max_contacts_reported above 0.",
                self.actor.get_path()
            );
        }
        self.has_checked_monitoring = true;
    }

    fn read_mount(&mut self, level: &mut Level) -> Checked<EyeMount> {
        let PerceiverSettings { eyes, socket_bone, .. } = &self.settings;
        let mount = self.eyes.read((&self.node, &self.actor), eyes, socket_bone, level)?;
        Ok(EyeMount { facing: self.gaze.or_else(|| self.facing.as_ref()?.0.direction), ..mount })
    }
}

/// Refuses an `APSPerception` that is out of the tree.
pub fn check_in_tree(node: &SceneNode) -> Checked<()> {
    let problem = "the APSPerception is not in the scene tree, so it has no position";
    node.is_inside_tree().then_some(()).ok_or_else(|| problem.into())
}
