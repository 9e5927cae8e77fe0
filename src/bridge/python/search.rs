//! A dataset without a class: exact neighbours, and the paper's local sets.

use numpy::PyArray1;
use pyo3::prelude::*;

use super::table::Table;
use super::{Matrix, Recipe, Vector, guard, matrix};
use crate::dataset::Dataset;
use crate::distance::Distance;
use crate::error::Result;
use crate::frame::{Frame, Schema, Unseen};
use crate::memory;
use crate::nearest::Exclusion;
use crate::record::{self, RowsRecord, SchemaRecord};
use crate::rows::Rows;
use crate::select::{Extent, LocalSet, Neighbourhood};
use crate::settings::{Attribute, Settings};

/// Whether the distance is Manhattan, whether numbers are scaled, and the most threads.
type Options = (bool, bool, usize);

#[pyclass(module = "lazymeta._core", frozen)]
pub struct Search {
    schema: Schema,
    dataset: Dataset,
    options: Options,
}

fn settings(schema: &Schema, (manhattan, normalize, threads): Options) -> Settings {
    let distance = if manhattan { Distance::Manhattan } else { Distance::Euclidean };
    Settings { distance, normalize, threads, ..schema.settings() }
}

impl Search {
    fn with_rows<T>(&self, frame: Frame, work: impl FnOnce(Rows) -> Result<T>) -> Result<T> {
        self.schema.with_rows((frame, &[]), Unseen::Gap, work)
    }
}

#[pymethods]
impl Search {
    #[staticmethod]
    fn fit(py: Python, table: Table, options: Options) -> PyResult<Self> {
        let frame = table.frame()?;
        guard(py, || {
            let schema = Schema::of(frame)?;
            let mut dataset = Dataset::new(settings(&schema, options))?;
            schema.with_rows((frame, &[]), Unseen::Gap, |rows| dataset.add(rows))?;
            Result::Ok(Self { schema, dataset, options })
        })
    }

    /// Without a table, each training row is asked about and left out.
    fn nearest<'py>(
        &self,
        py: Python<'py>,
        table: Option<Table>,
        k: usize,
    ) -> PyResult<(Matrix<'py, f64>, Matrix<'py, isize>)> {
        let (frame, dataset) = (table.as_ref().map(Table::frame).transpose()?, &self.dataset);
        let (distances, rows) = guard(py, || {
            let found = match frame {
                Some(frame) => {
                    self.with_rows(frame, |rows| dataset.exactly_nearest(rows, &[], k))?
                }
                None => {
                    let own = |row| Exclusion { row: Some(row), identical: false };
                    let exclusions = memory::collect((0..dataset.rows().len() as u32).map(own))?;
                    dataset.exactly_nearest(dataset.rows(), &exclusions, k)?
                }
            };
            let distances = found.iter().map(|it| dataset.settings.distance.of_sum(it.sum));
            let rows = found.iter().map(|it| it.row as isize);
            Result::Ok((memory::collect(distances)?, memory::collect(rows)?))
        })?;
        Ok((matrix(py, distances, k)?, matrix(py, rows, k)?))
    }

    /// For each query, the training rows in the order in which the learner gets them.
    fn local_sets<'py>(
        &self,
        py: Python<'py>,
        table: Table,
        radius: f64,
        k: Option<usize>,
        seed: i64,
    ) -> PyResult<Vec<Vector<'py, isize>>> {
        let (frame, extent) = (table.frame()?, k.map_or(Extent::Radius(radius), Extent::Nearest));
        let asked = [Neighbourhood { seed, ..Neighbourhood::new(extent) }];
        let sets = guard(py, || self.with_rows(frame, |it| self.dataset.select(it, &[], &asked)))?;
        let entries = |LocalSet { rows, order, .. }| {
            PyArray1::from_iter(py, order.into_iter().map(|at| rows[at as usize] as isize))
        };
        Ok(sets.into_iter().map(entries).collect())
    }

    /// A frame as the core reads it, and the places of its numbers or dates, and of its labels.
    fn values<'py>(
        &self,
        py: Python<'py>,
        table: Table,
    ) -> PyResult<(Matrix<'py, f64>, Vec<usize>, Vec<usize>)> {
        let (frame, kinds) = (table.frame()?, &self.dataset.settings.attributes);
        let values = guard(py, || self.with_rows(frame, |it| memory::copied(it.values)))?;
        let measured = (0..kinds.len()).filter(|&at| kinds[at] != Attribute::Text);
        let (numbers, labels) =
            measured.partition(|&at| kinds[at].in_distances() == Attribute::Numeric);
        Ok((matrix(py, values, kinds.len())?, numbers, labels))
    }

    #[staticmethod]
    fn restore(py: Python, bytes: &[u8], options: Options) -> PyResult<Self> {
        guard(py, || {
            let (schema, rows): (SchemaRecord, RowsRecord) = record::from_bytes(bytes)?;
            let schema = schema.open();
            Result::Ok(Self { dataset: rows.open(settings(&schema, options))?, schema, options })
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Recipe<'py, Options>> {
        let bytes = guard(py, || {
            record::to_bytes(&(SchemaRecord::of(&self.schema), RowsRecord::of(&self.dataset)?))
        })?;
        Ok((py.get_type::<Self>().getattr("restore")?, (bytes, self.options)))
    }
}
