//! Short integer codes for dense rows, whose distances prove that a row is too far away.
//!
//! Each attribute is mapped so that two codes never differ by more than the values do, apart from
//! a common factor and rounding:
//!
//! - A number is rounded onto a grid. Clamping it to the grid only brings it closer to others.
//! - A label sets one lane. Labels that share a lane look equal, which is also closer.
//! - A value missing in a row sits in the middle, which is nearer than the far end that it counts as.
//! - A value missing in the query has its lanes masked out.
//!
//! So `code distance <= stretch * distance + rounding`, which [`Sketch::reach`] applies. The grid
//! stays as it is when a range widens: only `stretch` grows.

use super::partition::Codes;
use crate::scaled::{Probe, ScaledRows};
use crate::{Attribute, Distance, Result, Rows, memory};

/// Room at each end of a range, as a share of it, for rows that are added later.
const HEADROOM: f64 = 0.125;
/// Twice a code, and the difference of two, must fit an `i16`.
pub const LONGEST_SPAN: f64 = 16_000.0;
/// The squared spans of all lanes must add up within an `i32`.
pub const GREATEST_SUM: f64 = 2e9;
/// Allows for the codes of labels, which are rounded down.
const LEAST_DISTORTION: f64 = 1.0001;
const MOST_LABEL_LANES: u32 = 16;
/// Codes are padded with zeros to a multiple of this.
pub const LANE_GROUP: usize = 8;

#[derive(Clone, Copy)]
enum Coding {
    Grid { middle: f64, width: f64 },
    TwoLabels,
    Labels { lanes: u32 },
}

impl Coding {
    fn lanes(self) -> usize {
        if let Self::Labels { lanes } = self { lanes as usize } else { 1 }
    }
}

struct Part {
    attribute: usize,
    lane: usize,
    coding: Coding,
}

pub struct Sketch {
    parts: Vec<Part>,
    /// The lanes in use, before padding.
    pub lanes: usize,
    distance: Distance,
    /// Code steps in a distance of 1, when the sketch was made.
    unit: f64,
    edge: f64,
    /// The most code steps in a distance of 1 along any attribute, now.
    stretch: f64,
    /// The most over the fewest, within reason: a guess needs no guarantee.
    distortion: f64,
    /// How far rounding to the grid can move a code distance.
    rounding: f64,
    /// How far `f64` rounding and underflow can move an exact distance, besides relative error.
    noise: f64,
}

/// A query's code.
pub struct Code {
    /// The lanes, then the same times -2, then a mask that is -1 where the query has a value.
    buffer: Vec<i16>,
    pub has_gaps: bool,
    /// The sum of the squared lanes.
    pub norm: i32,
}

impl Code {
    /// `lanes` is padded to a multiple of [`LANE_GROUP`].
    pub fn new(lanes: &[i16]) -> Result<Self> {
        let mut buffer = memory::filled(-1, 3 * lanes.len())?;
        buffer[..lanes.len()].copy_from_slice(lanes);
        Ok(Self::complete(buffer, false))
    }

    fn complete(mut buffer: Vec<i16>, has_gaps: bool) -> Self {
        let third = buffer.len() / 3;
        let (lanes, rest) = buffer.split_at_mut(third);
        for (doubled, lane) in rest.iter_mut().zip(&*lanes) {
            *doubled = -2 * lane;
        }
        Self { norm: norm(lanes), buffer, has_gaps }
    }

    /// The lanes, the lanes times -2, and the mask.
    #[inline(always)]
    pub fn parts(&self) -> [&[i16]; 3] {
        let third = self.buffer.len() / 3;
        let (lanes, rest) = self.buffer.split_at(third);
        let (doubled, mask) = rest.split_at(third);
        [lanes, doubled, mask]
    }
}

pub fn padded(lanes: usize) -> usize {
    lanes.max(1).next_multiple_of(LANE_GROUP)
}

pub fn norm(lanes: &[i16]) -> i32 {
    lanes.iter().map(|&lane| i32::from(lane).pow(2)).sum()
}

