//! `gridfall piet check`

use std::fmt::{self, Display, Formatter};

use gridfall_grid::LazySeq;
use gridfall_grid::pluralize;
use gridfall_piet::Picture;
use gridfall_piet::check::{CheckReport, Underflow, check};
use serde_json::json;

use super::program::{Program, advice};
use crate::error::CliResult;
use crate::output::{self, Cell};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridfall piet check hello.png")]
pub struct Args {
    #[command(flatten)]
    program: Program,
    /// Give every finding as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> CliResult {
        let picture = self.program.load()?;
        let findings = check(&picture);
        if self.json {
            return print_json(&picture, &findings);
        }
        output::print(fmt::from_fn(|f| self.tell(f, &picture, &findings)))
    }

    fn tell(
        &self,
        f: &mut Formatter<'_>,
        picture: &Picture,
        findings: &CheckReport,
    ) -> fmt::Result {
        let (width, height, size) = (picture.width(), picture.height(), picture.codel_size());
        writeln!(f, "Size: {width}×{height} codels, {}×{} pixels", width * size, height * size)?;
        writeln!(f, "Codel size: {size}\nBlocks: {}", findings.blocks)?;
        list(f, "Colours off the palette", &picture.off_palette().colors(), |stray| {
            format!(
                "{}: {}, first at {}",
                stray.hex(),
                pluralize(stray.pixels, "pixel"),
                stray.first
            )
        })?;
        if !picture.off_palette().is_empty() && !self.program.settles_strays() {
            writeln!(f, "  {}", advice(picture))?;
        }
        list(f, "Blocks that can never be reached", &findings.unreachable, |&pos| {
            format!("{} at {pos}", picture.color(pos))
        })?;
        list(f, "Commands that must underflow", &findings.underflows, |found| {
            format!("{}, from {} to {}", found.command, found.exit, found.entered)
        })?;
        writeln!(
            f,
            "Can end: {}",
            if findings.can_end { "yes" } else { "no, every path goes on for ever" }
        )
    }
}

fn list<T, D: Display>(
    f: &mut Formatter<'_>,
    title: &str,
    items: &[T],
    name: impl Fn(&T) -> D,
) -> fmt::Result {
    const LISTED: usize = 10;
    if items.is_empty() {
        return writeln!(f, "{title}: none");
    }
    writeln!(f, "{title}: {}", items.len())?;
    items.iter().take(LISTED).try_for_each(|item| writeln!(f, "  {}", name(item)))?;
    if items.len() > LISTED {
        writeln!(f, "  and {} more, which --json lists", items.len() - LISTED)?;
    }
    Ok(())
}

fn print_json(picture: &Picture, findings: &CheckReport) -> CliResult {
    #[derive(serde::Serialize)]
    struct Json<OffPalettePixels, Unreachable, Underflows> {
        width: usize,
        height: usize,
        codel_size: usize,
        blocks: usize,
        unknown_colors: OffPalettePixels,
        unreachable: Unreachable,
        can_end: bool,
        underflows: Underflows,
    }
    let underflow = |&Underflow { exit, entered, command, .. }: &Underflow| json!({"command": command.name(), "exit": Cell::from(exit), "entered": Cell::from(entered)});
    output::json(&Json {
        width: picture.width(),
        height: picture.height(),
        codel_size: picture.codel_size(),
        blocks: findings.blocks,
        unknown_colors: LazySeq(|| {
            picture.off_palette().colors().into_iter().map(|stray| {
                json!({"color": stray.hex(), "pixels": stray.pixels, "first": Cell::from(stray.first)})
            })
        }),
        unreachable: LazySeq(|| findings.unreachable.iter().copied().map(Cell::from)),
        can_end: findings.can_end,
        underflows: LazySeq(|| findings.underflows.iter().map(underflow)),
    })
}
