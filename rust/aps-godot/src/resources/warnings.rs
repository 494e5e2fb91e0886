//! The checks for configuration warnings that need the engine. Checks on plain data are in the
//! core.

use godot::classes::Script;
use godot::prelude::*;

use crate::glue::kinds::{Entries, Listed};

/// The entries that are used, each with its index in the inspector.
pub fn numbered<T: Listed>(list: &Entries<T>) -> impl Iterator<Item = (usize, Gd<T>)> {
    list.iter_shared().take(T::LIMIT).enumerate().filter_map(|(index, entry)| Some((index, entry?)))
}

/// A warning for each entry that was added to a list and left empty.
pub fn gaps<T: Listed>(name: &str, list: &Entries<T>) -> impl Iterator<Item = String> {
    let empty = list.iter_shared().enumerate().filter(|(_, entry)| entry.is_none());
    empty.map(move |(index, _)| format!("Entry {index} of {name} is empty. Fill it, or remove it."))
}

/// A resource's script, and then its base scripts.
pub fn scripts(resource: &Gd<Resource>) -> impl Iterator<Item = Gd<Script>> + use<> {
    std::iter::successors(resource.get_script(), |script| script.get_base_script())
}

pub fn script_mentions(resource: &Gd<Resource>, word: &str) -> bool {
    scripts(resource).any(|script| script.get_source_code().contains(word))
}

/// Checks that a custom sense, test or generator has a script that defines its method.
pub fn hook(what: &str, resource: &Gd<Resource>, method: &str) -> Option<String> {
    let Some(script) = resource.get_script() else {
        let class = resource.get_class();
        return Some(format!(
            "{what} has no script. Attach one that extends {class} and defines {method}()."
        ));
    };
    let methods = script.get_script_method_list();
    let is_defined = methods
        .iter_shared()
        .any(|entry| entry.get_or_nil("name").to_string().trim_end_matches("_2d") == method);
    (!is_defined)
        .then(|| format!("{what} has a script that does not define {method}(). Add that function, or {method}_2d() in 2D."))
}

/// Whether the editor will not run this resource's script.
pub fn is_non_tool(resource: &Gd<Resource>) -> bool {
    resource.get_script().is_some_and(|script| !script.is_tool())
}
