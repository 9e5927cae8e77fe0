//! Datasets whose rows are mapped into another space. New rows and queries are mapped the same way.

use std::ops::Range;

use super::Dataset;
use crate::distance::Distance;
use crate::error::{Result, require};
use crate::memory;
use crate::rows::{Row, Table};
use crate::scaled::ScaledRows;
use crate::settings::{Attribute, Settings};
use crate::threads::Threads;

/// Rows are mapped in pieces of this many, a few pieces at a time.
const PIECE: usize = 4096;
const PIECES_AT_ONCE: usize = 16;

pub trait Mapping: Send + Sync + 'static {
    fn images(&self, rows: &mut dyn ExactSizeIterator<Item = Row>) -> Result<Table>;

    /// The images of some of the rows that the mapping was made for.
    fn own_images(&self, dataset: &Dataset, numbers: Range<usize>) -> Result<Table> {
        self.images(&mut numbers.map(|number| dataset.rows().row(number)))
    }
}

/// The mapping of a dataset, with the schema of the rows that it takes.
pub struct Entrance {
    /// It has no rows, and only checks those that arrive.
    pub input: ScaledRows,
    pub mapping: Box<dyn Mapping>,
}

/// Divides a row's numbers by their length, which makes Euclidean distance follow the cosine.
struct UnitLength(Settings);

impl Mapping for UnitLength {
    fn images(&self, rows: &mut dyn ExactSizeIterator<Item = Row>) -> Result<Table> {
        let (mut table, mut values) = (Table::for_settings(&self.0), Vec::new());
        let counts = |(attribute, value): (usize, f64)| {
            self.0.attributes[attribute].in_distances() == Attribute::Numeric && !value.is_nan()
        };
        for row in rows {
            let numbers = || row.entries().filter(|&entry| counts(entry)).map(|entry| entry.1);
            // Dividing by the largest first keeps the squares finite.
            let largest = numbers().map(f64::abs).fold(f64::MIN_POSITIVE, f64::max);
            let squares: f64 = numbers().map(|it| (it / largest) * (it / largest)).sum();
            let length = squares.sqrt().max(f64::MIN_POSITIVE);
            let image =
                |entry: (_, f64)| if counts(entry) { entry.1 / largest / length } else { entry.1 };
            values.clear();
            values.extend(row.entries().map(image));
            table.push(Row { values: &values, ..row })?;
        }
        Ok(table)
    }
}

impl Dataset {
    /// The same rows, each divided by its length. Like every mapped dataset, it takes rows and
    /// queries as this one does.
    pub fn with_unit_length(&self) -> Result<Self> {
        let settings = Settings { distance: Distance::Euclidean, ..self.settings.clone() };
        self.mapped(UnitLength(settings.clone()), settings)
    }

    pub(crate) fn settings_for_images(&self, width: usize, distance: Distance) -> Settings {
        let Settings { index, threads, instruction_set, .. } = self.settings;
        let attributes = vec![Attribute::Numeric; width];
        Settings { distance, index, threads, instruction_set, ..Settings::new(attributes) }
    }

    pub(crate) fn mapped(&self, mapping: impl Mapping, settings: Settings) -> Result<Self> {
        require!(self.entrance.is_none(), "this dataset is a mapped one already");
        let (rows, threads) = (self.rows(), Threads(settings.threads));
        let values = if settings.sparse {
            rows.values.len()
        } else {
            rows.len() * settings.attributes.len()
        };
        let mut dataset = Self::new(Settings { normalize: false, ..settings })?;
        dataset.reserve(rows.len(), values)?;
        let piece = |start: usize| mapping.own_images(self, start..rows.len().min(start + PIECE));
        for starts in memory::collect((0..rows.len()).step_by(PIECE))?.chunks(PIECES_AT_ONCE) {
            for images in threads.map(starts.to_vec(), piece)? {
                dataset.add(images.rows())?;
            }
        }
        let input = ScaledRows::new(&self.settings)?;
        dataset.entrance = Some(Entrance { input, mapping: Box::new(mapping) });
        Ok(dataset)
    }
}
