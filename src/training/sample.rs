//! The examples that a space or a trend is fitted to, as matrices.

use std::collections::BTreeMap;

use faer::Mat;

use super::{Coding, Column, Response, Training, columns};
use crate::Result;
use crate::numeric::{Random, algebra};

/// With more labels than this, each label gets a random code of this length as its target.
pub const MOST_TARGETS: usize = 32;
/// The most rows in a sample, and the fewest that it is reduced to on wide data.
const ROWS: (usize, usize) = (6000, 1500);
const MOST_VALUES: usize = 1_500_000;

pub struct Sample<'a> {
    pub training: Training<'a>,
    /// Every example that a fit may see, in random order. The matrices hold the first of them.
    pub visible: &'a [u32],
    pub response: Response,
    /// The class as centred numbers, one row for each example.
    pub targets: Mat<f64>,
    pub weights: Vec<f64>,
    /// The most relevant first.
    pub columns: Vec<Column>,
    /// What each column reads from each example.
    pub values: Mat<f64>,
    pub seed: i64,
}

impl<'a> Sample<'a> {
    pub fn new(
        training: Training<'a>,
        visible: &'a [u32],
        response: Response,
        seed: i64,
    ) -> Result<Self> {
        let width = training.dataset.rows().width.min(columns::MOST_COLUMNS);
        let examples = &visible[..visible.len().min((MOST_VALUES / width).clamp(ROWS.1, ROWS.0))];
        let weights: Vec<_> = examples.iter().map(|&it| training.weight(it)).collect();
        let targets = targets(training, examples, &weights, response);
        let (columns, values) = (Vec::new(), Mat::new());
        let mut sample =
            Self { training, visible, response, targets, weights, columns, values, seed };
        sample.columns = columns::choose(&sample)?;
        sample.values = Mat::zeros(examples.len(), sample.columns.len());
        for (place, &example) in examples.iter().enumerate() {
            let query = training.query(example);
            for (number, column) in sample.columns.iter().enumerate() {
                sample.values[(place, number)] = column.read(query);
            }
        }
        for (number, column) in sample.columns.iter_mut().enumerate() {
            column.standardise(sample.values.col_as_slice(number), &sample.weights);
        }
        Ok(sample)
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }

    /// The first columns that are plain numbers or labels, and their coded values in the first rows.
    pub fn unsupervised(
        &self,
        coding: Coding,
        rows: usize,
        columns: usize,
    ) -> (Vec<Column>, Mat<f64>) {
        let plain = |&at: &usize| self.columns[at].is_number() || self.columns[at].is_label();
        let kept: Vec<_> = (0..self.columns.len()).filter(plain).take(columns).collect();
        let code =
            |row, at: usize| self.columns[kept[at]].code(self.values[(row, kept[at])], coding);
        (
            kept.iter().map(|&at| self.columns[at].clone()).collect(),
            Mat::from_fn(rows.min(self.len()), kept.len(), code),
        )
    }

    /// The places in the matrices of each group's rows.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let mut groups = BTreeMap::<u32, Vec<usize>>::new();
        for (place, &example) in self.examples().iter().enumerate() {
            groups.entry(self.training.group_of(example)).or_default().push(place);
        }
        groups.into_values().collect()
    }

    /// The examples in the matrices.
    pub fn examples(&self) -> &'a [u32] {
        &self.visible[..self.len()]
    }

    /// The share of rows that lack the commonest label. `None` for a numeric class.
    pub fn minority(&self) -> Option<f64> {
        let mut counts = vec![0; self.training.class.labels];
        if !counts.is_empty() {
            self.examples().iter().for_each(|&it| counts[self.training.class_of(it) as usize] += 1);
        }
        counts.into_iter().max().map(|most| 1.0 - f64::from(most) / self.len() as f64)
    }
}

/// The class of some examples as centred numbers.
pub fn targets(
    training: Training,
    examples: &[u32],
    weights: &[f64],
    response: Response,
) -> Mat<f64> {
    let width = match training.class.labels {
        0..=2 => 1,
        labels => labels.min(MOST_TARGETS),
    };
    let mut targets = Mat::zeros(examples.len(), width);
    for (row, &example) in examples.iter().enumerate() {
        let class = training.class_of(example);
        match training.class.labels {
            0..=2 => targets[(row, 0)] = response.of(class),
            3..=MOST_TARGETS => targets[(row, class as usize)] = 1.0,
            _ => {
                let mut code = Random::new(class as i64);
                targets.row_mut(row).iter_mut().for_each(|target| *target = code.sign());
            }
        }
    }
    algebra::centre(&mut targets, weights);
    targets
}
