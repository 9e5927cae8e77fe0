//! From training rows to members with their shares.

use super::answer::guest_opinions;
use super::fit::{Fit, SIZES};
use super::member::Member;
use super::opinion::Opinion;
use super::plan::{self, Candidate, Plan, Tried};
use super::recipe::{Effort, Recipe};
use super::{Blend, forecast};
use crate::error::{Result, require};
use crate::features::{Column, Imputer, Response, Sample};
use crate::numeric::argmax;
use crate::space::SpaceKind;
use crate::threads::TILE;
use crate::training::Training;
use crate::validation::Folds;

/// From this many rows on, members are indexed one at a time, to keep the peak of memory low.
const LARGE: usize = 50_000;
/// A fit that lacks at most one row in this many is used as if it had seen all rows.
const NEGLIGIBLE: usize = 8;

/// A member's own error may rise by this many tolerances, since the blend averages most of it out.
const OWN_TOLERANCE: f64 = 2.0;
/// More effort must lower a member's squared error by this share.
const LEAST_GAIN: f64 = 0.003;
/// A member with a smaller share would gain too little from it.
const WORTH_MORE_EFFORT: f64 = 0.15;
/// The fits that validate forecasts only set shares and intervals, so half the steps do.
const STEPS_FOR_PERIODS: f64 = 0.5;

/// Learns members from some of the examples.
pub struct Learner<'a> {
    pub training: Training<'a>,
    pub seed: i64,
    /// Whether the members are for forecasts.
    pub ahead: bool,
    responses: Vec<Response>,
}

impl<'a> Learner<'a> {
    pub fn new(training: Training<'a>, seed: i64, ahead: bool) -> Self {
        Self { training, seed, ahead, responses: Response::choices(training) }
    }

    /// Validates the recipes that suit the data, and keeps at most `most` of them. `guest` holds
    /// the guest's answers for the validated rows.
    pub fn blend(
        &self,
        folds: &Folds,
        most: usize,
        guest: Option<&[f64]>,
    ) -> Result<(Blend, Imputer)> {
        let (training, all) = (self.training, &folds.order[..]);
        let visible = folds.all_visible()?;
        let samples = self.samples(&visible)?;
        let recipes = Recipe::pool(training, self.responses.len() > 1, self.ahead);
        let (mut tried, mut members) = self.validate(&recipes, folds, &samples)?;
        self.train_longer((&mut tried, &mut members), folds, &samples)?;
        let recipes: Vec<_> = tried.iter().flat_map(|it| it.recipe).collect();
        if let Some(guest) = guest {
            let rows = folds.validated.len();
            require!(
                guest.len() == rows * training.class.outputs(),
                "the guest must answer each of the {rows} validation rows"
            );
            // Without validation rows, the guest gets no share.
            if rows > 0 {
                let opinions =
                    guest_opinions(guest, training.class, training.examples.class_range)?;
                tried.push(Tried { recipe: None, neighbours: 0, opinions });
            }
        }
        let serves_for_all =
            folds.count == 1 && (all.len() - visible[0].len()) * NEGLIGIBLE <= all.len();
        let (plan, imputer, mut members) = if serves_for_all && !self.ahead {
            let plan = Plan::new(&samples[0], folds, &tried, most);
            let members = self.renewed(plan.with_share(members), &samples[0], &folds.order)?;
            (plan, Imputer::fit(&samples[0]), members)
        } else {
            drop((members, samples));
            let samples = self.samples(std::slice::from_ref(&folds.order))?;
            let plan = Plan::new(&samples[0], folds, &tried, most);
            let fits = self.fits(&plan.with_share(recipes), &samples)?.remove(0);
            (plan, Imputer::fit(&samples[0]), index(training, fits, None)?)
        };
        for (member, tried) in members.iter_mut().zip(plan.with_share(&tried)) {
            member.fit.neighbours = tried.neighbours;
        }
        Ok((Blend { plan, members }, imputer))
    }

    /// The same members with encodings of all rows, since an encoding gains from each.
    fn renewed(&self, members: Vec<Member>, sample: &Sample, all: &[u32]) -> Result<Vec<Member>> {
        if !sample.columns.iter().any(Column::is_encoded) {
            return Ok(members);
        }
        let mut fits = Vec::from_iter(members.into_iter().map(|member| member.fit));
        for &response in &self.responses {
            if fits.iter().any(|fit| fit.response == response) {
                let sample = Sample::new(self.training, all, response, self.seed)?;
                fits.iter_mut()
                    .filter(|fit| fit.response == response)
                    .for_each(|fit| fit.renew(&sample));
            }
        }
        index(self.training, fits, None)
    }

