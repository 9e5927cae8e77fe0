//! Dot products of several queries with a block of codes: the hot loop of every dense search.
//!
//! Both distances have the form `norm(x) + norm(q) - 2 product(x, q)`, which is exact in integers.
//! Under the Euclidean one, a norm is a sum of squares. Under Manhattan it is a plain sum, and the
//! lesser of two lanes takes the place of their product.
//!
//! A *cell* is four bytes of a code, which the processor multiplies and adds up in one step. Each
//! load of a block's cells serves all the queries, whose sums stay in registers.

use std::ops::Range;

use fearless_simd::{Level, i8x64, i16x32, i32x16, prelude::*, u8x64};

use crate::distance::Distance;
use crate::isa::has_wide_registers;
use crate::scaled::BLOCK;

/// The rows whose sums fill one vector.
pub const HALF_BLOCK: usize = BLOCK / 2;

/// Two lanes of 16 bits, or four of 8.
pub type Cell = [u8; 4];

/// One cell of each of a block's rows.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Column(pub [[Cell; HALF_BLOCK]; 2]);

impl Column {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, half: usize) -> u8x64<S> {
        u8x64::from_slice(simd, self.0[half].as_flattened())
    }
}

/// A number for each row of a block.
pub type PerRow<S> = [i32x16<S>; 2];

/// The size of a lane. Bytes are multiplied twice as fast as words, but rule out fewer rows.
#[derive(Clone, Copy, PartialEq)]
pub enum Precision {
    Words,
    /// Lanes run from `-bias` to `bias - 1`. The instructions take one unsigned factor, so a row's
    /// are stored with `bias` added. Only Euclidean codes come as bytes.
    Bytes {
        bias: i16,
    },
}

impl Precision {
    /// `None` where the processor multiplies bytes no faster than words. Without AVX-512, four
    /// products must add up within 16 bits, which leaves 7 for a lane.
    pub fn bytes(level: Level) -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        level.as_avx2()?;
        Some(Self::Bytes { bias: if has_wide_registers(level) { 128 } else { 64 } })
    }

    pub fn bias(self) -> i16 {
        if let Self::Bytes { bias } = self { bias } else { 0 }
    }

    /// The cells of a code with so many lanes. Cells of bytes come in twos.
    pub fn cells(self, lanes: usize) -> usize {
        match self {
            Self::Words => lanes.div_ceil(2),
            Self::Bytes { .. } => 2 * lanes.div_ceil(8),
        }
    }

    /// Packs padded lanes into cells, with `bias` added to each byte.
    #[inline(always)]
    pub fn pack<'a>(self, lanes: &[i16], bias: i16, cells: impl Iterator<Item = &'a mut Cell>) {
        if self == Self::Words {
            cells.zip(bytemuck::cast_slice(lanes)).for_each(|(cell, pair)| *cell = *pair);
        } else {
            for (cell, &[a, b, c, d]) in cells.zip(lanes.as_chunks().0) {
                // In this order, the low bytes of its two words are one pair of lanes.
                *cell = [a, c, b, d].map(|lane| (lane + bias) as u8);
            }
        }
    }
}

#[inline(always)]
pub fn norm(distance: Distance, lanes: &[i16]) -> i32 {
    let lanes = lanes.iter().map(|&lane| i32::from(lane));
    match distance {
        Distance::Euclidean => lanes.map(|lane| lane * lane).sum(),
        Distance::Manhattan => lanes.sum(),
    }
}

#[inline(always)]
pub fn repeat<S: Simd>(simd: S, cell: Cell) -> i32x16<S> {
    i32x16::splat(simd, i32::from_ne_bytes(cell))
}

/// For each of `N` queries, `start` plus its dot product with each row of a block. `queries` holds
/// their first cells, then their second cells, and so on.
#[inline(always)]
pub fn multiply<S: Simd, const N: usize>(
    simd: S,
    kind: (Distance, Precision),
    (block, queries): (&[Column], &[[Cell; N]]),
    start: PerRow<S>,
) -> [PerRow<S>; N] {
    let mut sums = [start; N];
    if N == 1 || has_wide_registers(simd.level()) {
        add_products(simd, kind, (block, queries), 0..2, &mut sums);
    } else {
        add_products(simd, kind, (block, queries), 0..1, &mut sums);
        add_products(simd, kind, (block, queries), 1..2, &mut sums);
    }
    sums
}

