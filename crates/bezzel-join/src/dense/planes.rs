//! Counters kept as bit planes, and the carry-save adder that feeds them.

use std::{array, mem};

use super::stream::{MAX_RUN, Stream};
use crate::bits::{Bits, LANES, ones, transpose, turn_by_turn};
use crate::isa::Isa;
use crate::tables::{Offsets, Reader};
use crate::tally::Carries;

/// The planes that a run's adder tree works on.
const TREE: usize = MAX_RUN.ilog2() as usize;
const MAX_PLANES: usize = 16;

/// The lane of a block's class. In this order the counts leave the planes by shifts alone.
pub(super) fn lane_of(class: usize) -> usize {
    class % 16 * 32 + class / 16
}

pub(super) fn class_of(lane: usize) -> usize {
    lane % 32 * 16 + lane / 32
}

/// A plane costs a few cycles in every run, and a carry out of the last plane some dozens. So a
/// block gets a plane more, or one fewer, when its carries pass these shares of its runs.
const CARRIES: [f64; 2] = [0.003, 0.025];

/// The counters of one block with each streamed class. Between two joins, all are zero.
pub(super) struct Planes {
    block: usize,
    /// The planes of one counter: enough for most counts, with the rest left to [`Carries`].
    depth: usize,
    /// By streamed class, then weight.
    planes: Vec<Bits>,
    runs: usize,
    carries: usize,
}

impl Planes {
    /// Planes for counts of about `mean`.
    pub(super) fn new(block: usize, mean: f64) -> Self {
        let depth = ((4.0 * mean).log2().ceil() as usize).clamp(TREE, MAX_PLANES);
        Self { block, depth, planes: Vec::new(), runs: 0, carries: 0 }
    }

    /// Gets ready for a join. `is_clear` says that the counts of the last one were all taken.
    pub(super) fn start(&mut self, classes: usize, is_clear: bool) {
        let share = self.carries as f64 / self.runs as f64;
        let depth = self.depth + usize::from(share > CARRIES[1]) - usize::from(share < CARRIES[0]);
        (self.depth, self.runs, self.carries) = (depth.clamp(TREE, MAX_PLANES), 0, 0);
        if !is_clear {
            self.planes.clear();
        }
        self.planes.resize(classes * self.depth, Bits::NONE);
    }

    /// Adds the visits of a stream to the chunk or the twins in the tables. The `next` vectors are
    /// fetched on the way, a few at a time: of many asked for at once, most never come.
    ///
    /// # Safety
    /// The stream's items must be fit for [`Reader::visit`].
    pub(super) unsafe fn add_stream<I: Isa, const PAIRS: usize, const CHUNKS: usize>(
        &mut self,
        isa: I,
        tables: Reader<'_, PAIRS>,
        stream: &Stream,
        next: &[Bits],
        carries: &mut Carries,
    ) {
        assert_eq!(self.planes.len(), stream.classes() * self.depth);
        macro_rules! for_each_length {
            ($($len:literal)*) => {$(
                let ahead = next.as_ptr().wrapping_add(next.len() * (MAX_RUN - $len) / MAX_RUN);
                (0..6).for_each(|i| isa.prefetch(ahead.wrapping_add(i)));
                if !stream.runs($len).is_empty() {
                    self.runs += CHUNKS * stream.runs($len).len();
                    // SAFETY: the caller's promise, and the assertion above.
                    isa.vectorize(#[inline(always)] || unsafe { self.add_runs::<I, PAIRS, CHUNKS, $len>(isa, tables, stream, carries) });
                }
            )*};
        }
        for_each_length!(16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1);
    }

    /// # Safety
    /// As for [`Self::add_stream`], and there must be a counter for each class of the stream.
    #[inline(always)]
    unsafe fn add_runs<I: Isa, const PAIRS: usize, const CHUNKS: usize, const LEN: usize>(
        &mut self,
        isa: I,
        tables: Reader<'_, PAIRS>,
        stream: &Stream,
        carries: &mut Carries,
    ) {
        let (depth, planes) = (self.depth, &mut self.planes[..]);
        for (class, items) in stream.runs_of::<LEN>() {
            // SAFETY: the class has its counter. Checks would be a tenth of a short run.
            let counter = unsafe { planes.get_unchecked_mut(class * depth..(class + 1) * depth) };
            let (low, high) = counter.split_first_chunk_mut::<TREE>().expect("depth >= TREE");
            let tree = Tree::<I, PAIRS, CHUNKS, LEN> { isa, tables, items };
            if let Some(carry) = ripple(isa, tree.add_to(low, 0), high) {
                self.carries += spill(carries, [class, self.block, depth], carry);
            }
            if CHUNKS * LEN > MAX_RUN
                && let Some(carry) = ripple(isa, tree.add_to(low, MAX_RUN), high)
            {
                self.carries += spill(carries, [class, self.block, depth], carry);
            }
        }
    }

    /// Moves the counts of one streamed class into `counts`.
    #[inline(always)]
    pub(super) fn take_row(&mut self, class: usize, counts: &mut [u32; LANES]) {
        let counter = &mut self.planes[class * self.depth..][..self.depth];
        let (low, high) = counter.split_at_mut(self.depth.min(8));
        take_planes(low, counts, |_, byte| byte);
        if !high.is_empty() {
            take_planes(high, counts, |count, byte| count | byte << 8);
        }
    }
}

/// Adds a carry to some planes, and gives what is left, with a bit for each word that has some.
#[inline(always)]
fn ripple<I: Isa>(isa: I, mut carry: I::Vector, planes: &mut [Bits]) -> Option<(Bits, u8)> {
    for plane in planes {
        turn_by_turn();
        let before = isa.load(plane);
        isa.store(plane, isa.xor(before, carry));
        carry = isa.and(before, carry);
    }
    if isa.is_zero(carry) {
        return None;
    }
    let mut lanes = Bits::NONE;
    isa.store(&mut lanes, carry);
    Some((lanes, isa.nonzero_words(carry)))
}

/// Clears up to eight planes, and merges each lane's byte into its count.
#[inline(always)]
fn take_planes(planes: &mut [Bits], counts: &mut [u32; LANES], merge: impl Fn(u32, u32) -> u32) {
    let mut rows = array::from_fn(|i| {
        planes.get_mut(i).map_or(Bits::NONE, |plane| mem::replace(plane, Bits::NONE))
    });
    // After this, the bytes of row `r` are the counts of lanes `r`, `r + 8`, `r + 16`, ...
    transpose::<8>(&mut rows);
    for (r, row) in rows.iter().enumerate() {
        let fields = row.as_u32s();
        for byte in 0..4 {
            turn_by_turn();
            let counts = &mut counts.as_chunks_mut::<16>().0[8 * byte + r];
            *counts = array::from_fn(|i| merge(counts[i], fields[i] >> (8 * byte) & 0xff));
        }
    }
}

/// Hands on the carries out of a counter's last plane, and counts them.
#[cold]
#[inline(never)]
fn spill(
    carries: &mut Carries,
    [class, block, depth]: [usize; 3],
    (lanes, words): (Bits, u8),
) -> usize {
    let mut count = 0;
    for word in ones(words.into()) {
        for bit in ones(lanes.0[word]) {
            carries.push(class, block * LANES + class_of(64 * word + bit), depth);
            count += 1;
        }
    }
    count
}

/// A Harley-Seal adder for one run. `LEN` is a constant, so each `Option` and `match` here
/// is gone after inlining, and straight-line code remains.
#[derive(Clone, Copy)]
struct Tree<'a, I, const PAIRS: usize, const CHUNKS: usize, const LEN: usize> {
    isa: I,
    tables: Reader<'a, PAIRS>,
    /// Fit for [`Reader::visit`].
    items: &'a [Offsets; LEN],
}

