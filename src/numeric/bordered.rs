//! The Cholesky factor of a small kernel matrix, of which each query needs one for each member.
//!
//! A library's routine is made for large matrices, and spends most of its time on such small ones
//! outside the arithmetic. Here the right-hand sides are further rows below the matrix, so the same
//! loop that factorises also substitutes forward.

use fearless_simd::{f32x16, f64x8, prelude::*};

use super::Covariance;
use crate::isa::has_wide_registers;

/// The right-hand sides.
pub const SIDES: usize = 3;
/// The matrix is padded with the identity to a multiple of this many columns.
const PANEL: usize = 8;
/// The distances that arrive at once.
const GROUP: usize = 16;

/// A vector of `f32` or of `f64`.
pub trait Reals<S: Simd>: SimdFloat<S, Element: Into<f64>> {
    fn narrow(value: f64) -> Self::Element;
    fn inverse_root(value: Self::Element) -> Self::Element;
    /// `self * factor + sum`. In `f32` it rounds once on any processor, since a difference would show.
    fn fused(self, factor: Self, sum: Self) -> Self;
    /// Writes the kernel of some distances, times `scale`, to the first one or two of `cells`.
    fn kernel(covariance: Covariance, distances: f32x16<S>, scale: f64, cells: &mut [Self]);
}

impl<S: Simd> Reals<S> for f32x16<S> {
    #[inline(always)]
    fn narrow(value: f64) -> f32 {
        value as f32
    }

    #[inline(always)]
    fn inverse_root(value: f32) -> f32 {
        value.sqrt() * value.recip()
    }

    #[inline(always)]
    fn fused(self, factor: Self, sum: Self) -> Self {
        self.mul_add_precise(factor, sum)
    }

    #[inline(always)]
    fn kernel(covariance: Covariance, distances: Self, scale: f64, cells: &mut [Self]) {
        cells[0] = covariance.of(distances * scale as f32);
    }
}

impl<S: Simd> Reals<S> for f64x8<S> {
    #[inline(always)]
    fn narrow(value: f64) -> f64 {
        value
    }

    #[inline(always)]
    fn inverse_root(value: f64) -> f64 {
        value.sqrt() * value.recip()
    }

    #[inline(always)]
    fn fused(self, factor: Self, sum: Self) -> Self {
        self.mul_add(factor, sum)
    }

    #[inline(always)]
    fn kernel(covariance: Covariance, distances: f32x16<S>, scale: f64, cells: &mut [Self]) {
        let (low, high) = distances.widen();
        let mut values = [(low * scale).to_array(), (high * scale).to_array()];
        covariance.apply(distances.simd, &mut values);
        for (cell, values) in cells.iter_mut().zip(values) {
            *cell = Self::load_array(distances.simd, values);
        }
    }
}

/// The lower triangle, column by column. Its memory serves one matrix after another.
pub struct Bordered<S: Simd, V> {
    simd: S,
    cells: Vec<V>,
    count: usize,
    /// The vectors in a column.
    height: usize,
}

