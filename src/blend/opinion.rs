//! A member's own answer.

/// What one member says of one query, before calibration.
#[derive(Clone, Default)]
pub struct Opinion {
    /// The number, or a score for each label.
    pub scores: Vec<f64>,
    /// For labels, in a member that trusts its trend: what the neighbours add to each score.
    pub correction: Vec<f64>,
    /// The standard deviation of a number's error, by the local model.
    pub deviation: f64,
    /// From 0 to 1: how far outside the training data the member's trend puts the query.
    pub extrapolation: f64,
}

impl Opinion {
    /// The scores without this share of the correction.
    pub fn shrunk(&self, shrinkage: f64) -> Vec<f64> {
        let mut scores = self.scores.clone();
        scores.iter_mut().zip(&self.correction).for_each(|(score, it)| *score -= shrinkage * it);
        scores
    }
}
