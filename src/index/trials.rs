//! A few trial searches, whose counted work chooses the index. Counts, unlike times, are the same
//! in every run.

use super::coded::{AnyTree, CodedRows};
use super::tree::Work;
use crate::error::Result;
use crate::nearest::{Exclusion, Nearest};
use crate::scaled::{Probe, ScaledRows};

const TRIALS: usize = 8;
/// Where the k-th row is farther than this share of the mean distance, a tree skips too little.
const MOST_REACH_FOR_A_TREE: f64 = 0.43;

/// Rough processor cycles for one query.
#[derive(Clone, Copy)]
pub struct Cost {
    pub alone: f64,
    /// In a batch, a scan shares its memory traffic.
    pub in_batch: f64,
    /// The part of either cost that is spent on exact distances beyond the k nearest.
    pub surplus: f64,
    /// The mean distance of the k-th nearest row.
    reach: f64,
}

pub struct Trials<'a> {
    scaled: &'a ScaledRows,
    rows: Vec<u32>,
    probes: Vec<Probe<'a>>,
    k: usize,
}

impl<'a> Trials<'a> {
    pub fn new(scaled: &'a ScaledRows, k: usize) -> Result<Self> {
        let count = scaled.rows().len();
        let rows: Vec<_> = (0..count as u32).step_by(count.div_ceil(TRIALS)).collect();
        let probe = |&row: &u32| {
            let itself = Exclusion { row: Some(row), identical: false };
            scaled.probe(scaled.rows().row(row as usize), itself)
        };
        Ok(Self { scaled, probes: rows.iter().map(probe).collect::<Result<_>>()?, rows, k })
    }

    pub fn run(&self, coded: &CodedRows, tree: Option<&AnyTree>) -> Result<Cost> {
        let mut work = Work::default();
        let found = coded.nearest((self.scaled, tree), (&self.probes, self.k), &mut work)?;
        let each = |total: usize| total as f64 / found.len() as f64;
        let (k, rows) = (self.k as f64, self.scaled.rows().len() as f64);
        let cells = coded.blocks.cells as f64;
        let surplus =
            (each(work.measured) - k).max(0.0) * (1.5 * self.scaled.rows().width as f64 + 40.0);
        let descents = each(work.leaves + work.families) * (5.0 * cells + 40.0);
        // A tree starts near the query, but a scan short-lists about k ln(N / k) rows that it later
        // drops.
        let false_starts =
            if tree.is_some() { 0.0 } else { 40.0 * k * ((rows / k).ln() - 2.5).max(0.0) };
        let fixed = surplus + descents + false_starts;
        let kth = found.iter().filter_map(|rows| rows.last());
        Ok(Cost {
            alone: fixed + each(work.scanned) * (4.0 * cells + 6.0),
            in_batch: fixed + each(work.scanned) * (cells + 3.0),
            surplus,
            reach: kth.map(|kth| self.scaled.distance.of_sum(kth.sum)).sum::<f64>()
                / found.len() as f64,
        })
    }

    /// Whether a tree is worth building for a trial, judging by the distances that a scan found.
    pub fn leave_hope_for_a_tree(&self, scan: Cost) -> Result<bool> {
        let mut distances = Vec::new();
        for probe in &self.probes {
            let mut others = Nearest::new(TRIALS, probe.exclusion);
            self.scaled.measure(probe, self.rows.iter().copied(), &mut others)?;
            distances.extend(others.finish().iter().map(|it| self.scaled.distance.of_sum(it.sum)));
        }
        let mean = distances.iter().sum::<f64>() / distances.len() as f64;
        Ok(scan.reach < MOST_REACH_FOR_A_TREE * mean)
    }
}
