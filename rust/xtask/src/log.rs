//! Judges Godot's output, since Godot exits with success after most errors.

use anyhow::{Result, ensure};

const EXPECTED_BEGIN: &str = "[expected errors begin]";
const EXPECTED_END: &str = "[expected errors end]";

/// Faults that a test of bad input may provoke between the two markers.
const REPORTS: [&str; 2] = ["ERROR:", "WARNING:"];

/// Faults that nothing excuses. They are phrases, so that a test's name may hold "panic" or "leak".
const DEFECTS: [&str; 9] = [
    "SCRIPT ERROR:",
    "[panic",
    " panicked",
    "handle_crash:",
    "leaked at exit",
    "were leaked",
    "was leaked",
    "Leaked instance",
    "still in use at exit",
];

/// On software OpenGL, Godot prints this whether V-Sync is asked for or not.
const NO_VSYNC: &str = "WARNING: Could not set V-Sync mode, as changing V-Sync mode is not \
                        supported by the graphics driver.";

/// Jolt says this, and carries on, when ticks come unpaced and a busy machine holds its threads up.
/// It does so in a project with no addon too.
const JOLT_IS_BEHIND: &str =
    "WARNING: Jolt Physics job system exceeded the maximum number of jobs.";

/// Where there is no Vulkan, an editor on OpenGL reports errors from this file as it looks for it.
const VULKAN_PROBE: &str = "(drivers/vulkan/rendering_context_driver_vulkan.cpp:";

/// A release template can fail to match the engine's own callables, and then says this of each
/// child of a `Container` as it is freed. It does so in a project with no addon too.
const UNMATCHED_CALLABLE: &str = "ERROR: Attempt to disconnect a nonexistent connection from";
const CONTAINER_SIGNALS: [&str; 2] =
    ["Signal: 'size_flags_changed', callable: ''.", "Signal: 'visibility_changed', callable: ''."];

/// A Godot with no threads never frees the group tasks that its physics starts. APS starts none.
const GROUP_TASKS_KEPT: &str =
    "ERROR: Pages in use exist at exit in PagedAllocator: N16WorkerThreadPool5GroupE";

/// Lines that say nothing of a failure.
const CHATTER: [&str; 3] = ["[ DONE ]", "Loading resource:", "Orphan StringName:"];

/// The most lines shown of a failed run.
const EXCERPT_LINES: usize = 300;

fn has_any(line: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| line.contains(phrase))
}

/// Requires a log with no error, warning, panic or leak, other than the expected ones.
pub fn check(log: &str) -> Result<()> {
    let mut faults = Vec::new();
    let mut expecting = false;
    for line in log.lines().map(str::trim) {
        match line {
            EXPECTED_BEGIN if !expecting => expecting = true,
            EXPECTED_END if expecting => expecting = false,
            EXPECTED_BEGIN | EXPECTED_END => faults.push("a marker of expected errors is unpaired"),
            _ if has_any(line, &DEFECTS) => faults.push(line),
            _ if line.starts_with(JOLT_IS_BEHIND) => {}
            _ if has_any(line, &REPORTS) && !expecting => faults.push(line),
            _ => {}
        }
    }
    if expecting {
        faults.push("the expected errors never end");
    }
    ensure!(
        faults.is_empty(),
        "its log has {} fault(s), starting with: {}",
        faults.len(),
        faults[0]
    );
    Ok(())
}

/// As [`check`], for a run that opened a window on OpenGL.
pub fn check_windowed(log: &str) -> Result<()> {
    let with_next = log.lines().zip(log.lines().skip(1).chain([""]));
    let kept = with_next.filter(|&(line, next)| line != NO_VSYNC && !next.contains(VULKAN_PROBE));
    let lines: Vec<_> = kept.map(|(line, _)| line).collect();
    check(&lines.join("\n"))
}

/// An exported game's log, less the errors that Godot's templates make by themselves.
pub fn without_template_errors(log: &str) -> String {
    let mut kept = String::new();
    let mut lines = log.lines();
    while let Some(line) = lines.next() {
        if line == GROUP_TASKS_KEPT
            || line.starts_with(UNMATCHED_CALLABLE) && has_any(line, &CONTAINER_SIGNALS)
        {
            // The place in Godot's source.
            lines.next();
        } else {
            kept.extend([line, "\n"]);
        }
    }
    kept
}

