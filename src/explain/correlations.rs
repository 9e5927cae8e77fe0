//! The second sign of an unusual row: a number that is not what its other values make one expect.

use faer::{Col, Mat};

use super::novelty::Sign;
use crate::features::{Coding, Column, Sample};
use crate::numeric::algebra::{self, Cholesky};
use crate::rows::Row;
use crate::training::Query;

/// A query costs the square of this.
const MOST_COLUMNS: usize = 640;

pub struct Correlations {
    columns: Vec<Column>,
    means: Vec<f64>,
    /// The inverse of the columns' scatter matrix. Its row j times a data row gives the residual of
    /// regressing column j on all others, divided by that regression's residual sum of squares.
    precision: Mat<f64>,
    rows: f64,
}

impl Correlations {
    pub fn of(sample: &Sample) -> Self {
        let (columns, mut values) =
            sample.unsupervised(Coding::Standard, sample.len(), MOST_COLUMNS);
        let (rows, means) =
            (sample.len() as f64, algebra::centre(&mut values, &vec![1.0; sample.len()]));
        let precision = algebra::precision(values.as_ref(), 1e-7 * rows);
        Self { columns, means, precision, rows }
    }

    /// With `own`, the row is one of the sample, and is left out.
    pub fn sign(&self, row: Row, own: bool) -> Sign {
        let code = |at: usize| {
            self.columns[at].code(self.columns[at].read(Query::new(row)), Coding::Standard)
                - self.means[at]
        };
        let mut values = Col::from_fn(self.columns.len(), code);
        let mut residuals = &self.precision * &values;
        let is_gap = |&at: &usize| {
            self.columns[at].is_number() && row.value(self.columns[at].attribute).is_nan()
        };
        let gaps: Vec<_> = (0..self.columns.len()).filter(is_gap).collect();
        let mut among_gaps =
            Mat::from_fn(gaps.len(), gaps.len(), |a, b| self.precision[(gaps[a], gaps[b])]);
        if let Some(factor) =
            (!gaps.is_empty()).then(|| Cholesky::of(among_gaps.as_mut())).flatten()
        {
            // A missing value is replaced by its conditional mean.
            let mut shifts = algebra::rows_of(residuals.as_mat(), &gaps);
            factor.solve(shifts.as_mut());
            gaps.iter().zip(shifts.col_as_slice(0)).for_each(|(&gap, shift)| values[gap] -= shift);
            residuals = &self.precision * &values;
        }
        // Sherman and Morrison's formula takes a row's own part out of the inverse.
        let rest = (1.0 - 1.0 / self.rows - values.transpose() * &residuals).max(1e-12);
        let surprise = |at: usize| {
            let (residual, precision) = (residuals[at].abs(), self.precision[(at, at)]);
            let score = if own {
                residual / rest / (precision + residual * residual / rest).sqrt()
            } else {
                residual / precision.sqrt()
            };
            (self.columns[at].attribute, score)
        };
        let parts: Vec<_> = (0..self.columns.len())
            .filter(|&at| self.columns[at].is_number())
            .map(surprise)
            .collect();
        Sign { strength: parts.iter().map(|part| part.1).fold(0.0, f64::max), parts }
    }
}
