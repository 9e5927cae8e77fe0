//! The distance, defined once: what one attribute adds to the sum for one query.
//!
//! Every caller adds terms in attribute order and without fused multiply-add, with one row in each
//! vector lane. That is why no result depends on the vector width.

use std::ops::Range;

use fearless_simd::{f64x2, prelude::*};

use super::scale::{Column, Scale};
use crate::distance::Distance;
use crate::settings::{Attribute, Rules};

#[derive(Clone, Copy, PartialEq)]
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
    attribute: u32,
    rule: Rule,
    /// How many of the terms right after this one have the same rule.
    alike: u16,
    query: f64,
    farthest: f64,
}

impl Term {
    /// `None` where the attribute is left out of this query's distances.
    #[inline(always)]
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
        Some(Self { attribute: attribute as u32, rule, alike: 0, query, farthest })
    }

    /// This term for one scaled value.
    #[inline(always)]
    pub fn of<S: Simd>(self, simd: S, distance: Distance, value: f64) -> f64 {
        let [value, zero] = [f64x2::splat(simd, value), f64x2::splat(simd, 0.0)];
        let [sum] = sum(simd, distance, &[self], &value, [zero]);
        sum[0]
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

/// Notes the runs of terms with one rule, each of which [`sum`] then adds in one tight loop.
pub fn mark_runs(terms: &mut [Term]) {
    for next in (1..terms.len()).rev() {
        if terms[next - 1].rule == terms[next].rule {
            terms[next - 1].alike = terms[next].alike.saturating_add(1);
        }
    }
}

/// Those of a query's terms that belong to some attributes.
pub fn among(terms: &[Term], attributes: Range<usize>) -> &[Term] {
    let before = |end| terms.partition_point(|term| (term.attribute as usize) < end);
    &terms[before(attributes.start)..before(attributes.end)]
}

/// The scaled values of some rows, as `N` vectors for each attribute.
pub trait Values<S: Simd, V, const N: usize> {
    /// Implementations are `#[inline(always)]`, so that they compile for the instructions of `S`.
    fn of(&self, simd: S, attribute: usize) -> [V; N];
}

impl<S: Simd> Values<S, f64x2<S>, 1> for f64x2<S> {
    #[inline(always)]
    fn of(&self, _: S, _: usize) -> [Self; 1] {
        [*self]
    }
}

/// Adds the terms for some rows to their `sums`.
#[inline(always)]
pub fn sum<S: Simd, V: SimdFloat<S, Element = f64>, const N: usize>(
    simd: S,
    distance: Distance,
    mut terms: &[Term],
    rows: &impl Values<S, V, N>,
    mut sums: [V; N],
) -> [V; N] {
    let zero = V::splat(simd, 0.0);
    while let Some(first) = terms.first() {
        let run;
        (run, terms) = terms.split_at(terms.len().min(1 + usize::from(first.alike)));
        // One loop for each rule and distance keeps branches out of it, and the sums in registers.
        macro_rules! add {
            (|$value:ident, $query:ident, $farthest:ident| $gap:expr) => {
                match distance {
                    Distance::Euclidean => add!($value, $query, $farthest, {
                        let gap = $gap;
                        gap * gap
                    }),
                    Distance::Manhattan => add!($value, $query, $farthest, $gap.abs()),
                }
            };
            ($value:ident, $query:ident, $farthest:ident, $addend:expr) => {
                for term in run {
                    let ($query, $farthest) =
                        (V::splat(simd, term.query), V::splat(simd, term.farthest));
                    let values = rows.of(simd, term.attribute as usize);
                    for (sum, &$value) in sums.iter_mut().zip(&values) {
                        *sum += $addend;
                    }
                }
            };
        }
        match first.rule {
            Rule::Difference => add!(|value, query, _farthest| query - value),
            Rule::DifferenceOrFarthest => {
                add!(|value, query, farthest| value.is_nan().select(farthest, query - value))
            }
            Rule::FarEnd => add!(|value, low, high| {
                value.is_nan().select(high - low, (high - value).max(value - low))
            }),
            Rule::Mismatch => add!(|value, query, one| value.simd_eq(query).select(zero, one)),
        }
    }
    sums
}
