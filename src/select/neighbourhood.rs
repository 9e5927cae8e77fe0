//! The description of a neighbourhood.

use std::num::NonZeroUsize;

use serde::Deserialize;

use crate::error::{Result, require};

/// Which rows are selected.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Extent {
    /// Those whose distance, as a share of the greatest one, is strictly below this.
    Radius(f64),
    /// This many of the nearest, and all that tie with the last of them.
    Nearest(usize),
}

impl Extent {
    pub(crate) fn radius(self) -> Option<f64> {
        if let Self::Radius(radius) = self { Some(radius) } else { None }
    }

    pub(crate) fn k(self) -> Option<usize> {
        if let Self::Nearest(k) = self { Some(k) } else { None }
    }

    pub(crate) fn validate(self) -> Result<()> {
        match self {
            Self::Radius(radius) => {
                require!(
                    radius.is_finite() && radius >= 0.0,
                    "the radius must be finite and at least 0, not {radius}"
                );
            }
            Self::Nearest(k) => {
                require!(k > 0, "k must be at least 1");
            }
        }
        Ok(())
    }
}

/// How weight falls with distance `d`, where `u` is `d` over the neighbourhood's width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kernel {
    /// `1 / d`, as in the paper.
    #[default]
    Inverse,
    /// `1.0001 - u`
    Linear,
    /// `1.0001 - u²`
    Epanechnikov,
    /// `(1.0001 - u³)³`
    Tricube,
    /// `exp(-u²)`
    Gaussian,
    /// `1`
    Constant,
}

/// How a local set is made. In JSON only `extent` is required.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Neighbourhood {
    /// Which rows are selected.
    pub extent: Extent,
    /// How they are weighed.
    #[serde(default)]
    pub kernel: Kernel,
    /// Whether the learner gets each row once, with its copies as a weight.
    #[serde(default)]
    pub weights: bool,
    /// Decides the order of the rows.
    #[serde(default = "default_seed")]
    pub seed: i64,
    /// Keeps only this many of the nearest selected rows, and a scattered choice among ties. It
    /// bounds the learner's work where huge numbers of rows are equally far.
    #[serde(default)]
    pub most: Option<NonZeroUsize>,
}

fn default_seed() -> i64 {
    1
}

impl Neighbourhood {
    /// The paper's weighting and replication, with seed 1.
    pub fn new(extent: Extent) -> Self {
        Self { extent, kernel: Kernel::Inverse, weights: false, seed: default_seed(), most: None }
    }

    /// Reads a document such as `[{"extent": {"radius": 0.2}}, {"extent": {"nearest": 50}}]`.
    pub fn list_from_json(document: &str) -> Result<Vec<Self>> {
        Ok(serde_json::from_str(document)?)
    }
}
