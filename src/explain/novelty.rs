//! How unusual a row is. Three signs are looked for, each measured against what training rows show
//! when they are left out in turn, and the strongest counts.

use std::collections::HashSet;

use super::correlations::Correlations;
use super::extents::Extents;
use super::isolation::Isolation;
use crate::blend::tells_time;
use crate::error::Result;
use crate::features::Sample;
use crate::numeric::{quantile, range};
use crate::rows::Row;

/// The training rows that a query is ranked among.
const MOST_RANKED: usize = 3000;
/// Each sign is divided by its strength at this quantile of the training rows, or by its least unit
/// if that is larger.
const ORDINARY: f64 = 0.98;
const LEAST_UNITS: [f64; 3] = [0.1, 1e-3, 0.3];
const MOST_BLAMED: usize = 3;

/// Whether a query is like any row seen before.
pub struct Unusualness {
    /// From 0 to 100: the share of training rows, each left out in turn, that are less unusual.
    pub percent: f64,
    /// The attributes to blame, the worst first. An ordinary row has none.
    pub attributes: Vec<usize>,
}

/// The strength of one sign, and that of each attribute's part in it.
#[derive(Default)]
pub struct Sign {
    pub strength: f64,
    pub parts: Vec<(usize, f64)>,
}

pub struct Novelty {
    extents: Extents,
    correlations: Correlations,
    isolation: Isolation,
    units: [f64; 3],
    /// The scores of the training rows, ascending.
    scores: Vec<f64>,
    /// The examples in the sample.
    sampled: HashSet<u32>,
    /// Each attribute that tells the time, with its latest value. New rows are expected to be later.
    latest: Vec<(usize, f64)>,
}

impl Novelty {
    pub fn fit(sample: &Sample) -> Result<Self> {
        let (extents, correlations, isolation) =
            (Extents::of(sample.training)?, Correlations::of(sample), Isolation::of(sample));
        let (training, sampled) = (sample.training, sample.examples.iter().copied().collect());
        let dates = (0..training.attributes().len()).filter(|&it| tells_time(training, it));
        let latest = dates
            .map(|at| (at, range(training.all().map(|it| training.row(it).value(at))).1))
            .collect();
        let mut novelty = Self {
            extents,
            correlations,
            isolation,
            units: LEAST_UNITS,
            scores: Vec::new(),
            sampled,
            latest,
        };
        let ranked = &sample.examples[..sample.examples.len().min(MOST_RANKED)];
        let strengths = sample
            .training
            .threads
            .map(ranked.chunks(256).collect(), |rows| {
                sample.training.check_stop()?;
                let signs = |&example| {
                    novelty
                        .signs(training.row(example), Some((example, training.cluster_of(example))))
                };
                Ok(rows.iter().map(|row| signs(row).map(|sign| sign.strength)).collect::<Vec<_>>())
            })?
            .concat();
        for (sign, unit) in novelty.units.iter_mut().enumerate() {
            let mut sorted: Vec<_> = strengths.iter().map(|row| row[sign]).collect();
            sorted.sort_unstable_by(f64::total_cmp);
            *unit = unit.max(quantile(&sorted, ORDINARY));
        }
        novelty.scores = strengths.into_iter().map(|row| novelty.score(row)).collect();
        novelty.scores.sort_unstable_by(f64::total_cmp);
        Ok(novelty)
    }

    /// A training row is left out. `example` then has its number and its cluster.
    fn signs(&self, row: Row, example: Option<(u32, u32)>) -> [Sign; 3] {
        let is_sampled = example.is_some_and(|it| self.sampled.contains(&it.0));
        [
            self.extents.sign(row, example.is_some()),
            self.correlations.sign(row, is_sampled),
            self.isolation.sign(row, example.map(|it| it.1)),
        ]
    }

    fn score(&self, strengths: [f64; 3]) -> f64 {
        strengths.iter().zip(self.units).map(|(strength, unit)| strength / unit).fold(0.0, f64::max)
    }

    pub fn of(&self, row: Row, example: Option<(u32, u32)>) -> Unusualness {
        let no_later = |(attribute, value): (usize, f64)| match self
            .latest
            .iter()
            .find(|it| it.0 == attribute)
        {
            Some(&(_, latest)) if value > latest && latest.is_finite() => latest,
            _ => value,
        };
        let signs = self
            .signs(Row { values: &Vec::from_iter(row.entries().map(no_later)), ..row }, example);
        let score = self.score(signs.each_ref().map(|sign| sign.strength));
        let percent =
            100.0 * self.scores.partition_point(|&it| it < score) as f64 / self.scores.len() as f64;
        let mut parts = Vec::new();
        // A value out of range also breaks its correlations. Blame only it, not the correlated
        // attributes.
        let out_of_range = signs[0].strength > self.units[0];
        for (sign, unit) in signs.iter().zip(self.units).take(if out_of_range { 1 } else { 3 }) {
            parts.extend(sign.parts.iter().map(|&(attribute, part)| (attribute, part / unit)));
        }
        parts.retain(|part| part.1 > 0.0 && percent >= 100.0 * ORDINARY);
        parts.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut attributes = Vec::new();
        for &(attribute, _) in parts.iter().take_while(|part| part.1 >= 0.7 * parts[0].1.min(5.0)) {
            if attributes.len() < MOST_BLAMED && !attributes.contains(&attribute) {
                attributes.push(attribute);
            }
        }
        Unusualness { percent, attributes }
    }
}
