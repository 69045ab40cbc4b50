//! A problem as the searches see it: the open squares of each row, and what attacks what.

use std::iter;

use crate::count::MAX_SIZE;
use crate::{Error, Piece, Problem, Square, Topology};

/// The column of the queen in each row. Rows past the board's last hold 0.
pub(crate) type Columns = [u8; MAX_SIZE];

/// A problem that is small enough to search. A set of columns is a mask, with bit 0 leftmost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub(crate) size: usize,
    /// The pieces also move as knights.
    pub(crate) knights: bool,
    /// Moves wrap around the edges.
    pub(crate) torus: bool,
    /// The columns that each row may use. A placed queen is its row's only one, and the squares
    /// that it attacks are closed. A search is cut into parts by narrowing these.
    pub(crate) open: [u32; MAX_SIZE],
}

impl Rules {
    pub(crate) fn new(problem: &Problem) -> Result<Self, Error> {
        let size = problem.size();
        if size > MAX_SIZE {
            return Err(Error::TooLarge { size, limit: MAX_SIZE });
        }
        problem.check_squares()?;
        let mut open = [0; MAX_SIZE];
        open[..size].fill(below(size));
        let knights = problem.piece() == Piece::Superqueen;
        let mut rules = Self { size, knights, torus: problem.topology() == Topology::Torus, open };
        for row in 0..size {
            let is_blocked = |&column: &usize| problem.is_blocked(Square::new(row, column));
            (0..size).filter(is_blocked).for_each(|column| rules.open[row] &= !(1 << column));
            for queen in problem.queens() {
                rules.open[row] &= match queen.row.abs_diff(row) {
                    0 => 1 << queen.column,
                    rows => !rules.attacked(queen.column, rows),
                };
            }
        }
        Ok(rules)
    }

    /// Whether every square is open, so that the board has all its symmetries.
    pub(crate) fn is_free(&self) -> bool {
        self.open[..self.size].iter().all(|&open| open == below(self.size))
    }

    /// The same rules, with the queens of the top rows held in these columns.
    pub(crate) fn starting_with(mut self, columns: &[u8]) -> Self {
        for (open, column) in self.open.iter_mut().zip(columns) {
            *open &= 1 << column;
        }
        self
    }

    pub(crate) fn is_open(&self, row: usize, column: usize) -> bool {
        self.open[row] >> column & 1 == 1
    }

    /// Whether two squares, so many rows and columns apart, share a diagonal.
    pub(crate) fn is_diagonal(&self, rows: usize, columns: usize) -> bool {
        rows == columns || self.torus && rows + columns == self.size
    }

    /// Whether the piece has a knight's move between squares so many rows and columns apart.
    pub(crate) fn is_jump(&self, rows: usize, columns: usize) -> bool {
        let spans = |gap, length| gap == length || self.torus && gap + length == self.size;
        self.knights && (spans(rows, 1) && spans(columns, 2) || spans(rows, 2) && spans(columns, 1))
    }

    /// The columns that a piece in `column` attacks, `rows` rows up or down.
    pub(crate) fn attacked(&self, column: usize, rows: usize) -> u32 {
        if rows == 0 {
            return below(self.size);
        }
        let either_side = |gap: usize| {
            let (left, right) = (column + self.size - gap, column + gap);
            let bits = if self.torus {
                1 << (left % self.size) | 1 << (right % self.size)
            } else {
                1u64 << column >> gap | 1 << right
            };
            bits as u32 & below(self.size)
        };
        let jumps = [1, 2].into_iter().filter(|&gap| gap < self.size && self.is_jump(rows, gap));
        jumps.fold(1 << column | either_side(rows), |mask, gap| mask | either_side(gap))
    }
}

/// The mask of the first `count` columns or rows.
pub(crate) fn below(count: usize) -> u32 {
    ((1u64 << count) - 1) as u32
}

/// The members of a mask, the least first.
pub(crate) fn members(mut mask: u32) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let least = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        least
    })
}
