//! Flattens points onto a plane, for a plot.

use faer::{Mat, MatRef};

use super::algebra;

/// The two coordinates of each point along the main principal components of the first `basis`
/// points. `points` holds one after another, each with so many `axes`.
pub fn principal_plane(points: &[f64], axes: usize, basis: usize) -> Vec<f64> {
    let points = MatRef::from_row_major_slice(points, points.len() / axes, axes);
    let mut sample = points.subrows(0, basis.min(points.nrows())).to_owned();
    let weights = vec![1.0; sample.nrows()];
    let means = algebra::centre(&mut sample, &weights);
    let (_, directions) = algebra::eigen(algebra::scatter(sample.as_ref(), &weights).as_ref());
    let centred = Mat::from_fn(points.nrows(), axes, |row, axis| points[(row, axis)] - means[axis]);
    let flat = centred * directions.subcols(0, axes.min(2));
    flat.row_iter().flat_map(|row| [row[0], if axes > 1 { row[1] } else { 0.0 }]).collect()
}
