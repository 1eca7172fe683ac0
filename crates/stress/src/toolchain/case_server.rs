//! Running many small cases in one long-lived process, for languages that are slow to start.
//!
//! A case server gets one byte on its standard input for each case. It runs the solution from the
//! file `stdin` to the file `stdout` in its working folder, and replies with the line `0` if the
//! solution ended normally and needed little memory. No failure is ever reported from such a run:
//! an ordinary run must confirm it.

use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::process::Stdio;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::command_line::CommandLine;
use crate::Limits;
use crate::process::{Child, WorkFolder, WorkFolders};

const SERVER_LIMITS: Limits = Limits::new(Duration::from_secs(60), 256 << 20);
/// A case that takes longer than this is left to an ordinary run. The time doubles with each miss,
/// as a busy machine may be the cause.
const TIMEOUT: Duration = Duration::from_millis(400);
/// Added to the time for a server's first case.
const START_UP_TIME: Duration = Duration::from_secs(3);
const MAX_OUTPUT: u64 = 1 << 20;

/// The case servers of one program: as many as there are runs at once.
#[derive(Debug)]
pub(crate) struct CaseServers {
    command: CommandLine,
    idle: Mutex<Vec<Server>>,
    /// The cases that a server ran to their end.
    answered: AtomicUsize,
    /// The cases that passed in an ordinary run after they had not in a server.
    missed: AtomicUsize,
    is_retired: AtomicBool,
}

impl CaseServers {
    pub(super) fn new(command: CommandLine) -> Self {
        let (idle, answered, missed, is_retired) = Default::default();
        Self { command, idle, answered, missed, is_retired }
    }

    /// Whether the servers suit this solution. One that calls `System.exit`, say, ends its server.
    pub fn are_useful(&self) -> bool {
        !self.is_retired.load(Relaxed)
            && self.missed.load(Relaxed) < 4 + self.answered.load(Relaxed) / 16
    }

    /// Stops all further use of the servers.
    pub fn retire(&self) {
        self.is_retired.store(true, Relaxed);
    }

    pub fn record_miss(&self) {
        self.missed.fetch_add(1, Relaxed);
    }

    /// The solution's output for `input`, or `None` unless it ends normally within `limit`.
    pub(super) fn run(
        &self,
        input: &[u8],
        limit: Duration,
        folders: &WorkFolders,
    ) -> Option<Vec<u8>> {
        let mut timeout = limit.min(TIMEOUT * (1 << self.missed.load(Relaxed).min(4)));
        let idle = self.idle.lock().expect("no thread panics").pop();
        let mut server = idle.or_else(|| {
            timeout += START_UP_TIME;
            Server::start(&self.command, folders.take().ok()?).ok()
        })?;
        let started = Instant::now();
        let output = server.run(input, timeout)?.filter(|_| started.elapsed() <= limit);
        self.idle.lock().expect("no thread panics").push(server);
        self.answered.fetch_add(usize::from(output.is_some()), Relaxed);
        output
    }
}

struct Server {
    /// Declared first, so that the process is killed before its folder is removed.
    _child: Child,
    requests: PipeWriter,
    replies: Receiver<Vec<u8>>,
    folder: WorkFolder,
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Server").finish_non_exhaustive()
    }
}

impl Server {
    fn start(command: &CommandLine, folder: WorkFolder) -> io::Result<Self> {
        let ((stdin, requests), (reply_pipe, stdout)) = (io::pipe()?, io::pipe()?);
        let mut command = command.to_command();
        command.current_dir(folder.path()).stdin(stdin).stdout(stdout).stderr(Stdio::null());
        let child = Child::spawn(command, &SERVER_LIMITS)?;
        // A pipe cannot be read with a timeout on every system, but a channel can. The thread ends
        // when the server does.
        let (sender, replies) = mpsc::sync_channel(1);
        let mut lines = BufReader::new(reply_pipe).split(b'\n').map_while(Result::ok);
        thread::Builder::new().spawn(move || lines.try_for_each(|line| sender.send(line)))?;
        Ok(Self { _child: child, requests, replies, folder })
    }

    /// `None` if the server can no longer be used, and `Some(None)` if only this run failed.
    fn run(&mut self, input: &[u8], timeout: Duration) -> Option<Option<Vec<u8>>> {
        let stdout = self.folder.path().join("stdout");
        // On ext4, rewriting a file in place forces it to the disk, but writing a new one does not.
        for (name, contents) in [("stdin", input), ("stdout", &[])] {
            let _ = fs::remove_file(self.folder.path().join(name));
            self.folder.write(name, contents).ok()?;
        }
        self.requests.write_all(b"\n").ok()?;
        match &self.replies.recv_timeout(timeout).ok()?[..] {
            b"0" if fs::metadata(&stdout).ok()?.len() <= MAX_OUTPUT => Some(fs::read(stdout).ok()),
            b"1" => Some(None),
            _ => None,
        }
    }
}
