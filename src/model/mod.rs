//! LazyBlend as one type, which owns its rows. A host converts its table, calls a method, and
//! converts the result.

mod answering;
mod learned_space;
mod saving;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

pub use answering::Queries;
pub use learned_space::LearnedSpace;
use serde::Deserialize;

use crate::blend::{Blend, Fitted, Forecast, Learner, LeftOut, Member, Plan};
use crate::dataset::{Batch, Dataset};
use crate::error::{Result, require};
use crate::explain::Explainer;
use crate::features::Imputer;
use crate::settings::Attribute;
use crate::training::{Examples, NEVER, Training};
use crate::validation::{Folds, HeldOut};

/// A fit is out of date when the rows have grown by this factor.
const GROWTH: f64 = 1.5;
/// It also is when this share of the weight has moved between the labels, as when a new one appears.
const DRIFT: f64 = 0.05;
/// A guest is validated in this many parts of each fold, so that it lacks few rows.
const GUEST_PARTS: usize = 3;

/// Whether a fit to `fitted` rows should be done again on `rows`. All refits together then cost a
/// few times as much as the last.
pub fn has_outgrown(rows: usize, fitted: usize) -> bool {
    rows > 0 && rows as f64 >= GROWTH * fitted as f64
}

/// How a [`Model`] is fitted. In JSON nothing is required.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BlendOptions {
    /// The most members that get a share.
    pub members: usize,
    /// Decides the validation rows and the batches of learning.
    pub seed: i64,
}

impl Default for BlendOptions {
    fn default() -> Self {
        Self { members: 5, seed: 1 }
    }
}

impl BlendOptions {
    /// Learns from the rows that have a class and a weight.
    pub fn fit(self, dataset: Dataset) -> Result<Model> {
        self.fit_with(dataset, None, &NEVER)
    }

    /// The same, until `stop` is set. The host may offer one member of its own, the *guest*, by its
    /// answers for [`Self::held_out`]. If that gets a share, it must also answer each query.
    pub fn fit_with(
        self,
        dataset: Dataset,
        guest: Option<&[f64]>,
        stop: &AtomicBool,
    ) -> Result<Model> {
        let fitted = self.fitted(&dataset, guest, stop)?;
        Ok(Model::new(dataset, self, fitted))
    }

    /// The rows that a guest must answer before the fit.
    pub fn held_out(self, dataset: &Dataset) -> Result<HeldOut> {
        HeldOut::of(dataset, GUEST_PARTS, |training| Folds::for_blend(training, self.seed, true))
    }

    fn fitted(self, dataset: &Dataset, guest: Option<&[f64]>, stop: &AtomicBool) -> Result<Fitted> {
        require!(self.members > 0, "a blend needs at least 1 member");
        let examples = Examples::of(dataset)?;
        let training = Training::new(dataset, &examples, stop);
        let (blend, imputer) = if examples.is_empty() {
            (Blend::default(), Imputer::default())
        } else {
            let folds = Folds::for_blend(training, self.seed, guest.is_some())?;
            Learner::new(training, self.seed, false).blend(&folds, self.members, guest)?
        };
        let forecast = Forecast::fit(training, self.members, self.seed)?;
        let (rows, base_rate) = (dataset.rows().len(), examples.base_rate());
        Ok(Fitted { examples, blend, forecast, imputer, rows, base_rate })
    }
}

/// A fitted blend with its training rows, ready for queries from any number of threads.
pub struct Model {
    dataset: Dataset,
    options: BlendOptions,
    fitted: Fitted,
    left_out: OnDemand<LeftOut>,
    explainer: OnDemand<Explainer>,
}

impl Model {
    fn new(dataset: Dataset, options: BlendOptions, fitted: Fitted) -> Self {
        Self { dataset, options, fitted, left_out: OnDemand::new(), explainer: OnDemand::new() }
    }

    /// The training rows.
    pub fn dataset(&self) -> &Dataset {
        &self.dataset
    }

    /// The candidates, and how they did in validation.
    pub fn validation(&self) -> &Plan {
        &self.fitted.blend.plan
    }

