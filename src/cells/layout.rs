//! Finds a file's separator, and its row of names below any titles.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Kind;

type Record = Vec<String>;

/// Where a file's table is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The place of the sample that the right separator has split.
    pub sample: usize,
    /// The place of the row of names in that sample.
    pub names: usize,
    /// Whether the rows start with a number that has no name, as R's `write.table` leaves them.
    pub lacks_first_name: bool,
}

impl Layout {
    /// Each sample has the file's first records that are not blank, as one separator splits them.
    /// The first of the evenest samples wins, or the last if none is split. There is no layout
    /// without a record.
    pub fn of(samples: &[Vec<Record>]) -> Option<Self> {
        let shapes: Vec<_> = samples.iter().map(|records| commonest_width(records)).collect();
        let split = shapes.iter().enumerate().filter_map(|(at, shape)| Some((at, (*shape)?)));
        let (sample, width) = match split.min_by_key(|(_, (_, count))| Reverse(*count)) {
            Some((at, (width, _))) => (at, width),
            None => (samples.len().checked_sub(1)?, 1),
        };
        let records = &samples[sample];
        let names = row_of_names(records, width)?;
        let lacks_first_name = are_numbered(&records[names + 1..], records[names].len());
        Some(Self { sample, names, lacks_first_name })
    }
}

/// The commonest number of cells above 1, and how many records have it.
fn commonest_width(records: &[Record]) -> Option<(usize, usize)> {
    let widths = || records.iter().map(Vec::len).filter(|&width| width > 1);
    let counted = widths().map(|width| (width, widths().filter(|&it| it == width).count()));
    counted.min_by_key(|&(_, count)| Reverse(count))
}

/// The first record that names every column, if numbers or dates follow it. Otherwise nothing
/// tells names from data, so it is the first record that is too full for a title.
fn row_of_names(records: &[Record], width: usize) -> Option<usize> {
    let filled = |record: &Record| record.iter().filter(|cell| !cell.is_empty()).count();
    // pandas and R leave the name of their row numbers empty.
    let named = |it: &Record| filled(it) + usize::from(it.first().is_some_and(String::is_empty));
    let full = records.iter().map(filled).max()?.min(width);
    let complete = records.iter().position(|record| named(record) >= full)?;
    if !has_quantity(&records[complete]) && records[complete + 1..].iter().any(has_quantity) {
        return Some(complete);
    }
    records.iter().position(|record| 2 * named(record) > full)
}

fn has_quantity(record: &Record) -> bool {
    record.iter().any(|cell| Kind::Number.read(cell).or_else(|| Kind::Date.read(cell)).is_some())
}

/// Whether each row has its own number, from 1, and then one cell for each name.
fn are_numbered(rows: &[Record], names: usize) -> bool {
    let is_whole = |cell: &str| !cell.is_empty() && cell.bytes().all(|it| it.is_ascii_digit());
    rows.len() > 1
        && rows.iter().all(|it| it.len() == names + 1 && is_whole(&it[0]) && !it[names].is_empty())
        && rows[0][0] == "1"
        && rows.iter().map(|row| &row[0]).collect::<BTreeSet<_>>().len() == rows.len()
}
