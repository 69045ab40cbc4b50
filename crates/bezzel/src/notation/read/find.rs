//! What the readers find: boards as they were written, before the whole text has been weighed.

use crate::Position;
use crate::position::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// Each row's column, counted from 0 or 1.
    List,
    /// The same, with nothing between the digits.
    Digits,
    /// Rows and columns, counted from 0 or 1.
    Pairs,
    /// Ranks and files, both from 1.
    Chess,
    /// Rows and columns from 0, on a board of a known size.
    Exact,
    /// The same, from a FEN. Chess programs print one under their drawing.
    Fen,
}

/// How likely it is that a board was meant, and not a tally or a title.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    InProse,
    OnItsOwn,
    Sure,
}

pub(super) struct Find {
    pub line: usize,
    pub kind: Kind,
    pub trust: Trust,
    /// For pairs and chess squares, the least that holds them.
    pub size: usize,
    pub queens: Vec<Cell>,
    /// A list with `-1` for an empty row counts from 0.
    pub has_minus_one: bool,
    pub marks: Option<Box<Marked>>,
}

/// The squares of a grid that hold a symbol which may mean a queen or a blocked square.
pub(super) struct Marked {
    pub symbol: char,
    pub cells: Vec<Cell>,
    /// The grid has queens of another symbol.
    pub is_beside_queens: bool,
}

impl Find {
    pub(super) fn new(
        line: usize,
        kind: Kind,
        trust: Trust,
        size: usize,
        queens: Vec<Cell>,
    ) -> Self {
        Self { line, kind, trust, size, queens, has_minus_one: false, marks: None }
    }

    pub(super) fn exact(line: usize, size: usize, queens: Vec<Cell>) -> Self {
        Self::new(line, Kind::Exact, Trust::Sure, size, queens)
    }

    /// The numbers that count from 0 or from 1.
    pub(super) fn coordinates(&self) -> impl Iterator<Item = u32> {
        let first = usize::from(self.kind != Kind::Pairs);
        self.queens.iter().flat_map(move |cell| &cell[first..]).copied()
    }
}

/// Drops what is likelier a tally than a board: whatever is less trusted than the best finds and
/// unlike them.
pub(super) fn keep_likely(finds: &mut Vec<Find>) {
    let Some(best) = finds.iter().map(|find| find.trust).max() else { return };
    if best == Trust::InProse {
        let largest = finds.iter().map(|find| find.size).max();
        finds.retain(|find| Some(find.size) == largest);
        return;
    }
    let trusted = finds.iter().filter(|find| find.trust == best);
    let mut shapes: Vec<_> = trusted.map(|find| (find.kind, find.size)).collect();
    shapes.dedup();
    let shapes: std::collections::HashSet<_> = shapes.into_iter().collect();
    finds.retain(|find| {
        // A few squares among lines of many are an unfinished board, whose size is the others'.
        let is_unfinished =
            matches!(find.kind, Kind::Pairs | Kind::Chess) && find.trust > Trust::InProse;
        find.trust == best || is_unfinished || shapes.contains(&(find.kind, find.size))
    });
}

/// Whether a board is the one before it over again in another notation, perhaps by columns or
/// from the bottom: programs often print a list and then draw it.
pub(super) fn is_echo(before: &Position, position: &Position) -> bool {
    before.size() == position.size()
        && (before == position || before.canonical() == position.canonical())
}
