//! Chooses the terms of an additive model: the columns that matter, where each of them bends, and
//! which two of them act together.
//!
//! A bend is a number that is clipped at one of its quantiles. Terms join one at a time, the most
//! telling first, for as long as chance cannot explain what they add.

use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, Par};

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
    let values = |number: usize| sample.values.col_as_slice(number);
    // Each with the one or two columns of the sample that it is made from.
    let mut candidates =
        Vec::from_iter(columns.iter().cloned().zip(0..).map(|(it, number)| (it, [number; 2])));
    for (number, column) in columns.iter().enumerate().filter(|it| it.1.is_number()).take(MOST_BENT)
    {
        let ascending = sorted(values(number).iter().copied());
        candidates.extend(bends(column, &ascending).into_iter().map(|it| (it, [number; 2])));
    }
    let crossed = &columns[..columns.len().min(MOST_CROSSED)];
    for (number, first) in crossed.iter().enumerate() {
        let others = crossed[..number]
            .iter()
            .zip(0..)
            .filter(|it| it.0.attribute != first.attribute || !it.0.is_label());
        for (second, other) in others {
            let source = Source::Product(Box::new([first.clone(), second.clone()]));
            candidates.push((Column { source, ..*first }, [number, other]));
        }
    }
    let factor = |(column, number): (&Column, usize)| {
        Vec::from_iter(values(number).iter().map(|&it| column.as_factor(it)))
    };
    let factors = Vec::from_iter(crossed.iter().zip(0..).map(factor));
    let mut terms = Mat::zeros(sample.len(), candidates.len());
    for (term, (column, [first, second])) in candidates.iter().enumerate() {
        let cells = terms.col_as_slice_mut(term);
        cells.copy_from_slice(values(*first));
        match column.source {
            Source::Number { low, high, .. } => cells
                .iter_mut()
                .for_each(|it| *it = column.code(it.max(low).min(high), Coding::Standard)),
            Source::Product(_) => {
                let pairs = factors[*first].iter().zip(&factors[*second]);
                cells.iter_mut().zip(pairs).for_each(|(it, (a, b))| *it = a * b);
            }
            _ => cells.iter_mut().for_each(|it| *it = column.code(*it, Coding::Standard)),
        }
    }
    let chosen = forward_selection(sample, terms).into_iter();
    sample.with_columns(chosen.map(|at| candidates[at].0.clone()).collect())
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
fn forward_selection(sample: &Sample, mut terms: Mat<f64>) -> Vec<usize> {
    let roots = Vec::from_iter(sample.weights.iter().map(|it| it.sqrt()));
    algebra::centre(&mut terms, &sample.weights);
    for term in 0..terms.ncols() {
        terms.col_as_slice_mut(term).iter_mut().zip(&roots).for_each(|(it, root)| *it *= root);
    }
    let mut gram = algebra::gram(terms.as_ref());
    let mut overlaps = terms.transpose() * algebra::scale_rows(sample.targets.as_ref(), &roots);
    let lengths = Vec::from_iter(gram.diagonal().column_vector().iter().copied());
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
    while chosen.len() < MOST_TERMS.min(terms.ncols()).min(sample.len() / 10) {
        // Rounded, so that of two equivalent terms every processor takes the first.
        let gain = |at: usize| {
            f64::from(
                (overlaps.row(at).squared_norm_l2()
                    / (gram[(at, at)] + 1e-4 * lengths[at] + 1e-12 * total)) as f32,
            )
        };
        let gains = Vec::from_iter((0..gram.nrows()).map(gain));
        let best = argmax(&gains);
        if gains[best] <= (least * unexplained / rows.max(1.0)).max(1e-9 * total) {
            break;
        }
        let along = gram.col(best) / gram[(best, best)];
        unexplained -= gains[best];
        overlaps -= &along * overlaps.row(best).to_owned();
        let row = gram.row(best).to_owned();
        matmul(&mut gram, Accum::Add, along.as_mat(), row.as_mat(), -1.0, Par::Seq);
        chosen.push(best);
    }
    chosen
}
