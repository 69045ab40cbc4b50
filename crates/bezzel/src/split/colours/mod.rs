//! Queens, split by the colour of their squares.
//!
//! Dark and light queens share no diagonal, so a class of solutions (see [`family`]) has as many
//! as its dark placements times its light ones. Each colour is two [`quarter`]s that share only
//! diagonals, so its placements are the disjoint pairs between two lists. A [`panel`] counts those
//! for many classes at once, [`rings`] do so with fewer tables, and the [`plan`] cuts all classes
//! into parts for the one or the other.
//!
//! The split by colour is from ColorSplit (github.com/SergeyChere/colorsplit-nqueens).

mod audit;
mod cost;
mod family;
mod lister;
mod panel;
mod part;
mod plan;
mod probe;
pub(super) mod puzzle;
mod quarter;
mod rings;
mod room;
#[cfg(test)]
mod tests;

use bezzel_join::{Level, Stop};

use super::parts::{ENOUGH_PARTS, Parts, Probe, mixed, sampled_sum};
use crate::Error;
use crate::work::{Job, Meter, Runs, Worker};
use family::THIRDS;
use part::Prepared;
use plan::Plan;

pub(super) struct ColourSplit {
    level: Level,
    plan: Plan,
}

impl ColourSplit {
    pub(super) fn new(size: usize, level: Level) -> Self {
        Self { level, plan: Plan::new(size) }
    }

    /// With rings wherever they can go, to try them on a board that is quick to count.
    pub(super) fn all_rings(size: usize, level: Level) -> Self {
        Self { level, plan: Plan::with_rings(size, |many| many < size / 2) }
    }
}

impl Job for ColourSplit {
    fn parts(&self) -> usize {
        self.plan.parts()
    }

    /// Mixed, so that the pace so far says how long the rest takes.
    fn runs(&self) -> Runs<'_> {
        Box::new(mixed(self.plan.panels()).map(|panel| self.plan.panel(panel)))
    }

    fn cost(&self, part: usize) -> f64 {
        self.plan.part(part).seconds()
    }

    fn total_cost(&self) -> f64 {
        sampled_sum(self.parts(), ENOUGH_PARTS, |part| self.cost(part))
    }

    fn memory_per_thread(&self) -> u64 {
        self.plan.largest_parts().map(|part| self.plan.part(part).memory()).max().unwrap_or(0)
    }

    fn value(&self, part: usize, meter: &mut Meter<'_>) -> Result<u128, Error> {
        self.worker()(part, meter)
    }

    fn worker(&self) -> Worker<'_> {
        let mut last: Option<(usize, Prepared<'_>)> = None;
        Box::new(move |part, meter| {
            let ((number, panel), stop) = (self.plan.panel_of(part), &|| meter.is_stopped());
            // Another panel's memory goes before this one's comes.
            let kept = last.take().filter(|&(last, _)| last == number);
            let mut prepared =
                kept.map_or_else(|| panel.prepare(self.level, stop), |it| Ok(it.1))?;
            let thirds = prepared.count(self.plan.part(part), stop, &|share| meter.reach(share))?;
            last = Some((number, prepared));
            Ok(thirds)
        })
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

impl Parts for ColourSplit {
    fn preparing(&self, part: usize) -> f64 {
        self.plan.part(part).preparing()
    }

    fn probe(&self, part: usize, seconds: f64, stop: Stop<'_>) -> Result<Probe, Error> {
        probe::probe([self.plan.part(part), self.plan.panel_of(part).1], seconds, self.level, stop)
    }

    fn plainly(&self, part: usize) -> Box<dyn Job> {
        Box::new(audit::PlainPart::new(self.plan.part(part)))
    }
}
