//! Queues of pairs.

use gridfall_puyo::{Color, Pair, Queue};
use sha2::{Digest, Sha256};

fn puyos(queue: &Queue) -> impl Iterator<Item = Color> {
    queue.pairs().iter().flat_map(|pair| [pair.axis, pair.child])
}

/// The checksum is that of `haipuyo.txt`, the list of queues that players share.
#[test]
fn all_queues_have_the_published_checksum() {
    let mut hasher = Sha256::new();
    for queue in (0..=u16::MAX).map(Queue::from_seed) {
        let letters = puyos(&queue).map(|color| color.letter().to_ascii_lowercase());
        hasher.update(letters.chain(*b"\n").collect::<Vec<u8>>());
    }
    let expected = "568a066c7f50dc3ca9e3aa6bdcc284df5e20f3f39ef689a398c61641c34b52eb";
    assert_eq!(format!("{:x}", hasher.finalize()), expected);
}

#[test]
fn a_seed_is_found_from_its_first_pairs() {
    let pairs: Vec<Pair> = "RY YY RP PG".split(' ').map(|pair| pair.parse().unwrap()).collect();
    let seeds = Queue::find(&pairs);
    assert!(seeds.contains(&65535) && !seeds.contains(&0));
    assert!(seeds.iter().all(|&seed| Queue::from_seed(seed).pairs().starts_with(&pairs)));
}

#[test]
fn a_shuffled_queue_has_64_of_each_colour_and_repeats() {
    let queue = Queue::shuffled(7);
    let counts = Color::ALL.map(|color| puyos(&queue).filter(|&puyo| puyo == color).count());
    assert_eq!(counts, [64, 64, 64, 64, 0]);
    assert_eq!(queue.pair(130), queue.pair(2));
    assert_ne!(queue, Queue::shuffled(8));
}
