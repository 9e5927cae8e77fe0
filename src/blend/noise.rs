//! Predicts the size of a numeric answer's error: its *scale*.
//!
//! The local models' own deviation is the start. It misses noise that follows an attribute which
//! does not move the mean, since the spaces ignore such attributes. So a gamma regression of the
//! absolute residuals corrects it, adding one ramp at a time for as long as chance cannot explain it.

use crate::features::Column;
use crate::numeric::{moments, quantile, sorted};
use crate::training::Query;

/// This share of the mean deviation is added to every query's, since each is only an estimate.
const COMMON_SHARE: f64 = 0.25;
/// A ramp rises between two of these quantiles of its signal.
const KNOTS: [f64; 9] = [0.01, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.99];
const MOST_RAMPS: usize = 10;
const MOST_SIGNALS: usize = 200;
/// The squared z-score that a further ramp of the same signal must reach.
const KNOWN_SIGNAL: f64 = 5.0;
/// An outlier counts as a residual of this many scales, so that it cannot earn a ramp alone.
const MOST_RATIO: f64 = 8.0;
/// One ramp changes the log of the scale by no more than this.
const MOST_RISE: f64 = 4.0;

#[derive(Clone, Default)]
pub struct NoiseModel {
    pub common_deviation: f64,
    pub ramps: Vec<Ramp>,
    /// Added to the log of the scale, so that the ramps leave it unchanged on average.
    pub offset: f64,
}

/// Adds `rise` to the log of the scale, gradually as the signal goes from `start` to `end`.
#[derive(Clone)]
pub struct Ramp {
    pub signal: Signal,
    pub start: f64,
    pub end: f64,
    pub rise: f64,
}

#[derive(Clone)]
pub enum Signal {
    Answer,
    Deviation,
    Column(Column),
}

impl Signal {
    fn read(&self, query: Query, (answer, deviation): (f64, f64)) -> f64 {
        match self {
            Self::Answer => answer,
            Self::Deviation => deviation,
            Self::Column(column) => column.read(query),
        }
    }
}

/// From 0 at `start` to 1 at `end`.
fn height(value: f64, (start, end): (f64, f64)) -> f64 {
    ((value / 2.0 - start / 2.0) / (end / 2.0 - start / 2.0)).clamp(0.0, 1.0)
}

impl NoiseModel {
    /// `answer` is the number with the members' deviation.
    pub fn scale(&self, query: Query, answer: (f64, f64)) -> f64 {
        let rise = |it: &Ramp| it.rise * height(it.signal.read(query, answer), (it.start, it.end));
        (answer.1 + self.common_deviation)
            * (self.offset + self.ramps.iter().map(rise).sum::<f64>()).exp()
    }

    /// Each row counts as this share of an independent one in the test of a ramp.
    pub fn fit(
        columns: &[Column],
        (queries, answers): (&[Query], &[(f64, f64)]),
        residuals: &[f64],
        independence: f64,
    ) -> Self {
        let mean_deviation = moments(answers.iter().map(|it| (it.1, 1.0))).0;
        let mut model = Self {
            common_deviation: (COMMON_SHARE * mean_deviation).max(1e-300),
            ..Self::default()
        };
        if queries.is_empty() {
            return model;
        }
        let signals = [Signal::Answer, Signal::Deviation].into_iter();
        let signals = signals.chain(columns.iter().take(MOST_SIGNALS).cloned().map(Signal::Column));
        let signals: Vec<_> = signals.map(|signal| Binned::new(signal, queries, answers)).collect();
        let ratio = |(residual, answer): (&f64, &(f64, f64))| {
            residual.abs() / (answer.1 + model.common_deviation)
        };
        let mut ratios: Vec<_> = residuals.iter().zip(answers).map(ratio).collect();
        // The best of so many squared z-scores rarely gets this far by chance.
        let mut by_chance = vec![2.0 * (signals.len() as f64).ln() + 9.0; signals.len()];
        let per_row = independence.sqrt();
        for _ in 0..MOST_RAMPS {
            let excess = centred(&ratios);
            let lead = |(number, binned): (usize, &Binned)| {
                let (score, ends) = binned.best_ramp(&excess)?;
                (score * per_row >= by_chance[number]).then_some((score, ends, number))
            };
            let best =
                signals.iter().enumerate().filter_map(lead).max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, ends, number)) = best else { break };
            let binned = &signals[number];
            by_chance[number] = KNOWN_SIGNAL;
            let heights: Vec<_> = binned.values.iter().map(|&value| height(value, ends)).collect();
            let rise = fit_rise(&heights, &mut ratios);
            model.offset -= rise * heights.iter().sum::<f64>() / heights.len() as f64;
            model.ramps.push(Ramp {
                signal: binned.signal.clone(),
                start: ends.0,
                end: ends.1,
                rise,
            });
        }
        model
    }
}

