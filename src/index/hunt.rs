//! One query's search through the codes: integers rule rows out, and exact distances decide.
//!
//! The first pass only guesses. It keeps the rows whose codes come close to the k-th best code, and
//! measures that short list at the end. If the exact k-th distance proves that nothing outside the
//! list could count, the search is over. If not (gaps, or a stale grid), a second pass starts from
//! that proven limit and measures rows as it meets them.

use fearless_simd::prelude::*;

use super::blocks::{Blocks, CodeSums, NO_ROW};
use super::sketch::{Code, Sketch};
use crate::nearest::Nearest;
use crate::space::{BLOCK, Probe, Space};
use crate::{Neighbour, Result, memory};

pub struct Hunt<'a> {
    space: &'a Space,
    sketch: &'a Sketch,
    probe: &'a Probe<'a>,
    k: usize,
    pub code: Code,
    /// Rows with a greater code sum are passed over.
    pub limit: i32,
    guessing: bool,
    least: f64,
    /// Rows not yet measured, as code sum and row in the high and low half.
    pending: Vec<u64>,
    tighten_at: usize,
    nearest: Nearest,
    /// Work done so far: rows measured, blocks screened and tree nodes tested.
    pub measured: usize,
    pub blocks: usize,
    pub nodes: usize,
}

impl<'a> Hunt<'a> {
    pub fn new(space: &'a Space, sketch: &'a Sketch, probe: &'a Probe, k: usize) -> Result<Self> {
        let code = sketch.encode_query(probe)?;
        let least = probe.terms.iter().map(|term| term.least(space.distance)).sum();
        Ok(Self {
            space,
            sketch,
            probe,
            k,
            code,
            limit: i32::MAX,
            guessing: true,
            least,
            pending: Vec::with_capacity(2 * BLOCK),
            tighten_at: k,
            nearest: Nearest::new(k, probe.exclusion),
            measured: 0,
            blocks: 0,
            nodes: 0,
        })
    }

    #[inline(always)]
    pub fn screen<S: Simd>(&mut self, simd: S, blocks: &Blocks, block: usize) -> Result<()> {
        let sums = blocks.sums(simd, block, &self.code);
        if sums[0].min(sums[1]).simd_gt(self.limit).all_true() {
            return Ok(());
        }
        self.admit(sums, blocks.rows(block))
    }

    #[inline(always)]
    fn admit<S: Simd>(&mut self, sums: CodeSums<S>, rows: &[u32; BLOCK]) -> Result<()> {
        let mut within = sums[0].simd_le(self.limit).to_bitmask()
            | sums[1].simd_le(self.limit).to_bitmask() << (BLOCK / 2);
        let sums = [sums[0].to_array(), sums[1].to_array()];
        self.pending.try_reserve(BLOCK)?;
        while within != 0 {
            let place = within.trailing_zeros() as usize % BLOCK;
            within &= within - 1;
            let row = rows[place];
            if row != NO_ROW && Some(row) != self.probe.exclusion.row {
                self.pending.push((sums.as_flattened()[place] as u64) << 32 | u64::from(row));
            }
        }
        if self.pending.len() >= self.tighten_at { self.tighten() } else { Ok(()) }
    }

    fn tighten(&mut self) -> Result<()> {
        if self.guessing {
            self.shorten_list();
            self.tighten_at = self.pending.len() + self.pending.len() / 2 + 1;
        } else {
            self.measure_pending()?;
            self.nearest.trim();
            self.limit = self.sketch.reach(self.nearest.bound(), self.least);
            self.tighten_at = BLOCK.max(self.measured / 8);
        }
        Ok(())
    }

    fn shorten_list(&mut self) {
        let mut rank = self.k - 1;
        if self.probe.exclusion.identical {
            rank += self.pending.iter().filter(|&&entry| entry >> 32 == 0).count();
        }
        if rank < self.pending.len() {
            let kth = *self.pending.select_nth_unstable(rank).1;
            let limit = self.limit.min(self.sketch.likely_reach((kth >> 32) as i32));
            self.pending.retain(|entry| (entry >> 32) as i32 <= limit);
            self.limit = limit;
        }
    }

    fn measure_pending(&mut self) -> Result<()> {
        self.measured += self.pending.len();
        let rows = memory::collect(self.pending.drain(..).map(|entry| entry as u32))?;
        self.space.measure(self.probe, &rows, &mut self.nearest)
    }

    /// Ends a pass. `None` asks for a second one, which always gives the answer.
    pub fn finish(&mut self) -> Result<Option<Vec<Neighbour>>> {
        if self.guessing {
            self.shorten_list();
        }
        self.measure_pending()?;
        let found = self.nearest.finish();
        let proven = self.sketch.reach(self.nearest.bound(), self.least);
        if !self.guessing || proven <= self.limit {
            return Ok(Some(found));
        }
        (self.guessing, self.limit, self.tighten_at) = (false, proven, BLOCK);
        Ok(None)
    }
}
