//! LazyBlend's model, with the schema of its tables.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::table::{Table, strings};
use super::{Matrix, Recipe, Vector, guard, matrix, stoppable};
use crate::dataset::{Batch, Dataset};
use crate::error::{Error, Result};
use crate::explain::Effects;
use crate::frame::{Schema, Unseen};
use crate::memory;
use crate::model::{BlendOptions, Model};
use crate::record::{self, ModelRecord, SchemaRecord};
use crate::rows::Rows;
use crate::settings::Settings;

/// The classes, weights and groups of some training rows. The last two may be empty.
type Targets<'py> = (Vec<f64>, Vec<f64>, Bound<'py, PyList>);
/// The row and the column of a text, with its telling words.
type Words = (usize, usize, Vec<String>);

#[pyclass(module = "lazymeta._core")]
pub struct Blend {
    schema: Schema,
    model: Model,
}

impl Blend {
    fn ask<T: Send>(
        &self,
        py: Python,
        table: Table,
        question: impl FnOnce(&Model, Rows) -> Result<T> + Send,
    ) -> PyResult<T> {
        let frame = table.frame()?;
        guard(py, || {
            self.schema.with_rows((frame, &[]), Unseen::Gap, |it| question(&self.model, it))
        })
    }

    fn outputs(&self) -> PyResult<usize> {
        Ok(self.model.dataset().class()?.outputs())
    }
}

#[pymethods]
impl Blend {
    /// `options` are the most members, the seed and the most threads.
    #[staticmethod]
    fn fit(
        py: Python,
        table: Table,
        targets: Targets,
        labels: usize,
        options: (usize, i64, usize),
    ) -> PyResult<Self> {
        let ((classes, weights, groups), (members, seed, threads)) = (&targets, options);
        let (frame, groups) = (table.frame()?, strings(groups)?);
        stoppable(py, |stop| {
            let mut schema = Schema::with_class(frame, classes, labels)?;
            let groups = &schema.groups(&groups)?;
            let mut dataset = Dataset::new(Settings { threads, ..schema.settings() })?;
            let add = |rows: Rows| dataset.add(Batch { rows, weights, groups });
            schema.with_rows((frame, classes), Unseen::Gap, add)?;
            Ok(Self {
                schema,
                model: BlendOptions { members, seed }.fit_with(dataset, None, stop)?,
            })
        })
    }

    fn extend(&mut self, py: Python, table: Table, targets: Targets) -> PyResult<()> {
        let (Self { schema, model }, (classes, weights, groups)) = (self, &targets);
        let (frame, groups) = (table.frame()?, strings(groups)?);
        stoppable(py, |stop| {
            let learned = schema.learn_labels(frame);
            model.allow_labels(&schema.settings().attributes);
            let groups = &learned.and_then(|()| schema.groups(&groups))?;
            let add = |rows: Rows| model.extend(Batch { rows, weights, groups });
            schema.with_rows((frame, classes), Unseen::Gap, add)?;
            if model.is_outgrown() { model.refit(None, stop) } else { Ok(()) }
        })
    }

    fn counters(&self) -> Vec<&str> {
        self.schema.counters().collect()
    }

    fn predict<'py>(&self, py: Python<'py>, table: Table) -> PyResult<Matrix<'py, f64>> {
        matrix(py, self.ask(py, table, |model, rows| model.predict(rows))?, self.outputs()?)
    }

    fn intervals<'py>(
        &self,
        py: Python<'py>,
        table: Table,
        confidence: f64,
    ) -> PyResult<Matrix<'py, f64>> {
        let ends = self.ask(py, table, |model, rows| model.intervals(rows, confidence))?;
        matrix(py, ends.into_flattened(), 2)
    }

    fn label_sets(&self, py: Python, table: Table, confidence: f64) -> PyResult<Vec<Vec<u32>>> {
        self.ask(py, table, |model, rows| model.label_sets(rows, confidence))
    }

    fn cases(&self, py: Python, table: Table, most: usize) -> PyResult<Vec<Vec<(u32, f64)>>> {
        self.ask(py, table, |model, rows| model.cases(rows, most))
    }

    /// The columns that have effects, and each row's effects on them, average and label.
    #[expect(clippy::type_complexity, reason = "Python names the parts")]
    fn effects<'py>(
        &self,
        py: Python<'py>,
        table: Table,
        label: Option<usize>,
    ) -> PyResult<(Vec<usize>, Vector<'py, f64>, Vec<f64>, Vec<usize>, Vec<Words>)> {
        let mut all = self.ask(py, table, |model, rows| model.effects(rows, label))?;
        let (mut sizes, mut words) = (Vec::new(), Vec::new());
        for (row, Effects { effects, .. }) in all.iter_mut().enumerate() {
            effects.sort_by_key(|it| it.attribute);
            memory::reserve(&mut sizes, effects.len())?;
            sizes.extend(effects.iter().map(|it| it.size));
            let worded = effects.iter().filter(|it| !it.words.is_empty());
            words.extend(worded.map(|it| (row, it.attribute, it.words.clone())));
        }
        let columns =
            all.iter().take(1).flat_map(|it| &it.effects).map(|it| it.attribute).collect();
        let (averages, labels) = all.iter().map(|it| (it.average, it.label)).unzip();
        Ok((columns, PyArray1::from_vec(py, sizes), averages, labels, words))
    }

    fn unusualness(&self, py: Python, table: Table) -> PyResult<(Vec<f64>, Vec<Vec<usize>>)> {
        let (frame, Self { schema, model }) = (table.frame()?, self);
        let found = guard(py, || {
            schema
                .with_rows((frame, &[]), Unseen::Gap, |rows| model.dataset().input().check(rows))?;
            schema.with_rows((frame, &[]), Unseen::Marked, |rows| model.unusualness(rows))
        })?;
        Ok(found.into_iter().map(|it| (it.percent, it.attributes)).unzip())
    }

    /// Without a table, that of the training rows.
    fn suspicion(
        &self,
        py: Python,
        table: Option<Table>,
        classes: Vec<f64>,
    ) -> PyResult<Vec<Option<f64>>> {
        let (frame, Self { schema, model }) = (table.as_ref().map(Table::frame).transpose()?, self);
        guard(py, || match frame {
            Some(it) => schema.with_rows((it, &classes), Unseen::Gap, |it| model.suspicion_of(it)),
            None => model.suspicion(),
        })
    }

    fn importance(&self, py: Python) -> PyResult<Vec<(usize, f64)>> {
        let effects = guard(py, || self.model.importance())?;
        Ok(effects.into_iter().map(|it| (it.attribute, it.size)).collect())
    }

    /// As JSON, like that for Java.
    fn scores(&self, py: Python) -> PyResult<String> {
        guard(py, || serde_json::to_string(&self.model.quality()?.scores).map_err(Error::from))
    }

    #[staticmethod]
    fn restore(py: Python, bytes: &[u8], threads: usize) -> PyResult<Self> {
        guard(py, || {
            let (schema, model): (SchemaRecord, ModelRecord) = record::from_bytes(bytes)?;
            Result::Ok(Self { schema: schema.open(), model: Model::open(model, threads)? })
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Recipe<'py, usize>> {
        let Self { schema, model } = self;
        let bytes =
            guard(py, || record::to_bytes(&(SchemaRecord::of(schema), model.whole_record()?)))?;
        Ok((py.get_type::<Self>().getattr("restore")?, (bytes, model.dataset().settings.threads)))
    }
}
