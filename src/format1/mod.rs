//! Spaces fitted to the class, in which near rows are more often alike than in the plain one.
//!
//! A learned space maps each row to a few plain numbers, and an ordinary unscaled model holds
//! those. Fitting uses only arithmetic and square roots, so it is the same on every platform.

mod discriminant;
mod profile;
mod sample;
mod value_difference;

use serde::Deserialize;

use crate::rows::Row;
use crate::scaled::ScaledRows;
use crate::{Result, Rows, memory};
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

/// What a space is learned from.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Supervision {
    /// The kind of space.
    pub space: Format1Space,
    /// The attribute that holds the class.
    pub class: usize,
    /// Whether the class is a number. It is then cut into quantiles.
    #[serde(default)]
    pub numeric: bool,
}

pub enum Projection {
    ValueDifference(ValueDifference),
    Discriminant(Discriminant),
}

impl Projection {
    /// Fits to the rows with a positive weight.
    pub fn fit(scaled: &ScaledRows, supervision: Supervision, weights: &[f64]) -> Result<Self> {
        let sample = Sample::new(scaled, supervision, weights)?;
        let profiles = profile::by_relevance(scaled, &sample)?;
        Ok(match supervision.space {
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
