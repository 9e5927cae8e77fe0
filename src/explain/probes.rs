//! The rows at which a model is asked, so that a surrogate can imitate it.
//!
//! A Shapley value is about rows that have some values from the query and the rest from a training
//! row. So most probes are mixtures of two training rows.

use super::players::Players;
use crate::error::Result;
use crate::features::Sample;
use crate::numeric::Random;
use crate::rows::{Rows, Table};

/// There are this many mixtures for each training row that is a probe as it is.
const MIXTURES_PER_REAL: usize = 4;
/// This share of the mixtures starts from a row that is drawn by how rare or extreme its class is.
/// Such rows have the answers that people ask about.
const FROM_EXTREMES: f64 = 0.6;

/// Some training rows, and then mixtures: training rows with some values from a second one.
pub struct Probes {
    /// The numbers of the two rows in the dataset.
    pub pairs: Vec<[u32; 2]>,
    /// The attributes that each takes from its second row, ascending.
    pub swapped: Vec<Vec<u32>>,
    /// How much each real row counts in the average.
    pub(super) weights: Vec<f64>,
    table: Table,
}

impl Probes {
    pub(super) fn draw(sample: &Sample, players: &Players, most: usize) -> Result<Self> {
        let (training, mut random) = (sample.training, Random::new(sample.seed));
        let table = Table::for_settings(&training.dataset.settings);
        let mut probes =
            Self { pairs: Vec::new(), swapped: Vec::new(), weights: Vec::new(), table };
        let real = sample.len().min(most.div_ceil(1 + MIXTURES_PER_REAL)).max(1);
        let extremes = sample.targets.row_iter().scan(0.0, |sum, targets| {
            *sum += targets.squared_norm_l2();
            Some(*sum)
        });
        let extremes = Vec::from_iter(extremes);
        for number in 0..real * (1 + MIXTURES_PER_REAL) {
            let (mut places, mut share) =
                ([(); 2].map(|()| random.below(sample.len())), random.share());
            if number < real {
                // A stratified sample has its rare rows further back.
                (places[0], share) = (number * sample.len() / real, 0.0);
                probes.weights.push(sample.weights[places[0]]);
            } else if random.share() < FROM_EXTREMES {
                let drawn = random.share() * extremes[sample.len() - 1];
                places[0] = extremes.partition_point(|&it| it < drawn).min(sample.len() - 1);
            }
            let from_second: Vec<_> = players.all.iter().map(|_| random.share() < share).collect();
            let swapped = players.of_attribute.iter().filter(|it| from_second[*it.1]);
            let swapped: Vec<_> = swapped.map(|it| *it.0 as u32).collect();
            let examples = places.map(|place| sample.examples[place]);
            let rows = examples.map(|example| training.row(example));
            probes.table.push_mixture(rows, |attribute| {
                swapped.binary_search(&(attribute as u32)).is_ok()
            })?;
            probes.pairs.push(examples.map(|example| training.examples.get(example).row));
            probes.swapped.push(swapped);
        }
        Ok(probes)
    }

    /// Their values, laid out as the dataset's.
    pub fn rows(&self) -> Rows<'_> {
        self.table.rows()
    }
}
