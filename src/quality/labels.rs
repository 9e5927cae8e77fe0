//! The quality of answers for a nominal class.

use serde::Serialize;

use super::jackknife::{Jackknife, Scale};
use super::ranking::Ranking;
use super::{Outcome, Quality, ScoreKind, Yardstick};
use crate::numeric::argmax;

/// How well one label is found.
#[derive(Serialize)]
pub struct LabelScore {
    /// Its number.
    pub label: usize,
    /// Its share of the rows.
    pub share: f64,
    /// The share of its rows that were decided for it.
    pub recall: f64,
    /// The share of those decisions that were right. `None` if there was none.
    pub precision: Option<f64>,
}

impl Quality {
    pub(super) fn judge_labels(&mut self, jackknife: &Jackknife, by: Yardstick, positive: usize) {
        let (label, commonest) = (positive as f64, argmax(by.trivial) as f64);
        let is_right = |it: &Outcome| it.decision == it.class;
        let of_commonest = jackknife.share(|it| Some(it.class == commonest)).map(|it| it.value);
        self.add(ScoreKind::Accuracy, jackknife.share(|it| Some(is_right(it))), of_commonest);

        let ranking = Ranking::of(jackknife, positive);
        let side = |is_positive| jackknife.clusters_with(|it| (it.class == label) == is_positive);
        if let on_rarer_side @ 1.. = side(true).min(side(false)) {
            let recall = jackknife.share(|it| (it.class == label).then(|| is_right(it)));
            self.add(ScoreKind::Recall, recall, None);
            let precision = jackknife.share(|it| (it.decision == label).then(|| is_right(it)));
            self.add(ScoreKind::Precision, precision, None);
            let share = Scale::Share(on_rarer_side);
            self.add(ScoreKind::Auc, jackknife.estimate(share, |it| ranking.auc(it)), Some(0.5));
            let area = jackknife.estimate(share, |it| ranking.average_precision(it));
            self.add(ScoreKind::AveragePrecision, area, Some(ranking.positive_share()));
            (self.curve, self.cuts) = (ranking.curve(), ranking.round_cuts(by.threshold));
            let is_positive = |it: &Outcome| Some(it.class == label);
            self.bins =
                jackknife.bins(&ranking.bin_starts(), |it| it.answer[positive], is_positive);
        }

        let brier = |answer: &[f64], class: f64| {
            let squares: f64 = answer.iter().map(|it| it * it).sum();
            (squares + 1.0 - 2.0 * answer.get(class as usize).unwrap_or(&0.0)).max(0.0)
        };
        let trivial = jackknife.mean(|it| brier(by.trivial, it.class)).map(|it| it.value);
        self.add(ScoreKind::Brier, jackknife.mean(|it| brier(it.answer, it.class)), trivial);
        self.compare(jackknife, |it| (brier(it.answer, it.class), brier(by.trivial, it.class)));
        self.labels = by_label(jackknife.outcomes, by.trivial.len());
    }
}

fn by_label(outcomes: &[Outcome], labels: usize) -> Vec<LabelScore> {
    let [mut actual, mut decided, mut right] = [(); 3].map(|()| vec![0.0; labels + 1]);
    let place = |label: f64| if label.is_nan() { labels } else { labels.min(label as usize) };
    for &Outcome { class, decision, weight, .. } in outcomes {
        actual[place(class)] += weight;
        decided[place(decision)] += weight;
        right[place(class)] += weight * f64::from(class == decision);
    }
    let total: f64 = actual.iter().sum();
    let score = |label: usize| LabelScore {
        label,
        share: actual[label] / total,
        recall: right[label] / actual[label],
        precision: (decided[label] > 0.0).then(|| right[label] / decided[label]),
    };
    let mut scores = Vec::from_iter((0..labels).filter(|&it| actual[it] > 0.0).map(score));
    scores.sort_by(|a, b| b.share.total_cmp(&a.share));
    scores
}
