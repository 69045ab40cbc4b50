//! The sliced list, transposed.
//!
//! ```text
//!  members        a chunk: who leaves each bit free
//!  a  1 0 0 1              a b c
//!  b  1 1 0 0     bit 0    0 0 0   <- all take it: the chunk's pattern
//!  c  1 0 1 0     bit 1    1 0 1
//!                 bit 2    1 1 0
//!                 bit 3    0 1 1
//! ```

use std::ops::Range;

use crate::bits::{Bits, LANES, transpose, turn_by_turn};
use crate::lists::Mask;

/// Chunks end to end. Each has a vector for each bit, then one of the lanes that hold a member.
pub(crate) struct Chunks {
    vectors: Vec<Bits>,
    bits: usize,
}

impl Chunks {
    pub(crate) fn with_capacity(bits: usize, chunks: usize) -> Self {
        Self { vectors: Vec::with_capacity(chunks * (bits + 1)), bits }
    }

    pub(crate) fn len(&self) -> usize {
        self.vectors.len() / (self.bits + 1)
    }

    #[inline(always)]
    pub(crate) fn get(&self, chunk: usize) -> &[Bits] {
        &self.vectors[chunk * (self.bits + 1)..][..self.bits + 1]
    }

    /// The vectors of some chunks, or none if there are not so many.
    #[inline(always)]
    pub(crate) fn range(&self, chunks: Range<usize>) -> &[Bits] {
        let vectors = chunks.start * (self.bits + 1)..chunks.end * (self.bits + 1);
        self.vectors.get(vectors).unwrap_or_default()
    }

    /// Adds a chunk of the masks in the lanes that are `present`.
    #[inline(always)]
    pub(crate) fn push<M: Mask>(&mut self, masks: &[M; LANES], present: Bits) {
        for word in 0..self.bits.div_ceil(64) {
            let mut rows = [Bits::NONE; 64];
            for (i, masks) in masks.as_chunks::<64>().0.iter().enumerate() {
                for (row, mask) in rows.iter_mut().zip(masks) {
                    turn_by_turn();
                    row.0[i] = mask.word(word);
                }
            }
            transpose(&mut rows);
            for &taken in rows.iter().rev().take(self.bits - 64 * word) {
                self.vectors.push(!taken & present);
            }
        }
        self.vectors.push(present);
    }
}
