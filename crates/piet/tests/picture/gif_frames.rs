//! The ways in which a GIF can lay out its first frame.

use crate::support::{gif, load, text};

fn program(file: Vec<u8>) -> String {
    text(&load(file).unwrap())
}

#[test]
fn a_frame_that_is_smaller_than_the_screen_is_the_program() {
    assert_eq!(program(gif(9, &[([3, 4, 2], &[0, 1, 2, 3], 0)])), "lJi@");
}

#[test]
fn images_with_no_delay_between_them_are_one_frame() {
    let tiles = [([1, 0, 1], &[1, 3][..], 0), ([0, 0, 1], &[0], 0), ([0, 1, 1], &[2], 5)];
    assert_eq!(program(gif(2, &tiles)), "lJi@");
    let second_frame = ([0, 0, 1], &[3][..], 5);
    assert_eq!(program(gif(2, &[&tiles[..], &[second_frame]].concat())), "lJi@");
}

#[test]
fn later_frames_are_ignored_even_with_no_delay() {
    for (side, delay) in [(2, 0), (2, 5), (9, 0), (9, 5)] {
        let frames = [([0, 0, 2], &[0, 1, 2, 3][..], delay), ([1, 1, 1], &[0], delay)];
        assert_eq!(program(gif(side, &frames)), "lJi@");
    }
}

#[test]
fn an_unknown_extension_and_a_missing_trailer_do_no_harm() {
    let mut file = gif(3, &[([0, 0, 2], &[0, 1, 2, 3], 0)]);
    let after_palette = 13 + 12;
    file.splice(after_palette..after_palette, *b"!*\x02hi\0");
    assert_eq!(program(file.clone()), "lJi@");
    file.pop();
    assert_eq!(program(file), "lJi@");
}
