//! Encodes attributes as columns of numbers, without missing values or extreme outliers.

use std::cell::LazyCell;
use std::sync::Arc;

use super::encoding::{Encoder, Encoding};
use super::ranking::{self, Stored};
use super::{CalendarPart, Sample};
use crate::error::Result;
use crate::numeric::{dot, moments, quantile, unit_vector};
use crate::settings::Attribute;
use crate::training::Query;

/// So many of an attribute's commonest labels get a column each.
const MOST_LABELS: usize = 20;
/// With more labels than this, a target encoding gets columns too.
const FEW_LABELS: usize = 12;
/// A label then needs this share of the rows for a column of its own.
const LEAST_BESIDE_ENCODING: f64 = 0.01;
/// The trimmed range of a number leaves out one value in this many at each end.
const TRIMMED: usize = 200;
/// Two encodings code the same thing if they correlate this much, on so many rows.
const SAME_CODE: f64 = 0.8;
const COMPARED_ROWS: usize = 200;
/// Makes two of several labels as far apart as two z-scores typically are.
const INDICATOR_HEIGHT: f64 = 1.4;
/// The most columns. The least relevant attributes are left out.
pub const MOST_COLUMNS: usize = 1024;
/// An attribute gets a missing-value indicator if at least this share of the rows lacks it.
const LEAST_GAPS: f64 = 0.005;
/// A number is clipped this far beyond its trimmed range, as a share of that range.
const REACH: f64 = 0.6;

#[derive(Clone, PartialEq)]
pub struct Column {
    pub attribute: usize,
    pub source: Source,
    pub mean: f64,
    pub deviation: f64,
}

#[derive(Clone, PartialEq)]
pub enum Source {
    /// The value, clipped to `low..=high`. A missing value becomes the median.
    Number { low: f64, median: f64, high: f64 },
    /// 1 where the value is missing.
    Gap,
    /// 1 for this label, and a height that makes two labels a typical distance apart.
    Label { label: u32, height: f64 },
    /// What a label or a text tells of the class.
    Encoded(Arc<Encoding>),
    /// A part of a date. A missing one gets the column's mean.
    Calendar(CalendarPart),
    /// The product of two columns' z-scores. Only trends use it, since it has two attributes.
    Product(Box<[Column; 2]>),
}

/// How numbers are brought to a common scale.
#[derive(Clone, Copy)]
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

    pub fn is_encoded(&self) -> bool {
        matches!(self.source, Source::Encoded(_))
    }

    pub fn is_text(&self) -> bool {
        matches!(&self.source, Source::Encoded(encoding) if !encoding.rarities.is_empty())
    }

    /// An entry for [`Query::codes`].
    pub fn remember(&self, query: Query) -> Option<(usize, f64)> {
        let Source::Encoded(encoding) = &self.source else { return None };
        Some((encoding.address(), self.read(query)))
    }

    /// Whether it shows a value as the user gave it.
    pub fn is_plain(&self) -> bool {
        self.is_number() || self.is_label()
    }

    /// Whether it marks one of several alternatives, which are equally far apart.
    pub fn is_indicator(&self) -> bool {
        matches!(self.source, Source::Label { .. } | Source::Calendar(CalendarPart::Weekday(_)))
    }

    #[inline(always)]
    pub fn read(&self, query: Query) -> f64 {
        let value = query.row.value(self.attribute);
        match &self.source {
            Source::Number { median, .. } if value.is_nan() => *median,
            Source::Number { low, high, .. } => value.max(*low).min(*high),
            Source::Gap => value.is_nan().into(),
            Source::Label { label, .. } => (label_of(value) == *label).into(),
            Source::Encoded(encoding) => encoding.of(self.attribute, query),
            Source::Calendar(_) if value.is_nan() => self.mean,
            Source::Calendar(part) => part.of(value),
            Source::Product(factors) => product(factors, query),
        }
    }

    /// Scales what [`Self::read`] gave.
    #[inline(always)]
    pub fn code(&self, value: f64, coding: Coding) -> f64 {
        match self.source {
            Source::Label { height, .. } => return value * height,
            Source::Calendar(CalendarPart::Weekday(_)) => return value * INDICATOR_HEIGHT,
            _ => {}
        }
        let score = if self.deviation > 0.0 { (value - self.mean) / self.deviation } else { 0.0 };
        // Under extreme weights a deviation can be all but 0.
        let score = score.clamp(-1e3, 1e3);
        match coding {
            Coding::Standard => score,
            Coding::Squashed => score / (1.0 + score * score / 16.0).sqrt(),
        }
    }

    /// What a value counts for in a [`Source::Product`].
    #[inline]
    pub(super) fn as_factor(&self, value: f64) -> f64 {
        self.code(value, Coding::Squashed) - self.code(self.mean, Coding::Squashed)
    }

    /// Swaps an encoding for the one of another sample that codes the same thing, if there is one.
    pub fn renew(&mut self, sample: &Sample) {
        if let Source::Product(factors) = &mut self.source {
            factors.iter_mut().for_each(|factor| factor.renew(sample));
        }
        if !self.is_encoded() {
            return;
        }
        let codes = |column: &Column| {
            let rows =
                sample.examples.iter().take(COMPARED_ROWS).map(|&it| sample.training.row(it));
            unit_vector(&Vec::from_iter(rows.map(|row| column.read(Query::new(row)))))
        };
        let own = codes(self);
        let is_rival = |it: &&Column| it.attribute == self.attribute && it.is_encoded();
        let rivals = sample.columns.iter().filter(is_rival).map(|it| (dot(&own, &codes(it)), it));
        if let Some((_, same)) =
            rivals.filter(|it| it.0 > SAME_CODE).max_by(|a, b| a.0.total_cmp(&b.0))
        {
            self.source = same.source.clone();
        }
    }

    pub(super) fn standardise(&mut self, values: &[f64], weights: &[f64]) {
        (self.mean, self.deviation) = moments(values.iter().copied().zip(weights.iter().copied()));
    }
}

