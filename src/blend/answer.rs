//! Blends the members' local models into one answer, and keeps what went into it.

use super::member::{Case, LocalModel, Member};
use super::opinion::Opinion;
use super::plan::{Mixture, Plan, mix};
use crate::error::{Result, require};
use crate::features::{Column, Imputer};
use crate::memory;
use crate::numeric::moments;
use crate::rows::{Row, Table};
use crate::settings::{Attribute, Class};
use crate::threads::Threads;
use crate::training::{Examples, Query, Training};

/// From this many examples on, a search takes longer than waking a thread.
const SLOW_TO_SEARCH: usize = 50_000;
/// The examples whose classes give the interval of a row that has no value at all.
const ROWS_FOR_BASE_RATE: usize = 10_000;

/// One query's answer.
pub struct Answer<'a> {
    /// Each label's probability, or the number.
    pub values: Vec<f64>,
    /// One for each member. Their values, weighed by their shares, make up the answer, unless that
    /// would be below a floor of 0.
    pub parts: Vec<Part>,
    /// The validation that it rests on. A forecast has its own.
    pub plan: &'a Plan,
    /// The expected size of a number's error, which the plan calibrates.
    pub(super) scale: f64,
    pub(super) examples: &'a Examples,
}

/// One member's part in an answer.
pub struct Part {
    /// Its place in [`Plan::candidates`].
    pub candidate: usize,
    /// Its share of this answer.
    pub share: f64,
    /// What it predicts.
    pub values: Vec<f64>,
    /// The rows of its local model, the nearest first. Empty for the guest, whose rows only the host knows.
    pub cases: Vec<Case>,
}

/// How sure an answer is.
pub enum Certainty {
    /// See [`Answer::interval`].
    Interval([f64; 2]),
    /// See [`Answer::label_set`].
    Labels(Vec<u32>),
}

impl Answer<'_> {
    /// Its interval or its set of labels, whichever suits the class.
    pub fn certainty(&self, confidence: f64) -> Certainty {
        match self.examples.class.labels {
            0 => Certainty::Interval(self.interval(confidence)),
            _ => Certainty::Labels(self.label_set(confidence)),
        }
    }

    /// For a numeric class: an interval that holds the true value for about this share of new rows.
    /// It is infinite if there were too few rows to validate.
    pub fn interval(&self, confidence: f64) -> [f64; 2] {
        let ends = self.plan.conformal.interval(self.values[0], self.scale, confidence);
        ends.map(|end| floored(self.plan, self.examples, end))
    }

    /// For a nominal class: the likeliest labels, in that order, which hold the true one for about
    /// this share of new rows. There is always at least one.
    pub fn label_set(&self, confidence: f64) -> Vec<u32> {
        let exists = |label| self.examples.is_empty() || self.examples.has_label(label);
        self.plan.conformal.label_set(&self.values, confidence, exists)
    }

    /// The rows that count most over all members, each with its weight in the whole answer.
    pub fn cases(&self, most: usize) -> Vec<(u32, f64)> {
        let weighed = |part: &Part, case: &Case| Case { weight: part.share * case.weight, ..*case };
        let all =
            self.parts.iter().flat_map(|part| part.cases.iter().map(move |it| weighed(part, it)));
        let mut totals: Vec<_> =
            by_row(all.collect()).iter().map(|it| (it.row, it.weight)).collect();
        let heavier = |a: &(u32, f64), b: &(u32, f64)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        if totals.len() > most {
            totals.select_nth_unstable_by(most, heavier);
            totals.truncate(most);
        }
        totals.sort_unstable_by(heavier);
        totals
    }
}

/// A blend's plan, with the members that are to carry it out.
#[derive(Clone, Copy)]
pub struct Answerer<'a> {
    pub training: Training<'a>,
    pub plan: &'a Plan,
    pub members: &'a [Member],
    pub imputer: &'a Imputer,
}

