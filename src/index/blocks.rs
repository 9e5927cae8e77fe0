//! The rows' codes in blocks of 32, laid out for the integer dot-product instructions.

use fearless_simd::{i16x32, i32x16, prelude::*};

use super::sketch::{self, Code};
use crate::scaled::BLOCK;
use crate::{Distance, Result};

/// The rows whose sums fill one vector.
pub const HALF_BLOCK: usize = BLOCK / 2;
/// Up to this many pairs of lanes, subtracting costs less than fetching the rows' norms.
const FEW_PAIRS: usize = 2;

/// Two lanes of a block's rows, interleaved: row 0's pair, row 1's pair, and so on.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Pair([[i16; BLOCK]; 2]);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Norms([[i32; HALF_BLOCK]; 2]);

/// The code sums from one query to one block.
pub type CodeSums<S> = [i32x16<S>; 2];

/// A row's place is its block's number times 32, plus its position in the block.
pub struct Blocks {
    pub distance: Distance,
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

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pairs[..]) + size_of_val(&self.norms[..]) + size_of_val(&self.rows[..])
    }

    /// The lanes of a code, padding included.
    pub fn padded_lanes(&self) -> usize {
        sketch::padded(2 * self.pairs_per_block)
    }

    /// Makes the next row start a new block.
    pub fn seal(&mut self) {
        self.sealed = true;
    }

    pub fn push(&mut self, row: u32, code: &[i16]) -> Result<()> {
        if self.sealed {
            self.reserve(1)?;
            self.pairs.resize(self.pairs.len() + self.pairs_per_block, Pair([[0; BLOCK]; 2]));
            self.norms.push(Norms([[0; HALF_BLOCK]; 2]));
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

    /// Lists a block's rows whose sum is at most `limit`, as sum and place in the high and low
    /// half of an entry, and tells `note` each sum.
    #[inline(always)]
    pub fn list_within<S: Simd>(
        &self,
        [low, high]: CodeSums<S>,
        block: usize,
        limit: i32,
        list: &mut Vec<u64>,
        mut note: impl FnMut(i32),
    ) -> Result<()> {
        let mut within =
            low.simd_le(limit).to_bitmask() | high.simd_le(limit).to_bitmask() << HALF_BLOCK;
        within &= (1 << self.filled(block)) - 1;
        let sums = [low.to_array(), high.to_array()];
        list.try_reserve(BLOCK)?;
        while within != 0 {
            let position = within.trailing_zeros() as usize % BLOCK;
            within &= within - 1;
            let sum = sums.as_flattened()[position];
            note(sum);
            list.push((sum as u64) << 32 | (block * BLOCK + position) as u64);
        }
        Ok(())
    }

    /// The code sums among the rows at some places. `take` gets those from one of them to a group
    /// of 16, for its own group and the later ones. The last group is padded.
    #[inline(always)]
    pub fn sums_among<S: Simd>(
        &self,
        simd: S,
        places: impl ExactSizeIterator<Item = u32>,
        mut take: impl FnMut(usize, usize, i32x16<S>),
    ) {
        /// The rows that share each load.
        const AT_ONCE: usize = 4;
        let (count, width) = (places.len(), self.pairs_per_block);
        let mut groups = vec![[[0; 2]; HALF_BLOCK]; count.div_ceil(HALF_BLOCK) * width];
        for (row, place) in places.enumerate() {
            let (block, position) = (place as usize / BLOCK, place as usize % BLOCK);
            let pairs = &self.pairs[block * width..][..width];
            for (copy, pair) in groups[row / HALF_BLOCK * width..].iter_mut().zip(pairs) {
                copy[row % HALF_BLOCK] = pair.0.as_flattened().as_chunks().0[position];
            }
        }
        let all = i16x32::splat(simd, -1);
        for first in (0..count).step_by(AT_ONCE) {
            let own = &groups[first / HALF_BLOCK * width..][..width];
            for (number, group) in groups.chunks_exact(width).enumerate().skip(first / HALF_BLOCK) {
                let mut sums = [i32x16::splat(simd, 0); AT_ONCE];
                for (others, own) in group.iter().zip(own) {
                    let others = i16x32::from_slice(simd, others.as_flattened());
                    for (sum, &own) in sums
                        .iter_mut()
                        .zip(&own.as_chunks::<AT_ONCE>().0[first % HALF_BLOCK / AT_ONCE])
                    {
                        *sum += pair_sums(self.distance, others - repeat(simd, own), all);
                    }
                }
                for (row, sums) in (first..).zip(sums) {
                    take(row, number, sums);
                }
            }
        }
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

/// One query's search, to which a scan or a tree feeds blocks. Implementations are
/// `#[inline(always)]`, so that they compile for the caller's instructions.
pub trait Screen<'a> {
    fn code(&self) -> &'a Code;

    fn scorer(&self) -> Scorer<'a>;

    /// Rows with a greater code sum are passed over. It is negative once the search is over.
    fn limit(&self) -> i32;

    /// Takes a block in which some sum is within the limit.
    fn admit<S: Simd>(&mut self, simd: S, sums: CodeSums<S>, block: usize) -> Result<()>;

    /// `scorer` is this search's own, made once outside the caller's loop.
    #[inline(always)]
    fn screen<S: Simd>(&mut self, simd: S, scorer: Scorer, block: usize) -> Result<()> {
        let sums = scorer.sums(simd, block);
        if sums[0].min(sums[1]).simd_gt(self.limit()).all_true() {
            return Ok(());
        }
        self.admit(simd, sums, block)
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

/// Keeps the listed rows whose sum is at most `limit`. `Vec::retain` would branch on each entry,
/// and mispredict half of them.
pub fn drop_beyond(list: &mut Vec<u64>, limit: i32) {
    let mut kept = 0;
    for index in 0..list.len() {
        let entry = list[index];
        list[kept] = entry;
        kept += usize::from((entry >> 32) as i32 <= limit);
    }
    list.truncate(kept);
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
