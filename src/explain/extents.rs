//! The first sign of an unusual row: a number beyond all that were seen, an unseen label, or a
//! gap in an attribute that had none.

use std::collections::BTreeMap;

use super::novelty::Sign;
use crate::error::Result;
use crate::memory;
use crate::rows::Row;
use crate::settings::Attribute;
use crate::training::Training;

/// If a greater share of rows has a unique label, as with an ID, a new label is not unusual.
const MOST_SINGLE: f64 = 0.01;
/// An unseen label or gap is as unusual as a number this many ranges outside the data.
const UNSEEN: f64 = 1.0;

enum Extent {
    Ignored,
    /// The two least and the two greatest values, so that a row can be left out.
    Numbers {
        low: [f64; 2],
        high: [f64; 2],
    },
    Labels(BTreeMap<u32, usize>),
}

pub struct Extents {
    extents: Vec<Extent>,
    /// Each attribute's number of gaps. `None` where a gap is to be expected anyway.
    gaps: Vec<Option<usize>>,
}

impl Extents {
    pub fn of(training: Training) -> Result<Self> {
        let rows = training.examples.len();
        let mut extents = memory::collect(training.attributes().iter().map(Extent::new))?;
        let mut stored = memory::filled(0, extents.len())?;
        let mut gaps = memory::filled(0, extents.len())?;
        for (attribute, value) in training.all().flat_map(|example| training.row(example).entries())
        {
            extents[attribute].include(value);
            stored[attribute] += 1;
            gaps[attribute] += usize::from(value.is_nan());
        }
        for (extent, stored) in extents.iter_mut().zip(stored) {
            // An extent keeps only the two most extreme values, so two of a sparse attribute's
            // zeros are enough.
            (0..(rows - stored).min(2)).for_each(|_| extent.include(0.0));
            if let Extent::Labels(counts) = extent
                && counts.values().filter(|&&count| count == 1).count() as f64
                    > (MOST_SINGLE * rows as f64).max(1.0)
            {
                *extent = Extent::Ignored;
            }
        }
        let counted =
            |(extent, gaps): (&Extent, usize)| (!matches!(extent, Extent::Ignored)).then_some(gaps);
        Ok(Self { gaps: memory::collect(extents.iter().zip(gaps).map(counted))?, extents })
    }

    /// With `own`, the row is a training row, and is left out.
    pub fn sign(&self, row: Row, own: bool) -> Sign {
        let excess = |(attribute, value): (usize, f64)| match self.gaps[attribute] {
            Some(gaps) if value.is_nan() => {
                (attribute, if gaps <= own.into() { UNSEEN } else { 0.0 })
            }
            _ => (attribute, self.extents[attribute].excess(value, own)),
        };
        let parts: Vec<_> = row.entries().map(excess).filter(|it| it.1 > 0.0).collect();
        Sign { strength: parts.iter().map(|part| part.1).sum(), parts }
    }
}

impl Extent {
    fn new(kind: &Attribute) -> Self {
        match kind {
            Attribute::Numeric | Attribute::Date => {
                Self::Numbers { low: [f64::INFINITY; 2], high: [f64::NEG_INFINITY; 2] }
            }
            Attribute::Nominal(_) => Self::Labels(BTreeMap::new()),
            Attribute::Text | Attribute::Ignored => Self::Ignored,
        }
    }

    fn include(&mut self, value: f64) {
        match self {
            _ if value.is_nan() => {}
            Self::Numbers { low, high } => {
                *low = [low[0].min(value), low[1].min(low[0].max(value))];
                *high = [high[0].max(value), high[1].max(high[0].min(value))];
            }
            Self::Labels(counts) => *counts.entry(value as u32).or_default() += 1,
            Self::Ignored => {}
        }
    }

    fn excess(&self, value: f64, own: bool) -> f64 {
        match self {
            Self::Numbers { low, high } => {
                let [low, high] =
                    [low, high].map(|ends| ends[usize::from(own && value == ends[0])]);
                match (value - high).max(low - value) {
                    // The attribute was never seen at all, or the value lies within.
                    beyond if low > high || beyond <= 0.0 => 0.0,
                    _ if low == high => UNSEEN,
                    beyond => (beyond / (high - low)).min(1e6),
                }
            }
            Self::Labels(counts)
                if counts.get(&(value as u32)).copied().unwrap_or(0) <= own.into() =>
            {
                UNSEEN
            }
            _ => 0.0,
        }
    }
}
