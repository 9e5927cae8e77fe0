//! The players among which an answer is divided: the attributes, with near copies as one.
//!
//! Two columns that say the same would each get half an effect, and a mixture of two rows would set
//! them apart as no real row does.

use std::collections::BTreeMap;

use crate::features::{Sample, label_of};
use crate::numeric::{dot, moments, quantile, sorted};
use crate::settings::Attribute;

const NEAR_COPY: f64 = 0.98;
const MOST_ROWS: usize = 500;

pub struct Players {
    /// For each player, its most telling attribute, with that one's typical value.
    pub leaders: Vec<(usize, f64)>,
    /// The player of each attribute that has a column.
    pub of_attribute: BTreeMap<usize, usize>,
}

impl Players {
    pub fn near_copies(&self, attribute: usize) -> Vec<usize> {
        let player = self.of_attribute.get(&attribute);
        let others =
            self.of_attribute.iter().filter(|it| Some(it.1) == player && *it.0 != attribute);
        others.map(|it| *it.0).collect()
    }
}

pub fn of(sample: &Sample) -> Players {
    let mut players = Players { leaders: Vec::new(), of_attribute: BTreeMap::new() };
    let mut numeric = Vec::<(usize, Vec<f64>)>::new();
    for (number, column) in sample.columns.iter().enumerate() {
        if players.of_attribute.contains_key(&column.attribute) {
            continue;
        }
        let values = &sample.values.col_as_slice(number)[..sample.len().min(MOST_ROWS)];
        let own = column.is_number().then(|| unit_vector(values));
        let is_copied = |it: &&(usize, Vec<f64>)| {
            own.as_ref().is_some_and(|own| dot(own, &it.1).abs() > NEAR_COPY)
        };
        let player = numeric.iter().find(is_copied).map_or(players.leaders.len(), |it| it.0);
        if player == players.leaders.len() {
            players.leaders.push((column.attribute, typical(sample, column.attribute)));
            numeric.extend(own.map(|own| (player, own)));
        }
        players.of_attribute.insert(column.attribute, player);
    }
    players
}

/// The dot product of two is their correlation.
fn unit_vector(values: &[f64]) -> Vec<f64> {
    let (mean, deviation) = moments(values.iter().map(|&it| (it, 1.0)));
    let length = deviation * (values.len() as f64).sqrt();
    values.iter().map(|value| if length > 0.0 { (value - mean) / length } else { 0.0 }).collect()
}

fn typical(sample: &Sample, attribute: usize) -> f64 {
    let values =
        sample.visible.iter().take(MOST_ROWS).map(|&it| sample.training.row(it).value(attribute));
    let known = sorted(values.filter(|it| !it.is_nan()));
    match sample.training.attributes()[attribute] {
        _ if known.is_empty() => f64::NAN,
        Attribute::Text => f64::NAN,
        Attribute::Nominal(_) => {
            let runs = known.chunk_by(|&a, &b| label_of(a) == label_of(b));
            runs.max_by_key(|run| run.len()).map_or(f64::NAN, |run| run[0])
        }
        _ => quantile(&known, 0.5),
    }
}
