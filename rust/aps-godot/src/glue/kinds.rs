//! The kinds of setting that are not numbers or enumerations.

use std::fmt::Debug;
use std::marker::PhantomData;

use aps_core::base::{Name, ObjectId};
use aps_core::glam::Vec3;
use godot::builtin::{AnyArray, AnyDictionary};
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::info::PropertyHint;
use godot::register::property::{Export, Var};

use super::class::{Kind, wrapper};
use super::convert::{ToCore, ToEngine, object};
use super::input::{self, Checked};
use super::numbers::{Share, hinted};
use super::pixels;

impl Kind for bool {
    type Stored = bool;
    fn accept(self, _: &str) -> Checked<bool> {
        Ok(self)
    }
    fn show(stored: &bool) -> Self {
        *stored
    }
}

impl Kind for Vector3 {
    type Stored = Vec3;
    fn accept(self, what: &str) -> Checked<Vec3> {
        input::vector(what, self)
    }
    fn show(stored: &Vec3) -> Self {
        stored.to_engine()
    }
}

/// A direction, which has no unit.
impl Kind for Vector2 {
    type Stored = Vec3;
    fn accept(self, what: &str) -> Checked<Vec3> {
        input::vector(what, self).map(|_| pixels::on_ground(self))
    }
    fn show(stored: &Vec3) -> Self {
        pixels::flatten(*stored)
    }
}

impl Kind for Color {
    type Stored = Color;
    fn accept(self, what: &str) -> Checked<Color> {
        let is_finite = [self.r, self.g, self.b, self.a].iter().all(|part| part.is_finite());
        is_finite.then_some(self).ok_or_else(|| format!("{what} must be finite, not {self}"))
    }
    fn show(stored: &Color) -> Self {
        *stored
    }
}

impl Kind for StringName {
    type Stored = Name;
    fn accept(self, _: &str) -> Checked<Name> {
        Ok(self.to_core())
    }
    fn show(stored: &Name) -> Self {
        stored.to_engine()
    }
}

fn in_metres() -> GodotShape {
    hinted(VariantType::VECTOR3, PropertyHint::NONE, "suffix:m")
}

/// An offset, in metres.
#[derive(Clone, Debug)]
pub struct Offset(Vector3);

impl Offset {
    fn wrap(offset: Vector3) -> Self {
        Self(offset)
    }
}

wrapper!(Offset, Vector3, in_metres());

impl Kind for Offset {
    type Stored = Vec3;
    fn accept(self, what: &str) -> Checked<Vec3> {
        self.0.accept(what)
    }
    fn show(stored: &Vec3) -> Self {
        Self(stored.to_engine())
    }
}

/// A box's size.
#[derive(Clone, Debug)]
pub struct Size(Vector3);

impl Size {
    fn wrap(size: Vector3) -> Self {
        Self(size)
    }
}

wrapper!(Size, Vector3, in_metres());

impl Kind for Size {
    type Stored = Vec3;
    fn accept(self, what: &str) -> Checked<Vec3> {
        size(what, self.0)
    }
    fn show(stored: &Vec3) -> Self {
        Self(stored.to_engine())
    }
}

/// A rectangle's size, in pixels.
#[derive(Clone, Debug)]
pub struct PixelSize(Vector2);

impl PixelSize {
    fn wrap(size: Vector2) -> Self {
        Self(size)
    }
}

wrapper!(PixelSize, Vector2, hinted(VariantType::VECTOR2, PropertyHint::NONE, "suffix:px"));

impl Kind for PixelSize {
    type Stored = Vec3;
    fn accept(self, what: &str) -> Checked<Vec3> {
        pixels::follow_settings();
        Ok(size(what, self.0)?.with_y(1.0))
    }
    fn show(stored: &Vec3) -> Self {
        Self(Vector2::new(
            pixels::rounded(stored.x) as f32,
            pixels::rounded(stored.z * pixels::squash()) as f32,
        ))
    }
}

/// The size of a grid's cells, which stays in pixels.
#[derive(Clone, Debug)]
pub struct CellSize(Vector2);

impl CellSize {
    fn wrap(size: Vector2) -> Self {
        Self(size)
    }

    pub fn checked(size: Vector2) -> Checked<Vector2> {
        Self(size).accept("cell_size")
    }
}

