//! Cuts a count into parts, and forecasts their time and memory.
//!
//! A part is a box of classes: a *band* of 16 even row sets, a run of even column sets, a run of
//! odd column sets, and a run of odd row sets. The largest boards have hundreds of millions of
//! parts, so only the bands are stored, and a part is worked out from its number.

use std::ops::Range;

use bezzel_join::{GROUP, LANES};

use super::family::{Colour, Family, Set};
use super::room::Room;

/// Parts are cut short enough that each thread gets about this many.
const PARTS_PER_THREAD: f64 = 6.0;

/// But no shorter than this many odd row sets: preparing a part costs as much as about five.
const FEWEST_ODD_ROWS: usize = 24;

/// With fewer parts than this for each thread, the dearest go first, so that all threads end
/// together. With more, the order is mixed, so that the pace so far says how long the rest takes.
const MIXED_FROM: usize = 64;

/// The more members a join has, the more alike those of a chunk can be. These bound its memory,
/// and its table.
const MOST_MEMBERS: f64 = 20e6;
const MOST_COLUMNS: usize = 512;

pub(super) struct Plan {
    families: Vec<Family>,
    bands: Vec<Band>,
    parts: usize,
    /// The step from one part to the next: 1, or a number that shares no factor with `parts`.
    stride: usize,
}

/// One part.
pub(super) struct Part<'a> {
    pub(super) family: &'a Family,
    /// Even rows, even columns, odd rows and odd columns.
    pub(super) sets: [&'a [Set]; 4],
    pub(super) seconds: f64,
}

struct Band {
    family: usize,
    /// How each of the four lists is cut.
    runs: [Runs; 4],
    seconds_per_class: f64,
    first_part: usize,
}

/// A range of a list, in runs of one length but for the last.
struct Runs {
    range: Range<usize>,
    len: usize,
}

impl Runs {
    fn count(&self) -> usize {
        self.range.len().div_ceil(self.len)
    }

    fn get(&self, run: usize) -> Range<usize> {
        let start = self.range.start + run * self.len;
        start..self.range.end.min(start + self.len)
    }

    /// Runs of like length, at most `most`, that fill whole blocks of lanes where they can.
    fn of_columns(range: Range<usize>, most: usize) -> Self {
        let step = most.min(LANES / GROUP);
        let len = range.len().div_ceil(range.len().div_ceil(most / step * step));
        Self { range, len: len.next_multiple_of(step) }
    }
}

impl Band {
    fn parts(&self) -> usize {
        self.runs.iter().map(Runs::count).product()
    }

    fn seconds(&self) -> f64 {
        self.runs.iter().map(|runs| runs.range.len() as f64).product::<f64>()
            * self.seconds_per_class
    }

    fn seconds_per_part(&self) -> f64 {
        self.seconds() / self.parts() as f64
    }
}

impl Plan {
    pub(super) fn new(size: usize, threads: usize) -> Self {
        let families: Vec<_> = Family::all(size).collect();
        let mut bands: Vec<_> =
            families.iter().enumerate().flat_map(|(i, family)| bands(i, family)).collect();
        if threads > 1 {
            let longest =
                bands.iter().map(Band::seconds).sum::<f64>() / (PARTS_PER_THREAD * threads as f64);
            for band in &mut bands {
                let cuts = (band.seconds_per_part() / longest).ceil() as usize;
                let odd_rows = &mut band.runs[2];
                odd_rows.len =
                    odd_rows.len.div_ceil(cuts.min(odd_rows.len / FEWEST_ODD_ROWS).max(1));
            }
        }
        bands.sort_by(|a, b| b.seconds_per_part().total_cmp(&a.seconds_per_part()));
        let mut parts = 0;
        for band in &mut bands {
            band.first_part = parts;
            parts += band.parts();
        }
        let stride = if parts < MIXED_FROM * threads { 1 } else { golden_stride(parts) };
        Self { families, bands, parts, stride }
    }

    /// The same parts, band by band.
    #[cfg(feature = "unstable-sampling")]
    pub(super) fn unmixed(self) -> Self {
        Self { stride: 1, ..self }
    }

