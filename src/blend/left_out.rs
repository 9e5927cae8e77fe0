//! Members for training rows that are left out.
//!
//! Dropping a row from its own neighbours is not enough. A space that was learned from the row has
//! already moved it towards its class, and on wide data would classify even pure noise correctly.
//! So each row is answered in spaces that are learned again without its fifth of the rows. The
//! recipes, their shares and their calibration stay those of the blend.

use std::sync::atomic::AtomicBool;

use super::{Blend, Learner, Member, index};
use crate::dataset::Dataset;
use crate::error::Result;
use crate::features::Column;
use crate::training::{Examples, Training};
use crate::validation::Folds;

const FOLDS: usize = 5;
/// With this many examples, half of them still fill any sample, so two folds do as well.
const AMPLE: usize = 60_000;

pub struct LeftOut {
    /// Found anew, so that rows from updates are in their clusters too.
    pub examples: Examples,
    folds: Folds,
    /// For each fold, the members that have not learned from it.
    pub members: Vec<Vec<Member>>,
}

impl LeftOut {
    pub fn new(dataset: &Dataset, blend: &Blend, seed: i64, stop: &AtomicBool) -> Result<Self> {
        let examples = Examples::of(dataset)?;
        let training = Training::new(dataset, &examples, stop);
        // An encoding or a rare label gains from every row.
        let is_frugal = |member: &Member| {
            member.fit.recipe.thinning.is_none() && !member.fit.columns().any(Column::is_encoded)
        };
        let is_ample = examples.len() >= AMPLE && blend.members.iter().all(is_frugal);
        let folds = Folds::covering(training, if is_ample { 2 } else { FOLDS }, seed)?;
        let mut visible = folds.all_visible()?;
        visible.iter_mut().filter(|it| it.is_empty()).for_each(|it| it.clone_from(&folds.order));
        let recipes: Vec<_> = blend.members.iter().map(|member| member.fit.recipe).collect();
        let learner = Learner::new(training, seed, false);
        let mut fits = learner.fits(&recipes, &learner.samples(&visible)?)?;
        fits.iter_mut()
            .flat_map(|fits| fits.iter_mut().zip(&blend.members))
            .for_each(|(fit, own)| fit.neighbours = own.fit.neighbours);
        let members =
            fits.into_iter().map(|fits| index(training, fits, None)).collect::<Result<_>>()?;
        Ok(Self { examples, folds, members })
    }

    pub fn fold_of(&self, example: u32) -> usize {
        self.folds.fold_of(example).unwrap_or(0)
    }
}
