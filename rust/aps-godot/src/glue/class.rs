//! Declares a class whose settings are checked on the way in and kept in the core's own types.

use std::sync::atomic::{AtomicU64, Ordering};

use super::input::Checked;

/// The type of a setting as Godot sees it: its inspector hint, and the values that it allows.
pub trait Kind: Sized {
    /// What the class keeps.
    type Stored;
    fn accept(self, what: &str) -> Checked<Self::Stored>;
    fn show(stored: &Self::Stored) -> Self;
}

static EDITS: AtomicU64 = AtomicU64::new(0);

/// How many edits all resources have had. The tick recompiles profiles when this moves.
pub fn edit_count() -> u64 {
    EDITS.load(Ordering::Relaxed)
}

/// Differs between any two resources, and between any two states of one.
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Stamp(u64);

impl Default for Stamp {
    fn default() -> Self {
        Self(EDITS.fetch_add(1, Ordering::Relaxed))
    }
}

/// Declares a class. Each line of `settings` is `name: Kind => field.path;` and becomes an exported
/// property, whose setter checks the value, stores it there and calls the class's `changed`.
/// Methods and signals go in the trailing `impl`.
macro_rules! class {
    (
        $(#[$($attribute:tt)*])*
        pub struct $class:ident: $base:ident, $mode:ident { $($fields:tt)* }
        settings { $( $(#[$($help:tt)*])* $name:ident: $kind:ty => $($path:ident).+; )* }
        $(impl { $($items:tt)* })?
    ) => { pastey::paste! {
        #[derive(GodotClass)]
        $(#[$($attribute)*])*
        #[class(init, base = $base, $mode)]
        pub struct $class {
            $( $(#[$($help)*])* #[export] #[var(get, set)] $name: PhantomVar<$kind>, )*
            $($fields)*
            base: Base<$base>,
        }

        #[godot_api]
        impl $class {
            $(
                #[func]
                fn [<get_ $name>](&self) -> $kind {
                    $crate::glue::class::Kind::show(&self.$($path).+)
                }

                #[func]
                fn [<set_ $name>](&mut self, value: $kind) {
                    match $crate::glue::class::Kind::accept(value, "the value") {
                        Ok(value) => {
                            self.$($path).+ = value;
                            self.changed();
                        }
                        Err(problem) => $crate::glue::input::complain(
                            concat!(stringify!($class), ".", stringify!($name)),
                            &problem,
                        ),
                    }
                }
            )*
            $($($items)*)?
        }
    }};
}

/// A [`class!`] that is a resource: it stamps each edit, and emits `changed`.
macro_rules! resource {
    ($(#[$($attribute:tt)*])* pub struct $class:ident { $($fields:tt)* } $($rest:tt)*) => {
        $crate::glue::class::class! {
            $(#[$($attribute)*])*
            pub struct $class: Resource, tool {
                $($fields)*
                stamp: $crate::glue::class::Stamp,
            }
            $($rest)*
        }

        impl $class {
            fn changed(&mut self) {
                self.stamp = Default::default();
                self.base_mut().emit_changed();
            }
        }
    };
}

/// Makes `$name($via)` a Godot type that travels as `$via`, but describes itself as `$shape`.
macro_rules! wrapper {
    ($name:ty, $via:ty, $shape:expr $(, where $($bounds:tt)*)?) => {
        impl$(<$($bounds)*>)? godot::meta::GodotConvert for $name {
            type Via = $via;
            fn godot_shape() -> godot::meta::shape::GodotShape {
                $shape
            }
        }

        impl$(<$($bounds)*>)? godot::meta::ToGodot for $name {
            type Pass = godot::meta::conv::ByValue;
            fn to_godot(&self) -> $via {
                Clone::clone(&self.0)
            }
        }

        impl$(<$($bounds)*>)? godot::meta::FromGodot for $name {
            fn try_from_godot(via: $via) -> Result<Self, godot::meta::error::ConvertError> {
                Ok(Self::wrap(via))
            }
        }

        impl$(<$($bounds)*>)? godot::register::property::SimpleVar for $name {}
        impl$(<$($bounds)*>)? godot::register::property::Export for $name {}
    };
}

pub(crate) use {class, resource, wrapper};
