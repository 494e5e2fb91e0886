//! `APSCustomSense`.

use aps_core::base::limits;
use aps_core::senses::custom::CustomSettings;
use godot::prelude::*;

use super::{compile_as_is, sense};
use crate::glue::class::{Kind, Stamp};
use crate::glue::dimension::Dimension;
use crate::glue::input;
use crate::glue::input::{Checked, print_error};
use crate::glue::kinds::Listed;
use crate::glue::numbers::*;
use crate::nodes::{three_d, two_d};

sense! {
    /// A sense of your own. Extend it, set `sense_name`, and override `_evaluate`, or `_evaluate_2d` in 2D.
    ///
    /// Put it in a profile's `custom_senses`. It combines with other senses, is dulled by pain and
    /// loses targets like any built-in sense.
    pub struct APSCustomSense {
        settings: CustomSettings,
        /// The stamp at the last bad result of `_evaluate`, so that the error is not printed for
        /// every target.
        blamed: Option<Stamp>,
    }

    settings {
        /// This sense's name in signals, pains and `explain`. No two senses of a profile may share
        /// a name.
        sense_name: StringName => settings.sense_name;
        /// The sense is evaluated for each target within this many metres, 0 or more.
        max_range: Metres => settings.sense.max_range;
        /// Seconds between readings, 0 or more.
        interval: Seconds => settings.sense.interval;
        /// How fast confidence rises toward a reading, per second, 0 or more.
        rise_rate: Rate => settings.sense.rise_rate;
    }

    impl {
        /// Returns how strongly `perception` senses `target`, usually from 0 to 1, and at most
        /// 1000. It is called during the physics tick, so it may cast rays, and it must not
        /// `await`.
        #[func(virtual, gd_self)]
        fn evaluate(_this: Gd<Self>, perception: Gd<three_d::APSPerception>, target: Gd<Node3D>) -> Variant {
            let _ = (perception, target);
            Variant::nil()
        }

        /// Returns how strongly a 2D `perception` senses `target`, as `_evaluate` does in 3D. Positions are
        /// in pixels and `max_range` is in metres, so multiply it by `APS.get_pixels_per_metre`.
        #[func(virtual, gd_self)]
        fn evaluate_2d(_this: Gd<Self>, perception: Gd<two_d::APSPerception>, target: Gd<Node2D>) -> Variant {
            let _ = (perception, target);
            Variant::nil()
        }
    }
}

compile_as_is!(APSCustomSense => CustomSettings);

impl Listed for APSCustomSense {
    const LIMIT: usize = limits::CUSTOM_SENSES;
}

impl APSCustomSense {
    /// Runs the script. A bad result reads as 0.
    pub fn ask(
        mut this: Gd<Self>,
        perception: &Gd<Node>,
        target: &Gd<Node>,
        dimension: Dimension,
    ) -> f32 {
        let method = dimension.choose("_evaluate_2d", "_evaluate");
        Self::run_script(&mut this, method, vslice![*perception, *target]).unwrap_or_else(
            |problem| {
                let mut sense = this.bind_mut();
                let stamp = sense.stamp;
                if sense.blamed.replace(stamp) != Some(stamp) {
                    print_error(
                        format!("APSCustomSense.{method} of \"{}\"", sense.settings.sense_name),
                        &problem,
                    );
                }
                0.0
            },
        )
    }

    fn run_script(this: &mut Gd<Self>, method: &str, arguments: &[Variant]) -> Checked<f32> {
        let result = this.upcast_mut::<Object>().try_call(method, arguments);
        let result =
            result.map_err(|_| format!("its script must define {method}(perception, target)"))?;
        Multiplier(input::number("the result", &result)?).accept("the result")
    }
}
