//! LazyBlend: each query gets a kernel ridge model of its nearest rows in each of a few learned
//! spaces, and their answers are averaged. `docs/blend.md` describes the recipe.

mod answer;
mod calibration;
mod conformal;
mod fitting;
mod folds;
mod kernel_ridge;
mod left_out;
mod member;
mod plan;
mod recipe;
mod shares;
mod trend;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Deserialize;

pub use answer::{Answer, Case, Part};
pub(crate) use fitting::best_space;
pub use plan::{Candidate, Plan};

use crate::dataset::TILE;
use crate::error::require;
use crate::training::{Examples, Training};
use crate::{Class, Dataset, Result, Rows, memory, state};
use folds::Folds;
use left_out::LeftOut;
use member::{Fit, Member};

/// How a blend is fitted. In JSON nothing is required.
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

/// A fitted blend. It keeps no rows, so each call takes the dataset that it was fitted to.
///
/// The host may add one member of its own, the *guest*. It then answers the
/// [validation rows](Self::validation_rows) and each query, and the blend judges and weighs those
/// answers like any other member's.
pub struct Blend {
    plan: Plan,
    /// One for each candidate that has a share, but for the guest.
    members: Vec<Member>,
    examples: Examples,
    left_out: LeftOut,
}

impl Blend {
    fn new(plan: Plan, members: Vec<Member>, examples: Examples) -> Self {
        Self { plan, members, examples, left_out: LeftOut::default() }
    }

    /// Learns from the rows that have a class and a weight. Setting `stop` ends that early.
    pub fn fit(
        dataset: &Dataset,
        options: BlendOptions,
        guest: Option<&[f64]>,
        stop: &AtomicBool,
    ) -> Result<Self> {
        require!(options.members > 0, "a blend needs at least 1 member");
        let examples = Examples::of(dataset, dataset.rows().len())?;
        if examples.is_empty() {
            return Ok(Self::new(Plan::default(), Vec::new(), examples));
        }
        let (plan, members) = fitting::fit(examples.training(dataset, stop)?, options, guest)?;
        Ok(Self::new(plan, members, examples))
    }

    /// The rows that a guest must answer before the fit, without having seen them.
    pub fn validation_rows(dataset: &Dataset, options: BlendOptions) -> Result<Vec<u32>> {
        let (examples, never) =
            (Examples::of(dataset, dataset.rows().len())?, AtomicBool::new(false));
        let training = examples.training(dataset, &never)?;
        let folds = Folds::new(training, options.seed)?;
        Ok(folds.validation().map(|example| training.examples[example as usize].row).collect())
    }

    /// The candidates, and how they did in validation.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// For each query in turn, each label's probability or the number. `guest` holds the guest's
    /// answers in the same form, and is empty unless the guest has a share.
    pub fn predict(&self, dataset: &Dataset, queries: Rows, guest: &[f64]) -> Result<Vec<f64>> {
        let answers = self.answer(dataset, (queries, &[]), guest, |answer| answer.values)?;
        let mut all = memory::with_capacity(queries.len() * dataset.class()?.outputs())?;
        all.extend(answers.into_iter().flatten());
        Ok(all)
    }

    /// Like [`Self::predict`], but passes each whole [`Answer`] to `keep`. `own` is empty, or gives
    /// for each query a training row to leave out, with its copies and its group. The first call
    /// that leaves rows out learns the spaces again, which takes as long as a few fits.
    pub fn answer<T: Send>(
        &self,
        dataset: &Dataset,
        (queries, own): (Rows, &[u32]),
        guest: &[f64],
        keep: impl Fn(Answer) -> T + Sync,
    ) -> Result<Vec<T>> {
        dataset.input().check(queries)?;
        let never = AtomicBool::new(false);
        let training = self.examples.training(dataset, &never)?;
        let width = if self.plan.has_guest() { training.class.outputs() } else { 0 };
        require!(
            guest.len() == queries.len() * width,
            "the guest must give {width} numbers for each query"
        );
        let guest = held_within(guest, training.class, self.plan.usual)?;
        let own = self.examples.of_rows(own, queries.len())?;
        let folds = self.folds(training, &own)?;
        dataset.by_tile(queries.len(), |tile| {
            let guest = &guest[tile.start * width..tile.end * width];
            left_out::by_fold(&training.queries(queries, &own, tile), |fold, places, queries| {
                let guest = places.iter().flat_map(|place| &guest[place * width..][..width]);
                let members = folds.get(fold).unwrap_or(&self.members);
                let answers = answer::all(
                    training,
                    &self.plan,
                    members,
                    queries,
                    &Vec::from_iter(guest.copied()),
                )?;
                Ok(answers.into_iter().map(&keep).collect())
            })
        })
    }

