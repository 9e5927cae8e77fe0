//! The code sums among a few points. It reads a copy of the codes in which each point's cells lie
//! together, since in a block each would be a miss of the cache.

use fearless_simd::{i16x32, i32x16, prelude::*};

use super::products::HALF_BLOCK;
use super::scorer::pair_sums;
use crate::distance::Distance;
use crate::error::Result;
use crate::isa::prefetch;

/// The points in a vector, and the cells that are transposed at once.
const GROUP: usize = HALF_BLOCK;
/// The points that share each load.
const AT_ONCE: usize = 4;

pub struct Pairwise {
    /// Point after point, and then zeros, so that a whole vector can be loaded at any point.
    cells: Vec<i32>,
    width: usize,
    distance: Distance,
}

impl Pairwise {
    pub fn new(lanes: usize, distance: Distance) -> Self {
        Self { cells: vec![0; GROUP], width: lanes.div_ceil(2), distance }
    }

    /// Adds points, each of so many lanes.
    pub fn extend(&mut self, codes: &[i16], lanes: usize) -> Result<()> {
        let (start, more) = (self.cells.len() - GROUP, codes.len() / lanes * self.width);
        self.cells.try_reserve(more)?;
        self.cells.resize(start + more + GROUP, 0);
        for (cells, code) in
            self.cells[start..].chunks_exact_mut(self.width).zip(codes.chunks_exact(lanes))
        {
            bytemuck::cast_slice_mut(cells)[..lanes].copy_from_slice(code);
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.cells[..])
    }

    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, point: u32) {
        prefetch(
            simd,
            &self.cells[point as usize * self.width..][..self.width.next_multiple_of(GROUP)],
        );
    }

    /// `take` gets the sums from one point to a group of 16, for the point's own group and each
    /// later one. The last group is padded. `groups` is room to work in.
    #[inline(always)]
    pub fn sums<S: Simd>(
        &self,
        simd: S,
        (count, point): (usize, impl Fn(usize) -> u32),
        groups: &mut Vec<i32x16<S>>,
        mut take: impl FnMut(usize, usize, i32x16<S>),
    ) {
        let (width, zero) = (self.width, i32x16::splat(simd, 0));
        groups.clear();
        for first in (0..count).step_by(GROUP) {
            for cell in (0..width).step_by(GROUP) {
                let mut square = [zero; GROUP];
                for (row, number) in square.iter_mut().zip(first..count) {
                    *row = i32x16::from_slice(
                        simd,
                        &self.cells[point(number) as usize * width + cell..][..GROUP],
                    );
                }
                groups.extend_from_slice(&transposed(square)[..GROUP.min(width - cell)]);
            }
        }
        let all = i16x32::splat(simd, -1);
        for first in (0..count).step_by(AT_ONCE) {
            let own = &groups[first / GROUP * width..][..width];
            for number in first / GROUP..count.div_ceil(GROUP) {
                let mut sums = [zero; AT_ONCE];
                for (others, own) in groups[number * width..][..width].iter().zip(own) {
                    let own = &own.as_slice().as_chunks::<AT_ONCE>().0[first % GROUP / AT_ONCE];
                    for (sum, &own) in sums.iter_mut().zip(own) {
                        let gap = others.bitcast::<i16x32<S>>()
                            - i32x16::splat(simd, own).bitcast::<i16x32<S>>();
                        *sum += pair_sums(self.distance, gap, all);
                    }
                }
                for (row, sums) in (first..).zip(sums) {
                    take(row, number, sums);
                }
            }
        }
    }
}

/// Four perfect shuffles.
#[inline(always)]
fn transposed<S: Simd>(mut square: [i32x16<S>; GROUP]) -> [i32x16<S>; GROUP] {
    for _ in 0..GROUP.ilog2() {
        let before = square;
        for row in 0..GROUP / 2 {
            square[2 * row] = before[row].zip_low(before[row + GROUP / 2]);
            square[2 * row + 1] = before[row].zip_high(before[row + GROUP / 2]);
        }
    }
    square
}
