//! A member: a space to find neighbours in, and a local model of them.

use fearless_simd::{Simd, dispatch, f32x16, f64x8};

use super::fit::Fit;
use super::kriging::{Kriging, Solution};
use super::opinion::Opinion;
use super::recipe::TrendKind;
use crate::error::Result;
use crate::index::{Near, PointIndex};
use crate::isa::prefetch;
use crate::memory;
use crate::numeric::{Bordered, Reals, dot};
use crate::training::{Example, Query, Training};
use crate::validation::Thinning;

/// The rows that one job evaluates a trend on.
const PIECE: usize = 4096;

/// A fit with its examples in place, ready for queries.
pub struct Member {
    pub fit: Fit,
    points: Points,
}

struct Points {
    index: PointIndex,
    /// The example of each point. `None` where they are all the examples, in order.
    examples: Option<Vec<u32>>,
    outcomes: Vec<Outcome>,
    /// The trend at each point.
    trends: Vec<f32>,
    /// The number of examples that have been offered.
    offered: u32,
}

/// What a local model needs of a point, in one place, since each is a miss of the cache.
#[derive(Clone, Copy)]
struct Outcome {
    /// Its label, or its number on the member's scale.
    response: f64,
    weight: f32,
    row: u32,
}

impl Outcome {
    fn of(fit: &Fit, training: Training, example: u32) -> Self {
        let Example { row, weight, .. } = training.examples.get(example);
        Self { response: fit.response.of(training.class_of(example)), weight, row }
    }
}

