//! The distances among a batch of points, and their derivatives.
//!
//! Everything is `f64`. Gradient descent magnifies rounding errors, and with `f32` different
//! processors would learn different spaces.

use faer::{Mat, MatRef};
use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::pairs::LANES;
use super::{Covariance, Pairs, algebra};
use crate::distance::Distance;

/// The points or axes that share each load.
const AT_ONCE: usize = 4;

type Stripe = [f64; LANES];

pub struct Points {
    count: usize,
    axes: usize,
    /// For each group of eight points, one stripe for each axis.
    stripes: Vec<Stripe>,
    distance: Distance,
    level: Level,
}

impl Points {
    /// The rows of a matrix.
    pub fn of(matrix: MatRef<f64>, distance: Distance, level: Level) -> Self {
        let (count, axes) = (matrix.nrows(), matrix.ncols().max(1).next_multiple_of(AT_ONCE));
        let mut stripes = vec![[0.0; LANES]; count.div_ceil(LANES) * axes];
        for (group, stripes) in stripes.chunks_exact_mut(axes).enumerate() {
            let rows = matrix.subrows(group * LANES, LANES.min(count - group * LANES));
            for (stripe, values) in stripes.iter_mut().zip(rows.col_iter()) {
                stripe.iter_mut().zip(values.iter()).for_each(|(lane, value)| *lane = *value);
            }
        }
        Self { count, axes, stripes, distance, level }
    }

    pub fn distances(&self) -> Pairs {
        dispatch!(self.level, simd => distances(simd, self))
    }

    /// The chain rule: turns the gradient with respect to the kernel matrix into that with respect
    /// to each point.
    pub fn gradient(
        &self,
        covariance: Covariance,
        [distances, kernel]: [&Pairs; 2],
        mut by_kernel: Pairs,
    ) -> Mat<f64> {
        dispatch!(self.level, simd => for point in 0..self.count {
            let cells = by_kernel.column_mut(point).iter_mut().zip(distances.column(point)).zip(kernel.column(point));
            for ((cell, &distance), &value) in cells.skip(point / LANES) {
                let distance = f64x8::load_array(simd, distance);
                let slope = covariance.slope(distance, f64x8::load_array(simd, value)) * f64x8::load_array(simd, *cell);
                *cell = match self.distance {
                    Distance::Manhattan => slope,
                    Distance::Euclidean => slope / distance.max(1e-6),
                }
                .to_array();
            }
        });
        algebra::mirror(by_kernel.matrix());
        dispatch!(self.level, simd => sum_over_pairs(simd, self, &by_kernel))
    }

    fn groups(&self) -> impl Iterator<Item = &[Stripe]> {
        self.stripes.chunks_exact(self.axes)
    }
}

#[simd]
fn distances<S: Simd>(simd: S, points: &Points) -> Pairs {
    let mut pairs = Pairs::zeros(points.count, points.level);
    for first in (0..points.count).step_by(AT_ONCE) {
        let others = &points.stripes[first / LANES * points.axes..][..points.axes];
        for (vector, group) in points.groups().enumerate().skip(first / LANES) {
            let mut sums = [f64x8::splat(simd, 0.0); AT_ONCE];
            for (stripe, others) in group.iter().zip(others) {
                let (values, others) = (
                    f64x8::load_array_ref(simd, stripe),
                    others.as_chunks::<AT_ONCE>().0[first % LANES / AT_ONCE],
                );
                for (sum, other) in sums.iter_mut().zip(others) {
                    let gap = values - other;
                    *sum = match points.distance {
                        Distance::Manhattan => *sum + gap.abs(),
                        Distance::Euclidean => gap.mul_add(gap, *sum),
                    };
                }
            }
            for (point, sum) in (first..).zip(sums) {
                let distance =
                    if points.distance == Distance::Euclidean { sum.sqrt() } else { sum };
                pairs.column_mut(point)[vector] = distance.to_array();
            }
        }
    }
    pairs
}

/// For each point and axis, the sum over all points of their pair's slope times the direction away from
/// them: the sign of the offset under Manhattan distance, else the offset itself.
#[simd]
fn sum_over_pairs<S: Simd>(simd: S, points: &Points, slopes: &Pairs) -> Mat<f64> {
    let mut totals = Mat::zeros(points.count.next_multiple_of(LANES), points.axes);
    let zero = f64x8::splat(simd, 0.0);
    let mut of_group = Vec::with_capacity(points.count);
    for (vector, group) in points.groups().enumerate() {
        of_group.clear();
        of_group.extend((0..points.count).map(|other| slopes.column(other)[vector]));
        for (part, own) in group.as_chunks::<AT_ONCE>().0.iter().enumerate() {
            let mut sums = [zero; AT_ONCE];
            for (others, slopes) in points.groups().zip(of_group.chunks(LANES)) {
                let others = &others.as_chunks::<AT_ONCE>().0[part];
                for (lane, slope) in (0..LANES).zip(slopes) {
                    let slope = f64x8::load_array_ref(simd, slope);
                    for axis in 0..AT_ONCE {
                        let (own, other, sum) = (
                            f64x8::load_array_ref(simd, &own[axis]),
                            others[axis][lane],
                            sums[axis],
                        );
                        sums[axis] = match points.distance {
                            Distance::Manhattan => {
                                sum + own
                                    .simd_gt(other)
                                    .select(slope, own.simd_lt(other).select(-slope, zero))
                            }
                            Distance::Euclidean => (own - other).mul_add(slope, sum),
                        };
                    }
                }
            }
            for (axis, sum) in (part * AT_ONCE..).zip(sums) {
                totals.col_as_slice_mut(axis).as_chunks_mut().0[vector] = sum.to_array();
            }
        }
    }
    totals.truncate(points.count, points.axes);
    totals
}
