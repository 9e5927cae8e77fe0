//! Decides which examples may not see each other: those of one cluster, and later ones from
//! earlier. Shares, calibration, intervals, tuning, suspicion and left-out answers all use it.
//!
//! A space that had seen a row's class would make its member look too good, especially on wide
//! data. So each fold hides some clusters from a fit, and validates on some of their examples.

mod held_out;
mod sampling;

pub use held_out::HeldOut;
pub use sampling::{Selection, Thinning};

use crate::error::Result;
use crate::memory;
use crate::nearest::scatter;
use crate::numeric::{Random, sorted};
use crate::training::Training;

/// With fewer rows, validation tells nothing.
const FEWEST_ROWS: usize = 10;
/// A blend validates on all rows up to the first number, and beyond it on more by the cube root,
/// up to the second.
const ROWS: (usize, usize) = (1200, 3000);
/// It validates on this many rows of each rare label, as far as they are hidden.
const RARE_ROWS: usize = 400;
/// Bounds the validation answers of a class with very many labels.
const MOST_NUMBERS: usize = 2_000_000;
const BLEND_FOLDS: usize = 3;
/// A numeric class is stratified by this many quantiles.
const STRATA: usize = 10;
/// Forecasts are validated on this many periods, each with this share of the rows.
const PERIODS: (usize, f64) = (3, 0.2);

/// An example that is predicted in validation.
#[derive(Clone, Copy)]
pub struct Validated {
    pub example: u32,
    pub fold: usize,
    /// How many it stands for, where some labels are sampled more densely than others. It is 1 for
    /// the densest.
    pub multiplicity: f64,
}

pub struct Folds {
    /// All examples, in random order.
    pub order: Vec<u32>,
    /// Each example's position from 0 up to 1, the same throughout a cluster. Fold `f` hides those
    /// from `f * width` up to the next multiple.
    positions: Vec<f32>,
    width: f64,
    pub count: usize,
    /// Whether the folds go back in time. Each then also hides the examples of those before it.
    pub are_periods: bool,
    /// In random order.
    pub validated: Vec<Validated>,
}

impl Folds {
    /// Folds that together hide every example once. None is validated.
    pub fn covering(training: Training, count: usize, seed: i64) -> Result<Self> {
        let order = shuffled(training, seed)?;
        let positions = stratified_positions(training, &order, count)?;
        Ok(Self {
            order,
            positions,
            width: 1.0 / count as f64,
            count,
            are_periods: false,
            validated: Vec::new(),
        })
    }

    /// `count` folds that hide a share of `hidden` together, and validate on up to `rows` of that.
    pub fn sampled(
        training: Training,
        (count, hidden): (usize, f64),
        rows: usize,
        seed: i64,
    ) -> Result<Self> {
        let folds = Self { width: hidden / count as f64, ..Self::covering(training, count, seed)? };
        Ok(folds.validating(training, rows, 0))
    }

    /// The folds of a blend. They hide as little as yields enough rows, also of the rarer labels.
    /// A guest's answers are costly, so with one the rows do not grow with the data.
    pub fn for_blend(training: Training, seed: i64, with_guest: bool) -> Result<Self> {
        let all = training.examples.len();
        let rows = blend_rows(training).min(if with_guest { ROWS.0 } else { ROWS.1 });
        let commonest = training.label_counts(training.all()).into_iter().max().unwrap_or(0);
        let clusters = training.all().filter(|&it| training.cluster_of(it) == it).count();
        let mut hidden = rows as f64 / clusters.max(1) as f64;
        if commonest < all {
            hidden = hidden.max(RARE_ROWS as f64 / (all - commonest) as f64);
        }
        let count = ((hidden * BLEND_FOLDS as f64).ceil() as usize).clamp(1, BLEND_FOLDS);
        let width = hidden.min(1.0 / BLEND_FOLDS as f64);
        let folds = Self { width, count, ..Self::covering(training, BLEND_FOLDS, seed)? };
        Ok(folds.validating(training, rows, RARE_ROWS))
    }

    /// Folds that each validate on one period, the latest first, and hide all from its start on.
    pub fn for_forecasts(training: Training, attribute: usize, seed: i64) -> Result<Self> {
        let date = |example| training.row(example).value(attribute);
        let dates = sorted(training.all().map(date).filter(|it| !it.is_nan()));
        // The share of the rows that are later. The first date is never hidden, nor is a gap.
        let position = |example| match date(example) {
            date if date > dates[0] => {
                1.0 - dates.partition_point(|&it| it <= date) as f32 / dates.len() as f32
            }
            _ => 1.0,
        };
        let (order, positions) =
            (shuffled(training, seed)?, memory::collect(training.all().map(position))?);
        let (count, width) = PERIODS;
        let folds =
            Self { order, positions, width, count, are_periods: true, validated: Vec::new() };
        Ok(folds.validating(training, blend_rows(training), RARE_ROWS))
    }

