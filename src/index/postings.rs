//! The index of sparse rows: for each attribute, the rows that store it.
//!
//! A sum is the query's distance from zero, plus the row's, plus a correction for each attribute
//! that both store. Adding up in that order is quick but rounds differently, so it only makes a
//! short list, which is then measured.

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

use crate::error::Result;
use crate::memory;
use crate::nearest::{Nearest, Neighbour};
use crate::scaled::{Change, Column, Probe, ScaledRows, Term};

/// Covers the rounding of `MAX_ATTRIBUTES` additions, relative to the size of their terms.
const TOLERANCE: f64 = 1e-8;

#[derive(Clone, Copy, Default)]
struct FromZero {
    sum: f64,
    /// The error that rescaling has added to `sum`.
    drift: f64,
}

pub struct Postings {
    lists: Vec<Vec<(u32, f64)>>,
    from_zero: Vec<FromZero>,
}

impl Postings {
    pub fn new(scaled: &ScaledRows) -> Result<Self> {
        let lists = memory::filled(Vec::new(), scaled.scale.columns.len())?;
        let mut postings = Self { lists, from_zero: Vec::new() };
        postings.follow(scaled, &[])?;
        Ok(postings)
    }

    /// Catches up with added rows and wider ranges.
    pub fn follow(&mut self, scaled: &ScaledRows, changes: &[Change]) -> Result<()> {
        dispatch!(scaled.level, simd => follow(simd, self, scaled, changes))
    }

    pub fn nearest(&self, scaled: &ScaledRows, probe: &Probe, k: usize) -> Result<Vec<Neighbour>> {
        let rows = dispatch!(scaled.level, simd => short_list(simd, self, scaled, probe, k))?;
        let mut nearest = Nearest::new(k, probe.exclusion);
        scaled.measure(probe, rows.iter().copied(), &mut nearest)?;
        Ok(nearest.finish())
    }
}

/// The term between a query's value and a row's, both unscaled.
#[inline(always)]
fn between<S: Simd>(simd: S, scaled: &ScaledRows, column: &Column, query: f64, value: f64) -> f64 {
    match Term::new(&scaled.scale, 0, column, query) {
        Some(term) => term.of(simd, scaled.distance, column.scaled(value)),
        None => 0.0,
    }
}

#[simd]
fn follow<S: Simd>(
    simd: S,
    index: &mut Postings,
    scaled: &ScaledRows,
    changes: &[Change],
) -> Result<()> {
    let columns = &scaled.scale.columns;
    for (attribute, before) in changes {
        for &(row, value) in &index.lists[*attribute] {
            let row = &mut index.from_zero[row as usize];
            let old = between(simd, scaled, before, 0.0, value);
            let new = between(simd, scaled, &columns[*attribute], 0.0, value);
            row.drift += TOLERANCE * (row.sum.abs() + new);
            row.sum += new - old;
        }
    }
    for row in index.from_zero.len()..scaled.rows().len() {
        let mut sum = 0.0;
        for (attribute, value) in scaled.rows().row(row).entries() {
            memory::push(&mut index.lists[attribute], (row as u32, value))?;
            sum += between(simd, scaled, &columns[attribute], 0.0, value);
        }
        memory::push(&mut index.from_zero, FromZero { sum, drift: 0.0 })?;
    }
    Ok(())
}

#[simd]
fn short_list<S: Simd>(
    simd: S,
    index: &Postings,
    scaled: &ScaledRows,
    probe: &Probe,
    k: usize,
) -> Result<Vec<u32>> {
    let mut estimates = memory::collect(index.from_zero.iter().map(|row| row.sum))?;
    let mut query_sum = 0.0;
    for (attribute, query) in probe.row.entries() {
        let column = &scaled.scale.columns[attribute];
        let alone = between(simd, scaled, column, query, 0.0);
        query_sum += alone;
        for &(row, value) in &index.lists[attribute] {
            let apart = alone + between(simd, scaled, column, 0.0, value);
            estimates[row as usize] += between(simd, scaled, column, query, value) - apart;
        }
    }
    let mut surely_within = Nearest::new(k, probe.exclusion);
    let mut rows = Vec::new();
    for (row, (estimate, own)) in (0..).zip(estimates.iter().zip(&index.from_zero)) {
        let error = TOLERANCE * (query_sum + own.sum.abs() + estimate.abs()) + own.drift + 1e-300;
        // After an overflow these are NaN. The row is then kept, and does not tighten the bound.
        let (least, most) = (query_sum + estimate - error, query_sum + estimate + error);
        if least > surely_within.bound() {
            continue;
        }
        memory::push(&mut rows, (row, least))?;
        if least > 0.0 || !probe.exclusion.identical {
            surely_within.offer(Neighbour { row, sum: most })?;
        }
    }
    surely_within.trim();
    rows.retain(|&(_, least)| least <= surely_within.bound() || least.is_nan());
    memory::collect(rows.into_iter().map(|(row, _)| row))
}
