//! Registers named enums on `APS`. gdext has no public API for this yet, so its version is pinned.

use godot::meta::shape::{EnumeratorShape, GodotShape};
use godot::prelude::*;
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};

/// An enumeration as Godot sees it. Each constant's value is its index.
pub struct Enumeration {
    pub name: &'static str,
    pub prefix: &'static str,
    /// Each constant's name without the prefix, and its help.
    pub constants: &'static [(&'static str, &'static str)],
}

impl Enumeration {
    fn names(&self) -> impl Iterator<Item = String> {
        self.constants.iter().map(|(name, _)| format!("{}_{name}", self.prefix))
    }

    pub fn register(&self, class: godot::meta::ClassId) {
        let enumerators = self
            .names()
            .zip(0i64..)
            .map(|(name, value)| IntegerConstant::new(&name, value))
            .collect();
        ExportConstant::new(class, ConstantKind::Enum { name: self.name.into(), enumerators })
            .register();
    }

    pub fn shape(&self) -> GodotShape {
        let label = |(value, (name, _)): (i64, &(&str, &str))| EnumeratorShape {
            name: GString::from(*name).capitalize().to_string().into(),
            value: Some(value),
        };
        GodotShape::Enum {
            variant_type: VariantType::INT,
            enumerators: (0..).zip(self.constants).map(label).collect(),
            godot_name: Some(format!("APS.{}", self.name).into()),
            is_bitfield: false,
        }
    }

    /// The constants' F1 help.
    #[cfg(not(target_family = "wasm"))]
    pub fn help_xml(&self) -> impl Iterator<Item = String> {
        self.names().zip(self.constants).enumerate().map(|(value, (name, (_, help)))| {
            format!(r#"<constant name="{name}" value="{value}">{help}</constant>"#)
        })
    }

    pub fn refusal(&self, what: &str, value: i64) -> String {
        format!("{what} must be one of the APS.{}_* constants, not {value}", self.prefix)
    }
}

/// Declares enumerations. Each constant is `NAME = core value, "help";`. Games store the values, so
/// new constants go at the end.
macro_rules! enumerations {
    ($( $name:ident($core:ty) $prefix:ident { $($constant:ident = $value:expr, $help:literal;)* } )*) => {
        pub const ENUMERATIONS: &[&$crate::glue::enums::Enumeration] = &[$(&$name::ENUMERATION),*];
        $(
            #[derive(Clone, Copy, Debug, Default)]
            pub struct $name(pub i64);

            impl $name {
                const VALUES: &[$core] = &[$($value),*];
                const ENUMERATION: $crate::glue::enums::Enumeration = $crate::glue::enums::Enumeration {
                    name: stringify!($name),
                    prefix: stringify!($prefix),
                    constants: &[$((stringify!($constant), $help)),*],
                };

                fn wrap(value: i64) -> Self {
                    Self(value)
                }
            }

            $crate::glue::class::wrapper!($name, i64, Self::ENUMERATION.shape());

            // SAFETY: it holds only a number.
            unsafe impl godot::meta::GodotImmutable for $name {}

            impl From<$core> for $name {
                fn from(value: $core) -> Self {
                    Self(Self::VALUES.iter().position(|listed| *listed == value).unwrap_or_default() as i64)
                }
            }

            impl $crate::glue::class::Kind for $name {
                type Stored = $core;

                fn accept(self, what: &str) -> $crate::glue::input::Checked<$core> {
                    let value = usize::try_from(self.0).ok().and_then(|index| Self::VALUES.get(index));
                    value.copied().ok_or_else(|| Self::ENUMERATION.refusal(what, self.0))
                }

                fn show(stored: &$core) -> Self {
                    Self::from(*stored)
                }
            }
        )*
    };
}

pub(crate) use enumerations;
