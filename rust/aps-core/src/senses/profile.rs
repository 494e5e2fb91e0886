//! Which senses an AI has, and their settings.

use super::custom::CustomSettings;
use super::pain::PainSettings;
use super::{SenseRule, Trigger, sense_list};
use crate::base::limits::Refusal;
use crate::base::{limits, warnings_where};
use crate::model::{Sense, SenseSettings};

macro_rules! sense_profile {
    ($($variant:ident $field:ident: $settings:ident, saved as $slot:ident: $kind:ident;)*) => {
        /// An AI's senses. `None` is a sense that the AI lacks.
        #[derive(Clone, Debug, Default, PartialEq)]
        #[expect(missing_docs, reason = "`APSProfile` documents each field")]
        pub struct SenseProfile {
            $(pub $field: Option<super::$field::$settings>,)*
            pub pain: Option<PainSettings>,
            pub custom: Vec<(Sense, SenseSettings)>,
        }

        impl SenseProfile {
            /// The settings that every sense has, if the AI has this sense.
            pub(crate) fn common(&self, sense: Sense) -> Option<&SenseSettings> {
                match sense {
                    $(Sense::$variant => self.$field.as_ref().map(SenseRule::common),)*
                    Sense::Report => Some(&SenseSettings::REPORT),
                    Sense::Custom(_) => self.custom.iter().find(|it| it.0 == sense).map(|it| &it.1),
                }
            }

            /// The senses that the AI has, in the order that they run.
            fn present(&self) -> impl Iterator<Item = (Sense, &SenseSettings)> {
                let built_in = [$(self.$field.as_ref().map(|it| (Sense::$variant, it.common()))),*];
                built_in.into_iter().flatten().chain(self.custom.iter().map(|it| (it.0, &it.1)))
            }

            fn own_warnings(&self) -> Vec<String> {
                [$(self.$field.as_ref().map(SenseRule::warnings).unwrap_or_default()),*].concat()
            }
        }

        impl Sense {
            pub(crate) fn trigger(self) -> Trigger {
                match self {
                    $(Self::$variant => <super::$field::$settings>::TRIGGER,)*
                    Self::Report => Trigger::Report,
                    Self::Custom(_) => Trigger::Scan,
                }
            }
        }
    };
}

sense_list!(sense_profile);

impl SenseProfile {
    /// Adds a custom sense, unless its name is empty or taken.
    pub fn add_custom(&mut self, custom: &CustomSettings) -> Result<(), Refusal> {
        let sense = Sense::named(&custom.sense_name);
        if custom.sense_name.is_empty()
            || Sense::BUILT_IN.contains(&sense)
            || self.common(sense).is_some()
        {
            return Err(Refusal::SenseNameTaken);
        }
        self.custom.push((sense, custom.sense));
        Ok(())
    }

    /// Adds a custom sense, or returns a warning that says why not. `what` names the sense.
    pub fn add_or_warn(&mut self, what: &str, custom: &CustomSettings) -> Option<String> {
        self.add_custom(custom).err().map(|_| match custom.sense_name.as_str() {
            "" => format!("{what} has no name, so it is left out. Set its Sense Name."),
            name => format!(
                "{what} is left out, as another sense is called \"{name}\". Change its Sense Name."
            ),
        })
    }

    /// The built-in senses, whether the AI has them or not, and then the AI's custom senses.
    pub(crate) fn all(&self) -> impl Iterator<Item = Sense> {
        Sense::BUILT_IN.iter().copied().chain(self.custom.iter().map(|custom| custom.0))
    }

    /// The senses that the AI has and that run on an interval, in the order that they run.
    pub(crate) fn timed(&self) -> impl Iterator<Item = (Sense, &SenseSettings)> {
        self.present().filter(|(sense, _)| sense.trigger() != Trigger::Report)
    }

    /// The senses that scan for targets.
    pub(crate) fn scanning(&self) -> impl Iterator<Item = &SenseSettings> {
        self.present().filter(|(sense, _)| sense.trigger() == Trigger::Scan).map(|it| it.1)
    }

    /// How many metres the profile's own visibility samples may lie from a bare target's origin.
    pub(crate) fn sample_reach(&self) -> f32 {
        let samples = self.vision.iter().flat_map(|vision| &vision.default_visibility_samples);
        samples.map(|sample| sample.offset.length()).fold(0.0, f32::max)
    }

    /// `custom_senses` also counts the custom senses that could not be added.
    pub(crate) fn warnings(&self, custom_senses: usize) -> Vec<String> {
        let mut warnings = warnings_where([(
            self.present().count() + custom_senses == 0,
            "The profile has no senses, so this AI notices nothing by itself. Fill a slot under Senses, such as Vision.",
        )]);
        for (sense, settings) in self.present() {
            let has_range = matches!(sense.trigger(), Trigger::Scan | Trigger::Listen);
            let zeroes = [
                ("Max Range", has_range && settings.max_range == 0.0),
                ("Weight", settings.weight == 0.0),
            ];
            warnings.extend(zeroes.iter().filter(|zero| zero.1).map(|(setting, _)| {
                format!("The {} sense has a {setting} of 0, so it notices nothing. Raise it, or remove the sense.", sense.name())
            }));
        }
        [warnings, self.own_warnings()].concat()
    }
}

/// Trades accuracy for time. `APSQualityProfile` documents each field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct Quality {
    pub update_interval_scale: f32,
    pub sense_interval_scale: f32,
    pub max_vision_samples: u32,
    pub skip_per_target_light: bool,
}

impl Default for Quality {
    fn default() -> Self {
        Self {
            update_interval_scale: 1.0,
            sense_interval_scale: 1.0,
            max_vision_samples: limits::SAMPLES as u32,
            skip_per_target_light: false,
        }
    }
}
