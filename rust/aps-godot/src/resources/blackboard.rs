//! Reads and writes a behaviour tree's blackboard, from any addon. This may run scripts.

use aps_core::base::ActorId;
use godot::builtin::AnyDictionary;
use godot::prelude::*;

use crate::glue::input;
use crate::glue::input::Checked;

/// The accessors that behaviour-tree addons give their blackboards: has, get and set.
const STYLES: [[&str; 3]; 2] =
    [["has_var", "get_var", "set_var"], ["has_value", "get_value", "set_value"]];

pub fn check(board: &Variant) -> Checked<()> {
    if board.get_type() != VariantType::DICTIONARY {
        input::optional_object::<Object>("the value", board)
            .map_err(|problem| format!("{problem}; a Dictionary will also do"))?;
    }
    Ok(())
}

/// The name of the actor's own section, if the blackboard has sections as Beehave's has.
fn section(board: &Gd<Object>, actor: ActorId) -> Option<GString> {
    let takes = |method, count| board.get_method_argument_count(method) == count;
    (takes("set_value", 3) && takes("get_value", 3))
        .then(|| GString::from(&actor.0.cast_signed().to_string()))
}

/// An entry, or null. The actor's own section comes before the common one.
pub fn read(board: &Variant, actor: ActorId, key: &StringName) -> Variant {
    if board.get_type() == VariantType::DICTIONARY {
        return board.to::<AnyDictionary>().get(key).unwrap_or_default();
    }
    let Ok(mut object) = board.try_to::<Gd<Object>>() else { return Variant::nil() };
    if let Some(section) = section(&object, actor) {
        let own = object.try_call("get_value", vslice![*key, Variant::nil(), section]);
        let own = own.unwrap_or_default();
        // In the common section, an `APSBlackboard`'s entry may be another guard's.
        if !own.is_nil() || key.begins_with("aps_") || !object.is_instance_valid() {
            return own;
        }
    }
    let Some([has, get, _]) = STYLES.into_iter().find(|style| object.has_method(style[1])) else {
        return object.get(key);
    };
    // Some blackboards print an error when they are asked for a missing entry.
    let lacks = object.has_method(has)
        && object.try_call(has, vslice![*key]).is_ok_and(|has| !has.booleanize());
    if lacks || !object.is_instance_valid() {
        Variant::nil()
    } else {
        object.try_call(get, vslice![*key]).unwrap_or_default()
    }
}

/// Sets an entry, in the actor's own section too.
pub fn write(board: &Variant, actor: ActorId, key: &StringName, value: Variant) {
    if key.is_empty() {
        return;
    }
    if board.get_type() == VariantType::DICTIONARY {
        board.call("set", vslice![*key, value]);
    } else if let Ok(mut object) = board.try_to::<Gd<Object>>() {
        match STYLES.into_iter().find(|style| object.has_method(style[2])) {
            Some([.., set]) if object.try_call(set, vslice![*key, value]).is_err() => {
                input::print_error(
                    "APSEqsQuery.blackboard",
                    &format!("its {set} must take a name and a value"),
                );
            }
            Some(_) if object.is_instance_valid() => {
                if let Some(section) = section(&object, actor) {
                    _ = object.try_call("set_value", vslice![*key, value, section]);
                }
            }
            Some(_) => {}
            None => object.set(key, &value),
        }
    }
}
