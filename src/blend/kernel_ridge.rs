//! The local model: kernel ridge regression on one query's neighbours.

use faer::Mat;

use crate::numeric::algebra::{self, Cholesky};
use crate::numeric::{Pairs, dot};

/// One query's neighbours.
pub struct KernelRidge<'a> {
    /// The kernel value between each neighbour and the query.
    pub likeness: &'a [f64],
    pub row_weights: &'a [f64],
    /// Each neighbour's numeric response. Empty for a nominal class.
    pub responses: &'a [f64],
}

pub struct Solution {
    /// How much each neighbour's class counts in the answer. These add up to 1, because the local
    /// mean is not penalised (ordinary kriging). Some may be negative.
    pub weights: Vec<f64>,
    /// The predictive standard deviation of the matching Gaussian process. It grows where the
    /// neighbours are far away, and where their responses disagree.
    pub spread: f64,
}

impl KernelRidge<'_> {
    /// `gram` makes the kernel among the neighbours.
    pub fn solve(&self, gram: impl Fn() -> Pairs, mut penalty: f64) -> Solution {
        let (count, numeric) = (self.likeness.len(), !self.responses.is_empty());
        let mut solved = Mat::from_fn(count, 2 + usize::from(numeric), |row, side| match side {
            0 => self.likeness[row],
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
        let mut spread = 0.0;
        if numeric {
            let roughness = dot(solved.col_as_slice(2), self.responses)
                - dot(level, self.responses).powi(2) / mass;
            let unexplained = 1.0 + penalty - dot(&weights, self.likeness) + rest;
            spread = (roughness / count as f64 * unexplained).max(0.0).sqrt();
        }
        Solution { weights, spread }
    }
}
