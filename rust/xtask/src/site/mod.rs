//! Builds the website: the manual, the class reference and the web demo.

mod help;
mod reference;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use regex_lite::{Captures, Regex};
use serde_json::{Value, json};

use crate::checkout::{self, ADDON, VERSION};
use crate::godot::Godot;
use crate::package::Package;
use crate::platform::Platform;
use crate::{files, process, python, trial};

const GENERATOR: &str = "zensical==0.1.8";

/// Writes `dist/site`. It has the demo if the zip in `dist` has a web library.
pub fn run() -> Result<()> {
    let (root, godot) = (checkout::root(), Godot::find()?);
    let work = tempfile::tempdir()?;
    let pages = work.path().join("docs");
    files::copy_folder(&root.join("docs"), &pages, |path| path.ends_with(".gdignore"))?;
    let changes = files::read_text(&root.join("CHANGELOG.md"))?.replace("](docs/", "](");
    files::replace(&pages.join("changelog.md"), changes.as_bytes())?;
    let classes = reference::pages(&help::read(&godot)?)?;
    for page in files::list(&pages, |path| !path.ends_with(".md"))? {
        let text = files::read_text(&pages.join(&page))?.replace("../CHANGELOG.md", "changelog.md");
        files::replace(&pages.join(page), link_classes(&text, &classes, "classes/").as_bytes())?;
    }
    for (name, text) in &classes {
        let page = pages.join(format!("classes/{name}.md"));
        files::replace(&page, link_classes(text, &classes, "").as_bytes())?;
    }

    let mut menu = menu(&files::read_text(&pages.join("index.md"))?);
    menu.push(json!({ "Class reference": class_menu(&classes) }));
    if export_demo(&godot, &work.path().join("demo"), &pages.join("play"))? {
        menu.insert(1, json!({ "Play the demo": "play/index.html" }));
    }

    generate(work.path(), &menu)?;
    let site = checkout::dist()?.join("site");
    files::ignore_missing(std::fs::remove_dir_all(&site))?;
    files::copy_folder(&work.path().join("site"), &site, |_| false)?;
    eprintln!("Wrote {}", site.display());
    Ok(())
}

/// The sections and pages that the manual's first page lists.
fn menu(index: &str) -> Vec<Value> {
    let entry = Regex::new(r"(?m)^- \[(.+?)\]\((.+?)\)").expect("a valid pattern");
    let sections = index.split("\n## ").skip(1).map(|section| {
        let pages: Vec<_> =
            entry.captures_iter(section).map(|it| json!({ &it[1]: it[2] })).collect();
        json!({ section.lines().next().unwrap_or_default(): pages })
    });
    [json!({ "Home": "index.md" })].into_iter().chain(sections).collect()
}

/// Makes each class that the prose names a link to its page in `folder`.
fn link_classes(text: &str, classes: &BTreeMap<String, String>, folder: &str) -> String {
    // Code blocks, headings and links match first, and so stay as they are.
    let name =
        Regex::new(r"(?ms)```.*?```|^#.*?$|\[[^\]]*\]\(|`(APS\w*)`").expect("a valid pattern");
    let link = |found: &Captures| match found.get(1).map(|it| it.as_str()) {
        Some(class) if classes.contains_key(class) => format!("[`{class}`]({folder}{class}.md)"),
        _ => found[0].to_owned(),
    };
    name.replace_all(text, link).into_owned()
}

fn class_menu(classes: &BTreeMap<String, String>) -> Vec<Value> {
    classes.keys().map(|name| json!({ name: format!("classes/{name}.md") })).collect()
}

/// Returns whether there was a web library to export with.
fn export_demo(godot: &Godot, project: &Path, folder: &Path) -> Result<bool> {
    let zip = checkout::dist()?.join(format!("aps-{VERSION}.zip"));
    let library = Platform::WEB.library_path()?;
    if !zip.is_file() || !Package::read(&zip)?.files.contains_key(&library) {
        eprintln!("No demo: dist has no zip with {ADDON}/{library}. `package --all` makes one");
        return Ok(false);
    }
    trial::copy_checkout(&zip, &["demo"], project)?;
    godot.import(project)?;
    godot.export_web(project, None, folder).map(|()| true)
}

fn generate(folder: &Path, menu: &[Value]) -> Result<()> {
    let palette = |name: &str, scheme: &str| json!({ "media": format!("(prefers-color-scheme: {name})"), "scheme": scheme });
    let settings = json!({
        "site_name": format!("APS {VERSION}"),
        "nav": menu,
        "extra_css": ["style.css"],
        "theme": {
            // Web fonts would tell a third party of every visit.
            "font": false,
            "features": ["content.code.copy", "navigation.footer", "search.highlight"],
            "palette": [palette("light", "default"), palette("dark", "slate")],
        },
        "markdown_extensions": ["attr_list", "tables", "pymdownx.superfences", { "toc": { "permalink": true } }],
    });
    files::replace(&folder.join("docs/style.css"), b"td code { white-space: nowrap; }")?;
    // JSON is valid YAML.
    files::replace(&folder.join("mkdocs.yml"), format!("{settings:#}").as_bytes())?;
    let mut build = Command::new(python::provide(&[GENERATOR])?.join("zensical"));
    process::run(build.current_dir(folder).args(["build", "--strict"]))
        .context("the site has a fault, such as a broken link; see above")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_class_in_plain_prose_becomes_a_link() {
        let classes = BTreeMap::from([("APS".into(), String::new())]);
        let kept = "# `APS`\n[see `APS`](a.md) `APSGone`\n```\n`APS`\n```\n";
        let linked = link_classes(&format!("{kept}`APS`"), &classes, "c/");
        assert_eq!(linked, format!("{kept}[`APS`](c/APS.md)"));
    }

    #[test]
    fn the_menu_holds_every_page_of_the_manual() {
        let docs = checkout::root().join("docs");
        let menu = json!(menu(&files::read_text(&docs.join("index.md")).unwrap())).to_string();
        for page in files::list(&docs, |path| !path.ends_with(".md")).unwrap() {
            assert!(menu.contains(&format!("{page:?}")), "list {page} in docs/index.md");
        }
    }
}
