//! Spaces fitted to the class, in which near rows are more often alike than in the attributes.

mod descent;
mod discriminant;
mod projection;
mod pruning;
mod scaling;
mod warped;
mod words;

use faer::{Mat, MatRef};
use fearless_simd::{Level, Simd, dispatch};

use crate::dataset::Dataset;
use crate::distance::Distance;
use crate::error::Result;
use crate::features::{Column, LinearMap, Sample};
use crate::index::{Grid, Near, PointIndex};
use crate::memory;
use crate::numeric::{Covariance, Points, principal_plane};
use crate::rows::Rows;
use crate::training::{Query, Training};
use serde::Deserialize;
pub use warped::Warp;
pub use words::{Bin, WordCounts};

/// A way to learn a space.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpaceKind {
    /// One axis for each column, stretched where the class changes, under Manhattan distance.
    Relevance,
    /// The same under Euclidean distance, for a class that changes gradually.
    Smooth,
    /// Any linear map of the columns.
    Projection,
    /// The directions between the means of the classes.
    Discriminant,
    /// The class that naive Bayes expects from counts of words.
    Word,
}

impl SpaceKind {
    pub(crate) const ALL: [Self; 5] =
        [Self::Relevance, Self::Smooth, Self::Projection, Self::Discriminant, Self::Word];

    /// As options spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Relevance => "relevance",
            Self::Smooth => "smooth",
            Self::Projection => "projection",
            Self::Discriminant => "discriminant",
            Self::Word => "word",
        }
    }

    /// Whether it is worth learning on this data.
    pub(crate) fn suits(self, training: Training) -> bool {
        match self {
            Self::Discriminant => training.class.labels > 0,
            Self::Word => words::suit(training),
            _ => true,
        }
    }
}

/// From a row to its point.
pub enum Map {
    Warps(Vec<Warp>),
    Linear(LinearMap),
    Words(WordCounts),
}

/// The distance and the kernel that a space uses.
#[derive(Clone, Copy)]
pub struct Geometry {
    pub distance: Distance,
    pub covariance: Covariance,
}

/// What a space is learned for.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// It keeps only the axes that matter. `effort` is a multiple of the normal number of steps,
    /// where its shape is learned by descent.
    Search { effort: f64 },
    /// It keeps all axes.
    Whole,
}

/// What a kind of space learns.
struct Learned {
    map: Map,
    /// The points of the sample.
    points: Mat<f64>,
    geometry: Geometry,
    penalty: f64,
}

/// A map from rows to points, scaled so that the kernel takes their distances as they are.
pub struct Space {
    pub map: Map,
    pub grid: Grid,
    pub geometry: Geometry,
    /// The ridge penalty that goes with this scale: the noisier the class, the greater.
    pub penalty: f64,
}

impl Space {
    /// Learns to predict `targets`, which have a row for each of the sample's.
    pub fn learn(
        kind: SpaceKind,
        sample: &Sample,
        targets: MatRef<f64>,
        purpose: Use,
    ) -> Result<Self> {
        let effort = if let Use::Search { effort } = purpose { effort } else { 1.0 };
        let learned = match kind {
            SpaceKind::Relevance => warped::learn(sample, targets, warped::RELEVANCE, effort)?,
            SpaceKind::Smooth => warped::learn(sample, targets, warped::SMOOTH, effort)?,
            SpaceKind::Projection => projection::learn(sample, targets, effort)?,
            SpaceKind::Discriminant => discriminant::learn(sample, targets)?,
            SpaceKind::Word => words::learn(sample, targets)?,
        };
        let keeps_all =
            purpose == Use::Whole || sample.training.examples.len() < pruning::FEWEST_ROWS;
        let Learned { map, points, geometry, penalty } =
            if keeps_all { learned } else { pruning::pruned(learned) };
        Ok(Self { map, grid: Grid::covering(points.as_ref()), geometry, penalty })
    }

    /// Some examples, ready for a search. `example` gives the one for each point of the index.
    pub fn index(
        &self,
        training: Training,
        count: usize,
        example: impl Fn(u32) -> u32 + Sync,
    ) -> Result<PointIndex> {
        let machine = (training.level(), training.threads);
        PointIndex::new((count, self.axes()), self.distance(), machine, |first, codes| {
            self.encode(
                training,
                (first as u32..).map(|point| training.query(example(point))),
                codes,
            );
            training.check_stop()
        })
    }

