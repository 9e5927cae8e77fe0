//! Regularised linear discriminants, as a space. A row's image is its whitened values, followed by
//! their projections on the whitened class means.

use ndarray::{Array1, Array2, ArrayViewMut1, Axis};

use super::profile::Profile;
use super::sample::Sample;
use crate::error::Result;
use crate::memory;
use crate::rows::Row;
use crate::scaled::{Column, ScaledRows};

/// Fitting and projecting cost the square of this for each row.
const MOST_FEATURES: usize = 64;
/// The typical length of the whitened part, where that of the discriminant part is 1.
const WHITENED_LENGTH: f64 = 0.3;
/// Keeps a wild query's image finite, in standard deviations.
const FARTHEST: f64 = 1e9;

/// A numeric attribute or one label of a nominal one, standardised.
struct Feature {
    attribute: usize,
    column: Column,
    label: Option<u32>,
    mean: f64,
    deviation: f64,
}

impl Feature {
    fn raw(&self, row: Row) -> Option<f64> {
        let value = Some(row.value(self.attribute)).filter(|value| !value.is_nan())?;
        Some(
            self.label
                .map_or_else(|| self.column.scaled(value), |l| f64::from(value == f64::from(l))),
        )
    }

    /// A missing value becomes the mean.
    fn of(&self, row: Row) -> f64 {
        let standardised = |raw: f64| (raw - self.mean) / self.deviation;
        self.raw(row).map_or(0.0, standardised).clamp(-FARTHEST, FARTHEST)
    }

    /// `None` if the feature is constant.
    fn fitted(mut self, sample: &Sample) -> Option<Self> {
        let known = || sample.examples.iter().filter_map(|e| Some((self.raw(e.row)?, e.weight)));
        let total: f64 = known().map(|(_, weight)| weight).sum();
        let mean = known().map(|(raw, weight)| raw * weight).sum::<f64>() / total;
        let squares: f64 = known().map(|(raw, weight)| weight * (raw - mean) * (raw - mean)).sum();
        (self.mean, self.deviation) = (mean, (squares / total).sqrt());
        (self.deviation > 1e-12 && self.deviation.is_finite()).then_some(self)
    }
}

pub struct Discriminant {
    features: Vec<Feature>,
    /// Row `i` is what feature `i` adds to the image.
    map: Array2<f64>,
}

impl Discriminant {
    pub fn new(scaled: &ScaledRows, profiles: &[Profile], sample: &Sample) -> Result<Self> {
        let features = features(scaled, profiles, sample);
        let (width, count) = (features.len(), sample.examples.len() as f64);
        let mut values = memory::with_capacity(width * sample.examples.len())?;
        values.extend(sample.examples.iter().flat_map(|e| features.iter().map(|f| f.of(e.row))));
        let examples =
            || sample.examples.iter().zip(values.chunks(width.max(1)).map(ndarray::aview1));

        let mut means = Array2::zeros((sample.priors.len(), width));
        for (example, values) in examples() {
            let share =
                example.weight / (count * sample.priors[example.class]).max(f64::MIN_POSITIVE);
            means.row_mut(example.class).scaled_add(share, &values);
        }
        let mut within = Array2::eye(width) * (width as f64 / count);
        for (example, values) in examples() {
            let offset = &values - &means.row(example.class);
            for (mut row, factor) in within.rows_mut().into_iter().zip(&offset) {
                row.scaled_add(factor * example.weight / count, &offset);
            }
        }

        let mut map = Array2::zeros((width, width + sample.priors.len()));
        let (mut whitened, mut between) = map.view_mut().split_at(Axis(1), width);
        whitened.assign(&whitening(&within));
        for ((mean, prior), mut column) in
            means.rows().into_iter().zip(&sample.priors).zip(between.columns_mut())
        {
            let direction = whitened.t().dot(&mean) * prior.sqrt();
            column.assign(&whitened.dot(&direction));
        }
        let mut fitted = Self { features, map };
        fitted.balance(sample);
        Ok(fitted)
    }

    /// Scales the two parts of the image to their typical lengths.
    fn balance(&mut self, sample: &Sample) {
        let (mut image, mut squares) =
            (Array1::zeros(self.width()), Array1::<f64>::zeros(self.width()));
        for example in &sample.examples {
            image.fill(0.0);
            self.add_image(example.row, image.view_mut());
            squares.zip_mut_with(&image, |sum, value: &f64| *sum += example.weight * value * value);
        }
        let split = self.features.len();
        let (whitened, between) = self.map.view_mut().split_at(Axis(1), split);
        let (first, second) = squares.view().split_at(Axis(0), split);
        for (mut part, squares, length) in
            [(whitened, first, WHITENED_LENGTH), (between, second, 1.0)]
        {
            let typical = (squares.sum() / sample.examples.len() as f64).sqrt();
            part *= if typical > 1e-9 { length / typical } else { 0.0 };
        }
    }

    pub fn width(&self) -> usize {
        self.map.ncols()
    }

    pub fn project(&self, row: Row, image: &mut [f64]) {
        self.add_image(row, ndarray::aview_mut1(&mut image[..self.width()]));
    }

    fn add_image(&self, row: Row, mut image: ArrayViewMut1<f64>) {
        for (feature, effect) in self.features.iter().zip(self.map.rows()) {
            image.scaled_add(feature.of(row), &effect);
        }
    }
}

/// The features of the most relevant attributes that fit.
fn features(scaled: &ScaledRows, profiles: &[Profile], sample: &Sample) -> Vec<Feature> {
    let mut features = Vec::new();
    for profile in profiles {
        let (attribute, room) = (profile.attribute, MOST_FEATURES - features.len());
        let labels = match profile.ranks {
            Some(_) => vec![None],
            None => profile.labels().map(Some).take(room + 1).collect(),
        };
        if labels.len() <= room {
            let column = scaled.scale.columns[attribute];
            let unfitted = |label| Feature { attribute, column, label, mean: 0.0, deviation: 1.0 };
            features.extend(labels.into_iter().filter_map(|label| unfitted(label).fitted(sample)));
        }
    }
    features
}

/// A matrix `M` with `Mᵀ C M = I`, by Gram-Schmidt under the covariance `C`. A linear-algebra
/// library would fuse multiplications on some processors, and a saved model would then differ.
fn whitening(covariance: &Array2<f64>) -> Array2<f64> {
    let mut basis = Array2::eye(covariance.nrows());
    for done in 0..basis.nrows() {
        let (mut before, mut after) = basis.view_mut().split_at(Axis(0), done + 1);
        let mut axis = before.row_mut(done);
        let stretched = covariance.dot(&axis);
        let length = axis.dot(&stretched).sqrt();
        axis /= length;
        for mut later in after.rows_mut() {
            let overlap = later.dot(&stretched) / length;
            later.scaled_add(-overlap, &axis);
        }
    }
    basis.reversed_axes()
}
