//! How new rows differ from the training rows, attribute by attribute.
//!
//! Both sets are sorted into the same few bins: ranges of a number or of a text's length, the
//! commonest labels, and gaps. Their shares in those bins are then compared.

use serde::Serialize;

use crate::error::{Result, require};
use crate::memory;
use crate::numeric::{quantile, sorted};
use crate::rows::Rows;
use crate::settings::Attribute;

const BINS: usize = 10;
/// A smaller drift is not worth telling, however sure it is.
const LEAST_SIZE: f64 = 0.1;
/// The chance that any attribute is reported when nothing has changed.
const FALSE_ALARM: f64 = 0.01;

/// An attribute whose values have changed by more than chance.
#[derive(Serialize)]
pub struct Drift {
    /// Its place in the row.
    pub attribute: usize,
    /// The share of the new rows that would have to change to look like the training rows: the
    /// total variation distance.
    pub size: f64,
    /// Its values in training.
    pub before: Profile,
    /// Its values in the new rows.
    pub after: Profile,
}

/// One attribute's values in a few numbers.
#[derive(Serialize)]
pub struct Profile {
    /// The share of the rows that lack it.
    pub gaps: f64,
    /// Of a number or a text's length: its first decile, median and last decile. Otherwise empty.
    pub quantiles: Vec<f64>,
    /// Of a nominal attribute: the label whose share has changed most, with that share. Labels that
    /// training never saw count as one, beyond the last.
    pub label: Option<(u32, f64)>,
}

/// The attributes that have drifted, the most first.
pub fn drift(attributes: &[Attribute], before: Rows, after: Rows) -> Result<Vec<Drift>> {
    let width = attributes.len();
    require!(before.width == width && after.width == width, "rows need {width} attributes");
    let [old, new] = [columns(attributes, before)?, columns(attributes, after)?];
    let mut found = Vec::new();
    for (attribute, &kind) in attributes.iter().enumerate() {
        let stored = [&old[attribute], &new[attribute]];
        if stored.iter().any(|it| !it.is_empty()) && !before.is_empty() && !after.is_empty() {
            let with_zeros = |side: usize, rows: Rows| {
                sorted(stored[side].iter().copied().chain(std::iter::repeat(0.0)).take(rows.len()))
            };
            found.extend(compare(
                (attribute, kind),
                [with_zeros(0, before), with_zeros(1, after)],
                width,
            ));
        }
    }
    found.sort_by(|a: &Drift, b| b.size.total_cmp(&a.size));
    Ok(found)
}

/// Each attribute's values other than 0.
fn columns(attributes: &[Attribute], rows: Rows) -> Result<Vec<Vec<f64>>> {
    let mut columns = memory::filled(Vec::new(), attributes.len())?;
    for row in rows.iter() {
        for (attribute, value) in row.entries().filter(|it| it.1 != 0.0) {
            let value = match attributes[attribute] {
                Attribute::Ignored => continue,
                // Gaps then sort last.
                _ if value.is_nan() => f64::NAN,
                Attribute::Text => {
                    row.text(attribute).map_or(0, |it| it.as_str().chars().count()) as f64
                }
                _ => value,
            };
            memory::push(&mut columns[attribute], value)?;
        }
    }
    Ok(columns)
}

fn compare(
    (attribute, kind): (usize, Attribute),
    sides: [Vec<f64>; 2],
    tests: usize,
) -> Option<Drift> {
    let known = sides.each_ref().map(|all| &all[..all.partition_point(|it| !it.is_nan())]);
    let rows = sides.each_ref().map(|all| all.len() as f64);
    let pooled = sorted(known.concat().into_iter());
    let is_nominal = matches!(kind, Attribute::Nominal(_));
    let bins = if is_nominal { commonest(&pooled) } else { ranges(&pooled) };
    let shares = [0, 1].map(|side| {
        let up_to = |value: f64| known[side].partition_point(|&it| it <= value);
        let count = |&[above, last]: &[f64; 2]| up_to(last) - up_to(above);
        let mut counts = Vec::from_iter(bins.iter().map(count));
        counts.push(known[side].len() - counts.iter().sum::<usize>());
        counts.push(sides[side].len() - known[side].len());
        Vec::from_iter(counts.into_iter().map(|count| count as f64 / rows[side]))
    });
    let changes = Vec::from_iter(shares[0].iter().zip(&shares[1]).map(|(a, b)| (a - b).abs()));
    let size = changes.iter().sum::<f64>() / 2.0;
    let profile = |side: usize| Profile {
        gaps: shares[side][bins.len() + 1],
        quantiles: match known[side] {
            values if is_nominal || values.is_empty() => Vec::new(),
            values => [0.1, 0.5, 0.9].map(|it| quantile(values, it)).to_vec(),
        },
        label: (0..bins.len())
            .filter(|_| is_nominal)
            .max_by(|&a, &b| {
                changes[a].total_cmp(&changes[b]).then(bins[a][1].total_cmp(&bins[b][1]))
            })
            .map(|bin| (bins[bin][1] as u32, shares[side][bin])),
    };
    (size >= LEAST_SIZE && is_beyond_chance(&shares, rows, tests)).then(|| Drift {
        attribute,
        size,
        before: profile(0),
        after: profile(1),
    })
}

/// A bin holds the values above its first number, up to its second.
fn ranges(pooled: &[f64]) -> Vec<[f64; 2]> {
    let deciles = (1..BINS).filter(|_| !pooled.is_empty());
    let ends = deciles.map(|it| quantile(pooled, it as f64 / BINS as f64));
    let mut ends = Vec::from_iter([f64::NEG_INFINITY].into_iter().chain(ends));
    ends.dedup();
    ends.windows(2).map(|it| [it[0], it[1]]).collect()
}

fn commonest(pooled: &[f64]) -> Vec<[f64; 2]> {
    let mut runs = Vec::from_iter(pooled.chunk_by(|a, b| a == b));
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    runs.iter().take(BINS).map(|run| [run[0] - 1.0, run[0]]).collect()
}

/// Pearson's test, with Laurent and Massart's bound on the tail, and Bonferroni's for many tests.
fn is_beyond_chance(shares: &[Vec<f64>; 2], rows: [f64; 2], tests: usize) -> bool {
    let (mut statistic, mut freedom) = (0.0, -1.0);
    for (a, b) in shares[0].iter().zip(&shares[1]).filter(|(a, b)| *a + *b > 0.0) {
        statistic += (a - b).powi(2) * rows[0] * rows[1] / (a * rows[0] + b * rows[1]);
        freedom += 1.0;
    }
    let surprise = (tests as f64 / FALSE_ALARM).ln();
    statistic > freedom + 2.0 * (freedom * surprise).sqrt() + 2.0 * surprise
}
