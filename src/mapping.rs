//! Datasets whose rows are mapped into another space. New rows and queries are mapped the same way.

use std::sync::atomic::AtomicBool;

use crate::error::require;
use crate::format1::Projection;
use crate::rows::Row;
use crate::scaled::{ScaledRows, Table};
use crate::space::LearnedSpace;
use crate::threads::Threads;
use crate::training::Query;
use crate::{Attribute, Dataset, Distance, Result, Rows, Settings, memory};

/// Rows are mapped in pieces of this many, a few pieces at a time.
const PIECE: usize = 4096;
const PIECES_AT_ONCE: usize = 16;

pub enum Mapping {
    /// Divides a row's numbers by their length, which makes Euclidean distance follow the cosine.
    UnitLength,
    Learned(Box<LearnedSpace>),
    Format1(Projection),
}

/// The mapping of a dataset, with the schema of the rows that it takes.
pub struct Entrance {
    /// It has no rows, and only checks those that arrive.
    pub input: ScaledRows,
    mapping: Mapping,
}

impl Entrance {
    pub fn images<'a>(&self, rows: impl ExactSizeIterator<Item = Query<'a>>) -> Result<Table> {
        match &self.mapping {
            Mapping::UnitLength => self.with_unit_length(rows.map(|it| it.row)),
            Mapping::Learned(learned) => Ok(Table::dense(
                learned.space.axes(),
                learned.space.points(rows, self.input.level)?,
            )),
            Mapping::Format1(projection) => {
                Ok(Table::dense(projection.width(), projection.apply(rows.map(|it| it.row))?))
            }
        }
    }

    fn with_unit_length<'a>(&self, rows: impl Iterator<Item = Row<'a>>) -> Result<Table> {
        let Rows { width, sparse, .. } = self.input.rows();
        let (mut table, mut values) = (Table::new(width, sparse.is_some()), Vec::new());
        let counts = |(attribute, value): (usize, f64)| {
            self.input.scale.columns[attribute].attribute == Attribute::Numeric && !value.is_nan()
        };
        for row in rows {
            let numbers = || row.entries().filter(|&entry| counts(entry)).map(|entry| entry.1);
            // Dividing by the largest first keeps the squares finite.
            let largest = numbers().map(f64::abs).fold(f64::MIN_POSITIVE, f64::max);
            let length = numbers()
                .map(|it| (it / largest) * (it / largest))
                .sum::<f64>()
                .sqrt()
                .max(f64::MIN_POSITIVE);
            values.clear();
            values.extend(
                row.entries()
                    .map(|entry| if counts(entry) { entry.1 / largest / length } else { entry.1 }),
            );
            let ends = [values.len() as u32];
            table.reserve(1, values.len())?;
            table.extend(Rows {
                width,
                values: &values,
                sparse: row.attributes.map(|stored| (&ends[..], stored)),
            });
        }
        Ok(table)
    }
}

impl Dataset {
    /// The same rows, each divided by its length. Like every mapped dataset, it takes rows and
    /// queries as this one does.
    pub fn with_unit_length(&self) -> Result<Self> {
        let settings = Settings { distance: Distance::Euclidean, ..self.settings.clone() };
        self.mapped(Mapping::UnitLength, settings)
    }

    /// The same rows in a space that was learned from the first of them.
    pub fn in_space(&self, learned: LearnedSpace) -> Result<Self> {
        let (examples, never) = (learned.examples(self)?, AtomicBool::new(false));
        let training = examples.training(self, &never)?;
        let settings = self.settings_for_images(learned.space.axes(), learned.space.distance());
        self.mapped_by_number(Mapping::Learned(learned.into()), settings, |row| {
            let example = training.examples.binary_search_by_key(&row, |it| it.row as usize);
            example
                .map_or_else(|_| Query::new(self.rows().row(row)), |it| training.query(it as u32))
        })
    }

    pub(crate) fn settings_for_images(&self, width: usize, distance: Distance) -> Settings {
        let Settings { index, threads, instruction_set, .. } = self.settings;
        Settings {
            distance,
            index,
            threads,
            instruction_set,
            ..Settings::new(vec![Attribute::Numeric; width])
        }
    }

    pub(crate) fn mapped(&self, mapping: Mapping, settings: Settings) -> Result<Self> {
        self.mapped_by_number(mapping, settings, |row| Query::new(self.rows().row(row)))
    }

    fn mapped_by_number<'a>(
        &self,
        mapping: Mapping,
        settings: Settings,
        query: impl Fn(usize) -> Query<'a> + Sync,
    ) -> Result<Self> {
        require!(self.entrance.is_none(), "this dataset is a mapped one already");
        let entrance = Entrance { input: ScaledRows::new(&self.settings)?, mapping };
        let (rows, threads) = (self.rows(), Threads(settings.threads));
        let values = if settings.sparse {
            rows.values.len()
        } else {
            rows.len() * settings.attributes.len()
        };
        let mut dataset = Self::new(Settings { normalize: false, ..settings })?;
        dataset.reserve(rows.len(), values)?;
        let piece =
            |start: usize| entrance.images((start..rows.len().min(start + PIECE)).map(&query));
        for starts in memory::collect((0..rows.len()).step_by(PIECE))?.chunks(PIECES_AT_ONCE) {
            for images in threads.map(starts.to_vec(), piece)? {
                dataset.add(images.rows())?;
            }
        }
        dataset.entrance = Some(entrance);
        Ok(dataset)
    }
}
