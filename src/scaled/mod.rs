//! The training rows with their scale: everything that an exact distance needs.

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
use crate::settings::Settings;
use scale::Scale;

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
        self.check(rows)?;
        self.table.reserve(rows.len(), rows.values.len())?;
        let changes = self.scale.observe(rows)?;
        self.table.extend(rows);
        Ok(changes)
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
