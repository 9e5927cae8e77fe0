//! Chooses among neighbourhoods for a host's learner, within a budget of work.
//!
//! The candidates predict ever more validation rows, those that fall behind or cost too much drop
//! out, and the best must then beat the eager learner. Leads are measured in standard errors.

use std::ops::Range;

use crate::error::{Error, Result, require};
use crate::loss::{Score, Truth};
use crate::memory;

const ROUNDS: usize = 4;

/// Expensive candidates are dropped until the budget allows a first round of this many rows.
const FEWEST_IN_ROUND: usize = 30;

/// A standard error needs this many rows, whatever they cost.
const FEWEST_ROWS: usize = 2;

/// A candidate's score is smoothed with those of candidates fewer than this many places away.
const REACH: usize = 3;

const LAG_TO_DROP: f64 = 2.5;
const LEAD_TO_WIN: f64 = 1.25;

/// What a race may spend, and what it costs to predict one validation row, in any one unit.
pub struct Budget {
    /// For the whole race.
    pub total: f64,
    /// For finding a row's neighbours, which all candidates share.
    pub search: f64,
    /// For the local model of each candidate, from the smallest neighbourhood to the largest.
    pub candidates: Vec<f64>,
}

/// The outcome of a race. The eager learner counts as one more candidate, after the others.
pub struct Standings {
    /// The place of the chosen candidate.
    pub winner: usize,
    /// For each candidate, the number of rows that it predicted, and its score on those.
    pub scores: Vec<(usize, Score)>,
}

/// A race that has not been run.
pub struct Race {
    truth: Truth,
    clusters: Vec<u32>,
    budget: Budget,
    /// Each candidate's answers so far.
    answers: Vec<Vec<f64>>,
    /// The candidates that are still in, the leader first once there has been a round.
    running: Vec<usize>,
    eager: usize,
}

impl Race {
    /// Validation rows with the same number in `clusters` are not independent.
    pub fn new(truth: Truth, clusters: Vec<u32>, budget: Budget) -> Self {
        let eager = budget.candidates.len();
        let (answers, running) = (vec![Vec::new(); eager + 1], (0..eager).collect());
        Self { truth, clusters, budget, answers, running, eager }
    }

    /// `predict` gives some candidates' answers for some rows, one candidate after another.
    pub fn run<E: From<Error>>(
        mut self,
        mut predict: impl FnMut(&[usize], Range<usize>) -> std::result::Result<Vec<f64>, E>,
    ) -> std::result::Result<Standings, E> {
        self.drop_unaffordable();
        for rounds_left in (1..=ROUNDS).rev() {
            if self.running.is_empty() || self.rows_left() == 0 {
                break;
            }
            let (from, rows) = (self.rows_of(self.eager), self.round_size(rounds_left));
            let asked = [&self.running[..], &[self.eager]].concat();
            self.record(&asked, rows, &predict(&asked, from..from + rows)?)?;
            self.rank();
            self.drop_laggards();
        }
        let score = |it| (self.rows_of(it), self.truth_of(it).score(&self.answers[it]));
        Ok(Standings { winner: self.winner(), scores: (0..=self.eager).map(score).collect() })
    }

    fn drop_unaffordable(&mut self) {
        let rows = self.rows_left();
        if self.cost_of(rows) > 2.0 * self.budget.total {
            // On a tight budget, more validation rows are worth more than a finer grid.
            self.running.retain(|candidate| candidate % 2 == 0);
        }
        while self.cost_of(rows.min(FEWEST_IN_ROUND)) > self.budget.total / 2.0
            && let Some(dearest) = self.highest(|it| self.budget.candidates[it])
        {
            self.running.retain(|&candidate| candidate != dearest);
        }
    }

