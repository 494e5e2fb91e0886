//! Turns Godot's class XML into Markdown pages.

use std::collections::BTreeMap;

use anyhow::Result;
use regex_lite::{Captures, Regex};
use roxmltree::{Document, Node};

const GODOT_CLASSES: &str = "https://docs.godotengine.org/en/stable/classes";

/// Each section's title, and the tag of its entries.
const SECTIONS: [(&str, &str); 4] = [
    ("Properties", "member"),
    ("Signals", "signal"),
    ("Methods", "method"),
    ("Constants", "constant"),
];

/// Each class's page, by its name.
pub fn pages(help: &[String]) -> Result<BTreeMap<String, String>> {
    let documents: Vec<_> =
        help.iter().map(|xml| Document::parse(xml)).collect::<Result<_, _>>()?;
    let classes = documents.iter().map(Document::root_element).map(|it| (name(it), it)).collect();
    let markup = r"(?s)\[(code|codeblock)(?: [^\]]*)?\](.*?)\[/code(?:block)?\]|\[url=(.*?)\](.*?)\[/url\]|\[(/?\w+) ?([\w.@]*)\]|[<*_]";
    let reference = Reference { classes, markup: Regex::new(markup)? };
    Ok(reference
        .classes
        .iter()
        .map(|(name, class)| ((*name).into(), reference.page(*class)))
        .collect())
}

struct Reference<'a> {
    classes: BTreeMap<&'a str, Node<'a, 'a>>,
    /// Code, a link, any other BBCode tag, or a character that Markdown would misread.
    markup: Regex,
}

impl Reference<'_> {
    fn page(&self, class: Node) -> String {
        let text = |node: Option<Node>| {
            self.markdown(class, node.and_then(|it| it.text()).unwrap_or_default())
        };
        let mut parts = vec![
            format!("# {}", name(class)),
            format!(
                "Inherits {}.",
                self.class_link(class.attribute("inherits").unwrap_or("Object"))
            ),
            text(child(class, "brief_description")),
            text(child(class, "description")),
        ];
        for (title, tag) in SECTIONS {
            let is_shown = |it: &Node| it.has_tag_name(tag) && is_documented(*it);
            let entries: Vec<_> = class.descendants().filter(is_shown).collect();
            parts.extend(entries.first().map(|_| format!("## {title}")));
            for entry in entries {
                parts.push(format!("### `{}` {{ #{} }}", name(entry), anchor(tag, name(entry))));
                parts.push(format!("```gdscript\n{}\n```", declaration(entry)));
                parts.push(text(child(entry, "description").or(Some(entry))));
            }
        }
        parts.join("\n\n") + "\n"
    }

    fn markdown(&self, class: Node, bbcode: &str) -> String {
        // The XML's own indentation is that of the first line.
        let bbcode = bbcode.trim_start_matches('\n');
        let indent = &bbcode[..bbcode.len() - bbcode.trim_start().len()];
        let bbcode = bbcode.trim().replace(&format!("\n{indent}"), "\n");
        let text = self.markup.replace_all(&bbcode, |found: &Captures| {
            let group = |index| found.get(index).map_or("", |it| it.as_str());
            match (group(1), group(5)) {
                ("code", _) => format!("`{}`", group(2)),
                ("codeblock", _) => {
                    format!("\n\n```gdscript\n{}\n```\n\n", group(2).trim_matches('\n'))
                }
                (_, "") if !group(3).is_empty() => format!("[{}]({})", group(4), group(3)),
                (_, "") => format!("&#{};", group(0).as_bytes()[0]),
                (_, "b" | "/b") => "**".into(),
                (_, "i" | "/i") => "*".into(),
                (_, "br") => "\n".into(),
                (_, "param" | "enum") => format!("`{}`", group(6)),
                (_, other) if group(6).is_empty() => self.class_link(other),
                (_, tag) => self.member_link(class, tag, group(6)),
            }
        });
        // In help, each line outside a code block is a paragraph.
        let blocks = text.split("```").enumerate();
        let blocks = blocks
            .map(|(index, it)| if index % 2 == 0 { it.replace('\n', "\n\n") } else { it.into() });
        blocks.collect::<Vec<_>>().join("```")
    }

    fn class_link(&self, class: &str) -> String {
        if class.starts_with("APS") {
            format!("[{class}]({class}.md)")
        } else {
            format!("[{class}]({GODOT_CLASSES}/class_{}.html)", class.to_lowercase())
        }
    }

    /// Links to the class of ours that declares the member, if one does.
    fn member_link(&self, class: Node, tag: &str, path: &str) -> String {
        let (owner, member) = path.split_once('.').unwrap_or((name(class), path));
        let base = |it: &&Node| self.classes.get(it.attribute("inherits")?);
        let is_it = |it: Node| it.has_tag_name(tag) && name(it) == member && is_documented(it);
        let mut lineage = std::iter::successors(self.classes.get(owner), base);
        match lineage.find(|it| it.descendants().any(is_it)) {
            Some(owner) => format!("[`{path}`]({}.md#{})", name(*owner), anchor(tag, member)),
            None => format!("`{path}`"),
        }
    }
}

fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.attribute("name").unwrap_or_default()
}

fn child<'a>(node: Node<'a, 'a>, tag: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|it| it.has_tag_name(tag))
}

/// Godot also lists private members, which have no text.
fn is_documented(entry: Node) -> bool {
    let text = child(entry, "description").unwrap_or(entry).text().unwrap_or_default();
    let is_private = name(entry).starts_with('_') && !entry.has_attribute("qualifiers");
    !is_private && !text.trim().is_empty()
}

fn anchor(tag: &str, name: &str) -> String {
    format!("{tag}-{name}")
}

/// An entry as GDScript would declare it.
fn declaration(entry: Node) -> String {
    let kind =
        |it: Node| it.attribute("enum").or(it.attribute("type")).unwrap_or("void").to_owned();
    let typed = |it: Node| {
        let value = it.attribute("default").or(it.attribute("value"));
        let value = value.map(|value| format!(" = {value}")).unwrap_or_default();
        let is_typed = it.has_attribute("enum") || it.has_attribute("type");
        if is_typed {
            format!("{}: {}{value}", name(it), kind(it))
        } else {
            format!("{}{value}", name(it))
        }
    };
    let arguments: Vec<_> =
        entry.children().filter(|it| it.has_tag_name("param")).map(typed).collect();
    let call = format!("{}({})", name(entry), arguments.join(", "));
    match entry.tag_name().name() {
        "member" => format!("var {}", typed(entry)),
        "constant" => format!("const {}", typed(entry)),
        "signal" => format!("signal {call}"),
        _ => format!("func {call} -> {}", child(entry, "return").map_or("void".into(), kind)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn help_becomes_a_page_with_links_and_declarations() {
        let base = r#"<class name="APSBase" inherits="Node"><members>
            <member name="range" type="float" default="2.0">In metres, &lt;9.</member>
            <member name="_own" type="int" /></members></class>"#;
        let eye = r#"<class name="APSEye" inherits="APSBase"><methods><method name="see">
            <return type="bool" /><param name="at" type="Vector3" /><description>
            Within [member range] of [param at], not [member name].
            Gives [code]a[0] * b[/code].</description></method></methods></class>"#;
        let pages = pages(&[base.into(), eye.into()]).unwrap();
        for (class, text) in [
            (
                "APSBase",
                "{ #member-range }\n\n```gdscript\nvar range: float = 2.0\n```\n\nIn metres, &#60;9.",
            ),
            ("APSEye", "Inherits [APSBase](APSBase.md)."),
            ("APSEye", "func see(at: Vector3) -> bool"),
            (
                "APSEye",
                "[`range`](APSBase.md#member-range) of `at`, not `name`.\n\nGives `a[0] * b`.",
            ),
        ] {
            assert!(pages[class].contains(text), "{text} is not in {}", pages[class]);
        }
        assert!(!pages["APSBase"].contains("_own"));
    }
}
