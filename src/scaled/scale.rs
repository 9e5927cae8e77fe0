//! The range of each attribute, and how its values are scaled.

use crate::error::{Error, Result};
use crate::memory;
use crate::rows::{Row, Rows};
use crate::settings::{Attribute, Rules, Settings};

/// What is known of one attribute.
#[derive(Clone, Copy, PartialEq)]
pub struct Column {
    pub attribute: Attribute,
    /// Above `max` until a value is seen.
    min: f64,
    max: f64,
    /// Whether some training row lacks a value.
    pub gaps: bool,
    /// A value `v` scales to `(v - origin) / width`. The width is infinite for a constant.
    pub origin: f64,
    pub width: f64,
    /// The ends of the range, scaled.
    pub low: f64,
    pub high: f64,
}

impl Column {
    fn new(attribute: Attribute, min: f64, max: f64, gaps: bool, normalize: bool) -> Self {
        let (start, end) = if min <= max { (min, max) } else { (0.0, 0.0) };
        let (origin, width, low, high) = match attribute {
            Attribute::Numeric if !normalize => (0.0, 1.0, start, end),
            Attribute::Numeric if start < end => (start, end - start, 0.0, 1.0),
            Attribute::Numeric => (0.0, f64::INFINITY, 0.0, 1.0),
            _ => (0.0, 1.0, 0.0, 1.0),
        };
        Self { attribute, min, max, gaps, origin, width, low, high }
    }

    #[inline(always)]
    pub fn scaled(&self, value: f64) -> f64 {
        (value - self.origin) / self.width
    }

    /// Whether a row with this value would leave it as it is.
    #[inline]
    fn has_seen(&self, value: f64) -> bool {
        (self.min..=self.max).contains(&value)
            || self.attribute == Attribute::Ignored
            || (self.gaps && value.is_nan())
    }

    /// Whether the range is more than a point.
    pub fn varies(&self) -> bool {
        self.min < self.max
    }

    /// The middle of the range, unscaled.
    pub fn middle(&self) -> f64 {
        self.min + (self.max - self.min) / 2.0
    }
}

/// A column's number, and what it was before a change.
pub type Change = (usize, Column);

pub struct Scale {
    pub columns: Vec<Column>,
    pub normalize: bool,
    pub rules: Rules,
    /// Columns that every sparse row so far has stored, so their range may not include 0. The list
    /// soon becomes very short, so a sparse row costs time only for its stored values.
    without_zero: Vec<u32>,
    /// Nominal columns without labels, in which not even the 0 of a sparse row is valid.
    unlabelled: Vec<u32>,
    /// Marks the columns in the running list of changes.
    changed: Vec<bool>,
}

impl Scale {
    pub fn new(settings: &Settings) -> Result<Self> {
        let Settings { normalize, rules, .. } = *settings;
        let unseen = |kind: &Attribute| {
            Column::new(kind.in_distances(), f64::INFINITY, f64::NEG_INFINITY, false, normalize)
        };
        let columns = memory::collect(settings.attributes.iter().map(unseen))?;
        let without_zero = memory::collect(0..columns.len() as u32)?;
        let changed = memory::filled(false, columns.len())?;
        let mut unlabelled = Vec::new();
        for (at, _) in (0..).zip(&columns).filter(|(_, it)| it.attribute == Attribute::Nominal(0)) {
            memory::push(&mut unlabelled, at)?;
        }
        Ok(Self { columns, normalize, rules, without_zero, unlabelled, changed })
    }

    /// Whether the column is part of any distance.
    #[inline]
    pub fn counts(&self, column: &Column) -> bool {
        column.attribute != Attribute::Ignored
            && (self.rules == Rules::Weka || column.min <= column.max)
    }

