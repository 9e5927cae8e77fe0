//! Fits the parameters of a space by stochastic gradient descent.
//!
//! The loss is the leave-one-out squared error of kernel ridge regression on a small batch. Seven
//! batches in eight are a neighbourhood in the current space, as a query's rows will be. The others
//! are random samples, so that the global shape is learned too.

use faer::linalg::matmul::matmul;
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::{Accum, Col, Mat, MatRef, Par};

use super::Geometry;
use crate::error::Result;
use crate::features::Sample;
use crate::index::{Grid, PointIndex};
use crate::numeric::algebra::{self, Cholesky};
use crate::numeric::{Adam, Parameter, Points, Random, dot};

const BATCH: usize = 64;
/// The number of steps, and the number of rows that it is meant for. Larger data gets more steps.
const STEPS: (f64, f64) = (80.0, 1500.0);
/// Where the rarer labels have less than this share, many batches lack them and teach nothing.
const AMPLE_MINORITY: f64 = 0.3;
/// With fewer rows, the parameters stay where they start.
const FEWEST_ROWS: usize = 8;
/// The first so many batches are random samples, and after them one in so many.
const CYCLE: usize = 8;
const FIRST_PENALTY: f64 = 0.1;
const LEAST_PENALTY: f64 = 1e-5;

/// A map whose parameters start at 0.
pub trait Trainable {
    fn parameters(&self) -> Vec<Parameter>;

    fn set(&mut self, parameters: &[f64]);

    /// The points of some rows of the sample.
    fn points(&self, rows: &[usize]) -> Mat<f64>;

    /// The points of the sample, which has `count` rows.
    fn all_points(&self, count: usize) -> Mat<f64> {
        self.points(&Vec::from_iter(0..count))
    }

    /// Adds to the gradient with respect to the parameters, given that with respect to the points
    /// of these rows.
    fn add_gradient(&self, rows: &[usize], by_point: MatRef<f64>, gradient: &mut [f64]);
}

pub struct Descent<'a> {
    sample: &'a Sample<'a>,
    targets: MatRef<'a, f64>,
    geometry: Geometry,
    /// A running mean of the loss, by which the gradient is normalised.
    mean_loss: Option<f64>,
}

impl<'a> Descent<'a> {
    pub fn new(sample: &'a Sample, targets: MatRef<'a, f64>, geometry: Geometry) -> Self {
        Self { sample, targets, geometry, mean_loss: None }
    }

    /// Leaves `map` fitted, and returns the points of the sample and the ridge penalty. `effort`
    /// is a multiple of the normal number of steps.
    pub fn run(mut self, map: &mut impl Trainable, effort: f64) -> Result<(Mat<f64>, f64)> {
        let count = self.sample.len();
        let clusters = self.sample.clusters();
        let size = clusters.len().min(BATCH);
        let growth = (self.sample.visible.len() as f64 / STEPS.1).powf(0.6).clamp(0.6, 6.0);
        let rarity = self
            .sample
            .minority()
            .map_or(1.0, |share| (AMPLE_MINORITY / share).powf(0.25).clamp(1.0, 1.5));
        let steps =
            if size < FEWEST_ROWS { 0 } else { (STEPS.0 * effort * growth * rarity) as usize };
        let mut parameters = map.parameters();
        parameters.push(Parameter { rate: 0.2, prior_deviation: 5.0 });
        let last = parameters.len() - 1;
        let mut adam = Adam::new(
            parameters,
            steps,
            (1.2 * clusters.len() as f64 / size as f64).min(steps as f64),
        );
        let (mut random, mut nearby) = (Random::new(self.sample.seed), Vec::new());
        // A batch has at most one row of each cluster, since a second would reveal the class of the first.
        let one_of_each = |random: &mut Random| {
            Vec::from_iter(clusters.iter().map(|cluster| cluster[random.below(cluster.len())]))
        };
        let mut all = one_of_each(&mut random);
        map.set(adam.values());
        for step in 0..steps {
            self.sample.training.check_stop()?;
            if step % CYCLE == 0 && clusters.len() < count {
                all = one_of_each(&mut random);
            }
            let rows = if size == all.len() {
                all.clone()
            } else if step < CYCLE || step % CYCLE == 1 {
                random.choose(&mut all, size).to_vec()
            } else {
                if nearby.is_empty() {
                    // The space changes ever more slowly.
                    let batches = (CYCLE - 1).max(step / 2).min(steps - step);
                    nearby = self.neighbourhoods(map, &all, (batches, size), &mut random)?;
                }
                nearby.pop().unwrap_or_default()
            };
            let noise = FIRST_PENALTY * adam.values()[last].exp();
            if let Some((by_point, by_penalty)) =
                self.slopes(map.points(&rows), &rows, LEAST_PENALTY + noise)
            {
                let mut gradient = vec![0.0; last + 1];
                map.add_gradient(&rows, by_point.as_ref(), &mut gradient);
                gradient[last] = by_penalty * noise;
                adam.step(&gradient, self.sample.training.level());
                map.set(adam.values());
            }
        }
        Ok((map.all_points(count), LEAST_PENALTY + FIRST_PENALTY * adam.values()[last].exp()))
    }