    /// The codes of some queries, one after another.
    pub fn codes(&self, training: Training, queries: &[Query]) -> Vec<i16> {
        let mut codes = vec![0; queries.len() * self.grid.lanes()];
        self.encode(training, queries.iter().copied(), &mut codes);
        codes
    }

    fn encode<'a>(
        &self,
        training: Training,
        queries: impl Iterator<Item = Query<'a>>,
        codes: &mut [i16],
    ) {
        let mut point = vec![0.0; self.axes()];
        dispatch!(training.level(), _ => for (code, query) in codes.chunks_exact_mut(point.len()).zip(queries) {
            self.place(query, &mut point);
            self.grid.encode(&point, code);
        });
    }

    /// The points of some queries, one after another and not rounded.
    pub fn points<'a>(
        &self,
        queries: impl ExactSizeIterator<Item = Query<'a>>,
        level: Level,
    ) -> Result<Vec<f64>> {
        let mut points = memory::filled(0.0, queries.len() * self.axes())?;
        dispatch!(level, _ => for (point, query) in points.chunks_exact_mut(self.axes()).zip(queries) {
            self.place(query, point);
        });
        Ok(points)
    }

    /// Two coordinates for each row, along the main directions of the first `basis` of them.
    pub fn plane(&self, dataset: &Dataset, rows: Rows, basis: usize) -> Result<Vec<f64>> {
        dataset.input().check(rows)?;
        let points = self.points(rows.iter().map(Query::new), dataset.input().level)?;
        Ok(principal_plane(&points, self.axes(), basis))
    }

    #[inline(always)]
    pub fn place(&self, query: Query, point: &mut [f64]) {
        match &self.map {
            Map::Warps(warps) => warped::apply(warps, query, point),
            Map::Linear(map) => map.apply(query, point),
            Map::Words(counts) => counts.apply(query, point),
        }
    }

    /// The columns that it reads.
    pub fn columns(&self) -> Vec<&Column> {
        match &self.map {
            Map::Warps(warps) => warps.iter().map(|warp| &warp.column).collect(),
            Map::Linear(map) => map.columns.iter().collect(),
            Map::Words(_) => Vec::new(),
        }
    }

    pub fn columns_mut(&mut self) -> Vec<&mut Column> {
        match &mut self.map {
            Map::Warps(warps) => warps.iter_mut().map(|warp| &mut warp.column).collect(),
            Map::Linear(map) => map.columns.iter_mut().collect(),
            Map::Words(_) => Vec::new(),
        }
    }

    pub fn axes(&self) -> usize {
        self.grid.lanes()
    }

    pub fn distance(&self) -> Distance {
        self.geometry.distance
    }

    /// How far from its query a point was found.
    #[inline(always)]
    pub fn distance_of(&self, near: Near) -> f64 {
        self.geometry.distance.of_sum(near.sum.into()) / self.grid.unit
    }

    /// The kernel between some points that were found and their query.
    #[inline(always)]
    pub fn covariances<S: Simd>(&self, simd: S, found: &[Near], values: &mut Vec<f64>) {
        values.clear();
        values.extend(found.iter().map(|&near| self.distance_of(near)));
        values.resize(found.len().next_multiple_of(8), 0.0);
        self.geometry.covariance.apply(simd, values.as_chunks_mut().0);
    }
}

/// The number of points used to estimate the typical distance.
const TYPICAL_POINTS: usize = 64;

/// The median distance among the first of some points, or 1 if they all coincide.
fn typical_distance(points: MatRef<f64>, distance: Distance, level: Level) -> f64 {
    let count = points.nrows().min(TYPICAL_POINTS);
    let all = Points::of(points.subrows(0, count), distance, level).distances();
    let below = |column: usize| all.below(column).iter().copied();
    let mut apart: Vec<_> = (0..count).flat_map(below).filter(|&it| it > 1e-6).collect();
    if apart.is_empty() {
        return 1.0;
    }
    let middle = apart.len() / 2;
    *apart.select_nth_unstable_by(middle, f64::total_cmp).1
}
