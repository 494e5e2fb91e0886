//! Checks what a game passes in. Bad input gives one error that names the call, and has no effect.

use std::cell::RefCell;
use std::fmt::Display;

use aps_core::base::limits::Refusal;
use aps_core::base::{ObjectId, limits};
use aps_core::glam::Vec3;
use godot::prelude::*;

use super::convert::{self, ToCore};
use super::presence;

/// What is wrong, and how to fix it where we can tell.
pub type Problem = String;

/// A value, or an error message.
pub type Checked<T> = Result<T, Problem>;

pub const OFF_THREAD: &str = "APS works on the main thread only; use call_deferred()";

thread_local! {
    static COLLECTED: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Prints the error for a bad call.
pub fn print_error(call: impl Display, problem: &str) {
    let error = format!("{call}: {problem}.");
    if COLLECTED
        .with_borrow_mut(|heard| heard.as_mut().map(|heard| heard.push(error.clone())))
        .is_none()
    {
        godot_error!("{error}");
    }
}

/// Returns the errors of `work` instead of printing them, for checks that run repeatedly.
pub fn collect_errors<T>(work: impl FnOnce() -> T) -> (T, Vec<String>) {
    let outer = COLLECTED.replace(Some(Vec::new()));
    (work(), COLLECTED.replace(outer).unwrap_or_default())
}

pub fn refused(refusal: Refusal) -> Problem {
    refusal.to_string()
}

/// Runs the body of a public method. On failure, prints an error and returns the default value.
pub fn or_report_error<T: Default>(call: impl Display, body: impl FnOnce() -> Checked<T>) -> T {
    body().unwrap_or_else(|problem| {
        print_error(call, &problem);
        T::default()
    })
}

/// Prints a lasting error once, not on every tick.
#[derive(Default)]
pub struct ErrorOnce {
    is_standing: bool,
}

impl ErrorOnce {
    pub fn check<T>(&mut self, call: impl FnOnce() -> String, result: Checked<T>) -> Option<T> {
        let was_standing = std::mem::replace(&mut self.is_standing, result.is_err());
        if let (Err(problem), false) = (&result, was_standing) {
            print_error(call(), problem);
        }
        result.ok()
    }
}

/// A live object of class `T`.
///
/// Methods take nodes as `Variant`: for a typed parameter, typed GDScript passes a freed node as a
/// dangling pointer, which no check could catch.
pub fn object<T: GodotClass>(what: &str, value: &Variant) -> Checked<Gd<T>> {
    optional_object(what, value)?
        .ok_or_else(|| format!("{what} is null; pass {}", one(T::class_id())))
}

/// A live object of class `T`, or `None` for null.
pub fn optional_object<T: GodotClass>(what: &str, value: &Variant) -> Checked<Option<Gd<T>>> {
    if let Some(object) = as_object(value) {
        Ok(Some(object))
    } else if is_null(value) {
        Ok(None)
    } else if value.get_type() == VariantType::OBJECT && !value.booleanize() {
        Err(format!("{what} has been freed; check it with is_instance_valid() first"))
    } else {
        Err(format!("{what} must be {}, not {}", one(T::class_id()), describe(value)))
    }
}

/// The value, if it is a live object of class `T`.
pub fn as_object<T: GodotClass>(value: &Variant) -> Option<Gd<T>> {
    let id = id_in(value)?;
    convert::object(id).inspect(|_| presence::vouch_for(id))
}

/// The id of the object in a value, which may have been freed.
pub fn id_in(value: &Variant) -> Option<ObjectId> {
    Some(ObjectId(value.object_id_unchecked()?.to_i64().cast_unsigned()))
}

/// Whether the value is null, as opposed to freed.
pub fn is_null(value: &Variant) -> bool {
    value.is_nil()
        || (value.get_type() == VariantType::OBJECT && value.object_id_unchecked().is_none())
}

/// A position or direction that is finite, and small enough not to overflow in calculations.
pub fn vector(what: impl Display, value: impl ToCore<Core = Vec3> + Display) -> Checked<Vec3> {
    let vector = value.to_core();
    if vector.is_finite() && vector.abs().max_element() <= limits::COORDINATE {
        Ok(vector)
    } else {
        Err(format!(
            "{what} must be finite and within {:e} of zero, not {value}",
            limits::COORDINATE
        ))
    }
}

/// An int or a float, as a float.
pub fn number(what: &str, value: &Variant) -> Checked<f64> {
    match value.get_type() {
        VariantType::FLOAT => Ok(value.to()),
        VariantType::INT => Ok(value.to::<i64>() as f64),
        _ => Err(format!("{what} must be a number, not {}", describe(value))),
    }
}

/// Fails on any thread but the main thread.
pub fn main_thread() -> Checked<()> {
    godot::sys::is_main_thread().then_some(()).ok_or_else(|| OFF_THREAD.into())
}

/// A class's name, after "a" or "an".
pub fn one(class: impl Display) -> String {
    let class = class.to_string();
    format!("{} {class}", if class.starts_with(['A', 'E', 'I', 'O']) { "an" } else { "a" })
}

/// A value's type, for a message.
pub fn describe(value: &Variant) -> String {
    match value.try_to::<Gd<Object>>() {
        Ok(object) => one(object.get_class()),
        Err(_) if value.is_nil() => "null".into(),
        Err(_) => {
            format!("a value of type {}", godot::global::type_string(value.get_type().ord().into()))
        }
    }
}

/// An optional argument that takes a node, as a `Variant` for the reason given at [`object`].
#[derive(Clone, Debug, Default)]
pub struct OptionalNode(pub Variant);

impl GodotConvert for OptionalNode {
    type Via = Variant;

    fn godot_shape() -> godot::meta::shape::GodotShape {
        Variant::godot_shape()
    }
}

impl ToGodot for OptionalNode {
    type Pass = godot::meta::conv::ByValue;

    fn to_godot(&self) -> Variant {
        self.0.clone()
    }
}

impl FromGodot for OptionalNode {
    fn try_from_godot(value: Variant) -> Result<Self, ConvertError> {
        Ok(Self(value))
    }
}

// SAFETY: only the default, which is null, is shared between calls.
unsafe impl godot::meta::GodotImmutable for OptionalNode {}