/// Ties with the last neighbour count too, as far as a larger solve is affordable.
fn with_ties(neighbours: usize) -> usize {
    neighbours + neighbours / 3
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
        let outcomes = memory::collect(
            (0..count as u32).map(|point| Outcome::of(fit, training, example(point))),
        )?;
        Ok(Self { index, examples, outcomes, trends, offered: training.all().end })
    }

    #[inline(always)]
    fn of(&self, near: &Near) -> &Outcome {
        &self.outcomes[near.point as usize]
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
                points.outcomes.try_reserve(1)?;
                points.examples.iter_mut().try_for_each(|all| all.try_reserve(1))?;
                points.index.push(&fit.space.codes(training, &[training.query(example)]))?;
                points.trends.extend(trend);
                points.outcomes.push(Outcome::of(fit, training, example));
                points.examples.iter_mut().for_each(|all| all.push(example));
            }
            points.offered += 1;
        }
        if points.index.is_outgrown() {
            *points = Points::new(fit, training, None)?;
        }
        Ok(())
    }

    /// For each query in turn, its local model of each size. Either all queries are examples, each
    /// left out with its cluster, or none is.
    pub fn local_models(
        &self,
        training: Training,
        queries: &[Query],
        sizes: &[usize],
    ) -> Result<Vec<LocalModel>> {
        let cluster = |query: &Query| Some(training.cluster_of(query.example?.number));
        let left_out: Vec<_> = queries.iter().filter_map(cluster).collect();
        let cluster_of = |point| training.cluster_of(self.points.example(point));
        let (codes, k) =
            (self.fit.space.codes(training, queries), sizes.iter().copied().fold(0, usize::max));
        let found =
            self.points.index.nearest(&codes, (&left_out, &cluster_of), (k, with_ties(k)))?;
        let asked = (queries, &found[..], sizes);
        Ok(match self.fit.single_precision {
            true => {
                dispatch!(training.level(), simd => self.solve::<_, f32x16<_>>(simd, training, asked))
            }
            false => {
                dispatch!(training.level(), simd => self.solve::<_, f64x8<_>>(simd, training, asked))
            }
        })
    }

    #[inline(always)]
    fn solve<S: Simd, V: Reals<S>>(
        &self,
        simd: S,
        training: Training,
        (queries, found, sizes): (&[Query], &[Vec<Near>], &[usize]),
    ) -> Vec<LocalModel> {
        let (Fit { space, trend, .. }, numeric) = (&self.fit, training.class.labels == 0);
        let kernel = (space.geometry.covariance, 1.0 / space.grid.unit);
        let (mut system, mut here) =
            (Bordered::<S, V>::new(simd), vec![0.0; self.fit.trend_outputs()]);
        let (mut covariances, mut row_weights, mut responses) =
            (Vec::new(), Vec::new(), Vec::new());
        let (mut models, mut room) = (Vec::with_capacity(queries.len() * sizes.len()), Vec::new());
        for (number, (&query, nearest)) in queries.iter().zip(found).enumerate() {
            for near in found.get(number + 1).into_iter().flatten() {
                prefetch(simd, std::slice::from_ref(self.points.of(near)));
                prefetch(simd, self.trend_at(near));
                self.points.index.prefetch(simd, near);
            }
            if let Some(trend) = trend {
                trend.apply(query, &mut here);
            }
            space.covariances(simd, nearest, &mut covariances);
            row_weights.clear();
            row_weights.extend(nearest.iter().map(|near| f64::from(self.points.of(near).weight)));
            responses.clear();
            responses.extend(nearest.iter().filter(|_| numeric).map(|near| {
                self.points.of(near).response
                    - self.trend_at(near).first().map_or(0.0, |&it| it.into())
            }));
            for &size in sizes {
                let last = nearest.get(size - 1).map_or(i32::MAX, |near| near.sum);
                let count = nearest.partition_point(|near| near.sum <= last).min(with_ties(size));
                let (neighbours, responses) =
                    (&nearest[..count], &responses[..count.min(responses.len())]);
                let kriging = Kriging {
                    covariances: &covariances[..count],
                    row_weights: &row_weights,
                    responses,
                };
                let solution = kriging.solve(
                    &mut system,
                    #[inline(always)]
                    |system| {
                        self.points.index.distances_among(
                            simd,
                            neighbours,
                            &mut room,
                            #[inline(always)]
                            |place, distances| {
                                system.set_kernel(place, distances, kernel);
                            },
                        );
                    },
                    space.penalty,
                );
                let opinion = if numeric {
                    self.on_number(training, here.first().copied(), responses, &solution)
                } else {
                    self.on_labels(training, &here, neighbours, self.weights(&solution))
                };
                let case = |(near, weight)| Case {
                    row: self.points.of(near).row,
                    distance: space.distance_of(*near),
                    weight,
                };
                models.push(LocalModel {
                    opinion,
                    cases: neighbours.iter().zip(solution.weights).map(case).collect(),
                });
            }
        }
        models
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
        trend: Option<f64>,
        responses: &[f64],
        solution: &Solution,
    ) -> Opinion {
        let (response, trend, mut excess, mut extrapolation) =
            (self.fit.response, trend.unwrap_or(0.0), 0.0, 0.0);
        if let Some(fitted) = &self.fit.trend {
            // On a log scale, even a small extrapolation would multiply the answer.
            if !response.logarithmic && self.fit.recipe.trend == Some(TrendKind::Linear) {
                (excess, extrapolation) = (fitted.excess(trend), fitted.extrapolation(trend));
            }
        }
        // The answer may leave the range of the training classes only as far as the trend does.
        let (low, high) = training.examples.class_range;
        let (low, high) = (response.of(low) + excess.min(0.0), response.of(high) + excess.max(0.0));
        let answer = (trend + dot(self.weights(solution), responses)).max(low).min(high);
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
        here: &[f64],
        neighbours: &[Near],
        weights: &[f64],
    ) -> Opinion {
        let (recipe, outputs) = (self.fit.recipe, self.fit.trend_outputs());
        let (mut local, mut there) = (vec![0.0; training.class.labels], vec![0.0; outputs]);
        for (near, weight) in neighbours.iter().zip(weights) {
            local[self.points.of(near).response as usize] += weight;
            there
                .iter_mut()
                .zip(self.trend_at(near))
                .for_each(|(sum, &it)| *sum -= weight * f64::from(it));
        }
        add_targets(&mut local, &there);
        let mut opinion = Opinion { scores: local.clone(), ..Opinion::default() };
        add_targets(&mut opinion.scores, here);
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
        let Points { index, examples, outcomes, trends, .. } = &self.points;
        index.bytes()
            + size_of_val(&outcomes[..])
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
