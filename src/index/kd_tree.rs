//! The kd-tree's bounds: the tightest box around each node.

use std::array;

use fearless_simd::{Level, prelude::*};

use super::blocks::Blocks;
use super::sketch::LANE_GROUP;
use super::tree::{Bounds, Group, Groups, Node};
use crate::{Distance, Result, memory};

pub struct Boxes {
    distance: Distance,
    groups: usize,
    /// For each node and group of lanes, the low and the high corner.
    corners: Vec<[Group; 2]>,
}

impl Bounds for Boxes {
    fn with_nodes(nodes: usize, blocks: &Blocks) -> Result<Self> {
        let groups = blocks.padded_lanes() / LANE_GROUP;
        let corners = memory::filled(Default::default(), nodes * groups)?;
        Ok(Self { distance: blocks.distance, groups, corners })
    }

    fn enclose(&mut self, node: Node, blocks: &Blocks, _: Level) -> Result<()> {
        let (groups, corners) = (self.groups, &mut self.corners);
        let start_of = |node: Node| node.number as usize * groups;
        if let Some([left, right]) = node.children().map(|both| both.map(start_of)) {
            for group in 0..groups {
                let (left, right) = (corners[left + group], corners[right + group]);
                corners[start_of(node) + group] = [
                    array::from_fn(|lane| left[0][lane].min(right[0][lane])),
                    array::from_fn(|lane| left[1][lane].max(right[1][lane])),
                ];
            }
        } else {
            for (lane, values) in blocks.lanes(node.start as usize).enumerate() {
                let [low, high] = &mut corners[start_of(node) + lane / LANE_GROUP];
                low[lane % LANE_GROUP] = values.clone().fold(i16::MAX, i16::min);
                high[lane % LANE_GROUP] = values.fold(i16::MIN, i16::max);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn least_sum<S: Simd>(&self, simd: S, node: usize, query: Groups) -> i32 {
        query.sum_to_box(simd, self.distance, &self.corners, node)
    }
}
