//! Scores, their intervals, verdicts and drift, beside known truths.

use lazymeta::quality::{Outcome, Quality, ScoreKind, Verdict, Yardstick, drift};
use lazymeta::{Attribute, Certainty, Model};

use crate::tables::{Draws, SEEDS, Table, assert_within, mean};

/// Judges rows of an answer, a cluster and a class. With two labels the answer is the second's chance.
fn judged(table: &Table, trivial: f64) -> Quality {
    let whole = |it: f64| if table.labels == 0 { vec![it] } else { vec![1.0 - it, it] };
    let answers = Vec::from_iter(table.column(0).into_iter().map(whole));
    let outcome = |(number, row): (usize, &[f64])| Outcome {
        class: row[2],
        answer: &answers[number],
        decision: if table.labels == 0 { row[0] } else { f64::from(row[0] > 0.5) },
        weight: *table.weights.get(number).unwrap_or(&1.0),
        cluster: row[1] as u32,
        covered: (table.labels == 0).then(|| (row[0] - row[2]).abs() < 1.645),
    };
    let outcomes = Vec::from_iter(table.values.chunks(3).enumerate().map(outcome));
    let positive = (table.labels > 0).then_some(1);
    Quality::of(&outcomes, Yardstick { trivial: &whole(trivial), positive, threshold: Some(0.35) })
        .unwrap()
}

/// Each draw stands so many times in a row, as one cluster.
fn repeated(
    rows: usize,
    labels: usize,
    (seed, times): (u64, usize),
    draw: impl Fn(&mut Draws) -> [f64; 2],
) -> Table {
    let (mut number, mut last) = (0, [0.0; 2]);
    Table::new(rows, labels, seed, |draws| {
        if number % times == 0 {
            last = draw(draws);
        }
        number += 1;
        [last[0], ((number - 1) / times) as f64, last[1]]
    })
}

fn rare(draws: &mut Draws) -> [f64; 2] {
    let logit = -3.5 + 1.5 * draws.normal();
    [1.0 / (1.0 + (-logit).exp()), draws.label(logit)]
}

fn skewed(draws: &mut Draws) -> [f64; 2] {
    let answer = draws.normal().exp();
    [answer, answer + (0.5 * draws.normal()).exp() * draws.normal()]
}

#[test]
fn six_rows_get_the_scores_that_one_works_out_on_paper() {
    let rows = [(0.9, 1.0), (0.6, 0.0), (0.4, 1.0), (0.4, 0.0), (0.2, 0.0), (0.1, 0.0)];
    let values = rows.iter().zip(0..).flat_map(|(it, row)| [it.0, f64::from(row), it.1]).collect();
    let table = Table { values, ..Table::new(0, 2, 1, |_| [0.0; 3]) };
    let quality = judged(&table, 0.25);
    let expected = [
        (4.0 / 6.0, Some(4.0 / 6.0)),
        (0.5, None),
        (0.5, None),
        (6.5 / 8.0, Some(0.5)),
        (0.75, Some(2.0 / 6.0)),
        (2.0 * 0.94 / 6.0, Some(2.0 * 1.375 / 6.0)),
    ];
    assert_eq!(quality.scores.len(), expected.len());
    for (found, (own, trivial)) in quality.scores.iter().zip(expected) {
        let gap = (found.own.value - own).abs()
            + (found.trivial.unwrap_or(0.0) - trivial.unwrap_or(0.0)).abs();
        assert!(gap < 1e-12, "{:?}", found.kind);
    }
    let cut = quality.cuts.iter().find(|it| it.threshold == 0.35).unwrap();
    assert_eq!(
        [cut.flagged, cut.recall, cut.false_alarms, cut.precision],
        [4.0 / 6.0, 1.0, 0.5, 0.5]
    );
    assert_eq!((quality.labels[0].recall, quality.labels[0].precision), (0.75, Some(0.75)));
    assert_eq!(quality.verdict, Verdict::Unknown);
}

