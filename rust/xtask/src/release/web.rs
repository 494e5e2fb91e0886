//! Compiles the library for browsers, with Emscripten.

use anyhow::{Context, Result, ensure};

use crate::{checkout, library};

/// Godot's web templates cannot unwind, and load a library as a side module. In `.cargo/config.toml`,
/// the `-Z` flags would break `cargo metadata` on stable Rust.
const FLAGS: &str = "-Clink-args=-sSIDE_MODULE=2 -Cpanic=abort -Zdefault-visibility=hidden -Zlink-native-libraries=no";

/// Requires what [`compile`] needs.
pub fn require_tools() -> Result<()> {
    ensure!(super::rustlib()?.join("src").is_dir(), "run `rustup component add rust-src`");
    which::which("emcc").context("put Emscripten's emcc on PATH; docs/building.md says how")?;
    Ok(())
}

/// Rust's own standard library for this target throws WebAssembly exceptions, which Godot's templates
/// lack. So it is compiled again, to abort.
pub fn compile(target: &str) -> Result<Vec<u8>> {
    let mut build = checkout::cargo();
    build
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS", FLAGS);
    build.args(["build", "--release", "--target", target]);
    build.args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="]);
    // RUSTC_BOOTSTRAP would have the macros of every other optimised build compiled again.
    build.arg("--target-dir=rust/target/web");
    library::compile(build)
}
