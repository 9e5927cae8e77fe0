//! The index of dense rows: the quickest way through their codes, for one query and for a batch.

use super::coded::{AnyTree, CodedRows};
use super::products::Precision;
use super::quantiser::Quantiser;
use super::screen::BATCH;
use super::tree::{Tree, Work};
use super::trials::{Cost, Trials};
use super::{Answers, BUILD_COST};
use crate::distance::Distance;
use crate::error::Result;
use crate::scaled::{BLOCK, Probe, ScaledRows};
use crate::settings::IndexKind;
use crate::threads::Threads;

/// With fewer lanes, bytes save nothing. With more, their sums could overflow.
const LANES_FOR_BYTES: std::ops::Range<usize> = 7..30_000;
/// Rough processor cycles that building and trying the trees takes for each row, and for each of
/// its lanes.
const TREE_CYCLES: (f64, f64) = (300.0, 25.0);

pub struct DenseIndex {
    coded: CodedRows,
    tree: Option<AnyTree>,
    /// Set where `coded` holds words for the tree, while batches scan bytes.
    bytes: Option<CodedRows>,
    /// Whether a batch is quicker in a scan than in the tree.
    batches_scan: bool,
    /// Set while no tree has been tried: what a scan costs, and what trying would for each row.
    untried: Option<(Cost, f64)>,
    stale: bool,
}

impl DenseIndex {
    /// `scaled` has at least one row. `k` is what searches are likely to ask for. The `first`
    /// index of some rows may serve only a few searches, so it puts off the automatic trees.
    pub fn new(
        scaled: &ScaledRows,
        (kind, first): (IndexKind, bool),
        k: usize,
        threads: Threads,
    ) -> Result<Self> {
        let ordered = || CodedRows::in_tree_order(scaled, threads);
        let words = || CodedRows::in_row_order(scaled, Precision::Words, threads);
        let trials = Trials::new(scaled, k)?;
        let lanes = Quantiser::new(scaled, Precision::Words)?.lanes();
        let bytes = || bytes_that_pay(scaled, lanes, &trials, threads);
        match kind {
            IndexKind::KdTree | IndexKind::BallTree => {
                let coded = ordered()?;
                Ok(Self::along(Some(tree_over(&coded, kind)?), coded))
            }
            IndexKind::Scan => Ok(Self::along(None, bytes()?.map_or_else(words, |it| Ok(it.0))?)),
            IndexKind::Auto => match bytes()? {
                Some((bytes, cost)) if !trials.leave_hope_for_a_tree(cost)? => {
                    Ok(Self::along(None, bytes))
                }
                // With few lanes, a tree is cheap and nearly sure to win.
                bytes if first && lanes >= LANES_FOR_BYTES.start => {
                    let tried = |words| trials.run(&words, None).map(|cost| (words, cost));
                    let (coded, cost) = bytes.map_or_else(|| tried(words()?), Ok)?;
                    let trees = TREE_CYCLES.0 + TREE_CYCLES.1 * lanes as f64;
                    Ok(Self { untried: Some((cost, trees)), ..Self::along(None, coded) })
                }
                bytes => Self::quickest(ordered()?, bytes, &trials),
            },
        }
    }

    fn along(tree: Option<AnyTree>, coded: CodedRows) -> Self {
        Self { coded, tree, bytes: None, batches_scan: false, untried: None, stale: false }
    }

    fn quickest(
        words: CodedRows,
        bytes: Option<(CodedRows, Cost)>,
        trials: &Trials,
    ) -> Result<Self> {
        let scan = match &bytes {
            Some((_, cost)) => *cost,
            None => trials.run(&words, None)?,
        };
        let (mut best, mut least) = (None, scan.alone);
        for kind in [IndexKind::KdTree, IndexKind::BallTree] {
            let tree = tree_over(&words, kind)?;
            let cost = trials.run(&words, Some(&tree))?.alone;
            if cost < least {
                (best, least) = (Some(tree), cost);
            }
            // The ball tree wins only where boxes do badly.
            if least < scan.in_batch / 2.0 {
                break;
            }
        }
        let (bytes, batches_scan) = (bytes.map(|it| it.0), scan.in_batch < least);
        Ok(match (best, bytes) {
            (None, bytes) => Self::along(None, bytes.unwrap_or(words)),
            (tree, bytes) => Self {
                bytes: bytes.filter(|_| batches_scan),
                batches_scan,
                ..Self::along(tree, words)
            },
        })
    }

    /// Catches up with added rows and wider ranges.
    pub fn follow(&mut self, scaled: &ScaledRows, widened: bool) -> Result<()> {
        for coded in self.bytes.iter_mut().chain([&mut self.coded]) {
            coded.follow(scaled, widened)?;
        }
        self.stale |= widened || self.coded.tail() > 0;
        Ok(())
    }

    /// Whether the tail has outgrown the rest.
    pub fn is_outgrown(&self) -> bool {
        self.coded.tail() > self.coded.built
    }

    /// The part of a build's cost that so many queries spend on scans, while a tree might spare it.
    pub fn rent(&self, queries: usize) -> usize {
        self.untried.map_or(0, |(scan, trees)| {
            let each = if queries >= BATCH { scan.in_batch } else { scan.alone };
            (queries as f64 * each / trees * BUILD_COST as f64).ceil() as usize
        })
    }

    pub fn nearest(&self, scaled: &ScaledRows, probes: &[Probe], k: usize) -> Result<Answers> {
        let (coded, tree) = if self.batches_scan && probes.len() >= BATCH {
            (self.bytes.as_ref().unwrap_or(&self.coded), None)
        } else {
            (&self.coded, self.tree.as_ref())
        };
        let mut work = Work::default();
        let found = coded.nearest((scaled, tree), (probes, k), &mut work)?;
        // Screening a block costs about as much as measuring one row.
        let expected = k.saturating_mul(2).saturating_add(BLOCK).saturating_mul(probes.len());
        let waste = probes.len() * coded.tail() + work.measured.saturating_sub(expected);
        Ok(Answers { found, waste: self.rent(probes.len()) + if self.stale { waste } else { 0 } })
    }
}

fn tree_over(words: &CodedRows, kind: IndexKind) -> Result<AnyTree> {
    match kind {
        IndexKind::BallTree => Tree::new(&words.blocks).map(AnyTree::Ball),
        _ => Tree::new(&words.blocks).map(AnyTree::Kd),
    }
}

/// The rows as 8-bit codes. `None` if those are so coarse that the extra exact distances cost more
/// than the faster scan saves.
fn bytes_that_pay(
    scaled: &ScaledRows,
    lanes: usize,
    trials: &Trials,
    threads: Threads,
) -> Result<Option<(CodedRows, Cost)>> {
    let has_gaps = scaled.scale.columns.iter().any(|column| column.gaps);
    let suited =
        scaled.distance == Distance::Euclidean && !has_gaps && LANES_FOR_BYTES.contains(&lanes);
    let Some(precision) = Precision::bytes(scaled.level).filter(|_| suited) else {
        return Ok(None);
    };
    let bytes = CodedRows::in_row_order(scaled, precision, threads)?;
    let cost = trials.run(&bytes, None)?;
    // Words would take about twice as long for the scan itself.
    Ok((cost.surplus < cost.in_batch / 2.0).then_some((bytes, cost)))
}
