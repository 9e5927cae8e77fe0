//! The local model: kernel ridge regression on one query's neighbours, with a mean that is not
//! penalised. That is ordinary kriging.

use faer::Mat;

use crate::numeric::algebra::{self, Cholesky};
use crate::numeric::{Pairs, dot};

/// One query's neighbours.
pub struct Kriging<'a> {
    /// The kernel value between each neighbour and the query.
    pub covariances: &'a [f64],
    pub row_weights: &'a [f64],
    /// Each neighbour's numeric response. Empty for a nominal class.
    pub responses: &'a [f64],
}

pub struct Solution {
    /// How much each neighbour's class counts in the answer. These add up to 1, because the local
    /// mean is not penalised. Some may be negative.
    pub weights: Vec<f64>,
    /// The same if the mean is known to be 0 (simple kriging). They fade where the neighbours are noise.
    pub simple_weights: Vec<f64>,
    /// The predictive standard deviation of the matching Gaussian process. It grows where the
    /// neighbours are far away, and where their responses disagree.
    pub deviation: f64,
}

impl Kriging<'_> {
    /// `gram` makes the kernel among the neighbours.
    pub fn solve(&self, gram: impl Fn() -> Pairs, mut penalty: f64) -> Solution {
        let (count, numeric) = (self.covariances.len(), !self.responses.is_empty());
        let mut solved = Mat::from_fn(count, 2 + usize::from(numeric), |row, side| match side {
            0 => self.covariances[row],
            1 => 1.0,
            _ => self.responses[row],
        });
        // Rounding can leave the matrix indefinite. Raising the penalty fixes that, at the latest
        // when it exceeds the number of rows.
        while penalty.is_finite() {
            let mut gram = gram();
            let mut system = gram.matrix();
            for (row, &weight) in self.row_weights.iter().enumerate() {
                system[(row, row)] += algebra::ridge(penalty, weight);
            }
            if let Some(factor) = Cholesky::of(system) {
                factor.solve(solved.as_mut());
                break;
            }
            penalty = 10.0 * penalty + 1e-4;
        }
        let (near, level) = (solved.col_as_slice(0), solved.col_as_slice(1));
        let mass: f64 = level.iter().sum();
        let rest = (1.0 - near.iter().sum::<f64>()) / mass;
        let weights: Vec<_> =
            near.iter().zip(level).map(|(near, level)| near + rest * level).collect();
        let mut deviation = 0.0;
        if numeric {
            let roughness = dot(solved.col_as_slice(2), self.responses)
                - dot(level, self.responses).powi(2) / mass;
            let unexplained = 1.0 + penalty - dot(&weights, self.covariances) + rest;
            deviation = (roughness / count as f64 * unexplained).max(0.0).sqrt();
        }
        Solution { weights, simple_weights: near.to_vec(), deviation }
    }
}

#[cfg(test)]
mod tests {
    use faer::Mat;
    use faer::linalg::solvers::Solve;
    use fearless_simd::Level;

    use super::Kriging;
    use crate::distance::Distance;
    use crate::numeric::{Covariance, Points, Random, algebra};

    #[test]
    fn weights_and_deviation_are_those_of_the_bordered_system() {
        for (seed, count) in [(1, 1), (2, 7), (3, 40), (4, 112)] {
            let mut random = Random::new(seed);
            // The last point is the query.
            let points = Mat::from_fn(count + 1, 3, |_, _| 2.0 * random.share());
            let row_weights = Vec::from_iter((0..count).map(|_| 0.1 + 3.0 * random.share()));
            let responses = Vec::from_iter((0..count).map(|_| random.share()));
            let kernel = |a: usize, b: usize| (-(points.row(a) - points.row(b)).norm_l2()).exp();
            let covariances = Vec::from_iter((0..count).map(|row| kernel(row, count)));
            let gram = || {
                let neighbours =
                    Points::of(points.subrows(0, count), Distance::Euclidean, Level::new());
                neighbours.distances().into_kernel(Covariance::Laplace)
            };
            let found = Kriging {
                covariances: &covariances,
                row_weights: &row_weights,
                responses: &responses,
            }
            .solve(gram, 0.2);

            let system =
                Mat::from_fn(count + 1, count + 1, |a, b| match (a == count, b == count) {
                    (false, false) if a == b => 1.0 + algebra::ridge(0.2, row_weights[a]),
                    (false, false) => kernel(a, b),
                    (first, second) => f64::from(first != second),
                });
            let side = |values: &[f64], last| {
                Mat::from_fn(count + 1, 1, |row, _| *values.get(row).unwrap_or(&last))
            };
            let (near, classes, lu) =
                (side(&covariances, 1.0), side(&responses, 0.0), system.partial_piv_lu());
            let plain = lu.solve(&near);
            for (row, weight) in found.weights.iter().enumerate() {
                assert!((weight - plain[(row, 0)]).abs() < 1e-7, "seed {seed}");
            }
            let scale = (classes.transpose() * lu.solve(&classes))[(0, 0)] / count as f64;
            let variance = scale * (1.2 - (near.transpose() * &plain)[(0, 0)]);
            assert!((found.deviation.powi(2) - variance).abs() < 1e-7, "seed {seed}");
        }
    }
}
