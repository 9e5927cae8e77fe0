//! Turns a data frame or a matrix into rows, for a host whose tables have no fixed header. The
//! training table settles what each column holds, and the model keeps that [`Schema`].

mod field;
mod labels;

pub use field::{Field, Unseen};
pub use labels::Labels;

use crate::cells::Identity;
use crate::error::{Error, Result, require};
use crate::memory;
use crate::rows::{Row, Rows, Table};
use crate::settings::{Attribute, Class, Settings};

/// One column of a data frame. A gap is NaN or `None`.
pub enum Series {
    /// Floating-point numbers.
    Numbers(Vec<f64>),
    /// Whole numbers, which may just count the rows.
    Integers(Vec<f64>),
    /// Milliseconds since 1970.
    Dates(Vec<f64>),
    /// Labels, whatever they look like.
    Categories(Vec<Option<String>>),
    /// Cells as a file has them. They may hold numbers, dates, labels or text.
    Strings(Vec<Option<String>>),
}

impl Series {
    fn len(&self) -> usize {
        match self {
            Self::Numbers(values) | Self::Integers(values) | Self::Dates(values) => values.len(),
            Self::Categories(cells) | Self::Strings(cells) => cells.len(),
        }
    }
}

/// A host's table, without its class.
#[derive(Clone, Copy)]
pub enum Frame<'a> {
    /// Nothing but numbers, dense or sparse.
    Matrix(Rows<'a>),
    /// Columns of equal length, with their names.
    Columns(&'a [(String, Series)]),
}

impl Frame<'_> {
    fn rows(self) -> usize {
        match self {
            Self::Matrix(rows) => rows.len(),
            Self::Columns(columns) => columns.first().map_or(0, |it| it.1.len()),
        }
    }

    fn width(self) -> usize {
        match self {
            Self::Matrix(rows) => rows.width,
            Self::Columns(columns) => columns.len(),
        }
    }
}

/// How the columns of a model's tables are read.
pub struct Schema {
    pub(crate) width: usize,
    pub(crate) sparse: bool,
    /// Each column's name and field. A matrix has none.
    pub(crate) fields: Vec<(String, Field)>,
    /// The labels of the class, which follows the columns: 0 for a number, `None` without a class.
    pub(crate) class_labels: Option<usize>,
    pub(crate) groups: Labels,
}

impl Schema {
    /// Works out what each column of a training table holds.
    pub fn of(frame: Frame) -> Result<Self> {
        let (mut fields, mut sparse) = (Vec::new(), false);
        match frame {
            Frame::Matrix(rows) => sparse = rows.sparse.is_some(),
            Frame::Columns(columns) => {
                for (name, series) in columns {
                    fields.push((name.clone(), Field::of(series).map_err(|it| about(name, it))?));
                }
            }
        }
        let (width, groups) = (frame.width(), Labels::default());
        let mut schema = Self { width, sparse, fields, class_labels: None, groups };
        schema.learn_labels(frame)?;
        Ok(schema)
    }

    /// The same for a table whose class has so many labels, or none if it is a number. A column that
    /// counts the rows could give the class away, and so is left out unless it is the only one.
    pub fn with_class(frame: Frame, classes: &[f64], labels: usize) -> Result<Self> {
        let mut schema = Self { class_labels: Some(labels), ..Self::of(frame)? };
        schema.check(frame, classes)?;
        if let Frame::Columns(columns @ [_, _, ..]) = frame {
            for ((name, series), (_, field)) in columns.iter().zip(&mut schema.fields) {
                if let Series::Integers(values) = series
                    && Identity::of(name, values, false, classes, labels)?.counts_rows()
                {
                    *field = Field::Counter;
                }
            }
        }
        Ok(schema)
    }

    /// The names of the columns that were left out for counting the rows.
    pub fn counters(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(|it| matches!(it.1, Field::Counter)).map(|it| it.0.as_str())
    }

    /// Numbers the labels that are new in some more training rows.
    pub fn learn_labels(&mut self, frame: Frame) -> Result<()> {
        let Frame::Columns(columns) = frame else { return Ok(()) };
        let mut pairs = self.fields.iter_mut().zip(columns);
        pairs.try_for_each(|((name, field), it)| field.learn(&it.1).map_err(|it| about(name, it)))
    }

    /// A number for each row's group, the same in every batch.
    pub fn groups(&mut self, names: &[Option<String>]) -> Result<Vec<f64>> {
        names.iter().flatten().try_for_each(|name| self.groups.add(name))?;
        let number = |name: &Option<String>| self.groups.number_of(name.as_ref()?);
        memory::collect(names.iter().map(|name| number(name).map_or(f64::NAN, f64::from)))
    }

