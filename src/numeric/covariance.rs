//! The kernels of kernel ridge regression: how alike two points are, by their distance.

use fearless_simd::{f32x16, f64x8, prelude::*, u32x16, u64x8};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Covariance {
    /// `exp(-d)`, for a class that may change abruptly.
    Laplace,
    /// The Matérn 3/2 kernel `(1 + d) exp(-d)`, for a smooth one.
    Matern,
}

impl Covariance {
    /// Replaces distances by their kernel.
    #[inline(always)]
    pub fn apply<S: Simd>(self, simd: S, distances: &mut [[f64; 8]]) {
        for eight in distances {
            let distance = f64x8::load_array(simd, *eight);
            let decay = decay(simd, distance);
            *eight = match self {
                Self::Laplace => decay,
                Self::Matern => distance.mul_add(decay, decay),
            }
            .to_array();
        }
    }

    /// The kernel at some distances, to the precision of `f32`.
    #[inline(always)]
    pub fn of<S: Simd>(self, distance: f32x16<S>) -> f32x16<S> {
        let decay = rough_decay(distance);
        match self {
            Self::Laplace => decay,
            Self::Matern => distance.mul_add_precise(decay, decay),
        }
    }

    /// The derivative at a distance where the kernel has this value.
    #[inline(always)]
    pub fn slope<S: Simd>(self, distance: f64x8<S>, value: f64x8<S>) -> f64x8<S> {
        match self {
            Self::Laplace => -value,
            Self::Matern => -value * distance / (distance + 1.0),
        }
    }
}

/// `exp(-x)` to nine digits, for x from 0. It levels off before products of it would become slow
/// subnormal numbers.
#[inline(always)]
fn decay<S: Simd>(simd: S, x: f64x8<S>) -> f64x8<S> {
    /// Adding this rounds to a whole number, and leaves that in the low bits.
    const ROUND: f64 = 6_755_399_441_055_744.0;
    const TAYLOR: [f64; 8] =
        [1.0 / 5040.0, 1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let x = -x.min(30.0);
    let doublings = x.mul_add(std::f64::consts::LOG2_E, ROUND);
    let rest = (doublings - ROUND).mul_add(-std::f64::consts::LN_2, x);
    let mut sum = f64x8::splat(simd, 1.0 / 40320.0);
    for coefficient in TAYLOR {
        sum = sum.mul_add(rest, coefficient);
    }
    (sum.bitcast::<u64x8<S>>() + (doublings.bitcast::<u64x8<S>>() << 52)).bitcast()
}

/// The same to six digits.
#[inline(always)]
fn rough_decay<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    const ROUND: f32 = 12_582_912.0;
    const TAYLOR: [f32; 6] = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let x = -x.min(20.0);
    let doublings = x.mul_add_precise(std::f32::consts::LOG2_E, ROUND);
    let rest = (doublings - ROUND).mul_add_precise(-std::f32::consts::LN_2, x);
    let mut sum = f32x16::splat(x.simd, 1.0 / 720.0);
    for coefficient in TAYLOR {
        sum = sum.mul_add_precise(rest, coefficient);
    }
    (sum.bitcast::<u32x16<S>>() + (doublings.bitcast::<u32x16<S>>() << 23)).bitcast()
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    #[test]
    fn the_laplace_kernel_is_the_exponential() {
        let distances: Vec<_> = (0..3000).map(|step| f64::from(step) / 100.0).collect();
        let mut values = distances.clone();
        dispatch!(Level::new(), simd => super::Covariance::Laplace.apply(simd, values.as_chunks_mut().0));
        for (distance, value) in distances.into_iter().zip(values) {
            assert!((value / (-distance).exp() - 1.0).abs() < 1e-9, "{distance}");
        }
    }
}
