//! Animated GIF. Each frame holds only the pixels that differ from the one before.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use gridfall_grid::{Grid, Pos};

use super::raster::rasterise;
use crate::theme::EMPTY;
use crate::{Animation, BoardView, Scene, paint};

type Rgb = [u8; 3];

const MOST_SCENES: usize = 240;
/// A longer animation is sampled to fewer still, since its frames have little in common.
const SAMPLED_SCENES: usize = 100;
const SHORTEST_SCENE: Duration = Duration::from_millis(60);
const LAST_SCENE: Duration = Duration::from_millis(2500);
const FALLING_FRAME: Duration = Duration::from_millis(40);
/// Falling is shown frame by frame only while the animation is this short and its field this small.
const MOST_SMOOTH_SCENES: usize = 120;
const MOST_SMOOTH_ROWS: usize = 32;
const UNCHANGED: u8 = u8::MAX;

/// The whole animation, as a GIF file that plays in a loop. A long animation is sampled, and says so.
pub fn to_gif(animation: &dyn Animation) -> Vec<u8> {
    let (last, pace) = (animation.scenes() - 1, animation.pace());
    let most = if last <= MOST_SCENES { MOST_SCENES } else { SAMPLED_SCENES };
    let stride = last.div_ceil(most).max(SHORTEST_SCENE.div_duration_f32(pace) as usize).max(1);
    let note = (stride > 1).then(|| format!("Sampled to {} frames.", last.div_ceil(stride) + 1));
    let mut frames = Frames::default();
    for index in (0..last).step_by(stride) {
        let scene = animation.scene(index).note(note.clone());
        frames.push(&scene, 0.0, (pace * stride as u32).min(LAST_SCENE));
        if last < MOST_SMOOTH_SCENES {
            falling(&scene.boards[0]).for_each(|fallen| frames.push(&scene, fallen, FALLING_FRAME));
        }
    }
    frames.push(&animation.scene(last).note(note), 0.0, LAST_SCENE);
    frames.encode().expect("the frames fit the page, and memory takes any write")
}

/// How many rows the settling puyos have fallen in each frame, as they gather speed.
fn falling(board: &BoardView) -> impl Iterator<Item = f32> {
    let longest_drop = |col| {
        let column = (0..board.tiles.height()).map(|row| board.tiles[Pos::new(row, col)]);
        column.skip_while(|&tile| tile == EMPTY).filter(|&tile| tile == EMPTY).count()
    };
    let is_smooth = board.is_settling && board.tiles.height() <= MOST_SMOOTH_ROWS;
    let rows = (0..board.tiles.width()).filter(|_| is_smooth).map(longest_drop).max().unwrap_or(0);
    (2u8..)
        .map(|time| f32::from(time).powi(2) / 7.0)
        .take_while(move |&fallen| fallen < rows as f32)
}

#[derive(Default)]
struct Frames {
    frames: Vec<Frame<'static>>,
    shown: Option<Grid<Rgb>>,
}

impl Frames {
    fn push(&mut self, scene: &Scene, fallen: f32, duration: Duration) {
        let pixels = rasterise(&paint::page(scene, fallen));
        let before = self.shown.as_ref().map(Grid::cells);
        let is_new =
            |index: usize| before.is_none_or(|old| old.get(index) != pixels.cells().get(index));
        let changes: Vec<_> =
            (0..).zip(pixels.cells()).map(|(i, &rgb)| is_new(i).then_some(rgb)).collect();
        let (palette, indices) = quantise(&changes);
        let (width, height) = (pixels.width() as u16, pixels.height() as u16);
        let mut frame =
            Frame::from_palette_pixels(width, height, indices, palette, Some(UNCHANGED));
        (frame.delay, frame.dispose) = ((duration.as_millis() / 10) as u16, DisposalMethod::Keep);
        frame.make_lzw_pre_encoded();
        self.frames.push(frame);
        self.shown = Some(pixels);
    }

    fn encode(self) -> Result<Vec<u8>, EncodingError> {
        let mut encoder =
            Encoder::new(Vec::new(), self.frames[0].width, self.frames[0].height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        self.frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
        encoder.into_inner()
    }
}

/// Keeps the commonest colours exactly. A general quantiser would shift them from frame to frame,
/// and in Piet a shifted colour is another command. The rest are only the edges of shapes.
fn quantise(pixels: &[Option<Rgb>]) -> (Vec<u8>, Vec<u8>) {
    let runs = || pixels.chunk_by(PartialEq::eq).map(|run| (run[0], run.len()));
    let mut counts = BTreeMap::<Rgb, usize>::new();
    for (colour, length) in runs().filter_map(|(colour, length)| Some((colour?, length))) {
        *counts.entry(colour).or_default() += length;
    }
    let mut palette: Vec<_> = counts.keys().copied().collect();
    palette.sort_by_cached_key(|colour| Reverse(counts[colour]));
    palette.resize(usize::from(UNCHANGED), Rgb::default());

    let index_of: BTreeMap<_, _> =
        counts.into_keys().map(|rgb| (rgb, nearest(&palette, rgb))).collect();
    let mut indices = Vec::with_capacity(pixels.len());
    for (colour, length) in runs() {
        indices.resize(indices.len() + length, colour.map_or(UNCHANGED, |rgb| index_of[&rgb]));
    }
    palette.push(Rgb::default());
    (palette.into_flattened(), indices)
}

fn nearest(palette: &[Rgb], colour: Rgb) -> u8 {
    let distance = |other: &Rgb| -> u32 {
        other.iter().zip(colour).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (0..UNCHANGED)
        .zip(palette)
        .min_by_key(|(_, other)| distance(other))
        .map_or(0, |(index, _)| index)
}
