//! Nearest-neighbour search among the points of a learned space, which are their own codes.

use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*};

use super::blocks::Blocks;
use super::code::Code;
use super::kd_tree::Boxes;
use super::pairwise::Pairwise;
use super::partition::Codes;
use super::products::{PerRow, Precision};
use super::screen::{self, BATCH, Screen};
use super::short_list::{Entry, ShortList};
use super::tree::{self, FANOUT, Tree, Work};
use crate::distance::Distance;
use crate::error::Result;
use crate::memory;
use crate::nearest::{scatter, unscatter};
use crate::scaled::BLOCK;
use crate::threads::Threads;

/// Up to this many points, a scan is faster than a tree.
const MOST_SCANNED: usize = 4096;
/// A batch scans this many blocks in the time that a descent takes for one leaf.
const SCANNED_PER_LEAF: usize = 16;
/// The number of trial searches that decide whether a batch uses the tree.
const TRIALS: usize = 16;
const TRIAL_K: usize = 100;
/// The points that one job encodes.
const PIECE: usize = 4096;

pub struct PointIndex {
    blocks: Blocks,
    pairwise: Pairwise,
    tree: Option<Tree<Boxes>>,
    /// In a batch, a tree search gives up after this many leaves, and joins a shared scan.
    most_leaves: usize,
    /// The blocks that the tree covers. Later ones are the tail, which is scanned.
    in_tree: usize,
    count: usize,
}

/// From the number of a point to that of its group.
pub type GroupOf<'a> = &'a dyn Fn(u32) -> u32;

/// A point near a query.
#[derive(Clone, Copy)]
pub struct Near {
    /// Its number, in the order given to [`PointIndex::new`].
    pub point: u32,
    /// Its distance in steps of the grid, before any root is taken.
    pub sum: i32,
}

impl PointIndex {
    /// Indexes `count` points. `encode` writes the codes of those from a number on.
    pub fn new(
        (count, lanes): (usize, usize),
        distance: Distance,
        (level, threads): (Level, Threads),
        encode: impl Fn(usize, &mut [i16]) -> Result<()> + Sync,
    ) -> Result<Self> {
        let mut codes = Codes { values: memory::filled(0, count * lanes)?, lanes };
        let pieces = codes.values.chunks_mut(PIECE * lanes).enumerate().collect();
        threads.map(pieces, |(piece, codes)| encode(piece * PIECE, codes))?;
        let has_tree = count > MOST_SCANNED;
        let order = if has_tree { codes.tree_order(threads)? } else { (0..count as u32).collect() };
        let mut blocks = Blocks::new(distance, Precision::Words, lanes, level);
        blocks.extend(&order, threads, |point, code| codes.copy(point, code))?;
        let tree = has_tree.then(|| Tree::new(&blocks)).transpose()?;
        let in_tree = if has_tree { blocks.len() } else { 0 };
        if has_tree {
            blocks.seal();
        }
        let mut pairwise = Pairwise::new(lanes, distance);
        pairwise.extend(&codes.values, lanes)?;
        let mut index = Self { blocks, pairwise, tree, most_leaves: 0, in_tree, count };
        index.most_leaves = index.leaves_worth_visiting(&codes)?;
        Ok(index)
    }

    /// An index for a few searches, and for nothing else.
    pub fn unordered(
        codes: &[i16],
        lanes: usize,
        distance: Distance,
        level: Level,
    ) -> Result<Self> {
        let (count, mut blocks) =
            (codes.len() / lanes, Blocks::new(distance, Precision::Words, lanes, level));
        blocks.extend(&Vec::from_iter(0..count as u32), Threads(1), |point, code| {
            code.copy_from_slice(&codes[point as usize * lanes..][..lanes]);
            0.0
        })?;
        Ok(Self {
            blocks,
            pairwise: Pairwise::new(lanes, distance),
            tree: None,
            most_leaves: 0,
            in_tree: 0,
            count,
        })
    }

    /// Adds the next point.
    pub fn push(&mut self, code: &[i16]) -> Result<()> {
        self.blocks.extend(&[self.count as u32], Threads(1), |_, lanes| {
            lanes.copy_from_slice(code);
            0.0
        })?;
        self.pairwise.extend(code, code.len())?;
        self.count += 1;
        Ok(())
    }

    /// Whether the tail is so long that a new index pays. Each point then causes a constant share
    /// of the builds.
    pub fn is_outgrown(&self) -> bool {
        self.blocks.len() - self.in_tree > MOST_SCANNED / BLOCK + self.in_tree / 16
    }

    /// How many leaves a search visits before it joins the scan. If the tree prunes little, a few
    /// leaves just give the scan a starting limit.
    fn leaves_worth_visiting(&self, codes: &Codes) -> Result<usize> {
        let Some(tree) = &self.tree else { return Ok(0) };
        let (even, mut work) =
            (self.blocks.len() / SCANNED_PER_LEAF + TRIAL_K / 2, Work::default());
        let points = codes.values.chunks_exact(codes.lanes);
        for point in points.clone().step_by(points.len().div_ceil(TRIALS)) {
            let code = Code::exactly(point)?;
            let mut search = PointSearch::new(&self.blocks, &code, TRIAL_K, None);
            dispatch!(self.blocks.level, simd => tree::descend(simd, (tree, &self.blocks), &mut search, work.leaves + 2 * even, &mut work))?;
        }
        Ok(if work.leaves < TRIALS * even { 2 * even } else { even / 8 + TRIAL_K / 8 })
    }

