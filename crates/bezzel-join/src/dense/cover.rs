//! Chooses the members of the dense join's chunks.
//!
//! Each bit in a chunk's pattern spares about half of its visits, but leaves some classes with no
//! member to offer, and their lanes empty. The cover is greedy: it grows a pattern while that
//! lowers the cost for each member, takes what chunks are worth it from every block, and starts
//! again. The last members would leave chunks nearly empty, so they are left to another join.

use std::ops::Range;

use super::planes::{class_of, lane_of};
use crate::Stop;
use crate::bits::{Bits, LANES};
use crate::chunks::Chunks;
use crate::index::slice_keys;
use crate::isa::Isa;
use crate::lists::{KEY_BITS, Lists, Mask, Member};
use crate::sample::Sample;
use crate::tally::Halt;

/// A bit that fewer of the streamed items take is not worth trying.
const CONTESTED: f64 = 0.12;

/// A chunk this much dearer than its group's best is still taken, as its stream is paid for.
const TOLERANCE: f64 = 1.2;

/// Costs in cycles, for each item of the whole streamed list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prices {
    /// Of a chunk: for an item that visits it, and for any item.
    pub(crate) chunk: [f64; 2],
    /// Of making a pattern's stream, likewise.
    pub(crate) stream: [f64; 2],
    /// Of a member that is left to another join.
    pub(crate) left_over: f64,
}

impl Prices {
    fn of_chunk(&self, share: f64) -> f64 {
        self.chunk[0] * share + self.chunk[1]
    }

    /// The most members for a cycle, given how many each block offers and the share of the items
    /// that avoid the pattern. Blocks that offer few are better left out.
    fn best_yield(&self, offers: &mut [u32], share: f64) -> f64 {
        offers.sort_unstable_by(|a, b| b.cmp(a));
        let (mut members, mut cost, mut best) =
            (0, self.stream[0] * share + self.stream[1], 0.0f64);
        for offer in offers {
            members += *offer;
            cost += self.of_chunk(share);
            best = best.max(f64::from(members) / cost);
        }
        best
    }
}

/// The chunks that share a pattern, and so a stream.
pub(super) struct Group {
    pub(super) pattern: u32,
    /// Where the chunks of each block start, and where the last ones end.
    starts: Vec<usize>,
}

impl Group {
    pub(super) fn chunks(&self, block: usize) -> Range<usize> {
        self.starts[block]..self.starts[block + 1]
    }
}

pub(crate) struct Cover {
    pub(super) blocks: usize,
    pub(super) groups: Vec<Group>,
    pub(super) chunks: Chunks,
}

impl Cover {
    /// The cover, and the members that it leaves out.
    #[inline(always)]
    pub(crate) fn new<I: Isa>(
        isa: I,
        bits: usize,
        mut sliced: Lists<u64>,
        sample: &Sample,
        prices: Prices,
        stop: Stop<'_>,
    ) -> Result<(Self, Vec<Member<u64>>), Halt> {
        // A chunk takes the first member that fits: let that be the one that fits fewest patterns.
        for class in 0..sliced.ends.len() {
            let range = sliced.range(class);
            sliced.entries[range].sort_unstable_by_key(|mask| (mask.key() >> 18).count_ones());
        }
        let mut blocks = Vec::new();
        for first_class in (0..sliced.ends.len()).step_by(LANES) {
            blocks.push(Block::new(&sliced, first_class));
        }
        let mut cover = Self {
            blocks: blocks.len(),
            groups: Vec::new(),
            chunks: Chunks::with_capacity(bits, 2 * sliced.entries.len() / LANES),
        };
        loop {
            if stop() {
                return Err(Halt::Stopped);
            }
            let (pattern, share, best_yield) = grow_pattern(isa, &mut blocks, sample, prices);
            let least_yield = (best_yield / TOLERANCE).max(1.0 / prices.left_over);
            if best_yield <= least_yield {
                break;
            }
            let least_members = (least_yield * prices.of_chunk(share)).max(1.0);
            let mut starts = vec![cover.chunks.len()];
            for block in &mut blocks {
                while f64::from(isa.count_ones(&block.offer())) >= least_members {
                    block.take_chunk(&sliced, &mut cover.chunks);
                }
                starts.push(cover.chunks.len());
            }
            cover.groups.push(Group { pattern, starts });
        }
        let left_over = blocks.iter().flat_map(|block| block.left_over(&sliced)).collect();
        Ok((cover, left_over))
    }
}

