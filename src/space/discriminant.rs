//! The discriminant space: it whitens the classes, and keeps the directions between their means. It
//! needs few rows for each class, so it suits many classes and wide data.

use std::collections::BTreeMap;

use faer::{Mat, MatRef};

use super::{Learned, Map, scaling};
use crate::error::Result;
use crate::features::{Coding, Features, Sample};
use crate::numeric::algebra;

const MOST_AXES: usize = 64;
/// The ratio of between-class to within-class variance at which a direction gets half weight.
const HALF_WORTH: f64 = 0.5;

pub fn learn(sample: &Sample, targets: MatRef<f64>) -> Result<Learned> {
    let features = Features::new(sample, Coding::Squashed);
    let values = &features.values;
    let (classes, count) = classes_from_zero(sample);
    let total: f64 = sample.weights.iter().sum();
    let shares: Vec<_> = sample.weights.iter().map(|weight| weight / total).collect();
    let mut priors = vec![0.0; count];
    classes.iter().zip(&shares).for_each(|(&class, share)| priors[class] += share);
    let mut means = Mat::<f64>::zeros(count, values.ncols());
    for feature in 0..values.ncols() {
        for ((value, &class), share) in
            values.col_as_slice(feature).iter().zip(&classes).zip(&shares)
        {
            means[(class, feature)] += value * share / priors[class];
        }
    }

    let whiten = whitening((values - algebra::rows_of(means.as_ref(), &classes)).as_ref(), &shares);
    let (between, directions) =
        algebra::eigen(algebra::scatter((means * &whiten).as_ref(), &priors).as_ref());
    let telling = between.iter().take(MOST_AXES).filter(|&&variance| variance > 1e-6);
    let worth: Vec<_> =
        telling.map(|variance| (variance / (variance + HALF_WORTH)).sqrt()).collect();
    let matrix = whiten * algebra::scale_columns(directions.as_ref(), &worth);
    scaling::learn(sample, targets, values * &matrix, |scale| {
        Map::Linear(features.map((&matrix * scale).as_ref()))
    })
}

/// Numbers the labels that occur, and counts them.
fn classes_from_zero(sample: &Sample) -> (Vec<usize>, usize) {
    let mut numbers = BTreeMap::new();
    let number = |&example| {
        let next = numbers.len();
        *numbers.entry(sample.training.class_of(example) as u32).or_insert(next)
    };
    (sample.examples.iter().map(number).collect(), numbers.len())
}

/// The matrix that whitens these offsets. With few rows, their covariance is shrunk more.
fn whitening(offsets: MatRef<f64>, shares: &[f64]) -> Mat<f64> {
    let (rows, width) = (offsets.nrows() as f64, offsets.ncols() as f64);
    let (variances, directions) = algebra::eigen(algebra::scatter(offsets, shares).as_ref());
    let ridge = variances.iter().sum::<f64>() / width * (width / rows).max(0.01) + 1e-6;
    let factors: Vec<_> =
        variances.iter().map(|variance| 1.0 / (variance + ridge).sqrt()).collect();
    algebra::scale_columns(directions.as_ref(), &factors)
}
