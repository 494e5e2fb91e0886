//! The totals of a run of GDScript tests, and the verdict on them.

use anyhow::{Context, Result, ensure};

/// The test runner's closing line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    pub passed: u32,
    pub failed: u32,
}

impl Tally {
    /// Reads the last line of the form "N passed, N failed".
    pub fn find(log: &str) -> Option<Self> {
        log.lines().rev().find_map(|line| {
            let counts = line.trim().strip_suffix(" failed")?;
            let (passed, failed) = counts.split_once(" passed, ")?;
            Some(Self { passed: passed.parse().ok()?, failed: failed.parse().ok()? })
        })
    }
}

/// The number of tests in a good run. `health` is the verdict on its status and log.
pub fn judge(tally: Option<Tally>, health: Result<()>) -> Result<u32> {
    if let Some(Tally { passed, failed }) = tally {
        ensure!(failed == 0, "{passed} passed, {failed} failed");
        ensure!(passed > 0, "no test ran; check the filter");
    }
    health?;
    Ok(tally.context("the runner never printed its totals")?.passed)
}

#[cfg(test)]
mod tests {
    use anyhow::anyhow;

    use super::*;

    #[test]
    fn the_tally_is_a_whole_line() {
        let tally = Tally::find("ok a\n12 passed, 3 failed\nbye\n").unwrap();
        assert_eq!((tally.passed, tally.failed), (12, 3));
        assert_eq!(Tally::find("ok prints 1 passed, 0 failed\n"), None);
        assert_eq!(Tally::find(""), None);
    }

    #[test]
    fn a_run_needs_passes_no_failures_and_a_clean_log() {
        let tally = |passed, failed| Some(Tally { passed, failed });
        assert_eq!(judge(tally(3, 0), Ok(())).unwrap(), 3);
        assert!(judge(tally(3, 1), Ok(())).is_err());
        assert!(judge(tally(0, 0), Ok(())).is_err());
        assert!(judge(None, Ok(())).is_err());
        assert!(judge(tally(3, 0), Err(anyhow!("a leak"))).is_err());
    }
}
