//! Probabilities, intervals and sets of labels, beside the truth, on data that is not clean.

use crate::tables::{Draws, SEEDS, Table, assert_within, mean};

fn overlapping(draws: &mut Draws, intercept: f64) -> [f64; 5] {
    let [a, b, c, d] = draws.normals();
    [a, b, c, d, draws.label(intercept + 1.2 * a - b + 0.6 * c)]
}

fn line(draws: &mut Draws) -> [f64; 4] {
    let [a, b, c, noise] = draws.normals();
    [a, b, c, 2.0 * a + b + noise]
}

#[test]
fn sets_cover_when_each_row_comes_twice_and_some_copies_disagree() {
    for (seed, flip_every) in SEEDS.into_iter().zip([27, 10, 1000]) {
        let mut training = Table::new(400, 2, seed, |draws| overlapping(draws, 0.0));
        training.values.extend_from_within(..);
        training.values[2000..]
            .chunks_mut(5)
            .step_by(flip_every)
            .for_each(|row| row[4] = 1.0 - row[4]);
        let (model, test) =
            (training.fit(), Table::new(1500, 2, 100 + seed, |draws| overlapping(draws, 0.0)));
        assert_within(mean(test.covered(&model)), 0.86..0.97, seed);
        assert_within(model.validation().score.correct, ..0.82, seed);
    }
}

#[test]
fn intervals_cover_when_each_row_comes_three_times() {
    for seed in SEEDS {
        let mut training = Table::new(400, 0, seed, line);
        training.values = training.values.repeat(3);
        training.values.chunks_mut(4).step_by(7).for_each(|row| row[3] += 0.01);
        assert_within(
            mean(Table::new(1500, 0, 100 + seed, line).covered(&training.fit())),
            0.86..0.95,
            seed,
        );
    }
}

#[test]
fn a_rare_label_is_ranked_nearly_as_by_the_true_model_and_its_chances_add_up() {
    for (seed, intercept) in SEEDS.into_iter().zip([-7.5, -6.7, -6.0]) {
        let [training, test] = [(100_000, seed), (25_000, 100 + seed)]
            .map(|(rows, seed)| Table::new(rows, 2, seed, |it| overlapping(it, intercept)));
        let logits = Vec::from_iter(
            test.values.chunks(5).map(|row| intercept + 1.2 * row[0] - row[1] + 0.6 * row[2]),
        );
        let (chances, expected) = (
            test.chances(&training.fit()),
            mean(logits.iter().map(|it| 1.0 / (1.0 + (-it).exp()))),
        );
        assert_within(mean(chances.iter().copied()) / expected, 0.8..1.2, seed);
        assert_within(test.auc(logits) - test.auc(chances), ..0.015, seed);
    }
}

#[test]
fn skewed_amounts_add_up_and_stay_positive() {
    let amount = |draws: &mut Draws| {
        let [a, b, c, noise] = draws.normals();
        [a, b, c, (4.0 + 0.7 * a - 0.4 * b + 0.8 * noise).exp()]
    };
    for seed in SEEDS {
        let (model, test) =
            (Table::new(3000, 0, seed, amount).fit(), Table::new(2000, 0, 100 + seed, amount));
        let expected =
            mean(test.values.chunks(4).map(|row| (4.32 + 0.7 * row[0] - 0.4 * row[1]).exp()));
        assert_within(mean(model.predict(test.rows()).unwrap()) / expected, 0.93..1.07, seed);
        assert!(model.intervals(test.rows(), 0.99).unwrap().iter().all(|ends| ends[0] >= 0.0));
        assert_within(mean(test.covered(&model)), 0.87..0.93, seed);
    }
}

#[test]
fn claims_that_are_mostly_zero_are_never_negative_and_are_covered() {
    let claim = |draws: &mut Draws| {
        let [a, b, c, size] = draws.normals();
        [a, b, c, draws.label(-1.8 + 1.2 * a) * (5.0 + 0.3 * b + 0.7 * size).exp()]
    };
    for seed in SEEDS {
        let (model, test) =
            (Table::new(1200, 0, seed, claim).fit(), Table::new(2000, 0, 100 + seed, claim));
        let least = model.answers(test.rows(), |it| it.values[0].min(it.interval(0.9)[0])).unwrap();
        assert!(least.iter().all(|&it| it >= 0.0), "seed {seed}");
        assert_within(mean(test.covered(&model)), 0.87..0.96, seed);
    }
}

