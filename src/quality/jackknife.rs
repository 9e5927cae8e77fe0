//! The uncertainty of any score, from how it moves when each of a few groups of clusters is left
//! out in turn.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::{Bin, Outcome};
use crate::numeric::Random;

const MOST_GROUPS: usize = 40;
/// The normal quantile of a 95 % interval.
const Z: f64 = 1.96;

/// A value with its 95 % confidence interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    /// The value on all rows.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Estimate {
    /// Applies a function that only rises or only falls.
    pub(super) fn map(self, function: impl Fn(f64) -> f64) -> Self {
        let [value, one, other] =
            [self.value, self.low, self.high].map(|it| function(it).clamp(f64::MIN, f64::MAX));
        Self { value, low: one.min(other), high: one.max(other) }
    }
}

/// Where a score lives, which its interval must respect.
#[derive(Clone, Copy)]
pub enum Scale {
    /// From 0 to 1. It rests on this many clusters, which gives even a perfect score an interval.
    Share(usize),
    /// From 0 up.
    Size,
}

pub struct Jackknife<'a> {
    pub outcomes: &'a [Outcome<'a>],
    /// Each outcome's group.
    pub groups: Vec<usize>,
    count: usize,
}

impl<'a> Jackknife<'a> {
    pub fn of(outcomes: &'a [Outcome]) -> Self {
        let mut numbers = HashMap::new();
        let mut number = |outcome: &Outcome| {
            let next = numbers.len();
            *numbers.entry(outcome.cluster).or_insert(next)
        };
        let clusters = Vec::from_iter(outcomes.iter().map(&mut number));
        let count = numbers.len().min(MOST_GROUPS);
        let mut dealt = Vec::from_iter((0..numbers.len()).map(|it| it % count));
        Random::new(1).shuffle(&mut dealt);
        Self { outcomes, groups: clusters.into_iter().map(|it| dealt[it]).collect(), count }
    }

    /// `score` works without the group that it is given. `None` if the score is no number.
    pub fn estimate(&self, scale: Scale, score: impl Fn(Option<usize>) -> f64) -> Option<Estimate> {
        let value = Some(score(None)).filter(|it| it.is_finite())?;
        let mut others = Vec::from_iter((0..self.count).map(|group| score(Some(group))));
        others.retain(|it| it.is_finite());
        let count = others.len() as f64;
        let mean = others.iter().sum::<f64>() / count;
        let variance =
            others.iter().map(|it| (it - mean).powi(2)).sum::<f64>() * (count - 1.0) / count;
        let t = student(count - 1.0);
        let [low, high] = match scale {
            Scale::Share(_) if count < 2.0 => [0.0, 1.0],
            Scale::Size if count < 2.0 => [0.0, f64::MAX],
            Scale::Share(rows) if variance < 1e-24 => wilson(value, rows as f64, Z),
            Scale::Share(_) => wilson(value, value * (1.0 - value) / variance, t),
            Scale::Size => {
                let factor = (t * variance.sqrt() / value.max(f64::MIN_POSITIVE)).min(700.0).exp();
                [value / factor, (value * factor).min(f64::MAX)]
            }
        };
        Some(Estimate { value, low, high })
    }

    /// The ratio of two weighted sums.
    pub fn ratio(&self, scale: Scale, terms: impl Fn(&Outcome) -> (f64, f64)) -> Option<Estimate> {
        let mut sums = vec![(0.0, 0.0); self.count];
        for (outcome, &group) in self.outcomes.iter().zip(&self.groups) {
            let (above, below) = terms(outcome);
            sums[group].0 += outcome.weight * above;
            sums[group].1 += outcome.weight * below;
        }
        self.estimate(scale, |without| {
            let kept = || sums.iter().enumerate().filter(|it| Some(it.0) != without);
            kept().map(|it| it.1.0).sum::<f64>() / kept().map(|it| it.1.1).sum::<f64>()
        })
    }

    pub fn mean(&self, size: impl Fn(&Outcome) -> f64) -> Option<Estimate> {
        self.ratio(Scale::Size, |it| (size(it), 1.0))
    }

    /// The share for which something holds, among the outcomes that it applies to.
    pub fn share(&self, holds: impl Fn(&Outcome) -> Option<bool>) -> Option<Estimate> {
        let scale = Scale::Share(self.clusters_with(|it| holds(it).is_some()));
        self.ratio(scale, |it| holds(it).map_or((0.0, 0.0), |it| (it.into(), 1.0)))
    }

    pub fn clusters_with(&self, test: impl Fn(&Outcome) -> bool) -> usize {
        let clusters = self.outcomes.iter().filter(|it| test(it)).map(|it| it.cluster);
        clusters.collect::<HashSet<_>>().len()
    }

    /// The same share in each range of answers. `starts` ascend.
    pub fn bins(
        &self,
        starts: &[f64],
        answer: impl Fn(&Outcome) -> f64,
        holds: impl Fn(&Outcome) -> Option<bool>,
    ) -> Vec<Bin> {
        let bin = |(number, &start): (usize, &f64)| {
            let range = start..*starts.get(number + 1).unwrap_or(&f64::INFINITY);
            let own = || self.outcomes.iter().filter(|it| range.contains(&answer(it)));
            let total: f64 = own().map(|it| it.weight).sum();
            Some(Bin {
                predicted: own().map(|it| it.weight / total * answer(it)).sum(),
                observed: self.share(|it| holds(it).filter(|_| range.contains(&answer(it))))?,
            })
        };
        starts.iter().enumerate().filter_map(bin).collect()
    }
}

/// Student's quantile for a 95 % interval, by Cornish and Fisher's expansion.
fn student(freedom: f64) -> f64 {
    match freedom {
        ..1.5 => 12.706,
        _ => Z + (2.372 + (2.823 + (2.556 + 1.59 / freedom) / freedom) / freedom) / freedom,
    }
}

/// Wilson's interval for a share of so many independent rows.
fn wilson(share: f64, rows: f64, quantile: f64) -> [f64; 2] {
    let pull = quantile * quantile / rows.max(1e-9);
    let reach = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt();
    [-reach, reach].map(|it| ((share + pull / 2.0 + it) / (1.0 + pull)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_quantiles_are_those_of_the_tables() {
        for (freedom, quantile) in [(1.0, 12.706), (2.0, 4.303), (5.0, 2.571), (39.0, 2.023)] {
            assert!((super::student(freedom) / quantile - 1.0).abs() < 0.01, "{freedom}");
        }
        let [low, high] = super::wilson(0.1, 30.0, 1.96);
        assert!((low - 0.0346).abs() < 1e-4 && (high - 0.2562).abs() < 1e-4);
    }
}
