//! One query's search through the codes: integers rule rows out, and exact distances decide.
//!
//! The first pass only guesses. It keeps the rows whose codes come close to the k-th best code, and
//! measures that short list at the end. If the exact k-th distance proves that nothing outside the
//! list could count, the search is over. If not (gaps, or a stale grid), a second pass starts from
//! that proven limit and measures rows as it meets them.

use fearless_simd::{i32x16, prelude::*};

use super::blocks::{self, Blocks, CodeSums, Scorer, Screen};
use super::sketch::{Code, Sketch};
use crate::nearest::Nearest;
use crate::scaled::{BLOCK, Probe, ScaledRows};
use crate::{Neighbour, Result, memory};

/// So many of the best code sums fit into one vector.
const LEADERS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// Guesses, and keeps the best code sums sorted without a branch.
    GuessAmongFew,
    /// Guesses, and selects the k-th code sum whenever the list has grown.
    GuessAmongMany,
    Prove,
    Done,
}

pub struct CodeSearch<'a> {
    scaled: &'a ScaledRows,
    sketch: &'a Sketch,
    blocks: &'a Blocks,
    probe: &'a Probe<'a>,
    code: &'a Code,
    limit: i32,
    mode: Mode,
    /// The place among the code sums, from 0, that the k-th nearest row is likely to have.
    rank: usize,
    leaders: [i32; LEADERS],
    /// Rows not yet measured, as code sum and place in the high and low half.
    pending: Vec<u64>,
    tighten_at: usize,
    nearest: Nearest,
    /// The rows measured so far.
    pub measured: usize,
}

impl<'a> CodeSearch<'a> {
    pub fn new(
        (scaled, sketch, blocks): (&'a ScaledRows, &'a Sketch, &'a Blocks),
        probe: &'a Probe,
        code: &'a Code,
        k: usize,
    ) -> Self {
        let rank = k - usize::from(probe.exclusion.row.is_none());
        let few = rank < LEADERS && !probe.exclusion.identical;
        Self {
            scaled,
            sketch,
            blocks,
            probe,
            code,
            limit: i32::MAX,
            mode: if few { Mode::GuessAmongFew } else { Mode::GuessAmongMany },
            rank,
            leaders: [i32::MAX; LEADERS],
            pending: Vec::with_capacity(3 * BLOCK),
            tighten_at: k,
            nearest: Nearest::new(k, probe.exclusion),
            measured: 0,
        }
    }

    fn tighten(&mut self) -> Result<()> {
        if self.mode == Mode::Prove {
            self.measure_pending()?;
            self.nearest.trim();
            self.limit = self.proven_limit();
            self.tighten_at = BLOCK.max(self.measured / 8);
        } else {
            self.guess_limit();
            blocks::drop_beyond(&mut self.pending, self.limit);
            self.tighten_at = self.pending.len() + self.pending.len() / 2 + 1;
        }
        Ok(())
    }

    fn guess_limit(&mut self) {
        let mut rank = self.rank;
        if self.probe.exclusion.identical {
            rank += self.pending.iter().filter(|&&entry| entry >> 32 == 0).count();
        }
        if rank < self.pending.len() {
            let kth = *self.pending.select_nth_unstable(rank).1;
            self.limit = self.limit.min(self.sketch.likely_reach((kth >> 32) as i32));
        }
    }

    fn measure_pending(&mut self) -> Result<()> {
        self.measured += self.pending.len();
        let rows = self.pending.drain(..).map(|entry| self.blocks.row_at(entry as u32));
        self.scaled.measure(self.probe, &memory::collect(rows)?, &mut self.nearest)
    }

    fn proven_limit(&self) -> i32 {
        let unseen = self.probe.terms.iter().map(|term| term.least(self.scaled.distance)).sum();
        self.sketch.reach(self.nearest.bound(), unseen)
    }

    /// Whether the search needs a pass over the blocks.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.mode != Mode::Done
    }

    /// Ends a pass with the nearest rows, unless the search stays open for a second one.
    pub fn finish(&mut self) -> Result<Vec<Neighbour>> {
        if self.mode == Mode::GuessAmongMany {
            self.guess_limit();
        }
        blocks::drop_beyond(&mut self.pending, self.limit);
        self.measure_pending()?;
        let found = self.nearest.finish();
        let proven = self.proven_limit();
        let done = self.mode == Mode::Prove || proven <= self.limit;
        self.mode = if done { Mode::Done } else { Mode::Prove };
        (self.limit, self.tighten_at) = (if done { -1 } else { proven }, BLOCK);
        Ok(found)
    }
}

impl<'a> Screen<'a> for CodeSearch<'a> {
    #[inline(always)]
    fn code(&self) -> &'a Code {
        self.code
    }

    #[inline(always)]
    fn scorer(&self) -> Scorer<'a> {
        self.blocks.scorer(self.code)
    }

    #[inline(always)]
    fn limit(&self) -> i32 {
        self.limit
    }

    #[inline(always)]
    fn admit<S: Simd>(&mut self, simd: S, sums: CodeSums<S>, block: usize) -> Result<()> {
        let mut leaders = i32x16::load_array(simd, self.leaders);
        self.blocks.list_within(
            sums,
            block,
            self.limit,
            &mut self.pending,
            #[inline(always)]
            |sum| {
                leaders = leaders.min(leaders.shift_elements_right::<1>(0).max(sum));
            },
        )?;
        if self.mode == Mode::GuessAmongFew {
            self.leaders = leaders.to_array();
            self.limit = self.sketch.likely_reach(self.leaders[self.rank % LEADERS]);
        } else if self.pending.len() >= self.tighten_at {
            self.tighten()?;
        }
        Ok(())
    }
}
