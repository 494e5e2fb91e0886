//! Godot's version numbers.

use std::fmt;

/// A release series, such as 4.5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(u32, u32);

impl Version {
    /// The oldest Godot that loads the addon.
    pub const MINIMUM: Self = Self(4, 5);

    /// Reads the output of `godot --version`, which may have warnings around it.
    pub fn parse(output: &str) -> Option<Self> {
        output.lines().find_map(|line| {
            let mut parts = line.trim().split('.');
            let version = Self(parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
            // Other programs print numbers too; Godot follows them with a status such as "stable".
            let has_status = parts.any(|part| part.starts_with(char::is_alphabetic));
            has_status.then_some(version)
        })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.0, self.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{checkout, files};

    #[test]
    fn reads_official_and_distribution_builds() {
        for (output, version) in [
            ("4.5.stable.official.876b29033\r\n", Version(4, 5)),
            ("4.6.3.stable.debian4.6.3+ds-2\n", Version(4, 6)),
            ("WARNING: no audio.\n4.7.beta2.mono.custom", Version(4, 7)),
        ] {
            assert_eq!(Version::parse(output), Some(version));
        }
    }

    #[test]
    fn rejects_other_programs() {
        for output in ["", "Python 3.11.7", "11.19.1", "4.x.stable"] {
            assert_eq!(Version::parse(output), None, "{output}");
        }
    }

    #[test]
    fn compares_as_numbers() {
        let is_enough = |output| Version::parse(output).unwrap() >= Version::MINIMUM;
        assert!(is_enough("4.5.stable") && is_enough("4.10.stable") && is_enough("5.0.dev1"));
        assert!(!is_enough("4.4.1.stable") && !is_enough("3.6.stable"));
    }

    #[test]
    fn the_minimum_is_the_extensions() {
        let path = checkout::root().join("addons/aps/aps.gdextension");
        let extension = files::read_text(&path).unwrap();
        let minimum = files::setting(&extension, "compatibility_minimum").unwrap();
        assert_eq!(minimum, Version::MINIMUM.to_string());
    }
}
