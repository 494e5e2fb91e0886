//! One resource for each sense.

mod custom;
pub(super) mod damage;
pub(super) mod echolocation;
pub(super) mod hearing;
pub(super) mod pain;
pub(super) mod smell;
pub(super) mod touch;
pub(super) mod vibration;
pub(super) mod vision;

use std::hash::Hasher;

use aps_core::senses::SenseProfile;
pub use custom::APSCustomSense;
use godot::prelude::*;

use super::Compile;

/// Gives `$expand` the slots of an `APSProfile`, each with its F1 help and its class.
macro_rules! sense_slots {
    ($expand:ident) => {
        $expand! {
            /// The AI's sense of sight.
            #[export_group(name = "Senses")]
            vision: APSVisionSense;
            /// The AI's sense of hearing.
            hearing: APSHearingSense;
            /// The AI's sense of smell.
            smell: APSSmellSense;
            /// The sense that feels footsteps and explosions through the ground.
            vibration: APSVibrationSense;
            /// The sense that finds targets by sonar pulses.
            echolocation: APSEcholocationSense;
            /// The sense that feels contact with other bodies.
            touch: APSTouchSense;
            /// The sense that tells the AI where an attacker is.
            damage: APSDamageSense;
            /// The sense that lets pain and poor health dull the AI's other senses.
            pain: APSPainSense;
        }
    };
}
pub(super) use sense_slots;

/// A resource with the class's own settings, followed by the settings that every sense has. The
/// class must have a `settings` field.
macro_rules! sense {
    ($(#[$($attribute:tt)*])* pub struct $class:ident { $($fields:tt)* } settings { $($own:tt)* } $($rest:tt)*) => {
        $crate::glue::class::resource! {
            $(#[$($attribute)*])*
            pub struct $class, on_edit = count_profile_edit { $($fields)* }

            settings {
                $($own)*
                /// Multiplies this sense's readings, from 0 to 1000.
                #[export_group(name = "Belief")]
                weight: Multiplier => settings.sense.weight;
                /// Seconds after this sense's last reading before a target counts as gone, 0 or
                /// more.
                grace_time: Seconds => settings.sense.grace_time;
                /// Whether a target is Lost as soon as the grace time ends, instead of dropping one
                /// state at a time.
                direct_cut: bool => settings.sense.direct_cut;
                /// Multiplies how fast confidence fades when this sense was the last to read
                /// strongest, from 0 to 1000.
                decay_multiplier: Multiplier => settings.sense.decay_multiplier;
            }
            $($rest)*
        }
    };
}

/// Compiles a resource that has nothing but its `settings`.
macro_rules! compile_as_is {
    ($class:ident => $output:ty) => {
        impl $crate::resources::Compile for $class {
            type Output = $output;

            fn compile(&self) -> $output {
                self.settings.clone()
            }

            fn fingerprint(&self, hasher: &mut impl std::hash::Hasher) {
                std::hash::Hash::hash(&self.stamp, hasher);
            }
        }
    };
}

use compile_as_is;
use sense;

macro_rules! slots {
    ($($(#[$($help:tt)*])* $slot:ident: $class:ident;)*) => {
        /// The built-in senses of one profile.
        #[derive(Default)]
        pub(super) struct SenseSlots {
            $(pub $slot: Option<Gd<$slot::$class>>,)*
        }

        impl SenseSlots {
            pub fn compile(&self) -> SenseProfile {
                SenseProfile {
                    $($slot: self.$slot.as_ref().map(|sense| sense.bind().compile()),)*
                    custom: Vec::new(),
                }
            }

            pub fn fingerprint(&self, hasher: &mut impl Hasher) {
                $(if let Some(sense) = &self.$slot {
                    sense.bind().fingerprint(hasher);
                })*
            }
        }
    };
}

sense_slots!(slots);
