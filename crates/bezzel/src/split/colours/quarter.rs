//! A quarter of the board: some rows of one parity, crossed with the columns of one parity.

use bezzel_join::{Choice, Item, Lists, Mask, Menu, Shape};

use super::lister::Lister;
use crate::split::from_middle;
use crate::split::lines::{Lines, Parity};

/// Lists the placements on any rows, for a fixed list of column sets.
pub(super) struct Quarter {
    size: usize,
    columns: Lines,
    lister: Lister,
    menu: Vec<[Choice; 16]>,
}

impl Quarter {
    pub(super) fn new(size: usize, column_parity: Parity, column_sets: &[Lines]) -> Self {
        let columns = Lines::all(size, column_parity);
        Self { size, columns, lister: Lister::new(column_sets), menu: Vec::new() }
    }

    pub(super) fn shape(&self) -> Shape {
        Shape { bits: 2 * self.size, rows: self.lister.rows(), choices: self.columns.len() }
    }

    /// The squares of these rows, and their placements on each column set.
    pub(super) fn list(&mut self, rows: Lines) -> (&Menu, &Lists<Item>) {
        self.menu.clear();
        for row in rows.iter() {
            let mut choices = [Choice::default(); 16];
            for column in self.columns.iter() {
                choices[column / 2] = diagonals(self.size, row, column);
            }
            self.menu.push(choices);
        }
        let lists = self.lister.list(|row, column| {
            let [rising, falling, _] = self.menu[row][column / 2];
            let mask = u64::bit(rising.into()) | u64::bit(falling.into());
            Item { mask, picks: (column as u64 / 2) << (4 * row) }
        });
        (&self.menu, lists)
    }
}

/// The bit numbers of a square's two diagonals. Long diagonals are the most contested, so they
/// come first. One colour has every other diagonal, so the numbers stay below twice the size.
fn diagonals(size: usize, row: usize, column: usize) -> Choice {
    let (row, column) = (row as isize, column as isize);
    let rising = 2 * from_middle(row + column + 1 - size as isize) as u8;
    let falling = 2 * from_middle(row - column) as u8 + 1;
    [rising, falling, falling]
}
