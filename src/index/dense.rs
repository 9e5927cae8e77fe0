//! The index of dense rows: their codes, perhaps a tree over them, and a tail of rows added since.

use fearless_simd::dispatch;

use super::ball_tree::Balls;
use super::blocks::Blocks;
use super::hunt::Hunt;
use super::kd_tree::Boxes;
use super::sketch::Sketch;
use super::tree::{self, Tree};
use super::{Answers, partition, scan};
use crate::space::{BLOCK, Probe, Space};
use crate::threads::Threads;
use crate::{Exclusion, IndexKind, Result, memory};

/// Queries that `auto` tries on each tree.
const TRIALS: usize = 12;
/// From this many queries on, a scan shares its memory traffic, and costs less for each.
const SHARED_SCAN: usize = 4;

enum AnyTree {
    Kd(Tree<Boxes>),
    Ball(Tree<Balls>),
}

pub struct DenseIndex {
    sketch: Sketch,
    blocks: Blocks,
    tree: Option<AnyTree>,
    /// The cost of a tree search as a share of the cost of a scan; 0 if the tree was asked for.
    tree_cost: f64,
    /// The blocks at the time of the build. Later ones are the tail.
    built: usize,
    rows: usize,
    stale: bool,
}

impl DenseIndex {
    /// `space` has at least one row. `k` is what searches are likely to ask for.
    pub fn new(space: &Space, kind: IndexKind, k: usize, threads: Threads) -> Result<Self> {
        let sketch = Sketch::new(space)?;
        let rows = space.rows().len();
        let order = match kind {
            IndexKind::Scan => memory::collect(0..rows as u32)?,
            _ => partition::order(space, &sketch, threads)?,
        };
        let blocks = Blocks::new(space.distance, sketch.lanes, rows)?;
        let built = rows.div_ceil(BLOCK);
        let mut index =
            Self { sketch, blocks, tree: None, tree_cost: 0.0, built, rows, stale: false };
        index.append(space, order.into_iter())?;
        index.blocks.seal();
        match kind {
            IndexKind::Scan => {}
            IndexKind::KdTree => index.tree = Some(index.kd_tree(space)?),
            IndexKind::BallTree => index.tree = Some(index.ball_tree(space)?),
            IndexKind::Auto => index.choose_tree(space, k)?,
        }
        Ok(index)
    }

    fn kd_tree(&self, space: &Space) -> Result<AnyTree> {
        Tree::new(&self.blocks, &self.sketch, space.level).map(AnyTree::Kd)
    }

    fn ball_tree(&self, space: &Space) -> Result<AnyTree> {
        Tree::new(&self.blocks, &self.sketch, space.level).map(AnyTree::Ball)
    }

    fn append(&mut self, space: &Space, mut rows: impl Iterator<Item = u32>) -> Result<()> {
        let mut code = memory::filled(0, self.sketch.padded_lanes())?;
        rows.try_for_each(|row| {
            self.sketch.encode(space.rows().row(row as usize).values, &mut code);
            self.blocks.push(row, &code)
        })
    }

    /// Counts the work of a few real searches. Unlike timing them, that always chooses the same.
    fn choose_tree(&mut self, space: &Space, k: usize) -> Result<()> {
        // Rough processor cycles.
        let lanes = self.sketch.lanes as f64;
        let (block_cost, node_cost) = (1.25 * lanes + 6.0, 0.4 * lanes + 14.0);
        // A tree begins near the query. A scan admits about k ln(N / k) rows before it gets there.
        let false_starts = 40.0 * k as f64 * ((self.rows as f64 / k as f64).ln() - 2.5).max(0.0);
        self.tree_cost = 1.0;
        for tree in [self.kd_tree(space)?, self.ball_tree(space)?] {
            let trials = (0..self.rows).step_by(self.rows.div_ceil(TRIALS));
            let scan_cost = trials.len() as f64 * (self.built as f64 * block_cost + false_starts);
            let mut cost = 0.0;
            for row in trials {
                let itself = Exclusion { row: Some(row as u32), identical: false };
                let probe = space.probe(space.rows().row(row), itself)?;
                let code = self.sketch.encode_query(&probe)?;
                let mut hunt = Hunt::new((space, &self.sketch, &self.blocks), &probe, &code, k);
                self.descend(space, &tree, &mut hunt)?;
                cost += hunt.leaves as f64 * block_cost + hunt.nodes as f64 * node_cost;
            }
            if cost / scan_cost < self.tree_cost {
                (self.tree, self.tree_cost) = (Some(tree), cost / scan_cost);
            }
        }
        Ok(())
    }

    /// Catches up with added rows and wider ranges.
    pub fn follow(&mut self, space: &Space, widened: bool) -> Result<()> {
        let rows = space.rows().len();
        self.stale |= widened || rows > self.rows;
        if widened {
            self.sketch.follow(space);
        }
        self.append(space, self.rows as u32..rows as u32)?;
        self.rows = rows;
        Ok(())
    }

    /// Whether the tail has outgrown the rest.
    pub fn is_outgrown(&self) -> bool {
        self.blocks.len() > 2 * self.built
    }

    pub fn nearest(&self, space: &Space, probes: &[Probe], k: usize) -> Result<Answers> {
        let codes: Vec<_> =
            probes.iter().map(|probe| self.sketch.encode_query(probe)).collect::<Result<_>>()?;
        let hunt = |(probe, code)| Hunt::new((space, &self.sketch, &self.blocks), probe, code, k);
        let mut hunts: Vec<_> = probes.iter().zip(&codes).map(hunt).collect();
        self.pass(space, &mut hunts)?;
        let mut found = Vec::with_capacity(hunts.len());
        for hunt in &mut hunts {
            found.push(hunt.finish()?);
        }
        if hunts.iter().any(Hunt::is_open) {
            self.pass(space, &mut hunts)?;
            for (hunt, found) in hunts.iter_mut().zip(&mut found).filter(|(hunt, _)| hunt.is_open())
            {
                *found = hunt.finish()?;
            }
        }
        // Screening a block costs about as much as measuring one row.
        let tail = self.blocks.len() - self.built;
        let expected = k.saturating_mul(2).saturating_add(BLOCK);
        let waste = hunts.iter().map(|hunt| tail + hunt.measured.saturating_sub(expected));
        let waste = if self.stale { waste.sum() } else { 0 };
        Ok(Answers { found, waste })
    }

    fn pass(&self, space: &Space, hunts: &mut [Hunt]) -> Result<()> {
        let open = hunts.iter().filter(|hunt| hunt.is_open()).count();
        let scan_cost = if open >= SHARED_SCAN { 0.7 } else { 1.0 };
        let mut unseen = 0..self.blocks.len();
        if let Some(tree) = self.tree.as_ref().filter(|_| self.tree_cost < scan_cost) {
            for hunt in hunts.iter_mut().filter(|hunt| hunt.is_open()) {
                self.descend(space, tree, hunt)?;
            }
            unseen.start = self.built;
        }
        let lanes = self.sketch.lanes;
        dispatch!(space.level, simd => scan::screen(simd, unseen, lanes, hunts))
    }

    fn descend(&self, space: &Space, tree: &AnyTree, hunt: &mut Hunt) -> Result<()> {
        dispatch!(space.level, simd => match tree {
            AnyTree::Kd(tree) => tree::search(simd, tree, hunt),
            AnyTree::Ball(tree) => tree::search(simd, tree, hunt),
        })
    }
}