    pub(super) fn parts(&self) -> usize {
        self.parts
    }

    pub(super) fn part(&self, number: usize) -> Part<'_> {
        let number = (number as u64 * self.stride as u64 % self.parts as u64) as usize;
        let band = &self.bands[self.bands.partition_point(|band| band.first_part <= number) - 1];
        let (family, mut rest) = (&self.families[band.family], number - band.first_part);
        let sets = std::array::from_fn(|i| {
            let runs = &band.runs[i];
            let run = rest % runs.count();
            rest /= runs.count();
            &family.lists()[i][runs.get(run)]
        });
        let classes: f64 = sets.iter().map(|sets: &&[Set]| sets.len() as f64).product();
        Part { family, sets, seconds: classes * band.seconds_per_class }
    }

    pub(super) fn seconds(&self) -> f64 {
        self.bands.iter().map(Band::seconds).sum()
    }

    /// The bytes that the largest part needs, with a margin.
    pub(super) fn memory(&self) -> u64 {
        let bytes = |band: &Band| {
            let family = &self.families[band.family];
            let columns = band.runs[1].get(0).len().max(band.runs[3].get(0).len()) as f64;
            let longest = placements(family.size, family.most_queens());
            columns * (longest * (GROUP as f64 * 64.0 + 200.0) + columns * GROUP as f64 * 8.0)
        };
        (1 << 20) + self.bands.iter().map(bytes).fold(0.0, f64::max) as u64
    }
}

/// A family's bands, less those in which the crowded colour has no room.
fn bands(index: usize, family: &Family) -> impl Iterator<Item = Band> {
    let fitting = MOST_MEMBERS / (GROUP as f64 * placements(family.size, family.most_queens()));
    let most_columns = (fitting as usize).clamp(1, MOST_COLUMNS);
    let room = Room::new(family);
    (0..family.even_rows.len()).step_by(GROUP).filter_map(move |first| {
        let not_below = |sets: &[Set]| {
            sets.partition_point(|set| set.rank < family.even_rows[first].rank)..sets.len()
        };
        let (evens, odds) = (not_below(&family.even_columns), not_below(&family.odd_lines));
        let runs = [
            Runs { range: first..family.even_rows.len().min(first + GROUP), len: GROUP },
            Runs::of_columns(evens, most_columns),
            Runs { len: odds.len(), range: odds.clone() },
            Runs::of_columns(odds, most_columns),
        ];
        let sets = std::array::from_fn(|i| &family.lists()[i][runs[i].range.clone()]);
        room.is_enough(sets).then(|| Band {
            family: index,
            seconds_per_class: seconds_per_class(family, sets),
            runs,
            first_part: 0,
        })
    })
}

/// About how many placements a quarter has on given rows and columns.
fn placements(size: usize, queens: usize) -> f64 {
    let pair_is_safe = 1.0 - 3.0 / size.max(4) as f64;
    (0..queens).map(|placed| (placed + 1) as f64 * pair_is_safe.powi(placed as i32)).product()
}

/// A fit to measured parts. Each colour costs more with the pairs of placements in a class, and
/// less the more crowded it is, since more visits are spared and fewer pairs are hits.
pub(super) fn seconds_per_class(family: &Family, sets: [&[Set]; 4]) -> f64 {
    let colour = |colour: Colour| {
        let queens = [sets[0], sets[2]].map(|rows| colour.lines(&rows[0]).len());
        let pairs: f64 = queens.iter().map(|&queens| placements(family.size, queens)).product();
        let crowding = Room::of(family, colour).crowding(sets);
        0.022 * pairs.powf(0.9) * (-6.6 * crowding * crowding).exp()
    };
    1e-9 * (4.0 + colour(Colour::Dark) + colour(Colour::Light))
}

/// Steps of the golden ratio spread any stretch of parts evenly over all of them.
fn golden_stride(parts: usize) -> usize {
    let near = (parts as f64 * 0.618_033_988_75) as usize;
    (near..).find(|&stride| gcd(stride, parts) == 1).unwrap_or(1)
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
