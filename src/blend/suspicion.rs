//! How strongly an answer contradicts a row's class.

use super::Answer;
use crate::numeric::argmax;

/// Above this, another label is likelier than the row's, or its number is outside its interval.
pub const CONTRADICTED: f64 = 0.5;
const CONFIDENCE: f64 = 0.99;

impl Answer<'_> {
    /// From 0 to 1. The answer must not have seen the row.
    pub fn suspicion(&self, class: f64) -> f64 {
        if self.examples.class.labels == 0 {
            return self.distance_from_interval(class);
        }
        // A rare label is unlikely nearly everywhere. So the row must also look more like another
        // label's rows than like its own, which is the same question with all labels equally common.
        let shares = self.examples.base_rate();
        let lift = |(value, &share): (&f64, &f64)| if share > 0.0 { value / share } else { 0.0 };
        let mut lifts: Vec<_> = self.values.iter().zip(&shares).map(lift).collect();
        let total = lifts.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        lifts.iter_mut().for_each(|lift| *lift /= total);
        margin(self.values.clone(), class as usize).min(margin(lifts, class as usize))
    }

    /// 0 at the answer, one half at either end of the interval, and towards 1 beyond.
    fn distance_from_interval(&self, class: f64) -> f64 {
        let confidence = CONFIDENCE.min(1.0 - 2.0 / (self.plan.validation_rows + 2) as f64);
        let ends = self.plan.conformal.interval(self.values[0], self.scale, confidence);
        let residual = (class - self.values[0]).abs();
        let reach = (ends[usize::from(class > self.values[0])] - self.values[0]).abs();
        if residual > 0.0 { 1.0 / (1.0 + reach / residual) } else { 0.0 }
    }
}

/// From 0 where the label is certain to 1 where another is.
fn margin(mut probabilities: Vec<f64>, label: usize) -> f64 {
    let own = std::mem::take(&mut probabilities[label]);
    (1.0 + probabilities[argmax(&probabilities)] - own) / 2.0
}