    /// The members of each fold, or none where no row is left out.
    fn folds(&self, training: Training, own: &[u32]) -> Result<Arc<Vec<Vec<Member>>>> {
        if own.is_empty() {
            return Ok(Arc::default());
        }
        self.left_out.members(training, &self.plan, &self.members)
    }

    /// Rough answers for comparing one row with another: those of the member with the largest share,
    /// from fewer neighbours. `None` if the guest is the only member.
    pub fn sketch(
        &self,
        dataset: &Dataset,
        (queries, own): (Rows, &[u32]),
    ) -> Result<Option<Vec<f64>>> {
        /// Enough for a smooth answer, at a tenth of the cost.
        const NEIGHBOURS: usize = 48;
        dataset.input().check(queries)?;
        let Some((largest, candidate)) = self.largest_member() else {
            return Ok(None);
        };
        let never = AtomicBool::new(false);
        let training = self.examples.training(dataset, &never)?;
        let own = self.examples.of_rows(own, queries.len())?;
        let folds = self.folds(training, &own)?;
        let mut answers = memory::with_capacity(queries.len() * training.class.outputs())?;
        for tile in training.queries(queries, &own, 0..queries.len()).chunks(TILE) {
            let models = left_out::by_fold(tile, |fold, _, queries| {
                folds.get(fold).unwrap_or(&self.members)[largest]
                    .local_models(training, queries, NEIGHBOURS)
            })?;
            for mut model in models {
                candidate.calibration.inspect(|it| it.apply(&mut model.scores));
                answers.extend(model.scores);
            }
        }
        Ok(Some(answers))
    }

    /// The place among the members of the one with the largest share, and its candidate.
    fn largest_member(&self) -> Option<(usize, &Candidate)> {
        let members = (0..self.members.len()).zip(self.plan.with_share(&self.plan.candidates));
        members.max_by(|a, b| a.1.share.total_cmp(&b.1.share))
    }

    /// [`LearnedSpace::plane`](crate::LearnedSpace::plane) in the space of the member with the
    /// largest share. `None` if the guest is the only member.
    pub fn plane(&self, dataset: &Dataset, rows: Rows, basis: usize) -> Result<Option<Vec<f64>>> {
        self.largest_member()
            .map(|(largest, _)| self.members[largest].fit.space.plane(dataset, rows, basis))
            .transpose()
    }

    /// All that was learned, for [`Self::from_bytes`] in this or any later release.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let fits: Vec<_> = self.members.iter().map(|member| &member.fit).collect();
        state::to_bytes(&(&self.plan, fits))
    }

    /// Puts the dataset's rows into the saved spaces. Nothing is fitted.
    pub fn from_bytes(dataset: &Dataset, bytes: &[u8]) -> Result<Self> {
        let (plan, fits): (Plan, Vec<Fit>) = state::from_bytes(bytes)?;
        let examples = Examples::of(dataset, dataset.rows().len())?;
        let members = fitting::index(examples.training(dataset, &AtomicBool::new(false))?, fits)?;
        Ok(Self::new(plan, members, examples))
    }

    /// The memory that it holds for the rows, beside the dataset's.
    pub fn bytes(&self) -> usize {
        self.examples.bytes() + self.members.iter().map(Member::bytes).sum::<usize>()
    }
}

/// Clamps a guest's answers, because a model trained on a few rows may extrapolate wildly.
fn held_within(answers: &[f64], class: Class, usual: (f64, f64)) -> Result<Vec<f64>> {
    require!(answers.iter().all(|it| it.is_finite()), "the guest's answers must be finite");
    let (low, high) = if class.labels == 0 { usual } else { (0.0, 1.0) };
    memory::collect(answers.iter().map(|value| value.max(low).min(high)))
}
