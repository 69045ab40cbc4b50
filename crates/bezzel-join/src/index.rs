//! Finds the keys that avoid a pattern, 512 at a time.

use crate::bits::{Bits, LANES, WORDS, ones, transpose, turn_by_turn};
use crate::isa::Isa;
use crate::lists::KEY_BITS;

/// A list of keys, transposed in blocks of 512.
#[derive(Default)]
pub(crate) struct Index {
    len: usize,
    /// For each bit of a key, the lowest first, and each block: the keys that leave it free.
    free: Vec<Bits>,
    /// The bits that all keys of a block share. In a sorted list, they rule out most blocks.
    shared: Vec<u32>,
}

impl Index {
    #[inline(always)]
    pub(crate) fn rebuild(&mut self, keys: &[u32]) {
        let blocks = keys.len().div_ceil(LANES);
        assert!(keys.len() < 1 << 31, "keys are numbered in 32 bits");
        self.len = keys.len();
        self.free.resize(KEY_BITS * blocks, Bits::NONE);
        self.shared.clear();
        for (block, keys) in keys.chunks(LANES).enumerate() {
            let mut full = [u32::MAX; LANES];
            full[..keys.len()].copy_from_slice(keys);
            self.shared.push(full.iter().fold(u32::MAX, |shared, key| shared & key));
            for (bit, taken) in slice_keys(&full).into_iter().enumerate() {
                self.free[bit * blocks + block] = !taken;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn blocks(&self) -> usize {
        self.shared.len()
    }

    #[inline(always)]
    pub(crate) fn free(&self, bit: usize) -> &[Bits] {
        &self.free[bit * self.blocks()..][..self.blocks()]
    }

    /// The keys of one block that avoid the pattern.
    #[inline(always)]
    pub(crate) fn avoiding(&self, block: usize, pattern: u32) -> Bits {
        if pattern == 0 {
            return Bits::first(self.len - block * LANES);
        }
        let mut avoiding = !Bits::NONE;
        for bit in ones(pattern.into()) {
            avoiding = avoiding & self.free[bit * self.blocks() + block];
        }
        avoiding
    }

    /// Lists the keys that avoid the pattern, in order. `room` is scratch space.
    #[inline(always)]
    pub(crate) fn select<'a, I: Isa>(
        &self,
        isa: I,
        pattern: u32,
        room: &'a mut Vec<u32>,
    ) -> &'a [u32] {
        let mut count = 0;
        for (block, shared) in self.shared.iter().enumerate() {
            if shared & pattern != 0 {
                continue;
            }
            if room.len() < count + LANES + 64 {
                room.resize(2 * (count + LANES + 64), 0);
            }
            let avoiding = self.avoiding(block, pattern);
            for i in ones(isa.nonzero_words(isa.load(&avoiding)).into()) {
                let out = room[count..].first_chunk_mut().expect("room was made above");
                isa.positions(avoiding.0[i % WORDS], (block * LANES + 64 * i) as u32, out);
                count += avoiding.0[i % WORDS].count_ones() as usize;
            }
        }
        &room[..count]
    }
}

/// For each bit of a key, the lowest first, the lanes that take it.
#[inline(always)]
pub(crate) fn slice_keys(keys: &[u32; LANES]) -> [Bits; KEY_BITS] {
    let mut rows = [Bits::NONE; KEY_BITS];
    for (word, keys) in keys.as_chunks::<64>().0.iter().enumerate() {
        for (i, row) in rows.iter_mut().enumerate() {
            turn_by_turn();
            row.0[word] = u64::from(keys[i]) | u64::from(keys[32 + i]) << 32;
        }
    }
    transpose(&mut rows);
    rows
}
