//! The sparse join: any member may sit in any lane, and hits are taken one by one.
//!
//! Free of lanes for classes, a chunk can pick its members from the whole list. They then share
//! a long pattern, and few items visit it. That wins where hits are rare.

mod cover;
mod hits;

pub(crate) use cover::Cover;

use crate::Stop;
use crate::index::Index;
use crate::isa::Isa;
use crate::lists::{Item, KEY_BITS, Lists, Mask, Shape};
use crate::tables::{Offsets, Tables, with_pairs};
use crate::tally::{Halt, Work};
pub(crate) use hits::Sink;
use hits::{BATCH, Hits};

pub(crate) struct Sparse {
    shape: Shape,
    /// The streamed items in the order of their keys, so that those which avoid a pattern
    /// lie together.
    keys: Vec<u32>,
    offsets: Vec<Offsets>,
    rows: Vec<u32>,
    buckets: Vec<u32>,
    index: Index,
    selected: Vec<u32>,
    hits: Box<Hits>,
}

impl Sparse {
    pub(crate) fn new(shape: Shape) -> Self {
        let (keys, offsets, rows, buckets, index, selected) = Default::default();
        Self { shape, keys, offsets, rows, buckets, index, selected, hits: Hits::new() }
    }

    /// Gives `sink` each disjoint pair.
    pub(crate) fn run<I: Isa>(
        &mut self,
        isa: I,
        cover: &Cover,
        streamed: &Lists<Item>,
        tables: &mut Tables,
        (mut sink, work): (impl Sink, &mut Work),
        stop: Stop<'_>,
    ) -> Result<(), Halt> {
        with_pairs!(self.shape.pairs(), [1, 2, 3, 4, 5, 6, 7, 8], |PAIRS| {
            isa.vectorize(
                #[inline(always)]
                || self.sort::<PAIRS>(streamed, tables, &sink, cover.chunks.len()),
            );
        });
        isa.vectorize(
            #[inline(always)]
            || self.index.rebuild(&self.keys),
        );
        let mut chunk = 0;
        for patterns in cover.patterns.chunk_by(|a, b| a == b) {
            let selected = isa.vectorize(
                #[inline(always)]
                || self.index.select(isa, patterns[0], &mut self.selected),
            );
            for &pattern in patterns {
                let lanes = &cover.classes[chunk];
                lanes.iter().step_by(16).for_each(|line| isa.prefetch(line));
                tables.fill(isa, cover.chunks.get(chunk), pattern);
                cover.chunks.prefetch(isa, chunk + 1);
                for batch in selected.chunks(BATCH) {
                    with_pairs!(self.shape.pairs(), [1, 2, 3, 4, 5, 6, 7, 8], |PAIRS| {
                        // SAFETY: `sort` has just made the items with `Tables::locate::<PAIRS>`,
                        // and the index selects among as many keys.
                        unsafe {
                            self.hits.visit(isa, tables.reader::<PAIRS>(), &self.offsets, batch)
                        };
                    });
                    work.sparse_hits +=
                        self.hits.drain(isa, batch, &self.rows, lanes, &mut sink) as u64;
                }
                work.sparse_visits += selected.len() as u64;
                chunk += 1;
                if stop() {
                    return Err(Halt::Stopped);
                }
            }
        }
        Ok(())
    }

    /// A counting sort by the leading bits: as many as the items, or the chunks' patterns, tell apart.
    #[inline(always)]
    fn sort<const PAIRS: usize>(
        &mut self,
        streamed: &Lists<Item>,
        tables: &Tables,
        sink: &impl Sink,
        chunks: usize,
    ) {
        let len = streamed.entries.len();
        let bits = (len / 4).min(64 * chunks).max(2).ilog2() as usize;
        let bucket = |item: &Item| (item.mask.key() >> (KEY_BITS - bits)) as usize;
        self.buckets.clear();
        self.buckets.resize(1 << bits, 0);
        streamed.entries.iter().for_each(|item| self.buckets[bucket(item)] += 1);
        let mut start = 0;
        for bucket in &mut self.buckets {
            (*bucket, start) = (start, start + *bucket);
        }
        self.keys.resize(len, 0);
        self.rows.resize(len, 0);
        self.offsets.resize(PAIRS.div_ceil(4) * len, Offsets::default());
        for (class, items) in streamed.classes().enumerate() {
            let row = sink.row(class);
            for item in items {
                let next = &mut self.buckets[bucket(item)];
                let at = *next as usize;
                *next += 1;
                (self.keys[at], self.rows[at]) = (item.mask.key(), row);
                tables.locate::<PAIRS>(item.picks, &mut self.offsets[PAIRS.div_ceil(4) * at..]);
            }
        }
    }
}
