//! Judges predictions of validation rows, whoever made them.

use std::collections::BTreeMap;

use crate::numeric::{argmax, moments};

/// The weight of the error rate in the tuning loss. The rest goes to half the Brier score, which
/// separates candidates with equal error rates.
const SHARE_OF_ERRORS: f64 = 0.75;

/// How well one candidate predicted the validation rows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// The share of the weight whose likeliest label was right; 0 for a numeric class.
    pub correct: f64,
    /// The Brier score, or the root mean squared error of a number.
    pub loss: f64,
}

/// The classes and weights of some validation rows. A candidate's answers for them come as one
/// slice: a probability for each label or one number, row after row.
pub struct Truth {
    pub(crate) classes: Vec<f64>,
    pub(crate) weights: Vec<f64>,
    pub(crate) labels: usize,
    /// Errors are divided by this, so that their squares neither overflow nor underflow.
    unit: f64,
}

impl Truth {
    /// From pairs of class and weight. Without labels, the class is a number.
    pub fn new(labels: usize, cases: impl Iterator<Item = (f64, f64)>) -> Self {
        let (classes, weights): (Vec<_>, Vec<_>) = cases.unzip();
        let deviation = moments(classes.iter().map(|&class| (class, 1.0))).1;
        let unit = if labels == 0 && deviation > 0.0 { deviation } else { 1.0 };
        Self { classes, weights, labels, unit }
    }

    pub(crate) fn part(&self, rows: &[usize]) -> Self {
        let of = |all: &[f64]| rows.iter().map(|&row| all[row]).collect();
        Self { classes: of(&self.classes), weights: of(&self.weights), ..*self }
    }

    /// The number of rows, counting each by the rows that it was sampled from.
    pub(crate) fn rows_represented(&self) -> f64 {
        self.weights.iter().sum()
    }

    /// The numbers in one candidate's answers.
    pub fn numbers(&self) -> usize {
        self.classes.len() * self.labels.max(1)
    }

    fn rows<'a>(&'a self, answers: &'a [f64]) -> impl Iterator<Item = (&'a [f64], f64)> + Clone {
        answers.chunks_exact(self.labels.max(1)).zip(self.classes.iter().copied())
    }

    fn errors(&self, (answer, class): (&[f64], f64)) -> impl Iterator<Item = f64> {
        let actual = move |label: usize| {
            if self.labels == 0 { class } else { f64::from(label == class as usize) }
        };
        answer
            .iter()
            .enumerate()
            .map(move |(label, value)| value / self.unit - actual(label) / self.unit)
    }

    fn is_right((answer, class): (&[f64], f64)) -> bool {
        argmax(answer) == class as usize
    }

    fn mean(&self, by_row: impl Iterator<Item = f64>) -> f64 {
        let sum: f64 = by_row.zip(&self.weights).map(|(value, weight)| value * weight).sum();
        sum / self.weights.iter().sum::<f64>().max(f64::MIN_POSITIVE)
    }

    /// The mean product of two candidates' errors.
    pub(crate) fn error_product(&self, first: &[f64], second: &[f64]) -> f64 {
        let product = |(a, b)| self.errors(a).zip(self.errors(b)).map(|(a, b)| a * b).sum();
        self.mean(self.rows(first).zip(self.rows(second)).map(product))
    }

    /// Scores one candidate.
    pub fn score(&self, answers: &[f64]) -> Score {
        let squared = self.error_product(answers, answers);
        if self.labels == 0 {
            return Score { correct: 0.0, loss: (squared.sqrt() * self.unit).min(f64::MAX) };
        }
        Score {
            correct: self.mean(self.rows(answers).map(|row| Self::is_right(row).into())),
            loss: squared,
        }
    }

    /// By how much one candidate's loss is below another's, absolutely and in standard errors. Rows
    /// with the same number in `clusters` are not counted as independent.
    pub fn gain(&self, ours: &[f64], theirs: &[f64], clusters: &[u32]) -> (f64, f64) {
        let loss = |row| {
            let squared: f64 = self.errors(row).map(|error| error * error).sum();
            let wrong = f64::from(!Self::is_right(row));
            if self.labels == 0 {
                squared
            } else {
                SHARE_OF_ERRORS * wrong + (1.0 - SHARE_OF_ERRORS) * squared / 2.0
            }
        };
        let gains: Vec<_> =
            self.rows(theirs).zip(self.rows(ours)).map(|(a, b)| loss(a) - loss(b)).collect();
        let (lead, total) = (self.mean(gains.iter().copied()), self.weights.iter().sum::<f64>());
        let deviations =
            gains.iter().zip(&self.weights).map(|(gain, weight)| (gain - lead) * weight / total);
        let mut by_cluster = BTreeMap::<u32, f64>::new();
        deviations
            .zip(clusters)
            .for_each(|(it, &cluster)| *by_cluster.entry(cluster).or_default() += it);
        let (variance, count) =
            (by_cluster.values().map(|it| it * it).sum::<f64>(), by_cluster.len() as f64);
        // A floor on the standard error keeps a tiny but consistent lead from looking significant.
        let least = 3e-5 * if self.labels == 0 { self.error_product(theirs, theirs) } else { 1.0 };
        (
            lead,
            if lead == 0.0 {
                0.0
            } else {
                lead / least.max((variance * count / (count - 1.0)).sqrt())
            },
        )
    }
}