#[test]
fn a_class_that_is_positive_only_by_chance_may_go_below_zero() {
    let on_line = |x: f64, noise: f64| [x, 10.0 + 50.0 * x + noise];
    let model = Table::new(300, 0, 1, |draws| on_line(draws.uniform(), draws.normal())).fit();
    assert_within(
        model.predict(Table::new(1, 0, 1, |_| on_line(-0.4, 0.0)).rows()).unwrap()[0],
        -11.0..-9.0,
        1,
    );
}

#[test]
fn the_noisiest_tenth_is_covered_though_its_cause_does_not_move_the_mean() {
    let uneven = |draws: &mut Draws| {
        let [a, b, c, noise] = draws.normals();
        [a, b, c, 3.0 * a + c.sin() + (0.7 * b).exp() * noise]
    };
    for seed in SEEDS {
        let (model, test) =
            (Table::new(2500, 0, seed, uneven).fit(), Table::new(4000, 0, 100 + seed, uneven));
        let covered = test.covered(&model);
        let among = |is: fn(f64) -> bool| {
            mean(covered.iter().zip(test.column(1)).filter(|it| is(it.1)).map(|it| *it.0))
        };
        assert_within(among(|_| true), 0.87..0.93, seed);
        assert_within(among(|b| b > 1.28), 0.8..0.97, seed);
        assert_within(among(|b| b < -1.28), 0.8..0.995, seed);
    }
}

#[test]
fn intervals_cover_both_by_weight_and_by_count() {
    // Nothing but its weight tells that a row is one of the noisy fifth.
    let weighted = |rows, seed, of_noisy: f64| {
        let mut weights = Vec::new();
        let table = Table::new(rows, 0, seed, |draws| {
            let ([a, b, noise], noisy) = (draws.normals(), draws.uniform() < 0.2);
            weights.push(if noisy { of_noisy } else { 1.0 });
            [a, b, a + noise * if noisy { 3.0 } else { 0.3 }]
        });
        Table { weights, ..table }
    };
    for (seed, of_noisy) in SEEDS.into_iter().flat_map(|seed| [(seed, 20.0), (seed, 0.01)]) {
        let test = weighted(10_000, 100 + seed, of_noisy);
        let covered = test.covered(&weighted(1500, seed, of_noisy).fit());
        let by_weight = mean(covered.iter().zip(&test.weights).map(|(it, weight)| it * weight))
            / mean(test.weights.clone());
        assert_within(by_weight.min(mean(covered)), 0.85..0.95, seed);
    }
}

#[test]
fn intervals_cover_new_subjects() {
    let visits = |subjects: usize, seed| {
        let people = Table::new(subjects, 0, seed, line);
        let mut rows = people.values.chunks(4).cycle();
        let table = Table::new(8 * subjects, 0, seed + 50, |draws| {
            let person = rows.next().unwrap();
            [0, 1, 2, 3].map(|at| person[at] + 0.03 * draws.normal())
        });
        Table { groups: (0..8 * subjects).map(|row| (row % subjects) as f64).collect(), ..table }
    };
    for seed in SEEDS {
        assert_within(
            mean(visits(300, 100 + seed).covered(&visits(150, seed).fit())),
            0.83..0.97,
            seed,
        );
    }
}

#[test]
fn a_set_is_the_likeliest_labels_and_covers_over_all_rows() {
    let three = |draws: &mut Draws| {
        let [a, b, c, d, rare] = overlapping(draws, -3.8);
        [a, b, c, d, if rare == 1.0 { 2.0 } else { draws.label(2.0 * d) }]
    };
    for seed in SEEDS {
        let (model, test) =
            (Table::new(2000, 4, seed, three).fit(), Table::new(2000, 4, 100 + seed, three));
        assert_within(mean(test.covered(&model)), 0.87..0.93, seed);
        for (chances, set) in model
            .answers(test.rows(), |it| (it.label_set(0.9), it.values))
            .unwrap()
            .into_iter()
            .map(|it| (it.1, it.0))
        {
            let least = chances[*set.last().unwrap() as usize];
            assert!((0..4).all(|label| set.contains(&label) || chances[label as usize] <= least));
            assert!(set.is_sorted_by(|&a, &b| chances[a as usize] >= chances[b as usize]));
        }
    }
}

