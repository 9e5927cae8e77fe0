//! From training rows to members with their shares.

use super::folds::Folds;
use super::member::{Fit, Member};
use super::plan::{self, Tried};
use super::recipe::Recipe;
use super::{BlendOptions, Plan, TILE};
use crate::Result;
use crate::error::require;
use crate::loss::Truth;
use crate::numeric::range;
use crate::space::SpaceKind;
use crate::training::{Response, Sample, Training};

/// Smaller local models rank the members just as well, in a third of the time.
const NEIGHBOURS_IN_VALIDATION: usize = 64;
/// From this many rows on, members are indexed one at a time, to keep the peak of memory low.
const LARGE: usize = 50_000;

/// Returns the plan, and the members of the candidates that have a share.
pub fn fit(
    training: Training,
    options: BlendOptions,
    guest: Option<&[f64]>,
) -> Result<(Plan, Vec<Member>)> {
    let responses = Response::choices(training);
    let recipes = Recipe::pool(training, responses.len() > 1);
    let Trial { truth, mut tried, members, for_queries } =
        Trial::run(training, &recipes, &responses, options.seed)?;
    if let Some(guest) = guest {
        require!(
            guest.len() == truth.numbers(),
            "the guest must answer each of the {} validation rows",
            truth.classes.len()
        );
        // Without validation rows, the guest gets no share.
        if !guest.is_empty() {
            let usual = range(
                (0..training.examples.len() as u32).map(|example| training.class_of(example)),
            );
            let scores = super::held_within(guest, training.class, usual)?;
            tried.push(Tried { recipe: None, scores, spreads: vec![0.0; truth.classes.len()] });
        }
    }
    let plan = Plan::new(training, &tried, &truth, options.members);
    let members = match for_queries {
        Some(fits) => index(training, plan.with_share(fits))?,
        None => plan.with_share(members),
    };
    Ok((plan, members))
}

/// The kind of space whose kernel models validate best.
pub fn best_space(training: Training, seed: i64) -> Result<SpaceKind> {
    let kinds = SpaceKind::ALL.into_iter().filter(|kind| kind.suits(training));
    let recipes: Vec<_> = kinds.map(Recipe::plain).collect();
    let Trial { truth, tried, .. } =
        Trial::run(training, &recipes, &Response::choices(training)[..1], seed)?;
    let losses = plan::weighed(&tried, &truth, 1)
        .into_iter()
        .map(|candidate| candidate.score.loss)
        .zip(recipes);
    Ok(losses.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(SpaceKind::Relevance, |best| best.1.space))
}

/// Some recipes, fitted and validated.
struct Trial {
    truth: Truth,
    tried: Vec<Tried>,
    /// The members of the last fold. They also serve for prediction, unless a separate fit is made
    /// for that.
    members: Vec<Member>,
    for_queries: Option<Vec<Fit>>,
}

impl Trial {
    fn run(
        training: Training,
        recipes: &[Recipe],
        responses: &[Response],
        seed: i64,
    ) -> Result<Self> {
        let folds = Folds::new(training, seed)?;
        let cases = folds
            .validation()
            .map(|example| (training.class_of(example), training.weight(example)));
        let truth = Truth::new(training.class.labels, cases);
        let mut fits = learn(training, recipes, responses, &folds, seed)?;
        let for_queries = (fits.len() > folds.held_out.len()).then(|| fits.pop()).flatten();
        let untried =
            |&recipe| Tried { recipe: Some(recipe), scores: Vec::new(), spreads: Vec::new() };
        let (mut tried, mut members) = (Vec::from_iter(recipes.iter().map(untried)), Vec::new());
        for (fits, fold) in fits.into_iter().zip(&folds.held_out) {
            members.clear();
            members = index(training, fits)?;
            validate(training, &members, fold, &mut tried)?;
        }
        Ok(Self { truth, tried, members, for_queries })
    }
}

/// The fits, by fold and recipe.
fn learn(
    training: Training,
    recipes: &[Recipe],
    responses: &[Response],
    folds: &Folds,
    seed: i64,
) -> Result<Vec<Vec<Fit>>> {
    let visible = folds.visible(training)?;
    let wanted =
        visible.iter().flat_map(|rows| responses.iter().map(move |&response| (rows, response)));
    let samples = training
        .threads
        .map(wanted.collect(), |(rows, response)| Sample::new(training, rows, response, seed))?;
    let jobs = samples.chunks(responses.len()).flat_map(|samples| {
        recipes.iter().map(|&recipe| (recipe, &samples[usize::from(recipe.logarithmic)]))
    });
    let mut fits = training
        .threads
        .map(jobs.collect(), |(recipe, sample)| Fit::new(recipe, sample))?
        .into_iter();
    Ok(visible.iter().map(|_| fits.by_ref().take(recipes.len()).collect()).collect())
}

pub fn index(training: Training, fits: Vec<Fit>) -> Result<Vec<Member>> {
    if training.examples.len() >= LARGE {
        return fits.into_iter().map(|fit| Member::new(fit, training)).collect();
    }
    training.threads.map(fits, |fit| Member::new(fit, training.on_one_thread()))
}

/// Appends each member's scores for one fold.
fn validate(
    training: Training,
    members: &[Member],
    fold: &[u32],
    tried: &mut [Tried],
) -> Result<()> {
    let jobs: Vec<_> = fold
        .chunks(TILE)
        .flat_map(|tile| (0..members.len()).map(move |member| (member, tile)))
        .collect();
    let tiles = training.threads.map(jobs, |(member, tile)| {
        training.check_stop()?;
        let queries: Vec<_> = tile.iter().map(|&example| training.query(example)).collect();
        let models = members[member].local_models(training, &queries, NEIGHBOURS_IN_VALIDATION)?;
        let spreads: Vec<_> = models.iter().map(|model| model.spread).collect();
        Ok((member, Vec::from_iter(models.into_iter().flat_map(|model| model.scores)), spreads))
    })?;
    for (member, scores, spreads) in tiles {
        tried[member].scores.extend(scores);
        tried[member].spreads.extend(spreads);
    }
    Ok(())
}
