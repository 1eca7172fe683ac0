use fastrand::Rng;
use gridfall_puyo::{Game, Site};

use crate::random;

fn random_game(rng: &mut Rng) -> Game {
    let steps = (0..rng.usize(..4)).map(|_| random::step(rng, 5)).collect();
    let kind = rng.choice(random::KINDS).unwrap();
    Game::new(random::field(rng), steps, rng.bool().then(|| random::goal(rng, kind)))
}

#[test]
fn a_link_gives_back_the_whole_game_or_is_refused() {
    let mut rng = Rng::with_seed(5);
    let mut written = [0; 4];
    for _ in 0..3000 {
        let game = random_game(&mut rng);
        assert_eq!(game.to_string().parse::<Game>().unwrap(), game);
        for (&site, written) in Site::ALL.iter().zip(&mut written) {
            let Ok(link) = game.to_share_url(site) else { continue };
            assert_eq!(link.parse::<Game>().unwrap(), game, "{link}");
            *written += 1;
        }
    }
    assert!(written.iter().all(|&links| links > 200) && written[3] == 3000, "{written:?}");
}

#[test]
fn links_are_read_as_people_paste_them() {
    let game: Game = "RRR.GG\tRG:34 BY".parse().unwrap();
    for site in [Site::Puyop, Site::Ishikawa, Site::Pon2] {
        let link = game.to_share_url(site).unwrap();
        let encoded: String = link.bytes().map(|byte| format!("%{byte:02X}")).collect();
        let bare = link.trim_start_matches("https://");
        for pasted in [
            encoded,
            format!("{link}#top"),
            format!(" <{link}>\r\n"),
            bare.into(),
            format!("[a]({link})"),
        ] {
            assert_eq!(pasted.parse::<Game>().unwrap(), game, "{pasted}");
            assert_eq!(Game::read(pasted.as_bytes()).unwrap().value, game, "{pasted}");
        }
    }
}

#[test]
fn what_is_not_supported_is_named() {
    for (link, words) in [
        ("https://puyonexus.com/chainsim/?chain=4C", "column 40: sun puyos are not supported"),
        ("https://puyonexus.com/chainsim/?w=8&chain=4", "field size is not supported"),
        ("https://puyonexus.com/chainsim/chain/abc", "nothing is fetched"),
        ("https://24ik.github.io/pon2/stable/studio/?field=3_rr", "the Water rule"),
        ("https://ishikawapuyo.net/simu/pn.html?9_4", "cut short"),
        ("https://example.org/s/9", "this site is not supported"),
    ] {
        let message = link.parse::<Game>().unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

/// `GRIDFALL_FUZZ` sets the number of rounds, for a longer hunt.
#[test]
fn damaged_links_and_files_never_panic() {
    let rounds = std::env::var("GRIDFALL_FUZZ").map_or(20_000, |rounds| rounds.parse().unwrap());
    let pieces = [
        "_", "~", ".", "=", "&", "?", "%", "%E3", "é", "ぷ", "(", ")", "o", "\t", "\n", "/", ":",
        "\u{feff}", "99999",
    ];
    let mut rng = Rng::with_seed(6);
    for _ in 0..rounds {
        let game = random_game(&mut rng);
        let mut text =
            game.to_share_url(*rng.choice(Site::ALL).unwrap()).unwrap_or(game.to_string());
        for _ in 0..rng.usize(1..4) {
            let start = text.floor_char_boundary(rng.usize(text.len() / 3..=text.len()));
            let end = text.floor_char_boundary(start + rng.choice([0, 1, 2, 500]).unwrap());
            let letter = rng.alphanumeric().to_string();
            text.replace_range(
                start..end,
                rng.choice(["", &letter, pieces[start % pieces.len()]]).unwrap(),
            );
        }
        for read in [text.parse::<Game>(), Game::read(text.as_bytes()).map(|parsed| parsed.value)] {
            match read {
                Ok(game) => {
                    assert_eq!(game.to_any_share_url().parse::<Game>().unwrap(), game, "{text}")
                }
                Err(error) => assert!(error.location.column() <= text.len() * 3 + 1, "{text}"),
            }
        }
    }
}
