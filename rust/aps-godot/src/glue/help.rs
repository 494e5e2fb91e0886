//! F1 help that a doc comment cannot give. It uses private gdext APIs, so gdext's version is
//! pinned. The web library holds no help.

/// gdext warns in an exported game if the library holds F1 help, and a second library without the
/// help would double the build. In gdext, only that warning reads this flag.
pub fn allow_in_exports() {
    godot::sys::set_editor_binary(true);
}

/// Gives help to a class's `type` property. gdext stores help under the Rust field's name, which
/// cannot be `type`. gdext accepts raw XML only inside the list of signals, so this closes and
/// reopens that list.
macro_rules! type_help {
    ($class:ident, $help:literal) => {
        #[cfg(not(target_family = "wasm"))]
        godot::sys::shard_add!(godot::private::__GODOT_DOCS_REGISTRY; godot::private::DocsShard::new::<$class>(
            godot::private::DocsItem::InherentImpl(godot::private::InherentImplDocs {
                signals_xml: concat!(
                    r#"</signals><members><member name="type" type="StringName">"#,
                    $help,
                    "</member></members><signals>",
                ),
                ..Default::default()
            })
        ));
    };
}

/// Gives help to the constants of the enumerations that are registered on a class.
macro_rules! enumeration_help {
    ($class:ident, $enumerations:expr) => {
        #[cfg(not(target_family = "wasm"))]
        godot::sys::shard_add!(godot::private::__GODOT_DOCS_REGISTRY; godot::private::DocsShard::new::<$class>(
            godot::private::DocsItem::InherentImpl(godot::private::InherentImplDocs {
                constants_xml: $enumerations.iter().flat_map(|it| it.help_xml()).collect::<String>().leak(),
                ..Default::default()
            })
        ));
    };
}

pub(crate) use enumeration_help;
pub(crate) use type_help;
