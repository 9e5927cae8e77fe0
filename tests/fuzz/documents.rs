//! Reads any text as each of the two JSON documents, and uses whatever is accepted.

#![no_main]

use lazymeta::{Attribute, Dataset, Neighbourhood, Result, Rows, Settings};

const ROWS: usize = 5;

libfuzzer_sys::fuzz_target!(|document: &str| {
    if let Ok(settings) = Settings::from_json(document) {
        let usual = r#"[{"extent": {"radius": 0.5}}, {"extent": {"nearest": 2}}]"#;
        let _refusal = select(settings, &Neighbourhood::list_from_json(usual).unwrap());
    }
    if let Ok(neighbourhoods) = Neighbourhood::list_from_json(document) {
        let _refusal = select(Settings::new(vec![Attribute::Numeric]), &neighbourhoods);
    }
});

/// Trains on rows that differ in their first attribute, and queries with the same rows.
fn select(settings: Settings, neighbourhoods: &[Neighbourhood]) -> Result<()> {
    let (width, sparse) = (settings.attributes.len(), settings.sparse);
    let mut dataset = Dataset::new(settings)?;
    let firsts = [0.0, 1.0, 1.0, 2.0, f64::NAN];
    let mut values = vec![0.0; ROWS * width];
    values.iter_mut().step_by(width).zip(firsts).for_each(|(value, first)| *value = first);
    let rows = if sparse {
        Rows::sparse(width, &[1, 2, 3, 4, 5], &[0; ROWS], &firsts)?
    } else {
        Rows::flat(width, &values)?
    };
    dataset.add(rows)?;
    let sets = dataset.select(rows, &[], neighbourhoods)?;
    assert_eq!(sets.len(), ROWS * neighbourhoods.len());
    assert!(sets.iter().all(|set| set.order.len() <= 2 * ROWS));
    Ok(())
}
