//! Where an AI's eyes are, and which way they face.

use glam::{Affine3A, Quat, Vec3};

use super::Observer;
use super::conditions::Atmosphere;
use super::regard::Identity;
use crate::base::{Name, Pose, Time, between, facing, shift_fields, warnings_where};
use crate::scene::{Deck, Floor, Footing, Motion, Shapes};

/// The share of a body's height at which its eyes sit.
pub(crate) const EYE_LEVEL: f32 = 0.9;

/// Points closer than this many metres are the same point.
const NEGLIGIBLE: f32 = 0.01;

/// Where the facing comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EyeDirection {
    /// The perceiving node's forward direction.
    #[default]
    Actor,
    /// A direction that the game sets.
    Control,
    /// The socket's forward direction.
    Socket,
    /// A blend of the node's and the socket's forward directions.
    Blended,
    /// The direction that the actor last moved in along the ground.
    Movement,
}

/// Which of a socket's axes points out of the face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Axis {
    #[default]
    Automatic,
    PositiveX,
    NegativeX,
    PositiveY,
    NegativeY,
    PositiveZ,
    NegativeZ,
}

/// How the eyes are placed. `APSPerception` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct EyeSettings {
    pub eye_height_offset: f32,
    pub use_model_front: bool,
    pub use_eye_socket: bool,
    pub eye_direction_mode: EyeDirection,
    pub eye_socket_alignment: Axis,
    pub eye_socket_rotation_weight: f32,
    pub eye_turn_rate_deg_per_sec: f32,
    pub control_direction: Vec3,
    pub facing_property: Name,
    pub art_faces_left: bool,
}

impl Default for EyeSettings {
    fn default() -> Self {
        Self {
            eye_height_offset: 0.0,
            use_model_front: false,
            use_eye_socket: true,
            eye_direction_mode: EyeDirection::Actor,
            eye_socket_alignment: Axis::Automatic,
            eye_socket_rotation_weight: 0.5,
            eye_turn_rate_deg_per_sec: 0.0,
            control_direction: Vec3::ZERO,
            facing_property: Name::default(),
            art_faces_left: false,
        }
    }
}

/// A bone or node that carries the eyes.
#[derive(Clone, Copy, Debug)]
pub struct Socket {
    /// The socket's current global transform.
    pub transform: Affine3A,
    /// The direction of the face, in the socket's local space.
    pub forward: Vec3,
    /// The direction of the top of the head, in the socket's local space.
    pub up: Vec3,
}

/// What the eyes are attached to, as it is on this tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct EyeMount {
    /// The perceiving node.
    pub node: Affine3A,
    /// The actor's origin.
    pub origin: Vec3,
    /// The actor's own collision shapes.
    pub shapes: Option<Shapes>,
    /// The socket, if one is set.
    pub socket: Option<Socket>,
    /// What the actor stands on. Only eyes that follow movement need it.
    pub floor: Option<Floor>,
    /// The direction that the actor's guard or its `facing_property` has now, if it has either.
    pub facing: Option<Vec3>,
    /// The world is 2D and seen from the side.
    pub is_side_on: bool,
}

impl EyeSettings {
    /// The eyes' pose if they could turn at once. `heading` is the actor's last direction.
    pub fn aim(&self, mount: &EyeMount, heading: Option<Vec3>) -> Pose {
        Pose { position: self.position(mount), rotation: self.rotation(mount, heading) }
    }

    /// A node's forward direction, in its local space.
    pub fn front(&self) -> Vec3 {
        if self.use_model_front { Vec3::Z } else { Vec3::NEG_Z }
    }

    /// Whether the host must aim the eyes on every tick, and not only before the senses run.
    pub fn need_every_tick(&self) -> bool {
        self.eye_turn_rate_deg_per_sec > 0.0 || self.follow_movement() || self.follow_property()
    }

    /// Whether the facing comes from a property of the actor.
    pub fn follow_property(&self) -> bool {
        !self.facing_property.is_empty()
    }

    /// Whether the facing comes from the actor's movement.
    pub fn follow_movement(&self) -> bool {
        self.eye_direction_mode == EyeDirection::Movement && !self.follow_property()
    }

    /// Whether a socket affects the facing.
    pub fn faces_with_socket(&self) -> bool {
        matches!(self.eye_direction_mode, EyeDirection::Socket | EyeDirection::Blended)
    }

    /// What is wrong with the settings, and how to fix it.
    pub fn warnings(&self, has_socket: bool) -> Vec<String> {
        warnings_where([(
            self.faces_with_socket() && !has_socket,
            "Eye Direction Mode follows a socket, but there is none. Set Eye Socket, or choose Actor Rotation.",
        )])
    }

