//! The records of the training rows, and of which of them are learned from.

use serde::{Deserialize, Serialize};

use crate::dataset::{Batch, Dataset};
use crate::error::Result;
use crate::memory::{self, copied};
use crate::rows::{Rows, Text};
use crate::settings::{Attribute, Class, Settings};
use crate::training::{Example, Examples};

#[derive(Serialize, Deserialize)]
enum AttributeRecord {
    Numeric,
    Date,
    Text,
    Nominal { labels: u32 },
    Ignored,
}

#[derive(Serialize, Deserialize)]
struct SparseRecord {
    ends: Vec<u32>,
    attributes: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct RowsRecord {
    attributes: Vec<AttributeRecord>,
    class_attribute: Option<usize>,
    labels: usize,
    values: Vec<f64>,
    sparse: Option<SparseRecord>,
    texts: Vec<String>,
    weights: Vec<f64>,
    groups: Vec<f64>,
}

impl RowsRecord {
    pub fn of(dataset: &Dataset) -> Result<Self> {
        let (Rows { values, sparse, texts, .. }, class) = (dataset.rows(), dataset.settings.class);
        let attribute = |kind: &Attribute| match *kind {
            Attribute::Numeric => AttributeRecord::Numeric,
            Attribute::Date => AttributeRecord::Date,
            Attribute::Text => AttributeRecord::Text,
            Attribute::Nominal(labels) => AttributeRecord::Nominal { labels },
            Attribute::Ignored => AttributeRecord::Ignored,
        };
        let sparse = match sparse {
            Some((ends, attributes)) => {
                Some(SparseRecord { ends: copied(ends)?, attributes: copied(attributes)? })
            }
            None => None,
        };
        Ok(Self {
            attributes: dataset.settings.attributes.iter().map(attribute).collect(),
            class_attribute: class.map(|it| it.attribute),
            labels: class.map_or(0, |it| it.labels),
            values: copied(values)?,
            sparse,
            texts: memory::collect(texts.iter().map(|text| text.as_str().into()))?,
            weights: copied(&dataset.weights)?,
            groups: copied(&dataset.groups)?,
        })
    }

    /// `settings` give what the record lacks, such as the distance and the threads.
    pub fn open(self, settings: Settings) -> Result<Dataset> {
        let attribute = |record| match record {
            AttributeRecord::Numeric => Attribute::Numeric,
            AttributeRecord::Date => Attribute::Date,
            AttributeRecord::Text => Attribute::Text,
            AttributeRecord::Nominal { labels } => Attribute::Nominal(labels),
            AttributeRecord::Ignored => Attribute::Ignored,
        };
        let width = self.attributes.len();
        let mut dataset = Dataset::new(Settings {
            class: self.class_attribute.map(|attribute| Class { attribute, labels: self.labels }),
            sparse: self.sparse.is_some(),
            attributes: self.attributes.into_iter().map(attribute).collect(),
            ..settings
        })?;
        let rows = match &self.sparse {
            Some(SparseRecord { ends, attributes }) => {
                Rows::sparse(width, ends, attributes, &self.values)
            }
            None => Rows::flat(width, &self.values),
        }?;
        let texts = memory::collect(self.texts.into_iter().map(Text::from))?;
        dataset.add(Batch {
            rows: rows.with_texts(&texts),
            weights: &self.weights,
            groups: &self.groups,
        })?;
        Ok(dataset)
    }
}

/// Clusters matter only to fitting, so they are not saved.
#[derive(Serialize, Deserialize)]
pub struct ExamplesRecord {
    pub rows: Vec<u32>,
    pub weights: Vec<f32>,
    pub weight_unit: f64,
}

impl ExamplesRecord {
    pub fn of(examples: &Examples) -> Self {
        let (rows, weights) = examples.as_slice().iter().map(|it| (it.row, it.weight)).unzip();
        Self { rows, weights, weight_unit: examples.weight_unit }
    }

    pub fn open(&self, dataset: &Dataset) -> Result<Examples> {
        let pairs = self.rows.iter().zip(&self.weights).enumerate();
        let all =
            pairs.map(|(number, (&row, &weight))| Example { row, weight, cluster: number as u32 });
        Examples::new(dataset, memory::collect(all)?, self.weight_unit)
    }
}
