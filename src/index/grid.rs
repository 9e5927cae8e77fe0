//! Rounds the points of a learned space to 16-bit codes.
//!
//! The codes then replace the points. They take a quarter of the memory, and their distances are
//! integers, so every processor finds the same neighbours.

use faer::{Mat, MatRef};
use fearless_simd::{Level, dispatch};

use super::quantiser::{GREATEST_SUM, LONGEST_SPAN};
use crate::numeric::range;

/// Room at each end of an axis, as a share of its range, for rows beyond the sample.
const HEADROOM: f64 = 0.25;

#[derive(Clone)]
pub struct Grid {
    /// The middle of each axis, and the most steps from there to either end.
    pub axes: Vec<(f64, f64)>,
    /// Steps in a distance of 1.
    pub unit: f64,
}

impl Grid {
    /// The finest grid that covers these points, one in each row.
    pub fn covering(points: MatRef<f64>) -> Self {
        let mut ranges: Vec<_> =
            points.col_iter().map(|axis| range(axis.iter().copied())).collect();
        // Where nothing varies, all rows lie at one point of one axis.
        ranges.resize(ranges.len().max(1), (0.0, 0.0));
        let span = |&(low, high): &(f64, f64)| (high - low).max(0.0) * (1.0 + 2.0 * HEADROOM);
        let longest = ranges.iter().map(span).fold(0.0, f64::max);
        let squares: f64 = ranges.iter().map(|range| span(range).powi(2)).sum();
        let unit = (LONGEST_SPAN / longest).min((GREATEST_SUM / squares).sqrt()).min(1e9);
        let axis =
            |range: &(f64, f64)| (range.0.midpoint(range.1), (span(range) * unit / 2.0).floor());
        Self { axes: ranges.iter().map(axis).collect(), unit }
    }

    pub fn lanes(&self) -> usize {
        self.axes.len()
    }

    #[inline(always)]
    pub fn encode(&self, point: &[f64], code: &mut [i16]) {
        for ((lane, &value), &axis) in code.iter_mut().zip(point).zip(&self.axes) {
            *lane = self.steps(value, axis);
        }
    }

    /// The codes of a matrix's rows, one after another.
    pub fn encode_all(&self, points: &Mat<f64>, level: Level) -> Vec<i16> {
        let (mut codes, mut column) =
            (vec![0; points.nrows() * self.lanes()], vec![0; points.nrows()]);
        dispatch!(level, _ => for (number, &axis) in self.axes.iter().enumerate().take(points.ncols()) {
            for (lane, &value) in column.iter_mut().zip(points.col_as_slice(number)) {
                *lane = self.steps(value, axis);
            }
            codes[number..].iter_mut().step_by(self.lanes()).zip(&column).for_each(|(lane, own)| *lane = *own);
        });
        codes
    }

    #[inline(always)]
    fn steps(&self, value: f64, (middle, edge): (f64, f64)) -> i16 {
        /// Adding this leaves a whole number in the low bits, which vectorises where a cast does not.
        const ROUND: f64 = 6_755_399_441_055_744.0;
        let steps = ((value - middle) * self.unit).max(-edge).min(edge);
        ((steps + 0.5_f64.copysign(steps)).trunc() + ROUND).to_bits() as i16
    }
}
