//! What one column held in training, and how its cells become values.

use std::borrow::Cow;

use super::{Labels, Series};
use crate::cells::{ColumnType, Kind, Notation, Settled, Survey, is_gap};
use crate::error::{Error, Result};
use crate::memory;
use crate::rows::Text;
use crate::settings::Attribute;

/// How one column is read.
pub enum Field {
    /// Numbers or dates.
    Quantities {
        /// Which of the two.
        kind: Kind,
        /// Known only where training had strings that show it.
        notation: Option<Notation>,
        /// The currency or unit that those had, or else nothing.
        unit: String,
    },
    /// One of some labels.
    Nominal {
        /// Those seen so far.
        labels: Labels,
        /// The cells that stand for a missing one, such as NA.
        gaps: Vec<String>,
    },
    /// Free text.
    Text,
    /// It counts the rows, and is not read.
    Counter,
}

/// What becomes of a label that training lacked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unseen {
    /// A missing value, as predictions need it.
    Gap,
    /// The number after the last label's, which makes the row unusual.
    Marked,
}

impl Field {
    pub(super) const NUMBERS: Self = Self::plain(Kind::Number);

    const fn plain(kind: Kind) -> Self {
        Self::Quantities { kind, notation: None, unit: String::new() }
    }

    pub(super) fn of(series: &Series) -> Result<Self> {
        Ok(match series {
            Series::Numbers(_) | Series::Integers(_) => Self::NUMBERS,
            Series::Dates(_) => Self::plain(Kind::Date),
            Series::Categories(_) => Self::Nominal { labels: Labels::default(), gaps: Vec::new() },
            Series::Strings(cells) => Self::of_strings(cells)?,
        })
    }

    fn of_strings(cells: &[Option<String>]) -> Result<Self> {
        let mut survey = surveyed(cells)?;
        let column = &survey.columns()[0];
        let kind = match column.column_type() {
            ColumnType::Numbers => Kind::Number,
            ColumnType::Dates => Kind::Date,
            ColumnType::Text => return Ok(Self::Text),
            ColumnType::Labels => {
                let gaps = column.missing_labels().chain([""]).map(String::from).collect();
                return Ok(Self::Nominal { labels: Labels::default(), gaps });
            }
        };
        // As labels, all values of a column with a slip would be equally far apart.
        if let Some(cells) = column.flaw() {
            return Err(Error::Invalid(format!(
                "it looks like {}, but holds {cells}. Correct that, or convert the column to \
                 categories",
                plural(kind)
            )));
        }
        let unit = if kind == Kind::Number { column.unit().into() } else { String::new() };
        Ok(Self::Quantities { kind, notation: known(survey.settle(0, kind, None, None)?)?, unit })
    }

    pub(super) fn attribute(&self) -> Attribute {
        match self {
            Self::Quantities { kind: Kind::Number, .. } => Attribute::Numeric,
            Self::Quantities { kind: Kind::Date, .. } => Attribute::Date,
            Self::Nominal { labels, .. } => Attribute::Nominal(labels.count()),
            Self::Text => Attribute::Text,
            Self::Counter => Attribute::Ignored,
        }
    }

    pub(super) fn takes_numbers(&self) -> bool {
        matches!(self.attribute(), Attribute::Numeric | Attribute::Ignored)
    }

    pub(super) fn learn(&mut self, series: &Series) -> Result<()> {
        let Self::Nominal { labels, gaps } = self else { return Ok(()) };
        let cells = as_labels(series, labels)?;
        cells.iter().flatten().filter(|it| !gaps.contains(it)).try_for_each(|it| labels.add(it))
    }

