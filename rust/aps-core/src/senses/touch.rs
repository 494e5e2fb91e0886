//! Touch: contact, which is instant and exact.

use glam::Vec3;

use super::{FULL_SPEED, SenseSettings};
use crate::ActorId;
use crate::clock::{Time, between};
use crate::shift::shift_fields;

/// The tag of the place where something that belongs to nobody struck.
pub(crate) const PLACE_TAG: &str = "Touch";

/// A contact that physics reports is at least this strong.
const LIGHTEST: f32 = 0.4;

/// An impulse of this many newton seconds is felt at full strength.
const FULL_IMPULSE: f32 = 10.0;

/// `APSTouchSense` documents each field.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct TouchSettings {
    pub sense: SenseSettings,
    pub auto_wire_touch_events: bool,
    pub auto_wire_overlap_as_grab: bool,
    pub persistent_accumulation_rate: f32,
    pub max_persistent_bonus: f32,
}

impl Default for TouchSettings {
    fn default() -> Self {
        Self {
            sense: SenseSettings { decay_multiplier: 2.0, ..SenseSettings::USUAL },
            auto_wire_touch_events: true,
            auto_wire_overlap_as_grab: false,
            persistent_accumulation_rate: 0.3,
            max_persistent_bonus: 0.5,
        }
    }
}

/// The kinds of contact. When several land together, the last here sets the confidence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ContactType {
    #[default]
    Bump,
    Collision,
    Grab,
    Explosion,
}

/// How long a contact lasts. One that lasts builds up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    /// It is over at once.
    Brief,
    /// Until the game ends it.
    Held,
    /// Until the two no longer overlap.
    Overlap,
}

/// What a contact tells an AI of its instigator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agency {
    /// They are touching it, so it knows where they are for as long as that lasts.
    InPerson,
    /// Something of theirs is, so it learns where they were as it began, and no more.
    ByProxy,
    /// It was a stray object, so the AI learns only of a place.
    Nobody,
}

/// Something touching an AI.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// Who did it.
    pub instigator: ActorId,
    /// Where they are.
    pub location: Vec3,
    /// What kind of contact it is.
    pub kind: ContactType,
    /// From 0 to 1.
    pub strength: f32,
    /// How long it lasts.
    pub grip: Grip,
    /// What it tells of the instigator.
    pub agency: Agency,
}

impl Contact {
    /// A contact that is over at once.
    pub fn new(instigator: ActorId, location: Vec3, kind: ContactType, strength: f32) -> Self {
        Self { instigator, location, kind, strength, grip: Grip::Brief, agency: Agency::InPerson }
    }

    /// Two bodies meeting at this many metres a second.
    pub fn bump(instigator: ActorId, location: Vec3, closing_speed: f32) -> Self {
        Self::new(
            instigator,
            location,
            ContactType::Bump,
            (closing_speed / FULL_SPEED).clamp(LIGHTEST, 1.0),
        )
    }

    /// A blow of this many newton seconds.
    pub fn blow(instigator: ActorId, location: Vec3, impulse: f32) -> Self {
        Self::new(
            instigator,
            location,
            ContactType::Collision,
            (impulse / FULL_IMPULSE).clamp(LIGHTEST, 1.0),
        )
    }

    /// An overlap, which holds until it ends.
    pub fn overlap(instigator: ActorId, location: Vec3) -> Self {
        Self { grip: Grip::Overlap, ..Self::new(instigator, location, ContactType::Grab, LIGHTEST) }
    }

    /// Whether it lasts.
    pub fn is_held(&self) -> bool {
        self.grip != Grip::Brief
    }

    /// Whether it sets the confidence in place of `other`.
    pub(crate) fn outranks(&self, other: &Self) -> bool {
        (self.kind, self.strength) > (other.kind, other.strength)
    }
}

/// A contact that an AI has yet to feel, or is still feeling.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub contact: Contact,
    pub began: Time,
    pub is_felt: bool,
}

impl Touch {
    /// The contact with what it has built up by now.
    pub fn at(&self, now: Time, settings: &TouchSettings) -> Contact {
        let held_for = if self.contact.is_held() { between(self.began, now) } else { 0.0 };
        let bonus =
            (held_for * settings.persistent_accumulation_rate).min(settings.max_persistent_bonus);
        Contact { strength: self.contact.strength + bonus, ..self.contact }
    }
}

shift_fields!(Touch: contact.location);
