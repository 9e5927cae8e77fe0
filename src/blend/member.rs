//! A member: a space to find neighbours in, and a local model of them.

use fearless_simd::dispatch;

use super::kriging::{Kriging, Solution};
use super::recipe::{Effort, Recipe, TrendKind};
use super::trend::Trend;
use crate::error::Result;
use crate::features::{Response, Sample, additive};
use crate::index::{Near, PointIndex};
use crate::isa::prefetch;
use crate::memory;
use crate::numeric::dot;
use crate::space::Space;
use crate::training::{Query, Training};
use crate::validation::Thinning;

const NEIGHBOURS: usize = 112;
/// Training longer takes this many times the steps.
const LONGER: f64 = 4.0;
/// The rows that one job evaluates a trend on.
const PIECE: usize = 4096;

/// All that a member has learned.
pub struct Fit {
    pub recipe: Recipe,
    pub space: Space,
    pub trend: Option<Trend>,
    pub response: Response,
    /// The rows in each local model, apart from ties.
    pub neighbours: usize,
}

impl Fit {
    /// A forecast's sample for its space has other columns. Only a linear trend may run on in time.
    pub fn new(recipe: Recipe, sample: &Sample, for_space: &Sample) -> Result<Self> {
        let trend = recipe.trend.map(|kind| match kind {
            TrendKind::Linear if recipe.thinning.is_none() => Trend::fit(sample),
            TrendKind::Linear => Trend::fit(&sample.enlarged(recipe.thinning)),
            TrendKind::Additive => {
                Trend::fit(&additive::terms_of(&for_space.enlarged(recipe.thinning)))
            }
        });
        let residuals = trend.as_ref().map(|trend| trend.residuals(for_space));
        let targets = residuals.as_ref().unwrap_or(&for_space.targets);
        let effort = if recipe.effort == Effort::Normal { 1.0 } else { LONGER };
        let space = Space::learn(recipe.space, for_space, targets.as_ref(), effort)?;
        Ok(Self { recipe, space, trend, response: for_space.response, neighbours: NEIGHBOURS })
    }

    fn trend_outputs(&self) -> usize {
        self.trend.as_ref().map_or(0, Trend::outputs)
    }

    fn takes(&self, training: Training, example: u32) -> bool {
        self.recipe.thinning.is_none_or(|thinning| thinning.keeps(training, example))
    }

    /// Writes the trend at each of some examples.
    fn store_trends(
        &self,
        training: Training,
        examples: impl Iterator<Item = u32>,
        stored: &mut [f32],
    ) {
        let Some(trend) = &self.trend else { return };
        let mut values = vec![0.0; trend.outputs()];
        for (stored, example) in stored.chunks_exact_mut(values.len()).zip(examples) {
            trend.apply(training.query(example), &mut values);
            stored.iter_mut().zip(&values).for_each(|(stored, &value)| *stored = value as f32);
        }
    }
}

/// A fit with its examples in place, ready for queries.
pub struct Member {
    pub fit: Fit,
    points: Points,
}

struct Points {
    index: PointIndex,
    /// The example of each point. `None` where they are all the examples, in order.
    examples: Option<Vec<u32>>,
    /// The trend at each point.
    trends: Vec<f32>,
    /// The number of examples that have been offered.
    offered: u32,
}

/// What one member says of one query, before calibration.
#[derive(Clone, Default)]
pub struct Opinion {
    /// The number, or a score for each label.
    pub scores: Vec<f64>,
    /// For labels, in a member that trusts its trend: what the neighbours add to each score.
    pub correction: Vec<f64>,
    /// The standard deviation of a number's error, by the local model.
    pub deviation: f64,
    /// From 0 to 1: how far outside the training data the member's trend puts the query.
    pub extrapolation: f64,
}

impl Opinion {
    /// The scores without this share of the correction.
    pub fn shrunk(&self, shrinkage: f64) -> Vec<f64> {
        let mut scores = self.scores.clone();
        scores.iter_mut().zip(&self.correction).for_each(|(score, it)| *score -= shrinkage * it);
        scores
    }
}

/// One member's local model for one query.
pub struct LocalModel {
    pub opinion: Opinion,
    pub cases: Vec<Case>,
}

