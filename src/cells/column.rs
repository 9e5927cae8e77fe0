//! Works out from all of a column's cells what it holds.

use std::collections::HashSet;
use std::fmt::Arguments;
use std::hash::BuildHasher;

use super::evidence::Evidence;
use super::{Kind, is_gap};
use crate::error::Result;
use crate::memory;

/// So few different cells are labels, whatever they look like.
const FEW_LABELS: usize = 20;

/// So many different cells are no list of labels, however often they repeat.
const MANY_LABELS: usize = 1000;

/// With this many different codes, in this share of the cells, they are no slips of the pen.
const FEWEST_CODES: usize = 3;
const LEAST_SHARE_OF_CODES: f64 = 0.02;

const WORDS_IN_A_SENTENCE: f64 = 3.5;

/// What R and pandas write in place of a label. A spreadsheet's errors start with `#`.
const MISSING_LABELS: [&str; 4] = ["NA", "<NA>", "NaN", "nan"];

/// What a column may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    /// Numbers in one notation and unit.
    Numbers,
    /// Dates in one notation.
    Dates,
    /// Labels or codes.
    Labels,
    /// Sentences.
    Text,
}

/// Counts different cells by their hashes, and stops once the count has told what it can.
#[derive(Clone, Default)]
struct Distinct(HashSet<u64>);

impl Distinct {
    fn see(&mut self, text: &str, enough: usize) -> Result<()> {
        if self.count() < enough {
            self.0.try_reserve(1)?;
            self.0.insert(self.0.hasher().hash_one(text));
        }
        Ok(())
    }

    fn count(&self) -> usize {
        self.0.len()
    }
}

/// What is known of one column.
#[derive(Clone)]
pub struct Column {
    numbers: Evidence,
    dates: Evidence,
    filled: usize,
    distinct: Distinct,
    codes: usize,
    distinct_codes: Distinct,
    words: f64,
    has_times: bool,
    has_abbreviations: bool,
    /// The spellings of gaps that may also stand for a missing label.
    placeholders: Vec<String>,
}

impl Column {
    pub(super) fn new() -> Self {
        Self {
            numbers: Evidence::new(Kind::Number),
            dates: Evidence::new(Kind::Date),
            filled: 0,
            distinct: Distinct::default(),
            codes: 0,
            distinct_codes: Distinct::default(),
            words: 0.0,
            has_times: false,
            has_abbreviations: false,
            placeholders: Vec::new(),
        }
    }

    pub(super) fn see(&mut self, text: &str, place: Arguments) -> Result<()> {
        if is_gap(text) {
            return self.see_gap(text);
        }
        self.filled += 1;
        // No date is a number, so the likelier kind goes first and saves the other try.
        let (mut number, mut date) = (None, None);
        if self.dates.count > 0 {
            date = Kind::Date.read(text);
        }
        if date.is_none() {
            number = Kind::Number.read(text);
        }
        if number.is_none() && self.dates.count == 0 {
            date = Kind::Date.read(text);
        }
        self.numbers.see(number.as_ref(), text, place);
        self.dates.see(date.as_ref(), text, place);
        self.has_times |= date.is_some() && text.contains(':');
        if date.is_none() && number.as_ref().is_none_or(|it| !it.unit.is_empty()) {
            self.see_words(text, number.is_some())?;
        }
        let all_numbers = self.numbers.count == self.filled;
        self.distinct.see(text, if all_numbers { FEW_LABELS + 1 } else { MANY_LABELS })
    }

    fn see_gap(&mut self, text: &str) -> Result<()> {
        let is_placeholder = text.starts_with('#') || MISSING_LABELS.contains(&text);
        if is_placeholder && !self.placeholders.iter().any(|known| known == text) {
            memory::push(&mut self.placeholders, text.into())?;
        }
        Ok(())
    }

    fn see_words(&mut self, text: &str, is_number: bool) -> Result<()> {
        self.words += 1.0 + text.chars().map(word_breaks).sum::<f64>();
        self.has_abbreviations |= is_abbreviation(text);
        // 12B is a code, but 12 kg is a number.
        if text.contains(char::is_alphabetic) && !(is_number && text.contains(' ')) {
            self.codes += 1;
            self.distinct_codes.see(text, FEWEST_CODES)?;
        }
        Ok(())
    }

    pub(super) fn evidence(&self, kind: Kind) -> &Evidence {
        match kind {
            Kind::Number => &self.numbers,
            Kind::Date => &self.dates,
        }
    }

    /// The type that the column was meant to have, even if it has a [`flaw`](Self::flaw).
    pub fn column_type(&self) -> ColumnType {
        let is_meant = |kind: &Evidence| {
            kind.is_conclusive() || 2 * kind.count > self.filled && !self.holds_codes()
        };
        let most_labels = (self.filled / 2).clamp(FEW_LABELS, MANY_LABELS - 1);
        let has_sentences = self.words >= WORDS_IN_A_SENTENCE * self.filled as f64;
        if is_meant(&self.numbers) {
            ColumnType::Numbers
        } else if is_meant(&self.dates) {
            ColumnType::Dates
        } else if has_sentences && self.distinct.count() > most_labels {
            ColumnType::Text
        } else {
            ColumnType::Labels
        }
    }

    fn holds_codes(&self) -> bool {
        let few_and_repeated = self.distinct.count() <= FEW_LABELS.min(self.filled / 2);
        self.codes as f64 >= (LEAST_SHARE_OF_CODES * self.filled as f64).max(2.0)
            && (self.distinct_codes.count() >= FEWEST_CODES || few_and_repeated)
    }

    /// Quotes the cells that spoil a column of numbers or dates.
    pub fn flaw(&self) -> Option<String> {
        match self.column_type() {
            ColumnType::Numbers => self.numbers.flaw(),
            ColumnType::Dates => self.dates.flaw(),
            ColumnType::Labels | ColumnType::Text => None,
        }
    }

    /// How many cells are no gaps, however those are written.
    pub fn filled(&self) -> usize {
        self.filled
    }

    /// How many cells are neither gaps nor numbers.
    pub fn non_numbers(&self) -> usize {
        self.filled - self.numbers.count
    }

    /// The currency or unit that all numbers have, or else nothing.
    pub fn unit(&self) -> &str {
        self.numbers.unit()
    }

    /// Whether some date has a time of day.
    pub fn has_times(&self) -> bool {
        self.has_times
    }

    /// The cells that are gaps even among labels.
    pub fn missing_labels(&self) -> impl Iterator<Item = &str> {
        // Among abbreviations, NA may be Namibia or North America.
        let is_missing = |text: &&str| text.starts_with('#') || !self.has_abbreviations;
        self.placeholders.iter().map(String::as_str).filter(is_missing)
    }
}

/// How much of a break between words a character is.
fn word_breaks(character: char) -> f64 {
    match character {
        ' ' => 1.0,
        // Thai to Khmer, and Chinese and Japanese, put no spaces between words.
        '\u{0E00}'..'\u{1800}' | '\u{3040}'..'\u{A000}' => 0.3,
        _ => 0.0,
    }
}

fn is_abbreviation(text: &str) -> bool {
    let is_answer = text == "TRUE" || text == "NO" || text.starts_with("YES");
    (2..=4).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_uppercase()) && !is_answer
}
