//! Blends the members' local models into one answer, and keeps what went into it.

use super::member::{LocalModel, Member};
use super::{Plan, conformal};
use crate::Result;
use crate::index::BATCH;
use crate::threads::Threads;
use crate::training::{Query, Training};

/// From this many examples on, a search takes longer than waking a thread.
const SLOW_TO_SEARCH: usize = 50_000;

/// One query's answer.
pub struct Answer {
    /// Each label's probability, or the number: the parts' values, weighed by their shares.
    pub values: Vec<f64>,
    /// The expected size of a numeric answer's error, which [`Plan::interval`] calibrates.
    pub(super) spread: f64,
    /// One for each member.
    pub parts: Vec<Part>,
}

impl Answer {
    /// The rows that count most over all members, each with its weight in the whole answer.
    pub fn weightiest(&self, most: usize) -> Vec<(u32, f64)> {
        let weighed = self
            .parts
            .iter()
            .flat_map(|part| part.cases.iter().map(|it| (it.row, part.share * it.weight)));
        let mut all: Vec<_> = weighed.collect();
        all.sort_by_key(|case| case.0);
        let total = |same: &[(u32, f64)]| (same[0].0, same.iter().map(|case| case.1).sum::<f64>());
        let mut totals: Vec<_> = all.chunk_by(|a, b| a.0 == b.0).map(total).collect();
        let heavier = |a: &(u32, f64), b: &(u32, f64)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        if totals.len() > most {
            totals.select_nth_unstable_by(most, heavier);
            totals.truncate(most);
        }
        totals.sort_unstable_by(heavier);
        totals
    }
}

/// One member's part in an answer.
pub struct Part {
    /// Its place in [`Plan::candidates`].
    pub candidate: usize,
    /// Its share of this answer.
    pub share: f64,
    /// What it predicts.
    pub values: Vec<f64>,
    spread: f64,
    /// The rows of its local model, in no particular order. Empty for the guest, whose rows only
    /// the host knows.
    pub cases: Vec<Case>,
}

/// A training row in a local model.
#[derive(Clone, Copy)]
pub struct Case {
    /// Its number in the dataset, from 0.
    pub row: u32,
    /// From the query, in the member's space.
    pub distance: f64,
    /// How much its class counts. The weights add up to 1, and some may be negative.
    pub weight: f64,
}

pub fn all(
    training: Training,
    plan: &Plan,
    members: &[Member],
    queries: &[Query],
    guest: &[f64],
) -> Result<Vec<Answer>> {
    let outputs = training.class.outputs();
    let candidates = plan.with_share(0..);
    // A batch is already parallel over its tiles. For a few queries, run the members in parallel
    // instead.
    let worth_sharing = queries.len() < BATCH && training.examples.len() >= SLOW_TO_SEARCH;
    let threads = if worth_sharing { training.threads } else { Threads(1) };
    let mut models = threads.map(members.iter().collect(), |member| {
        Ok(member.local_models(training, queries, usize::MAX)?.into_iter())
    })?;
    let mut guest = guest.chunks_exact(outputs);
    let answer = |_| {
        let (mut parts, mut beyond) = (Vec::new(), None);
        let part = |candidate: usize, mut values: Vec<f64>, spread, cases| {
            plan.candidates[candidate].calibration.inspect(|it| it.apply(&mut values));
            Part { candidate, share: plan.candidates[candidate].share, values, spread, cases }
        };
        for ((member, model), &candidate) in
            members.iter().zip(models.iter_mut().flat_map(Iterator::next)).zip(&candidates)
        {
            if model.extrapolation > 0.0 {
                beyond = Some((parts.len(), model.extrapolation));
            }
            let cases = cases(training, member, &model);
            parts.push(part(candidate, model.scores, model.spread, cases));
        }
        parts.extend(
            guest
                .next()
                .map(|values| part(plan.candidates.len() - 1, values.to_vec(), 0.0, Vec::new())),
        );
        if let Some((leader, extrapolation)) = beyond {
            follow_trend(plan, &mut parts, leader, extrapolation);
        }
        let values = blended(training, &parts);
        let spread = conformal::spread_of(
            values[0],
            parts.iter().map(|it| (it.share, it.values[0], it.spread)),
        );
        Answer { values, spread, parts }
    };
    Ok(queries.iter().map(answer).collect())
}

fn cases(training: Training, member: &Member, model: &LocalModel) -> Vec<Case> {
    let neighbours = model.neighbours.iter().zip(&model.weights);
    let row = |example: u32| training.examples[example as usize].row;
    neighbours
        .map(|(&near, &weight)| Case {
            row: row(near.point),
            distance: member.distance_of(near),
            weight,
        })
        .collect()
}

/// Outside the range of the data, members without a trend would pull the answer back. So their
/// shares move to the member with a trend, to the extent that it validated as well as they did.
fn follow_trend(plan: &Plan, parts: &mut [Part], leader: usize, extrapolation: f64) {
    let loss = |part: &Part| plan.candidates[part.candidate].score.loss;
    let (best, own) = (parts.iter().map(loss).fold(f64::MAX, f64::min), loss(&parts[leader]));
    let taken = extrapolation * if best < own { (best / own).powi(4) } else { 1.0 };
    parts.iter_mut().for_each(|part| part.share *= 1.0 - taken);
    parts[leader].share += taken;
}

fn blended(training: Training, parts: &[Part]) -> Vec<f64> {
    let Some(first) = parts.first() else {
        // There was no row to learn from.
        let labels = training.class.labels;
        return if labels == 0 { vec![0.0] } else { vec![1.0 / labels as f64; labels] };
    };
    // Summing differences from the first part keeps the answer exact when all parts agree.
    let offset =
        |at: usize, part: &Part| part.share * part.values[at] - part.share * first.values[at];
    let value =
        |at: usize| first.values[at] + parts.iter().map(|part| offset(at, part)).sum::<f64>();
    let (low, high) = if training.class.labels == 0 { (f64::MIN, f64::MAX) } else { (0.0, 1.0) };
    (0..first.values.len()).map(|at| value(at).clamp(low, high)).collect()
}
