//! Solutions are run on Unix only.

use std::ffi::OsString;

use super::{Limits, Run};
use crate::Error;
use crate::parallel::Cancelled;

pub(crate) enum Program {}

impl Program {
    pub fn new(_: &OsString, _: &[OsString]) -> Result<Self, Error> {
        Err(Error::Unsupported)
    }

    pub fn run(&self, _: &[u8], _: &Limits, _: Cancelled) -> Result<Run, Error> {
        match *self {}
    }
}
