//! The schema and settings of a dataset. They cross both bridges as one JSON document.

use serde::Deserialize;

use crate::distance::Distance;
use crate::error::{Result, require};
use crate::isa::InstructionSet;

/// The most rows that a dataset holds.
pub const MAX_ROWS: usize = 100_000_000;
/// The most attributes that a row has.
pub const MAX_ATTRIBUTES: usize = 2_000_000;

/// What one column of the rows holds. A missing value is NaN in any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Attribute {
    /// A finite number.
    Numeric,
    /// Milliseconds since 1970 by the wall clock, whatever its zone. A distance takes it as a
    /// number, and a [`Model`](crate::Model) also learns from its place in the calendar.
    Date,
    /// The number of one of [the rows' texts](crate::Rows::with_texts), from 1, or 0 for an empty
    /// one. It is no part of a distance, but a [`Model`](crate::Model) learns from its words.
    Text,
    /// One of this many labels, numbered from 0.
    Nominal(u32),
    /// No part of the distance, such as the class.
    Ignored,
}

impl Attribute {
    /// The kind that a distance takes it for.
    pub(crate) fn in_distances(self) -> Self {
        match self {
            Self::Date => Self::Numeric,
            Self::Text => Self::Ignored,
            other => other,
        }
    }

    /// Whether a row may hold this value here.
    #[inline]
    pub(crate) fn takes(self, value: f64) -> bool {
        match self {
            Self::Numeric | Self::Date => !value.is_infinite(),
            Self::Nominal(labels) => {
                value.is_nan() || value == f64::from(value as u32) && value < labels.into()
            }
            Self::Text | Self::Ignored => true,
        }
    }

    /// What is wrong with a value of this kind, if anything.
    pub(crate) fn problem_with(self, value: f64) -> Option<String> {
        (!self.takes(value)).then(|| match self {
            Self::Nominal(labels) => {
                format!("{value} is not the number of one of its {labels} labels")
            }
            _ => "the value is infinite. Replace it with a number, or mark it missing".into(),
        })
    }
}

/// The attribute that a [`Model`](crate::Model) predicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    /// Its place among the attributes, where it is [`Attribute::Ignored`].
    pub attribute: usize,
    /// How many labels it has. Without any, it is a number.
    #[serde(default)]
    pub labels: usize,
}

impl Class {
    /// The numbers in one answer: a probability for each label, or the predicted number.
    pub fn outputs(self) -> usize {
        self.labels.max(1)
    }

    pub(crate) fn kind(self) -> Attribute {
        if self.labels == 0 { Attribute::Numeric } else { Attribute::Nominal(self.labels as u32) }
    }
}

/// Whose conventions decide ranges and missing values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rules {
    /// Ranges are those of the training rows. An attribute that the query lacks, or that every
    /// training row lacks, is left out.
    #[default]
    Paper,
    /// Ranges come only from [`Dataset::widen`](crate::Dataset::widen). A value that the query lacks
    /// is as far away as it could be.
    Weka,
}

/// How nearest rows are found. Sparse rows always use an inverted index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum IndexKind {
    /// Whichever of the others does least work on the data at hand.
    #[default]
    Auto,
    /// Looks at every row.
    Scan,
    /// Skips boxes of rows.
    KdTree,
    /// Skips balls of rows.
    BallTree,
}

/// All that is fixed when a dataset is created. In JSON only `attributes` is required.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The columns of every row and query.
    pub attributes: Vec<Attribute>,
    /// The class, which only learning needs.
    pub class: Option<Class>,
    /// How attributes add up.
    pub distance: Distance,
    /// Whether numeric attributes are scaled to their ranges.
    pub normalize: bool,
    /// The conventions for ranges and missing values.
    pub rules: Rules,
    /// How nearest rows are found.
    pub index: IndexKind,
    /// Whether rows and queries are [`Rows::sparse`](crate::Rows::sparse).
    pub sparse: bool,
    /// The threads that one call may occupy; 0 means all cores.
    pub threads: usize,
    /// The vector instructions to use.
    pub instruction_set: InstructionSet,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl Settings {
    /// The paper's settings for dense rows with these attributes.
    pub fn new(attributes: Vec<Attribute>) -> Self {
        Self {
            attributes,
            class: None,
            distance: Distance::default(),
            normalize: true,
            rules: Rules::default(),
            index: IndexKind::default(),
            sparse: false,
            threads: 0,
            instruction_set: InstructionSet::best(),
        }
    }

    /// Reads a document such as `{"attributes": ["numeric", {"nominal": 3}, "ignored"]}`.
    pub fn from_json(document: &str) -> Result<Self> {
        Ok(serde_json::from_str(document)?)
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let count = self.attributes.len();
        require!(
            (1..=MAX_ATTRIBUTES).contains(&count),
            "rows need 1 to {MAX_ATTRIBUTES} attributes, not {count}"
        );
        if let Some(Class { attribute, labels }) = self.class {
            require!(
                self.attributes.get(attribute) == Some(&Attribute::Ignored),
                "the class, attribute {attribute}, must be listed as \"ignored\" in the attributes"
            );
            require!(labels <= MAX_ROWS, "a class has at most {MAX_ROWS} labels, not {labels}");
        }
        Ok(())
    }
}
