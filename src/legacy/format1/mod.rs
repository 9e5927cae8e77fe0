//! The spaces of release 0.1.0's LazyBlend, which its saved models fit again when they are opened.
//!
//! Fitting needs only arithmetic and square roots, and is the same on every platform.

mod discriminant;
mod profile;
mod sample;
mod value_difference;

use serde::Deserialize;

use crate::dataset::{Dataset, Mapping};
use crate::distance::Distance;
use crate::error::Result;
use crate::memory;
use crate::rows::{Row, Table};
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

impl Dataset {
    /// The same rows in a space of format 1.
    pub fn in_format_1(&self, space: Format1Space) -> Result<Self> {
        let projection = Projection::fit(self, space)?;
        let settings = self.settings_for_images(projection.width(), Distance::Euclidean);
        self.mapped(projection, settings)
    }
}

enum Projection {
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
    fn width(&self) -> usize {
        match self {
            Self::ValueDifference(space) => space.width(),
            Self::Discriminant(space) => space.width(),
        }
        .max(1)
    }
}

impl Mapping for Projection {
    fn images(&self, rows: &mut dyn ExactSizeIterator<Item = Row>) -> Result<Table> {
        let mut images = memory::filled(0.0, rows.len() * self.width())?;
        for (row, image) in rows.zip(images.chunks_exact_mut(self.width())) {
            match self {
                Self::ValueDifference(space) => space.project(row, image),
                Self::Discriminant(space) => space.project(row, image),
            }
        }
        Ok(Table::dense(self.width(), images))
    }
}
