//! Ridge regression on sparse rows, cross-fitted. Each vector lane solves the problem without one
//! fold, and the last lane the whole problem, all in one run of conjugate gradients.

use std::array::from_fn;

use crate::error::Result;
use crate::memory;

pub const FOLDS: usize = 11;
const LANES: usize = FOLDS + 1;
const MOST_ROUNDS: usize = 40;
/// The solver stops when the squared residual has fallen to this share.
const TOLERANCE: f32 = 1e-6;

type Lanes = [f32; LANES];

#[derive(Default)]
pub struct SparseRows {
    /// Pairs of feature and value, row after row.
    entries: Vec<(u32, f32)>,
    /// For each row: where its entries end, its weight and its fold.
    rows: Vec<(usize, f32, u8)>,
}

pub struct Solution(Vec<Lanes>);

impl SparseRows {
    pub fn push(
        &mut self,
        entries: impl Iterator<Item = (u32, f32)>,
        weight: f64,
        fold: usize,
    ) -> Result<()> {
        entries.into_iter().try_for_each(|entry| memory::push(&mut self.entries, entry))?;
        memory::push(&mut self.rows, (self.entries.len(), weight as f32, fold as u8))
    }

    /// Each row's entries, weight and fold.
    fn iter(&self) -> impl Iterator<Item = (&[(u32, f32)], f32, usize)> {
        let mut start = 0;
        self.rows.iter().map(move |&(end, weight, fold)| {
            (&self.entries[std::mem::replace(&mut start, end)..end], weight, fold.into())
        })
    }

    /// `targets` has one for each row, and `penalties` one for each feature.
    pub fn solve(&self, targets: &[f64], penalties: &[f32]) -> Result<Solution> {
        let each = |value: &dyn Fn(f32) -> f32| {
            memory::collect(penalties.iter().map(|&it| [value(it); LANES]))
        };
        let (mut diagonal, mut residual, mut solution) =
            (each(&|it| it)?, each(&|_| 0.0)?, each(&|_| 0.0)?);
        for ((entries, weight, fold), &target) in self.iter().zip(targets) {
            let weights = without(fold, [weight; LANES]);
            for &(feature, value) in entries {
                add(&mut diagonal[feature as usize], [value * value; LANES], weights);
                add(&mut residual[feature as usize], [value * target as f32; LANES], weights);
            }
        }
        let (mut direction, mut image) = (each(&|_| 0.0)?, each(&|_| 0.0)?);
        let (mut previous, mut first) = ([0.0; LANES], None);
        for _ in 0..MOST_ROUNDS {
            let mut size = [0.0; LANES];
            residual.iter().zip(&diagonal).for_each(|(&it, &by)| add(&mut size, it, ratio(it, by)));
            if size[FOLDS] <= TOLERANCE * *first.get_or_insert(size[FOLDS]) {
                break;
            }
            let inertia = ratio(size, std::mem::replace(&mut previous, size));
            for ((direction, &residual), &diagonal) in
                direction.iter_mut().zip(&residual).zip(&diagonal)
            {
                let last = std::mem::replace(direction, ratio(residual, diagonal));
                add(direction, inertia, last);
            }
            self.multiply(&direction, penalties, &mut image);
            let mut curvature = [0.0; LANES];
            direction.iter().zip(&image).for_each(|(&a, &b)| add(&mut curvature, a, b));
            let step = ratio(size, curvature);
            solution.iter_mut().zip(&direction).for_each(|(it, &along)| add(it, step, along));
            residual
                .iter_mut()
                .zip(&image)
                .for_each(|(it, &along)| add(it, step.map(|it| -it), along));
        }
        Ok(Solution(solution))
    }

    /// Applies the matrix of the normal equations.
    fn multiply(&self, vector: &[Lanes], penalties: &[f32], image: &mut [Lanes]) {
        for ((image, vector), penalty) in image.iter_mut().zip(vector).zip(penalties) {
            *image = vector.map(|it| it * penalty);
        }
        for (entries, weight, fold) in self.iter() {
            let mut fitted = [0.0; LANES];
            for &(feature, value) in entries {
                add(&mut fitted, [value * weight; LANES], vector[feature as usize]);
            }
            let fitted = without(fold, fitted);
            for &(feature, value) in entries {
                add(&mut image[feature as usize], [value; LANES], fitted);
            }
        }
    }

    /// Each row's prediction by the fit that lacks its fold.
    pub fn out_of_fold<'a>(&'a self, solution: &'a Solution) -> impl Iterator<Item = f32> {
        self.iter().map(|(entries, _, fold)| {
            entries.iter().map(|&(feature, value)| value * solution.0[feature as usize][fold]).sum()
        })
    }
}

impl Solution {
    /// The coefficients of the fit to all rows.
    pub fn coefficients(&self) -> impl ExactSizeIterator<Item = f32> {
        self.0.iter().map(|lanes| lanes[FOLDS])
    }
}

#[inline(always)]
fn without(fold: usize, lanes: Lanes) -> Lanes {
    from_fn(|lane| if lane == fold { 0.0 } else { lanes[lane] })
}

#[inline(always)]
fn add(sum: &mut Lanes, a: Lanes, b: Lanes) {
    *sum = from_fn(|lane| sum[lane] + a[lane] * b[lane]);
}

/// 0 in a lane that has converged.
#[inline(always)]
fn ratio(above: Lanes, below: Lanes) -> Lanes {
    from_fn(|lane| if below[lane] > 0.0 { above[lane] / below[lane] } else { 0.0 })
}

#[cfg(test)]
mod tests {
    use faer::Mat;
    use faer::linalg::solvers::Solve;

    use super::{FOLDS, SparseRows};
    use crate::numeric::Random;

    #[test]
    fn each_row_is_predicted_as_by_a_plain_solve_without_its_fold() {
        let mut random = Random::new(1);
        let values = Mat::from_fn(60, 5, |_, _| random.below(3) as f64);
        let targets: Vec<_> =
            (0..60).map(|row| values[(row, 0)] - values[(row, 3)] + random.share()).collect();
        let weight = |row: usize| 1.0 + (row % 3) as f64;
        let mut rows = SparseRows::default();
        for row in 0..60 {
            let entries = (0..5).map(|at| (at as u32, values[(row, at)] as f32));
            rows.push(entries.filter(|it| it.1 != 0.0), weight(row), row % FOLDS).unwrap();
        }
        let solution = rows.solve(&targets, &[2.0; 5]).unwrap();
        for (own, found) in rows.out_of_fold(&solution).enumerate() {
            let seen = |row: usize| if row % FOLDS == own % FOLDS { 0.0 } else { weight(row) };
            let weighted = Mat::from_fn(5, 60, |at, row| seen(row) * values[(row, at)]);
            let system = &weighted * &values + Mat::<f64>::identity(5, 5) * 2.0;
            let plain = system
                .partial_piv_lu()
                .solve(weighted * Mat::from_fn(60, 1, |row, _| targets[row]));
            assert!((f64::from(found) - (values.row(own) * plain)[0]).abs() < 0.03, "row {own}");
        }
    }
}