#[test]
fn a_label_first_seen_in_an_update_joins_the_sets() {
    let blobs = |rows, seed, labels: usize| {
        Table::new(rows, 3, seed, |draws| {
            let (label, [a, b]) = (draws.below(labels) as f64, draws.normals());
            [a + 2.5 * label, b, label]
        })
    };
    for seed in SEEDS {
        let (mut model, far) =
            (blobs(800, seed, 2).fit(), Table::new(1, 3, 1, |_| [6.0, 0.0, 2.0]));
        assert_eq!(far.covered(&model), [0.0]);
        model.extend(blobs(240, seed + 50, 3).batch()).unwrap();
        assert_eq!(far.covered(&model), [1.0], "seed {seed}");
        assert!(model.is_outgrown());
        model.refresh().unwrap();
        let [mut test, rest] = [blobs(1600, 100 + seed, 2), blobs(480, 150 + seed, 3)];
        test.values.extend(rest.values);
        assert_within(mean(test.covered(&model)), 0.87..0.95, seed);
    }
}

fn house(draws: &mut Draws) -> [f64; 5] {
    let [a, b, area, error, noise] = draws.normals();
    [a, b, area, area + 0.3 * error, 10.0 * area + a + 0.5 * noise]
}

#[test]
fn a_column_that_goes_blank_is_filled_from_the_others_and_widens_the_interval() {
    for seed in SEEDS {
        let (model, mut test) =
            (Table::new(900, 0, seed, house).fit(), Table::new(500, 0, 100 + seed, house));
        // The other measure of the area leaves an error of 2.9, and without that one it is 10.
        for (attribute, most_error) in [(2, 3.4), (3, 11.5)] {
            test.set(attribute, f64::NAN);
            assert_within(test.rmse(&model), ..most_error, seed);
            assert_within(mean(test.covered(&model)), 0.8..0.97, seed);
            let unusual = model.unusualness(test.rows()).unwrap();
            assert!(
                unusual.iter().all(|it| it.percent >= 99.0 && it.attributes.contains(&attribute))
            );
        }
    }
}

#[test]
fn a_row_of_nothing_but_gaps_gets_the_base_rate() {
    for seed in SEEDS {
        let training = Table::new(1000, 2, seed, |draws| overlapping(draws, -2.5));
        let chance = Table::new(1, 2, 1, |_| [f64::NAN; 5]).chances(&training.fit())[0];
        assert_within(chance - mean(training.classes()), -1e-6..1e-6, seed);

        let (model, mut test) =
            (Table::new(900, 0, seed, house).fit(), Table::new(500, 0, 100 + seed, house));
        (0..4).for_each(|attribute| test.set(attribute, f64::NAN));
        assert_within(mean(test.covered(&model)), 0.83..0.96, seed);
    }
}

#[test]
fn a_rare_label_is_not_suspect_for_being_rare() {
    for seed in SEEDS {
        let loans = Table::new(3000, 2, seed, |draws| overlapping(draws, -4.0));
        let (model, classes) = (loans.fit(), loans.classes());
        let (suspicion, bad) = (model.suspicion().unwrap(), classes.iter().sum::<f64>());
        let of_bad = suspicion.iter().zip(&classes).filter(|it| *it.1 == 1.0);
        assert_within(mean(of_bad.map(|it| f64::from(it.0.unwrap() > 0.5))), ..0.35, seed);
        let suspects = model.suspects(&suspicion, 5.0).unwrap();
        assert_within(
            suspects.iter().map(|&row| classes[row as usize]).sum(),
            1.0..=0.05 * bad,
            seed,
        );
    }
}

#[test]
fn a_group_does_not_vouch_for_its_own_wrong_label() {
    for seed in SEEDS {
        let people = Table::new(100, 2, seed, |draws| overlapping(draws, 0.0));
        let mut rows = (0..100).cycle();
        let mut visits = Table::new(800, 2, seed + 50, |draws| {
            let number = rows.next().unwrap();
            let [a, b, c, d] =
                [0, 1, 2, 3].map(|at| people.values[5 * number + at] + 0.02 * draws.normal());
            let side = if number == 0 { 1.0 } else { people.values[5 * number].signum() };
            [if number == 0 { 1.0 } else { a }, b, c, d, f64::from(side > 0.0 && number > 0)]
        });
        visits.groups = (0..800).map(|row| f64::from(row % 100)).collect();
        assert_within(
            mean(visits.fit().suspicion().unwrap().into_iter().step_by(100).flatten()),
            0.7..,
            seed,
        );
    }
}
