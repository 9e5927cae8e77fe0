//! One learned space on its own, for the paper's method to run in.

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::{Space, SpaceKind};
use crate::error::require;
use crate::numeric::Random;
use crate::training::{Examples, Response, Sample};
use crate::{Dataset, Result, Rows, blend, memory, state};

/// A space fitted to a dataset's class. [`Dataset::in_space`] puts the rows into it.
#[derive(Serialize, Deserialize)]
pub struct LearnedSpace {
    /// How it was learned.
    pub kind: SpaceKind,
    pub(crate) space: Space,
    /// The number of rows that the dataset had.
    rows: usize,
}

impl LearnedSpace {
    /// Without a kind, it takes the one whose kernel models validate best. `None` if the dataset
    /// has no row to learn from.
    pub fn fit(
        dataset: &Dataset,
        kind: Option<SpaceKind>,
        seed: i64,
        stop: &AtomicBool,
    ) -> Result<Option<Self>> {
        let rows = dataset.rows().len();
        let examples = Examples::of(dataset, rows)?;
        if examples.is_empty() {
            return Ok(None);
        }
        let training = examples.training(dataset, stop)?;
        let kind = kind.map_or_else(|| blend::best_space(training, seed), Ok)?;
        require!(
            kind != SpaceKind::Discriminant || training.class.labels > 0,
            "the discriminant space needs a nominal class: choose another space"
        );
        let mut order = memory::collect(0..examples.len() as u32)?;
        Random::new(seed).shuffle(&mut order);
        let sample = Sample::new(training, &order, Response::choices(training)[0], seed)?;
        Ok(Some(Self { kind, space: Space::learn(kind, &sample, sample.targets.as_ref())?, rows }))
    }

    /// For a plot: two coordinates for each row, along the directions in which the first `basis`
    /// of them spread most in this space. The rows are laid out as the dataset's.
    pub fn plane(&self, dataset: &Dataset, rows: Rows, basis: usize) -> Result<Vec<f64>> {
        self.space.plane(dataset, rows, basis)
    }

    /// For [`Self::from_bytes`] in this or any later release.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        state::to_bytes(self)
    }

    /// Restores a space from [`Self::to_bytes`], without fitting anything.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        state::from_bytes(bytes)
    }

    /// The examples that it was learned from.
    pub(crate) fn examples(&self, dataset: &Dataset) -> Result<Examples> {
        require!(self.rows <= dataset.rows().len(), "the space was learned from other rows");
        Examples::of(dataset, self.rows)
    }
}
