//! Answers for rows that are later than all training rows.
//!
//! Within the data, a row's neighbours in time share its passing noise, and a blend learns to lean
//! on them. A later row has no such neighbours. So forecasts have a blend of their own, whose
//! shares and intervals come from predicting the latest rows by the earlier ones.

use super::{Answer, Blend, Learner};
use crate::error::Result;
use crate::features::{Column, Sample, Source};
use crate::numeric::{quantile, range, sorted};
use crate::rows::Row;
use crate::settings::Attribute;
use crate::training::Training;
use crate::validation::Folds;

/// To a forecast's spaces, this share of the rows are all equally recent. So are those of the last
/// four weeks, up to half of all.
const RECENT_SHARE: f64 = 0.05;
const RECENT_SPAN: f64 = 28.0 * 86_400_000.0;
/// With fewer dated rows, the latest are too few to validate on.
const FEWEST_ROWS: usize = 100;
const FEWEST_TIMES: usize = 5;
const YEARS: std::ops::Range<f64> = 1800.0..2200.0;

pub struct Forecast {
    pub attribute: usize,
    /// The latest training date.
    pub latest: f64,
    /// How far ahead validation has looked.
    pub horizon: f64,
    pub blend: Blend,
}

impl Forecast {
    /// `None` unless an attribute tells the time. Of several, it takes the finest, and of equally
    /// fine ones the latest.
    pub fn fit(training: Training, most: usize, seed: i64) -> Result<Option<Self>> {
        let times =
            (0..training.attributes().len()).filter_map(|it| Some((it, time_in(training, it)?)));
        let Some((attribute, (_, latest))) =
            times.max_by(|a, b| a.1.0.cmp(&b.1.0).then(a.1.1.total_cmp(&b.1.1)))
        else {
            return Ok(None);
        };
        let folds = Folds::for_forecasts(training, attribute, seed)?;
        let (blend, _) = Learner::new(training, seed, true).blend(&folds, most, None)?;
        let (first, last) =
            range(folds.validated.iter().map(|it| training.row(it.example).value(attribute)));
        Ok(Some(Self { attribute, latest, horizon: (last - first) / folds.count as f64, blend }))
    }

    /// Beyond the horizon, the error is taken to grow as that of a random walk.
    pub fn widen(&self, row: Row, answer: &mut Answer) {
        if self.horizon > 0.0 {
            answer.scale *=
                ((row.value(self.attribute) - self.latest) / self.horizon).max(1.0).sqrt();
        }
    }

    pub fn takes(&self, row: Row) -> bool {
        row.value(self.attribute) > self.latest
    }
}

/// For an attribute that tells most rows' time: roughly how many distinct values it has, and the
/// latest. Beside a date, that is a number that runs through calendar years along the rows.
fn time_in(training: Training, attribute: usize) -> Option<(u32, f64)> {
    let values =
        || training.all().map(|it| training.row(it).value(attribute)).filter(|it| !it.is_nan());
    let is_time = match training.attributes()[attribute] {
        Attribute::Numeric => values().all(|it| YEARS.contains(&it)) && values().is_sorted(),
        kind => kind == Attribute::Date,
    };
    let mut times = sorted(is_time.then(values)?);
    let known = times.len();
    times.dedup();
    (known >= FEWEST_ROWS.max(training.examples.len() / 2) && times.len() >= FEWEST_TIMES)
        .then(|| (times.len().ilog2(), times[times.len() - 1]))
}

/// Whether an attribute is one in which new rows are expected to be later.
pub fn tells_time(training: Training, attribute: usize) -> bool {
    training.attributes()[attribute] == Attribute::Date || time_in(training, attribute).is_some()
}

/// Whether a column is the time itself, rather than a part of the calendar.
fn is_time(training: Training, column: &Column) -> bool {
    column.is_number() && time_in(training, column.attribute).is_some()
}

/// A sample in which time stops at the start of the recent rows. A forecast then follows the level
/// of that whole period, and not the noise of its last days.
pub fn with_recent_as_one<'a>(sample: &Sample<'a>) -> Sample<'a> {
    let mut columns = sample.columns.clone();
    for (number, column) in columns.iter_mut().enumerate() {
        if is_time(sample.training, column)
            && let Source::Number { high, .. } = &mut column.source
        {
            let times = sorted(sample.values.col_as_slice(number).iter().copied());
            let is_date = sample.training.attributes()[column.attribute] == Attribute::Date;
            let latest_start = times[times.len() - 1] - if is_date { RECENT_SPAN } else { 0.0 };
            *high =
                quantile(&times, 1.0 - RECENT_SHARE).min(latest_start).max(quantile(&times, 0.5));
        }
    }
    sample.with_columns(columns)
}
