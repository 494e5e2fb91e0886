//! Takes the pictures in `docs/images`, each from its script in `tests/screenshots`.

mod animation;

use anyhow::{Result, ensure};

use crate::godot::{self, Godot};
use crate::library::Flavor;
use crate::process::Echo;
use crate::{checkout, display, files, scratch};

const SCRIPTS: &str = "tests/screenshots";

/// Every clone carries each version of a picture for ever.
const MOST_KILOBYTES: usize = 250;
const MOST_KILOBYTES_ANIMATED: usize = 1500;

/// Takes each picture whose name contains `wanted`.
pub fn run(wanted: Option<&str>) -> Result<()> {
    let godot = Godot::find()?;
    let scripts = files::list(&checkout::root().join(SCRIPTS), |path| path == "support")?;
    let all: Vec<_> = scripts.iter().filter_map(|path| path.strip_suffix(".gd")).collect();
    let wanted = wanted.unwrap_or_default().replace('-', "_");
    let chosen: Vec<_> = all.iter().filter(|name| name.contains(&wanted)).collect();
    ensure!(!chosen.is_empty(), "no picture has that name; there are {}", all.join(", "));
    chosen.into_iter().try_for_each(|name| take(&godot, name))
}

/// Each gets a fresh project, since the editor remembers its layout and its open scenes.
fn take(godot: &Godot, name: &str) -> Result<()> {
    let project = scratch::project("screenshots", Flavor::Dev, &["demo", "docs", "tests"])?;
    let script = format!("{SCRIPTS}/{name}.gd");
    let mut command = if files::read_text(&project.join(&script))?.starts_with("@tool") {
        scratch::enable_plugin(&project, &format!("{SCRIPTS}/support"))?;
        let mut command = scratch::editor(godot, &project);
        command.arg("--single-window");
        command
    } else {
        godot.import(&project)?;
        let mut command = godot.command(&project);
        command.args(["--fixed-fps", "60", "--script"]);
        command.arg(format!("res://{SCRIPTS}/support/game.gd"));
        command
    };
    command.args(["--audio-driver", "Dummy", "--", &format!("res://{script}")]);
    let run = godot::capture(display::provide_for(command)?, Echo::Off)?;
    godot::check_windowed(&run).map_err(|error| godot::report(name, &run, error))?;
    let name = name.replace('_', "-");
    let frames = project.join(".frames");
    if frames.exists() {
        let gif = animation::encode(&files::read(&frames)?)?;
        keep(&gif, &format!("{name}.gif"), MOST_KILOBYTES_ANIMATED)
    } else {
        keep(&files::read(&project.join(".picture.png"))?, &format!("{name}.png"), MOST_KILOBYTES)
    }
}

fn keep(bytes: &[u8], file: &str, most_kilobytes: usize) -> Result<()> {
    let kilobytes = bytes.len().div_ceil(1000);
    ensure!(
        kilobytes <= most_kilobytes,
        "{file} is {kilobytes} kB; crop or shrink it to {most_kilobytes}"
    );
    let path = format!("docs/images/{file}");
    files::replace(&checkout::root().join(&path), bytes)?;
    eprintln!("Wrote {path} ({kilobytes} kB)");
    Ok(())
}
