//! Rounds the points of a learned space to 16-bit codes.
//!
//! The codes then replace the points. They take a quarter of the memory, and their distances are
//! integers, so every processor finds the same neighbours.

use faer::MatRef;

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
        for ((lane, value), &(middle, edge)) in code.iter_mut().zip(point).zip(&self.axes) {
            let steps = ((value - middle) * self.unit).max(-edge).min(edge);
            *lane = (steps + 0.5_f64.copysign(steps)) as i16;
        }
    }
}
