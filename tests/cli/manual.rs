//! The manual's examples and links are real.

use std::fs;
use std::path::Path;

use crate::support::gridfall;

fn pages() -> Vec<(std::path::PathBuf, String)> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().unwrap() == "md").chain(["README.md".into()]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_link_leads_to_a_file() {
    for (page, text) in pages() {
        for link in text.split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            assert!(page.with_file_name(target).exists(), "{}: {target}", page.display());
        }
    }
}

#[test]
fn every_example_that_is_named_exists() {
    for (page, text) in pages() {
        for file in text.split_whitespace().filter(|word| word.starts_with("examples/")) {
            assert!(Path::new(file).exists(), "{}: {file}", page.display());
        }
    }
}

#[test]
fn the_transcript_for_players_is_what_the_command_prints() {
    let page = fs::read_to_string("docs/puyo.md").unwrap();
    let transcript = page.split("$ gridfall ").nth(1).unwrap().split('…').next().unwrap();
    let (command, shown) = transcript.split_once('\n').unwrap();
    assert!(gridfall(&command.split(' ').collect::<Vec<_>>(), "").answer().starts_with(shown));
}
