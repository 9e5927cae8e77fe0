//! Short integer codes for dense rows, whose distances prove that a row is too far away.
//!
//! Each attribute is mapped so that two codes never differ by more than the values do, apart from
//! a common factor and rounding:
//!
//! - A number is rounded onto a grid. Clamping it to the grid only brings it closer to others.
//! - A label raises one lane. Labels that share a lane look equal, which is also closer.
//! - A value missing in a row sits in the middle, which is nearer than the far end that it counts as.
//! - A value missing in the query has its lanes masked out.
//!
//! So `code distance <= unit * distance + rounding`, which [`Quantiser::reach`] applies. The grid
//! stays as it is when a range widens, and the bound allows for that.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::code::Code;
use super::products::Precision;
use crate::distance::Distance;
use crate::error::Result;
use crate::memory;
use crate::scaled::{Probe, ScaledRows};
use crate::settings::Attribute;

/// Room at each end of a range, as a share of it, for rows that are added later. Bytes have none
/// to spare.
const HEADROOM: f64 = 0.125;
/// Twice a word, and the difference of two, must fit an `i16`.
pub const LONGEST_SPAN: f64 = 16_000.0;
/// The squared spans of all lanes must add up within an `i32`.
pub const GREATEST_SUM: f64 = 2e9;
const MOST_LABEL_LANES: u32 = 16;
/// The errors of single lanes mostly cancel, so rounding seldom moves a Euclidean distance by more
/// steps than this.
const LIKELY_ROUNDING: f64 = 1.5;

#[derive(Clone, Copy, PartialEq)]
enum Coding {
    /// A run of numeric attributes, one in each lane.
    Numbers,
    TwoLabels,
    Labels,
}

struct Part {
    /// The attribute of the first lane.
    attribute: usize,
    lanes: Range<usize>,
    coding: Coding,
}

pub struct Quantiser {
    parts: Vec<Part>,
    /// For each lane, the middle and the width of its attribute's range when the quantiser was made.
    middles: Vec<f64>,
    widths: Vec<f64>,
    distance: Distance,
    level: Level,
    /// Code steps in a distance of 1, when the quantiser was made.
    unit: f64,
    /// The least and the greatest value of a lane.
    ends: (f64, f64),
    /// The most code steps in a distance of 1 along any attribute, now.
    stretch: f64,
    /// The most that wider ranges can have added to a code sum.
    excess: f64,
    /// How much more the codes stretch one attribute than another. It is capped, since only guesses
    /// use it.
    distortion: f64,
    /// How far `f64` rounding and underflow can move an exact distance, besides relative error.
    noise: f64,
}

impl Quantiser {
    pub fn new(scaled: &ScaledRows, precision: Precision) -> Result<Self> {
        let (mut parts, mut middles, mut widths) = (Vec::new(), Vec::new(), Vec::new());
        let (mut attributes, mut widest) = (0, 1e-150_f64);
        for (attribute, column) in scaled.scale.columns.iter().enumerate() {
            let (coding, lanes) = match column.attribute {
                _ if !scaled.scale.counts(column) => continue,
                Attribute::Numeric if column.varies() => (Coding::Numbers, 1),
                Attribute::Nominal(2) => (Coding::TwoLabels, 1),
                Attribute::Nominal(labels @ 3..) => (Coding::Labels, labels.min(MOST_LABEL_LANES)),
                _ => continue,
            };
            let lanes = middles.len()..middles.len() + lanes as usize;
            memory::grow(&mut middles, lanes.end, column.middle())?;
            memory::grow(&mut widths, lanes.end, column.width)?;
            join(&mut parts, Part { attribute, lanes, coding })?;
            (attributes, widest) = (attributes + 1, widest.max(column.high - column.low));
        }
        let count = f64::from(attributes.max(1));
        let (ends, headroom) = match precision {
            Precision::Bytes { bias } => ((-f64::from(bias), f64::from(bias - 1)), 0.0),
            Precision::Words => {
                let edge = (LONGEST_SPAN.min((GREATEST_SUM / count).sqrt()) / 2.0).floor();
                ((-edge, edge), HEADROOM)
            }
        };
        let unit = (ends.1 - ends.0) / (1.0 + 2.0 * headroom) / widest;
        let mut quantiser = Self {
            parts,
            middles,
            widths,
            distance: scaled.distance,
            level: scaled.level,
            unit,
            ends,
            stretch: unit,
            excess: 0.0,
            distortion: 1.0,
            noise: count * if scaled.scale.normalize { 1e-15 } else { 1e-150 },
        };
        quantiser.follow(scaled);
        Ok(quantiser)
    }

    /// The lanes of a code. Where nothing varies there is one, which stays 0.
    pub fn lanes(&self) -> usize {
        self.middles.len().max(1)
    }

    /// Takes note of ranges that have widened.
    pub fn follow(&mut self, scaled: &ScaledRows) {
        let (mut least, mut most, mut excess) = (f64::INFINITY, 1.0_f64, 0.0);
        for part in &self.parts {
            if part.coding != Coding::Numbers {
                // The height of a label is rounded down.
                least = least.min((1.0 - 1.5 / self.unit).max(0.5));
                continue;
            }
            let columns = &scaled.scale.columns[part.attribute..];
            for (column, width) in columns.iter().zip(&self.widths[part.lanes.clone()]) {
                let growth = column.width / width;
                (least, most) = (least.min(growth), most.max(growth));
                excess += 1.0 - 1.0 / self.distance.to_sum(growth);
            }
        }
        self.stretch = self.unit * most;
        self.excess = excess * self.distance.to_sum(self.ends.1 - self.ends.0) * (1.0 + 1e-8);
        self.distortion = (most / least).clamp(1.0, 1.2);
    }

