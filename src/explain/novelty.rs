//! How unusual a row is. Three signs are looked for, each measured against what training rows show
//! when they are left out in turn, and the strongest counts.

use std::collections::HashMap;

use super::correlations::Correlations;
use super::extents::Extents;
use super::isolation::Isolation;
use crate::error::Result;
use crate::features::Sample;
use crate::numeric::quantile;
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
    /// The place in the sample of each example that is in it.
    places: HashMap<u32, usize>,
}

impl Novelty {
    pub fn fit(sample: &Sample) -> Result<Self> {
        let (extents, correlations, isolation) =
            (Extents::of(sample.training)?, Correlations::of(sample), Isolation::of(sample));
        let places = sample.examples.iter().copied().zip(0..).collect();
        let mut novelty = Self {
            extents,
            correlations,
            isolation,
            units: LEAST_UNITS,
            scores: Vec::new(),
            places,
        };
        let ranked = &sample.examples[..sample.examples.len().min(MOST_RANKED)];
        let strengths = sample
            .training
            .threads
            .map(ranked.chunks(256).collect(), |rows| {
                sample.training.check_stop()?;
                let signs = |&example| novelty.signs(sample.training.row(example), Some(example));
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

    /// Where the row is an `example`, it is left out.
    fn signs(&self, row: Row, example: Option<u32>) -> [Sign; 3] {
        let place = example.and_then(|it| self.places.get(&it).copied());
        [
            self.extents.sign(row, example.is_some()),
            self.correlations.sign(row, place.is_some()),
            self.isolation.sign(row, place),
        ]
    }

    fn score(&self, strengths: [f64; 3]) -> f64 {
        strengths.iter().zip(self.units).map(|(strength, unit)| strength / unit).fold(0.0, f64::max)
    }

    pub fn of(&self, row: Row, example: Option<u32>) -> Unusualness {
        let signs = self.signs(row, example);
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
