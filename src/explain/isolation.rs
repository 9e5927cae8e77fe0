//! The third sign of an unusual row: no training row is near it, as between two clusters.

use faer::Mat;
use fearless_simd::{Level, dispatch};

use super::novelty::Sign;
use crate::features::{Coding, Column, Sample};
use crate::rows::Row;
use crate::training::Query;

const MOST_ROWS: usize = 1000;
const MOST_COLUMNS: usize = 48;

pub struct Isolation {
    columns: Vec<Column>,
    values: Mat<f32>,
    clusters: Vec<u32>,
    level: Level,
}

impl Isolation {
    pub fn of(sample: &Sample) -> Self {
        let (columns, values) = sample.unsupervised(Coding::Squashed, MOST_ROWS, MOST_COLUMNS);
        let values = Mat::from_fn(values.nrows(), values.ncols(), |row, column| {
            values[(row, column)] as f32
        });
        let clusters = sample.examples[..values.nrows()]
            .iter()
            .map(|&it| sample.training.cluster_of(it))
            .collect();
        Self { columns, values, clusters, level: sample.training.level() }
    }

    /// A training row's `cluster` is left out.
    pub fn sign(&self, row: Row, cluster: Option<u32>) -> Sign {
        let known =
            self.columns.iter().enumerate().filter(|it| !row.value(it.1.attribute).is_nan());
        let own: Vec<_> = known
            .map(|(at, column)| {
                (at, column.code(column.read(Query::new(row)), Coding::Squashed) as f32)
            })
            .collect();
        let mut sums = vec![0.0_f32; self.values.nrows()];
        dispatch!(self.level, _ => for &(at, own) in &own {
            sums.iter_mut().zip(self.values.col_as_slice(at)).for_each(|(sum, value)| *sum += (value - own) * (value - own));
        });
        let others = sums.iter().enumerate().filter(|it| Some(self.clusters[it.0]) != cluster);
        let Some((nearest, &sum)) = others.min_by_key(|it| it.1.to_bits()) else {
            return Sign::default();
        };
        let gap = |&(at, own): &(usize, f32)| (self.values[(nearest, at)] - own).abs();
        let scale = sum.sqrt() / own.iter().map(gap).fold(1e-9, f32::max);
        let parts =
            own.iter().map(|it| (self.columns[it.0].attribute, (gap(it) * scale).into())).collect();
        Sign { strength: sum.sqrt().into(), parts }
    }
}
