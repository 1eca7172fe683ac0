//! Starting a solution, and watching it until it ends or passes a limit.

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::time::{Duration, Instant};

use super::child::Child;
use super::family::{self, Orphanage};
use super::{Limits, Run};
use crate::parallel::Cancelled;
use crate::{Error, Fault};

/// How often a running solution is measured.
const TICK: Duration = Duration::from_millis(5);

/// A solution that prints this many bytes in a tick may be waiting only for us to read them.
const STREAM: usize = 32 * 1024;

/// A command that can be run many times, from many threads.
pub(crate) struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    orphanage: Orphanage,
}

impl Program {
    pub fn new(name: &OsString, arguments: &[OsString]) -> Result<Self, Error> {
        super::child::forbid_core_dumps();
        Ok(Self { name: name.clone(), arguments: arguments.into(), orphanage: Orphanage::open() })
    }

    /// Runs it on `input`, and ends whatever it started. The output is not checked here.
    pub fn run(&self, input: &[u8], limits: &Limits, cancelled: Cancelled) -> Result<Run, Error> {
        // A file, as on a judge: a solution may map it, or never read it.
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input)?;
        stdin.rewind()?;

        let mut command = Command::new(&self.name);
        command.args(&self.arguments).stdin(stdin);
        let child = Child::spawn(&mut command)
            .map_err(|cause| Error::CannotStart { command: self.name.clone(), cause })?;
        let run = supervise(child, limits, cancelled);
        self.orphanage.clear();
        run?.ok_or(Error::Interrupted)
    }
}

fn supervise(mut child: Child, limits: &Limits, cancelled: Cancelled) -> io::Result<Option<Run>> {
    family::limit_if_abandoned(child.pid(), limits.time);
    let mut meter = Meter::start(&child);
    while meter.passed(limits).is_none() && !child.has_ended()? {
        if cancelled() {
            return Ok(None);
        }
        child.listen(TICK)?;
        meter.measure(&child, limits);
    }

    let ended = child.finish(limits.output)?;
    meter.cpu = meter.cpu.max(ended.cpu);
    meter.output = ended.stdout.len();
    if family::is_own_peak(ended.peak_memory) {
        meter.memory = meter.memory.max(ended.peak_memory);
    }
    let crash = ended.status.signal().map(Fault::Signal);
    let complaint = ended.status.code().filter(|&code| code != 0).map(Fault::ExitCode);
    Ok(Some(Run {
        fault: meter.passed(limits).or(crash).or(complaint),
        stdout: ended.stdout,
        stderr: ended.stderr,
        time: meter.time(),
        memory: meter.memory,
    }))
}

/// What a solution has used so far.
struct Meter {
    started: Instant,
    measured: Instant,
    measured_output: usize,
    cpu: Duration,
    sleep: Duration,
    memory: u64,
    output: usize,
}

impl Meter {
    fn start(child: &Child) -> Self {
        let (started, memory) = (child.started(), family::peak_memory(child.pid()));
        let (cpu, sleep) = Default::default();
        Self { started, measured: started, measured_output: 0, cpu, sleep, memory, output: 0 }
    }

    fn measure(&mut self, child: &Child, limits: &Limits) {
        // Memory peaks about when the answer is ready, and a quick solution gives no other chance.
        if self.output == 0 && child.output_len() > 0 {
            self.memory = self.memory.max(family::peak_memory(child.pid()));
        }
        self.output = child.output_len();
        if self.measured.elapsed() >= TICK {
            let usage = family::usage(child.pid(), limits.memory);
            // Sleep is counted in ticks that we saw, never by the clock, which also runs while a
            // busy machine keeps us or the solution waiting.
            let is_streaming =
                self.output - std::mem::replace(&mut self.measured_output, self.output) >= STREAM;
            if !is_streaming && usage.cpu <= self.cpu {
                self.sleep += TICK.mul_f32(usage.asleep);
            }
            self.cpu = self.cpu.max(usage.cpu);
            self.memory = self.memory.max(usage.memory);
            self.measured = Instant::now();
        }
    }

    /// CPU time does not grow when the machine is busy, and the clock does not count twice the
    /// threads that a runtime compiles and collects on. The lesser is fair to both.
    fn time(&self) -> Duration {
        self.cpu.min(self.started.elapsed())
    }

    fn passed(&self, limits: &Limits) -> Option<Fault> {
        let checks = [
            (self.output > limits.output, Fault::TooMuchOutput),
            (self.memory > limits.memory, Fault::TooMuchMemory),
            (self.time() > limits.time, Fault::TooSlow),
            (self.sleep > limits.sleep, Fault::Asleep),
        ];
        checks.into_iter().find_map(|(passed, fault)| passed.then_some(fault))
    }
}
