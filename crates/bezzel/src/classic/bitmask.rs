//! Backtracking, with the attacked squares of the next row as three bit masks.
//!
//! The other methods test a square against each queen in turn. This one never looks at an
//! attacked square at all. It carries the queens' lines down the board, a row at a time: a column
//! stays where it is, and a diagonal moves one bit to the left or to the right.
//!
//! ```text
//!     . . . Q . . . .
//!     . . . . . Q . .
//!
//!     . . . 1 . 1 . .     columns
//!     . 1 . . 1 . . .     leftward diagonals
//!     . . . . . 1 1 .     rightward diagonals
//!     1 . 1 . . . . 1     free: in none of the three
//! ```
//!
//! Bit 0 is the leftmost column, so moving left on the board is `>>`.
//!
//! The idea is in Martin Richards's "Backtracking algorithms in MCPL using bit patterns and
//! recursion" (1997); Jeff Somers's program made it the one to beat.

use std::ops::ControlFlow;

use super::Listener;
use crate::rules::{Columns, Rules};
use crate::steps::{Event, State};

pub(super) fn search<L: Listener>(rules: &Rules, listener: &mut L) -> ControlFlow<()> {
    // One copy for each set of rules, so that plain queens pay nothing for the others.
    match (rules.knights, rules.torus) {
        (false, false) => Search::<L, false, false>::run(rules, listener),
        (false, true) => Search::<L, false, true>::run(rules, listener),
        (true, false) => Search::<L, true, false>::run(rules, listener),
        (true, true) => Search::<L, true, true>::run(rules, listener),
    }
}

/// The squares of one row that the queens above it attack.
#[derive(Clone, Copy, Default)]
struct Masks {
    columns: u32,
    leftward: u32,
    rightward: u32,
}

struct Search<'a, L, const KNIGHTS: bool, const TORUS: bool> {
    rules: Rules,
    listener: &'a mut L,
    /// Where the pieces stand. Only knight's moves need to know.
    placed: Columns,
}

impl<L: Listener, const KNIGHTS: bool, const TORUS: bool> Search<'_, L, KNIGHTS, TORUS> {
    fn run(rules: &Rules, listener: &mut L) -> ControlFlow<()> {
        let placed = Columns::default();
        let mut search = Search::<L, KNIGHTS, TORUS> { rules: *rules, listener, placed };
        match rules.size {
            0 => search.report(Event::Found, Masks::default(), 0),
            _ => search.fill(0, Masks::default(), rules.open[0]),
        }
    }

    /// Finds every way to fill `row`, on one of its `free` squares, and the rows below it.
    fn fill(&mut self, row: usize, masks: Masks, mut free: u32) -> ControlFlow<()> {
        while free != 0 {
            let queen = free & free.wrapping_neg(); // the lowest bit
            free ^= queen;
            let column = queen.trailing_zeros() as usize;
            if KNIGHTS {
                self.placed[row] = column as u8;
            }

            let below = Masks {
                columns: masks.columns | queen,
                leftward: self.left(masks.leftward | queen),
                rightward: self.right(masks.rightward | queen),
            };
            let free_below = self.free(row + 1, below);
            self.report(Event::Place { row, column }, below, free_below)?;
            if free_below != 0 {
                self.fill(row + 1, below, free_below)?;
            } else if row + 1 == self.rules.size {
                self.report(Event::Found, below, 0)?;
            }
            self.report(Event::TakeBack { row, column }, masks, free)?;
        }
        ControlFlow::Continue(())
    }

    fn free(&self, row: usize, masks: Masks) -> u32 {
        let open = self.rules.open.get(row).copied().unwrap_or(0);
        let jumps = if KNIGHTS { self.jumps(row) } else { 0 };
        open & !(masks.columns | masks.leftward | masks.rightward | jumps)
    }

    /// The squares of `row` that are a knight's move from the pieces above it.
    fn jumps(&self, row: usize) -> u32 {
        let pieces = |rows_apart: usize| {
            let up = |rows| row.checked_sub(rows).filter(|&above| above < row);
            let piece = |rows| up(rows).map_or(0, |above| 1 << self.placed[above]);
            // On the torus, the top rows are also just below the bottom ones.
            let around = self.rules.size.saturating_sub(rows_apart);
            piece(rows_apart) | if TORUS { piece(around) } else { 0 }
        };
        let (near, far) = (pieces(1), pieces(2));
        self.left(self.left(near) | far) | self.right(self.right(near) | far)
    }

    /// Each bit moved one column left. On the torus, what falls off comes back on the right.
    fn left(&self, mask: u32) -> u32 {
        mask >> 1 | if TORUS { (mask & 1) << (self.rules.size - 1) } else { 0 }
    }

    /// Each bit moved one column right. On the torus, what falls off comes back on the left.
    fn right(&self, mask: u32) -> u32 {
        mask << 1 | if TORUS { mask >> (self.rules.size - 1) & 1 } else { 0 }
    }

    fn report(&mut self, event: Event, masks: Masks, free: u32) -> ControlFlow<()> {
        let Masks { columns, leftward, rightward } = masks;
        let rightward = rightward & crate::rules::below(self.rules.size);
        self.listener.hear(event, State::Bitmask { columns, leftward, rightward, free })
    }
}
