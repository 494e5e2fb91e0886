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

/// An object slower than this, in metres a second, was not thrown: the AI ran into it.
const THROWN: f32 = 0.5;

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

/// A collider that has met an AI's actor.
#[derive(Clone, Copy, Debug)]
pub struct Toucher {
    /// Whoever threw, fired or carries the collider, or else the collider itself.
    pub instigator: ActorId,
    /// Where the instigator is.
    pub position: Vec3,
    /// Whether the instigator is a target.
    pub is_target: bool,
    /// Whether the collider is part of a target or of an AI's actor.
    pub is_pawn: bool,
    /// Whether the collider is a character body.
    pub is_character: bool,
    /// Whether the game has said who threw or fired the collider.
    pub is_thrown: bool,
    /// Whether the impact was this collider's doing, and not the AI's.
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
            // A fellow guard that is no target is not someone to chase.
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
