//! The rows' codes in blocks of 32, laid out for the integer dot-product instructions.

use fearless_simd::{i16x32, i32x16, prelude::*};

use super::sketch::{self, Code};
use crate::space::BLOCK;
use crate::{Distance, Result};

/// Marks an unused place in a block.
pub const NO_ROW: u32 = u32::MAX;

/// Two lanes of a block's rows, interleaved: row 0's pair, row 1's pair, and so on.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Pair([[i16; BLOCK]; 2]);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Head {
    norms: [[i32; BLOCK / 2]; 2],
    rows: [u32; BLOCK],
}

/// The code sums from one query to one block.
pub type CodeSums<S> = [i32x16<S>; 2];

pub struct Blocks {
    distance: Distance,
    pairs_per_block: usize,
    pairs: Vec<Pair>,
    heads: Vec<Head>,
    /// Free places in the last block.
    room: usize,
}

impl Blocks {
    pub fn new(distance: Distance, lanes: usize, rows: usize) -> Result<Self> {
        let pairs_per_block = lanes.div_ceil(2);
        let (mut pairs, mut heads) = (Vec::new(), Vec::new());
        pairs.try_reserve_exact(rows.div_ceil(BLOCK) * pairs_per_block)?;
        heads.try_reserve_exact(rows.div_ceil(BLOCK))?;
        Ok(Self { distance, pairs_per_block, pairs, heads, room: 0 })
    }

    pub fn len(&self) -> usize {
        self.heads.len()
    }

    /// Makes the next row start a new block.
    pub fn seal(&mut self) {
        self.room = 0;
    }

    pub fn push(&mut self, row: u32, code: &[i16]) -> Result<()> {
        if self.room == 0 {
            self.pairs.try_reserve(self.pairs_per_block)?;
            self.heads.try_reserve(1)?;
            self.pairs.resize(self.pairs.len() + self.pairs_per_block, Pair([[0; BLOCK]; 2]));
            self.heads.push(Head { norms: [[0; BLOCK / 2]; 2], rows: [NO_ROW; BLOCK] });
            self.room = BLOCK;
        }
        let (block, place) = (self.len() - 1, BLOCK - self.room);
        self.heads[block].rows[place] = row;
        self.heads[block].norms.as_flattened_mut()[place] = sketch::norm(code);
        let pairs = &mut self.pairs[block * self.pairs_per_block..];
        for (pair, lanes) in pairs.iter_mut().zip(code.as_chunks::<2>().0) {
            pair.0.as_flattened_mut()[2 * place..][..2].copy_from_slice(lanes);
        }
        self.room -= 1;
        Ok(())
    }

    #[inline(always)]
    pub fn rows(&self, block: usize) -> &[u32; BLOCK] {
        &self.heads[block].rows
    }

    #[inline(always)]
    fn pairs(&self, block: usize) -> &[Pair] {
        &self.pairs[block * self.pairs_per_block..][..self.pairs_per_block]
    }

    /// For each lane in turn, its values in the block's rows.
    pub fn lanes(&self, block: usize) -> impl Iterator<Item = impl Iterator<Item = i16> + Clone> {
        let used = self.rows(block).partition_point(|&row| row != NO_ROW);
        self.pairs(block).iter().flat_map(move |pair| {
            let rows = &pair.0.as_flattened().as_chunks::<2>().0[..used];
            [0, 1].map(|side| rows.iter().map(move |lanes| lanes[side]))
        })
    }

    /// The hot loop of every dense search.
    #[inline(always)]
    pub fn sums<S: Simd>(&self, simd: S, block: usize, code: &Code) -> CodeSums<S> {
        let [lanes, doubled, mask] = code.parts();
        let pairs = self.pairs(block);
        if self.distance == Distance::Euclidean && !code.has_gaps {
            // |x - q|² = |x|² + |q|² - 2 x·q is exact in integers, and saves the subtraction.
            let [first, second] = self.heads[block].norms;
            let mut sums = [
                i32x16::load_array(simd, first) + code.norm,
                i32x16::load_array(simd, second) + code.norm,
            ];
            for (pair, doubled) in pairs.iter().zip(doubled.as_chunks().0) {
                let doubled = repeat(simd, doubled);
                for (sum, half) in sums.iter_mut().zip(&pair.0) {
                    *sum += i16x32::load_array_ref(simd, half).pairwise_dot_product(doubled);
                }
            }
            return sums;
        }
        let mut sums = [i32x16::splat(simd, 0); 2];
        for ((pair, lanes), mask) in pairs.iter().zip(lanes.as_chunks().0).zip(mask.as_chunks().0) {
            let (query, mask) = (repeat(simd, lanes), repeat(simd, mask));
            for (sum, half) in sums.iter_mut().zip(&pair.0) {
                let gap = i16x32::load_array_ref(simd, half) - query;
                *sum += pair_sums(self.distance, gap, mask);
            }
        }
        sums
    }
}

/// What each pair of lanes adds to a code sum. `mask` is -1 where a lane counts, else 0.
#[inline(always)]
pub fn pair_sums<S: Simd, V: SimdIntWiden<S, Element = i16>>(
    distance: Distance,
    gap: V,
    mask: V,
) -> V::Widened {
    match distance {
        Distance::Euclidean => gap.pairwise_dot_product(gap & mask),
        Distance::Manhattan => gap.abs().pairwise_dot_product(mask & 1),
    }
}

#[inline(always)]
fn repeat<S: Simd>(simd: S, pair: &[i16; 2]) -> i16x32<S> {
    let [[a, b], [c, d]] = [pair[0].to_ne_bytes(), pair[1].to_ne_bytes()];
    i32x16::splat(simd, i32::from_ne_bytes([a, b, c, d])).bitcast()
}
