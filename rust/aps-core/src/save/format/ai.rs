//! The saved form of one AI.

use serde::{Deserialize, Serialize};

use super::beliefs::{SavedHistory, SavedMind, SavedStore};
use crate::ai::{AiSnapshot, AiState, LastBeats};
use crate::base::Clock;
use crate::model::Event;
use crate::model::saved::*;
use crate::scene::Attitudes;

use crate::senses::pain::SavedPains;

use crate::senses::{Readings, SavedFindings, SenseStates, Senses, sense_list};

records! {
    SavedAi for AiSnapshot {
        clock: SavedClock,
        facing: Option<Rotation>,
        #[serde(default)] heading: Option<Vector>,
        events: SavedList<SavedEvent>,
        experience: SavedExperience,
    }
    SavedClock for Clock { now: Instant, phase: Instant, horizon: Instant, served: Instant }
}

/// The format keeps all of an AI's state in one flat record. The patterns here name every field, so
/// a new field stops the build until it is saved.
macro_rules! saved_experience {
    ($($variant:ident $field:ident: $settings:ident, saved as $slot:ident: $kind:ident;)*) => {
        #[derive(Serialize, Deserialize)]
        struct SavedExperience {
            last_update: Option<Instant>,
            last_runs: SavedList<(SenseName, Instant)>,
            is_startled: Flag,
            ailments: SavedPains,
            readings: SavedList<SavedReading>,
            checks: SavedList<SavedCheck>,
            places_made: Count,
            ignored: SavedList<Object>,
            departed: SavedList<Object>,
            mind: SavedMind,
            history: SavedHistory,
            store: SavedStore,
            #[serde(default)]
            relations: SavedList<(Object, SavedRelation)>,
            #[serde(default)]
            findings: Option<SavedFindings>,
            $(#[serde(default)] $slot: Option<crate::senses::$field::$kind>,)*
        }

        impl Field<(LastBeats, AiState)> for SavedExperience {
            fn capture((beats, state): &(LastBeats, AiState), saving: &mut Saving) -> Self {
                let LastBeats { last_update, last_runs } = beats;
                let AiState { senses, attitudes, removed, mind, history, store } = state;
                let Attitudes { ignored, relations } = attitudes;
                let Senses { readings, states, pains, findings } = senses;
                let Readings { list, checks, places_made, is_urgent } = readings;
                Self {
                    last_update: Field::capture(last_update, saving),
                    last_runs: Field::capture(last_runs, saving),
                    is_startled: Field::capture(is_urgent, saving),
                    ailments: Field::capture(pains, saving),
                    readings: Field::capture(list, saving),
                    checks: Field::capture(checks, saving),
                    places_made: Field::capture(places_made, saving),
                    ignored: Field::capture(ignored, saving),
                    departed: Field::capture(removed, saving),
                    mind: Field::capture(mind, saving),
                    history: Field::capture(history, saving),
                    store: Field::capture(store, saving),
                    relations: Field::capture(relations, saving),
                    findings: Some(Field::capture(findings, saving)),
                    $($slot: Some(Field::capture(&states.$field, saving)),)*
                }
            }

            fn restore(mut self, loading: &mut Loading) -> Result<(LastBeats, AiState), Fault> {
                let beats = LastBeats {
                    last_update: self.last_update.restore(loading)?,
                    last_runs: self.last_runs.restore(loading)?,
                };
                self.tremors = self.tremors.or(self.ears.as_mut().and_then(|it| it.tremors.take()));
                let states = SenseStates {
                    $($field: self.$slot.restore(loading)?.unwrap_or_default(),)*
                };
                let readings = Readings {
                    list: self.readings.restore(loading)?,
                    checks: self.checks.restore(loading)?,
                    places_made: self.places_made.restore(loading)?,
                    is_urgent: self.is_startled.restore(loading)?,
                };
                let state = AiState {
                    senses: Senses {
                        readings,
                        states,
                        pains: self.ailments.restore(loading)?,
                        findings: self.findings.restore(loading)?.unwrap_or_default(),
                    },
                    attitudes: Attitudes {
                        ignored: self.ignored.restore(loading)?,
                        relations: self.relations.restore(loading)?,
                    },
                    removed: self.departed.restore(loading)?,
                    mind: self.mind.restore(loading)?,
                    history: self.history.restore(loading)?,
                    store: self.store.restore(loading)?,
                };
                Ok((beats, state))
            }
        }
    };
}

sense_list!(saved_experience);

/// A hit, near miss, contact or pain that was reported and not yet signalled. Other events are about states,
/// which a load does not signal.
#[derive(Serialize, Deserialize)]
enum SavedEvent {
    Feel { instigator: Object, contact_type: SavedContactType, strength: Amount },
    Damaged { instigator: Option<Object>, amount: Amount, damage_type: Text, hit_location: Vector },
    PainReported { pain: Text, level: Amount },
    Other,
    NearMiss { shooter: Option<Object>, location: Vector },
}

impl Field<Option<Event>> for SavedEvent {
    fn capture(event: &Option<Event>, saving: &mut Saving) -> Self {
        match event {
            Some(Event::Feel { instigator, contact_type, strength }) => Self::Feel {
                instigator: Field::capture(instigator, saving),
                contact_type: Field::capture(contact_type, saving),
                strength: Field::capture(strength, saving),
            },
            Some(Event::Damaged { instigator, amount, damage_type, hit_location }) => {
                Self::Damaged {
                    instigator: Field::capture(instigator, saving),
                    amount: Field::capture(amount, saving),
                    damage_type: Field::capture(damage_type, saving),
                    hit_location: Field::capture(hit_location, saving),
                }
            }
            Some(Event::PainReported { pain, level }) => Self::PainReported {
                pain: Field::capture(pain, saving),
                level: Field::capture(level, saving),
            },
            Some(Event::NearMiss { shooter, location }) => Self::NearMiss {
                shooter: Field::capture(shooter, saving),
                location: Field::capture(location, saving),
            },
            _ => Self::Other,
        }
    }

    fn restore(self, loading: &mut Loading) -> Result<Option<Event>, Fault> {
        Ok(Some(match self {
            Self::Feel { instigator, contact_type, strength } => Event::Feel {
                instigator: instigator.restore(loading)?,
                contact_type: contact_type.restore(loading)?,
                strength: strength.restore(loading)?,
            },
            Self::Damaged { instigator, amount, damage_type, hit_location } => Event::Damaged {
                instigator: instigator.restore(loading)?,
                amount: amount.restore(loading)?,
                damage_type: damage_type.restore(loading)?,
                hit_location: hit_location.restore(loading)?,
            },
            Self::PainReported { pain, level } => {
                Event::PainReported { pain: pain.restore(loading)?, level: level.restore(loading)? }
            }
            Self::NearMiss { shooter, location } => Event::NearMiss {
                shooter: shooter.restore(loading)?,
                location: location.restore(loading)?,
            },
            Self::Other => return Ok(None),
        }))
    }
}
