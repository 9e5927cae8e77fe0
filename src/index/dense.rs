//! The index of dense rows: their codes, perhaps a tree over them, and a tail of rows added since.

use fearless_simd::dispatch;

use super::ball_tree::Balls;
use super::blocks::Blocks;
use super::code_search::CodeSearch;
use super::kd_tree::Boxes;
use super::sketch::Sketch;
use super::tree::{self, Tree, Work};
use super::{Answers, scan};
use crate::scaled::{BLOCK, Probe, ScaledRows};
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
    /// `scaled` has at least one row. `k` is what searches are likely to ask for.
    pub fn new(scaled: &ScaledRows, kind: IndexKind, k: usize, threads: Threads) -> Result<Self> {
        let sketch = Sketch::new(scaled)?;
        let rows = scaled.rows().len();
        let order = match kind {
            IndexKind::Scan => memory::collect(0..rows as u32)?,
            _ => sketch.encode_all(scaled.rows())?.tree_order(threads)?,
        };
        let blocks = Blocks::new(scaled.distance, sketch.lanes, rows)?;
        let built = rows.div_ceil(BLOCK);
        let mut index =
            Self { sketch, blocks, tree: None, tree_cost: 0.0, built, rows, stale: false };
        index.append(scaled, order.into_iter())?;
        index.blocks.seal();
        match kind {
            IndexKind::Scan => {}
            IndexKind::KdTree => index.tree = Some(index.kd_tree(scaled)?),
            IndexKind::BallTree => index.tree = Some(index.ball_tree(scaled)?),
            IndexKind::Auto => index.choose_tree(scaled, k)?,
        }
        Ok(index)
    }

    fn kd_tree(&self, scaled: &ScaledRows) -> Result<AnyTree> {
        Tree::new(&self.blocks, scaled.level).map(AnyTree::Kd)
    }

    fn ball_tree(&self, scaled: &ScaledRows) -> Result<AnyTree> {
        Tree::new(&self.blocks, scaled.level).map(AnyTree::Ball)
    }

    fn append(&mut self, scaled: &ScaledRows, mut rows: impl Iterator<Item = u32>) -> Result<()> {
        let mut code = memory::filled(0, self.sketch.padded_lanes())?;
        rows.try_for_each(|row| {
            self.sketch.encode(scaled.rows().row(row as usize).values, &mut code);
            self.blocks.push(row, &code)
        })
    }

    /// Counts the work of a few real searches. Unlike timing them, that always chooses the same.
    fn choose_tree(&mut self, scaled: &ScaledRows, k: usize) -> Result<()> {
        // Rough processor cycles.
        let lanes = self.sketch.lanes as f64;
        let (block_cost, node_cost) = (1.25 * lanes + 6.0, 0.4 * lanes + 14.0);
        // A tree begins near the query. A scan admits about k ln(N / k) rows before it gets there.
        let false_starts = 40.0 * k as f64 * ((self.rows as f64 / k as f64).ln() - 2.5).max(0.0);
        self.tree_cost = 1.0;
        for tree in [self.kd_tree(scaled)?, self.ball_tree(scaled)?] {
            let trials = (0..self.rows).step_by(self.rows.div_ceil(TRIALS));
            let scan_cost = trials.len() as f64 * (self.built as f64 * block_cost + false_starts);
            let mut cost = 0.0;
            for row in trials {
                let itself = Exclusion { row: Some(row as u32), identical: false };
                let probe = scaled.probe(scaled.rows().row(row), itself)?;
                let code = self.sketch.encode_query(&probe)?;
                let mut search =
                    CodeSearch::new((scaled, &self.sketch, &self.blocks), &probe, &code, k);
                let work = self.descend(scaled, &tree, &mut search)?;
                cost += work.leaves as f64 * block_cost + work.nodes as f64 * node_cost;
            }
            if cost / scan_cost < self.tree_cost {
                (self.tree, self.tree_cost) = (Some(tree), cost / scan_cost);
            }
        }
        Ok(())
    }

    /// Catches up with added rows and wider ranges.
    pub fn follow(&mut self, scaled: &ScaledRows, widened: bool) -> Result<()> {
        let rows = scaled.rows().len();
        self.stale |= widened || rows > self.rows;
        if widened {
            self.sketch.follow(scaled);
        }
        self.append(scaled, self.rows as u32..rows as u32)?;
        self.rows = rows;
        Ok(())
    }

    /// Whether the tail has outgrown the rest.
    pub fn is_outgrown(&self) -> bool {
        self.blocks.len() > 2 * self.built
    }

    pub fn nearest(&self, scaled: &ScaledRows, probes: &[Probe], k: usize) -> Result<Answers> {
        let codes: Vec<_> =
            probes.iter().map(|probe| self.sketch.encode_query(probe)).collect::<Result<_>>()?;
        let search =
            |(probe, code)| CodeSearch::new((scaled, &self.sketch, &self.blocks), probe, code, k);
        let mut searches: Vec<_> = probes.iter().zip(&codes).map(search).collect();
        self.pass(scaled, &mut searches)?;
        let mut found = Vec::with_capacity(searches.len());
        for search in &mut searches {
            found.push(search.finish()?);
        }
        if searches.iter().any(CodeSearch::is_open) {
            self.pass(scaled, &mut searches)?;
            for (search, found) in
                searches.iter_mut().zip(&mut found).filter(|(search, _)| search.is_open())
            {
                *found = search.finish()?;
            }
        }
        // Screening a block costs about as much as measuring one row.
        let tail = self.blocks.len() - self.built;
        let expected = k.saturating_mul(2).saturating_add(BLOCK);
        let waste = searches.iter().map(|search| tail + search.measured.saturating_sub(expected));
        let waste = if self.stale { waste.sum() } else { 0 };
        Ok(Answers { found, waste })
    }

    fn pass(&self, scaled: &ScaledRows, searches: &mut [CodeSearch]) -> Result<()> {
        let open = searches.iter().filter(|search| search.is_open()).count();
        let scan_cost = if open >= SHARED_SCAN { 0.7 } else { 1.0 };
        let mut unseen = 0..self.blocks.len();
        if let Some(tree) = self.tree.as_ref().filter(|_| self.tree_cost < scan_cost) {
            for search in searches.iter_mut().filter(|search| search.is_open()) {
                self.descend(scaled, tree, search)?;
            }
            unseen.start = self.built;
        }
        let lanes = self.sketch.lanes;
        dispatch!(scaled.level, simd => scan::screen(simd, unseen, lanes, searches))
    }

    fn descend(
        &self,
        scaled: &ScaledRows,
        tree: &AnyTree,
        search: &mut CodeSearch,
    ) -> Result<Work> {
        dispatch!(scaled.level, simd => match tree {
            AnyTree::Kd(tree) => tree::descend(simd, tree, search, usize::MAX),
            AnyTree::Ball(tree) => tree::descend(simd, tree, search, usize::MAX),
        })
    }
}
