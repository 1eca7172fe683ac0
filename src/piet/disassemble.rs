//! `gridfall piet disassemble`

use std::io::Write;

use gridfall_piet_compile::disassemble;

use super::program::ProgramArgs;
use super::rules::MovementArgs;
use crate::error::CliResult;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  gridfall piet disassemble hello.png
  gridfall piet disassemble old.gif --white block > old.pasm";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    movement: MovementArgs,
}

impl Args {
    pub fn run(self) -> CliResult {
        let picture = self.program.load()?;
        self.program.unknown_color_warning(&picture).inspect(|warning| output::warn(warning));
        let assembly = disassemble(&picture, &self.movement.settings());
        Ok(output::stdout().write_all(assembly.as_bytes())?)
    }
}
