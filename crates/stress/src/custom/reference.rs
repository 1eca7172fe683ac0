//! Running a reference that may be a slow brute force, and learning which inputs it can answer.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::helpers::{HELPER_LIMITS, Helper};
use super::text::{fingerprint, parse, tokens};
use crate::error::Result;
use crate::{Cancel, Invocation, Limits, StressError};

/// A run is slow if it takes this much longer than twice the quickest.
const SLOW: Duration = Duration::from_millis(200);

#[derive(Debug)]
pub struct Reference {
    helper: Helper,
    history: Mutex<History>,
}

#[derive(Debug)]
struct History {
    started: Instant,
    /// How long a run may take.
    time_limit: Duration,
    quickest: Duration,
    /// The total time of the slow runs.
    slow_time: Duration,
    capacity: Capacity,
    inputs: HashMap<u64, Known>,
    /// The outputs of [`Reference::measure`] that have not been asked for yet.
    measured: HashMap<u64, Vec<u8>>,
}

/// What is known about one input.
#[derive(Clone, Debug)]
enum Known {
    /// It is run whatever its size: the user gave it, or it has been answered before.
    Wanted,
    /// The result of a slow run.
    Answer(Option<Answer>),
}

#[derive(Clone, Debug)]
struct Answer {
    output: Vec<u8>,
    time: Duration,
}

impl Reference {
    pub fn new(helper: Helper) -> Self {
        let history = History {
            started: Instant::now(),
            time_limit: Duration::ZERO,
            quickest: HELPER_LIMITS.time,
            slow_time: Duration::ZERO,
            capacity: Capacity::default(),
            inputs: HashMap::new(),
            measured: HashMap::new(),
        };
        Self { helper, history: Mutex::new(history) }
    }

    fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock().expect("no thread panics")
    }

    /// Begins a search in which a run may take `time_limit`.
    pub fn begin_search(&self, time_limit: Duration) {
        let mut history = self.history();
        (history.started, history.time_limit) = (Instant::now(), time_limit);
    }

    /// `limits` with the allowance for the reference's language.
    pub fn limits_for(&self, limits: Limits) -> Limits {
        self.helper.program.limits_for(limits)
    }

    /// Has `input` run whatever its size, with the long time limit of a helper program.
    pub fn insist_on(&self, input: &[u8]) {
        self.history().inputs.entry(fingerprint(input)).or_insert(Known::Wanted);
    }

    /// The time that the reference takes on `input`, if it answers. The answer is kept for one use.
    pub fn measure(&self, input: &[u8], cancel: Cancel) -> Result<Option<Duration>> {
        let Some(Answer { output, time }) = self.run(input, false, cancel)? else {
            return Ok(None);
        };
        self.history().measured.insert(fingerprint(input), output);
        Ok(Some(time))
    }

    /// The reference's output, or `None` if it is, or is likely to be, too slow for `input`.
    ///
    /// With `is_rationed`, slow runs may take only about half of the search's time.
    pub fn answer(
        &self,
        input: &[u8],
        is_rationed: bool,
        cancel: Cancel,
    ) -> Result<Option<Vec<u8>>> {
        if let Some(output) = self.history().measured.remove(&fingerprint(input)) {
            return Ok(Some(output));
        }
        Ok(self.run(input, is_rationed, cancel)?.map(|answer| answer.output))
    }

    fn run(&self, input: &[u8], is_rationed: bool, cancel: Cancel) -> Result<Option<Answer>> {
        let (key, scale) = (fingerprint(input), Scale::of(input));
        let time_limit = {
            let history = self.history();
            let is_over_ration =
                history.slow_time > history.time_limit + history.started.elapsed() / 2;
            match history.inputs.get(&key) {
                Some(Known::Answer(answer)) => return Ok(answer.clone()),
                Some(Known::Wanted) => history.time_limit.max(HELPER_LIMITS.time),
                None if history.capacity.is_beyond(&scale) => return Ok(None),
                None if is_rationed && is_over_ration && !history.capacity.is_quick(&scale) => {
                    return Ok(None);
                }
                None => history.time_limit,
            }
        };
        let limits = Limits::new(time_limit, HELPER_LIMITS.memory);
        let run = self.helper.program.run(&Invocation::new(input, limits), cancel)?;
        let (answer, time) = match run.fault {
            None => (Some(Answer { output: run.stdout, time: run.time }), run.time),
            Some(fault) if fault.is_limit() => (None, time_limit),
            Some(_) if is_out_of_room(&run.stderr) && self.history().capacity.is_new(&scale) => {
                (None, run.time)
            }
            Some(_) => return Err(StressError::helper("reference", &run, Some(input))),
        };

        let mut history = self.history();
        if answer.is_some() {
            history.quickest = history.quickest.min(time);
            // Shrinking needs answers for inputs that are nearly as large as this one.
            history.time_limit = history.time_limit.max(time * 5 / 4);
        } else {
            history.capacity.add_timeout(&scale);
        }
        if answer.is_some() && time < 2 * history.quickest + SLOW {
            history.capacity.add_quick(scale);
            history.inputs.insert(key, Known::Wanted);
        } else {
            history.slow_time += time;
            history.inputs.insert(key, Known::Answer(answer.clone()));
        }
        Ok(answer)
    }
}

