//! The training rows as learning sees them.

mod columns;
mod copies;
mod effects;
mod examples;
mod features;
mod importance;
mod response;
mod sample;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::Level;

pub use columns::{Coding, Column};
pub use examples::{Example, Examples};
pub use features::{Features, LinearMap};
pub use response::Response;
pub use sample::{MOST_TARGETS, Sample};

use crate::rows::Row;
use crate::threads::Threads;
use crate::{Class, Dataset, Error, Result, Rows};

/// A dataset with its examples, and the means to work on them.
#[derive(Clone, Copy)]
pub struct Training<'a> {
    pub dataset: &'a Dataset,
    pub examples: &'a [Example],
    pub class: Class,
    pub threads: Threads,
    stop: &'a AtomicBool,
}

/// A row to be predicted.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub row: Row<'a>,
    /// Set for a training row. Nothing may then use its own class.
    pub example: Option<Known>,
}

/// What is known of a query that is an example.
#[derive(Clone, Copy)]
pub struct Known {
    pub group: u32,
    pub class: f64,
    pub weight: f64,
}

impl<'a> Query<'a> {
    /// A row from outside the training set.
    pub fn new(row: Row<'a>) -> Self {
        Self { row, example: None }
    }
}

impl<'a> Training<'a> {
    #[inline]
    pub fn row(&self, example: u32) -> Row<'a> {
        self.dataset.rows().row(self.examples[example as usize].row as usize)
    }

    #[inline]
    pub fn query(&self, example: u32) -> Query<'a> {
        let known = Known {
            group: self.group_of(example),
            class: self.class_of(example),
            weight: self.weight(example),
        };
        Query { row: self.row(example), example: Some(known) }
    }

    /// Some of the rows as queries. Where `own` gives examples for them, those are left out.
    pub fn queries<'q>(
        &self,
        rows: Rows<'q>,
        own: &[u32],
        numbers: Range<usize>,
    ) -> Vec<Query<'q>> {
        let known = |number: usize| own.get(number).and_then(|&it| self.query(it).example);
        numbers.map(|number| Query { row: rows.row(number), example: known(number) }).collect()
    }

    pub fn has_groups(&self) -> bool {
        !self.dataset.groups.is_empty()
    }

    /// Without groups, each example is one of its own.
    #[inline]
    pub fn group_of(&self, example: u32) -> u32 {
        let groups = &self.dataset.groups;
        if groups.is_empty() {
            example
        } else {
            groups[self.examples[example as usize].row as usize]
        }
    }

    /// The number of its label, or its value.
    #[inline]
    pub fn class_of(&self, example: u32) -> f64 {
        self.row(example).value(self.class.attribute)
    }

    /// Where a dense row keeps its class.
    #[inline]
    pub fn class_cell(&self, example: u32) -> &'a [f64] {
        self.row(example)
            .values
            .get(self.class.attribute..=self.class.attribute)
            .unwrap_or_default()
    }

    #[inline]
    pub fn weight(&self, example: u32) -> f64 {
        self.examples[example as usize].weight.into()
    }

    pub fn level(&self) -> Level {
        self.dataset.input().level
    }

    /// A copy that uses one thread, for a job that already runs in parallel with others.
    pub fn on_one_thread(self) -> Self {
        Self { threads: Threads(1), ..self }
    }

    pub fn check_stop(&self) -> Result<()> {
        if self.stop.load(Relaxed) { Err(Error::Stopped) } else { Ok(()) }
    }
}
