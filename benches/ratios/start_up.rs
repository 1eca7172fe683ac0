//! Small inputs, where the whole process is mostly start-up, against `cat` on the same file.

use std::path::PathBuf;

use crate::measure::{BINARY, Target, medians, peer, process_time, quiet, report, shared};

pub fn run() {
    let Some(cat) = peer("cat") else { return };
    for (command, file, most) in [
        (["piet", "walk"], shared("data/judge/piet/longwalk.in"), 2.5),
        (["puyo", "chain"], shared("data/judge/puyo/chain17.in"), 2.0),
        (["piet", "run"], Some(PathBuf::from("examples/piet/hello.png")), 2.0),
        (["piet", "run"], shared("data/piet/programs/hello_dmm.png"), 2.0),
        (["meteor", "drop"], Some(PathBuf::from("examples/meteor/crater.txt")), 2.0),
    ] {
        let Some(file) = file else { continue };
        let mut ours = || process_time(quiet(BINARY, &command).arg(&file));
        let mut copy = || process_time(&mut quiet(&cat, &[&file]));
        let [ours, copy] = medians(1001, [&mut ours, &mut copy]);
        let case = format!("{} {}", command.join(" "), file.file_name().unwrap().display());
        report(&case, ours, ("cat", copy), Target::TimeAtMost(most));
    }
}
