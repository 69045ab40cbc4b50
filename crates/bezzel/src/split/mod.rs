//! The split method: lists parts of the board apart, and counts the ways to join them. It never
//! sees a solution. `docs/counting.md` explains it with pictures.

mod colours;
mod halves;
mod lines;

use bezzel_join::{Halt, Level};

use crate::rules::Rules;
use crate::work::Job;
use crate::{Error, Method};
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
