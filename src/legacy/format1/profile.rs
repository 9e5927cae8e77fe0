//! What each attribute tells of the class: the class distribution in each bin of its values.

use std::collections::BTreeMap;

use super::sample::Sample;
use crate::error::Result;
use crate::memory;
use crate::scaled::ScaledRows;
use crate::settings::Attribute;

/// A numeric attribute is cut into this many quantiles.
pub const BINS: usize = 5;
/// No space uses more attributes than this.
const MOST_PROFILES: usize = 256;
const MISSING: u32 = u32::MAX;

/// The known values of an attribute, to say where another falls among them.
pub struct Ranks {
    sorted: Vec<f64>,
    /// Zeros beyond those in `sorted`, so that a sparse attribute costs by its stored values.
    zeros: usize,
}

impl Ranks {
    pub fn new(values: impl ExactSizeIterator<Item = f64>, zeros: usize) -> Result<Self> {
        let mut sorted = memory::collect(values)?;
        sorted.retain(|value| !value.is_nan());
        sorted.sort_unstable_by(f64::total_cmp);
        Ok(Self { sorted, zeros })
    }

    /// From 0 to 1, with ties at their middle. A missing value gets one half.
    pub fn of(&self, value: f64) -> f64 {
        let known = self.sorted.len() + self.zeros;
        if value.is_nan() || known == 0 {
            return 0.5;
        }
        let below = self.sorted.partition_point(|&other| other < value);
        let tied = self.sorted.get(below) == Some(&value);
        let ties = if tied { self.sorted[below..].partition_point(|&v| v <= value) } else { 0 };
        let zeros = self.zeros * (usize::from(value > 0.0) + usize::from(value >= 0.0));
        (2 * below + ties + zeros) as f64 / (2 * known) as f64
    }

    pub fn bin(&self, value: f64) -> usize {
        ((BINS as f64 * self.of(value)) as usize).min(BINS - 1)
    }
}

pub struct Profile {
    pub attribute: usize,
    /// `None` for a nominal attribute, whose bins are its labels.
    pub ranks: Option<Ranks>,
    /// For each bin that occurs, its class distribution, drawn toward the priors by one row.
    distributions: BTreeMap<u32, Vec<f64>>,
    /// How much knowing the bin lowers the Gini impurity of the class.
    relevance: f64,
}

impl Profile {
    /// `stored` lists the examples whose value is not 0.
    fn new(
        attribute: usize,
        kind: Attribute,
        stored: &[(u32, f64)],
        sample: &Sample,
    ) -> Result<Self> {
        let (count, priors) = (sample.examples.len(), &sample.priors);
        let values = stored.iter().map(|entry| entry.1);
        let ranks = (kind == Attribute::Numeric).then(|| Ranks::new(values, count - stored.len()));
        let mut profile = Self {
            attribute,
            ranks: ranks.transpose()?,
            distributions: BTreeMap::new(),
            relevance: 0.0,
        };

        let mut of_zero: Vec<_> = priors.iter().map(|prior| prior * count as f64).collect();
        for &(example, value) in stored {
            let example = &sample.examples[example as usize];
            profile.weights_of(value, priors.len())[example.class] += example.weight;
            of_zero[example.class] -= example.weight;
        }
        if stored.len() < count {
            let weights = profile.weights_of(0.0, priors.len());
            weights.iter_mut().zip(of_zero).for_each(|(sum, more)| *sum += more.max(0.0));
        }
        for weights in profile.distributions.values_mut() {
            let total: f64 = weights.iter().sum();
            for (weight, prior) in weights.iter_mut().zip(priors) {
                *weight = (*weight + prior) / (total + 1.0);
                profile.relevance += total * (*weight - prior) * (*weight - prior);
            }
        }
        Ok(profile)
    }

    fn weights_of(&mut self, value: f64, classes: usize) -> &mut [f64] {
        let bin = self.bin(value);
        self.distributions.entry(bin).or_insert_with(|| vec![0.0; classes])
    }

    pub fn bin(&self, value: f64) -> u32 {
        match &self.ranks {
            _ if value.is_nan() => MISSING,
            Some(ranks) => ranks.bin(value) as u32,
            None => value as u32,
        }
    }

    /// `None` for a bin that no example fell into.
    pub fn distribution(&self, bin: u32) -> Option<&[f64]> {
        self.distributions.get(&bin).map(Vec::as_slice)
    }

    /// The labels that occur.
    pub fn labels(&self) -> impl Iterator<Item = u32> {
        self.distributions.keys().copied().filter(|&bin| bin != MISSING)
    }
}

/// The profiles of the most relevant attributes, best first.
pub fn by_relevance(scaled: &ScaledRows, sample: &Sample) -> Result<Vec<Profile>> {
    let columns = &scaled.scale.columns;
    let mut stored = memory::filled(Vec::new(), columns.len())?;
    for (number, example) in (0..).zip(&sample.examples) {
        for (attribute, value) in example.row.entries().filter(|entry| entry.1 != 0.0) {
            memory::push(&mut stored[attribute], (number, value))?;
        }
    }
    let mut profiles = Vec::new();
    let keep_best = |profiles: &mut Vec<Profile>| {
        profiles.sort_by(|a, b| b.relevance.total_cmp(&a.relevance));
        profiles.truncate(MOST_PROFILES);
    };
    for (attribute, (column, stored)) in columns.iter().zip(stored).enumerate() {
        if scaled.scale.counts(column) && (column.varies() || column.gaps) {
            profiles.push(Profile::new(attribute, column.attribute, &stored, sample)?);
            if profiles.len() == 2 * MOST_PROFILES {
                keep_best(&mut profiles);
            }
        }
    }
    keep_best(&mut profiles);
    Ok(profiles)
}
