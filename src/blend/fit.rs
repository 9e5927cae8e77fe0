//! What a member learns from its recipe.

use super::recipe::{Effort, Recipe, TrendKind};
use super::trend::Trend;
use crate::error::Result;
use crate::features::{Column, Response, Sample, additive};
use crate::space::{Space, Use};
use crate::training::Training;

/// The sizes of a local model that validation chooses from. With their border, they fill whole vectors.
pub const SIZES: [usize; 4] = [24, 40, 72, 104];
/// From this penalty on, a local model is conditioned well enough for single precision.
const AMPLE_PENALTY: f64 = 2e-3;
/// Training longer takes this many times the steps.
const LONGER: f64 = 3.0;

/// All that a member has learned.
pub struct Fit {
    pub recipe: Recipe,
    pub space: Space,
    pub trend: Option<Trend>,
    pub response: Response,
    /// The rows in each local model, apart from ties.
    pub neighbours: usize,
    pub single_precision: bool,
}

impl Fit {
    /// A forecast's sample for its space has other columns. Only a linear trend may run on in time.
    /// `steps` is a multiple of those that the recipe asks for.
    pub fn new(recipe: Recipe, sample: &Sample, for_space: &Sample, steps: f64) -> Result<Self> {
        let trend = recipe.trend.map(|kind| match kind {
            TrendKind::Linear if recipe.thinning.is_none() => Trend::fit(sample),
            TrendKind::Linear => Trend::fit(&sample.enlarged(recipe.thinning)),
            TrendKind::Additive => {
                Trend::fit(&additive::terms_of(&for_space.enlarged(recipe.thinning)))
            }
        });
        let residuals = trend.as_ref().map(|trend| trend.residuals(for_space));
        let targets = residuals.as_ref().unwrap_or(&for_space.targets);
        let effort = steps * if recipe.effort == Effort::Normal { 1.0 } else { LONGER };
        let space =
            Space::learn(recipe.space, for_space, targets.as_ref(), Use::Search { effort })?;
        let (response, single_precision) = (for_space.response, space.penalty >= AMPLE_PENALTY);
        Ok(Self {
            recipe,
            space,
            trend,
            response,
            neighbours: SIZES[SIZES.len() - 1],
            single_precision,
        })
    }

    /// Takes over the encodings of a sample that has seen more rows.
    pub fn renew(&mut self, sample: &Sample) {
        let of_trend = self.trend.iter_mut().flat_map(|it| &mut it.map.columns);
        self.space
            .columns_mut()
            .into_iter()
            .chain(of_trend)
            .for_each(|column| column.renew(sample));
    }

    /// Those that its space and its trend read.
    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.space.columns().into_iter().chain(self.trend.iter().flat_map(|it| &it.map.columns))
    }

    pub(super) fn trend_outputs(&self) -> usize {
        self.trend.as_ref().map_or(0, Trend::outputs)
    }

    pub(super) fn takes(&self, training: Training, example: u32) -> bool {
        self.recipe.thinning.is_none_or(|thinning| thinning.keeps(training, example))
    }

    /// Writes the trend at each of some examples.
    pub(super) fn store_trends(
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