wrapper!(CellSize, Vector2, hinted(VariantType::VECTOR2, PropertyHint::NONE, "suffix:px"));

impl Kind for CellSize {
    type Stored = Vector2;
    fn accept(self, what: &str) -> Checked<Vector2> {
        input::vector(what, self.0)?;
        let is_usable = self.0.x.min(self.0.y) >= 0.001;
        is_usable
            .then_some(self.0)
            .ok_or_else(|| format!("{what} must be 0.001 or more on each axis, not {}", self.0))
    }
    fn show(stored: &Vector2) -> Self {
        Self(*stored)
    }
}

fn size(what: &str, value: impl ToCore<Core = Vec3> + std::fmt::Display + Copy) -> Checked<Vec3> {
    Some(input::vector(what, value)?)
        .filter(|size| size.min_element() >= 0.0)
        .ok_or_else(|| format!("{what} must not be negative, as {value} is"))
}

/// A value that Godot shows as class `T`, or as a list of `T`. It is passed as the more general
/// `V`, so that we check the class ourselves and give a clear error.
pub struct Typed<V, T>(V, PhantomData<T>);

impl<V: Clone, T> Clone for Typed<V, T> {
    fn clone(&self) -> Self {
        Self::wrap(self.0.clone())
    }
}

impl<V: Debug, T> Debug for Typed<V, T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<V, T> Typed<V, T> {
    fn wrap(value: V) -> Self {
        Self(value, PhantomData)
    }
}

/// One resource, or null.
pub type Slot<T> = Typed<Option<Gd<Resource>>, T>;

wrapper!(Slot<T>, Option<Gd<Resource>>, Option::<Gd<T>>::godot_shape(), where T: Inherits<Resource>);

impl<T: Inherits<Resource>> Kind for Slot<T> {
    type Stored = Option<Gd<T>>;
    fn accept(self, what: &str) -> Checked<Self::Stored> {
        input::optional_object(what, &self.0.to_variant())
    }
    fn show(stored: &Self::Stored) -> Self {
        Self::wrap(stored.clone().map(Gd::upcast))
    }
}

/// A resource class that is stored in lists.
pub trait Listed: GodotClass + Inherits<Resource> + Inherits<Object> {
    /// The most entries that one list may hold.
    const LIMIT: usize;
}

/// A list of resources as a class stores it. The inspector adds new entries as null.
pub type Entries<T> = Array<Option<Gd<T>>>;

/// A typed array of resources. Like the engine's own properties, it also accepts an untyped array.
pub type List<T> = Typed<AnyArray, T>;

wrapper!(List<T>, AnyArray, Entries::<T>::godot_shape(), where T: Listed);

impl<T: Listed> Kind for List<T> {
    type Stored = Entries<T>;

    fn accept(self, _: &str) -> Checked<Entries<T>> {
        check_length::<T>(self.0.len())?;
        let copy = |loose: AnyArray| {
            loose.iter_shared().map(|entry| input::optional_object("each entry", &entry)).collect()
        };
        self.0.try_cast_array().or_else(copy)
    }

    fn show(stored: &Entries<T>) -> Self {
        Self::wrap(stored.clone().upcast_any_array())
    }
}

/// Also call this on use, since `append` can grow a list past its limit without calling the setter.
pub fn check_length<T: Listed>(length: usize) -> Checked<()> {
    if length <= T::LIMIT {
        return Ok(());
    }
    Err(format!("the list holds at most {} entries, not {length}", T::LIMIT))
}

/// The entries that are used: those that are not null, up to the limit.
pub fn entries<T: Listed>(list: &Entries<T>) -> impl Iterator<Item = Gd<T>> {
    list.iter_shared().take(T::LIMIT).flatten()
}

/// Maps names to shares from 0 to 1, as a class stores them.
pub type ShareTable = Dictionary<StringName, f64>;

/// A typed dictionary of shares. Like the engine's own properties, it also accepts an untyped
/// dictionary.
#[derive(Clone, Debug)]
pub struct Shares(AnyDictionary);

impl Shares {
    fn wrap(dictionary: AnyDictionary) -> Self {
        Self(dictionary)
    }
}

