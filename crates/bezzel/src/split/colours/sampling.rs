//! Times a sample of a count's parts, for the `sample` example. None of this is a promise.

use std::time::Instant;

use super::panel::Panel;
use super::plan::{Part, Plan, seconds_per_class};
use crate::{Error, Simd};

/// One part, scaled up to the share of the whole count that it stands for.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The queens of the colour that has more.
    pub crowded_queens: usize,
    /// The seconds on one core.
    pub seconds: f64,
    /// The seconds that the plan expects.
    pub planned_seconds: f64,
    /// Dense visits, sparse visits, sparse hits and table entries.
    pub work: [f64; 4],
}

/// Cuts the planned time into `count` equal shares, and from each times the part at `offset`
/// (from 0 to 1), on `rows` of its odd row sets.
pub fn sample(
    size: usize,
    count: usize,
    offset: f64,
    rows: usize,
    mut each: impl FnMut(Sample),
) -> Result<(), Error> {
    let plan = Plan::new(size, 1).unmixed();
    // The plan makes do with one rate for a whole band. Each part's own makes a better sample.
    let parts = || {
        (0..plan.parts()).map(|number| plan.part(number)).map(|part| {
            let classes: f64 = part.sets.iter().map(|sets| sets.len() as f64).product();
            Part { seconds: classes * seconds_per_class(part.family, part.sets), ..part }
        })
    };
    let share = parts().map(|part| part.seconds).sum::<f64>() / count as f64;
    let mut next = offset * share;
    for part in parts() {
        next -= part.seconds;
        while next < 0.0 {
            each(time(&part, rows, share / part.seconds)?);
            next += share;
        }
    }
    Ok(())
}

/// Runs one odd row set of the parts with the longest lists, for their memory to be measured.
/// Returns the bytes that the plan allows for.
pub fn run_heaviest(size: usize) -> Result<u64, Error> {
    let plan = Plan::new(size, 1);
    let mut heaviest = std::collections::BTreeMap::new();
    for part in (0..plan.parts()).map(|number| plan.part(number)) {
        // Lists are longest where the lines lie far apart.
        let room = super::room::Room::new(part.family);
        let load = (part.sets[0].len() * part.sets[1].len().max(part.sets[3].len())) as f64
            / room.crowding(part.sets);
        let best = heaviest.entry(part.sets[0][0].dark.len()).or_insert((0.0, None));
        if load > best.0 {
            *best = (load, Some(part));
        }
    }
    for part in heaviest.into_values().filter_map(|(_, part)| part) {
        time(&part, 1, 1.0)?;
    }
    Ok(plan.memory())
}

fn time(part: &Part<'_>, rows: usize, scale: f64) -> Result<Sample, Error> {
    let (level, odd_rows) = (Simd::best().level()?, part.sets[2]);
    let (start, rows) = (Instant::now(), rows.min(odd_rows.len()));
    let mut panel = Panel::new(part.family, part.sets, level, &|| false)?;
    // The first run also pays for its memory, which is part of preparing.
    panel.count(&odd_rows[odd_rows.len() / 2], &|| false)?;
    let (preparing, first_work) = (start.elapsed().as_secs_f64(), panel.work());
    for i in 0..rows {
        panel.count(&odd_rows[(2 * i + 1) * odd_rows.len() / (2 * rows)], &|| false)?;
    }
    let all_rows = odd_rows.len() as f64 / rows as f64;
    let seconds =
        preparing + (all_rows - 1.0 / rows as f64) * (start.elapsed().as_secs_f64() - preparing);
    let (work, dark) = (panel.work(), part.sets[0][0].dark.len() + odd_rows[0].dark.len());
    let [before, after] = [first_work, work]
        .map(|work| [work.dense_visits, work.sparse_visits, work.sparse_hits, work.entries]);
    Ok(Sample {
        crowded_queens: dark.max(part.family.size - dark),
        seconds: scale * seconds,
        planned_seconds: scale * part.seconds,
        work: std::array::from_fn(|i| (after[i] - before[i]) as f64 * all_rows * scale),
    })
}
