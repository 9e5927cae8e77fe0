//! What the cells of a column say about being numbers, or dates, and about their notation.

use std::fmt::Arguments;

use super::{Kind, Notation, Quantity};

/// A message quotes no more of a cell than this many characters.
const LONGEST_QUOTE: usize = 1000;

/// The first cell of some sort, with its place, as a message quotes it.
#[derive(Clone, Default)]
struct Witness(Option<String>);

impl Witness {
    fn see(&mut self, text: &str, place: Arguments) {
        self.0.get_or_insert_with(|| format!("'{text:.LONGEST_QUOTE$}' ({place})"));
    }

    fn along_with(&self, other: &Self) -> Option<String> {
        Some(format!("both {} and {}", self.0.as_ref()?, other.0.as_ref()?))
    }
}

#[derive(Clone)]
pub struct Evidence {
    pub kind: Kind,
    /// The number of cells that some notation can read.
    pub count: usize,
    /// For each notation, how many cells only it can read.
    votes: [usize; 2],
    voters: [Witness; 2],
    first_unit: String,
    first: Witness,
    in_other_unit: Witness,
    unreadable: Witness,
    ambiguous: Witness,
}

impl Evidence {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            count: 0,
            votes: [0; 2],
            voters: Default::default(),
            first_unit: String::new(),
            first: Witness::default(),
            in_other_unit: Witness::default(),
            unreadable: Witness::default(),
            ambiguous: Witness::default(),
        }
    }

    pub fn see(&mut self, cell: Option<&Quantity>, text: &str, place: Arguments) {
        let Some(cell) = cell else { return self.unreadable.see(text, place) };
        if self.count == 0 {
            self.first_unit.clone_from(&cell.unit);
            self.first.see(text, place);
        } else if self.kind == Kind::Number && !cell.is_in(&self.first_unit) {
            self.in_other_unit.see(text, place);
        }
        self.count += 1;
        match cell.values {
            [Some(one), Some(other)] if one == other => {}
            [Some(_), Some(_)] => self.ambiguous.see(text, place),
            [leading, _] => {
                let only = usize::from(leading.is_none());
                self.votes[only] += 1;
                self.voters[only].see(text, place);
            }
        }
    }

    /// The unit that all numbers have, or else nothing.
    pub fn unit(&self) -> &str {
        if self.in_other_unit.0.is_some() { "" } else { &self.first_unit }
    }

    /// The cells that keep one notation and one unit from reading the whole column.
    pub fn flaw(&self) -> Option<String> {
        let unreadable = self.unreadable.0.clone();
        unreadable
            .or_else(|| self.first.along_with(&self.in_other_unit))
            .or_else(|| self.voters[0].along_with(&self.voters[1]))
    }

    /// Whether the column has cells, and one notation and unit read them all.
    pub fn is_conclusive(&self) -> bool {
        self.count > 0 && self.flaw().is_none()
    }

    /// The notation that the cells themselves show.
    pub fn shown(&self) -> Option<Notation> {
        let [leading, rival] = self.votes;
        (leading + rival > 0).then(|| self.kind.notations()[usize::from(rival > leading)])
    }

    /// A cell that the two notations read differently.
    pub fn ambiguous(&self) -> Option<&str> {
        self.ambiguous.0.as_deref()
    }
}
