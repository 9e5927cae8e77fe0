//! Keeps the k nearest of the rows offered to it, with all ties at the k-th distance.

use crate::error::Result;
use crate::memory;

/// A training row and how far it is from a query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    /// The row's number, from 0, in the order of adding.
    pub row: u32,
    /// The distance before any root is taken, on which ties are decided.
    pub sum: f64,
}

/// Training rows that one query treats as absent. They still count toward the ranges.
#[derive(Clone, Copy, Debug, Default)]
pub struct Exclusion {
    /// One row, for leave-one-out.
    pub row: Option<u32>,
    /// Every row at distance 0.
    pub identical: bool,
}

impl Exclusion {
    #[inline]
    pub(crate) fn covers(self, neighbour: Neighbour) -> bool {
        self.row == Some(neighbour.row) || (self.identical && neighbour.sum == 0.0)
    }
}

/// Collects rows unsorted and trims them whenever they have doubled, which beats a heap for
/// large k and needs no special case for ties.
pub struct Nearest {
    k: usize,
    exclusion: Exclusion,
    found: Vec<Neighbour>,
    bound: f64,
    trim_at: usize,
}

impl Nearest {
    /// `k` is at least 1.
    pub fn new(k: usize, exclusion: Exclusion) -> Self {
        let trim_at = k.saturating_mul(2).max(32);
        let found = Vec::with_capacity(k.saturating_add(6).min(128));
        Self { k, exclusion, found, bound: f64::INFINITY, trim_at }
    }

    /// No row with a greater sum can still be among the nearest.
    #[inline]
    pub fn bound(&self) -> f64 {
        self.bound
    }

    #[inline(always)]
    pub fn offer(&mut self, neighbour: Neighbour) -> Result<()> {
        if neighbour.sum <= self.bound && !self.exclusion.covers(neighbour) {
            memory::push(&mut self.found, neighbour)?;
            if self.found.len() >= self.trim_at {
                self.trim();
            }
        }
        Ok(())
    }

    /// Lowers the bound to the k-th sum so far.
    pub fn trim(&mut self) {
        if self.found.len() >= self.k {
            // Sums are never negative or NaN, so their bits sort as they do.
            let kth = self.found.select_nth_unstable_by_key(self.k - 1, |n| n.sum.to_bits()).1;
            let bound = kth.sum;
            self.found.retain(|neighbour| neighbour.sum <= bound);
            self.bound = bound;
            self.trim_at = self.trim_at.max(2 * self.found.len());
        }
    }

    /// Hands over the nearest rows, ties in row order. The bound stays, at the k-th sum.
    pub fn finish(&mut self) -> Vec<Neighbour> {
        let mut found = std::mem::take(&mut self.found);
        sort(&mut found);
        if let Some(kth) = found.get(self.k - 1) {
            self.bound = kth.sum;
        }
        found.truncate(first_with_ties(&found, self.k).len());
        found
    }
}

/// Sorts by distance, and ties by row.
fn sort(found: &mut [Neighbour]) {
    const FEW: usize = 12;
    let count = found.len();
    if count <= FEW {
        // A rank sort makes more comparisons than a normal sort, but has no branches to mispredict.
        let mut sums = [f64::NAN; FEW];
        sums.iter_mut().zip(&*found).for_each(|(sum, it)| *sum = it.sum);
        let (mut sorted, mut taken) = ([Neighbour { row: 0, sum: 0.0 }; FEW + 1], 0_u32);
        for own in &*found {
            let rank: u64 = sums.iter().map(|&other| u64::from(other < own.sum)).sum();
            sorted[rank as usize] = *own;
            taken |= 1 << rank;
        }
        if taken == (1 << count) - 1 {
            return found.copy_from_slice(&sorted[..count]);
        }
    }
    found.sort_unstable_by_key(|it| u128::from(it.sum.to_bits()) << 32 | u128::from(it.row));
}

/// The first `k` of some rows sorted by distance, and all that tie with the k-th.
pub fn first_with_ties(sorted: &[Neighbour], k: usize) -> &[Neighbour] {
    let Some(kth) = sorted.get(k - 1) else {
        return sorted;
    };
    let ties = sorted[k..].iter().take_while(|next| next.sum == kth.sum).count();
    &sorted[..k + ties]
}

/// A hash that orders tied rows. Files are often sorted by class, so the first rows would be a
/// biased sample.
#[inline]
pub fn scatter(row: u32) -> u32 {
    row.wrapping_mul(0x9E37_79B9)
}

/// The inverse of [`scatter`].
#[inline]
pub fn unscatter(hash: u32) -> u32 {
    hash.wrapping_mul(0x144CBC89)
}
