//! Macros that declare a class whose setters check each value and store it in the core's types.

use std::sync::atomic::{AtomicU64, Ordering};

use godot::classes::ClassDb;
use godot::obj::{EngineBitfield, WithBaseField};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use smallvec::SmallVec;

use super::convert::{object, own_id};
use super::engine::callable;
use super::input::Checked;

/// The type of a setting as Godot sees it: its inspector hint, and the values that it allows.
pub trait Kind: Sized {
    /// The type that the class stores.
    type Stored;
    fn accept(self, what: &str) -> Checked<Self::Stored>;
    fn show(stored: &Self::Stored) -> Self;
}

/// A setting's name, and a function that says whether the setting has any effect.
pub type Condition<T> = (&'static str, fn(&T) -> bool);

/// A class in which some settings apply only for certain values of other settings.
pub trait Conditional: Sized + 'static {
    const CONDITIONS: &[Condition<Self>];

    fn applicable(&self) -> SmallVec<[bool; 32]> {
        Self::CONDITIONS.iter().map(|(_, applies)| applies(self)).collect()
    }

    fn hide_unused(&self, property: &mut PropertyInfo) {
        let mut unused = Self::CONDITIONS.iter().filter(|(_, applies)| !applies(self));
        if unused.any(|(name, _)| property.property_name == *name) {
            let usage = property.usage.ord() & !PropertyUsageFlags::EDITOR.ord();
            property.usage = PropertyUsageFlags::from_ord(usage);
        }
    }
}

/// Godot silently skips a misspelt property in a `.tres`, which leaves the default value by
/// mistake.
pub fn warn_if_unknown(
    resource: &impl WithBaseField<Base = Resource>,
    settings: &[&str],
    name: &StringName,
) {
    // Asking `ClassDB` takes longer than a setter does.
    let letters = GString::from(name);
    let letters = letters.chars();
    if settings.iter().any(|it| it.len() == letters.len() && it.chars().eq(letters.iter().copied()))
    {
        return;
    }
    let resource = resource.base();
    let class = resource.get_class();
    let is_known = !ClassDb::singleton().class_get_property_setter(&StringName::from(&class), name).is_empty()
        // `ClassDB` lists no setter for these two.
        || *name == "script"
        || name.begins_with("metadata/")
        // The properties of a script that failed to compile cannot be listed.
        || resource.get_script().is_some();
    if !is_known {
        godot_warn!("{class} has no setting \"{name}\", so it was skipped; check its spelling.");
    }
}

/// Whether the tick may be using an object. A resource can be loaded on any thread, and a node can
/// be set up on any thread until it enters the tree.
pub fn is_in_use(object: Gd<Object>) -> bool {
    match_class! { object,
        node @ Node => node.is_inside_tree(),
        _ @ Resource => false,
        _ => true,
    }
}

/// Keeps a resource alive while it emits signals, since a handler may drop the last reference to
/// it.
pub struct KeepAlive(Option<Gd<Resource>>);

impl KeepAlive {
    pub fn of(resource: &impl WithBaseField) -> Self {
        Self(object(own_id(resource)))
    }
}

impl Drop for KeepAlive {
    /// The resource's setter is still running, so the last reference is left to a deferred call.
    fn drop(&mut self) {
        if let Some(last) = self.0.take().filter(|resource| resource.get_reference_count() == 1) {
            callable("APS release", |_| ()).call_deferred(vslice![last]);
        }
    }
}

static EDITS: AtomicU64 = AtomicU64::new(0);

/// How many resources have been made or edited.
pub fn edit_count() -> u64 {
    EDITS.load(Ordering::Relaxed)
}

static PROFILE_EDITS: AtomicU64 = AtomicU64::new(0);

/// How many edits profiles, senses and qualities have had. The tick checks the profiles that are in
/// use when this changes.
pub fn profile_edit_count() -> u64 {
    PROFILE_EDITS.load(Ordering::Relaxed)
}

pub fn count_profile_edit() {
    PROFILE_EDITS.fetch_add(1, Ordering::Relaxed);
}