/// A training row in a local model.
#[derive(Clone, Copy)]
pub struct Case {
    /// Its number in the dataset, from 0.
    pub row: u32,
    /// From the query, in the member's space.
    pub distance: f64,
    /// How much its class counts. The weights add up to 1, and some may be negative.
    pub weight: f64,
}

impl Points {
    fn new(fit: &Fit, training: Training, among: Option<&[u32]>) -> Result<Self> {
        let mut examples = among.map(|among| memory::collect(among.iter().copied())).transpose()?;
        if fit.recipe.thinning.is_some() {
            let mut kept = examples.map_or_else(|| memory::collect(training.all()), Ok)?;
            kept.retain(|&example| fit.takes(training, example));
            examples = Some(kept);
        }
        let count = examples.as_ref().map_or(training.examples.len(), Vec::len);
        let example = |point: u32| examples.as_ref().map_or(point, |all| all[point as usize]);
        let mut trends = memory::filled(0.0, count * fit.trend_outputs())?;
        let pieces =
            (0..).step_by(PIECE).zip(trends.chunks_mut(PIECE * fit.trend_outputs().max(1)));
        training.threads.map(pieces.collect(), |(first, piece)| {
            fit.store_trends(training, (first..).map(example), piece);
            training.check_stop()
        })?;
        let index = fit.space.index(training, count, example)?;
        Ok(Self { index, examples, trends, offered: training.all().end })
    }

    #[inline]
    fn example(&self, point: u32) -> u32 {
        self.examples.as_ref().map_or(point, |all| all[point as usize])
    }
}

impl Member {
    /// Its neighbours come from `among`, or else from all examples.
    pub fn new(fit: Fit, training: Training, among: Option<&[u32]>) -> Result<Self> {
        Ok(Self { points: Points::new(&fit, training, among)?, fit })
    }

    /// Takes in the examples that have been added, at a cost that does not grow with the others.
    pub fn catch_up(&mut self, training: Training) -> Result<()> {
        let Self { fit, points } = self;
        for example in points.offered..training.all().end {
            if fit.takes(training, example) {
                let mut trend = vec![0.0; fit.trend_outputs()];
                fit.store_trends(training, [example].into_iter(), &mut trend);
                points.trends.try_reserve(trend.len())?;
                points.examples.iter_mut().try_for_each(|all| all.try_reserve(1))?;
                points.index.push(&fit.space.codes(training, &[training.query(example)]))?;
                points.trends.extend(trend);
                points.examples.iter_mut().for_each(|all| all.push(example));
            }
            points.offered += 1;
        }
        if points.index.is_outgrown() {
            *points = Points::new(fit, training, None)?;
        }
        Ok(())
    }

    /// The local model of each query. Either all queries are examples, each left out with its
    /// cluster, or none is.
    pub fn local_models(&self, training: Training, queries: &[Query]) -> Result<Vec<LocalModel>> {
        let Fit { space, neighbours: k, .. } = &self.fit;
        let cluster = |query: &Query| Some(training.cluster_of(query.example?.number));
        let left_out: Vec<_> = queries.iter().filter_map(cluster).collect();
        let cluster_of = |point| training.cluster_of(self.points.example(point));
        // Ties with the last neighbour count too, as far as a larger solve is affordable.
        let sizes = (*k, k + k / 3);
        let found = self.points.index.nearest(
            &space.codes(training, queries),
            (&left_out, &cluster_of),
            sizes,
        )?;
        Ok(found
            .iter()
            .zip(queries)
            .map(|(near, &query)| self.local_model(training, query, near))
            .collect())
    }

    fn local_model(&self, training: Training, query: Query, neighbours: &[Near]) -> LocalModel {
        let (space, numeric) = (&self.fit.space, training.class.labels == 0);
        let examples = || neighbours.iter().map(|near| self.points.example(near.point));
        // They are then in cache once the system is solved.
        dispatch!(training.level(), simd => for (near, example) in neighbours.iter().zip(examples()) {
            prefetch(simd, training.class_cell(example));
            prefetch(simd, self.trend_at(near));
        });
        let covariances = &space.covariances(neighbours, training.level());
        let row_weights = &Vec::from_iter(examples().map(|it| training.weight(it)));
        let residual = |(near, example)| {
            let trend = self.trend_at(near).first().map_or(0.0, |&it| it.into());
            self.fit.response.of(training.class_of(example)) - trend
        };
        let responses =
            &Vec::from_iter(neighbours.iter().zip(examples()).filter(|_| numeric).map(residual));
        let solution = Kriging { covariances, row_weights, responses }
            .solve(|| space.gram(&self.points.index, neighbours), space.penalty);
        let opinion = if numeric {
            self.on_number(training, query, responses, &solution)
        } else {
            self.on_labels(training, query, neighbours, self.weights(&solution))
        };
        let case = |((&near, example), weight)| Case {
            row: training.examples.get(example).row,
            distance: space.distance_of(near),
            weight,
        };
        LocalModel {
            opinion,
            cases: neighbours.iter().zip(examples()).zip(solution.weights).map(case).collect(),
        }
    }

