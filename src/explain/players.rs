//! The players among which an answer is divided: the attributes, with near copies as one.
//!
//! Two columns that say the same would each get half an effect, and a mixture of two rows would set
//! them apart as no real row does.

use std::collections::{BTreeMap, BTreeSet};

use faer::Mat;

use super::band;
use crate::features::{Sample, label_of};
use crate::numeric::{algebra, dot, quantile, range, sorted, unit_vector};
use crate::settings::Attribute;

const NEAR_COPY: f64 = 0.98;
/// So many near copies are part of a spectrum, and take in whatever correlates with them this much.
const SPECTRUM: (usize, f64) = (8, 0.9);
/// A baseline also takes in the peaks between its channels, if they rise with it this much.
const ON_BASELINE: f64 = 0.5;
const MOST_ROWS: usize = 500;
const MOST_TARGETS: usize = 8;

/// One attribute, or several that say nearly the same.
#[derive(Clone, Default)]
pub struct Player {
    /// The most telling of them.
    pub attribute: usize,
    /// That one's median or commonest value in training; NaN for a text.
    pub typical: f64,
    /// The others, ascending.
    pub near_copies: Vec<usize>,
    /// In a spectrum: the first and the last attribute of the band that matters.
    pub band: Option<[usize; 2]>,
}

pub struct Players {
    pub all: Vec<Player>,
    /// The player of each attribute that has a column.
    pub of_attribute: BTreeMap<usize, usize>,
}

/// An attribute with its values as a [`unit_vector`], which is empty unless they are numbers.
type Member = (usize, Vec<f64>);

pub fn of(sample: &Sample) -> Players {
    let (mut seen, mut members) = (BTreeSet::new(), Vec::new());
    for (number, column) in
        sample.columns.iter().enumerate().filter(|it| seen.insert(it.1.attribute))
    {
        let values = &sample.values.col_as_slice(number)[..sample.len().min(MOST_ROWS)];
        members.push(vec![(
            column.attribute,
            if column.is_number() { unit_vector(values) } else { Vec::new() },
        )]);
    }
    let numbers = members.iter().filter(|it| !it[0].1.is_empty()).count();
    let mut teams = joined(members, |_, _| NEAR_COPY);
    teams.sort_by_key(|team| !is_baseline(team.len(), numbers));
    let teams = joined(teams, |one, other| {
        let (larger, smaller) = if one.len() < other.len() { (other, one) } else { (one, other) };
        let (first, last) = range(larger.iter().map(|it| it.0 as f64));
        let is_between = (first..last).contains(&(smaller[0].0 as f64));
        match larger.len() {
            size if is_baseline(size, numbers) && is_between => ON_BASELINE,
            size if size >= SPECTRUM.0 => SPECTRUM.1,
            _ => f64::MAX,
        }
    });
    let attributes = teams
        .iter()
        .enumerate()
        .flat_map(|(player, team)| team.iter().map(move |it| (it.0, player)));
    Players {
        of_attribute: attributes.collect(),
        all: teams.into_iter().map(|team| player(sample, team, numbers)).collect(),
    }
}

/// Adds each team to the first earlier one with whose leader its own correlates enough. `least`
/// says how much that is for two teams.
fn joined(
    teams: Vec<Vec<Member>>,
    least: impl Fn(&[Member], &[Member]) -> f64,
) -> Vec<Vec<Member>> {
    let mut joined = Vec::<Vec<Member>>::new();
    for team in teams {
        let takes = |it: &&mut Vec<Member>| dot(&it[0].1, &team[0].1).abs() > least(it, &team);
        match joined.iter_mut().find(takes) {
            Some(earlier) => earlier.extend(team),
            None => joined.push(team),
        }
    }
    joined
}

/// Whether so many near copies, among so many numeric attributes, are a spectrum's baseline.
fn is_baseline(size: usize, numbers: usize) -> bool {
    size >= SPECTRUM.0 && 3 * size > numbers
}

/// `numbers` counts all numeric attributes.
fn player(sample: &Sample, mut team: Vec<Member>, numbers: usize) -> Player {
    let (mut attribute, mut ends) = (team[0].0, None);
    team.sort_by_key(|it| it.0);
    let (first, last) = (team[0].0, team[team.len() - 1].0);
    if is_baseline(team.len(), numbers) {
        let rows = team[0].1.len();
        let channels = Mat::from_fn(rows, team.len(), |row, channel| team[channel].1[row]);
        let mut targets =
            sample.targets.get(..rows, ..sample.targets.ncols().min(MOST_TARGETS)).to_owned();
        algebra::centre(&mut targets, &vec![1.0; rows]);
        let (peak, band) = band::of(&channels, &targets);
        (attribute, ends) = (team[peak].0, Some([team[*band.start()].0, team[*band.end()].0]));
    } else if team.len() > 2 && last - first < team.len() {
        ends = Some([first, last]);
    }
    let near_copies = team.iter().map(|it| it.0).filter(|&it| it != attribute).collect();
    let band = ends.filter(|[first, last]| first < last);
    Player { attribute, typical: typical(sample, attribute), near_copies, band }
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
