//! A ridge regression on all rows. A member with a trend adjusts each neighbour's class by how
//! the query differs from that neighbour, and so can reach beyond the classes that it has seen.

use faer::{ColRef, Mat};
use serde::{Deserialize, Serialize};

use crate::numeric::{algebra, range};
use crate::training::{Coding, Features, LinearMap, Query, Sample};

/// A trend holds this far beyond its values on the training rows, as a share of their range.
const REACH: f64 = 0.6;

#[derive(Serialize, Deserialize)]
pub struct Trend {
    map: LinearMap,
    /// The least and the greatest value on the sample.
    usual: (f64, f64),
}

impl Trend {
    /// Chooses the penalty with the least leave-one-out error. Also returns the residuals.
    pub fn fit(sample: &Sample) -> (Self, Mat<f64>) {
        let features = Features::new(sample, Coding::Standard);
        let roots: Vec<_> = sample.weights.iter().map(|weight| weight.sqrt()).collect();
        let targets = algebra::scale_rows(sample.targets.as_ref(), &roots);
        let weighted = algebra::scale_rows(features.values.as_ref(), &roots);
        let (strengths, directions) = algebra::eigen((weighted.transpose() * &weighted).as_ref());
        let scores = weighted * &directions;
        let squares =
            Mat::from_fn(scores.nrows(), scores.ncols(), |row, axis| scores[(row, axis)].powi(2));
        let (overlaps, total) = (scores.transpose() * &targets, sample.weights.iter().sum::<f64>());

        let groups = sample.groups();
        let candidate = |exponent: i32| {
            let penalty = 10_f64.powf(f64::from(exponent) / 2.0);
            let shrink: Vec<_> =
                strengths.iter().map(|strength| 1.0 / (strength + penalty)).collect();
            let coefficients = algebra::scale_rows(overlaps.as_ref(), &shrink);
            let (misses, leverage) =
                (&targets - &scores * &coefficients, &squares * ColRef::from_slice(&shrink));
            // The rows of a group are near copies, so they are left out together, and their
            // leverages add up.
            let left_out = |group: &Vec<usize>| {
                let rest = 1.0
                    - group
                        .iter()
                        .map(|&row| leverage[row] + sample.weights[row] / total)
                        .sum::<f64>();
                group.iter().map(|&row| misses.row(row).squared_norm_l2()).sum::<f64>()
                    / rest.max(1e-9).powi(2)
            };
            // Where errors differ by rounding alone, the stronger penalty wins.
            (
                groups.iter().map(left_out).sum::<f64>() * (1.0 - 1e-6 * f64::from(exponent)),
                coefficients,
            )
        };
        let better = |a: (f64, Mat<f64>), b: (f64, Mat<f64>)| if b.0 < a.0 { b } else { a };
        let matrix = directions * (-8..10).map(candidate).fold(candidate(10), better).1;
        let fitted = &features.values * &matrix;
        let usual = range(fitted.col_iter().flat_map(|values| values.iter().copied()));
        (Self { map: features.map(matrix.as_ref()), usual }, &sample.targets - fitted)
    }

    pub fn outputs(&self) -> usize {
        self.map.outputs()
    }

    pub fn apply(&self, query: Query, outputs: &mut [f64]) {
        self.map.apply(query, outputs);
        let (low, high) = self.usual;
        let reach = REACH * (high - low);
        outputs.iter_mut().for_each(|value| *value = value.max(low - reach).min(high + reach));
    }

    /// How far a value lies below (negative) or above all those on the sample.
    pub fn excess(&self, value: f64) -> f64 {
        value - value.max(self.usual.0).min(self.usual.1)
    }

    /// From 0 for a usual value to 1 for one that is clearly beyond the data.
    pub fn extrapolation(&self, value: f64) -> f64 {
        (self.excess(value).abs() / (0.03 * (self.usual.1 - self.usual.0) + 1e-9)).min(1.0)
    }
}