    /// Adds all of the rows or none. They serve as neighbours at once, at a cost that does not grow
    /// with the model. Nothing is fitted until [`Self::refresh`] or [`Self::refit`].
    pub fn extend<'a>(&mut self, batch: impl Into<Batch<'a>>) -> Result<()> {
        let (batch, first) = (batch.into(), self.dataset.rows().len());
        let Fitted { examples, blend, forecast, .. } = &mut self.fitted;
        self.dataset.input().check(batch.rows)?;
        Examples::check(batch.rows, examples.class)?;
        self.dataset.add(batch)?;
        (self.left_out, self.explainer) = (OnDemand::new(), OnDemand::new());
        examples.extend(&self.dataset, first)?;
        let training = Training::new(&self.dataset, examples, &NEVER);
        if let Some(forecast) = forecast {
            let dates = batch.rows.iter().map(|row| row.value(forecast.attribute));
            forecast.latest = dates.fold(forecast.latest, f64::max);
        }
        let blends = [blend].into_iter().chain(forecast.iter_mut().map(|it| &mut it.blend));
        blends.flat_map(|it| &mut it.members).try_for_each(|member| member.catch_up(training))
    }

    /// See [`Dataset::allow_labels`]. Until the next fit, the new labels are all alike.
    pub fn allow_labels(&mut self, attributes: &[Attribute]) {
        self.dataset.allow_labels(attributes);
    }

    /// Whether the rows have changed so much that the next query should wait for a new fit.
    pub fn is_outgrown(&self) -> bool {
        let Fitted { examples, blend, rows, base_rate, .. } = &self.fitted;
        let moved = || {
            examples
                .base_rate()
                .iter()
                .zip(base_rate)
                .map(|(now, then)| (now - then).abs())
                .sum::<f64>()
        };
        has_outgrown(self.dataset.rows().len(), *rows)
            || blend.plan.candidates.is_empty() && !examples.is_empty()
            || examples.class.labels > 0 && moved() / 2.0 > DRIFT
    }

    /// Fits again if the model [is outgrown](Self::is_outgrown). Call it between updates and queries.
    pub fn refresh(&mut self) -> Result<()> {
        if self.is_outgrown() { self.refit(None, &NEVER) } else { Ok(()) }
    }

    /// Becomes the model of [`BlendOptions::fit_with`] on all rows so far, or stays as it is if
    /// that fails.
    pub fn refit(&mut self, guest: Option<&[f64]>, stop: &AtomicBool) -> Result<()> {
        self.fitted = self.options.fitted(&self.dataset, guest, stop)?;
        (self.left_out, self.explainer) = (OnDemand::new(), OnDemand::new());
        Ok(())
    }

    /// The memory that it holds for the rows, beside the dataset's.
    pub fn bytes(&self) -> usize {
        let Fitted { examples, blend, forecast, .. } = &self.fitted;
        let members = blend.members.iter().chain(forecast.iter().flat_map(|it| &it.blend.members));
        examples.bytes() + members.map(Member::bytes).sum::<usize>()
    }
}

/// Something costly that most users never ask for. It is derived from the model, and never saved.
struct OnDemand<T>(Mutex<Option<Arc<T>>>);

impl<T> OnDemand<T> {
    fn new() -> Self {
        Self(Mutex::new(None))
    }

    fn get(&self, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match &*known {
            Some(value) => Ok(value.clone()),
            None => Ok(known.insert(Arc::new(make()?)).clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Batch, BlendOptions, Dataset, Model};
    use crate::numeric::Random;
    use crate::rows::{Rows, Text};
    use crate::settings::{Attribute, Class, Settings};

    /// The unit tests run with overflow checks, so this takes every part of a model through them.
    #[test]
    fn a_model_of_every_kind_of_attribute_covers_with_weights_groups_and_copies() {
        for labels in [0, 2] {
            let mut random = Random::new(1);
            let texts =
                Vec::from_iter((0..50).map(|it| Text::from(format!("w{} w{}", it % 7, it % 5))));
            let mut row = |number: u32| {
                let [x, noise] = [(); 2].map(|()| random.share());
                let class = if labels == 0 { x + noise } else { f64::from(x + noise > 1.6) };
                [
                    x,
                    f64::from(number % 3000) * 3.6e6,
                    random.below(40) as f64,
                    random.below(51) as f64,
                    class,
                ]
            };
            let (mut values, queries) = (
                Vec::from_iter((0..4500).flat_map(&mut row)),
                Vec::from_iter((0..1000).flat_map(&mut row)),
            );
            values.extend_from_within(..5 * 500);
            let weights = &Vec::from_iter((0..5000).map(|row| f64::from(1 + row % 4)));
            let groups = &Vec::from_iter((0..5000).map(|row| f64::from(row % 900)));
            let attributes = vec![
                Attribute::Numeric,
                Attribute::Date,
                Attribute::Nominal(40),
                Attribute::Text,
                Attribute::Ignored,
            ];
            let class = Some(Class { attribute: 4, labels });
            let mut dataset =
                Dataset::new(Settings { class, ..Settings::new(attributes) }).unwrap();
            let [rows, queries] =
                [&values, &queries].map(|it| Rows::flat(5, it).unwrap().with_texts(&texts));
            dataset.add(Batch { rows, weights, groups }).unwrap();
            let model = BlendOptions::default().fit(dataset).unwrap();
            let model = Model::from_bytes(&model.to_bytes().unwrap()).unwrap();

            let classes = (0..queries.len()).map(|row| queries.value(row, 4));
            let covered = if labels == 0 {
                let intervals = model.intervals(queries, 0.9).unwrap();
                classes
                    .zip(intervals)
                    .filter(|(class, [low, high])| (low..=high).contains(&class))
                    .count()
            } else {
                let sets = model.label_sets(queries, 0.9).unwrap();
                classes.zip(sets).filter(|(class, set)| set.contains(&(*class as u32))).count()
            };
            assert!((870..960).contains(&covered), "{covered}");
            assert_eq!(model.importance().unwrap()[0].attribute, 0);
        }
    }
}
