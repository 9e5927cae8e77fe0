//! Generated tables whose true rule is known. The class is each row's last value.

use lazymeta::{Attribute, Batch, BlendOptions, Class, Dataset, Model, Rows, Settings, Text};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

pub const SEEDS: [u64; 3] = [1, 2, 3];

pub struct Draws(Pcg64);

impl Draws {
    pub fn uniform(&mut self) -> f64 {
        self.0.random()
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0.random_range(0..end)
    }

    pub fn normal(&mut self) -> f64 {
        (-2.0 * (1.0 - self.uniform()).ln()).sqrt() * (std::f64::consts::TAU * self.uniform()).cos()
    }

    pub fn normals<const N: usize>(&mut self) -> [f64; N] {
        [(); N].map(|()| self.normal())
    }

    /// 1 with the chance that this logit gives, else 0.
    pub fn label(&mut self, logit: f64) -> f64 {
        f64::from(self.uniform() < 1.0 / (1.0 + (-logit).exp()))
    }
}

#[derive(Clone, Default)]
pub struct Table {
    pub attributes: Vec<Attribute>,
    pub labels: usize,
    pub values: Vec<f64>,
    pub texts: Vec<Text>,
    pub weights: Vec<f64>,
    pub groups: Vec<f64>,
}

impl Table {
    /// Numeric attributes, and a class of so many labels; 0 makes it a number.
    pub fn new<const N: usize>(
        rows: usize,
        labels: usize,
        seed: u64,
        mut row: impl FnMut(&mut Draws) -> [f64; N],
    ) -> Self {
        let mut draws = Draws(Pcg64::seed_from_u64(seed));
        let mut attributes = vec![Attribute::Numeric; N];
        attributes[N - 1] = Attribute::Ignored;
        Self {
            attributes,
            labels,
            values: (0..rows).flat_map(|_| row(&mut draws)).collect(),
            ..Self::default()
        }
    }

    pub fn with(mut self, attribute: usize, kind: Attribute) -> Self {
        self.attributes[attribute] = kind;
        self
    }

    pub fn rows(&self) -> Rows<'_> {
        Rows::flat(self.attributes.len(), &self.values).unwrap().with_texts(&self.texts)
    }

    pub fn column(&self, attribute: usize) -> Vec<f64> {
        self.values.iter().skip(attribute).step_by(self.attributes.len()).copied().collect()
    }

    pub fn classes(&self) -> Vec<f64> {
        self.column(self.attributes.len() - 1)
    }

    pub fn set(&mut self, attribute: usize, value: f64) {
        self.values
            .iter_mut()
            .skip(attribute)
            .step_by(self.attributes.len())
            .for_each(|it| *it = value);
    }

    pub fn batch(&self) -> Batch<'_> {
        Batch { rows: self.rows(), weights: &self.weights, groups: &self.groups }
    }

    pub fn dataset(&self) -> Dataset {
        let class = Some(Class { attribute: self.attributes.len() - 1, labels: self.labels });
        let mut dataset =
            Dataset::new(Settings { class, ..Settings::new(self.attributes.clone()) }).unwrap();
        dataset.add(self.batch()).unwrap();
        dataset
    }

    pub fn fit(&self) -> Model {
        BlendOptions::default().fit(self.dataset()).unwrap()
    }

    /// For each row, 1 if its 90 % interval or set holds its class, else 0.
    pub fn covered(&self, model: &Model) -> Vec<f64> {
        let classes = self.classes().into_iter();
        if self.labels == 0 {
            let intervals = model.intervals(self.rows(), 0.9).unwrap();
            classes
                .zip(intervals)
                .map(|(class, [low, high])| (low..=high).contains(&class).into())
                .collect()
        } else {
            let sets = model.label_sets(self.rows(), 0.9).unwrap();
            classes.zip(sets).map(|(class, set)| set.contains(&(class as u32)).into()).collect()
        }
    }

    pub fn rmse(&self, model: &Model) -> f64 {
        let answers = model.predict(self.rows()).unwrap();
        mean(answers.iter().zip(self.classes()).map(|(answer, class)| (answer - class).powi(2)))
            .sqrt()
    }

    /// Each row's probability of the second of two labels.
    pub fn chances(&self, model: &Model) -> Vec<f64> {
        model.predict(self.rows()).unwrap().into_iter().skip(1).step_by(2).collect()
    }

    /// The area under the ROC curve of these scores.
    pub fn auc(&self, scores: Vec<f64>) -> f64 {
        let mut ranked: Vec<_> = scores.into_iter().zip(self.classes()).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut negatives, mut pairs) = (0.0, 0.0);
        for (_, class) in &ranked {
            (negatives, pairs) = (negatives + 1.0 - class, pairs + class * negatives);
        }
        pairs / negatives / (ranked.len() as f64 - negatives)
    }
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (count, sum) =
        values.into_iter().fold((0.0, 0.0), |(count, sum), it| (count + 1.0, sum + it));
    sum / count
}

#[track_caller]
pub fn assert_within(
    value: f64,
    range: impl std::ops::RangeBounds<f64> + std::fmt::Debug,
    seed: u64,
) {
    assert!(range.contains(&value), "seed {seed}: {value} is not within {range:?}");
}
