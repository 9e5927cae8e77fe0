//! From training rows to members with their shares.

use super::calibration::Calibration;
use super::folds::Folds;
use super::member::{Fit, Member, Recipe};
use super::{BlendOptions, Candidate, Plan, TILE, shares};
use crate::Result;
use crate::error::require;
use crate::loss::Truth;
use crate::numeric::range;
use crate::space::SpaceKind;
use crate::training::{Response, Sample, Training};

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
    let Trial { truth, mut answers, members, for_queries } =
        Trial::run(training, &recipes, &responses, options.seed)?;
    let usual =
        range((0..training.examples.len() as u32).map(|example| training.class_of(example)));
    let mut recipes: Vec<_> = recipes.into_iter().map(Some).collect();
    if let Some(guest) = guest {
        require!(
            guest.len() == truth.numbers(),
            "the guest must answer each of the {} validation rows",
            truth.classes.len()
        );
        // Without validation, nothing speaks for a guest.
        if !guest.is_empty() {
            recipes.push(None);
            answers.push(super::held_within(guest, training.class, usual)?);
        }
    }
    let plan = plan(recipes, answers, &truth, options.members, usual);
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
    let Trial { truth, answers, .. } =
        Trial::run(training, &recipes, &Response::choices(training)[..1], seed)?;
    let tried = plan(recipes.iter().copied().map(Some).collect(), answers, &truth, 1, (0.0, 0.0));
    let losses = tried.candidates.iter().map(|candidate| candidate.score.loss).zip(recipes);
    Ok(losses.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(SpaceKind::Relevance, |best| best.1.space))
}

/// Some recipes, fitted and validated.
struct Trial {
    truth: Truth,
    /// Each recipe's scores for the validation rows.
    answers: Vec<Vec<f64>>,
    /// Those of the last fold. They will predict, unless there are other fits for that.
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
        let (mut answers, mut members) = (vec![Vec::new(); recipes.len()], Vec::new());
        for (fits, fold) in fits.into_iter().zip(&folds.held_out) {
            members.clear();
            members = index(training, fits)?;
            validate(training, &members, fold, &mut answers)?;
        }
        Ok(Self { truth, answers, members, for_queries })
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
    scores: &mut [Vec<f64>],
) -> Result<()> {
    let jobs: Vec<_> = fold
        .chunks(TILE)
        .flat_map(|tile| (0..members.len()).map(move |member| (member, tile)))
        .collect();
    let tiles = training.threads.map(jobs, |(member, tile)| {
        training.check_stop()?;
        let queries: Vec<_> = tile.iter().map(|&example| training.query(example)).collect();
        let models = members[member].local_models(training, &queries)?;
        Ok((member, models.into_iter().flat_map(|model| model.scores).collect::<Vec<_>>()))
    })?;
    tiles.into_iter().for_each(|(member, tile)| scores[member].extend(tile));
    Ok(())
}

fn plan(
    recipes: Vec<Option<Recipe>>,
    mut answers: Vec<Vec<f64>>,
    truth: &Truth,
    most: usize,
    usual: (f64, f64),
) -> Plan {
    let calibrate = |scores: &mut Vec<f64>| {
        let calibration = (truth.labels > 0).then(|| Calibration::fit(scores, truth))?;
        scores.chunks_exact_mut(truth.labels).for_each(|row| calibration.apply(row));
        Some(calibration)
    };
    let calibrations: Vec<_> = answers.iter_mut().map(calibrate).collect();
    let shares = shares::choose(&answers, truth, most);
    let blended: Vec<_> = (0..truth.numbers())
        .map(|at| answers.iter().zip(&shares).map(|(it, share)| share * it[at]).sum())
        .collect();
    let candidate = |(number, recipe): (usize, Option<Recipe>)| Candidate {
        recipe,
        calibration: calibrations[number],
        score: truth.score(&answers[number]),
        share: shares[number],
    };
    Plan {
        candidates: recipes.into_iter().enumerate().map(candidate).collect(),
        score: truth.score(&blended),
        validation_rows: truth.classes.len(),
        usual,
    }
}
