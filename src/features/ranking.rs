//! Ranks attributes by how well each predicts the class on its own. The cost depends on the stored
//! values only.

use super::Sample;
use crate::error::Result;
use crate::memory;
use crate::settings::Attribute;

/// An attribute with its values other than 0, and their places in the sample.
pub struct Stored {
    pub attribute: usize,
    pub kind: Attribute,
    /// Ascending, with gaps last.
    pub entries: Vec<(f64, u32)>,
}

/// A numeric attribute is cut into about this many quantiles.
const BINS: usize = 4;

/// The attributes that are not always 0, the most telling first.
pub fn ranked(sample: &Sample) -> Result<Vec<Stored>> {
    let kinds = sample.training.attributes();
    let mut lists = memory::filled(Vec::new(), kinds.len())?;
    for (place, &example) in (0..).zip(&sample.examples) {
        for (attribute, value) in sample.training.row(example).entries() {
            if value != 0.0 && kinds[attribute] != Attribute::Ignored {
                memory::push(
                    &mut lists[attribute],
                    (if value.is_nan() { f64::NAN } else { value }, place),
                )?;
            }
        }
    }
    let mut scored = Vec::new();
    let variance = sample.targets.squared_norm_l2() / sample.len() as f64;
    let total = sample.weights.iter().sum();
    for (attribute, mut entries) in lists.into_iter().enumerate().filter(|it| !it.1.is_empty()) {
        entries.sort_by(|a, b| a.0.total_cmp(&b.0));
        let stored = Stored { attribute, kind: kinds[attribute], entries };
        memory::push(&mut scored, (stored.explained(sample, total, variance), stored))?;
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    memory::collect(scored.into_iter().map(|it| it.1))
}

impl Stored {
    /// The runs of equal values.
    pub fn runs(&self) -> impl Iterator<Item = &[(f64, u32)]> {
        self.entries.chunk_by(|a, b| a.0.to_bits() == b.0.to_bits())
    }

    /// The targets' sum of squares that its bins explain, minus what that many bins would explain
    /// by chance.
    fn explained(&self, sample: &Sample, total: f64, variance: f64) -> f64 {
        let least = match self.kind {
            // Only its terms can tell.
            Attribute::Text => return f64::MAX,
            Attribute::Nominal(_) => 0,
            _ => sample.len() / BINS,
        };
        let width = sample.targets.ncols();
        let gain =
            |sums: &[f64], weight: f64| crate::numeric::dot(sums, sums) / (weight + 1.0) - variance;
        // The targets are centred, so the zeros' sums are minus those of all others.
        let (mut of_zero, mut zero_weight) = (vec![0.0; width], total);
        let (mut sums, mut weight, mut count) = (vec![0.0; width], 0.0, 0);
        let (mut explained, mut runs) = (0.0, self.runs().peekable());
        while let Some(run) = runs.next() {
            for &(_, place) in run {
                let own = sample.weights[place as usize];
                let targets = sample.targets.row(place as usize);
                sums.iter_mut().zip(targets.iter()).for_each(|(sum, target)| *sum += own * target);
                (weight, count) = (weight + own, count + 1);
            }
            if count >= least || runs.peek().is_none_or(|next| next[0].0.is_nan()) {
                explained += gain(&sums, weight);
                of_zero
                    .iter_mut()
                    .zip(&mut sums)
                    .for_each(|(zero, sum)| *zero -= std::mem::take(sum));
                (zero_weight, weight, count) = (zero_weight - weight, 0.0, 0);
            }
        }
        explained + gain(&of_zero, zero_weight.max(0.0))
    }
}