#[test]
fn a_weight_counts_as_copies_do() {
    let mut weighted = repeated(300, 2, (1, 1), rare);
    let mut copied = weighted.clone();
    copied.values.extend_from_within(..3 * 100);
    weighted.weights = vec![2.0; 100];
    for (a, b) in judged(&weighted, 0.1).scores.iter().zip(judged(&copied, 0.1).scores) {
        assert_within((a.own.value - b.own.value).abs() + (a.own.low - b.own.low).abs(), ..1e-9, 1);
    }
}

#[test]
fn intervals_hold_the_true_scores_with_a_rare_label_skew_and_copies() {
    type Draw = fn(&mut Draws) -> [f64; 2];
    for (labels, draw, times) in
        [(2, rare as Draw, 1), (2, rare, 4), (0, skewed, 1), (0, skewed, 4)]
    {
        let truth = judged(&repeated(300_000, labels, (0, 1), draw), 0.1);
        let samples = Vec::from_iter(
            (1..=200).map(|seed| judged(&repeated(800 * times, labels, (seed, times), draw), 0.1)),
        );
        for true_score in truth.scores {
            let found = samples.iter().filter_map(|it| it.score(true_score.kind));
            let held =
                mean(found.map(|it| f64::from((it.low..=it.high).contains(&true_score.own.value))));
            assert!((0.89..0.995).contains(&held), "{:?}, {times} times: {held}", true_score.kind);
        }
    }
}

#[test]
fn true_chances_lie_on_the_diagonal_and_the_curve_has_the_area_of_its_score() {
    let quality = judged(&repeated(200_000, 2, (1, 1), rare), 0.06);
    assert_eq!(quality.bins.len(), 10);
    quality
        .bins
        .iter()
        .for_each(|it| assert_within(it.observed.value / it.predicted, 0.88..1.12, 1));
    let slices = quality
        .curve
        .windows(2)
        .map(|it| (it[1].false_alarms - it[0].false_alarms) * it[0].recall.midpoint(it[1].recall));
    assert_within(
        slices.sum::<f64>() - quality.score(ScoreKind::Auc).unwrap().value,
        -1e-3..1e-3,
        1,
    );
    assert!(quality.curve.len() < 500);
}

#[test]
fn the_verdict_follows_the_share_that_is_explained_and_seldom_praises_noise() {
    let verdict = |seed: u64, real: f64, claimed: f64| {
        let draw = |draws: &mut Draws| {
            let [signal, noise] = draws.normals();
            [claimed * signal, real * signal + noise]
        };
        judged(&repeated(3000, 0, (seed, 1), draw), 0.0).verdict
    };
    let all = [(0.0, 0.5), (0.25, 0.25), (0.6, 0.6), (2.0, 2.0)]
        .map(|(real, claimed)| verdict(1, real, claimed));
    assert_eq!(
        all,
        [Verdict::Worse, Verdict::SlightlyBetter, Verdict::ClearlyBetter, Verdict::MuchBetter]
    );

    let blind = |draws: &mut Draws| [0.05 + 0.002 * draws.normal(), draws.label(-2.944)];
    let praises = |seed| {
        !matches!(
            judged(&repeated(600, 2, (seed, 3), blind), 0.05).verdict,
            Verdict::NoBetter | Verdict::Worse
        )
    };
    assert_within(mean((1..=200).map(|seed| f64::from(praises(seed)))), ..0.1, 1);
}

