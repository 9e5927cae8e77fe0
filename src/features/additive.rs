//! Chooses the terms of an additive model: the columns that matter, where each of them bends, and
//! which two of them act together.
//!
//! A bend is a number that is clipped at one of its quantiles. Terms join one at a time, the most
//! telling first, for as long as chance cannot explain what they add.

use faer::Mat;

use super::{Coding, Column, Sample, Source};
use crate::numeric::{algebra, argmax, dot, quantile, range, sorted};

const MOST_COLUMNS: usize = 100;
const MOST_BENT: usize = 30;
const MOST_CROSSED: usize = 16;
const KNOTS: [f64; 7] = [0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95];
const MOST_TERMS: usize = 60;
/// The squared t-statistic that a term must reach.
const LEAST_GAIN: f64 = 7.0;

/// The sample with the chosen terms as its columns.
pub fn terms_of<'a>(sample: &Sample<'a>) -> Sample<'a> {
    let held = |(number, column)| within_range(column, sample.values.col_as_slice(number));
    let columns: Vec<_> = sample.columns.iter().enumerate().take(MOST_COLUMNS).map(held).collect();
    let mut candidates = columns.clone();
    for (number, column) in columns.iter().enumerate().filter(|it| it.1.is_number()).take(MOST_BENT)
    {
        candidates
            .extend(bends(column, &sorted(sample.values.col_as_slice(number).iter().copied())));
    }
    let crossed = &columns[..columns.len().min(MOST_CROSSED)];
    for (number, first) in crossed.iter().enumerate() {
        let product = |second: &Column| Column {
            source: Source::Product(Box::new([first.clone(), second.clone()])),
            ..*first
        };
        candidates.extend(
            crossed[..number]
                .iter()
                .filter(|it| it.attribute != first.attribute || !it.is_label())
                .map(product),
        );
    }
    let all = sample.with_columns(candidates);
    sample.with_columns(
        forward_selection(&all).into_iter().map(|at| all.columns[at].clone()).collect(),
    )
}

/// A slope that is fitted to the last few rows must not run on beyond them.
fn within_range(column: &Column, values: &[f64]) -> Column {
    let mut column = column.clone();
    if let Source::Number { low, high, .. } = &mut column.source {
        (*low, *high) = range(values.iter().copied());
    }
    column
}

fn bends(column: &Column, ascending: &[f64]) -> Vec<Column> {
    let Source::Number { low, median, high } = column.source else { return Vec::new() };
    let mut knots = KNOTS.map(|share| quantile(ascending, share)).to_vec();
    knots.dedup();
    knots.retain(|&knot| ascending[0] < knot && knot < ascending[ascending.len() - 1]);
    // Each keeps the shorter side, so that it changes the fit only there.
    let bend = |knot: f64| {
        let (low, high) = if knot < median { (low, knot) } else { (knot, high) };
        Column {
            source: Source::Number { low, median: median.max(low).min(high), high },
            ..column.clone()
        }
    };
    knots.into_iter().map(bend).collect()
}

/// Each chosen column is projected out of the others and of the targets, in their Gram matrices.
fn forward_selection(sample: &Sample) -> Vec<usize> {
    let code = |row, at: usize| sample.columns[at].code(sample.values[(row, at)], Coding::Standard);
    let mut values = Mat::from_fn(sample.len(), sample.columns.len(), code);
    algebra::centre(&mut values, &sample.weights);
    let weighted = algebra::scale_rows(values.as_ref(), &sample.weights);
    let (mut gram, mut overlaps) =
        (weighted.transpose() * &values, weighted.transpose() * &sample.targets);
    let (total, targets) = (sample.weights.iter().sum::<f64>(), sample.targets.ncols() as f64);
    let squares = Vec::from_iter(sample.targets.row_iter().map(|row| row.squared_norm_l2()));
    let mut unexplained = dot(&squares, &sample.weights);
    // By chance, a term explains one independent row's share of the variance. Heavy rows with a
    // rare class make that share larger, as do clusters. With several targets it varies less.
    let of_cluster = |rows: &Vec<usize>| {
        let sum = |target: usize| {
            rows.iter().map(|&row| sample.weights[row] * sample.targets[(row, target)]).sum::<f64>()
        };
        (0..sample.targets.ncols()).map(|target| sum(target).powi(2)).sum::<f64>()
    };
    let heavy: f64 = sample.clusters().iter().map(of_cluster).sum();
    let rows = total * unexplained / heavy.max(f64::MIN_POSITIVE);
    let least = 1.0 + (LEAST_GAIN - 1.0) / targets.sqrt();
    let mut chosen = Vec::new();
    while chosen.len() < MOST_TERMS.min(sample.columns.len()).min(sample.len() / 10) {
        // Rounded, so that of two equivalent terms every processor takes the first.
        let gain = |at: usize| {
            f64::from((overlaps.row(at).squared_norm_l2() / (gram[(at, at)] + 1e-4 * total)) as f32)
        };
        let gains = Vec::from_iter((0..gram.nrows()).map(gain));
        let best = argmax(&gains);
        if gains[best] <= (least * unexplained / rows.max(1.0)).max(1e-9 * total) {
            break;
        }
        let along = gram.col(best) / gram[(best, best)];
        unexplained -= gains[best];
        overlaps -= &along * overlaps.row(best).to_owned();
        gram -= &along * gram.row(best).to_owned();
        chosen.push(best);
    }
    chosen
}
