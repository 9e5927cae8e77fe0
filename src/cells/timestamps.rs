//! Reads dates and times as milliseconds, counted as if in UTC. A parser that takes a format would
//! need one try for each form that a cell does not have.

use std::sync::LazyLock;

use chrono::{Month, NaiveDate, NaiveTime};
use regex::{Captures, Regex};

use super::Quantity;

/// A year of two digits lies from here on, so 85 is 1985 and 24 is 2024.
const FIRST_SHORT_YEAR: i32 = 1950;

static TIMESTAMP: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?xi-u)^
        (?:[a-z]{3,9},\x20)?
        (?<first>\d{1,4} | [a-z]{3,9}) (?<mark>[-/.\x20])
        (?<second>\d{1,2} | [a-z]{3,9}) ,? (?<second_mark>[-/.\x20])
        (?<third>\d{1,4})
        (?: (?:T | ,?\x20+) (?<hour>\d{1,2}) : (?<minute>[0-5]\d)
            (?: : (?<seconds>[0-5]\d) (?:[.,] (?<fraction>\d{1,9}))? )?
            (?u-i:[\t\p{Zs}])? (?<half>[AP]M)? \x20?
            (?<offset>Z | UTC | GMT | (?<hours>[-+][01]\d) :? (?<minutes>[0-5]\d)?)?
        )?$";
    Regex::new(pattern).expect("the pattern is valid")
});

pub fn read(text: &str) -> Option<Quantity> {
    if !text.contains(|it: char| it.is_ascii_digit()) {
        return None;
    }
    let parts = TIMESTAMP.captures(text).filter(|it| it["mark"] == it["second_mark"])?;
    let (first, second, third) = (&parts["first"], &parts["second"], &parts["third"]);
    let days = match &parts["mark"] {
        _ if !is_number(first) => [day(third, first, second); 2],
        _ if first.len() == 4 => [day(first, second, third); 2],
        _ if !is_number(second) => [day(third, second, first); 2],
        // 1.2.10 is a version.
        "." if text.len() < "01.02.10".len() => return None,
        "." => [day(third, second, first); 2],
        " " => return None,
        _ => [day(third, second, first), day(third, first, second)],
    };
    let time = time(&parts)?;
    Some(Quantity {
        values: days.map(|day| Some((day? + time) as f64)),
        unit: parts.name("offset").map_or("", |it| it.as_str()).into(),
    })
}

fn is_number(part: &str) -> bool {
    part.starts_with(|it: char| it.is_ascii_digit())
}

/// The start of a day, if the calendar has it.
fn day(year: &str, month: &str, day: &str) -> Option<i64> {
    let written: i32 = year.parse().ok()?;
    let year = match year.len() {
        2 => FIRST_SHORT_YEAR + (written - FIRST_SHORT_YEAR).rem_euclid(100),
        4 => written,
        _ => return None,
    };
    let day = day.parse().ok().filter(|_| day.len() <= 2)?;
    let date = NaiveDate::from_ymd_opt(year, month_number(month)?, day)?;
    Some(date.and_time(NaiveTime::MIN).and_utc().timestamp_millis())
}

fn month_number(month: &str) -> Option<u32> {
    if is_number(month) {
        return month.parse().ok();
    }
    let name = if month.eq_ignore_ascii_case("sept") { "sep" } else { month };
    Some(name.parse::<Month>().ok()?.number_from_month())
}

/// The time since midnight less any offset, if a clock shows it.
fn time(parts: &Captures) -> Option<i64> {
    let part = |name| parts.name(name).map_or("", |it| it.as_str());
    let number = |name| part(name).parse::<i64>().unwrap_or(0);
    let hour = match (number("hour"), part("half")) {
        (hour @ ..=23, "") => hour,
        (hour @ ..=12, half) => hour % 12 + if half.eq_ignore_ascii_case("pm") { 12 } else { 0 },
        _ => return None,
    };
    let sign = if part("hours").starts_with('-') { -1 } else { 1 };
    let offset = 60 * number("hours") + sign * number("minutes");
    let minutes = 60 * hour + number("minute") - offset;
    let milliseconds = number("fraction") * 1000 / 10_i64.pow(part("fraction").len() as u32);
    Some(1000 * (60 * minutes + number("seconds")) + milliseconds)
}