/// The next pattern, the share of the items that avoid it, and its members for a cycle. It leaves
/// the blocks narrowed to that pattern.
#[inline(always)]
fn grow_pattern<I: Isa>(
    isa: I,
    blocks: &mut [Block],
    sample: &Sample,
    prices: Prices,
) -> (u32, f64, f64) {
    let mut offers = Vec::new();
    for block in blocks.iter_mut() {
        block.widen();
        offers.push(isa.count_ones(&block.offer()));
    }
    let (mut pattern, mut share, mut best_yield) = (0u32, 1.0, prices.best_yield(&mut offers, 1.0));
    loop {
        let (avoiding, mut best_bit) = (sample.avoiding(pattern), None);
        for bit in 0..KEY_BITS {
            if pattern >> bit & 1 == 1 || sample.taken[bit] < CONTESTED {
                continue;
            }
            for (offer, block) in offers.iter_mut().zip(blocks.iter()) {
                *offer = isa.count_ones(&block.offer_with(bit));
            }
            let new_share = sample.share_also_avoiding(isa, &avoiding, bit);
            let new_yield = prices.best_yield(&mut offers, new_share);
            if new_yield > best_yield {
                (best_bit, share, best_yield) = (Some(bit), new_share, new_yield);
            }
        }
        let Some(bit) = best_bit else { return (pattern, share, best_yield) };
        pattern |= 1 << bit;
        for block in blocks.iter_mut() {
            block.narrow(bit);
        }
    }
}

/// The members of 512 classes in layers: layer `i` has each class's `i`-th member in its lane.
struct Block {
    first_class: usize,
    /// For each bit of a key and each layer, the members that take it.
    taking: [Vec<Bits>; KEY_BITS],
    /// For each layer, the members that are in no chunk yet.
    unused: Vec<Bits>,
    /// Those of them that have the pattern so far, with their layers.
    fitting: Vec<(usize, Bits)>,
}

impl Block {
    #[inline(always)]
    fn new(sliced: &Lists<u64>, first_class: usize) -> Self {
        let classes: Vec<_> = sliced.classes().skip(first_class).take(LANES).collect();
        let mut block = Self {
            first_class,
            taking: Default::default(),
            unused: Vec::new(),
            fitting: Vec::new(),
        };
        for layer in 0..classes.iter().map(|class| class.len()).max().unwrap_or(0) {
            let (mut keys, mut present) = ([0; LANES], Bits::NONE);
            for (class, members) in classes.iter().enumerate() {
                if let Some(mask) = members.get(layer) {
                    keys[lane_of(class)] = mask.key();
                    present.set(lane_of(class));
                }
            }
            block.unused.push(present);
            for (taking, lanes) in block.taking.iter_mut().zip(slice_keys(&keys)) {
                taking.push(lanes);
            }
        }
        block
    }

    /// Starts again from the empty pattern.
    #[inline(always)]
    fn widen(&mut self) {
        self.fitting.clear();
        self.fitting
            .extend(self.unused.iter().copied().enumerate().filter(|(_, lanes)| !lanes.is_empty()));
    }

    #[inline(always)]
    fn narrow(&mut self, bit: usize) {
        self.fitting.retain_mut(|(layer, lanes)| {
            *lanes = *lanes & self.taking[bit][*layer];
            !lanes.is_empty()
        });
    }

    /// The classes that have a fitting member.
    #[inline(always)]
    fn offer(&self) -> Bits {
        let mut offer = Bits::NONE;
        for &(_, lanes) in &self.fitting {
            offer = offer | lanes;
        }
        offer
    }

    /// The classes that would have one, were `bit` added to the pattern.
    #[inline(always)]
    fn offer_with(&self, bit: usize) -> Bits {
        let (mut offer, taking) = (Bits::NONE, &self.taking[bit]);
        for &(layer, lanes) in &self.fitting {
            offer = offer | lanes & taking[layer];
        }
        offer
    }

    /// Makes a chunk of the first fitting member of each class.
    #[inline(always)]
    fn take_chunk(&mut self, sliced: &Lists<u64>, chunks: &mut Chunks) {
        let (mut masks, mut present) = ([0; LANES], Bits::NONE);
        for (layer, lanes) in &mut self.fitting {
            let taken = *lanes & !present;
            for lane in taken.lanes() {
                masks[lane] = sliced.class(self.first_class + class_of(lane))[*layer];
            }
            present = present | taken;
            *lanes = *lanes & !taken;
            self.unused[*layer] = self.unused[*layer] & !taken;
        }
        chunks.push(&masks, present);
    }

    fn left_over<'a>(&'a self, sliced: &'a Lists<u64>) -> impl Iterator<Item = Member<u64>> + 'a {
        self.unused.iter().enumerate().flat_map(move |(layer, lanes)| {
            lanes.lanes().map(move |lane| {
                let class = self.first_class + class_of(lane);
                Member { mask: sliced.class(class)[layer], class: class as u32 }
            })
        })
    }
}
