//! The members' shares: those that give their average the least squared error in validation.
//! That favours members whose mistakes differ over those that are merely good alone.

use faer::{ColRef, Mat, RowRef};

use crate::loss::Truth;

/// The shares are shrunk towards equal ones, with the strength of this many rows.
const PRIOR_ROWS: f64 = 20.0;
/// Forecasts err together for long stretches, so they count as only this many rows.
const FORECAST_ROWS: f64 = 40.0;
/// A member with a smaller share is dropped, since it would cost time and add little.
const LEAST_SHARE: f64 = 0.04;

/// Added to each row's variance, as a share of the base rate's.
const LEAST_VARIANCE: f64 = 0.1;

/// Takes each member's answers for all rows. At most `most` get a share, and fewer if that raises the
/// squared error by no more than the share `tolerance`.
pub fn choose(
    answers: &[Vec<f64>],
    truth: &Truth,
    (most, tolerance): (usize, f64),
    ahead: bool,
) -> Vec<f64> {
    let count = answers.len();
    let mut products =
        Mat::from_fn(count, count, |a, b| truth.error_product(&answers[a], &answers[b]));
    let least = (0..count).map(|member| products[(member, member)]).fold(f64::MAX, f64::min);
    let rows = if ahead { FORECAST_ROWS } else { truth.rows_represented().max(1.0) };
    let ridge = least * PRIOR_ROWS / rows + 1e-12;
    (0..count).for_each(|member| products[(member, member)] += ridge);

    let mut members: Vec<_> = (0..count).collect();
    loop {
        let shares = on_simplex(&products, &members);
        let own = |member: usize| products[(member, member)];
        let by_worth = |&a: &usize, &b: &usize| {
            shares[a].total_cmp(&shares[b]).then(own(b).total_cmp(&own(a)))
        };
        match members.iter().copied().rev().min_by(by_worth) {
            Some(weakest) if members.len() > most || shares[weakest] < LEAST_SHARE => {
                members.retain(|&member| member != weakest);
            }
            _ => return without_spare(&products, members, shares, tolerance),
        }
    }
}

/// Drops members, the least needed first.
fn without_spare(
    products: &Mat<f64>,
    mut members: Vec<usize>,
    mut shares: Vec<f64>,
    tolerance: f64,
) -> Vec<f64> {
    let error = |shares: &[f64]| RowRef::from_slice(shares) * products * ColRef::from_slice(shares);
    let bound = error(&shares) * (1.0 + tolerance);
    while members.len() > 1 {
        let without = |place: usize| {
            let others = [&members[..place], &members[place + 1..]].concat();
            (on_simplex(products, &others), others)
        };
        match (0..members.len()).map(without).min_by(|a, b| error(&a.0).total_cmp(&error(&b.0))) {
            Some(best) if tolerance > 0.0 && error(&best.0) <= bound => (shares, members) = best,
            _ => break,
        }
    }
    shares
}

/// Minimises the quadratic form, by moving share between two members at a time.
fn on_simplex(products: &Mat<f64>, members: &[usize]) -> Vec<f64> {
    let mut shares = vec![0.0; products.nrows()];
    members.iter().for_each(|&member| shares[member] = 1.0 / members.len() as f64);
    for _ in 0..100 {
        for (place, &a) in members.iter().enumerate() {
            for &b in &members[..place] {
                let slope: f64 = members
                    .iter()
                    .map(|&it| shares[it] * (products[(a, it)] - products[(b, it)]))
                    .sum();
                let curvature = products[(a, a)] + products[(b, b)] - 2.0 * products[(a, b)];
                let moved = (slope / curvature.max(1e-12)).max(-shares[b]).min(shares[a]);
                (shares[a], shares[b]) = (shares[a] - moved, shares[b] + moved);
            }
        }
    }
    shares
}

/// Weighs each row by the inverse of its class's variance, as a likelihood does. With a rare label,
/// the squared error alone would rest on the few rows where that label is likely.
pub fn by_precision(mut truth: Truth, answers: &[Vec<f64>], base_rate: &[f64]) -> Truth {
    let variance = |shares: &[f64]| shares.iter().map(|it| it * (1.0 - it)).sum::<f64>();
    let (total, least, labels) =
        (truth.rows_represented(), LEAST_VARIANCE * variance(base_rate), truth.labels);
    for (row, weight) in truth.weights.iter_mut().enumerate() {
        let sum: f64 = answers.iter().map(|all| variance(&all[row * labels..][..labels])).sum();
        *weight /= (least + sum / answers.len() as f64).max(1e-12);
    }
    let factor = total / truth.rows_represented();
    truth.weights.iter_mut().for_each(|weight| *weight *= factor);
    truth
}
