//! The traversal that the kd-tree and the ball tree share. They differ only in their [`Bounds`].
//!
//! A tree has no pointers. A leaf is one block, and each 16 neighbouring nodes of a level are a
//! *family*, with one parent on the next level. A family's bounds lie side by side, so one pass of
//! vector instructions tests them all.

use std::ops::Range;

use fearless_simd::{i16x32, i32x16, prelude::*};
use fearless_simd_macros::simd;

use super::blocks::Blocks;
use super::code::Code;
use super::products::{Cell, HALF_BLOCK, repeat};
use super::scorer::{Scorer, pair_sums};
use super::screen::Screen;
use crate::distance::Distance;
use crate::error::Result;

/// The nodes in a family.
pub const FANOUT: usize = HALF_BLOCK;
/// Enough for `MAX_ROWS` rows.
const MOST_LEVELS: usize = 6;

/// One cell of each node of a family.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Siblings(pub [Cell; FANOUT]);

pub struct Node {
    pub family: usize,
    pub position: usize,
    pub blocks: Range<usize>,
    /// The family of its children, and their number. A leaf has none.
    pub children: Option<(usize, usize)>,
}

/// A shape around the rows of each node.
pub trait Bounds: Sized {
    fn with_families(families: usize, blocks: &Blocks) -> Result<Self>;

    /// Fits the shape of a node whose children already have theirs.
    fn enclose(&mut self, node: &Node, blocks: &Blocks) -> Result<()>;

    /// For each node of a family, at most the code sum from the query to any of its rows.
    fn least_sums<S: Simd>(&self, simd: S, family: usize, query: &Code) -> i32x16<S>;
}

#[derive(Clone, Copy)]
struct Level {
    first_family: usize,
    nodes: usize,
}

pub struct Tree<B> {
    bounds: B,
    /// From the leaves up to the last level, which is one family.
    levels: Vec<Level>,
}

impl<B: Bounds> Tree<B> {
    /// `blocks` holds words, and at least one row, in the order of [`partition`](super::partition).
    pub fn new(blocks: &Blocks) -> Result<Self> {
        let mut levels = vec![Level { first_family: 0, nodes: blocks.len() }];
        while let Some(&Level { first_family, nodes }) =
            levels.last().filter(|it| it.nodes > FANOUT)
        {
            let families = nodes.div_ceil(FANOUT);
            levels.push(Level { first_family: first_family + families, nodes: families });
        }
        let mut bounds = B::with_families(levels[levels.len() - 1].first_family + 1, blocks)?;
        for (height, level) in levels.iter().enumerate() {
            let (span, below) = (FANOUT.pow(height as u32), levels[..height].last());
            for number in 0..level.nodes {
                let node = Node {
                    family: level.first_family + number / FANOUT,
                    position: number % FANOUT,
                    blocks: number * span..blocks.len().min((number + 1) * span),
                    children: below.map(|it| {
                        (it.first_family + number, FANOUT.min(it.nodes - number * FANOUT))
                    }),
                };
                bounds.enclose(&node, blocks)?;
            }
        }
        Ok(Self { bounds, levels })
    }

    /// For each child of a node, its bound with its position in the low bits, which makes the
    /// bound no greater. Places without a child hold [`VISITED`].
    #[inline(always)]
    fn children<S: Simd>(&self, simd: S, height: usize, parent: usize, query: &Code) -> i32x16<S> {
        let Level { first_family, nodes } = self.levels[height];
        let positions = i32x16::from_fn(simd, |position| position as i32);
        let keys =
            self.bounds.least_sums(simd, first_family + parent, query) & !POSITION | positions;
        positions
            .simd_lt((nodes - parent * FANOUT) as i32)
            .select(keys, i32x16::splat(simd, VISITED))
    }
}

const POSITION: i32 = FANOUT as i32 - 1;
const VISITED: i32 = i32::MAX;

/// What some searches have done.
#[derive(Default)]
pub struct Work {
    /// The blocks that were screened as a tree's leaves, and in a scan.
    pub leaves: usize,
    pub scanned: usize,
    /// The families whose bounds were tested.
    pub families: usize,
    /// The rows whose exact distance was needed.
    pub measured: usize,
}

/// Goes depth first, the nearer children first, and skips nodes beyond the search's limit. It
/// gives up once `work` counts `most_leaves` leaves.
#[simd]
pub fn descend<'a, S: Simd, B: Bounds>(
    simd: S,
    (tree, blocks): (&Tree<B>, &Blocks),
    search: &mut impl Screen<'a>,
    most_leaves: usize,
    work: &mut Work,
) -> Result<()> {
    let (query, scorer) = (search.code(), Scorer::new(blocks, search.code()));
    let (mut height, mut parent) = (tree.levels.len() - 1, 0);
    let mut keys = tree.children(simd, height, parent, query);
    let mut above = [keys; MOST_LEVELS];
    while work.leaves < most_leaves {
        let next = keys.reduce_min();
        if next & !POSITION > search.limit().min(VISITED - FANOUT as i32) {
            if height == tree.levels.len() - 1 {
                break;
            }
            (height, parent, keys) = (height + 1, parent / FANOUT, above[height + 1]);
            continue;
        }
        keys = keys.simd_eq(next).select(i32x16::splat(simd, VISITED), keys);
        let node = parent * FANOUT + (next & POSITION) as usize;
        if height == 0 {
            work.leaves += 1;
            search.screen(simd, scorer, node)?;
        } else {
            work.families += 1;
            above[height] = keys;
            (height, parent) = (height - 1, node);
            keys = tree.children(simd, height, parent, query);
        }
    }
    Ok(())
}

/// The code sums to the nearest point of each box of a family. `CORNERS` is 2 where each is stored
/// as its low and its high corner, and 1 where each is a single point.
#[inline(always)]
pub fn sums_to_boxes<S: Simd, const CORNERS: usize>(
    simd: S,
    distance: Distance,
    boxes: &[[Siblings; CORNERS]],
    query: &Code,
) -> i32x16<S> {
    let [pairs, mask]: [&[Cell]; 2] = [query.lanes(), query.mask()].map(bytemuck::cast_slice);
    let mut sums = i32x16::splat(simd, 0);
    for ((corners, &pair), &mask) in boxes.iter().zip(pairs).zip(mask) {
        let pair: i16x32<S> = repeat(simd, pair).bitcast();
        let low = i16x32::load_array(simd, bytemuck::cast(corners[0].0));
        let high = i16x32::load_array(simd, bytemuck::cast(corners[CORNERS - 1].0));
        sums += pair_sums(distance, pair.max(low).min(high) - pair, repeat(simd, mask).bitcast());
    }
    sums
}

/// Sums up each of the two lanes of some cells. As `i32`, they compile to vector instructions.
#[inline(always)]
pub fn fold_lanes(cells: &[Cell], start: i32, fold: impl Fn(i32, i32) -> i32) -> [i32; 2] {
    let both = cells.iter().map(|&cell| i32::from_le_bytes(cell));
    both.fold([start; 2], |[low, high], cell| [fold(low, cell << 16 >> 16), fold(high, cell >> 16)])
}

/// The cell of two lanes.
pub fn cell_of([low, high]: [i32; 2]) -> Cell {
    (high << 16 | low & 0xFFFF).to_le_bytes()
}
