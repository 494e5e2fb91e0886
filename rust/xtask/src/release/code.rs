//! Reads what a built library asks of the machine that loads it.

use std::fmt;

use anyhow::{Context, Result, bail};
use goblin::elf::Elf;
use goblin::mach::load_command::CommandVariant;
use goblin::mach::{Mach, MachO, cputype};
use goblin::pe::PE;
use goblin::{Object, elf, pe};
use wasmparser::{Parser, Payload, TypeRef};

/// A library's code for one processor.
#[derive(Clone, Default)]
pub struct Code {
    /// As Rust's targets name it.
    pub os: &'static str,
    /// As Rust's targets name it.
    pub processor: &'static str,
    pub exports: Vec<String>,
    /// The libraries that it loads. On the web, the features that it needs of the template.
    pub imports: Vec<String>,
    /// The newest version of glibc that it takes a symbol from.
    pub glibc: Option<(u32, u32)>,
    /// The oldest macOS that loads it.
    pub macos: Option<(u32, u32)>,
    pub is_signed_ad_hoc: bool,
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.processor)?;
        if let Some((major, minor)) = self.glibc {
            write!(out, ", glibc {major}.{minor}")?;
        }
        if let Some((major, minor)) = self.macos {
            write!(out, ", macOS {major}.{minor}")?;
        }
        let signed = if self.is_signed_ad_hoc { ", signed ad hoc" } else { "" };
        write!(out, "{signed}, imports [{}]", self.imports.join(" "))
    }
}

/// The code for each processor in a library.
pub fn read(bytes: &[u8]) -> Result<Vec<Code>> {
    if Parser::is_core_wasm(bytes) {
        return Ok(vec![web(bytes)?]);
    }
    match Object::parse(bytes)? {
        Object::Elf(library) => Ok(vec![linux(&library)]),
        Object::PE(library) => Ok(vec![windows(&library)]),
        Object::Mach(Mach::Binary(library)) => Ok(vec![macos(&library, bytes)?]),
        Object::Mach(Mach::Fat(library)) => {
            let parts = library.iter_arches().map(|part| read(part?.slice(bytes)));
            Ok(parts.collect::<Result<Vec<_>>>()?.concat())
        }
        _ => bail!("it is not a library"),
    }
}

fn linux(library: &Elf) -> Code {
    let name = |offset| library.dynstrtab.get_at(offset);
    let defined = library.dynsyms.iter().filter(|symbol| !symbol.is_import());
    let needs: Vec<_> = library.verneed.iter().flatten().collect();
    let versions = needs.iter().flatten().filter_map(|version| {
        let numbers = name(version.vna_name)?.strip_prefix("GLIBC_")?;
        let mut numbers = numbers.split('.').map(|number| number.parse().ok());
        Some((numbers.next()??, numbers.next()??))
    });
    Code {
        os: "linux",
        processor: match library.header.e_machine {
            elf::header::EM_X86_64 => "x86_64",
            elf::header::EM_AARCH64 => "aarch64",
            _ => "another processor",
        },
        exports: defined.filter_map(|symbol| name(symbol.st_name)).map(Into::into).collect(),
        imports: library.libraries.iter().map(ToString::to_string).collect(),
        glibc: versions.max(),
        ..Code::default()
    }
}

fn windows(library: &PE) -> Code {
    let is_x86_64 = library.header.coff_header.machine == pe::header::COFF_MACHINE_X86_64;
    Code {
        os: "windows",
        processor: if is_x86_64 { "x86_64" } else { "another processor" },
        exports: library.exports.iter().filter_map(|export| export.name).map(Into::into).collect(),
        imports: library.libraries.iter().map(|name| name.to_lowercase()).collect(),
        ..Code::default()
    }
}

fn macos(library: &MachO, bytes: &[u8]) -> Result<Code> {
    let signature = library.load_commands.iter().find_map(|load| match load.command {
        CommandVariant::CodeSignature(it) => bytes.get(it.dataoff as usize..),
        _ => None,
    });
    let version = library.load_commands.iter().find_map(|load| match load.command {
        CommandVariant::BuildVersion(it) => Some(it.minos),
        CommandVariant::VersionMinMacosx(it) => Some(it.version),
        _ => None,
    });
    let version = version.context("it names no version of macOS")?;
    Ok(Code {
        os: "darwin",
        processor: match library.header.cputype {
            cputype::CPU_TYPE_X86_64 => "x86_64",
            cputype::CPU_TYPE_ARM64 => "aarch64",
            _ => "another processor",
        },
        // C names start with an underscore here.
        exports: library.exports()?.iter().map(|it| it.name.replacen('_', "", 1)).collect(),
        // The first is the library itself.
        imports: library.libs.iter().skip(1).map(ToString::to_string).collect(),
        glibc: None,
        macos: Some((version >> 16, version >> 8 & 0xff)),
        is_signed_ad_hoc: signature.and_then(is_ad_hoc) == Some(true),
    })
}

fn web(bytes: &[u8]) -> Result<Code> {
    let mut code = Code { os: "emscripten", processor: "wasm32", ..Code::default() };
    for payload in Parser::new(0).parse_all(bytes) {
        match payload? {
            Payload::ExportSection(exports) => {
                for export in exports {
                    code.exports.push(export?.name.into());
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    let import = import?;
                    match import.ty {
                        TypeRef::Memory(memory) if memory.shared => {
                            code.imports.push("threads".into())
                        }
                        TypeRef::Tag(_) => code.imports.push("exceptions".into()),
                        _ if import.name.starts_with("invoke_") => {
                            code.imports.push("exceptions".into())
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }
    Ok(code)
}

/// Reads the flags of the code directory, which is the first entry of a signature.
fn is_ad_hoc(signature: &[u8]) -> Option<bool> {
    const CODE_DIRECTORY: u32 = 0xfade_0c02;
    const AD_HOC: u32 = 2;
    let word = |at: usize| Some(u32::from_be_bytes(*signature.get(at..)?.first_chunk()?));
    let directory = word(16)? as usize;
    Some(word(directory)? == CODE_DIRECTORY && word(directory + 12)? & AD_HOC != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    fn this_program_is_read() {
        let code = read(&std::fs::read(std::env::current_exe().unwrap()).unwrap()).unwrap();
        assert_eq!((code.len(), code[0].processor), (1, std::env::consts::ARCH));
        assert!(code[0].imports.contains(&"libc.so.6".into()) && code[0].glibc >= Some((2, 17)));
    }

    #[test]
    fn a_web_library_that_shares_its_memory_needs_threads() {
        let module = |flags: u8| {
            [&b"\0asm\x01\0\0\0\x02\x09\x01\x01e\x01m\x02"[..], &[flags, 1, 1]].concat()
        };
        assert!(read(&module(1)).unwrap()[0].imports.is_empty());
        assert_eq!(read(&module(3)).unwrap()[0].imports, ["threads"]);
    }

    #[test]
    fn a_signature_is_ad_hoc_only_with_the_flag() {
        let signature = |flags| [0xfade_0cc0, 36, 1, 0, 20, 0xfade_0c02, 16, 0x20400, flags];
        let read = |flags| is_ad_hoc(signature(flags).map(u32::to_be_bytes).as_flattened());
        assert_eq!([read(0x20002), read(0), is_ad_hoc(b"cut")], [Some(true), Some(false), None]);
    }
}
