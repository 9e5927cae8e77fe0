//! Samples of the examples that hold enough of each rare label.

use crate::nearest::scatter;
use crate::numeric::argmax;
use crate::training::Training;

/// A sample for learning holds this many of each label if it can.
const RARE_ROWS: usize = 1000;
/// Thinning leaves this many rows of the commonest label for each other row, and no fewer than the
/// second number.
const THINNED: (usize, usize) = (3, 300);
/// Thinning that would keep more than this share loses more than it gains.
const MOST_KEPT: f64 = 0.2;

/// Some examples, in random order, with the weights that they have in a fit.
pub struct Selection {
    pub examples: Vec<u32>,
    pub weights: Vec<f64>,
}

impl Selection {
    /// The first `rows` of some examples in random order.
    pub fn uniform(training: Training, among: impl Iterator<Item = u32>, rows: usize) -> Self {
        let examples: Vec<_> = among.take(rows).collect();
        Self { weights: examples.iter().map(|&it| training.weight(it)).collect(), examples }
    }

    /// About `rows` of them, with more than their share of the rare labels. Those weigh less in turn.
    pub fn stratified(training: Training, among: &[u32], rows: usize) -> Self {
        let picked = by_label(training, among, rows, RARE_ROWS);
        let mean = picked.iter().map(|it| it.1).sum::<f64>() / picked.len() as f64;
        let weighed =
            |(example, multiplicity)| (example, training.weight(example) * multiplicity / mean);
        let (examples, weights) = picked.into_iter().map(weighed).unzip();
        Self { examples, weights }
    }
}

/// Picks about `rows` of some examples in random order: each label's share, but `least` of it if
/// there is room. Each comes with how many it stands for, relative to the most densely sampled.
pub fn by_label(training: Training, among: &[u32], rows: usize, least: usize) -> Vec<(u32, f64)> {
    let counts = training.label_counts(among.iter().copied());
    let present = counts.iter().filter(|&&count| count > 0).count().max(1);
    let least = least.min(rows / (2 * present));
    let quota = |&count: &usize| (count * rows).div_ceil(among.len().max(1)).max(least).min(count);
    let mut quotas: Vec<_> = counts.iter().map(quota).collect();
    let stands_for: Vec<_> =
        counts.iter().zip(&quotas).map(|(&count, &quota)| count as f64 / quota as f64).collect();
    let densest = stands_for.iter().copied().fold(f64::MAX, f64::min);
    let pick = |&example: &u32| {
        let label = training.label_of(example);
        quotas[label] = quotas[label].checked_sub(1)?;
        Some((example, stands_for[label] / densest))
    };
    among.iter().filter_map(pick).collect()
}

/// Keeps only a share of the commonest label's rows, as a case-control study does. A query's
/// neighbours then include enough of the rare ones, and calibration undoes the bias.
#[derive(Clone, Copy, PartialEq)]
pub struct Thinning {
    pub label: usize,
    pub share: f64,
}

impl Thinning {
    /// `None` unless one label outnumbers all the others many times.
    pub fn of(training: Training) -> Option<Self> {
        let counts =
            Vec::from_iter(training.label_counts(training.all()).into_iter().map(|it| it as f64));
        let label = argmax(&counts);
        let others = training.examples.len() as f64 - counts[label];
        let share = (THINNED.0 as f64 * others).max(THINNED.1 as f64) / counts[label];
        (others > 0.0 && share < MOST_KEPT).then_some(Self { label, share })
    }

    /// The share of a label's rows that are kept.
    pub fn share_of(thinning: Option<Self>, label: usize) -> f64 {
        thinning.filter(|it| it.label == label).map_or(1.0, |it| it.share)
    }

    /// Each label's share of the rows that are kept.
    pub fn base_rate(thinning: Option<Self>, mut of_all: Vec<f64>) -> Vec<f64> {
        of_all
            .iter_mut()
            .enumerate()
            .for_each(|(label, share)| *share *= Self::share_of(thinning, label));
        let total: f64 = of_all.iter().sum();
        of_all.into_iter().map(|share| share / total).collect()
    }

    pub fn keeps(self, training: Training, example: u32) -> bool {
        // A second round of the hash keeps the choice apart from the inner folds, and from any
        // period in the rows.
        let draw = scatter(scatter(example) ^ scatter(example) >> 15);
        training.label_of(example) != self.label
            || f64::from(draw) < self.share * f64::from(u32::MAX)
    }
}
