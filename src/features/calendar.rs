//! A date's place in the day, the week, the month and the year.
//!
//! A cycle is given as a point on a circle, so that 23:59 lies next to 0:00.

use std::f64::consts::TAU;

use chrono::{DateTime, Datelike};

const DAY: f64 = 86_400_000.0;
/// The weekday of the first day of 1970.
const THURSDAY: i64 = 3;
const YEAR: f64 = 365.2425 * DAY;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CalendarPart {
    /// The cosine of the time, with this period in milliseconds, and delayed by a share of it.
    Cycle {
        period: f64,
        delay: f64,
    },
    /// 1 on this day of the week, counted from Monday as 0.
    Weekday(u32),
    DayOfMonth,
}

impl CalendarPart {
    /// The parts whose cycles repeat within some ascending dates. In a shorter time, a part would
    /// only be the date again.
    pub fn within(dates: &[f64]) -> Vec<Self> {
        let span = dates.last().zip(dates.first()).map_or(0.0, |(last, first)| last - first);
        let circle = |period| [0.0, 0.25].map(|delay| Self::Cycle { period, delay });
        let mut parts = Vec::new();
        if span > 1.5 * DAY && dates.iter().any(|date| (date - dates[0]) % DAY != 0.0) {
            parts.extend(circle(DAY));
        }
        if span > 10.0 * DAY {
            parts.extend((0..7).map(Self::Weekday));
        }
        if span > 100.0 * DAY {
            parts.push(Self::DayOfMonth);
        }
        if span > 0.9 * YEAR {
            parts.extend(circle(YEAR));
        }
        parts.retain(|part| dates.iter().any(|&date| part.of(date) != part.of(dates[0])));
        parts
    }

    /// Takes milliseconds since 1970 by the wall clock.
    pub fn of(self, date: f64) -> f64 {
        let day = || DateTime::from_timestamp_millis(date as i64).unwrap_or_default();
        match self {
            // Rounded, so that equal values on the circle's two sides are equal on every platform.
            Self::Cycle { period, delay } => {
                ((TAU * (date.rem_euclid(period) / period - delay)).cos() * 1e6).round() / 1e6
            }
            Self::Weekday(number) => {
                (((date / DAY).floor() as i64).saturating_add(THURSDAY).rem_euclid(7)
                    == i64::from(number))
                .into()
            }
            Self::DayOfMonth => day().day().into(),
        }
    }
}
