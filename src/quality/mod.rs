//! How good some answers were, beside the trivial answer, and how sure that is. It serves any
//! model, in validation and on new rows alike.

mod drift;
mod jackknife;
mod labels;
mod numbers;
mod ranking;

use serde::Serialize;

pub use drift::{Drift, drift};
pub use jackknife::Estimate;
use jackknife::{Jackknife, Scale};
pub use labels::LabelScore;
pub use ranking::Cut;

use crate::error::{Result, require};

/// With fewer rows, no verdict is given.
const FEWEST_ROWS: usize = 20;
/// From these shares of the trivial answer's squared error on, a gain is clear, and large.
const CLEAR_GAIN: f64 = 0.1;
const LARGE_GAIN: f64 = 0.5;

/// A row whose class is known, with what a model made of it.
#[derive(Clone, Copy)]
pub struct Outcome<'a> {
    /// A number or a label. It may be a label beyond those of the answer.
    pub class: f64,
    /// Each label's probability, or the number.
    pub answer: &'a [f64],
    /// The label that was chosen, which a threshold or costs may have moved, or the number.
    pub decision: f64,
    /// Its weight in each score.
    pub weight: f64,
    /// Rows with the same number are not independent.
    pub cluster: u32,
    /// Whether its interval or set of labels held the class. `None` if it has neither.
    pub covered: Option<bool>,
}

/// What answers are judged by.
#[derive(Clone, Copy)]
pub struct Yardstick<'a> {
    /// The answer that knows nothing of a row: each label's share in training, or the mean.
    pub trivial: &'a [f64],
    /// The label that is to be found. `None` for a numeric class.
    pub positive: Option<usize>,
    /// A threshold that the user has chosen, to be listed among the others.
    pub threshold: Option<f64>,
}

/// A score of many rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ScoreKind {
    /// The share of right decisions.
    Accuracy,
    /// The share of the positive rows that were decided positive.
    Recall,
    /// The share of positive decisions that were right.
    Precision,
    /// The area under the positive label's ROC curve.
    Auc,
    /// The area under its curve of precision and recall.
    AveragePrecision,
    /// The mean squared error of the probabilities, summed over the labels.
    Brier,
    /// The root mean squared error.
    Rmse,
    /// The mean absolute error.
    Mae,
    /// The share of intervals or sets of labels that held the class.
    Coverage,
}

/// One score of the model, beside the same of the trivial answer.
#[derive(Serialize)]
pub struct Measured {
    /// What was measured.
    pub kind: ScoreKind,
    /// The model's.
    pub own: Estimate,
    /// `None` where the score does not apply to the trivial answer.
    pub trivial: Option<f64>,
}

/// How the model compares with the trivial answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Verdict {
    /// There are too few rows to tell.
    Unknown,
    /// Its errors are larger, by more than chance.
    Worse,
    /// Chance could explain the difference.
    NoBetter,
    /// It gains less than a tenth.
    SlightlyBetter,
    /// It gains up to a half.
    ClearlyBetter,
    /// It gains more.
    MuchBetter,
}

/// Rows with similar answers.
#[derive(Serialize)]
pub struct Bin {
    /// Their mean number, or mean chance of the positive label.
    pub predicted: f64,
    /// The share of them that was positive, or for a number the share that was covered.
    pub observed: Estimate,
}

/// The judgement of some outcomes.
#[derive(Serialize)]
pub struct Quality {
    /// The number of outcomes.
    pub rows: usize,
    /// The scores in a word.
    pub verdict: Verdict,
    /// The share of the trivial answer's squared error that the model removes.
    pub gain: Option<Estimate>,
    /// The scores that these rows allow.
    pub scores: Vec<Measured>,
    /// The positive label's ROC and precision-recall curve, by falling threshold.
    pub curve: Vec<Cut>,
    /// The same at some round thresholds.
    pub cuts: Vec<Cut>,
    /// For labels their calibration, and for numbers their coverage, by rising answer.
    pub bins: Vec<Bin>,
    /// Each label that occurs, the commonest first.
    pub labels: Vec<LabelScore>,
    /// For a numeric class, a sample of pairs of prediction and class.
    pub points: Vec<[f64; 2]>,
}

impl Quality {
    /// Judges the outcomes.
    pub fn of(outcomes: &[Outcome], yardstick: Yardstick) -> Result<Self> {
        let outputs = yardstick.trivial.len();
        require!(
            yardstick.positive.map_or(outputs == 1, |label| label < outputs)
                && outcomes.iter().all(|it| it.answer.len() == outputs),
            "each answer needs {outputs} numbers, one of them for the positive label"
        );
        let is_usable = |it: &&Outcome| {
            it.weight > 0.0 && it.class.is_finite() && it.answer.iter().all(|it| it.is_finite())
        };
        let outcomes = Vec::from_iter(outcomes.iter().filter(is_usable).copied());
        let jackknife = Jackknife::of(&outcomes);
        let mut quality = Self {
            rows: outcomes.len(),
            verdict: Verdict::Unknown,
            gain: None,
            scores: Vec::new(),
            curve: Vec::new(),
            cuts: Vec::new(),
            bins: Vec::new(),
            labels: Vec::new(),
            points: Vec::new(),
        };
        match yardstick.positive {
            Some(positive) => quality.judge_labels(&jackknife, yardstick, positive),
            None => quality.judge_numbers(&jackknife, yardstick.trivial[0]),
        }
        quality.add(ScoreKind::Coverage, jackknife.share(|it| it.covered), None);
        quality.verdict = quality.verdict(outputs == 2);
        Ok(quality)
    }

    /// `None` if the rows do not allow the score.
    pub fn score(&self, kind: ScoreKind) -> Option<Estimate> {
        self.scores.iter().find(|it| it.kind == kind).map(|it| it.own)
    }

    fn add(&mut self, kind: ScoreKind, own: Option<Estimate>, trivial: Option<f64>) {
        self.scores.extend(own.map(|own| Measured { kind, own, trivial }));
    }

    /// Takes each row's squared error, and that of the trivial answer.
    fn compare(&mut self, jackknife: &Jackknife, squares: impl Fn(&Outcome) -> (f64, f64)) {
        self.gain = jackknife.ratio(Scale::Size, squares).map(|left| left.map(|it| 1.0 - it));
    }

    /// A rare label's squared error hardly falls even where its rows are well ranked. So with two
    /// labels, the ranking counts too: by the square of Gini's coefficient.
    fn verdict(&self, binary: bool) -> Verdict {
        let Some(gain) = self.gain.filter(|_| self.rows >= FEWEST_ROWS) else {
            return Verdict::Unknown;
        };
        let ranks = self.score(ScoreKind::Auc).filter(|auc| binary && auc.low > 0.5);
        match ranks.map_or(gain.value, |auc| gain.value.max((2.0 * auc.value - 1.0).powi(2))) {
            _ if gain.high < 0.0 => Verdict::Worse,
            _ if gain.low <= 0.0 && ranks.is_none() => Verdict::NoBetter,
            ..CLEAR_GAIN => Verdict::SlightlyBetter,
            ..LARGE_GAIN => Verdict::ClearlyBetter,
            _ => Verdict::MuchBetter,
        }
    }
}
