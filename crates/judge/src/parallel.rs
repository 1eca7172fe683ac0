//! Work on all cores whose result does not depend on how many there are.
//!
//! Unlike a pool's, these threads take items strictly in order and can be cancelled in mid-item.

use std::num::NonZero;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::Error;

/// Says whether the work in hand is no longer wanted.
pub(crate) type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// The earliest item for which `test` finds something or fails, with its index.
///
/// Later items are tried meanwhile, and cancelled once an earlier one has won.
pub(crate) fn find_first<I, T: Send>(
    items: impl Iterator<Item = I> + Send,
    test: impl Fn(I, Cancelled) -> Result<Option<T>, Error> + Sync,
) -> Result<Option<(usize, T)>, Error> {
    let queue = Mutex::new(items.fuse().enumerate());
    let winner = AtomicUsize::new(usize::MAX);
    let finds = on_every_core(|| {
        while winner.load(Relaxed) == usize::MAX {
            let (index, item) = queue.lock().ok()?.next()?;
            if let Some(found) = test(item, &|| winner.load(Relaxed) < index).transpose() {
                winner.fetch_min(index, Relaxed);
                return Some((index, found));
            }
        }
        None
    });
    let first = finds.into_iter().flatten().min_by_key(|&(index, _)| index);
    first.map(|(index, found)| Ok((index, found?))).transpose()
}

/// `convert` applied to each item, in their order.
pub(crate) fn map<I: Sync, T: Send>(items: &[I], convert: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take = || {
        let index = next.fetch_add(1, Relaxed);
        Some((index, convert(items.get(index)?)))
    };
    let shares = on_every_core(|| std::iter::from_fn(take).collect::<Vec<_>>());
    let mut results: Vec<_> = shares.into_iter().flatten().collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

fn on_every_core<T: Send>(work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let workers: Vec<_> = (0..cores()).map(|_| scope.spawn(&work)).collect();
        let results = workers.into_iter().map(|worker| worker.join());
        results
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_early_item_beats_a_quick_late_one() {
        let late_ones_found = AtomicUsize::new(0);
        let found = find_first(0..100, |item, _| {
            while item == 5 && cores() > 1 && late_ones_found.load(Relaxed) == 0 {
                thread::yield_now();
            }
            late_ones_found.fetch_add(usize::from(item > 5), Relaxed);
            Ok((item >= 5).then_some(item * 2))
        });
        assert_eq!(found.unwrap(), Some((5, 10)));
    }
}