wrapper!(Shares, AnyDictionary, ShareTable::godot_shape());

impl Kind for Shares {
    type Stored = ShareTable;

    fn accept(self, _: &str) -> Checked<ShareTable> {
        let mut table = ShareTable::new();
        for (key, value) in self.0.iter_shared() {
            let name: StringName = key
                .try_to_relaxed()
                .map_err(|_| format!("each key must be a name, not {}", input::describe(&key)))?;
            let share = input::number(&format!("\"{name}\""), &value)?;
            check_share(&name, share)?;
            table.set(&name, share);
        }
        Ok(table)
    }

    fn show(stored: &ShareTable) -> Self {
        Self(stored.clone().upcast_any_dictionary())
    }
}

fn check_share(name: &StringName, share: f64) -> Checked<f32> {
    Share(share).accept(&format!("\"{name}\""))
}

/// A table's valid entries. Editing the dictionary in place skips the setter, so some may be
/// invalid.
pub fn read_shares(call: &str, table: &ShareTable) -> Vec<(Name, f32)> {
    let read = |(name, share): (StringName, f64)| {
        input::or_report_error(call, || Ok(Some((name.to_core(), check_share(&name, share)?))))
    };
    table.iter_shared().filter_map(read).collect()
}

/// The names of the senses that can find a trail. Like the engine's own properties, it also accepts an
/// untyped array.
#[derive(Clone, Debug)]
pub struct TrailSenseNames(AnyArray);

impl TrailSenseNames {
    fn wrap(names: AnyArray) -> Self {
        Self(names)
    }
}

wrapper!(TrailSenseNames, AnyArray, Array::<StringName>::godot_shape());

impl Kind for TrailSenseNames {
    type Stored = Array<StringName>;

    fn accept(self, _: &str) -> Checked<Self::Stored> {
        // The inspector adds a new entry as an empty name.
        let name = |entry: Variant| {
            let name = entry.try_to_relaxed::<StringName>().ok();
            name.filter(|name| name.is_empty() || *name == "smell" || *name == "vision")
                .ok_or_else(|| format!("each entry must be &\"smell\" or &\"vision\", not {entry}"))
        };
        self.0.iter_shared().map(name).collect()
    }

    fn show(stored: &Self::Stored) -> Self {
        Self(stored.clone().upcast_any_array())
    }
}

/// A node property. Its getter is typed, but its setter takes a `Variant`, for the reason given at
/// [`input::object`].
pub struct NodeSlot<T>(pub Option<ObjectId>, PhantomData<T>);

impl<T> Clone for NodeSlot<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for NodeSlot<T> {}

impl<T> Default for NodeSlot<T> {
    fn default() -> Self {
        Self::of(None)
    }
}

impl<T> NodeSlot<T> {
    pub fn of(node: Option<ObjectId>) -> Self {
        Self(node, PhantomData)
    }
}

impl<T: Inherits<Node>> NodeSlot<T> {
    pub fn get(self) -> Option<Gd<T>> {
        self.0.and_then(object)
    }

    /// Stores the value if it is a live node or null and `thread` is `Ok`. Returns whether it was
    /// stored.
    pub fn assign(
        &mut self,
        call: impl std::fmt::Display,
        thread: Checked<()>,
        value: &Variant,
    ) -> bool {
        input::or_report_error(call, || {
            thread?;
            self.0 = input::optional_object::<T>("the value", value)?.map(|node| node.to_core());
            Ok(true)
        })
    }
}

impl<T: Inherits<Node>> GodotConvert for NodeSlot<T> {
    type Via = Option<Gd<T>>;

    fn godot_shape() -> GodotShape {
        Self::Via::godot_shape()
    }
}

impl<T: Inherits<Node>> Var for NodeSlot<T> {
    type PubType = Variant;

    fn var_get(field: &Self) -> Self::Via {
        field.get()
    }

    fn var_set(field: &mut Self, value: Self::Via) {
        field.0 = value.map(|node| node.to_core());
    }

    fn var_pub_get(field: &Self) -> Variant {
        field.get().to_variant()
    }

    fn var_pub_set(field: &mut Self, value: Variant) {
        Self::var_set(field, value.try_to().ok());
    }
}

impl<T: Inherits<Node>> Export for NodeSlot<T> {}
