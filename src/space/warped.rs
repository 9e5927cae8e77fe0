//! Spaces with one axis for each column, stretched where the class changes along it.
//!
//! An irrelevant column shrinks to nothing. A threshold becomes a wide interval, which
//! neighbourhoods do not cross.

use faer::{Mat, MatRef};

use super::descent::{Descent, Trainable};
use super::{Geometry, Learned, Map, TYPICAL_POINTS, typical_distance};
use crate::distance::Distance;
use crate::error::Result;
use crate::features::{Coding, Column, Sample};
use crate::numeric::{Covariance, Parameter, moments};
use crate::training::Query;

/// Beyond this, the columns that tell least of the class are left out.
const MOST_AXES: usize = 192;
/// The logs of the stretch of the whole space, of one attribute, and of a part of its range.
const WHOLE: Parameter = Parameter { rate: 0.1, prior_deviation: 3.0 };
const ATTRIBUTE: Parameter = Parameter { rate: 0.25, prior_deviation: 0.8 };
const BEND: Parameter = Parameter { rate: 0.08, prior_deviation: 0.45 };
/// The places of so many rows stay in cache while one axis after another is worked out.
const IN_CACHE: usize = 128;
const MOST_SEGMENTS: usize = 18;
/// So many neighbouring segments also stretch together.
const SEGMENTS_PER_STRETCH: usize = 4;

/// How the axes start, and how freely they bend.
pub struct Style {
    geometry: Geometry,
    segments: f64,
    /// The share of an axis that starts as the rank. The rest is the z-score.
    rank_share: f64,
    bend: f64,
    first_distance: f64,
}

/// Suits the data that trees are good at: thresholds, skew and few relevant attributes.
pub const RELEVANCE: Style = Style {
    geometry: Geometry { distance: Distance::Manhattan, covariance: Covariance::Laplace },
    segments: 16.0,
    rank_share: 0.8,
    bend: 1.0,
    first_distance: 1.0,
};

/// For a class that changes gradually.
pub const SMOOTH: Style = Style {
    geometry: Geometry { distance: Distance::Euclidean, covariance: Covariance::Matern },
    segments: 8.0,
    rank_share: 0.0,
    bend: 0.5,
    first_distance: 1.5,
};

pub fn learn(sample: &Sample, targets: MatRef<f64>, style: Style, effort: f64) -> Result<Learned> {
    let mut axes = Axes::new(sample, &style);
    let (points, penalty) = Descent::new(sample, targets, style.geometry).run(&mut axes, effort)?;
    let map = Map::Warps(axes.axes.into_iter().map(|axis| axis.warp).collect());
    Ok(Learned { map, points, geometry: style.geometry, penalty })
}

#[inline(always)]
pub fn apply(warps: &[Warp], query: Query, point: &mut [f64]) {
    for (axis, warp) in point.iter_mut().zip(warps) {
        *axis = warp.at(warp.place(warp.column.read(query)));
    }
}

/// A rising, piecewise linear function of a column.
#[derive(Clone)]
pub struct Warp {
    pub column: Column,
    /// Two or more ascending values, and the function there. Beyond them it is level.
    pub knots: Vec<f64>,
    pub heights: Vec<f64>,
}

/// A segment's number, and a share of its length.
type Place = (u8, f32);

impl Warp {
    /// `None` for a constant column.
    fn new(column: &Column, values: &[f64], style: &Style) -> Option<Self> {
        let mut sorted = values.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        let runs: Vec<_> = sorted.chunk_by(|a, b| a == b).collect();
        let (mut ranks, mut below) = (Vec::new(), 0.0);
        for run in &runs {
            let share = run.len() as f64 / sorted.len() as f64;
            ranks.push((below + share / 2.0, share));
            below += share;
        }
        let deviation = moments(ranks.iter().copied()).1;
        let rank_share = if column.is_indicator() { 0.0 } else { style.rank_share };
        let (mut knots, mut heights, mut next) = (Vec::new(), Vec::new(), 0.0);
        for (number, (run, (rank, _))) in runs.iter().zip(ranks).enumerate() {
            // Knots are spaced by both rank and distinct value, so that a column of mostly zeros
            // still gets some.
            let progress = rank.midpoint(number as f64 / runs.len() as f64);
            if progress >= next || number + 1 == runs.len() {
                let score = column.code(run[0], Coding::Squashed);
                knots.push(run[0]);
                heights.push(rank_share * rank / deviation + (1.0 - rank_share) * score);
                next = progress + 1.0 / style.segments;
            }
        }
        (knots.len() > 1).then(|| Self { column: column.clone(), knots, heights })
    }

    #[inline(always)]
    fn place(&self, value: f64) -> Place {
        let inner = &self.knots[1..self.knots.len() - 1];
        let segment = inner.iter().filter(|&&knot| knot <= value).count();
        let (start, end) = (self.knots[segment], self.knots[segment + 1]);
        (segment as u8, ((value - start) / (end - start)).clamp(0.0, 1.0) as f32)
    }

    #[inline(always)]
    fn at(&self, (segment, share): Place) -> f64 {
        let (start, end) = (self.heights[segment as usize], self.heights[segment as usize + 1]);
        start + f64::from(share) * (end - start)
    }
}

/// A warp in training.
struct Axis {
    warp: Warp,
    segments: Vec<Segment>,
}

struct Segment {
    first_length: f64,
    /// The parameters whose sum is the log of its stretch: those of the whole space, of the
    /// attribute, of a few segments, and its own.
    parameters: [usize; 4],
}

