//! Replaces each value with the class distribution that goes with it.

use super::profile::{BINS, Profile};
use super::sample::Sample;
use crate::rows::Row;

/// The numbers that all rows together may become, and the limits on one row's share of them.
const BUDGET: usize = 1 << 25;
const WIDTHS: (usize, usize) = (64, 512);

pub struct ValueDifference {
    profiles: Vec<Profile>,
    priors: Vec<f64>,
}

impl ValueDifference {
    pub fn new(mut profiles: Vec<Profile>, sample: &Sample, rows: usize) -> Self {
        let width = (BUDGET / rows.max(1)).clamp(WIDTHS.0, WIDTHS.1);
        let mut priors = sample.priors.clone();
        // Of two shares, the second only repeats the first.
        if priors.len() == 2 {
            priors.pop();
        }
        profiles.truncate(width.checked_div(priors.len()).unwrap_or(0));
        Self { profiles, priors }
    }

    pub fn width(&self) -> usize {
        self.profiles.len() * self.priors.len()
    }

    pub fn project(&self, row: Row, image: &mut [f64]) {
        for (profile, image) in self.profiles.iter().zip(image.chunks_mut(self.priors.len().max(1)))
        {
            let value = row.value(profile.attribute);
            // A number lies between the middles of two bins.
            let (bin, beyond) = profile.ranks.as_ref().map_or_else(
                || (profile.bin(value), 0.0),
                |ranks| {
                    let place = (BINS as f64 * ranks.of(value) - 0.5).clamp(0.0, (BINS - 1) as f64);
                    (place as u32, place - f64::from(place as u32))
                },
            );
            let [lower, upper] = [bin, bin.saturating_add(1)]
                .map(|bin| profile.distribution(bin).unwrap_or(&self.priors));
            for (share, (lower, upper)) in image.iter_mut().zip(lower.iter().zip(upper)) {
                *share = lower + beyond * (upper - lower);
            }
        }
    }
}
