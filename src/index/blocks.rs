//! The rows' codes in blocks of 32, laid out for the integer dot-product instructions.

use fearless_simd::{i16x32, i32x16, prelude::*};

use super::sketch::{self, Code};
use crate::scaled::BLOCK;
use crate::{Distance, Result};

/// Up to this many pairs of lanes, subtracting costs less than fetching the rows' norms.
const FEW_PAIRS: usize = 2;

/// Two lanes of a block's rows, interleaved: row 0's pair, row 1's pair, and so on.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Pair([[i16; BLOCK]; 2]);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Norms([[i32; BLOCK / 2]; 2]);

/// The code sums from one query to one block.
pub type CodeSums<S> = [i32x16<S>; 2];

/// A row's place is its block's number times 32, plus its position in the block.
pub struct Blocks {
    distance: Distance,
    pairs_per_block: usize,
    pairs: Vec<Pair>,
    norms: Vec<Norms>,
    rows: Vec<[u32; BLOCK]>,
    /// The number of rows in each block.
    filled: Vec<u8>,
    sealed: bool,
}

impl Blocks {
    pub fn new(distance: Distance, lanes: usize, rows: usize) -> Result<Self> {
        let mut blocks = Self {
            distance,
            pairs_per_block: lanes.div_ceil(2),
            pairs: Vec::new(),
            norms: Vec::new(),
            rows: Vec::new(),
            filled: Vec::new(),
            sealed: true,
        };
        blocks.reserve(rows.div_ceil(BLOCK))?;
        Ok(blocks)
    }

    fn reserve(&mut self, blocks: usize) -> Result<()> {
        self.pairs.try_reserve(blocks * self.pairs_per_block)?;
        self.norms.try_reserve(blocks)?;
        self.rows.try_reserve(blocks)?;
        Ok(self.filled.try_reserve(blocks)?)
    }

    pub fn len(&self) -> usize {
        self.filled.len()
    }

    /// Makes the next row start a new block.
    pub fn seal(&mut self) {
        self.sealed = true;
    }

    pub fn push(&mut self, row: u32, code: &[i16]) -> Result<()> {
        if self.sealed {
            self.reserve(1)?;
            self.pairs.resize(self.pairs.len() + self.pairs_per_block, Pair([[0; BLOCK]; 2]));
            self.norms.push(Norms([[0; BLOCK / 2]; 2]));
            self.rows.push([0; BLOCK]);
            self.filled.push(0);
        }
        let block = self.len() - 1;
        let position = self.filled(block);
        self.rows[block][position] = row;
        self.norms[block].0.as_flattened_mut()[position] = sketch::norm(code);
        let pairs = &mut self.pairs[block * self.pairs_per_block..];
        for (pair, lanes) in pairs.iter_mut().zip(code.as_chunks::<2>().0) {
            pair.0.as_flattened_mut()[2 * position..][..2].copy_from_slice(lanes);
        }
        self.filled[block] += 1;
        self.sealed = position + 1 == BLOCK;
        Ok(())
    }

    #[inline(always)]
    pub fn filled(&self, block: usize) -> usize {
        self.filled[block].into()
    }

    #[inline]
    pub fn row_at(&self, place: u32) -> u32 {
        self.rows.as_flattened()[place as usize]
    }

    /// For each lane in turn, its values in the block's rows.
    pub fn lanes(&self, block: usize) -> impl Iterator<Item = impl Iterator<Item = i16> + Clone> {
        let pairs = &self.pairs[block * self.pairs_per_block..][..self.pairs_per_block];
        pairs.iter().flat_map(move |pair| {
            let rows = &pair.0.as_flattened().as_chunks::<2>().0[..self.filled(block)];
            [0, 1].map(|side| rows.iter().map(move |lanes| lanes[side]))
        })
    }

    #[inline(always)]
    pub fn scorer<'a>(&'a self, code: &'a Code) -> Scorer<'a> {
        let [lanes, doubled, mask] =
            code.parts().map(|all| &all.as_chunks().0[..self.pairs_per_block]);
        let by_norms =
            self.distance == Distance::Euclidean && !code.has_gaps && lanes.len() > FEW_PAIRS;
        Scorer {
            distance: self.distance,
            pairs: &self.pairs,
            norms: &self.norms,
            query: if by_norms { doubled } else { lanes },
            norm: by_norms.then_some(code.norm),
            mask,
        }
    }
}

/// One query against the blocks, with everything that a loop over blocks can keep in registers.
#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    distance: Distance,
    pairs: &'a [Pair],
    norms: &'a [Norms],
    query: &'a [[i16; 2]],
    norm: Option<i32>,
    mask: &'a [[i16; 2]],
}

impl Scorer<'_> {
    /// The hot loop of every dense search. Sums past a block's last row mean nothing.
    #[inline(always)]
    pub fn sums<S: Simd>(self, simd: S, block: usize) -> CodeSums<S> {
        let pairs =
            self.pairs[block * self.query.len()..][..self.query.len()].iter().zip(self.query);
        if let Some(norm) = self.norm {
            // |x - q|² = |x|² + |q|² - 2 x·q is exact in integers, and saves the subtraction.
            let [first, second] = &self.norms[block].0;
            let mut sums =
                [i32x16::load_array_ref(simd, first), i32x16::load_array_ref(simd, second)];
            for (pair, &doubled) in pairs {
                let doubled = repeat(simd, doubled);
                for (sum, half) in sums.iter_mut().zip(&pair.0) {
                    *sum += i16x32::load_array_ref(simd, half).pairwise_dot_product(doubled);
                }
            }
            return [sums[0] + norm, sums[1] + norm];
        }
        let mut sums = [i32x16::splat(simd, 0); 2];
        for ((pair, &query), &mask) in pairs.zip(self.mask) {
            let (query, mask) = (repeat(simd, query), repeat(simd, mask));
            for (sum, half) in sums.iter_mut().zip(&pair.0) {
                *sum += pair_sums(self.distance, i16x32::load_array_ref(simd, half) - query, mask);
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
fn repeat<S: Simd>(simd: S, pair: [i16; 2]) -> i16x32<S> {
    i32x16::splat(simd, bytemuck::cast::<_, i32>(pair)).bitcast()
}
