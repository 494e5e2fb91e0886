//! Running other programs.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wait_timeout::ChildExt;

/// Bytes of output kept. An error repeated every frame would otherwise fill the memory.
const OUTPUT_LIMIT: u64 = 64 << 20;

fn name(command: &Command) -> String {
    let program = Path::new(command.get_program());
    let name = program.file_name().unwrap_or(program.as_os_str());
    name.display().to_string()
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}

/// Runs a command on our console and requires success.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    ensure!(status.success(), "{} failed ({status})", name(command));
    Ok(())
}

/// Runs a command, requires success and returns its standard output.
pub fn read(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| cannot_start(command))?;
    let status = output.status;
    ensure!(status.success(), "{} failed ({status})", name(command));
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Whether captured output also goes to our console as it arrives.
#[derive(Clone, Copy, PartialEq)]
pub enum Echo {
    On,
    Off,
}

/// What a program printed, and how it ended.
pub struct Captured {
    /// Both streams, in the order they were written.
    pub output: String,
    /// `None` if it was stopped at the time limit.
    status: Option<ExitStatus>,
    limit: Duration,
}

impl Captured {
    /// Requires that the program ended by itself, with success.
    pub fn check_status(&self) -> Result<()> {
        match self.status {
            Some(status) if status.success() => Ok(()),
            Some(status) => bail!("it ended with {status}"),
            None => bail!("it timed out after {} s", self.limit.as_secs()),
        }
    }
}

/// Runs a command for at most `limit` and collects what it prints.
pub fn capture(mut command: Command, limit: Duration, echo: Echo) -> Result<Captured> {
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null());
    command.stdout(writer.try_clone()?).stderr(writer);
    let mut child = command.spawn().with_context(|| cannot_start(&command))?;
    // The command holds writing ends, which would keep the pipe open for ever.
    drop(command);

    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        let raw_lines = BufReader::new(reader.take(OUTPUT_LIMIT)).split(b'\n');
        for line in raw_lines.map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line).trim_end().to_owned();
            if echo == Echo::On {
                println!("{line}");
            }
            let _ = sender.send(line + "\n");
        }
    });

    let status = child.wait_timeout(limit)?;
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }
    // Not a join: a process that the child left behind may still hold the pipe.
    let output = std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(5)).ok()).collect();
    Ok(Captured { output, status, limit })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str, seconds: u64) -> Captured {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        capture(command, Duration::from_secs(seconds), Echo::Off).unwrap()
    }

    #[test]
    fn both_streams_keep_their_order() {
        let run = shell("echo one; echo two >&2; echo three; exit 3", 60);
        assert_eq!(run.output, "one\ntwo\nthree\n");
        assert!(run.check_status().unwrap_err().to_string().ends_with('3'));
    }

    #[test]
    fn a_hung_program_is_stopped() {
        let error = shell("exec sleep 600", 1).check_status().unwrap_err();
        assert_eq!(error.to_string(), "it timed out after 1 s");
    }
}
