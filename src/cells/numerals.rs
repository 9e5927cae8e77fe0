//! Reads numbers as people write them: with either decimal mark, thousands marks, and a unit.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::Quantity;

const GAPS: [&str; 21] = [
    "na",
    "n/a",
    "nan",
    "nat",
    "<na>",
    "null",
    "none",
    "-",
    ".",
    "inf",
    "-inf",
    "+inf",
    "infinity",
    "-infinity",
    "#n/a",
    "#div/0!",
    "#value!",
    "#ref!",
    "#name?",
    "#num!",
    "#null!",
];

/// The codes of ISO 4217, past and present.
const CURRENCIES: &str = include_str!("currencies.txt");

/// A longer cell is no number, and is not copied.
const LONGEST_CELL: usize = 1 << 16;

const MOST_FORMATTED_DIGITS: usize = 401;

/// The most letters of a unit, and of the one that it is divided by.
const LONGEST_UNIT: usize = 12;
const LONGEST_DIVISOR: usize = 4;

static FORMATTED: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)^
        (?<sign>[-+(]?) \x20?
        (?: (?<symbol>[A-Z]{0,3}\p{Sc}) \x20? | (?<code>[A-Z]{3}) \x20 | \x20? )
        (?<inner>[-(]?)
        (?<digits>[.,]? [0-9] (?:[0-9.,] | ['\x20][0-9])*)
        (?<exponent>[eE][-+]?[0-9]+)? \x20?
        (?<suffix>[\p{Sc}%] | °? (?<unit>\pL+)[23]? (?:/(?<divisor>\pL+)[23]?)? | °)?
        (?<close>\))?$";
    Regex::new(pattern).expect("the pattern is valid")
});

/// Whether a cell is a gap among numbers and dates. Among labels, "none" or "-" may mean something.
pub fn is_gap(text: &str) -> bool {
    GAPS.iter().any(|gap| gap.eq_ignore_ascii_case(text))
}

pub fn read(text: &str) -> Option<Quantity> {
    let has_digit = text.contains(|it| matches!(it, '0'..='9' | '０'..='９'));
    if !has_digit || text.len() > LONGEST_CELL {
        return None;
    }
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    if unsigned.bytes().all(|it| matches!(it, b'0'..=b'9' | b'.' | b',')) {
        return Some(quantity(text.starts_with('-'), unsigned, "", String::new()));
    }
    if text.is_ascii() {
        return read_formatted(text);
    }
    // This makes plain digits of wide ones, and plain spaces of those that do not break.
    let plain = text.nfkc().map(|it| match it {
        '\u{2212}' => '-',
        '\u{2019}' => '\'',
        other => other,
    });
    read_formatted(&plain.collect::<String>())
}

fn read_formatted(text: &str) -> Option<Quantity> {
    let parts = FORMATTED.captures(text)?;
    let part = |name| parts.name(name).map_or("", |it| it.as_str());
    let negative = match (part("sign"), part("inner"), part("close")) {
        ("" | "+", "", "") => false,
        ("-", "", "") | ("", "-", "") | ("(", "", ")") | ("", "(", ")") => true,
        _ => return None,
    };
    let valid = CURRENCIES.contains(part("code"))
        && part("digits").len() <= MOST_FORMATTED_DIGITS
        && part("unit").chars().count() <= LONGEST_UNIT
        && part("divisor").chars().count() <= LONGEST_DIVISOR;
    let unit = [part("symbol"), part("code"), part("suffix")].concat();
    valid.then(|| quantity(negative, part("digits"), part("exponent"), unit))
}

fn quantity(negative: bool, digits: &str, exponent: &str, unit: String) -> Quantity {
    let sign = if negative { -1.0 } else { 1.0 };
    let values = ['.', ','].map(|decimal| Some(sign * magnitude(digits, exponent, decimal)?));
    Quantity { values, unit }
}

fn magnitude(digits: &str, exponent: &str, decimal: char) -> Option<f64> {
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    let valid = !fraction.contains(is_mark)
        && (!whole.contains(is_mark) || exponent.is_empty() && is_in_groups(whole));
    if !valid {
        return None;
    }
    if decimal == '.' && exponent.is_empty() && !whole.contains(is_mark) {
        return digits.parse().ok();
    }
    let mut plain = String::with_capacity(digits.len() + 1 + exponent.len());
    plain.extend(whole.split(is_mark).chain([".", fraction, exponent]));
    plain.parse().ok()
}

fn is_mark(character: char) -> bool {
    !character.is_ascii_digit()
}

/// In groups of three, or of two and then three as in India.
fn is_in_groups(whole: &str) -> bool {
    let Some((head, last)) = whole.rsplit_once(is_mark) else { return false };
    let in_groups_of = |size: usize| {
        let mut lengths = head.split(is_mark).map(str::len);
        lengths.next().is_some_and(|first| (1..=size).contains(&first))
            && lengths.all(|length| length == size)
    };
    let only_commas = || head.matches(is_mark).all(|mark| mark == ",");
    last.len() == 3
        && !head.starts_with('0')
        && (in_groups_of(3) || in_groups_of(2) && only_commas())
}
