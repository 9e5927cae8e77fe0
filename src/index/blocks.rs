//! The rows' codes in blocks of 32, laid out for the integer dot-product instructions.

use fearless_simd::{Level, dispatch, i32x16, prelude::*};

use super::code;
use super::products::{Cell, Column, HALF_BLOCK, PerRow, Precision, norm};
use crate::distance::Distance;
use crate::error::Result;
use crate::memory;
use crate::scaled::BLOCK;
use crate::threads::Threads;

/// Roughly the number of cells that one job fills.
const PIECE: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Norms([[i32; HALF_BLOCK]; 2]);

/// A row's place is its block's number times 32, plus its position in the block.
pub struct Blocks {
    pub distance: Distance,
    pub precision: Precision,
    /// The lanes of a code, and the cells that they take.
    pub lanes: usize,
    pub cells: usize,
    pub level: Level,
    /// The greatest [`Code::error`](super::code::Code::error) of any row.
    pub error: f64,
    columns: Vec<Column>,
    norms: Vec<Norms>,
    rows: Vec<[u32; BLOCK]>,
    /// The number of rows in each block.
    filled: Vec<u8>,
    sealed: bool,
}

impl Blocks {
    pub fn new(distance: Distance, precision: Precision, lanes: usize, level: Level) -> Self {
        Self {
            distance,
            precision,
            lanes,
            cells: precision.cells(lanes),
            level,
            error: 0.0,
            columns: Vec::new(),
            norms: Vec::new(),
            rows: Vec::new(),
            filled: Vec::new(),
            sealed: true,
        }
    }

    pub fn len(&self) -> usize {
        self.filled.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.columns[..]) + size_of_val(&self.norms[..]) + size_of_val(&self.rows[..])
    }

    /// Makes the next row start a new block.
    pub fn seal(&mut self) {
        self.sealed = true;
    }

    /// Adds rows. `encode` writes the lanes of one, and returns its error.
    pub fn extend(
        &mut self,
        rows: &[u32],
        threads: Threads,
        encode: impl Fn(u32, &mut [i16]) -> f64 + Sync,
    ) -> Result<()> {
        let open = self.filled.last().filter(|_| !self.sealed);
        let start =
            open.map_or(self.len() * BLOCK, |&it| (self.len() - 1) * BLOCK + usize::from(it));
        let (first, end) = (start / BLOCK, start + rows.len());
        self.resize(end.div_ceil(BLOCK))?;
        self.rows.as_flattened_mut()[start..end].copy_from_slice(rows);
        for (block, filled) in self.filled.iter_mut().enumerate().skip(first) {
            *filled = (end - block * BLOCK).min(BLOCK) as u8;
        }
        self.sealed &= rows.is_empty();

        let Self { distance, precision, lanes, cells, level, .. } = *self;
        let piece = (PIECE / BLOCK / cells).max(1);
        let columns = self.columns[first * cells..].chunks_mut(piece * cells);
        let jobs = columns.zip(self.norms[first..].chunks_mut(piece)).zip((first..).step_by(piece));
        let errors = threads.map(jobs.collect(), |((columns, norms), first)| {
            let (mut code, mut error) = (memory::filled(0, code::padded(lanes))?, 0.0_f64);
            for place in start.max(first * BLOCK)..end.min((first + piece) * BLOCK) {
                error = error.max(encode(rows[place - start], &mut code[..lanes]));
                let (block, position) = (place / BLOCK - first, place % BLOCK);
                let own = columns[block * cells..][..cells].iter_mut();
                dispatch!(level, _ => {
                    norms[block].0.as_flattened_mut()[position] = norm(distance, &code);
                    let cells = own.map(|column| &mut column.0.as_flattened_mut()[position]);
                    precision.pack(&code, precision.bias(), cells);
                });
            }
            Ok(error)
        })?;
        self.error = errors.into_iter().fold(self.error, f64::max);
        Ok(())
    }

    fn resize(&mut self, blocks: usize) -> Result<()> {
        memory::grow(&mut self.columns, blocks * self.cells, Column::default())?;
        memory::grow(&mut self.norms, blocks, Norms::default())?;
        memory::grow(&mut self.rows, blocks, [0; BLOCK])?;
        memory::grow(&mut self.filled, blocks, 0)
    }

    #[inline(always)]
    pub fn filled(&self, block: usize) -> usize {
        self.filled[block].into()
    }

    #[inline]
    pub fn row_at(&self, place: u32) -> u32 {
        self.rows.as_flattened()[place as usize]
    }

    #[inline(always)]
    pub fn rows_of(&self, block: usize) -> &[u32] {
        &self.rows[block]
    }

    #[inline(always)]
    pub fn columns(&self, block: usize) -> &[Column] {
        &self.columns_from(block)[..self.cells]
    }

    #[inline(always)]
    pub fn columns_from(&self, block: usize) -> &[Column] {
        &self.columns[block * self.cells..]
    }

    /// One cell of each row that a block has.
    #[inline(always)]
    pub fn cells_of_rows(&self, block: usize, cell: usize) -> &[Cell] {
        &self.columns(block)[cell].0.as_flattened()[..self.filled(block)]
    }

    #[inline(always)]
    pub fn norms<S: Simd>(&self, simd: S, block: usize) -> PerRow<S> {
        let [low, high] = &self.norms[block].0;
        [i32x16::load_array_ref(simd, low), i32x16::load_array_ref(simd, high)]
    }
}
