//! Effects and importance, beside the exact Shapley values of a known rule.

use std::sync::atomic::AtomicBool;

use lazymeta::{Effects, Error, Explainer};

use crate::tables::{Draws, SEEDS, Table, assert_within, mean};

fn rule([a, b, c]: [f64; 3]) -> f64 {
    2.0 * a + b * c
}

/// With a near copy of the first attribute, and one that does not matter.
fn row(draws: &mut Draws) -> [f64; 6] {
    let [a, b, c, idle, error, noise] = draws.normals();
    [a, b, c, idle, a + 0.01 * error, rule([a, b, c]) + 0.1 * noise]
}

fn size_for(effects: &Effects, attributes: &[usize]) -> f64 {
    let mut own = effects.effects.iter().filter(|it| attributes.contains(&it.attribute));
    let size = own.next().unwrap().size;
    assert!(own.next().is_none(), "near copies share one effect");
    size
}

#[test]
fn effects_are_the_shapley_values_of_any_predictor_and_add_up() {
    for seed in SEEDS {
        let (training, test) =
            (Table::new(1500, 0, seed, row), Table::new(200, 0, 100 + seed, row));
        let by_rule = |rows: lazymeta::Rows| {
            Vec::from_iter((0..rows.len()).map(|it| rule([0, 1, 2].map(|at| rows.value(it, at)))))
        };
        let of_rule = Explainer::fit(&training.dataset(), 1, &AtomicBool::new(false), |it| {
            Ok::<_, Error>(by_rule(it.rows()))
        });
        let model = training.fit();
        for (effects, answers) in [
            (
                of_rule.unwrap().effects(test.rows(), &by_rule(test.rows())).unwrap(),
                by_rule(test.rows()),
            ),
            (model.effects(test.rows()).unwrap(), model.predict(test.rows()).unwrap()),
        ] {
            let mut errors = Vec::new();
            for ((effects, answer), row) in effects.iter().zip(answers).zip(test.values.chunks(6)) {
                let total = effects.average + effects.effects.iter().map(|it| it.size).sum::<f64>();
                assert_within(total - answer, -1e-9..1e-9, seed);
                let half = row[1] * row[2] / 2.0;
                let exact: [(&[usize], f64); 4] =
                    [(&[0, 4], 2.0 * row[0]), (&[1], half), (&[2], half), (&[3], 0.0)];
                errors.extend(
                    exact.map(|(attributes, exact)| (size_for(effects, attributes) - exact).abs()),
                );
            }
            assert_within(mean(errors), ..0.12, seed);
        }
    }
}

#[test]
fn importance_is_the_mean_size_of_the_effects() {
    for seed in SEEDS {
        let effects = Table::new(1500, 0, seed, row).fit().importance().unwrap();
        let ranked = Effects { effects, ..Effects::default() };
        // The mean absolute value of a standard normal is 0.8.
        for (attributes, exact) in [(&[0, 4][..], 1.6), (&[1], 0.32), (&[2], 0.32), (&[3], 0.0)] {
            assert_within(size_for(&ranked, attributes) - exact, -0.2..0.2, seed);
        }
    }
}

#[test]
fn each_row_of_a_rare_label_has_a_reason_with_the_right_sign() {
    let loan = |draws: &mut Draws| {
        let [a, b, c] = draws.normals();
        [a, b, c, draws.label(-4.5 + 2.0 * a)]
    };
    for seed in SEEDS {
        let (model, test) =
            (Table::new(4000, 2, seed, loan).fit(), Table::new(300, 2, 100 + seed, loan));
        for (effects, a) in model.effects(test.rows()).unwrap().iter().zip(test.column(0)) {
            let first = effects.reasons()[0];
            // The average chance is that of a row near 0.8.
            if (a - 0.8).abs() > 1.0 {
                assert_eq!(
                    (first.attribute, first.size > 0.0),
                    (0, (a > 0.8) == (effects.label == 1)),
                    "seed {seed}"
                );
            }
        }
    }
}
