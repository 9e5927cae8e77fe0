//! The outcome of validation: which candidates became members, and with what share.

use serde::{Deserialize, Serialize};

use super::calibration::Calibration;
use super::member::Recipe;
use crate::Score;

/// One member that was tried.
#[derive(Clone, Serialize, Deserialize)]
pub struct Candidate {
    /// `None` for the guest, which comes last.
    pub(super) recipe: Option<Recipe>,
    /// `None` for a numeric class.
    pub(super) calibration: Option<Calibration>,
    /// How it did alone.
    pub score: Score,
    /// Its share of each answer; 0 if it was left out.
    pub share: f64,
}

impl Candidate {
    /// It in words, such as "relevance space"; `None` for the guest.
    pub fn name(&self) -> Option<String> {
        self.recipe.map(Recipe::name)
    }
}

/// Every candidate of a blend. Without any training row there is none.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Plan {
    /// In the order in which they were tried.
    pub candidates: Vec<Candidate>,
    /// How the blend did, on the rows that chose its shares.
    pub score: Score,
    /// 0 where there were too few rows to validate.
    pub validation_rows: usize,
    /// The least and the greatest class.
    pub(super) usual: (f64, f64),
}

impl Plan {
    /// Whether each query needs the guest's answer.
    pub fn has_guest(&self) -> bool {
        self.candidates.iter().any(|it| it.recipe.is_none() && it.share > 0.0)
    }

    /// Of one item for each candidate, those whose candidate has a share.
    pub(super) fn with_share<T>(&self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        items
            .into_iter()
            .zip(&self.candidates)
            .filter(|it| it.1.share > 0.0)
            .map(|it| it.0)
            .collect()
    }
}