/// A version number that is unique to one resource and one edit of that resource.
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Stamp(u64);

impl Default for Stamp {
    fn default() -> Self {
        Self(EDITS.fetch_add(1, Ordering::Relaxed))
    }
}

/// Declares a class. Each line of `settings` is `name: Kind => field.path;` and becomes an exported
/// property, whose setter checks the value, stores it in that field and calls the class's
/// `changed`, or with `, then method` that method instead. Methods and signals go in the trailing
/// `impl`.
///
/// A setting that ends `, if |it| condition;` shows in the inspector only while the condition is
/// true, but is always saved. A node with such settings calls `hide_unused` from its
/// `on_validate_property`.
macro_rules! class {
    (
        $(#[$($attribute:tt)*])*
        pub struct $class:ident: $base:ident, $mode:ident { $($fields:tt)* }
        settings { $(
            $(#[$($help:tt)*])* $name:ident: $kind:ty => $($path:ident).+
                $(, then $then:ident)? $(, if $applies:expr)?;
        )* }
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
                    let value = $crate::glue::class::Kind::accept(value, "the value");
                    match self.check_thread().and(value) {
                        Ok(value) => {
                            let then = [$(Self::$then,)? Self::changed][0];
                            self.edit_then(|it| it.$($path).+ = value, then)
                        }
                        Err(problem) => $crate::glue::input::print_error(
                            format_args!("{}.{}", Self::class_id(), stringify!($name)),
                            &problem,
                        ),
                    }
                }
            )*
            $($($items)*)?
        }

        impl $crate::glue::class::Conditional for $class {
            const CONDITIONS: &[$crate::glue::class::Condition<Self>] =
                &[$($((stringify!($name), $applies),)?)*];
        }

        #[allow(dead_code, reason = "a class may have no settings")]
        impl $class {
            const SETTINGS: &[&str] = &[$(stringify!($name)),*];

            /// An object that the main thread is using may be changed only on the main thread.
            fn check_thread(&self) -> $crate::glue::input::Checked<()> {
                match $crate::glue::input::main_thread() {
                    Err(_) if !$crate::glue::class::is_in_use(self.to_gd().upcast()) => Ok(()),
                    outcome => outcome,
                }
            }

            fn edit(&mut self, change: impl FnOnce(&mut Self)) {
                self.edit_then(change, Self::changed)
            }

            /// Rebuilds the inspector only if a setting appears or disappears, since a rebuild ends
            /// a slider drag.
            fn edit_then(&mut self, change: impl FnOnce(&mut Self), then: impl FnOnce(&mut Self)) {
                use $crate::glue::class::Conditional;
                let is_resource = std::any::TypeId::of::<$base>() == std::any::TypeId::of::<Resource>();
                let _alive = is_resource.then(|| $crate::glue::class::KeepAlive::of(self));
                let before = self.applicable();
                change(self);
                then(self);
                if self.applicable() != before {
                    self.base_mut().notify_property_list_changed();
                }
            }
        }
    }};
}

/// A [`class!`] that is a resource: each edit gets a new [`Stamp`], and emits `changed`. Two options may
/// follow its name. `describe_property` has the last word on each property's `PropertyInfo`, and `on_edit`
/// is a function of this module that each edit calls.
macro_rules! resource {
    ($(#[$($attribute:tt)*])* pub struct $class:ident $(, describe_property = $describe:ident)? $(, on_edit = $on_edit:ident)? { $($fields:tt)* } $($rest:tt)*) => {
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
                $($crate::glue::class::$on_edit();)?
                self.base_mut().emit_changed();
            }
        }

        #[godot_api]
        impl IResource for $class {
            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                $crate::glue::class::Conditional::hide_unused(self, property);
                $($describe(property);)?
            }

            fn on_set(&mut self, name: StringName, _: Variant) -> bool {
                $crate::glue::class::warn_if_unknown(self, Self::SETTINGS, &name);
                false
            }
        }
    };
}

/// Makes `$name` a Godot type that is passed as `$via`, but has the type and hint of `$shape`.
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

pub(crate) use class;
pub(crate) use resource;
pub(crate) use wrapper;
