//! What the fuzzer in `tests/fuzz` has found, each reduced to its cause.

use lazymeta::{
    Attribute, Dataset, Error, Exclusion, Extent, IndexKind, Neighbourhood, Result, Rows, Settings,
};

/// Dense rows were refused for a label that does not exist, but sparse rows could imply it.
#[test]
fn a_sparse_row_cannot_imply_the_first_of_no_labels() -> Result<()> {
    let settings = Settings::new(vec![Attribute::Numeric, Attribute::Nominal(0)]);
    let mut model = Dataset::new(Settings { sparse: true, ..settings })?;
    model.add(Rows::sparse(2, &[1], &[1], &[f64::NAN])?)?;

    let implied = Rows::sparse(2, &[1], &[0], &[1.0])?;
    for refusal in [model.add(implied).err(), model.nearest(implied, &[], 1).err()] {
        assert!(matches!(refusal, Some(Error::BadValue { row: 0, attribute: 1, .. })));
    }
    Ok(())
}

/// Adding the excluded rows to k overflowed, which panics in a debug build.
#[test]
fn the_largest_k_selects_all_but_the_identical_rows() -> Result<()> {
    let settings = Settings::new(vec![Attribute::Numeric]);
    let mut model = Dataset::new(Settings { index: IndexKind::Scan, ..settings })?;
    model.add(Rows::flat(1, &[0.0, 0.0, 1.0, 0.0, 2.0])?)?;

    let identical = Exclusion { row: None, identical: true };
    let all = Neighbourhood::new(Extent::Nearest(usize::MAX));
    assert_eq!(model.select(Rows::flat(1, &[0.0])?, &[identical], &[all])?[0].rows, [2, 4]);
    Ok(())
}