struct Axes {
    axes: Vec<Axis>,
    /// Each sample row's place on each axis. A batch then reads a few lines of cache for each row.
    places: Vec<Place>,
    parameters: Vec<Parameter>,
}

impl Axes {
    fn new(sample: &Sample, style: &Style) -> Self {
        let mut parameters = vec![WHOLE];
        let mut fresh = |parameter: Parameter| {
            parameters.push(parameter);
            parameters.len() - 1
        };
        let bend = Parameter {
            rate: BEND.rate * style.bend,
            prior_deviation: BEND.prior_deviation * style.bend,
        };
        let (mut axes, mut columns) = (Vec::<Axis>::new(), Vec::new());
        for (number, column) in sample.columns.iter().enumerate().take(MOST_AXES) {
            let values = sample.values.col_as_slice(number);
            let Some(warp) = Warp::new(column, values, style) else { continue };
            let is_sibling = |it: &&Axis| {
                column.is_indicator()
                    && it.warp.column.is_indicator()
                    && it.warp.column.attribute == column.attribute
            };
            let attribute = match axes.last().filter(is_sibling) {
                Some(sibling) => sibling.segments[0].parameters[1],
                None => fresh(ATTRIBUTE),
            };
            let mut stretch = 0;
            let segments = warp.heights.windows(2).enumerate().map(|(segment, ends)| {
                if segment % SEGMENTS_PER_STRETCH == 0 {
                    stretch = fresh(bend);
                }
                Segment {
                    first_length: ends[1] - ends[0],
                    parameters: [0, attribute, stretch, fresh(bend)],
                }
            });
            axes.push(Axis { segments: segments.collect(), warp });
            columns.push(values);
        }
        let mut places = Vec::with_capacity(sample.len() * axes.len());
        for row in 0..sample.len() {
            places.extend(axes.iter().zip(&columns).map(|(axis, it)| axis.warp.place(it[row])));
        }
        let mut axes = Self { axes, places, parameters };
        let first = axes.points(&Vec::from_iter(0..sample.len().min(TYPICAL_POINTS)));
        let typical =
            typical_distance(first.as_ref(), style.geometry.distance, sample.training.level());
        for segment in axes.axes.iter_mut().flat_map(|axis| &mut axis.segments) {
            segment.first_length *= style.first_distance / typical;
        }
        axes
    }

    /// Where the places of each of these rows start.
    fn starts(&self, rows: &[usize]) -> Vec<usize> {
        rows.iter().map(|row| row * self.axes.len()).collect()
    }
}

impl Trainable for Axes {
    fn parameters(&self) -> Vec<Parameter> {
        self.parameters.clone()
    }

    fn set(&mut self, parameters: &[f64]) {
        for Axis { warp, segments, .. } in &mut self.axes {
            warp.heights[0] = 0.0;
            for (number, segment) in segments.iter().enumerate() {
                let stretch =
                    segment.parameters.iter().map(|&it| parameters[it]).sum::<f64>().exp();
                warp.heights[number + 1] = warp.heights[number] + segment.first_length * stretch;
            }
        }
    }

    fn points(&self, rows: &[usize]) -> Mat<f64> {
        let mut points = Mat::zeros(rows.len(), self.axes.len());
        // A table of fixed size needs no bounds checks.
        let table = |Axis { warp, .. }: &Axis| {
            let mut segments = [(0.0, 0.0); 32];
            let pairs = segments.iter_mut().zip(warp.heights.windows(2));
            pairs.for_each(|(it, ends)| *it = (ends[0], ends[1] - ends[0]));
            segments
        };
        let tables = Vec::from_iter(self.axes.iter().map(table));
        for (piece, rows) in rows.chunks(IN_CACHE).enumerate() {
            let starts = self.starts(rows);
            for (number, segments) in tables.iter().enumerate() {
                let column = &mut points.col_as_slice_mut(number)[piece * IN_CACHE..];
                for (point, start) in column.iter_mut().zip(&starts) {
                    let (segment, share) = self.places[start + number];
                    let (height, rise) = segments[usize::from(segment) % 32];
                    *point = height + f64::from(share) * rise;
                }
            }
        }
        points
    }

    fn add_gradient(&self, rows: &[usize], by_point: MatRef<f64>, gradient: &mut [f64]) {
        let starts = self.starts(rows);
        for (axis, Axis { warp, segments }) in self.axes.iter().enumerate() {
            // Nearby rows share segments. Separate tables keep their additions from waiting for
            // each other.
            let mut by_segment = [[(0.0, 0.0); MOST_SEGMENTS]; 2];
            for (number, (start, slope)) in starts.iter().zip(by_point.col(axis).iter()).enumerate()
            {
                let (segment, share) = self.places[start + axis];
                let (whole, within) = &mut by_segment[number % 2][usize::from(segment)];
                (*whole, *within) = (*whole + slope, *within + slope * f64::from(share));
            }
            // A longer segment moves its own points by their share, and all that come after it.
            let mut above = 0.0;
            for (number, segment) in segments.iter().enumerate().rev() {
                let [even, odd] = [by_segment[0][number], by_segment[1][number]];
                let slope = above + even.1 + odd.1;
                above += even.0 + odd.0;
                let length = warp.heights[number + 1] - warp.heights[number];
                segment.parameters.iter().for_each(|&it| gradient[it] += slope * length);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::descent::tests::{check_gradient, with_samples};
    use super::{Axes, RELEVANCE, SMOOTH};

    #[test]
    fn the_gradient_matches_finite_differences() {
        for style in [RELEVANCE, SMOOTH] {
            with_samples(|sample| {
                check_gradient(sample, style.geometry, &mut Axes::new(sample, &style))
            });
        }
    }
}
