//! A summary of the training rows, for explaining any model. It tells how unusual a query is, and
//! which of its values may be reasons for the answer.

mod contrasts;
mod correlations;
mod extents;
mod isolation;
mod novelty;

use std::sync::atomic::AtomicBool;

pub use contrasts::Contrast;
pub use novelty::Unusualness;

use crate::error::require;
use crate::numeric::Random;
use crate::training::{Examples, Query, Response, Sample};
use crate::{Dataset, Result, Rows, memory};
use contrasts::Contrasts;
use novelty::Novelty;

/// It keeps a sample of the rows, so the dataset may be dropped afterwards.
pub struct Profile {
    width: usize,
    examples: Examples,
    /// `None` without training rows.
    parts: Option<(Novelty, Contrasts)>,
}

impl Profile {
    /// Profiles the rows that have a class and a weight. Setting `stop` ends the work early.
    pub fn fit(dataset: &Dataset, seed: i64, stop: &AtomicBool) -> Result<Self> {
        let (examples, width) =
            (Examples::of(dataset, dataset.rows().len())?, dataset.rows().width);
        if examples.is_empty() {
            return Ok(Self { width, examples, parts: None });
        }
        let training = examples.training(dataset, stop)?;
        let mut order = memory::collect(0..examples.len() as u32)?;
        Random::new(seed).shuffle(&mut order);
        let sample = Sample::new(training, &order, Response::choices(training)[0], seed)?;
        let parts = Some((Novelty::fit(&sample)?, Contrasts::fit(&sample)?));
        Ok(Self { width, examples, parts })
    }

    /// For each query: how unusual it is, and up to `most` of its values that are likely to decide
    /// its answer. A label may be a number that the attribute does not have, for an unseen one.
    /// `own` is empty, or gives for each query the training row that it is.
    pub fn judge(
        &self,
        (queries, own): (Rows, &[u32]),
        most: usize,
    ) -> Result<Vec<(Unusualness, Vec<Contrast>)>> {
        require!(
            queries.width == self.width,
            "this profile takes rows of {} attributes",
            self.width
        );
        let own = self.examples.of_rows(own, queries.len())?;
        memory::collect(queries.iter().enumerate().map(|(number, row)| match &self.parts {
            Some((novelty, contrasts)) => {
                (novelty.of(row, own.get(number).copied()), contrasts.of(Query::new(row), most))
            }
            None => (Unusualness { percent: 100.0, attributes: Vec::new() }, Vec::new()),
        }))
    }
}
