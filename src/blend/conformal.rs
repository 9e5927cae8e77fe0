//! How sure an answer is: conformal intervals for a number, and conformal sets of labels.
//!
//! Both are calibrated on validation rows, which the spaces, shares and calibrations had not seen.
//! A new row's error then has about the same distribution as theirs.

use std::collections::BTreeMap;

use super::noise::NoiseModel;
use crate::features::Column;
use crate::loss::Truth;
use crate::numeric::{argmax, quantile, sorted};
use crate::training::Training;
use crate::validation::{Folds, Validated, inner_fold};

/// A class piles up at 0 if this share of the rows has it. An interval that starts just above would
/// then miss far too often, so it reaches down for answers like those of nearly all such rows.
const PILE: f64 = 0.1;
const ZEROS_COVERED: f64 = 0.98;
const NOISE_FOLDS: usize = 3;
/// An interval is shifted for skew by half as much as the residuals suggest with this many rows.
const ROWS_FOR_HALF_SHIFT: f64 = 100.0;

#[derive(Clone, Default)]
pub struct Conformal {
    /// The validation rows' nonconformity scores, ascending, each with the confidence that it gives
    /// as a bound.
    pub bounds: Vec<(f64, f64)>,
    pub noise: NoiseModel,
    /// The middle of an interval lies this many scales above the answer.
    pub shift: f64,
    /// The root mean square of the residuals, in scales.
    pub residual_size: f64,
    /// Where the class piles up at 0: the answer up to which an interval reaches down to it.
    pub zero_up_to: Option<f64>,
}

impl Conformal {
    /// `answers` holds each validation row's number, and the members' deviation there.
    pub fn of_numbers(
        training: Training,
        folds: &Folds,
        truth: &Truth,
        answers: &[(f64, f64)],
        columns: &[Column],
    ) -> Self {
        let validated = &folds.validated;
        let queries: Vec<_> = validated.iter().map(|it| training.query(it.example)).collect();
        let residuals: Vec<_> =
            answers.iter().zip(&truth.classes).map(|(it, class)| class - it.0).collect();
        let independent = effective_rows(training, validated, |_| 1.0);
        let fit = |is_used: &dyn Fn(usize) -> bool| {
            let rows = Vec::from_iter((0..validated.len()).filter(|&row| is_used(row)));
            let queries = Vec::from_iter(rows.iter().map(|&row| queries[row]));
            let (answers, residuals): (Vec<_>, Vec<_>) =
                rows.iter().map(|&row| (answers[row], residuals[row])).unzip();
            NoiseModel::fit(
                columns,
                (&queries, &answers),
                &residuals,
                independent / validated.len() as f64,
            )
        };
        // A row is scaled by a noise model that has not seen it, nor the spaces that answered it.
        let part_of = |row: usize| match folds.count {
            NOISE_FOLDS => validated[row].fold,
            _ => inner_fold(training.cluster_of(validated[row].example), NOISE_FOLDS),
        };
        let mut models: [_; NOISE_FOLDS] =
            std::array::from_fn(|part| fit(&|row| part_of(row) != part));
        let noise = fit(&|_| true);
        // With a few large clusters, one part may hold all rows.
        models
            .iter_mut()
            .filter(|it| it.ramps.is_empty())
            .for_each(|it| it.common_deviation = noise.common_deviation);
        let scaled = |row: usize| {
            (residuals[row] / models[part_of(row)].scale(queries[row], answers[row]))
                .clamp(-1e100, 1e100)
        };
        let scaled = Vec::from_iter((0..validated.len()).map(scaled));
        if scaled.is_empty() {
            return Self::default();
        }
        let ascending = sorted(scaled.iter().copied());
        let middle = quantile(&ascending, 0.1).midpoint(quantile(&ascending, 0.9));
        // The side on which past forecasts erred says little of the next.
        let shift = if folds.are_periods {
            0.0
        } else {
            middle * independent / (independent + ROWS_FOR_HALF_SHIFT)
        };
        let residual_size =
            (scaled.iter().map(|it| it * it).sum::<f64>() / scaled.len() as f64).sqrt();
        let bounds = bounds(training, folds, scaled.iter().map(|it| (it - shift).abs()));
        let zeros =
            sorted(answers.iter().zip(&truth.classes).filter(|it| *it.1 == 0.0).map(|it| it.0.0));
        let is_pile = training.examples.class_range.0 == 0.0
            && zeros.len() as f64 > PILE * scaled.len() as f64;
        let zero_up_to = is_pile.then(|| quantile(&zeros, ZEROS_COVERED));
        Self { bounds, noise, shift, residual_size, zero_up_to }
    }

