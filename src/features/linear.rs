//! What linear fits share: the matrix that they start from, and the map that they end in.

use faer::{Mat, MatRef};

use super::{Coding, Column, Sample};
use crate::numeric::{Random, algebra, dot};
use crate::training::Query;

const MOST_FEATURES: usize = 160;

/// The sample's columns, coded and centred. If there are too many, their principal components
/// replace them.
pub struct Features<'a> {
    pub values: Mat<f64>,
    columns: &'a [Column],
    coding: Coding,
    means: Vec<f64>,
    /// From columns to components, unless they are the same.
    basis: Option<Mat<f64>>,
}

impl<'a> Features<'a> {
    pub fn new(sample: &'a Sample, coding: Coding) -> Self {
        let mut values = sample.values.clone();
        for (number, column) in sample.columns.iter().enumerate() {
            values
                .col_as_slice_mut(number)
                .iter_mut()
                .for_each(|value| *value = column.code(*value, coding));
        }
        let means = algebra::centre(&mut values, &sample.weights);
        let basis = (values.ncols() > MOST_FEATURES).then(|| {
            let mut random = Random::new(sample.seed);
            let start = Mat::from_fn(values.ncols(), MOST_FEATURES.min(values.nrows()), |_, _| {
                random.sign()
            });
            // Subspace iteration. Only the span matters, so two rounds come close enough.
            (0..2).fold(start, |basis, _| {
                (values.transpose() * (&values * basis)).qr().compute_thin_Q()
            })
        });
        if let Some(basis) = &basis {
            values = values * basis;
        }
        Self { values, columns: &sample.columns, coding, means, basis }
    }

    /// The map that takes any row to its features times `matrix`.
    pub fn map(&self, matrix: MatRef<f64>) -> LinearMap {
        let coefficients =
            self.basis.as_ref().map_or_else(|| matrix.to_owned(), |basis| basis * matrix);
        LinearMap {
            columns: self.columns.to_vec(),
            coding: self.coding,
            origin: (0..coefficients.ncols())
                .map(|axis| -dot(coefficients.col_as_slice(axis), &self.means))
                .collect(),
            coefficients: coefficients.row_iter().flat_map(|row| row.iter().copied()).collect(),
        }
    }
}

/// A matrix applied to the coded columns of a row.
pub struct LinearMap {
    pub columns: Vec<Column>,
    pub coding: Coding,
    /// For each column, what it adds to each output.
    pub coefficients: Vec<f64>,
    pub origin: Vec<f64>,
}

impl LinearMap {
    pub fn outputs(&self) -> usize {
        self.origin.len()
    }

    /// Plain loops, because a matrix product may round a row by its place in the batch.
    #[inline(always)]
    pub fn apply(&self, query: Query, outputs: &mut [f64]) {
        outputs[..self.outputs()].copy_from_slice(&self.origin);
        for (column, coefficients) in
            self.columns.iter().zip(self.coefficients.chunks_exact(self.outputs().max(1)))
        {
            let value = column.code(column.read(query), self.coding);
            if value != 0.0 {
                outputs
                    .iter_mut()
                    .zip(coefficients)
                    .for_each(|(output, coefficient)| *output += value * coefficient);
            }
        }
    }
}
