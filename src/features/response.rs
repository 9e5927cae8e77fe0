//! The scale on which a numeric class is modelled.

use crate::numeric::{moments, range, skewness};
use crate::training::Training;

/// A class is worth trying as a logarithm from this skewness on.
const LEAST_SKEW: f64 = 0.5;

/// Standardises a class, or its logarithm. The default leaves the numbers of labels as they are.
#[derive(Clone, Copy, PartialEq)]
pub struct Response {
    pub logarithmic: bool,
    pub mean: f64,
    pub deviation: f64,
}

impl Default for Response {
    fn default() -> Self {
        Self { logarithmic: false, mean: 0.0, deviation: 1.0 }
    }
}

impl Response {
    /// The plain response, and then the logarithmic one if it suits.
    pub fn choices(training: Training) -> Vec<Self> {
        if training.class.labels > 0 {
            return vec![Self::default()];
        }
        let classes = training.classes();
        [Self::standard(classes.clone())].into_iter().chain(Self::logarithmic(classes)).collect()
    }

    fn standard(classes: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let (low, high) = range(classes.clone().map(|pair| pair.0));
        let (mean, deviation) = if low == high { (low, 0.0) } else { moments(classes) };
        Self { logarithmic: false, mean, deviation }
    }

    /// `None` unless the class is positive, and more symmetric as a logarithm.
    fn logarithmic(classes: impl Iterator<Item = (f64, f64)> + Clone) -> Option<Self> {
        if classes.clone().any(|(class, _)| class <= 0.0) {
            return None;
        }
        let logarithms = classes.clone().map(|(class, weight)| (class.ln(), weight));
        let plain = skewness(classes);
        (plain > LEAST_SKEW && skewness(logarithms.clone()).abs() < plain)
            .then(|| Self { logarithmic: true, ..Self::standard(logarithms) })
    }

    #[inline]
    pub fn of(self, class: f64) -> f64 {
        let value = if self.logarithmic { class.ln() } else { class };
        if self.deviation > 0.0 { value / self.deviation - self.mean / self.deviation } else { 0.0 }
    }

    /// The inverse of [`Self::of`].
    pub fn class(self, response: f64) -> f64 {
        let value = self.mean + self.deviation * response;
        (if self.logarithmic { value.exp() } else { value }).clamp(f64::MIN, f64::MAX)
    }
}
