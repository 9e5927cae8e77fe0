//! The Shapley values of a sum of Laplace kernels, in closed form.
//!
//! On Manhattan distance, the kernel is a product of one factor for each player. Let `k` be a
//! player's factor at the query and `m` its mean over training rows. The player's Shapley value is
//! `k - m` times the integral, over `t` from 0 to 1, of the others' product of `m + t (k - m)`. That
//! form is from PKeX-Shapley, by Mohammadi, Chau and Muandet.

use faer::MatRef;
use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use crate::numeric::Covariance;

const LANES: usize = 16;
/// Gauss-Legendre nodes and weights between 0 and 1.
const NODES: [f32; 4] = [0.069_431_84, 0.330_009_48, 0.669_990_5, 0.930_568_16];
const WEIGHTS: [f32; 4] = [0.173_927_42, 0.326_072_58, 0.326_072_58, 0.173_927_42];
/// Products level off here, before two of them would make a slow subnormal number.
const LEAST_PRODUCT: f32 = 1e-12;

type Lanes = [f32; LANES];

/// The kernels' centres, one in each lane.
pub struct Centres {
    /// For each group of centres, their coordinates in the order of `axes`, times `scale`.
    coordinates: Vec<Lanes>,
    /// Those of the first player, then those of the second, and so on.
    axes: Vec<usize>,
    /// Each player's number of axes.
    widths: Vec<usize>,
    scale: f64,
    level: Level,
}

impl Centres {
    /// `points` has a row for each centre, and `axes` lists each player's.
    pub fn new(points: MatRef<f64>, scale: f64, axes: &[Vec<usize>], level: Level) -> Self {
        let (widths, axes) = (axes.iter().map(Vec::len).collect(), axes.concat());
        let mut coordinates = vec![[0.0; LANES]; points.nrows().div_ceil(LANES) * axes.len()];
        for (centre, point) in points.row_iter().enumerate() {
            for (lanes, &axis) in coordinates[centre / LANES * axes.len()..].iter_mut().zip(&axes) {
                lanes[centre % LANES] = (point[axis] * scale) as f32;
            }
        }
        Self { coordinates, axes, widths, scale, level }
    }

    /// A number for each centre, and zeros for the spare lanes.
    pub fn padded(values: impl Iterator<Item = f64>) -> Vec<f32> {
        let mut padded = Vec::from_iter(values.map(|it| it as f32));
        padded.resize(padded.len().next_multiple_of(LANES), 0.0);
        padded
    }

    /// For each group of centres in turn, gives `take` its number and each player's factor.
    #[inline(always)]
    fn for_each_group<S: Simd>(
        &self,
        simd: S,
        point: &[f64],
        mut take: impl FnMut(usize, &[f32x16<S>]),
    ) {
        let own = Vec::from_iter(self.axes.iter().map(|&axis| (point[axis] * self.scale) as f32));
        let mut factors = vec![f32x16::splat(simd, 0.0); self.widths.len()];
        for (number, group) in self.coordinates.chunks_exact(own.len().max(1)).enumerate() {
            let mut axes = group.iter().zip(&own);
            for (factor, &width) in factors.iter_mut().zip(&self.widths) {
                let mut distance = f32x16::splat(simd, 0.0);
                for (lanes, &own) in axes.by_ref().take(width) {
                    distance += (f32x16::load_array_ref(simd, lanes) - own).abs();
                }
                *factor = Covariance::Laplace.of(distance);
            }
            take(number, &factors);
        }
    }

