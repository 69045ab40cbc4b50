//! What a long count needs of a split, beyond running it. `docs/ledger.md` defines the parts.

use bezzel_join::{Stop, Work};

use crate::rules::Rules;
use crate::work::Job;
use crate::{CountOptions, Error, Method, Problem, Simd};

/// So many parts, evenly spread, give the cost of them all to about 1%.
pub(crate) const ENOUGH_PARTS: usize = 1 << 14;

/// A job whose parts, and their values, are the same on every machine and in every release.
///
/// So are their costs, since shards are dealt by them: those use only the arithmetic that IEEE 754
/// defines to the last bit.
pub(crate) trait Parts: Job {
    /// The cost of preparing for this part and the rest of its run.
    fn preparing(&self, part: usize) -> f64;

    /// Times a small piece of the part, of about so many `seconds`.
    fn probe(&self, part: usize, seconds: f64, stop: Stop<'_>) -> Result<Probe, Error>;

    /// The part's value as the sum of another job, which uses none of the kernels.
    fn plainly(&self, part: usize) -> Box<dyn Job>;
}

/// The parts of a problem that has them. `purpose` names what they are wanted for.
pub(crate) fn whole_count(
    problem: &Problem,
    options: &CountOptions,
    purpose: &str,
) -> Result<Box<dyn Parts>, Error> {
    let refuse = |need| Err(Error::Unsupported { reason: format!("{purpose} needs {need}") });
    if !problem.is_free() || problem.topology() != crate::Topology::Plane {
        return refuse("a free board that is not a torus; count this one without it");
    }
    if options.method.is_some_and(|method| method != Method::Split) {
        return refuse("the split method; name that, or none");
    }
    Ok(super::in_parts(&Rules::new(problem)?, options.simd.unwrap_or_else(Simd::best).level()?))
}

/// A part, scaled up from a piece of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    /// On one core, with its share of the preparation.
    pub(crate) seconds: f64,
    /// The work in the piece, and how many such pieces make the part.
    #[cfg_attr(not(feature = "unstable-sampling"), expect(dead_code))]
    pub(crate) work: (Work, f64),
}

/// The numbers below `count`, each once. Any stretch of them is spread evenly over all.
pub(crate) fn mixed(count: usize) -> impl ExactSizeIterator<Item = usize> + Clone + Send {
    fn gcd(a: usize, b: usize) -> usize {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let golden = (count as f64 * 0.618_033_988_75) as usize;
    let stride = (golden..).find(|&stride| gcd(stride, count) == 1).unwrap_or(1);
    (0..count).map(move |i| (i as u64 * stride as u64 % count as u64) as usize)
}

/// The sum of so many terms, or an estimate from the `most` that may be looked at.
pub(crate) fn sampled_sum(count: usize, most: usize, term: impl Fn(usize) -> f64) -> f64 {
    mixed(count).take(most).map(term).sum::<f64>() * (count as f64 / most as f64).max(1.0)
}
