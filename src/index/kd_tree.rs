//! The kd-tree's bounds: the tightest box around each node.

use fearless_simd::{Level, prelude::*};

use super::blocks::Blocks;
use super::sketch::{Code, Sketch};
use super::tree::{Bounds, Node, sum_to_box};
use crate::{Distance, Result, memory};

pub struct Boxes {
    distance: Distance,
    lanes: usize,
    /// For each node its low corner, then its high corner.
    corners: Vec<i16>,
}

impl Bounds for Boxes {
    fn with_nodes(nodes: usize, sketch: &Sketch) -> Result<Self> {
        let lanes = sketch.padded_lanes();
        let corners = memory::filled(0, nodes * 2 * lanes)?;
        Ok(Self { distance: sketch.distance, lanes, corners })
    }

    fn enclose(&mut self, node: Node, blocks: &Blocks, _: Level) -> Result<()> {
        let (lanes, corners) = (self.lanes, &mut self.corners);
        let start_of = |node: Node| node.number as usize * 2 * lanes;
        let own = start_of(node);
        if let Some([left, right]) = node.children().map(|both| both.map(start_of)) {
            for low in 0..lanes {
                let high = lanes + low;
                corners[own + low] = corners[left + low].min(corners[right + low]);
                corners[own + high] = corners[left + high].max(corners[right + high]);
            }
        } else {
            for (lane, values) in blocks.lanes(node.start as usize).enumerate() {
                corners[own + lane] = values.clone().fold(i16::MAX, i16::min);
                corners[own + lanes + lane] = values.fold(i16::MIN, i16::max);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn least_sum<S: Simd>(&self, simd: S, node: usize, code: &Code) -> i32 {
        let (low, high) = self.corners[node * 2 * self.lanes..].split_at(self.lanes);
        sum_to_box(simd, self.distance, code, low, high)
    }
}
