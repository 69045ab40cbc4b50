//! Counting on a free torus, one family of solutions at a time.
//!
//! With rows and columns taken modulo N, these all turn a solution into a solution: shifting the
//! board (N² ways), multiplying both coordinates by a number prime to N, mirroring, and
//! transposing. At N = 19 that makes families of up to 25,992. We look only for the least board
//! of each family, and add the family's size.
//!
//! Take two queens whose rows differ by d, prime to N, and whose columns differ by s·d. A shift
//! and a multiplication move them to (0, 0) and (1, s). So the least board begins `0 s`, and has
//! no two queens on a lesser *slope* than s, nor on one that a mirror or a transposition makes
//! lesser. There is one search for each s, in which the queens attack along those slopes too.
//! Nearly all the work is in the first.
//!
//! Multiplying does not keep knight's moves. But superqueen solutions are queen solutions, so the
//! same search finds them: of each family, we count the members that are free of knight's moves.

use std::cmp::Ordering;

use super::lookahead::{Move, Moves, Position, WeightedCount};
use crate::rules::{Columns, Rules, below};
use crate::symmetry::transposed;
use crate::tree::Tree;
use crate::work::Job;

/// Pólya's theorem (1918): a torus has no solution if 2 or 3 divides its size.
pub(crate) fn is_impossible(rules: &Rules) -> bool {
    rules.torus && rules.size > 0 && (rules.size.is_multiple_of(2) || rules.size.is_multiple_of(3))
}

/// The count on a torus of two rows or more. All squares must be open.
pub(crate) fn count(rules: &Rules) -> Box<dyn Job> {
    let size = rules.size;
    let units = (1..size).filter(|a| (1..size).any(|b| a * b % size == 1)).collect();
    let torus = Torus { rules: *rules, units };
    let slopes = (2..size).filter(|&slope| !is_impossible(rules) && torus.least(slope) == slope);
    let searches: Vec<_> = slopes.map(|slope| torus.search(slope)).collect();
    Box::new(WeightedCount::new(searches, move |columns| torus.weight(columns)))
}

struct Torus {
    rules: Rules,
    /// The multipliers: the numbers prime to the size.
    units: Vec<usize>,
}

impl Torus {
    /// The least that mirroring and transposing can make of a slope.
    fn least(&self, slope: usize) -> usize {
        let size = self.rules.size;
        let inverse = self.units.iter().copied().find(|unit| unit * slope % size == 1);
        [slope].into_iter().chain(inverse).fold(slope, |least, it| least.min(it).min(size - it))
    }

    /// The search for the queen solutions that begin `0 slope` and have no lesser slope.
    fn search(&self, slope: usize) -> (Moves, Position) {
        let size = self.rules.size;
        let queens = Rules { knights: false, ..self.rules };
        let mut from_corner: Vec<_> = (0..size).map(|row| queens.attacked(0, row)).collect();
        for lesser in (2..size).filter(|&other| self.least(other) < slope) {
            self.units.iter().for_each(|&row| from_corner[row] |= 1 << (row * lesser % size));
        }
        let moves = Moves::new(size, size, |row, column| {
            let mut effect = Move { fills: 1 << row, ..Move::default() };
            for (down, &mask) in from_corner.iter().enumerate() {
                let shifted = u64::from(mask) << column;
                effect.rules_out[(row + down) % size] = (shifted | shifted >> size) as u32;
            }
            effect
        });
        let corner = moves.child(&Position::new(self.rules.open, below(size), 0), 0);
        (moves, corner.forcing(1, 1 << slope))
    }

    /// The number of solutions in this board's family if it is the least of them, and else 0.
    fn weight(&self, columns: &Columns) -> u64 {
        let size = self.rules.size;
        let board = &columns[..size];
        // The symmetries that leave the board unchanged. Each member is counted that many times.
        let mut repeats = 0;
        for source in [columns, &transposed(board)] {
            for &step in &self.units {
                let inverse = self.inverse(step);
                for (origin, scale) in
                    (0..size).flat_map(|row| [(row, inverse), (row, size - inverse)])
                {
                    let image = (0..size).map(|row| {
                        let column = usize::from(source[(origin + row * step) % size]);
                        ((column + size - usize::from(source[origin])) * scale % size) as u8
                    });
                    match image.cmp(board.iter().copied()) {
                        Ordering::Less => return 0,
                        Ordering::Equal => repeats += 1,
                        Ordering::Greater => {}
                    }
                }
            }
        }
        let multipliers = self.units.iter().filter(|&&unit| !self.has_jump(board, unit)).count();
        (4 * size * size * multipliers / repeats) as u64
    }

    fn inverse(&self, unit: usize) -> usize {
        let inverse = self.units.iter().find(|&other| other * unit % self.rules.size == 1);
        *inverse.expect("a unit has an inverse")
    }

    /// Whether two pieces attack as knights once the board is divided by `unit`.
    fn has_jump(&self, board: &[u8], unit: usize) -> bool {
        let size = self.rules.size;
        let is_apart = |row: usize, rows: usize, columns: usize| {
            let gap = usize::from(board[row].abs_diff(board[(row + rows * unit) % size]));
            [gap, size - gap].contains(&(columns * unit % size))
        };
        self.rules.knights && (0..size).any(|row| is_apart(row, 1, 2) || is_apart(row, 2, 1))
    }
}
