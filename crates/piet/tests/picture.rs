//! Pictures in every format, whole and damaged.

use fastrand::Rng;
use gridfall_grid::{Grid, Pos};
use gridfall_piet::picture::{LoadError, LoadOptions, PictureFormat, UnknownColor};
use gridfall_piet::{CodelColor, Picture};

const FORMATS: [PictureFormat; 5] = [
    PictureFormat::Png,
    PictureFormat::Gif,
    PictureFormat::Bmp,
    PictureFormat::Ppm,
    PictureFormat::AsciiPiet,
];

fn load(file: impl AsRef<[u8]>) -> Result<Picture, LoadError> {
    Picture::load(file.as_ref(), &LoadOptions::default())
}

fn text(picture: &Picture) -> String {
    String::from_utf8(picture.without_off_palette().encode(PictureFormat::AsciiPiet, 1).unwrap())
        .unwrap()
}

fn random_picture(rng: &mut Rng) -> Picture {
    let colours = &CodelColor::ALL[rng.usize(..19)..];
    Picture::new(&Grid::from_fn(rng.usize(1..70), rng.usize(1..6), |_| {
        *rng.choice(colours).unwrap()
    }))
}

fn png(width: u32, colour: png::ColorType, depth: png::BitDepth, row: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == png::ColorType::Indexed {
        encoder.set_palette(vec![255, 255, 255, 0, 0, 0]);
        encoder.set_trns(vec![0]);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    file
}

#[test]
fn every_format_and_scale_gives_the_picture_back() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let (picture, scale) = (random_picture(&mut rng), rng.usize(1..40));
        for format in FORMATS.into_iter().filter(|_| !picture.has_ambiguous_codel_size()) {
            let loaded = load(picture.encode(format, scale).unwrap()).unwrap();
            assert_eq!(text(&loaded), text(&picture), "{format:?}");
            assert_eq!(
                loaded.codel_size(),
                if format == PictureFormat::AsciiPiet { 1 } else { scale }
            );
        }
    }
}

#[test]
fn only_the_twenty_colours_match() {
    let levels = [0, 1, 0x20, 0x40, 0x7f, 0xbf, 0xc0, 0xc1, 0xe0, 0xfe, 0xff];
    for rgb in levels
        .into_iter()
        .flat_map(|r| levels.into_iter().flat_map(move |g| levels.map(|b| [r, g, b])))
    {
        assert_eq!(
            CodelColor::from_rgb(rgb),
            CodelColor::ALL.into_iter().find(|colour| colour.rgb() == rgb)
        );
    }
    let dark_yellow = load("f").unwrap().color(Pos::default());
    assert_eq!(
        (dark_yellow.to_string().as_str(), dark_yellow.rgb()),
        ("dark yellow", [0xc0, 0xc0, 0])
    );
}

#[test]
fn every_kind_of_png_pixel_is_read_without_its_alpha() {
    use png::BitDepth::*;
    use png::ColorType::*;
    for (colour, depth, row) in [
        (Grayscale, One, &[0b1000_0000][..]),
        (Grayscale, Two, &[0b1100_0000]),
        (Grayscale, Four, &[0xf0]),
        (Grayscale, Eight, &[255, 0]),
        (Grayscale, Sixteen, &[255, 255, 0, 0]),
        (GrayscaleAlpha, Eight, &[255, 0, 0, 9]),
        (GrayscaleAlpha, Sixteen, &[255, 255, 0, 0, 0, 0, 9, 9]),
        (Indexed, Two, &[0b0001_0000]),
        (Rgba, Eight, &[255, 255, 255, 0, 0, 0, 0, 9]),
        (Rgba, Sixteen, &[255, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 9, 9]),
    ] {
        let picture = load(png(2, colour, depth, row)).unwrap();
        assert_eq!(
            (text(&picture).as_str(), picture.off_palette().is_empty()),
            ("?@", true),
            "{colour:?} {depth:?}"
        );
    }
}

#[test]
fn the_codel_size_divides_every_run_and_is_not_the_shortest() {
    let row = [[255, 0, 0]; 4].into_iter().chain([[0, 0, 255]; 6]).flatten();
    let picture =
        load([b"P6 10 4 255\n".to_vec(), row.collect::<Vec<_>>().repeat(4)].concat()).unwrap();
    assert_eq!((picture.codel_size(), text(&picture).as_str()), (2, "lliiIlliiI"));
}