type Carry<I> = Option<<I as Isa>::Vector>;

impl<I: Isa, const PAIRS: usize, const CHUNKS: usize, const LEN: usize>
    Tree<'_, I, PAIRS, CHUNKS, LEN>
{
    /// Adds up to 16 visits, from `at` on, to the four lowest planes, and returns the carry out of them.
    #[inline(always)]
    fn add_to(self, planes: &mut [Bits; TREE], at: usize) -> I::Vector {
        // The two busiest planes stay in registers. There is no room for more.
        let [ones, twos, fours, eights] = planes;
        let mut low = [*ones, *twos];
        let (first, second) =
            (self.eight(&mut low, fours, at), self.eight(&mut low, fours, at + 8));
        [*ones, *twos] = low;
        self.add(eights, first, second).expect("a run is not empty")
    }

    #[inline(always)]
    fn eight(self, low: &mut [Bits; 2], fours: &mut Bits, at: usize) -> Carry<I> {
        let (first, second) = (self.four(low, at), self.four(low, at + 4));
        self.add(fours, first, second)
    }

    #[inline(always)]
    fn four(self, [ones, twos]: &mut [Bits; 2], at: usize) -> Carry<I> {
        let first = self.two(ones, at);
        let second = self.two(ones, at + 2);
        self.add(twos, first, second)
    }

    #[inline(always)]
    fn two(self, ones: &mut Bits, at: usize) -> Carry<I> {
        let visits = self.visit(at / CHUNKS)?;
        let second = match visits.get(1) {
            Some(&twin) => Some(twin),
            None => self.visit(at + 1).map(|visits| visits[0]),
        };
        self.add(ones, Some(visits[0]), second)
    }

    #[inline(always)]
    fn visit(self, item: usize) -> Option<[I::Vector; CHUNKS]> {
        let item = self.items.get(item)?;
        // SAFETY: a `Tree` is made only in `add_runs`, whose caller vouches for the items.
        Some(unsafe { self.tables.visit(self.isa, item) })
    }

    #[inline(always)]
    fn add(self, plane: &mut Bits, first: Carry<I>, second: Carry<I>) -> Carry<I> {
        let (isa, first) = (self.isa, first?);
        let before = isa.load(plane);
        let [sum, carry] = match second {
            Some(second) => isa.add(first, second, before),
            None => [isa.xor(before, first), isa.and(before, first)],
        };
        isa.store(plane, sum);
        Some(carry)
    }
}
