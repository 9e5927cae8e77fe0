//! Exact distances from queries to chosen rows, or to all of them.

use std::ops::Range;

use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::term::{self, Term, Values};
use super::{Column, Probe, ScaledRows};
use crate::error::Result;
use crate::isa::prefetch;
use crate::memory;
use crate::nearest::{Nearest, Neighbour};
use crate::rows::Row;

const LANES: usize = 8;
const VECTORS: usize = 4;
/// The rows that are measured together.
pub const BLOCK: usize = LANES * VECTORS;
/// Attributes are measured in bands of about this many, whose values stay in the fastest cache.
const BAND: usize = 64;

/// The sums for one block of rows. A short last block repeats its last row.
pub type Sums<S> = [f64x8<S>; VECTORS];

/// Receives the sums of several queries, a block of rows at a time and in row order.
pub trait Sweep {
    /// Whether the query needs this block at all.
    #[inline(always)]
    fn wants(&self, _query: usize, _block: usize) -> bool {
        true
    }

    /// Implementations are `#[inline(always)]`, so that they compile for the instructions of `S`.
    fn take<S: Simd>(&mut self, simd: S, query: usize, block: usize, sums: Sums<S>) -> Result<()>;
}

/// One number for each row of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Stripe([[f64; LANES]; VECTORS]);

impl Stripe {
    const ZERO: Self = Self([[0.0; LANES]; VECTORS]);

    #[inline(always)]
    pub fn store<S: Simd>([a, b, c, d]: Sums<S>) -> Self {
        Self([a.to_array(), b.to_array(), c.to_array(), d.to_array()])
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Sums<S> {
        let [a, b, c, d] = self.0;
        [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)]
    }
}

/// A block's rows, scaled, with one stripe for each attribute of a band.
struct Tile<'a> {
    first: usize,
    stripes: &'a [Stripe],
}

impl<S: Simd> Values<S, f64x8<S>, VECTORS> for Tile<'_> {
    #[inline(always)]
    fn of(&self, simd: S, attribute: usize) -> Sums<S> {
        self.stripes[attribute - self.first].load(simd)
    }
}

/// Some attributes of eight dense rows, scaled as they are read.
struct Gathered<'a> {
    columns: &'a [Column],
    normalize: bool,
    rows: [&'a [f64]; LANES],
}

impl<'a> Gathered<'a> {
    #[inline(always)]
    fn new(
        scaled: &'a ScaledRows,
        attributes: Range<usize>,
        row_of: impl Fn(usize) -> usize,
    ) -> Self {
        let (columns, table) = (&scaled.scale.columns[attributes.clone()], scaled.rows());
        let mut rows: [&[f64]; LANES] = [&[]; LANES];
        for (lane, row) in rows.iter_mut().enumerate() {
            *row = &table.values[row_of(lane) * table.width + attributes.start..][..columns.len()];
        }
        Self { columns, normalize: scaled.scale.normalize, rows }
    }

    /// [`Column::scaled`], for eight values.
    #[inline(always)]
    fn scaled<S: Simd>(&self, column: &Column, values: f64x8<S>) -> f64x8<S> {
        if self.normalize { (values - column.origin) / column.width } else { values }
    }
}

impl<S: Simd> Values<S, f64x8<S>, 1> for Gathered<'_> {
    #[inline(always)]
    fn of(&self, simd: S, attribute: usize) -> [f64x8<S>; 1] {
        let mut values = [0.0; LANES];
        for (value, row) in values.iter_mut().zip(self.rows) {
            *value = row[attribute];
        }
        [self.scaled(&self.columns[attribute], f64x8::load_array(simd, values))]
    }
}

/// Turns eight values of each of eight rows into the eight rows' values of each attribute.
#[inline(always)]
fn transposed<S: Simd>(mut square: [f64x8<S>; LANES]) -> [f64x8<S>; LANES] {
    for _ in 0..LANES.ilog2() {
        let before = square;
        for (pair, halves) in square.as_chunks_mut().0.iter_mut().enumerate() {
            *halves = before[pair].interleave(before[pair + LANES / 2]).into();
        }
    }
    square
}

impl ScaledRows {
    /// Offers the given rows to `nearest`.
    pub fn measure(
        &self,
        probe: &Probe,
        rows: impl Iterator<Item = u32> + Clone,
        nearest: &mut Nearest,
    ) -> Result<()> {
        dispatch!(self.level, simd => measure(simd, self, probe, rows, nearest))
    }

