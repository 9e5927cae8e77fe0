//! What a relative radius needs to know about all rows, without storing all their distances.
//!
//! The first sweep finds the greatest distance and the sum of inverse distances, and notes the
//! least sum in each block. Only then is the radius known, so a second sweep revisits the few
//! blocks that reach into it. With few rows that would be most blocks, and the sums are kept.

use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::weigh::Population;
use crate::distance::Distance;
use crate::error::Result;
use crate::memory;
use crate::nearest::{Exclusion, Neighbour};
use crate::scaled::{BLOCK, Probe, ScaledRows, Stripe, Sums, Sweep, for_each_within};

/// The most stripes of sums that are kept for a tile of queries: 6 MB.
const MOST_KEPT: usize = 24 << 10;
/// Within these, a product of four distances neither overflows nor underflows.
const ORDINARY_SUMS: (f64, f64) = (1e-60, 1e60);

pub struct RadiusScan {
    pub farthest: f64,
    pub population: Population,
    /// In row order, the rows within the radius, and perhaps a few on its edge.
    pub near: Vec<Neighbour>,
}

pub fn scan(scaled: &ScaledRows, probes: &[Probe], radius: f64) -> Result<Vec<RadiusScan>> {
    let (rows, distance) = (scaled.rows().len(), scaled.distance);
    let stripes = rows.div_ceil(BLOCK) * probes.len();
    let keep = radius > 0.0 && stripes <= MOST_KEPT;
    let mut totals = Totals {
        distance,
        rows,
        tallies: probes.iter().map(|probe| Tally::new(probe.exclusion)).collect(),
        least: memory::with_capacity(stripes)?,
        kept: keep.then(|| memory::with_capacity(stripes)).transpose()?,
    };
    scaled.sweep(probes, &mut totals)?;
    let scans: Vec<_> = totals.tallies.iter().map(|tally| tally.scan(distance, rows)).collect();
    let bound = |scan: &RadiusScan| distance.to_sum(radius * scan.farthest) * (1.0 + 1e-9) + 1e-300;
    let mut near = Near { bounds: scans.iter().map(bound).collect(), totals, scans };
    match near.totals.kept.take() {
        Some(kept) => dispatch!(scaled.level, simd => replay(simd, &kept, &mut near))?,
        None => scaled.sweep(probes, &mut near)?,
    }
    Ok(near.scans)
}

#[simd]
fn replay<S: Simd>(simd: S, kept: &[Stripe], near: &mut Near) -> Result<()> {
    for (block, stripes) in kept.chunks(near.bounds.len().max(1)).enumerate() {
        for (query, stripe) in stripes.iter().enumerate() {
            if near.wants(query, block) {
                near.take(simd, query, block, stripe.load(simd))?;
            }
        }
    }
    Ok(())
}

/// Running figures for one query. The eight lanes are the same on every instruction set.
#[repr(align(64))]
struct Tally {
    greatest: [f64; 8],
    inverses: [f64; 8],
    least_positive: f64,
    zeros: usize,
    exclusion: Exclusion,
    excluded: usize,
}

impl Tally {
    fn new(exclusion: Exclusion) -> Self {
        let (greatest, inverses) = ([0.0; 8], [0.0; 8]);
        Self { greatest, inverses, least_positive: f64::INFINITY, zeros: 0, exclusion, excluded: 0 }
    }

    /// The slow way, for a block with a short end, an extreme or zero sum, or an excluded row.
    #[cold]
    fn add(&mut self, neighbour: Neighbour, distance: Distance) {
        if self.exclusion.covers(neighbour) {
            self.excluded += 1;
        } else if neighbour.sum == 0.0 {
            self.zeros += 1;
        } else {
            self.greatest[0] = self.greatest[0].max(neighbour.sum);
            self.least_positive = self.least_positive.min(neighbour.sum);
            self.inverses[0] += 1.0 / distance.of_sum(neighbour.sum);
        }
    }

    fn scan(&self, distance: Distance, rows: usize) -> RadiusScan {
        let closest = distance.of_sum(self.least_positive);
        let weight = self.inverses.iter().sum::<f64>() + self.zeros as f64 / closest;
        RadiusScan {
            farthest: distance.of_sum(self.greatest.into_iter().fold(0.0, f64::max)),
            population: Population { rows: rows - self.excluded, closest, weight },
            near: Vec::with_capacity(2 * BLOCK),
        }
    }
}

struct Totals {
    distance: Distance,
    rows: usize,
    tallies: Vec<Tally>,
    /// For each block, the least sum of each query.
    least: Vec<f64>,
    /// All sums, in the same order.
    kept: Option<Vec<Stripe>>,
}

impl Sweep for Totals {
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, query: usize, block: usize, sums: Sums<S>) -> Result<()> {
        let [a, b, c, d] = sums;
        let least = a.min(b).min(c.min(d)).reduce_min();
        self.least.push(least);
        if let Some(kept) = &mut self.kept {
            kept.push(Stripe::store(sums));
        }
        let tally = &mut self.tallies[query];
        let greatest = a.max(b).max(c.max(d)).max(f64x8::load_array(simd, tally.greatest));
        let ordinary = least > ORDINARY_SUMS.0 && greatest.simd_lt(ORDINARY_SUMS.1).all_true();
        let excludes = tally.exclusion.row.is_some_and(|row| row as usize / BLOCK == block);
        if !ordinary || excludes || (block + 1) * BLOCK > self.rows {
            return for_each_within(sums, block, self.rows, f64::INFINITY, |neighbour| {
                tally.add(neighbour, self.distance);
                Ok(())
            });
        }
        tally.greatest = greatest.to_array();
        tally.least_positive = tally.least_positive.min(least);
        let [a, b, c, d] = match self.distance {
            Distance::Euclidean => [a.sqrt(), b.sqrt(), c.sqrt(), d.sqrt()],
            Distance::Manhattan => sums,
        };
        // Adds four inverses with one division, because roots and divisions are the bottleneck.
        let inverses = ((a + b) * (c * d) + (c + d) * (a * b)) / ((a * b) * (c * d));
        tally.inverses = (inverses + f64x8::load_array(simd, tally.inverses)).to_array();
        Ok(())
    }
}

struct Near {
    totals: Totals,
    bounds: Vec<f64>,
    scans: Vec<RadiusScan>,
}

impl Sweep for Near {
    #[inline(always)]
    fn wants(&self, query: usize, block: usize) -> bool {
        self.totals.least[block * self.bounds.len() + query] <= self.bounds[query]
    }

    #[inline(always)]
    fn take<S: Simd>(&mut self, _: S, query: usize, block: usize, sums: Sums<S>) -> Result<()> {
        let (exclusion, near) = (self.totals.tallies[query].exclusion, &mut self.scans[query].near);
        for_each_within(sums, block, self.totals.rows, self.bounds[query], |neighbour| {
            if exclusion.covers(neighbour) { Ok(()) } else { memory::push(near, neighbour) }
        })
    }
}
