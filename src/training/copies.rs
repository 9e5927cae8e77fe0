//! Finds rows that are mere copies, as resampling and careless joins make them.
//!
//! Left in, each would predict its own copy, and validation would reward a model that only
//! remembers. Equal rows are not always copies, though. In a table of a few labels they arise by
//! chance, new rows will meet them too, and they are evidence like any other.

use super::Example;
use crate::rows::Row;
use crate::{Class, Result, Rows, memory};

/// Equal rows count as copies only if at most this share of them disagree on the class.
const MOST_DISAGREEING: f64 = 0.02;
/// If there are fewer distinct rows than this, and than a quarter of all, new rows will repeat them
/// too.
const FEW_DISTINCT: usize = 100;

/// Where equal rows are copies, gives the first of them the weight of all, and drops the others.
/// Returns the row of each dropped one, ascending, with the row that stands for it.
pub fn merge(rows: Rows, class: Class, examples: &mut Vec<Example>) -> Result<Vec<(u32, u32)>> {
    let row = |example: &Example| rows.row(example.row as usize);
    let keyed = examples.iter().enumerate().map(|(at, it)| (fingerprint(row(it), class), at));
    let mut sorted = memory::collect(keyed)?;
    sorted.sort_unstable();
    let groups = || sorted.chunk_by(|a, b| a.0 == b.0);
    let mut copies = Vec::new();
    for group in groups() {
        let first = row(&examples[group[0].1]);
        for &(_, later) in
            group[1..].iter().filter(|it| counted(first).eq(counted(row(&examples[it.1]))))
        {
            memory::push(&mut copies, (group[0].1, later))?;
        }
    }
    let distinct = groups().count();
    let repeats = examples.len() - distinct;
    let mut dropped = Vec::new();
    if (repeats - copies.len()) as f64 <= MOST_DISAGREEING * repeats as f64
        && distinct >= FEW_DISTINCT.min(examples.len() / 4)
    {
        for (first, later) in copies {
            memory::push(&mut dropped, (examples[later].row, examples[first].row))?;
            examples[first].weight += std::mem::take(&mut examples[later].weight);
        }
        examples.retain(|example| example.weight > 0.0);
    }
    dropped.sort_unstable();
    Ok(dropped)
}

/// Zeros are skipped, so that a sparse row equals its dense form.
fn counted(row: Row) -> impl Iterator<Item = (usize, u64)> {
    let bits = |value: f64| if value.is_nan() { u64::MAX } else { value.to_bits() };
    row.entries().filter(|entry| entry.1 != 0.0).map(move |(at, value)| (at, bits(value)))
}

/// A hash of all attributes but the class.
fn fingerprint(row: Row, class: Class) -> u64 {
    let mix =
        |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    let entries = counted(row).filter(|entry| entry.0 != class.attribute);
    entries.fold(0, |hash, (attribute, bits)| mix(mix(hash, attribute as u64 + 1), bits))
}