impl<'a> Answerer<'a> {
    /// `guest` has the guest's answer for each query, if it has a share.
    pub fn answers(self, queries: &[Query], guest: &[f64]) -> Result<Vec<Answer<'a>>> {
        let Self { training, plan, imputer, .. } = self;
        if plan.candidates.is_empty() {
            return Ok(queries.iter().map(|_| self.by_base_rate(Vec::new())).collect());
        }
        let donors: Vec<_> =
            queries.iter().map(|query| imputer.donors_for(training, query.row)).collect();
        let mut completed = Table::for_settings(&training.dataset.settings);
        for (Query { row, .. }, donors) in queries.iter().zip(&donors) {
            for &donor in donors {
                completed
                    .push_mixture([*row, training.dataset.rows().row(donor as usize)], |it| {
                        imputer.fills(*row, it)
                    })?;
            }
        }
        let (mut rows, mut asked) = (completed.rows().iter(), Vec::new());
        for (&query, donors) in queries.iter().zip(&donors) {
            asked.extend(rows.by_ref().take(donors.len()).map(|row| Query { row, ..query }));
            asked.extend(donors.is_empty().then_some(query));
        }

        let codes = self.codes_of_texts(&asked);
        asked.iter_mut().zip(&codes).for_each(|(query, codes)| query.codes = codes);
        // A batch is already parallel over its tiles. For one query, run the members in parallel.
        let worth_sharing = queries.len() == 1 && training.examples.len() >= SLOW_TO_SEARCH;
        let threads = if worth_sharing { training.threads } else { Threads(1) };
        let mut models = threads.map(self.members.iter().collect(), |member| {
            Ok(member.local_models(training, &asked, &[member.fit.neighbours])?.into_iter())
        })?;
        let mut guest = guest_opinions(guest, training.class, plan.class_range)?.into_iter();
        let mut asked = asked.iter();
        let answer = |(query, donors): (&Query, &Vec<u32>)| {
            let guest = guest.next().filter(|_| plan.has_guest());
            let draws = asked.by_ref().take(donors.len().max(1)).map(|&query| {
                let of_guest =
                    guest.clone().map(|opinion| LocalModel { opinion, cases: Vec::new() });
                self.blended(
                    query,
                    models.iter_mut().flat_map(Iterator::next).chain(of_guest).collect(),
                )
            });
            let answer = self.averaged(draws.collect());
            let is_blank = !imputer.columns.is_empty() && is_blank(training, query.row);
            if is_blank { self.by_base_rate(answer.parts) } else { answer }
        };
        Ok(queries.iter().zip(&donors).map(answer).collect())
    }

    /// Most members read the same few columns of a text, and each costs a search for every term.
    fn codes_of_texts(self, queries: &[Query]) -> Vec<Vec<(usize, f64)>> {
        let mut columns = Vec::<&Column>::new();
        for column in self.members.iter().flat_map(|it| it.fit.columns()).filter(|it| it.is_text())
        {
            if !columns.iter().any(|it| it.source == column.source) {
                columns.push(column);
            }
        }
        let codes = |&query: &Query| columns.iter().filter_map(|it| it.remember(query)).collect();
        queries.iter().take_while(|_| !columns.is_empty()).map(codes).collect()
    }

    fn blended(self, query: Query, models: Vec<LocalModel>) -> Answer<'a> {
        let (plan, examples) = (self.plan, self.training.examples);
        let candidates = plan.with_share(plan.candidates.iter().enumerate());
        let opinions =
            candidates.iter().zip(&models).map(|(candidate, model)| (candidate.1, &model.opinion));
        let Mixture { mut values, deviation, parts } = mix(&Vec::from_iter(opinions));
        match examples.class.labels {
            0 => values[0] = floored(plan, examples, values[0]),
            _ => values.iter_mut().for_each(|value| *value = value.clamp(0.0, 1.0)),
        }
        let part = |(((share, values), model), (candidate, _)): ((_, LocalModel), _)| Part {
            candidate,
            share,
            values,
            cases: model.cases,
        };
        let parts = parts.into_iter().zip(models).zip(candidates).map(part).collect();
        Answer {
            scale: plan.conformal.noise.scale(query, (values[0], deviation)),
            values,
            parts,
            plan,
            examples,
        }
    }

    /// The mean of the answers for a row's completions. The more they differ, the greater its scale.
    fn averaged(self, mut draws: Vec<Answer<'a>>) -> Answer<'a> {
        if draws.len() == 1 {
            return draws.remove(0);
        }
        let count = draws.len() as f64;
        let mean = |value: &dyn Fn(&Answer) -> f64| {
            draws.iter().map(|draw| value(draw) / count).sum::<f64>()
        };
        let outputs = 0..draws[0].values.len();
        let part = |member: usize| {
            let share = mean(&|it| it.parts[member].share);
            let portion =
                |draw: &Answer| if share > 0.0 { draw.parts[member].share / share } else { 1.0 };
            let cases = draws.iter().flat_map(|draw| {
                let weighed =
                    move |it: &Case| Case { weight: it.weight * portion(draw) / count, ..*it };
                draw.parts[member].cases.iter().map(weighed)
            });
            let values = outputs
                .clone()
                .map(|at| mean(&|it| portion(it) * it.parts[member].values[at]))
                .collect();
            Part {
                candidate: draws[0].parts[member].candidate,
                share,
                values,
                cases: by_row(cases.collect()),
            }
        };
        let between =
            moments(draws.iter().map(|it| (it.values[0], 1.0))).1 * (count / (count - 1.0)).sqrt();
        Answer {
            values: outputs.clone().map(|at| mean(&|it| it.values[at])).collect(),
            parts: (0..draws[0].parts.len()).map(part).collect(),
            scale: self.plan.conformal.widened(mean(&|it| it.scale), between),
            ..draws[0]
        }
    }

    /// The answer that knows nothing of the row.
    fn by_base_rate(self, mut parts: Vec<Part>) -> Answer<'a> {
        let Self { training, plan, .. } = self;
        let values = training.examples.base_rate();
        parts.iter_mut().for_each(|part| part.values.clone_from(&values));
        let classes = training.all().step_by(training.examples.len() / ROWS_FOR_BASE_RATE + 1);
        let deviation = moments(classes.map(|it| (training.class_of(it), training.weight(it)))).1;
        Answer {
            values,
            parts,
            plan,
            scale: plan.conformal.widened(0.0, deviation),
            examples: training.examples,
        }
    }
}

