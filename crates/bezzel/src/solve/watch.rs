//! A search's line to its caller: progress goes out, and a time limit or a cancellation comes in.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::{Error, Progress};

const REPORT_INTERVAL: Duration = Duration::from_millis(50);

/// The time since a start. In a browser, where asking for the time would panic, it stands still.
#[derive(Clone, Copy)]
pub(crate) struct Clock(Option<Instant>);

impl Clock {
    pub(crate) const RUNS: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

    pub(crate) fn start() -> Self {
        Self(Self::RUNS.then(Instant::now))
    }

    pub(crate) fn elapsed(self) -> Duration {
        self.0.map_or(Duration::ZERO, |start| start.elapsed())
    }
}

pub(crate) struct Watch<'a> {
    clock: Clock,
    timeout: Option<Duration>,
    /// When to report next.
    due: Duration,
    on_progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(
        timeout: Option<Duration>,
        on_progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        Self { clock: Clock::start(), timeout, due: Duration::ZERO, on_progress }
    }

    /// Records that `fraction` of the work is done (0 if there is no telling), and fails if the
    /// search is to stop. It reads the clock, so call it about once a millisecond.
    pub(crate) fn reach(&mut self, fraction: f64) -> Result<(), Error> {
        let elapsed = self.clock.elapsed();
        if let Some(limit) = self.timeout.filter(|&limit| elapsed > limit) {
            return Err(Error::TimedOut { limit });
        }
        if elapsed < self.due && Clock::RUNS {
            return Ok(());
        }
        self.due = elapsed + REPORT_INTERVAL;
        let left = elapsed.as_secs_f64() * (1.0 - fraction) / fraction;
        let remaining = Duration::try_from_secs_f64(left).ok().filter(|_| Clock::RUNS);
        match (self.on_progress)(Progress { fraction, elapsed, remaining }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::Cancelled),
        }
    }
}
