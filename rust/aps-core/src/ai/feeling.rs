//! What happens to an AI directly: touch, damage, pain and tip-offs.

use glam::Vec3;

use super::subjects::Source;
use super::{Ai, Experience};
use crate::senses::touch::{self, Touch};
use crate::senses::{Fix, Reading, Rise, damage};
use crate::world::Roster;
use crate::{
    ActorId, Agency, Contact, Damage, Event, Grip, Name, PainType, Refusal, Scene, Sense, limits,
};

/// A tip-off places its subject no better than a glimpse does, so it never overrules one.
const REPORT_PRECISION: f32 = 0.5;

impl Ai {
    /// Files a reading. If one of its sense and subject is waiting, the stronger counts, at the
    /// later position.
    pub(super) fn keep_stronger(&mut self, reading: Reading) {
        let is_twin = |other: &&mut Reading| {
            (other.subject, other.sense, other.is_pulse)
                == (reading.subject, reading.sense, reading.is_pulse)
        };
        match self.experience.readings.iter_mut().find(is_twin) {
            Some(other) if reading.is_fresh => {
                *other = Reading { strength: other.strength.max(reading.strength), ..reading }
            }
            Some(other) => other.strength = other.strength.max(reading.strength),
            None => self.experience.readings.push(reading),
        }
    }

    pub(super) fn has_room_for_a_pulse(&self) -> bool {
        self.experience.readings.iter().filter(|reading| reading.is_pulse).count() < limits::BELIEFS
    }

    /// Takes a single event that raises confidence at once.
    fn jolt(&mut self, source: Source, sense: Sense, strength: f32, fix: Fix, roster: &Roster) {
        let reading = self.reading(source, sense, strength, fix, roster);
        self.keep_stronger(reading.into_jolt());
        self.startle();
    }

    fn startle(&mut self) {
        self.experience.is_startled = true;
        self.rouse();
    }

    /// Checks that there is room for one more event this tick.
    fn make_room(&self) -> Result<(), Refusal> {
        if self.events.len() >= limits::EVENTS || self.experience.touches.len() >= limits::EVENTS {
            return Err(Refusal::TooManyEvents);
        }
        self.has_room_for_a_pulse().then_some(()).ok_or(Refusal::TooManyReports)
    }

    /// Queues an event for the next tick.
    pub(crate) fn announce(&mut self, event: Event) {
        self.events.push(event);
        self.rouse();
    }

    pub(crate) fn report_target(
        &mut self,
        actor: ActorId,
        confidence: f32,
        location: Vec3,
        roster: &Roster,
    ) -> Result<(), Refusal> {
        if actor == self.identity.actor {
            return Err(Refusal::Myself);
        }
        if self.rules_out(actor, roster).is_none() {
            self.make_room()?;
            self.jolt(
                Source::Actor(actor),
                Sense::Report,
                confidence * self.gain(Sense::Report),
                Fix::still(location, REPORT_PRECISION),
                roster,
            );
        }
        Ok(())
    }

    pub(crate) fn report_place(
        &mut self,
        location: Vec3,
        tag: &str,
        confidence: f32,
        roster: &Roster,
    ) -> Result<(), Refusal> {
        self.make_room()?;
        self.jolt(
            Source::Place(tag),
            Sense::Report,
            confidence * self.gain(Sense::Report),
            Fix::still(location, REPORT_PRECISION),
            roster,
        );
        Ok(())
    }

    pub(crate) fn take_damage(&mut self, hit: Damage, roster: &Roster) -> Result<(), Refusal> {
        self.make_room()?;
        let Damage { instigator, instigator_position, amount, damage_type, hit_location } = hit;
        self.announce(Event::Damaged { instigator, amount, damage_type, hit_location });
        let attacker = instigator.filter(|&actor| self.rules_out(actor, roster).is_none());
        if let (Some(settings), Some(attacker), Some(position)) =
            (&self.profile.damage, attacker, instigator_position)
        {
            let total = self.experience.wounds.add(attacker, amount);
            let counts = amount > 0.0 || settings.min_confidence > 0.0;
            if settings.auto_confidence_from_damage && counts {
                let strength = settings.confidence(total, self.gain(Sense::Damage));
                let fix = Fix::still(position, damage::PRECISION);
                self.jolt(Source::Actor(attacker), Sense::Damage, strength, fix, roster);
            }
        }
        Ok(())
    }

