//! What a relative radius needs to know about all rows, without storing all their distances.
//!
//! The first sweep finds the greatest distance and the sum of inverse distances, and notes the
//! least sum in each block. Only then is the radius known, so a second sweep revisits the few
//! blocks that reach into it.

use fearless_simd::{f64x8, prelude::*};

use super::weigh::Population;
use crate::space::{BLOCK, Probe, Space, Sums, Sweep, for_each_within};
use crate::{Distance, Exclusion, Neighbour, Result, memory};

pub struct Survey {
    pub farthest: f64,
    pub population: Population,
    /// In row order, the rows within the radius, and perhaps a few on its edge.
    pub near: Vec<Neighbour>,
}

pub fn survey(space: &Space, probes: &[Probe], radius: f64) -> Result<Vec<Survey>> {
    let (rows, distance) = (space.rows().len(), space.distance);
    let mut totals = Totals {
        distance,
        rows,
        tallies: probes.iter().map(|probe| Tally::new(probe.exclusion)).collect(),
        least: memory::filled(0.0, rows.div_ceil(BLOCK) * probes.len())?,
    };
    space.sweep(probes, &mut totals)?;
    let surveys: Vec<_> = totals.tallies.iter().map(|tally| tally.survey(distance, rows)).collect();
    let bound = |survey: &Survey| distance.to_sum(radius * survey.farthest) * (1.0 + 1e-9) + 1e-300;
    let mut near = Near { bounds: surveys.iter().map(bound).collect(), totals, surveys };
    space.sweep(probes, &mut near)?;
    Ok(near.surveys)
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

    /// The slow way, for a block with a short end, a zero or an excluded row.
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

    fn survey(&self, distance: Distance, rows: usize) -> Survey {
        let closest = distance.of_sum(self.least_positive);
        let weight = self.inverses.iter().sum::<f64>() + self.zeros as f64 / closest;
        Survey {
            farthest: distance.of_sum(self.greatest.into_iter().fold(0.0, f64::max)),
            population: Population { rows: rows - self.excluded, closest, weight },
            near: Vec::new(),
        }
    }
}

struct Totals {
    distance: Distance,
    rows: usize,
    tallies: Vec<Tally>,
    /// For each block, the least sum of each query.
    least: Vec<f64>,
}

impl Sweep for Totals {
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, query: usize, block: usize, sums: Sums<S>) -> Result<()> {
        let [a, b, c, d] = sums;
        let least = a.min(b).min(c.min(d)).reduce_min();
        self.least[block * self.tallies.len() + query] = least;
        let tally = &mut self.tallies[query];
        let excludes = tally.exclusion.row.is_some_and(|row| row as usize / BLOCK == block);
        if least == 0.0 || excludes || (block + 1) * BLOCK > self.rows {
            return for_each_within(sums, block, self.rows, f64::INFINITY, |neighbour| {
                tally.add(neighbour, self.distance);
                Ok(())
            });
        }
        let greatest = a.max(b).max(c.max(d)).max(f64x8::load_array(simd, tally.greatest));
        tally.greatest = greatest.to_array();
        tally.least_positive = tally.least_positive.min(least);
        let mut inverses = f64x8::load_array(simd, tally.inverses);
        for sum in sums {
            inverses += f64x8::splat(simd, 1.0)
                / match self.distance {
                    Distance::Euclidean => sum.sqrt(),
                    Distance::Manhattan => sum,
                };
        }
        tally.inverses = inverses.to_array();
        Ok(())
    }
}

struct Near {
    totals: Totals,
    bounds: Vec<f64>,
    surveys: Vec<Survey>,
}

impl Sweep for Near {
    #[inline(always)]
    fn wants(&self, query: usize, block: usize) -> bool {
        self.totals.least[block * self.bounds.len() + query] <= self.bounds[query]
    }

    #[inline(always)]
    fn take<S: Simd>(&mut self, _: S, query: usize, block: usize, sums: Sums<S>) -> Result<()> {
        let (exclusion, near) =
            (self.totals.tallies[query].exclusion, &mut self.surveys[query].near);
        for_each_within(sums, block, self.totals.rows, self.bounds[query], |neighbour| {
            if exclusion.covers(neighbour) { Ok(()) } else { memory::push(near, neighbour) }
        })
    }
}
