//! Runs one command once, and measures it.

use std::io::{self, PipeReader, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use wait4::Wait4;

/// Of longer output, the start and the end are kept: at least this many bytes of each.
const KEPT_OUTPUT: usize = 1 << 17;

/// What a run cost.
#[derive(Clone, Copy)]
pub struct Cost {
    pub wall_seconds: f64,
    /// User and system time, of all threads.
    pub cpu_seconds: f64,
    pub peak_bytes: f64,
}

pub struct Run {
    pub cost: Cost,
    pub status: ExitStatus,
    pub output: String,
    pub lines: u128,
}

/// Runs `words`, or gives `None` at the time-out. Without `with_stderr` only stdout is read.
pub fn run(
    words: &[String],
    with_stderr: bool,
    limit: Option<Duration>,
) -> io::Result<Option<Run>> {
    let (run, was_killed) = run_or_kill(words, with_stderr, limit)?;
    Ok((!was_killed).then_some(run))
}

/// The same, but a run that is killed at the time-out is measured too, and comes with `true`.
pub fn run_or_kill(
    words: &[String],
    with_stderr: bool,
    limit: Option<Duration>,
) -> io::Result<(Run, bool)> {
    let (reader, writer) = io::pipe()?;
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::null());
    if with_stderr {
        command.stderr(writer.try_clone()?);
    }
    command.stdout(writer);

    let start = Instant::now();
    let mut child = command.spawn()?;
    // The pipe ends only when our own copies of its writing end are gone.
    drop(command);
    let (running, ended) = mpsc::channel();
    let id = child.id();
    let watchdog = limit.map(|limit| thread::spawn(move || kill_after(limit, &ended, id)));
    let (output, lines) = drain(reader)?;
    let wait4::ResUse { status, rusage } = child.wait4()?;
    let wall_seconds = start.elapsed().as_secs_f64();

    drop(running);
    let was_killed = watchdog.is_some_and(|watchdog| watchdog.join().unwrap_or(true));
    let cpu_seconds = (rusage.utime + rusage.stime).as_secs_f64();
    let cost = Cost { wall_seconds, cpu_seconds, peak_bytes: rusage.maxrss as f64 };
    Ok((Run { cost, status, output: String::from_utf8_lossy(&output).into(), lines }, was_killed))
}

/// The output, cut if it is long, and the number of its lines.
fn drain(mut reader: PipeReader) -> io::Result<(Vec<u8>, u128)> {
    let (mut kept, mut lines, mut buffer) = (Vec::new(), 0, [0; 1 << 16]);
    loop {
        let length = reader.read(&mut buffer)?;
        if length == 0 {
            return Ok((kept, lines));
        }
        lines += buffer[..length].iter().filter(|&&byte| byte == b'\n').count() as u128;
        if kept.len() > 4 * KEPT_OUTPUT {
            kept.splice(KEPT_OUTPUT..kept.len() - KEPT_OUTPUT, [b'\n']);
        }
        kept.extend(&buffer[..length]);
    }
}

/// Whether it had to kill. A script's children go too, or they would slow every later run.
fn kill_after(limit: Duration, ended: &Receiver<()>, id: u32) -> bool {
    if ended.recv_timeout(limit) != Err(RecvTimeoutError::Timeout) {
        return false;
    }
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, ProcessRefreshKind::nothing());
    let mut family: Vec<_> = system.process(Pid::from_u32(id)).into_iter().collect();
    while let Some(parent) = family.pop() {
        parent.kill();
        // A process that is older than its parent had another, whose number was given out again.
        family.extend(system.processes().values().filter(|process| {
            process.parent() == Some(parent.pid()) && process.start_time() >= parent.start_time()
        }));
    }
    true
}
