//! Puts into words why a sense read what it did.

use std::cmp::Reverse;
use std::fmt::Write;

use super::NameOf;
use crate::base::ObjectId;
use crate::model::{Blocker, Check, DisguiseEffect, Explanation, Relation, Sense};

impl Blocker {
    fn phrase(self) -> &'static str {
        match self {
            Self::NoSense => "the profile lacks this sense",
            Self::NotATarget => "it has no enabled APSTarget",
            Self::Myself => "an AI never perceives itself",
            Self::OtherWorld => "it is in another world",
            Self::OwnTeam => "it is on the same team, or friendly",
            Self::Ignored => "it is ignored",
            Self::Disabled => "perception is switched off",
            Self::NotYetSensed => "this sense has not run on it yet",
            Self::NoStimulus => "there was nothing to sense",
            Self::Camouflaged => "it is camouflaged",
            Self::OutOfRange => "it is too far away",
            Self::OutsideCone => "it is outside the field of view",
            Self::Occluded => "something is in the way",
            Self::TooLittleShows => "too little of it shows",
            Self::TooDark => "it is too dark",
            Self::TooSlow => "it moves too slowly",
            Self::Weather => "the weather hides it",
            Self::Dulled => "the sense is dulled",
            Self::Upwind => "the wind carries its scent away",
        }
    }
}

impl Explanation {
    /// A few words: the strongest sense, or else what blocks the sense that got furthest.
    pub fn verdict(&self, name_of: NameOf) -> String {
        if self.is_crowded_out {
            return "the mind is full".into();
        }
        let progress = |check: &&Check| {
            let had_something = check.blocker != Some(Blocker::NoStimulus);
            Reverse((check.reading.to_bits(), had_something, check.factors.len()))
        };
        let Some(check) = self.checks().min_by_key(progress) else {
            return "it has no sense for this".into();
        };
        let reading = || format!("{} {:.2}", check.sense.name(), check.reading);
        let outcome = check.hindrance(name_of).unwrap_or_else(reading);
        self.standing().map_or(outcome.clone(), |standing| format!("{standing}; {outcome}"))
    }

    /// In words, that the target is neutral or what its disguise does.
    fn standing(&self) -> Option<String> {
        let Some((team, effect)) = &self.disguise else {
            return (self.relation == Relation::Neutral).then(|| "neutral".into());
        };
        let but = match effect {
            DisguiseEffect::Fools => "",
            DisguiseEffect::Hostile => ", a hostile team",
            DisguiseEffect::Suspicious => ", but acting suspiciously",
            DisguiseEffect::Known => ", but recognised",
            DisguiseEffect::TooNear => ", but near enough to see through",
        };
        Some(format!("disguised as {team}{but}"))
    }

    /// Plain sentences, one line per sense.
    pub fn describe(&self, name_of: impl Fn(ObjectId) -> String) -> String {
        let state = format!("{:?}", self.state).to_lowercase();
        let mut text =
            format!("{} is {state}, with confidence {:.2}.", name_of(self.target), self.confidence);
        if let Some((sense, seconds)) = self.last_sensed {
            let _ = write!(text, " It was last sensed by {}, {seconds:.1} s ago.", sense.name());
        }
        if let Some(standing) = self.standing() {
            let _ = write!(text, " It is {standing}.");
        }
        let lacks =
            |check: &Check| check.blocker == Some(Blocker::NoSense) || check.sense == Sense::Report;
        if self.senses.iter().all(|(_, check)| lacks(check)) {
            text += "\nThe profile has no senses: fill a slot such as its vision.";
        }
        for check in self.checks() {
            let mut letters = check.sense.name().chars();
            let initial: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
            let _ = write!(text, "\n{initial}{} {}", letters.as_str(), check.sentence(&name_of));
        }
        if let Some(degrees) = self.degrees_off_gaze {
            let _ = write!(
                text,
                "\n{} is {degrees:.0} degrees off the AI's gaze.",
                name_of(self.target)
            );
        }
        if self.is_crowded_out {
            text += "\nIt is sensed but not believed in, because the AI's mind is full. Raise the profile's max_tracked_targets.";
        }
        text
    }
}

impl Check {
    /// What blocked the check, in words.
    pub fn hindrance(&self, name_of: NameOf) -> Option<String> {
        Some(match self.occluder.filter(|_| self.is_walled_off()) {
            Some(occluder) => format!("{} is in the way", name_of(occluder)),
            None => self.blocker?.phrase().into(),
        })
    }

    fn sentence(&self, name_of: NameOf) -> String {
        let mut text = match self.hindrance(name_of) {
            Some(why) if self.reading == 0.0 => format!("reads nothing: {why}."),
            Some(why) => format!("reads {:.3}, too faint to count: {why}.", self.reading),
            None => format!("reads {:.2}.", self.reading),
        };
        let telling = self.factors.iter().filter(|(_, value)| (value - 1.0).abs() >= 0.005);
        let terms: Vec<_> =
            telling.map(|(factor, value)| format!("{} {value:.2}", factor.name())).collect();
        if self.reading > 0.0 && !terms.is_empty() {
            let _ = write!(text, " That comes from {}.", terms.join(", "));
        }
        if let Some(name) = self.partial_occluder().map(name_of) {
            let _ = write!(text, " {name} is partly in the way.");
        }
        if self.sense == Sense::Smell && self.reading > 0.0 && self.occluder.is_some() {
            text += " Through a wall, a scent can only raise suspicion.";
        }
        text
    }
}