#[test]
fn text_is_read_however_it_was_saved() {
    for file in [
        "lldDlldddTllddtF",
        "\u{feff}lldd\r\n\r\nlldddt\r\nllddtf\r\n\u{1a}",
        "```piet\nlldD\nlldddt\nllddtf\n```\n",
    ] {
        assert_eq!(text(&load(file).unwrap()), "lldd @lldddTllddtF");
        let utf16: Vec<_> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(text(&load(utf16).unwrap()), "lldd @lldddTllddtF");
    }
    for file in [
        "P3\r\n# a comment\r\n2 1 255\r\n255 0 0  0 0 192",
        "\u{feff}P3 2 1 65535 65535 0 0 0 0 49344\n",
    ] {
        assert_eq!(text(&load(file).unwrap()), "lA");
    }
    assert_eq!(text(&load(b"P6\r\n2 1\r\n255\r\n\xff\0\0\0\0\xc0").unwrap()), "lA");
    assert_eq!(text(&load("BMl").unwrap()), "BML");
}

#[test]
fn colours_off_the_palette_are_counted_kept_and_mapped() {
    let file = "P3 4 1 255  255 0 0  250 3 3  250 3 3  9 9 250";
    let picture = load(file).unwrap();
    assert_eq!(
        picture.off_palette().to_string(),
        "3 pixels in 2 colours off the palette, first #FA0303 at row 1, column 2"
    );
    assert!(picture.off_palette().are_near_palette());
    assert_eq!(
        load(picture.encode(PictureFormat::Gif, 1).unwrap()).unwrap().off_palette().colors(),
        picture.off_palette().colors()
    );
    let counted_as = |unknown_colour| {
        let mut options = LoadOptions::default();
        options.unknown_colour = unknown_colour;
        Picture::load(file.as_bytes(), &options).map(|picture| text(&picture)).ok()
    };
    let choices =
        [UnknownColor::White, UnknownColor::Black, UnknownColor::Nearest, UnknownColor::Error];
    assert_eq!(
        choices.map(counted_as),
        [Some("l??_".into()), Some("l  @".into()), Some("lllI".into()), None]
    );
}

#[test]
fn refusals_name_the_cause() {
    for (file, words) in [
        (&b""[..], "empty"),
        (b"\n\n", "empty"),
        (b"\xff\xd8\xff\xe0", "JPEG"),
        (b"<!DOCTYPE html>", "a web page"),
        (b"\x7fELF\0\x01", "binary data"),
        (b"ll\nl~", "line 2, column 2: `~` is not a cell"),
        (b"P3 1 1 255\n0 256 0", "line 2, column 3: in a PPM file this is a sample"),
        (b"P3 1 1 255 0", "cut short"),
        (b"P6 2 2 255\n\0\0\0\0\0\0", "it has 1 of its 2 rows"),
        (b"P6 4000000000 4000000000 255\n", "the limit is 300000000"),
        (b"P6 1 1 0\n", "from 1 to 65535"),
        (
            b"GIF89a\x10\x27\x10\x27\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x10\x27\x10\x27\0\x02\x01\0\0;",
            "too short",
        ),
    ] {
        let message = load(file).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

/// `GRIDFALL_FUZZ` sets the number of rounds, for a longer hunt.
#[test]
fn damaged_files_never_panic() {
    let rounds = std::env::var("GRIDFALL_FUZZ").map_or(10_000, |rounds| rounds.parse().unwrap());
    let mut rng = Rng::with_seed(2);
    let mut options = LoadOptions::default();
    options.max_pixels = 1 << 20;
    for _ in 0..rounds {
        let (picture, format) = (random_picture(&mut rng), rng.choice(FORMATS).unwrap());
        let mut file = picture.encode(format, 1).unwrap();
        if format != PictureFormat::AsciiPiet {
            let cut = &file[..rng.usize(12..file.len())];
            assert!(
                load(cut)
                    .ok()
                    .is_none_or(|loaded| loaded.width() == picture.width() / loaded.codel_size())
            );
        }
        if rng.u8(..6) == 0 {
            file = b"P3 #a\n2 2 15 1 2 3 4 5 6 7 8 9 10 11 12".to_vec();
        }
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..=file.len().min(rng.clone().usize(..100)));
            let end = file.len().min(start + rng.choice([0, 1, 1, 9999]).unwrap());
            let pieces: [&[u8]; 8] =
                [&[rng.u8(..)], b"", b"0", b"\n", b"#", b"\xff\xfe", b"99999", "é".as_bytes()];
            file.splice(start..end, rng.choice(pieces).unwrap().to_vec());
        }
        if let Ok(loaded) = Picture::load(&file, &options) {
            assert!(loaded.width() * loaded.height() <= 1 << 20);
        }
    }
}

#[test]
fn a_plain_ppm_is_told_after_any_number_of_blank_lines() {
    let file = "\r\n".repeat(5000) + "P3 2 1 255 255 0 0 0 0 255";
    let utf16: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [file.as_bytes(), &utf16] {
        assert_eq!(PictureFormat::of(file).unwrap(), PictureFormat::Ppm);
        assert_eq!(load(file).unwrap().color(Pos::new(0, 1)).rgb(), [0, 0, 255]);
    }
}
