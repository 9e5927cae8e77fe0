//! The training rows as learning sees them.

mod examples;
pub mod twins;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use examples::{Example, Examples};
use fearless_simd::Level;

use crate::dataset::Dataset;
use crate::error::{Error, Result};
use crate::rows::Row;
use crate::settings::{Attribute, Class};
use crate::threads::Threads;

/// For work that nobody stops.
pub static NEVER: AtomicBool = AtomicBool::new(false);

/// A dataset with its examples, and the means to work on them.
#[derive(Clone, Copy)]
pub struct Training<'a> {
    pub dataset: &'a Dataset,
    pub examples: &'a Examples,
    pub class: Class,
    pub threads: Threads,
    stop: &'a AtomicBool,
}

/// A row to be placed or predicted.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub row: Row<'a>,
    /// Set for a training row. Nothing may then use its class, or any in its cluster.
    pub example: Option<Known>,
    /// Codes of its texts that are already known, each with the address of its encoding.
    pub codes: &'a [(usize, f64)],
}

/// What is known of a query that is an example.
#[derive(Clone, Copy)]
pub struct Known {
    pub number: u32,
    pub class: f64,
    pub weight: f64,
}

impl<'a> Query<'a> {
    /// A row from outside the training set.
    pub fn new(row: Row<'a>) -> Self {
        Self { row, example: None, codes: &[] }
    }
}

impl<'a> Training<'a> {
    pub fn new(dataset: &'a Dataset, examples: &'a Examples, stop: &'a AtomicBool) -> Self {
        let threads = dataset.threads();
        Self { dataset, examples, class: examples.class, threads, stop }
    }

    /// The numbers of all examples.
    pub fn all(&self) -> Range<u32> {
        0..self.examples.len() as u32
    }

    pub fn attributes(&self) -> &'a [Attribute] {
        &self.dataset.settings.attributes
    }

    #[inline]
    pub fn row(&self, example: u32) -> Row<'a> {
        self.dataset.rows().row(self.examples.get(example).row as usize)
    }

    #[inline]
    pub fn query(&self, example: u32) -> Query<'a> {
        let known =
            Known { number: example, class: self.class_of(example), weight: self.weight(example) };
        Query { row: self.row(example), example: Some(known), codes: &[] }
    }

    #[inline]
    pub fn cluster_of(&self, example: u32) -> u32 {
        // Looking it up would be a miss of the cache for each row that a search passes.
        if self.examples.has_clusters { self.examples.get(example).cluster } else { example }
    }

    /// The number of its label, or its value.
    #[inline]
    pub fn class_of(&self, example: u32) -> f64 {
        self.row(example).value(self.class.attribute)
    }

    /// Each example's class and weight.
    pub fn classes(&self) -> impl Iterator<Item = (f64, f64)> + Clone {
        self.all().map(|example| (self.class_of(example), self.weight(example)))
    }

    /// The number of its label; 0 for a numeric class.
    pub fn label_of(&self, example: u32) -> usize {
        if self.class.labels == 0 { 0 } else { self.class_of(example) as usize }
    }

    /// How many of some examples have each label. A numeric class counts as one label.
    pub fn label_counts(&self, examples: impl IntoIterator<Item = u32>) -> Vec<usize> {
        let mut counts = vec![0; self.class.outputs()];
        examples.into_iter().for_each(|example| counts[self.label_of(example)] += 1);
        counts
    }

    #[inline]
    pub fn weight(&self, example: u32) -> f64 {
        self.examples.get(example).weight.into()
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
