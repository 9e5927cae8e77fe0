//! Turns a member's scores for the labels into probabilities.
//!
//! A label's logit is `power * ln(score) + slope * score`. Both factors are positive, so the order
//! of the labels stays, and they are fitted by likelihood to predictions of held-out rows.

use serde::{Deserialize, Serialize};

use crate::loss::Truth;

/// The precisions of the priors on the two factors. They keep a few rows from moving the factors
/// far.
const PRECISIONS: [f64; 2] = [5.0, 0.3];
/// Keeps the logarithms finite. It is shared out among the labels.
const FLOOR: f64 = 0.04;
const ROUNDS: usize = 12;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Calibration([f64; 2]);

impl Default for Calibration {
    fn default() -> Self {
        Self([1.0, 1.2])
    }
}

/// One validation row. With many labels, most have a score of 0, so those are only counted.
struct Case {
    labels: Vec<([f64; 2], f64)>,
    actual: [f64; 2],
    weight: f64,
}

/// The negative log posterior, with its first and second derivatives.
#[derive(Default)]
struct Objective {
    value: f64,
    gradient: [f64; 2],
    hessian: [[f64; 2]; 2],
}

fn terms(score: f64, labels: usize) -> [f64; 2] {
    [(score.max(0.0) + FLOOR / labels as f64).ln(), score]
}

impl Calibration {
    /// `scores` holds those of each row in turn.
    pub fn fit(scores: &[f64], truth: &Truth) -> Self {
        let count = truth.labels;
        let case = |((scores, &class), &weight): ((&[f64], &f64), &f64)| {
            let scored = scores.iter().filter(|&&score| score != 0.0);
            let mut labels: Vec<_> = scored.map(|&score| (terms(score, count), 1.0)).collect();
            if labels.len() < count {
                labels.push((terms(0.0, count), (count - labels.len()) as f64));
            }
            Case { labels, actual: terms(scores[class as usize], count), weight }
        };
        let rows = scores.chunks_exact(count).zip(&truth.classes).zip(&truth.weights);
        let cases: Vec<_> = rows.map(case).collect();
        let mut best = Self::default();
        let (mut here, mut stride) = (best.objective(&cases), 1.0);
        for _ in 0..ROUNDS {
            let step = best.newton_step(&here);
            if step[0].abs() + step[1].abs() < 1e-6 {
                break;
            }
            let next = Self([0, 1].map(|it| (best.0[it] - stride * step[it]).max(0.0)));
            let there = next.objective(&cases);
            if there.value <= here.value {
                (best, here, stride) = (next, there, 1.0);
            } else {
                stride /= 2.0;
            }
        }
        best
    }

    /// A Newton step. A factor that is at its lower bound of 0 and would fall further is held
    /// fixed.
    fn newton_step(self, at: &Objective) -> [f64; 2] {
        let ([g0, g1], [[h00, h01], [_, h11]]) = (at.gradient, at.hessian);
        let determinant = h00 * h11 - h01 * h01;
        let free = [(h11 * g0 - h01 * g1) / determinant, (h00 * g1 - h01 * g0) / determinant];
        match [0, 1].map(|it| self.0[it] == 0.0 && free[it] > 0.0) {
            [false, false] => free,
            [true, _] => [0.0, g1 / h11],
            [_, true] => [g0 / h00, 0.0],
        }
    }

    fn objective(self, cases: &[Case]) -> Objective {
        let mut total = Objective::default();
        for (it, precision) in PRECISIONS.into_iter().enumerate() {
            let offset = self.0[it] - Self::default().0[it];
            total.value += precision * offset * offset / 2.0;
            (total.gradient[it], total.hessian[it][it]) = (precision * offset, precision);
        }
        for Case { labels, actual, weight } in cases {
            let top = labels.iter().map(|label| self.logit(label.0)).fold(f64::MIN, f64::max);
            let (mut mass, mut sums, mut products) = (0.0, [0.0; 2], [[0.0; 2]; 2]);
            for &(terms, times) in labels {
                let odds = times * (self.logit(terms) - top).exp();
                mass += odds;
                for it in 0..2 {
                    sums[it] += odds * terms[it];
                    (0..2).for_each(|other| products[it][other] += odds * terms[it] * terms[other]);
                }
            }
            total.value += weight * (top + mass.ln() - self.logit(*actual));
            for it in 0..2 {
                total.gradient[it] += weight * (sums[it] / mass - actual[it]);
                for other in 0..2 {
                    total.hessian[it][other] +=
                        weight * (products[it][other] - sums[it] * sums[other] / mass) / mass;
                }
            }
        }
        total
    }

    fn logit(self, terms: [f64; 2]) -> f64 {
        self.0[0] * terms[0] + self.0[1] * terms[1]
    }

    /// Replaces one query's scores with probabilities.
    pub fn apply(self, scores: &mut [f64]) {
        let labels = scores.len();
        let top = self.logit(terms(scores.iter().copied().fold(f64::MIN, f64::max), labels));
        let odds = |score: f64| (self.logit(terms(score, labels)) - top).exp();
        let of_zero = odds(0.0);
        scores
            .iter_mut()
            .for_each(|score| *score = if *score == 0.0 { of_zero } else { odds(*score) });
        let total: f64 = scores.iter().sum();
        scores.iter_mut().for_each(|odds| *odds /= total);
    }
}
