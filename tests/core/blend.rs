//! The blend, on rows that are awkward in every way.

use std::sync::atomic::AtomicBool;

use lazymeta::{
    Attribute, Batch, BlendOptions, Class, Dataset, Error, InstructionSet, Model, Queries, Rows,
    Settings,
};
use rand::RngExt;

use crate::awkward::Case;
use crate::tables::{Draws, Table};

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

fn fitted(case: &Case, weights: &[f64]) -> Model {
    let mut dataset = Dataset::new(case.settings.clone()).unwrap();
    dataset.add(Batch { rows: case.pack(&case.rows).rows(), weights, groups: &[] }).unwrap();
    BlendOptions::default().fit(dataset).unwrap()
}

fn answers(case: &Case, weights: &[f64]) -> Vec<f64> {
    fitted(case, weights).predict(case.pack(&case.queries).rows()).unwrap()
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
        let loaded = Model::from_bytes(&fitted(&case, &weights).to_bytes().unwrap()).unwrap();
        let alone = |query| loaded.predict(case.pack(query).rows()).unwrap();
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
        BlendOptions::default()
            .fit(dataset)
            .unwrap()
            .predict(Rows::flat(13, &queries).unwrap())
            .unwrap()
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
    let rows = options.held_out(&dataset).unwrap().rows;
    let truth: Vec<_> = rows.iter().map(|&row| dataset.rows().value(row as usize, 12)).collect();
    let blend = options.fit_with(dataset, Some(&truth), &false.into()).unwrap();
    let answer = blend
        .predict(Queries { guest: &[0.5], ..Rows::flat(13, &queries[..13]).unwrap().into() })
        .unwrap();
    assert!(blend.validation().has_guest() && (answer[0] - 0.5).abs() < 1e-12, "{answer:?}");
}

#[test]
fn a_fit_can_be_stopped() {
    let (dataset, _) = wave(300, InstructionSet::best());
    let stopped = BlendOptions::default().fit_with(dataset, None, &AtomicBool::new(true));
    assert!(matches!(stopped, Err(Error::Stopped)));
}

#[test]
fn every_figure_is_finite_on_awkward_rows() {
    for seed in 3100..3130 {
        let (case, weights) = learnable(seed);
        let (model, queries) = (fitted(&case, &weights), case.pack(&case.queries));
        assert!(
            model.suspicion().unwrap().iter().flatten().all(|it| (0.0..=1.0).contains(it)),
            "seed {seed}"
        );
        let effects = model.effects(queries.rows(), None).unwrap();
        assert!(
            effects.iter().flat_map(|it| &it.effects).all(|it| it.size.is_finite()),
            "seed {seed}"
        );
        if case.settings.class.unwrap().labels == 0 {
            assert!(
                model.intervals(queries.rows(), 0.9).unwrap().iter().all(|it| it[0] <= it[1]),
                "seed {seed}"
            );
        }
    }
}

fn board(draws: &mut Draws) -> [f64; 3] {
    let [a, b] = draws.normals();
    [a, b, draws.label(4.0 * a * b - 5.0)]
}

#[test]
fn added_rows_answer_the_same_from_an_index_s_tail_as_from_a_new_index() {
    let (mut model, queries) = (Table::new(12_000, 2, 1, board).fit(), Table::new(70, 2, 2, board));
    // The last batch is large enough for the model to index its rows again.
    for (seed, rows) in [(3, 1), (4, 900), (5, 4500)] {
        let (before, added) = (queries.chances(&model), Table::new(rows, 2, seed, board));
        model.extend(added.batch()).unwrap();
        let loaded = Model::from_bytes(&model.to_bytes().unwrap()).unwrap();
        assert_eq!(queries.chances(&model), queries.chances(&loaded));
        assert!(rows == 1 || queries.chances(&model) != before);
        assert!(!model.is_outgrown());
    }
}

#[test]
fn a_refit_gives_the_model_of_all_rows_and_a_refused_update_changes_nothing() {
    let (all, mut first) = (Table::new(300, 2, 1, board), Table::new(300, 2, 1, board));
    let rest = Table { values: first.values.split_off(3 * 100), ..all.clone() };
    let mut model = first.fit();
    let refusal = model.extend(Table::new(2, 2, 1, |_| [0.0, 0.0, 2.0]).batch());
    assert!(matches!(refusal, Err(Error::BadValue { row: 0, attribute: 2, .. })));
    model.extend(rest.batch()).unwrap();
    model.refresh().unwrap();
    assert_eq!(all.chances(&model), all.chances(&all.fit()));
}

#[test]
fn damaged_bytes_are_refused() {
    let bytes = Table::new(50, 2, 1, board).fit().to_bytes().unwrap();
    for at in (0..bytes.len()).step_by(211) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 4;
        for wrong in [&damaged[..], &bytes[..at]] {
            assert!(Model::from_bytes(wrong).err().unwrap().to_string().contains("damaged"));
        }
    }
}

#[test]
fn held_out_rows_are_stratified_and_never_part_twins_or_groups() {
    let mut table = Table::new(6000, 2, 1, |draws| [draws.uniform(), draws.label(-5.0)]);
    table.values.extend_from_within(..2000);
    table.values[12_000..].chunks_mut(2).step_by(200).for_each(|row| row[1] = 1.0 - row[1]);
    table.groups = (0..7000)
        .map(|row| if (2000..3000).contains(&row) { f64::from(row / 5) } else { f64::NAN })
        .collect();
    let (held_out, classes) =
        (BlendOptions::default().held_out(&table.dataset()).unwrap(), table.classes());
    let fold_of =
        |row: u32| held_out.hidden.iter().position(|rows| rows.binary_search(&row).is_ok());
    assert!((0..1000).all(|row| fold_of(row) == fold_of(6000 + row)
        && fold_of(2000 + row) == fold_of(2000 + row / 5 * 5)));

    let rare = |rows: &[u32]| rows.iter().map(|&row| classes[row as usize]).sum::<f64>();
    let all = rare(&Vec::from_iter(0..6000));
    assert!(rare(&held_out.rows) >= all);
    let weighted: f64 = held_out
        .rows
        .iter()
        .zip(&held_out.weights)
        .map(|(&row, it)| it * classes[row as usize])
        .sum();
    let share = weighted / held_out.weights.iter().sum::<f64>();
    assert!((share * 7000.0 / classes.iter().sum::<f64>() - 1.0).abs() < 0.05, "{share}");
}
