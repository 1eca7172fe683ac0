//! `gridfall puyo link`

use gridfall_puyo::Site;

use super::source::Source;
use crate::error::{CliError, CliResult};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  gridfall puyo link 'https://www.puyop.com/s/1900io' --to text
  gridfall puyo link field.txt --to nexus
  gridfall puyo link --field RRR.GG --steps 'RG GG' --goal clear:all --to ishikawa";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The form to print
    #[arg(long, value_name = "FORM")]
    to: Form,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Form {
    /// puyop.com: a field and pairs
    Puyop,
    /// ishikawapuyo.net: a field, steps and most goals
    Ishikawa,
    /// Puyo Nexus: a field alone
    Nexus,
    /// pon2: everything
    Pon2,
    /// The field, the steps and the goal, with tabs between them
    Text,
}

impl Args {
    pub fn run(self) -> CliResult {
        let game = self.source.game()?;
        let line = match self.to {
            Form::Puyop => game.to_share_url(Site::Puyop),
            Form::Ishikawa => game.to_share_url(Site::Ishikawa),
            Form::Nexus => game.to_share_url(Site::Nexus),
            Form::Pon2 => game.to_share_url(Site::Pon2),
            Form::Text => Ok(game.to_string()),
        };
        let refusal = |error| CliError::usage(format!("{error}: --to pon2 holds everything"));
        output::print(line.map_err(refusal)? + "\n")
    }
}
