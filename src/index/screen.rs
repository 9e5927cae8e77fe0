//! Passes blocks of codes to searches. Each search rules out the rows beyond its own limit.

use std::ops::Range;

use fearless_simd::{i32x16, prelude::*};
use fearless_simd_macros::simd;

use super::blocks::Blocks;
use super::code::Code;
use super::products::{Column, PerRow};
use super::scorer::{Panel, Scorer};
use crate::error::Result;
use crate::isa::{has_wide_registers, prefetch};

/// From this many queries on, a scan costs each of them much less.
pub const BATCH: usize = 4;
/// A scan runs all its queries over this many blocks before it moves on, so that they stay in
/// cache.
const RUN: usize = 8;

/// One query's search, to which a scan or a tree feeds blocks. Implementations are
/// `#[inline(always)]`, so that they compile for the caller's instructions.
pub trait Screen<'a> {
    fn code(&self) -> &'a Code;

    /// Rows with a greater code sum are passed over. It is negative once the search is over.
    fn limit(&self) -> i32;

    /// Takes the code sums of a block, of which some may be within the limit.
    fn admit<S: Simd>(&mut self, simd: S, sums: PerRow<S>, block: usize) -> Result<()>;

    /// `scorer` is this search's own, made once outside the caller's loop.
    #[inline(always)]
    fn screen<S: Simd>(&mut self, simd: S, scorer: Scorer, block: usize) -> Result<()> {
        let sums = scorer.sums(simd, block);
        if sums[0].min(sums[1]).simd_gt(self.limit()).all_true() {
            return Ok(());
        }
        self.admit(simd, sums, block)
    }
}

/// Feeds a range of blocks to each search that is not over.
#[simd]
pub fn scan<'a, S: Simd>(
    simd: S,
    blocks: &Blocks,
    range: Range<usize>,
    searches: &mut [impl Screen<'a>],
) -> Result<()> {
    if range.is_empty() {
        return Ok(());
    }
    let open = searches.iter_mut().filter(|search| search.limit() >= 0);
    let (mut together, mut apart): (Vec<_>, Vec<_>) =
        open.partition(|search| !search.code().has_gaps);
    // Choose the panel size so that its sums take at most half of the vector registers.
    match together.len() {
        0 => {}
        1 => scan_in_panels::<S, 1>(simd, blocks, range.clone(), &mut together)?,
        5.. if has_wide_registers(simd.level()) => {
            scan_in_panels::<S, 8>(simd, blocks, range.clone(), &mut together)?;
        }
        _ => scan_in_panels::<S, 4>(simd, blocks, range.clone(), &mut together)?,
    }
    for run in runs(range) {
        for search in &mut apart {
            let scorer = Scorer::new(blocks, search.code());
            for block in run.clone() {
                search.screen(simd, scorer, block)?;
            }
        }
    }
    Ok(())
}

fn runs(Range { start, end }: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    (start..end).step_by(RUN).map(move |first| first..end.min(first + RUN))
}

#[simd]
fn scan_in_panels<'a, S: Simd, const N: usize>(
    simd: S,
    blocks: &Blocks,
    range: Range<usize>,
    searches: &mut [&mut impl Screen<'a>],
) -> Result<()> {
    let panel = |group: &[_]| Panel::<N>::new(blocks, group.iter().map(code_of));
    let panels: Vec<_> = searches.chunks(N).map(panel).collect::<Result<_>>()?;
    // Each panel prefetches a part of the next run of blocks.
    let share = if N == 1 { 0 } else { (RUN * blocks.cells).div_ceil(panels.len()) };
    let mut closeness = [[[i32x16::splat(simd, 0); 2]; N]; RUN];
    for run in runs(range) {
        for (number, (panel, group)) in panels.iter().zip(searches.chunks_mut(N)).enumerate() {
            let mut least = [i32::MAX; N];
            for (query, search) in group.iter().enumerate() {
                least[query] = panel.least_closeness(query, search.limit());
            }
            let ahead = blocks.columns_from(run.end).get(number * share..(number + 1) * share);
            let ahead = ahead.unwrap_or_default();
            let mut hits =
                score_run(simd, (blocks, run.clone()), (panel, &least), ahead, &mut closeness);
            while hits != 0 {
                let hit = hits.trailing_zeros() as usize;
                hits &= hits - 1;
                let (block, query) = (run.start + hit / N, hit % N);
                let sums = panel.sums(query, closeness[hit / N][query], blocks.norms(simd, block));
                group[query].admit(simd, sums, block)?;
            }
        }
    }
    Ok(())
}

fn code_of<'a>(search: &&mut impl Screen<'a>) -> &'a Code {
    search.code()
}

/// Fills in `closeness`, and returns a bit for each block and query that reaches `least`. It has no
/// branch that depends on the data. It is kept out of line, because the caller's function calls
/// would force the sums out of the registers.
#[simd]
#[inline(never)]
fn score_run<S: Simd, const N: usize>(
    simd: S,
    (blocks, run): (&Blocks, Range<usize>),
    (panel, least): (&Panel<N>, &[i32; N]),
    ahead: &[Column],
    closeness: &mut [[PerRow<S>; N]; RUN],
) -> u64 {
    let (mut hits, mut ahead) = (0, ahead.chunks(ahead.len().div_ceil(RUN).max(1)));
    for (place, (block, stored)) in run.zip(closeness).enumerate() {
        prefetch(simd, ahead.next().unwrap_or_default());
        let close = panel.closeness(simd, blocks, block);
        let mut reached = 0;
        for (query, ([low, high], &least)) in close.iter().zip(least).enumerate() {
            reached |= u64::from(low.max(*high).simd_ge(least).any_true()) << query;
        }
        hits |= reached << (place * N);
        *stored = close;
    }
    hits
}
