//! Brute force: write down every permutation of the columns, and test each one whole.
//!
//! With one queen to a row and one to a column, a board is a permutation. Its *Lehmer code* says,
//! for each row, how many of the still unused columns to pass over:
//!
//! ```text
//!     unused     digit   column
//!     0 1 2 3      1       1        . Q . .
//!     0 . 2 3      2       3        . . . Q
//!     0 . 2 .      0       0        Q . . .
//!     . . 2 .      0       2        . . Q .
//! ```
//!
//! The digits have N, N - 1, ..., 1 values, so counting through the codes gives each of the N!
//! permutations once. Nothing is learnt from a failure: when the first two queens clash, all
//! (N - 2)! ways to add the others are still tried. The other methods begin by mending that.
//!
//! The idea is from the brainwagon blog's N-Queens program.

use std::ops::ControlFlow;

use super::Listener;
use crate::rules::{Columns, Rules, below, members};
use crate::steps::{Event, State};

/// 20! is the last factorial below 2^64.
pub(super) const MAX_SIZE: usize = 20;

pub(super) fn search(rules: &Rules, listener: &mut impl Listener) -> ControlFlow<()> {
    let (code, columns) = Default::default();
    Search { rules, listener, code, columns }.count_through(0, below(rules.size))
}

struct Search<'a, L> {
    rules: &'a Rules,
    listener: &'a mut L,
    code: Columns,
    columns: Columns,
}

impl<L: Listener> Search<'_, L> {
    /// Runs the digits of `row` and the later rows through all their values.
    fn count_through(&mut self, row: usize, unused: u32) -> ControlFlow<()> {
        if unused == 0 {
            return self.test();
        }
        for (digit, column) in members(unused).enumerate() {
            if self.rules.is_open(row, column) {
                self.code[row] = digit as u8;
                self.columns[row] = column as u8;
                self.count_through(row + 1, unused ^ 1 << column)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn test(&mut self) -> ControlFlow<()> {
        let size = self.rules.size;
        let (code, columns) = (&self.code[..size], &self.columns[..size]);
        let state = State::Permutation { code, columns };
        self.listener.hear(Event::TryPermutation, state)?;
        match clash(self.rules, columns) {
            Some((row, with)) => self.listener.hear(Event::Clash { row, with }, state),
            None => self.listener.hear(Event::Found, state),
        }
    }
}

/// The rows of two queens that attack each other, the later first. Neighbours are the likeliest
/// to, so the pairs one row apart come first, then those two rows apart, and so on.
fn clash(rules: &Rules, columns: &[u8]) -> Option<(usize, usize)> {
    for rows_apart in 1..columns.len() {
        for row in rows_apart..columns.len() {
            let columns_apart = columns[row].abs_diff(columns[row - rows_apart]).into();
            if rules.is_diagonal(rows_apart, columns_apart)
                || rules.is_jump(rows_apart, columns_apart)
            {
                return Some((row, row - rows_apart));
            }
        }
    }
    None
}