    fn round_size(&self, rounds_left: usize) -> usize {
        let affordable = (self.budget.total / self.cost_of(1)).min(self.rows_left() as f64);
        let even_share = (affordable / rounds_left as f64).max(FEWEST_IN_ROUND as f64);
        let fewest = if self.rows_of(self.eager) == 0 { FEWEST_ROWS } else { 0 };
        (affordable.min(even_share) as usize).max(fewest).min(self.rows_left())
    }

    fn record(&mut self, asked: &[usize], rows: usize, answers: &[f64]) -> Result<()> {
        let each = rows * self.truth.labels.max(1);
        require!(answers.len() == asked.len() * each, "each candidate must answer each row");
        for (place, &candidate) in asked.iter().enumerate() {
            let known = self.answers[candidate].len();
            memory::grow(&mut self.answers[candidate], known + each, 0.0)?;
            self.answers[candidate][known..].copy_from_slice(&answers[place * each..][..each]);
        }
        self.budget.total -= self.cost_of(rows);
        Ok(())
    }

    /// By insertion, since rounding may keep the leads from being the total order that `sort` needs.
    fn rank(&mut self) {
        for candidate in std::mem::take(&mut self.running) {
            let beaten = self.running.iter().position(|&other| self.lead(candidate, other) > 0.0);
            self.running.insert(beaten.unwrap_or(self.running.len()), candidate);
        }
    }

    fn drop_laggards(&mut self) {
        let rivals = [self.running[0], self.eager];
        let lags = |candidate| rivals.iter().any(|&it| self.lead(it, candidate) > LAG_TO_DROP);
        self.running = self.running.iter().copied().filter(|&it| !lags(it)).collect();
        // Also drop up to the worse half, if the budget would not last to the final round.
        let half = self.running.len().div_ceil(2);
        while self.running.len() > half && self.cost_of(self.rows_left()) > self.budget.total {
            self.running.pop();
        }
    }

    fn winner(&self) -> usize {
        let best = self.highest(|candidate| self.smoothed_gain(candidate));
        best.filter(|&best| self.lead(best, self.eager) > LEAD_TO_WIN).unwrap_or(self.eager)
    }

    /// Similar sizes perform similarly, so their mean is more reliable than a single score.
    fn smoothed_gain(&self, candidate: usize) -> f64 {
        let weight = |other: usize| REACH.saturating_sub(other.abs_diff(candidate)) as f64;
        let sum =
            |term: &dyn Fn(usize) -> f64| self.running.iter().map(|&it| term(it)).sum::<f64>();
        sum(&|other| weight(other) * self.compare(other, self.running[0]).0) / sum(&weight)
    }

    /// The first running candidate with the highest figure.
    fn highest(&self, figure: impl Fn(usize) -> f64) -> Option<usize> {
        self.running.iter().copied().min_by(|&a, &b| figure(b).total_cmp(&figure(a)))
    }

    fn lead(&self, ours: usize, theirs: usize) -> f64 {
        self.compare(ours, theirs).1
    }

    fn compare(&self, ours: usize, theirs: usize) -> (f64, f64) {
        self.truth_of(ours).gain(&self.answers[ours], &self.answers[theirs], &self.clusters)
    }

    /// The rows that a candidate has predicted.
    fn truth_of(&self, candidate: usize) -> Truth {
        let Truth { classes, weights, labels, .. } = &self.truth;
        let rows = classes.iter().copied().zip(weights.iter().copied());
        Truth::new(*labels, rows.take(self.rows_of(candidate)))
    }

    fn rows_of(&self, candidate: usize) -> usize {
        self.answers[candidate].len() / self.truth.labels.max(1)
    }

    fn rows_left(&self) -> usize {
        self.truth.classes.len() - self.rows_of(self.eager)
    }

    /// What the running candidates cost for so many rows.
    fn cost_of(&self, rows: usize) -> f64 {
        let models: f64 = self.running.iter().map(|&it| self.budget.candidates[it]).sum();
        rows as f64 * (self.budget.search + models)
    }
}
