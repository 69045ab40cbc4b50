//! Superqueens, split into the top and the bottom rows.
//!
//! A knight's move changes colour, so the colours are not independent. Instead, for each set of
//! columns, the top half's placements on it are joined with the bottom half's on the others.

mod audit;
mod cut;
mod half;
mod lister;

use web_time::Instant;

use bezzel_join::{Level, Stop, Work};

use super::halted;
use super::lines::Lines;
use super::parts::{Parts, Probe, mixed};
use crate::Error;
use crate::rules::Rules;
use crate::work::{Job, Meter, Runs, Worker};
use cut::Counter;
use lister::Sets;

/// The columns on each side of the middle that vary within a part. Ledgers rely on it.
const INNER: usize = 5;

/// Column sets are listed together, to share their short placements, up to about this many.
const BATCH_PLACEMENTS: f64 = 1_000_000.0;

/// A part is the solutions whose top half fills given outer columns.
pub(super) struct HalfSplit {
    rules: Rules,
    level: Level,
    /// The columns that vary within a part.
    inner: Lines,
    /// Those of them that vary within a batch.
    optional: Lines,
    /// The columns that a part fixes for the top half, and the parts that it stands for.
    parts: Vec<(Lines, u8)>,
}

impl HalfSplit {
    pub(super) fn new(rules: &Rules, level: Level) -> Self {
        let (size, is_free) = (rules.size, rules.is_free());
        let edge = Lines::every((size / 2).saturating_sub(INNER));
        let outer = edge.with(edge.mirrored(size));
        let middle = Lines(if size % 2 == 1 && is_free { 1 << (size / 2) } else { 0 });
        let inner = Lines::every(size).without(outer).without(middle);
        let mut parts = Vec::new();
        for set in outer.all_subsets() {
            // On an even board, turning a solution upside down gives the top the other columns.
            let upside_down = if size.is_multiple_of(2) { outer.without(set) } else { set };
            let images = [set, set.mirrored(size), upside_down, upside_down.mirrored(size)];
            let (images, fixed) =
                (if is_free { &images[..] } else { &images[..1] }, set.with(middle));
            let is_least = images.iter().all(|&image| set <= image);
            if is_least && (fixed.len()..=fixed.len() + inner.len()).contains(&size.div_ceil(2)) {
                let weight = images.len() / images.iter().filter(|&&image| image == set).count();
                parts.push((fixed, weight as u8));
            }
        }
        let fits =
            |&count: &usize| binomial(count, count / 2) * placements(size) <= BATCH_PLACEMENTS;
        let count = (0..=inner.len()).rfind(fits).unwrap_or(0);
        let optional = Lines(inner.iter().take(count).map(|column| 1 << column).sum());
        Self { rules: *rules, level, inner, optional, parts }
    }

    fn counter(&self) -> Counter {
        Counter::new(&self.rules.open[..self.rules.size], self.rules.is_free(), self.level)
    }

    fn inner_pieces(&self, part: usize) -> usize {
        self.rules.size.div_ceil(2) - self.parts[part].0.len()
    }

    /// A part's batches, each with its share of the part.
    fn batches(&self, part: usize) -> impl Iterator<Item = (Sets, f64)> {
        let (fixed, pieces, optional) =
            (self.parts[part].0, self.inner_pieces(part), self.optional);
        let all = binomial(self.inner.len(), pieces);
        self.inner.without(optional).all_subsets().filter_map(move |chosen| {
            let extra =
                pieces.checked_sub(chosen.len()).filter(|&extra| extra <= optional.len())?;
            let sets = Sets { fixed: fixed.with(chosen), optional, extra };
            Some((sets, binomial(optional.len(), extra) / all))
        })
    }
}

impl Job for HalfSplit {
    fn parts(&self) -> usize {
        self.parts.len()
    }

    /// Mixed, so that the pace so far says how long the rest takes.
    fn runs(&self) -> Runs<'_> {
        Box::new(mixed(self.parts()).map(|part| part..part + 1))
    }

    /// Shards are dealt by this, so on a free board it must never change.
    fn cost(&self, part: usize) -> f64 {
        let size = self.rules.size;
        let open = (0..size / 2).fold(1.0, |share, _| share * self.rules.density());
        let placements = open * placements(size);
        let seconds = 1e-5 + 5e-8 * placements * (1.0 + (placements / 3e4).sqrt());
        binomial(self.inner.len(), self.inner_pieces(part)) * seconds
    }

    /// Both halves of each batch, since lists keep their room, and the join of the longest.
    fn memory_per_thread(&self) -> u64 {
        let sets = (1 << self.optional.len()) as f64;
        (1 << 20) + (2.0 * placements(self.rules.size) * (sets * 2.0 * 12.0 + 256.0)) as u64
    }

    fn value(&self, part: usize, meter: &mut Meter<'_>) -> Result<u128, Error> {
        self.worker()(part, meter)
    }

    fn worker(&self) -> Worker<'_> {
        let mut counter = self.counter();
        Box::new(move |part, meter| {
            let (mut total, mut done) = (0, 0.0);
            for (sets, share) in self.batches(part) {
                total += counter.count(sets, &|| meter.is_stopped()).map_err(halted)?;
                done += share;
                meter.reach(done)?;
            }
            Ok(total * u128::from(self.parts[part].1))
        })
    }
}

impl Parts for HalfSplit {
    fn preparing(&self, _part: usize) -> f64 {
        0.0
    }

    fn probe(&self, part: usize, seconds: f64, stop: Stop<'_>) -> Result<Probe, Error> {
        let (batches, mut counter) = (self.batches(part).collect::<Vec<_>>(), self.counter());
        let (start, mut done) = (Instant::now(), 0.0);
        // Parts start at different batches, so that several probes make a fair sample.
        for (sets, share) in mixed(batches.len()).map(|i| batches[(i + part) % batches.len()]) {
            counter.count(sets, stop).map_err(halted)?;
            done += share;
            if start.elapsed().as_secs_f64() > seconds / 2.0 {
                break;
            }
        }
        Ok(Probe { seconds: start.elapsed().as_secs_f64() / done, work: (Work::default(), 0.0) })
    }

    fn plainly(&self, part: usize) -> Box<dyn Job> {
        let (fixed, weight) = self.parts[part];
        let tops = self.inner.subsets(self.inner_pieces(part)).map(|set| fixed.with(set)).collect();
        Box::new(audit::PlainPart { size: self.rules.size, tops, weight })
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
