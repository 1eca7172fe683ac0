use crate::support::{gridfall, table};

#[test]
fn the_reference_urls_match() {
    for row in table("puyo/urls.tsv") {
        let text = row[1..4].join("\t") + "\n";
        assert_eq!(
            gridfall(&["puyo", "link", &row[0], "--to", "text"], "").answer(),
            text,
            "{}",
            row[0]
        );
    }
}

#[test]
fn each_site_gets_its_own_form() {
    for (form, url) in [
        ("puyop", "https://www.puyop.com/s/98i\n"),
        ("ishikawa", "https://ishikawapuyo.net/simu/pe.html?98i\n"),
        ("nexus", "https://puyonexus.com/chainsim/?w=6&h=12&chain=444077\n"),
        ("pon2", "https://24ik.github.io/pon2/stable/studio/?field=0_rrr.gg\n"),
        ("text", "RRR.GG\t\t\n"),
    ] {
        assert_eq!(gridfall(&["puyo", "link", "--to", form], "......\nRRR.GG\n").answer(), url);
        assert_eq!(gridfall(&["puyo", "link", "--to", "text"], url).answer(), "RRR.GG\t\t\n");
    }
}

#[test]
fn a_loss_is_an_error_that_names_it() {
    let to =
        |site| gridfall(&["puyo", "link", "--steps", "RG", "--goal", "chain=2", "--to", site], "");
    to("puyop").assert_fails(2, "puyop URLs cannot hold a goal");
    to("nexus").assert_fails(2, "nexus URLs cannot hold steps or a goal");
}

#[test]
fn emoji_read_back_with_the_steps_and_the_goal() {
    let game = "G...../RROHIW\tRG:4N GB\tchain=2\n";
    let emoji = gridfall(&["puyo", "link", "--to", "emoji"], game);
    assert_eq!(emoji.answer(), "🟢⬜⬜⬜⬜⬜\n🔴🔴🔘🧊🔩🧱\nSteps: RG:4N GB\nGoal: chain=2\n");
    assert_eq!(gridfall(&["puyo", "link", "--to", "text"], emoji.answer()).answer(), game);
}

#[test]
fn puyop_holds_the_hard_garbage_that_it_reads() {
    let url = "https://www.puyop.com/s/=111700";
    assert_eq!(gridfall(&["puyo", "link", url, "--to", "puyop"], "").answer(), format!("{url}\n"));
}

#[test]
fn digits_get_a_message_whose_flags_work() {
    let link = |flags: &[&str]| {
        gridfall(&[&["puyo", "link", "--field", "444100", "--to", "text"], flags].concat(), "")
    };
    link(&[]).assert_fails(2, "4 is red (nexus), or 4 is yellow (puyop)");
    link(&[]).assert_fails(2, "--digits nexus or --digits puyop");
    assert_eq!(link(&["--digits", "nexus"]).answer(), "RRRO..\t\t\n");
    assert_eq!(link(&["--digits", "puyop"]).answer(), "YYYR..\t\t\n");
}
