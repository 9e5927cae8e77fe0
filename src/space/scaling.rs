//! Fits the scale of a space whose shape is already known.

use faer::{Mat, MatRef};

use super::descent::{Descent, Trainable};
use super::{Geometry, Learned, Map, typical_distance};
use crate::distance::Distance;
use crate::error::Result;
use crate::features::Sample;
use crate::numeric::{Covariance, Parameter, algebra};

const GEOMETRY: Geometry =
    Geometry { distance: Distance::Euclidean, covariance: Covariance::Laplace };

struct Scaled {
    points: Mat<f64>,
    first: f64,
    factor: f64,
}

/// The space of these points of the sample. `map` makes the map to them, times a factor.
pub fn learn(
    sample: &Sample,
    targets: MatRef<f64>,
    points: Mat<f64>,
    map: impl FnOnce(f64) -> Map,
) -> Result<Learned> {
    let first = 0.5 / typical_distance(points.as_ref(), GEOMETRY.distance, sample.training.level());
    let mut scaled = Scaled { points, first, factor: first };
    let (points, penalty) = Descent::new(sample, targets, GEOMETRY).run(&mut scaled, 0.3)?;
    Ok(Learned { map: map(scaled.factor), points, geometry: GEOMETRY, penalty })
}

impl Trainable for Scaled {
    fn parameters(&self) -> Vec<Parameter> {
        vec![Parameter { rate: 0.2, prior_deviation: 3.0 }]
    }

    fn set(&mut self, parameters: &[f64]) {
        self.factor = self.first * parameters[0].exp();
    }

    fn points(&self, rows: &[usize]) -> Mat<f64> {
        algebra::rows_of(self.points.as_ref(), rows) * self.factor
    }

    fn add_gradient(&self, rows: &[usize], by_point: MatRef<f64>, gradient: &mut [f64]) {
        let points = self.points(rows);
        let axes = points.col_iter().zip(by_point.col_iter());
        gradient[0] += axes.map(|(values, slopes)| values.transpose() * slopes).sum::<f64>();
    }
}

#[cfg(test)]
mod tests {
    use super::super::descent::tests::{check_gradient, with_samples};
    use super::{GEOMETRY, Scaled};

    #[test]
    fn the_gradient_matches_finite_differences() {
        with_samples(|sample| {
            check_gradient(
                sample,
                GEOMETRY,
                &mut Scaled { points: sample.values.clone(), first: 2.0, factor: 2.0 },
            );
        });
    }
}
