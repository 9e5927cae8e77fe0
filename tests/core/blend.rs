//! The blend, on rows that are awkward in every way.

use std::sync::atomic::AtomicBool;

use lazymeta::{
    Attribute, Blend, BlendOptions, Class, Dataset, Error, InstructionSet, Rows, Settings,
};
use rand::RngExt;

use crate::awkward::Case;

/// A case with a class and weights: numeric, or of up to 40 labels, and sometimes missing.
fn learnable(seed: u64) -> (Case, Vec<f64>) {
    let mut case = Case::new(seed);
    let attribute =
        case.settings.attributes.iter().position(|&it| it == Attribute::Ignored).unwrap();
    let labels = [0, 0, 1, 2, 3, 40][case.random.random_range(0..6)];
    case.settings.class = Some(Class { attribute, labels });
    let (size, spread) =
        ([1e-300, 1.0, 1e300][seed as usize % 3], [0.0, 2.0, 60.0][seed as usize / 3 % 3]);
    let mut weights = Vec::new();
    for row in &mut case.rows {
        let draw: f64 = case.random.random();
        row[attribute] = match labels {
            _ if case.random.random_bool(0.05) => f64::NAN,
            0 => size * draw.powi(6),
            _ => (draw * labels as f64).floor(),
        };
        weights.push(
            (spread * case.random.random::<f64>()).exp() * f64::from(case.random.random_bool(0.95)),
        );
    }
    (case, weights)
}

fn fitted(case: &Case, weights: &[f64]) -> (Dataset, Blend) {
    let mut dataset = Dataset::new(case.settings.clone()).unwrap();
    dataset.add_weighted(case.pack(&case.rows).rows(), weights).unwrap();
    let blend = Blend::fit(&dataset, BlendOptions::default(), None, &false.into()).unwrap();
    (dataset, blend)
}

fn answers(case: &Case, weights: &[f64]) -> Vec<f64> {
    let (dataset, blend) = fitted(case, weights);
    blend.predict(&dataset, case.pack(&case.queries).rows(), &[]).unwrap()
}

#[test]
fn answers_are_finite_and_the_same_for_any_layout_threads_batch_and_after_saving() {
    for seed in 3000..3090 {
        let (mut case, weights) = learnable(seed);
        let (expected, class) = (answers(&case, &weights), case.settings.class.unwrap());
        for answer in expected.chunks(class.outputs()) {
            assert!(answer.iter().all(|value| value.is_finite()), "seed {seed}");
            assert!(
                class.labels == 0 || (answer.iter().sum::<f64>() - 1.0).abs() < 1e-9,
                "seed {seed}"
            );
        }
        (case.settings.sparse, case.settings.threads) = (!case.settings.sparse, 1);
        let (dataset, blend) = fitted(&case, &weights);
        let loaded = Blend::from_bytes(&dataset, &blend.to_bytes().unwrap()).unwrap();
        let alone = |query| loaded.predict(&dataset, case.pack(query).rows(), &[]).unwrap();
        assert_eq!(
            case.queries.chunks(1).flat_map(alone).collect::<Vec<_>>(),
            expected,
            "seed {seed}"
        );
    }
}

/// Rows of 12 numbers and a class that follows two of them.
fn wave(rows: usize, instruction_set: InstructionSet) -> (Dataset, Vec<f64>) {
    let mut random = Case::new(1).random;
    let mut values: Vec<f64> = (0..13 * rows).map(|_| random.random()).collect();
    values.chunks_mut(13).for_each(|row| row[12] = (6.0 * row[0]).sin() + row[1] + row[12] / 4.0);
    let attributes = [&[Attribute::Numeric; 12][..], &[Attribute::Ignored]].concat();
    let class = Some(Class { attribute: 12, labels: 0 });
    let mut dataset =
        Dataset::new(Settings { class, instruction_set, ..Settings::new(attributes) }).unwrap();
    dataset.add(Rows::flat(13, &values[13 * 50..]).unwrap()).unwrap();
    values.truncate(13 * 50);
    (dataset, values)
}

#[test]
fn instruction_sets_agree_to_within_rounding() {
    let mut all = InstructionSet::available().map(|set| {
        let (dataset, queries) = wave(5000, set);
        let blend = Blend::fit(&dataset, BlendOptions::default(), None, &false.into()).unwrap();
        blend.predict(&dataset, Rows::flat(13, &queries).unwrap(), &[]).unwrap()
    });
    let first = all.next().unwrap();
    for other in all {
        let gap = first.iter().zip(other).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
        assert!(gap < 1e-6, "{gap}");
    }
}

#[test]
fn a_guest_that_knows_the_answers_takes_over() {
    let (dataset, queries) = wave(300, InstructionSet::best());
    let options = BlendOptions::default();
    let rows = Blend::validation_rows(&dataset, options).unwrap();
    let truth: Vec<_> = rows.iter().map(|&row| dataset.rows().value(row as usize, 12)).collect();
    let blend = Blend::fit(&dataset, options, Some(&truth), &false.into()).unwrap();
    let answer = blend.predict(&dataset, Rows::flat(13, &queries[..13]).unwrap(), &[0.5]).unwrap();
    assert!(blend.plan().has_guest() && (answer[0] - 0.5).abs() < 1e-12, "{answer:?}");
}

#[test]
fn a_fit_can_be_stopped() {
    let (dataset, _) = wave(300, InstructionSet::best());
    let stopped = Blend::fit(&dataset, BlendOptions::default(), None, &AtomicBool::new(true));
    assert!(matches!(stopped, Err(Error::Stopped)));
}
