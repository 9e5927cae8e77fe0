//! Ranks against Demšar (2006), "Statistical Comparisons of Classifiers over Multiple Data Sets".

use lazymeta::Ranks;

/// His table 6: the AUC of four variants of C4.5. He ranks the two 0.975 by unprinted digits.
const AUC: [[f64; 4]; 14] = [
    [0.763, 0.768, 0.771, 0.798],
    [0.599, 0.591, 0.590, 0.569],
    [0.954, 0.971, 0.968, 0.967],
    [0.628, 0.661, 0.654, 0.657],
    [0.882, 0.888, 0.886, 0.898],
    [0.936, 0.931, 0.916, 0.931],
    [0.661, 0.668, 0.609, 0.685],
    [0.583, 0.583, 0.563, 0.625],
    [0.775, 0.838, 0.866, 0.875],
    [1.000, 1.000, 1.000, 1.000],
    [0.940, 0.962, 0.965, 0.962],
    [0.619, 0.666, 0.614, 0.669],
    [0.972, 0.981, 0.9751, 0.975],
    [0.957, 0.978, 0.946, 0.970],
];

#[test]
fn scores_and_losses_give_the_published_example() {
    let losses = Vec::from_iter(AUC.as_flattened().iter().map(|auc| 1.0 - auc));
    for (scores, lower_is_better) in [(AUC.as_flattened(), false), (&losses[..], true)] {
        let ranks = Ranks::new(scores, 4, lower_is_better, 0.05).unwrap();
        assert_eq!(format!("{:.3?}", ranks.means), "[3.143, 2.000, 2.893, 1.964]");
        assert_eq!(format!("{:.2} {:.2}", ranks.friedman, ranks.critical_difference), "9.28 1.25");
    }
}

#[test]
fn the_critical_values_are_the_published_ones() {
    let check = |schemes: usize, level: f64, expected: f64, tolerance: f64| {
        let ranks = Ranks::new(&vec![0.0; schemes], schemes, true, level).unwrap();
        let value = ranks.critical_difference / ((schemes * (schemes + 1)) as f64 / 6.0).sqrt();
        assert!((value - expected).abs() < tolerance, "{value} for {schemes} at {level}");
    };
    // His table 5a.
    for (level, values) in [
        (0.05, [1.960, 2.343, 2.569, 2.728, 2.850, 2.949, 3.031, 3.102, 3.164]),
        (0.10, [1.645, 2.052, 2.291, 2.459, 2.589, 2.693, 2.780, 2.855, 2.920]),
    ] {
        (2..).zip(values).for_each(|(schemes, value)| check(schemes, level, value, 1e-3));
    }
    // SciPy's studentized_range.ppf(0.95, schemes, inf) / sqrt(2).
    for (schemes, value) in [(12, 3.268_003_9), (20, 3.543_799_1), (100, 4.302_488_5)] {
        check(schemes, 0.05, value, 1e-6);
    }
}

#[test]
fn only_rounding_counts_as_a_tie() {
    let scores = [0.1 + 0.2 + 0.3, 0.3 + 0.2 + 0.1, 0.600_000_001, 1e-20, 2e-20];
    assert_ne!(scores[0], scores[1]);
    assert_eq!(Ranks::new(&scores, 5, true, 0.05).unwrap().means, [3.5, 3.5, 5.0, 1.0, 2.0]);
}

#[test]
fn refuses_what_it_cannot_rank() {
    assert!(Ranks::new(&[], 0, true, 0.05).is_err());
    assert!(Ranks::new(&[1.0, 2.0, 3.0], 2, true, 0.05).is_err());
    assert!(Ranks::new(&[1.0, f64::NAN], 2, true, 0.05).is_err());
    assert!(Ranks::new(&[1.0, 2.0], 2, true, 5.0).is_err());
}
