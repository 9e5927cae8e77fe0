//! The ball tree's bounds: a ball around the mean of each node.

use fearless_simd::{Level, dispatch, i32x16, prelude::*};
use fearless_simd_macros::simd;

use super::blocks::Blocks;
use super::sketch::Code;
use super::tree::{Bounds, Groups, Node};
use crate::{Distance, Result, memory};

pub struct Balls {
    distance: Distance,
    lanes: usize,
    centres: Vec<i16>,
    radii: Vec<f64>,
}

impl Bounds for Balls {
    fn with_nodes(nodes: usize, blocks: &Blocks) -> Result<Self> {
        let lanes = blocks.padded_lanes();
        let (centres, radii) = (memory::filled(0, nodes * lanes)?, memory::filled(0.0, nodes)?);
        Ok(Self { distance: blocks.distance, lanes, centres, radii })
    }

    fn enclose(&mut self, node: Node, blocks: &Blocks, level: Level) -> Result<()> {
        let (lanes, centres) = (self.lanes, &mut self.centres);
        let start_of = |node: Node| node.number as usize * lanes;
        let own = start_of(node);
        if let Some([left, right]) = node.children().map(|both| both.map(start_of)) {
            for lane in 0..lanes {
                centres[own + lane] = centres[left + lane].midpoint(centres[right + lane]);
            }
        } else {
            for (lane, values) in blocks.lanes(node.start as usize).enumerate() {
                let count = values.clone().count() as i32;
                centres[own + lane] = (values.map(i32::from).sum::<i32>() / count) as i16;
            }
        }
        let centre = Code::new(&centres[own..][..lanes])?;
        let farthest = dispatch!(level, simd => farthest(simd, blocks, node, &centre));
        self.radii[node.number as usize] = self.distance.of_sum(farthest.into());
        Ok(())
    }

    #[inline(always)]
    fn least_sum<S: Simd>(&self, simd: S, node: usize, query: Groups) -> i32 {
        let centres = self.centres.as_chunks().0.as_chunks::<1>().0;
        let to_centre = query.sum_to_box(simd, self.distance, centres, node);
        let outside = self.distance.of_sum(to_centre.into()) - self.radii[node];
        if outside < 0.0 {
            // Any negative number is a valid bound, and this one puts the nearer centre first.
            return to_centre - i32::MAX;
        }
        // The cast rounds down, which absorbs the error of the roots: code sums are integers.
        self.distance.to_sum(outside) as i32
    }
}

#[simd]
fn farthest<S: Simd>(simd: S, blocks: &Blocks, node: Node, centre: &Code) -> i32 {
    let scorer = blocks.scorer(centre);
    let mut farthest = i32x16::splat(simd, 0);
    for block in node.start as usize..node.end as usize {
        let mut positions = i32x16::from_fn(simd, |lane| lane as i32);
        for sums in scorer.sums(simd, block) {
            let filled = positions.simd_lt(blocks.filled(block) as i32);
            farthest = filled.select(farthest.max(sums), farthest);
            positions += 16;
        }
    }
    farthest.reduce_max()
}
