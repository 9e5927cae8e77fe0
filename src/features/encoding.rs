//! Target encoding: it codes a label, or a text's terms, by the classes of the rows that have them.
//! Labels that behave alike end up close together, and thousands need only a few columns.
//!
//! An example is coded from the other folds only. If its own class were included, a rare label or
//! word would look far more predictive than it is.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use faer::{ColRef, Mat};
use rustc_hash::FxHashMap;

use super::columns::label_of;
use super::sample::{Sample, targets};
use crate::error::Result;
use crate::memory;
use crate::numeric::sparse_ridge::{FOLDS, Solution, SparseRows};
use crate::numeric::{algebra, argmax, dot};
use crate::rows::Text;
use crate::training::{Query, Training};
use crate::validation::inner_fold;

/// A sample would miss most of many labels, so encodings are fitted to up to this many target values.
const MOST_VALUES: usize = 1_000_000;
/// The terms of all texts that one attribute's encoding is fitted to.
const MOST_TERMS: usize = 4_000_000;
const MOST_LABEL_DIRECTIONS: usize = 2;
const MOST_TEXT_DIRECTIONS: usize = 8;
/// The ridge penalties that are tried for a text, whose terms have a length of 1 together.
const TEXT_PENALTIES: [f32; 4] = [16.0, 4.0, 1.5, 0.5];

/// A number for each label or term. One that is not listed counts as 0.
#[derive(Clone, Default)]
pub struct Encoding {
    /// Labels, or the hashes of terms.
    pub keys: Vec<u32>,
    pub values: Vec<f32>,
    /// Each term's inverse document frequency. Empty for labels.
    pub rarities: Vec<f32>,
    /// Each example's code. It is NaN or absent for one that the fit has not seen.
    pub out_of_fold: Vec<f32>,
    /// The place of each key. It is made when first needed.
    pub places: OnceLock<FxHashMap<u32, u32>>,
}

/// Columns share an encoding by reference, so one equals only itself.
impl PartialEq for Encoding {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Encoding {
    #[inline]
    pub fn of(&self, attribute: usize, query: Query) -> f64 {
        let own = query.example.and_then(|it| self.out_of_fold.get(it.number as usize));
        match own {
            Some(&code) if !code.is_nan() => code.into(),
            _ if self.rarities.is_empty() => {
                let found = self.place_of(label_of(query.row.value(attribute)));
                found.map_or(0.0, |at| self.values[at].into())
            }
            _ if let Some(known) = query.codes.iter().find(|it| it.0 == self.address()) => known.1,
            _ => query.row.text(attribute).map_or(0.0, |text| {
                self.tf_idf(text)
                    .map(|(at, value)| f64::from(value * self.values[at as usize]))
                    .sum()
            }),
        }
    }

    pub fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Where a label or a term is listed.
    #[inline]
    fn place_of(&self, key: u32) -> Option<usize> {
        let places = self.places.get_or_init(|| self.keys.iter().copied().zip(0..).collect());
        places.get(&key).map(|&at| at as usize)
    }

    /// What a term adds to a text's code, but for a factor that depends on the text's length.
    pub fn weight_of(&self, term: u32) -> f32 {
        self.place_of(term).map_or(0.0, |at| self.rarities[at] * self.values[at])
    }

    /// The places of a text's known terms, each with its rarity, scaled to a length of 1.
    pub fn tf_idf(&self, text: &Text) -> impl Iterator<Item = (u32, f32)> {
        let places: Vec<_> = text.terms().iter().filter_map(|&term| self.place_of(term)).collect();
        let length = places.iter().map(|&at| self.rarities[at].powi(2)).sum::<f32>().sqrt();
        places.into_iter().map(move |at| (at as u32, self.rarities[at] / length))
    }
}

/// Fits encodings to all the examples that a sample may see.
pub struct Encoder<'a> {
    training: Training<'a>,
    examples: &'a [u32],
    weights: Vec<f64>,
    targets: Mat<f64>,
}

impl<'a> Encoder<'a> {
    pub fn new(sample: &Sample<'a>) -> Self {
        let Sample { training, visible, .. } = *sample;
        let examples = &visible[..visible.len().min(MOST_VALUES / sample.targets.ncols())];
        let weights: Vec<_> = examples.iter().map(|&it| training.weight(it)).collect();
        let targets = targets(training, examples, &weights, sample.response);
        Self { training, examples, weights, targets }
    }

