//! Fills the gaps that training has not prepared the spaces for, by predictive mean matching.
//!
//! A linear model predicts a row's missing values from its others. The training rows for which it
//! predicts the same then lend their own values. Each such *donor* gives one completed row, and the
//! differences among their answers tell how much the gap costs.

use std::sync::OnceLock;

use faer::{Col, Mat};

use super::{Coding, Column, Sample, label_of};
use crate::numeric::algebra::{self, Cholesky};
use crate::rows::Row;
use crate::training::{Query, Training};

const MOST_DONORS: usize = 1500;
/// A row with gaps costs the square of this.
const MOST_COLUMNS: usize = 640;
/// The completed rows for each gap, and for all together.
const DRAWS: (usize, usize) = (8, 24);
/// Each completed row stands for this many matching donors, as far as they are near.
const MATCHES_PER_DRAW: usize = 5;
/// An attribute needs no filling where this share of the rows has a gap or a label of its own.
const LEAST_UNKNOWN: f64 = 0.005;

#[derive(Default)]
pub struct Imputer {
    /// The attributes that it fills, ascending.
    pub attributes: Vec<usize>,
    pub columns: Vec<Column>,
    /// Rows of the dataset.
    pub donors: Vec<u32>,
    regression: OnceLock<Regression>,
}

/// A normal distribution of the coded columns.
struct Regression {
    values: Mat<f64>,
    means: Vec<f64>,
    precision: Mat<f64>,
    /// The donors' values times the precision.
    gradients: Mat<f64>,
}

impl Imputer {
    pub fn new(attributes: Vec<usize>, columns: Vec<Column>, donors: Vec<u32>) -> Self {
        Self { attributes, columns, donors, regression: OnceLock::new() }
    }

    pub fn fit(sample: &Sample) -> Self {
        let (columns, _) = sample.unsupervised(Coding::Standard, 0, MOST_COLUMNS);
        let mut candidates: Vec<_> =
            columns.iter().map(|it| (it.attribute, it.is_label())).collect();
        candidates.sort_unstable();
        candidates.dedup();
        let is_complete = |&(attribute, nominal): &(usize, bool)| {
            let values = sample.examples.iter().map(|&it| sample.training.row(it).value(attribute));
            let mut labels: Vec<_> = values.clone().filter(|_| nominal).map(label_of).collect();
            labels.sort_unstable();
            let singles = labels.chunk_by(|a, b| a == b).filter(|run| run.len() == 1).count();
            let unknown = values.filter(|it| it.is_nan()).count() + singles.saturating_sub(2);
            unknown as f64 <= LEAST_UNKNOWN * sample.len() as f64
        };
        let attributes = candidates.into_iter().filter(is_complete).map(|it| it.0).collect();
        let donors =
            sample.visible.iter().take(MOST_DONORS).map(|&it| sample.training.examples.get(it).row);
        Self::new(attributes, columns, donors.collect())
    }

    pub fn fills(&self, row: Row, attribute: usize) -> bool {
        row.value(attribute).is_nan() && self.attributes.binary_search(&attribute).is_ok()
    }

    /// The training rows whose values complete a row, one after another. Most rows need none.
    pub fn donors_for(&self, training: Training, row: Row) -> Vec<u32> {
        let gaps = row.entries().filter(|it| it.1.is_nan() && self.fills(row, it.0));
        let gaps: Vec<_> = gaps.map(|it| it.0).collect();
        if gaps.is_empty() {
            return Vec::new();
        }
        let has_values = |donor: &u32| {
            gaps.iter().all(|&it| !training.dataset.rows().value(*donor as usize, it).is_nan())
        };
        let distances = self.distances(training, row).into_iter().zip(self.donors.iter().copied());
        let mut matches: Vec<_> = distances.filter(|it| has_values(&it.1)).collect();
        matches.sort_by(|a, b| a.0.total_cmp(&b.0));
        let draws = (DRAWS.0 * gaps.len()).min(DRAWS.1).min(matches.len());
        matches.truncate((matches.len() / 30).clamp(draws, draws * MATCHES_PER_DRAW));

        // Evenly spaced among the matches, the draws vary less than random ones would.
        let key = |donor: u32| training.dataset.rows().value(donor as usize, gaps[0]);
        matches.sort_by(|a, b| key(a.1).total_cmp(&key(b.1)));
        (0..draws).map(|draw| matches[(2 * draw + 1) * matches.len() / (2 * draws)].1).collect()
    }

    /// For each donor, the squared distance between what its known values and the row's predict.
    fn distances(&self, training: Training, row: Row) -> Vec<f64> {
        let Regression { values, means, precision, gradients } =
            self.regression.get_or_init(|| self.regress(training));
        let own = Col::from_fn(means.len(), |at| self.coded(at, row) - means[at]);
        let unknown: Vec<_> =
            (0..means.len()).filter(|&at| row.value(self.columns[at].attribute).is_nan()).collect();
        let rows = algebra::rows_of(precision.as_ref(), &unknown);
        let (gradient, mut block) = (&rows * &own, algebra::rows_of(rows.transpose(), &unknown));
        // A conditional mean is the value less the block's inverse times the gradient.
        let mut shifts = Mat::from_fn(unknown.len(), values.nrows(), |at, donor| {
            gradients[(donor, unknown[at])] - gradient[at]
        });
        Cholesky::of(block.as_mut()).inspect(|factor| factor.solve(shifts.as_mut()));
        let distance = |donor: usize| {
            let gaps = unknown.iter().zip(shifts.col_as_slice(donor));
            let sum: f64 =
                gaps.map(|(&at, shift)| (values[(donor, at)] - own[at] - shift).powi(2)).sum();
            // Rounded, so that donors that the known values do not tell apart tie on every processor.
            f64::from((sum + 1e-6) as f32)
        };
        (0..values.nrows()).map(distance).collect()
    }

    fn coded(&self, column: usize, row: Row) -> f64 {
        self.columns[column].code(self.columns[column].read(Query::new(row)), Coding::Standard)
    }

    fn regress(&self, training: Training) -> Regression {
        let (rows, width) = (self.donors.len(), self.columns.len());
        let mut values = Mat::from_fn(rows, width, |donor, at| {
            self.coded(at, training.dataset.rows().row(self.donors[donor] as usize))
        });
        let means = algebra::centre(&mut values, &vec![1.0; rows]);
        // With about as many columns as rows, each donor would otherwise predict itself.
        let precision = algebra::precision(values.as_ref(), 0.1 * width as f64);
        Regression { gradients: &values * &precision, values, means, precision }
    }
}
