//! Target encoding: it codes each label of an attribute by the classes of its rows. Labels that
//! behave alike end up close together, and thousands of labels need only one or two columns.

use std::collections::BTreeMap;

use faer::Mat;
use serde::{Deserialize, Serialize};

use super::columns::label_of;
use super::sample::targets;
use super::{Query, Sample};
use crate::nearest::fold_of;
use crate::numeric::algebra;

/// A sample would miss most of many labels, so effects come from up to this many target values.
const MOST_VALUES: usize = 400_000;
const MOST_DIRECTIONS: usize = 2;

/// An example is coded from the other folds only. If its own class were included, a rare label
/// would look far more predictive than it is.
const FOLDS: usize = 5;

/// Ascending labels, each with its effect without each fold, and last with all of them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Effects(Vec<(u32, [f32; FOLDS + 1])>);

impl Effects {
    /// A label that is not listed has no effect.
    #[inline]
    pub fn of(&self, label: u32, query: Query) -> f64 {
        let fold = query.example.map_or(FOLDS, |known| fold_of(known.group, FOLDS));
        self.0.binary_search_by_key(&label, |it| it.0).map_or(0.0, |at| self.0[at].1[fold].into())
    }
}

/// The examples that effects are measured on.
pub struct Evidence<'a> {
    sample: &'a Sample<'a>,
    examples: &'a [u32],
    weights: Vec<f64>,
    targets: Mat<f64>,
}

impl<'a> Evidence<'a> {
    pub fn new(sample: &'a Sample) -> Self {
        let examples =
            &sample.visible[..sample.visible.len().min(MOST_VALUES / sample.targets.ncols())];
        let weights: Vec<_> = examples.iter().map(|&it| sample.training.weight(it)).collect();
        let targets = targets(sample.training, examples, &weights, sample.response);
        Self { sample, examples, weights, targets }
    }

    /// Each label's mean target, along the directions in which those differ most. The means are
    /// shrunk as in a random-effects model, and there are none where chance could explain them.
    pub fn effects(&self, attribute: usize) -> Vec<Effects> {
        let mut groups = BTreeMap::<u32, Vec<usize>>::new();
        for (place, &example) in self.examples.iter().enumerate() {
            let label = label_of(self.sample.training.row(example).value(attribute));
            groups.entry(label).or_default().push(place);
        }
        let (labels, groups): (Vec<_>, Vec<_>) =
            groups.into_iter().filter(|it| it.1.len() > 1).unzip();
        let sum = |group: &[usize], value: &dyn Fn(usize) -> f64| {
            group.iter().map(|&at| self.weights[at] * value(at)).sum::<f64>()
        };
        let sizes: Vec<_> = groups.iter().map(|group| sum(group, &|_| 1.0)).collect();
        let means = Mat::from_fn(groups.len(), self.targets.ncols(), |group, target| {
            sum(&groups[group], &|at| self.targets[(at, target)]) / sizes[group]
        });
        let (between, directions) =
            algebra::eigen(algebra::scatter(means.as_ref(), &sizes).as_ref());
        let (count, rows) =
            (groups.len() as f64, groups.iter().map(Vec::len).sum::<usize>() as f64);
        let along = |(between, direction): (f64, faer::ColRef<f64>)| {
            let targets = &self.targets * direction;
            let total: f64 =
                groups.iter().map(|group| sum(group, &|at| targets[at] * targets[at])).sum();
            // The F ratio of an analysis of variance, which chance puts near 1.
            let ratio = between / count / ((total - between).max(1e-9 * total) / (rows - count));
            (between > 1e-9 && ratio > 1.0 + 3.0 * (2.0 / count).sqrt()).then(|| {
                let prior_rows = rows / count / (ratio - 1.0) + 2.0;
                let shrunk = |group: &Vec<usize>| {
                    std::array::from_fn(|fold| {
                        let counts = |at: usize| {
                            f64::from(
                                fold_of(self.sample.training.group_of(self.examples[at]), FOLDS)
                                    != fold,
                            )
                        };
                        (sum(group, &|at| counts(at) * targets[at])
                            / (sum(group, &counts) + prior_rows)) as f32
                    })
                };
                Effects(labels.iter().copied().zip(groups.iter().map(shrunk)).collect())
            })
        };
        between
            .into_iter()
            .zip(directions.col_iter())
            .take(MOST_DIRECTIONS)
            .filter_map(along)
            .collect()
    }
}
