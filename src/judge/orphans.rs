//! Ending the processes that a solution leaves behind outside its process group, on Linux.
//!
//! The library ends each run's process group. To reach a process that has left its group, this
//! process must become a subreaper, and a library may not do that to its host.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use procfs::process::Process;
use rustix::process::{self, Pid, Signal, WaitOptions};

const SWEEP_INTERVAL: Duration = Duration::from_millis(50);

/// Adopts orphaned descendants and ends them. Drop it only when no program is running any more.
pub struct OrphanReaper {
    /// The sweeping thread, and a channel whose closing stops it.
    thread: Option<(JoinHandle<()>, mpsc::Sender<()>)>,
}

impl OrphanReaper {
    pub fn start() -> Self {
        let _ = process::set_child_subreaper(Some(process::getpid()));
        // A shell's `exec` can leave this process with children that it did not start.
        let inherited = children();
        let (stop, stopped) = mpsc::channel();
        let thread = thread::spawn(move || {
            let is_new = |child: &Pid| !inherited.contains(child);
            while stopped.recv_timeout(SWEEP_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                children().into_iter().filter(is_new).filter(is_orphan).for_each(|it| _ = end(it));
            }
            // Each process that is ended may leave further orphans.
            while children().into_iter().filter(is_new).filter(|&child| end(child)).count() > 0 {}
        });
        Self { thread: Some((thread, stop)) }
    }
}

impl Drop for OrphanReaper {
    fn drop(&mut self) {
        if let Some((thread, stop)) = self.thread.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

/// The children of the main thread, which is the one that the kernel gives orphans to.
fn children() -> Vec<Pid> {
    let children = Process::myself().and_then(|own| own.task_main_thread()?.children());
    children.into_iter().flatten().filter_map(|child| Pid::from_raw(child as i32)).collect()
}

/// Whether `child` belongs to no run that is still going on.
///
/// A program that this process starts stays in its session and leads a process group. So a child
/// is an orphan if it has another session, or if the leader of its group is gone.
fn is_orphan(child: &Pid) -> bool {
    let stat = |pid: i32| Process::new(pid).and_then(|process| process.stat());
    let (Ok(child), Ok(own)) = (stat(child.as_raw_pid()), stat(std::process::id() as i32)) else {
        return false;
    };
    // A program that has only just been forked is still in the group of this process.
    child.session != own.session || child.pgrp != own.pgrp && stat(child.pgrp).is_err()
}

/// Kills and reaps a child, and returns whether that succeeded.
fn end(child: Pid) -> bool {
    let reap = || process::waitpid(Some(child), WaitOptions::empty());
    process::kill_process(child, Signal::KILL).is_ok() && rustix::io::retry_on_intr(reap).is_ok()
}