    /// Picks about `rows` of the hidden examples, each label by its share but with `least` if it can.
    fn validating(mut self, training: Training, rows: usize, least: usize) -> Self {
        let hidden = || self.order.iter().filter_map(|&it| Some((it, self.fold_of(it)?)));
        let leaves_nothing = self.order.iter().all(|&it| self.fold_of(it) == self.fold_of(0));
        if self.order.len() < FEWEST_ROWS || leaves_nothing {
            return Self { count: 0, ..self };
        }
        let examples: Vec<_> = hidden().map(|it| it.0).collect();
        let picked = sampling::by_label(training, &examples, rows, least);
        let validated = |(example, multiplicity)| {
            Some(Validated { example, fold: self.fold_of(example)?, multiplicity })
        };
        self.validated = picked.into_iter().filter_map(validated).collect();
        self
    }

    /// The fold that hides an example, if any.
    pub fn fold_of(&self, example: u32) -> Option<usize> {
        self.part_of(example, 1)
    }

    /// The same, with each fold split into so many parts.
    fn part_of(&self, example: u32, parts: usize) -> Option<usize> {
        let part = f64::from(self.positions[example as usize]) / self.width * parts as f64;
        Some(part as usize).filter(|&part| part < self.count * parts)
    }

    /// For each fold, the examples that its fit may learn from, in random order.
    pub fn all_visible(&self) -> Result<Vec<Vec<u32>>> {
        let visible = |fold: usize| {
            let hidden = if self.are_periods { 0 } else { fold }..=fold;
            let mut visible = memory::collect(self.order.iter().copied())?;
            visible
                .retain(|&example| !self.fold_of(example).is_some_and(|it| hidden.contains(&it)));
            Ok(visible)
        };
        (0..self.count).map(visible).collect()
    }
}

/// All examples in random order.
pub fn shuffled(training: Training, seed: i64) -> Result<Vec<u32>> {
    let mut order = memory::collect(training.all())?;
    Random::new(seed).shuffle(&mut order);
    Ok(order)
}

/// Deals clusters evenly into so many folds, for cross-fitting within one fit.
pub fn inner_fold(cluster: u32, folds: usize) -> usize {
    ((u64::from(scatter(cluster)) * folds as u64) >> 32) as usize
}

fn blend_rows(training: Training) -> usize {
    let grown = ROWS.0 as f64 * (training.examples.len() as f64 / ROWS.0 as f64).cbrt();
    let affordable = (MOST_NUMBERS / training.class.outputs()).max(FEWEST_ROWS);
    (grown as usize).min(ROWS.1).min(affordable)
}

/// Lines the clusters up by class, and spreads that line over the positions so that any range of
/// them gets its share of each class.
fn stratified_positions(training: Training, order: &[u32], folds: usize) -> Result<Vec<f32>> {
    let counts = training.label_counts(training.all());
    let classes = sorted(order.iter().take(1000).map(|&example| training.class_of(example)));
    // A cluster counts by its rarest label.
    let stratum = |example: u32| match training.class.labels {
        0 => (
            0,
            classes.partition_point(|&it| it < training.class_of(example)) * STRATA / classes.len(),
        ),
        _ => (counts[training.label_of(example)], training.label_of(example)),
    };
    let mut line =
        memory::collect(order.iter().zip(0..order.len() as u32).map(|(&example, rank)| {
            let (count, stratum) = stratum(example);
            (count as u32, stratum as u32, rank)
        }))?;
    line.sort_unstable();
    let (mut positions, mut placed) = (memory::filled(f32::NAN, order.len())?, 0);
    for (_, _, rank) in line {
        let position = &mut positions[training.cluster_of(order[rank as usize]) as usize];
        if position.is_nan() {
            *position = van_der_corput(placed, folds.max(2));
            placed += 1;
        }
    }
    for example in training.all() {
        positions[example as usize] = positions[training.cluster_of(example) as usize];
    }
    Ok(positions)
}

/// The first digits of a number, mirrored behind the point. It lies in the middle of its step, so
/// that rounding cannot move it into another fold.
fn van_der_corput(mut number: usize, base: usize) -> f32 {
    let (mut position, mut step) = (0.0, 1.0);
    while step > 1e-4 {
        step /= base as f64;
        position += step * (number % base) as f64;
        number /= base;
    }
    (position + step / 2.0) as f32
}
