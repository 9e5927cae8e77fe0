//! Exact distances from queries to chosen rows, or to all of them.

use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::{Column, Probe, Space};
use crate::nearest::Nearest;
use crate::rows::Row;
use crate::{Neighbour, Result, memory};

const LANES: usize = 8;
const VECTORS: usize = 4;
/// The rows that are measured together.
pub const BLOCK: usize = LANES * VECTORS;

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

#[derive(Clone, Copy)]
#[repr(align(64))]
struct ScaledColumn([[f64; LANES]; VECTORS]);

impl Space {
    /// Offers the given rows to `nearest`.
    pub fn measure(&self, probe: &Probe, rows: &[u32], nearest: &mut Nearest) -> Result<()> {
        dispatch!(self.level, simd => measure(simd, self, probe, rows, nearest))
    }

    /// Measures all rows. Each block is scaled once and stays in cache for all the queries.
    pub fn sweep(&self, probes: &[Probe], sink: &mut impl Sweep) -> Result<()> {
        dispatch!(self.level, simd => sweep(simd, self, probes, sink))
    }
}

#[simd]
fn measure<S: Simd>(
    simd: S,
    space: &Space,
    probe: &Probe,
    rows: &[u32],
    nearest: &mut Nearest,
) -> Result<()> {
    let table = space.rows();
    for group in rows.chunks(LANES) {
        let mut sums = [f64x8::splat(simd, 0.0)];
        if table.sparse.is_some() {
            for (lane, &row) in group.iter().enumerate() {
                sums[0][lane] = sparse_sum(simd, space, probe, table.row(row as usize));
            }
        } else {
            let lanes = dense_lanes(space, |lane| group[lane.min(group.len() - 1)] as usize);
            for term in &probe.terms {
                let attribute = term.attribute as usize;
                let values = gather(simd, &lanes, attribute, &space.scale.columns[attribute]);
                term.add(simd, space.distance, [values], &mut sums);
            }
        }
        for (&row, sum) in group.iter().zip(sums[0].to_array()) {
            nearest.offer(Neighbour { row, sum })?;
        }
    }
    Ok(())
}

#[simd]
fn sweep<S: Simd>(simd: S, space: &Space, probes: &[Probe], sink: &mut impl Sweep) -> Result<()> {
    let table = space.rows();
    let count = table.len();
    let dense_width = if table.sparse.is_some() { 0 } else { table.width };
    let mut tile = memory::filled(ScaledColumn([[0.0; LANES]; VECTORS]), dense_width)?;
    for block in 0..count.div_ceil(BLOCK) {
        let mut loaded = false;
        for (query, probe) in probes.iter().enumerate() {
            if !sink.wants(query, block) {
                continue;
            }
            let sums = if table.sparse.is_some() {
                let sums = sparse_block(simd, space, probe, block);
                vectors(simd, &sums)
            } else {
                if !std::mem::replace(&mut loaded, true) {
                    load_block(simd, space, block, &mut tile);
                }
                let mut sums = [f64x8::splat(simd, 0.0); VECTORS];
                for term in &probe.terms {
                    let values = vectors(simd, &tile[term.attribute as usize]);
                    term.add(simd, space.distance, values, &mut sums);
                }
                sums
            };
            sink.take(simd, query, block, sums)?;
        }
    }
    Ok(())
}

#[inline(always)]
fn vectors<S: Simd>(simd: S, column: &ScaledColumn) -> Sums<S> {
    let [a, b, c, d] = column.0;
    [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)]
}

#[simd]
fn load_block<S: Simd>(simd: S, space: &Space, block: usize, tile: &mut [ScaledColumn]) {
    let last = space.rows().len() - 1;
    for vector in 0..VECTORS {
        let lanes = dense_lanes(space, |lane| (block * BLOCK + vector * LANES + lane).min(last));
        for (attribute, (column, scaled)) in space.scale.columns.iter().zip(&mut *tile).enumerate()
        {
            scaled.0[vector] = gather(simd, &lanes, attribute, column).to_array();
        }
    }
}

#[inline(always)]
fn dense_lanes(space: &Space, row_of: impl Fn(usize) -> usize) -> [&[f64]; LANES] {
    let table = space.rows();
    let mut lanes: [&[f64]; LANES] = [&[]; LANES];
    for (lane, row) in lanes.iter_mut().enumerate() {
        *row = &table.values[row_of(lane) * table.width..][..table.width];
    }
    lanes
}

/// [`Column::scaled`] for one attribute of eight rows.
#[inline(always)]
fn gather<S: Simd>(simd: S, rows: &[&[f64]; LANES], attribute: usize, column: &Column) -> f64x8<S> {
    let mut values = [0.0; LANES];
    for (value, row) in values.iter_mut().zip(rows) {
        *value = row[attribute];
    }
    let shifted = f64x8::load_array(simd, values) - column.origin;
    if column.width == 1.0 { shifted } else { shifted / column.width }
}

#[simd]
fn sparse_block<S: Simd>(simd: S, space: &Space, probe: &Probe, block: usize) -> ScaledColumn {
    let table = space.rows();
    let mut sums = ScaledColumn([[0.0; LANES]; VECTORS]);
    for (lane, sum) in sums.0.as_flattened_mut().iter_mut().enumerate() {
        let row = table.row((block * BLOCK + lane).min(table.len() - 1));
        *sum = sparse_sum(simd, space, probe, row);
    }
    sums
}

/// Walks the attributes that either side stores. Where both are 0 the term is 0, so the sum is
/// the dense one to the bit.
#[inline(always)]
fn sparse_sum<S: Simd>(simd: S, space: &Space, probe: &Probe, row: Row) -> f64 {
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
        if let Some(term) = space.term(attribute, query) {
            sum += term.of(simd, space.distance, space.scale.columns[attribute].scaled(value));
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
    let mut within = 0;
    let mut stored = [[0.0; LANES]; VECTORS];
    for (vector, sum) in sums.into_iter().enumerate() {
        within |= sum.simd_le(bound).to_bitmask() << (vector * LANES);
        stored[vector] = sum.to_array();
    }
    within &= (1 << (rows - block * BLOCK).min(BLOCK)) - 1;
    while within != 0 {
        let place = within.trailing_zeros() as usize % BLOCK;
        within &= within - 1;
        let row = (block * BLOCK + place) as u32;
        visit(Neighbour { row, sum: stored.as_flattened()[place] })?;
    }
    Ok(())
}
