//! The dense join: each lane of a chunk belongs to one class, so hits add up where they are.
//!
//! The sliced classes are cut into *blocks* of 512. A chunk has at most one member of each class
//! of its block, and the counts of one streamed class with one block are a few *bit planes*:
//!
//! ```text
//!  class of the lane   0 1 2 3 4 ...
//!  visit               1 0 0 1 0
//!  visit               1 0 0 0 0
//!  visit               1 1 0 1 0
//!  ---------------------------------
//!  plane of ones       1 1 0 0 0
//!  plane of twos       1 0 0 1 0      counts 3 1 0 2 0
//! ```
//!
//! That is five logic operations a visit however many hits it has, with no branch and no scatter.

mod cover;
mod planes;
mod stream;

pub(crate) use cover::{Cover, Prices};

use std::ops::Range;

use crate::Stop;
use crate::bits::LANES;
use crate::index::Index;
use crate::isa::Isa;
use crate::lists::{Item, Lists, Mask, Shape};
use crate::tables::{Offsets, Tables, with_pairs};
use crate::tally::{Carries, Halt, Work};
use planes::Planes;
use stream::Stream;

/// With more pairs of rows than this, hits are too rare for the dense join to pay.
pub(crate) const MAX_PAIRS: usize = 4;

/// Streams are made in batches of about this size, to stay in the second-level cache while each
/// block takes its turn with them.
const BATCH_BYTES: usize = 48 << 10;

pub(crate) struct Dense {
    shape: Shape,
    cover: Cover,
    planes: Vec<Planes>,
    keys: Vec<u32>,
    offsets: Vec<Offsets>,
    index: Index,
    selected: Vec<u32>,
    batch: Vec<Stream>,
}

impl Dense {
    /// `mean` is the expected entry of the table.
    pub(crate) fn new(shape: Shape, cover: Cover, mean: f64) -> Self {
        let planes = (0..cover.blocks).map(|block| Planes::new(block, mean)).collect();
        let (keys, offsets, selected, batch) = Default::default();
        Self { shape, cover, planes, keys, offsets, index: Index::default(), selected, batch }
    }

    /// Gets ready for a run. `is_clear` says that the counts of the last one were all taken.
    pub(crate) fn start(&mut self, classes: usize, is_clear: bool) {
        self.planes.iter_mut().for_each(|planes| planes.start(classes, is_clear));
    }

    /// Moves a block's counts of one streamed class into `counts`.
    #[inline(always)]
    pub(crate) fn take_row(&mut self, class: usize, block: usize, counts: &mut [u32; LANES]) {
        self.planes[block].take_row(class, counts);
    }

    pub(crate) fn run<I: Isa>(
        &mut self,
        isa: I,
        streamed: &Lists<Item>,
        tables: &mut Tables,
        (carries, work): (&mut Carries, &mut Work),
        stop: Stop<'_>,
    ) -> Result<(), Halt> {
        with_pairs!(self.shape.pairs(), [1, 2, 3, 4], |PAIRS| {
            self.prepare::<I, PAIRS>(isa, streamed, tables);
            let mut next = 0;
            while next < self.cover.groups.len() {
                let count = self.make_batch(isa, &streamed.ends, next);
                self.run_batch::<I, PAIRS>(isa, next..next + count, tables, (carries, work));
                next += count;
                if stop() {
                    return Err(Halt::Stopped);
                }
            }
        });
        Ok(())
    }

    fn prepare<I: Isa, const PAIRS: usize>(
        &mut self,
        isa: I,
        streamed: &Lists<Item>,
        tables: &Tables,
    ) {
        self.keys.resize(streamed.entries.len(), 0);
        self.offsets.resize(streamed.entries.len(), Offsets::default());
        isa.vectorize(
            #[inline(always)]
            || {
                for ((key, offsets), item) in self
                    .keys
                    .iter_mut()
                    .zip(self.offsets.chunks_exact_mut(1))
                    .zip(&streamed.entries)
                {
                    *key = item.mask.key();
                    tables.locate::<PAIRS>(item.picks, offsets);
                }
                self.index.rebuild(&self.keys);
            },
        );
    }

    /// Makes the streams for some groups from `first` on, and returns how many.
    fn make_batch<I: Isa>(&mut self, isa: I, ends: &[usize], first: usize) -> usize {
        isa.vectorize(
            #[inline(always)]
            || {
                let (mut count, mut bytes) = (0, 0);
                while bytes < BATCH_BYTES
                    && let Some(group) = self.cover.groups.get(first + count)
                {
                    self.batch.resize_with(self.batch.len().max(count + 1), Stream::default);
                    let selected = self.index.select(isa, group.pattern, &mut self.selected);
                    self.batch[count].rebuild(isa, &self.offsets, ends, selected);
                    bytes +=
                        selected.len() * size_of::<Offsets>() + ends.len() * size_of::<u64>() + 1;
                    count += 1;
                }
                count
            },
        )
    }

    fn run_batch<I: Isa, const PAIRS: usize>(
        &mut self,
        isa: I,
        groups: Range<usize>,
        tables: &mut Tables,
        (carries, work): (&mut Carries, &mut Work),
    ) {
        let (groups, batch) = (&self.cover.groups[groups], &self.batch);
        let of_block = |block| {
            let groups = groups.iter().zip(batch);
            groups.flat_map(move |(group, stream)| {
                group.chunks(block).map(move |chunk| (block, chunk, group.pattern, stream))
            })
        };
        let mut turns = (0..self.cover.blocks).flat_map(of_block).peekable();
        while let Some((block, chunk, pattern, stream)) = turns.next() {
            tables.fill(isa, self.cover.chunks.get(chunk), pattern);
            self.cover.chunks.prefetch(isa, turns.peek().map_or(chunk + 1, |turn| turn.1));
            // SAFETY: the stream was made in this run, from `Tables::locate::<PAIRS>`.
            unsafe {
                self.planes[block].add_stream::<I, PAIRS>(isa, tables.reader(), stream, carries)
            };
            work.dense_visits += stream.len() as u64;
        }
    }
}
