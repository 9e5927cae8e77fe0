//! All that a model can be asked.

use std::sync::Arc;

use super::Model;
use crate::blend::{Answer, Answerer, CONTRADICTED, Forecast, LeftOut, Prediction};
use crate::error::{Result, require};
use crate::explain::{Effect, Effects, Explainer, Unusualness};
use crate::memory;
use crate::numeric::argmax;
use crate::quality::{Outcome, Quality, Yardstick};
use crate::rows::Rows;
use crate::training::{Examples, NEVER, Query, Training};

/// Rows to answer. Plain [`Rows`] convert into it.
#[derive(Clone, Copy)]
pub struct Queries<'a> {
    /// Their class is never read.
    pub rows: Rows<'a>,
    /// Empty, or for each query a training row to leave out, with its twins and its group. The first
    /// call that leaves rows out learns the spaces again, which takes as long as a fit.
    pub own: &'a [u32],
    /// The guest's answer for each query in turn. Empty unless the guest has a share.
    pub guest: &'a [f64],
}

impl<'a> From<Rows<'a>> for Queries<'a> {
    fn from(rows: Rows<'a>) -> Self {
        Self { rows, own: &[], guest: &[] }
    }
}

/// Which members answer a query.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Route {
    Blend,
    Forecast,
    WithoutFold(usize),
}