    /// Each factor's mean over some points, whose weights add up to 1.
    pub fn mean_factors<'a>(&self, points: impl Iterator<Item = (&'a [f64], f64)>) -> Vec<f32> {
        let players = self.widths.len();
        let mut means =
            vec![[0.0; LANES]; self.coordinates.len() / self.axes.len().max(1) * players];
        dispatch!(self.level, simd => for (point, weight) in points {
            self.for_each_group(simd, point, #[inline(always)] |group, factors| {
                for (mean, factor) in means[group * players..].iter_mut().zip(factors) {
                    *mean = factor.mul_add(weight as f32, f32x16::load_array(simd, *mean)).to_array();
                }
            });
        });
        means.into_flattened()
    }

    /// Each player's value at a point. `absent` comes from [`Self::mean_factors`].
    pub fn shapley_values(&self, point: &[f64], absent: &[f32], coefficients: &[f32]) -> Vec<f64> {
        let (absent, coefficients) = (absent.as_chunks().0, coefficients.as_chunks().0);
        dispatch!(self.level, simd => {
            let mut sums = Sums::new(simd, self.widths.len());
            self.for_each_group(simd, point, #[inline(always)] |group, present| {
                let coefficient = f32x16::load_array(simd, coefficients[group]);
                sums.add(coefficient, present, &absent[group * present.len()..]);
            });
            sums.totals()
        })
    }

    /// How the players share a kernel that is centred on the point itself, where these centres are
    /// the training rows. A player gets more the more its value sets the point apart from them.
    pub fn shares_of_bump(&self, point: &[f64], weights: impl Iterator<Item = f64>) -> Vec<f64> {
        let (weights, players) = (Self::padded(weights), self.widths.len());
        let values = dispatch!(self.level, simd => {
            let mut means = vec![f32x16::splat(simd, 0.0); players];
            self.for_each_group(simd, point, #[inline(always)] |group, factors| {
                let weights = f32x16::load_array(simd, weights.as_chunks().0[group]);
                means.iter_mut().zip(factors).for_each(|(mean, factor)| *mean = factor.mul_add(weights, *mean));
            });
            let absent = Vec::from_iter(means.iter().map(|it| [(total(*it) as f32).min(1.0); LANES]));
            let (one, mut sums) = (f32x16::splat(simd, 1.0), Sums::new(simd, players));
            sums.add(one, &vec![one; players], &absent);
            sums.totals()
        });
        let total: f64 = values.iter().sum();
        values
            .iter()
            .map(|value| if total > 0.0 { value / total } else { 1.0 / players as f64 })
            .collect()
    }
}

/// The players' values so far, lane by lane.
struct Sums<S: Simd> {
    values: Vec<f32x16<S>>,
    /// For each player and node, the product of the earlier players' factors.
    before: Vec<[f32x16<S>; 4]>,
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    fn new(simd: S, players: usize) -> Self {
        let zero = f32x16::splat(simd, 0.0);
        Self { values: vec![zero; players], before: vec![[zero; 4]; players] }
    }

    #[inline(always)]
    fn add(&mut self, coefficient: f32x16<S>, present: &[f32x16<S>], absent: &[Lanes]) {
        let simd = coefficient.simd;
        let mut products = [f32x16::splat(simd, 1.0); 4];
        for ((before, &k), m) in self.before.iter_mut().zip(present).zip(absent) {
            *before = products;
            include(&mut products, k, f32x16::load_array_ref(simd, m));
        }
        for (product, weight) in products.iter_mut().zip(WEIGHTS) {
            *product = f32x16::splat(simd, weight);
        }
        let players = self.values.iter_mut().zip(&self.before).zip(present.iter().zip(absent));
        for ((value, before), (&k, m)) in players.rev() {
            let (m, mut integral) = (f32x16::load_array_ref(simd, m), f32x16::splat(simd, 0.0));
            for node in 0..4 {
                integral = before[node].mul_add(products[node], integral);
            }
            *value = integral.mul_add(coefficient * (k - m), *value);
            include(&mut products, k, m);
        }
    }

    #[inline(always)]
    fn totals(&self) -> Vec<f64> {
        self.values.iter().map(|&it| total(it)).collect()
    }
}

/// Multiplies each node's product by one more player's factor.
#[inline(always)]
fn include<S: Simd>(products: &mut [f32x16<S>; 4], k: f32x16<S>, m: f32x16<S>) {
    for (product, node) in products.iter_mut().zip(NODES) {
        *product = (*product * (k - m).mul_add(node, m)).max(LEAST_PRODUCT);
    }
}

#[inline(always)]
fn total<S: Simd>(lanes: f32x16<S>) -> f64 {
    lanes.to_array().into_iter().map(f64::from).sum()
}
