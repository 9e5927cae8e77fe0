//! Turns a member's scores into probabilities, or into a number that is right on average.
//!
//! A label's logit is `power * ln(score + floor) + slope * score + bias`. The bias undoes any
//! thinning, and has a part that grows with the log of the label's share of the rows. That part,
//! the power and the slope are fitted by likelihood to predictions of held-out rows.

use faer::Mat;

use crate::features::MOST_TARGETS;
use crate::loss::Truth;
use crate::numeric::algebra::Cholesky;
use crate::validation::Thinning;

/// The power, the slope and the factor on the log of the share.
type Factors = [f64; 3];

/// The means and precisions of the factors' priors. They keep a few rows from moving them far.
const PRIOR: Factors = [1.0, 1.2, 0.0];
const PRECISIONS: Factors = [5.0, 0.3, 5.0];
/// The power and the slope stay positive, so that a greater score is never less likely.
const LEAST: Factors = [0.0, 0.0, f64::MIN];
/// Keeps the logarithms finite. It is shared out among the labels.
const FLOOR: f64 = 0.04;
const ROUNDS: usize = 12;

#[derive(Clone)]
pub enum Calibration {
    /// A number is multiplied by this.
    Factor(f64),
    Softmax {
        power: f64,
        slope: f64,
        labels: Vec<LabelTerms>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub struct LabelTerms {
    pub floor: f64,
    pub bias: f64,
}

/// One label of a validation row, or several that look alike: with many labels, most score 0.
#[derive(Clone, Copy, PartialEq)]
struct Choice {
    terms: Factors,
    offset: f64,
}

struct Case {
    choices: Vec<(Choice, f64)>,
    actual: Choice,
    weight: f64,
}

/// The negative log posterior, with its first and second derivatives.
#[derive(Default)]
struct Objective {
    value: f64,
    gradient: Factors,
    hessian: [Factors; 3],
}

impl Calibration {
    /// The exponential of a mean logarithm is about the median, and this factor raises it to the
    /// mean. Large answers count for more in it, though not so much that a few decide.
    pub fn of_logarithms(answers: &[f64], truth: &Truth) -> Self {
        let largest = answers.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let (mut sum, mut total) = (0.0, 0.0);
        for ((answer, class), weight) in answers.iter().zip(&truth.classes).zip(&truth.weights) {
            let weight = weight * (answer / largest).sqrt();
            (sum, total) = (sum + weight * (class / answer), total + weight);
        }
        Self::Factor(if total > 0.0 { (sum / total).min(1e6) } else { 1.0 })
    }

    /// `scores` holds those of each row in turn, and `base_rate` each label's share of all rows.
    pub fn of_labels(
        scores: &[f64],
        truth: &Truth,
        base_rate: &[f64],
        thinning: Option<Thinning>,
    ) -> Self {
        let kept = Thinning::base_rate(thinning, base_rate.to_vec());
        let even = 1.0 / truth.labels as f64;
        let share = |label: usize| match kept[label] {
            _ if truth.labels > MOST_TARGETS => even,
            // A label without rows may still come in an update.
            0.0 => 0.1 * even,
            share => share.max(1e-6),
        };
        let labels: Vec<_> = (0..truth.labels)
            .map(|label| {
                (FLOOR * share(label), share(label).ln(), -Thinning::share_of(thinning, label).ln())
            })
            .collect();
        let choice = |label: usize, score: f64| {
            let (floor, log_share, offset) = labels[label];
            Choice { terms: [(score.max(0.0) + floor).ln(), score, log_share], offset }
        };
        let case = |((scores, &class), &weight): ((&[f64], &f64), &f64)| {
            let (mut choices, mut previous) = (Vec::<(Choice, f64)>::new(), None);
            for (label, &score) in scores.iter().enumerate() {
                match (previous.replace((score, labels[label])), choices.last_mut()) {
                    (Some(before), Some(last)) if before == (score, labels[label]) => last.1 += 1.0,
                    _ => choices.push((choice(label, score), 1.0)),
                }
            }
            Case { choices, actual: choice(class as usize, scores[class as usize]), weight }
        };
        let rows = scores.chunks_exact(truth.labels).zip(&truth.classes).zip(&truth.weights);
        let [power, slope, of_share] = minimise(&Vec::from_iter(rows.map(case)));
        let terms =
            |&(floor, log_share, offset)| LabelTerms { floor, bias: of_share * log_share + offset };
        Self::Softmax { power, slope, labels: labels.iter().map(terms).collect() }
    }

    /// Replaces one query's scores with its answer.
    pub fn apply(&self, scores: &mut [f64]) {
        match self {
            Self::Factor(factor) => scores[0] = (scores[0] * factor).min(f64::MAX),
            Self::Softmax { power, slope, labels } => {
                for (score, LabelTerms { floor, bias }) in scores.iter_mut().zip(labels) {
                    *score = power * (score.max(0.0) + floor).ln() + slope * *score + bias;
                }
                let top = scores.iter().copied().fold(f64::MIN, f64::max);
                scores.iter_mut().for_each(|logit| *logit = (*logit - top).exp());
                let total: f64 = scores.iter().sum();
                scores.iter_mut().for_each(|odds| *odds /= total);
            }
        }
    }
}

fn minimise(cases: &[Case]) -> Factors {
    let mut best = PRIOR;
    let (mut here, mut stride) = (objective(best, cases), 1.0);
    for _ in 0..ROUNDS {
        let step = newton_step(best, &here);
        if step.iter().all(|it| it.abs() < 1e-6) {
            break;
        }
        let next = [0, 1, 2].map(|it| (best[it] - stride * step[it]).max(LEAST[it]));
        let there = objective(next, cases);
        if there.value <= here.value {
            (best, here, stride) = (next, there, 1.0);
        } else {
            stride /= 2.0;
        }
    }
    best
}

/// A factor that is at its lower bound and would fall further is held fixed.
fn newton_step(factors: Factors, at: &Objective) -> Factors {
    let is_free = |it: usize| factors[it] > LEAST[it] || at.gradient[it] < 0.0;
    let mut hessian =
        Mat::from_fn(
            3,
            3,
            |a, b| if a == b || is_free(a) && is_free(b) { at.hessian[a][b] } else { 0.0 },
        );
    let mut step = Mat::from_fn(3, 1, |it, _| if is_free(it) { at.gradient[it] } else { 0.0 });
    Cholesky::of(hessian.as_mut()).inspect(|factor| factor.solve(step.as_mut()));
    [0, 1, 2].map(|it| step[(it, 0)])
}

fn objective(factors: Factors, cases: &[Case]) -> Objective {
    let logit =
        |Choice { terms, offset }| offset + (0..3).map(|it| factors[it] * terms[it]).sum::<f64>();
    let mut total = Objective::default();
    for (it, precision) in PRECISIONS.into_iter().enumerate() {
        let offset = factors[it] - PRIOR[it];
        total.value += precision * offset * offset / 2.0;
        (total.gradient[it], total.hessian[it][it]) = (precision * offset, precision);
    }
    for Case { choices, actual, weight } in cases {
        let top = choices.iter().map(|choice| logit(choice.0)).fold(f64::MIN, f64::max);
        let (mut mass, mut sums, mut products) = (0.0, [0.0; 3], [[0.0; 3]; 3]);
        for &(choice, times) in choices {
            let (odds, terms) = (times * (logit(choice) - top).exp(), choice.terms);
            mass += odds;
            for it in 0..3 {
                sums[it] += odds * terms[it];
                (0..3).for_each(|other| products[it][other] += odds * terms[it] * terms[other]);
            }
        }
        total.value += weight * (top + mass.ln() - logit(*actual));
        for it in 0..3 {
            total.gradient[it] += weight * (sums[it] / mass - actual.terms[it]);
            for other in 0..3 {
                total.hessian[it][other] +=
                    weight * (products[it][other] - sums[it] * sums[other] / mass) / mass;
            }
        }
    }
    total
}

#[cfg(test)]
mod tests {
    use super::{Case, Choice, objective};
    use crate::numeric::Random;

    #[test]
    fn the_derivatives_match_finite_differences() {
        let mut random = Random::new(1);
        let mut choice =
            || Choice { terms: [(); 3].map(|()| random.share()), offset: random.share() };
        let case = |_| {
            let choices = vec![(choice(), 1.0), (choice(), 3.0), (choice(), 1.0)];
            Case { actual: choices[0].0, choices, weight: 2.0 }
        };
        let (cases, factors) = (Vec::from_iter((0..20).map(case)), [0.7, 1.9, -0.3]);
        let here = objective(factors, &cases);
        for it in 0..3 {
            let [below, above] = [-1e-5, 1e-5].map(|step| {
                let mut moved = factors;
                moved[it] += step;
                objective(moved, &cases)
            });
            assert!(((above.value - below.value) / 2e-5 - here.gradient[it]).abs() < 1e-6);
            for other in 0..3 {
                let curvature = (above.gradient[other] - below.gradient[other]) / 2e-5;
                assert!((curvature - here.hessian[it][other]).abs() < 1e-6);
            }
        }
    }
}