    /// How common each label is, and its mean target along the directions in which those differ
    /// most. The means are shrunk as in a random-effects model, and there are none where chance
    /// could explain them.
    pub fn of_labels(&self, attribute: usize) -> Result<Vec<Encoding>> {
        let label = |example: u32| label_of(self.training.row(example).value(attribute));
        let mut places = BTreeMap::<u32, Vec<usize>>::new();
        for (place, &example) in self.examples.iter().enumerate() {
            places.entry(label(example)).or_default().push(place);
        }
        // In the order of the rows, the sums do not depend on how a host numbers the labels.
        let mut places = Vec::from_iter(places);
        places.sort_unstable_by_key(|it| it.1[0]);
        let (keys, places): (Vec<_>, Vec<_>) = places.into_iter().unzip();
        let listed = Encoding { keys: keys.clone(), ..Encoding::default() };
        let rows = self.rows(self.examples.len(), |example| {
            listed.place_of(label(example)).map(|at| (at as u32, 1.0)).into_iter()
        })?;
        let mut encodings = Vec::new();
        for (targets, penalty) in self.telling_directions(&places) {
            let solution = rows.solve(&targets, penalty as f32, Solution::zeros(keys.len())?)?;
            encodings.push(Encoding { keys: keys.clone(), ..self.encoding(&rows, &solution)? });
        }
        if 2 * keys.len() < self.examples.len() {
            encodings.push(Encoding { keys, ..self.counts(&places)? });
        }
        Ok(encodings)
    }

    /// The targets along each direction in which labels differ, with the penalty that suits it.
    fn telling_directions(&self, places: &[Vec<usize>]) -> Vec<(Vec<f64>, f64)> {
        let groups: Vec<_> = places.iter().filter(|places| places.len() > 1).collect();
        let sum = |group: &[usize], value: &dyn Fn(usize) -> f64| {
            group.iter().map(|&at| self.weights[at] * value(at)).sum::<f64>()
        };
        let sizes: Vec<_> = groups.iter().map(|group| sum(group, &|_| 1.0)).collect();
        let means = Mat::from_fn(groups.len(), self.targets.ncols(), |group, target| {
            sum(groups[group], &|at| self.targets[(at, target)]) / sizes[group]
        });
        let (between, directions) =
            algebra::eigen(algebra::scatter(means.as_ref(), &sizes).as_ref());
        let (count, rows) =
            (groups.len() as f64, groups.iter().map(|it| it.len()).sum::<usize>() as f64);
        let along = |(between, direction): (f64, ColRef<f64>)| {
            let targets = Vec::from_iter((&self.targets * direction).iter().copied());
            let total: f64 = groups.iter().map(|group| sum(group, &|at| targets[at].powi(2))).sum();
            // The F ratio of an analysis of variance, which chance puts near 1.
            let ratio = between / count / ((total - between).max(1e-9 * total) / (rows - count));
            (between > 1e-9 && ratio > 1.0 + 3.0 * (2.0 / count).sqrt())
                .then(|| (targets, rows / count / (ratio - 1.0) + 1.0))
        };
        between
            .into_iter()
            .zip(directions.col_iter())
            .take(MOST_LABEL_DIRECTIONS)
            .filter_map(along)
            .collect()
    }

    /// The log of each label's number of rows. An example does not count its own cluster.
    fn counts(&self, places: &[Vec<usize>]) -> Result<Encoding> {
        let code = |rows: usize| (rows as f64).ln_1p() as f32;
        let mut out_of_fold = memory::filled(f32::NAN, self.training.examples.len())?;
        for places in places {
            let cluster = |example: &u32| self.training.cluster_of(*example);
            let mut examples: Vec<_> = places.iter().map(|&at| self.examples[at]).collect();
            examples.sort_unstable_by_key(cluster);
            for together in examples.chunk_by(|a, b| cluster(a) == cluster(b)) {
                let others = code(places.len() - together.len());
                together.iter().for_each(|&example| out_of_fold[example as usize] = others);
            }
        }
        let values = places.iter().map(|places| code(places.len())).collect();
        Ok(Encoding { values, out_of_fold, ..Encoding::default() })
    }

