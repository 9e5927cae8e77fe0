//! One query's search through the codes: integers rule rows out, and exact distances decide.
//!
//! The first pass only guesses. It keeps the rows whose codes come close to the k-th best code, and
//! measures that short list at the end. If the exact k-th distance proves that nothing outside the
//! list could count, the search is over. If not (gaps, or a stale grid), a second pass starts from
//! that proven limit and measures rows as it meets them.

use fearless_simd::{i32x16, prelude::*};

use super::blocks::Blocks;
use super::code::Code;
use super::products::PerRow;
use super::quantiser::Quantiser;
use super::screen::Screen;
use super::short_list::ShortList;
use crate::error::Result;
use crate::isa::prefetch;
use crate::nearest::{Nearest, Neighbour};
use crate::scaled::{BLOCK, Probe, ScaledRows};

/// So many of the best code sums fit into one vector.
const LEADERS: usize = 16;

#[repr(align(64))]
struct Leaders([i32; LEADERS]);

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// The first pass for small k. It keeps the best code sums sorted in one vector, without
    /// branching.
    GuessAmongFew,
    /// The first pass for large k. It finds the k-th code sum again whenever the list has grown.
    GuessAmongMany,
    Prove,
    Done,
}

pub struct CodeSearch<'a> {
    scaled: &'a ScaledRows,
    quantiser: &'a Quantiser,
    blocks: &'a Blocks,
    probe: &'a Probe<'a>,
    code: &'a Code,
    /// How far rounding can have moved a code distance.
    rounding: f64,
    limit: i32,
    mode: Mode,
    /// The place among the code sums, from 0, that the k-th nearest row is likely to have.
    rank: usize,
    leaders: Leaders,
    /// Rows not yet measured.
    pending: ShortList,
    tighten_at: usize,
    nearest: Nearest,
    /// The rows measured so far.
    pub measured: usize,
}

impl<'a> CodeSearch<'a> {
    #[inline]
    pub fn new(
        (scaled, quantiser, blocks): (&'a ScaledRows, &'a Quantiser, &'a Blocks),
        probe: &'a Probe,
        code: &'a Code,
        k: usize,
    ) -> Self {
        let rank = k - usize::from(probe.exclusion.row.is_none());
        let few = rank < LEADERS && !probe.exclusion.identical;
        Self {
            scaled,
            quantiser,
            blocks,
            probe,
            code,
            rounding: quantiser.rounding(blocks.error) + quantiser.rounding(code.error),
            limit: i32::MAX,
            mode: if few { Mode::GuessAmongFew } else { Mode::GuessAmongMany },
            rank,
            leaders: Leaders([i32::MAX; LEADERS]),
            pending: ShortList::with_capacity(3 * BLOCK),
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
            self.guess_limit(self.rank / 8);
            self.pending.drop_beyond(self.limit);
            self.tighten_at = self.pending.entries.len() * 3 / 2 + 1;
        }
        Ok(())
    }

    fn guess_limit(&mut self, spare: usize) {
        let mut rank = self.rank;
        if self.probe.exclusion.identical {
            rank += self.pending.entries.iter().filter(|entry| entry.sum() == 0).count();
        }
        if rank < self.pending.entries.len() {
            let kth = self.pending.limit_for(rank + 1, spare, self.blocks.level);
            self.limit = self.limit.min(self.quantiser.likely_reach(kth, self.rounding));
        }
    }

    fn measure_pending(&mut self) -> Result<()> {
        self.measured += self.pending.entries.len();
        let rows = self.pending.entries.iter().map(|entry| self.blocks.row_at(entry.place()));
        self.scaled.measure(self.probe, rows, &mut self.nearest)?;
        self.pending.entries.clear();
        Ok(())
    }

    fn proven_limit(&self) -> i32 {
        let gaps = self.probe.terms.iter().filter(|_| self.probe.has_gaps);
        let unseen = gaps.map(|term| term.least(self.scaled.distance)).sum();
        self.quantiser.reach(self.nearest.bound(), unseen, self.rounding)
    }

    /// Whether the search needs a pass over the blocks.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.mode != Mode::Done
    }

    /// Ends a pass with the nearest rows, unless the search stays open for a second one.
    pub fn finish(&mut self) -> Result<Vec<Neighbour>> {
        if self.mode == Mode::GuessAmongMany {
            self.guess_limit(self.rank / 32);
        }
        self.pending.drop_beyond(self.limit);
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
    fn limit(&self) -> i32 {
        self.limit
    }

    #[inline(always)]
    fn admit<S: Simd>(&mut self, simd: S, sums: PerRow<S>, block: usize) -> Result<()> {
        prefetch(simd, self.blocks.rows_of(block));
        let mut leaders = i32x16::load_array(simd, self.leaders.0);
        if self.limit == i32::MAX
            && self.mode == Mode::GuessAmongFew
            && self.blocks.filled(block) == BLOCK
        {
            self.limit = self.quantiser.likely_reach(sum_of_rank(sums, self.rank), self.rounding);
        }
        self.pending.add_within(
            sums,
            (self.blocks, block),
            self.limit,
            #[inline(always)]
            |sum| {
                leaders = leaders.min(leaders.shift_elements_right::<1>(0).max(sum));
            },
        )?;
        if self.mode == Mode::GuessAmongFew {
            self.leaders.0 = leaders.to_array();
            self.limit =
                self.quantiser.likely_reach(self.leaders.0[self.rank % LEADERS], self.rounding);
        } else if self.pending.entries.len() >= self.tighten_at {
            self.tighten()?;
        }
        Ok(())
    }
}

/// The `rank`-th smallest sum of a block, from 0. It gives a first limit, so that few rows of the
/// first block need sorting.
#[inline(always)]
fn sum_of_rank<S: Simd>(sums: PerRow<S>, rank: usize) -> i32 {
    let mut below = [i32x16::splat(sums[0].simd, 0); 2];
    for &other in [sums[0].to_array(), sums[1].to_array()].as_flattened() {
        for (below, sums) in below.iter_mut().zip(sums) {
            // The sign of the difference is -1 where the other is less.
            *below -= (-sums + other) >> 31;
        }
    }
    let none = i32x16::splat(sums[0].simd, 0);
    let low = below[0].simd_le(rank as i32).select(sums[0], none);
    low.max(below[1].simd_le(rank as i32).select(sums[1], none)).reduce_max()
}
