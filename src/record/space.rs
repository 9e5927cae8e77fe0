//! The records of learned spaces.

use serde::{Deserialize, Serialize};

use super::{ColumnReader, ColumnWriter, ColumnsRecord, ExamplesRecord, mirror};
use crate::dataset::Dataset;
use crate::distance::Distance;
use crate::error::Result;
use crate::features::{Coding, LinearMap};
use crate::index::Grid;
use crate::numeric::Covariance;
use crate::space::{Bin, Geometry, Map, Space, SpaceKind, Warp, WordCounts};
use crate::training::Examples;

mirror!(SpaceKind, SpaceKindRecord { Relevance, Smooth, Projection, Discriminant, Word });
mirror!(Distance, DistanceRecord { Euclidean, Manhattan });
mirror!(Covariance, CovarianceRecord { Laplace, Matern });
mirror!(Coding, CodingRecord { Standard, Squashed });

#[derive(Serialize, Deserialize)]
pub struct LearnedSpaceRecord {
    pub kind: SpaceKindRecord,
    pub space: SpaceRecord,
    pub columns: ColumnsRecord,
    pub examples: ExamplesRecord,
}

#[derive(Serialize, Deserialize)]
pub struct SpaceRecord {
    pub map: MapRecord,
    pub grid_middles: Vec<f64>,
    pub grid_edges: Vec<f64>,
    pub grid_unit: f64,
    pub distance: DistanceRecord,
    pub covariance: CovarianceRecord,
    pub penalty: f64,
}

#[derive(Serialize, Deserialize)]
pub enum MapRecord {
    Warps(Vec<WarpRecord>),
    Linear(LinearRecord),
    Words(WordsRecord),
}

#[derive(Serialize, Deserialize)]
pub struct WarpRecord {
    pub column: usize,
    pub knots: Vec<f64>,
    pub heights: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct LinearRecord {
    pub columns: Vec<usize>,
    pub coding: CodingRecord,
    pub coefficients: Vec<f64>,
    pub origin: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct WordsRecord {
    pub is_word: Vec<bool>,
    pub unit: f64,
    pub borders: Vec<f64>,
    /// For each attribute, pairs of bin and count.
    pub counts: Vec<Vec<(u32, f64)>>,
    pub vocabulary: usize,
    pub bins: Vec<BinRecord>,
    pub scale: f64,
    pub counted: Vec<bool>,
}

#[derive(Serialize, Deserialize)]
pub struct BinRecord {
    pub rows: f64,
    pub words: f64,
    pub point: Vec<f64>,
}

impl LearnedSpaceRecord {
    pub fn of(kind: SpaceKind, space: &Space, examples: &Examples) -> Self {
        let mut columns = ColumnWriter::default();
        let space = SpaceRecord::of(space, &mut columns);
        Self {
            kind: kind.into(),
            space,
            columns: columns.record,
            examples: ExamplesRecord::of(examples),
        }
    }

    pub fn open(self, dataset: &Dataset) -> Result<(SpaceKind, Space, Examples)> {
        Ok((
            self.kind.into(),
            self.space.open(&self.columns.open()?)?,
            self.examples.open(dataset)?,
        ))
    }
}

impl SpaceRecord {
    pub fn of<'a>(
        Space { map, grid, geometry, penalty }: &'a Space,
        columns: &mut ColumnWriter<'a>,
    ) -> Self {
        let map = match map {
            Map::Warps(warps) => {
                let warp = |Warp { column, knots, heights }: &'a Warp| WarpRecord {
                    column: columns.number(column),
                    knots: knots.clone(),
                    heights: heights.clone(),
                };
                MapRecord::Warps(warps.iter().map(warp).collect())
            }
            Map::Linear(map) => MapRecord::Linear(LinearRecord::of(map, columns)),
            Map::Words(counts) => MapRecord::Words(counts.clone().into()),
        };
        let (grid_middles, grid_edges) = grid.axes.iter().copied().unzip();
        let (distance, covariance) = (geometry.distance.into(), geometry.covariance.into());
        Self {
            map,
            grid_middles,
            grid_edges,
            grid_unit: grid.unit,
            distance,
            covariance,
            penalty: *penalty,
        }
    }

    pub fn open(self, columns: &ColumnReader) -> Result<Space> {
        let warp = |WarpRecord { column, knots, heights }| {
            Ok(Warp { column: columns.get(column)?, knots, heights })
        };
        let map = match self.map {
            MapRecord::Warps(warps) => {
                Map::Warps(warps.into_iter().map(warp).collect::<Result<_>>()?)
            }
            MapRecord::Linear(map) => Map::Linear(map.open(columns)?),
            MapRecord::Words(counts) => Map::Words(counts.into()),
        };
        let grid = Grid {
            axes: self.grid_middles.into_iter().zip(self.grid_edges).collect(),
            unit: self.grid_unit,
        };
        let geometry =
            Geometry { distance: self.distance.into(), covariance: self.covariance.into() };
        Ok(Space { map, grid, geometry, penalty: self.penalty })
    }
}

impl LinearRecord {
    pub fn of<'a>(map: &'a LinearMap, columns: &mut ColumnWriter<'a>) -> Self {
        let (coefficients, origin) = (map.coefficients.clone(), map.origin.clone());
        Self {
            columns: columns.numbers(&map.columns),
            coding: map.coding.into(),
            coefficients,
            origin,
        }
    }

    pub fn open(self, columns: &ColumnReader) -> Result<LinearMap> {
        let Self { coefficients, origin, .. } = self;
        Ok(LinearMap {
            columns: columns.all(&self.columns)?,
            coding: self.coding.into(),
            coefficients,
            origin,
        })
    }
}

impl From<WordCounts> for WordsRecord {
    fn from(live: WordCounts) -> Self {
        let WordCounts { is_word, unit, borders, counts, vocabulary, bins, scale, counted } = live;
        let bins = bins
            .into_iter()
            .map(|Bin { rows, words, point }| BinRecord { rows, words, point })
            .collect();
        Self { is_word, unit, borders, counts, vocabulary, bins, scale, counted }
    }
}

impl From<WordsRecord> for WordCounts {
    fn from(record: WordsRecord) -> Self {
        let WordsRecord { is_word, unit, borders, counts, vocabulary, bins, scale, counted } =
            record;
        let bins = bins
            .into_iter()
            .map(|BinRecord { rows, words, point }| Bin { rows, words, point })
            .collect();
        Self { is_word, unit, borders, counts, vocabulary, bins, scale, counted }
    }
}
