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

/// The seconds for a class, given for each colour its pairs of placements and its crowding: the
/// share of its moment that it needs. Crowding spares visits, and makes fewer pairs hits.
pub(super) fn seconds_per_class(colours: [(f64, f64); 2]) -> f64 {
    let nanoseconds = |(pairs, crowding): (f64, f64)| {
        let fading = (0..3).fold(1.0 + 0.9 * crowding * crowding, |power, _| power * power);
        0.024 * pairs / pairs.sqrt().sqrt().sqrt() / fading
    };
    1e-9 * (4.0 + colours.map(nanoseconds).iter().sum::<f64>())
}
