//! The spaces of release 0.1.0's LazyBlend, which its saved models fit again when they are opened.
//!
//! Those models must keep their predictions, so nothing here may change a result, and nothing else
//! may use it. Fitting needs only arithmetic and square roots, and is the same on every platform.

mod discriminant;
mod profile;
mod sample;
mod value_difference;

use serde::Deserialize;

use crate::error::require;
use crate::rows::Row;
use crate::scaled::ScaledRows;
use crate::threads::Threads;
use crate::{Attribute, Dataset, Result, Rows, Settings, memory};
use discriminant::Discriminant;
use sample::Sample;
use value_difference::ValueDifference;

/// The kind of a learned space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format1Space {
    /// Two values are as far apart as the class distributions that go with them. An attribute
    /// thus counts by its relevance, and labels that behave alike lie together.
    ValueDifference,
    /// Classes are made round, and the directions between their means are stretched.
    Discriminant,
}

/// Rows go into a space in pieces of this many, a few pieces at a time.
const PIECE: usize = 4096;
const PIECES_AT_ONCE: usize = 16;

impl Dataset {
    /// The same rows in a space of format 1. It takes queries as this dataset does.
    pub fn in_format_1(&self, space: Format1Space) -> Result<Self> {
        require!(self.projected.is_none(), "this dataset is in a learned space already");
        let projection = Projection::fit(self, space)?;
        let (rows, width) = (self.rows(), projection.width());
        let Settings { index, threads, instruction_set, .. } = self.settings;
        let plain = Settings::new(vec![Attribute::Numeric; width]);
        let mut dataset =
            Self::new(Settings { normalize: false, index, threads, instruction_set, ..plain })?;
        dataset.reserve(rows.len(), rows.len() * width)?;
        let project = |start: usize| {
            projection.apply((start..rows.len().min(start + PIECE)).map(|row| rows.row(row)))
        };
        for starts in memory::collect((0..rows.len()).step_by(PIECE))?.chunks(PIECES_AT_ONCE) {
            for images in Threads(threads).map(starts.to_vec(), project)? {
                dataset.add(projection.rows(&images)?)?;
            }
        }
        dataset.projected = Some((ScaledRows::new(&self.settings)?, projection));
        Ok(dataset)
    }
}

pub enum Projection {
    ValueDifference(ValueDifference),
    Discriminant(Discriminant),
}

impl Projection {
    /// Fits to the rows with a positive weight.
    fn fit(dataset: &Dataset, space: Format1Space) -> Result<Self> {
        let (scaled, sample) = (dataset.input(), Sample::new(dataset)?);
        let profiles = profile::by_relevance(scaled, &sample)?;
        Ok(match space {
            Format1Space::ValueDifference => {
                Self::ValueDifference(ValueDifference::new(profiles, &sample, scaled.rows().len()))
            }
            Format1Space::Discriminant => {
                Self::Discriminant(Discriminant::new(scaled, &profiles, &sample)?)
            }
        })
    }

    /// The numbers that a row becomes; at least one.
    pub fn width(&self) -> usize {
        match self {
            Self::ValueDifference(space) => space.width(),
            Self::Discriminant(space) => space.width(),
        }
        .max(1)
    }

    /// The images of some rows, one after another.
    pub fn apply<'a>(&self, rows: impl ExactSizeIterator<Item = Row<'a>>) -> Result<Vec<f64>> {
        let mut images = memory::filled(0.0, rows.len() * self.width())?;
        for (row, image) in rows.zip(images.chunks_exact_mut(self.width())) {
            match self {
                Self::ValueDifference(space) => space.project(row, image),
                Self::Discriminant(space) => space.project(row, image),
            }
        }
        Ok(images)
    }

    /// Views the result of [`Self::apply`] as rows.
    pub fn rows<'a>(&self, images: &'a [f64]) -> Result<Rows<'a>> {
        Rows::flat(self.width(), images)
    }
}
