//! Effects and importance, beside the exact Shapley values of a known rule.

use std::sync::atomic::AtomicBool;

use lazymeta::{Attribute, Effects, Error, Explainer, Text};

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
        let of_rule = Explainer::fit(
            &training.dataset(),
            (1, Explainer::FEW_PROBES),
            &AtomicBool::new(false),
            |it| Ok::<_, Error>(by_rule(it.rows())),
        );
        let model = training.fit();
        for (effects, answers) in [
            (
                of_rule.unwrap().effects(test.rows(), &by_rule(test.rows()), None).unwrap(),
                by_rule(test.rows()),
            ),
            (model.effects(test.rows(), None).unwrap(), model.predict(test.rows()).unwrap()),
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
        for (effects, a) in model.effects(test.rows(), None).unwrap().iter().zip(test.column(0)) {
            let first = &effects.reasons()[0];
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

#[test]
fn effects_speak_of_the_label_that_is_asked_for() {
    let third = |draws: &mut Draws| {
        let [a, b] = draws.normals();
        [a, b, if a > 1.0 { 2.0 } else { f64::from(b > 0.0) }]
    };
    let (model, test) = (Table::new(900, 3, 1, third).fit(), Table::new(50, 3, 2, third));
    let (found, answers) =
        (model.effects(test.rows(), Some(2)).unwrap(), model.predict(test.rows()).unwrap());
    for ((effects, answer), a) in found.iter().zip(answers.chunks(3)).zip(test.column(0)) {
        let total = effects.average + effects.effects.iter().map(|it| it.size).sum::<f64>();
        assert_within(total - answer[2], -1e-9..1e-9, 1);
        assert_within(effects.average, 0.12..0.2, 1);
        let first = &effects.effects[0];
        assert!((a - 1.0).abs() < 0.2 || (first.attribute, first.size > 0.0) == (0, a > 1.0));
    }
    assert!(model.effects(test.rows(), Some(3)).is_err());
}

#[test]
fn a_texts_reason_names_the_words_that_decide() {
    const CUES: [&str; 3] = ["Refund", "thanks", "invoice"];
    for labels in [2, 3] {
        let mut texts = Vec::new();
        let mut table = |rows: usize, seed: u64| {
            let table = Table::new(rows, labels, seed, |draws| {
                let (label, mut words) = (
                    draws.below(labels),
                    Vec::from_iter((0..12).map(|_| format!("w{}", draws.below(300)))),
                );
                words.insert(draws.below(12), CUES[label].into());
                texts.push(Text::from(words.join(" ")));
                [texts.len() as f64, draws.normal(), label as f64]
            });
            Table { texts: texts.clone(), ..table }.with(0, Attribute::Text)
        };
        let (model, test) = (table(600, 1).fit(), table(40, 2));
        for label in [None, Some(0)] {
            for (effects, class) in
                model.effects(test.rows(), label).unwrap().iter().zip(test.classes())
            {
                let first = &effects.reasons()[0];
                assert_eq!(first.words[0], CUES[class as usize]);
                assert_eq!(first.size > 0.0, effects.label == class as usize);
            }
        }
    }
}

#[test]
fn a_spectrums_reason_names_the_band_that_matters() {
    // With a baseline all channels are near copies, and without one only neighbours are.
    for (seed, baseline, labels) in [(1, 3.0, 0), (2, 3.0, 2), (3, 0.0, 0), (4, 0.5, 2)] {
        let spectrum = |draws: &mut Draws| -> [f64; 121] {
            let [level, tilt, wanted, other] = draws.normals();
            let peak = |at: usize, centre: f64| (-((at as f64 - centre) / 5.0).powi(2)).exp();
            std::array::from_fn(|at| match at {
                120 if labels == 0 => wanted,
                120 => f64::from(wanted > 0.0),
                _ => {
                    let peaks = 0.3 * wanted * peak(at, 80.0) + 0.3 * other * peak(at, 30.0);
                    baseline * (level + tilt * at as f64 / 500.0) + peaks + 0.005 * draws.normal()
                }
            })
        };
        let (model, test) = (
            Table::new(300, labels, seed, spectrum).fit(),
            Table::new(40, labels, 100 + seed, spectrum),
        );
        let names_band = |effects: &Effects| {
            let explainer = model.explainer().unwrap();
            let player = explainer.player(effects.reasons()[0].attribute).unwrap();
            let [first, last] = player.band.unwrap_or([player.attribute; 2]);
            f64::from(first >= 68 && last <= 92)
        };
        assert_within(
            mean(model.effects(test.rows(), None).unwrap().iter().map(names_band)),
            0.85..,
            seed,
        );
    }
}
