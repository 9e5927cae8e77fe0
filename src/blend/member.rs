//! A member: a space to find neighbours in, and a local model of them.

use fearless_simd::dispatch;
use serde::{Deserialize, Serialize};

use super::kernel_ridge::{KernelRidge, Solution};
use super::recipe::Recipe;
use super::trend::Trend;
use crate::index::{Near, PointIndex};
use crate::isa::prefetch;
use crate::numeric::{dot, range};
use crate::space::Space;
use crate::training::{Query, Response, Sample, Training};
use crate::{Result, memory};

const NEIGHBOURS: usize = 112;
/// The rows that one job evaluates a trend on.
const PIECE: usize = 4096;

/// All that a member has learned.
#[derive(Serialize, Deserialize)]
pub struct Fit {
    pub space: Space,
    trend: Option<Trend>,
    pub response: Response,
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

/// One member's local model for one query.
pub struct LocalModel {
    pub neighbours: Vec<Near>,
    /// How much each neighbour's class counts.
    pub weights: Vec<f64>,
    /// The number, or an uncalibrated score for each label.
    pub scores: Vec<f64>,
    /// The expected size of a numeric answer's error.
    pub spread: f64,
    /// From 0 to 1: how far outside the training data the member's trend puts the query.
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

    /// The local model of each query. Either all queries are examples, each left out with its
    /// group, or none is. A model has at most `most` neighbours, apart from ties.
    pub fn local_models(
        &self,
        training: Training,
        queries: &[Query],
        most: usize,
    ) -> Result<Vec<LocalModel>> {
        let Fit { space, neighbours, .. } = &self.fit;
        let left_out: Vec<_> =
            queries.iter().filter_map(|query| Some(query.example?.group)).collect();
        let k = most.min(*neighbours);
        // Ties with the last neighbour count too, as far as a larger solve is affordable.
        let sizes = (k, k + k / 3);
        let found = self.index.nearest(
            &space.codes(training, queries),
            (&left_out, &|it| training.group_of(it)),
            sizes,
        )?;
        let model = |(neighbours, &query): (Vec<Near>, &Query)| {
            self.prefetch(training, &neighbours);
            let likeness = &space.likeness(&neighbours, training.level());
            let examples = neighbours.iter().map(|near| near.point);
            let row_weights = &Vec::from_iter(examples.clone().map(|it| training.weight(it)));
            let numeric = examples.filter(|_| training.class.labels == 0);
            let responses = &Vec::from_iter(numeric.map(|it| self.beyond_trend(training, it)));
            let gram = || space.gram(&self.index, &neighbours);
            let Solution { weights, spread } =
                KernelRidge { likeness, row_weights, responses }.solve(gram, space.penalty);
            let mut model =
                LocalModel { neighbours, weights, scores: Vec::new(), spread, extrapolation: 0.0 };
            match training.class.labels {
                0 => self.score_number(query, responses, &mut model),
                _ => self.score_labels(training, query, &mut model),
            }
            model
        };
        Ok(found.into_iter().zip(queries).map(model).collect())
    }

    /// Starts loading the neighbours' classes and trends, so that they are in cache once the system
    /// is solved.
    fn prefetch(&self, training: Training, neighbours: &[Near]) {
        let width = self.trends.len() / training.examples.len();
        dispatch!(training.level(), simd => for near in neighbours {
            prefetch(simd, training.class_cell(near.point));
            prefetch(simd, &self.trends[near.point as usize * width..][..width]);
        });
    }

    /// An example's response, less the trend there.
    fn beyond_trend(&self, training: Training, example: u32) -> f64 {
        let trend = self.trends.get(example as usize).map_or(0.0, |&it| it.into());
        self.fit.response.of(training.class_of(example)) - trend
    }

    fn score_number(&self, query: Query, responses: &[f64], model: &mut LocalModel) {
        let (response, mut trend, mut excess) = (self.fit.response, [0.0], 0.0);
        if let Some(fitted) = &self.fit.trend {
            fitted.apply(query, &mut trend);
            // On a log scale, even a small extrapolation would multiply the answer.
            if !response.logarithmic {
                (excess, model.extrapolation) =
                    (fitted.excess(trend[0]), fitted.extrapolation(trend[0]));
            }
        }
        // The answer may leave the range of the training classes only as far as the trend does.
        let (low, high) = (self.usual.0 + excess.min(0.0), self.usual.1 + excess.max(0.0));
        let answer = (trend[0] + dot(&model.weights, responses)).max(low).min(high);
        model.scores = vec![response.class(answer)];
        model.spread = response.class(answer + model.spread) / 2.0
            - response.class(answer - model.spread) / 2.0;
    }

    fn score_labels(&self, training: Training, query: Query, model: &mut LocalModel) {
        let mut scores = vec![0.0; training.class.labels];
        let mut shift = vec![0.0; self.fit.trend.as_ref().map_or(0, Trend::outputs)];
        self.fit.trend.iter().for_each(|trend| trend.apply(query, &mut shift));
        for (near, weight) in model.neighbours.iter().zip(&model.weights) {
            scores[training.class_of(near.point) as usize] += weight;
            let there = &self.trends[near.point as usize * shift.len()..];
            shift
                .iter_mut()
                .zip(there)
                .for_each(|(shift, &there)| *shift -= weight * f64::from(there));
        }
        match (&mut scores[..], &shift[..]) {
            // Two labels share one target.
            ([first, second], [shift]) => (*first, *second) = (*first - shift, *second + shift),
            (scores, shift) => {
                scores.iter_mut().zip(shift).for_each(|(score, shift)| *score += shift)
            }
        }
        model.scores = scores;
    }

    pub fn distance_of(&self, near: Near) -> f64 {
        self.fit.space.distance_of(near)
    }

    /// The memory that its rows take.
    pub fn bytes(&self) -> usize {
        self.index.bytes() + size_of_val(&self.trends[..])
    }
}
