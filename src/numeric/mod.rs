//! Arithmetic that knows nothing of rows or classes.

mod adam;
pub mod algebra;
mod bordered;
mod covariance;
mod pairs;
mod plane;
mod points;
mod random;
pub mod sparse_ridge;

pub use adam::{Adam, Parameter};
pub use bordered::{Bordered, Reals};
pub use covariance::Covariance;
pub use pairs::Pairs;
pub use plane::principal_plane;
pub use points::Points;
pub use random::Random;

/// The least and the greatest of some values.
pub fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), it| (low.min(it), high.max(it)))
}

/// The mean and standard deviation of pairs of value and weight; both 0 without any weight.
pub fn moments(pairs: impl Iterator<Item = (f64, f64)> + Clone) -> (f64, f64) {
    let total = pairs.clone().map(|(_, weight)| weight).sum::<f64>().max(f64::MIN_POSITIVE);
    // Values near the ends of f64 would overflow or vanish when squared.
    let size = pairs.clone().map(|(value, _)| value.abs()).fold(f64::MIN_POSITIVE, f64::max);
    let mean = pairs.clone().map(|(value, weight)| value / size * weight).sum::<f64>() / total;
    let squares: f64 = pairs.map(|(value, weight)| (value / size - mean).powi(2) * weight).sum();
    (mean * size, (squares / total).sqrt() * size)
}

/// The value with this share of the sorted values below it.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The place of the greatest value; of several, the first.
pub fn argmax(values: &[f64]) -> usize {
    (0..values.len()).fold(0, |best, at| if values[at] > values[best] { at } else { best })
}

pub fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable_by(f64::total_cmp);
    values
}

/// The skewness of pairs of value and weight; 0 if the values are all the same.
pub fn skewness(pairs: impl Iterator<Item = (f64, f64)> + Clone) -> f64 {
    let (mean, deviation) = moments(pairs.clone());
    let cube =
        |(value, weight): (f64, f64)| ((value / deviation - mean / deviation).powi(3), weight);
    if deviation > 0.0 { moments(pairs.map(cube)).0 } else { 0.0 }
}
/// The dot product of two is their correlation.
pub fn unit_vector(values: &[f64]) -> Vec<f64> {
    let (mean, deviation) = moments(values.iter().map(|&it| (it, 1.0)));
    let length = deviation * (values.len() as f64).sqrt();
    values.iter().map(|value| if length > 0.0 { (value - mean) / length } else { 0.0 }).collect()
}
