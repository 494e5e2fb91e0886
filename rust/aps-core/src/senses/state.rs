//! The state of one AI's senses, and the calls that are passed on to each sense.

use super::custom::Question;
use super::findings::Findings;
use super::pain::Pains;
use super::profile::SenseProfile;
use super::sink::{Owner, Readings, Sink};
use super::{SenseRule, SenseRun, SenseState, sense_list};
use crate::base::shift_fields;
use crate::model::{Sense, Subject};

macro_rules! sense_states {
    ($($variant:ident $field:ident: $settings:ident, saved as $slot:ident: $kind:ident;)*) => {
        #[derive(Clone, Default)]
        pub(crate) struct SenseStates {
            $(pub $field: <super::$field::$settings as SenseRule>::State,)*
        }

        impl SenseStates {
            fn forget(&mut self, is_chosen: &dyn Fn(Subject) -> bool) {
                $(self.$field.forget(is_chosen);)*
            }

            fn are_idle(&self) -> bool {
                $(self.$field.is_idle())&&*
            }

            fn remove_lacking(&mut self, profile: &SenseProfile) {
                $(if profile.$field.is_none() {
                    self.$field.remove_sense();
                })*
            }
        }

        shift_fields!(SenseStates: $($field),*);

        impl Senses {
            /// Runs one sense. A custom sense adds to `questions`, for its script to answer.
            pub fn run(
                &mut self,
                sense: Sense,
                run: &mut SenseRun,
                questions: &mut Vec<Question>,
                owner: Owner,
            ) {
                let profile = owner.profile;
                match sense {
                    $(Sense::$variant => if let Some(rule) = &profile.$field {
                        self.with(owner, |it| &mut it.$field, |state, sink| rule.run(state, run, sink))
                    },)*
                    Sense::Report => {}
                    Sense::Custom(_) => super::custom::ask(sense, run, &mut self.sink(owner), questions),
                }
            }
        }
    };
}

sense_list!(sense_states);

/// The state of one AI's senses.
#[derive(Clone, Default)]
pub(crate) struct Senses {
    pub readings: Readings,
    pub states: SenseStates,
    pub pains: Pains,
    pub findings: Findings,
}

impl Senses {
    pub fn sink<'a, 'b>(&'a mut self, owner: Owner<'b>) -> Sink<'a, 'b> {
        Sink::new(&mut self.readings, &mut self.findings, &self.states, &self.pains, owner)
    }

    /// Calls `work` with one sense's state, and a sink that can read the other senses' states.
    pub fn with<S: Default, T>(
        &mut self,
        owner: Owner,
        state_in: impl Fn(&mut SenseStates) -> &mut S,
        work: impl FnOnce(&mut S, &mut Sink) -> T,
    ) -> T {
        let mut state = std::mem::take(state_in(&mut self.states));
        let result = work(&mut state, &mut self.sink(owner));
        *state_in(&mut self.states) = state;
        result
    }

    /// Drops all that has been sensed of the chosen subjects.
    pub fn forget(&mut self, is_chosen: &dyn Fn(Subject) -> bool) {
        self.readings.list.retain(|reading| !is_chosen(reading.subject));
        self.readings.checks.retain(|check| !is_chosen(Subject::Actor(check.subject)));
        self.states.forget(is_chosen);
    }

    /// Whether the senses hold nothing that time would change.
    pub fn are_idle(&self) -> bool {
        self.readings.list.is_empty()
            && !self.readings.is_urgent
            && self.states.are_idle()
            && self.findings.disguises.is_empty()
    }

    /// Drops what came from senses that the profile lacks.
    pub fn remove_lacking(&mut self, profile: &SenseProfile) {
        self.readings.list.retain(|reading| profile.common(reading.sense).is_some());
        self.readings.checks.retain(|check| profile.common(check.sense).is_some());
        self.states.remove_lacking(profile);
    }
}

shift_fields!(Senses: readings.list, states, findings);
