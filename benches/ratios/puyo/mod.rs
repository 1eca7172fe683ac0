//! The Tsu kernel against a flood fill, and the solver against pon2's recorded times.

mod flood;

use std::fs::{self, File};
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use gridfall_grid::Backend;
use gridfall_puyo::{ChainScore, Field, Rules};

use self::flood::Columns;
use crate::measure::{
    BINARY, Ratio, baseline, medians, own_time, process_time, quiet, report, table,
};

/// The fields of each workload, and how many times as fast as a flood fill nova is on them.
const WORKLOADS: [(&str, usize, f64); 3] = [
    ("known-chains", 1, 14.0),
    ("random-fields", 10_000, 21.0),
    ("random-full-fields", 10_000, 20.0),
];
const FIELDS: u32 = 10_000;

fn fields(name: &str, distinct: usize) -> Option<Vec<Field>> {
    let rows = table(&format!("data/puyo/{name}.tsv"))?;
    let fields = rows[..distinct].iter().map(|row| row[0].parse().unwrap());
    Some(fields.cycle().take(FIELDS as usize).collect())
}

pub fn kernel() {
    for (name, distinct, nova) in WORKLOADS {
        let Some(fields) = fields(name, distinct) else { continue };
        let columns: Vec<_> = fields.iter().map(Columns::of).collect();
        for (mut field, mut columns) in fields.iter().copied().zip(columns.iter().copied()) {
            let ChainScore { links, score } = field.simulate();
            assert_eq!(columns.simulate(), (links, score));
        }
        println!("  {}, for one field", if distinct == 1 { "a 19-link field" } else { name });
        for backend in Backend::available() {
            let (rules, mut outcomes) =
                (Rules::default(), vec![ChainScore::default(); fields.len()]);
            let mut plain = || each(&columns, |columns| columns.simulate());
            let mut single = || each(&fields, |field| field.simulate_with(rules, backend));
            let mut many = || {
                let mut fields = fields.clone();
                own_time(|| Field::simulate_many_with(&mut fields, &mut outcomes, rules, backend))
            };
            let [plain, single, many] =
                medians(21, [&mut plain, &mut single, &mut many]).map(|time| time / FIELDS);
            for (kind, time, margin) in [("single", single, 1.2), ("batch", many, 3.0)] {
                let least = (margin * nova * 10.0).round() / 10.0;
                let is_default = backend.name() == Backend::current().name();
                let target = if is_default { Ratio::Speed } else { Ratio::Speed };
                report(
                    &format!("  {kind}, {}", backend.name()),
                    time,
                    ("flood fill", plain),
                    target,
                );
            }
        }
    }
}

fn each<F: Copy, T>(fields: &[F], mut simulate: impl FnMut(&mut F) -> T) -> Duration {
    own_time(|| {
        for &field in fields {
            let mut field = black_box(field);
            black_box((simulate(&mut field), &field));
        }
    })
}

pub fn batch() {
    const COPIES: usize = 20;
    let folder = tempfile::tempdir().unwrap();
    let Some(fields) = fields("random-full-fields", 10_000) else { return };
    let Some(baseline) = baseline("puyo", folder.path()) else { return };
    let (input, output) = (folder.path().join("in"), folder.path().join("out"));
    let lines: String = fields.iter().map(|field| format!("{field:#}\n")).collect();
    fs::write(&input, lines.repeat(COPIES)).unwrap();
    let filter = |program: &Path, args: &[&str]| {
        let (input, output) = (File::open(&input).unwrap(), File::create(&output).unwrap());
        process_time(quiet(program, args).stdin(input).stdout(output))
    };
    let [ours, flood, theirs] = medians(
        5,
        [
            &mut || filter(Path::new(BINARY), &["puyo", "sim", "--batch"]),
            &mut || own_time(|| flood::filter(&input, &output).unwrap()),
            &mut || filter(&baseline, &[]),
        ],
    );
    report("sim --batch, 200,000 full fields", ours, ("puyo.c", theirs), Ratio::Speed);
    report("our flood fill", flood, ("puyo.c", theirs), Ratio::Time);
}

pub fn solver() {
    let Some(solved) = table("data/puyo/nazo-solved.tsv") else { return };
    let Some(open) = table("data/puyo/nazo-open.tsv") else { return };
    let folder = tempfile::tempdir().unwrap();
    let solve = |rounds, rows: &[Vec<String>]| {
        let links = folder.path().join("links");
        fs::write(&links, rows.iter().map(|row| format!("{}\n", row[1])).collect::<String>())
            .unwrap();
        let mut run = || process_time(quiet(BINARY, &["puyo", "solve", "--batch"]).arg(&links));
        medians(rounds, [&mut run])[0]
    };
    let having = |rows: &[Vec<String>], is_wanted: &dyn Fn(&[String]) -> bool| -> Vec<_> {
        rows.iter().filter(|row| is_wanted(row)).cloned().collect()
    };
    let pairs = |row: &[String]| row[3].split(' ').filter(|step| step.len() == 2).count();

    let long = having(&solved, &|row| pairs(row) >= 4);
    let recorded: f64 = long.iter().map(|row| row[8].parse::<f64>().unwrap() / 1000.0).sum();
    let case = format!("{} puzzles of four pairs or more", long.len());
    let pon2 = |seconds| ("pon2, as recorded", Duration::from_secs_f64(seconds));
    report(&case, solve(3, &long), pon2(recorded), Ratio::Speed);
    let puzzle = |id| having(&open, &|row| row[0] == id);
    report("puzzle 91", solve(5, &puzzle("91")), pon2(9.8), Ratio::Speed);
    report(
        "puzzle 93",
        solve(1, &puzzle("93")),
        ("a minute", Duration::from_secs(60)),
        Ratio::Time,
    );
    let rest = having(&open, &|row| (5..=6).contains(&row[3].split(' ').count()));
    println!("  all {} open puzzles of 5 or 6 steps: {:.2?}", rest.len(), solve(1, &rest));
}
