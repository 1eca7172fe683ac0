//! Generating 200,000 lines from a format, against the Python generator that a learner would write.

use crate::measure::{BINARY, Ratio, medians, peer, process_time, quiet, report};

/// The name of each input, its format, and a script that prints one like it.
const CASES: [(&str, &str, &str); 3] = [
    (
        "200,000 queries",
        "N:1..2e5 Q:1..2e5; Q * { l:1..N r:l..N x:1..1e9 }",
        "for _ in range(N): l = randint(1, N); print(l, randint(l, N), randint(1, 10**9))",
    ),
    (
        "a tree of 200,000 vertices",
        "N:2..2e5; N-1 * { u:1..N v:1..N }; where tree(N, u, v)",
        "label = sample(range(1, N + 1), N)\n\
         for v in sample(range(1, N), N - 1): print(label[randrange(v)], label[v])",
    ),
    (
        "a simple graph of 200,000 edges",
        "N:2..1e5 M:N-1..2e5; M * { u:1..N-1 v:u+1..N }; where simple(u, v), connected(N, u, v)",
        "edges = {(randrange(1, v), v) for v in range(2, N // 2 + 1)}\n\
         while len(edges) < N: u = randrange(1, N // 2); edges.add((u, randint(u + 1, N // 2)))\n\
         for u, v in edges: print(u, v)",
    ),
];

pub fn run() {
    let Some(python) = peer("python3") else { return };
    for (case, format, script) in CASES {
        let arguments = ["judge", "generate", "--seed", "1", "--size", "max", "--format", format];
        let script = format!("from random import *\nN = 200_000\n{script}");
        let [ours, theirs] = medians(
            3,
            [&mut || process_time(&mut quiet(BINARY, &arguments)), &mut || {
                process_time(&mut quiet(&python, &["-c", &script]))
            }],
        );
        report(case, ours, ("Python", theirs), Ratio::Speed);
    }
}
