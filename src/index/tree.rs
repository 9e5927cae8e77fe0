//! The traversal that the kd-tree and the ball tree share. They differ only in their [`Bounds`].
//!
//! A tree has no pointers. A node is a range of blocks, its children are the two halves of that
//! range, and a leaf is one block. Nodes are numbered so that siblings are neighbours, and their
//! bounds lie in flat arrays by that number.

use fearless_simd::{Level, i16x8, i32x4, prelude::*};
use fearless_simd_macros::simd;

use super::blocks::{Blocks, pair_sums};
use super::hunt::Hunt;
use super::sketch::{Code, LANE_GROUP, Sketch};
use crate::{Distance, Result};

#[derive(Clone, Copy, Default)]
pub struct Node {
    pub number: u32,
    /// The number of its left child.
    children: u32,
    pub start: u32,
    pub end: u32,
}

impl Node {
    fn root(blocks: usize) -> Self {
        Self { number: 0, children: 1, start: 0, end: blocks as u32 }
    }

    #[inline(always)]
    pub fn children(self) -> Option<[Self; 2]> {
        let Self { children, start, end, .. } = self;
        let half = (end - start) / 2;
        (half > 0).then_some([
            Self { number: children, children: children + 2, start, end: start + half },
            Self { number: children + 1, children: children + 2 * half, start: start + half, end },
        ])
    }
}

/// A shape around the rows of each node.
pub trait Bounds: Sized {
    fn with_nodes(nodes: usize, sketch: &Sketch) -> Result<Self>;

    /// Fits the shape of a node whose children already have theirs.
    fn enclose(&mut self, node: Node, blocks: &Blocks, level: Level) -> Result<()>;

    /// At most the code sum from the query to any row of the node.
    fn least_sum<S: Simd>(&self, simd: S, node: usize, code: &Code) -> i32;
}

pub struct Tree<B> {
    bounds: B,
    root: Node,
}

impl<B: Bounds> Tree<B> {
    /// `blocks` holds at least one row, in the order of [`partition`](super::partition).
    pub fn new(blocks: &Blocks, sketch: &Sketch, level: Level) -> Result<Self> {
        let bounds = B::with_nodes(2 * blocks.len() - 1, sketch)?;
        let mut tree = Self { bounds, root: Node::root(blocks.len()) };
        tree.enclose(tree.root, blocks, level)?;
        Ok(tree)
    }

    fn enclose(&mut self, node: Node, blocks: &Blocks, level: Level) -> Result<()> {
        for child in node.children().into_iter().flatten() {
            self.enclose(child, blocks, level)?;
        }
        self.bounds.enclose(node, blocks, level)
    }
}

/// Goes depth first, the nearer child first, and skips nodes beyond the hunt's limit.
#[simd]
pub fn search<S: Simd, B: Bounds>(
    simd: S,
    tree: &Tree<B>,
    blocks: &Blocks,
    hunt: &mut Hunt,
) -> Result<()> {
    // A balanced tree over `MAX_ROWS` rows is 22 levels deep.
    let mut stack = [(0, Node::default()); 32];
    stack[0].1 = tree.root;
    let mut depth = 1;
    while depth > 0 {
        depth -= 1;
        let (mut least, mut node) = stack[depth];
        while least <= hunt.limit {
            let Some([left, right]) = node.children() else {
                hunt.blocks += 1;
                hunt.screen(simd, blocks, node.start as usize)?;
                break;
            };
            hunt.nodes += 2;
            let left = (tree.bounds.least_sum(simd, left.number as usize, &hunt.code), left);
            let right = (tree.bounds.least_sum(simd, right.number as usize, &hunt.code), right);
            let (near, far) = if left.0 <= right.0 { (left, right) } else { (right, left) };
            stack[depth] = far;
            depth += usize::from(far.0 <= hunt.limit);
            (least, node) = near;
        }
    }
    Ok(())
}

/// The code sum from the query to the nearest point of a box, which may be a single point.
#[inline(always)]
pub fn sum_to_box<S: Simd>(
    simd: S,
    distance: Distance,
    code: &Code,
    low: &[i16],
    high: &[i16],
) -> i32 {
    let [lanes, _, mask] = code.parts();
    let [lanes, mask, low, high] = [lanes, mask, low, high].map(|all| all.as_chunks().0);
    let mut sums = i32x4::splat(simd, 0);
    for (((lanes, mask), low), high) in lanes.iter().zip(mask).zip(low).zip(high) {
        let query = group(simd, lanes);
        let gap = query.max(group(simd, low)).min(group(simd, high)) - query;
        sums += pair_sums(distance, gap, group(simd, mask));
    }
    sums.reduce_sum()
}

#[inline(always)]
fn group<S: Simd>(simd: S, lanes: &[i16; LANE_GROUP]) -> i16x8<S> {
    i16x8::load_array_ref(simd, lanes)
}
