//! Shapley values, from a surrogate of the model that has them in closed form.
//!
//! The surrogate is a kernel ridge regression on the model's answers at the probes, in the
//! relevance space. What it misses of a query's answer is a feature too fine for the probes, so it
//! counts as one more bump of the space's own kernel, centred on the query.

use faer::{Mat, MatRef};
use fearless_simd::Level;

use super::centres::{AT_ONCE, Centres};
use super::players::{Player, Players};
use super::probes::Probes;
use super::{Effect, Effects};
use crate::distance::Distance;
use crate::error::{Result, require};
use crate::features::{Column, Sample};
use crate::memory;
use crate::numeric::algebra::{self, Cholesky};
use crate::numeric::{Covariance, Points, argmax, moments};
use crate::rows::Row;
use crate::space::{Space, SpaceKind, Use};
use crate::training::Query;

/// The kernel's scales and penalties that are tried, on the first few mixtures.
const SCALES: [f64; 4] = [0.1, 0.3, 1.0, 2.0];
const PENALTIES: [f64; 2] = [1e-3, 0.03];
const TRIAL_PROBES: usize = 400;
/// The real probes that importance is measured on.
const MOST_RANKED: usize = 256;

pub struct Surrogate {
    space: Space,
    /// Those that have an axis.
    pub players: Vec<Player>,
    mixtures: Centres,
    /// For each mixture and player, its kernel's mean over the real probes.
    absent: Vec<f32>,
    /// For each label, or the number: the coefficient of each mixture, in multiples of `unit`.
    coefficients: Vec<Vec<f32>>,
    unit: f64,
    averages: Vec<f64>,
    background: Centres,
    real: Vec<Real>,
    /// Their weights, for the background's lanes.
    weights: Vec<f32>,
    level: Level,
}

/// A training row among the probes.
struct Real {
    /// These add up to 1.
    weight: f64,
    point: Vec<f64>,
    answer: Vec<f64>,
}

/// One number of an answer, to be explained.
struct Asked<'a> {
    point: &'a [f64],
    label: usize,
    answer: f64,
}

impl<'a> Asked<'a> {
    fn about(point: &'a [f64], answer: &[f64], label: Option<usize>) -> Self {
        let label = label.unwrap_or_else(|| argmax(answer));
        Self { point, label, answer: answer[label] }
    }
}

impl Surrogate {
    pub fn fit(
        sample: &Sample,
        players: Players,
        probes: &Probes,
        answers: &[f64],
    ) -> Result<Self> {
        let (training, count, reals) = (sample.training, probes.pairs.len(), probes.weights.len());
        let (level, outputs) = (training.level(), training.class.outputs());
        require!(
            answers.len() == count * outputs,
            "the model must answer each of the {count} probes"
        );
        let answers =
            Vec::from_iter(answers.iter().map(|&it| if it.is_finite() { it } else { 0.0 }));
        let space =
            Space::learn(SpaceKind::Relevance, sample, sample.targets.as_ref(), Use::Whole)?;
        let flat = space.points(probes.rows().iter().map(Query::new), level)?;
        let (of_real, mixed) =
            MatRef::from_row_major_slice(&flat, count, space.axes()).split_at_row(reals);

        let total: f64 = probes.weights.iter().sum();
        let real = |((weight, point), answer): ((&f64, &[f64]), &[f64])| Real {
            weight: weight / total,
            point: point.to_vec(),
            answer: answer.to_vec(),
        };
        let points = probes.weights.iter().zip(flat.chunks_exact(space.axes()));
        let real = Vec::from_iter(points.zip(answers.chunks_exact(outputs)).map(real));
        let average = |label: usize| moments(real.iter().map(|it| (it.answer[label], it.weight))).0;
        let averages = Vec::from_iter((0..outputs).map(average));
        let unit = answers.iter().map(|it| it.abs()).fold(f64::MIN_POSITIVE, f64::max);
        let targets = Mat::from_fn(count - reals, outputs, |mixture, label| {
            answers[(reals + mixture) * outputs + label] / unit - averages[label] / unit
        });
        let (scale, solved) = regress(sample, mixed, targets)?;

        let mut axes = vec![Vec::new(); players.all.len()];
        for (axis, Column { attribute, .. }) in space.columns().into_iter().enumerate() {
            axes[players.of_attribute[attribute]].push(axis);
        }
        let (players, axes): (_, Vec<_>) =
            players.all.into_iter().zip(axes).filter(|it| !it.1.is_empty()).unzip();
        let weights = Centres::padded(real.iter().map(|it| it.weight));
        let mixtures = Centres::new(mixed, scale, &axes, level);
        Ok(Self {
            absent: mixtures
                .mean_factors(&Vec::from_iter(real.iter().map(|it| &it.point[..])), &weights),
            coefficients: solved.col_iter().map(|it| Centres::padded(it.iter().copied())).collect(),
            background: Centres::new(of_real, 1.0, &axes, level),
            space,
            players,
            mixtures,
            unit,
            averages,
            real,
            weights,
            level,
        })
    }

