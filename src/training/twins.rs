//! Finds *twins*, which are rows with equal attributes, and joins them and the user's groups into
//! clusters. Twins that also agree in class and group are *copies*.
//!
//! Resampling and careless joins make twins. If one validated another, a model that only remembers
//! would win, and would seem sure of noise. The exception is a table with so few possible rows that
//! it holds nearly all of them: there new rows have twins too, and twins are plain evidence.

use std::collections::HashMap;

use super::Example;
use crate::dataset::Dataset;
use crate::error::Result;
use crate::memory;
use crate::numeric::Random;
use crate::rows::Row;
use crate::settings::Attribute;

/// The made-up rows that tell whether twins arise by chance, and the share that must have one.
const TRIALS: usize = 200;
const SATURATED: f64 = 0.75;
/// Wider rows are not equal by chance.
const MOST_ATTRIBUTES_BY_CHANCE: usize = 64;

/// Gives the first of some copies the weight of all, drops the others, and sets each example's
/// cluster. Returns the row of each dropped one, ascending, with the row that stands for it.
pub fn merge_and_cluster(
    dataset: &Dataset,
    examples: &mut Vec<Example>,
) -> Result<Vec<(u32, u32)>> {
    let twins = first_twins(dataset, examples)?;
    let (class, mut copies) = (dataset.class()?.attribute, Vec::new());
    let group_of = |row: u32| dataset.groups.get(row as usize).copied().filter(|it| !it.is_nan());
    let has_twins = |at: usize| twins[at] as usize != at;

    let mut originals = HashMap::new();
    for at in (0..examples.len()).filter(|&at| has_twins(at)) {
        let key = |at: usize| {
            let row = examples[at].row;
            (twins[at], bits(dataset.rows().value(row as usize, class)), group_of(row).map(bits))
        };
        let (first, own) = (twins[at] as usize, key(at));
        originals.try_reserve(1)?;
        let original = if own == key(first) { first } else { *originals.entry(own).or_insert(at) };
        if original != at {
            memory::push(&mut copies, (examples[at].row, examples[original].row))?;
            examples[original].weight += std::mem::take(&mut examples[at].weight);
        }
    }

    let mut clusters = Clusters(memory::collect(0..examples.len() as u32)?);
    let mut firsts = HashMap::new();
    for (at, example) in (0..).zip(&*examples) {
        if let Some(group) = group_of(example.row) {
            firsts.try_reserve(1)?;
            clusters.join(at, *firsts.entry(bits(group)).or_insert(at));
        }
    }
    // With only one group there would be nothing to learn from.
    if clusters.largest()? == examples.len() {
        clusters = Clusters(memory::collect(0..examples.len() as u32)?);
    }
    let mut joined = Clusters(memory::collect(clusters.0.iter().copied())?);
    (0..).zip(&twins).for_each(|(at, &first)| joined.join(at, first));
    // A few twins between groups can chain them all together.
    if firsts.len() < 2 || joined.largest()? <= clusters.largest()?.max(examples.len() / 3) {
        clusters = joined;
    }

    let (mut numbers, mut kept) = (memory::filled(0, examples.len())?, 0);
    for (at, example) in (0..).zip(examples.iter_mut()) {
        numbers[at as usize] = kept;
        kept += u32::from(example.weight > 0.0);
        example.cluster = numbers[clusters.first(at) as usize];
    }
    examples.retain(|example| example.weight > 0.0);
    Ok(copies)
}

/// For each example, the first of its twins; or itself, where twins are plain evidence.
fn first_twins(dataset: &Dataset, examples: &[Example]) -> Result<Vec<u32>> {
    let (kinds, rows) = (&dataset.settings.attributes[..], dataset.rows());
    let row = |at: u32| rows.row(examples[at as usize].row as usize);
    let mut firsts = memory::collect(0..examples.len() as u32)?;
    let mut sorted =
        memory::collect(firsts.iter().map(|&at| (fingerprint(inputs(kinds, row(at))), at)))?;
    sorted.sort_unstable();
    let distinct = sorted.chunk_by(|a, b| a.0 == b.0).count();
    // Columns that depend on each other defeat the second test, but then a few rows repeat often.
    let saturated = || {
        examples.len() >= distinct * (distinct / 5).clamp(3, 20)
            || kinds.len() <= MOST_ATTRIBUTES_BY_CHANCE
                && chance_of_a_twin(kinds, &sorted, row) >= SATURATED
    };
    if distinct < examples.len() && !saturated() {
        for alike in sorted.chunk_by(|a, b| a.0 == b.0) {
            let first = alike[0].1;
            let is_twin = |it: &&(u64, u32)| inputs(kinds, row(first)).eq(inputs(kinds, row(it.1)));
            alike[1..].iter().filter(is_twin).for_each(|it| firsts[it.1 as usize] = first);
        }
    }
    Ok(firsts)
}

/// How often a made-up row, with each value from another example, equals some further example.
/// `sorted` has the examples with their fingerprints.
fn chance_of_a_twin<'a>(
    kinds: &'a [Attribute],
    sorted: &[(u64, u32)],
    row: impl Fn(u32) -> Row<'a>,
) -> f64 {
    let (mut random, mut found, mut tried) = (Random::new(1), 0.0, f64::MIN_POSITIVE);
    for _ in 0..TRIALS {
        let donors = Vec::from_iter(kinds.iter().map(|_| sorted[random.below(sorted.len())]));
        let value =
            |attribute: usize| inputs(kinds, row(donors[attribute].1)).find(|it| it.0 == attribute);
        let made_up = fingerprint((0..kinds.len()).filter_map(value));
        if donors.iter().all(|donor| donor.0 != made_up) {
            tried += 1.0;
            found += f64::from(sorted.binary_search_by_key(&made_up, |it| it.0).is_ok());
        }
    }
    found / tried
}

/// Disjoint sets of examples. Each example points towards the first of its set.
struct Clusters(Vec<u32>);

impl Clusters {
    fn first(&mut self, mut at: u32) -> u32 {
        while self.0[at as usize] != at {
            self.0[at as usize] = self.0[self.0[at as usize] as usize];
            at = self.0[at as usize];
        }
        at
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    fn largest(&mut self) -> Result<usize> {
        let mut sizes = memory::filled(0_u32, self.0.len())?;
        (0..self.0.len() as u32).for_each(|at| sizes[self.first(at) as usize] += 1);
        Ok(sizes.into_iter().max().unwrap_or(0) as usize)
    }
}

/// The values that a row is learned by. Zeros are skipped, so that a sparse row equals its dense
/// form.
fn inputs<'a>(kinds: &'a [Attribute], row: Row<'a>) -> impl Iterator<Item = (usize, u64)> {
    row.entries().filter_map(move |(attribute, value)| match kinds[attribute] {
        Attribute::Ignored => None,
        Attribute::Text => {
            let terms = row.text(attribute)?.terms().iter();
            Some((attribute, fingerprint(terms.map(|&term| (0, term.into())))))
        }
        _ => (value != 0.0).then(|| (attribute, bits(value))),
    })
}

/// Equal for equal numbers, and for all gaps.
pub fn bits(value: f64) -> u64 {
    if value.is_nan() { u64::MAX } else { (value + 0.0).to_bits() }
}

/// A hash of pairs of attribute and value.
pub fn fingerprint(entries: impl Iterator<Item = (usize, u64)>) -> u64 {
    let mix =
        |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    entries.fold(0, |hash, (attribute, bits)| mix(mix(hash, attribute as u64 + 1), bits))
}