    /// A row's score is minus the probability of its label. The likeliest label is in every set, so
    /// it gets the least score of all.
    pub fn of_labels(training: Training, folds: &Folds, truth: &Truth, answers: &[f64]) -> Self {
        let score = |(answer, &class): (&[f64], &f64)| {
            if argmax(answer) == class as usize { -1.0 } else { -answer[class as usize] }
        };
        let scores = answers.chunks_exact(truth.labels).zip(&truth.classes).map(score);
        Self { bounds: bounds(training, folds, scores), ..Self::default() }
    }

    /// `None` if there are too few validation rows for this confidence.
    fn bound(&self, confidence: f64) -> Option<f64> {
        self.bounds.get(self.bounds.partition_point(|it| it.1 < confidence - 1e-9)).map(|it| it.0)
    }

    /// A scale that also allows for a further error with this standard deviation.
    pub fn widened(&self, scale: f64, deviation: f64) -> f64 {
        scale.hypot(deviation / self.residual_size.max(0.1))
    }

    /// It always holds the answer.
    pub fn interval(&self, answer: f64, scale: f64, confidence: f64) -> [f64; 2] {
        let Some(bound) = self.bound(confidence) else { return [f64::NEG_INFINITY, f64::INFINITY] };
        let [low, high] = [(self.shift - bound).min(0.0), (self.shift + bound).max(0.0)]
            .map(|it| answer + it * scale);
        // A narrow interval that is asked for may well miss the pile.
        let reaches_zero =
            confidence >= 1.0 - 2.0 * PILE && self.zero_up_to.is_some_and(|it| answer <= it);
        [if reaches_zero { low.min(0.0) } else { low }, high]
    }

    /// The likeliest labels, in that order, down to the last that `exists` and is likely enough.
    pub fn label_set(
        &self,
        answer: &[f64],
        confidence: f64,
        exists: impl Fn(usize) -> bool,
    ) -> Vec<u32> {
        let (least, best) = (self.bound(confidence).map_or(0.0, |it| -it), argmax(answer));
        let is_needed = |label: &usize| *label == best || exists(*label) && answer[*label] >= least;
        let cut =
            (0..answer.len()).filter(is_needed).map(|label| answer[label]).fold(1.0, f64::min);
        let mut labels: Vec<_> =
            (0..answer.len()).filter(|label| is_needed(label) || answer[*label] > cut).collect();
        labels.sort_by(|&a, &b| answer[b].total_cmp(&answer[a]));
        labels.into_iter().map(|label| label as u32).collect()
    }
}

/// A bound at the m-th of n scores holds for a new one with a chance of m in n + 1. Here n is the
/// number of independent rows.
///
/// A weight may tell how often a row occurs, or only how much it matters, so the chance must hold
/// both with the weights and without. Forecasts err together for a whole period, so there it must
/// hold in each fold.
fn bounds(training: Training, folds: &Folds, scores: impl Iterator<Item = f64>) -> Vec<(f64, f64)> {
    let mut rows: Vec<_> = scores.zip(&folds.validated).collect();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut bounds: Vec<_> = rows.iter().map(|it| (it.0, 1.0)).collect();
    let periods = (0..folds.count).filter(|_| folds.are_periods).map(Some).chain([None]);
    for (period, weighted) in periods.flat_map(|period| [(period, false), (period, true)]) {
        let weight = |row: &Validated| match period {
            Some(fold) if fold != row.fold => 0.0,
            _ if weighted => row.multiplicity * training.weight(row.example),
            _ => row.multiplicity,
        };
        let total = folds.validated.iter().map(weight).sum::<f64>();
        let unit = 1.0 / total / (1.0 + 1.0 / effective_rows(training, &folds.validated, weight));
        let mut below = 0.0;
        for (bound, row) in bounds.iter_mut().zip(&rows).filter(|_| total > 0.0) {
            below += weight(row.1);
            bound.1 = (below * unit).min(bound.1);
        }
    }
    // With few clusters, the greatest score is still more use than an infinite interval.
    if let Some(last) = bounds.last_mut() {
        last.1 = rows.len() as f64 / (rows.len() + 1) as f64;
    }
    bounds
}

/// Kish's effective sample size, with each cluster as one row.
fn effective_rows(
    training: Training,
    validated: &[Validated],
    weight: impl Fn(&Validated) -> f64,
) -> f64 {
    let mut clusters = BTreeMap::<u32, f64>::new();
    for row in validated {
        *clusters.entry(training.cluster_of(row.example)).or_default() += weight(row);
    }
    let squares = clusters.values().map(|it| it * it).sum::<f64>().max(f64::MIN_POSITIVE);
    clusters.values().sum::<f64>().powi(2) / squares
}
