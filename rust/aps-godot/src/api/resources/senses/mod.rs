//! One resource for each sense.

mod custom;
mod damage;
mod echolocation;
mod hearing;
mod pain;
mod smell;
mod touch;
mod vibration;
mod vision;

pub use custom::APSCustomSense;
pub use damage::APSDamageSense;
pub use echolocation::APSEcholocationSense;
pub use hearing::APSHearingSense;
pub use pain::APSPainSense;
pub use smell::APSSmellSense;
pub use touch::APSTouchSense;
pub use vibration::APSVibrationSense;
pub use vision::APSVisionSense;

/// A resource with the settings that every sense has, after its own. It keeps them in `settings`.
macro_rules! sense {
    ($(#[$($attribute:tt)*])* pub struct $class:ident { $($fields:tt)* } settings { $($own:tt)* } $($rest:tt)*) => {
        $crate::glue::class::resource! {
            $(#[$($attribute)*])*
            pub struct $class { $($fields)* }

            settings {
                $($own)*
                /// Multiplies this sense's readings, from 0 to 1000.
                #[export_group(name = "Belief")]
                weight: Multiplier => settings.sense.weight;
                /// Seconds after this sense's last reading before a target counts as gone, 0 or more.
                grace_time: Seconds => settings.sense.grace_time;
                /// Whether a target is Lost as soon as the grace time ends, not step by step.
                direct_cut: bool => settings.sense.direct_cut;
                /// Multiplies how fast confidence fades after this sense led, from 0 to 1000.
                decay_multiplier: Multiplier => settings.sense.decay_multiplier;
            }
            $($rest)*
        }
    };
}

/// Compiles a resource that has nothing but its `settings`.
macro_rules! compile_as_is {
    ($class:ident => $output:ty) => {
        impl $crate::api::resources::Compile for $class {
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

use {compile_as_is, sense};
