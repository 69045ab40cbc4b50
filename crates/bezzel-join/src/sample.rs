//! What a sample of the streamed list tells about a join before it runs.

use crate::bits::{Bits, LANES, ones};
use crate::chunks::Chunks;
use crate::index::Index;
use crate::isa::Isa;
use crate::lists::{Item, KEY_BITS, Mask};

/// The streamed items that are looked at.
const SAMPLED: usize = 4096;

/// At most `count` entries, spread evenly.
#[inline(always)]
pub(crate) fn spread<T>(list: &[T], count: usize) -> impl ExactSizeIterator<Item = &T> {
    list.iter().step_by(list.len().div_ceil(count).max(1))
}

/// Some keys of the streamed list.
pub(crate) struct Sample {
    index: Index,
    /// For each bit of a key, the lowest first, the share of the items that take it.
    pub(crate) taken: [f64; KEY_BITS],
}

impl Sample {
    pub(crate) fn new<I: Isa>(isa: I, items: &[Item]) -> Self {
        let keys: Vec<_> = spread(items, SAMPLED).map(|item| item.mask.key()).collect();
        isa.vectorize(
            #[inline(always)]
            || {
                let mut sample = Self { index: Index::default(), taken: [0.0; KEY_BITS] };
                sample.index.rebuild(&keys);
                let all = sample.avoiding(0);
                for bit in 0..KEY_BITS {
                    sample.taken[bit] = 1.0 - sample.share_also_avoiding(isa, &all, bit);
                }
                sample
            },
        )
    }

    /// The sampled items that avoid a pattern.
    #[inline(always)]
    pub(crate) fn avoiding(&self, pattern: u32) -> Vec<Bits> {
        (0..self.index.blocks()).map(|block| self.index.avoiding(block, pattern)).collect()
    }

    /// The share of all items that are in `avoiding` and leave `bit` free. It is never zero,
    /// since a sample cannot show that.
    #[inline(always)]
    pub(crate) fn share_also_avoiding<I: Isa>(&self, isa: I, avoiding: &[Bits], bit: usize) -> f64 {
        let mut count = 1;
        for (&avoiding, &free) in avoiding.iter().zip(self.index.free(bit)) {
            count += isa.count_ones(&(avoiding & free));
        }
        f64::from(count) / (self.index.len() + 1) as f64
    }
}

/// The share of all pairs that are disjoint, from a sample of each list.
pub(crate) fn density<I: Isa>(isa: I, members: &[u64], items: &[Item]) -> f64 {
    let (members, items) = (spread(members, LANES), spread(items, SAMPLED));
    let (count, pairs) = (members.len(), members.len() * items.len());
    let (mut masks, mut chunks) = ([0; LANES], Chunks::with_capacity(64, 1));
    masks.iter_mut().zip(members).for_each(|(mask, member)| *mask = *member);
    isa.vectorize(
        #[inline(always)]
        || {
            chunks.push(&masks, Bits::first(count));
            let (chunk, mut hits) = (chunks.get(0), 0);
            for item in items {
                let mut disjoint = chunk[64];
                for bit in ones(item.mask) {
                    disjoint = disjoint & chunk[63 - bit];
                }
                hits += isa.count_ones(&disjoint);
            }
            f64::from(hits) / pairs.max(1) as f64
        },
    )
}
