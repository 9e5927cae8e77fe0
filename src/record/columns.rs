//! The records of columns. Many parts of a model read the same ones, so each is saved once and
//! referred to by its number.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::damaged;
use crate::error::Result;
use crate::features::{CalendarPart, Column, Encoding, Source};

#[derive(Serialize, Deserialize)]
pub struct ColumnRecord {
    pub attribute: usize,
    pub source: SourceRecord,
    pub mean: f64,
    pub deviation: f64,
}

#[derive(Serialize, Deserialize)]
pub enum SourceRecord {
    Number {
        low: f64,
        median: f64,
        high: f64,
    },
    Gap,
    Label {
        label: u32,
        height: f64,
    },
    Encoded {
        encoding: usize,
    },
    Cycle {
        period: f64,
        delay: f64,
    },
    Weekday {
        from_monday: u32,
    },
    DayOfMonth,
    /// Of two earlier columns.
    Product {
        first: usize,
        second: usize,
    },
}

#[derive(Serialize, Deserialize)]
pub struct EncodingRecord {
    pub keys: Vec<u32>,
    pub values: Vec<f32>,
    pub rarities: Vec<f32>,
    pub out_of_fold: Vec<f32>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct ColumnsRecord {
    pub columns: Vec<ColumnRecord>,
    pub encodings: Vec<EncodingRecord>,
}

/// Numbers the columns of a model while it is saved.
#[derive(Default)]
pub struct ColumnWriter<'a> {
    pub record: ColumnsRecord,
    /// The columns so far, with their numbers, by attribute.
    columns: BTreeMap<usize, Vec<(&'a Column, usize)>>,
    encodings: Vec<&'a Encoding>,
}

impl<'a> ColumnWriter<'a> {
    pub fn number(&mut self, column: &'a Column) -> usize {
        let &Column { attribute, mean, deviation, .. } = column;
        if let Some(&(_, number)) =
            self.columns.entry(attribute).or_default().iter().find(|it| it.0 == column)
        {
            return number;
        }
        let source = match column.source {
            Source::Number { low, median, high } => SourceRecord::Number { low, median, high },
            Source::Gap => SourceRecord::Gap,
            Source::Label { label, height } => SourceRecord::Label { label, height },
            Source::Encoded(ref encoding) => {
                SourceRecord::Encoded { encoding: self.number_of_encoding(encoding) }
            }
            Source::Calendar(CalendarPart::Cycle { period, delay }) => {
                SourceRecord::Cycle { period, delay }
            }
            Source::Calendar(CalendarPart::Weekday(from_monday)) => {
                SourceRecord::Weekday { from_monday }
            }
            Source::Calendar(CalendarPart::DayOfMonth) => SourceRecord::DayOfMonth,
            Source::Product(ref factors) => SourceRecord::Product {
                first: self.number(&factors[0]),
                second: self.number(&factors[1]),
            },
        };
        let next = self.record.columns.len();
        self.columns.entry(attribute).or_default().push((column, next));
        self.record.columns.push(ColumnRecord { attribute, source, mean, deviation });
        next
    }

    pub fn numbers(&mut self, columns: &'a [Column]) -> Vec<usize> {
        columns.iter().map(|column| self.number(column)).collect()
    }

    fn number_of_encoding(&mut self, encoding: &'a Encoding) -> usize {
        self.encodings.iter().position(|&it| it == encoding).unwrap_or_else(|| {
            let Encoding { keys, values, rarities, out_of_fold, .. } = encoding.clone();
            self.record.encodings.push(EncodingRecord { keys, values, rarities, out_of_fold });
            self.encodings.push(encoding);
            self.encodings.len() - 1
        })
    }
}

/// The columns of a model while it is opened.
pub struct ColumnReader(Vec<Column>);

impl ColumnsRecord {
    pub fn open(self) -> Result<ColumnReader> {
        let encoding = |EncodingRecord { keys, values, rarities, out_of_fold }| {
            Arc::new(Encoding { keys, values, rarities, out_of_fold, ..Encoding::default() })
        };
        let encodings: Vec<_> = self.encodings.into_iter().map(encoding).collect();
        let mut columns = Vec::new();
        for ColumnRecord { attribute, source, mean, deviation } in self.columns {
            let source = match source {
                SourceRecord::Number { low, median, high } => Source::Number { low, median, high },
                SourceRecord::Gap => Source::Gap,
                SourceRecord::Label { label, height } => Source::Label { label, height },
                SourceRecord::Encoded { encoding } => {
                    Source::Encoded(numbered(&encodings, encoding)?)
                }
                SourceRecord::Cycle { period, delay } => {
                    Source::Calendar(CalendarPart::Cycle { period, delay })
                }
                SourceRecord::Weekday { from_monday } => {
                    Source::Calendar(CalendarPart::Weekday(from_monday))
                }
                SourceRecord::DayOfMonth => Source::Calendar(CalendarPart::DayOfMonth),
                SourceRecord::Product { first, second } => Source::Product(Box::new([
                    numbered(&columns, first)?,
                    numbered(&columns, second)?,
                ])),
            };
            columns.push(Column { attribute, source, mean, deviation });
        }
        Ok(ColumnReader(columns))
    }
}

impl ColumnReader {
    pub fn get(&self, number: usize) -> Result<Column> {
        numbered(&self.0, number)
    }

    pub fn all(&self, numbers: &[usize]) -> Result<Vec<Column>> {
        numbers.iter().map(|&number| self.get(number)).collect()
    }
}

fn numbered<T: Clone>(items: &[T], number: usize) -> Result<T> {
    items.get(number).cloned().ok_or_else(|| damaged("a column is missing"))
}
