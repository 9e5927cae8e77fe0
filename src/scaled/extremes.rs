//! The extremes of many dense rows. They widen a scale as all the rows would, and vector
//! instructions find them.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use crate::error::Result;
use crate::isa::prefetch;
use crate::memory;

const LANES: usize = 8;

/// It takes rows in *spans*. A span is one row, or as many narrow ones as fill a vector.
pub struct Extremes {
    width: usize,
    least: Vec<f64>,
    greatest: Vec<f64>,
    /// NaN where a value was missing, else 0.
    gaps: Vec<f64>,
}

impl Extremes {
    pub fn new(width: usize) -> Result<Self> {
        let all = |value| memory::filled(value, LANES.next_multiple_of(width));
        let (least, greatest) = (all(f64::INFINITY)?, all(f64::NEG_INFINITY)?);
        Ok(Self { width, least, greatest, gaps: all(0.0)? })
    }

    /// The values in a span.
    pub fn span(&self) -> usize {
        self.least.len()
    }

    /// Takes note of the whole spans among some rows, and meanwhile asks for the `next` rows.
    pub fn include(&mut self, level: Level, values: &[f64], next: &[f64]) {
        let span = self.span();
        let (spans, mut next) = (values.chunks_exact(span), next.as_chunks::<LANES>().0.iter());
        // The last vector overlaps the one before it, since a value may well count twice.
        dispatch!(level, simd => for first in (0..span).step_by(LANES).map(|it| it.min(span - LANES)) {
            let lanes = first..first + LANES;
            let mut least = f64x8::from_slice(simd, &self.least[lanes.clone()]);
            let mut greatest = f64x8::from_slice(simd, &self.greatest[lanes.clone()]);
            let mut gaps = f64x8::from_slice(simd, &self.gaps[lanes.clone()]);
            for values in spans.clone() {
                let values = f64x8::from_slice(simd, &values[lanes.clone()]);
                prefetch(simd, next.next().map_or(&[][..], |it| it));
                least = values.simd_lt(least).select(values, least);
                greatest = values.simd_gt(greatest).select(values, greatest);
                gaps = values.is_nan().select(values, gaps);
            }
            least.store_slice(&mut self.least[lanes.clone()]);
            greatest.store_slice(&mut self.greatest[lanes.clone()]);
            gaps.store_slice(&mut self.gaps[lanes]);
        });
    }

    /// Three rows that have the same ranges and gaps as all those included.
    pub fn rows(&self) -> Result<Vec<f64>> {
        let width = self.width;
        let mut rows = memory::filled(f64::NAN, 3 * width)?;
        for attribute in 0..width {
            let places = (attribute..self.span()).step_by(width);
            let least = places.clone().map(|at| self.least[at]).fold(f64::INFINITY, f64::min);
            let greatest =
                places.clone().map(|at| self.greatest[at]).fold(-f64::INFINITY, f64::max);
            if least <= greatest {
                let gap: f64 = places.map(|at| self.gaps[at]).sum();
                for (row, value) in [least, greatest, least + gap].into_iter().enumerate() {
                    rows[row * width + attribute] = value;
                }
            }
        }
        Ok(rows)
    }
}