    fn weights<'a>(&self, solution: &'a Solution) -> &'a [f64] {
        if self.fit.recipe.trusts_trend() { &solution.simple_weights } else { &solution.weights }
    }

    #[inline(always)]
    fn trend_at(&self, near: &Near) -> &[f32] {
        let width = self.fit.trend_outputs();
        &self.points.trends[near.point as usize * width..][..width]
    }

    fn on_number(
        &self,
        training: Training,
        query: Query,
        responses: &[f64],
        solution: &Solution,
    ) -> Opinion {
        let (response, mut trend, mut excess, mut extrapolation) =
            (self.fit.response, [0.0], 0.0, 0.0);
        if let Some(fitted) = &self.fit.trend {
            fitted.apply(query, &mut trend);
            // On a log scale, even a small extrapolation would multiply the answer.
            if !response.logarithmic && self.fit.recipe.trend == Some(TrendKind::Linear) {
                (excess, extrapolation) = (fitted.excess(trend[0]), fitted.extrapolation(trend[0]));
            }
        }
        // The answer may leave the range of the training classes only as far as the trend does.
        let (low, high) = training.examples.class_range;
        let (low, high) = (response.of(low) + excess.min(0.0), response.of(high) + excess.max(0.0));
        let answer = (trend[0] + dot(self.weights(solution), responses)).max(low).min(high);
        let deviation = response.class(answer + solution.deviation) / 2.0
            - response.class(answer - solution.deviation) / 2.0;
        Opinion {
            scores: vec![response.class(answer)],
            deviation,
            extrapolation,
            correction: Vec::new(),
        }
    }

    fn on_labels(
        &self,
        training: Training,
        query: Query,
        neighbours: &[Near],
        weights: &[f64],
    ) -> Opinion {
        let (recipe, outputs) = (self.fit.recipe, self.fit.trend_outputs());
        let (mut local, mut here, mut there) =
            (vec![0.0; training.class.labels], vec![0.0; outputs], vec![0.0; outputs]);
        self.fit.trend.iter().for_each(|trend| trend.apply(query, &mut here));
        for (near, weight) in neighbours.iter().zip(weights) {
            local[training.label_of(self.points.example(near.point))] += weight;
            there
                .iter_mut()
                .zip(self.trend_at(near))
                .for_each(|(sum, &it)| *sum -= weight * f64::from(it));
        }
        add_targets(&mut local, &there);
        let mut opinion = Opinion { scores: local.clone(), ..Opinion::default() };
        add_targets(&mut opinion.scores, &here);
        if recipe.trusts_trend() {
            let (base_rate, mass) = (
                Thinning::base_rate(recipe.thinning, training.examples.base_rate()),
                weights.iter().sum::<f64>(),
            );
            opinion
                .scores
                .iter_mut()
                .zip(&base_rate)
                .for_each(|(score, share)| *score += (1.0 - mass) * share);
            opinion.correction =
                local.iter().zip(base_rate).map(|(score, share)| score - mass * share).collect();
        }
        opinion
    }

    /// The memory that its rows take.
    pub fn bytes(&self) -> usize {
        let Points { index, examples, trends, .. } = &self.points;
        index.bytes()
            + size_of_val(&trends[..])
            + size_of_val(examples.as_deref().unwrap_or_default())
    }
}

fn add_targets(scores: &mut [f64], targets: &[f64]) {
    match (scores, targets) {
        // Two labels share one target.
        ([first, second], [target]) => (*first, *second) = (*first - target, *second + target),
        (scores, _) => scores.iter_mut().zip(targets).for_each(|(score, target)| *score += target),
    }
}
