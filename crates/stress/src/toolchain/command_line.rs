//! A command that can be started many times.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::process::Command;

#[derive(Clone, Debug)]
pub(super) struct CommandLine {
    /// The program and its arguments. There is at least one word.
    pub words: Vec<OsString>,
    /// Variables that are added to the environment.
    pub env: BTreeMap<String, String>,
}

impl CommandLine {
    pub fn to_command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(&self.env);
        command
    }
}
