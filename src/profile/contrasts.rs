//! Finds the values of a query that are likely to decide its answer, and an ordinary value to
//! compare each with. The model itself then measures the difference.
//!
//! Asking the model about every attribute would cost a prediction for each. So we guess with one
//! kernel ridge regression on a few hundred rows in the relevance space. Its kernel is a product
//! over the attributes, so each attribute can be averaged out in one pass.

use faer::{Col, Mat};
use fearless_simd::{Level, dispatch};

use crate::Result;
use crate::numeric::algebra::{self, Cholesky};
use crate::numeric::{Covariance, Points};
use crate::space::{Space, SpaceKind};
use crate::training::{Query, Sample};

const MOST_ROWS: usize = 384;
/// An attribute's ordinary values are this many of its quantiles.
const VALUES: usize = 9;

/// An attribute of a query, and an ordinary value that it might have had.
pub struct Contrast {
    /// Its place in the row.
    pub attribute: usize,
    /// Never the query's own.
    pub value: f64,
}

/// One attribute's factor in the kernel.
struct Factor {
    attribute: usize,
    axes: Vec<usize>,
    /// Ordinary values, each with its factor to every row.
    values: Vec<(f64, Vec<f32>)>,
    /// The mean of those factors.
    mean: Vec<f32>,
}

pub struct Contrasts {
    space: Space,
    /// `exp(x)` and `exp(-x)` of the rows' points, from which any factor follows by multiplying.
    rising: Mat<f32>,
    falling: Mat<f32>,
    coefficients: Mat<f64>,
    factors: Vec<Factor>,
    level: Level,
}

impl Contrasts {
    pub fn fit(sample: &Sample) -> Result<Self> {
        let (training, level, rows) =
            (sample.training, sample.training.level(), sample.len().min(MOST_ROWS));
        let space = Space::learn(SpaceKind::Relevance, sample, sample.targets.as_ref())?;
        let queries = || sample.examples()[..rows].iter().map(|&example| training.query(example));
        let flat = space.points(queries(), level)?;
        let points = Mat::from_fn(rows, space.axes(), |row, axis| flat[row * space.axes() + axis]);
        let mut gram = Points::of(points.as_ref(), space.distance(), level)
            .distances()
            .into_kernel(Covariance::Laplace);
        let mut system = gram.matrix();
        (0..rows).for_each(|row| {
            system[(row, row)] += algebra::ridge(space.penalty.max(0.01), sample.weights[row])
        });
        let mut coefficients = sample.targets.subrows(0, rows).to_owned();
        Cholesky::of(system).inspect(|factor| factor.solve(coefficients.as_mut()));

        let power = |sign: f64| {
            Mat::from_fn(rows, space.axes(), |row, axis| exp(sign * points[(row, axis)]))
        };
        let (rising, falling, attributes) =
            (power(1.0), power(-1.0), space.attribute_of_each_axis());
        let mut contrasts =
            Self { space, rising, falling, coefficients, factors: Vec::new(), level };
        for axes in
            Vec::from_iter(0..attributes.len()).chunk_by(|&a, &b| attributes[a] == attributes[b])
        {
            let attribute = attributes[axes[0]];
            let mut known: Vec<_> = queries()
                .map(|query| query.row.value(attribute))
                .enumerate()
                .filter(|it| !it.1.is_nan())
                .collect();
            known.sort_by(|a, b| a.1.total_cmp(&b.1));
            let picked = (0..VALUES)
                .filter_map(|step| known.get((2 * step + 1) * known.len() / (2 * VALUES)));
            let values: Vec<_> = picked
                .map(|&(row, value)| (value, contrasts.factor(axes, &flat[row * points.ncols()..])))
                .collect();
            let mean = (0..rows)
                .map(|row| values.iter().map(|it| it.1[row]).sum::<f32>() / VALUES as f32)
                .collect();
            contrasts.factors.push(Factor { attribute, axes: axes.to_vec(), values, mean });
        }
        Ok(contrasts)
    }

    /// The kernel from a point to each row, along some axes only.
    #[inline(always)]
    fn factor(&self, axes: &[usize], point: &[f64]) -> Vec<f32> {
        let mut factor = vec![1.0_f32; self.rising.nrows()];
        for &axis in axes {
            let (rising, falling) = (exp(point[axis]), exp(-point[axis]));
            let others = self.rising.col_as_slice(axis).iter().zip(self.falling.col_as_slice(axis));
            for (factor, (up, down)) in factor.iter_mut().zip(others) {
                let (above, below) = (rising * down, falling * up);
                let product = *factor * if above < below { above } else { below };
                *factor = if product > 1e-9 { product } else { 1e-9 };
            }
        }
        factor
    }

    pub fn of(&self, query: Query, most: usize) -> Vec<Contrast> {
        let mut point = vec![0.0; self.space.axes()];
        dispatch!(self.level, _ => {
            self.space.place(query, &mut point);
            let own: Vec<_> = self.factors.iter().map(#[inline(always)] |it| self.factor(&it.axes, &point)).collect();
            let mut kernel = vec![1.0; self.rising.nrows()];
            for factor in &own {
                kernel.iter_mut().zip(factor).for_each(|(kernel, &factor)| *kernel *= f64::from(factor));
            }
            // Of several targets, only the direction in which this answer leaves the mean matters.
            let kernel = Col::from_iter(kernel);
            let pulls = &self.coefficients * (self.coefficients.transpose() * &kernel);
            let terms: Vec<_> = pulls.iter().zip(kernel.iter()).map(|(pull, kernel)| (pull * kernel) as f32).collect();
            let answer: f32 = terms.iter().sum();
            let usual = self.factors.iter().zip(&own).map(#[inline(always)] |(it, own)| swapped(&terms, own, &it.mean));
            let mut ranked: Vec<_> = usual.enumerate().collect();
            ranked.sort_by(|a, b| (b.1 - answer).abs().total_cmp(&(a.1 - answer).abs()));
            let contrast = |(at, usual): (usize, f32)| {
                let Factor { attribute, values, .. } = &self.factors[at];
                let others = values.iter().filter(|it| it.0 != query.row.value(*attribute));
                let misses = others.map(#[inline(always)] |it| (it.0, (swapped(&terms, &own[at], &it.1) - usual).abs()));
                misses.min_by(|a, b| a.1.total_cmp(&b.1)).map(|best| Contrast { attribute: *attribute, value: best.0 })
            };
            ranked.into_iter().filter_map(contrast).take(most).collect()
        })
    }
}

/// Bounded, so that the product of two stays within an `f32`.
#[inline(always)]
fn exp(x: f64) -> f32 {
    x.clamp(-40.0, 40.0).exp() as f32
}

/// The sum of the terms, with one factor of each swapped for another.
#[inline(always)]
fn swapped(terms: &[f32], old: &[f32], new: &[f32]) -> f32 {
    let mut sums = [0.0; 16];
    for ((terms, old), new) in terms.chunks(16).zip(old.chunks(16)).zip(new.chunks(16)) {
        for (((sum, term), old), new) in sums.iter_mut().zip(terms).zip(old).zip(new) {
            *sum += term * new / old;
        }
    }
    sums.iter().sum()
}
