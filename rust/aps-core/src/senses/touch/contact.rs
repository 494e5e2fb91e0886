//! One contact, and the contact that each kind of collision makes.

use glam::Vec3;

use crate::base::ActorId;
use crate::model::ContactType;
use crate::model::saved::*;
use crate::senses::FULL_SPEED;

/// A contact that physics reports is at least this strong.
const LIGHTEST: f32 = 0.4;

/// An impulse of this many newton seconds is felt at full strength.
const FULL_IMPULSE: f32 = 10.0;

/// An object slower than this, in metres a second, was not thrown: the AI ran into the object.
const THROWN: f32 = 0.5;

/// How long a contact lasts. A lasting contact builds up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    /// The contact ends at once.
    Brief,
    /// The contact lasts until the game ends it.
    Held,
    /// The contact lasts until the two colliders no longer overlap.
    Overlap,
}

/// What a contact tells an AI about the instigator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agency {
    /// The instigator touches the AI, which knows its position while the contact lasts.
    InPerson,
    /// The instigator's object touches the AI, which learns only where the instigator was at first.
    ByProxy,
    /// The object has no owner, so the AI learns only of a place.
    Nobody,
}

/// Something touching an AI.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The actor that caused the contact.
    pub instigator: ActorId,
    /// The instigator's position.
    pub location: Vec3,
    /// The kind of contact.
    pub kind: ContactType,
    /// From 0 to 1.
    pub strength: f32,
    /// How long the contact lasts.
    pub grip: Grip,
    /// What the contact tells the AI about the instigator.
    pub agency: Agency,
}

impl Contact {
    /// A contact that ends at once.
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

    /// A hit with an impulse of this many newton seconds.
    pub fn blow(instigator: ActorId, location: Vec3, impulse: f32) -> Self {
        Self::new(
            instigator,
            location,
            ContactType::Collision,
            (impulse / FULL_IMPULSE).clamp(LIGHTEST, 1.0),
        )
    }

    /// A contact that lasts for as long as an overlap does.
    pub fn overlap(instigator: ActorId, location: Vec3) -> Self {
        Self { grip: Grip::Overlap, ..Self::new(instigator, location, ContactType::Grab, LIGHTEST) }
    }

    /// Whether the contact lasts.
    pub fn is_held(&self) -> bool {
        self.grip != Grip::Brief
    }

    /// Whether this contact sets the confidence in place of `other`.
    pub(crate) fn outranks(&self, other: &Self) -> bool {
        (self.kind, self.strength) > (other.kind, other.strength)
    }
}

/// How two colliders met.
#[derive(Clone, Copy, Debug)]
pub enum Impact {
    /// A character slid along the other collider.
    Slide {
        /// In metres a second.
        closing_speed: f32,
    },
    /// A rigid body struck the other collider.
    Blow {
        /// In newton seconds.
        impulse: f32,
        /// The rigid body's own speed along the contact's normal, in metres a second.
        speed: f32,
    },
    /// An area overlaps the other collider.
    Overlap,
}

/// A collider that has touched an AI's actor.
#[derive(Clone, Copy, Debug)]
pub struct Toucher {
    /// The actor that threw, fired or carries the collider, or else the collider itself.
    pub instigator: ActorId,
    /// The instigator's position.
    pub position: Vec3,
    /// Whether the instigator is a target.
    pub is_target: bool,
    /// Whether the collider is part of a target or of an AI's actor.
    pub is_pawn: bool,
    /// Whether the collider is a character body.
    pub is_character: bool,
    /// Whether the game has said who threw or fired the collider.
    pub is_thrown: bool,
    /// Whether this collider caused the impact, and not the AI.
    pub is_mover: bool,
}

impl Impact {
    /// The contact that an AI feels, unless the toucher is scenery or was lying still.
    pub fn contact(self, toucher: &Toucher) -> Option<Contact> {
        let &Toucher { instigator, position, is_pawn, is_thrown, .. } = toucher;
        let is_person = is_pawn || toucher.is_character;
        let contact = match self {
            Self::Slide { closing_speed } if is_person && closing_speed.is_finite() => {
                Contact::bump(instigator, position, closing_speed)
            }
            Self::Blow { impulse, speed }
                if (is_person || (toucher.is_mover && speed > THROWN)) && impulse.is_finite() =>
            {
                Contact::blow(instigator, position, impulse)
            }
            Self::Overlap if is_person || is_thrown => Contact::overlap(instigator, position),
            _ => return None,
        };
        let agency = match is_thrown {
            true => Agency::ByProxy,
            // Another guard that is not a target must not be chased.
            false if is_person && (!is_pawn || toucher.is_target) => Agency::InPerson,
            false => Agency::Nobody,
        };
        Some(Contact { agency, ..contact })
    }
}

choices! {
    SavedAgency for Agency { InPerson, ByProxy, Nobody }
    SavedGrip for Grip { Brief, Held, Overlap }
}

records! {
    SavedContact for Contact {
        instigator: Object,
        location: Vector,
        kind: SavedContactType,
        strength: Share,
        grip: SavedGrip,
        agency: SavedAgency,
    }
}
