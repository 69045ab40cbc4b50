//! Multiplies one join's table by the transpose of another's, entry by entry.

use std::array::from_fn;
use std::hint::black_box;

use crate::bits::LANES;
use crate::isa::Isa;
use crate::join::Join;
use crate::level::with_isa;
use crate::tally::{Halt, TILE_ROWS, Tile};

/// The sliced classes of both joins come in groups of this many, so that a tile's columns are as
/// many groups as it has rows.
pub const GROUP: usize = LANES / TILE_ROWS;

/// Which places of a group count for one row of the first table.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    /// Those below this one.
    pub limit: usize,
    /// Whether the place at the limit counts too, in a sum of its own.
    pub has_edge: bool,
}

/// For one row of the second table, a sum for each place of a group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    /// Over the terms whose limit is above the place.
    pub inside: [u64; GROUP],
    /// Over the terms whose edge is at the place.
    pub edge: [u64; GROUP],
}

/// Takes the tables of two joins that have just run. For each row `i` of the second and each
/// place `g`, it sums `first[j][i * GROUP + g] * second[i][j * GROUP + g]` over the terms `j`.
pub fn dot([first, second]: [&mut Join; 2], terms: &[Term]) -> Result<Vec<Sums>, Halt> {
    assert_eq!(terms.len(), first.rows());
    let mut sums = vec![Sums::default(); second.rows()];
    let mut seen = [0; 2];
    for (j, terms) in terms.chunks(TILE_ROWS).enumerate() {
        for (i, sums) in sums.chunks_mut(TILE_ROWS).enumerate() {
            let level = first.level();
            let tiles = [first.take_tile(j * TILE_ROWS, i)?, second.take_tile(i * TILE_ROWS, j)?];
            let bits = with_isa!(level, |isa| isa.vectorize(
                #[inline(always)]
                || add_tile(tiles, terms, sums)
            ));
            seen = from_fn(|table| seen[table] | bits[table]);
        }
    }
    // No entry is above the OR of all, so this bounds every sum.
    let largest_product = u64::from(seen[0]) * u64::from(seen[1]);
    largest_product.checked_mul(terms.len() as u64).map(|_| sums).ok_or(Halt::Overflow)
}

/// Returns the OR of each tile's entries. The sums wrap, and the caller checks that none did.
#[inline(always)]
fn add_tile([first, second]: [&Tile; 2], terms: &[Term], sums: &mut [Sums]) -> [u32; 2] {
    let is_plain = terms.iter().all(|term| term.limit >= GROUP);
    let mut seen = [[0; GROUP]; 2];
    for (i, (sums, second)) in sums.iter_mut().zip(second).enumerate() {
        let mut inside = sums.inside;
        for (first, b) in first[..terms.len()].iter().zip(second.as_chunks::<GROUP>().0) {
            // Seeing the stride, the compiler would vectorise across terms and not across places.
            let a = black_box(&first.as_chunks::<GROUP>().0[i]);
            seen = [from_fn(|g| seen[0][g] | a[g]), from_fn(|g| seen[1][g] | b[g])];
            inside = from_fn(|g| inside[g].wrapping_add(u64::from(a[g]) * u64::from(b[g])));
        }
        sums.inside = inside;
        if !is_plain {
            correct_limits(first, second, i, terms, sums);
        }
    }
    seen.map(|entries| entries.iter().fold(0, |all, entry| all | entry))
}

/// Takes back the products at and past each term's limit. Few terms have one.
#[inline(always)]
fn correct_limits(first: &Tile, second: &[u32; LANES], i: usize, terms: &[Term], sums: &mut Sums) {
    for (j, term) in terms.iter().enumerate().filter(|(_, term)| term.limit < GROUP) {
        let (a, b) = (&first[j].as_chunks::<GROUP>().0[i], &second.as_chunks::<GROUP>().0[j]);
        let product = |g: usize| u64::from(a[g]) * u64::from(b[g]);
        for (g, sum) in sums.inside.iter_mut().enumerate() {
            *sum = sum.wrapping_sub(if g >= term.limit { product(g) } else { 0 });
        }
        if term.has_edge {
            sums.edge[term.limit] = sums.edge[term.limit].wrapping_add(product(term.limit));
        }
    }
}
