//! Superqueens, split into the top and the bottom rows.
//!
//! A knight's move changes colour, so the colours are not independent. Instead, for each set of
//! columns, the top half's placements on it are joined with the bottom half's on the others.

mod cut;
mod half;

use bezzel_join::Level;

use super::halted;
use super::lines::Lines;
use crate::Error;
use crate::work::{Job, Meter};
use cut::Counter;
use half::Sets;

/// The columns on each side of the middle that vary within a part.
const INNER: usize = 5;

/// Column sets are listed together, to share their short placements, up to about this many.
const BATCH_PLACEMENTS: f64 = 1_000_000.0;

/// A part is the solutions whose top half fills given outer columns.
pub(super) struct HalfSplit {
    size: usize,
    level: Level,
    /// The columns that vary within a part.
    inner: Lines,
    /// Those of them that vary within a batch.
    optional: Lines,
    /// The columns that a part fixes for the top half, and the parts that it stands for.
    parts: Vec<(Lines, u8)>,
}

impl HalfSplit {
    pub(super) fn new(size: usize, level: Level) -> Self {
        let margin = (size / 2).saturating_sub(INNER);
        let edge = Lines::every(margin);
        let outer = edge.with(edge.mirrored(size));
        let middle = Lines(if size % 2 == 1 { 1 << (size / 2) } else { 0 });
        let inner = Lines::every(size).without(outer).without(middle);
        let mut parts = Vec::new();
        for set in outer.all_subsets() {
            // On an even board, turning a solution upside down gives the top the other columns.
            let upside_down = if size.is_multiple_of(2) { outer.without(set) } else { set };
            let images = [set, set.mirrored(size), upside_down, upside_down.mirrored(size)];
            let is_least = images.iter().all(|&image| set <= image);
            if is_least && (set.len()..=set.len() + inner.len()).contains(&(size / 2)) {
                parts.push((
                    set.with(middle),
                    (4 / images.iter().filter(|&&image| image == set).count()) as u8,
                ));
            }
        }
        let fits =
            |&count: &usize| binomial(count, count / 2) * placements(size) <= BATCH_PLACEMENTS;
        let count = (0..=inner.len()).rfind(fits).unwrap_or(0);
        let optional = Lines(inner.iter().take(count).map(|column| 1 << column).sum());
        Self { size, level, inner, optional, parts }
    }

    fn inner_pieces(&self, part: usize) -> usize {
        self.size.div_ceil(2) - self.parts[part].0.len()
    }
}

impl Job for HalfSplit {
    fn parts(&self) -> usize {
        self.parts.len()
    }

    fn cost(&self, part: usize) -> f64 {
        binomial(self.inner.len(), self.inner_pieces(part))
            * (3e-5 + 1.8e-7 * placements(self.size))
    }

    /// Both halves of each batch, since lists keep their room, and the join of the longest.
    fn memory_per_thread(&self) -> u64 {
        let sets = (1 << self.optional.len()) as f64;
        (1 << 20) + (2.0 * placements(self.size) * (sets * 2.0 * 16.0 + 256.0)) as u64
    }

    fn value(&self, part: usize, meter: &mut Meter<'_>) -> Result<u128, Error> {
        let (fixed, weight) = self.parts[part];
        let (pieces, optional) = (self.inner_pieces(part), self.optional);
        let others = self.inner.without(optional);
        let batches = others.all_subsets().filter_map(|chosen| {
            let extra =
                pieces.checked_sub(chosen.len()).filter(|&extra| extra <= optional.len())?;
            Some(Sets { fixed: fixed.with(chosen), optional, extra })
        });
        let (mut counter, mut total, mut done) = (Counter::new(self.size, self.level), 0, 0.0);
        for sets in batches {
            total += counter.count(sets, &|| meter.is_stopped()).map_err(halted)?;
            done += binomial(optional.len(), sets.extra);
            meter.reach(done / binomial(self.inner.len(), pieces))?;
        }
        Ok(total * u128::from(weight))
    }
}

/// About how many placements the top half has on one column set.
fn placements(size: usize) -> f64 {
    (1..=size.div_ceil(2)).map(|row| 0.494 * row as f64).product()
}

fn binomial(n: usize, k: usize) -> f64 {
    (0..k).map(|i| (n - i) as f64 / (i + 1) as f64).product()
}

#[cfg(test)]
mod tests;
