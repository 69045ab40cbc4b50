//! How the effort is cut into independent batches, and how those are run.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::batch::{self, GROWTH};
use super::field::Field;
use super::tally::Tally;
use super::{Effort, MIN_SAMPLES};
use crate::solve::random::Random;
use crate::solve::watch::{Clock, Watch};
use crate::{Error, Piece, Progress};

/// The interval rests on the spread between batches, so there should be about this many or more.
const WANTED_BATCHES: u64 = 32;
/// With fewer than this, no interval is given.
const MIN_BATCHES: u64 = 16;
/// A smaller population gives estimates so skewed that the interval would cover too seldom.
const MIN_BOARDS: u64 = MIN_SAMPLES / MIN_BATCHES;
/// A larger one gains nothing, and falls out of the cache.
const MAX_BOARDS: u64 = 1024;

/// The seconds of one core that the default effort comes to.
const DEFAULT_SECONDS: f64 = 2.0;

/// How often the calling thread looks in on the others.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

pub(super) struct Plan {
    size: usize,
    /// In each batch, at its start.
    pub(super) boards: u64,
    batches: u64,
    time: Option<Duration>,
}

impl Plan {
    pub(super) fn new(size: usize, effort: Effort, threads: usize) -> Self {
        // A model of a typical core. Only the batches' size and the default effort depend on it.
        let seconds_a_sample = size as f64 * (150.0 + size as f64) * 1e-9;
        let samples_in = |seconds: f64| ((seconds / seconds_a_sample) as u64).max(MIN_SAMPLES);
        let (samples, time) = match effort {
            Effort::Samples(samples) => (samples, None),
            Effort::Brief => (samples_in(DEFAULT_SECONDS), None),
            // Batches are kept short, since the last of each thread is cut off and lost.
            Effort::Time(time) => {
                (samples_in(time.as_secs_f64() * threads.min(4) as f64 / 2.0), Some(time))
            }
        };
        let batches = (samples / MIN_BOARDS).min(WANTED_BATCHES).max(samples.div_ceil(MAX_BOARDS));
        let boards = samples.div_ceil(batches);
        Self { size, boards, batches: if time.is_some() { u64::MAX } else { batches }, time }
    }

    /// Two populations at their largest, and the tables of weights.
    pub(super) fn memory_per_thread(&self) -> u64 {
        let words = self.size.div_ceil(64) as u64;
        self.boards * GROWTH as u64 * (88 * words + 80) + 6 * words * 8192
    }

    /// Runs batches until all are done or the time is up.
    pub(super) fn run(
        &self,
        piece: Piece,
        seed: u64,
        threads: usize,
        on_progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Tally, Error> {
        let (clock, mut watch) = (Clock::start(), Watch::new(self.time, on_progress));
        let tally = Mutex::new(Tally::default());
        let lock = || tally.lock().unwrap_or_else(PoisonError::into_inner);
        let mut report = || {
            watch.reach(match self.time {
                Some(time) => clock.elapsed().div_duration_f64(time).min(1.0),
                None => lock().batches() as f64 / self.batches as f64,
            })
        };

        let field = Field::new(self.size, &mut report)?;
        let (next, first_seed) = (AtomicU64::new(0), Random::new(seed).bits());
        let work = |pause: Pause<'_>| loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= self.batches {
                return Ok(());
            }
            let random = Random::new(first_seed.wrapping_add(index));
            let ln_estimate =
                batch::ln_estimate(&field, piece, self.boards as usize, random, pause)?;
            lock().record(index, ln_estimate);
        };
        match share(self.batches.min(threads as u64), &work, &mut report) {
            Err(Error::TimedOut { .. }) if lock().batches() >= MIN_BATCHES => {}
            outcome => outcome?,
        }
        Ok(std::mem::take(&mut lock()))
    }
}

/// What work calls every so often. An error tells it to stop.
type Pause<'a> = &'a mut dyn FnMut() -> Result<(), Error>;

/// Runs `work` on so many threads, of which this is one, until all return or `report` fails.
fn share(
    threads: u64,
    work: &(impl Fn(Pause<'_>) -> Result<(), Error> + Sync),
    report: Pause<'_>,
) -> Result<(), Error> {
    /// Stops the others however this thread leaves, be it by a panic in the caller's callback.
    struct StopOnDrop<'a>(&'a AtomicBool);
    impl Drop for StopOnDrop<'_> {
        fn drop(&mut self) {
            self.0.store(true, Relaxed);
        }
    }

    if threads == 1 {
        return work(report);
    }
    let stopped = AtomicBool::new(false);
    let help = || work(&mut || if stopped.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) });
    thread::scope(|scope| {
        let _guard = StopOnDrop(&stopped);
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        work(report)?;
        while !others.iter().all(|other| other.is_finished()) {
            report()?;
            thread::sleep(POLL_INTERVAL);
        }
        Ok(())
    })
}
