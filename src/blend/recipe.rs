//! The members that a blend tries.

use serde::{Deserialize, Serialize};

use crate::space::SpaceKind;
use crate::training::{MOST_TARGETS, Training};

/// A trend is kept for every row and target, but for no more targets than this on large data.
const FEW_TARGETS: usize = 4;
const MOST_TREND_VALUES: usize = 1 << 22;

/// What makes one member differ from another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub space: SpaceKind,
    pub trend: bool,
    /// Whether a numeric class is modelled as its logarithm.
    pub logarithmic: bool,
}

impl Recipe {
    pub fn plain(space: SpaceKind) -> Self {
        Self { space, trend: false, logarithmic: false }
    }

    /// The members that are worth trying. `skewed` tells whether a logarithm would suit the class.
    pub fn pool(training: Training, skewed: bool) -> Vec<Self> {
        use SpaceKind::{Discriminant, Projection, Relevance, Smooth, Word};
        let plain = Self::plain;
        let labels = training.class.labels;
        let mut pool = if labels == 0 {
            vec![
                Self { trend: true, ..plain(Relevance) },
                plain(Projection),
                Self { space: Smooth, trend: true, logarithmic: skewed },
                Self { logarithmic: skewed, ..plain(Relevance) },
            ]
        } else {
            let affordable = FEW_TARGETS.max(MOST_TREND_VALUES / training.examples.len().max(1));
            let trend = labels <= MOST_TARGETS.min(affordable);
            vec![
                plain(Relevance),
                plain(Projection),
                Self { trend, ..plain(Smooth) },
                plain(Discriminant),
            ]
        };
        pool.push(plain(Word));
        pool.retain(|recipe| recipe.space.suits(training));
        pool
    }

    pub fn name(self) -> String {
        let trend = if self.trend { ", with a linear trend" } else { "" };
        let logarithm = if self.logarithmic { ", on the log of the class" } else { "" };
        format!("{} space{trend}{logarithm}", self.space.name())
    }
}