fn validated(model: &Model, training: &Table, test: &Table) -> Quality {
    let (classes, labels) = (training.classes(), training.labels);
    let rows = Vec::from_iter(model.validated(test.rows()).unwrap());
    let outcomes = Vec::from_iter(rows.iter().map(|(row, answer)| Outcome {
        class: classes[row.row as usize],
        answer: &answer.values,
        decision: 0.0,
        weight: row.weight,
        cluster: row.cluster,
        covered: match answer.certainty(0.9) {
            Certainty::Interval([low, high]) => {
                Some((low..=high).contains(&classes[row.row as usize]))
            }
            Certainty::Labels(_) => None,
        },
    }));
    let trivial = if labels == 0 { vec![0.0] } else { vec![0.9, 0.1] };
    let positive = (labels > 0).then_some(1);
    Quality::of(&outcomes, Yardstick { trivial: &trivial, positive, threshold: None }).unwrap()
}

#[test]
fn a_saved_blends_validation_foretells_its_score_on_new_subjects_and_with_a_rare_label() {
    for seed in SEEDS {
        let subjects = |count: usize, seed: u64| {
            let (mut number, mut own) = (0, [0.0; 3]);
            let table = Table::new(5 * count, 0, seed, |draws| {
                own = if number % 5 == 0 { draws.normals() } else { own };
                number += 1;
                let gap = if draws.uniform() < 0.1 { f64::NAN } else { 0.0 };
                [own[0] + 0.01 * draws.normal(), own[1] + gap, 2.0 * own[0] + own[2]]
            });
            Table { groups: (0..5 * count).map(|row| (row / 5) as f64).collect(), ..table }
        };
        let (training, test) = (subjects(200, seed), subjects(1000, 100 + seed));
        let model = Model::from_bytes(&training.fit().to_bytes().unwrap()).unwrap();
        let quality = validated(&model, &training, &test);
        let rmse = quality.score(ScoreKind::Rmse).unwrap();
        assert_within(test.rmse(&model), 0.95 * rmse.low..1.05 * rmse.high, seed);
        assert_within(quality.score(ScoreKind::Coverage).unwrap().value, 0.88..0.93, seed);

        let loan = |draws: &mut Draws| {
            let [a, b] = draws.normals();
            [a, b, draws.label(-4.5 + 1.5 * a)]
        };
        let (training, test) =
            (Table::new(20_000, 2, seed, loan), Table::new(20_000, 2, 100 + seed, loan));
        let model = training.fit();
        let quality = validated(&model, &training, &test);
        let auc = quality.score(ScoreKind::Auc).unwrap();
        assert_within(test.auc(test.chances(&model)), auc.low - 0.02..auc.high + 0.02, seed);
        assert_within(quality.labels[1].share / mean(training.classes()), 0.95..1.05, seed);
    }
}

#[test]
fn drift_names_just_the_attributes_that_changed() {
    let table = |rows: usize, seed: u64, changed: bool| {
        let row = |draws: &mut Draws| {
            let [steady, moved, blank] = draws.normals();
            let (town, many) = (draws.below(4) as f64, draws.below(500) as f64);
            match changed && draws.uniform() < 0.3 {
                true => [steady.exp(), moved + 9.0, f64::NAN, 4.0, many, 0.0],
                false => [steady.exp(), moved, blank, town, many, 0.0],
            }
        };
        Table::new(rows, 0, seed, row)
            .with(3, Attribute::Nominal(4))
            .with(4, Attribute::Nominal(500))
    };
    let before = table(3000, 0, false);
    let between = |after: &Table| drift(&before.attributes, before.rows(), after.rows()).unwrap();
    assert!((1..=100).all(|seed| between(&table(10 + 5 * seed as usize, seed, false)).is_empty()));

    let mut found = between(&table(3000, 1, true));
    found.sort_by_key(|it| it.attribute);
    assert_eq!(Vec::from_iter(found.iter().map(|it| it.attribute)), [1, 2, 3]);
    found.iter().for_each(|it| assert_within(it.size, 0.2..0.34, 1));
    assert_within(found[0].before.quantiles[2], 1.2..1.36, 1);
    assert_within(found[1].after.gaps, 0.27..0.33, 1);
    assert_eq!((found[2].before.label, found[2].after.label.unwrap().0), (Some((4, 0.0)), 4));
}
