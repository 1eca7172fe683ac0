//! Animated GIF. Each frame holds only the pixels that differ from the frame before.

use std::time::Duration;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use gridfall_grid::Grid;

use super::quantize::{IndexedPixels, Rgb, TRANSPARENT, quantize};
use super::raster::rasterize;
use crate::animation::Animation;
use crate::board::BoardView;
use crate::paint;
use crate::scene::Scene;

/// An animation with more scenes than this is sampled.
const MAX_SCENES: usize = 240;
/// A sampled animation keeps fewer scenes than that, because its frames have little in common.
const SAMPLED_SCENES: usize = 100;
/// The most bytes in all frames but the last. No single frame reaches 1 MB.
const MAX_BYTES: usize = 7_000_000;

const MIN_SCENE_DURATION: Duration = Duration::from_millis(60);
/// The last scene always lasts this long, to mark the end of the loop.
const MAX_SCENE_DURATION: Duration = Duration::from_millis(2500);
const FALL_FRAME_DURATION: Duration = Duration::from_millis(40);
/// The acceleration of falling puyos: after `t` frames they have fallen `t² / this` rows.
const FRAMES_SQUARED_PER_ROW: f32 = 7.0;
/// Puyos fall frame by frame only in an animation this short, and on a field this low.
const MAX_SMOOTH_SCENES: usize = 120;
const MAX_SMOOTH_ROWS: usize = 32;

/// The whole animation, as a GIF file that loops. A long or a very detailed animation is sampled,
/// and its frames say so.
pub fn to_gif(animation: &dyn Animation) -> Vec<u8> {
    let last = animation.scenes() - 1;
    let stride_for_length = if last <= MAX_SCENES { 1 } else { last.div_ceil(SAMPLED_SCENES) };
    let stride_for_speed = MIN_SCENE_DURATION.div_duration_f32(animation.pace()) as usize;
    let mut stride = stride_for_length.max(stride_for_speed);
    loop {
        match draw_frames(animation, stride) {
            Ok(frames) => return frames.encode().expect("writing to a Vec cannot fail"),
            Err(TooLarge { scenes_that_fit }) => {
                stride = last.div_ceil(scenes_that_fit.max(1)).max(2 * stride);
            }
        }
    }
}

/// The frames would take more than [`MAX_BYTES`].
struct TooLarge {
    scenes_that_fit: usize,
}

/// Draws one scene in every `stride`, and the last one.
fn draw_frames(animation: &dyn Animation, stride: usize) -> Result<Frames, TooLarge> {
    let last = animation.scenes() - 1;
    let note = (stride > 1).then(|| format!("Sampled to {} frames.", last.div_ceil(stride) + 1));
    let duration = animation.pace().mul_f64(stride as f64).min(MAX_SCENE_DURATION);
    let is_smooth = stride == 1 && last < MAX_SMOOTH_SCENES;

    let mut frames = Frames::default();
    for (drawn, index) in (0..last).step_by(stride).enumerate() {
        let scene = animation.scene(index).with_note(note.clone());
        frames.push(&scene, 0.0, duration);
        if is_smooth {
            for rows_fallen in fall_progress(&scene.boards[0]) {
                frames.push(&scene, rows_fallen, FALL_FRAME_DURATION);
            }
        }
        // With a stride of the whole animation, nothing more can be left out.
        if frames.bytes > MAX_BYTES && stride < last {
            return Err(TooLarge { scenes_that_fit: drawn });
        }
    }
    frames.push(&animation.scene(last).with_note(note), 0.0, MAX_SCENE_DURATION);
    Ok(frames)
}

/// How many rows the settling puyos have fallen in each frame, at constant acceleration.
fn fall_progress(board: &BoardView) -> impl Iterator<Item = f32> {
    let longest_fall = match board.tiles.height() {
        ..=MAX_SMOOTH_ROWS => board.fall_distances().cells().iter().copied().max().unwrap_or(0),
        _ => 0,
    };
    (2u8..)
        .map(|time| f32::from(time).powi(2) / FRAMES_SQUARED_PER_ROW)
        .take_while(move |&rows_fallen| rows_fallen < longest_fall as f32)
}

/// The compressed frames so far.
#[derive(Default)]
struct Frames {
    frames: Vec<Frame<'static>>,
    /// Their total size.
    bytes: usize,
    /// The pixels of the latest frame.
    previous: Option<Grid<Rgb>>,
}

impl Frames {
    fn push(&mut self, scene: &Scene, rows_fallen: f32, duration: Duration) {
        let pixels = rasterize(&paint::page(scene, rows_fallen));
        let previous = self.previous.as_ref().map_or(&[][..], Grid::cells);
        let changes: Vec<_> = (pixels.cells().iter().enumerate())
            .map(|(index, color)| (previous.get(index) != Some(color)).then_some(*color))
            .collect();
        let IndexedPixels { palette, indices } = quantize(&changes);
        self.bytes += palette.len();

        let (width, height) = (pixels.width() as u16, pixels.height() as u16);
        let mut frame =
            Frame::from_palette_pixels(width, height, indices, palette, Some(TRANSPARENT));
        frame.delay = (duration.as_millis() / 10) as u16;
        frame.dispose = DisposalMethod::Keep;
        frame.make_lzw_pre_encoded();
        self.bytes += frame.buffer.len();
        self.frames.push(frame);
        self.previous = Some(pixels);
    }

    fn encode(self) -> Result<Vec<u8>, EncodingError> {
        let first = &self.frames[0];
        let mut encoder = Encoder::new(Vec::new(), first.width, first.height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        for frame in &self.frames {
            encoder.write_lzw_pre_encoded_frame(frame)?;
        }
        encoder.into_inner()
    }
}