#[inline(always)]
fn add_products<S: Simd, const N: usize>(
    simd: S,
    kind: (Distance, Precision),
    (block, queries): (&[Column], &[[Cell; N]]),
    halves: Range<usize>,
    sums: &mut [PerRow<S>; N],
) {
    // One loop for each kind keeps branches out of it.
    macro_rules! add_words {
        (|$rows:ident, $query:ident| $product:expr) => {
            for (column, cells) in block.iter().zip(queries) {
                for (sums, &cell) in sums.iter_mut().zip(cells) {
                    let $query: i16x32<S> = repeat(simd, cell).bitcast();
                    for half in halves.clone() {
                        let $rows: i16x32<S> = column.load(simd, half).bitcast();
                        sums[half] += $product;
                    }
                }
            }
        };
    }
    match kind {
        (Distance::Manhattan, _) => {
            add_words!(|rows, query| rows.min(query).pairwise_dot_product(1))
        }
        (_, Precision::Words) => add_words!(|rows, query| rows.pairwise_dot_product(query)),
        (_, Precision::Bytes { .. }) => add_bytes(simd, (block, queries), halves, sums),
    }
}

#[inline(always)]
fn add_bytes<S: Simd, const N: usize>(
    simd: S,
    (block, queries): (&[Column], &[[Cell; N]]),
    halves: Range<usize>,
    sums: &mut [PerRow<S>; N],
) {
    for ([left, right], [first, second]) in block.as_chunks().0.iter().zip(queries.as_chunks().0) {
        for (query, sums) in sums.iter_mut().enumerate() {
            let cells =
                [repeat(simd, first[query]).bitcast(), repeat(simd, second[query]).bitcast()];
            for half in halves.clone() {
                let rows = [left.load(simd, half), right.load(simd, half)];
                sums[half] = add_byte_products(simd, sums[half], rows, cells);
            }
        }
    }
}

/// Adds the products of two cells to each row's sum.
#[inline(always)]
fn add_byte_products<S: Simd>(
    simd: S,
    sums: i32x16<S>,
    rows: [u8x64<S>; 2],
    query: [i8x64<S>; 2],
) -> i32x16<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        let sums = x86::fused(avx512, sums.to_array(), rows[0].to_array(), query[0].to_array());
        return x86::fused(avx512, sums, rows[1].to_array(), query[1].to_array()).simd_into(simd);
    }
    let products = byte_pairs(simd, rows[0], query[0]) + byte_pairs(simd, rows[1], query[1]);
    sums + products.pairwise_dot_product(i16x32::splat(simd, 1))
}

/// The sums of neighbouring products. The rows' bytes are below 128.
#[inline(always)]
fn byte_pairs<S: Simd>(simd: S, rows: u8x64<S>, query: i8x64<S>) -> i16x32<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return x86::pairs(avx2, rows.to_array(), query.to_array()).simd_into(simd);
    }
    query.pairwise_dot_product(i8x64::load_array(simd, bytemuck::cast(rows.to_array())))
}

/// `fearless_simd` has no product of unsigned and signed bytes.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m256i, _mm256_maddubs_epi16, _mm512_dpbusd_epi32};

    use bytemuck::cast;

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn fused(
            avx512: Avx512,
            sums: [i32; 16],
            rows: [u8; 64],
            query: [i8; 64],
        ) -> [i32; 16] {
            cast(_mm512_dpbusd_epi32(cast(sums), cast(rows), cast(query)))
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn pairs(avx2: Avx2, rows: [u8; 64], query: [i8; 64]) -> [i16; 32] {
            let (rows, query): ([__m256i; 2], [__m256i; 2]) = (cast(rows), cast(query));
            cast([_mm256_maddubs_epi16(rows[0], query[0]), _mm256_maddubs_epi16(rows[1], query[1])])
        }
    );
}
