//! Starting a program, and watching it until it ends or exceeds a limit.

use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, SeekFrom};
use std::process::Command;
use std::time::{Duration, Instant, SystemTime};

use super::child::Child;
use super::scratch::Scratch;
use super::usage::Usage;
use crate::error::Result;
use crate::{Cancel, Fault, Limits, StressError};

/// How often a running program is measured.
const TICK: Duration = Duration::from_millis(5);
/// The bytes kept from each end of standard error. Java names an error first, and Python last.
const STDERR_KEPT: usize = 64 << 10;
/// When standard error grows past this size, all but its start is discarded.
const STDERR_LIMIT: u64 = 8 << 20;

/// What one run of a program did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Execution {
    /// `None` if the program exited with code 0, within its limits.
    pub fault: Option<Fault>,
    /// Its standard output, up to just past the limit.
    pub stdout: Vec<u8>,
    /// The start and the end of its standard error.
    pub stderr: Vec<u8>,
    /// Its CPU time, or the elapsed time if that is less.
    pub time: Duration,
    /// Its peak resident memory, in bytes.
    pub memory: u64,
    /// Whether the standard input shows signs of having been read. Reading it by the name
    /// `/dev/stdin` leaves none on a file system that keeps no access times.
    pub(crate) has_read_input: bool,
    /// Whether it created files in its working folder.
    pub(crate) has_created_files: bool,
}

impl StressError {
    /// The error for a problem's own program, such as its `"reference"`, that failed in `run`.
    pub fn helper(role: &'static str, run: &Execution, input: Option<&[u8]>) -> Self {
        let stderr = abridge(&run.stderr, 1024);
        let stderr = String::from_utf8_lossy(stderr.trim_ascii());
        let fault = run.fault.unwrap_or(Fault::WrongOutput);
        let reason = format!("it {fault}\n{stderr}").trim_end().to_owned();
        Self::Helper { role, reason, input: input.map(<[u8]>::to_vec) }
    }
}

/// Runs `command` on `input`, and ends whatever it started.
///
/// The standard streams are files, as on an online judge. A program may map its input or ignore
/// it, and Node loses no output when `process.exit` is called.
pub(crate) fn execute(
    mut command: Command,
    input: &[u8],
    limits: &Limits,
    scratch: &Scratch,
    cancel: Cancel,
) -> Result<Execution> {
    if cancel() {
        return Err(StressError::Interrupted);
    }
    let (mut stdin, mut stdout, mut stderr) =
        (scratch.file(input)?, scratch.file(&[])?, scratch.file(&[])?);
    // Not every file system keeps access times, and the file position is checked too.
    let _ = stdin.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
    command.stdin(stdin.try_clone()?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);

    let (name, mut meter) = (command.get_program().to_owned(), Meter::start());
    let mut child = Child::spawn(command, limits)
        .map_err(|cause| StressError::CannotStart { command: name, cause })?;
    while meter.exceeded(limits).is_none() && !child.wait(TICK)? {
        if cancel() {
            return Err(StressError::Interrupted);
        }
        meter.tick(|| child.usage(limits.memory));
        meter.output = stdout.metadata()?.len();
        if stderr.metadata()?.len() > STDERR_LIMIT {
            // The program shares this handle's position, so it goes on writing from there.
            stderr.seek(SeekFrom::Start(STDERR_KEPT as u64))?;
            stderr.set_len(STDERR_KEPT as u64)?;
        }
    }
    let (crash, usage) = child.finish()?;
    meter.record(usage);
    meter.output = stdout.metadata()?.len();

    let was_accessed = stdin.metadata()?.accessed().is_ok_and(|at| at != SystemTime::UNIX_EPOCH);
    Ok(Execution {
        fault: meter.exceeded(limits).or(crash),
        time: meter.time(),
        memory: meter.memory,
        stdout: read_start(&mut stdout, limits.output as u64 + 1)?,
        stderr: abridge(&read_start(&mut stderr, 4 * STDERR_LIMIT)?, STDERR_KEPT),
        has_read_input: was_accessed || stdin.stream_position()? > 0,
        has_created_files: false,
    })
}

fn read_start(file: &mut File, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize);
    file.rewind()?;
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `text` with all but `kept` bytes at each end replaced by an ellipsis.
pub(crate) fn abridge(text: &[u8], kept: usize) -> Vec<u8> {
    if text.len() <= 2 * kept {
        return text.to_vec();
    }
    [&text[..kept], "\n…\n".as_bytes(), &text[text.len() - kept..]].concat()
}

/// What a program has used so far.
struct Meter {
    started: Instant,
    last_tick: Instant,
    cpu: Duration,
    idle: Duration,
    memory: u64,
    output: u64,
}

impl Meter {
    fn start() -> Self {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        Self { started: now, last_tick: now, cpu: zero, idle: zero, memory: 0, output: 0 }
    }

    /// Takes a measurement if a tick has passed since the last one.
    fn tick(&mut self, measure: impl FnOnce() -> Usage) {
        if self.last_tick.elapsed() < TICK {
            return;
        }
        let usage = measure();
        // Idle time is counted in ticks that were observed. The clock would also count the time
        // for which a busy machine keeps this thread or the program waiting.
        if usage.cpu <= self.cpu {
            self.idle += TICK.mul_f32(usage.idle_fraction);
        }
        self.record(usage);
        self.last_tick = Instant::now();
    }

    fn record(&mut self, usage: Usage) {
        self.cpu = self.cpu.max(usage.cpu);
        self.memory = self.memory.max(usage.memory);
    }

    /// CPU time does not grow when the machine is busy, and elapsed time does not count twice the
    /// threads that a runtime compiles and collects garbage on. The lesser of the two has neither flaw.
    fn time(&self) -> Duration {
        self.cpu.min(self.started.elapsed())
    }

    fn exceeded(&self, limits: &Limits) -> Option<Fault> {
        let checks = [
            (self.output > limits.output as u64, Fault::TooMuchOutput),
            (self.memory > limits.memory, Fault::TooMuchMemory),
            (self.time() > limits.time, Fault::TooSlow),
            (self.idle > limits.idle, Fault::Asleep),
        ];
        checks.into_iter().find_map(|(is_exceeded, fault)| is_exceeded.then_some(fault))
    }
}
