//! How sure an answer is: conformal intervals for a number, and conformal sets of labels.
//!
//! Both are calibrated on validation rows, which the spaces, shares and calibrations had not seen.
//! A new row's error then has the same distribution as theirs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::loss::Truth;

/// This share of the typical spread is added to every query's, since each is only an estimate.
const COMMON_SPREAD: f64 = 0.25;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Conformal {
    common_spread: f64,
    /// Each validation row's absolute error divided by its spread, ascending.
    misses: Vec<f64>,
    /// For each label in training, the probabilities that its validation rows gave it, ascending.
    probabilities: BTreeMap<u32, Vec<f64>>,
}

impl Conformal {
    pub fn of_numbers(truth: &Truth, answers: &[f64], spreads: &[f64]) -> Self {
        let usual: f64 = spreads.iter().map(|spread| spread / spreads.len() as f64).sum();
        let common_spread = (COMMON_SPREAD * usual).max(1e-300);
        let miss = |((answer, class), spread): ((&f64, &f64), &f64)| {
            (answer - class).abs() / (spread + common_spread)
        };
        let mut misses: Vec<_> =
            answers.iter().zip(&truth.classes).zip(spreads).map(miss).collect();
        misses.sort_unstable_by(f64::total_cmp);
        Self { common_spread, misses, ..Self::default() }
    }

    /// `seen` has the labels of all training rows.
    pub fn of_labels(truth: &Truth, answers: &[f64], seen: impl Iterator<Item = u32>) -> Self {
        let mut probabilities = BTreeMap::<u32, Vec<f64>>::new();
        for label in seen {
            probabilities.entry(label).or_default();
        }
        for (answer, &class) in answers.chunks_exact(truth.labels).zip(&truth.classes) {
            probabilities.entry(class as u32).or_default().push(answer[class as usize]);
        }
        probabilities.values_mut().for_each(|list| list.sort_unstable_by(f64::total_cmp));
        Self { probabilities, ..Self::default() }
    }

    /// An interval that holds the true class for at least this share of new rows. It is infinite if
    /// there are too few validation rows.
    pub fn interval(&self, answer: f64, spread: f64, confidence: f64) -> [f64; 2] {
        let reach = match allowed_misses(self.misses.len(), confidence) {
            0 => f64::INFINITY,
            allowed => self.misses[self.misses.len() - allowed] * (spread + self.common_spread),
        };
        [answer - reach, answer + reach]
    }

    /// A set that holds the true label for at least this share of each label's new rows. A label
    /// with too few validation rows is always included.
    pub fn labels(&self, answer: &[f64], confidence: f64) -> impl Iterator<Item = u32> {
        let possible = move |(&label, known): (&u32, &Vec<f64>)| {
            let allowed = allowed_misses(known.len(), confidence);
            (allowed == 0 || answer[label as usize] >= known[allowed - 1]).then_some(label)
        };
        self.probabilities.iter().filter_map(possible)
    }
}

/// A bound at the m-th worst of n rows fails a new one with a chance of m in n + 1.
fn allowed_misses(rows: usize, confidence: f64) -> usize {
    ((rows + 1) as f64 * (1.0 - confidence) + 1e-9).min(rows as f64) as usize
}

/// The standard deviation of a mixture of members, from each one's share, answer and own spread.
pub fn spread_of(answer: f64, members: impl Iterator<Item = (f64, f64, f64)>) -> f64 {
    members.fold(0.0, |total: f64, (share, own, spread)| {
        total.hypot(share.sqrt() * spread.hypot(own - answer))
    })
}
