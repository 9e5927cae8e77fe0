//! Shapley values in closed form, from a surrogate of the model.
//!
//! The surrogate is a kernel ridge regression on the model's answers at the probes, in the
//! relevance space. Its kernel is a product of one factor for each player. Let `k` be a player's
//! factor at the query and `m` its mean over training rows. The player's Shapley value is `k - m`
//! times the integral, over `t` from 0 to 1, of the others' product of `m + t (k - m)`. That form is
//! from PKeX-Shapley, by Mohammadi, Chau and Muandet.

use faer::{Mat, MatRef};
use fearless_simd::{Level, Simd, dispatch};

use super::players::Players;
use super::probes::{Probes, REAL_EVERY};
use super::{Effect, Effects};
use crate::distance::Distance;
use crate::error::{Result, require};
use crate::features::Sample;
use crate::numeric::algebra::{self, Cholesky};
use crate::numeric::{Covariance, Points, argmax, moments};
use crate::rows::Row;
use crate::space::{Space, SpaceKind};
use crate::training::Query;

/// Gauss-Legendre nodes and weights between 0 and 1.
const NODES: [(f64, f64); 4] = [
    (0.069_431_844_202_973_7, 0.173_927_422_568_726_9),
    (0.330_009_478_207_571_9, 0.326_072_577_431_273_1),
    (0.669_990_521_792_428_1, 0.326_072_577_431_273_1),
    (0.930_568_155_797_026_3, 0.173_927_422_568_726_9),
];
/// The kernel's scales and penalties that are tried, on the first few probes.
const SCALES: [f64; 4] = [0.1, 0.3, 1.0, 2.0];
const PENALTIES: [f64; 2] = [1e-3, 0.03];
const TRIAL_PROBES: usize = 400;

/// A number for each probe, padded to whole vectors.
type PerProbe = Vec<[f64; 8]>;

pub struct Surrogate {
    space: Space,
    pub players: Players,
    /// Each player's axes.
    axes: Vec<Vec<usize>>,
    /// One row for each probe.
    points: Mat<f64>,
    scale: f64,
    /// For each label, or the number, in multiples of `unit`.
    coefficients: Mat<f64>,
    unit: f64,
    averages: Vec<f64>,
    /// Each player's mean factor.
    absent: Vec<PerProbe>,
    /// Each real probe's weight and answer.
    real: Vec<(f64, Vec<f64>)>,
    level: Level,
}

impl Surrogate {
    pub fn fit(
        sample: &Sample,
        players: Players,
        probes: &Probes,
        answers: &[f64],
    ) -> Result<Self> {
        let (training, count) = (sample.training, probes.pairs.len());
        let (level, outputs) = (training.level(), training.class.outputs());
        require!(
            answers.len() == count * outputs,
            "the model must answer each of the {count} probes"
        );
        let real_answers =
            || answers.chunks_exact(outputs).step_by(REAL_EVERY).zip(&probes.weights);
        let known = |value: f64| if value.is_finite() { value } else { 0.0 };
        let average = |label: usize| {
            moments(real_answers().map(|(it, &weight)| (known(it[label]), weight))).0
        };
        let averages: Vec<_> = (0..outputs).map(average).collect();
        let unit = answers.iter().map(|&it| known(it).abs()).fold(f64::MIN_POSITIVE, f64::max);
        let targets = Mat::from_fn(count, outputs, |probe, label| {
            known(answers[probe * outputs + label] / unit - averages[label] / unit)
        });

        let space = Space::learn(SpaceKind::Relevance, sample, sample.targets.as_ref(), 1.0)?;
        let flat = space.points(probes.rows().iter().map(Query::new), level)?;
        let points = MatRef::from_row_major_slice(&flat, count, space.axes()).to_owned();
        let trial = count.min(TRIAL_PROBES);
        let settings: Vec<_> =
            SCALES.iter().flat_map(|&scale| PENALTIES.map(|it| (scale, it))).collect();
        let errors = training.threads.map(settings.clone(), |setting| {
            Ok(-leave_one_out_error(
                points.subrows(0, trial),
                targets.subrows(0, trial),
                setting,
                level,
            ))
        })?;
        let (setting, mut coefficients) = (settings[argmax(&errors)], targets);
        with_factor(points.as_ref(), setting, level, |factor| factor.solve(coefficients.as_mut()));

        let mut axes = vec![Vec::new(); players.leaders.len()];
        for (axis, attribute) in space.attribute_of_each_axis().into_iter().enumerate() {
            axes[players.of_attribute[&attribute]].push(axis);
        }

        let real = real_answers()
            .map(|(it, &weight)| (weight, it.iter().copied().map(known).collect()))
            .collect();
        let (scale, absent) = (setting.0, Vec::new());
        let surrogate = Self {
            space,
            players,
            axes,
            points,
            scale,
            coefficients,
            unit,
            averages,
            absent,
            real,
            level,
        };
        Ok(Self { absent: surrogate.mean_factors(), ..surrogate })
    }

    fn real_point(&self, number: usize) -> Vec<f64> {
        self.points.row(number * REAL_EVERY).iter().copied().collect()
    }

