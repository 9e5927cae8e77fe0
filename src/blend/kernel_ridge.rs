//! The local model: kernel ridge regression on one query's neighbours.

use faer::Mat;

use crate::numeric::Pairs;
use crate::numeric::algebra::{self, Cholesky};

/// How much each neighbour's class counts in the answer. These weights add up to 1, because the
/// local mean is not penalised (ordinary kriging). Some may be negative.
///
/// `gram` makes the kernel among the neighbours, and `likeness` is that from each to the query.
pub fn weights(
    gram: impl Fn() -> Pairs,
    likeness: &[f64],
    row_weights: &[f64],
    mut penalty: f64,
) -> Vec<f64> {
    let mut solved =
        Mat::from_fn(likeness.len(), 2, |row, side| if side == 0 { likeness[row] } else { 1.0 });
    // Rounding can leave the matrix indefinite. A penalty above its size cannot.
    while penalty.is_finite() {
        let mut gram = gram();
        let mut system = gram.matrix();
        for (row, &weight) in row_weights.iter().enumerate() {
            system[(row, row)] += algebra::ridge(penalty, weight);
        }
        if let Some(factor) = Cholesky::of(system) {
            factor.solve(solved.as_mut());
            break;
        }
        penalty = 10.0 * penalty + 1e-4;
    }
    let (near, level) = (solved.col_as_slice(0), solved.col_as_slice(1));
    let rest = (1.0 - near.iter().sum::<f64>()) / level.iter().sum::<f64>();
    near.iter().zip(level).map(|(near, level)| near + rest * level).collect()
}