    /// A hit from something that was gone before the AI could take it in leaves only a place.
    pub(super) fn place_hits_from_the_departed(&mut self, roster: &Roster) {
        let Experience { readings, departed, .. } = &mut self.experience;
        let is_orphan = |hit: &mut Reading| {
            hit.sense == Sense::Damage
                && hit.subject.actor().is_some_and(|actor| departed.contains(&actor))
        };
        for hit in readings.extract_if(.., is_orphan).collect::<Vec<_>>() {
            let reading = self.reading(
                Source::Place(damage::PLACE_TAG),
                Sense::Damage,
                hit.strength,
                hit.fix,
                roster,
            );
            self.keep_stronger(reading.into_jolt());
        }
    }

    pub(crate) fn take_pain(
        &mut self,
        key: &Name,
        kind: PainType,
        amount: f32,
    ) -> Result<(), Refusal> {
        if self.profile.pain.is_some() {
            self.make_room()?;
            let level = self.experience.ailments.add(key, kind, amount)?;
            self.may_hurt = true;
            self.announce(Event::PainReported { pain: key.clone(), level });
        }
        Ok(())
    }

    /// How much of one kind of pain it feels.
    pub fn pain_level(&self, key: &Name) -> f32 {
        self.experience.ailments.level(key)
    }

    /// Ends one kind of pain, or with `None` all.
    pub fn clear_pain(&mut self, key: Option<&Name>) {
        self.experience.ailments.pains.retain(|pain| key.is_some_and(|key| pain.key != *key));
    }

    /// Says how healthy its actor is, from 0 to 1.
    pub fn set_health(&mut self, health: f32) {
        self.experience.ailments.health = health.clamp(0.0, 1.0);
    }

    /// Takes a contact. One that only goes on from the last tick raises no event.
    pub(crate) fn touch(
        &mut self,
        contact: Contact,
        is_new: bool,
        roster: &Roster,
    ) -> Result<(), Refusal> {
        if contact.instigator == self.identity.actor {
            return Err(Refusal::Myself);
        }
        if self.profile.touch.is_none() || self.rules_out(contact.instigator, roster).is_some() {
            return Ok(());
        }
        self.make_room()?;
        if is_new {
            self.announce(Event::Feel {
                instigator: contact.instigator,
                contact_type: contact.kind,
                strength: contact.strength,
            });
            self.startle();
        }
        let is_twin = |touch: &&mut Touch| {
            (touch.contact.instigator, touch.contact.is_held())
                == (contact.instigator, contact.is_held())
        };
        match self.experience.touches.iter_mut().find(is_twin) {
            Some(touch) if contact.is_held() || contact.outranks(&touch.contact) => {
                touch.contact = contact
            }
            Some(touch) => touch.contact.location = contact.location,
            None => self.experience.touches.push(Touch {
                contact,
                began: self.clock.now(),
                is_felt: false,
            }),
        }
        Ok(())
    }

    /// Ends a held contact. If it has not been felt yet, it still is, once.
    pub fn end_touch(&mut self, instigator: ActorId) {
        self.experience.touches.retain_mut(|touch| {
            let ends = touch.contact.instigator == instigator && touch.contact.is_held();
            if ends {
                touch.contact.grip = Grip::Brief;
            }
            !(ends && touch.is_felt)
        });
    }

    pub(super) fn feel_touches(&mut self, roster: &Roster, scene: &mut dyn Scene) {
        let profile = self.profile.clone();
        let Some(settings) = &profile.touch else { return };
        let (mut felt, now) = (Vec::<Contact>::new(), self.clock.now());
        self.experience.touches.retain_mut(|touch| {
            match (
                std::mem::replace(&mut touch.is_felt, true),
                scene.position(touch.contact.instigator),
            ) {
                (true, None) => return false,
                (false, None) => touch.contact.agency = Agency::Nobody,
                (true, Some(position)) if touch.contact.agency == Agency::InPerson => {
                    touch.contact.location = position
                }
                _ => {}
            }
            let contact = touch.at(now, settings);
            match felt.iter_mut().find(|other| other.instigator == contact.instigator) {
                Some(other) if contact.outranks(other) => *other = contact,
                Some(_) => {}
                None => felt.push(contact),
            }
            contact.is_held()
        });

        self.experience.readings.retain(|old| old.sense != Sense::Touch || old.is_fresh);
        for contact in felt {
            let source = if contact.agency == Agency::Nobody {
                Source::Place(touch::PLACE_TAG)
            } else {
                Source::Actor(contact.instigator)
            };
            let velocity = roster
                .target(contact.instigator)
                .filter(|_| contact.is_held() && contact.agency == Agency::InPerson)
                .map(|target| target.motion.velocity());
            let fix =
                Fix { velocity: velocity.unwrap_or_default(), ..Fix::still(contact.location, 1.0) };
            let reading = self.reading(
                source,
                Sense::Touch,
                contact.strength * self.gain(Sense::Touch),
                fix,
                roster,
            );
            self.keep_stronger(Reading { rise: Rise::AtOnce, ..reading });
        }
    }
}
