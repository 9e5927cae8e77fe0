//! Rows in the order of one label's chance: what each threshold catches, and what it costs.

use serde::Serialize;

use super::jackknife::Jackknife;

/// A curve keeps a point whenever it has moved this far.
const CURVE_STEP: f64 = 0.005;
const ROUND_THRESHOLDS: [f64; 22] = [
    0.99, 0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.15, 0.1, 0.07, 0.05, 0.03, 0.02, 0.01,
    0.005, 0.002, 0.001, 0.0005, 0.0002,
];
/// A lower threshold is of no interest once this share is caught or flagged.
const NEARLY_ALL: f64 = 0.97;
const MOST_BINS: usize = 10;
const RARE_ROWS_PER_BIN: usize = 12;

/// What happens if all rows from some chance on are flagged as positive.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cut {
    /// That chance.
    pub threshold: f64,
    /// The share of all rows that are flagged.
    pub flagged: f64,
    /// The share of the positive rows that are.
    pub recall: f64,
    /// The share of the other rows that are.
    pub false_alarms: f64,
    /// The share of the flagged rows that are positive; 1 if there is none.
    pub precision: f64,
    /// The harmonic mean of recall and precision.
    pub f1: f64,
}

struct Ranked {
    chance: f64,
    /// Its weight as a negative row, and as a positive one.
    weights: [f64; 2],
    group: usize,
}

/// The likeliest first.
pub struct Ranking {
    rows: Vec<Ranked>,
    totals: [f64; 2],
}

impl Ranking {
    pub fn of(jackknife: &Jackknife, positive: usize) -> Self {
        let mut rows = Vec::with_capacity(jackknife.outcomes.len());
        let mut totals = [0.0; 2];
        for (outcome, &group) in jackknife.outcomes.iter().zip(&jackknife.groups) {
            let (mut weights, side) = ([0.0; 2], usize::from(outcome.class == positive as f64));
            weights[side] = outcome.weight;
            totals[side] += outcome.weight;
            rows.push(Ranked { chance: outcome.answer[positive], weights, group });
        }
        rows.sort_unstable_by(|a, b| b.chance.total_cmp(&a.chance));
        Self { rows, totals }
    }

    pub fn positive_share(&self) -> f64 {
        self.totals[1] / (self.totals[0] + self.totals[1])
    }

    /// For each distinct chance, the negative and the positive weight above it, and down to it.
    fn steps(&self, without: Option<usize>) -> impl Iterator<Item = (f64, [f64; 2], [f64; 2])> {
        self.rows.chunk_by(|a, b| a.chance == b.chance).scan([0.0; 2], move |sums, ties| {
            let before = *sums;
            for row in ties.iter().filter(|it| Some(it.group) != without) {
                *sums = [sums[0] + row.weights[0], sums[1] + row.weights[1]];
            }
            Some((ties[0].chance, before, *sums))
        })
    }

    pub fn auc(&self, without: Option<usize>) -> f64 {
        let (mut area, mut totals) = (0.0, [0.0; 2]);
        for (_, before, after) in self.steps(without) {
            area += (after[0] - before[0]) * before[1].midpoint(after[1]);
            totals = after;
        }
        (area / totals[0] / totals[1]).clamp(0.0, 1.0)
    }

    pub fn average_precision(&self, without: Option<usize>) -> f64 {
        let (mut area, mut positives) = (0.0, 0.0);
        for (_, before, after) in
            self.steps(without).filter(|(_, before, after)| after[1] > before[1])
        {
            area += (after[1] - before[1]) * after[1] / (after[0] + after[1]);
            positives = after[1];
        }
        (area / positives).clamp(0.0, 1.0)
    }

    fn cut(&self, threshold: f64, [wrong, right]: [f64; 2]) -> Cut {
        Cut {
            threshold,
            flagged: (wrong + right) / (self.totals[0] + self.totals[1]),
            recall: right / self.totals[1],
            false_alarms: wrong / self.totals[0],
            precision: if wrong + right > 0.0 { right / (wrong + right) } else { 1.0 },
            f1: 2.0 * right / (wrong + right + self.totals[1]),
        }
    }

    pub fn curve(&self) -> Vec<Cut> {
        let mut curve = Vec::<Cut>::new();
        for cut in self.steps(None).map(|(chance, _, after)| self.cut(chance, after)) {
            let moved =
                |last: &Cut| cut.recall - last.recall + cut.false_alarms - last.false_alarms;
            // A long step must start where it really does, so the last point is provisional.
            if let [.., kept, last] = &curve[..]
                && moved(kept).max(moved(last)) < CURVE_STEP
            {
                curve.pop();
            }
            curve.push(cut);
        }
        curve
    }

    /// The round thresholds that differ in what they flag, and the user's own.
    pub fn round_cuts(&self, own: Option<f64>) -> Vec<Cut> {
        let at = |threshold: f64| {
            let reached = self.steps(None).take_while(|it| it.0 >= threshold).last();
            self.cut(threshold, reached.map_or([0.0; 2], |it| it.2))
        };
        let mut cuts = Vec::<Cut>::new();
        for cut in ROUND_THRESHOLDS.map(at) {
            let (flagged, recall) = cuts.last().map_or((0.0, 0.0), |it| (it.flagged, it.recall));
            if cut.flagged > flagged && flagged.max(recall) < NEARLY_ALL {
                cuts.push(cut);
            }
        }
        cuts.retain(|it| Some(it.threshold) != own);
        cuts.extend(own.map(at));
        cuts.sort_by(|a, b| b.threshold.total_cmp(&a.threshold));
        cuts
    }

    /// Ascending chances that divide the rows for a plot of calibration. Each bin gets the same
    /// sum of standard deviations, so the few rows that are likely to have a rare label stand apart.
    pub fn bin_starts(&self) -> Vec<f64> {
        let mass = |row: &Ranked| {
            (row.weights[0] + row.weights[1]) * (row.chance * (1.0 - row.chance)).max(1e-8).sqrt()
        };
        let positives = self.rows.iter().filter(|it| it.weights[1] > 0.0).count();
        let count =
            (positives.min(self.rows.len() - positives) / RARE_ROWS_PER_BIN).clamp(2, MOST_BINS);
        let step = self.rows.iter().map(mass).sum::<f64>() / count as f64;
        let (mut starts, mut below) = (Vec::new(), 0.0);
        for row in self.rows.iter().rev() {
            if below >= step * starts.len() as f64 {
                starts.push(row.chance);
            }
            below += mass(row);
        }
        starts.dedup();
        starts
    }
}
