//! A position in the search: the squares still open, and the lines that they lie on.

use std::ops::Range;

use crate::Square;
use crate::cover::Cover;
use crate::solve::random::Random;

pub(super) const ROW: usize = 0;
pub(super) const RISING: usize = 2;
pub(super) const FALLING: usize = 3;

/// An open square.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// Its row, its column and its two diagonals, as the node numbers them.
    pub(super) lines: [u32; 4],
    /// Its number in the cover.
    pub(super) square: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Line {
    /// Positive, and at most 1 unless the line is required.
    pub(super) weight: f64,
    /// Every solution has a queen on it.
    pub(super) is_required: bool,
}

#[derive(Clone)]
pub(super) struct Node {
    pub(super) cells: Vec<Cell>,
    /// The rows, then the columns, then the rising and the falling diagonals.
    pub(super) lines: Vec<Line>,
    /// Where each of the four ways begins in `lines`, and where the last ends.
    pub(super) starts: [usize; 5],
    pub(super) placed: Vec<u32>,
}

impl Node {
    /// A seed shuffles the squares, and the search takes the first of those that look as good.
    pub(super) fn root(cover: &Cover<'_>, seed: Option<u64>) -> Self {
        let cell = |(square, &lines)| Cell { lines, square };
        let mut cells: Vec<_> = (0..).zip(&cover.lines).map(cell).collect();
        // The order also keeps one line's squares apart, so that their sums need not wait in turn.
        let mut random = Random::new(seed.unwrap_or(0));
        (1..cells.len()).for_each(|last| cells.swap(last, random.below(last + 1)));
        let line = |line| Line { weight: 1.0, is_required: line < cover.starts[RISING] };
        let lines = (0..cover.starts[4]).map(line).collect();
        Self { cells, lines, starts: cover.starts, placed: Vec::new() }
    }

    pub(super) fn way(&self, way: usize) -> Range<usize> {
        self.starts[way]..self.starts[way + 1]
    }

    /// The product of the weights of a cell's lines.
    #[inline]
    pub(super) fn weight(&self, cell: &Cell) -> f64 {
        let [a, b, c, d] = cell.lines.map(|line| self.lines[line as usize].weight);
        (a * b) * (c * d)
    }

    pub(super) fn place(&mut self, cover: &Cover<'_>, queen: Cell) {
        self.placed.push(queen.square);
        for line in queen.lines {
            self.lines[line as usize].is_required = false;
        }
        let is_apart =
            |cell: &Cell| (0..4).fold(true, |all, way| all & (cell.lines[way] != queen.lines[way]));
        self.keep(|_, cell| is_apart(cell));
        for jump in cover.jumps(queen.square) {
            self.keep(|_, cell| cell.square != jump);
        }
    }

    /// As `Vec::retain`, but with no branch to guess wrong.
    #[inline]
    pub(super) fn keep(&mut self, wanted: impl Fn(usize, &Cell) -> bool) {
        let (mut kept, cells) = (0, &mut self.cells[..]);
        for index in 0..cells.len() {
            let cell = cells[index];
            cells[kept] = cell;
            kept += usize::from(wanted(index, &cell));
        }
        self.cells.truncate(kept);
    }

    pub(super) fn queens(&self, cover: &Cover<'_>) -> Vec<Square> {
        self.placed.iter().map(|&square| cover.squares[square as usize]).collect()
    }
}
