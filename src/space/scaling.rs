//! Fits the scale of a space whose shape is already known.

use faer::{Mat, MatRef};

use super::descent::{Descent, Trainable};
use super::{Learned, Likeness, Map, typical_distance};
use crate::numeric::{Covariance, Parameter, algebra};
use crate::training::Sample;
use crate::{Distance, Result};

const LIKENESS: Likeness =
    Likeness { distance: Distance::Euclidean, covariance: Covariance::Laplace };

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
    let first = 0.5 / typical_distance(points.as_ref(), LIKENESS.distance, sample.training.level());
    let mut scaled = Scaled { points, first, factor: first };
    let (points, penalty) = Descent::new(sample, targets, LIKENESS).run(&mut scaled, 0.3)?;
    Ok(Learned { map: map(scaled.factor), points, likeness: LIKENESS, penalty })
}

impl Trainable for Scaled {
    fn parameters(&self) -> Vec<Parameter> {
        vec![Parameter { rate: 0.2, spread: 3.0 }]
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
