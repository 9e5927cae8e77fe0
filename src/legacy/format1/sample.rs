//! The rows that a space is fitted to, with their classes and weights.

use std::collections::BTreeMap;

use super::profile::Ranks;
use crate::dataset::Dataset;
use crate::error::Result;
use crate::memory;
use crate::rows::Row;
use crate::settings::Class;

/// More rows would cost time and change the space very little.
const MOST_ROWS: usize = 50_000;
/// The rarest classes beyond this are fitted as one.
const MOST_CLASSES: usize = 32;

pub struct Example<'a> {
    pub row: Row<'a>,
    pub class: usize,
    /// Scaled to a mean of 1.
    pub weight: f64,
}

pub struct Sample<'a> {
    pub examples: Vec<Example<'a>>,
    /// Each class's share of the weight.
    pub priors: Vec<f64>,
}

impl<'a> Sample<'a> {
    pub fn new(dataset: &'a Dataset) -> Result<Self> {
        let Class { attribute: class, labels } = dataset.class()?;
        let usable = || {
            let all = dataset.rows().iter().zip((0..).map(|row| dataset.weight(row)));
            all.filter(|&(row, weight)| weight > 0.0 && row.value(class).is_finite())
        };
        // A stride could fall in step with the order of the classes. The golden ratio never does.
        let share = MOST_ROWS as f64 / usable().count() as f64;
        let picked = |number: usize| (number as f64 * 0.618_033_988_749_895).fract() < share;
        let mut examples = Vec::new();
        for (_, (row, weight)) in usable().enumerate().filter(|entry| picked(entry.0)) {
            memory::push(&mut examples, Example { row, class: 0, weight })?;
        }

        let heaviest = examples.iter().map(|example| example.weight).fold(0.0, f64::max);
        let total: f64 = examples.iter().map(|example| example.weight / heaviest).sum();
        let values = memory::collect(examples.iter().map(|example| example.row.value(class)))?;
        let (classes, count) = (classes_of(values, labels == 0)?, examples.len() as f64);
        let mut priors = vec![0.0; classes.iter().max().map_or(0, |last| last + 1)];
        for (example, class) in examples.iter_mut().zip(classes) {
            example.class = class;
            example.weight = example.weight / heaviest / total * count;
            priors[class] += example.weight / count;
        }
        Ok(Self { examples, priors })
    }
}

/// Numbers the classes that occur from 0, the most frequent first.
fn classes_of(mut values: Vec<f64>, numeric: bool) -> Result<Vec<usize>> {
    if numeric {
        let ranks = Ranks::new(values.iter().copied(), 0)?;
        values.iter_mut().for_each(|value| *value = ranks.bin(*value) as f64);
    }
    let mut counts = BTreeMap::new();
    values.iter().for_each(|&value| *counts.entry(value as i64).or_insert(0_usize) += 1);
    let mut labels: Vec<_> = counts.keys().copied().collect();
    labels.sort_by_key(|label| std::cmp::Reverse(counts[label]));
    labels.truncate(MOST_CLASSES - 1);
    let class = |&value: &f64| labels.iter().position(|&label| label == value as i64);
    memory::collect(values.iter().map(|value| class(value).unwrap_or(labels.len())))
}
