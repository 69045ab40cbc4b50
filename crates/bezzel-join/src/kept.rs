//! Counts that are kept from one run to the next, to be multiplied more than once.

use std::array::from_fn;
use std::hint::black_box;

use crate::bits::LANES;
use crate::dot::GROUP;
use crate::isa::Isa;
use crate::join::Join;
use crate::level::{Level, with_isa};
use crate::tally::{Halt, TILE_ROWS};

/// How many pairs ahead of the products their lines are fetched.
const AHEAD: usize = 24;

/// Lines of up to [`GROUP`] counts, end to end. A line's *place* is that of its first count.
#[derive(Clone)]
pub struct Kept {
    width: usize,
    /// With room to read a whole group at the last line.
    counts: Vec<u32>,
    /// No count is above this.
    bound: u32,
}

impl Kept {
    /// Zeros.
    pub fn new(lines: usize, width: usize) -> Self {
        assert!(width <= GROUP && u32::try_from(lines * width).is_ok());
        Self { width, counts: vec![0; lines * width + GROUP], bound: 0 }
    }

    /// Back to zeros.
    pub fn clear(&mut self) {
        self.counts.fill(0);
        self.bound = 0;
    }

    /// Takes the table of a join that has just run. The count of streamed class `i` and sliced
    /// class `j` goes to the place `i * stride + places[j]`.
    pub fn take(&mut self, join: &mut Join, stride: usize, places: &[u32]) -> Result<(), Halt> {
        let (rows, level) = (join.rows(), join.level());
        for first_row in (0..rows).step_by(TILE_ROWS) {
            for (block, places) in places.chunks(LANES).enumerate() {
                let tile = join.take_tile(first_row, block)?;
                let tile = &tile[..TILE_ROWS.min(rows - first_row)];
                self.bound |= with_isa!(level, |isa| isa.vectorize(
                    #[inline(always)]
                    || tile.as_flattened().iter().fold(0, |bound, count| bound | count)
                ));
                for (row, counts) in (first_row..).zip(tile) {
                    let kept = &mut self.counts[row * stride..];
                    for (&place, &count) in places.iter().zip(counts) {
                        kept[place as usize] = count;
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds to each line those counts of the other's line whose bit is set in `chosen`.
    pub fn add(&mut self, other: &Self, chosen: u32) -> Result<(), Halt> {
        self.bound = self.bound.checked_add(other.bound).ok_or(Halt::Overflow)?;
        let masks: [u32; GROUP] = from_fn(|i| (chosen >> i & 1).wrapping_neg());
        let lines = self.counts.chunks_exact_mut(self.width);
        for (line, other) in lines.zip(other.counts.chunks_exact(self.width)) {
            for ((count, other), mask) in line.iter_mut().zip(other).zip(masks) {
                *count += other & mask;
            }
        }
        Ok(())
    }

    /// The sum of the dot products of pairs of lines, each given as a place here and one there.
    pub fn dot(&self, other: &Self, pairs: &[[u32; 2]], level: Level) -> u128 {
        let largest_product = (u64::from(self.bound) * u64::from(other.bound)).max(1);
        let fitting = usize::try_from(u64::MAX / largest_product).unwrap_or(usize::MAX);
        pairs.chunks(fitting).map(|pairs| self.short_dot(other, pairs, level)).sum()
    }

    /// For pairs so few that their products add up within 64 bits.
    fn short_dot(&self, other: &Self, pairs: &[[u32; 2]], level: Level) -> u128 {
        let (ours, theirs) = (&self.counts[..], &other.counts[..]);
        let sums = with_isa!(level, |isa| isa.vectorize(
            #[inline(always)]
            || {
                let mut sums = [0u64; GROUP];
                for (i, &[here, there]) in pairs.iter().enumerate() {
                    if let Some(&[here, there]) = pairs.get(i + AHEAD) {
                        isa.prefetch(ours.as_ptr().wrapping_add(here as usize));
                        isa.prefetch(theirs.as_ptr().wrapping_add(there as usize));
                    }
                    // Hidden, or the compiler would vectorise across pairs and not along a line.
                    let (a, b) = (black_box(line(ours, here)), line(theirs, there));
                    sums = from_fn(|g| sums[g].wrapping_add(u64::from(a[g]) * u64::from(b[g])));
                }
                sums
            }
        ));
        sums[..self.width].iter().map(|&sum| u128::from(sum)).sum()
    }
}

/// A line, and the start of the next if it is shorter than a group.
#[inline(always)]
fn line(counts: &[u32], place: u32) -> &[u32; GROUP] {
    counts[place as usize..].first_chunk().expect("there is room after the last line")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(count: u32) -> Kept {
        let mut kept = Kept::new(2, 11);
        kept.counts.fill(count);
        Kept { bound: count, ..kept }
    }

    #[test]
    fn sums_of_the_largest_products_are_exact() {
        let (largest, square) = (filled(u32::MAX), u128::from(u32::MAX).pow(2));
        for level in Level::available() {
            assert_eq!(largest.dot(&largest, &[[0, 11]; 3], level), 3 * 11 * square);
        }
    }

    #[test]
    fn only_the_chosen_counts_are_added_and_never_past_their_width() {
        let mut kept = filled(1 << 31);
        assert_eq!(kept.add(&filled((1 << 31) - 1), 0b10), Ok(()));
        assert_eq!(kept.counts[11..14], [1 << 31, u32::MAX, 1 << 31]);
        assert_eq!(kept.add(&filled(1), 0b10), Err(Halt::Overflow));
    }
}