impl<S: Simd, V: Reals<S>> Bordered<S, V> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, cells: Vec::new(), count: 0, height: 0 }
    }

    /// Makes room for a matrix of so many rows. [`Self::set_kernel`] must then write all of it.
    #[inline(always)]
    pub fn resize(&mut self, count: usize) {
        self.count = count;
        self.height = (self.padded() + SIDES).next_multiple_of(GROUP) / V::LEN;
        let needed = self.cells.len().max(self.padded() * self.height);
        self.cells.resize(needed, self.zero());
    }

    /// Takes the distances from one point to a group of sixteen.
    #[inline(always)]
    pub fn set_kernel(
        &mut self,
        (point, group): (usize, usize),
        distances: f32x16<S>,
        (covariance, scale): (Covariance, f64),
    ) {
        let cells = &mut self.cells[point * self.height + group * GROUP / V::LEN..];
        V::kernel(covariance, distances, scale, cells);
    }

    /// Adds to a column's diagonal, and puts that row's right-hand sides below it.
    #[inline(always)]
    pub fn complete(&mut self, column: usize, ridge: f64, sides: [f64; SIDES]) {
        let (count, padded, zero) = (self.count, self.padded(), self.zero());
        let cells = &mut self.cells[column * self.height..][..self.height];
        let first = count / V::LEN;
        cells[first] = Self::rows_from(self.simd, count % V::LEN).select(zero, cells[first]);
        cells[first + 1..].fill(zero);
        cells[column / V::LEN][column % V::LEN] = V::narrow(1.0 + ridge);
        for (side, value) in sides.into_iter().enumerate() {
            cells[padded / V::LEN][padded % V::LEN + side] = V::narrow(value);
        }
    }

    /// False if rounding has left the matrix indefinite.
    #[inline(always)]
    pub fn factorise(&mut self) -> bool {
        for column in self.count..self.padded() {
            let zero = self.zero();
            let cells = &mut self.cells[column * self.height..][..self.height];
            cells.fill(zero);
            cells[column / V::LEN][column % V::LEN] = V::narrow(1.0);
        }
        // As many columns at a time as have their sums in registers.
        if has_wide_registers(self.simd.level()) {
            self.by_panels::<8>()
        } else {
            self.by_panels::<4>()
        }
    }

    /// Left-looking: each panel of columns first takes in all those before it.
    #[inline(always)]
    fn by_panels<const WIDTH: usize>(&mut self) -> bool {
        let (simd, height, zero) = (self.simd, self.height, self.zero());
        for first in (0..self.padded()).step_by(WIDTH) {
            let (top, lane) = (first / V::LEN, first % V::LEN);
            let (done, panel) = self.cells.split_at_mut(first * height);
            let (mut inverses, mut corner) = ([V::narrow(0.0); WIDTH], [zero; WIDTH]);
            for vector in top..height {
                let mut sums = [zero; WIDTH];
                for (column, sum) in sums.iter_mut().enumerate() {
                    *sum = panel[column * height + vector];
                }
                for earlier in done.chunks_exact(height) {
                    let (own, factors) =
                        (-earlier[vector], &earlier[top].as_slice()[lane..][..WIDTH]);
                    for (sum, &factor) in sums.iter_mut().zip(factors) {
                        *sum = own.fused(V::splat(simd, factor), *sum);
                    }
                }
                for column in 0..WIDTH {
                    if vector == top {
                        corner[column] =
                            Self::rows_from(simd, lane + column).select(sums[column], zero);
                        let pivot: f64 = corner[column][lane + column].into();
                        if pivot.is_nan() || pivot <= 0.0 {
                            return false;
                        }
                        inverses[column] = V::inverse_root(corner[column][lane + column]);
                        sums[column] = corner[column];
                    }
                    let own = sums[column] * inverses[column];
                    panel[column * height + vector] = own;
                    for later in column + 1..WIDTH {
                        let factor =
                            V::splat(simd, corner[column][lane + later]) * inverses[column];
                        sums[later] = (-own).fused(factor, sums[later]);
                    }
                }
            }
        }
        true
    }

    /// One row of the right-hand sides, times the factor's inverse.
    #[inline(always)]
    pub fn halfway(&self, row: usize) -> [f64; SIDES] {
        let sides = &self.cells[row * self.height + self.padded() / V::LEN].as_slice()
            [self.padded() % V::LEN..];
        [sides[0].into(), sides[1].into(), sides[2].into()]
    }

    /// The solutions for the first two right-hand sides.
    #[inline(always)]
    pub fn solutions(&self) -> [Vec<f64>; 2] {
        let (simd, zero, vectors) = (self.simd, self.zero(), self.count.div_ceil(V::LEN));
        let (mut found, mut known) =
            ([vec![0.0; self.count], vec![0.0; self.count]], vec![[zero; 2]; vectors]);
        for row in (0..self.count).rev() {
            let (top, column) = (row / V::LEN, &self.cells[row * self.height..]);
            let mut sums = [zero; 2];
            for (cell, known) in column[top..vectors].iter().zip(&known[top..]).rev() {
                sums = [cell.fused(known[0], sums[0]), cell.fused(known[1], sums[1])];
            }
            let (halfway, inverse) = (self.halfway(row), 1.0 / column[top][row % V::LEN].into());
            let own =
                Self::positions(simd).simd_eq(V::splat(simd, V::narrow((row % V::LEN) as f64)));
            for side in 0..2 {
                found[side][row] = (halfway[side] - sums[side].reduce_sum().into()) * inverse;
                known[top][side] =
                    own.select(V::splat(simd, V::narrow(found[side][row])), known[top][side]);
            }
        }
        found
    }

    #[inline(always)]
    fn padded(&self) -> usize {
        self.count.next_multiple_of(PANEL)
    }

    #[inline(always)]
    fn zero(&self) -> V {
        V::splat(self.simd, V::narrow(0.0))
    }

    #[inline(always)]
    fn positions(simd: S) -> V {
        V::from_fn(
            simd,
            #[inline(always)]
            |lane| V::narrow(lane as f64),
        )
    }

    #[inline(always)]
    fn rows_from(simd: S, lane: usize) -> V::Mask {
        Self::positions(simd).simd_ge(V::splat(simd, V::narrow(lane as f64)))
    }
}
