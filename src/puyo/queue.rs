//! `gridfall puyo queue`

use gridfall_puyo::{Pair, Queue, Step};

use crate::error::{CliError, CliResult};
use crate::input::read_error;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  gridfall puyo queue --seed 12345
  gridfall puyo queue --find 'GP YG RR YP YR RR'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(required = true, multiple = false)]
pub struct Args {
    /// Print the 128 pairs of this queue, from 0 to 65535
    #[arg(long, value_name = "N")]
    seed: Option<u16>,
    /// Print the seeds whose queues start with these pairs, each with its axis first
    #[arg(long, value_name = "PAIRS", num_args = 1..)]
    find: Vec<String>,
}

impl Args {
    pub fn run(self) -> CliResult {
        if let Some(seed) = self.seed {
            return output::print(format_args!("{}\n", Queue::from_seed(seed)));
        }
        let seeds = Queue::find(&read_pairs(&self.find.join(" "))?);
        if seeds.is_empty() {
            return Err(CliError::no("no queue starts with these pairs").with_hint(
                "give each pair's axis first: it is the lower puyo as the pair appears",
            ));
        }
        output::print(seeds.iter().map(|seed| format!("{seed}\n")).collect::<String>())
    }
}

fn read_pairs(text: &str) -> CliResult<Vec<Pair>> {
    let steps = Step::parse_list(text).map_err(|error| read_error("--find", error))?;
    if steps.is_empty() {
        return Err(CliError::usage("--find needs at least one pair, such as RG"));
    }
    let pair = |step| match step {
        Step::Pair(pair, _) => Ok(pair),
        _ => Err(CliError::usage(format!("--find takes only pairs, and {step} is garbage"))),
    };
    steps.into_iter().map(pair).collect()
}