    /// Raises the effort for as long as validation gains. The member with the largest share goes
    /// first, and only if it gains do the others follow. A few periods are too little evidence for it.
    fn train_longer(
        &self,
        (tried, members): (&mut [Tried], &mut [Member]),
        folds: &Folds,
        samples: &[Sample],
    ) -> Result<()> {
        let has_more_rows = samples.first().is_some_and(|it| 2 * it.visible.len() > 3 * it.len());
        let efforts =
            [Effort::Longer].into_iter().chain(has_more_rows.then_some(Effort::LongerOnMoreRows));
        for effort in efforts.filter(|_| folds.count > 0 && !self.ahead) {
            let candidates = self.weighed(tried, folds);
            let leader = argmax(&Vec::from_iter(candidates.iter().map(|it| it.share)));
            let others = (0..tried.len())
                .filter(|&it| it != leader && candidates[it].share > WORTH_MORE_EFFORT)
                .collect();
            for numbers in [vec![leader], others] {
                let recipes = numbers
                    .iter()
                    .flat_map(|&it| tried[it].recipe)
                    .map(|it| Recipe { effort, ..it });
                let (longer, of_longer) =
                    self.validate(&Vec::from_iter(recipes), folds, samples)?;
                let scored = self.weighed(&longer, folds);
                for (((number, longer), member), scored) in
                    numbers.into_iter().zip(longer).zip(of_longer).zip(scored)
                {
                    if self.squared_error(&scored)
                        < (1.0 - LEAST_GAIN) * self.squared_error(&candidates[number])
                    {
                        (tried[number], members[number]) = (longer, member);
                    } else if number == leader {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    fn weighed(&self, tried: &[Tried], folds: &Folds) -> Vec<Candidate> {
        let (truth, rows) = (
            plan::truth(self.training, &folds.validated),
            Vec::from_iter(0..folds.validated.len()),
        );
        plan::weighed(self.training, tried, (&truth, &rows), (tried.len(), self.ahead))
    }

    /// The kind of space whose kernel models validate best.
    pub fn best_space(&self) -> Result<SpaceKind> {
        let folds = Folds::for_blend(self.training, self.seed, false)?;
        let kinds = SpaceKind::ALL.into_iter().filter(|kind| kind.suits(self.training));
        let (recipes, visible) = (Vec::from_iter(kinds.map(Recipe::plain)), folds.all_visible()?);
        let (tried, _) = self.validate(&recipes, &folds, &self.samples(&visible)?)?;
        let losses = self.weighed(&tried, &folds).into_iter().map(|it| -it.score.loss);
        Ok(recipes[argmax(&Vec::from_iter(losses))].space)
    }

    /// For each list of visible examples in turn, a sample for each response.
    pub fn samples<'v>(&self, visible: &'v [Vec<u32>]) -> Result<Vec<Sample<'v>>>
    where
        'a: 'v,
    {
        let wanted = visible
            .iter()
            .flat_map(|rows| self.responses.iter().map(move |&response| (rows, response)));
        let sample = |(rows, response): (&'v Vec<u32>, _)| {
            Sample::new(self.training, rows, response, self.seed)
        };
        self.training.threads.map(wanted.collect(), sample)
    }

    /// The fits by list of visible examples and recipe.
    pub fn fits(&self, recipes: &[Recipe], samples: &[Sample]) -> Result<Vec<Vec<Fit>>> {
        let by_list = samples.chunks(self.responses.len());
        let steps = if self.ahead && by_list.len() > 1 { STEPS_FOR_PERIODS } else { 1.0 };
        let jobs = by_list
            .clone()
            .flat_map(|samples| recipes.iter().map(move |&recipe| (recipe, samples)));
        let fit = |(recipe, samples): (Recipe, &[Sample])| {
            // An update may have brought a class that has no logarithm.
            let sample = samples.get(usize::from(recipe.logarithmic)).unwrap_or(&samples[0]);
            let own = match recipe.thinning {
                Some(thinning) => Some(sample.uniform(Some(thinning))).filter(|it| it.len() > 0),
                None => (recipe.effort == Effort::LongerOnMoreRows).then(|| sample.enlarged(None)),
            };
            let sample = own.as_ref().unwrap_or(sample);
            let for_space = self.ahead.then(|| forecast::with_recent_as_one(sample));
            Fit::new(recipe, sample, for_space.as_ref().unwrap_or(sample), steps)
        };
        let mut fits = self.training.threads.map(jobs.collect(), fit)?.into_iter();
        Ok(by_list.map(|_| fits.by_ref().take(recipes.len()).collect()).collect())
    }

    /// Each recipe's opinions of the validated rows, and the members of the last fold.
    fn validate(
        &self,
        recipes: &[Recipe],
        folds: &Folds,
        samples: &[Sample],
    ) -> Result<(Vec<Tried>, Vec<Member>)> {
        let (training, validated) = (self.training, &folds.validated);
        let sizes = &SIZES[if plan::tolerance(training) > 0.0 { 0 } else { SIZES.len() - 1 }..];
        let mut opinions =
            vec![vec![Opinion::default(); validated.len()]; recipes.len() * sizes.len()];
        let mut members = Vec::new();
        for (fold, fits) in self.fits(recipes, samples)?.into_iter().enumerate() {
            members.clear();
            // Hidden rows serve each other as neighbours, unless they are the future.
            members = index(
                training,
                fits,
                self.ahead.then(|| samples[fold * self.responses.len()].visible),
            )?;
            let rows: Vec<_> =
                (0..validated.len()).filter(|&row| validated[row].fold == fold).collect();
            let jobs = rows
                .chunks(TILE)
                .flat_map(|tile| (0..members.len()).map(move |member| (member, tile)));
            let tiles = training.threads.map(jobs.collect(), |(member, tile)| {
                training.check_stop()?;
                let queries: Vec<_> =
                    tile.iter().map(|&row| training.query(validated[row].example)).collect();
                let models = members[member].local_models(training, &queries, sizes)?;
                Ok((member, tile, Vec::from_iter(models.into_iter().map(|model| model.opinion))))
            })?;
            for (member, tile, found) in tiles {
                for (place, opinion) in found.into_iter().enumerate() {
                    opinions[member * sizes.len() + place % sizes.len()]
                        [tile[place / sizes.len()]] = opinion;
                }
            }
        }
        let mut opinions = opinions.into_iter();
        let of_each_size = |&recipe: &Recipe| {
            let tried =
                |(neighbours, opinions)| Tried { recipe: Some(recipe), neighbours, opinions };
            Vec::from_iter(sizes.iter().copied().zip(opinions.by_ref()).map(tried))
        };
        let all = Vec::from_iter(recipes.iter().map(of_each_size));
        Ok((training.threads.map(all, |tried| Ok(self.smallest_adequate(tried, folds)))?, members))
    }

    /// Of one recipe's sizes, the smallest that is nearly as good as the best.
    fn smallest_adequate(&self, mut tried: Vec<Tried>, folds: &Folds) -> Tried {
        if tried.len() == 1 || folds.count == 0 {
            return tried.swap_remove(tried.len() - 1);
        }
        let losses = Vec::from_iter(
            tried.chunks(1).map(|it| self.squared_error(&self.weighed(it, folds)[0])),
        );
        let bound = losses.iter().copied().fold(f64::MAX, f64::min)
            * (1.0 + OWN_TOLERANCE * plan::tolerance(self.training));
        let adequate = losses.iter().position(|&loss| loss <= bound);
        tried.swap_remove(adequate.unwrap_or(tried.len() - 1))
    }

    /// Up to a factor.
    fn squared_error(&self, candidate: &Candidate) -> f64 {
        let (low, high) = self.training.examples.class_range;
        match self.training.class.labels {
            0 => (candidate.score.loss / (high / 2.0 - low / 2.0).max(f64::MIN_POSITIVE)).powi(2),
            _ => candidate.score.loss,
        }
    }
}

/// Puts the examples, or those in `among`, into each fit's space.
pub fn index(training: Training, fits: Vec<Fit>, among: Option<&[u32]>) -> Result<Vec<Member>> {
    if training.examples.len() >= LARGE {
        return fits.into_iter().map(|fit| Member::new(fit, training, among)).collect();
    }
    training.threads.map(fits, |fit| Member::new(fit, training.on_one_thread(), among))
}
