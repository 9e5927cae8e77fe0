//! The ways to write a number or a date, and a cell as each of them reads it.

use super::{numerals, timestamps};

/// A convention for numbers or for dates. Each has one rival, which may read a cell otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// 1,234.5
    DecimalPoint,
    /// 1.234,5
    DecimalComma,
    /// 31/01/2024
    DayFirst,
    /// 01/31/2024
    MonthFirst,
}

impl Notation {
    pub(super) fn kind(self) -> Kind {
        match self {
            Self::DecimalPoint | Self::DecimalComma => Kind::Number,
            Self::DayFirst | Self::MonthFirst => Kind::Date,
        }
    }
}

/// What a cell is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A number as people write it: with either decimal mark, thousands marks, and a unit.
    Number,
    /// A date with an optional time, as milliseconds that are counted as if in UTC.
    Date,
}

impl Kind {
    /// The two rivals. The first is used where nothing tells them apart.
    pub(super) fn notations(self) -> [Notation; 2] {
        match self {
            Self::Number => [Notation::DecimalPoint, Notation::DecimalComma],
            Self::Date => [Notation::DayFirst, Notation::MonthFirst],
        }
    }

    /// Reads a cell in both notations, unless neither can.
    pub fn read(self, text: &str) -> Option<Quantity> {
        let quantity = match self {
            Self::Number => numerals::read(text),
            Self::Date => timestamps::read(text),
        };
        quantity.filter(|it| it.values != [None, None])
    }
}

/// A cell as a number or a date.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    /// In the order of [`Kind::notations`].
    pub(super) values: [Option<f64>; 2],
    /// A number's currency or unit, or a time's offset. Empty if there is none.
    pub unit: String,
}

impl Quantity {
    /// Its value, if this notation can read it.
    pub fn value(&self, notation: Notation) -> Option<f64> {
        self.values[usize::from(notation != notation.kind().notations()[0])]
    }

    pub(super) fn is_in(&self, unit: &str) -> bool {
        // Capitals first, since the micro sign and the Greek mu share only theirs.
        let fold = |letter: char| letter.to_uppercase().flat_map(char::to_lowercase);
        self.unit.chars().flat_map(fold).eq(unit.chars().flat_map(fold))
    }
}
