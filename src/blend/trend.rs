//! A ridge regression on all rows. A member with a trend adjusts each neighbour's class by how
//! the query differs from that neighbour, and so can reach beyond the classes that it has seen.

use faer::{ColRef, Mat};

use crate::features::{Coding, Features, LinearMap, Sample};
use crate::numeric::{algebra, range};
use crate::training::Query;

/// A trend holds this far beyond its values on the training rows, as a share of their range.
const REACH: f64 = 0.6;

pub struct Trend {
    pub map: LinearMap,
    /// The least and the greatest value on the sample.
    pub fitted_range: (f64, f64),
}

impl Trend {
    /// Chooses the penalty with the least leave-one-out error.
    pub fn fit(sample: &Sample) -> Self {
        let features = Features::new(sample, Coding::Standard);
        let roots: Vec<_> = sample.weights.iter().map(|weight| weight.sqrt()).collect();
        let targets = algebra::scale_rows(sample.targets.as_ref(), &roots);
        let weighted = algebra::scale_rows(features.values.as_ref(), &roots);
        let (strengths, directions) = algebra::eigen(algebra::gram(weighted.as_ref()).as_ref());
        let scores = weighted * &directions;
        let squares =
            Mat::from_fn(scores.nrows(), scores.ncols(), |row, axis| scores[(row, axis)].powi(2));
        let (overlaps, total) = (scores.transpose() * &targets, sample.weights.iter().sum::<f64>());

        let clusters = sample.clusters();
        let candidate = |exponent: i32| {
            let penalty = 10_f64.powf(f64::from(exponent) / 2.0);
            let shrink: Vec<_> =
                strengths.iter().map(|strength| 1.0 / (strength + penalty)).collect();
            let coefficients = algebra::scale_rows(overlaps.as_ref(), &shrink);
            let (residuals, leverage) =
                (&targets - &scores * &coefficients, &squares * ColRef::from_slice(&shrink));
            // The rows of a cluster are near copies, so they are left out together, and their
            // leverages add up.
            let left_out = |cluster: &Vec<usize>| {
                let rest = 1.0
                    - cluster
                        .iter()
                        .map(|&row| leverage[row] + sample.weights[row] / total)
                        .sum::<f64>();
                cluster.iter().map(|&row| residuals.row(row).squared_norm_l2()).sum::<f64>()
                    / rest.max(1e-9).powi(2)
            };
            // Where errors differ by rounding alone, the stronger penalty wins.
            (
                clusters.iter().map(left_out).sum::<f64>() * (1.0 - 1e-6 * f64::from(exponent)),
                coefficients,
            )
        };
        let better = |a: (f64, Mat<f64>), b: (f64, Mat<f64>)| if b.0 < a.0 { b } else { a };
        let matrix = directions * (-8..10).map(candidate).fold(candidate(10), better).1;
        let fitted = &features.values * &matrix;
        let fitted_range = range(fitted.col_iter().flat_map(|values| values.iter().copied()));
        Self { map: features.map(matrix.as_ref()), fitted_range }
    }

    /// What it leaves of a sample's targets.
    pub fn residuals(&self, sample: &Sample) -> Mat<f64> {
        let (mut residuals, mut fitted) = (sample.targets.clone(), vec![0.0; self.outputs()]);
        for (row, &example) in residuals.row_iter_mut().zip(&sample.examples) {
            self.apply(sample.training.query(example), &mut fitted);
            row.iter_mut().zip(&fitted).for_each(|(residual, fitted)| *residual -= fitted);
        }
        residuals
    }

    pub fn outputs(&self) -> usize {
        self.map.outputs()
    }

    #[inline(always)]
    pub fn apply(&self, query: Query, outputs: &mut [f64]) {
        self.map.apply(query, outputs);
        let (low, high) = self.fitted_range;
        let reach = REACH * (high - low);
        outputs.iter_mut().for_each(|value| *value = value.max(low - reach).min(high + reach));
    }

    /// How far a value lies below (negative) or above all those on the sample.
    pub fn excess(&self, value: f64) -> f64 {
        value - value.max(self.fitted_range.0).min(self.fitted_range.1)
    }

    /// From 0 for a value within the range to 1 for one that is clearly beyond the data.
    pub fn extrapolation(&self, value: f64) -> f64 {
        (self.excess(value).abs() / (0.03 * (self.fitted_range.1 - self.fitted_range.0) + 1e-9))
            .min(1.0)
    }
}
