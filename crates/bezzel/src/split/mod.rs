//! The split method: lists parts of the board apart, and counts the ways to join them. It never
//! sees a solution. `docs/counting.md` explains it with pictures.

mod colours;
mod halves;
mod lines;
pub(crate) mod parts;
mod plain;

use std::ops::ControlFlow;

use bezzel_join::{Halt, Level};

use crate::rules::Rules;
use crate::work::{self, Job};
use crate::{Error, Method, Piece, Problem, Simd};
pub(crate) use colours::puzzle::PuzzleSplit;
use parts::Parts;

/// The count of all solutions, cut to suit about this many threads. A puzzle for queens comes as
/// its remainder, and one for superqueens as the whole board.
pub(crate) fn count(rules: &Rules, level: Level, threads: usize) -> Result<Box<dyn Job>, Error> {
    if rules.torus {
        return Err(unsuitable("cannot count on the torus"));
    }
    if rules.is_remainder && rules.knights {
        return Err(unsuitable("counts superqueens only on boards of up to 32"));
    }
    if rules.is_remainder {
        return Ok(Box::new(PuzzleSplit::new(rules, level, threads)?));
    }
    Ok(in_parts(rules, level))
}

/// The count of queens on a free board, or of superqueens on any whole board.
pub(crate) fn in_parts(rules: &Rules, level: Level) -> Box<dyn Parts> {
    match rules.knights {
        false => Box::new(colours::ColourSplit::new(rules.size, level)),
        true => Box::new(halves::HalfSplit::new(rules, level)),
    }
}

fn unsuitable(reason: &str) -> Error {
    let (method, alternative) = (Method::Split, Method::Bitmask);
    Error::UnsuitableMethod { method, reason: reason.to_owned(), alternative }
}

/// Fails unless a level agrees with the portable one, on random lists and on a small board.
pub(crate) fn check_level(piece: Piece, simd: Simd) -> Result<(), Error> {
    let (level, rules) = (simd.level()?, Rules::new(&Problem::new(13).with_piece(piece))?);
    let total = |level| {
        let rings = Box::new(colours::ColourSplit::all_rings(12, level));
        work::run(&[in_parts(&rules, level), rings], 1, &mut |_| ControlFlow::Continue(()))
    };
    if level.agrees_with_portable() && total(level)? == total(Level::PORTABLE)? {
        return Ok(());
    }
    Err(Error::CheckFailed { check: format!("the {simd} kernels disagree with the portable ones") })
}

/// The place of a diagonal's offset from the longest one in 0, 2, -2, 4, ... or 1, -1, 3, -3, ...
fn from_middle(offset: isize) -> usize {
    offset.unsigned_abs() - usize::from(offset > 0)
}

fn halted(halt: Halt) -> Error {
    match halt {
        Halt::Stopped => Error::Cancelled,
        Halt::Overflow => {
            Error::CheckFailed { check: "a table entry or a product overflowed".into() }
        }
    }
}
