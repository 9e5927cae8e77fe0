//! Explains any model's answers: how unusual a query is, and what each of its values contributes.

mod band;
mod centres;
mod correlations;
mod effects;
mod extents;
mod isolation;
mod novelty;
mod players;
mod probes;
mod words;

use std::sync::atomic::AtomicBool;

use effects::Surrogate;
use novelty::Novelty;
pub use novelty::Unusualness;
pub use players::Player;
pub use probes::Probes;
use words::TellingWords;

use crate::dataset::Dataset;
use crate::error::{Result, require};
use crate::features::{Response, Sample};
use crate::memory;
use crate::numeric::argmax;
use crate::quality::{self, Drift};
use crate::rows::Rows;
use crate::settings::Attribute;
use crate::threads::Threads;
use crate::training::{Examples, Training};
use crate::validation::shuffled;

const MOST_REASONS: usize = 4;
/// An effect below this share of the strongest is no reason.
const LEAST_SHARE: f64 = 0.1;

/// What one attribute adds to an answer: its Shapley value.
#[derive(Clone)]
pub struct Effect {
    /// Its place in the row. It stands for its whole [`Player`].
    pub attribute: usize,
    /// The change in the number, or in a label's probability.
    pub size: f64,
    /// For a text among the [reasons](Effects::reasons): the few words that push this way most.
    pub words: Vec<String>,
}

/// An answer taken apart. The average and the effects add up to it.
#[derive(Default)]
pub struct Effects {
    /// The label whose probability is explained; 0 for a number.
    pub label: usize,
    /// The model's mean answer on the training rows.
    pub average: f64,
    /// The strongest first.
    pub effects: Vec<Effect>,
}

impl Effects {
    /// The few effects that are worth telling.
    pub fn reasons(&self) -> &[Effect] {
        let is_notable = |it: &&Effect| it.size.abs() > LEAST_SHARE * self.effects[0].size.abs();
        &self.effects[..self.effects.iter().take(MOST_REASONS).take_while(is_notable).count()]
    }
}

/// It keeps what it needs of the rows, so the dataset may be dropped afterwards.
pub struct Explainer {
    attributes: Vec<Attribute>,
    examples: Examples,
    threads: Threads,
    /// `None` without training rows.
    novelty: Option<Novelty>,
    surrogate: Option<(Surrogate, TellingWords)>,
}

impl Explainer {
    /// The most probes for a model that answers as quickly as a blend.
    pub const MANY_PROBES: usize = 3200;
    /// The same for one that trains a learner for each query.
    pub const FEW_PROBES: usize = 1200;

    /// Learns from the rows that have a class and a weight. `predict` is called once, on this
    /// thread, and gives the model's answer for each probe in turn. Setting `stop` ends the work.
    pub fn fit<E: From<crate::error::Error>>(
        dataset: &Dataset,
        (seed, probes): (i64, usize),
        stop: &AtomicBool,
        predict: impl FnOnce(&Probes) -> std::result::Result<Vec<f64>, E>,
    ) -> std::result::Result<Self, E> {
        let (examples, threads) = (Examples::of(dataset)?, dataset.threads());
        let attributes = memory::collect(dataset.settings.attributes.iter().copied())?;
        if examples.is_empty() {
            return Ok(Self { attributes, examples, threads, novelty: None, surrogate: None });
        }
        let training = Training::new(dataset, &examples, stop);
        let order = shuffled(training, seed)?;
        let sample = Sample::new(training, &order, Response::choices(training)[0], seed)?;
        let (novelty, players) = (Novelty::fit(&sample.uniform(None))?, players::of(&sample));
        let probes = Probes::draw(&sample, &players, probes)?;
        let answers = predict(&probes)?;
        let surrogate = Surrogate::fit(&sample, players, &probes, &answers)?;
        let surrogate = Some((surrogate, TellingWords::of(&sample, &probes, &answers)));
        Ok(Self { attributes, examples, threads, novelty: Some(novelty), surrogate })
    }

    /// A label may be a number that the attribute does not have, for an unseen one. `own` is empty,
    /// or gives for each query the training row that it is.
    pub fn unusualness(&self, queries: Rows, own: &[u32]) -> Result<Vec<Unusualness>> {
        self.check(queries)?;
        let own = self.examples.of_rows(own, queries.len())?;
        let of = |number: usize| match &self.novelty {
            Some(novelty) => {
                let own = own.get(number).map(|&it| (it, self.examples.get(it).cluster));
                novelty.of(queries.row(number), own)
            }
            None => Unusualness { percent: 100.0, attributes: Vec::new() },
        };
        self.threads.by_tile(queries.len(), |tile| Ok(tile.map(of).collect()))
    }

    /// Takes the model's answer for each query in turn. It explains the chance of `label`, or else
    /// of each query's likeliest.
    pub fn effects(
        &self,
        queries: Rows,
        answers: &[f64],
        label: Option<usize>,
    ) -> Result<Vec<Effects>> {
        self.check(queries)?;
        let outputs = self.outputs_with(label)?;
        require!(
            answers.len() == queries.len() * outputs,
            "each query needs an answer of {outputs} numbers"
        );
        let Some((surrogate, words)) = &self.surrogate else {
            return memory::collect(answers.chunks_exact(outputs).map(|answer| {
                let label = label.unwrap_or_else(|| argmax(answer));
                Effects { label, average: answer[label], effects: Vec::new() }
            }));
        };
        self.threads.by_tile(queries.len(), |tile| {
            let answers = &answers[tile.start * outputs..tile.end * outputs];
            let rows = tile.map(|number| queries.row(number));
            let mut all = surrogate.effects(rows.clone(), answers, label)?;
            for (found, row) in all.iter_mut().zip(rows) {
                let reasons = found.reasons().len();
                for effect in &mut found.effects[..reasons] {
                    effect.words = words.behind(row, effect.attribute, found.label, effect.size);
                }
            }
            Ok(all)
        })
    }

    /// Each attribute's mean absolute effect on the training rows, the largest first. For labels,
    /// that is the effect on `label`, or else on each row's likeliest.
    pub fn importance(&self, label: Option<usize>) -> Result<Vec<Effect>> {
        self.outputs_with(label)?;
        Ok(self.surrogate.as_ref().map_or_else(Vec::new, |it| it.0.importance(label)))
    }

    /// What an effect of this attribute stands for. `None` if it has no effects of its own.
    pub fn player(&self, attribute: usize) -> Option<&Player> {
        self.surrogate.as_ref()?.0.players.iter().find(|it| it.attribute == attribute)
    }

    /// How new rows differ from some of the training rows.
    pub fn drift(&self, training: Rows, new: Rows) -> Result<Vec<Drift>> {
        quality::drift(&self.attributes, training, new)
    }

    fn outputs_with(&self, label: Option<usize>) -> Result<usize> {
        let outputs = self.examples.class.outputs();
        require!(label.is_none_or(|it| it < outputs), "the class has only {outputs} labels");
        Ok(outputs)
    }

    fn check(&self, queries: Rows) -> Result<()> {
        let width = self.attributes.len();
        require!(queries.width == width, "this model takes rows of {width} attributes");
        Ok(())
    }
}
