//! The word space, for counts of many words. A row's point is the class that multinomial naive
//! Bayes expects for it. Unlike the other spaces, it uses every stored value, however rare the
//! word.
//!
//! An example is placed as if its own words had not been counted. Otherwise the training rows would
//! lie in tight clusters that no new row ever reaches.

use std::collections::BTreeMap;

use faer::{Mat, MatRef};

use super::{Learned, Map, scaling};
use crate::error::Result;
use crate::features::Sample;
use crate::memory;
use crate::numeric::quantile;
use crate::rows::Row;
use crate::settings::Attribute;
use crate::training::{Query, Training};

/// With fewer attributes, the other spaces already use them all.
const FEWEST_WORDS: usize = 100;
/// The number of rows inspected to decide whether the data holds counts.
const GLANCE: usize = 200;
/// A numeric class is cut into this many bins of equal size.
const QUANTILES: usize = 8;

#[derive(Clone)]
pub struct WordCounts {
    /// Whether each attribute is numeric or binary.
    pub is_word: Vec<bool>,
    /// The value that counts as one occurrence.
    pub unit: f64,
    /// Where one bin of a numeric class ends and the next begins. Labels are their own bins.
    pub borders: Vec<f64>,
    /// For each attribute, its occurrences in the bins that have any.
    pub counts: Vec<Vec<(u32, f64)>>,
    pub vocabulary: usize,
    pub bins: Vec<Bin>,
    pub scale: f64,
    /// Whether each example was counted. Later ones were not.
    pub counted: Vec<bool>,
}

#[derive(Clone, Default)]
pub struct Bin {
    pub rows: f64,
    pub words: f64,
    /// The mean of its targets.
    pub point: Vec<f64>,
}

/// Whether there are many attributes, most values are 0 and hardly any is negative.
pub fn suit(training: Training) -> bool {
    let (width, count) = (training.dataset.rows().width, training.examples.len());
    let glance = (0..count as u32).step_by(count.div_ceil(GLANCE).max(1));
    let values = glance.clone().flat_map(|example| training.row(example).values);
    let (positive, negative) =
        (values.clone().filter(|&&it| it > 0.0), values.filter(|&&it| it < 0.0));
    let positive = positive.count();
    width > FEWEST_WORDS && 2 * positive < width * glance.len() && 20 * negative.count() < positive
}

pub fn learn(sample: &Sample, targets: MatRef<f64>) -> Result<Learned> {
    let training = sample.training;
    let mut counts = WordCounts::new(sample, targets)?;
    let mut points = Mat::zeros(sample.len(), targets.ncols());
    let mut point = vec![0.0; targets.ncols()];
    for (row, &example) in points.row_iter_mut().zip(&sample.examples) {
        counts.apply(training.query(example), &mut point);
        row.iter_mut().zip(&point).for_each(|(cell, value)| *cell = *value);
    }
    scaling::learn(sample, targets, points, |scale| {
        counts.scale = scale;
        Map::Words(counts)
    })
}

impl WordCounts {
    fn new(sample: &Sample, targets: MatRef<f64>) -> Result<Self> {
        let (training, width) = (sample.training, sample.training.dataset.rows().width);
        let kinds = training.attributes().iter();
        let is_word = memory::collect(
            kinds.map(|kind| matches!(kind, Attribute::Numeric | Attribute::Nominal(2))),
        )?;
        let glance = sample.examples.iter().take(GLANCE);
        let mut values: Vec<_> =
            glance.flat_map(|&it| words(&is_word, training.row(it))).map(|it| it.1).collect();
        values.sort_unstable_by(f64::total_cmp);
        let unit = if values.is_empty() { 1.0 } else { quantile(&values, 0.5) };
        let mut borders = Vec::new();
        if training.class.labels == 0 {
            let mut classes: Vec<_> =
                sample.examples.iter().map(|&it| training.class_of(it)).collect();
            classes.sort_unstable_by(f64::total_cmp);
            borders.extend(
                (1..QUANTILES).map(|part| quantile(&classes, part as f64 / QUANTILES as f64)),
            );
        }
        let empty = Bin { point: vec![0.0; targets.ncols()], ..Bin::default() };
        let bins = memory::filled(empty, training.class.labels.max(borders.len() + 1))?;
        let mut fitted = Self {
            is_word: is_word.clone(),
            unit,
            borders,
            counts: Vec::new(),
            vocabulary: 0,
            bins,
            scale: 1.0,
            counted: memory::filled(false, training.examples.len())?,
        };

        let mut counts = memory::filled(BTreeMap::new(), width)?;
        for &example in sample.visible {
            training.check_stop()?;
            fitted.counted[example as usize] = true;
            let (bin, weight) =
                (fitted.bin_of(training.class_of(example)), training.weight(example));
            fitted.bins[bin].rows += weight;
            for (word, value) in words(&is_word, training.row(example)) {
                let count = weight * fitted.occurrences(value);
                *counts[word].entry(bin as u32).or_default() += count;
                fitted.bins[bin].words += count;
            }
        }
        fitted.vocabulary = counts.iter().filter(|bins| !bins.is_empty()).count().max(1);
        fitted.counts = memory::collect(counts.into_iter().map(Vec::from_iter))?;

        let mut sizes = vec![0.0; fitted.bins.len()];
        for (&example, targets) in sample.examples.iter().zip(targets.row_iter()) {
            let bin = fitted.bin_of(training.class_of(example));
            sizes[bin] += 1.0;
            for (mean, target) in fitted.bins[bin].point.iter_mut().zip(targets.iter()) {
                *mean += (target - *mean) / sizes[bin];
            }
        }
        Ok(fitted)
    }

    fn bin_of(&self, class: f64) -> usize {
        if self.borders.is_empty() {
            class as usize
        } else {
            self.borders.partition_point(|&it| it < class)
        }
    }

    /// A word's repeats say less than its first use.
    fn occurrences(&self, value: f64) -> f64 {
        (1.0 + (value / self.unit).min(1e6)).log2()
    }

    pub fn apply(&self, query: Query, point: &mut [f64]) {
        let own = query.example.filter(|it| self.counted.get(it.number as usize) == Some(&true));
        let own = own.map(|it| (self.bin_of(it.class), it.weight));
        let own_weight = |bin: usize| own.filter(|own| own.0 == bin).map_or(0.0, |own| own.1);
        let (mut scores, mut length) = (vec![0.0; self.bins.len()], 0.0);
        for (word, value) in words(&self.is_word, query.row) {
            let times = self.occurrences(value);
            length += times;
            for &(bin, count) in &self.counts[word] {
                let others = count - own_weight(bin as usize) * times;
                scores[bin as usize] += times * others.max(0.0).ln_1p();
            }
        }
        for (number, (score, bin)) in scores.iter_mut().zip(&self.bins).enumerate() {
            let words = (bin.words - own_weight(number) * length).max(0.0) + self.vocabulary as f64;
            // Naive Bayes is overconfident, the more so on long rows.
            *score = (*score + bin.rows.ln() - length * words.ln()) / (1.0 + length).sqrt();
        }
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        scores.iter_mut().for_each(|score| *score = (*score - best).exp());
        let scale = self.scale / scores.iter().sum::<f64>();
        point.fill(0.0);
        for (score, bin) in scores.iter().zip(&self.bins) {
            point.iter_mut().zip(&bin.point).for_each(|(axis, mean)| *axis += scale * score * mean);
        }
    }
}

fn words<'a>(is_word: &'a [bool], row: Row<'a>) -> impl Iterator<Item = (usize, f64)> {
    row.entries().filter(|&(attribute, value)| value > 0.0 && is_word[attribute])
}