    fn mean_factors(&self) -> Vec<PerProbe> {
        let mut means = vec![self.per_probe(0.0); self.axes.len()];
        let total: f64 = self.real.iter().map(|it| it.0).sum();
        dispatch!(self.level, simd => for (number, (weight, ..)) in self.real.iter().enumerate() {
            let point = self.real_point(number);
            for (player, mean) in means.iter_mut().enumerate() {
                let factor = self.factor(simd, player, &point);
                for (mean, factor) in mean.as_flattened_mut().iter_mut().zip(factor.as_flattened()) {
                    *mean += weight / total * factor;
                }
            }
        });
        means
    }

    fn per_probe(&self, value: f64) -> PerProbe {
        vec![[value; 8]; self.points.nrows().div_ceil(8)]
    }

    /// The kernel from a point to each probe, along one player's axes.
    #[inline(always)]
    fn factor<S: Simd>(&self, simd: S, player: usize, point: &[f64]) -> PerProbe {
        let mut factor = self.per_probe(0.0);
        for &axis in &self.axes[player] {
            for (sum, value) in
                factor.as_flattened_mut().iter_mut().zip(self.points.col_as_slice(axis))
            {
                *sum += self.scale * (value - point[axis]).abs();
            }
        }
        Covariance::Laplace.apply(simd, &mut factor);
        factor
    }

    /// Each player's effect. What the surrogate misses of the answer is divided by their sizes.
    fn shapley_values(&self, point: &[f64], label: usize, answer: f64) -> Vec<f64> {
        let mut values = vec![0.0; self.axes.len()];
        dispatch!(self.level, simd => {
            let mut present = Vec::with_capacity(values.len());
            for player in 0..values.len() {
                present.push(self.factor(simd, player, point));
            }
            for (node, weight) in NODES {
                let mut terms = self.per_probe(0.0);
                for (term, coefficient) in terms.as_flattened_mut().iter_mut().zip(self.coefficients.col_as_slice(label)) {
                    *term = weight * coefficient;
                }
                for (present, absent) in present.iter().zip(&self.absent) {
                    let factors = present.as_flattened().iter().zip(absent.as_flattened());
                    for (term, (k, m)) in terms.as_flattened_mut().iter_mut().zip(factors) {
                        *term *= m + node * (k - m);
                    }
                }
                for ((value, present), absent) in values.iter_mut().zip(&present).zip(&self.absent) {
                    let mut sums = [0.0; 8];
                    for ((terms, k), m) in terms.iter().zip(present).zip(absent) {
                        for lane in 0..8 {
                            sums[lane] += terms[lane] * (k[lane] - m[lane]) / (m[lane] + node * (k[lane] - m[lane]));
                        }
                    }
                    *value += sums.iter().sum::<f64>();
                }
            }
        });
        let rest =
            answer / self.unit - self.averages[label] / self.unit - values.iter().sum::<f64>();
        let (total, even) =
            (values.iter().map(|it| it.abs()).sum::<f64>(), 1.0 / values.len() as f64);
        let share = |value: f64| if total > 0.0 { value.abs() / total } else { even };
        values.into_iter().map(|value| (value + rest * share(value)) * self.unit).collect()
    }

    pub fn effects(&self, row: Row, label: usize, answer: f64) -> Effects {
        let mut point = vec![0.0; self.space.axes()];
        self.space.place(Query::new(row), &mut point);
        let effects = self.ranked(self.shapley_values(&point, label, answer));
        Effects { label, average: self.averages[label], effects }
    }

    pub fn importance(&self, label: Option<usize>) -> Vec<Effect> {
        let (mut means, total) =
            (vec![0.0; self.axes.len()], self.real.iter().map(|it| it.0).sum::<f64>());
        for (number, (weight, answer)) in self.real.iter().enumerate() {
            let label = label.unwrap_or_else(|| argmax(answer));
            let values = self.shapley_values(&self.real_point(number), label, answer[label]);
            means
                .iter_mut()
                .zip(values)
                .for_each(|(mean, value)| *mean += weight / total * value.abs());
        }
        self.ranked(means)
    }

    fn ranked(&self, sizes: Vec<f64>) -> Vec<Effect> {
        let effect =
            |(&(attribute, typical), size)| Effect { attribute, typical, size, words: Vec::new() };
        let mut effects: Vec<_> = self.players.leaders.iter().zip(sizes).map(effect).collect();
        effects.sort_by(|a, b| b.size.abs().total_cmp(&a.size.abs()));
        effects
    }
}

/// Hands over the Cholesky factor of the penalised kernel matrix.
fn with_factor<T>(
    points: MatRef<f64>,
    (scale, penalty): (f64, f64),
    level: Level,
    action: impl FnOnce(Cholesky) -> T,
) -> Option<T> {
    let scaled = Points::of((points * scale).as_ref(), Distance::Manhattan, level);
    let mut kernel = scaled.distances().into_kernel(Covariance::Laplace);
    let mut system = kernel.matrix();
    (0..points.nrows()).for_each(|row| system[(row, row)] += penalty);
    Cholesky::of(system).map(action)
}

fn leave_one_out_error(
    points: MatRef<f64>,
    targets: MatRef<f64>,
    setting: (f64, f64),
    level: Level,
) -> f64 {
    with_factor(points, setting, level, |factor| factor.inverse()).map_or(f64::MAX, |inverse| {
        let variances: Vec<_> = (0..points.nrows()).map(|row| 1.0 / inverse[(row, row)]).collect();
        algebra::scale_rows((inverse * targets).as_ref(), &variances).squared_norm_l2()
    })
}
