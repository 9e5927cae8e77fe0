//! Drops the axes that learning has all but collapsed. Each would cost every search as much as one
//! that matters.

use faer::{Mat, MatRef};

use super::{Learned, Map};
use crate::distance::Distance;
use crate::numeric::algebra;

/// With fewer rows a search is quick in any case, and the stretch of an axis too unsure.
pub const FEWEST_ROWS: usize = 3000;
/// The axes that are dropped hold at most this share of the spread, together. To the kernel they are
/// like noise, so they must also be small beside the noise that the penalty stands for.
const SHARE_OF_SPREAD: f64 = 0.02;
const SHARE_OF_PENALTY: f64 = 0.1;

pub fn pruned(mut learned: Learned) -> Learned {
    let Learned { map, points, geometry, penalty } = &mut learned;
    let noise = SHARE_OF_PENALTY * *penalty * points.nrows() as f64;
    let mut centred = points.clone();
    algebra::centre(&mut centred, &vec![1.0; points.nrows()]);
    match map {
        Map::Warps(warps) => {
            let spread = |axis: faer::ColRef<f64>| match geometry.distance {
                Distance::Manhattan => axis.norm_l1(),
                Distance::Euclidean => axis.squared_norm_l2(),
            };
            let kept = needed(&Vec::from_iter(centred.col_iter().map(spread)), noise);
            *warps = kept.iter().map(|&axis| warps[axis].clone()).collect();
            *points =
                Mat::from_fn(points.nrows(), kept.len(), |row, axis| points[(row, kept[axis])]);
        }
        // Euclidean distances stay as they are along the principal axes.
        Map::Linear(map) if map.outputs() > 1 => {
            let (variances, axes) = algebra::eigen(algebra::gram(centred.as_ref()).as_ref());
            let axes = axes.subcols(0, needed(&variances, noise).len());
            let turned = |values: &[f64]| {
                let turned =
                    MatRef::from_row_major_slice(values, values.len() / axes.nrows(), axes.nrows())
                        * axes;
                turned.row_iter().flat_map(|row| row.iter().copied()).collect()
            };
            (map.coefficients, map.origin) = (turned(&map.coefficients), turned(&map.origin));
            *points = &*points * axes;
        }
        _ => {}
    }
    learned
}

/// The axes to keep, ascending.
fn needed(spreads: &[f64], noise: f64) -> Vec<usize> {
    let mut axes = Vec::from_iter(0..spreads.len());
    axes.sort_by(|&a, &b| spreads[b].total_cmp(&spreads[a]));
    let mut allowance = noise.min(SHARE_OF_SPREAD * spreads.iter().sum::<f64>());
    while let [_, .., last] = axes[..]
        && spreads[last] <= allowance
    {
        allowance -= spreads[last];
        axes.pop();
    }
    axes.sort_unstable();
    axes
}