    /// Measures all rows. Each block is scaled once and stays in cache for all the queries.
    pub fn sweep(&self, probes: &[Probe], sink: &mut impl Sweep) -> Result<()> {
        dispatch!(self.level, simd => match self.rows().sparse {
            Some(_) => sweep_sparse(simd, self, probes, sink),
            None => sweep_dense(simd, self, probes, sink),
        })
    }
}

#[simd]
fn measure<S: Simd>(
    simd: S,
    scaled: &ScaledRows,
    probe: &Probe,
    mut rows: impl Iterator<Item = u32> + Clone,
    nearest: &mut Nearest,
) -> Result<()> {
    let table = scaled.rows();
    for row in rows.clone().take(BLOCK) {
        prefetch(simd, table.row(row as usize).values);
    }
    while let Some(first) = rows.next() {
        // A short last group repeats its first row.
        let mut lanes = [first; LANES];
        let others = lanes[1..].iter_mut().zip(&mut rows).map(|(lane, row)| *lane = row).count();
        let group = &lanes[..=others];
        let mut sums = [f64x8::splat(simd, 0.0)];
        if table.sparse.is_some() {
            for (lane, &row) in group.iter().enumerate() {
                sums[0][lane] = sparse_sum(simd, scaled, probe, table.row(row as usize));
            }
        } else {
            let rows = Gathered::new(scaled, 0..table.width, |lane| lanes[lane] as usize);
            sums = term::sum(simd, scaled.distance, &probe.terms, &rows, sums);
        }
        for (&row, sum) in group.iter().zip(sums[0].to_array()) {
            nearest.offer(Neighbour { row, sum })?;
        }
    }
    Ok(())
}

#[simd]
fn sweep_sparse<S: Simd>(
    simd: S,
    scaled: &ScaledRows,
    probes: &[Probe],
    sink: &mut impl Sweep,
) -> Result<()> {
    for block in 0..scaled.rows().len().div_ceil(BLOCK) {
        for (query, probe) in probes.iter().enumerate() {
            if sink.wants(query, block) {
                sink.take(simd, query, block, sparse_block(simd, scaled, probe, block).load(simd))?;
            }
        }
    }
    Ok(())
}

#[simd]
fn sweep_dense<S: Simd>(
    simd: S,
    scaled: &ScaledRows,
    probes: &[Probe],
    sink: &mut impl Sweep,
) -> Result<()> {
    let table = scaled.rows();
    let width = table.width;
    let band = if width <= BAND * 3 / 2 { width } else { BAND };
    let band_from = |first: usize| first..width.min(first + band);
    let mut terms = memory::with_capacity(width.div_ceil(band) * probes.len())?;
    for first in (0..width).step_by(band) {
        terms.extend(probes.iter().map(|probe| term::among(&probe.terms, band_from(first))));
    }
    let mut stripes = memory::filled(Stripe::ZERO, probes.len() + band)?;
    let (sums, tile) = stripes.split_at_mut(probes.len());
    let [row_share, value_share] =
        [BLOCK, BLOCK * width].map(|all| all.div_ceil(probes.len().max(1)));
    for block in 0..table.len().div_ceil(BLOCK) {
        let (mut first, mut terms) = (0, terms.iter());
        while first < width {
            let is_last = first + band >= width;
            let (next, ahead) = if is_last { (block + 1, 0) } else { (block, first + band) };
            let mut loaded = false;
            for ((query, sums), terms) in sums.iter_mut().enumerate().zip(&mut terms) {
                if !sink.wants(query, block) {
                    continue;
                }
                if !std::mem::replace(&mut loaded, true) {
                    load_tile(simd, scaled, (block, band_from(first)), tile);
                }
                // Each query fetches its share of the next tile while it computes.
                if band >= width {
                    let start = next * BLOCK * width + query * value_share;
                    prefetch(
                        simd,
                        table.values.get(start..start + value_share).unwrap_or_default(),
                    );
                } else {
                    for row in (next * BLOCK..table.len())
                        .take(BLOCK)
                        .skip(query * row_share)
                        .take(row_share)
                    {
                        prefetch(simd, &table.values[row * width..][band_from(ahead)]);
                    }
                }
                add_tile(simd, scaled, terms, &Tile { first, stripes: tile }, sums);
                if is_last {
                    sink.take(simd, query, block, sums.load(simd))?;
                }
            }
            first += band;
        }
    }
    Ok(())
}