    /// So many batches of this size, each of the rows nearest to a random one.
    fn neighbourhoods(
        &self,
        map: &impl Trainable,
        among: &[usize],
        (batches, size): (usize, usize),
        random: &mut Random,
    ) -> Result<Vec<Vec<usize>>> {
        let (count, level) = (self.sample.len(), self.sample.training.level());
        let points = if among.len() == count { map.all_points(count) } else { map.points(among) };
        let grid = Grid::covering(points.as_ref());
        let codes = grid.encode_all(&points, level);
        let code = |row: usize| &codes[row * grid.lanes()..][..grid.lanes()];
        let centres = (0..batches).flat_map(|_| code(random.below(among.len())));
        let index = PointIndex::unordered(&codes, grid.lanes(), self.geometry.distance, level)?;
        let found =
            index.nearest(&Vec::from_iter(centres.copied()), (&[], &|it| it), (size, size))?;
        let row_of = |point: usize| if among.len() == count { point } else { among[point] };
        Ok(found
            .iter()
            .map(|batch| batch.iter().map(|it| row_of(it.point as usize)).collect())
            .collect())
    }

    /// The gradient of the loss with respect to each point of a batch, and to the penalty.
    ///
    /// Let `B` be the inverse of the penalised kernel matrix, and `a = B y`. The leave-one-out
    /// residual of row i is then `a[i] / B[i][i]`, so one inverse serves all rows.
    fn slopes(
        &mut self,
        points: Mat<f64>,
        rows: &[usize],
        penalty: f64,
    ) -> Option<(Mat<f64>, f64)> {
        let (size, outputs) = (rows.len(), self.targets.ncols());
        let Geometry { distance, covariance } = self.geometry;
        let points = Points::of(points.as_ref(), distance, self.sample.training.level());
        let weights: Vec<_> = rows.iter().map(|&row| self.sample.weights[row]).collect();
        let distances = points.distances();
        let kernel = distances.clone().into_kernel(covariance);
        let mut scratch = kernel.clone();
        let mut system = scratch.matrix();
        for (row, weight) in weights.iter().enumerate() {
            system[(row, row)] += algebra::ridge(penalty, *weight);
        }
        let mut inverse = Cholesky::of(system)?.inverse();
        // As in a local model, the mean is not penalised.
        let sums = &inverse * Col::<f64>::ones(size);
        matmul(
            &mut inverse,
            Accum::Add,
            sums.as_mat(),
            sums.as_mat().transpose(),
            -1.0 / sums.sum(),
            Par::Seq,
        );
        let solved = &inverse * algebra::rows_of(self.targets, rows);
        let variances: Vec<_> = (0..size).map(|row| 1.0 / inverse[(row, row)]).collect();
        let residuals = algebra::scale_rows(solved.as_ref(), &variances);
        let squares: Vec<_> =
            residuals.row_iter().map(|residual| residual.squared_norm_l2()).collect();

        let loss = dot(&squares, &weights) / size as f64;
        let mean_loss = self.mean_loss.map_or(loss, |mean| 0.85 * mean + 0.15 * loss);
        self.mean_loss = Some(mean_loss);
        // Several targets are more evidence than one, though not independent.
        let unit = (outputs as f64).sqrt() / mean_loss.max(1e-12);
        let factors: Vec<_> = (0..size).map(|row| unit * weights[row] * variances[row]).collect();
        let by_targets = &inverse * algebra::scale_rows(residuals.as_ref(), &factors);
        let by_diagonal: Vec<_> = (0..size).map(|row| 2.0 * factors[row] * squares[row]).collect();
        let scaled_inverse = algebra::scale_columns(inverse.as_ref(), &by_diagonal);

        // Twice the gradient with respect to the kernel matrix, in the lower triangle.
        let mut by_kernel = scratch.matrix();
        let (lower, full) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
        for (left, right, accumulate, sign) in [
            (&scaled_inverse, &inverse, Accum::Replace, 1.0),
            (&by_targets, &solved, Accum::Add, -1.0),
            (&solved, &by_targets, Accum::Add, -1.0),
        ] {
            triangular::matmul(
                by_kernel.as_mut(),
                lower,
                accumulate,
                left,
                full,
                right.transpose(),
                full,
                sign,
                Par::Seq,
            );
        }
        let by_penalty = (0..size).map(|row| by_kernel[(row, row)] / weights[row]).sum::<f64>();
        Some((points.gradient(covariance, [&distances, &kernel], scratch), by_penalty / 2.0))
    }
}

