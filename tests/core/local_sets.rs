//! Selection, replication and order.

use lazymeta::{
    Attribute, Dataset, Extent, InstructionSet, Kernel, LocalSet, Neighbourhood, Rows, Settings,
};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::awkward::Case;
use crate::plain::Plain;

fn neighbourhoods(case: &mut Case) -> Vec<Neighbourhood> {
    use Kernel::{Constant, Epanechnikov, Gaussian, Inverse, Linear, Tricube};
    let random = &mut case.random;
    let radii = [0.0, 0.2, 0.25, 0.5, 1.0, 1.5].sample(random, 2).map(|&r| Extent::Radius(r));
    let mut extents: Vec<_> = radii.collect();
    extents.extend([1, 3, 50, 5000].sample(random, 2).map(|&k| Extent::Nearest(k)));
    let mut all = vec![Neighbourhood::new(Extent::Radius(0.2))];
    for extent in extents {
        let kernels = [Inverse, Inverse, Linear, Epanechnikov, Tricube, Gaussian, Constant];
        let kernel = *kernels.choose(random).unwrap();
        let (weights, seed) = random.random();
        all.push(Neighbourhood { kernel, weights, seed, ..Neighbourhood::new(extent) });
    }
    all
}

fn assert_order_fits(set: &LocalSet, weights: bool) {
    let mut seen = vec![0; set.rows.len()];
    set.order.iter().for_each(|&position| seen[position as usize] += 1);
    assert_eq!(seen, if weights { vec![1; set.rows.len()] } else { set.copies.clone() });
}

#[test]
fn copies_match_the_plain_version_on_every_instruction_set() {
    let mut selected = 0;
    for seed in 0..400 {
        let mut case = Case::new(seed);
        let neighbourhoods = neighbourhoods(&mut case);
        let queries = case.pack(&case.queries);
        let mut answers = InstructionSet::available().map(|instruction_set| {
            let dataset = case.dataset(Settings { instruction_set, ..case.settings.clone() });
            dataset.select(queries.rows(), &case.exclusions, &neighbourhoods).unwrap()
        });
        let sets = answers.next().unwrap();
        assert!(answers.all(|other| other == sets), "seed {seed}");

        let plain = Plain::new(&case.settings, &case.rows, &[]);
        for (query, sets) in sets.chunks(neighbourhoods.len()).enumerate() {
            for (set, &of) in sets.iter().zip(&neighbourhoods) {
                let ours: Vec<_> =
                    set.rows.iter().copied().zip(set.copies.iter().copied()).collect();
                let expected = plain.copies(&case.queries[query], case.exclusions[query], of);
                assert_eq!(ours, expected, "seed {seed}, query {query}, {of:?}");
                assert!(set.order.len() <= 2 * case.rows.len());
                assert_order_fits(set, of.weights);
                selected += set.rows.len();
            }
        }
    }
    assert!(selected > 100_000);
}

#[test]
fn a_local_set_depends_on_neither_batch_nor_threads() {
    for seed in (0..100).step_by(10) {
        let mut case = Case::new(seed);
        let neighbourhoods = neighbourhoods(&mut case);
        let dataset = case.dataset(case.settings.clone());
        let together =
            dataset.select(case.pack(&case.queries).rows(), &[], &neighbourhoods).unwrap();
        let dataset = case.dataset(Settings { threads: 1, ..case.settings.clone() });
        let mut alone = Vec::new();
        for query in case.queries.chunks(1) {
            for of in neighbourhoods.chunks(1) {
                alone.extend(dataset.select(case.pack(query).rows(), &[], of).unwrap());
            }
        }
        assert!(alone == together, "seed {seed}");
    }
}

fn line() -> Dataset {
    let mut dataset = Dataset::new(Settings::new(vec![Attribute::Numeric])).unwrap();
    dataset.add(Rows::flat(1, &[0.0, 1.0, 2.0, 3.0, 4.0, 8.0]).unwrap()).unwrap();
    dataset
}

/// Saved models rely on this order. It must never change.
#[test]
fn the_seeded_order_is_pinned() {
    let order = |seed| {
        let of = Neighbourhood { seed, ..Neighbourhood::new(Extent::Radius(0.9)) };
        line().select(Rows::flat(1, &[0.5]).unwrap(), &[], &[of]).unwrap().remove(0).order
    };
    assert_eq!(order(1), [0, 2, 1, 0, 4, 1, 1, 0, 3]);
    assert_ne!(order(-7), order(1));
}

#[test]
fn a_row_exactly_on_the_radius_is_left_out() {
    let query = Rows::flat(1, &[0.0]).unwrap();
    assert_eq!(line().relative_distances(query, &[], &[3, 6]).unwrap(), [0.25, 1.0]);
    let radii = [0.25, 0.25_f64.next_up()].map(|r| Neighbourhood::new(Extent::Radius(r)));
    let sets = line().select(query, &[], &radii).unwrap();
    assert_eq!(sets[0].rows, [0, 1]);
    assert_eq!(sets[1].rows, [0, 1, 2]);
}

#[test]
fn a_query_whose_distances_overflow_weighs_all_rows_the_same() {
    let query = Rows::flat(1, &[1e300]).unwrap();
    for kernel in [Kernel::Inverse, Kernel::Linear] {
        let of = Neighbourhood { kernel, ..Neighbourhood::new(Extent::Nearest(2)) };
        assert_eq!(line().select(query, &[], &[of]).unwrap()[0].copies, [2; 6]);
    }
}

#[test]
fn a_bounded_set_keeps_the_nearest_rows_and_a_scattered_choice_of_ties() {
    let mut dataset = line();
    dataset.add(Rows::flat(1, &[2.0; 10_000]).unwrap()).unwrap();
    for extent in [Extent::Nearest(3), Extent::Radius(0.3)] {
        let of = Neighbourhood { most: 102.try_into().ok(), ..Neighbourhood::new(extent) };
        let rows =
            dataset.select(Rows::flat(1, &[0.0]).unwrap(), &[], &[of]).unwrap().remove(0).rows;
        assert_eq!((rows.len(), &rows[..2]), (102, &[0, 1][..]));
        assert!((45..=55).contains(&rows.iter().filter(|&&row| row > 5000).count()));
    }
}
