//! The members' shares: those that give their average the least squared error in validation.
//! That favours members whose mistakes differ over those that are merely good alone.

use faer::Mat;

use crate::loss::Truth;

/// The shares are shrunk towards equal ones, with the strength of this many rows.
const PRIOR_ROWS: f64 = 20.0;
/// A member with a smaller share is dropped, since it would cost time and add little.
const LEAST_SHARE: f64 = 0.04;

/// Takes each member's answers for all rows. At most `most` get a share.
pub fn choose(answers: &[Vec<f64>], truth: &Truth, most: usize) -> Vec<f64> {
    let count = answers.len();
    let mut products =
        Mat::from_fn(count, count, |a, b| truth.error_product(&answers[a], &answers[b]));
    let least = (0..count).map(|member| products[(member, member)]).fold(f64::MAX, f64::min);
    let ridge = least * PRIOR_ROWS / truth.classes.len().max(1) as f64 + 1e-12;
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
            _ => return shares,
        }
    }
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
