//! The search without an index.

use fearless_simd::prelude::*;

use crate::error::Result;
use crate::nearest::{Nearest, Neighbour};
use crate::scaled::{Probe, ScaledRows, Sums, Sweep, for_each_within};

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
