//! One learned space on its own, for the paper's method to run in.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use fearless_simd::Level;

use crate::blend::Learner;
use crate::dataset::{Dataset, Mapping};
use crate::error::{Result, require};
use crate::features::{Response, Sample};
use crate::legacy::format2;
use crate::record::{self, LearnedSpaceRecord};
use crate::rows::{Row, Rows, Table};
use crate::space::{Space, SpaceKind, Use};
use crate::training::{Examples, NEVER, Query, Training};
use crate::validation::shuffled;

/// A space fitted to a dataset's class.
pub struct LearnedSpace {
    /// How it was learned.
    pub kind: SpaceKind,
    space: Space,
    /// Those that it was learned from.
    examples: Examples,
    level: Level,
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
        let examples = Examples::of(dataset)?;
        if examples.is_empty() {
            return Ok(None);
        }
        let training = Training::new(dataset, &examples, stop);
        let kind = kind.map_or_else(|| Learner::new(training, seed, false).best_space(), Ok)?;
        require!(
            kind != SpaceKind::Discriminant || training.class.labels > 0,
            "the discriminant space needs a nominal class: choose another space"
        );
        let order = shuffled(training, seed)?;
        let sample = Sample::new(training, &order, Response::choices(training)[0], seed)?;
        let (space, level) =
            (Space::learn(kind, &sample, sample.targets.as_ref(), Use::Whole)?, training.level());
        Ok(Some(Self { kind, space, examples, level }))
    }

    /// The rows of its dataset in this space. Rows may have been added since the fit.
    pub fn map(self, dataset: &Dataset) -> Result<Dataset> {
        let settings = dataset.settings_for_images(self.space.axes(), self.space.distance());
        dataset.mapped(self, settings)
    }

    /// For a plot: two coordinates for each row, along the directions in which the first `basis`
    /// of them vary most in this space. The rows are laid out as the dataset's.
    pub fn plane(&self, dataset: &Dataset, rows: Rows, basis: usize) -> Result<Vec<f64>> {
        self.space.plane(dataset, rows, basis)
    }

    /// For [`Self::from_bytes`] in this or any later release.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        record::to_bytes(&LearnedSpaceRecord::of(self.kind, &self.space, &self.examples))
    }

    /// Restores a space for the dataset that it was learned from, without fitting anything.
    pub fn from_bytes(dataset: &Dataset, bytes: &[u8]) -> Result<Self> {
        let record: LearnedSpaceRecord = if format2::wrote(bytes) {
            format2::learned_space(dataset, bytes)?
        } else {
            record::from_bytes(bytes)?
        };
        let (kind, space, examples) = record.open(dataset)?;
        Ok(Self { kind, space, examples, level: dataset.input().level })
    }

    /// The kind of a saved space.
    pub fn kind_in(bytes: &[u8]) -> Result<SpaceKind> {
        if format2::wrote(bytes) {
            return Ok(format2::kind_of_space(bytes)?.into());
        }
        Ok(record::from_bytes::<LearnedSpaceRecord>(bytes)?.kind.into())
    }

    fn place<'a>(&self, queries: impl ExactSizeIterator<Item = Query<'a>>) -> Result<Table> {
        Ok(Table::dense(self.space.axes(), self.space.points(queries, self.level)?))
    }
}

impl Mapping for LearnedSpace {
    fn images(&self, rows: &mut dyn ExactSizeIterator<Item = Row>) -> Result<Table> {
        self.place(rows.map(Query::new))
    }

    fn own_images(&self, dataset: &Dataset, numbers: Range<usize>) -> Result<Table> {
        let training = Training::new(dataset, &self.examples, &NEVER);
        self.place(numbers.map(|row| match self.examples.of_row(row as u32) {
            Some(example) => training.query(example),
            None => Query::new(dataset.rows().row(row)),
        }))
    }
}
