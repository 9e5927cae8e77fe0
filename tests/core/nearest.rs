//! One suite that holds every index to a plain scan.

use lazymeta::{Attribute, Dataset, IndexKind, InstructionSet, Rows, Rules, Settings};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::awkward::Case;
use crate::plain::Plain;

const INDEXES: [IndexKind; 4] =
    [IndexKind::Auto, IndexKind::Scan, IndexKind::KdTree, IndexKind::BallTree];

/// Under WEKA's rules the caller reports the ranges.
fn widen(dataset: &mut Dataset, rules: Rules, rows: &[Vec<f64>]) {
    let entries = rows.iter().flat_map(|row| row.iter().copied().enumerate());
    let known = entries.filter(|entry| rules == Rules::Weka && !entry.1.is_nan());
    dataset.widen(&known.collect::<Vec<_>>()).unwrap();
}

fn case(seed: u64) -> (Case, usize) {
    let mut case = Case::new(seed);
    case.settings.rules = if case.random.random() { Rules::Paper } else { Rules::Weka };
    let k = *[1, 2, 10, 10, 16, 17, 50, 3000].choose(&mut case.random).unwrap();
    (case, k)
}

#[test]
fn every_index_matches_the_plain_scan_on_every_instruction_set() {
    for seed in 1000..1600 {
        let (case, k) = case(seed);
        let plain = Plain::new(&case.settings, &case.rows, &[]);
        let asked = case.queries.iter().zip(&case.exclusions);
        let expected: Vec<_> = asked.map(|(query, &ex)| plain.nearest(query, ex, k)).collect();
        for instruction_set in InstructionSet::available() {
            for index in INDEXES {
                let mut dataset =
                    case.dataset(Settings { instruction_set, index, ..case.settings.clone() });
                widen(&mut dataset, case.settings.rules, &case.rows);
                let found = dataset.nearest(case.pack(&case.queries).rows(), &case.exclusions, k);
                assert!(found.unwrap() == expected, "seed {seed}, {index:?}, {instruction_set:?}");
            }
        }
    }
}

#[test]
fn every_index_stays_exact_while_rows_arrive_and_ranges_widen() {
    for seed in 2000..2300 {
        let (mut case, k) = case(seed);
        let rules = case.settings.rules;
        let mut models =
            INDEXES.map(|index| Dataset::new(Settings { index, ..case.settings.clone() }).unwrap());
        let (mut added, mut asked) = (0, Vec::new());
        for turn in (0..case.queries.len()).cycle() {
            if added == case.rows.len() {
                break;
            }
            let step = case.random.random_range(1..2 + added / 3).min(case.rows.len() - added);
            let (arrivals, query) = (&case.rows[added..added + step], &case.queries[turn..=turn]);
            added += step;
            if rules == Rules::Weka {
                asked.push(query[0].clone());
            }
            let plain = Plain::new(&case.settings, &case.rows[..added], &asked);
            let expected = [plain.nearest(&query[0], case.exclusions[turn], k)];
            for (dataset, index) in models.iter_mut().zip(INDEXES) {
                dataset.add(case.pack(arrivals).rows()).unwrap();
                widen(dataset, rules, arrivals);
                widen(dataset, rules, query);
                let found =
                    dataset.nearest(case.pack(query).rows(), &case.exclusions[turn..=turn], k);
                assert!(found.unwrap() == expected, "seed {seed}, {index:?}, {added} rows");
            }
        }
    }
}

#[test]
fn a_tree_built_on_many_threads_keeps_thousands_of_ties() {
    let values: Vec<f64> = (0..40_000).map(|row| f64::from(row % 8)).collect();
    for index in INDEXES {
        let settings = Settings { index, ..Settings::new(vec![Attribute::Numeric]) };
        let mut dataset = Dataset::new(settings).unwrap();
        dataset.add(Rows::flat(1, &values).unwrap()).unwrap();
        for found in dataset.nearest(Rows::flat(1, &[3.2; 20]).unwrap(), &[], 5).unwrap() {
            assert!(found.iter().map(|neighbour| neighbour.row).eq((3..40_000).step_by(8)));
        }
    }
}
