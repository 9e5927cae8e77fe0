//! The race among neighbourhoods, with made-up learners of a numeric class.

use lazymeta::{Budget, Error, Race, Standings, Truth};

const ROWS: usize = 400;

/// Candidate `c` errs by about `errors[c]` and costs 1 for each row. The last is the eager learner.
fn race(errors: &[f64], total: f64) -> Standings {
    let truth = Truth::new(0, (0..ROWS).map(|row| (row as f64, 1.0)));
    let budget = Budget { total, search: 0.5, candidates: vec![1.0; errors.len() - 1] };
    let answer = |candidate: usize, row: usize| row as f64 + errors[candidate] * (row as f64).sin();
    let standings = Race::new(truth, (0..ROWS as u32).collect(), budget).run(|asked, rows| {
        let answers = asked.iter().flat_map(|&it| rows.clone().map(move |row| answer(it, row)));
        Ok::<_, Error>(answers.collect())
    });
    standings.unwrap()
}

#[test]
fn the_best_candidate_wins_and_the_laggards_drop_out() {
    let Standings { winner, scores } = race(&[9.0, 1.0, 7.0, 5.0], 1e6);
    assert_eq!(winner, 1);
    assert_eq!(scores[1].0, ROWS);
    assert!(scores[0].0 < ROWS && scores[2].0 < ROWS);
}

#[test]
fn the_eager_learner_wins_a_tie() {
    assert_eq!(race(&[3.0, 3.0, 3.0], 1e6).winner, 2);
}

#[test]
fn a_race_keeps_to_its_budget() {
    for total in [0.0, 100.0, 400.0, 1500.0] {
        let scores = race(&[1.0, 1.0, 1.0, 1.0, 5.0], total).scores;
        let models: usize = scores[..4].iter().map(|(rows, _)| rows).sum();
        assert!(models as f64 + 0.5 * scores[4].0 as f64 <= total, "{total}");
        assert_eq!(models > 0, total > 0.0);
    }
}
