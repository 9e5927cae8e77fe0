//! Searches that look at every row.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::blocks::Screen;
use crate::nearest::Nearest;
use crate::scaled::{BLOCK, Probe, ScaledRows, Sums, Sweep, for_each_within};
use crate::{Neighbour, Result};

/// Screens a range of blocks, in runs that stay in the first-level cache for all the queries.
#[simd]
pub fn screen<'a, S: Simd>(
    simd: S,
    range: Range<usize>,
    lanes: usize,
    searches: &mut [impl Screen<'a>],
) -> Result<()> {
    const CACHED_BYTES: usize = 16 << 10;
    let run = (CACHED_BYTES / (BLOCK * (2 * lanes + 4))).max(1);
    for start in range.clone().step_by(run) {
        for search in searches.iter_mut().filter(|search| search.limit() >= 0) {
            let scorer = search.scorer();
            for block in start..range.end.min(start + run) {
                search.screen(simd, scorer, block)?;
            }
        }
    }
    Ok(())
}

/// Measures every row. It needs no index, so it serves until one would pay.
pub fn measure_all(scaled: &ScaledRows, probes: &[Probe], k: usize) -> Result<Vec<Vec<Neighbour>>> {
    let nearest = probes.iter().map(|probe| Nearest::new(k, probe.exclusion)).collect();
    let mut sink = KeepNearest { rows: scaled.rows().len(), nearest };
    scaled.sweep(probes, &mut sink)?;
    Ok(sink.nearest.iter_mut().map(Nearest::finish).collect())
}

struct KeepNearest {
    rows: usize,
    nearest: Vec<Nearest>,
}

impl Sweep for KeepNearest {
    #[inline(always)]
    fn take<S: Simd>(&mut self, _: S, query: usize, block: usize, sums: Sums<S>) -> Result<()> {
        let nearest = &mut self.nearest[query];
        for_each_within(sums, block, self.rows, nearest.bound(), |neighbour| {
            nearest.offer(neighbour)
        })
    }
}
