//! Lists the placements of superqueens on the rows nearest to one edge.
//!
//! Most of a search on a single column set is dead ends, so many sets are searched at once. And
//! a plain depth-first search would spend its time on mispredicted branches, so this one moves a
//! crowd of placements down a row together.

use std::hint::select_unpredictable;
use std::ops::BitOr;

use bezzel_join::{Halt, Stop};

use crate::split::lines::Lines;

/// The placements that are taken down a row together.
const CROWD: usize = 64;

/// The column of each row, a byte each, with the row farthest from the edge lowest.
#[derive(Clone, Copy, Default)]
pub(super) struct Half(u128);

impl Half {
    /// The column of the piece next to the cut.
    pub(super) fn last_column(self) -> usize {
        self.0 as u8 as usize
    }

    /// Combines what each row's table has for its column. The tables start at the cut.
    pub(super) fn gather<T: Copy + Default + BitOr<Output = T>>(&self, tables: &[[T; 32]]) -> T {
        let rows = tables.iter().zip(self.0.to_le_bytes());
        rows.fold(T::default(), |all, (table, column)| all | table[usize::from(column % 32)])
    }
}

/// The column sets that have all of `fixed`, and `extra` of the `optional` columns.
#[derive(Clone, Copy)]
pub(super) struct Sets {
    pub(super) fixed: Lines,
    pub(super) optional: Lines,
    pub(super) extra: usize,
}

/// A placement, and the row after it.
#[derive(Clone, Copy, Default)]
struct Node {
    half: Half,
    leftward: u32,
    rightward: u32,
    /// The squares of the row after the next that the last piece jumps to.
    jumps: u32,
    /// The columns that may still be used.
    open: u32,
    /// The safe squares of the next row that are not yet tried.
    free: u32,
    /// The optional columns that are used, and how many more will be.
    used: u32,
    extra: u32,
}

/// The placements on each column set.
#[derive(Default)]
pub(super) struct Lister {
    /// By the optional columns used, as a mask shifted down to the first of them.
    lists: Vec<Vec<Half>>,
    shift: u32,
    optional: u32,
    /// The placements that wait in each row.
    rows: Vec<[Node; 2 * CROWD]>,
}

impl Lister {
    /// The placements on the set with these optional columns.
    pub(super) fn on(&self, optional: Lines) -> &[Half] {
        &self.lists[(optional.0 >> self.shift) as usize]
    }

    pub(super) fn list(&mut self, sets: Sets, stop: Stop<'_>) -> Result<(), Halt> {
        (self.optional, self.shift) = (sets.optional.0, sets.optional.0.trailing_zeros() % 32);
        self.lists.resize((self.optional >> self.shift) as usize + 1, Vec::new());
        self.lists.iter_mut().for_each(Vec::clear);
        let mut rows = std::mem::take(&mut self.rows);
        rows.resize(sets.fixed.len() + sets.extra + 1, [Node::default(); _]);
        let open = sets.fixed.0 | if sets.extra > 0 { self.optional } else { 0 };
        rows[0][0] = Node { open, free: open, extra: sets.extra as u32, ..Node::default() };
        let result = self.descend(&mut rows, 1, stop);
        self.rows = rows;
        result
    }

    /// Finishes the first `len` placements of `rows[0]` in every way.
    fn descend(
        &mut self,
        rows: &mut [[Node; 2 * CROWD]],
        len: usize,
        stop: Stop<'_>,
    ) -> Result<(), Halt> {
        let (nodes, below) = rows.split_first_mut().expect("a row is left");
        if below.is_empty() {
            nodes[..len]
                .iter()
                .for_each(|node| self.lists[(node.used >> self.shift) as usize].push(node.half));
            return if stop() { Err(Halt::Stopped) } else { Ok(()) };
        }
        let (optional, mut waiting) = (self.optional, 0);
        for crowd in nodes[..len].chunks_mut(CROWD) {
            let mut live =
                crowd.iter().rfold(0, |live, node| live << 1 | u64::from(node.free != 0));
            // Each round tries one more square for each placement that has one.
            while live != 0 {
                let mut round = live;
                for next in &mut below[0][waiting..][..live.count_ones() as usize] {
                    let i = round.trailing_zeros();
                    round &= round - 1;
                    let node = &mut crowd[i as usize];
                    let piece = node.free & node.free.wrapping_neg();
                    node.free ^= piece;
                    live ^= u64::from(node.free == 0) << i;
                    *next = node.with(piece, optional);
                    waiting += 1;
                }
                if waiting >= CROWD {
                    self.descend(below, std::mem::take(&mut waiting), stop)?;
                }
            }
        }
        if waiting > 0 { self.descend(below, waiting, stop) } else { Ok(()) }
    }
}

impl Node {
    /// This placement with one more piece.
    #[inline(always)]
    fn with(&self, piece: u32, optional: u32) -> Self {
        let extra = self.extra - u32::from(piece & optional != 0);
        let open = (self.open ^ piece) & !select_unpredictable(extra == 0, optional, 0);
        let (leftward, rightward) = ((self.leftward | piece) >> 1, (self.rightward | piece) << 1);
        Self {
            half: Half(self.half.0 << 8 | u128::from(piece.trailing_zeros())),
            leftward,
            rightward,
            jumps: piece << 1 | piece >> 1,
            open,
            free: open & !(leftward | rightward | self.jumps | piece << 2 | piece >> 2),
            used: self.used | piece & optional,
            extra,
        }
    }
}
