//! Assembly: the text form of stack code.

mod disassemble;
mod parse;
mod print;

use gridfall_piet::Command;

pub use self::disassemble::disassemble;
pub use self::parse::parse;
pub use self::print::print;

/// The commands that take no argument in assembly.
const PLAIN_COMMANDS: [Command; 14] = {
    use Command::*;
    [
        Pop, Add, Subtract, Multiply, Divide, Mod, Not, Greater, Duplicate, Roll, InNumber, InChar,
        OutNumber, OutChar,
    ]
};
