//! A solution and its descendants, as Linux shows them in `/proc`.

use std::os::fd::OwnedFd;
use std::sync::Mutex;
use std::time::Duration;

use procfs::process::Process;
use rustix::process::{self, Pid, PidfdFlags, Resource, Rlimit, Signal, WaitOptions};

/// What a family has used, at one moment.
pub(super) struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    /// How much of this moment counts as sleep, from 0 to 1.
    pub asleep: f32,
}

/// Pages that several members share are told apart only past `memory_limit`, as that is slow.
pub(super) fn usage(root: Pid, memory_limit: u64) -> Usage {
    let (mut ticks, mut pages, mut asleep) = (0, 0, 1_f32);
    let (mut unseen, mut members) = (vec![root.as_raw_pid()], Vec::new());
    // Any of them may vanish while we look, and is then left out.
    while let Some(pid) = unseen.pop() {
        let Ok(member) = Process::new(pid) else { continue };
        let Ok(stat) = member.stat() else { continue };
        ticks += stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
        pages += stat.rss;
        for thread in member.tasks().into_iter().flatten().flatten() {
            asleep = asleep.min(thread.stat().map_or(1.0, |stat| sleepiness(stat.state)));
            unseen.extend(thread.children().into_iter().flatten().map(|child| child as i32));
        }
        members.push(pid);
    }
    let mut memory = pages * procfs::page_size();
    if memory > memory_limit && members.len() > 1 {
        memory = members.into_iter().filter_map(share_of_memory).sum();
    }
    Usage { cpu: Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()), memory, asleep }
}

fn sleepiness(state: char) -> f32 {
    match state {
        'R' => 0.0,
        // This is mostly a busy disk, but can also last for ever.
        'D' => 0.1,
        _ => 1.0,
    }
}

fn share_of_memory(pid: i32) -> Option<u64> {
    let rollup = Process::new(pid).ok()?.smaps_rollup().ok()?.memory_map_rollup;
    rollup.iter().next()?.extension.map.get("Pss").copied()
}

/// The most that one live process has had resident, in bytes.
pub(super) fn peak_memory(pid: Pid) -> u64 {
    let status = Process::new(pid.as_raw_pid()).and_then(|process| process.status());
    status.ok().and_then(|status| status.vmhwm).unwrap_or(0) * 1024
}

/// Whether the peak that `wait4` gave is the child's own. Linux starts it at the parent's.
pub(super) fn is_own_peak(peak: u64) -> bool {
    const COUNTING_ERROR: u64 = 1 << 20;
    peak > peak_memory(process::getpid()) + COUNTING_ERROR
}

/// Becomes readable when the process ends.
pub(super) fn exit_notice(pid: Pid) -> Option<OwnedFd> {
    process::pidfd_open(pid, PidfdFlags::empty()).ok()
}

/// Has the kernel end a spinning solution, should we be killed before we can.
pub(super) fn limit_if_abandoned(pid: Pid, time: Duration) {
    let seconds = Some((time.as_secs() + 2).saturating_mul(crate::parallel::cores() as u64));
    let _ =
        process::prlimit(Some(pid), Resource::Cpu, Rlimit { current: seconds, maximum: seconds });
}

/// Adopts and ends the processes that solutions leave behind, even in sessions of their own.
///
/// The kernel hands orphans to our main thread. Solutions are started on other threads, so the
/// main thread's new children are exactly the orphans.
pub(super) struct Orphanage {
    /// The children that it had before. The lock keeps two threads from reaping the same orphan.
    spared: Mutex<Vec<Pid>>,
}

impl Orphanage {
    pub fn open() -> Self {
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self { spared: Mutex::new(main_threads_children()) }
    }

    /// Ends every orphan, except those in the group of a solution that is still running.
    pub fn clear(&self) {
        let Ok(spared) = self.spared.lock() else { return };
        loop {
            let children = main_threads_children();
            let is_in_running_group = |orphan| {
                process::getpgid(Some(orphan))
                    .is_ok_and(|leader| !children.contains(&leader) && is_our_child(leader))
            };
            let mut ended = 0;
            for &orphan in children.iter().filter(|child| !spared.contains(child)) {
                ended += usize::from(!is_in_running_group(orphan) && end(orphan));
            }
            // Each death may have orphaned more.
            if ended == 0 {
                return;
            }
        }
    }
}

fn end(orphan: Pid) -> bool {
    let killed = process::kill_process(orphan, Signal::KILL).is_ok();
    let reap = || process::waitpid(Some(orphan), WaitOptions::empty());
    killed && rustix::io::retry_on_intr(reap).is_ok()
}

fn is_our_child(pid: Pid) -> bool {
    let stat = Process::new(pid.as_raw_pid()).and_then(|process| process.stat());
    stat.is_ok_and(|stat| stat.ppid == process::getpid().as_raw_pid())
}

fn main_threads_children() -> Vec<Pid> {
    let children = Process::myself().and_then(|me| me.task_main_thread()?.children());
    children.into_iter().flatten().filter_map(|child| Pid::from_raw(child as i32)).collect()
}
