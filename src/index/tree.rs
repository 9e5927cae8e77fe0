//! The traversal that the kd-tree and the ball tree share. They differ only in their [`Bounds`].
//!
//! A tree has no pointers. A node is a range of blocks, its children are the two halves of that
//! range, and a leaf is one block. Nodes are numbered so that siblings are neighbours, and their
//! bounds lie in flat arrays by that number.

use fearless_simd::{Level, i16x8, i32x4, prelude::*};
use fearless_simd_macros::simd;

use super::blocks::{Blocks, Screen, pair_sums};
use super::sketch::{Code, LANE_GROUP};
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
    fn with_nodes(nodes: usize, blocks: &Blocks) -> Result<Self>;

    /// Fits the shape of a node whose children already have theirs.
    fn enclose(&mut self, node: Node, blocks: &Blocks, level: Level) -> Result<()>;

    /// At most the code sum from the query to any row of the node.
    fn least_sum<S: Simd>(&self, simd: S, node: usize, query: Groups) -> i32;
}

pub struct Tree<B> {
    bounds: B,
    root: Node,
}

impl<B: Bounds> Tree<B> {
    /// `blocks` holds at least one row, in the order of [`partition`](super::partition).
    pub fn new(blocks: &Blocks, level: Level) -> Result<Self> {
        let bounds = B::with_nodes(2 * blocks.len() - 1, blocks)?;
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

/// The leaves that a descent screened, and the nodes that it tested.
#[derive(Default)]
pub struct Work {
    pub leaves: usize,
    pub nodes: usize,
}

/// Goes depth first, the nearer child first, and skips nodes beyond the search's limit. It
/// gives up after `most_leaves` leaves.
#[simd]
pub fn descend<'a, S: Simd, B: Bounds>(
    simd: S,
    tree: &Tree<B>,
    search: &mut impl Screen<'a>,
    most_leaves: usize,
) -> Result<Work> {
    // A balanced tree over `MAX_ROWS` rows is 22 levels deep.
    let mut stack = [(0, Node::default()); 32];
    stack[0].1 = tree.root;
    let (mut depth, mut work) = (1, Work::default());
    let (scorer, query) = (search.scorer(), Groups::of(search.code()));
    while depth > 0 && work.leaves < most_leaves {
        depth -= 1;
        let (mut least, mut node) = stack[depth];
        while least <= search.limit() {
            let Some([left, right]) = node.children() else {
                work.leaves += 1;
                search.screen(simd, scorer, node.start as usize)?;
                break;
            };
            work.nodes += 2;
            let left = (tree.bounds.least_sum(simd, left.number as usize, query), left);
            let right = (tree.bounds.least_sum(simd, right.number as usize, query), right);
            let (near, far) = if left.0 <= right.0 { (left, right) } else { (right, left) };
            stack[depth] = far;
            depth += usize::from(far.0 <= search.limit());
            (least, node) = near;
        }
    }
    Ok(work)
}

/// A query's lanes and mask, in groups of one short vector.
#[derive(Clone, Copy)]
pub struct Groups<'a> {
    lanes: &'a [Group],
    mask: &'a [Group],
}

pub type Group = [i16; LANE_GROUP];

impl<'a> Groups<'a> {
    fn of(code: &'a Code) -> Self {
        let [lanes, _, mask] = code.parts().map(|all| all.as_chunks().0);
        Self { lanes, mask }
    }

    /// The code sum to the nearest point of one of many boxes. `CORNERS` is 2 where each is stored
    /// as its low and its high corner, and 1 where each is a single point.
    #[inline(always)]
    pub fn sum_to_box<S: Simd, const CORNERS: usize>(
        self,
        simd: S,
        distance: Distance,
        boxes: &[[Group; CORNERS]],
        number: usize,
    ) -> i32 {
        let count = self.lanes.len();
        let mut sums = i32x4::splat(simd, 0);
        // Trees matter most with few attributes, where a loop would cost more than its body.
        if let ([lanes], [mask]) = (self.lanes, self.mask) {
            sums = group_sums(simd, distance, &boxes[number], lanes, mask);
        } else {
            let corners = &boxes[number * count..][..count];
            for ((corners, lanes), mask) in corners.iter().zip(self.lanes).zip(self.mask) {
                sums += group_sums(simd, distance, corners, lanes, mask);
            }
        }
        sums.reduce_sum()
    }
}

#[inline(always)]
fn group_sums<S: Simd, const CORNERS: usize>(
    simd: S,
    distance: Distance,
    corners: &[Group; CORNERS],
    lanes: &Group,
    mask: &Group,
) -> i32x4<S> {
    let query = i16x8::load_array_ref(simd, lanes);
    let low = i16x8::load_array_ref(simd, &corners[0]);
    let high = i16x8::load_array_ref(simd, &corners[CORNERS - 1]);
    pair_sums(distance, query.max(low).min(high) - query, i16x8::load_array_ref(simd, mask))
}
