//! The columns of one file, and how each is read.

use std::fmt::Arguments;

use super::evidence::Evidence;
use super::{Column, Kind, Notation};
use crate::error::{Result, require};
use crate::memory;

/// What is known of a column's notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Settled {
    /// The cells, the user, training or the other columns tell it.
    Known(Notation),
    /// Nothing tells it, and it does not matter.
    Irrelevant,
    /// Nothing tells it, and the quoted cell can be read in two ways.
    Ambiguous(String),
}

#[derive(Clone)]
struct Reading {
    notation: Notation,
    /// The unit that a number may have. Without one, any will do.
    unit: Option<String>,
}

/// Sees all rows of a file, and then reads their numbers and dates. A column's notation is the one
/// that its own cells show, or else that of the user, of training, or of the file's other columns.
pub struct Survey {
    columns: Vec<Column>,
    readings: Vec<Option<Reading>>,
    separator: char,
    named: Vec<Notation>,
    /// Those that a column shows although training had the rival: the file has another origin.
    changed: Vec<Notation>,
}

impl Survey {
    /// For a file of `width` columns, whose user has named some notations.
    pub fn new(width: usize, separator: char, named: Vec<Notation>) -> Result<Self> {
        let columns = memory::filled(Column::new(), width)?;
        let readings = memory::filled(None, width)?;
        Ok(Self { columns, readings, separator, named, changed: Vec::new() })
    }

    /// What the cells so far say of each column.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// Takes in a cell that is not empty. A message may quote it with its `place`.
    pub fn see(&mut self, column: usize, text: &str, place: Arguments) -> Result<()> {
        self.check(column)?;
        self.columns[column].see(text, place)
    }

    /// Notes the notation that a column had in training. All columns are compared before any is
    /// settled.
    pub fn compare(&mut self, column: usize, trained: Notation) -> Result<()> {
        self.check(column)?;
        let shown = self.columns[column].evidence(trained.kind()).shown();
        self.changed.extend(shown.filter(|it| *it != trained && !self.changed.contains(it)));
        Ok(())
    }

    /// Settles how a column is read. That of a new file has the unit, and maybe the notation, that
    /// it had in training.
    pub fn settle(
        &mut self,
        column: usize,
        kind: Kind,
        trained: Option<Notation>,
        trained_unit: Option<&str>,
    ) -> Result<Settled> {
        self.check(column)?;
        let cells = self.columns[column].evidence(kind);
        let known = cells
            .shown()
            .or_else(|| only(kind, |it| self.named.contains(&it)))
            .or_else(|| only(kind, |it| self.changed.contains(&it)))
            .or(trained)
            .or_else(|| only(kind, |it| self.is_shown(it)));
        // A unit may be new if all cells have it. But 50% may have been 50 in training, or 0.5.
        let unit = trained_unit.filter(|_| kind == Kind::Number).map(|before| {
            if before.is_empty() && cells.unit() != "%" { cells.unit() } else { before }.into()
        });
        let notation = known.unwrap_or(kind.notations()[0]);
        self.readings[column] = Some(Reading { notation, unit });
        Ok(match (known, self.doubtful_cell(cells)) {
            (Some(notation), _) => Settled::Known(notation),
            (None, Some(cell)) => Settled::Ambiguous(cell.into()),
            (None, None) => Settled::Irrelevant,
        })
    }

    /// A cell of a settled column, if it fits.
    pub fn value(&self, column: usize, text: &str) -> Option<f64> {
        let Reading { notation, unit } = self.readings.get(column)?.as_ref()?;
        let cell = notation.kind().read(text)?;
        let fits = cell.unit.is_empty() || unit.as_ref().is_none_or(|unit| cell.is_in(unit));
        cell.value(*notation).filter(|_| fits)
    }

    fn check(&self, column: usize) -> Result<()> {
        require!(column < self.columns.len(), "the file has no column {column} (from 0)");
        Ok(())
    }

    fn is_shown(&self, notation: Notation) -> bool {
        let mut all = self.columns.iter().map(|column| column.evidence(notation.kind()));
        all.any(|cells| cells.shown() == Some(notation) && cells.is_conclusive())
    }

    /// Semicolons go with decimal commas, so 8.500 is in doubt only there. $8,500 is not.
    fn doubtful_cell<'a>(&self, cells: &'a Evidence) -> Option<&'a str> {
        let cell = cells.ambiguous()?;
        let has_point = cells.kind == Kind::Number
            && self.separator != ';'
            && (matches!(cells.unit(), "$" | "£") || !cell.contains(','));
        (!has_point).then_some(cell)
    }
}

/// The one of two rivals that passes a test, unless both or neither do.
fn only(kind: Kind, test: impl Fn(Notation) -> bool) -> Option<Notation> {
    let [leading, rival] = kind.notations().map(|it| test(it).then_some(it));
    leading.xor(rival)
}
