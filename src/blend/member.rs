//! A member: a space to find neighbours in, and a local model of them.

use serde::{Deserialize, Serialize};

use super::kernel_ridge;
use super::trend::Trend;
use crate::index::{Near, PointIndex};
use crate::numeric::range;
use crate::space::{Space, SpaceKind};
use crate::training::{MOST_TARGETS, Query, Response, Sample, Training};
use crate::{Result, memory};

const NEIGHBOURS: usize = 112;
/// Smaller local models rank the members just as well, in a third of the time.
const NEIGHBOURS_IN_VALIDATION: usize = 64;
/// A trend is kept for every row and target, but for no more targets than this on large data.
const FEW_TARGETS: usize = 4;
const MOST_TREND_VALUES: usize = 1 << 22;
/// The rows that one job evaluates a trend on.
const PIECE: usize = 4096;

/// What makes one member differ from another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub space: SpaceKind,
    pub trend: bool,
    /// Whether a numeric class is modelled as its logarithm.
    pub logarithmic: bool,
}

impl Recipe {
    pub fn plain(space: SpaceKind) -> Self {
        Self { space, trend: false, logarithmic: false }
    }

    /// The members that are worth trying. `skewed` tells whether a logarithm would suit the class.
    pub fn pool(training: Training, skewed: bool) -> Vec<Self> {
        use SpaceKind::{Discriminant, Projection, Relevance, Smooth, Word};
        let plain = Self::plain;
        let labels = training.class.labels;
        let mut pool = if labels == 0 {
            vec![
                Self { trend: true, ..plain(Relevance) },
                plain(Projection),
                Self { space: Smooth, trend: true, logarithmic: skewed },
                Self { logarithmic: skewed, ..plain(Relevance) },
            ]
        } else {
            let affordable = FEW_TARGETS.max(MOST_TREND_VALUES / training.examples.len().max(1));
            let trend = labels <= MOST_TARGETS.min(affordable);
            vec![
                plain(Relevance),
                plain(Projection),
                Self { trend, ..plain(Smooth) },
                plain(Discriminant),
            ]
        };
        pool.push(plain(Word));
        pool.retain(|recipe| recipe.space.suits(training));
        pool
    }

    pub fn name(self) -> String {
        let trend = if self.trend { ", with a linear trend" } else { "" };
        let logarithm = if self.logarithmic { ", on the log of the class" } else { "" };
        format!("{} space{trend}{logarithm}", self.space.name())
    }
}

/// All that a member has learned.
#[derive(Serialize, Deserialize)]
pub struct Fit {
    space: Space,
    trend: Option<Trend>,
    response: Response,
    /// The rows in each local model, apart from ties.
    neighbours: usize,
}

impl Fit {
    pub fn new(recipe: Recipe, sample: &Sample) -> Result<Self> {
        let (trend, rest) = recipe.trend.then(|| Trend::fit(sample)).unzip();
        let targets = rest.as_ref().unwrap_or(&sample.targets);
        let space = Space::learn(recipe.space, sample, targets.as_ref())?;
        Ok(Self { space, trend, response: sample.response, neighbours: NEIGHBOURS })
    }
}

/// A fit with all examples in place, ready for queries.
pub struct Member {
    pub fit: Fit,
    index: PointIndex,
    /// The trend at each example.
    trends: Vec<f32>,
    /// The least and the greatest response.
    usual: (f64, f64),
}

/// What one member makes of one query.
pub struct LocalModel {
    pub neighbours: Vec<Near>,
    /// How much each neighbour's class counts.
    pub weights: Vec<f64>,
    /// The number, or an uncalibrated score for each label.
    pub scores: Vec<f64>,
    /// From 0 to 1: whether the member's trend finds the query beyond the data.
    pub extrapolation: f64,
}

