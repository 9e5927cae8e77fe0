//! A query's code: one small integer for each *lane*. A number has one lane, and a nominal
//! attribute up to 16.

use crate::error::Result;
use crate::memory;

/// Codes are padded with zeros to a multiple of this.
const LANE_GROUP: usize = 8;

pub struct Code {
    /// The lanes, and then the mask.
    buffer: Vec<i16>,
    pub has_gaps: bool,
    /// The squared Euclidean distance by which rounding has moved it, in steps.
    pub error: f64,
}

impl Code {
    /// `fill` writes so many lanes, and returns their [`error`](Self::error).
    pub fn new(lanes: usize, fill: impl FnOnce(&mut [i16]) -> f64) -> Result<Self> {
        let mut buffer = memory::filled(0, 2 * padded(lanes))?;
        let (code, mask) = buffer.split_at_mut(padded(lanes));
        mask.fill(-1);
        let error = fill(&mut code[..lanes]);
        Ok(Self { buffer, has_gaps: false, error })
    }

    /// A code from lanes that needed no rounding.
    pub fn exactly(lanes: &[i16]) -> Result<Self> {
        Self::new(lanes.len(), |code| {
            code.copy_from_slice(lanes);
            0.0
        })
    }

    /// Leaves some lanes out of every sum.
    pub fn mask_out(&mut self, lanes: std::ops::Range<usize>) {
        let half = self.buffer.len() / 2;
        self.buffer[half..][lanes].fill(0);
        self.has_gaps = true;
    }

    #[inline(always)]
    pub fn lanes(&self) -> &[i16] {
        &self.buffer[..self.buffer.len() / 2]
    }

    /// -1 where a lane counts, else 0.
    #[inline(always)]
    pub fn mask(&self) -> &[i16] {
        &self.buffer[self.buffer.len() / 2..]
    }
}

pub fn padded(lanes: usize) -> usize {
    lanes.max(1).next_multiple_of(LANE_GROUP)
}