impl Model {
    /// For each query in turn, each label's probability or the number.
    pub fn predict<'a>(&self, queries: impl Into<Queries<'a>>) -> Result<Vec<f64>> {
        let answers = self.answers(queries, |answer| answer.values)?;
        let mut all = memory::with_capacity(answers.iter().map(Vec::len).sum())?;
        all.extend(answers.into_iter().flatten());
        Ok(all)
    }

    /// Each query's [`Answer::interval`].
    pub fn intervals<'a>(
        &self,
        queries: impl Into<Queries<'a>>,
        confidence: f64,
    ) -> Result<Vec<[f64; 2]>> {
        require!(self.labels() == 0, "a nominal class has sets of labels, not intervals");
        check_confidence(confidence)?;
        self.answers(queries, |answer| answer.interval(confidence))
    }

    /// Each query's [`Answer::label_set`].
    pub fn label_sets<'a>(
        &self,
        queries: impl Into<Queries<'a>>,
        confidence: f64,
    ) -> Result<Vec<Vec<u32>>> {
        require!(self.labels() > 0, "a numeric class has intervals, not sets of labels");
        check_confidence(confidence)?;
        self.answers(queries, |answer| answer.label_set(confidence))
    }

    /// Each query's [`Answer::cases`].
    pub fn cases<'a>(
        &self,
        queries: impl Into<Queries<'a>>,
        most: usize,
    ) -> Result<Vec<Vec<(u32, f64)>>> {
        self.answers(queries, |answer| answer.cases(most))
    }

    /// Passes each whole [`Answer`] to `keep`, for a host that wants several things of it.
    pub fn answers<'a, T: Send>(
        &self,
        queries: impl Into<Queries<'a>>,
        keep: impl Fn(Answer) -> T + Sync,
    ) -> Result<Vec<T>> {
        let Queries { rows, own, guest } = queries.into();
        self.dataset.input().check(rows)?;
        let left_out = (!own.is_empty()).then(|| self.left_out()).transpose()?;
        let own =
            left_out.as_ref().map_or(Ok(Vec::new()), |it| it.examples.of_rows(own, rows.len()))?;
        self.routed(
            (rows, guest),
            left_out.as_deref(),
            |query| own.get(query).copied(),
            |_, answer| keep(answer),
        )
    }

    /// What each attribute adds to each query's number, or to the probability of `label`. Without
    /// one, it is each query's likeliest.
    pub fn effects<'a>(
        &self,
        queries: impl Into<Queries<'a>>,
        label: Option<usize>,
    ) -> Result<Vec<Effects>> {
        let queries = queries.into();
        self.explainer()?.effects(queries.rows, &self.predict(queries)?, label)
    }

    /// Whether each query is like any training row.
    pub fn unusualness<'a>(&self, queries: impl Into<Queries<'a>>) -> Result<Vec<Unusualness>> {
        let Queries { rows, own, .. } = queries.into();
        self.explainer()?.unusualness(rows, own)
    }

    /// Each attribute's mean absolute effect, the largest first.
    pub fn importance(&self) -> Result<Vec<Effect>> {
        self.explainer()?.importance(None)
    }

    /// The answers for the validation rows, which say how good answers for rows like `new` will be.
    /// If most of those are forecasts, so are these. There are none if the model has too few rows,
    /// or was saved by a release before 0.3.0.
    pub fn validated(&self, new: Rows) -> Result<impl Iterator<Item = (&Prediction, Answer<'_>)>> {
        self.dataset.input().check(new)?;
        let takes_most =
            |it: &&Forecast| 2 * new.iter().filter(|&row| it.takes(row)).count() > new.len();
        let forecast = self.fitted.forecast.as_ref().filter(takes_most);
        let plan = &forecast.map_or(&self.fitted.blend, |it| &it.blend).plan;
        Ok(plan.predictions.iter().map(|it| (it, it.answer(plan, &self.fitted.examples))))
    }

    /// How the blend did in validation, with each row's likeliest label as its decision. The positive
    /// label is the second of two, or else the rarest.
    pub fn quality(&self) -> Result<Quality> {
        let Examples { class, .. } = self.fitted.examples;
        let outcomes = memory::collect(self.validation().predictions.iter().map(|it| Outcome {
            class: self.dataset.rows().value(it.row as usize, class.attribute),
            answer: &it.values,
            decision: if class.labels == 0 { it.values[0] } else { argmax(&it.values) as f64 },
            weight: it.weight,
            cluster: it.cluster,
            covered: None,
        }))?;
        let trivial = &self.fitted.base_rate;
        let positive = match class.labels {
            2 => Some(1),
            labels => (0..labels).min_by(|&a, &b| trivial[a].total_cmp(&trivial[b])),
        };
        Quality::of(&outcomes, Yardstick { trivial, positive, threshold: None })
    }

    /// What [`Self::effects`], [`Self::unusualness`] and [`Self::importance`] use. A host with a
    /// guest fits one itself, since only it can answer the probes.
    pub fn explainer(&self) -> Result<Arc<Explainer>> {
        self.explainer.get(|| {
            Explainer::fit(
                &self.dataset,
                (self.options.seed, Explainer::MANY_PROBES),
                &NEVER,
                |it| self.predict(it.rows()),
            )
        })
    }

    /// For each training row, how strongly the others contradict its class, from 0 to 1. Above one
    /// half they do. `None` for a row without a class.
    pub fn suspicion(&self) -> Result<Vec<Option<f64>>> {
        let left_out = (!self.fitted.examples.is_empty()).then(|| self.left_out()).transpose()?;
        let own = |row: usize| left_out.as_ref()?.examples.of_row(row as u32);
        self.suspicion_by(self.dataset.rows(), left_out.as_deref(), own)
    }

    /// The same for new rows, whose class it reads.
    pub fn suspicion_of(&self, rows: Rows) -> Result<Vec<Option<f64>>> {
        self.dataset.input().check(rows)?;
        Examples::check(rows, self.fitted.examples.class)?;
        self.suspicion_by(rows, None, |_| None)
    }

    /// The training rows whose [suspicion](Self::suspicion) is above one half, the worst first, but
    /// no more than `percent` of any one label's rows.
    pub fn suspects(&self, suspicion: &[Option<f64>], percent: f64) -> Result<Vec<u32>> {
        let (rows, class) = (self.dataset.rows(), self.fitted.examples.class);
        require!(
            suspicion.len() == rows.len(),
            "each of the {} rows needs its suspicion",
            rows.len()
        );
        let label = |row: u32| {
            if class.labels == 0 { 0 } else { rows.value(row as usize, class.attribute) as usize }
        };
        let (mut allowed, mut contradicted) = (memory::filled(1e-9, class.outputs())?, Vec::new());
        for (row, suspicion) in (0..).zip(suspicion).filter_map(|(row, it)| Some((row, (*it)?))) {
            allowed[label(row)] += percent / 100.0;
            if suspicion > CONTRADICTED {
                memory::push(&mut contradicted, (row, suspicion))?;
            }
        }
        contradicted.sort_by(|a, b| b.1.total_cmp(&a.1));
        contradicted.retain(|&(row, _)| {
            allowed[label(row)] -= 1.0;
            allowed[label(row)] >= 0.0
        });
        memory::collect(contradicted.into_iter().map(|it| it.0))
    }

    /// [`LearnedSpace::plane`](crate::LearnedSpace::plane) in the space of the member with the
    /// largest share. `None` if the guest is the only member.
    pub fn plane(&self, rows: Rows, basis: usize) -> Result<Option<Vec<f64>>> {
        self.fitted
            .blend
            .largest_member()
            .map(|it| it.fit.space.plane(&self.dataset, rows, basis))
            .transpose()
    }

    fn labels(&self) -> usize {
        self.fitted.examples.class.labels
    }

    fn left_out(&self) -> Result<Arc<LeftOut>> {
        self.left_out
            .get(|| LeftOut::new(&self.dataset, &self.fitted.blend, self.options.seed, &NEVER))
    }

    fn suspicion_by(
        &self,
        rows: Rows,
        left_out: Option<&LeftOut>,
        own: impl Fn(usize) -> Option<u32> + Sync,
    ) -> Result<Vec<Option<f64>>> {
        self.routed((rows, &[]), left_out, own, |row, answer| {
            let class = rows.value(row, self.fitted.examples.class.attribute);
            (!class.is_nan()).then(|| answer.suspicion(class))
        })
    }

    /// Sends each query to its members. `own` gives the example that it is among those of `left_out`.
    fn routed<T: Send>(
        &self,
        (rows, guest): (Rows, &[f64]),
        left_out: Option<&LeftOut>,
        own: impl Fn(usize) -> Option<u32> + Sync,
        keep: impl Fn(usize, Answer) -> T + Sync,
    ) -> Result<Vec<T>> {
        let width = if self.validation().has_guest() { self.labels().max(1) } else { 0 };
        require!(
            guest.len() == rows.len() * width,
            "the guest must give {width} numbers for each query"
        );
        let route = |query: usize| match (left_out.zip(own(query)), &self.fitted.forecast) {
            (Some((left_out, example)), _) => Route::WithoutFold(left_out.fold_of(example)),
            (None, Some(forecast)) if forecast.takes(rows.row(query)) => Route::Forecast,
            (None, _) => Route::Blend,
        };
        self.dataset.threads().by_tile(rows.len(), |tile| {
            let mut routes: Vec<_> = tile.map(|query| (route(query), query)).collect();
            routes.sort_unstable();
            let mut answers = Vec::with_capacity(routes.len());
            for together in routes.chunk_by(|a, b| a.0 == b.0) {
                let (answerer, numbers) =
                    (self.answerer(together[0].0, left_out), together.iter().map(|it| it.1));
                let query = |number| Query {
                    row: rows.row(number),
                    codes: &[],
                    example: own(number).and_then(|it| answerer.training.query(it).example),
                };
                let guest =
                    numbers.clone().flat_map(|number| &guest[number * width..][..width]).copied();
                let mut found = answerer
                    .answers(&Vec::from_iter(numbers.clone().map(query)), &Vec::from_iter(guest))?;
                if let (Route::Forecast, Some(forecast)) = (together[0].0, &self.fitted.forecast) {
                    numbers
                        .clone()
                        .zip(&mut found)
                        .for_each(|(number, it)| forecast.widen(rows.row(number), it));
                }
                answers.extend(
                    numbers.zip(found).map(|(number, answer)| (number, keep(number, answer))),
                );
            }
            answers.sort_by_key(|answer| answer.0);
            Ok(answers.into_iter().map(|answer| answer.1).collect())
        })
    }

    fn answerer<'a>(&'a self, route: Route, left_out: Option<&'a LeftOut>) -> Answerer<'a> {
        let (fitted, blend) = (&self.fitted, &self.fitted.blend);
        let (examples, plan, members) = match (route, left_out, &fitted.forecast) {
            (Route::WithoutFold(fold), Some(left_out), _) => {
                (&left_out.examples, &blend.plan, &left_out.members[fold])
            }
            (Route::Forecast, _, Some(forecast)) => {
                (&fitted.examples, &forecast.blend.plan, &forecast.blend.members)
            }
            _ => (&fitted.examples, &blend.plan, &blend.members),
        };
        Answerer {
            training: Training::new(&self.dataset, examples, &NEVER),
            plan,
            members,
            imputer: &fitted.imputer,
        }
    }
}

fn check_confidence(confidence: f64) -> Result<()> {
    require!(
        confidence > 0.0 && confidence < 1.0,
        "the confidence must lie between 0 and 1, not at {confidence}"
    );
    Ok(())
}