    /// A ridge regression on the terms for each target. There is none where the terms tell nothing.
    pub fn of_texts(&self, attribute: usize) -> Result<Vec<Encoding>> {
        let text = |example: u32| self.training.row(example).text(attribute);
        let (mut terms, mut count) = (Vec::new(), 0);
        while count < self.examples.len() && terms.len() < MOST_TERMS {
            terms.extend(text(self.examples[count]).map_or(&[][..], Text::terms));
            count += 1;
        }
        terms.sort_unstable();
        let repeated = terms.chunk_by(|a, b| a == b).filter(|run| run.len() > 1);
        let rarity = |run: &[u32]| (run[0], (count as f64 / run.len() as f64).ln() as f32 + 1.0);
        let (keys, rarities) = repeated.map(rarity).unzip();
        let vocabulary = Encoding { keys, rarities, ..Encoding::default() };
        let rows =
            self.rows(count, |it| text(it).into_iter().flat_map(|it| vocabulary.tf_idf(it)))?;

        let targets = self.text_targets();
        let error = |target: usize, codes: &mut dyn Iterator<Item = f32>| {
            let pairs = codes.zip(targets.col_as_slice(target));
            dot(
                &Vec::from_iter(pairs.map(|(code, target)| (f64::from(code) - target).powi(2))),
                &self.weights,
            )
        };
        let guess = |target: usize| error(target, &mut std::iter::repeat_n(0.0, count));
        let solve = |target: usize, penalty: f32, start: Option<&Solution>| -> Result<_> {
            self.training.check_stop()?;
            let start = start
                .map_or_else(|| Solution::zeros(vocabulary.keys.len()), |it| Ok(it.clone()))?;
            let solution = rows.solve(targets.col_as_slice(target), penalty, start)?;
            let own = error(target, &mut rows.out_of_fold(&solution));
            Ok((own, solution))
        };
        // The target that varies most chooses the penalty for all.
        let leader = argmax(&Vec::from_iter((0..targets.ncols()).map(guess)));
        let (mut penalty, mut best) = (TEXT_PENALTIES[0], solve(leader, TEXT_PENALTIES[0], None)?);
        for weaker in &TEXT_PENALTIES[1..] {
            match solve(leader, *weaker, Some(&best.1))? {
                better if better.0 < best.0 => (penalty, best) = (*weaker, better),
                _ => break,
            }
        }
        let fit = |target: usize| {
            let (own, solution) =
                if target == leader { best.clone() } else { solve(target, penalty, None)? };
            (own < guess(target)).then(|| self.encoding(&rows, &solution)).transpose()
        };
        let columns = (0..targets.ncols()).collect();
        let with_vocabulary = |fitted| Encoding {
            keys: vocabulary.keys.clone(),
            rarities: vocabulary.rarities.clone(),
            ..fitted
        };
        Ok(self
            .training
            .threads
            .map(columns, fit)?
            .into_iter()
            .flatten()
            .map(with_vocabulary)
            .collect())
    }

    /// The targets or, if there are many, their main directions.
    fn text_targets(&self) -> Mat<f64> {
        if self.targets.ncols() <= MOST_TEXT_DIRECTIONS {
            return self.targets.clone();
        }
        let (_, directions) =
            algebra::eigen(algebra::scatter(self.targets.as_ref(), &self.weights).as_ref());
        &self.targets * directions.subcols(0, MOST_TEXT_DIRECTIONS)
    }

    fn rows<E: Iterator<Item = (u32, f32)>>(
        &self,
        count: usize,
        entries: impl Fn(u32) -> E,
    ) -> Result<SparseRows> {
        let mut rows = SparseRows::new(self.training.level());
        for (&example, &weight) in self.examples[..count].iter().zip(&self.weights) {
            rows.push(
                entries(example),
                weight,
                inner_fold(self.training.cluster_of(example), FOLDS),
            )?;
        }
        Ok(rows)
    }

    /// The encoding of a solution, without its keys.
    fn encoding(&self, rows: &SparseRows, solution: &Solution) -> Result<Encoding> {
        let mut out_of_fold = memory::filled(f32::NAN, self.training.examples.len())?;
        for (&example, code) in self.examples.iter().zip(rows.out_of_fold(solution)) {
            out_of_fold[example as usize] = code;
        }
        Ok(Encoding {
            values: memory::collect(solution.coefficients())?,
            out_of_fold,
            ..Encoding::default()
        })
    }
}
