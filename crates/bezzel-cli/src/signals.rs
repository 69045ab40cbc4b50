//! Ctrl-C and SIGTERM: they end the program at once, unless a task has asked to tidy up first.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::{Failure, Outcome, Status};

pub struct Signals {
    exit_at_once: Arc<AtomicBool>,
    /// The number of the signal that is waiting, or 0.
    received: Arc<AtomicUsize>,
}

impl Signals {
    pub fn install() -> Self {
        let signals = Self { exit_at_once: Arc::new(true.into()), received: Arc::default() };
        for (signal, status) in [(SIGINT, Status::Interrupted), (SIGTERM, Status::Terminated)] {
            // Where a handler is refused, the signal keeps its default, which also ends the program.
            let exit_at_once = Arc::clone(&signals.exit_at_once);
            let _ = flag::register_conditional_shutdown(signal, status as i32, exit_at_once);
            let _ = flag::register_usize(signal, Arc::clone(&signals.received), signal as usize);
        }
        // Not for SIGTERM, which `timeout` and schedulers send twice over.
        let _ = flag::register(SIGINT, Arc::clone(&signals.exit_at_once));
        signals
    }

    /// Runs `task`, which must watch [`Self::received`], and fails if a signal came meanwhile.
    /// A second Ctrl-C does not wait for it.
    pub fn deferred<T>(&self, task: impl FnOnce() -> T) -> Result<T, Failure> {
        self.exit_at_once.store(false, SeqCst);
        let value = task();
        self.exit_at_once.store(true, SeqCst);
        self.outcome().map(|()| value)
    }

    pub fn received(&self) -> bool {
        self.received.load(SeqCst) != 0
    }

    fn outcome(&self) -> Outcome {
        match self.received.load(SeqCst) as i32 {
            SIGINT => Err(Failure::new(Status::Interrupted, "interrupted")),
            SIGTERM => Err(Failure::new(Status::Terminated, "terminated")),
            _ => Ok(()),
        }
    }
}
