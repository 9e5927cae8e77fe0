//! The projection space: any linear map of the columns, for classes that follow their combinations.
//!
//! It starts as the principal components. Descent then scales each column and each component, and
//! moves each entry of the matrix a little.

use faer::{Mat, MatRef};

use super::descent::{Descent, Trainable};
use super::{Geometry, Learned, Map, typical_distance};
use crate::distance::Distance;
use crate::error::Result;
use crate::features::{Coding, Features, Sample};
use crate::numeric::{Covariance, Parameter, algebra};

const MOST_AXES: usize = 64;
/// How far apart two rows typically start.
const FIRST_DISTANCE: f64 = 1.5;
const GEOMETRY: Geometry =
    Geometry { distance: Distance::Euclidean, covariance: Covariance::Matern };

struct Projection<'a> {
    features: MatRef<'a, f64>,
    start: Mat<f64>,
    /// The typical size of an entry of `start`, which is the unit of each entry's own parameter.
    unit: f64,
    by_axis: Vec<f64>,
    by_feature: Vec<f64>,
    matrix: Mat<f64>,
}

pub fn learn(sample: &Sample, targets: MatRef<f64>, effort: f64) -> Result<Learned> {
    let features = Features::new(sample, Coding::Squashed);
    let mut projection = Projection::new(sample, &features);
    let (points, penalty) = Descent::new(sample, targets, GEOMETRY).run(&mut projection, effort)?;
    let map = Map::Linear(features.map(projection.matrix.as_ref()));
    Ok(Learned { map, points, geometry: GEOMETRY, penalty })
}

impl<'a> Projection<'a> {
    fn new(sample: &Sample, features: &'a Features) -> Self {
        let start = principal_axes(features.values.as_ref());
        let points = &features.values * &start;
        let scale = FIRST_DISTANCE
            / typical_distance(points.as_ref(), GEOMETRY.distance, sample.training.level());
        Self {
            features: features.values.as_ref(),
            unit: scale / (start.nrows().max(1) as f64).sqrt(),
            start: start * scale,
            by_axis: Vec::new(),
            by_feature: Vec::new(),
            matrix: Mat::new(),
        }
    }
}

fn principal_axes(features: MatRef<f64>) -> Mat<f64> {
    // If variances are equal, as in a designed experiment, rounding errors would decide the axes.
    let width = features.ncols();
    let tilts: Vec<_> =
        (0..width).map(|feature| 1.0 - 0.01 * feature as f64 / width as f64).collect();
    let products = algebra::scale_rows(algebra::gram(features).as_ref(), &tilts);
    let (variances, axes) =
        algebra::eigen(algebra::scale_columns(products.as_ref(), &tilts).as_ref());
    let used = variances.iter().take(MOST_AXES).filter(|&&it| it > 1e-9 * variances[0]).count();
    axes.subcols(0, used).to_owned()
}

/// The parameters are the log of the whole scale, of each axis's and of each feature's, and then
/// the entries' own, axis by axis.
impl Trainable for Projection<'_> {
    fn parameters(&self) -> Vec<Parameter> {
        let (features, axes) = self.start.shape();
        let kinds = [
            (1, 0.15, 3.0),
            (axes, 0.07, 1.0),
            (features, 0.07, 0.7),
            (features * axes, 0.06, 0.5),
        ];
        let repeat = |(count, rate, prior_deviation)| {
            std::iter::repeat_n(Parameter { rate, prior_deviation }, count)
        };
        kinds.into_iter().flat_map(repeat).collect()
    }

    fn set(&mut self, parameters: &[f64]) {
        let (features, axes) = self.start.shape();
        let (of_axes, rest) = parameters[1..].split_at(axes);
        let (of_features, own) = rest.split_at(features);
        self.by_axis = of_axes.iter().map(|log| (parameters[0] + log).exp()).collect();
        self.by_feature = of_features.iter().map(|log| log.exp()).collect();
        self.matrix = Mat::from_fn(features, axes, |feature, axis| {
            let entry = self.start[(feature, axis)] + self.unit * own[axis * features + feature];
            entry * self.by_axis[axis] * self.by_feature[feature]
        });
    }

    fn points(&self, rows: &[usize]) -> Mat<f64> {
        algebra::rows_of(self.features, rows) * &self.matrix
    }

    fn all_points(&self, _: usize) -> Mat<f64> {
        self.features * &self.matrix
    }

    fn add_gradient(&self, rows: &[usize], by_point: MatRef<f64>, gradient: &mut [f64]) {
        let (features, axes) = self.start.shape();
        let by_entry = algebra::rows_of(self.features, rows).transpose() * by_point;
        let (of_axes, rest) = gradient[1..].split_at_mut(axes);
        let (of_features, own) = rest.split_at_mut(features);
        for (axis, of_axis) in of_axes.iter_mut().enumerate() {
            let entries = by_entry.col_as_slice(axis).iter().zip(self.matrix.col_as_slice(axis));
            for (feature, (slope, entry)) in entries.enumerate() {
                *of_axis += slope * entry;
                of_features[feature] += slope * entry;
                own[axis * features + feature] +=
                    slope * self.unit * self.by_axis[axis] * self.by_feature[feature];
            }
        }
        gradient[0] += of_axes.iter().sum::<f64>();
    }
}

#[cfg(test)]
mod tests {
    use super::super::descent::tests::{check_gradient, with_samples};
    use super::{Coding, Features, GEOMETRY, Projection};

    #[test]
    fn the_gradient_matches_finite_differences() {
        with_samples(|sample| {
            let features = Features::new(sample, Coding::Squashed);
            check_gradient(sample, GEOMETRY, &mut Projection::new(sample, &features));
        });
    }
}
