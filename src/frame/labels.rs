//! Numbers labels in the order in which they appear.

use std::collections::HashMap;

use crate::error::Result;

/// The labels of one column.
#[derive(Default)]
pub struct Labels(HashMap<String, u32>);

impl Labels {
    pub(crate) fn add(&mut self, label: &str) -> Result<()> {
        if !self.0.contains_key(label) {
            self.0.try_reserve(1)?;
            self.0.insert(label.into(), self.count());
        }
        Ok(())
    }

    pub(crate) fn number_of(&self, label: &str) -> Option<u32> {
        self.0.get(label).copied()
    }

    pub(crate) fn count(&self) -> u32 {
        self.0.len() as u32
    }

    /// Each label at the place of its number.
    pub fn in_order(&self) -> Vec<String> {
        let mut labels = vec![String::new(); self.0.len()];
        self.0.iter().for_each(|(label, &number)| labels[number as usize].clone_from(label));
        labels
    }

    pub(super) fn include_a_number(&self) -> bool {
        self.0.keys().any(|label| label.parse::<f64>().is_ok())
    }
}

impl From<Vec<String>> for Labels {
    fn from(labels: Vec<String>) -> Self {
        Self(labels.into_iter().zip(0..).collect())
    }
}
