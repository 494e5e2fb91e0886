//! The names of the senses, and the settings that every sense has.

use std::sync::{LazyLock, Mutex, PoisonError};

use indexmap::IndexSet;

use super::enums::LossReason;

/// Each line has a variant, its name in the scripting API, and the default reason for losing a
/// target when the sense stops reading.
macro_rules! built_in_senses {
    ($($variant:ident $name:literal, $loss:ident;)*) => {
        /// A way of perceiving. `Report` is what the game tells an AI. Pain is not listed, since it
        /// only weakens the senses.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[expect(missing_docs, reason = "the names say it all")]
        pub enum Sense {
            $($variant,)*
            /// A game's own sense. Make one with [`Sense::named`].
            Custom(CustomName),
        }

        impl Sense {
            /// The senses that come with APS.
            pub const BUILT_IN: &[Self] = &[$(Self::$variant),*];

            /// The sense's name in the scripting API.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Custom(name) => name.as_str(),
                }
            }

            pub(crate) fn loss_reason(self) -> LossReason {
                match self {
                    $(Self::$variant => LossReason::$loss,)*
                    Self::Custom(_) => LossReason::SensorDropout,
                }
            }
        }
    };
}

built_in_senses! {
    Vision "vision", SensorDropout;
    Hearing "hearing", SoundFaded;
    Smell "smell", ScentLost;
    Vibration "vibration", SensorDropout;
    Echolocation "echolocation", OutOfRange;
    Touch "touch", SensorDropout;
    Damage "damage", SensorDropout;
    Report "report", SensorDropout;
}

impl Sense {
    /// The built-in sense of this name, or else a custom sense.
    pub fn named(name: &str) -> Self {
        let built_in = Self::BUILT_IN.iter().find(|sense| sense.name() == name);
        built_in.copied().unwrap_or_else(|| Self::Custom(CustomName::new(name)))
    }

    /// To an AI, echolocation is sight.
    pub(crate) fn is_sight(self) -> bool {
        matches!(self, Self::Vision | Self::Echolocation)
    }
}

/// The settings that every sense has. Each sense's resource documents the fields that it uses.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct SenseSettings {
    pub weight: f32,
    pub interval: f32,
    pub max_range: f32,
    pub rise_rate: f32,
    pub grace_time: f32,
    pub direct_cut: bool,
    pub decay_multiplier: f32,
}

impl SenseSettings {
    /// The defaults that each sense starts from.
    pub(crate) const USUAL: Self = Self {
        weight: 1.0,
        interval: 0.1,
        max_range: 0.0,
        rise_rate: 7.0,
        grace_time: 0.5,
        direct_cut: false,
        decay_multiplier: 1.0,
    };

    pub(crate) const REPORT: Self = Self { grace_time: 3.0, ..Self::USUAL };
}

/// The name of a custom sense, as a number, so that a [`Sense`] is small and quick to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CustomName(u32);

/// Names are never freed. A game has only a few.
static NAMES: LazyLock<Mutex<IndexSet<&str>>> = LazyLock::new(Mutex::default);

impl CustomName {
    fn new(name: &str) -> Self {
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let known = names.get_index_of(name);
        Self(known.unwrap_or_else(|| names.insert_full(name.to_owned().leak()).0) as u32)
    }

    fn as_str(self) -> &'static str {
        NAMES.lock().unwrap_or_else(PoisonError::into_inner)[self.0 as usize]
    }
}
