//! The kinds of field that a save is made of. Each kind checks its value on load, since a save may
//! have been edited.

mod forms;

use std::sync::Arc;

pub(crate) use forms::*;
use glam::{Quat, Vec3};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::sense::Sense;
use crate::base::{Era, Name, ObjectId, SpaceId, limits};

/// How the host gives objects names that stay valid from one run of the game to the next.
pub trait ObjectNames {
    /// An object's persistent name, or `None` if the object has no name or was freed.
    fn name_of(&self, object: ObjectId) -> Option<String>;

    /// The object with this name, and its world.
    fn find(&self, name: &str) -> Option<(ObjectId, SpaceId)>;

    /// An object that is in this world, and has a name.
    fn object_in(&self, _space: SpaceId) -> Option<ObjectId> {
        None
    }
}

/// The saved form of a `T`.
pub(crate) trait Field<T>: Sized {
    fn capture(value: &T, saving: &mut Saving) -> Self;
    fn restore(self, loading: &mut Loading) -> Result<T, Fault>;
}

/// Why a field cannot be restored.
pub(crate) enum Fault {
    /// The field names a missing object. The nearest enclosing list skips the entry, or the nearest
    /// enclosing option becomes `None`.
    Missing(u32),
    Invalid(&'static str),
}

/// Collects the objects that a save refers to, so that each object is named once.
pub(crate) struct Saving<'a> {
    names: &'a dyn ObjectNames,
    objects: IndexSet<ObjectId, FxBuildHasher>,
}

impl<'a> Saving<'a> {
    pub fn new(names: &'a dyn ObjectNames) -> Self {
        Self { names, objects: IndexSet::default() }
    }

    /// Returns the objects' names. An object with no name gets an empty string.
    pub fn finish(self) -> Vec<String> {
        self.objects
            .into_iter()
            .map(|object| self.names.name_of(object).unwrap_or_default())
            .collect()
    }
}

/// Finds the objects that a save refers to, by their names.
pub(crate) struct Loading<'a> {
    pub era: Era,
    saved: &'a [String],
    names: &'a dyn ObjectNames,
    found: IndexMap<u32, Option<(ObjectId, SpaceId)>, FxBuildHasher>,
    skipped: IndexSet<u32, FxBuildHasher>,
}

impl<'a> Loading<'a> {
    pub fn new(saved: &'a [String], names: &'a dyn ObjectNames, era: Era) -> Self {
        Self { era, saved, names, found: IndexMap::default(), skipped: IndexSet::default() }
    }

    /// The names whose entries were skipped, except objects that had no name when they were saved.
    pub fn missing(&self) -> impl Iterator<Item = String> {
        self.skipped
            .iter()
            .map(|&index| self.saved[index as usize].clone())
            .filter(|name| !name.is_empty())
    }

    fn find(&mut self, index: u32) -> Result<(ObjectId, SpaceId), Fault> {
        let name = self.saved.get(index as usize).ok_or(Fault::Invalid("object"))?;
        let found = self
            .found
            .entry(index)
            .or_insert_with(|| self.names.find(name).filter(|_| !name.is_empty()));
        found.ok_or(Fault::Missing(index))
    }
}

/// An index into the save's names.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Object(u32);

impl Object {
    pub fn space(self, loading: &mut Loading) -> Result<SpaceId, Fault> {
        Ok(loading.find(self.0)?.1)
    }
}

impl Field<ObjectId> for Object {
    fn capture(object: &ObjectId, saving: &mut Saving) -> Self {
        Self(saving.objects.insert_full(*object).0 as u32)
    }

    fn restore(self, loading: &mut Loading) -> Result<ObjectId, Fault> {
        Ok(loading.find(self.0)?.0)
    }
}

/// A world has no persistent name, so it is saved as an object that is in it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Space(Option<Object>);