/// An update with a negative class lifts the floor.
fn floored(plan: &Plan, examples: &Examples, value: f64) -> f64 {
    if plan.non_negative && examples.class_range.0 >= 0.0 { value.max(0.0) } else { value }
}

/// Whether a row has nothing but gaps.
fn is_blank(training: Training, row: Row) -> bool {
    let mut kinds = training.attributes().iter().enumerate();
    kinds.all(|(attribute, kind)| *kind == Attribute::Ignored || row.value(attribute).is_nan())
}

/// Adds up the weights of each row's cases. It keeps the first one's distance.
fn by_row(mut cases: Vec<Case>) -> Vec<Case> {
    cases.sort_by_key(|case| case.row);
    let total =
        |same: &[Case]| Case { weight: same.iter().map(|case| case.weight).sum(), ..same[0] };
    cases.chunk_by(|a, b| a.row == b.row).map(total).collect()
}

/// Clamps a guest's answers, because a model trained on a few rows may extrapolate wildly.
pub fn guest_opinions(
    answers: &[f64],
    class: Class,
    class_range: (f64, f64),
) -> Result<Vec<Opinion>> {
    require!(answers.iter().all(|it| it.is_finite()), "the guest's answers must be finite");
    let (low, high) = if class.labels == 0 { class_range } else { (0.0, 1.0) };
    memory::collect(answers.chunks_exact(class.outputs()).map(|answer| Opinion {
        scores: answer.iter().map(|value| value.max(low).min(high)).collect(),
        ..Opinion::default()
    }))
}
