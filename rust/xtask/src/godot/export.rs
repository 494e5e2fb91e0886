//! Exports a project, for Linux or for the web.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, anyhow, ensure};

use super::{Godot, capture, check, report};
use crate::platform::Platform;
use crate::process::Echo;
use crate::{files, log};

/// Debian's template, from the folder of an installed Godot and from that of an unpacked one's
/// launcher.
const DEBIAN_TEMPLATES: [&str; 2] =
    ["godot-template-release", "root/usr/bin/godot-template-release"];

const NO_TEMPLATE: &str = "this Godot has no release template. Install it with Editor > Manage \
                           Export Templates, or with Debian's godot-template-release package";

const NO_WEB_TEMPLATE: &str = "this Godot has no web template. Install it with Editor > Manage Export Templates, or set APS_WEB_TEMPLATE to a web_dlink_nothreads zip";

/// A game as its players get it.
pub struct Exported {
    folder: PathBuf,
}

struct Export {
    platform: &'static str,
    /// The rest of `export_presets.cfg`.
    preset: String,
    /// "debug" or "release".
    mode: &'static str,
    /// The error if Godot has no template.
    no_template: &'static str,
}

impl Godot {
    /// Exports `project` into `folder`, less the files that match `excluded`, with a clean log.
    pub fn export(&self, project: &Path, excluded: &str, folder: &Path) -> Result<Exported> {
        self.export_with(
            project,
            &format!("export_filter=\"all_resources\"\nexclude_filter=\"{excluded}\""),
            folder,
        )
    }

    /// Exports `project` as a dedicated server, whose textures are stripped.
    pub fn export_server(&self, project: &Path, folder: &Path) -> Result<Exported> {
        const FILTER: &str = "dedicated_server=true\nexport_filter=\"customized\"\ncustomized_files={\"res://\": \"strip\"}\nexclude_filter=\"\"";
        self.export_with(project, FILTER, folder)
    }

    /// Exports `project` into `folder` for a browser, with no threads. The template is the one in
    /// `APS_WEB_TEMPLATE`, or else the official one. With a `page` of our own it is for tests, which
    /// need a debug template to report errors, and read scripts as text.
    pub fn export_web(&self, project: &Path, page: Option<&Path>, folder: &Path) -> Result<()> {
        let template = env::var_os("APS_WEB_TEMPLATE").map(std::path::absolute).transpose()?;
        let template = serde_json::to_string(&template.unwrap_or_default())?;
        let (mode, scripts) = if page.is_some() { ("debug", 0) } else { ("release", 2) };
        let page = serde_json::to_string(page.unwrap_or(Path::new("")))?;
        let preset = format!(
            r#"export_filter="all_resources"
exclude_filter=""
script_export_mode={scripts}

[preset.0.options]
custom_template/{mode}={template}
variant/extensions_support=true
variant/thread_support=false
html/custom_html_shell={page}
"#
        );
        self.run_export(
            project,
            Export { platform: "Web", preset, mode, no_template: NO_WEB_TEMPLATE },
            &folder.join("index.html"),
        )
    }

    fn export_with(&self, project: &Path, filter: &str, folder: &Path) -> Result<Exported> {
        let arch = Platform::host()?.arch.unwrap_or_default();
        // With an empty template, Godot looks among those that its user has installed.
        let template = serde_json::to_string(&self.debian_template().unwrap_or_default())?;
        let preset = format!(
            r#"{filter}

[preset.0.options]
custom_template/release={template}
binary_format/architecture="{arch}"
"#
        );
        let game = Exported { folder: folder.to_owned() };
        self.run_export(
            project,
            Export { platform: "Linux", preset, mode: "release", no_template: NO_TEMPLATE },
            &game.program(),
        )?;
        Ok(game)
    }

    fn run_export(&self, project: &Path, export: Export, file: &Path) -> Result<()> {
        let Export { platform, preset, mode, no_template } = export;
        let presets = format!(
            "[preset.0]\nname={platform:?}\nplatform={platform:?}\nrunnable=true\ninclude_filter=\"\"\n{preset}"
        );
        files::replace(&project.join("export_presets.cfg"), presets.as_bytes())?;
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut command = self.command(project);
        command.args(["--headless", &format!("--export-{mode}"), platform]).arg(file);
        let run = capture(command, Echo::Off)?;
        if run.output.contains("No export template found") {
            return Err(report("export", &run, anyhow!(no_template)));
        }
        check(&run).map_err(|error| report("export", &run, error))?;
        ensure!(file.is_file(), "the export made no program:\n{}", run.output);
        Ok(())
    }

    fn debian_template(&self) -> Option<PathBuf> {
        let beside = DEBIAN_TEMPLATES.map(|path| self.program.with_file_name(path));
        beside.into_iter().find(|path| path.is_file())
    }
}

impl Exported {
    fn program(&self) -> PathBuf {
        self.folder.join("game")
    }

    /// The bytes of the pack, which holds the name of every file in it.
    pub fn pack(&self) -> Result<Vec<u8>> {
        files::read(&self.folder.join("game.pck"))
    }

    /// As [`Godot::play`].
    pub fn play(&self, scene: &str) -> Result<String> {
        // A release template takes no scene on its command line. Unless it flushes what it prints,
        // an error can land in the middle of a line.
        let settings = format!(
            "[application]\nrun/main_scene=\"res://{scene}\"\nrun/flush_stdout_on_print=true\n"
        );
        files::replace(&self.folder.join("override.cfg"), settings.as_bytes())?;
        let mut command = super::start(&self.program(), &self.folder);
        command.args(super::HEADLESS).args(super::PLAY_LIMIT);
        let mut run = capture(command, Echo::Off)?;
        run.output = log::without_template_errors(&run.output);
        check(&run).map_err(|error| report("exported game", &run, error))?;
        Ok(run.output)
    }
}
