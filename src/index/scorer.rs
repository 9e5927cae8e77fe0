//! Code sums from queries to a block's rows: the distance between codes, before any root is taken.

use fearless_simd::{i16x32, i32x16, prelude::*, u16x32};

use super::blocks::Blocks;
use super::code::Code;
use super::products::{self, Cell, Column, PerRow, Precision, repeat};
use crate::distance::Distance;
use crate::error::Result;
use crate::memory;

/// With up to this many cells, a single query is faster by differences than by products and norms.
const FEW_CELLS: usize = 2;

/// `product(x, q) - norm(x) / 2` for each query and row: the greater, the nearer.
#[inline(always)]
fn closeness<S: Simd, const N: usize>(
    simd: S,
    precision: Precision,
    (blocks, block): (&Blocks, usize),
    queries: &[[Cell; N]],
) -> [PerRow<S>; N] {
    let [low, high] = blocks.norms(simd, block);
    products::multiply(
        simd,
        (blocks.distance, precision),
        (blocks.columns(block), queries),
        [-(low >> 1), -(high >> 1)],
    )
}

/// Turns a closeness into the code sum. `own` is the part that depends on the query alone.
#[inline(always)]
fn sums_of<S: Simd>([low, high]: PerRow<S>, norms: PerRow<S>, own: i32) -> PerRow<S> {
    [(norms[0] & 1) + own - low - low, (norms[1] & 1) + own - high - high]
}

/// One query against the blocks, with everything that a loop over blocks can keep in registers.
#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    blocks: &'a Blocks,
    pairs: &'a [Cell],
    mask: &'a [Cell],
    /// Set where products are quicker than differences.
    norm: Option<i32>,
}

impl<'a> Scorer<'a> {
    #[inline(always)]
    pub fn new(blocks: &'a Blocks, code: &'a Code) -> Self {
        let by_products =
            !code.has_gaps && blocks.precision == Precision::Words && blocks.cells > FEW_CELLS;
        let [pairs, mask] = [code.lanes(), code.mask()].map(bytemuck::cast_slice);
        Self {
            blocks,
            pairs,
            mask,
            norm: by_products.then(|| products::norm(blocks.distance, code.lanes())),
        }
    }

    /// Sums past a block's last row mean nothing.
    #[inline(always)]
    pub fn sums<S: Simd>(self, simd: S, block: usize) -> PerRow<S> {
        let Self { blocks, pairs, mask, .. } = self;
        if let Some(norm) = self.norm {
            let [close] = closeness(simd, Precision::Words, (blocks, block), pairs.as_chunks().0);
            return sums_of(close, blocks.norms(simd, block), norm);
        }
        let (columns, mut sums) = (blocks.columns(block), [i32x16::splat(simd, 0); 2]);
        if let Precision::Bytes { bias } = blocks.precision {
            let query = pairs.as_chunks::<2>().0.iter().zip(mask.as_chunks::<2>().0);
            for (column, (pairs, mask)) in columns.iter().zip(query) {
                self.add(&mut sums, widened(simd, column, 0, bias), pairs[0], mask[0]);
                self.add(&mut sums, widened(simd, column, 8, bias), pairs[1], mask[1]);
            }
        } else {
            for ((column, &pair), &mask) in columns.iter().zip(pairs).zip(mask) {
                let rows = [column.load(simd, 0).bitcast(), column.load(simd, 1).bitcast()];
                self.add(&mut sums, rows, pair, mask);
            }
        }
        sums
    }

    #[inline(always)]
    fn add<S: Simd>(self, sums: &mut PerRow<S>, rows: [i16x32<S>; 2], pair: Cell, mask: Cell) {
        let simd = rows[0].simd;
        let (pair, mask): (i16x32<S>, _) =
            (repeat(simd, pair).bitcast(), repeat(simd, mask).bitcast());
        for (sum, rows) in sums.iter_mut().zip(rows) {
            *sum += pair_sums(self.blocks.distance, rows - pair, mask);
        }
    }
}

/// The low or the high byte of each word of a column, as the lane that it stands for.
#[inline(always)]
fn widened<S: Simd>(simd: S, column: &Column, shift: u32, bias: i16) -> [i16x32<S>; 2] {
    let [low, high]: [u16x32<S>; 2] =
        [column.load(simd, 0).bitcast(), column.load(simd, 1).bitcast()];
    [((low >> shift) & 0xFF).cast_signed() - bias, ((high >> shift) & 0xFF).cast_signed() - bias]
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

/// Up to `N` queries without gaps, which share each load of a block.
pub struct Panel<const N: usize> {
    cells: Vec<[Cell; N]>,
    /// The part of each query's code sums that no row changes.
    own: [i32; N],
}

impl<const N: usize> Panel<N> {
    pub fn new<'a>(blocks: &Blocks, codes: impl Iterator<Item = &'a Code>) -> Result<Self> {
        let mut panel = Self { cells: memory::filled([[0; 4]; N], blocks.cells)?, own: [0; N] };
        let bias = i32::from(blocks.precision.bias());
        for (query, code) in codes.enumerate() {
            let cells = panel.cells.iter_mut().map(|cells| &mut cells[query]);
            blocks.precision.pack(code.lanes(), 0, cells);
            let total: i32 = code.lanes().iter().map(|&lane| i32::from(lane)).sum();
            panel.own[query] = products::norm(blocks.distance, code.lanes()) + 2 * bias * total;
        }
        Ok(panel)
    }

    /// A row whose code sum is within `limit` is at least this close.
    #[inline(always)]
    pub fn least_closeness(&self, query: usize, limit: i32) -> i32 {
        ((i64::from(self.own[query]) - i64::from(limit)) >> 1) as i32
    }

    #[inline(always)]
    pub fn closeness<S: Simd>(&self, simd: S, blocks: &Blocks, block: usize) -> [PerRow<S>; N] {
        closeness(simd, blocks.precision, (blocks, block), &self.cells)
    }

    #[inline(always)]
    pub fn sums<S: Simd>(&self, query: usize, close: PerRow<S>, norms: PerRow<S>) -> PerRow<S> {
        sums_of(close, norms, self.own[query])
    }
}
