//! The members that a blend tries.

use crate::features::MOST_TARGETS;
use crate::space::SpaceKind;
use crate::training::Training;
use crate::validation::Thinning;

/// A trend is kept for every row and target, but for no more targets than this on large data.
const FEW_TARGETS: usize = 4;
const MOST_TREND_VALUES: usize = 1 << 22;

/// Where thinning keeps less than this share, unthinned neighbours would have too few rare rows.
const VERY_RARE: f64 = 0.1;

/// What makes one member differ from another.
#[derive(Clone, Copy, PartialEq)]
pub struct Recipe {
    pub space: SpaceKind,
    pub trend: Option<TrendKind>,
    /// Whether a numeric class is modelled as its logarithm.
    pub logarithmic: bool,
    pub thinning: Option<Thinning>,
    pub effort: Effort,
}

/// How long a space is trained, and on how many rows.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Normal,
    Longer,
    LongerOnMoreRows,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TrendKind {
    /// In all columns.
    Linear,
    /// In the columns that matter, each of which may bend.
    Additive,
}

impl Recipe {
    pub fn plain(space: SpaceKind) -> Self {
        Self { space, trend: None, logarithmic: false, thinning: None, effort: Effort::Normal }
    }

    /// The members that are worth trying. `skewed` tells whether a logarithm would suit the class,
    /// and `ahead` whether they are for forecasts.
    pub fn pool(training: Training, skewed: bool, ahead: bool) -> Vec<Self> {
        use SpaceKind::{Discriminant, Projection, Relevance, Smooth, Word};
        let (plain, labels) = (Self::plain, training.class.labels);
        let affordable = FEW_TARGETS.max(MOST_TREND_VALUES / training.examples.len().max(1));
        let [linear, additive] = [TrendKind::Linear, TrendKind::Additive]
            .map(|it| (labels <= MOST_TARGETS.min(affordable)).then_some(it));
        let mut pool = if labels == 0 {
            vec![
                Self { trend: linear, ..plain(Relevance) },
                plain(Projection),
                Self { trend: linear, logarithmic: skewed, ..plain(Smooth) },
                Self {
                    trend: linear.filter(|_| skewed && ahead),
                    logarithmic: skewed,
                    ..plain(Relevance)
                },
                Self { trend: additive, logarithmic: skewed, ..plain(Relevance) },
            ]
        } else {
            let thinning = Thinning::of(training);
            vec![
                Self { thinning: thinning.filter(|it| it.share < VERY_RARE), ..plain(Relevance) },
                Self { thinning, ..plain(Projection) },
                Self { trend: linear, thinning, ..plain(Smooth) },
                Self { thinning, ..plain(Discriminant) },
                Self { trend: additive, thinning, ..plain(Relevance) },
            ]
        };
        pool.dedup();
        pool.push(plain(Word));
        pool.retain(|recipe| recipe.space.suits(training));
        pool
    }

    /// Whether neighbours move the answer from the trend only as far as they are more than noise.
    /// Otherwise their mean is taken at face value.
    pub fn trusts_trend(self) -> bool {
        self.trend == Some(TrendKind::Additive) || self.trend.is_some() && self.thinning.is_some()
    }

    pub fn name(self) -> String {
        let trend = match self.trend {
            None => "",
            Some(TrendKind::Linear) => ", with a linear trend",
            Some(TrendKind::Additive) => ", with an additive trend",
        };
        let logarithm = if self.logarithmic { ", on the log of the class" } else { "" };
        let thinned =
            if self.thinning.is_some() { ", with the commonest label thinned" } else { "" };
        let effort = match self.effort {
            Effort::Normal => "",
            Effort::Longer => ", trained longer",
            Effort::LongerOnMoreRows => ", trained longer on more rows",
        };
        format!("{} space{trend}{logarithm}{thinned}{effort}", self.space.name())
    }
}
