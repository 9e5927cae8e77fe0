//! Encodes attributes as columns of numbers, without missing values or extreme outliers.

use std::cell::LazyCell;

use serde::{Deserialize, Serialize};

use super::effects::{Effects, Evidence};
use super::importance::{self, Stored};
use super::{Query, Sample};
use crate::numeric::{moments, quantile};
use crate::{Attribute, Result};

/// So many of an attribute's commonest labels get a column each.
const MOST_LABELS: usize = 20;
/// With more labels than this, their effects on the class get columns too.
const FEW_LABELS: usize = 12;
/// The usual range of a number leaves out one value in this many at each end.
const TRIMMED: usize = 200;
/// The most columns. The least relevant attributes are left out.
pub const MOST_COLUMNS: usize = 1024;
/// An attribute gets a missing-value indicator if at least this share of the rows lacks it.
const LEAST_GAPS: f64 = 0.005;
/// A number is clipped this far beyond its usual range, as a share of that range.
const REACH: f64 = 0.6;

#[derive(Clone, Serialize, Deserialize)]
pub struct Column {
    pub attribute: usize,
    source: Source,
    mean: f64,
    deviation: f64,
}

#[derive(Clone, Serialize, Deserialize)]
enum Source {
    /// The value, clipped to `low..=high`. A missing value becomes the median.
    Number { low: f64, median: f64, high: f64 },
    /// 1 where the value is missing.
    Gap,
    /// 1 for this label, and a height that makes two labels a typical distance apart.
    Label { label: u32, height: f64 },
    /// A target encoding: how far the class tends to lie from its mean under each label.
    Effect(Effects),
}

/// How numbers are brought to a common scale.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Coding {
    /// A z-score.
    Standard,
    /// A z-score that levels off toward 4, so that a long tail does not decide every distance.
    Squashed,
}

impl Column {
    pub fn is_number(&self) -> bool {
        matches!(self.source, Source::Number { .. })
    }

    pub fn is_label(&self) -> bool {
        matches!(self.source, Source::Label { .. })
    }

    #[inline(always)]
    pub fn read(&self, query: Query) -> f64 {
        let value = query.row.value(self.attribute);
        match &self.source {
            Source::Number { median, .. } if value.is_nan() => *median,
            Source::Number { low, high, .. } => value.max(*low).min(*high),
            Source::Gap => value.is_nan().into(),
            Source::Label { label, .. } => (label_of(value) == *label).into(),
            Source::Effect(effects) => effects.of(label_of(value), query),
        }
    }

    /// Scales what [`Self::read`] gave.
    #[inline(always)]
    pub fn code(&self, value: f64, coding: Coding) -> f64 {
        if let Source::Label { height, .. } = self.source {
            return value * height;
        }
        let score = if self.deviation > 0.0 { (value - self.mean) / self.deviation } else { 0.0 };
        // Under extreme weights a deviation can be all but 0.
        let score = score.clamp(-1e3, 1e3);
        match coding {
            Coding::Standard => score,
            Coding::Squashed => score / (1.0 + score * score / 16.0).sqrt(),
        }
    }

    pub(super) fn standardise(&mut self, values: &[f64], weights: &[f64]) {
        (self.mean, self.deviation) = moments(values.iter().copied().zip(weights.iter().copied()));
    }
}

/// A missing value counts as one more label.
#[inline]
pub fn label_of(value: f64) -> u32 {
    if value.is_nan() { u32::MAX } else { value as u32 }
}

/// The columns of a sample, those of the most telling attributes first.
pub fn choose(sample: &Sample) -> Result<Vec<Column>> {
    let (mut columns, evidence) = (Vec::new(), LazyCell::new(|| Evidence::new(sample)));
    for stored in importance::ranked(sample)? {
        if columns.len() >= MOST_COLUMNS {
            break;
        }
        sample.training.check_stop()?;
        let sources = match stored.kind {
            Attribute::Numeric => of_numbers(&stored, sample.len()),
            _ => of_labels(&stored, sample.len(), || evidence.effects(stored.attribute)),
        };
        let attribute = stored.attribute;
        columns.extend(sources.into_iter().map(|source| Column {
            attribute,
            source,
            mean: 0.0,
            deviation: 1.0,
        }));
    }
    Ok(columns)
}

fn of_numbers(stored: &Stored, rows: usize) -> Vec<Source> {
    let mut sorted: Vec<_> =
        stored.entries.iter().map(|it| it.0).filter(|it| !it.is_nan()).collect();
    let first_positive = sorted.partition_point(|&value| value < 0.0);
    sorted.splice(
        first_positive..first_positive,
        std::iter::repeat_n(0.0, rows - stored.entries.len()),
    );
    let (known, mut sources) = (sorted.len(), Vec::new());
    if sorted.first() < sorted.last() {
        let trimmed = if known < 20 { 0 } else { known.div_ceil(TRIMMED) };
        let trimmed = if sorted[trimmed] < sorted[known - 1 - trimmed] { trimmed } else { 0 };
        let (low, high) = (sorted[trimmed], sorted[known - 1 - trimmed]);
        let reach = REACH * (high - low);
        let (low, high) = ((low - reach).max(f64::MIN), (high + reach).min(f64::MAX));
        sources.push(Source::Number { low, median: quantile(&sorted, 0.5), high });
    }
    if known > 0 && (rows - known) as f64 > LEAST_GAPS * rows as f64 {
        sources.push(Source::Gap);
    }
    sources
}

fn of_labels(stored: &Stored, rows: usize, effects: impl FnOnce() -> Vec<Effects>) -> Vec<Source> {
    let mut counts: Vec<_> = stored.runs().map(|run| (run.len(), label_of(run[0].0))).collect();
    counts.insert(0, (rows - stored.entries.len(), 0));
    counts.retain(|&(count, _)| count > 0);
    counts.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    match counts[..] {
        [] | [_] => Vec::new(),
        [_, (_, label)] => vec![Source::Label { label, height: 2.0 }],
        _ => {
            // A label that occurs only once gets no column, so an ID attribute gets none at all.
            let common = counts.iter().take(MOST_LABELS).filter(|it| it.0 > 1);
            let flags = common.map(|&(_, label)| Source::Label { label, height: 1.4 });
            let effects = if counts.len() > FEW_LABELS { effects() } else { Vec::new() };
            effects.into_iter().map(Source::Effect).chain(flags).collect()
        }
    }
}
