//! The local model: kernel ridge regression on one query's neighbours, with a mean that is not
//! penalised. That is ordinary kriging.

use fearless_simd::Simd;

use crate::numeric::{Bordered, Reals, algebra, dot};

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
    /// `gram` writes the kernel among the neighbours.
    #[inline(always)]
    pub fn solve<S: Simd, V: Reals<S>>(
        &self,
        system: &mut Bordered<S, V>,
        mut gram: impl FnMut(&mut Bordered<S, V>),
        mut penalty: f64,
    ) -> Solution {
        let count = self.covariances.len();
        // A common level changes nothing but the rounding.
        let response =
            |row: usize| self.responses.get(row).map_or(0.0, |it| it - self.responses[0]);
        system.resize(count);
        // Rounding can leave the matrix indefinite. Raising the penalty fixes that, at the latest
        // when it exceeds the number of rows.
        while penalty.is_finite() {
            gram(system);
            for (row, (&covariance, &weight)) in
                self.covariances.iter().zip(self.row_weights).enumerate()
            {
                system.complete(
                    row,
                    algebra::ridge(penalty, weight),
                    [covariance, 1.0, response(row)],
                );
            }
            if system.factorise() {
                break;
            }
            penalty = 10.0 * penalty + 1e-4;
        }

        let [near, mut weights] = system.solutions();
        let mass: f64 = weights.iter().sum();
        let (rest, along) = ((1.0 - near.iter().sum::<f64>()) / mass, weights.iter().enumerate());
        let along: f64 = along.map(|(row, level)| level * response(row)).sum();
        weights.iter_mut().zip(&near).for_each(|(level, near)| *level = near + rest * *level);
        let mut deviation = 0.0;
        if !self.responses.is_empty() {
            let squares: f64 = (0..count).map(|row| system.halfway(row)[2].powi(2)).sum();
            let unexplained = 1.0 + penalty - dot(&weights, self.covariances) + rest;
            deviation =
                ((squares - along * along / mass) / count as f64 * unexplained).max(0.0).sqrt();
        }
        Solution { weights, simple_weights: near, deviation }
    }
}

#[cfg(test)]
mod tests {
    use faer::Mat;
    use faer::linalg::solvers::Solve;
    use fearless_simd::{dispatch, f32x16, f64x8, prelude::*};

    use super::{Kriging, Solution};
    use crate::isa::InstructionSet;
    use crate::numeric::{Bordered, Covariance, Random, Reals, algebra};

    fn solved<S: Simd, V: Reals<S>>(
        simd: S,
        kriging: &Kriging,
        distance: &dyn Fn(usize, usize) -> f32,
    ) -> Solution {
        let count = kriging.covariances.len();
        let gram = |system: &mut Bordered<S, V>| {
            for (point, group) in
                (0..count).flat_map(|it| (0..count.div_ceil(16)).map(move |group| (it, group)))
            {
                let distances =
                    f32x16::from_fn(simd, |lane| distance(point, (16 * group + lane).min(count)));
                system.set_kernel((point, group), distances, (Covariance::Laplace, 1.0));
            }
        };
        kriging.solve(&mut Bordered::new(simd), gram, 0.2)
    }

    #[test]
    fn weights_and_deviation_are_those_of_the_bordered_system() {
        for (seed, count) in [(1, 1), (2, 7), (3, 40), (4, 112)] {
            let mut random = Random::new(seed);
            // The last point is the query.
            let points = Mat::from_fn(count + 1, 3, |_, _| 2.0 * random.share());
            let row_weights = Vec::from_iter((0..count).map(|_| 0.1 + 3.0 * random.share()));
            let responses = Vec::from_iter((0..count).map(|_| random.share()));
            let distance = |a: usize, b: usize| (points.row(a) - points.row(b)).norm_l2() as f32;
            let kernel = |a: usize, b: usize| (-f64::from(distance(a, b))).exp();
            let covariances = Vec::from_iter((0..count).map(|row| kernel(row, count)));
            let kriging = Kriging {
                covariances: &covariances,
                row_weights: &row_weights,
                responses: &responses,
            };
            let mut found = Vec::new();
            for level in InstructionSet::available().flat_map(InstructionSet::level) {
                dispatch!(level, simd => found.extend([
                    (solved::<_, f64x8<_>>(simd, &kriging, &distance), 1e-7),
                    (solved::<_, f32x16<_>>(simd, &kriging, &distance), 1e-4),
                ]));
            }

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
            let scale = (classes.transpose() * lu.solve(&classes))[(0, 0)] / count as f64;
            let variance = scale * (1.2 - (near.transpose() * &plain)[(0, 0)]);
            for (found, tolerance) in found {
                for (row, weight) in found.weights.iter().enumerate() {
                    assert!((weight - plain[(row, 0)]).abs() < tolerance, "seed {seed}");
                }
                assert!((found.deviation.powi(2) - variance).abs() < tolerance, "seed {seed}");
            }
        }
    }
}
