//! Backtracking that keeps the free squares of every row, and fills the tightest row first.
//!
//! What a queen rules out is a table, so the same search serves rules that three shifting masks
//! cannot express: a queen that comes with its rotated images, or one that attacks along more
//! slopes than a queen's. The solutions come in no useful order.

use std::ops::ControlFlow;

use crate::Error;
use crate::count::MAX_SIZE;
use crate::rules::{Columns, members};
use crate::tree::{Pulse, Tree};
use crate::work::{Job, Meter};

/// On a typical core.
const SECONDS_PER_NODE: f64 = 25e-9;

/// A mask of columns for each row.
pub(super) type Squares = [u32; MAX_SIZE];

/// What choosing one square does.
#[derive(Clone, Copy, Default)]
pub(super) struct Move {
    pub(super) rules_out: Squares,
    /// The rows that it fills, its own among them.
    pub(super) fills: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Position {
    free: Squares,
    empty_rows: u32,
    /// The empty row to fill next.
    row: usize,
    /// The squares chosen so far.
    columns: Columns,
}

impl Position {
    /// A start with these squares free and these rows to fill, `row` first.
    pub(super) fn new(free: Squares, empty_rows: u32, row: usize) -> Self {
        Self { free, empty_rows, row, columns: Columns::default() }
    }

    /// The same position, with `row` to be filled next and only from these columns.
    pub(super) fn forcing(mut self, row: usize, columns: u32) -> Self {
        self.free[row] &= columns;
        Self { row, ..self }
    }
}

/// The move of each square.
pub(super) struct Moves(Vec<Move>);

impl Moves {
    pub(super) fn new(rows: usize, size: usize, of: impl Fn(usize, usize) -> Move) -> Self {
        let mut moves = vec![Move::default(); rows * MAX_SIZE];
        for row in 0..rows {
            (0..size).for_each(|column| moves[row * MAX_SIZE + column] = of(row, column));
        }
        Self(moves)
    }

    /// Shows each way to complete `position` to `found`.
    fn search(
        &self,
        position: &Position,
        pulse: &mut Pulse<'_, '_>,
        found: &mut impl FnMut(&Columns),
    ) -> ControlFlow<()> {
        if position.empty_rows == 0 {
            found(&position.columns);
        }
        let mut child = *position;
        for column in members(self.choices(position)) {
            pulse.beat()?;
            self.play(position, column, &mut child);
            if child.empty_rows == 0 || child.free[child.row] != 0 {
                self.search(&child, pulse, found)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Makes `child`, a copy of `position` or another of its children, the child for `column`.
    #[inline]
    fn play(&self, position: &Position, column: usize, child: &mut Position) {
        let Move { rules_out, fills } = &self.0[position.row * MAX_SIZE + column];
        child.columns[position.row] = column as u8;
        child.empty_rows = position.empty_rows & !fills;
        let mut tightest = usize::MAX;
        for row in members(child.empty_rows) {
            child.free[row] = position.free[row] & !rules_out[row];
            tightest = tightest.min(child.free[row].count_ones() as usize * MAX_SIZE + row);
        }
        child.row = tightest % MAX_SIZE;
    }
}

impl Tree for Moves {
    type Node = Position;

    fn choices(&self, position: &Position) -> u32 {
        if position.empty_rows == 0 { 0 } else { position.free[position.row] }
    }

    fn child(&self, position: &Position, column: usize) -> Position {
        let mut child = *position;
        self.play(position, column, &mut child);
        child
    }
}

/// The sum of `weight` over the solutions of some searches.
pub(super) struct WeightedCount<W> {
    searches: Vec<Moves>,
    parts: Vec<Part>,
    weight: W,
}

struct Part {
    search: usize,
    start: Position,
    nodes: f64,
}

impl<W: Fn(&Columns) -> u64 + Send + Sync> WeightedCount<W> {
    pub(super) fn new(searches: impl IntoIterator<Item = (Moves, Position)>, weight: W) -> Self {
        let mut count = Self { searches: Vec::new(), parts: Vec::new(), weight };
        for (search, (moves, start)) in searches.into_iter().enumerate() {
            let nodes = moves.forecast(&start);
            let starts = moves.cut(&start, nodes * SECONDS_PER_NODE).parts;
            let nodes = nodes / starts.len() as f64;
            count.parts.extend(starts.into_iter().map(|start| Part { search, start, nodes }));
            count.searches.push(moves);
        }
        count
    }
}

impl<W: Fn(&Columns) -> u64 + Send + Sync> Job for WeightedCount<W> {
    fn parts(&self) -> usize {
        self.parts.len()
    }

    fn cost(&self, part: usize) -> f64 {
        self.parts[part].nodes * SECONDS_PER_NODE
    }

    fn value(&self, part: usize, meter: &mut Meter<'_>) -> Result<u128, Error> {
        let Part { search, start, nodes } = &self.parts[part];
        let mut sum = 0;
        let mut add = |columns: &Columns| sum += u128::from((self.weight)(columns));
        let end = self.searches[*search].search(start, &mut Pulse::new(meter, *nodes), &mut add);
        end.continue_value().map(|()| sum).ok_or(Error::Cancelled)
    }
}
