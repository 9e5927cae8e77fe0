//! Compares schemes by their ranks on several data sets, as in Demšar (2006), "Statistical
//! Comparisons of Classifiers over Multiple Data Sets".

use std::f64::consts::TAU;

use crate::error::{Result, require};

/// Scores this close, relative to their size, are one score that was summed in another order.
const ROUNDING: f64 = 1e-12;

/// How some schemes rank. Without a data set, none of its numbers is finite.
pub struct Ranks {
    /// Each scheme's mean rank. The best score has rank 1, and equal scores share their ranks.
    pub means: Vec<f64>,
    /// Friedman's chi-squared, with one degree of freedom fewer than there are schemes.
    pub friedman: f64,
    /// By Nemenyi's test, mean ranks differ if they are at least this far apart.
    pub critical_difference: f64,
}

impl Ranks {
    /// `scores` has one score of each scheme, for one data set after another. `level` is that of
    /// Nemenyi's test, such as 0.05.
    pub fn new(scores: &[f64], schemes: usize, lower_is_better: bool, level: f64) -> Result<Self> {
        require!(
            schemes > 0
                && scores.len().is_multiple_of(schemes)
                && scores.iter().all(|it| it.is_finite()),
            "each data set needs a finite score of each scheme"
        );
        require!(level > 0.0 && level < 1.0, "the level of a test lies between 0 and 1");
        let (k, sets) = (schemes as f64, (scores.len() / schemes) as f64);
        let sign = if lower_is_better { 1.0 } else { -1.0 };
        let ranks = |scheme| scores.chunks(schemes).map(move |set| rank(set[scheme], set, sign));
        let means = Vec::from_iter((0..schemes).map(|scheme| ranks(scheme).sum::<f64>() / sets));
        let spread: f64 = means.iter().map(|mean| (mean - (k + 1.0) / 2.0).powi(2)).sum();
        let variance = k * (k + 1.0) / (12.0 * sets);
        Ok(Self {
            means,
            friedman: spread / variance,
            critical_difference: range_quantile(k, 1.0 - level) * variance.sqrt(),
        })
    }
}

/// The rank of one of the scores, which rises with the score if `sign` is positive.
fn rank(own: f64, scores: &[f64], sign: f64) -> f64 {
    let ahead = |&other: &f64| match sign * (own - other) {
        lead if lead.abs() <= ROUNDING * own.abs().max(other.abs()) => 0.5,
        lead => f64::from(lead > 0.0),
    };
    0.5 + scores.iter().map(ahead).sum::<f64>()
}

/// The width within which `count` standard normal values all lie with this probability. Published
/// tables of it end at 10 or 20 values.
fn range_quantile(count: f64, probability: f64) -> f64 {
    let density = |z: f64| (-z * z / 2.0).exp() / TAU.sqrt();
    let all_within = |width: f64| {
        let others = |least: f64| integral(density, least, least + width).powf(count - 1.0);
        integral(|least| count * density(least) * others(least), -8.0, 8.0)
    };
    let (mut low, mut high) = (0.0, 16.0);
    while high - low > 1e-8 {
        let middle = (low + high) / 2.0;
        *(if all_within(middle) < probability { &mut low } else { &mut high }) = middle;
    }
    low
}

/// By Simpson's rule.
fn integral(function: impl Fn(f64) -> f64, from: f64, to: f64) -> f64 {
    const PANELS: u32 = 100;
    let width = (to - from) / f64::from(PANELS);
    let panel = |at: f64| function(at) + 4.0 * function(at + width / 2.0) + function(at + width);
    (0..PANELS).map(|number| panel(from + f64::from(number) * width)).sum::<f64>() * width / 6.0
}
