//! The examples as release 0.2.0 chose them. It did not save them, but chose them again on loading.

use std::collections::HashMap;

use super::state::FOLDS;
use crate::dataset::Dataset;
use crate::error::Result;
use crate::memory;
use crate::nearest::scatter;
use crate::record::ExamplesRecord;
use crate::rows::Row;

const LEAST_WEIGHT: f64 = 1e-20;
/// Equal rows counted as copies if at most this share of them disagreed on the class, and there
/// were this many distinct rows, or a quarter of all.
const MOST_DISAGREEING: f64 = 0.02;
const FEW_DISTINCT: usize = 100;

/// The examples among the first `count` rows.
pub fn of(dataset: &Dataset, count: usize) -> Result<ExamplesRecord> {
    let (rows, class) = (dataset.rows(), dataset.class()?.attribute);
    let heaviest = (0..count).map(|row| dataset.weight(row)).fold(0.0, f64::max);
    let mut all = memory::with_capacity(count)?;
    for row in
        (0..count).filter(|&row| dataset.weight(row) > 0.0 && !rows.value(row, class).is_nan())
    {
        all.push((row as u32, (dataset.weight(row) / heaviest).max(LEAST_WEIGHT) as f32));
    }

    let row = |at: usize| rows.row(all[at].0 as usize);
    let mut sorted = memory::collect((0..all.len()).map(|at| (fingerprint(row(at), class), at)))?;
    sorted.sort_unstable();
    let (mut copies, mut distinct) = (Vec::new(), 0);
    for alike in sorted.chunk_by(|a, b| a.0 == b.0) {
        let first = alike[0].1;
        for &(_, later) in alike[1..].iter().filter(|it| entries(row(first)).eq(entries(row(it.1))))
        {
            memory::push(&mut copies, (first, later))?;
        }
        distinct += 1;
    }
    let repeats = all.len() - distinct;
    if (repeats - copies.len()) as f64 <= MOST_DISAGREEING * repeats as f64
        && distinct >= FEW_DISTINCT.min(all.len() / 4)
    {
        for (first, later) in copies {
            all[first].1 += std::mem::take(&mut all[later].1);
        }
        all.retain(|example| example.1 > 0.0);
    }

    let mean = all.iter().map(|it| f64::from(it.1)).sum::<f64>() / all.len() as f64;
    let weight_unit = if all.is_empty() { 1.0 } else { heaviest * mean };
    let (rows, weights) =
        all.into_iter().map(|(row, weight)| (row, (f64::from(weight) / mean) as f32)).unzip();
    Ok(ExamplesRecord { rows, weights, weight_unit })
}

/// The fold of each example in a target encoding. A group was numbered by its first row.
pub fn folds(dataset: &Dataset, examples: &[u32]) -> Result<Vec<usize>> {
    let mut firsts = HashMap::new();
    let number = |(row, group): (usize, &f64)| {
        (if group.is_nan() { row } else { *firsts.entry(group.to_bits()).or_insert(row) }) as u32
    };
    let groups = memory::collect(dataset.groups.iter().enumerate().map(number))?;
    let grouped = groups.iter().any(|&group| group != 0);
    memory::collect(examples.iter().enumerate().map(|(example, &row)| {
        let group = if grouped { groups[row as usize] } else { example as u32 };
        ((u64::from(scatter(group)) * FOLDS as u64) >> 32) as usize
    }))
}

fn entries(row: Row) -> impl Iterator<Item = (usize, u64)> {
    let bits = |value: f64| if value.is_nan() { u64::MAX } else { value.to_bits() };
    row.entries().filter(|entry| entry.1 != 0.0).map(move |(at, value)| (at, bits(value)))
}

fn fingerprint(row: Row, class: usize) -> u64 {
    crate::training::twins::fingerprint(entries(row).filter(|entry| entry.0 != class))
}
