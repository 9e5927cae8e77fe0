//! Rows that own their values, stored as given.

use super::{Row, Rows, Text};
use crate::error::{Error, Result, require};
use crate::memory;
use crate::settings::{Attribute, MAX_ROWS, Settings};

pub struct Table {
    width: usize,
    sparse: bool,
    text_attributes: Vec<usize>,
    values: Vec<f64>,
    ends: Vec<u32>,
    attributes: Vec<u32>,
    texts: Vec<Text>,
}

impl Table {
    pub fn dense(width: usize, values: Vec<f64>) -> Self {
        let (ends, attributes, texts) = (Vec::new(), Vec::new(), Vec::new());
        Self { width, sparse: false, text_attributes: Vec::new(), values, ends, attributes, texts }
    }

    /// The same rows, with the texts that they refer to.
    pub fn with_texts(self, texts: Vec<Text>) -> Self {
        Self { texts, ..self }
    }

    /// A table without rows.
    pub fn for_settings(Settings { attributes, sparse, .. }: &Settings) -> Self {
        let text_attributes =
            (0..attributes.len()).filter(|&at| attributes[at] == Attribute::Text).collect();
        Self { sparse: *sparse, text_attributes, ..Self::dense(attributes.len(), Vec::new()) }
    }

    #[inline]
    pub fn rows(&self) -> Rows<'_> {
        let sparse = self.sparse.then_some((&self.ends[..], &self.attributes[..]));
        Rows { width: self.width, values: &self.values, sparse, texts: &self.texts }
    }

    /// Refuses rows of another width or layout, and those that refer to a text that is not there.
    pub fn check(&self, rows: Rows) -> Result<()> {
        let layout = if self.sparse { "sparse" } else { "dense" };
        require!(
            rows.width == self.width && rows.sparse.is_some() == self.sparse,
            "this dataset takes {layout} rows of {} attributes",
            self.width
        );
        let numbers = Attribute::Nominal(rows.texts.len() as u32 + 1);
        for &attribute in &self.text_attributes {
            if let Some(row) = rows.iter().position(|row| !numbers.takes(row.value(attribute))) {
                let problem = format!("it is not the number of one of {} texts", rows.texts.len());
                return Err(Error::BadValue { row, attribute, problem });
            }
        }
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
        self.texts.try_reserve(rows * self.text_attributes.len())?;
        memory::reserve(&mut self.values, values)
    }

    /// Appends rows for which room is reserved.
    pub fn extend(&mut self, rows: Rows) {
        let first = self.values.len();
        if let Some((ends, attributes)) = rows.sparse {
            self.ends.extend(ends.iter().map(|end| first as u32 + end));
            self.attributes.extend_from_slice(attributes);
        }
        self.values.extend_from_slice(rows.values);
        if !self.text_attributes.is_empty() {
            rows.iter().fold(first, |start, row| {
                self.adopt_texts(start, row);
                start + row.values.len()
            });
        }
    }

    /// Keeps only the first of its dense rows, and the first of its texts.
    pub fn truncate(&mut self, (rows, texts): (usize, usize)) {
        self.values.truncate(rows * self.width);
        self.texts.truncate(texts);
    }

    /// Takes over the texts of a row whose values have been copied to `start`.
    fn adopt_texts(&mut self, start: usize, row: Row) {
        for (position, (attribute, _)) in row.entries().enumerate() {
            if self.text_attributes.contains(&attribute)
                && let Some(text) = row.text(attribute)
            {
                self.texts.push(text.clone());
                self.values[start + position] = self.texts.len() as f64;
            }
        }
    }

    pub fn push(&mut self, row: Row) -> Result<()> {
        self.reserve(1, row.values.len())?;
        let ends = [row.values.len() as u32];
        let sparse = row.attributes.map(|stored| (&ends[..], stored));
        self.extend(Rows { width: self.width, values: row.values, sparse, texts: row.texts });
        Ok(())
    }

    /// Appends a row that has the values of `second` where `from_second` says so, and otherwise
    /// those of `first`.
    pub fn push_mixture(
        &mut self,
        [first, second]: [Row; 2],
        from_second: impl Fn(usize) -> bool,
    ) -> Result<()> {
        let mut texts = Vec::new();
        let mut entries: Vec<_> = first.entries().filter(|it| !from_second(it.0)).collect();
        entries.extend(second.entries().filter(|it| from_second(it.0)));
        entries.sort_by_key(|it| it.0);
        for (attribute, value) in
            entries.iter_mut().filter(|it| self.text_attributes.contains(&it.0))
        {
            if let Some(text) =
                [first, second][usize::from(from_second(*attribute))].text(*attribute)
            {
                texts.push(text.clone());
                *value = texts.len() as f64;
            }
        }
        let (attributes, values): (Vec<_>, Vec<_>) =
            entries.into_iter().map(|(attribute, value)| (attribute as u32, value)).unzip();
        let attributes = first.attributes.map(|_| &attributes[..]);
        self.push(Row { values: &values, attributes, texts: &texts })
    }
}
