//! Spaces fitted to the class.

use lazymeta::{Attribute, Dataset, Format1Space, InstructionSet, Rows, Settings, Supervision};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::awkward::Case;

const SPACES: [Format1Space; 2] = [Format1Space::ValueDifference, Format1Space::Discriminant];

#[test]
fn awkward_rows_get_the_same_neighbours_in_any_layout_and_instruction_set() {
    for seed in 3000..3150 {
        let mut case = Case::new(seed);
        let class = case.settings.attributes.iter().position(|&a| a == Attribute::Ignored).unwrap();
        let weights: Vec<f64> =
            case.rows.iter().map(|_| case.random.random_range(0..3).into()).collect();
        for space in SPACES {
            let supervision = Supervision { space, class, numeric: true };
            let mut answers = InstructionSet::available().map(|instruction_set| {
                case.settings.sparse ^= true;
                let plain = case.dataset(Settings { instruction_set, ..case.settings.clone() });
                let learned = plain.learn(supervision, &weights).unwrap();
                learned.nearest(case.pack(&case.queries).rows(), &[], 3).unwrap()
            });
            let first = answers.next().unwrap();
            assert!(first.iter().flatten().all(|found| found.sum.is_finite()), "seed {seed}");
            assert!(answers.all(|other| other == first), "seed {seed}, {space:?}");
        }
    }
}

/// Twenty attributes, of which only the first decides the class in the last column.
fn one_relevant(rows: usize, seed: u64) -> Vec<f64> {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut values: Vec<f64> = (0..21 * rows).map(|_| random.random()).collect();
    values.chunks_mut(21).for_each(|row| row[20] = (3.0 * row[0]).floor());
    values
}

fn dataset(values: &[f64]) -> Dataset {
    let attributes = [&[Attribute::Numeric; 20][..], &[Attribute::Ignored]].concat();
    let mut dataset = Dataset::new(Settings::new(attributes)).unwrap();
    dataset.add(Rows::flat(21, values).unwrap()).unwrap();
    dataset
}

#[test]
fn near_rows_share_their_class_more_often_than_in_the_plain_space() {
    let (rows, queries) = (one_relevant(400, 1), one_relevant(200, 2));
    let agreements = |dataset: &Dataset| {
        let found = dataset.nearest(Rows::flat(21, &queries).unwrap(), &[], 1).unwrap();
        let pairs = found.iter().zip(queries.chunks(21));
        pairs.filter(|(found, query)| rows[21 * found[0].row as usize + 20] == query[20]).count()
    };
    let plain = dataset(&rows);
    assert!(agreements(&plain) < 140);
    for space in SPACES {
        let learned = plain.learn(Supervision { space, class: 20, numeric: false }, &[1.0; 400]);
        assert!(agreements(&learned.unwrap()) > 170, "{space:?}");
    }
}

#[test]
fn the_class_of_a_row_without_weight_does_not_reach_the_fit() {
    let rows = one_relevant(100, 1);
    let mut relabelled = rows.clone();
    relabelled.chunks_mut(21).skip(70).for_each(|row| row[20] = 7.0);
    let weights = [&[1.0; 70][..], &[0.0; 30]].concat();
    for space in SPACES {
        let [first, second] = [&rows, &relabelled].map(|values| {
            let learned =
                dataset(values).learn(Supervision { space, class: 20, numeric: false }, &weights);
            learned.unwrap().nearest(Rows::flat(21, &rows).unwrap(), &[], 5).unwrap()
        });
        assert_eq!(first, second);
    }
}