    /// The paper's settings for a dataset of such rows.
    pub fn settings(&self) -> Settings {
        let field = |column: usize| self.fields.get(column).map(|it| it.1.attribute());
        let attributes = (0..self.width).map(|column| field(column).unwrap_or(Attribute::Numeric));
        let class = self.class_labels.map(|labels| Class { attribute: self.width, labels });
        let attributes = attributes.chain(class.map(|_| Attribute::Ignored)).collect();
        Settings { class, sparse: self.sparse, ..Settings::new(attributes) }
    }

    /// Hands a table to `work` as rows. `classes` is empty, or has one for each. An error names
    /// its column.
    pub fn with_rows<T>(
        &self,
        (frame, classes): (Frame, &[f64]),
        unseen: Unseen,
        work: impl FnOnce(Rows) -> Result<T>,
    ) -> Result<T> {
        self.check(frame, classes)?;
        let outcome = match frame {
            Frame::Matrix(rows) if self.class_labels.is_none() => work(rows),
            Frame::Matrix(rows) => work(self.beside_classes(rows, classes)?.rows()),
            Frame::Columns(columns) => work(self.read(columns, classes, unseen)?.rows()),
        };
        outcome.map_err(|error| match error {
            Error::BadValue { row, attribute, problem } => {
                let column = match self.fields.get(attribute) {
                    Some((name, _)) => format!("column '{name}'"),
                    None if attribute == self.width => "the class".into(),
                    None => format!("column {attribute}"),
                };
                Error::Invalid(format!("{column}, row {row}: {problem}"))
            }
            other => other,
        })
    }

    fn check(&self, frame: Frame, classes: &[f64]) -> Result<()> {
        let (rows, width) = (frame.rows(), self.width);
        require!(frame.width() == width, "the table must have {width} columns");
        require!([0, rows].contains(&classes.len()), "each of the {rows} rows needs a class");
        match frame {
            Frame::Columns(columns) => {
                require!(columns.iter().all(|it| it.1.len() == rows), "columns differ in length");
            }
            Frame::Matrix(matrix) => {
                require!(matrix.sparse.is_some() == self.sparse, "the matrix has another layout");
                if let Some((name, _)) = self.fields.iter().find(|it| !it.1.takes_numbers()) {
                    let problem = "it holds no plain numbers, so give a data frame".into();
                    return Err(about(name, Error::Invalid(problem)));
                }
            }
        }
        Ok(())
    }

    fn beside_classes(&self, rows: Rows, classes: &[f64]) -> Result<Table> {
        let mut table = Table::for_settings(&self.settings());
        table.reserve(rows.len(), rows.values.len() + rows.len())?;
        let (mut values, mut attributes) = (Vec::new(), Vec::new());
        for (number, row) in rows.iter().enumerate() {
            row.values.clone_into(&mut values);
            values.push(classes.get(number).copied().unwrap_or(f64::NAN));
            row.attributes.unwrap_or_default().clone_into(&mut attributes);
            attributes.push(self.width as u32);
            table.push(Row {
                values: &values,
                attributes: row.attributes.and(Some(&attributes)),
                ..row
            })?;
        }
        Ok(table)
    }

    fn read(&self, columns: &[(String, Series)], classes: &[f64], unseen: Unseen) -> Result<Table> {
        let rows = Frame::Columns(columns).rows();
        let width = self.width + usize::from(self.class_labels.is_some());
        let (mut values, mut texts) = (memory::filled(f64::NAN, rows * width)?, Vec::new());
        let mut fill = |column: usize, found: &[f64]| {
            let cells = values.iter_mut().skip(column).step_by(width);
            cells.zip(found).for_each(|(cell, &value)| *cell = value);
        };
        let of_a_matrix = Field::NUMBERS;
        for (column, (name, series)) in columns.iter().enumerate() {
            let field = self.fields.get(column).map_or(&of_a_matrix, |it| &it.1);
            fill(column, &field.read(series, unseen, &mut texts).map_err(|it| about(name, it))?);
        }
        fill(self.width, classes);
        Ok(Table::dense(width, values).with_texts(texts))
    }
}

fn about(column: &str, error: Error) -> Error {
    match error {
        Error::Invalid(problem) => Error::Invalid(format!("column '{column}': {problem}")),
        other => other,
    }
}
