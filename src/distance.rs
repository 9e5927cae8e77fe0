//! The two kinds of distance.

use serde::Deserialize;

/// How the differences in single attributes add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Distance {
    /// The root of the sum of squares.
    #[default]
    Euclidean,
    /// The sum of absolute values.
    Manhattan,
}

impl Distance {
    /// Turns a [`Neighbour::sum`](crate::Neighbour::sum) into a distance.
    #[inline]
    pub fn of_sum(self, sum: f64) -> f64 {
        match self {
            Self::Euclidean => sum.sqrt(),
            Self::Manhattan => sum,
        }
    }

    /// The inverse of [`Self::of_sum`], up to rounding.
    #[inline]
    pub(crate) fn to_sum(self, distance: f64) -> f64 {
        match self {
            Self::Euclidean => distance * distance,
            Self::Manhattan => distance,
        }
    }
}
