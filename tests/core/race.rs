//! The race among neighbourhoods, with made-up learners of a numeric class.

use lazymeta::{Budget, Error, Race, Standings, Truth};

const ROWS: usize = 400;

/// Candidate `c` errs by about `errors[c]` and costs 1 for each row. The last is the eager learner.
fn race(errors: &[f64], total: f64) -> Standings {
    let (eager, candidates) = errors.split_last().unwrap();
    race_on(ROWS, candidates, total, |_| *eager)
}

/// `eager` gives the eager learner's error when it learns from one in so many rows.
fn race_on(
    training_rows: usize,
    errors: &[f64],
    total: f64,
    mut eager: impl FnMut(usize) -> f64,
) -> Standings {
    let truth = Truth::new(0, (0..ROWS).map(|row| (row as f64, 1.0)));
    let budget = Budget { total, search: 0.5, candidates: vec![1.0; errors.len()], training_rows };
    let answer = |error: f64, row: usize| row as f64 + error * (row as f64).sin();
    let standings =
        Race::new(truth, (0..ROWS as u32).collect(), budget).run(|asked, rows, thinning| {
            let errors =
                asked.iter().map(|&it| errors.get(it).copied().unwrap_or_else(|| eager(thinning)));
            let answers = errors.flat_map(|error| rows.clone().map(move |row| answer(error, row)));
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
fn the_eager_learner_gets_all_of_many_rows_only_if_that_could_matter() {
    // Its errors on all rows, thinned once and thinned twice; the winner; and whether it needs all rows.
    for (errors, winner, needs_all) in [
        ([5.0, 5.0, 5.1], 0, false),
        ([0.5, 1.0, 9.0], 1, false),
        ([1.0, 3.0, 9.0], 1, true),
        ([2.5, 3.0, 9.0], 0, true),
    ] {
        let mut got_all = false;
        let standings = race_on(1_000_000, &[2.0], 1e6, |thinning| {
            got_all |= thinning == 1;
            errors[thinning.ilog(10) as usize]
        });
        assert_eq!((standings.winner, got_all), (winner, needs_all), "{errors:?}");
    }
}

#[test]
fn the_eager_learner_wins_a_tie() {
    assert_eq!(race(&[3.0, 3.0, 3.0], 1e6).winner, 2);
}

#[test]
fn the_race_ends_once_no_candidate_can_win() {
    let Standings { winner, scores } = race(&[4.0, 4.0, 3.0], 1e6);
    assert_eq!(winner, 2);
    assert!(scores.iter().all(|(rows, _)| *rows < ROWS));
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
