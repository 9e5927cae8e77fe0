//! Ridge regression on sparse rows, cross-fitted. Each vector lane solves the problem without one
//! fold, and the last lane the whole problem, all in one run of conjugate gradients.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use crate::error::Result;
use crate::memory;

pub const FOLDS: usize = 15;
const LANES: usize = FOLDS + 1;
const MOST_ROUNDS: usize = 40;
/// The solver stops when the squared residual has fallen to this share.
const TOLERANCE: f32 = 1e-6;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Lanes([f32; LANES]);

pub struct SparseRows {
    /// Pairs of feature and value, row after row.
    entries: Vec<(u32, f32)>,
    /// For each row: where its entries end, its weight and its fold.
    rows: Vec<(usize, f32, u8)>,
    level: Level,
}

#[derive(Clone)]
pub struct Solution(Vec<Lanes>);

impl SparseRows {
    pub fn new(level: Level) -> Self {
        Self { entries: Vec::new(), rows: Vec::new(), level }
    }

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

    /// `targets` has one for each row. The solver moves on from `start`.
    pub fn solve(&self, targets: &[f64], penalty: f32, start: Solution) -> Result<Solution> {
        let Solution(mut solution) = start;
        let zeros = || memory::filled(Lanes::default(), solution.len());
        let (mut inverse, mut residual, mut direction, mut image) =
            (zeros()?, zeros()?, zeros()?, zeros()?);
        dispatch!(self.level, simd => {
            let zero = f32x16::splat(simd, 0.0);
            for ((entries, weight, fold), &target) in self.iter().zip(targets) {
                let weights = without(fold, zero + weight);
                for &(feature, value) in entries {
                    inverse[feature as usize].add(weights * (value * value));
                    residual[feature as usize].add(weights * (value * target as f32));
                }
            }
            let mut first = zero;
            self.multiply(simd, &solution, penalty, &mut image);
            for ((inverse, residual), image) in inverse.iter_mut().zip(&mut residual).zip(&image) {
                inverse.0 = (inverse.get(simd) + penalty).recip().to_array();
                first += residual.get(simd) * residual.get(simd) * inverse.get(simd);
                residual.add(-image.get(simd));
            }
            let mut previous = zero;
            for _ in 0..MOST_ROUNDS {
                let mut size = zero;
                for (residual, inverse) in residual.iter().zip(&inverse) {
                    size += residual.get(simd) * residual.get(simd) * inverse.get(simd);
                }
                if size[FOLDS] <= TOLERANCE * first[FOLDS] {
                    break;
                }
                let inertia = ratio(size, std::mem::replace(&mut previous, size));
                for ((direction, residual), inverse) in direction.iter_mut().zip(&residual).zip(&inverse) {
                    direction.0 = (residual.get(simd) * inverse.get(simd) + inertia * direction.get(simd)).to_array();
                }
                self.multiply(simd, &direction, penalty, &mut image);
                let mut curvature = zero;
                for (direction, image) in direction.iter().zip(&image) {
                    curvature += direction.get(simd) * image.get(simd);
                }
                let step = ratio(size, curvature);
                for ((solution, residual), (direction, image)) in solution.iter_mut().zip(&mut residual).zip(direction.iter().zip(&image)) {
                    solution.add(step * direction.get(simd));
                    residual.add(-step * image.get(simd));
                }
            }
        });
        Ok(Solution(solution))
    }

    /// Applies the matrix of the normal equations.
    #[inline(always)]
    fn multiply<S: Simd>(&self, simd: S, vector: &[Lanes], penalty: f32, image: &mut [Lanes]) {
        for (image, vector) in image.iter_mut().zip(vector) {
            image.0 = (vector.get(simd) * penalty).to_array();
        }
        for (entries, weight, fold) in self.iter() {
            let mut fitted = f32x16::splat(simd, 0.0);
            for &(feature, value) in entries {
                fitted += vector[feature as usize].get(simd) * value;
            }
            let fitted = without(fold, fitted * weight);
            for &(feature, value) in entries {
                image[feature as usize].add(fitted * value);
            }
        }
    }

    /// Each row's prediction by the fit that lacks its fold.
    pub fn out_of_fold<'a>(&'a self, solution: &'a Solution) -> impl Iterator<Item = f32> {
        self.iter().map(|(entries, _, fold)| {
            entries
                .iter()
                .map(|&(feature, value)| value * solution.0[feature as usize].0[fold])
                .sum()
        })
    }
}

impl Solution {
    pub fn zeros(features: usize) -> Result<Self> {
        Ok(Self(memory::filled(Lanes::default(), features)?))
    }

    /// The coefficients of the fit to all rows.
    pub fn coefficients(&self) -> impl ExactSizeIterator<Item = f32> {
        self.0.iter().map(|lanes| lanes.0[FOLDS])
    }
}

impl Lanes {
    #[inline(always)]
    fn get<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, more: f32x16<S>) {
        self.0 = (self.get(more.simd) + more).to_array();
    }
}

#[inline(always)]
fn without<S: Simd>(fold: usize, lanes: f32x16<S>) -> f32x16<S> {
    let positions = f32x16::from_fn(lanes.simd, |lane| lane as f32);
    positions.simd_eq(fold as f32).select(f32x16::splat(lanes.simd, 0.0), lanes)
}

/// 0 in a lane that has converged.
#[inline(always)]
fn ratio<S: Simd>(above: f32x16<S>, below: f32x16<S>) -> f32x16<S> {
    below.simd_gt(0.0).select(above / below, f32x16::splat(above.simd, 0.0))
}

#[cfg(test)]
mod tests {
    use faer::Mat;
    use faer::linalg::solvers::Solve;

    use super::{FOLDS, Solution, SparseRows};
    use crate::numeric::Random;

    #[test]
    fn each_row_is_predicted_as_by_a_plain_solve_without_its_fold() {
        let mut random = Random::new(1);
        let values = Mat::from_fn(60, 5, |_, _| random.below(3) as f64);
        let targets: Vec<_> =
            (0..60).map(|row| values[(row, 0)] - values[(row, 3)] + random.share()).collect();
        let weight = |row: usize| 1.0 + (row % 3) as f64;
        let mut rows = SparseRows::new(fearless_simd::Level::new());
        for row in 0..60 {
            let entries = (0..5).map(|at| (at as u32, values[(row, at)] as f32));
            rows.push(entries.filter(|it| it.1 != 0.0), weight(row), row % FOLDS).unwrap();
        }
        let solution = rows.solve(&targets, 2.0, Solution::zeros(5).unwrap()).unwrap();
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
