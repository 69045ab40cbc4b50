//! The items that avoid one pattern, cut into runs that the adder can take without a branch.

use crate::bits::WORDS;
use crate::index::Index;
use crate::isa::Isa;
use crate::tables::Offsets;

/// The most items that are added up in registers before the planes go back to memory.
pub(super) const MAX_RUN: usize = 16;

/// A class's full runs are written so many at a time, needed or not.
const AT_ONCE: usize = 4;

/// Which items avoid a pattern.
#[derive(Default)]
pub(super) struct Selection {
    /// A bit for each item, and a word to spare.
    words: Vec<u64>,
    /// The ones before each word.
    before: Vec<u32>,
}

impl Selection {
    #[inline(always)]
    pub(super) fn rebuild(&mut self, index: &Index, pattern: u32) {
        self.words.resize(WORDS * index.blocks() + 1, 0);
        self.before.resize(self.words.len(), 0);
        for (block, words) in self.words.as_chunks_mut().0.iter_mut().enumerate() {
            *words = index.avoiding(block, pattern).0;
        }
        *self.words.last_mut().expect("a word to spare") = 0;
        let mut count = 0;
        for (before, word) in self.before.iter_mut().zip(&self.words) {
            (*before, count) = (count, count + word.count_ones());
        }
    }

    /// How many of the first `items` are selected.
    #[inline(always)]
    fn among(&self, items: usize) -> usize {
        let earlier = self.words[items / 64] & !(u64::MAX << (items % 64));
        (self.before[items / 64] + earlier.count_ones()) as usize
    }
}

/// Some neighbouring items of one class.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    class: u32,
    first: u32,
}

#[derive(Default)]
pub(super) struct Stream {
    classes: usize,
    len: usize,
    /// The first `len`, then junk.
    items: Vec<Offsets>,
    /// The runs, by length. A loop over the items of a class would end at a different count each
    /// time, and one mispredicted branch costs as much as five visits.
    runs: Vec<Run>,
    /// Where those of each length end.
    ends: [usize; MAX_RUN + 1],
}

impl Stream {
    /// Takes the selected ones of all items, whose classes end at `ends`.
    #[inline(always)]
    pub(super) fn rebuild<I: Isa>(
        &mut self,
        isa: I,
        all: &[[Offsets; 64]],
        ends: &[usize],
        selection: &Selection,
    ) {
        (self.classes, self.len) = (ends.len(), selection.among(ends.last().copied().unwrap_or(0)));
        assert!(ends.last().is_none_or(|&end| end <= 64 * all.len()));
        self.items.resize(self.items.len().max(self.len + 64), Offsets::default());
        for ((all, &word), &before) in all.iter().zip(&selection.words).zip(&selection.before) {
            let room = self.items[before as usize..].first_chunk_mut().expect("room was made");
            Offsets::compress(isa, all, word, room);
        }
        self.cut(ends, selection);
    }

    #[inline(always)]
    fn cut(&mut self, class_ends: &[usize], selection: &Selection) {
        let room = self.start(MAX_RUN) + self.len / MAX_RUN + AT_ONCE;
        self.runs.resize(self.runs.len().max(room), Run::default());
        let mut ends: [_; MAX_RUN] = std::array::from_fn(|len| self.start(len));
        let (mut first, mut full_end) = (0, self.start(MAX_RUN));
        let runs = &mut self.runs[..];
        for (class, &end) in (0..).zip(class_ends) {
            let end = selection.among(end);
            assert!(first <= end && end <= self.len, "the classes are in order");
            let (full, rest) = ((end - first) / MAX_RUN, (end - first) % MAX_RUN);
            for done in (0..=full).step_by(AT_ONCE) {
                let run = |i| Run { class, first: (first + (done + i) * MAX_RUN) as u32 };
                let next: [_; AT_ONCE] = std::array::from_fn(run);
                runs[full_end + done..][..AT_ONCE].copy_from_slice(&next);
            }
            runs[ends[rest]] = Run { class, first: (end - rest) as u32 };
            ends[rest] += 1;
            (first, full_end) = (end, full_end + full);
        }
        self.ends = std::array::from_fn(|len| ends.get(len).copied().unwrap_or(full_end));
    }

    /// Where the runs of one length start. An odd step spreads them over the cache's sets.
    #[inline(always)]
    fn start(&self, len: usize) -> usize {
        len * ((self.classes + 8) | 1)
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Every run's class is below this.
    pub(super) fn classes(&self) -> usize {
        self.classes
    }

    /// The class and the items of each run of one length.
    #[inline(always)]
    pub(super) fn runs_of<const LEN: usize>(
        &self,
    ) -> impl Iterator<Item = (usize, &[Offsets; LEN])> {
        let items = &self.items[..];
        self.runs(LEN).iter().map(move |run| {
            debug_assert!(run.first as usize + LEN <= items.len());
            // SAFETY: `cut` took each run from within the items.
            (run.class as usize, unsafe { &*items.as_ptr().add(run.first as usize).cast() })
        })
    }

    #[inline(always)]
    pub(super) fn runs(&self, len: usize) -> &[Run] {
        &self.runs[self.start(len)..self.ends[len]]
    }
}