impl Field<Option<SpaceId>> for Space {
    fn capture(space: &Option<SpaceId>, saving: &mut Saving) -> Self {
        Self(Field::capture(&space.and_then(|it| saving.names.object_in(it)), saving))
    }

    fn restore(self, loading: &mut Loading) -> Result<Option<SpaceId>, Fault> {
        self.0.map(|object| object.space(loading)).transpose()
    }
}

/// A value with the era that it was made in. What is loaded belongs to the era of the load.
#[derive(Serialize, Deserialize)]
pub(crate) struct Dated<F>(F);

impl<T, F: Field<T>> Field<(Era, T)> for Dated<F> {
    fn capture((_, value): &(Era, T), saving: &mut Saving) -> Self {
        Self(F::capture(value, saving))
    }

    fn restore(self, loading: &mut Loading) -> Result<(Era, T), Fault> {
        Ok((loading.era, self.0.restore(loading)?))
    }
}

/// Each line has a kind of field, its stored type, its value type, its name in errors, and the
/// functions that save and load it.
macro_rules! leaves {
    ($( $name:ident($stored:ty) for $value:ty, $what:literal: $capture:expr, $restore:expr; )*) => { $(
        #[derive(Default, Serialize, Deserialize)]
        pub(crate) struct $name($stored);

        impl Field<$value> for $name {
            fn capture(value: &$value, _: &mut Saving) -> Self {
                let capture: fn(&$value) -> $stored = $capture;
                Self(capture(value))
            }

            fn restore(self, _: &mut Loading) -> Result<$value, Fault> {
                let restore: fn($stored) -> Option<$value> = $restore;
                restore(self.0).ok_or(Fault::Invalid($what))
            }
        }
    )* };
}

/// Far beyond any value reached in play, and small enough that sums and squares stay finite.
const VAST: f32 = 1e18;

leaves! {
    Nothing(()) for (), "state": |()| (), Some;
    Flag(bool) for bool, "flag": |flag| *flag, Some;
    Count(u32) for u32, "count": |count| *count, Some;
    Share(f32) for f32, "share": |share| *share, |share| (0.0..=1.0).contains(&share).then_some(share);
    Amount(f32) for f32, "amount": |amount| amount.min(VAST), |amount| (0.0..=VAST).contains(&amount).then_some(amount);
    Signed(f32) for f32, "height": |height| *height, |height| (height.abs() <= VAST).then_some(height);
    Number(f64) for f64, "number": |number| *number, |number| number.is_finite().then_some(number);
    Instant(f64) for f64, "time": |time| *time, |time| (time.abs() <= 1e10).then_some(time);
    Text(String) for Name, "name": Name::to_string, |text| Some(text.into());
    SenseName(String) for Sense, "sense": |sense| sense.name().into(), |name| Some(Sense::named(&name));
    Vector([f32; 3]) for Vec3, "position": |vector| vector.to_array(), |array| {
        array.iter().all(|part| part.abs() <= limits::COORDINATE * 1e3).then(|| array.into())
    };
    Rotation([f32; 4]) for Quat, "rotation": |rotation| rotation.to_array(), |array| {
        Some(Quat::from_array(array)).filter(|rotation| rotation.is_normalized())
    };
}

impl<T, F: Field<T>> Field<Option<T>> for Option<F> {
    fn capture(value: &Option<T>, saving: &mut Saving) -> Self {
        value.as_ref().map(|value| F::capture(value, saving))
    }

    fn restore(self, loading: &mut Loading) -> Result<Option<T>, Fault> {
        match self.map(|field| field.restore(loading)).transpose() {
            Err(Fault::Missing(_)) => Ok(None),
            other => other,
        }
    }
}

impl<A, B, F: Field<A>, G: Field<B>> Field<(A, B)> for (F, G) {
    fn capture(value: &(A, B), saving: &mut Saving) -> Self {
        (F::capture(&value.0, saving), G::capture(&value.1, saving))
    }

