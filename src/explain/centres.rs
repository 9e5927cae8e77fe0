//! The Shapley values of a sum of Laplace kernels, in closed form.
//!
//! On Manhattan distance, the kernel is a product of one factor for each player. Let `k` be a
//! player's factor at the query and `m` its mean over training rows. The player's Shapley value is
//! `k - m` times the integral, over `t` from 0 to 1, of the others' product of `m + t (k - m)`. That
//! form is from PKeX-Shapley, by Mohammadi, Chau and Muandet.

use faer::MatRef;
use fearless_simd::{Level, dispatch, f32x16, prelude::*};

const LANES: usize = 16;
/// Gauss-Legendre nodes and weights between 0 and 1.
const NODES: [f32; 4] = [0.069_431_84, 0.330_009_5, 0.669_990_5, 0.930_568_16];
const WEIGHTS: [f32; 4] = [0.173_927_42, 0.326_072_57, 0.326_072_57, 0.173_927_42];
/// A coordinate is held within this, so that its exponential is a normal number.
const FARTHEST: f64 = 40.0;
/// The points that share a pass over the centres.
pub const AT_ONCE: usize = 16;
/// Products level off here, before two of them would make a slow subnormal number.
const LEAST_PRODUCT: f32 = 1e-12;

type Lanes = [f32; LANES];

/// The kernels' centres, one in each lane.
///
/// Along one axis, `exp(-|a - b|)` is the lesser of `exp(a) exp(-b)` and `exp(-a) exp(b)`. So the
/// coordinates are kept as their exponentials, and a query needs no others than its own.
pub struct Centres {
    /// For each group of centres, and in the order of `axes`.
    exponentials: Vec<[Lanes; 2]>,
    /// Those of the first player, then those of the second, and so on. Each has its middle.
    axes: Vec<(usize, f64)>,
    /// Each player's number of axes.
    widths: Vec<usize>,
    scale: f64,
    level: Level,
}

impl Centres {
    /// `points` has a row for each centre, and `axes` lists each player's.
    pub fn new(points: MatRef<f64>, scale: f64, axes: &[Vec<usize>], level: Level) -> Self {
        let middle = |&axis: &usize| (axis, points.col(axis).sum() / points.nrows() as f64);
        let (widths, axes) = (
            axes.iter().map(Vec::len).collect(),
            Vec::from_iter(axes.iter().flatten().map(middle)),
        );
        let mut exponentials = vec![[[0.0; LANES]; 2]; points.nrows().div_ceil(LANES) * axes.len()];
        let centres = Self { exponentials: Vec::new(), axes, widths, scale, level };
        for (centre, point) in points.row_iter().enumerate() {
            let group = &mut exponentials[centre / LANES * centres.axes.len()..];
            for (lanes, [up, down]) in
                group.iter_mut().zip(centres.exponentials_of(|axis| point[axis]))
            {
                (lanes[0][centre % LANES], lanes[1][centre % LANES]) = (up, down);
            }
        }
        Self { exponentials, ..centres }
    }

    fn exponentials_of(&self, point: impl Fn(usize) -> f64) -> Vec<[f32; 2]> {
        let up = |&(axis, middle): &(usize, f64)| {
            (((point(axis) - middle) * self.scale).clamp(-FARTHEST, FARTHEST) as f32).exp()
        };
        self.axes.iter().map(up).map(|up| [up, up.recip()]).collect()
    }

    /// A number for each centre, and zeros for the spare lanes.
    pub fn padded(values: impl Iterator<Item = f64>) -> Vec<f32> {
        let mut padded = Vec::from_iter(values.map(|it| it as f32));
        padded.resize(padded.len().next_multiple_of(LANES), 0.0);
        padded
    }

    /// For each group of centres and each point, gives `take` their numbers and each player's factor.
    #[inline(always)]
    fn for_each<S: Simd>(
        &self,
        simd: S,
        points: &[&[f64]],
        mut take: impl FnMut(usize, usize, &[f32x16<S>]),
    ) {
        let points =
            Vec::from_iter(points.iter().map(|point| self.exponentials_of(|axis| point[axis])));
        let mut factors = vec![f32x16::splat(simd, 0.0); self.widths.len()];
        for (number, group) in self.exponentials.chunks_exact(self.axes.len().max(1)).enumerate() {
            for (point, own) in points.iter().enumerate() {
                let mut axes = group.iter().zip(own);
                for (factor, &width) in factors.iter_mut().zip(&self.widths) {
                    let mut product = f32x16::splat(simd, 1.0);
                    for ([up, down], own) in axes.by_ref().take(width) {
                        let (up, down) =
                            (f32x16::load_array_ref(simd, up), f32x16::load_array_ref(simd, down));
                        product = (product * (up * own[1]).min(down * own[0])).max(LEAST_PRODUCT);
                    }
                    *factor = product;
                }
                take(number, point, &factors);
            }
        }
    }

