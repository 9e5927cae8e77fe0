//! Dates, texts and attributes with very many labels.

use std::f64::consts::TAU;

use lazymeta::{Attribute, Model, Text};

use crate::tables::{Draws, SEEDS, Table, assert_within, mean};

const HOUR: f64 = 3_600_000.0;
/// A Monday's midnight.
const START: f64 = 1_704_067_200_000.0;

/// Demand by the hour, which peaks at midnight and is lower at weekends.
fn demand(hours: std::ops::Range<u32>, seed: u64, extra: impl Fn(u32) -> f64) -> Table {
    let mut hour = hours.clone();
    let row = |draws: &mut Draws| {
        let (hour, [warmth, noise]) = (hour.next().unwrap(), draws.normals());
        let cycles =
            30.0 * (TAU * f64::from(hour) / 24.0).cos() - 25.0 * f64::from(hour / 24 % 7 >= 5);
        [START + f64::from(hour) * HOUR, warmth, cycles + 4.0 * warmth + 5.0 * noise + extra(hour)]
    };
    Table::new(hours.len(), 0, seed, row).with(0, Attribute::Date)
}

#[test]
fn daily_and_weekly_cycles_go_on_into_the_future() {
    for seed in SEEDS {
        let (model, test) =
            (demand(0..1344, seed, |_| 0.0).fit(), demand(1344..1680, 100 + seed, |_| 0.0));
        assert_within(test.rmse(&model), ..6.5, seed);
        assert_within(mean(test.covered(&model)), 0.83..0.97, seed);
        assert_eq!(model.importance().unwrap()[0].attribute, 0);
        let unusual = model
            .unusualness(test.rows())
            .unwrap()
            .into_iter()
            .map(|it| f64::from(it.percent >= 99.0));
        assert_within(mean(unusual), ..0.05, seed);
    }
}

#[test]
fn a_forecast_neither_follows_the_last_days_nor_is_as_sure_as_an_answer_within_the_data() {
    for seed in SEEDS {
        // Each day has a level of its own, and the last ones are high.
        let levels = Table::new(200, 0, seed + 50, |draws| [0.0, 10.0 * draws.normal()]).classes();
        let level = |hour: u32| {
            if (2832..2880).contains(&hour) { 25.0 } else { levels[hour as usize / 24] }
        };
        let (model, test) =
            (demand(0..2880, seed, level).fit(), demand(2880..4560, 100 + seed, level));
        let level_free = demand(2880..4560, 100 + seed, |_| 0.0).classes();
        assert_within(
            mean(model.predict(test.rows()).unwrap()) - mean(level_free),
            -7.0..7.0,
            seed,
        );
        assert_within(mean(test.covered(&model)), 0.78.., seed);
    }
}

/// Remarks of eight words. One word in a hundred tells the class, in any case of its letters.
fn remarks(rows: usize, seed: u64, word: impl Fn(usize) -> String, separator: &str) -> Table {
    let mut texts = Vec::new();
    let table = Table::new(rows, 2, seed, |draws| {
        let telling = draws.below(2) == 1;
        let mut words = Vec::from_iter((0..8).map(|_| word(1 + draws.below(100))));
        if telling {
            words[draws.below(8)] =
                if draws.below(2) == 0 { word(0) } else { word(0).to_uppercase() };
        }
        texts.push(Text::from(words.join(separator)));
        [texts.len() as f64, draws.normal(), draws.label(if telling { 2.5 } else { -2.5 })]
    });
    Table { texts, ..table.with(0, Attribute::Text) }
}

#[test]
fn a_telling_word_is_found_in_any_script_and_survives_saving() {
    let letter = |first: char, number: usize| char::from_u32(first as u32 + number as u32).unwrap();
    let spelled = |first| {
        move |number: usize| {
            String::from_iter([letter(first, number % 15), letter(first, number / 15)])
        }
    };
    let scripts: [(&dyn Fn(usize) -> String, &str); 3] =
        [(&spelled('a'), " "), (&spelled('а'), ", "), (&|number| letter('一', number).into(), "")];
    for (seed, (word, separator)) in SEEDS.into_iter().zip(scripts) {
        let (model, test) =
            (remarks(800, seed, word, separator).fit(), remarks(800, 100 + seed, word, separator));
        assert_within(test.auc(test.chances(&model)), 0.89.., seed);
        assert_eq!(
            test.chances(&Model::from_bytes(&model.to_bytes().unwrap()).unwrap()),
            test.chances(&model)
        );
        assert_eq!(model.importance().unwrap()[0].attribute, 0);
    }
}

#[test]
fn words_and_labels_that_tell_nothing_do_not_make_it_sure() {
    for seed in SEEDS {
        let noise = |rows, seed| {
            let mut table = remarks(rows, seed, |number| format!("w{number}"), " ")
                .with(1, Attribute::Nominal(300));
            let others =
                Table::new(rows, 2, seed + 50, |draws| [draws.below(300) as f64, draws.label(0.0)]);
            table
                .values
                .chunks_mut(3)
                .zip(others.values.chunks(2))
                .for_each(|(row, other)| row[1..].copy_from_slice(other));
            table
        };
        let chances = noise(500, 100 + seed).chances(&noise(900, seed).fit());
        assert_within(mean(chances.into_iter().map(|it| (it - 0.5).abs())), ..0.05, seed);
    }
}

#[test]
fn labels_with_three_rows_each_are_learned() {
    for seed in SEEDS {
        let effects = Table::new(1000, 0, seed, |draws| [0.0, 2.0 * draws.normal()]).classes();
        let sales = |rows, seed| {
            let row = |draws: &mut Draws| {
                let (shop, [a, noise]) = (draws.below(1000), draws.normals());
                [shop as f64, a, effects[shop] + 0.5 * a + 0.5 * noise]
            };
            Table::new(rows, 0, seed, row).with(0, Attribute::Nominal(1000))
        };
        let (model, test) = (sales(3000, seed + 50).fit(), sales(1500, seed + 100));
        // The best possible is about 0.76, and without the shop it is 2.06.
        assert_within(test.rmse(&model), ..1.0, seed);
        assert_within(mean(test.covered(&model)), 0.87..0.95, seed);
    }
}

#[test]
fn counts_of_words_that_tell_nothing_do_not_validate_well() {
    for seed in SEEDS {
        let mut count = 0.0;
        let noise = Table::new(300, 2, seed, |draws| {
            let mut row = [(); 400].map(|()| f64::from(draws.below(20) == 0));
            count += 1.0;
            row[399] = count % 2.0;
            row
        });
        let model = noise.fit();
        let words =
            model.validation().candidates.iter().find(|it| it.name().unwrap().starts_with("word"));
        assert_within(words.unwrap().score.loss, 0.47.., seed);
    }
}