    /// A text's value is its number among `texts`, to which it is added.
    pub(super) fn read<'a>(
        &self,
        series: &'a Series,
        unseen: Unseen,
        texts: &mut Vec<Text>,
    ) -> Result<Cow<'a, [f64]>> {
        use Series::{Categories, Dates, Integers, Numbers, Strings};
        let values = match (self, series) {
            (Self::Quantities { kind: Kind::Number, .. }, Numbers(values) | Integers(values))
            | (Self::Quantities { kind: Kind::Date, .. }, Dates(values)) => {
                return Ok(values.into());
            }
            (Self::Quantities { kind, notation, unit }, Strings(cells) | Categories(cells)) => {
                quantities(cells, *kind, *notation, unit)?
            }
            (Self::Nominal { labels, gaps }, _) => {
                let number = |label: &String| {
                    let is_marked = || unseen == Unseen::Marked && !gaps.contains(label);
                    labels.number_of(label).or_else(|| is_marked().then(|| labels.count()))
                };
                let cells = as_labels(series, labels)?;
                let numbers = cells.iter().map(|cell| cell.as_ref().and_then(number));
                memory::collect(numbers.map(|it| it.map_or(f64::NAN, f64::from)))?
            }
            (Self::Text, Strings(cells) | Categories(cells)) => {
                texts.try_reserve(cells.len())?;
                memory::collect(cells.iter().map(|cell| match cell {
                    Some(text) if !text.is_empty() => {
                        texts.push(text.clone().into());
                        texts.len() as f64
                    }
                    _ => f64::NAN,
                }))?
            }
            (Self::Counter, _) => Vec::new(),
            // A column of nothing but gaps has whatever type its library gives it.
            (_, Numbers(values) | Integers(values) | Dates(values)) if are_gaps(values) => {
                Vec::new()
            }
            (Self::Quantities { kind, .. }, _) => return Err(changed_from(plural(*kind))),
            (Self::Text, _) => return Err(changed_from("text")),
        };
        Ok(values.into())
    }
}

/// A column of codes is often read as numbers, once the rows with letters are gone.
fn as_labels<'a>(series: &'a Series, labels: &Labels) -> Result<Cow<'a, [Option<String>]>> {
    let may_be_codes = || labels.count() == 0 || labels.include_a_number();
    match series {
        Series::Categories(cells) | Series::Strings(cells) => Ok(cells.into()),
        Series::Dates(values) if are_gaps(values) => Ok(Vec::new().into()),
        Series::Numbers(values) | Series::Integers(values)
            if are_gaps(values) || may_be_codes() =>
        {
            let label = |value: &f64| (!value.is_nan()).then(|| value.to_string());
            Ok(memory::collect(values.iter().map(label))?.into())
        }
        _ => Err(changed_from("labels")),
    }
}

fn quantities(
    cells: &[Option<String>],
    kind: Kind,
    notation: Option<Notation>,
    unit: &str,
) -> Result<Vec<f64>> {
    let (mut survey, mut values) = (surveyed(cells)?, memory::filled(f64::NAN, cells.len())?);
    known(survey.settle(0, kind, notation, Some(unit))?)?;
    for (row, text) in filled(cells).filter(|it| !is_gap(it.1)) {
        let misfit = || format!("'{text}' (row: {row}) does not fit its {}", plural(kind));
        values[row] = survey.value(0, text).ok_or_else(|| Error::Invalid(misfit()))?;
    }
    Ok(values)
}

fn filled(cells: &[Option<String>]) -> impl Iterator<Item = (usize, &str)> {
    let present = cells.iter().enumerate().filter_map(|(row, it)| Some((row, it.as_ref()?.trim())));
    present.filter(|it| !it.1.is_empty())
}

fn surveyed(cells: &[Option<String>]) -> Result<Survey> {
    let mut survey = Survey::new(1, ',', Vec::new())?;
    filled(cells).try_for_each(|(row, text)| survey.see(0, text, format_args!("row: {row}")))?;
    Ok(survey)
}

fn known(settled: Settled) -> Result<Option<Notation>> {
    match settled {
        Settled::Known(notation) => Ok(Some(notation)),
        Settled::Irrelevant => Ok(None),
        Settled::Ambiguous(cell) => Err(Error::Invalid(format!(
            "{cell} can be read in two ways. Convert the column to numbers or dates"
        ))),
    }
}

fn are_gaps(values: &[f64]) -> bool {
    values.iter().all(|value| value.is_nan())
}

fn plural(kind: Kind) -> &'static str {
    match kind {
        Kind::Number => "numbers",
        Kind::Date => "dates",
    }
}

fn changed_from(content: &str) -> Error {
    Error::Invalid(format!("it held {content} in training, and now has another type"))
}
