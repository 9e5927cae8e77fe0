//! The outcome of validation: which candidates became members, and with what share.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::calibration::Calibration;
use super::conformal::{self, Conformal};
use super::recipe::Recipe;
use super::{Answer, shares};
use crate::loss::{Score, Truth};
use crate::numeric::range;
use crate::training::Training;

/// A candidate's uncalibrated answers for the validation rows.
pub struct Tried {
    /// `None` for the guest.
    pub recipe: Option<Recipe>,
    pub scores: Vec<f64>,
    /// One for each row.
    pub spreads: Vec<f64>,
}

impl Tried {
    fn part(&self, rows: &Range<usize>, labels: usize) -> Self {
        let scores = self.scores[rows.start * labels.max(1)..rows.end * labels.max(1)].to_vec();
        Self { recipe: self.recipe, scores, spreads: self.spreads[rows.clone()].to_vec() }
    }

    fn answers(&self, calibration: Option<Calibration>, labels: usize) -> Vec<f64> {
        let mut answers = self.scores.clone();
        if let Some(calibration) = calibration {
            answers.chunks_exact_mut(labels).for_each(|row| calibration.apply(row));
        }
        answers
    }
}

/// One member that was tried.
#[derive(Clone, Serialize, Deserialize)]
pub struct Candidate {
    /// `None` for the guest, which comes last.
    pub(super) recipe: Option<Recipe>,
    /// `None` for a numeric class.
    pub(super) calibration: Option<Calibration>,
    /// Its validation score on its own.
    pub score: Score,
    /// Its share of each answer; 0 if it was left out.
    pub share: f64,
}

impl Candidate {
    /// Its name, such as "relevance space". `None` for the guest.
    pub fn name(&self) -> Option<String> {
        self.recipe.map(Recipe::name)
    }
}

/// Every candidate of a blend. Without any training row there is none.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Plan {
    /// In the order in which they were tried.
    pub candidates: Vec<Candidate>,
    /// The blend's validation score. Each row is scored with shares that were fitted to other rows.
    pub score: Score,
    /// 0 where there were too few rows to validate.
    pub validation_rows: usize,
    /// The least and the greatest class.
    pub(super) usual: (f64, f64),
    conformal: Conformal,
}

impl Plan {
    /// Fits the candidates' shares to their validation answers. At most `most` get a share.
    pub(super) fn new(training: Training, tried: &[Tried], truth: &Truth, most: usize) -> Self {
        let classes = (0..training.examples.len() as u32).map(|example| training.class_of(example));
        let candidates = weighed(tried, truth, most);
        let rows = truth.classes.len();
        // Each half of the rows is answered with the shares and calibration fitted to the other
        // half.
        let (mut answers, mut spreads) = (Vec::new(), Vec::new());
        for [own, other] in [[0..rows / 2, rows / 2..rows], [rows / 2..rows, 0..rows / 2]] {
            let part = |rows: &Range<usize>| {
                tried.iter().map(|it| it.part(rows, truth.labels)).collect::<Vec<_>>()
            };
            let found = blended(
                &weighed(&part(&other), &truth.part(other), most),
                &part(&own),
                truth.labels,
            );
            answers.extend(found.0);
            spreads.extend(found.1);
        }
        let conformal = match truth.labels {
            0 => Conformal::of_numbers(truth, &answers, &spreads),
            _ => Conformal::of_labels(truth, &answers, classes.clone().map(|class| class as u32)),
        };
        Self {
            candidates,
            score: truth.score(&answers),
            validation_rows: rows,
            usual: range(classes),
            conformal,
        }
    }

    /// For a numeric class: an interval that holds the true value for at least this share of new
    /// rows.
    pub fn interval(&self, answer: &Answer, confidence: f64) -> [f64; 2] {
        self.conformal.interval(answer.values[0], answer.spread, confidence)
    }

    /// For a nominal class: a set that holds the true label for at least this share of each label's
    /// new rows.
    pub fn possible_labels(&self, answer: &Answer, confidence: f64) -> Vec<u32> {
        self.conformal.labels(&answer.values, confidence).collect()
    }

    /// Whether each query needs the guest's answer.
    pub fn has_guest(&self) -> bool {
        self.candidates.iter().any(|it| it.recipe.is_none() && it.share > 0.0)
    }

    /// Takes one item for each candidate, and keeps those whose candidate has a share.
    pub(super) fn with_share<T>(&self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        items
            .into_iter()
            .zip(&self.candidates)
            .filter(|it| it.1.share > 0.0)
            .map(|it| it.0)
            .collect()
    }
}

pub fn weighed(tried: &[Tried], truth: &Truth, most: usize) -> Vec<Candidate> {
    let calibrate = |it: &Tried| (truth.labels > 0).then(|| Calibration::fit(&it.scores, truth));
    let calibrations: Vec<_> = tried.iter().map(calibrate).collect();
    let answers: Vec<_> =
        tried.iter().zip(&calibrations).map(|(it, &by)| it.answers(by, truth.labels)).collect();
    let candidate = |(number, share): (usize, f64)| Candidate {
        recipe: tried[number].recipe,
        calibration: calibrations[number],
        score: truth.score(&answers[number]),
        share,
    };
    shares::choose(&answers, truth, most).into_iter().enumerate().map(candidate).collect()
}

/// The blend's answers to the rows that were tried, and for a numeric class their spreads.
fn blended(candidates: &[Candidate], tried: &[Tried], labels: usize) -> (Vec<f64>, Vec<f64>) {
    let mut answers = vec![0.0; tried[0].scores.len()];
    for (candidate, tried) in candidates.iter().zip(tried) {
        let own = tried.answers(candidate.calibration, labels);
        answers.iter_mut().zip(own).for_each(|(answer, own)| *answer += candidate.share * own);
    }
    let spread = |(row, &answer): (usize, &f64)| {
        let members = candidates.iter().zip(tried);
        conformal::spread_of(
            answer,
            members.map(|(it, tried)| (it.share, tried.scores[row], tried.spreads[row])),
        )
    };
    let spreads = answers.iter().enumerate().filter(|_| labels == 0).map(spread).collect();
    (answers, spreads)
}
