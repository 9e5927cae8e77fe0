//! The training rows, stored as given. Scaling happens on the way to a distance, so a wider range
//! costs nothing here.

use crate::error::require;
use crate::{MAX_ROWS, Result, Rows};

pub struct Table {
    width: usize,
    sparse: bool,
    values: Vec<f64>,
    ends: Vec<u32>,
    attributes: Vec<u32>,
}

impl Table {
    pub fn new(width: usize, sparse: bool) -> Self {
        Self { width, sparse, values: Vec::new(), ends: Vec::new(), attributes: Vec::new() }
    }

    pub fn dense(width: usize, values: Vec<f64>) -> Self {
        Self { values, ..Self::new(width, false) }
    }

    #[inline]
    pub fn rows(&self) -> Rows<'_> {
        let sparse = self.sparse.then_some((&self.ends[..], &self.attributes[..]));
        Rows { width: self.width, values: &self.values, sparse }
    }

    /// Refuses rows of another width or layout.
    pub fn check_shape(&self, rows: Rows) -> Result<()> {
        let layout = if self.sparse { "sparse" } else { "dense" };
        require!(
            rows.width == self.width && rows.sparse.is_some() == self.sparse,
            "this dataset takes {layout} rows of {} attributes",
            self.width
        );
        Ok(())
    }

    /// Makes room for more rows that store `values` values in all.
    pub fn reserve(&mut self, rows: usize, values: usize) -> Result<()> {
        require!(
            rows <= MAX_ROWS - self.rows().len(),
            "a dataset holds at most {MAX_ROWS} rows: train on a sample"
        );
        if self.sparse {
            require!(
                values <= u32::MAX as usize - self.values.len(),
                "sparse rows hold at most {} values in all: train on a sample",
                u32::MAX
            );
            self.ends.try_reserve(rows)?;
            self.attributes.try_reserve(values)?;
        }
        Ok(self.values.try_reserve(values)?)
    }

    /// Appends rows for which room is reserved.
    pub fn extend(&mut self, rows: Rows) {
        if let Some((ends, attributes)) = rows.sparse {
            let start = self.values.len() as u32;
            self.ends.extend(ends.iter().map(|end| start + end));
            self.attributes.extend_from_slice(attributes);
        }
        self.values.extend_from_slice(rows.values);
    }
}
