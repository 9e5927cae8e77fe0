//! One suite that holds every index to a plain scan.

use lazymeta::{Attribute, Dataset, Exclusion, IndexKind, InstructionSet, Rows, Rules, Settings};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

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

/// Enough rows and attributes for codes of bytes, panels of queries, and trees of three levels.
#[test]
fn large_sets_give_the_rows_that_measuring_them_all_gives() {
    for (seed, width) in [(1, 3), (2, 9), (3, 40), (4, 131)] {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut attributes = vec![Attribute::Numeric; width];
        attributes[1] = Attribute::Nominal(2);
        attributes[2] = Attribute::Nominal(5);
        let mut draw = |count: usize, reach: f64| -> Vec<Vec<f64>> {
            let mut value = |kind: &Attribute| match *kind {
                Attribute::Nominal(labels) => random.random_range(0..labels).into(),
                _ => random.random_range(-reach..reach),
            };
            (0..count).map(|_| attributes.iter().map(&mut value).collect()).collect()
        };
        let (rows, late, mut queries) = (draw(9000, 1.0), draw(40, 1.02), draw(21, 1.05));
        queries[0][0] = f64::NAN;
        queries[1][2] = f64::NAN;
        let (settings, asked) = (Settings::new(attributes.clone()), queries.concat());
        let expected = [rows.clone(), [&rows[..], &late].concat()].map(|rows| {
            let plain = Plain::new(&settings, &rows, &[]);
            [1, 10, 100].map(|k| {
                Vec::from_iter(queries.iter().map(|it| plain.nearest(it, Exclusion::default(), k)))
            })
        });
        for (instruction_set, index) in
            InstructionSet::available().flat_map(|set| INDEXES.map(|it| (set, it)))
        {
            let mut dataset =
                Dataset::new(Settings { instruction_set, index, ..settings.clone() }).unwrap();
            for (arrivals, expected) in [&rows, &late].into_iter().zip(&expected) {
                dataset.add(Rows::flat(width, &arrivals.concat()).unwrap()).unwrap();
                for (k, count) in [(0, 21), (1, 21), (2, 21), (1, 5), (1, 3)] {
                    let batch = Rows::flat(width, &asked[..count * width]).unwrap();
                    let found = dataset.nearest(batch, &[], [1, 10, 100][k]).unwrap();
                    assert!(
                        found == expected[k][..count],
                        "{width}, {index:?}, {instruction_set:?}"
                    );
                }
            }
        }
    }
}

/// Wide rows on a plane, with gaps, which first get no index, then a scan, and then a tree.
#[test]
fn the_answers_stay_the_same_while_the_index_improves() {
    let (mut random, width) = (Pcg64::seed_from_u64(1), 150);
    let mut draw = |_| {
        let (x, y, gap): (f64, f64, _) =
            (random.random(), random.random(), random.random_range(0..20 * width));
        Vec::from_iter(
            (0..width).map(|at| if at == gap { f64::NAN } else { x + y * at as f64 / 50.0 }),
        )
    };
    let (rows, queries) = (Vec::from_iter((0..3000).map(&mut draw)), [0; 3].map(&mut draw));
    let settings = Settings::new(vec![Attribute::Numeric; width]);
    let plain = Plain::new(&settings, &rows, &[]);
    let expected = queries.each_ref().map(|it| plain.nearest(it, Exclusion::default(), 10));
    for instruction_set in InstructionSet::available() {
        let mut dataset = Dataset::new(Settings { instruction_set, ..settings.clone() }).unwrap();
        dataset.add(Rows::flat(width, &rows.concat()).unwrap()).unwrap();
        for (query, expected) in queries.iter().zip(&expected).cycle().take(2000) {
            let found = dataset.nearest(Rows::flat(width, query).unwrap(), &[], 10).unwrap();
            assert!(found[0] == *expected, "{instruction_set:?}");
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