    /// Writes the code of a dense row, and returns its [`Code::error`].
    pub fn encode(&self, row: &[f64], code: &mut [i16]) -> f64 {
        dispatch!(self.level, simd => encode(simd, self, row, code))
    }

    pub fn encode_query(&self, probe: &Probe) -> Result<Code> {
        let values = probe.row.values;
        let mut code = Code::new(self.lanes(), |code| self.encode(values, code))?;
        for part in self.parts.iter().filter(|_| probe.has_gaps) {
            let each = if part.coding == Coding::Numbers { 1 } else { part.lanes.len() };
            for (lane, value) in part.lanes.clone().step_by(each).zip(&values[part.attribute..]) {
                if value.is_nan() {
                    code.mask_out(lane..lane + each);
                }
            }
        }
        Ok(code)
    }

    /// How far a code with this [`Code::error`] lies from the point that it stands for.
    pub fn rounding(&self, error: f64) -> f64 {
        match self.distance {
            Distance::Euclidean => error.sqrt(),
            Distance::Manhattan => (error * self.lanes() as f64).sqrt(),
        }
    }

    /// No row whose exact sum is at most `sum` has a greater code sum than this. `least` is the
    /// part of every sum that the codes don't see, and `rounding` that of the query and the rows.
    #[inline]
    pub fn reach(&self, sum: f64, least: f64, rounding: f64) -> i32 {
        if sum.is_infinite() {
            return i32::MAX;
        }
        let seen = self.distance.of_sum((sum * (1.0 + 1e-8) - least).max(0.0)) + self.noise;
        self.code_sum(self.at_most(seen * self.unit, seen * self.stretch) + rounding)
    }

    /// A guess at [`Self::reach`] from a row's code sum alone. It can be too small, so the caller
    /// must check it afterwards.
    #[inline]
    pub fn likely_reach(&self, code_sum: i32, rounding: f64) -> i32 {
        let euclidean = self.distance == Distance::Euclidean;
        let moved = if euclidean { rounding.min(LIKELY_ROUNDING) } else { rounding };
        let farthest = self.distance.of_sum(code_sum.into()) + moved;
        self.code_sum(farthest * self.distortion + rounding + 0.01)
    }

    /// The lesser of two bounds on a code distance. The second is tighter when only a few of many
    /// ranges have widened.
    #[inline]
    fn at_most(&self, unstretched: f64, stretched: f64) -> f64 {
        if self.excess == 0.0 {
            return stretched;
        }
        stretched.min(self.distance.of_sum(self.distance.to_sum(unstretched) + self.excess))
    }

    #[inline]
    fn code_sum(&self, code_distance: f64) -> i32 {
        (self.distance.to_sum(code_distance) + 1.0) as i32
    }
}

/// Appends a part, or lengthens the last one where it continues a run of numbers.
fn join(parts: &mut Vec<Part>, next: Part) -> Result<()> {
    match parts.last_mut() {
        Some(last)
            if [last.coding, next.coding] == [Coding::Numbers; 2]
                && last.attribute + last.lanes.len() == next.attribute =>
        {
            last.lanes.end = next.lanes.end;
            Ok(())
        }
        _ => memory::push(parts, next),
    }
}

/// Adding this rounds a small number, and leaves the integer in the low bits. Unlike a cast, that
/// compiles to vector instructions.
const ROUNDER: f64 = (3_u64 << 51) as f64;
/// Squared errors are counted in whole parts of a step, since a sum of integers may be reordered.
const ERROR_PARTS: f64 = 4096.0;

#[simd]
fn encode<S: Simd>(_simd: S, quantiser: &Quantiser, row: &[f64], code: &mut [i16]) -> f64 {
    let Quantiser { unit, ends: (low, high), .. } = *quantiser;
    let (centre, mut error) = (low.midpoint(high), 0_u64);
    let mut round = |from_middle: f64| {
        let steps = if from_middle.is_nan() { centre } else { centre + from_middle * unit };
        let steps = steps.clamp(low, high);
        let shifted = steps + ROUNDER;
        let miss = steps - (shifted - ROUNDER);
        error += (miss * miss * ERROR_PARTS + ROUNDER).to_bits() - ROUNDER.to_bits() + 1;
        shifted.to_bits() as i16
    };
    for Part { attribute, lanes, coding } in &quantiser.parts {
        let (code, value) = (&mut code[lanes.clone()], row[*attribute]);
        match coding {
            Coding::Numbers => {
                let ranges =
                    quantiser.middles[lanes.clone()].iter().zip(&quantiser.widths[lanes.clone()]);
                for ((lane, value), (middle, width)) in
                    code.iter_mut().zip(&row[*attribute..]).zip(ranges)
                {
                    *lane = round((value - middle) / width);
                }
            }
            Coding::TwoLabels => code[0] = round(value - 0.5),
            Coding::Labels => {
                let height = (unit / quantiser.distance.of_sum(2.0)) as i16;
                let floor = (high as i16 - height).min(0);
                code.fill(floor);
                if !value.is_nan() {
                    code[value as usize % code.len()] += height;
                }
            }
        }
    }
    error as f64 / ERROR_PARTS
}
