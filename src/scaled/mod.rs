//! The training rows with their scale: everything that an exact distance needs.

mod extremes;
mod measure;
mod scale;
mod term;

use fearless_simd::Level;

pub use measure::{BLOCK, Stripe, Sums, Sweep, for_each_within};
pub use scale::{Change, Column};
pub use term::Term;

use crate::distance::Distance;
use crate::error::{Error, Result};
use crate::memory;
use crate::nearest::Exclusion;
use crate::rows::{Row, Rows, Table};
use crate::settings::{Attribute, Settings};
use extremes::Extremes;
use scale::Scale;

/// From this many dense rows on, it pays to find their extremes first.
const MANY_ROWS: usize = 32;
/// About so many of their values are copied at a time.
const PIECE: usize = 3000;

pub struct ScaledRows {
    table: Table,
    pub scale: Scale,
    pub distance: Distance,
    pub level: Level,
}

/// A query, ready to be measured against rows.
pub struct Probe<'a> {
    pub row: Row<'a>,
    pub exclusion: Exclusion,
    /// Whether any of its values is missing.
    pub has_gaps: bool,
    /// One for each stored value that counts, in attribute order.
    pub terms: Vec<Term>,
}

impl ScaledRows {
    pub fn new(settings: &Settings) -> Result<Self> {
        let set = settings.instruction_set;
        let lacking = || Error::Invalid(format!("this processor lacks {}", set.name()));
        Ok(Self {
            table: Table::for_settings(settings),
            scale: Scale::new(settings)?,
            distance: settings.distance,
            level: set.level().ok_or_else(lacking)?,
        })
    }

    #[inline]
    pub fn rows(&self) -> Rows<'_> {
        self.table.rows()
    }

    pub fn reserve(&mut self, rows: usize, values: usize) -> Result<()> {
        self.table.reserve(rows, values)
    }

    /// Refuses rows that cannot be measured against these.
    pub fn check(&self, rows: Rows) -> Result<()> {
        self.table.check(rows)?;
        self.scale.check_values(rows)
    }

    /// Adds all of the rows or none, and tells which columns they changed.
    pub fn add(&mut self, rows: Rows) -> Result<Vec<Change>> {
        self.table.check(rows)?;
        self.table.reserve(rows.len(), rows.values.len())?;
        if rows.sparse.is_none() && rows.len() >= MANY_ROWS {
            let before = (self.rows().len(), self.rows().texts.len());
            match self.add_in_one_pass(rows) {
                Some(changes) => return Ok(changes),
                None => self.table.truncate(before),
            }
        }
        self.scale.check_values(rows)?;
        let changes = self.scale.observe(rows)?;
        self.table.extend(rows);
        Ok(changes)
    }

    /// Checks and copies each piece of some dense rows while it is in cache. It cannot tell which
    /// row is at fault, so after a failure they must be taken back and added value by value.
    fn add_in_one_pass(&mut self, rows: Rows) -> Option<Vec<Change>> {
        let mut extremes = Extremes::new(rows.width).ok()?;
        let kinds = self.scale.columns.iter().map(|column| column.attribute).enumerate();
        let mut nominal = memory::with_capacity(rows.width).ok()?;
        nominal.extend(kinds.filter(|it| matches!(it.1, Attribute::Nominal(_))));
        let has_labels = |row: &[f64]| nominal.iter().all(|&(at, kind)| kind.takes(row[at]));
        let span = extremes.span();
        // Narrow rows may not come out even, so the last span is taken apart.
        extremes.include(self.level, &rows.values[rows.values.len() - span..], &[]);
        let mut pieces = rows.values.chunks(PIECE.next_multiple_of(span)).peekable();
        while let Some(values) = pieces.next() {
            if !nominal.is_empty() && !values.chunks(rows.width).all(has_labels) {
                return None;
            }
            self.table.extend(Rows { values, ..rows });
            extremes.include(self.level, values, pieces.peek().copied().unwrap_or_default());
        }
        let extremes = Rows { values: &extremes.rows().ok()?, ..rows };
        self.scale.check_values(extremes).and_then(|()| self.scale.observe(extremes)).ok()
    }

    /// The term for a query that has `value` in `attribute`.
    #[inline]
    pub fn term(&self, attribute: usize, value: f64) -> Option<Term> {
        Term::new(&self.scale, attribute, &self.scale.columns[attribute], value)
    }

    pub fn probe<'a>(&self, row: Row<'a>, exclusion: Exclusion) -> Result<Probe<'a>> {
        let mut terms = memory::with_capacity(row.values.len())?;
        terms.extend(row.entries().filter_map(|(attribute, value)| self.term(attribute, value)));
        term::mark_runs(&mut terms);
        let has_gaps = row.values.iter().any(|value| value.is_nan());
        Ok(Probe { row, exclusion, has_gaps, terms })
    }
}
