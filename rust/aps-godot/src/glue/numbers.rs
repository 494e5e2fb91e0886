//! The kinds of number that settings and arguments come in, each with its unit and range.

use std::fmt::Display;
use std::ops::RangeInclusive;

use aps_core::base::limits;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::info::{ParamMetadata, PropertyHint, PropertyHintInfo, PropertyUsageFlags};

use super::class::{Kind, wrapper};
use super::input::Checked;
use super::pixels;

/// The real upper limit of an "or more" range, so that products of settings stay finite.
const HUGE: f64 = 1e6;

/// Damage is in the game's own units, and some games count in billions.
const HUGE_AMOUNT: f64 = 1e12;

pub(super) fn hinted(variant_type: VariantType, hint: PropertyHint, text: &str) -> GodotShape {
    GodotShape::Custom {
        variant_type,
        var_hint: PropertyHintInfo::none(),
        export_hint: PropertyHintInfo { hint, hint_string: text.into() },
        class_name: None,
        usage_flags: PropertyUsageFlags::NONE,
        metadata: ParamMetadata::NONE,
    }
}

fn within<T: PartialOrd + Display>(value: T, range: RangeInclusive<T>, what: &str) -> Checked<T> {
    match range.contains(&value) {
        true => Ok(value),
        false => {
            Err(format!("{what} must be from {} to {}, not {value}", range.start(), range.end()))
        }
    }
}

/// Each line is a kind, the range that it allows, and the inspector's slider.
macro_rules! numbers {
    ($via:ty as $stored:ty, $variant:ident, $show:expr; $($name:ident: $range:expr, $hint:ident $slider:literal;)*) => { $(
        #[derive(Clone, Copy, Debug)]
        pub struct $name(pub $via);

        impl $name {
            fn wrap(value: $via) -> Self {
                Self(value)
            }
        }

        wrapper!($name, $via, hinted(VariantType::$variant, PropertyHint::$hint, $slider));

        impl Kind for $name {
            type Stored = $stored;

            fn accept(self, what: &str) -> Checked<$stored> {
                Ok(within(self.0, $range, what)? as $stored)
            }

            fn show(stored: &$stored) -> Self {
                Self($show(*stored))
            }
        }
    )* };
}

/// Converts through the shortest decimal string, so that a game that sets 0.15 reads back 0.15.
fn widen(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}

numbers! {
    f64 as f32, FLOAT, widen;
    Metres: 0.0..=HUGE, RANGE "0,100,0.01,or_greater,suffix:m";
    SignedMetres: -HUGE..=HUGE, RANGE "-3,3,0.01,or_less,or_greater,suffix:m";
    Speed: 0.0..=HUGE, RANGE "0,20,0.01,or_greater,suffix:m/s";
    Seconds: 0.0..=HUGE, RANGE "0,30,0.01,or_greater,suffix:s";
    RecordedSeconds: 0.25..=limits::RECORDED_SECONDS, RANGE "1,600,1,suffix:s";
    SecondsOrForever: -HUGE..=HUGE, RANGE "-1,30,0.01,or_greater,suffix:s";
    Rate: 0.0..=HUGE, RANGE "0,10,0.01,or_greater,suffix:/s";
    Degrees: 0.0..=180.0, RANGE "0,180,0.1,degrees";
    TurnRate: 0.0..=HUGE, RANGE "0,720,1,or_greater,suffix:°/s";
    Share: 0.0..=1.0, RANGE "0,1,0.01";
    ShareOrUnset: -1.0..=1.0, RANGE "-1,1,0.01";
    Threshold: 0.001..=1.0, RANGE "0.01,1,0.01";
    Amount: 0.0..=HUGE_AMOUNT, RANGE "0,100,0.01,or_greater";
    Divisor: 0.001..=1000.0, RANGE "0.01,5,0.01,or_greater";
    Spacing: 0.01..=HUGE, RANGE "0.1,10,0.01,or_greater,suffix:m";
    Difficulty: 0.25..=4.0, RANGE "0.25,4,0.01";
    Percent: 0.0..=100.0, RANGE "0,100,0.1,suffix:%";
    Multiplier: 0.0..=1000.0, RANGE "0,5,0.01,or_greater";
}

numbers! {
    i64 as u32, INT, i64::from;
    // Negative masks are allowed, so that `~2` can mean all layers but the second.
    Layers: -(1 << 32)..=i64::from(u32::MAX), LAYERS_3D_PHYSICS "";
    NavigationLayers: -(1 << 32)..=i64::from(u32::MAX), LAYERS_3D_NAVIGATION "";
    FlatNavigationLayers: -(1 << 32)..=i64::from(u32::MAX), LAYERS_2D_NAVIGATION "";
    CandidateCount: 1..=limits::CANDIDATES as i64, RANGE "1,1024,1,or_greater";
    Work: 0..=i64::from(u32::MAX), RANGE "0,20000,1,or_greater";
    Count: 0..=i64::from(u32::MAX), RANGE "0,20,1,or_greater";
    Categories: 0..=31, FLAGS "Enemy,Friendly,Animal,Environment,Custom";
    BeliefCount: 1..=limits::BELIEFS as i64, RANGE "1,256";
    MemoryCount: 1..=limits::MEMORIES as i64, RANGE "1,1024";
    SampleCount: 1..=limits::SAMPLES as i64, RANGE "1,32";
    PointCount: 0..=limits::SAMPLES as i64, RANGE "0,32";
    DefaultPointCount: 1..=5, RANGE "1,5";
}

numbers! {
    i64 as i32, INT, i64::from;
    CandidateIndex: -1..=limits::CANDIDATES as i64 - 1, RANGE "-1,255,1,or_greater";
    Priority: -1000..=1000, RANGE "-1000,1000";
}

/// Each line is a kind that a 2D node shows in pixels and stores in metres, its least value, and the
/// inspector's slider.
macro_rules! pixel_numbers {
    ($($name:ident: $least:literal, $slider:literal;)*) => { $(
        #[derive(Clone, Copy, Debug)]
        pub struct $name(pub f64);

        impl $name {
            fn wrap(value: f64) -> Self {
                Self(value)
            }
        }

        wrapper!($name, f64, hinted(VariantType::FLOAT, PropertyHint::RANGE, $slider));

        impl Kind for $name {
            type Stored = f32;

            fn accept(self, what: &str) -> Checked<f32> {
                pixels::follow_settings();
                Ok((within(self.0, $least..=HUGE, what)? / f64::from(pixels::per_metre())).min(HUGE) as f32)
            }

            fn show(metres: &f32) -> Self {
                Self(pixels::rounded(*metres))
            }
        }
    )* };
}

pixel_numbers! {
    Pixels: 0.0, "0,2000,0.1,or_greater,suffix:px";
    PixelSpacing: 1.0, "1,256,0.1,or_greater,suffix:px";
    PixelSpeed: 0.0, "0,1000,0.1,or_greater,suffix:px/s";
}
