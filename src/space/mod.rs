//! Spaces fitted to the class, in which near rows are more often alike than in the attributes.

mod descent;
mod discriminant;
mod learned;
mod projection;
mod scaling;
mod warped;
mod words;

use faer::{Mat, MatRef};
use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use crate::index::{Grid, Near, PointIndex};
use crate::numeric::{Covariance, Pairs, Points, principal_plane};
use crate::training::{LinearMap, Query, Sample, Training};
use crate::{Dataset, Distance, Result, Rows, memory};
pub use learned::LearnedSpace;
use warped::Warp;
use words::WordCounts;

/// A way to learn a space. Saved models number these in order, so a new one comes last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

/// From a row to its point. Saved models number these in order too.
#[derive(Serialize, Deserialize)]
enum Map {
    Warps(Vec<Warp>),
    Linear(LinearMap),
    Words(WordCounts),
}

/// The distance and the kernel that a space uses.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Likeness {
    distance: Distance,
    covariance: Covariance,
}

/// What a kind of space learns.
struct Learned {
    map: Map,
    /// The points of the sample.
    points: Mat<f64>,
    likeness: Likeness,
    penalty: f64,
}

/// A map from rows to points, scaled so that the kernel takes their distances as they are.
#[derive(Serialize, Deserialize)]
pub struct Space {
    map: Map,
    grid: Grid,
    likeness: Likeness,
    /// The ridge penalty that goes with this scale: the noisier the class, the greater.
    pub penalty: f64,
}

impl Space {
    /// Learns to predict `targets`, which have a row for each of the sample's.
    pub fn learn(kind: SpaceKind, sample: &Sample, targets: MatRef<f64>) -> Result<Self> {
        let Learned { map, points, likeness, penalty } = match kind {
            SpaceKind::Relevance => warped::learn(sample, targets, warped::RELEVANCE)?,
            SpaceKind::Smooth => warped::learn(sample, targets, warped::SMOOTH)?,
            SpaceKind::Projection => projection::learn(sample, targets)?,
            SpaceKind::Discriminant => discriminant::learn(sample, targets)?,
            SpaceKind::Word => words::learn(sample, targets)?,
        };
        Ok(Self { map, grid: Grid::covering(points.as_ref()), likeness, penalty })
    }

    /// All examples, ready for a search.
    pub fn index(&self, training: Training) -> Result<PointIndex> {
        let shape = (training.examples.len(), self.grid.lanes());
        let machine = (training.level(), training.threads);
        PointIndex::new(shape, self.likeness.distance, machine, |first, codes| {
            self.encode(training, (first as u32..).map(|example| training.query(example)), codes);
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

    /// Empty unless each axis follows one column.
    pub fn attribute_of_each_axis(&self) -> Vec<usize> {
        if let Map::Warps(warps) = &self.map {
            warps.iter().map(|warp| warp.column.attribute).collect()
        } else {
            Vec::new()
        }
    }

    pub fn axes(&self) -> usize {
        self.grid.lanes()
    }

    pub fn distance(&self) -> Distance {
        self.likeness.distance
    }

    /// How far from its query a point was found.
    #[inline(always)]
    pub fn distance_of(&self, near: Near) -> f64 {
        self.likeness.distance.of_sum(near.sum.into()) / self.grid.unit
    }

    /// The kernel between some points that were found and their query.
    pub fn likeness(&self, found: &[Near], level: Level) -> Vec<f64> {
        let mut likeness = vec![0.0; found.len().next_multiple_of(8)];
        likeness.iter_mut().zip(found).for_each(|(it, &near)| *it = self.distance_of(near));
        dispatch!(level, simd => self.likeness.covariance.apply(simd, likeness.as_chunks_mut().0));
        likeness.truncate(found.len());
        likeness
    }

    /// The kernel among some points that were found.
    pub fn gram(&self, index: &PointIndex, found: &[Near]) -> Pairs {
        index.distances_among(found, 1.0 / self.grid.unit).into_kernel(self.likeness.covariance)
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
