//! The index of dense rows: the quickest way through their codes, for one query and for a batch.

use super::Answers;
use super::coded::{AnyTree, CodedRows};
use super::products::Precision;
use super::quantiser::Quantiser;
use super::screen::BATCH;
use super::tree::{Tree, Work};
use super::trials::{Cost, Trials};
use crate::distance::Distance;
use crate::error::Result;
use crate::scaled::{BLOCK, Probe, ScaledRows};
use crate::settings::IndexKind;
use crate::threads::Threads;

/// With fewer lanes, bytes save nothing. With more, their sums could overflow.
const LANES_FOR_BYTES: std::ops::Range<usize> = 7..30_000;

pub struct DenseIndex {
    coded: CodedRows,
    tree: Option<AnyTree>,
    /// Set where `coded` holds words for the tree, while batches scan bytes.
    bytes: Option<CodedRows>,
    /// Whether a batch is quicker in a scan than in the tree.
    batches_scan: bool,
    stale: bool,
}

impl DenseIndex {
    /// `scaled` has at least one row. `k` is what searches are likely to ask for.
    pub fn new(scaled: &ScaledRows, kind: IndexKind, k: usize, threads: Threads) -> Result<Self> {
        let ordered = || CodedRows::in_tree_order(scaled, threads);
        let trials = Trials::new(scaled, k)?;
        match kind {
            IndexKind::KdTree | IndexKind::BallTree => {
                let coded = ordered()?;
                Ok(Self::along(Some(tree_over(&coded, kind)?), coded))
            }
            IndexKind::Scan => match bytes_that_pay(scaled, &trials, threads)? {
                Some((bytes, _)) => Ok(Self::along(None, bytes)),
                None => Ok(Self::along(
                    None,
                    CodedRows::in_row_order(scaled, Precision::Words, threads)?,
                )),
            },
            IndexKind::Auto => match bytes_that_pay(scaled, &trials, threads)? {
                Some((bytes, cost)) if !trials.leave_hope_for_a_tree(cost)? => {
                    Ok(Self::along(None, bytes))
                }
                bytes => Self::quickest(ordered()?, bytes, &trials),
            },
        }
    }

    fn along(tree: Option<AnyTree>, coded: CodedRows) -> Self {
        Self { coded, tree, bytes: None, batches_scan: false, stale: false }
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
        Ok(Answers { found, waste: if self.stale { waste } else { 0 } })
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
    trials: &Trials,
    threads: Threads,
) -> Result<Option<(CodedRows, Cost)>> {
    let has_gaps = scaled.scale.columns.iter().any(|column| column.gaps);
    let lanes = Quantiser::new(scaled, Precision::Words)?.lanes();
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
