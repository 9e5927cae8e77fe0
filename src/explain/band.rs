//! Where in a spectrum the class shows.
//!
//! A spectrum's channels rise and fall together with its baseline, so all are near copies and make
//! one player. Its band is where the class leaves a trace that no change of the baseline could.

use std::ops::RangeInclusive;

use faer::{Col, Mat};

use crate::numeric::argmax;

/// The shapes that a baseline has: such as a level, a tilt and a bend.
const BASELINE_SHAPES: usize = 3;
const ROUNDS: usize = 6;
/// A band ends where the trace has fallen to this share of its peak.
const EDGE: f64 = 0.5;

/// The channel with the strongest trace, and those around it. `channels` has a centred column for
/// each, and `targets` the class of the same rows.
pub fn of(channels: &Mat<f64>, targets: &Mat<f64>) -> (usize, RangeInclusive<usize>) {
    let count = channels.ncols();
    let trace_of = |target: faer::ColRef<f64>| {
        let slopes =
            channels.transpose() * target / target.squared_norm_l2().max(f64::MIN_POSITIVE);
        let baseline = main_shapes(&(channels - target * slopes.transpose()));
        (&slopes - &baseline * (baseline.transpose() * &slopes)) * target.norm_l2()
    };
    let traces = targets.col_iter().map(trace_of);
    let trace =
        traces.max_by(|a, b| a.norm_max().total_cmp(&b.norm_max())).unwrap_or(Col::zeros(count));
    let peak = argmax(&Vec::from_iter(trace.iter().map(|it| it.abs())));
    let is_within = |channel: &usize| trace[*channel] / trace[peak] >= EDGE;
    let first = (0..peak).rev().take_while(is_within).last().unwrap_or(peak);
    (peak, first..=(peak..count).take_while(is_within).last().unwrap_or(peak))
}

/// An orthonormal basis of the first principal components, by subspace iteration from cosines.
fn main_shapes(rows: &Mat<f64>) -> Mat<f64> {
    let turn = std::f64::consts::PI / rows.ncols() as f64;
    let start = Mat::from_fn(rows.ncols(), BASELINE_SHAPES, |channel, shape| {
        (turn * (channel * shape) as f64).cos()
    });
    (0..ROUNDS).fold(start, |basis, _| (rows.transpose() * (rows * basis)).qr().compute_thin_Q())
}