#[simd]
fn load_tile<S: Simd>(
    simd: S,
    scaled: &ScaledRows,
    (block, band): (usize, Range<usize>),
    tile: &mut [Stripe],
) {
    let (last, tile) = (scaled.rows().len() - 1, &mut tile[..band.len()]);
    for vector in 0..VECTORS {
        let row_of = |lane: usize| (block * BLOCK + vector * LANES + lane).min(last);
        let rows = Gathered::new(scaled, band.clone(), row_of);
        let (groups, rest) = tile.as_chunks_mut::<LANES>();
        let columns = rows.columns.as_chunks::<LANES>().0;
        for (group, (stripes, columns)) in groups.iter_mut().zip(columns).enumerate() {
            let mut square = [f64x8::splat(simd, 0.0); LANES];
            for (values, row) in square.iter_mut().zip(rows.rows) {
                *values = f64x8::load_array(simd, row.as_chunks().0[group]);
            }
            for ((stripe, column), values) in
                stripes.iter_mut().zip(columns).zip(transposed(square))
            {
                stripe.0[vector] = rows.scaled(column, values).to_array();
            }
        }
        for (attribute, stripe) in (groups.len() * LANES..).zip(rest) {
            stripe.0[vector] = rows.of(simd, attribute)[0].to_array();
        }
    }
}

/// Kept out of line, because the sink's function calls would force the sums onto the stack.
#[simd]
#[inline(never)]
fn add_tile<S: Simd>(simd: S, scaled: &ScaledRows, terms: &[Term], tile: &Tile, sums: &mut Stripe) {
    let start = if tile.first > 0 { sums.load(simd) } else { Stripe::ZERO.load(simd) };
    *sums = Stripe::store(term::sum(simd, scaled.distance, terms, tile, start));
}

#[simd]
fn sparse_block<S: Simd>(simd: S, scaled: &ScaledRows, probe: &Probe, block: usize) -> Stripe {
    let table = scaled.rows();
    let mut sums = Stripe::ZERO;
    for (lane, sum) in sums.0.as_flattened_mut().iter_mut().enumerate() {
        let row = table.row((block * BLOCK + lane).min(table.len() - 1));
        *sum = sparse_sum(simd, scaled, probe, row);
    }
    sums
}

/// Walks the attributes that either side stores. Where both are 0 the term is 0, so the sum is
/// the dense one to the bit.
#[inline(always)]
fn sparse_sum<S: Simd>(simd: S, scaled: &ScaledRows, probe: &Probe, row: Row) -> f64 {
    let (mut ours, mut theirs) = (probe.row.entries().peekable(), row.entries().peekable());
    let mut sum = 0.0;
    loop {
        let attribute = match (ours.peek(), theirs.peek()) {
            (Some(a), Some(b)) => a.0.min(b.0),
            (Some(only), None) | (None, Some(only)) => only.0,
            (None, None) => return sum,
        };
        let here = |entry: &(usize, f64)| entry.0 == attribute;
        let query = ours.next_if(here).map_or(0.0, |entry| entry.1);
        let value = theirs.next_if(here).map_or(0.0, |entry| entry.1);
        if let Some(term) = scaled.term(attribute, query) {
            sum += term.of(simd, scaled.distance, scaled.scale.columns[attribute].scaled(value));
        }
    }
}

/// Visits those rows of a block whose sum is at most `bound`. `rows` counts all blocks' rows.
#[inline(always)]
pub fn for_each_within<S: Simd>(
    sums: Sums<S>,
    block: usize,
    rows: usize,
    bound: f64,
    mut visit: impl FnMut(Neighbour) -> Result<()>,
) -> Result<()> {
    let (stored, [a, b, c, d]) = (Stripe::store(sums), sums);
    let mut within = a.simd_le(bound).to_bitmask()
        | b.simd_le(bound).to_bitmask() << LANES
        | c.simd_le(bound).to_bitmask() << (2 * LANES)
        | d.simd_le(bound).to_bitmask() << (3 * LANES);
    within &= (1 << (rows - block * BLOCK).min(BLOCK)) - 1;
    while within != 0 {
        let place = within.trailing_zeros() as usize % BLOCK;
        within &= within - 1;
        let row = (block * BLOCK + place) as u32;
        visit(Neighbour { row, sum: stored.0.as_flattened()[place] })?;
    }
    Ok(())
}
