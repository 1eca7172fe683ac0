//! Runs programs in CPython, which is the specification of the subset.

use std::io::{Seek, Write};
use std::process::Command;

use crate::support::skip;

/// Reads `[source, input]` pairs as JSON, and writes each output, or `null` after an exception.
const RUNNER: &str = r#"
import io, json, sys, warnings
warnings.simplefilter("ignore")
cases, real_stdout, outputs = json.load(sys.stdin.buffer), sys.stdout, []
for source, text in cases:
    program = compile(source, "program", "exec")
    sys.stdin, sys.stdout = io.StringIO(text), io.StringIO()
    try:
        exec(program, {"__name__": "__main__"})
        outputs.append(sys.stdout.getvalue())
    except Exception:
        outputs.append(None)
json.dump(outputs, real_stdout)
"#;

/// What each source prints for its input, or `None` where it raises. All run in one process.
/// There is no result if Python is not installed.
pub fn outputs(cases: &[(String, String)]) -> Option<Vec<Option<String>>> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(&serde_json::to_vec(cases).unwrap()).unwrap();
    file.rewind().unwrap();
    let Ok(result) = Command::new("python3").args(["-c", RUNNER]).stdin(file).output() else {
        skip("python3 is not installed");
        return None;
    };
    assert!(result.status.success(), "{}", String::from_utf8_lossy(&result.stderr));
    Some(serde_json::from_slice(&result.stdout).unwrap())
}
