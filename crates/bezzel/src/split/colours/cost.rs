//! About how long classes take on one core: a fit to measured parts.
//!
//! Shards are dealt by these figures, so they must never change, and must be the same on every
//! machine. Hence no `exp` or `powf`, whose last bits vary.

/// About how many placements a quarter has on given rows and columns.
pub(super) fn placements(size: usize, queens: usize) -> f64 {
    let pair_is_safe = 1.0 - 3.0 / size.max(4) as f64;
    let (mut placements, mut is_safe) = (1.0, 1.0);
    for placed in 1..=queens {
        (placements, is_safe) = (placements * placed as f64 * is_safe, is_safe * pair_is_safe);
    }
    placements
}

/// The seconds for one colour of a class, given its pairs of placements and its crowding: the
/// share of its moment that it needs. Crowding spares visits, and makes fewer pairs hits.
pub(super) fn seconds_per_entry(pairs: f64, crowding: f64) -> f64 {
    let eighth_power = |x: f64| (0..3).fold(x, |power, _| power * power);
    let fading = eighth_power(1.0 + 3.6 * eighth_power(crowding));
    1.05e-11 * pairs / pairs.sqrt().sqrt().sqrt() / fading + 3.9e-11 * pairs.sqrt()
}

/// Making a join's streams costs as much as this many more sliced classes.
const STREAMS: f64 = 500.0;

/// Preparing a join costs as much as this many runs, and these seconds for each member.
const PREPARING: f64 = 1.9;
const MEMBER: f64 = 4.9e-8;

/// With rings, the share of the usual joining that is left to a colour with all of the queens, the
/// seconds for a streamed placement, and how many times as much a member costs to prepare.
const RINGS: [f64; 3] = [0.5, 4.55e-7, 2.2];

/// One colour of a part.
pub(super) struct Joined {
    pub(super) size: usize,
    /// In the sliced quarter, and in the streamed one. So are the column sets.
    pub(super) queens: [usize; 2],
    pub(super) column_sets: [f64; 2],
    pub(super) row_sets: f64,
    pub(super) crowding: f64,
    pub(super) has_rings: bool,
}

impl Joined {
    /// The seconds to prepare, and those for each odd row set.
    pub(super) fn seconds(&self) -> [f64; 2] {
        let [members, items] = self.queens.map(|queens| placements(self.size, queens));
        let (sliced, streamed) = (self.row_sets * self.column_sets[0], self.column_sets[1]);
        let mut run =
            (sliced + STREAMS) * streamed * seconds_per_entry(members * items, self.crowding);
        let mut slicing = MEMBER * sliced * members;
        if self.has_rings {
            let share = 2.0 * self.queens[0] as f64 / self.size as f64;
            run = RINGS[0] * share * run + RINGS[1] * streamed * items;
            slicing *= RINGS[2];
        }
        [slicing + PREPARING * run, run]
    }
}