    /// Each factor's mean over some points, whose weights add up to 1.
    pub fn mean_factors(&self, points: &[&[f64]], weights: &[f32]) -> Vec<f32> {
        let players = self.widths.len();
        let mut means =
            vec![[0.0; LANES]; self.exponentials.len() / self.axes.len().max(1) * players];
        dispatch!(self.level, simd => self.for_each(simd, points, #[inline(always)] |group, point, factors| {
            for (mean, factor) in means[group * players..].iter_mut().zip(factors) {
                *mean = factor.mul_add(weights[point], f32x16::load_array(simd, *mean)).to_array();
            }
        }));
        means.into_flattened()
    }

    /// Each player's value at each point, which has its own coefficients. `absent` comes from
    /// [`Self::mean_factors`].
    pub fn shapley_values(
        &self,
        points: &[&[f64]],
        absent: &[f32],
        coefficients: &[&[f32]],
    ) -> Vec<Vec<f64>> {
        let absent = absent.as_chunks().0;
        dispatch!(self.level, simd => {
            let mut sums = Sums::new(simd, points.len(), self.widths.len());
            self.for_each(simd, points, #[inline(always)] |group, point, present| {
                let coefficient = f32x16::load_array(simd, coefficients[point].as_chunks().0[group]);
                sums.add(point, coefficient, present, &absent[group * present.len()..]);
            });
            sums.totals()
        })
    }

    /// How the players share a kernel that is centred on a point itself, where these centres are
    /// the training rows. A player gets more the more its value sets the point apart from them.
    pub fn shares_of_bumps(&self, points: &[&[f64]], weights: &[f32]) -> Vec<Vec<f64>> {
        let players = self.widths.len();
        let mut all = dispatch!(self.level, simd => {
            let mut means = vec![vec![f32x16::splat(simd, 0.0); players]; points.len()];
            self.for_each(simd, points, #[inline(always)] |group, point, factors| {
                let weights = f32x16::load_array(simd, weights.as_chunks().0[group]);
                for (mean, factor) in means[point].iter_mut().zip(factors) {
                    *mean = factor.mul_add(weights, *mean);
                }
            });
            let (one, mut sums) = (f32x16::splat(simd, 1.0), Sums::new(simd, points.len(), players));
            for (point, means) in means.iter().enumerate() {
                let absent = Vec::from_iter(means.iter().map(|it| [(total(*it) as f32).min(1.0); LANES]));
                sums.add(point, one, &vec![one; players], &absent);
            }
            sums.totals()
        });
        for values in &mut all {
            let total: f64 = values.iter().sum();
            values
                .iter_mut()
                .for_each(|it| *it = if total > 0.0 { *it / total } else { 1.0 / players as f64 });
        }
        all
    }
}

/// The players' values so far, lane by lane.
struct Sums<S: Simd> {
    /// By point and player.
    values: Vec<Vec<f32x16<S>>>,
    /// For each player and node, the product of the earlier players' factors.
    before: Vec<[f32x16<S>; NODES.len()]>,
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    fn new(simd: S, points: usize, players: usize) -> Self {
        let zero = f32x16::splat(simd, 0.0);
        Self {
            values: vec![vec![zero; players]; points],
            before: vec![[zero; NODES.len()]; players],
        }
    }

    #[inline(always)]
    fn add(
        &mut self,
        point: usize,
        coefficient: f32x16<S>,
        present: &[f32x16<S>],
        absent: &[Lanes],
    ) {
        let simd = coefficient.simd;
        let mut products = [f32x16::splat(simd, 1.0); NODES.len()];
        for ((before, &k), m) in self.before.iter_mut().zip(present).zip(absent) {
            *before = products;
            include(&mut products, k, f32x16::load_array_ref(simd, m));
        }
        for (product, weight) in products.iter_mut().zip(WEIGHTS) {
            *product = f32x16::splat(simd, weight);
        }
        let players =
            self.values[point].iter_mut().zip(&self.before).zip(present.iter().zip(absent));
        for ((value, before), (&k, m)) in players.rev() {
            let (m, mut integral) = (f32x16::load_array_ref(simd, m), f32x16::splat(simd, 0.0));
            for node in 0..NODES.len() {
                integral = before[node].mul_add(products[node], integral);
            }
            *value = integral.mul_add(coefficient * (k - m), *value);
            include(&mut products, k, m);
        }
    }

    #[inline(always)]
    fn totals(&self) -> Vec<Vec<f64>> {
        self.values.iter().map(|values| values.iter().map(|&it| total(it)).collect()).collect()
    }
}

/// Multiplies each node's product by one more player's factor.
#[inline(always)]
fn include<S: Simd>(products: &mut [f32x16<S>; NODES.len()], k: f32x16<S>, m: f32x16<S>) {
    for (product, node) in products.iter_mut().zip(NODES) {
        *product = (*product * (k - m).mul_add(node, m)).max(LEAST_PRODUCT);
    }
}

#[inline(always)]
fn total<S: Simd>(lanes: f32x16<S>) -> f64 {
    lanes.to_array().into_iter().map(f64::from).sum()
}
