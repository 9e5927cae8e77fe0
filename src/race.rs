//! Chooses among neighbourhoods for a host's learner, within a budget of work.
//!
//! The candidates predict ever more validation rows, those that fall behind or cost too much drop
//! out, and the best must then beat the eager learner. Leads are measured in standard errors.
//!
//! On many training rows, the eager learner costs more than all the rest. It then learns from a
//! sample, and from all rows only if that could change the outcome.

use std::ops::Range;

use crate::error::{Error, Result, require};
use crate::loss::{Score, Truth};
use crate::memory;

/// Expensive candidates are dropped until the budget allows a first round of this many rows. Later
/// rounds add half as many again as have been predicted.
const FEWEST_IN_ROUND: usize = 40;

/// A standard error needs this many rows, whatever they cost.
const FEWEST_ROWS: usize = 2;

/// A candidate's score is smoothed with those of candidates fewer than this many places away.
const REACH: usize = 2;

const LAG_TO_DROP: f64 = 1.5;
const LEAD_TO_WIN: f64 = 0.75;
/// The standard error of few rows is itself unsure, so with this many the lead must be twice that.
const ROWS_FOR_DOUBLE_LEAD: f64 = 40.0;
/// The lead that spares the eager learner from training on all rows.
const SURE: f64 = 2.0;

/// The training rows are thinned so that thinning them twice over leaves this many.
const THINNEST: usize = 4000;
/// Less thinning saves too little to be worth the risk of training twice.
const LEAST_THINNING: usize = 4;

/// What a race may spend, and what it costs to predict one validation row, in any one unit.
pub struct Budget {
    /// For the whole race.
    pub total: f64,
    /// For finding a row's neighbours, which all candidates share.
    pub search: f64,
    /// For the local model of each candidate, from the smallest neighbourhood to the largest.
    pub candidates: Vec<f64>,
    /// What the eager learner's cost grows with.
    pub training_rows: usize,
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

    /// `predict` gives some candidates' answers for some rows, one candidate after another. Its
    /// last argument is `n` if the eager learner is to learn from one in `n` training rows.
    pub fn run<E: From<Error>>(
        mut self,
        mut predict: impl FnMut(&[usize], Range<usize>, usize) -> std::result::Result<Vec<f64>, E>,
    ) -> std::result::Result<Standings, E> {
        self.drop_unaffordable();
        let (eager, thinning) = (self.eager, (self.budget.training_rows / THINNEST).isqrt());
        let thinning = if thinning < LEAST_THINNING { 1 } else { thinning };
        while !self.running.is_empty()
            && let rows @ 1.. = self.round_size()
        {
            let (from, asked) = (self.rows_of(eager), [&self.running[..], &[eager]].concat());
            self.record(&asked, rows, &predict(&asked, from..from + rows, thinning)?)?;
            self.budget.total -= self.cost_of(rows);
            self.rank();
            self.drop_laggards();
        }
        let rows = self.rows_of(eager);
        if thinning > 1
            && self.winner() != eager
            && !self.outlasts_more_rows(&predict(&[eager], 0..rows, thinning * thinning)?)
        {
            self.answers[eager].clear();
            self.record(&[eager], rows, &predict(&[eager], 0..rows, 1)?)?;
        }
        let score = |it| (self.rows_of(it), self.truth_of(it).score(&self.answers[it]));
        Ok(Standings { winner: self.winner(), scores: (0..=self.eager).map(score).collect() })
    }

    fn drop_unaffordable(&mut self) {
        let rows = self.rows_left();
        while self.cost_of(rows.min(FEWEST_IN_ROUND)) > self.budget.total / 1.5
            && let Some(dearest) = self.highest(|it| self.budget.candidates[it])
        {
            self.running.retain(|&candidate| candidate != dearest);
        }
    }

    fn round_size(&self) -> usize {
        let affordable = (self.budget.total / self.cost_of(1)).min(self.rows_left() as f64);
        let seen = self.rows_of(self.eager);
        let fewest = if seen == 0 { FEWEST_ROWS } else { 0 };
        (affordable as usize).clamp(fewest, FEWEST_IN_ROUND.max(seen / 2)).min(self.rows_left())
    }

    fn record(&mut self, asked: &[usize], rows: usize, answers: &[f64]) -> Result<()> {
        let each = rows * self.truth.labels.max(1);
        require!(answers.len() == asked.len() * each, "each candidate must answer each row");
        for (place, &candidate) in asked.iter().enumerate() {
            let known = self.answers[candidate].len();
            memory::grow(&mut self.answers[candidate], known + each, 0.0)?;
            self.answers[candidate][known..].copy_from_slice(&answers[place * each..][..each]);
        }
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
        let leader = self.running[0];
        let lags = |it| self.cautious_lead(leader, it) > LAG_TO_DROP || self.is_hopeless(it);
        self.running = self.running.iter().copied().filter(|&it| !lags(it)).collect();
        // Also drop up to the worst quarter, if the budget would not last and they take most of it.
        let kept = (self.running.len() * 3 / 4).max(1);
        while self.running.len() > kept
            && self.cost_of(self.rows_left()) > self.budget.total
            && self.cost_of(1) > 2.0 * self.budget.search
        {
            self.running.pop();
        }
    }

    /// Whether a candidate is all but sure to lack a winning lead after the last row. A lead grows
    /// with the root of the rows, and the fewer are left, the less it can stray from that course.
    fn is_hopeless(&self, candidate: usize) -> bool {
        let (seen, left) = (self.rows_of(self.eager) as f64, self.rows_left() as f64);
        let expected = self.cautious_lead(candidate, self.eager) * ((seen + left) / seen).sqrt();
        left > 0.0 && expected + LAG_TO_DROP * (left / seen).sqrt() < LEAD_TO_WIN
    }

    /// Whether the winner beside a thinned eager learner would also win beside the whole one.
    /// `thinner` has its answers when thinned twice over. Learning curves flatten, so the step up
    /// from there gained at least as much as the step to all rows would.
    fn outlasts_more_rows(&self, thinner: &[f64]) -> bool {
        let thinned = &self.answers[self.eager];
        let step = self.truth_of(self.eager).gain(thinned, thinner, &self.clusters).0;
        let (gain, lead) = self.compare(self.winner(), self.eager);
        lead * (1.0 - step.max(0.0) / gain) > SURE
    }

    fn winner(&self) -> usize {
        let best = self.highest(|candidate| self.smoothed_gain(candidate));
        let needed = LEAD_TO_WIN * (1.0 + ROWS_FOR_DOUBLE_LEAD / self.rows_of(self.eager) as f64);
        best.filter(|&best| self.lead(best, self.eager) > needed).unwrap_or(self.eager)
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

    /// A few rows that two candidates label alike give a tiny standard error, which the first
    /// mistake would undo. This allows for one.
    fn cautious_lead(&self, ours: usize, theirs: usize) -> f64 {
        let (gain, lead) = self.compare(ours, theirs);
        if lead == 0.0 || self.truth.labels == 0 {
            return lead;
        }
        let (error, mistake) = (gain / lead, 1.0 / self.rows_of(ours) as f64);
        gain / (error * error + mistake * mistake).sqrt()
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
