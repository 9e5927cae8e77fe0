//! A number for each pair of some points: their distances, or a kernel of those.

use faer::MatMut;
use fearless_simd::{Level, dispatch};

use super::Covariance;

/// The numbers in one vector.
pub const LANES: usize = 8;

/// The lower triangle of a matrix, whose columns are padded to whole vectors.
#[derive(Clone)]
pub struct Pairs {
    cells: Vec<f64>,
    count: usize,
    stride: usize,
    level: Level,
}

impl Pairs {
    pub fn zeros(count: usize, level: Level) -> Self {
        // Columns a power of two apart would all fall into the same few cache sets.
        let stride = count.next_multiple_of(LANES) | LANES;
        Self { cells: vec![0.0; stride * stride], count, stride, level }
    }

    /// The pairs of one point with all others, in vectors.
    #[inline(always)]
    pub fn column(&self, point: usize) -> &[[f64; LANES]] {
        self.cells[point * self.stride..][..self.stride].as_chunks().0
    }

    #[inline(always)]
    pub fn column_mut(&mut self, point: usize) -> &mut [[f64; LANES]] {
        self.cells[point * self.stride..][..self.stride].as_chunks_mut().0
    }

    /// The pairs of a point with all later ones.
    pub fn below(&self, point: usize) -> &[f64] {
        &self.column(point).as_flattened()[point + 1..self.count]
    }

    pub fn matrix(&mut self) -> MatMut<'_, f64> {
        let padded = MatMut::from_column_major_slice_mut(&mut self.cells, self.stride, self.stride);
        padded.submatrix_mut(0, 0, self.count, self.count)
    }

    /// Turns distances into their kernel.
    pub fn into_kernel(mut self, covariance: Covariance) -> Self {
        let vectors = self.count.div_ceil(LANES);
        dispatch!(self.level, simd => for point in 0..self.count {
            covariance.apply(simd, &mut self.column_mut(point)[point / LANES..vectors]);
        });
        self
    }
}
