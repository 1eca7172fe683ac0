//! How long a user waits for a verdict, by the clock, as that is what the targets are stated in.

#[path = "../../tests/cli/judge/slips.rs"]
mod slips;

use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::measure::{BINARY, Ratio, peer, quiet, report};

pub fn run() {
    let (Some(_), folder) = (peer("cc"), tempfile::tempdir().unwrap()) else { return };
    for problem in ["piet", "puyo", "meteor"] {
        let program = slips::compile(problem, ("", ""), folder.path()).unwrap();
        let (time, verdict) = judge(problem, &program);
        let case = format!("{problem}, {} on {} cases", verdict["verdict"], verdict["cases"]);
        report(&case, time, ("limit", Duration::from_secs(10)), Ratio::Time);
    }

    let mut times = Vec::new();
    for slip in slips::KNOWN.iter().chain(slips::UNKNOWN) {
        let program = slips::compile(slip.problem, slip.edit, folder.path()).unwrap();
        let (time, verdict) = judge(slip.problem, &program);
        let size = slips::size(slip.problem, verdict["input"].as_str().unwrap_or_default());
        let is_named = verdict["diagnosis"].as_str().is_some_and(|it| it.contains(slip.diagnosis));
        println!(
            "  {:<6} {:<30.30} {time:>9.2?}  {} on {size} cells (at most {}){}",
            slip.problem,
            format!("{:?}", slip.edit.0.trim()),
            verdict["verdict"],
            slip.most,
            if is_named { ", diagnosed" } else { "" },
        );
        times.push(time);
    }
    times.sort();
    let limit = Duration::from_secs(2);
    let case = format!(
        "median wrong one ({} of {} in time)",
        times.partition_point(|&time| time < limit),
        times.len()
    );
    report(&case, times[times.len() / 2], ("limit", limit), Ratio::Time);
}

fn judge(problem: &str, program: &Path) -> (Duration, serde_json::Value) {
    let (mut command, start) =
        (quiet(BINARY, &["judge", "test", problem, "--json", "--"]), Instant::now());
    let output = command.arg(program).stdout(Stdio::piped()).output().unwrap();
    (start.elapsed(), serde_json::from_slice(&output.stdout).unwrap())
}