/// How far each ratio exceeds their mean, as a share of it.
fn centred(ratios: &[f64]) -> Vec<f64> {
    let mean =
        |values: &[f64]| moments(values.iter().map(|&it| (it, 1.0))).0.max(f64::MIN_POSITIVE);
    let most = MOST_RATIO * mean(ratios);
    let capped: Vec<_> = ratios.iter().map(|ratio| ratio.min(most)).collect();
    let mean = mean(&capped);
    capped.into_iter().map(|ratio| ratio / mean - 1.0).collect()
}

/// Fisher scoring for one coefficient. It divides the ratios by the new factor.
fn fit_rise(heights: &[f64], ratios: &mut [f64]) -> f64 {
    let (mean, deviation) = moments(heights.iter().map(|&it| (it, 1.0)));
    let mut rise = 0.0;
    for _ in 0..5 {
        let slope: f64 =
            centred(ratios).iter().zip(heights).map(|(it, height)| it * (height - mean)).sum();
        let step = (slope / (heights.len() as f64 * deviation * deviation)).clamp(-1.0, 1.0);
        let step = (rise + step).clamp(-MOST_RISE, MOST_RISE) - rise;
        ratios.iter_mut().zip(heights).for_each(|(ratio, height)| *ratio *= (-step * height).exp());
        rise += step;
    }
    rise
}

/// A signal's values in the rows, each placed between two knots.
struct Binned {
    signal: Signal,
    values: Vec<f64>,
    knots: Vec<f64>,
    bins: Vec<u8>,
}

impl Binned {
    fn new(signal: Signal, queries: &[Query], answers: &[(f64, f64)]) -> Self {
        let values: Vec<_> =
            queries.iter().zip(answers).map(|(&query, &it)| signal.read(query, it)).collect();
        let ascending = sorted(values.iter().copied());
        let mut knots = KNOTS.map(|share| quantile(&ascending, share)).to_vec();
        knots.dedup();
        let bins =
            values.iter().map(|&value| knots.partition_point(|&knot| knot < value) as u8).collect();
        Self { signal, values, knots, bins }
    }

    /// The squared z-score and the ends of the ramp that best follows the excess. All rows of a bin
    /// are taken to lie at its mean, and the variance is the robust one.
    fn best_ramp(&self, excess: &[f64]) -> Option<(f64, (f64, f64))> {
        let mut bins = [(0.0, 0.0, 0.0, 0.0); KNOTS.len() + 1];
        for ((&bin, value), excess) in self.bins.iter().zip(&self.values).zip(excess) {
            let (rows, mean, sum, squares) = &mut bins[usize::from(bin)];
            *rows += 1.0;
            *mean += value / *rows - *mean / *rows;
            (*sum, *squares) = (*sum + excess, *squares + excess * excess);
        }
        let pooled = bins.iter().map(|bin| bin.3).sum::<f64>() / excess.len() as f64;
        let score = |ends| {
            let mean = bins.iter().map(|bin| bin.0 * height(bin.1, ends)).sum::<f64>()
                / excess.len() as f64;
            let offset = |value| height(value, ends) - mean;
            let slope: f64 = bins.iter().map(|bin| offset(bin.1) * bin.2).sum();
            let variance =
                |bin: &(f64, f64, f64, f64)| offset(bin.1).powi(2) * bin.3.midpoint(bin.0 * pooled);
            (slope * slope / bins.iter().map(variance).sum::<f64>().max(1e-9), ends)
        };
        let knots = &self.knots;
        let ramps =
            (0..knots.len()).flat_map(|end| (0..end).map(move |start| (knots[start], knots[end])));
        ramps.map(score).max_by(|a, b| a.0.total_cmp(&b.0))
    }
}
