//! The types that release 0.2.0 wrote with postcard. That has no names, so the order of the fields
//! and variants is the format.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::record::{CodingRecord, CovarianceRecord, DistanceRecord, SpaceKindRecord};

/// The folds of a target encoding.
pub const FOLDS: usize = 5;

#[derive(Deserialize)]
pub struct LearnedSpace {
    pub kind: SpaceKindRecord,
    pub space: Space,
    pub rows: usize,
}

#[derive(Deserialize)]
pub struct Plan {
    pub candidates: Vec<Candidate>,
    /// The share that was correct, and the loss.
    pub score: (f64, f64),
    pub validation_rows: usize,
    pub class_range: (f64, f64),
    pub common_deviation: f64,
    /// For a numeric class, ascending.
    pub nonconformity_scores: Vec<f64>,
    /// For each label, the probabilities that its validation rows gave it.
    pub probabilities: BTreeMap<u32, Vec<f64>>,
}

#[derive(Deserialize)]
pub struct Candidate {
    /// The space, and whether it has a trend and a logarithm.
    pub recipe: Option<(SpaceKindRecord, bool, bool)>,
    /// The power and the slope.
    pub calibration: Option<[f64; 2]>,
    pub score: (f64, f64),
    pub share: f64,
}

#[derive(Deserialize)]
pub struct Fit {
    pub space: Space,
    /// With its least and greatest value.
    pub trend: Option<(LinearMap, f64, f64)>,
    /// Whether it is logarithmic, its mean and its deviation.
    pub response: (bool, f64, f64),
    pub neighbours: usize,
}

#[derive(Deserialize)]
pub struct Space {
    pub map: Map,
    pub grid_axes: Vec<(f64, f64)>,
    pub grid_unit: f64,
    pub distance: DistanceRecord,
    pub covariance: CovarianceRecord,
    pub penalty: f64,
}

#[derive(Deserialize)]
pub enum Map {
    /// Each with its knots and heights.
    Warps(Vec<(Column, Vec<f64>, Vec<f64>)>),
    Linear(LinearMap),
    Words(WordCounts),
}

#[derive(Deserialize)]
pub struct LinearMap {
    pub columns: Vec<Column>,
    pub coding: CodingRecord,
    pub coefficients: Vec<f64>,
    pub origin: Vec<f64>,
}

#[derive(Deserialize)]
pub struct WordCounts {
    pub is_word: Vec<bool>,
    pub unit: f64,
    pub borders: Vec<f64>,
    pub counts: Vec<Vec<(u32, f64)>>,
    pub vocabulary: usize,
    /// Each with its rows, words and point.
    pub bins: Vec<(f64, f64, Vec<f64>)>,
    pub scale: f64,
}

#[derive(Deserialize)]
pub struct Column {
    pub attribute: usize,
    pub source: Source,
    pub mean: f64,
    pub deviation: f64,
}

#[derive(Deserialize)]
pub enum Source {
    Number {
        low: f64,
        median: f64,
        high: f64,
    },
    Gap,
    Label {
        label: u32,
        height: f64,
    },
    /// Ascending labels, each with its code without each fold, and last with all of them.
    Encoded(Vec<(u32, [f32; FOLDS + 1])>),
}
