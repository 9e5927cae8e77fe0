//! The ball tree's bounds: a ball around the mean of each node.

use fearless_simd::{dispatch, f32x16, i32x16, prelude::*};
use fearless_simd_macros::simd;

use super::blocks::Blocks;
use super::code::Code;
use super::products::Cell;
use super::scorer::Scorer;
use super::tree::{self, Bounds, FANOUT, Node, Siblings, cell_of, fold_lanes};
use crate::distance::Distance;
use crate::error::Result;
use crate::memory;

/// More than a few `f32` operations can be off by.
const MARGIN: f32 = 1e-6;

pub struct Balls {
    distance: Distance,
    cells: usize,
    /// By family and cell.
    centres: Vec<[Siblings; 1]>,
    radii: Vec<[f32; FANOUT]>,
}

impl Bounds for Balls {
    fn with_families(families: usize, blocks: &Blocks) -> Result<Self> {
        let centres = memory::filled(Default::default(), families * blocks.cells)?;
        let radii = memory::filled([0.0; FANOUT], families)?;
        Ok(Self { distance: blocks.distance, cells: blocks.cells, centres, radii })
    }

    fn enclose(&mut self, node: &Node, blocks: &Blocks) -> Result<()> {
        let mut centre: Vec<Cell> = memory::with_capacity(self.cells)?;
        dispatch!(blocks.level, _ => for cell in 0..self.cells {
            let points = match node.children {
                Some((family, count)) => &self.centres[family * self.cells + cell][0].0[..count],
                None => blocks.cells_of_rows(node.blocks.start, cell),
            };
            let mean = fold_lanes(points, 0, |sum, lane| sum + lane).map(|sum| sum / points.len() as i32);
            self.centres[node.family * self.cells + cell][0].0[node.position] = cell_of(mean);
            centre.push(cell_of(mean));
        });
        let centre = Code::new(2 * self.cells, |lanes| {
            bytemuck::cast_slice_mut(lanes).copy_from_slice(&centre);
            0.0
        })?;
        let farthest = dispatch!(blocks.level, simd => farthest(simd, blocks, node, &centre));
        self.radii[node.family][node.position] =
            self.distance.of_sum(farthest.into()) as f32 * (1.0 + MARGIN);
        Ok(())
    }

    #[inline(always)]
    fn least_sums<S: Simd>(&self, simd: S, family: usize, query: &Code) -> i32x16<S> {
        let centres = &self.centres[family * self.cells..][..self.cells];
        let to_centres = tree::sums_to_boxes(simd, self.distance, centres, query);
        let (sums, euclidean) =
            (to_centres.to_float::<f32x16<S>>(), self.distance == Distance::Euclidean);
        let distances = if euclidean { sums.sqrt() } else { sums };
        let outside =
            distances * (1.0 - MARGIN) - f32x16::load_array_ref(simd, &self.radii[family]);
        let least: i32x16<S> = if euclidean { outside * outside } else { outside }.to_int();
        // Inside a ball, any negative number is a valid bound. This one makes the search visit the
        // nearer centre first.
        outside.simd_lt(0.0).select(to_centres - i32::MAX, least)
    }
}

#[simd]
fn farthest<S: Simd>(simd: S, blocks: &Blocks, node: &Node, centre: &Code) -> i32 {
    let scorer = Scorer::new(blocks, centre);
    let mut farthest = i32x16::splat(simd, 0);
    for block in node.blocks.clone() {
        let mut positions = i32x16::from_fn(simd, |lane| lane as i32);
        for sums in scorer.sums(simd, block) {
            let filled = positions.simd_lt(blocks.filled(block) as i32);
            farthest = filled.select(farthest.max(sums), farthest);
            positions += 16;
        }
    }
    farthest.reduce_max()
}
