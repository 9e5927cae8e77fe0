//! Bad input is refused with its cause, and changes nothing.

use lazymeta::{Dataset, Error, Extent, MAX_ROWS, Neighbourhood, Rows, Settings};

fn dataset() -> Dataset {
    let document = r#"{"attributes": ["numeric", {"nominal": 2}]}"#;
    let mut dataset = Dataset::new(Settings::from_json(document).unwrap()).unwrap();
    dataset.add(rows(&[0.0, 0.0, 4.0, 0.0])).unwrap();
    dataset
}

fn rows(values: &[f64]) -> Rows<'_> {
    Rows::flat(2, values).unwrap()
}

#[test]
fn a_bad_value_is_located_and_leaves_the_model_as_it_was() {
    for (values, at, cause) in [
        ([100.0, 0.0, f64::INFINITY, 0.0], 0, "infinite"),
        ([-1e308, 0.0, 1e308, 0.0], 0, "overflows"),
        ([100.0, 0.0, 1.0, 2.0], 1, "labels"),
        ([100.0, 0.0, 1.0, 0.5], 1, "labels"),
        ([100.0, 0.0, 1.0, -1.0], 1, "labels"),
    ] {
        // Many rows at once are checked in another way than few.
        for good in [0, 61, 5001] {
            let (mut dataset, batch) =
                (dataset(), [&[9.0, 1.0].repeat(good)[..], &values].concat());
            let Err(Error::BadValue { row, attribute, problem }) = dataset.add(rows(&batch)) else {
                panic!("{values:?} was not refused");
            };
            assert_eq!((row, attribute), (good + 1, at));
            assert!(problem.contains(cause), "{problem}");
            let found = dataset.nearest(rows(&[1.0, 0.0]), &[], 9).unwrap().remove(0);
            assert_eq!(found.iter().map(|n| n.sum).collect::<Vec<_>>(), [1.0 / 16.0, 9.0 / 16.0]);
        }
    }
}

#[test]
fn bad_requests_name_their_cause() {
    let select =
        |extent| dataset().select(rows(&[0.0, 0.0]), &[], &[Neighbourhood::new(extent)]).err();
    for (error, cause) in [
        (select(Extent::Radius(-1.0)), "radius"),
        (select(Extent::Radius(f64::NAN)), "radius"),
        (select(Extent::Nearest(0)), "k must"),
        (dataset().nearest(rows(&[f64::INFINITY, 0.0]), &[], 1).err(), "infinite"),
        (dataset().nearest(Rows::flat(1, &[0.0]).unwrap(), &[], 1).err(), "2 attributes"),
        (dataset().reserve(MAX_ROWS, 0).err(), "at most 100000000 rows"),
        (dataset().reserve(1, usize::MAX / 64).err(), "not enough native memory"),
        (dataset().widen(&[(2, 1.0)]).err(), "only 2 attributes"),
        (Rows::flat(2, &[0.0]).err(), "rows of 2"),
        (Rows::sparse(2, &[2], &[1, 0], &[1.0, 1.0]).err(), "ascend"),
        (Rows::sparse(2, &[3], &[0], &[1.0]).err(), "ascend"),
        (Settings::from_json(r#"{"normalise": true}"#).err(), "normalise"),
        (Dataset::new(Settings::default()).err(), "attributes"),
    ] {
        let message = error.unwrap_or_else(|| panic!("no error about {cause}")).to_string();
        assert!(message.contains(cause), "{message}");
    }
}
