//! Answers for training rows that are left out.
//!
//! Dropping a row from its own neighbours is not enough. A space that was learned from the row has
//! already moved it towards its class, and on wide data would classify even pure noise correctly.
//! So each row is answered in spaces that are learned again without its fifth of the rows. The
//! members, their shares and their calibration stay those of the blend.

use std::sync::{Arc, Mutex, PoisonError};

use super::member::{Fit, Member};
use super::{Plan, fitting};
use crate::nearest::fold_of;
use crate::numeric::Random;
use crate::training::{Query, Sample, Training};
use crate::{Result, memory};

const FOLDS: usize = 5;
const SEED: i64 = 1;

/// For each fold, the members that have not learned from it. They are made when first needed.
#[derive(Default)]
pub struct LeftOut(Mutex<Option<Arc<Vec<Vec<Member>>>>>);

impl LeftOut {
    pub fn members(
        &self,
        training: Training,
        plan: &Plan,
        originals: &[Member],
    ) -> Result<Arc<Vec<Vec<Member>>>> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(members) = &*known {
            return Ok(members.clone());
        }
        let recipes = plan.with_share(&plan.candidates).into_iter().flat_map(|it| it.recipe);
        let recipes: Vec<_> = recipes.zip(originals).collect();
        let mut order = memory::collect(0..training.examples.len() as u32)?;
        Random::new(SEED).shuffle(&mut order);
        let fits = training.threads.map((0..FOLDS).collect(), |fold| {
            let mut visible = memory::collect(order.iter().copied())?;
            visible.retain(|&example| fold_of(training.group_of(example), FOLDS) != fold);
            let visible = if visible.is_empty() { &order } else { &visible };
            let refit = |&(recipe, original): &(_, &Member)| {
                Fit::new(recipe, &Sample::new(training, visible, original.fit.response, SEED)?)
            };
            recipes.iter().map(refit).collect()
        })?;
        let members = fits.into_iter().map(|fits| fitting::index(training, fits));
        Ok(known.insert(Arc::new(members.collect::<Result<_>>()?)).clone())
    }
}

/// Calls `answer` with each fold's queries and their indices, and returns the answers in the
/// original order. New rows all count as fold 0.
pub fn by_fold<'a, T>(
    queries: &[Query<'a>],
    answer: impl Fn(usize, &[usize], &[Query<'a>]) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let fold =
        |place: &usize| queries[*place].example.map_or(0, |known| fold_of(known.group, FOLDS));
    let mut places: Vec<_> = (0..queries.len()).collect();
    places.sort_by_key(fold);
    let mut answers = Vec::with_capacity(queries.len());
    for places in places.chunk_by(|a, b| fold(a) == fold(b)) {
        let own: Vec<_> = places.iter().map(|&place| queries[place]).collect();
        answers.extend(places.iter().copied().zip(answer(fold(&places[0]), places, &own)?));
    }
    answers.sort_by_key(|answer| answer.0);
    Ok(answers.into_iter().map(|answer| answer.1).collect())
}
