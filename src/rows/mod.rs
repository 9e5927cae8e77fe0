//! Batches of rows, dense or sparse, whose shape has been checked.

mod table;
mod text;

use ndarray::ArrayView2;

pub use table::Table;
pub use text::Text;

use crate::error::{Error, Result, require};

/// Training rows or queries.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub(crate) width: usize,
    pub(crate) values: &'a [f64],
    /// Where each sparse row ends in `values`, and the attribute of each value.
    pub(crate) sparse: Option<(&'a [u32], &'a [u32])>,
    pub(crate) texts: &'a [Text],
}

impl<'a> Rows<'a> {
    /// The rows of a matrix in standard (row-major) layout.
    pub fn dense(matrix: ArrayView2<'a, f64>) -> Result<Self> {
        let unordered = || Error::Invalid("the matrix must be contiguous and row-major".into());
        Self::flat(matrix.ncols(), matrix.to_slice().ok_or_else(unordered)?)
    }

    /// Rows of `width` values each, one after another.
    pub fn flat(width: usize, values: &'a [f64]) -> Result<Self> {
        require!(
            width > 0 && values.len().is_multiple_of(width),
            "{} values do not make rows of {width}",
            values.len()
        );
        Ok(Self { width, values, sparse: None, texts: &[] })
    }

    /// Rows that are 0 wherever they store no value. Row `i` owns `values[ends[i - 1]..ends[i]]`,
    /// and `attributes` gives each value's column, ascending within a row.
    pub fn sparse(
        width: usize,
        ends: &'a [u32],
        attributes: &'a [u32],
        values: &'a [f64],
    ) -> Result<Self> {
        let stored = ends.last().map_or(0, |&end| end as usize);
        require!(
            ends.is_sorted() && stored == values.len() && stored == attributes.len(),
            "the ends of sparse rows must ascend to the number of values and attributes"
        );
        let rows = Self { width, values, sparse: Some((ends, attributes)), texts: &[] };
        for row in rows.iter() {
            let columns = row.attributes.unwrap_or_default();
            require!(
                columns.is_sorted_by(|a, b| a < b)
                    && columns.last().is_none_or(|&last| (last as usize) < width),
                "the attributes of a sparse row must ascend and stay below {width}"
            );
        }
        Ok(rows)
    }

    /// The same rows, with the texts that their [`Text`](crate::Attribute::Text) values refer to.
    pub fn with_texts(self, texts: &'a [Text]) -> Self {
        Self { texts, ..self }
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.sparse.map_or_else(|| self.values.len() / self.width, |(ends, _)| ends.len())
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One value. It panics for a row that does not exist.
    pub fn value(&self, row: usize, attribute: usize) -> f64 {
        self.row(row).value(attribute)
    }

    #[inline(always)]
    pub(crate) fn row(&self, index: usize) -> Row<'a> {
        let Some((ends, attributes)) = self.sparse else {
            let values = &self.values[index * self.width..][..self.width];
            return Row { values, attributes: None, texts: self.texts };
        };
        let start = index.checked_sub(1).map_or(0, |previous| ends[previous] as usize);
        let span = start..ends[index] as usize;
        Row {
            values: &self.values[span.clone()],
            attributes: Some(&attributes[span]),
            texts: self.texts,
        }
    }

    pub(crate) fn iter(self) -> impl ExactSizeIterator<Item = Row<'a>> {
        (0..self.len()).map(move |index| self.row(index))
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub values: &'a [f64],
    /// `None` in a dense row.
    pub attributes: Option<&'a [u32]>,
    pub texts: &'a [Text],
}

impl<'a> Row<'a> {
    /// The value of a text attribute. `None` if it is missing or empty.
    pub fn text(self, attribute: usize) -> Option<&'a Text> {
        self.texts.get((self.value(attribute) as usize).checked_sub(1)?)
    }

    #[inline]
    pub fn value(self, attribute: usize) -> f64 {
        match self.attributes {
            None => self.values[attribute],
            Some(stored) => {
                stored.binary_search(&(attribute as u32)).map_or(0.0, |at| self.values[at])
            }
        }
    }

    /// The stored values with their attributes, in attribute order.
    #[inline]
    pub fn entries(self) -> impl ExactSizeIterator<Item = (usize, f64)> {
        self.values.iter().enumerate().map(move |(position, &value)| {
            (self.attributes.map_or(position, |stored| stored[position] as usize), value)
        })
    }
}