    fn position(&self, mount: &EyeMount) -> Vec3 {
        let node = Vec3::from(mount.node.translation);
        let is_unplaced = self.eye_height_offset == 0.0 && node.distance(mount.origin) < NEGLIGIBLE;
        match (mount.socket, mount.shapes) {
            (Some(socket), _) if self.use_eye_socket => socket.transform.translation.into(),
            (_, Some(shapes)) if is_unplaced => shapes.usual_eyes(),
            _ => node + Vec3::Y * self.eye_height_offset,
        }
    }

    fn rotation(&self, mount: &EyeMount, heading: Option<Vec3>) -> Quat {
        let own = || rotation_of(&mount.node, self.front(), Vec3::Y).unwrap_or_default();
        let socket = || mount.socket.and_then(|socket| self.socket_rotation(&socket));
        match self.eye_direction_mode {
            _ if mount.facing.is_some() || self.follow_property() => {
                mount.facing.or(heading).and_then(|it| facing(it, Vec3::Y))
            }
            EyeDirection::Actor => None,
            EyeDirection::Control => {
                facing(self.control_direction, mount.node.matrix3.y_axis.into())
            }
            EyeDirection::Movement => heading.and_then(|heading| facing(heading, Vec3::Y)),
            EyeDirection::Socket => socket(),
            EyeDirection::Blended => {
                socket().map(|socket| own().slerp(socket, self.eye_socket_rotation_weight))
            }
        }
        .unwrap_or_else(own)
    }

    fn socket_rotation(&self, socket: &Socket) -> Option<Quat> {
        let forward = match self.eye_socket_alignment {
            Axis::Automatic => socket.forward,
            Axis::PositiveX => Vec3::X,
            Axis::NegativeX => Vec3::NEG_X,
            Axis::PositiveY => Vec3::Y,
            Axis::NegativeY => Vec3::NEG_Y,
            Axis::PositiveZ => Vec3::Z,
            Axis::NegativeZ => Vec3::NEG_Z,
        };
        let up = if forward.dot(socket.up).abs() < 0.9 { socket.up } else { -socket.forward };
        rotation_of(&socket.transform, forward, up)
    }

    /// The facing after `seconds` of turning from `current` toward `wanted`.
    fn turn(&self, current: Quat, wanted: Quat, seconds: f32) -> Quat {
        if self.eye_turn_rate_deg_per_sec == 0.0 {
            return wanted;
        }
        let step = self.eye_turn_rate_deg_per_sec.to_radians() * seconds;
        current.rotate_towards(wanted, step).normalize()
    }
}

/// One AI's eyes. The AI's ears and nose are at the same point.
#[derive(Default)]
pub(crate) struct Eyes {
    /// The position of the AI's node.
    anchor: Vec3,
    aim: Option<Aim>,
    /// The rotation that the eyes have reached so far, and when.
    facing: Option<(Quat, Time)>,
    /// The actor's last direction of movement, and what measures it, for eyes that follow movement.
    heading: Option<Vec3>,
    steps: Option<Box<Steps>>,
    pub deck: Deck,
}

/// The eyes as they were last aimed.
#[derive(Clone, Copy)]
struct Aim {
    pose: Pose,
    neck: Option<Vec3>,
    /// The vector from the AI's node to the eyes.
    offset: Vec3,
    is_on_socket: bool,
}

impl Eyes {
    /// The eyes' position on the mount, and the rotation that they have reached by `now`.
    pub fn view_point(&self, settings: &EyeSettings, mount: &EyeMount, now: Time) -> Pose {
        let wanted = settings.aim(mount, self.heading);
        let Some((facing, aimed_at)) = self.facing else { return wanted };
        Pose { rotation: settings.turn(facing, wanted.rotation, between(aimed_at, now)), ..wanted }
    }

    pub fn aim(&mut self, settings: &EyeSettings, mount: &EyeMount, now: Time) {
        self.steps.take_if(|_| !settings.follow_movement());
        let seconds = self.facing.map_or(0.0, |(_, aimed_at)| between(aimed_at, now));
        // A second aim on one tick has no movement to measure.
        if settings.follow_movement() && (seconds > 0.0 || self.steps.is_none()) {
            self.heading =
                self.steps.get_or_insert_default().record(mount, seconds).or(self.heading);
        }
        self.heading = mount.facing.or(self.heading);
        let pose = self.view_point(settings, mount, now);
        self.anchor = mount.node.translation.into();
        let offset = pose.position - self.anchor;
        let is_on_socket = settings.use_eye_socket && mount.socket.is_some();
        self.aim = Some(Aim { pose, neck: mount.neck(pose.position), offset, is_on_socket });
        self.facing = Some((pose.rotation, now));
    }

