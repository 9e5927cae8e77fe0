//! The distance, defined once: what one attribute adds to the sum for one query.
//!
//! Every caller adds terms in attribute order and without fused multiply-add, with one row in each
//! vector lane. That is why no result depends on the vector width.

use fearless_simd::{f64x2, prelude::*};

use super::scale::{Column, Scale};
use crate::{Attribute, Distance, Rules};

#[derive(Clone, Copy)]
enum Rule {
    /// Both values are numbers.
    Difference,
    /// The row may lack its value, which then differs by `farthest`.
    DifferenceOrFarthest,
    /// The query lacks its value and is put at the far end of `query..farthest`.
    FarEnd,
    /// Labels differ by 1 unless both are there and equal.
    Mismatch,
}

#[derive(Clone, Copy)]
pub struct Term {
    pub attribute: u32,
    rule: Rule,
    query: f64,
    farthest: f64,
}

impl Term {
    /// `None` where the attribute is left out of this query's distances.
    #[inline]
    pub fn new(scale: &Scale, attribute: usize, column: &Column, value: f64) -> Option<Self> {
        if !scale.counts(column) || (value.is_nan() && scale.rules == Rules::Paper) {
            return None;
        }
        let query = column.scaled(value);
        let farthest = (column.high - query).max(query - column.low);
        let (rule, query, farthest) = match column.attribute {
            Attribute::Nominal(_) => (Rule::Mismatch, query, 1.0),
            _ if value.is_nan() => (Rule::FarEnd, column.low, column.high),
            _ if column.gaps => (Rule::DifferenceOrFarthest, query, farthest),
            _ => (Rule::Difference, query, farthest),
        };
        Some(Self { attribute: attribute as u32, rule, query, farthest })
    }

    /// Adds this term, for the scaled values of some rows, to their sums.
    #[inline(always)]
    pub fn add<S: Simd, V: SimdFloat<S, Element = f64>, const N: usize>(
        &self,
        simd: S,
        distance: Distance,
        values: [V; N],
        sums: &mut [V; N],
    ) {
        let (query, farthest) = (V::splat(simd, self.query), V::splat(simd, self.farthest));
        // One loop per rule and distance keeps both branches outside the loop.
        macro_rules! add {
            ($value:ident => $gap:expr) => {
                match distance {
                    Distance::Euclidean => {
                        for i in 0..N {
                            let $value = values[i];
                            let gap = $gap;
                            sums[i] += gap * gap;
                        }
                    }
                    Distance::Manhattan => {
                        for i in 0..N {
                            let $value = values[i];
                            sums[i] += $gap.abs();
                        }
                    }
                }
            };
        }
        match self.rule {
            Rule::Difference => add!(value => value - query),
            Rule::DifferenceOrFarthest => {
                add!(value => value.is_nan().select(farthest, value - query));
            }
            Rule::FarEnd => add!(value => {
                let far_end = (farthest - value).max(value - query);
                value.is_nan().select(farthest - query, far_end)
            }),
            Rule::Mismatch => add!(value => {
                value.simd_eq(query).select(V::splat(simd, 0.0), farthest)
            }),
        }
    }

    /// This term for one scaled value.
    #[inline(always)]
    pub fn of<S: Simd>(&self, simd: S, distance: Distance, value: f64) -> f64 {
        let mut sum = [f64x2::splat(simd, 0.0)];
        self.add(simd, distance, [f64x2::splat(simd, value)], &mut sum);
        sum[0][0]
    }

    /// The least that any row can add, where the query lacks the value; otherwise 0.
    pub fn least(&self, distance: Distance) -> f64 {
        match self.rule {
            Rule::FarEnd => distance.to_sum((self.farthest - self.query) / 2.0),
            Rule::Mismatch if self.query.is_nan() => 1.0,
            _ => 0.0,
        }
    }
}