#[cfg(test)]
pub mod tests {
    use super::{Descent, Geometry, Trainable};
    use crate::dataset::{Batch, Dataset};
    use crate::features::{Response, Sample};
    use crate::numeric::Random;
    use crate::rows::Rows;
    use crate::settings::{Attribute, Class, Settings};
    use crate::training::{Examples, NEVER, Training};

    /// Hands over 30 weighted rows with a numeric class, and then with three labels.
    pub fn with_samples(check: impl Fn(&Sample)) {
        for labels in [0, 3] {
            let mut random = Random::new(1);
            let mut row = |_| {
                let [a, b, noise] = [(); 3].map(|()| random.share());
                let class = 2.0 * a * a + noise;
                [a, b, random.below(3) as f64, if labels == 0 { class } else { class.floor() }]
            };
            let values = Vec::from_iter((0..30).flat_map(&mut row));
            let weights = &Vec::from_iter((0..30).map(|row| f64::from(1 + row % 3)));
            let attributes = vec![
                Attribute::Numeric,
                Attribute::Numeric,
                Attribute::Nominal(3),
                Attribute::Ignored,
            ];
            let class = Some(Class { attribute: 3, labels });
            let mut dataset =
                Dataset::new(Settings { class, ..Settings::new(attributes) }).unwrap();
            dataset
                .add(Batch { rows: Rows::flat(4, &values).unwrap(), weights, groups: &[] })
                .unwrap();
            let (examples, all) = (Examples::of(&dataset).unwrap(), Vec::from_iter(0..30));
            let training = Training::new(&dataset, &examples, &NEVER);
            check(&Sample::new(training, &all, Response::choices(training)[0], 1).unwrap());
        }
    }

    /// Compares the gradient of a map's parameters, and of the penalty, with finite differences.
    pub fn check_gradient(sample: &Sample, geometry: Geometry, map: &mut impl Trainable) {
        let (rows, mut random) = (Vec::from_iter(0..sample.len()), Random::new(2));
        let start =
            Vec::from_iter((0..=map.parameters().len()).map(|_| 0.1 + 0.2 * random.share()));
        let last = start.len() - 1;
        let mut evaluate = |parameters: &[f64]| {
            map.set(parameters);
            let mut descent = Descent::new(sample, sample.targets.as_ref(), geometry);
            let (by_point, by_penalty) =
                descent.slopes(map.points(&rows), &rows, parameters[last]).unwrap();
            let mut gradient = vec![0.0; last + 1];
            map.add_gradient(&rows, by_point.as_ref(), &mut gradient);
            gradient[last] = by_penalty;
            // The first batch's gradient is that of the log likelihood of its own loss.
            let evidence = rows.len() as f64 * (sample.targets.ncols() as f64).sqrt();
            (evidence / 2.0 * descent.mean_loss.unwrap().ln(), gradient)
        };
        let gradient = evaluate(&start).1;
        assert!(gradient.iter().any(|slope| slope.abs() > 0.1));
        for (number, slope) in gradient.into_iter().enumerate() {
            let [below, above] = [-1e-3, 1e-3].map(|step| {
                let mut moved = start.clone();
                moved[number] += step;
                evaluate(&moved).0
            });
            let measured = (above - below) / 2e-3;
            assert!(
                (measured - slope).abs() < 1e-3 * (1.0 + slope.abs()),
                "parameter {number}: {measured}, not {slope}"
            );
        }
    }
}