impl Sketch {
    pub fn new(scaled: &ScaledRows) -> Result<Self> {
        let (mut parts, mut lanes, mut widest) = (Vec::new(), 0, 0.0_f64);
        for (attribute, column) in scaled.scale.columns.iter().enumerate() {
            let coding = match column.attribute {
                _ if !scaled.scale.counts(column) => continue,
                Attribute::Numeric if column.varies() => {
                    Coding::Grid { middle: column.middle(), width: column.width }
                }
                Attribute::Nominal(2) => Coding::TwoLabels,
                Attribute::Nominal(labels @ 3..) => {
                    Coding::Labels { lanes: labels.min(MOST_LABEL_LANES) }
                }
                _ => continue,
            };
            memory::push(&mut parts, Part { attribute, lane: lanes, coding })?;
            lanes += coding.lanes();
            widest = widest.max(column.high - column.low);
        }
        let count = parts.len().max(1) as f64;
        let span = LONGEST_SPAN.min((GREATEST_SUM / count).sqrt()).floor();
        let unit = span / (1.0 + 2.0 * HEADROOM) / widest.max(1e-150);
        let noise = if scaled.scale.normalize { 1e-15 } else { 1e-150 };
        Ok(Self {
            parts,
            lanes,
            distance: scaled.distance,
            unit,
            edge: (span / 2.0).floor(),
            stretch: unit,
            distortion: LEAST_DISTORTION,
            rounding: 1.001 * scaled.distance.of_sum(count),
            noise: noise * count,
        })
    }

    pub fn padded_lanes(&self) -> usize {
        padded(self.lanes)
    }

    /// Takes note of ranges that have widened.
    pub fn follow(&mut self, scaled: &ScaledRows) {
        let growth = self.parts.iter().map(|part| match part.coding {
            Coding::Grid { width, .. } => scaled.scale.columns[part.attribute].width / width,
            _ => 1.0,
        });
        let most = growth.clone().fold(1.0, f64::max);
        self.stretch = self.unit * most;
        self.distortion = (most / growth.fold(most, f64::min)).min(1.2) * LEAST_DISTORTION;
    }

    /// Writes the code of a dense row over `code`, whose padding stays as it is.
    #[inline]
    pub fn encode(&self, row: &[f64], code: &mut [i16]) {
        for part in &self.parts {
            let value = row[part.attribute];
            // A cast turns NaN into 0, the middle.
            match part.coding {
                Coding::Grid { middle, width } => {
                    let steps = ((value - middle) / width * self.unit).clamp(-self.edge, self.edge);
                    code[part.lane] = (steps + 0.5_f64.copysign(steps)) as i16;
                }
                Coding::TwoLabels => code[part.lane] = ((value - 0.5) * self.unit) as i16,
                Coding::Labels { lanes } => {
                    let code = &mut code[part.lane..][..lanes as usize];
                    code.fill(0);
                    if !value.is_nan() {
                        let height = self.unit / self.distance.of_sum(2.0);
                        code[(value as u32 % lanes) as usize] = height as i16;
                    }
                }
            }
        }
    }

    pub fn encode_all(&self, rows: Rows) -> Result<Codes> {
        let lanes = self.lanes.max(1);
        let mut values = memory::filled(0, rows.len() * lanes)?;
        for (row, code) in rows.iter().zip(values.chunks_exact_mut(lanes)) {
            self.encode(row.values, code);
        }
        Ok(Codes { values, lanes })
    }

    pub fn encode_query(&self, probe: &Probe) -> Result<Code> {
        let lanes = self.padded_lanes();
        let mut buffer = memory::filled(0, 3 * lanes)?;
        self.encode(probe.row.values, &mut buffer[..lanes]);
        let mask = &mut buffer[2 * lanes..];
        mask.fill(-1);
        let mut has_gaps = false;
        for part in self.parts.iter().filter(|part| probe.row.values[part.attribute].is_nan()) {
            mask[part.lane..][..part.coding.lanes()].fill(0);
            has_gaps = true;
        }
        Ok(Code::complete(buffer, has_gaps))
    }

    /// No row whose exact sum is at most `sum` has a greater code sum than this. `least` is the
    /// part of every sum that the codes don't see.
    #[inline]
    pub fn reach(&self, sum: f64, least: f64) -> i32 {
        if sum.is_infinite() {
            return i32::MAX;
        }
        let seen = (sum * (1.0 + 1e-8) - least).max(0.0);
        self.code_sum((self.distance.of_sum(seen) + self.noise) * self.stretch + self.rounding)
    }

    /// The likely reach of a row with this code sum. It falls short where the code flatters the
    /// row, so the caller checks it afterwards.
    #[inline]
    pub fn likely_reach(&self, code_sum: i32) -> i32 {
        let farthest = self.distance.of_sum(code_sum.into()) + self.rounding;
        self.code_sum(farthest * self.distortion + self.rounding)
    }

    #[inline]
    fn code_sum(&self, code_distance: f64) -> i32 {
        (self.distance.to_sum(code_distance) + 1.0) as i32
    }
}
