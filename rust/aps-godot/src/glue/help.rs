//! F1 help that a doc comment cannot give. It rests on private parts of gdext, whose version is pinned.

/// Gives help to a class's `type` property. gdext files help under the field's name, which cannot
/// be that. The only XML that it lets us add is in the list of signals, so this steps out of it.
macro_rules! type_help {
    ($class:ident, $help:literal) => {
        #[cfg(feature = "editor-docs")]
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
        #[cfg(feature = "editor-docs")]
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
