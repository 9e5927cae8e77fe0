//! Recognises columns that tell rows apart, and say nothing about them.

use std::sync::LazyLock;

use regex::Regex;

use crate::error::Result;
use crate::memory;

/// With fewer rows, values may all differ by chance.
const FEWEST_ROWS: usize = 20;

/// Numbers are consecutive if their range is less than this many times their count.
const CONSECUTIVE_RANGE: f64 = 1.1;

/// An ID's name, or what pandas, R and our own reader call a column without a name.
static ID_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)^(?:
        (?:.*[^A-Za-z0-9])? (?i-u:id|no|nr|number|key) \.?
        | .*[a-z]I[Dd]
        | (?i-u: index | row | row_?names | \# | column\x20\d+ | unnamed:\x20\d+ | \.{3}\d+)
        )$";
    Regex::new(pattern).expect("the pattern is valid")
});

/// In which way a column is like an ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identity {
    /// In none.
    Ordinary,
    /// Each row has its own whole number, and they are consecutive. They may be years or doses.
    Consecutive,
    /// Each row has its own label.
    OwnLabels,
    /// Each row has its own whole number or label under the name of an ID, or the column counts
    /// along a file that is sorted by its class. It would then give the class away.
    Key,
    /// It counts as a key does, but the rows are few, or some that have no class repeat a number.
    Counter,
}

impl Identity {
    /// Judges a column of numbers or of coded labels. The class has `labels` labels, and none if it
    /// is a number. NaN is a gap.
    pub fn of(
        name: &str,
        values: &[f64],
        is_nominal: bool,
        classes: &[f64],
        labels: usize,
    ) -> Result<Self> {
        let values_where = |is_wanted: fn(f64, f64) -> bool| {
            let rows = values.iter().zip(classes);
            let mut wanted = memory::with_capacity(values.len())?;
            wanted.extend(rows.filter(|it| is_wanted(*it.0, *it.1)).map(|it| *it.0));
            Result::Ok(wanted)
        };
        let is_long = values.len() >= FEWEST_ROWS;
        let is_unique = is_long
            && are_distinct_and_whole(values_where(|it, class| !it.is_nan() || !class.is_nan())?);
        let counts = !is_nominal && counts_steadily(&values_where(|_, class| !class.is_nan())?)?;
        let is_counter = match (is_unique, counts) {
            (false, false) => false,
            _ if ID_NAME.is_match(name) => true,
            _ => counts && is_long && is_sorted_by_label(classes, labels),
        };
        Ok(match is_unique {
            true if is_counter => Self::Key,
            false if is_counter => Self::Counter,
            true if is_nominal => Self::OwnLabels,
            true if range(values) < CONSECUTIVE_RANGE * values.len() as f64 => Self::Consecutive,
            _ => Self::Ordinary,
        })
    }

    /// Whether it numbers the rows, and so may give the class away.
    pub fn counts_rows(self) -> bool {
        matches!(self, Self::Key | Self::Counter)
    }
}

fn is_whole(value: f64) -> bool {
    value == value.round()
}

fn range(values: &[f64]) -> f64 {
    let all = || values.iter().copied();
    all().fold(f64::NAN, f64::max) - all().fold(f64::NAN, f64::min)
}

fn are_distinct_and_whole(mut values: Vec<f64>) -> bool {
    if !values.iter().copied().all(is_whole) {
        return false;
    }
    values.sort_unstable_by(f64::total_cmp);
    values.is_sorted_by(|one, next| one < next)
}

/// Whole numbers that only rise or only fall, mostly by one step. Deleted rows leave wider ones.
fn counts_steadily(values: &[f64]) -> Result<bool> {
    let &[first, second, _, ..] = values else { return Ok(false) };
    let direction = (second - first).signum();
    let steps = || values.windows(2).map(|pair| direction * (pair[1] - pair[0]));
    if !is_whole(first) || !steps().all(|step| step > 0.0 && is_whole(step)) {
        return Ok(false);
    }
    let mut steps = memory::collect(steps())?;
    steps.sort_unstable_by(f64::total_cmp);
    Ok(steps[steps.len() / 2] == steps[0])
}

fn is_sorted_by_label(classes: &[f64], labels: usize) -> bool {
    let known = || classes.iter().filter(|class| !class.is_nan());
    let changes = known().zip(known().skip(1)).filter(|(one, next)| one != next).count();
    (1..labels).contains(&changes)
}