/// Whether a crash is for lack of stack or memory, which a brute force meets on a large input.
fn is_out_of_room(stderr: &[u8]) -> bool {
    const ERRORS: [&str; 6] = [
        "RecursionError",
        "MemoryError",
        "OverflowError",
        "bad_alloc",
        "length_error",
        "call stack size",
    ];
    let stderr = String::from_utf8_lossy(stderr);
    ERRORS.iter().any(|error| stderr.contains(error))
}

/// How many numbers on the first line are measured one by one.
const LEADING_NUMBERS: usize = 4;

/// The measures of an input that a brute force's time may grow with: the magnitudes of the first
/// line's numbers, the largest magnitude of the others, and the amount of input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Scale([f64; LEADING_NUMBERS + 2]);

impl Scale {
    fn of(input: &[u8]) -> Self {
        let first_line = input.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let leading = tokens(first_line).take(LEADING_NUMBERS).count();
        let mut measures = [0.0f64; LEADING_NUMBERS + 2];
        for (index, token) in tokens(input).enumerate() {
            let number = parse::<i64>(token);
            let measure = &mut measures[if index < leading { index } else { LEADING_NUMBERS }];
            *measure = measure.max(number.map_or(token.len() as f64, |it| (it as f64).abs()));
            measures[LEADING_NUMBERS + 1] +=
                if number.is_some() { 1.0 } else { token.len() as f64 };
        }
        Self(measures)
    }

    /// In how many measures it exceeds `other`.
    fn excess_over(&self, other: &Self) -> usize {
        self.0.iter().zip(other.0).filter(|&(&own, other)| own > other).count()
    }

    fn is_within(&self, other: &Self) -> bool {
        self.excess_over(other) == 0
    }
}

/// The scales at which a reference answers quickly, and those at which it gives no answer.
#[derive(Debug, Default)]
struct Capacity {
    /// The largest scales that were answered quickly. None is within another.
    quick: Vec<Scale>,
    /// An input that reaches one of these in every measure is not run.
    beyond: Vec<Scale>,
}

impl Capacity {
    fn is_quick(&self, scale: &Scale) -> bool {
        self.quick.iter().any(|quick| scale.is_within(quick))
    }

    /// Whether some input has been answered quickly, but none as large as this.
    fn is_new(&self, scale: &Scale) -> bool {
        !self.quick.is_empty() && !self.is_quick(scale)
    }

    fn is_beyond(&self, scale: &Scale) -> bool {
        self.beyond.iter().any(|threshold| threshold.is_within(scale)) && !self.is_quick(scale)
    }

    fn add_quick(&mut self, scale: Scale) {
        if !self.is_quick(&scale) {
            self.quick.retain(|quick| !quick.is_within(&scale));
            self.quick.push(scale);
        }
    }

    /// Blames the measures in which `scale` exceeds the nearest quick input, and puts the threshold
    /// at the geometric mean of the two.
    fn add_timeout(&mut self, scale: &Scale) {
        let distance = |quick: &&Scale| {
            let ratios =
                scale.0.iter().zip(quick.0).map(|(own, quick)| (own / quick.max(1.0)).max(1.0));
            (scale.excess_over(quick), ratios.product::<f64>().to_bits())
        };
        let threshold = match self.quick.iter().min_by_key(distance) {
            Some(quick) if !scale.is_within(quick) => Scale(std::array::from_fn(|measure| {
                let (own, quick) = (scale.0[measure], quick.0[measure]);
                if own > quick { (own * quick.max(1.0)).sqrt() } else { 0.0 }
            })),
            _ => *scale,
        };
        self.beyond.push(threshold);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(length: usize, value: u64) -> Scale {
        Scale::of(format!("{length}\n{}\n", format!("{value} ").repeat(length)).as_bytes())
    }

    #[test]
    fn a_timeout_rules_out_only_the_measure_that_caused_it() {
        let mut by_length = Capacity::default();
        by_length.add_quick(list(10, 1_000_000_000));
        by_length.add_timeout(&list(40, 5));
        assert!(by_length.is_beyond(&list(25, 1)) && !by_length.is_beyond(&list(15, 1 << 40)));

        let mut by_value = Capacity::default();
        by_value.add_quick(list(3, 100));
        by_value.add_timeout(&list(2, 100_000_000));
        assert!(by_value.is_beyond(&list(1, 1_000_000)) && !by_value.is_beyond(&list(5000, 1000)));
    }
}