    /// Refuses values that have no distance to anything.
    pub fn check_values(&self, rows: Rows) -> Result<()> {
        for (row, values) in rows.iter().enumerate() {
            if self.all_pass(values, |column, value| column.attribute.takes(value)) {
                continue;
            }
            let check = |(attribute, value): (usize, f64)| {
                let problem = self.columns[attribute].attribute.problem_with(value);
                problem.map_or(Ok(()), |problem| Err(Error::BadValue { row, attribute, problem }))
            };
            values.entries().try_for_each(check)?;
            if let Some(stored) = values.attributes {
                let absent = self.unlabelled.iter().filter(|at| stored.binary_search(at).is_err());
                absent.map(|&at| (at as usize, 0.0)).try_for_each(check)?;
            }
        }
        Ok(())
    }

    /// Whether a row is dense and all its values pass a test. It lets most rows skip a slower loop.
    #[inline]
    fn all_pass(&self, row: Row, test: impl Fn(&Column, f64) -> bool) -> bool {
        row.attributes.is_none()
            && self.columns.iter().zip(row.values).all(|(it, &value)| test(it, value))
    }

    /// Takes note of new training rows: of their gaps, and under the paper's rules of their range.
    pub fn observe(&mut self, rows: Rows) -> Result<Vec<Change>> {
        if self.rules == Rules::Weka {
            return self.transact(|scale, changes| {
                let with_gaps = rows.iter().filter(|row| row.values.iter().any(|it| it.is_nan()));
                let gaps = with_gaps.flat_map(Row::entries).filter(|entry| entry.1.is_nan());
                scale.include_all(0, gaps, changes)
            });
        }
        let mut without_zero = Vec::new();
        if rows.sparse.is_some() {
            without_zero = memory::collect(self.without_zero.iter().copied())?;
        }
        let changes = self.transact(|scale, changes| {
            for (number, row) in rows.iter().enumerate() {
                if scale.all_pass(row, Column::has_seen) {
                    continue;
                }
                scale.include_all(number, row.entries(), changes)?;
                if let Some(stored) = row.attributes {
                    let absent = |column: &mut u32| stored.binary_search(column).is_err();
                    let zeros = without_zero.extract_if(.., absent).map(|at| (at as usize, 0.0));
                    scale.include_all(number, zeros, changes)?;
                }
            }
            Ok(())
        })?;
        self.without_zero = without_zero;
        Ok(changes)
    }

    /// Stretches ranges to cover the given values of the given attributes.
    pub fn widen(&mut self, values: impl Iterator<Item = (usize, f64)>) -> Result<Vec<Change>> {
        self.transact(|scale, changes| scale.include_all(0, values, changes))
    }

    /// Runs `edit`, and undoes it if it fails.
    fn transact(
        &mut self,
        edit: impl FnOnce(&mut Self, &mut Vec<Change>) -> Result<()>,
    ) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        let outcome = edit(self, &mut changes);
        for &(attribute, before) in &changes {
            self.changed[attribute] = false;
            if outcome.is_err() {
                self.columns[attribute] = before;
            }
        }
        outcome.map(|()| changes)
    }

    fn include_all(
        &mut self,
        row: usize,
        values: impl Iterator<Item = (usize, f64)>,
        changes: &mut Vec<Change>,
    ) -> Result<()> {
        for (attribute, value) in values {
            if !self.columns[attribute].has_seen(value) {
                self.include(row, attribute, value, changes)?;
            }
        }
        Ok(())
    }

    fn include(
        &mut self,
        row: usize,
        attribute: usize,
        value: f64,
        changes: &mut Vec<Change>,
    ) -> Result<()> {
        let before = self.columns[attribute];
        let (min, max) = (before.min.min(value), before.max.max(value));
        // Unscaled, the squares of all attributes must add up without overflow too.
        let widest = if self.normalize { f64::MAX } else { 1e150 };
        if value.is_infinite() || max - min > widest {
            let problem = before.attribute.problem_with(value).unwrap_or_else(|| {
                format!("the range from {min:e} to {max:e} overflows. Rescale the attribute")
            });
            return Err(Error::BadValue { row, attribute, problem });
        }
        if !self.changed[attribute] {
            memory::push(changes, (attribute, before))?;
            self.changed[attribute] = true;
        }
        let gaps = before.gaps || value.is_nan();
        self.columns[attribute] = Column::new(before.attribute, min, max, gaps, self.normalize);
        Ok(())
    }
}
