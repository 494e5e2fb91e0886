//! Who or where a stimulus is about, and how much it counts for this AI.

use glam::Vec3;

use super::Ai;
use crate::senses::{Fix, Reading, SAME_PLACE};
use crate::target::Target;
use crate::world::Roster;
use crate::{ActorId, Blocker, Check, Factor, Name, Sense, SenseSettings, Subject};

/// What a stimulus came from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Actor(ActorId),
    Place(&'a str),
}

impl Ai {
    /// Why it would never perceive this actor, whatever its senses said.
    pub(crate) fn rules_out(&self, actor: ActorId, roster: &Roster) -> Option<Blocker> {
        self.rules_out_as(actor, roster.target(actor), roster)
    }

    /// The same, for an actor whose target is at hand.
    pub(super) fn rules_out_as(
        &self,
        actor: ActorId,
        target: Option<&Target>,
        roster: &Roster,
    ) -> Option<Blocker> {
        if actor == self.identity.actor {
            Some(Blocker::Myself)
        } else if self.experience.ignored.contains(&actor) {
            Some(Blocker::Ignored)
        } else if target.is_some_and(|target| target.space != self.identity.space) {
            Some(Blocker::OtherWorld)
        } else if self.shuns(roster.team_as(actor, target), roster) {
            Some(Blocker::OwnTeam)
        } else {
            None
        }
    }

    /// Whether it pays no heed to this team.
    pub(super) fn shuns(&self, team: Option<&Name>, roster: &Roster) -> bool {
        !self.profile.belief.perceive_own_team && self.is_on(team, roster)
    }

    fn is_on(&self, team: Option<&Name>, roster: &Roster) -> bool {
        let own = || {
            Some(&self.identity.team)
                .filter(|team| !team.is_empty())
                .or_else(|| roster.team_of(self.identity.actor))
        };
        team.is_some() && team == own()
    }

    fn acuity(&self, sense: Sense) -> f32 {
        self.profile.pain.as_ref().map_or(1.0, |pain| self.experience.ailments.acuity(sense, pain))
    }

    /// What weight and pain multiply a sense by.
    pub(crate) fn gain(&self, sense: Sense) -> f32 {
        self.profile.sense(sense).map_or(0.0, |settings| settings.weight) * self.acuity(sense)
    }

    /// Applies the gain to a check, and returns the reading's strength.
    pub(super) fn weigh(&self, check: &mut Check) -> Result<f32, Blocker> {
        check.multiply(
            Factor::Weight,
            self.profile.sense(check.sense).ok_or(Blocker::NoSense)?.weight,
        )?;
        check.multiply(Factor::Pain, self.acuity(check.sense))?;
        Ok(check.product())
    }

    /// A reading of whatever the source is to this AI: an actor, or a place that it may know.
    pub(super) fn reading(
        &mut self,
        source: Source,
        sense: Sense,
        strength: f32,
        fix: Fix,
        roster: &Roster,
    ) -> Reading {
        let rules = *self.profile.sense(sense).unwrap_or(&SenseSettings::USUAL);
        let (actor, tag) = match source {
            Source::Actor(actor) => match roster.place_tag_of(actor) {
                Some(tag) => (Some(actor), tag.as_str()),
                None => {
                    let is_friendly = self.is_on(roster.team_of(actor), roster);
                    let is_grounded =
                        roster.target(actor).is_some_and(|it| it.settings.is_grounded);
                    return Reading {
                        is_friendly,
                        is_grounded,
                        ..Reading::new(Subject::Actor(actor), sense, &rules, strength, fix)
                    };
                }
            },
            Source::Place(tag) => (None, tag),
        };
        let place = self.place_near(fix.position, tag).unwrap_or_else(|| {
            self.experience.places_made = self.experience.places_made.wrapping_add(1);
            Subject::Place(self.experience.places_made)
        });
        Reading {
            tag: tag.into(),
            source: actor,
            ..Reading::new(place, sense, &rules, strength, fix)
        }
    }

    /// The nearest place with this tag that is near enough to be the same one.
    pub(super) fn place_near(&self, position: Vec3, tag: &str) -> Option<Subject> {
        let believed = self
            .experience
            .mind
            .beliefs()
            .iter()
            .map(|belief| (belief.subject, &belief.tag, belief.position));
        let sensed = self.experience.readings.iter().chain(self.experience.ears.readings());
        believed
            .chain(sensed.map(|reading| (reading.subject, &reading.tag, reading.fix.position)))
            .filter(|(subject, other, _)| subject.actor().is_none() && *other == tag)
            .map(|(subject, _, at)| (subject, at.distance(position)))
            .filter(|&(_, distance)| distance <= SAME_PLACE)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(subject, _)| subject)
    }
}
