//! `APSExplanation`.

use aps_core::model::{Check, Explanation};
use godot::prelude::*;

use crate::glue::convert::{name_of, object};
use crate::glue::input::or_report_error;
use crate::resources::enums::Blocker;

/// Why an AI does or does not perceive a target.
///
/// `APSPerception.explain` returns it, and printing it gives plain sentences. It describes each
/// sense's latest check, which may be one interval old. Use it only for debugging: it includes
/// facts that the AI does not know.
#[derive(GodotClass)]
#[class(no_init)]
pub struct APSExplanation {
    explanation: Explanation,
}

#[godot_api]
impl APSExplanation {
    /// The sense's reading, from 0 to 1, after its weight. A reading under 0.02 is ignored.
    #[func]
    fn get_reading(&self, sense: StringName) -> f32 {
        self.read_check("APSExplanation.get_reading", &sense, |check| check.reading)
    }

    /// The factors that multiply to the reading, by name, up to the point where the sense stopped.
    /// Each sense has `weight` and `pain`. Vision also has `visibility`, `distance`, `angle`,
    /// `cone`, `exposure`, `light`, `motion` and `weather`, and `stare` while `stare_time` raises
    /// the reading. Other senses use some of these, and `loudness`, `strength`, `walls`, `corners`,
    /// `wind`, `environment` and `build_up`.
    #[func]
    fn get_factors(&self, sense: StringName) -> VarDictionary {
        self.read_check("APSExplanation.get_factors", &sense, |check| {
            let mut factors = VarDictionary::new();
            for (factor, value) in &check.factors {
                factors.set(factor.name(), *value);
            }
            factors
        })
    }

    /// What stopped the sense, or left its reading too faint to count.
    #[func]
    fn get_blocker(&self, sense: StringName) -> Blocker {
        self.read_check("APSExplanation.get_blocker", &sense, |check| check.blocker.into())
    }

    /// The node that blocked the sense, fully or in part, or null.
    #[func]
    fn get_occluder(&self, sense: StringName) -> Option<Gd<Node>> {
        self.read_check("APSExplanation.get_occluder", &sense, |check| {
            check.occluder.and_then(object)
        })
    }

    /// Whether the target wears a disguise that works on the AI, so that only smell, damage, a loud
    /// sound or a report raises its confidence.
    #[func]
    fn is_fooled(&self) -> bool {
        self.explanation.is_fooled()
    }
}

#[godot_api]
impl IRefCounted for APSExplanation {
    fn to_string(&self) -> GString {
        self.explanation.describe(name_of).as_str().into()
    }
}

impl APSExplanation {
    pub fn of(explanation: Explanation) -> Gd<Self> {
        Gd::from_object(Self { explanation })
    }

    fn read_check<T: Default>(
        &self,
        call: &str,
        sense: &StringName,
        read: impl FnOnce(&Check) -> T,
    ) -> T {
        or_report_error(call, || {
            self.explanation.check(&sense.to_string()).map(read).ok_or_else(|| {
                let known: Vec<_> =
                    self.explanation.senses.iter().map(|(name, _)| name.as_str()).collect();
                format!("there is no sense \"{sense}\"; use one of {}", known.join(", "))
            })
        })
    }
}
