use crate::support::{gridfall, table};

#[test]
fn the_reference_links_match() {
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
    for (form, link) in [
        ("puyop", "https://www.puyop.com/s/98i\n"),
        ("ishikawa", "https://ishikawapuyo.net/simu/pe.html?98i\n"),
        ("nexus", "https://puyonexus.com/chainsim/?w=6&h=12&chain=444077\n"),
        ("pon2", "https://24ik.github.io/pon2/stable/studio/?field=0_rrr.gg\n"),
        ("text", "RRR.GG\t\t\n"),
    ] {
        assert_eq!(gridfall(&["puyo", "link", "--to", form], "......\nRRR.GG\n").answer(), link);
        assert_eq!(gridfall(&["puyo", "link", "--to", "text"], link).answer(), "RRR.GG\t\t\n");
    }
}

#[test]
fn a_loss_is_an_error_that_names_it() {
    let to =
        |site| gridfall(&["puyo", "link", "--steps", "RG", "--goal", "chain=2", "--to", site], "");
    to("puyop").assert_fails(2, "puyop URLs cannot hold a goal");
    to("nexus").assert_fails(2, "nexus URLs cannot hold steps or a goal");
}
