//! A Unix process group that cannot outlive its handle. This is the crate's only `unsafe`.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::family;

/// Bytes kept from each end of standard error: Java names the trouble first, and Python last.
const STDERR_KEPT: usize = 2048;
const READ_AT_ONCE: u64 = 1 << 20;

/// A solution may crash a thousand times while its input shrinks.
pub(super) fn forbid_core_dumps() {
    let limit = Rlimit { current: Some(0), ..process::getrlimit(Resource::Core) };
    let _ = process::setrlimit(Resource::Core, limit);
}

pub(super) struct Child {
    pid: Pid,
    started: Instant,
    stdout: Pipe,
    stderr: Pipe,
    exit_notice: Option<OwnedFd>,
    reaped: bool,
}

pub(super) struct Ended {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub cpu: Duration,
    pub peak_memory: u64,
}

impl Child {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let started = Instant::now();
        let ((stdout, out), (stderr, err)) = (Pipe::open()?, Pipe::open()?);
        let spawned = command.process_group(0).stdout(out).stderr(err).spawn();
        // The command holds the pipes' other ends, which would keep them from ever closing.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let pid = Pid::from_child(&spawned?);
        let exit_notice = family::exit_notice(pid);
        Ok(Self { pid, started, stdout, stderr, exit_notice, reaped: false })
    }

    pub fn pid(&self) -> Pid {
        self.pid
    }

    pub fn started(&self) -> Instant {
        self.started
    }

    pub fn output_len(&self) -> usize {
        self.stdout.bytes.len()
    }

    /// The process is left unreaped, so that its number still names its group and no other.
    pub fn has_ended(&self) -> io::Result<bool> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(self.pid), peek)?.is_some())
    }

    /// Takes in what it prints, waiting up to `patience`.
    pub fn listen(&mut self, patience: Duration) -> io::Result<()> {
        let pipes = [&self.stdout, &self.stderr].map(|pipe| pipe.end.as_ref().map(File::as_fd));
        let sources = pipes.into_iter().chain([self.exit_notice.as_ref().map(OwnedFd::as_fd)]);
        let mut sources: Vec<_> =
            sources.flatten().map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
        match poll(&mut sources, Timespec::try_from(patience).ok().as_ref()) {
            Ok(0) => Ok(()),
            Ok(_) | Err(Errno::INTR) => self.read(READ_AT_ONCE),
            Err(error) => Err(error.into()),
        }
    }

    /// Ends the group, and collects what is left of its output, to just past `output_limit`.
    pub fn finish(mut self, output_limit: usize) -> io::Result<Ended> {
        let (status, usage) = self.kill()?;
        self.read(output_limit.saturating_sub(self.output_len()) as u64 + 1)?;
        let duration = |time: libc::timeval| {
            Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
        };
        let memory_unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        Ok(Ended {
            status,
            stdout: std::mem::take(&mut self.stdout.bytes),
            stderr: std::mem::take(&mut self.stderr.bytes),
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_memory: usage.ru_maxrss as u64 * memory_unit,
        })
    }

    fn read(&mut self, most: u64) -> io::Result<()> {
        self.stdout.read(most)?;
        self.stderr.read(READ_AT_ONCE)?;
        let stderr = &mut self.stderr.bytes;
        if stderr.len() > 2 * STDERR_KEPT {
            stderr.splice(STDERR_KEPT..stderr.len() - STDERR_KEPT, "\n…\n".bytes());
        }
        Ok(())
    }

    fn kill(&mut self) -> io::Result<(ExitStatus, libc::rusage)> {
        // Either may find nobody: the process can be dead already, or can have left its group.
        let _ = process::kill_process_group(self.pid, Signal::KILL);
        let _ = process::kill_process(self.pid, Signal::KILL);
        self.reaped = true;
        reap(self.pid)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.kill();
        }
    }
}

/// `wait4`, the one call that tells what a single child used. No safe crate offers it.
#[expect(unsafe_code)]
fn reap(pid: Pid) -> io::Result<(ExitStatus, libc::rusage)> {
    // SAFETY: `rusage` holds only integers, for which zero is a value.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed() });
    // SAFETY: both pointers are to locals that outlive the call.
    while unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok((ExitStatus::from_raw(status), usage))
}

/// Our end of a pipe, which never blocks, and what came through it.
struct Pipe {
    end: Option<File>,
    bytes: Vec<u8>,
}

impl Pipe {
    fn open() -> io::Result<(Self, io::PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&reader, true)?;
        Ok((Self { end: Some(OwnedFd::from(reader).into()), bytes: Vec::new() }, writer))
    }

    fn read(&mut self, most: u64) -> io::Result<()> {
        let Some(end) = &self.end else { return Ok(()) };
        match end.take(most).read_to_end(&mut self.bytes) {
            Ok(count) if (count as u64) < most => self.end = None,
            Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
            _ => {}
        }
        Ok(())
    }
}