fn product(factors: &[Column; 2], query: Query) -> f64 {
    factors.iter().map(|it| it.as_factor(it.read(query))).product()
}

/// A missing value counts as one more label.
#[inline]
pub fn label_of(value: f64) -> u32 {
    if value.is_nan() { u32::MAX } else { value as u32 }
}

/// The columns of a sample, those of the most telling attributes first.
pub fn choose(sample: &Sample) -> Result<Vec<Column>> {
    let (mut columns, encoder) = (Vec::new(), LazyCell::new(|| Encoder::new(sample)));
    let encoded =
        |encodings: Vec<Encoding>| encodings.into_iter().map(|it| Source::Encoded(Arc::new(it)));
    for stored in ranking::ranked(sample)? {
        if columns.len() >= MOST_COLUMNS {
            break;
        }
        sample.training.check_stop()?;
        let (attribute, mut sources) = (stored.attribute, Vec::new());
        match stored.kind {
            Attribute::Text => sources.extend(encoded(encoder.of_texts(attribute)?)),
            Attribute::Nominal(_) => {
                let mut counts = label_counts(&stored, sample.len());
                if counts.len() > FEW_LABELS {
                    sources.extend(encoded(encoder.of_labels(attribute)?));
                    let least = LEAST_BESIDE_ENCODING * sample.len() as f64;
                    counts.retain(|it| it.0 as f64 >= least);
                }
                sources.extend(indicators(&counts, sample.len()));
            }
            kind => {
                let numbers = known_numbers(&stored, sample.len());
                sources.extend(of_numbers(&numbers, sample.len()));
                if kind == Attribute::Date {
                    sources
                        .extend(CalendarPart::within(&numbers).into_iter().map(Source::Calendar));
                }
            }
        }
        let column = |source| Column { attribute, source, mean: 0.0, deviation: 1.0 };
        columns.extend(sources.into_iter().map(column));
    }
    Ok(columns)
}

/// Ascending, and with the zeros.
fn known_numbers(stored: &Stored, rows: usize) -> Vec<f64> {
    let mut sorted: Vec<_> =
        stored.entries.iter().map(|it| it.0).filter(|it| !it.is_nan()).collect();
    let first_positive = sorted.partition_point(|&value| value < 0.0);
    sorted.splice(
        first_positive..first_positive,
        std::iter::repeat_n(0.0, rows - stored.entries.len()),
    );
    sorted
}

fn of_numbers(sorted: &[f64], rows: usize) -> Vec<Source> {
    let (known, mut sources) = (sorted.len(), Vec::new());
    if sorted.first() < sorted.last() {
        let trimmed = if known < 20 { 0 } else { known.div_ceil(TRIMMED) };
        let trimmed = if sorted[trimmed] < sorted[known - 1 - trimmed] { trimmed } else { 0 };
        let (low, high) = (sorted[trimmed], sorted[known - 1 - trimmed]);
        let reach = REACH * (high - low);
        let (low, high) = ((low - reach).max(f64::MIN), (high + reach).min(f64::MAX));
        sources.push(Source::Number { low, median: quantile(sorted, 0.5), high });
    }
    if known > 0 && (rows - known) as f64 > LEAST_GAPS * rows as f64 {
        sources.push(Source::Gap);
    }
    sources
}

/// Pairs of count and label, the commonest first. Ties go by the rows, so that the order in which a
/// host numbers the labels does not matter.
fn label_counts(stored: &Stored, rows: usize) -> Vec<(usize, u32)> {
    let mut is_zero = vec![true; rows];
    stored.entries.iter().for_each(|it| is_zero[it.1 as usize] = false);
    let zeros =
        is_zero.iter().position(|&it| it).map(|at| (rows - stored.entries.len(), at as u32, 0));
    let others = stored.runs().map(|run| (run.len(), run[0].1, label_of(run[0].0)));
    let mut counts = Vec::from_iter(others.chain(zeros));
    counts.sort_by_key(|&(count, first, _)| (std::cmp::Reverse(count), first));
    counts.into_iter().map(|(count, _, label)| (count, label)).collect()
}

fn indicators(counts: &[(usize, u32)], rows: usize) -> Vec<Source> {
    match *counts {
        [(all, _)] if all == rows => Vec::new(),
        [(first, _), (second, label)] if first + second == rows => {
            vec![Source::Label { label, height: 2.0 }]
        }
        _ => {
            // A label that occurs only once gets no column, so an ID attribute gets none at all.
            let common = counts.iter().take(MOST_LABELS).filter(|it| it.0 > 1);
            common.map(|&(_, label)| Source::Label { label, height: INDICATOR_HEIGHT }).collect()
        }
    }
}
