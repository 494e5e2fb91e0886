//! Exports a project for Linux with Godot's release template.

use std::fs;
use std::path::{Path, PathBuf};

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

/// A game as its players get it.
pub struct Exported {
    folder: PathBuf,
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

    fn export_with(&self, project: &Path, filter: &str, folder: &Path) -> Result<Exported> {
        let presets = presets(filter, &self.debian_template().unwrap_or_default())?;
        files::replace(&project.join("export_presets.cfg"), presets.as_bytes())?;
        fs::create_dir_all(folder)?;
        let game = Exported { folder: folder.to_owned() };
        let mut command = self.command(project);
        command.args(["--headless", "--export-release", "Linux"]).arg(game.program());
        let run = capture(command, Echo::Off)?;
        if run.output.contains("No export template found") {
            return Err(report("export", &run, anyhow!(NO_TEMPLATE)));
        }
        check(&run).map_err(|error| report("export", &run, error))?;
        ensure!(game.program().is_file(), "the export made no program:\n{}", run.output);
        Ok(game)
    }

    fn debian_template(&self) -> Option<PathBuf> {
        let beside = DEBIAN_TEMPLATES.map(|path| self.program.with_file_name(path));
        beside.into_iter().find(|path| path.is_file())
    }
}

/// With an empty `template`, Godot looks among those that its user has installed.
fn presets(filter: &str, template: &Path) -> Result<String> {
    let arch = Platform::host()?.arch.unwrap_or_default();
    let template = serde_json::to_string(template)?;
    Ok(format!(
        r#"[preset.0]
name="Linux"
platform="Linux"
runnable=true
{filter}
include_filter=""

[preset.0.options]
custom_template/release={template}
binary_format/architecture="{arch}"
"#
    ))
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
