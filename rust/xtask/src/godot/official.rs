//! Downloads the official Godot release into the cache, checked against its published checksum.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};
use zip::ZipArchive;

use crate::cache;

const RELEASE: &str = "4.6.3-stable";
const RELEASES_URL: &str = "https://github.com/godotengine/godot-builds/releases/download";
const SUMS: &str = "SHA512-SUMS.txt";

/// One platform's download.
struct Build {
    archive: String,
    /// The program's path inside the archive.
    program: String,
}

impl Build {
    fn for_platform(os: &str, arch: &str) -> Result<Self> {
        let stem = format!("Godot_v{RELEASE}");
        let (platform, program) = match (os, arch) {
            ("linux", "x86_64") => ("linux.x86_64", format!("{stem}_linux.x86_64")),
            ("linux", "aarch64") => ("linux.arm64", format!("{stem}_linux.arm64")),
            // Only the console program passes Godot's output on.
            ("windows", "x86_64") => ("win64.exe", format!("{stem}_win64_console.exe")),
            ("macos", _) => ("macos.universal", "Godot.app/Contents/MacOS/Godot".into()),
            _ => bail!("no download is known for {os} on {arch}"),
        };
        let archive = format!("{stem}_{platform}.zip");
        Ok(Self { archive, program })
    }
}

/// The cached Godot for a system and processor, which is downloaded first if need be.
pub fn provide(os: &str, arch: &str) -> Result<PathBuf> {
    let build = Build::for_platform(os, arch)?;
    let home = cache::provide(&format!("godot-{RELEASE}-{os}"), |home| {
        eprintln!("Downloading Godot {RELEASE} into {}", home.display());
        unpack(&format!("{RELEASES_URL}/{RELEASE}"), &build, home)
    })?;
    Ok(home.join(build.program))
}

/// Downloads `build` from the release at `url`. Nothing is written until its checksum matches.
fn unpack(url: &str, build: &Build, home: &Path) -> Result<()> {
    let Build { archive, program } = build;
    let sums = fetch(&format!("{url}/{SUMS}"), false)?;
    let sums = String::from_utf8_lossy(&sums);
    let published = sums.lines().find_map(|line| {
        let (sum, name) = line.split_once(' ')?;
        (name.trim().trim_start_matches('*') == archive).then_some(sum)
    });
    let published = published.with_context(|| format!("{SUMS} has no entry for {archive}"))?;

    let bytes = fetch(&format!("{url}/{archive}"), !cfg!(test))?;
    ensure!(
        sha512(&bytes).eq_ignore_ascii_case(published),
        "{archive} does not match its published checksum; try again"
    );
    ZipArchive::new(Cursor::new(bytes))?.extract(home)?;
    ensure!(home.join(program).is_file(), "{archive} lacks {program}");
    Ok(())
}

fn sha512(bytes: &[u8]) -> String {
    let digest = Sha512::digest(bytes);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Windows and macOS ship curl, and it knows the system's proxies and certificates. A TLS crate
/// would add a C build to every fresh clone.
fn fetch(url: &str, show_progress: bool) -> Result<Vec<u8>> {
    let mut curl = Command::new("curl");
    curl.args(["--fail", "--location", "--proto-redir", "=https"]);
    // Give up on a connection that stalls for a minute.
    curl.args(["--connect-timeout", "60", "--speed-time", "60"]);
    if show_progress {
        curl.arg("--progress-bar").stderr(Stdio::inherit());
    } else {
        curl.args(["--silent", "--show-error"]);
    }
    if cfg!(test) {
        curl.args(["--noproxy", "*"]);
    }
    let output = curl.arg(url).output();
    let output = output.context("cannot start curl; install it")?;
    let reason = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "cannot download {url} ({}) {}", output.status, reason.trim());
    Ok(output.stdout)
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;
    use std::thread;

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;
    use crate::files;

    fn build() -> Build {
        Build::for_platform("macos", "aarch64").unwrap()
    }

    fn archive() -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().unix_permissions(0o755);
        zip.start_file(build().program, options).unwrap();
        zip.write_all(b"engine").unwrap();
        zip.finish().unwrap().into_inner()
    }

    /// A list of checksums in which `name` has that of `bytes`.
    fn sums(bytes: &[u8], name: &str) -> String {
        format!("{}  other.zip\n{}  {name}\n", sha512(b""), sha512(bytes))
    }

    /// Serves a release on loopback, with the last `cut` bytes of the archive never sent.
    fn serve(sums: String, cut: usize) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let (status, body, cut) = match &request[0].split(' ').nth(1).unwrap()[1..] {
                    SUMS => ("200 OK", sums.clone().into_bytes(), 0),
                    name if name == build().archive => ("200 OK", archive(), cut),
                    _ => ("404 Not Found", Vec::new(), 0),
                };
                let length = body.len();
                let head = format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\n\r\n");
                let reply = [head.as_bytes(), &body[..length - cut]].concat();
                stream.write_all(&reply).unwrap();
            }
        });
        url
    }

    fn assert_refused(url: &str, reason: &str) {
        let home = tempfile::tempdir().unwrap();
        let error = unpack(url, &build(), home.path()).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
        assert_eq!(home.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn the_checksum_is_sha512() {
        assert!(sha512(b"abc").starts_with("ddaf35a193617abacc417349ae204131"));
    }

    #[test]
    fn a_good_download_unpacks_a_program() {
        let home = tempfile::tempdir().unwrap();
        let url = serve(sums(&archive(), &build().archive), 0);
        unpack(&url, &build(), home.path()).unwrap();
        let program = home.path().join(build().program);
        assert_eq!(files::read(&program).unwrap(), b"engine");
        #[cfg(unix)]
        assert!(which::which(program).is_ok(), "it must be executable");
    }

    #[test]
    fn a_bad_checksum_is_refused() {
        let url = serve(sums(b"another archive", &build().archive), 0);
        assert_refused(&url, "does not match its published checksum");
    }

    #[test]
    fn a_cut_off_download_is_refused() {
        let url = serve(sums(&archive(), &build().archive), 20);
        assert_refused(&url, "cannot download");
    }

    #[test]
    fn an_archive_with_no_entry_is_refused() {
        let url = serve(sums(&archive(), &format!("{}.old", build().archive)), 0);
        assert_refused(&url, "has no entry");
    }

    #[test]
    fn a_missing_release_is_reported() {
        assert_refused(&(serve(String::new(), 0) + "/missing"), "404");
    }
}
