//! The quality of answers for a numeric class.

use super::jackknife::Jackknife;
use super::{Outcome, Quality, ScoreKind};
use crate::numeric::{Random, quantile, sorted};

const MOST_POINTS: usize = 1000;
const MOST_BINS: usize = 10;
const ROWS_PER_BIN: usize = 50;

impl Quality {
    pub(super) fn judge_numbers(&mut self, jackknife: &Jackknife, trivial: f64) {
        let outcomes = jackknife.outcomes;
        // Errors are divided by this, so that their squares neither overflow nor underflow.
        let sizes = outcomes.iter().map(|it| it.class.abs().max(it.answer[0].abs()));
        let unit = sizes.fold(trivial.abs().max(f64::MIN_POSITIVE), f64::max);
        let errors =
            |it: &Outcome| [it.answer[0], trivial].map(|own| (own / unit - it.class / unit).abs());
        for (kind, power) in [(ScoreKind::Rmse, 2), (ScoreKind::Mae, 1)] {
            let [own, trivial] = [0, 1].map(|which| {
                let mean = jackknife.mean(|it| errors(it)[which].powi(power))?;
                Some(mean.map(|it| unit * it.powf(1.0 / f64::from(power))))
            });
            self.add(kind, own, trivial.map(|it| it.value));
        }
        self.compare(jackknife, |it| errors(it).map(|error| error * error).into());

        let answers = sorted(outcomes.iter().map(|it| it.answer[0]));
        let count = (answers.len() / ROWS_PER_BIN).min(MOST_BINS);
        let starts = (0..count).map(|bin| quantile(&answers, bin as f64 / count as f64));
        self.bins = jackknife.bins(&Vec::from_iter(starts), |it| it.answer[0], |it| it.covered);

        self.points = outcomes.iter().map(|it| [it.answer[0], it.class]).collect();
        Random::new(1).shuffle(&mut self.points);
        self.points.truncate(MOST_POINTS);
    }
}
