//! The split method: lists parts of the board apart, and counts the ways to join them. It never
//! sees a solution. `docs/counting.md` explains it with pictures.

mod colours;
mod halves;
mod lines;

use std::ops::ControlFlow;

use bezzel_join::{Halt, Level};

use crate::rules::Rules;
use crate::work::{self, Job};
use crate::{Error, Method, Piece, Problem, Simd};
#[cfg(feature = "unstable-sampling")]
pub use colours::sampling;

/// The count of all solutions, cut to suit about this many threads.
pub(crate) fn count(rules: &Rules, level: Level, threads: usize) -> Result<Box<dyn Job>, Error> {
    if rules.torus {
        let reason = "cannot count on the torus".to_owned();
        return Err(Error::UnsuitableMethod {
            method: Method::Split,
            reason,
            alternative: Method::Bitmask,
        });
    }
    Ok(match rules.knights {
        false => Box::new(colours::ColourSplit::new(rules.size, level, threads)),
        true => Box::new(halves::HalfSplit::new(rules.size, level)),
    })
}

/// Fails unless a level agrees with the portable one, on random lists and on a small board.
pub(crate) fn check_level(piece: Piece, simd: Simd) -> Result<(), Error> {
    let (level, rules) = (simd.level()?, Rules::new(&Problem::new(13).with_piece(piece))?);
    let total =
        |level| work::run(&[count(&rules, level, 1)?], 1, &mut |_| ControlFlow::Continue(()));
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
