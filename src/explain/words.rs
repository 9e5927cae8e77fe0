//! The words of a text that push an answer the way that its effect goes.

use std::sync::Arc;

use super::probes::Probes;
use crate::features::{Encoding, Sample, Source};
use crate::numeric::moments;
use crate::rows::{Row, Text};
use crate::training::Query;

const MOST_WORDS: usize = 3;
/// A word must push this share as hard as the first.
const LEAST_SHARE: f64 = 0.3;

/// One of the columns that a text is coded as. It adds up a number for each term.
struct Coded {
    attribute: usize,
    encoding: Arc<Encoding>,
    /// How the number, or each label's chance, goes with this column among the probes.
    slopes: Vec<f64>,
}

pub struct TellingWords(Vec<Coded>);

impl TellingWords {
    pub fn of(sample: &Sample, probes: &Probes, answers: &[f64]) -> Self {
        let outputs = sample.training.class.outputs();
        let mut columns = Vec::new();
        for column in &sample.columns {
            if let Source::Encoded(encoding) = &column.source
                && column.is_text()
            {
                let codes =
                    Vec::from_iter(probes.rows().iter().map(|it| column.read(Query::new(it))));
                let (mean, deviation) = moments(codes.iter().map(|&it| (it, 1.0)));
                let slope = |label: usize| {
                    let pairs = codes.iter().zip(answers.iter().skip(label).step_by(outputs));
                    pairs.map(|(code, answer)| (code - mean) * answer).sum::<f64>()
                        / deviation.powi(2)
                };
                let slopes = (0..outputs).map(slope).collect();
                columns.push(Coded {
                    attribute: column.attribute,
                    encoding: encoding.clone(),
                    slopes,
                });
            }
        }
        Self(columns)
    }

    /// The strongest first, as the text spells them. Empty for other attributes.
    pub fn behind(&self, row: Row, attribute: usize, label: usize, effect: f64) -> Vec<String> {
        let columns = Vec::from_iter(self.0.iter().filter(|it| it.attribute == attribute));
        let Some(text) = row.text(attribute).filter(|_| !columns.is_empty()) else {
            return Vec::new();
        };
        let push = |term: &u32| {
            let own = |it: &&Coded| it.slopes[label] * f64::from(it.encoding.weight_of(*term));
            effect.signum() * columns.iter().map(own).sum::<f64>()
        };
        let mut words = Vec::new();
        Text::split(text.as_str(), |word, terms| {
            words.push((word, terms.iter().map(push).sum::<f64>()))
        });
        words.retain(|it| it.1 > 0.0);
        words.sort_by(|a, b| b.1.total_cmp(&a.1));
        words.dedup_by(|a, b| a.0.to_lowercase() == b.0.to_lowercase());
        let strong = words.iter().take_while(|it| it.1 >= LEAST_SHARE * words[0].1);
        strong.take(MOST_WORDS).map(|it| it.0.to_owned()).collect()
    }
}
