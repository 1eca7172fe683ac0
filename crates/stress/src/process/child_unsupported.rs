//! A platform without processes, such as WebAssembly. No program can be started there, but the
//! parts of this crate and its dependants that run none still work.

use std::io;
use std::process::Command;
use std::time::Duration;

use super::usage::Usage;
use crate::{Fault, Limits};

pub(crate) enum Child {}

impl Child {
    pub fn spawn(_: Command, _: &Limits) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn wait(&mut self, _: Duration) -> io::Result<bool> {
        match *self {}
    }

    pub fn usage(&self, _: u64) -> Usage {
        match *self {}
    }

    pub fn finish(self) -> io::Result<(Option<Fault>, Usage)> {
        match self {}
    }
}
