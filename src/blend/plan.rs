//! The outcome of validation: which candidates became members, with what share, and how far their
//! blend can be trusted.

use std::collections::BTreeSet;

use super::answer::Answer;
use super::calibration::Calibration;
use super::conformal::Conformal;
use super::opinion::Opinion;
use super::recipe::Recipe;
use super::shares;
use crate::features::Sample;
use crate::loss::{Score, Truth};
use crate::numeric::{skewness, sorted};
use crate::training::{Examples, Training};
use crate::validation::{Folds, Thinning, Validated, inner_fold};

/// A class that is never negative means to stay so if its skewness is three standard errors,
/// kept within these bounds.
const LEAST_SKEW: (f64, f64) = (0.25, 0.5);
/// Or if noise would otherwise have made this many rows negative.
const LEAST_EXPECTED_NEGATIVES: f64 = 3.0;

/// The most [`tolerance`], and the numbers of rows between which it grows to that.
const TOLERANCE: f64 = 0.002;
const TOLERANT_FROM: (f64, f64) = (2000.0, 6000.0);

/// A candidate's opinions of the validation rows.
pub struct Tried {
    /// `None` for the guest.
    pub recipe: Option<Recipe>,
    /// The size of the local models.
    pub neighbours: usize,
    pub opinions: Vec<Opinion>,
}