/// What is worth reading in a failed run: all but passed tests, progress and expected errors.
pub fn excerpt(log: &str) -> String {
    let mut kept = Vec::new();
    // Where the open block of expected errors starts in `kept`.
    let mut block = None;
    for line in log.lines() {
        let progress = line.starts_with('[') && line.contains("% ]") || has_any(line, &CHATTER);
        if line == EXPECTED_BEGIN {
            block = Some(kept.len());
        } else if line == EXPECTED_END {
            kept.truncate(block.take().unwrap_or(kept.len()));
        } else if has_any(line, &DEFECTS) {
            block = None;
            kept.push(line);
        } else if !(progress || line.is_empty() || line.starts_with("ok ")) {
            kept.push(line);
        }
    }
    let more = kept.len().saturating_sub(EXCERPT_LINES);
    let note = format!("... and {more} more lines");
    if more > 0 {
        kept.truncate(EXCERPT_LINES);
        kept.push(&note);
    }
    kept.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expected(lines: &str) -> String {
        format!("{EXPECTED_BEGIN}\n{lines}\n{EXPECTED_END}\n")
    }

    #[test]
    fn an_export_is_excused_only_the_errors_of_containers() {
        let error = |signal| {
            format!(
                "{UNMATCHED_CALLABLE} 'L'. Signal: '{signal}', callable: ''.\n   at: _disconnect\n"
            )
        };
        let (theirs, ours) = (error("visibility_changed"), error("tree_exiting"));
        assert_eq!(without_template_errors(&format!("{theirs}{ours}end\n")), ours + "end\n");
    }

    #[test]
    fn jolt_is_excused_only_for_falling_behind() {
        assert!(check(&format!("{JOLT_IS_BEHIND} Waiting for jobs")).is_ok());
        assert!(check("WARNING: Jolt Physics exceeded the maximum number of bodies.").is_err());
    }

    #[test]
    fn a_tests_name_is_no_fault() {
        assert!(check("ok nan_gives_an_error_and_no_panic\nok nothing_leaked\n").is_ok());
    }

    #[test]
    fn errors_and_warnings_pass_only_between_the_markers() {
        for line in ["ERROR: x", "WARNING: x", "\x1b[1;31mERROR:\x1b[0m x"] {
            assert!(check(&expected(line)).is_ok(), "{line}");
            assert!(check(line).is_err(), "{line}");
            assert!(check(&(expected("") + line)).is_err(), "{line}");
        }
    }

    #[test]
    fn script_errors_panics_and_leaks_never_pass() {
        for line in [
            "SCRIPT ERROR: Invalid call.",
            "ERROR: [panic src/lib.rs:3]  index out of bounds",
            "thread '<unnamed>' (7) panicked at src/lib.rs:3:5:",
            "WARNING: ObjectDB instances leaked at exit (run with --verbose for details).",
            "ERROR: 1 resources still in use at exit (run with --verbose for details).",
            "Leaked instance: Node:123",
        ] {
            assert!(check(line).is_err(), "{line}");
            assert!(check(&expected(line)).is_err(), "{line}");
        }
    }

    #[test]
    fn an_unpaired_marker_cannot_hide_errors() {
        let unclosed = format!("{EXPECTED_BEGIN}\nERROR: x\n");
        assert!(check(&unclosed).is_err());
        assert!(check(&(unclosed + &expected(""))).is_err());
        assert!(check(EXPECTED_END).is_err());
    }

    #[test]
    fn a_window_excuses_only_what_the_drivers_lack() {
        let probe = format!("ERROR: x\n   at: initialize {VULKAN_PROBE}928)\n");
        assert!(check_windowed(&probe).is_ok());
        assert!(check_windowed(&(probe + "ERROR: x")).is_err());
        assert!(check_windowed(NO_VSYNC).is_ok());
        assert!(check_windowed(&format!("{NO_VSYNC} And more.")).is_err());
        assert!(check_windowed(&format!("{NO_VSYNC}\nWARNING: x")).is_err());
    }

    #[test]
    fn an_excerpt_keeps_only_what_went_wrong() {
        let log = expected("ERROR: fine") + "ok a\nFAIL b\n" + &expected("SCRIPT ERROR: x\n at: y");
        assert_eq!(excerpt(&log), "FAIL b\nSCRIPT ERROR: x\n at: y");
    }
}
