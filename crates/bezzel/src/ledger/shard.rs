//! Deals the parts of a count to machines that need not talk to each other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::Error;
use crate::split::parts::{Parts, sampled_sum};

const MOST_SHARDS: usize = 100_000;

/// A shard gets about this many *lots* of neighbouring parts, where there are enough: few, as each
/// must be prepared, but enough for the errors in their costs to average out.
const LOTS: usize = 48;

/// The parts that a lot's cost is taken from.
const PRICED: usize = 16;

/// One of several shares of a count, each with about the same work. It is written `3/64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    count: usize,
    index: usize,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { index: 1, count: 1 };

    /// Share `index` of `count`, from 1. There may be up to 100,000.
    pub fn new(index: usize, count: usize) -> Result<Self, Error> {
        if (1..=count).contains(&index) && count <= MOST_SHARDS {
            return Ok(Self { index, count });
        }
        Err(no_shard(&format!("{index}/{count}")))
    }

    /// Which share it is, from 1.
    pub fn index(self) -> usize {
        self.index
    }

    /// How many shares there are.
    pub fn count(self) -> usize {
        self.count
    }

    /// Its parts, in order.
    pub(super) fn parts(self, job: &dyn Parts) -> Vec<Range<usize>> {
        deal(job, self.count).filter(|(_, shard)| *shard == self).map(|(lot, _)| lot).collect()
    }
}

/// Each lot, in order, and the one of `count` shards that has it. The dearest lot goes first, to
/// the shard that has least so far. Every release must deal alike.
pub(super) fn deal(job: &dyn Parts, count: usize) -> impl Iterator<Item = (Range<usize>, Shard)> {
    let (parts, len) = (job.parts(), (job.parts() / (LOTS * count)).max(1));
    let lot = move |number: usize| number * len..parts.min((number + 1) * len);
    let nanoseconds = |Range { start, end }| {
        let counting = sampled_sum(end - start, PRICED, |i| job.cost(start + i));
        // Even a lot with nothing to count has its records to write.
        (1e9 * (job.preparing(start) + counting)) as u128 + 1000 * (end - start) as u128
    };
    let mut lots: Vec<_> =
        (0..parts.div_ceil(len)).map(|i| (Reverse(nanoseconds(lot(i))), i)).collect();
    lots.sort_unstable();
    let mut loads: BinaryHeap<_> = (1..=count).map(|index| Reverse((0, index))).collect();
    let mut owners = vec![Shard::WHOLE; lots.len()];
    for (Reverse(cost), number) in lots {
        let Reverse((load, index)) = &mut *loads.peek_mut().expect("there is a shard");
        *load += cost;
        owners[number] = Shard { index: *index, count };
    }
    owners.into_iter().enumerate().map(move |(number, shard)| (lot(number), shard))
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |text: &str| text.trim().parse().ok();
        let numbers =
            text.split_once('/').and_then(|(index, count)| number(index).zip(number(count)));
        numbers.map_or_else(|| Err(no_shard(text)), |(index, count)| Self::new(index, count))
    }
}

fn no_shard(text: &str) -> Error {
    let reason = format!(
        "{text:?} is not a shard; write I/K, such as 3/64, with I from 1 to K and K up to \
         {MOST_SHARDS}"
    );
    Error::Unsupported { reason }
}

#[cfg(test)]
mod tests {
    use bezzel_join::Level;

    use super::*;
    use crate::rules::Rules;
    use crate::{Piece, Problem, split};

    /// If this fails, ledgers that are under way would no longer add up. Undo the change.
    #[test]
    fn every_release_cuts_and_deals_the_same_parts() {
        let digests = [Piece::Queen, Piece::Superqueen].map(|piece| {
            let mut digest = crc32fast::Hasher::new();
            for size in 0..=32 {
                let rules = Rules::new(&Problem::new(size).with_piece(piece)).unwrap();
                for (lot, shard) in deal(&*split::in_parts(&rules, Level::PORTABLE), 7) {
                    digest.update(format!("{lot:?} {shard}").as_bytes());
                }
            }
            digest.finalize()
        });
        assert_eq!(digests, [2_382_356_639, 4_255_763_050]);
    }
}