    fn restore(self, loading: &mut Loading) -> Result<(A, B), Fault> {
        Ok((self.0.restore(loading)?, self.1.restore(loading)?))
    }
}

/// A value that is in an `Arc` at runtime. Each reference is saved as a full copy.
#[derive(Serialize, Deserialize)]
pub(crate) struct Shared<F>(F);

impl<T, F: Field<T>> Field<Arc<T>> for Shared<F> {
    fn capture(value: &Arc<T>, saving: &mut Saving) -> Self {
        Self(F::capture(value, saving))
    }

    fn restore(self, loading: &mut Loading) -> Result<Arc<T>, Fault> {
        self.0.restore(loading).map(Arc::new)
    }
}

/// A value that is in a `Box` at runtime.
#[derive(Serialize, Deserialize)]
pub(crate) struct Boxed<F>(F);

impl<T, F: Field<T>> Field<Box<T>> for Boxed<F> {
    fn capture(value: &Box<T>, saving: &mut Saving) -> Self {
        Self(F::capture(value, saving))
    }

    fn restore(self, loading: &mut Loading) -> Result<Box<T>, Fault> {
        self.0.restore(loading).map(Box::new)
    }
}

/// A list of at most `LIMIT` entries.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedList<F, const LIMIT: usize = { usize::MAX }>(Vec<F>);

impl<F, const LIMIT: usize> Default for SavedList<F, LIMIT> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<C, F, const LIMIT: usize> Field<C> for SavedList<F, LIMIT>
where
    C: IntoIterator + FromIterator<C::Item> + Clone,
    F: Field<C::Item>,
{
    fn capture(values: &C, saving: &mut Saving) -> Self {
        Self(values.clone().into_iter().map(|value| F::capture(&value, saving)).collect())
    }

    fn restore(self, loading: &mut Loading) -> Result<C, Fault> {
        if self.0.len() > LIMIT {
            return Err(Fault::Invalid("number of entries"));
        }
        let restore = |field: F| match field.restore(loading) {
            Err(Fault::Missing(index)) => {
                loading.skipped.insert(index);
                None
            }
            other => Some(other),
        };
        self.0.into_iter().filter_map(restore).collect()
    }
}

/// Declares the saved form of each struct, field by field. A field that is added to the struct
/// and not here stops the build.
macro_rules! records {
    ($( $saved:ident for $value:ty { $( $(#[$attribute:meta])* $field:ident: $kind:ty ),* $(,)? } )*) => { $(
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(crate) struct $saved { $( $(#[$attribute])* $field: $kind ),* }

        impl Field<$value> for $saved {
            fn capture(value: &$value, saving: &mut Saving) -> Self {
                Self { $( $field: Field::capture(&value.$field, saving) ),* }
            }

            fn restore(self, loading: &mut Loading) -> Result<$value, Fault> {
                type Value = $value;
                Ok(Value { $( $field: self.$field.restore(loading)? ),* })
            }
        }
    )* };
}

/// Declares the saved form of each enum. Variants are saved by name.
macro_rules! choices {
    ($( $saved:ident for $value:ident { $( $variant:ident $(( $($part:ident: $kind:ty),* ))? ),* $(,)? } )*) => { $(
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(crate) enum $saved { $( $variant $(( $($kind),* ))? ),* }

        impl Field<$value> for $saved {
            fn capture(value: &$value, _saving: &mut Saving) -> Self {
                match value {
                    $( $value::$variant $(( $($part),* ))? => Self::$variant $(( $(Field::capture($part, _saving)),* ))? ),*
                }
            }

            fn restore(self, _loading: &mut Loading) -> Result<$value, Fault> {
                Ok(match self {
                    $( Self::$variant $(( $($part),* ))? => $value::$variant $(( $($part.restore(_loading)?),* ))? ),*
                })
            }
        }
    )* };
}

pub(crate) use choices;
pub(crate) use records;
