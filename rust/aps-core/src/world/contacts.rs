//! Follows the collisions and overlaps that physics reports, from tick to tick, so that a
//! continuing contact is felt as a single contact.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::World;
use crate::ai::Ai;
use crate::base::{ActorId, AiKey};
use crate::senses::touch::{Agency, Contact};

/// Bodies that separate for fewer seconds than this are still in the same contact.
const BOUNCE_TIME: f32 = 0.25;

/// An AI, the actor that touches it, and whether the contact is an overlap.
type Pair = (AiKey, ActorId, bool);

/// The contacts that are going on, each with the seconds since it was last found.
#[derive(Default)]
pub(super) struct OngoingContacts(IndexMap<Pair, f32, FxBuildHasher>);

impl World {
    /// Takes every contact that physics found in the last `seconds`, and ends the other contacts.
    pub fn update_contacts(
        &mut self,
        seconds: f32,
        found: impl IntoIterator<Item = (AiKey, Contact)>,
    ) {
        self.contacts.0.values_mut().for_each(|age| *age += seconds);
        for (key, contact) in found {
            self.add_contact(key, contact);
        }
        self.contacts.0.retain(|&(key, instigator, is_overlap), &mut age| {
            if let Some(ai) = self.ais.get_mut(key).filter(|_| is_overlap && age > 0.0) {
                ai.end_touch(instigator);
            }
            age == 0.0 || (!is_overlap && age < BOUNCE_TIME)
        });
    }

    /// Takes one contact that physics has found.
    pub fn add_contact(&mut self, key: AiKey, contact: Contact) {
        let pair = (key, contact.instigator, contact.is_held());
        let is_new = self.contacts.0.insert(pair, 0.0).is_none();
        if is_new || (contact.agency == Agency::InPerson && !contact.is_held()) {
            // Touching the AI's own parts, or too many contacts, is not an error of the game's.
            let _ = self.tell(key, |ai, registry| ai.touch(contact, is_new, registry));
        }
    }

    /// Tracks the overlaps that were loaded from a save, so that they end when they should.
    pub(crate) fn resume_overlaps(&mut self, loaded: &[AiKey]) {
        self.contacts.0.retain(|(key, _, is_overlap), _| !(*is_overlap && loaded.contains(key)));
        for &key in loaded {
            let overlaps = self.ais.get(key).into_iter().flat_map(Ai::overlaps);
            self.contacts.0.extend(overlaps.map(|instigator| ((key, instigator, true), 0.0)));
        }
    }
}
