//! The iterator behind `solutions`.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Instant;

use bezzel::{Board, Solutions};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::columns::Columns;
use crate::long_calls::{self, SIGNAL_INTERVAL};

/// Taking the GIL back from a busy thread costs milliseconds, so about this many rows are fetched
/// at once, if they have been found already.
const BATCH_ROWS: usize = 1 << 14;

/// An interrupted `next` loses no board, so the listing can go on after Ctrl-C.
#[pyclass(frozen, module = "bezzel._core")]
pub struct Listing(Mutex<State>);

struct State {
    solutions: Solutions,
    ready: VecDeque<Board>,
}

impl From<Solutions> for Listing {
    fn from(solutions: Solutions) -> Self {
        Self(Mutex::new(State { solutions, ready: VecDeque::new() }))
    }
}

impl State {
    /// Searches for a short while at most. It is `false` once every board has been handed out.
    fn fetch(&mut self) -> bool {
        let (start, mut rows) = (Instant::now(), 0);
        while rows < BATCH_ROWS {
            if self.solutions.search_briefly() {
                let Some(board) = self.solutions.next() else { return !self.ready.is_empty() };
                rows += board.size();
                self.ready.push_back(board);
            } else if rows > 0 || start.elapsed() > SIGNAL_INTERVAL {
                break;
            }
        }
        true
    }
}

#[pymethods]
impl Listing {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Columns>> {
        loop {
            // With the GIL held, the lock must never be waited for.
            if let Some(board) = self.0.try_lock().ok().and_then(|mut it| it.ready.pop_front()) {
                return Ok(Some(Columns(board)));
            }
            let broken = |_| PyRuntimeError::new_err("this listing has failed; start another");
            if !long_calls::brief(py, || Ok(self.0.lock().map_err(broken)?.fetch()))? {
                return Ok(None);
            }
            py.check_signals()?;
        }
    }
}
