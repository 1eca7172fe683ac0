//! Running the binary, and finding the reference data.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The binary under test. CI sets the variable to test a release build with this same test program,
/// since `cargo test --release` would compile every dependency twice, with and without unwinding.
pub const BINARY: &str = match option_env!("GRIDFALL_TEST_BINARY") {
    Some(path) => path,
    None => env!("CARGO_BIN_EXE_gridfall"),
};

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Run {
    pub fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// Standard output, once the run is known to have succeeded.
    #[track_caller]
    pub fn answer(&self) -> &str {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.text()
    }

    /// Asserts that the run ended with `code`, no output, and a message that holds `words`.
    #[track_caller]
    pub fn assert_fails(&self, code: i32, words: &str) {
        assert_eq!((self.code, self.text()), (Some(code), ""), "{}", self.stderr);
        assert!(self.stderr.contains(words), "{words:?} is not in:\n{}", self.stderr);
    }
}

/// Runs gridfall from the top of the repository, with `input` on standard input.
pub fn gridfall(args: &[impl AsRef<OsStr>], input: impl AsRef<[u8]>) -> Run {
    run(Command::new(BINARY).args(args), input.as_ref())
}

pub fn run(command: &mut Command, input: &[u8]) -> Run {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A command that fails early does not read it all.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    Run { code: output.status.code(), stdout: output.stdout, stderr }
}

/// Reports that a test is skipped. Fails the test instead if `GRIDFALL_NO_SKIP` is set, as in CI.
pub fn skip(why: &str) {
    assert!(std::env::var_os("GRIDFALL_NO_SKIP").is_none(), "the test may not be skipped: {why}");
    // Unlike `eprintln!`, a direct write is not captured by the test runner.
    let test = std::thread::current();
    let line = format!("skipped {}: {why}\n", test.name().unwrap_or("a test"));
    io::stderr().write_all(line.as_bytes()).unwrap();
}

/// Whether `program` is installed. If not, the test is reported as skipped.
pub fn has(program: &str) -> bool {
    let is_installed = Command::new(program).arg("--version").output().is_ok();
    if !is_installed {
        skip(&format!("{program} is not installed"));
    }
    is_installed
}

/// A path in the reference data beside the repository. Says so if it is absent.
pub fn shared(path: &str) -> Option<PathBuf> {
    let found = Path::new("../shared/data").join(path);
    if !found.exists() {
        skip(&format!("{} is absent", found.display()));
        return None;
    }
    Some(found)
}

/// Asserts that `command` turns each `NAME.in` of a problem's reference cases into `NAME.out`.
pub fn assert_judge_cases(command: [&str; 2]) {
    let Some(folder) = shared(&format!("judge/{}", command[0])) else { return };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.filter(|path| path.extension().unwrap() == "in").collect();
    assert!(!inputs.is_empty());
    for input in inputs {
        let expected = fs::read_to_string(input.with_extension("out")).unwrap();
        let run = gridfall(&[command[0], command[1], input.to_str().unwrap()], "");
        assert_eq!(run.answer(), expected, "{}", input.display());
    }
}

/// The rows of a table in the reference data, without its header. None if it is absent.
pub fn table(path: &str) -> Vec<Vec<String>> {
    let text = shared(path).map(|path| fs::read_to_string(path).unwrap()).unwrap_or_default();
    text.lines().skip(1).map(|row| row.split('\t').map(str::to_owned).collect()).collect()
}
