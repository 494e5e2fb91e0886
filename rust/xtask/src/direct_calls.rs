//! Holds the binding's table of direct engine calls against the API of each supported Godot. A
//! wrong hash would fail only when its method is first called, and a wrong type corrupts memory.

use gdextension_api::{version_4_5, version_4_6, version_4_7};
use serde_json::Value;

use crate::{checkout, files};

const TABLE: &str = "rust/aps-godot/src/glue/direct/table.rs";

/// A line of the table. Its types have no spaces, and `result` is empty if there is none.
struct Call {
    class: String,
    name: String,
    arguments: Vec<String>,
    result: String,
    hash: u64,
}

/// Reads every use of `methods!`. Panics on what it cannot read, so that no line goes unchecked.
fn calls(source: &str) -> Vec<Call> {
    let code: Vec<_> = source.lines().filter_map(|line| line.split("//").next()).collect();
    let code = code.join("\n");
    let mut calls = Vec::new();
    for table in code.split("methods! {").skip(1) {
        let blocks = table.split('}').take_while(|block| !block.trim().is_empty());
        for block in blocks {
            let (heading, lines) = block.split_once('{').expect(block);
            let class = heading.split_whitespace().next().expect(block);
            for line in lines.split(';').map(str::trim).filter(|line| !line.is_empty()) {
                calls.push(call(class, line).unwrap_or_else(|| panic!("cannot read `{line}`")));
            }
        }
    }
    calls
}

fn call(class: &str, line: &str) -> Option<Call> {
    let line: String = line.strip_prefix("fn ")?.split_whitespace().collect();
    let (signature, hash) = line.rsplit_once('=')?;
    let (name, rest) = signature.split_once('(')?;
    let (arguments, result) = rest.split_once(')')?;
    // A type may hold commas, so each runs from its colon to the comma before the next name.
    let arguments = format!("{arguments},");
    let types = arguments.split(':').skip(1).map(|it| Some(it.rsplit_once(',')?.0.to_owned()));
    Some(Call {
        class: class.into(),
        name: name.into(),
        arguments: types.collect::<Option<_>>()?,
        result: result.trim_start_matches("->").into(),
        hash: hash.replace('_', "").parse().ok()?,
    })
}

/// Whether a type of the table has the layout of one in the engine's API.
fn is_same(ours: &str, theirs: &str) -> bool {
    let object = ours.split_once("Direct<'_,").map(|it| it.1.trim_end_matches('>'));
    match (object.unwrap_or(ours).trim_start_matches('&'), theirs) {
        ("i64", _) => theirs == "int" || theirs.starts_with("enum::"),
        ("u64", _) => matches!(theirs, "RID" | "int") || theirs.starts_with("bitfield::"),
        ("f64", "float") | ("Rid", "RID") | ("GString", "String") | ("Aabb", "AABB") => true,
        ("Address", "Object") => true,
        (ours, _) => ours == theirs,
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn named<'a>(entries: &'a Value, name: &str) -> Option<&'a Value> {
    list(entries).iter().find(|entry| entry["name"] == name)
}

fn type_of(value: &Value) -> &str {
    value["type"].as_str().unwrap_or_default()
}

fn problem(call: &Call, api: &Value) -> Option<String> {
    let class = named(&api["classes"], &call.class);
    let Some(method) = class.and_then(|class| named(&class["methods"], &call.name)) else {
        return Some("does not exist".into());
    };
    if method["hash"] != call.hash {
        // The engine keeps the older signature for that hash, and the older API checks its types.
        let is_kept = list(&method["hash_compatibility"]).contains(&call.hash.into());
        return (!is_kept).then(|| format!("has the hash {}", method["hash"]));
    }
    let arguments: Vec<_> = list(&method["arguments"]).iter().map(type_of).collect();
    let result = type_of(&method["return_value"]);
    let fits = arguments.len() == call.arguments.len()
        && call.arguments.iter().zip(&arguments).all(|(ours, theirs)| is_same(ours, theirs))
        && is_same(&call.result, result);
    (!fits).then(|| format!("takes {arguments:?} and returns {result:?}"))
}

fn problems(source: &str, api: &str) -> Vec<String> {
    let api: Value = serde_json::from_str(api).unwrap();
    let calls = calls(source);
    assert!(!calls.is_empty(), "found no methods");
    let describe = |it: &Call| Some(format!("{}.{} {}", it.class, it.name, problem(it, &api)?));
    calls.iter().filter_map(describe).collect()
}

#[test]
fn every_direct_call_is_in_each_godots_api() {
    let source = files::read_text(&checkout::root().join(TABLE)).unwrap();
    for (version, api) in [
        ("4.5", version_4_5::load_extension_api_json()),
        ("4.6", version_4_6::load_extension_api_json()),
        ("4.7", version_4_7::load_extension_api_json()),
    ] {
        let problems = problems(&source, &api);
        assert!(problems.is_empty(), "in Godot {version}:\n{}", problems.join("\n"));
    }
}

#[test]
fn each_kind_of_mistake_is_found() {
    let source = "methods! {
        Node3D for T, where T {
            // Right, though on two lines.
            fn get_world_3d()
                -> Option<Direct<'_, World3D>> = 317588385;
            fn get_place() -> Vector3 = 3360562783;
            fn get_position() -> Vector3 = 1;
            fn get_scale() -> Vector2 = 3360562783;
            fn set_position(position: f64) = 3460891852;
            fn set_scale() = 3460891852;
        }
    }
    methods! {
        RayCast3D for RayCast3D {
            fn is_inside_tree() -> bool = 36873697;
        }
    }";
    assert_eq!(
        problems(source, &version_4_5::load_extension_api_json()),
        [
            "Node3D.get_place does not exist",
            "Node3D.get_position has the hash 3360562783",
            r#"Node3D.get_scale takes [] and returns "Vector3""#,
            r#"Node3D.set_position takes ["Vector3"] and returns """#,
            r#"Node3D.set_scale takes ["Vector3"] and returns """#,
            "RayCast3D.is_inside_tree does not exist",
        ]
    );
}
