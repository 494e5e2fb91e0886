//! Takes an AI's state out for a save, and puts it back.

use glam::{Quat, Vec3};

use super::{Ai, Experience};
use crate::clock::Clock;
use crate::{ActorId, Event, Grip, Subject};

/// All that a save holds of one AI. Its profile and its node's settings are the game's to keep.
pub(crate) struct Restored {
    pub clock: Clock,
    pub facing: Option<Quat>,
    pub heading: Option<Vec3>,
    /// `None` is an event that a save leaves out.
    pub events: Vec<Option<Event>>,
    pub experience: Experience,
}

impl Ai {
    pub(crate) fn to_restore(&self) -> Restored {
        Restored {
            clock: self.clock.clone(),
            facing: self.facing.map(|(facing, _)| facing),
            heading: self.heading,
            events: self.events.iter().cloned().map(Some).collect(),
            experience: self.experience.clone(),
        }
    }

    /// Puts back a saved state, or with `None` a blank one, without an event.
    pub(crate) fn put_back(&mut self, restored: Option<Restored>) {
        let blank = || Restored {
            clock: self.clock.clone(),
            facing: None,
            heading: None,
            events: Vec::new(),
            experience: Experience::default(),
        };
        let Restored { clock, facing, heading, events, experience } =
            restored.unwrap_or_else(blank);
        // The game is about to put the actor back, which is no step.
        (self.heading, self.steps) = (heading, None);
        self.facing = facing.map(|facing| (facing, clock.now()));
        (self.clock, self.experience, self.may_hurt) = (clock, experience, true);
        self.rouse();
        self.drop_what_the_profile_lacks();
        self.watch.iter_mut().for_each(|watch| watch.timeline.clear());

        // The save may be that of another AI, which knew this one.
        self.stop_sensing_itself();
        let myself = self.identity.actor;
        if self.mind().belief(myself).is_some() {
            self.forget(|subject| subject == Subject::Actor(myself));
        }
        self.events = events.into_iter().flatten().collect();
    }

    /// Those who hold it by an overlap. The host must end these when the overlap does.
    pub fn overlaps(&self) -> impl Iterator<Item = ActorId> {
        let contacts = self.experience.touches.iter().map(|touch| touch.contact);
        contacts.filter(|contact| contact.grip == Grip::Overlap).map(|contact| contact.instigator)
    }
}
