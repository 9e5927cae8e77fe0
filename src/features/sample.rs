//! The examples that a space or a trend is fitted to, as matrices.

use faer::Mat;

use super::{Coding, Column, Response, columns};
use crate::error::Result;
use crate::numeric::{Random, algebra};
use crate::training::Training;
use crate::validation::{Selection, Thinning};

/// With more labels than this, each label gets a random code of this length as its target.
pub const MOST_TARGETS: usize = 32;
/// The most rows in a sample, and the fewest that it is reduced to on wide data.
const ROWS: (usize, usize) = (6000, 1500);
/// An enlarged sample has this many times the rows.
const ENLARGED: usize = 3;
const MOST_VALUES: usize = 1_500_000;

pub struct Sample<'a> {
    pub training: Training<'a>,
    /// Every example that a fit may see, in random order.
    pub visible: &'a [u32],
    /// Those in the matrices, in random order.
    pub examples: Vec<u32>,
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
    /// A sample with enough of each label, and the columns that suit it.
    pub fn new(
        training: Training<'a>,
        visible: &'a [u32],
        response: Response,
        seed: i64,
    ) -> Result<Self> {
        let selection = Selection::stratified(training, visible, most_rows(training));
        let sample = Self::without_columns(training, visible, selection, response, seed);
        let columns = columns::choose(&sample)?;
        Ok(sample.reading(columns))
    }

    /// The same columns, in a sample that is not stratified, and may be thinned.
    pub fn uniform(&self, thinning: Option<Thinning>) -> Self {
        let Self { training, visible, response, seed, .. } = *self;
        let kept =
            visible.iter().copied().filter(|&it| thinning.is_none_or(|by| by.keeps(training, it)));
        let selection = Selection::uniform(training, kept, most_rows(training));
        Self::without_columns(training, visible, selection, response, seed)
            .reading(self.columns.clone())
    }

    /// The same columns in a larger sample. It is weighted to stand for the thinned rows, without
    /// being limited to them.
    pub fn enlarged(&self, thinning: Option<Thinning>) -> Self {
        let Self { training, visible, response, seed, .. } = *self;
        let mut selection =
            Selection::stratified(training, visible, ENLARGED * most_rows(training));
        for (weight, &example) in selection.weights.iter_mut().zip(&selection.examples) {
            *weight *= Thinning::share_of(thinning, training.label_of(example));
        }
        let mean = selection.weights.iter().sum::<f64>() / selection.weights.len() as f64;
        selection.weights.iter_mut().for_each(|weight| *weight /= mean);
        Self::without_columns(training, visible, selection, response, seed)
            .reading(self.columns.clone())
    }

    /// The same rows with other columns.
    pub fn with_columns(&self, columns: Vec<Column>) -> Self {
        let Self { training, visible, response, seed, .. } = *self;
        let selection =
            Selection { examples: self.examples.clone(), weights: self.weights.clone() };
        Self::without_columns(training, visible, selection, response, seed).reading(columns)
    }

    fn without_columns(
        training: Training<'a>,
        visible: &'a [u32],
        Selection { examples, weights }: Selection,
        response: Response,
        seed: i64,
    ) -> Self {
        let targets = targets(training, &examples, &weights, response);
        let (columns, values) = (Vec::new(), Mat::new());
        Self { training, visible, examples, response, targets, weights, columns, values, seed }
    }

    fn reading(self, mut columns: Vec<Column>) -> Self {
        let mut values = Mat::zeros(self.len(), columns.len());
        for (place, &example) in self.examples.iter().enumerate() {
            let query = self.training.query(example);
            for (number, column) in columns.iter().enumerate() {
                values[(place, number)] = column.read(query);
            }
        }
        for (number, column) in columns.iter_mut().enumerate() {
            column.standardise(values.col_as_slice(number), &self.weights);
        }
        Self { columns, values, ..self }
    }

    pub fn len(&self) -> usize {
        self.examples.len()
    }

    /// The first columns that are plain numbers or labels, and their coded values in the first rows.
    pub fn unsupervised(
        &self,
        coding: Coding,
        rows: usize,
        columns: usize,
    ) -> (Vec<Column>, Mat<f64>) {
        let kept: Vec<_> = (0..self.columns.len())
            .filter(|&at| self.columns[at].is_plain())
            .take(columns)
            .collect();
        let code =
            |row, at: usize| self.columns[kept[at]].code(self.values[(row, kept[at])], coding);
        (
            kept.iter().map(|&at| self.columns[at].clone()).collect(),
            Mat::from_fn(rows.min(self.len()), kept.len(), code),
        )
    }

    /// The places in the matrices of each cluster's rows.
    pub fn clusters(&self) -> Vec<Vec<usize>> {
        let cluster = |place: &usize| self.training.cluster_of(self.examples[*place]);
        let mut places = Vec::from_iter(0..self.len());
        places.sort_by_cached_key(cluster);
        places.chunk_by(|a, b| cluster(a) == cluster(b)).map(<[usize]>::to_vec).collect()
    }

    /// The share of rows that lack the commonest label. `None` for a numeric class.
    pub fn minority(&self) -> Option<f64> {
        let most = self.training.label_counts(self.examples.iter().copied()).into_iter().max()?;
        (self.training.class.labels > 0).then(|| 1.0 - most as f64 / self.len() as f64)
    }
}

fn most_rows(training: Training) -> usize {
    let width = training.dataset.rows().width.min(columns::MOST_COLUMNS);
    (MOST_VALUES / width).clamp(ROWS.1, ROWS.0)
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
