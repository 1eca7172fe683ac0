//! Parallel loops whose results do not depend on the number of threads.
//!
//! Unlike a work-stealing pool, they start items strictly in order, and can cancel one midway.

use std::num::NonZero;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::Cancel;
use crate::error::Result;

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// The earliest item for which `test` returns a value or an error, with its index.
///
/// Later items are tested meanwhile, and cancelled once an earlier one has a result.
pub(crate) fn find_first<I, T: Send>(
    jobs: usize,
    items: impl Iterator<Item = I> + Send,
    test: impl Fn(usize, I, Cancel) -> Result<Option<T>> + Sync,
) -> Result<Option<(usize, T)>> {
    let queue = Mutex::new(items.fuse().enumerate());
    let earliest = AtomicUsize::new(usize::MAX);
    let results = on_threads(jobs, || {
        while earliest.load(Relaxed) == usize::MAX {
            let (index, item) = queue.lock().ok()?.next()?;
            if let Some(found) = test(index, item, &|| earliest.load(Relaxed) < index).transpose() {
                earliest.fetch_min(index, Relaxed);
                return Some((index, found));
            }
        }
        None
    });
    let first = results.into_iter().flatten().min_by_key(|&(index, _)| index);
    first.map(|(index, found)| Ok((index, found?))).transpose()
}

/// Applies `convert` to each item on `jobs` threads, and returns the results in order.
pub fn parallel_map<I: Sync, T: Send>(
    jobs: usize,
    items: &[I],
    convert: impl Fn(&I) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take = || {
        let index = next.fetch_add(1, Relaxed);
        Some((index, convert(items.get(index)?)))
    };
    let shares = on_threads(jobs, || std::iter::from_fn(take).collect::<Vec<_>>());
    let mut results: Vec<_> = shares.into_iter().flatten().collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Runs `work` on `jobs` threads at once, of which the calling thread is one.
fn on_threads<T: Send>(jobs: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let others: Vec<_> = (1..jobs).map(|_| scope.spawn(&work)).collect();
        let own = work();
        let others = others.into_iter().map(|thread| thread.join());
        others
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .chain([own])
            .collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_early_item_wins_over_a_quick_late_one() {
        let late_ones_found = AtomicUsize::new(0);
        let found = find_first(2, 0..100, |_, item, _| {
            while item == 5 && late_ones_found.load(Relaxed) == 0 {
                thread::yield_now();
            }
            late_ones_found.fetch_add(usize::from(item > 5), Relaxed);
            Ok((item >= 5).then_some(item * 2))
        });
        assert_eq!(found.unwrap(), Some((5, 10)));
    }
}
