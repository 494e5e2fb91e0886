//! Touch: contact, which is instant and exact.

mod contact;

use contact::SavedContact;
pub use contact::{Agency, Contact, Grip, Impact, Toucher};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::sink::{Sink, Source};
use super::{SenseRule, SenseRun, SenseState, Trigger};
use crate::base::limits::Refusal;
use crate::base::{ActorId, Time, between, limits, shift_fields};
use crate::model::saved::*;
use crate::model::{Event, Observation, Reading, Rise, Sense, SenseSettings, Subject};
use crate::scene::Scene;

/// The tag of the place where an object with no owner hit the AI.
const PLACE_TAG: &str = "Touch";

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

/// A contact that an AI has yet to feel, or is still feeling.
#[derive(Clone, Copy, Debug)]
struct Touch {
    contact: Contact,
    began: Time,
    is_felt: bool,
}

impl Touch {
    /// The contact, with the strength that it has built up by `now`.
    fn at(&self, now: Time, settings: &TouchSettings) -> Contact {
        let held_for = if self.contact.is_held() { between(self.began, now) } else { 0.0 };
        let bonus =
            (held_for * settings.persistent_accumulation_rate).min(settings.max_persistent_bonus);
        Contact { strength: self.contact.strength + bonus, ..self.contact }
    }
}

impl SenseRule for TouchSettings {
    const TRIGGER: Trigger = Trigger::Contact;
    type State = Touches;

    fn common(&self) -> &SenseSettings {
        &self.sense
    }

    fn run(&self, touches: &mut Touches, run: &mut SenseRun, sink: &mut Sink) {
        let mut felt = touches.feel(self, sink.now(), run.around.scene);
        felt.retain(|contact| !is_from_hiding(contact, sink));
        sink.readings().list.retain(|old| old.sense != Sense::Touch || old.is_fresh);
        for contact in felt {
            let source = match contact.agency {
                Agency::Nobody => Source::Place(PLACE_TAG),
                _ => Source::Actor(contact.instigator),
            };
            let holder = sink.registry().target(contact.instigator);
            let velocity = holder
                .filter(|_| contact.is_held() && contact.agency == Agency::InPerson)
                .map_or(Vec3::ZERO, |target| target.motion.velocity());
            let observation = Observation { velocity, ..Observation::still(contact.location, 1.0) };
            let strength = contact.strength * sink.gain(Sense::Touch);
            let reading = sink.reading(source, Sense::Touch, strength, observation);
            sink.keep_stronger(Reading { rise: Rise::AtOnce, ..reading });
        }
    }
}

/// A hiding spot keeps its occupant's body from being felt, but not what the occupant throws.
fn is_from_hiding(contact: &Contact, sink: &Sink) -> bool {
    contact.agency == Agency::InPerson && sink.hiding_spot_of(contact.instigator).is_some()
}

/// The contacts that one AI has yet to feel, or is still feeling.
#[derive(Clone, Default)]
pub(crate) struct Touches {
    list: Vec<Touch>,
}

impl Touches {
    /// Adds a contact. A contact that continues from the last tick is not new, and raises no event.
    pub fn take(&mut self, contact: Contact, is_new: bool, sink: &mut Sink) -> Result<(), Refusal> {
        let Contact { instigator, kind: contact_type, strength, .. } = contact;
        sink.check_not_self(instigator)?;
        if sink.profile().touch.is_none() || !sink.regard(instigator).is_perceivable() {
            return Ok(());
        } else if self.is_full() {
            return Err(Refusal::TooManyEvents);
        }
        sink.check_room()?;
        if is_from_hiding(&contact, sink) && !contact.is_held() {
            return Ok(());
        } else if is_new && !is_from_hiding(&contact, sink) {
            sink.emit(Event::Feel { instigator, contact_type, strength });
            sink.readings().is_urgent = true;
        }
        let is_twin = |touch: &&mut Touch| {
            (touch.contact.instigator, touch.contact.is_held()) == (instigator, contact.is_held())
        };
        match self.list.iter_mut().find(is_twin) {
            Some(touch) if contact.is_held() || contact.outranks(&touch.contact) => {
                touch.contact = contact
            }
            Some(touch) => touch.contact.location = contact.location,
            None => self.list.push(Touch { contact, began: sink.now(), is_felt: false }),
        }
        Ok(())
    }

    /// Ends a held contact. A contact that has not been felt yet is still felt once.
    pub fn end(&mut self, instigator: ActorId) {
        self.list.retain_mut(|touch| {
            let ends = touch.contact.instigator == instigator && touch.contact.is_held();
            if ends {
                touch.contact.grip = Grip::Brief;
            }
            !(ends && touch.is_felt)
        });
    }

    /// Drops an instigator's contacts, even held contacts.
    pub fn remove(&mut self, instigator: ActorId) {
        self.list.retain(|touch| touch.contact.instigator != instigator);
    }

    /// The actors that touch the AI by an overlap.
    pub fn overlaps(&self) -> impl Iterator<Item = ActorId> {
        let contacts = self.list.iter().map(|touch| touch.contact);
        contacts.filter(|contact| contact.grip == Grip::Overlap).map(|contact| contact.instigator)
    }

    pub(super) fn is_full(&self) -> bool {
        self.list.len() >= limits::EVENTS
    }

    /// The strongest contact of each instigator. Only held contacts are kept for the next run.
    fn feel(&mut self, settings: &TouchSettings, now: Time, scene: &mut dyn Scene) -> Vec<Contact> {
        let mut felt = Vec::<Contact>::new();
        self.list.retain_mut(|touch| {
            match (touch.is_felt, scene.position(touch.contact.instigator)) {
                (true, None) => return false,
                (false, None) => touch.contact.agency = Agency::Nobody,
                (true, Some(position)) if touch.contact.agency == Agency::InPerson => {
                    touch.contact.location = position
                }
                _ => {}
            }
            touch.is_felt = true;
            let contact = touch.at(now, settings);
            match felt.iter_mut().find(|other| other.instigator == contact.instigator) {
                Some(other) if contact.outranks(other) => *other = contact,
                Some(_) => {}
                None => felt.push(contact),
            }
            contact.is_held()
        });
        felt
    }
}

impl SenseState for Touches {
    fn is_idle(&self) -> bool {
        self.list.is_empty()
    }

    /// A held contact continues, so the AI notices it again.
    fn forget(&mut self, is_chosen: &dyn Fn(Subject) -> bool) {
        self.list.retain(|Touch { contact, .. }| {
            contact.is_held() || !is_chosen(Subject::Actor(contact.instigator))
        });
    }
}

/// A list of contacts.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTouches(SavedList<SavedTouch>);

impl Field<Touches> for SavedTouches {
    fn capture(Touches { list }: &Touches, saving: &mut Saving) -> Self {
        Self(Field::capture(list, saving))
    }

    fn restore(self, loading: &mut Loading) -> Result<Touches, Fault> {
        Ok(Touches { list: self.0.restore(loading)? })
    }
}

records! {
    SavedTouch for Touch { contact: SavedContact, began: Instant, is_felt: Flag }
}

shift_fields!(Touch: contact.location);
shift_fields!(Touches: list);
