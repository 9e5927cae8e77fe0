//! The kd-tree's bounds: the tightest box around each node.

use fearless_simd::{dispatch, i32x16, prelude::*};

use super::blocks::Blocks;
use super::code::Code;
use super::tree::{self, Bounds, Node, Siblings, cell_of, fold_lanes};
use crate::distance::Distance;
use crate::error::Result;
use crate::memory;

pub struct Boxes {
    distance: Distance,
    cells: usize,
    /// For each family and cell, the low and the high corners.
    corners: Vec<[Siblings; 2]>,
}

impl Bounds for Boxes {
    fn with_families(families: usize, blocks: &Blocks) -> Result<Self> {
        let corners = memory::filled(Default::default(), families * blocks.cells)?;
        Ok(Self { distance: blocks.distance, cells: blocks.cells, corners })
    }

    fn enclose(&mut self, node: &Node, blocks: &Blocks) -> Result<()> {
        dispatch!(blocks.level, _ => for cell in 0..self.cells {
            let [lows, highs] = match node.children {
                Some((family, count)) => self.corners[family * self.cells + cell].each_ref().map(|it| &it.0[..count]),
                None => [blocks.cells_of_rows(node.blocks.start, cell); 2],
            };
            let ends = [fold_lanes(lows, i32::MAX, i32::min), fold_lanes(highs, i32::MIN, i32::max)];
            for (corner, end) in self.corners[node.family * self.cells + cell].iter_mut().zip(ends) {
                corner.0[node.position] = cell_of(end);
            }
        });
        Ok(())
    }

    #[inline(always)]
    fn least_sums<S: Simd>(&self, simd: S, family: usize, query: &Code) -> i32x16<S> {
        let boxes = &self.corners[family * self.cells..][..self.cells];
        tree::sums_to_boxes(simd, self.distance, boxes, query)
    }
}