    /// Each player's effect on each answer.
    fn shapley_values(&self, asked: &[Asked]) -> Vec<Vec<f64>> {
        let mut all = Vec::with_capacity(asked.len());
        for asked in asked.chunks(AT_ONCE) {
            let points = Vec::from_iter(asked.iter().map(|it| it.point));
            let coefficients =
                Vec::from_iter(asked.iter().map(|it| &self.coefficients[it.label][..]));
            let values = self.mixtures.shapley_values(&points, &self.absent, &coefficients);
            let shares = self.background.shares_of_bumps(&points, &self.weights);
            for ((values, shares), Asked { label, answer, .. }) in
                values.into_iter().zip(shares).zip(asked)
            {
                let rest = answer / self.unit
                    - self.averages[*label] / self.unit
                    - values.iter().sum::<f64>();
                all.push(
                    values
                        .iter()
                        .zip(shares)
                        .map(|(value, share)| (value + rest * share) * self.unit)
                        .collect(),
                );
            }
        }
        all
    }

    /// Explains the chance of `label`, or else of each row's likeliest.
    pub fn effects<'a>(
        &self,
        rows: impl ExactSizeIterator<Item = Row<'a>>,
        answers: &[f64],
        label: Option<usize>,
    ) -> Result<Vec<Effects>> {
        let points = self.space.points(rows.map(Query::new), self.level)?;
        let rows =
            points.chunks_exact(self.space.axes()).zip(answers.chunks_exact(self.averages.len()));
        let asked =
            memory::collect(rows.map(|(point, answer)| Asked::about(point, answer, label)))?;
        let effects = |(values, &Asked { label, .. })| Effects {
            label,
            average: self.averages[label],
            effects: self.ranked(values),
        };
        memory::collect(self.shapley_values(&asked).into_iter().zip(&asked).map(effects))
    }

    pub fn importance(&self, label: Option<usize>) -> Vec<Effect> {
        let ranked = || self.real.iter().step_by(self.real.len().div_ceil(MOST_RANKED));
        let total: f64 = ranked().map(|it| it.weight).sum();
        let asked = Vec::from_iter(ranked().map(|it| Asked::about(&it.point, &it.answer, label)));
        let mut means = vec![0.0; self.players.len()];
        for (values, Real { weight, .. }) in self.shapley_values(&asked).into_iter().zip(ranked()) {
            means
                .iter_mut()
                .zip(values)
                .for_each(|(mean, value)| *mean += weight / total * value.abs());
        }
        self.ranked(means)
    }

    fn ranked(&self, sizes: Vec<f64>) -> Vec<Effect> {
        let effect = |(player, size): (&Player, f64)| Effect {
            attribute: player.attribute,
            size,
            words: Vec::new(),
        };
        let mut effects: Vec<_> = self.players.iter().zip(sizes).map(effect).collect();
        effects.sort_by(|a, b| b.size.abs().total_cmp(&a.size.abs()));
        effects
    }
}

/// The kernel's best scale, and the coefficients.
fn regress(sample: &Sample, points: MatRef<f64>, mut targets: Mat<f64>) -> Result<(f64, Mat<f64>)> {
    let (level, trial) = (sample.training.level(), points.nrows().min(TRIAL_PROBES));
    let settings: Vec<_> =
        SCALES.iter().flat_map(|&scale| PENALTIES.map(|it| (scale, it))).collect();
    let errors = sample.training.threads.map(settings.clone(), |setting| {
        Ok(-leave_one_out_error(
            points.subrows(0, trial),
            targets.subrows(0, trial),
            setting,
            level,
        ))
    })?;
    let setting = settings[argmax(&errors)];
    with_factor(points, setting, level, |factor| factor.solve(targets.as_mut()));
    Ok((setting.0, targets))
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