impl Member {
    pub fn new(fit: Fit, training: Training) -> Result<Self> {
        let count = training.examples.len();
        let mut trends = Vec::new();
        if let Some(trend) = &fit.trend {
            let width = trend.outputs();
            trends = memory::filled(0.0, count * width)?;
            training.threads.map(
                (0..).step_by(PIECE).zip(trends.chunks_mut(PIECE * width)).collect(),
                |(first, piece)| {
                    let mut values = vec![0.0; width];
                    for (example, stored) in (first..).zip(piece.chunks_exact_mut(width)) {
                        trend.apply(training.query(example), &mut values);
                        stored
                            .iter_mut()
                            .zip(&values)
                            .for_each(|(stored, &value)| *stored = value as f32);
                    }
                    training.check_stop()
                },
            )?;
        }
        let (low, high) = range((0..count as u32).map(|example| training.class_of(example)));
        let usual = (fit.response.of(low), fit.response.of(high));
        Ok(Self { index: fit.space.index(training)?, fit, trends, usual })
    }

    /// Either all of the queries are examples, each then left out with its group, or none is.
    pub fn local_models(&self, training: Training, queries: &[Query]) -> Result<Vec<LocalModel>> {
        let Fit { space, neighbours, .. } = &self.fit;
        let left_out: Vec<_> =
            queries.iter().filter_map(|query| Some(query.example?.group)).collect();
        let k = if left_out.is_empty() { *neighbours } else { NEIGHBOURS_IN_VALIDATION };
        // Ties with the last neighbour count too, as far as a larger solve is affordable.
        let sizes = (k, k + k / 3);
        let found = self.index.nearest(
            &space.codes(training, queries),
            (&left_out, &|it| training.group_of(it)),
            sizes,
        )?;
        let model = |(neighbours, query): (Vec<Near>, &Query)| {
            let likeness = space.likeness(&neighbours, training.level());
            let row_weights: Vec<_> =
                neighbours.iter().map(|near| training.weight(near.point)).collect();
            let gram = || space.gram(&self.index, &neighbours);
            let weights = kernel_ridge::weights(gram, &likeness, &row_weights, space.penalty);
            let mut model =
                LocalModel { neighbours, weights, scores: Vec::new(), extrapolation: 0.0 };
            self.score(training, *query, &mut model);
            model
        };
        Ok(found.into_iter().zip(queries).map(model).collect())
    }

    fn score(&self, training: Training, query: Query, model: &mut LocalModel) {
        let cases = || model.neighbours.iter().map(|near| near.point).zip(&model.weights);
        let (mut shift, mut excess) = (Vec::new(), 0.0);
        if let Some(trend) = &self.fit.trend {
            shift.resize(trend.outputs(), 0.0);
            trend.apply(query, &mut shift);
            if !self.fit.response.logarithmic {
                (excess, model.extrapolation) =
                    (trend.excess(shift[0]), trend.extrapolation(shift[0]));
            }
            for (example, weight) in cases() {
                let there = &self.trends[example as usize * shift.len()..];
                shift
                    .iter_mut()
                    .zip(there)
                    .for_each(|(shift, &there)| *shift -= weight * f64::from(there));
            }
        }
        let response = self.fit.response;
        if training.class.labels == 0 {
            let local: f64 =
                cases().map(|(it, weight)| weight * response.of(training.class_of(it))).sum();
            // Only a trend may lead beyond the classes that have been seen.
            let (low, high) = (self.usual.0 + excess.min(0.0), self.usual.1 + excess.max(0.0));
            model.scores =
                vec![response.class((local + shift.iter().sum::<f64>()).max(low).min(high))];
        } else {
            let mut scores = vec![0.0; training.class.labels];
            cases().for_each(|(example, weight)| {
                scores[training.class_of(example) as usize] += weight
            });
            match (&mut scores[..], &shift[..]) {
                // Two labels share one target.
                ([first, second], [shift]) => (*first, *second) = (*first - shift, *second + shift),
                (scores, shift) => {
                    scores.iter_mut().zip(shift).for_each(|(score, shift)| *score += shift)
                }
            }
            (model.scores, model.extrapolation) = (scores, 0.0);
        }
    }

    pub fn distance_of(&self, near: Near) -> f64 {
        self.fit.space.distance_of(near)
    }

    /// What it holds for each row.
    pub fn bytes(&self) -> usize {
        self.index.bytes() + size_of_val(&self.trends[..])
    }
}
