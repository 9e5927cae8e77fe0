//! Dense rows as codes of one precision, and searches through them.

use fearless_simd::dispatch;

use super::ball_tree::Balls;
use super::blocks::Blocks;
use super::code_search::CodeSearch;
use super::kd_tree::Boxes;
use super::partition::Codes;
use super::products::Precision;
use super::quantiser::Quantiser;
use super::screen;
use super::tree::{self, Tree, Work};
use crate::error::Result;
use crate::memory;
use crate::nearest::Neighbour;
use crate::scaled::{Probe, ScaledRows};
use crate::threads::Threads;

/// The rows that one job encodes.
const PIECE: usize = 4096;

pub enum AnyTree {
    Kd(Tree<Boxes>),
    Ball(Tree<Balls>),
}

pub struct CodedRows {
    quantiser: Quantiser,
    pub blocks: Blocks,
    /// The blocks at the time of the build, which a tree covers. Later ones are the tail.
    pub built: usize,
    rows: usize,
}

impl CodedRows {
    /// In the order of the rows, for scans. There is at least one row.
    pub fn in_row_order(
        scaled: &ScaledRows,
        precision: Precision,
        threads: Threads,
    ) -> Result<Self> {
        let mut coded = Self::empty(scaled, precision)?;
        coded.append(scaled, threads)?;
        Ok(coded.sealed())
    }

    /// As words, in the order that a tree needs.
    pub fn in_tree_order(scaled: &ScaledRows, threads: Threads) -> Result<Self> {
        let mut coded = Self::empty(scaled, Precision::Words)?;
        let (rows, lanes) = (scaled.rows(), coded.quantiser.lanes());
        let mut codes = Codes { values: memory::filled(0, rows.len() * lanes)?, lanes };
        let pieces = codes.values.chunks_mut(PIECE * lanes).zip((0..).step_by(PIECE));
        let errors = threads.map(pieces.collect(), |(codes, first)| {
            let encode = |(code, row)| coded.quantiser.encode(rows.row(row).values, code);
            Ok(codes.chunks_exact_mut(lanes).zip(first..).map(encode).fold(0.0, f64::max))
        })?;
        coded.blocks.error = errors.into_iter().fold(0.0, f64::max);
        coded
            .blocks
            .extend(&codes.tree_order(threads)?, threads, |row, code| codes.copy(row, code))?;
        coded.rows = rows.len();
        Ok(coded.sealed())
    }

    fn empty(scaled: &ScaledRows, precision: Precision) -> Result<Self> {
        let quantiser = Quantiser::new(scaled, precision)?;
        let blocks = Blocks::new(scaled.distance, precision, quantiser.lanes(), scaled.level);
        Ok(Self { quantiser, blocks, built: 0, rows: 0 })
    }

    fn sealed(mut self) -> Self {
        self.blocks.seal();
        Self { built: self.blocks.len(), ..self }
    }

    fn append(&mut self, scaled: &ScaledRows, threads: Threads) -> Result<()> {
        let (rows, quantiser) = (scaled.rows(), &self.quantiser);
        let new = memory::collect(self.rows as u32..rows.len() as u32)?;
        self.rows = rows.len();
        self.blocks.extend(&new, threads, |row, code| {
            quantiser.encode(rows.row(row as usize).values, code)
        })
    }

    /// Catches up with added rows and wider ranges.
    pub fn follow(&mut self, scaled: &ScaledRows, widened: bool) -> Result<()> {
        if widened {
            self.quantiser.follow(scaled);
        }
        self.append(scaled, Threads(1))
    }

    /// The blocks of the rows that came after the build.
    pub fn tail(&self) -> usize {
        self.blocks.len() - self.built
    }

    /// For each query its `k` nearest rows and their ties. All that this takes is added to `work`.
    pub fn nearest(
        &self,
        (scaled, tree): (&ScaledRows, Option<&AnyTree>),
        (probes, k): (&[Probe], usize),
        work: &mut Work,
    ) -> Result<Vec<Vec<Neighbour>>> {
        let mut found = vec![Vec::new(); probes.len()];
        let parts = (scaled, &self.quantiser, &self.blocks);
        if tree.is_some() && self.tail() == 0 {
            // With no scan to share, one search after another reuses the same memory.
            for (probe, found) in probes.iter().zip(found.chunks_mut(1)) {
                let code = self.quantiser.encode_query(probe)?;
                self.complete(tree, &mut [CodeSearch::new(parts, probe, &code, k)], found, work)?;
            }
        } else {
            let codes: Vec<_> = probes
                .iter()
                .map(|probe| self.quantiser.encode_query(probe))
                .collect::<Result<_>>()?;
            let search = |(probe, code)| CodeSearch::new(parts, probe, code, k);
            self.complete(
                tree,
                &mut Vec::from_iter(probes.iter().zip(&codes).map(search)),
                &mut found,
                work,
            )?;
        }
        Ok(found)
    }

    fn complete(
        &self,
        tree: Option<&AnyTree>,
        searches: &mut [CodeSearch],
        found: &mut [Vec<Neighbour>],
        work: &mut Work,
    ) -> Result<()> {
        while searches.iter().any(CodeSearch::is_open) {
            self.pass(tree, searches, work)?;
            for (search, found) in searches.iter_mut().zip(&mut *found).filter(|it| it.0.is_open())
            {
                *found = search.finish()?;
            }
        }
        work.measured += searches.iter().map(|search| search.measured).sum::<usize>();
        Ok(())
    }

    fn pass(
        &self,
        tree: Option<&AnyTree>,
        searches: &mut [CodeSearch],
        work: &mut Work,
    ) -> Result<()> {
        let blocks = &self.blocks;
        let unseen = if tree.is_some() { self.built } else { 0 }..blocks.len();
        dispatch!(blocks.level, simd => {
            for search in searches.iter_mut().filter(|search| search.is_open()) {
                work.scanned += unseen.len();
                match tree {
                    Some(AnyTree::Kd(tree)) => tree::descend(simd, (tree, blocks), search, usize::MAX, work)?,
                    Some(AnyTree::Ball(tree)) => tree::descend(simd, (tree, blocks), search, usize::MAX, work)?,
                    None => {}
                }
            }
            screen::scan(simd, blocks, unseen, searches)
        })
    }
}