    /// For each code, its `k` nearest points and their ties, without the group that is left out for
    /// it. The nearest come first. Ties are ordered by a hash, and dropped beyond `most`.
    pub fn nearest(
        &self,
        codes: &[i16],
        (left_out, group_of): (&[u32], GroupOf),
        (k, most): (usize, usize),
    ) -> Result<Vec<Vec<Near>>> {
        let codes = codes.chunks_exact(self.blocks.lanes).map(Code::exactly);
        let codes: Vec<_> = codes.collect::<Result<_>>()?;
        let search = |(query, code)| {
            PointSearch::new(
                &self.blocks,
                code,
                k,
                left_out.get(query).map(|&group| (group, group_of)),
            )
        };
        let mut searches: Vec<_> = codes.iter().enumerate().map(search).collect();
        dispatch!(self.blocks.level, simd => {
            if let Some(tree) = &self.tree {
                let most_leaves = if searches.len() < BATCH { usize::MAX } else { self.most_leaves };
                let mut gave_up = Vec::with_capacity(searches.len());
                for search in &mut searches {
                    let mut work = Work::default();
                    tree::descend(simd, (tree, &self.blocks), search, most_leaves, &mut work)?;
                    gave_up.push(work.leaves >= most_leaves);
                }
                screen::scan(simd, &self.blocks, self.in_tree..self.blocks.len(), &mut searches)?;
                searches.iter_mut().zip(gave_up).for_each(|(search, gave_up)| search.end_descent(gave_up));
            }
            screen::scan(simd, &self.blocks, 0..self.blocks.len(), &mut searches)
        })?;
        searches.into_iter().map(|search| search.finish(most)).collect()
    }

    pub fn bytes(&self) -> usize {
        let nodes = if self.tree.is_some() { self.blocks.len() * FANOUT / (FANOUT - 1) } else { 0 };
        self.blocks.bytes()
            + self.pairwise.bytes()
            + nodes * 2 * self.blocks.lanes * size_of::<i16>()
    }

    /// Asks for what [`Self::distances_among`] will need of a point.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, near: &Near) {
        self.pairwise.prefetch(simd, near.point);
    }

    /// Gives `take` the distances among some points that were found, in steps of the grid: those
    /// from one point to a group of 16, for its own group and each later one.
    #[inline(always)]
    pub fn distances_among<S: Simd>(
        &self,
        simd: S,
        found: &[Near],
        room: &mut Vec<i32x16<S>>,
        mut take: impl FnMut((usize, usize), f32x16<S>),
    ) {
        let euclidean = self.blocks.distance == Distance::Euclidean;
        self.pairwise.sums(
            simd,
            (found.len(), |at: usize| found[at].point),
            room,
            #[inline(always)]
            |point, group, sums| {
                let sums = sums.to_float::<f32x16<_>>();
                take((point, group), if euclidean { sums.sqrt() } else { sums });
            },
        );
    }
}

struct PointSearch<'a> {
    blocks: &'a Blocks,
    code: &'a Code,
    k: usize,
    left_out: Option<(u32, GroupOf<'a>)>,
    limit: i32,
    found: ShortList,
    trim_at: usize,
    /// So many of the first that were found are known not to be left out.
    checked: usize,
}

impl<'a> PointSearch<'a> {
    fn new(
        blocks: &'a Blocks,
        code: &'a Code,
        k: usize,
        left_out: Option<(u32, GroupOf<'a>)>,
    ) -> Self {
        let found = ShortList::with_capacity(2 * k + BLOCK);
        Self { blocks, code, k, left_out, limit: i32::MAX, found, trim_at: 2 * k, checked: 0 }
    }

    /// Keeps the k nearest, their ties, and at most `spare` more.
    fn trim(&mut self, spare: usize) {
        if let Some((group, group_of)) = self.left_out {
            let fresh = self.found.entries.split_off(self.checked.min(self.found.entries.len()));
            self.found.entries.extend(
                fresh
                    .into_iter()
                    .filter(|entry| group_of(self.blocks.row_at(entry.place())) != group),
            );
        }
        if self.found.entries.len() > self.k {
            self.limit = self.found.limit_for(self.k, spare, self.blocks.level);
            self.found.drop_beyond(self.limit);
            self.trim_at = 2 * self.found.entries.len();
        }
        self.checked = self.found.entries.len();
    }

    /// Ends the search or, if the tree gave up, restarts it for a scan with the limit reached so
    /// far.
    fn end_descent(&mut self, gave_up: bool) {
        self.trim(0);
        if gave_up {
            self.found.entries.clear();
            self.checked = 0;
        } else {
            self.limit = -1;
        }
    }

    fn finish(mut self, most: usize) -> Result<Vec<Near>> {
        self.trim(0);
        let key = |entry: &Entry| {
            (entry.sum() as u64) << 32 | u64::from(scatter(self.blocks.row_at(entry.place())))
        };
        let mut keys = memory::collect(self.found.entries.iter().map(key))?;
        if keys.len() > most {
            keys.select_nth_unstable(most);
            keys.truncate(most);
        }
        keys.sort_unstable();
        Ok(keys
            .into_iter()
            .map(|key| Near { point: unscatter(key as u32), sum: (key >> 32) as i32 })
            .collect())
    }
}

impl<'a> Screen<'a> for PointSearch<'a> {
    #[inline(always)]
    fn code(&self) -> &'a Code {
        self.code
    }

    #[inline(always)]
    fn limit(&self) -> i32 {
        self.limit
    }

    #[inline(always)]
    fn admit<S: Simd>(&mut self, _: S, sums: PerRow<S>, block: usize) -> Result<()> {
        self.found.add_within(sums, (self.blocks, block), self.limit, |_| {})?;
        if self.found.entries.len() >= self.trim_at {
            self.trim(self.k / 8);
        }
        Ok(())
    }
}
