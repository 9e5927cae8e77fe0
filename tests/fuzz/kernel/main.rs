//! Makes the same calls on a dataset of each index, dense and sparse. None may panic, all must
//! agree, and each answer must keep its promises.

#![no_main]

mod input;
mod panel;

use std::iter;

use input::{Call, Case, Count, Value};
use lazymeta::{
    Attribute, Batch, BlendOptions, Class, Dataset, LocalSet, Neighbour, Neighbourhood, Result,
    Rows, Settings,
};
use panel::Panel;

libfuzzer_sys::fuzz_target!(|case: Case| {
    let mut panel = Panel::new(&case.settings);
    for call in iter::once(Call::Add(case.first_rows)).chain(case.calls) {
        make(&call, &mut panel, &case.settings.attributes);
    }
});

fn make(call: &Call, panel: &mut Panel, attributes: &[Attribute]) {
    let size = panel.sparse().rows().len();
    match call {
        Call::Add(batch) => {
            let values = batch.values(attributes);
            let added =
                panel.agreed(&values, |dataset, rows| dataset.add(rows).map(|()| rows.len()));
            assert_eq!(panel.sparse().rows().len(), size + added.unwrap_or(0));
        }
        Call::Widen(only, values) => {
            let columns = only.map_or_else(|| (0..attributes.len()).collect(), |at| vec![at.0]);
            let pairs: Vec<_> =
                columns.iter().flat_map(|&at| values.map(|to| (at, to.0))).collect();
            panel.agreed(&[], |dataset, _| dataset.widen(&pairs));
        }
        Call::Nearest(queries, Count(k)) => {
            let (values, excluded) = (queries.values(attributes), queries.exclusions());
            let found = panel.agreed(&values, |dataset, rows| dataset.nearest(rows, &excluded, *k));
            for found in found.iter().flatten() {
                let certain = if excluded[0].identical { 0 } else { size.saturating_sub(1) };
                assert!(found.len() >= certain.min(*k), "rows are lost");
                check_neighbours(found, *k);
            }
        }
        Call::Select(queries, around) => {
            let (values, excluded) = (queries.values(attributes), queries.exclusions());
            let around = around.map(|around| around.0);
            let sets =
                panel.agreed(&values, |dataset, rows| dataset.select(rows, &excluded, &around));
            for (set, neighbourhood) in sets.iter().flatten().zip(around.iter().cycle()) {
                check_local_set(set, neighbourhood, size);
            }
        }
        Call::RelativeDistances(queries, ranks) => {
            let (values, excluded) = (queries.values(attributes), queries.exclusions());
            let ranks = ranks.map(|rank| rank.0);
            panel.agreed(&values, |dataset, rows| {
                let shares = dataset.relative_distances(rows, &excluded, &ranks)?;
                assert!(shares.iter().all(|share| share.is_nan() || (0.0..=1.0).contains(share)));
                let comparable = |share: &f64| (!share.is_nan()).then_some(*share);
                Ok(shares.iter().map(comparable).collect::<Vec<_>>())
            });
        }
        Call::Learn { class: Count(attribute), labels: Count(labels), rows, weights, queries } => {
            let weights = weights.each_ref().map(|weight| weight.0);
            let class = Class { attribute: *attribute, labels: (*labels).min(40) };
            let (rows, queries) = (rows.values(attributes), queries.values(attributes));
            if let Ok(answers) = blended(attributes, class, &rows, &weights, &queries) {
                assert!(answers.iter().all(|answer| answer.is_finite()));
            }
        }
        Call::Ragged { ends, entries } => {
            let ends: Vec<_> = ends.iter().map(|end| end.0 as u32).collect();
            let (columns, values): (Vec<_>, Vec<_>) =
                entries.iter().map(|&(Count(at), Value(value))| (at as u32, value)).unzip();
            let rows = Rows::sparse(attributes.len(), &ends, &columns, &values);
            let found = rows.and_then(|rows| panel.sparse().nearest(rows, &[], 1));
            found.iter().flatten().for_each(|found| check_neighbours(found, 1));
        }
    }
}

fn check_neighbours(found: &[Neighbour], k: usize) {
    assert!(found.iter().all(|neighbour| neighbour.sum >= 0.0));
    assert!(found.is_sorted_by(|a, b| (a.sum, a.row) < (b.sum, b.row)));
    assert!(found.iter().skip(k).all(|tie| tie.sum == found[k - 1].sum));
}

fn check_local_set(set: &LocalSet, neighbourhood: &Neighbourhood, size: usize) {
    assert!(set.rows.is_sorted_by(|a, b| a < b));
    assert!(set.rows.iter().all(|&row| (row as usize) < size));
    assert_eq!(set.copies.len(), set.rows.len());
    assert!(!set.copies.contains(&0));
    let total: usize = set.copies.iter().map(|&copies| copies as usize).sum();
    assert!(total <= 2 * size, "{total} copies of {size} rows");

    let mut entries = vec![0; set.rows.len()];
    set.order.iter().for_each(|&position| entries[position as usize] += 1);
    let expected = set.copies.iter().map(|&copies| if neighbourhood.weights { 1 } else { copies });
    assert!(entries.into_iter().eq(expected));
}

fn blended(
    attributes: &[Attribute],
    class: Class,
    rows: &[f64],
    weights: &[f64],
    queries: &[f64],
) -> Result<Vec<f64>> {
    let mut settings = Settings { class: Some(class), ..Settings::new(attributes.to_vec()) };
    if let Some(attribute) = settings.attributes.get_mut(class.attribute) {
        *attribute = Attribute::Ignored;
    }
    let (mut dataset, rows) = (Dataset::new(settings)?, Rows::flat(attributes.len(), rows)?);
    let weights: Vec<_> = weights.iter().copied().cycle().take(rows.len()).collect();
    dataset.add(Batch { rows, weights: &weights, groups: &[] })?;
    BlendOptions::default().fit(dataset)?.predict(Rows::flat(attributes.len(), queries)?)
}
