//! The gridfall command line: arguments, files, the terminal and exit codes.

mod cli;
mod failure;
mod input;
mod judge;
mod manual;
mod meteor;
mod output;
mod picture;
mod piet;
mod progress;
mod puyo;
mod signals;
mod watch;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match cli::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
