//! Exact k-nearest search. An index only rules rows out; [`ScaledRows`] measures those that remain, so
//! every index returns the same rows with the same distances.
//!
//! An index is built when first worth it, and follows later rows and ranges without a rebuild.
//! It counts the work that a fresh index would have saved, and rebuilds once that exceeds the cost
//! of building. The total is then within a constant factor of the best schedule. A tree costs far
//! more to build than a scan's codes, so it waits in the same way until scans have cost as much.

mod ball_tree;
mod blocks;
mod code;
mod code_search;
mod coded;
mod dense;
mod grid;
mod kd_tree;
mod pairwise;
mod partition;
mod points;
mod postings;
mod products;
mod quantiser;
mod scan;
mod scorer;
mod screen;
mod short_list;
mod tree;
mod trials;

use std::mem::replace;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use crate::error::Result;
use crate::nearest::Neighbour;
use crate::scaled::{Change, Probe, ScaledRows};
use crate::settings::IndexKind;
use crate::threads::Threads;
use dense::DenseIndex;
pub use grid::Grid;
pub use points::{Near, PointIndex};
use postings::Postings;
pub use scan::measure_all;

/// Building a dense index costs about as much as this many exact scans of all rows.
const BUILD_COST: usize = 12;
/// Choosing the kind of index costs as much as measuring this many rows, however few there are.
const CHOICE_COST: usize = 20_000;

struct Answers {
    found: Vec<Vec<Neighbour>>,
    /// The work that a fresh index would have saved, in rows measured.
    waste: usize,
}

enum Structure {
    Unbuilt,
    Dense(Box<DenseIndex>),
    Sparse(Postings),
}

pub struct Index {
    kind: IndexKind,
    threads: Threads,
    structure: RwLock<Structure>,
    waste: AtomicUsize,
}

/// An index that stays as it is while searches run on any thread.
pub struct Searcher<'a> {
    scaled: &'a ScaledRows,
    structure: RwLockReadGuard<'a, Structure>,
    waste: &'a AtomicUsize,
}

impl Index {
    pub fn new(kind: IndexKind, threads: Threads) -> Self {
        let structure = RwLock::new(Structure::Unbuilt);
        Self { kind, threads, structure, waste: AtomicUsize::new(0) }
    }

    /// Catches up with added rows and wider ranges.
    pub fn follow(&mut self, scaled: &ScaledRows, changes: &[Change]) {
        let structure = self.structure.get_mut().unwrap_or_else(PoisonError::into_inner);
        let current = match structure {
            Structure::Unbuilt => true,
            Structure::Dense(index) => index.follow(scaled, !changes.is_empty()).is_ok(),
            Structure::Sparse(index) => index.follow(scaled, changes).is_ok(),
        };
        // If the index runs out of memory, drop it. The rows are still there to build it from.
        if !current {
            *structure = Structure::Unbuilt;
        }
    }

    /// Prepares for `queries` searches, building or rebuilding first where that pays.
    pub fn searcher<'a>(
        &'a self,
        scaled: &'a ScaledRows,
        queries: usize,
        k: usize,
    ) -> Result<Searcher<'a>> {
        let read = || self.structure.read().unwrap_or_else(PoisonError::into_inner);
        let mut structure = read();
        if self.is_due(&structure, scaled, queries) {
            drop(structure);
            self.rebuild(scaled, queries, k)?;
            structure = read();
        }
        Ok(Searcher { scaled, structure, waste: &self.waste })
    }

    fn is_due(&self, structure: &Structure, scaled: &ScaledRows, queries: usize) -> bool {
        let rows = scaled.rows().len();
        let (waste, cost) = (self.waste.load(Relaxed), BUILD_COST * rows + CHOICE_COST);
        match structure {
            _ if rows == 0 => false,
            Structure::Unbuilt if self.kind != IndexKind::Auto => true,
            Structure::Unbuilt if scaled.rows().sparse.is_some() => true,
            Structure::Unbuilt => waste.saturating_add(queries.saturating_mul(rows)) > cost,
            Structure::Dense(index) => {
                waste.saturating_add(index.rent(queries)) > cost || index.is_outgrown()
            }
            Structure::Sparse(_) => false,
        }
    }

    fn rebuild(&self, scaled: &ScaledRows, queries: usize, k: usize) -> Result<()> {
        let mut structure = self.structure.write().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have been first. A very large batch pays for a tree at once.
        while self.is_due(&structure, scaled, queries) {
            let first = matches!(replace(&mut *structure, Structure::Unbuilt), Structure::Unbuilt);
            *structure = match scaled.rows().sparse {
                Some(_) => Structure::Sparse(Postings::new(scaled)?),
                None => {
                    let index = DenseIndex::new(scaled, (self.kind, first), k, self.threads)?;
                    Structure::Dense(index.into())
                }
            };
            self.waste.store(0, Relaxed);
        }
        Ok(())
    }
}

impl Searcher<'_> {
    /// For each query its `k` nearest rows and their ties, nearest first.
    pub fn nearest(&self, probes: &[Probe], k: usize) -> Result<Vec<Vec<Neighbour>>> {
        let scaled = self.scaled;
        let Answers { found, waste } = match &*self.structure {
            Structure::Dense(index) => index.nearest(scaled, probes, k)?,
            Structure::Sparse(index) => {
                return probes.iter().map(|probe| index.nearest(scaled, probe, k)).collect();
            }
            Structure::Unbuilt => Answers {
                found: scan::measure_all(scaled, probes, k)?,
                waste: probes.len() * scaled.rows().len(),
            },
        };
        if waste > 0 {
            self.waste.fetch_add(waste, Relaxed);
        }
        Ok(found)
    }
}
