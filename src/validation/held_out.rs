//! Folds in terms of a dataset's rows, for a host that validates a learner of its own.

use super::Folds;
use crate::dataset::Dataset;
use crate::error::{Result, require};
use crate::memory;
use crate::training::{Examples, NEVER, Training};

/// Rows to predict, each by a learner that was trained without its fold.
pub struct HeldOut {
    /// The rows to predict, in random order. Copies of a row are represented by the first.
    pub rows: Vec<u32>,
    /// The weight of each of them in a score.
    pub weights: Vec<f64>,
    /// Those with the same number are not independent.
    pub clusters: Vec<u32>,
    /// The rows that each fold hides, ascending.
    pub hidden: Vec<Vec<u32>>,
}

impl HeldOut {
    /// Up to `rows` rows in `folds` stratified folds, which together hide the share `hidden`. Rows
    /// with equal attributes share a fold, as do those of a group. There is no row if the dataset
    /// is too small.
    pub fn new(
        dataset: &Dataset,
        (folds, hidden): (usize, f64),
        rows: usize,
        seed: i64,
    ) -> Result<Self> {
        require!(folds > 0 && hidden > 0.0 && hidden <= 1.0, "folds must hide a share of the rows");
        Self::of(dataset, 1, |training| Folds::sampled(training, (folds, hidden), rows, seed))
    }

    /// Splits each fold into `parts`, so that the host's learner lacks fewer rows.
    pub(crate) fn of(
        dataset: &Dataset,
        parts: usize,
        folds: impl FnOnce(Training) -> Result<Folds>,
    ) -> Result<Self> {
        let examples = Examples::of(dataset)?;
        let training = Training::new(dataset, &examples, &NEVER);
        let folds = folds(training)?;
        let validated = || folds.validated.iter();
        let mut hidden = vec![Vec::new(); folds.count * parts];
        for row in 0..dataset.rows().len() as u32 {
            if let Some(fold) = examples.of_row(row).and_then(|it| folds.part_of(it, parts)) {
                memory::push(&mut hidden[fold], row)?;
            }
        }
        Ok(Self {
            rows: validated().map(|it| examples.get(it.example).row).collect(),
            weights: validated().map(|it| training.weight(it.example) * it.multiplicity).collect(),
            clusters: validated().map(|it| training.cluster_of(it.example)).collect(),
            hidden,
        })
    }
}
