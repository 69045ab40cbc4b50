//! Queens, split by the colour of their squares.
//!
//! Dark and light queens share no diagonal, so a class of solutions (see [`family`]) has as many
//! as its dark placements times its light ones. Each colour is two [`quarter`]s that share only
//! diagonals, so its placements are the disjoint pairs between two lists. A [`panel`] counts those
//! for many classes at once, and the [`plan`] cuts all classes into panels.
//!
//! The split by colour is from ColorSplit (github.com/SergeyChere/colorsplit-nqueens).

mod family;
mod lister;
mod panel;
mod plan;
pub(super) mod puzzle;
mod quarter;
mod room;
#[cfg(feature = "unstable-sampling")]
pub mod sampling;
#[cfg(test)]
mod tests;

use bezzel_join::Level;

use crate::Error;
use crate::work::{Job, Meter};
use family::THIRDS;
use panel::Panel;
use plan::{Part, Plan};

pub(super) struct ColourSplit {
    level: Level,
    plan: Plan,
}

impl ColourSplit {
    pub(super) fn new(size: usize, level: Level, threads: usize) -> Self {
        Self { level, plan: Plan::new(size, threads) }
    }
}

impl Job for ColourSplit {
    fn parts(&self) -> usize {
        self.plan.parts()
    }

    fn cost(&self, part: usize) -> f64 {
        self.plan.part(part).seconds
    }

    fn total_cost(&self) -> f64 {
        self.plan.seconds()
    }

    fn memory_per_thread(&self) -> u64 {
        self.plan.memory()
    }

    /// In thirds. A sum is below 2^64, a weight below 2^5, and a board has fewer than 2^50 sums.
    fn value(&self, part: usize, meter: &mut Meter<'_>) -> Result<u128, Error> {
        let Part { family, sets, .. } = self.plan.part(part);
        let mut panel = Panel::new(family, sets, self.level, &|| meter.is_stopped())?;
        let (mut thirds, odd_rows) = (0, sets[2]);
        for (done, rows) in (1..).zip(odd_rows) {
            thirds += panel.count(rows, &|| meter.is_stopped())?;
            meter.reach(f64::from(done) / odd_rows.len() as f64)?;
        }
        Ok(thirds)
    }

    fn finish(&self, thirds: u128) -> Result<u128, Error> {
        if !thirds.is_multiple_of(THIRDS) {
            return Err(Error::CheckFailed {
                check: "the weighted parts do not add up to a whole number".into(),
            });
        }
        Ok(thirds / THIRDS)
    }
}