/// One member that was tried.
#[derive(Clone)]
pub struct Candidate {
    /// `None` for the guest, which comes last.
    pub(crate) recipe: Option<Recipe>,
    /// The share of the neighbours' correction to a trend that validation found to be noise.
    pub(crate) shrinkage: f64,
    pub(crate) calibration: Calibration,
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
#[derive(Clone, Default)]
pub struct Plan {
    /// In the order in which they were tried.
    pub candidates: Vec<Candidate>,
    /// The blend's validation score. Each row is scored with shares that were fitted to other rows.
    pub score: Score,
    /// 0 where there were too few rows to validate.
    pub validation_rows: usize,
    /// The least and the greatest class, which bound the guest's answers.
    pub(crate) class_range: (f64, f64),
    /// Whether numbers and intervals are kept at 0 or above.
    pub(crate) non_negative: bool,
    pub(crate) conformal: Conformal,
    pub(crate) predictions: Vec<Prediction>,
}

/// The blend's answer for one validation row.
#[derive(Clone)]
pub struct Prediction {
    /// Its number in the dataset.
    pub row: u32,
    /// Its weight in a score. A rare label's rows are sampled more densely, and weigh less.
    pub weight: f64,
    /// Rows with the same number are not independent.
    pub cluster: u32,
    pub(crate) values: Vec<f64>,
    pub(crate) scale: f64,
}

impl Prediction {
    pub(crate) fn answer<'a>(&self, plan: &'a Plan, examples: &'a Examples) -> Answer<'a> {
        Answer { values: self.values.clone(), parts: Vec::new(), plan, scale: self.scale, examples }
    }
}

/// Some members' opinions of one query, calibrated and averaged.
pub struct Mixture {
    pub values: Vec<f64>,
    /// The standard deviation of a number, from within the members and between them.
    pub deviation: f64,
    /// Each member's share and answer.
    pub parts: Vec<(f64, Vec<f64>)>,
}

impl Plan {
    /// Fits the candidates' shares to their opinions. At most `most` get a share.
    pub(super) fn new(sample: &Sample, folds: &Folds, tried: &[Tried], most: usize) -> Self {
        let (training, validated) = (sample.training, &folds.validated);
        let truth = truth(training, validated);
        // Each half of the rows is answered with the shares and calibration fitted to the other.
        let half_of = |row: usize| inner_fold(training.cluster_of(validated[row].example), 2);
        let halves = [0, 1].map(|half| {
            let others: Vec<_> = (0..validated.len()).filter(|&row| half_of(row) != half).collect();
            weighed(training, tried, (&truth, &others), (most, folds.are_periods))
        });
        let mixture = |row: usize| {
            let opinions = halves[half_of(row)].iter().zip(tried).filter(|it| it.0.share > 0.0);
            mix(&Vec::from_iter(
                opinions.map(|(candidate, tried)| (candidate, &tried.opinions[row])),
            ))
        };
        let (mut answers, mut deviations) = (Vec::new(), Vec::new());
        for Mixture { values, deviation, .. } in (0..validated.len()).map(mixture) {
            answers.extend(values);
            deviations.push(deviation);
        }
        let non_negative =
            truth.labels == 0 && means_to_be_non_negative(training, &answers, &truth);
        if non_negative {
            answers.iter_mut().for_each(|answer| *answer = answer.max(0.0));
        }
        let conformal = if truth.labels == 0 {
            let answers: Vec<_> = answers.iter().copied().zip(deviations.iter().copied()).collect();
            // Any number may drift with time, and how one past period's errors compare with
            // another's says little of the next.
            let mut columns = sample.columns.clone();
            columns.retain(|column| !(folds.are_periods && column.is_number()));
            Conformal::of_numbers(training, folds, &truth, &answers, &columns)
        } else {
            Conformal::of_labels(training, folds, &truth, &answers)
        };
        let prediction = |((row, values), deviation): ((&Validated, &[f64]), f64)| Prediction {
            row: training.examples.get(row.example).row,
            weight: training.weight(row.example) * row.multiplicity,
            // Forecasts err together for a whole period.
            cluster: if folds.are_periods {
                row.fold as u32
            } else {
                training.cluster_of(row.example)
            },
            values: values.to_vec(),
            scale: conformal.noise.scale(training.query(row.example), (values[0], deviation)),
        };
        let rows = validated.iter().zip(answers.chunks_exact(training.class.outputs()));
        Self {
            predictions: rows.zip(deviations).map(prediction).collect(),
            candidates: weighed(
                training,
                tried,
                (&truth, &Vec::from_iter(0..validated.len())),
                (most, folds.are_periods),
            ),
            score: truth.score(&answers),
            validation_rows: validated.len(),
            class_range: training.examples.class_range,
            non_negative,
            conformal,
        }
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

/// The weights count a cluster as one row, so that near copies do not outvote the priors.
pub fn truth(training: Training, validated: &[Validated]) -> Truth {
    let clusters = BTreeSet::from_iter(validated.iter().map(|it| training.cluster_of(it.example)));
    let independence = clusters.len() as f64 / validated.len() as f64;
    let case = |it: &Validated| {
        (
            training.class_of(it.example),
            training.weight(it.example) * it.multiplicity * independence,
        )
    };
    Truth::new(training.class.labels, validated.iter().map(case))
}

/// Calibrates the candidates and finds their shares, by some of the validation rows. At most
/// `most` get one. `ahead` tells whether they are for forecasts.
pub fn weighed(
    training: Training,
    tried: &[Tried],
    (truth, rows): (&Truth, &[usize]),
    (most, ahead): (usize, bool),
) -> Vec<Candidate> {
    let (truth, base_rate) = (truth.part(rows), training.examples.base_rate());
    let calibrated = |Tried { recipe, opinions, .. }: &Tried| {
        let (opinions, thinning) =
            (rows.iter().map(|&row| &opinions[row]), recipe.and_then(|it| it.thinning));
        let shrinkage = shrinkage(opinions.clone(), &truth, thinning);
        let mut scores: Vec<_> = opinions.flat_map(|it| it.shrunk(shrinkage)).collect();
        let calibration = if truth.labels > 0 {
            Calibration::of_labels(&scores, &truth, &base_rate, thinning)
        } else if recipe.is_some_and(|it| it.logarithmic) {
            Calibration::of_logarithms(&scores, &truth)
        } else {
            Calibration::Factor(1.0)
        };
        scores.chunks_exact_mut(training.class.outputs()).for_each(|row| calibration.apply(row));
        (
            Candidate {
                recipe: *recipe,
                shrinkage,
                calibration,
                score: truth.score(&scores),
                share: 0.0,
            },
            scores,
        )
    };
    let (candidates, answers): (Vec<_>, Vec<_>) = tried.iter().map(calibrated).unzip();
    let truth = if Thinning::of(training).is_some() {
        shares::by_precision(truth, &answers, &base_rate)
    } else {
        truth
    };
    let shares = shares::choose(&answers, &truth, (most, tolerance(training)), ahead);
    candidates
        .into_iter()
        .zip(shares)
        .map(|(candidate, share)| Candidate { share, ..candidate })
        .collect()
}

/// The share of the squared error that a faster model may cost. Small data is quick in any case,
/// and its validation too noisy to tell such a difference.
pub fn tolerance(training: Training) -> f64 {
    let (rows, (small, large)) = (training.examples.len() as f64, TOLERANT_FROM);
    TOLERANCE * ((rows - small) / (large - small)).clamp(0.0, 1.0)
}

/// The least squares solution, among the rows as the member sees them.
fn shrinkage<'a>(
    opinions: impl Iterator<Item = &'a Opinion>,
    truth: &Truth,
    thinning: Option<Thinning>,
) -> f64 {
    let (mut overlap, mut squares) = (0.0, f64::MIN_POSITIVE);
    for ((opinion, &class), weight) in opinions.zip(&truth.classes).zip(&truth.weights) {
        let weight = weight * Thinning::share_of(thinning, class as usize);
        for (label, (score, correction)) in
            opinion.scores.iter().zip(&opinion.correction).enumerate()
        {
            overlap += weight * correction * (score - f64::from(label == class as usize));
            squares += weight * correction * correction;
        }
    }
    (overlap / squares).clamp(0.0, 1.0)
}

/// Takes at least one opinion. Validation and prediction both come through here.
pub fn mix(opinions: &[(&Candidate, &Opinion)]) -> Mixture {
    let part = |(candidate, opinion): &(&Candidate, &Opinion)| {
        let mut values = opinion.shrunk(candidate.shrinkage);
        candidate.calibration.apply(&mut values);
        (candidate.share, values)
    };
    let mut parts: Vec<_> = opinions.iter().map(part).collect();
    // Outside the range of the data, members without a trend would pull the answer back. So their
    // shares move to the member with a trend, to the extent that it validated as well as they did.
    if let Some(leader) = opinions.iter().rposition(|it| it.1.extrapolation > 0.0) {
        let best = opinions.iter().map(|it| it.0.score.loss).fold(f64::MAX, f64::min);
        let (own, extrapolation) =
            (opinions[leader].0.score.loss, opinions[leader].1.extrapolation);
        let taken = extrapolation * if best < own { (best / own).powi(4) } else { 1.0 };
        parts.iter_mut().for_each(|part| part.0 *= 1.0 - taken);
        parts[leader].0 += taken;
    }
    // Summing differences from the first part keeps the answer exact when all parts agree.
    let first = &parts[0].1;
    let value = |at: usize| {
        let offsets = parts.iter().map(|(share, values)| share * values[at] - share * first[at]);
        (first[at] + offsets.sum::<f64>()).clamp(f64::MIN, f64::MAX)
    };
    let values: Vec<_> = (0..first.len()).map(value).collect();
    let deviation =
        parts.iter().zip(opinions).fold(0.0, |total: f64, ((share, own), (_, opinion))| {
            total.hypot(share.sqrt() * opinion.deviation.hypot(own[0] - values[0]))
        });
    Mixture { values, deviation, parts }
}

/// Whether the class is never negative, and not just by chance: it piles up at 0, counts something,
/// is skewed as amounts are, or its noise stops short of 0.
fn means_to_be_non_negative(training: Training, answers: &[f64], truth: &Truth) -> bool {
    let classes = || training.classes().map(|it| it.0);
    let (count, range) = (training.examples.len() as f64, training.examples.class_range);
    let counts_something =
        || classes().all(|class| class.fract() == 0.0) && range.1 - range.0 < count / 2.0;
    let expected_negatives = || {
        let overshoots =
            sorted(answers.iter().zip(&truth.classes).map(|(answer, class)| answer - class));
        let beyond =
            |&answer: &f64| overshoots.len() - overshoots.partition_point(|&it| it <= answer);
        answers.iter().map(beyond).sum::<usize>() as f64 * count / (answers.len() as f64).powi(2)
    };
    range.0 >= 0.0
        && (classes().filter(|&class| class == 0.0).count() > 1
            || counts_something()
            || skewness(training.classes())
                > (3.0 * (6.0 / count).sqrt()).clamp(LEAST_SKEW.0, LEAST_SKEW.1)
            || expected_negatives() >= LEAST_EXPECTED_NEGATIVES)
}
