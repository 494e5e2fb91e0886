//! Which version of Linux's C library a built library needs.

/// A version, such as `(2, 28)`.
pub type Version = (u32, u32);

/// The oldest that a release must load on.
pub const OLDEST: Version = (2, 28);

/// The highest version that the library's symbols ask for. The linker takes those of the machine
/// that it runs on, so only an old machine builds for old ones.
pub fn needed_by(library: &[u8]) -> Option<Version> {
    // The names of versions are whole strings in the dynamic string table.
    let names = library.split(|&byte| byte == 0).filter_map(|text| text.strip_prefix(b"GLIBC_"));
    let versions = names.filter_map(|name| {
        let mut numbers = str::from_utf8(name).ok()?.split('.').map(|number| number.parse().ok());
        Some((numbers.next()??, numbers.next()??))
    });
    versions.max()
}

/// As the manual writes it.
pub fn name((major, minor): Version) -> String {
    format!("glibc {major}.{minor}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{checkout, files};

    #[test]
    fn the_highest_version_counts_as_a_number() {
        let strings = b"\0GLIBC_2.2.5\0GLIBC_2.34\0GLIBC_2.9\0GLIBC_PRIVATE\0see GLIBC_2.99\0";
        assert_eq!(needed_by(strings), Some((2, 34)));
        assert_eq!(needed_by(b"\0GCC_3.0\0"), None);
    }

    #[test]
    fn the_manual_and_the_workflow_have_the_oldest_version() {
        let (major, minor) = OLDEST;
        for (path, words) in [
            ("README.md", name(OLDEST)),
            ("docs/releasing.md", name(OLDEST)),
            (".github/workflows/release.yml", format!("manylinux_{major}_{minor}_")),
        ] {
            let text = files::read_text(&checkout::root().join(path)).unwrap();
            assert!(text.contains(&words), "{path} does not say {words}");
        }
    }
}