    /// Makes the last aim `seconds` older.
    pub fn give_time(&mut self, seconds: f64) {
        self.facing.iter_mut().for_each(|(_, aimed_at)| *aimed_at -= seconds);
    }

    /// Moves the eyes with the AI's node, without aiming them.
    pub fn place(&mut self, anchor: Vec3) {
        self.anchor = anchor;
    }

    pub fn position(&self) -> Vec3 {
        self.anchor + self.offset()
    }

    /// From the AI's node to the eyes, as they were last aimed.
    pub fn offset(&self) -> Vec3 {
        self.aim.map_or(Vec3::ZERO, |aim| aim.offset)
    }

    /// Whether the position of the AI's node tells where the eyes are. A socket can be anywhere.
    pub fn follow_node(&self) -> bool {
        self.aim.is_some_and(|aim| !aim.is_on_socket)
    }

    /// `None` until the eyes have been aimed.
    pub fn pose(&self) -> Option<Pose> {
        self.aim.map(|aim| aim.pose)
    }

    /// `None` until the eyes have been aimed.
    pub fn observer(&self, identity: &Identity, atmosphere: &Atmosphere) -> Option<Observer> {
        let (&Identity { actor, space, .. }, Aim { pose, neck, .. }) = (identity, self.aim?);
        let conditions = atmosphere.at(space, pose.position);
        Some(Observer {
            actor,
            space,
            eyes: pose,
            neck,
            conditions,
            is_side_on: atmosphere.is_side_on(space),
        })
    }

    /// The facing and the heading, which are what a save holds.
    pub fn directions(&self) -> (Option<Quat>, Option<Vec3>) {
        (self.facing.map(|(facing, _)| facing), self.heading)
    }

    pub fn restore(&mut self, facing: Option<Quat>, heading: Option<Vec3>, now: Time) {
        // The game is about to move the actor to its saved position, which is not a step.
        (self.heading, self.steps, self.deck) = (heading, None, Deck::default());
        self.facing = facing.map(|facing| (facing, now));
    }
}

/// Measures an actor's steps, for eyes that follow its movement.
#[derive(Default)]
struct Steps {
    motion: Motion,
    footing: Footing,
    /// Metres walked since the actor last stood still.
    walked: f32,
}

impl Steps {
    /// The actor's direction along its floor, unless it stands, drifts or was only nudged.
    pub fn record(&mut self, mount: &EyeMount, seconds: f32) -> Option<Vec3> {
        /// In metres a second.
        const LEAST_SPEED: f32 = 0.1;
        /// In metres.
        const LEAST_WALK: f32 = 0.15;
        /// A jump of this many metres is a step on a grid, however sudden it is.
        const GRID_STEP: std::ops::RangeInclusive<f32> = 0.5..=6.0;
        let level = Vec3::new(1.0, 0.0, f32::from(!mount.is_side_on));
        let jump = self.motion.last.map_or(Vec3::ZERO, |last| mount.origin - last);
        self.footing.record(&self.motion, mount.origin, mount.floor, seconds);
        self.motion.record(mount.origin, seconds);
        if GRID_STEP.contains(&jump.length()) && self.footing.ride().is_none() {
            self.motion.steps.clear();
            return (jump * level).try_normalize();
        }
        let velocity = self.footing.own_velocity(&self.motion) * level;
        let speed = velocity.length();
        self.walked = if speed > LEAST_SPEED { self.walked + speed * seconds } else { 0.0 };
        (self.walked > LEAST_WALK).then(|| velocity.normalize())
    }
}

impl EyeMount {
    /// The point on the body's axis that `eyes` lean out from. Physics keeps a body out of walls,
    /// but not a head that is animated or placed outside it.
    fn neck(&self, eyes: Vec3) -> Option<Vec3> {
        let shapes = self.shapes?;
        let (middle, top) = (shapes.point(0.0, 0.5), shapes.point(0.0, 1.0));
        let along =
            (eyes - middle).dot(top - middle) / middle.distance_squared(top).max(f32::EPSILON);
        let neck = middle.lerp(top, along.clamp(0.0, 1.0));
        (neck.distance(eyes) > NEGLIGIBLE).then_some(neck)
    }
}

fn rotation_of(transform: &Affine3A, forward: Vec3, up: Vec3) -> Option<Quat> {
    facing(transform.transform_vector3(forward), transform.transform_vector3(up))
}

shift_fields!(Steps: motion, footing);
shift_fields!(Aim: pose.position, neck);
shift_fields!(Eyes: anchor, aim, steps, deck);
