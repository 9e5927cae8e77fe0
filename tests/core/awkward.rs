//! Seeded data of the kinds that break neighbour searches.

use lazymeta::{Attribute, Dataset, Distance, Exclusion, Rows, Settings};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

#[derive(Clone, Copy)]
enum Shape {
    Uniform,
    Grid,
    Constant,
    Empty,
    MostlyZero,
    HugeAndClose,
    Tiny,
    HeavyTailed,
    Ascending,
    Labels(u32),
    Class,
}

const SHAPES: [Shape; 15] = [
    Shape::Uniform,
    Shape::Uniform,
    Shape::Grid,
    Shape::Grid,
    Shape::Constant,
    Shape::Empty,
    Shape::MostlyZero,
    Shape::HugeAndClose,
    Shape::Tiny,
    Shape::HeavyTailed,
    Shape::Ascending,
    Shape::Labels(1),
    Shape::Labels(2),
    Shape::Labels(5),
    Shape::Labels(40),
];

pub struct Case {
    pub random: Pcg64,
    pub settings: Settings,
    pub rows: Vec<Vec<f64>>,
    pub queries: Vec<Vec<f64>>,
    pub exclusions: Vec<Exclusion>,
}

impl Case {
    pub fn new(seed: u64) -> Self {
        let mut random = Pcg64::seed_from_u64(seed);
        let width = *[1, 2, 3, 4, 7, 20].choose(&mut random).unwrap();
        let palette =
            if random.random_bool(0.3) { &SHAPES[seed as usize % 15..][..1] } else { &SHAPES };
        let mut shapes: Vec<_> =
            (0..width).map(|_| *palette.choose(&mut random).unwrap()).collect();
        shapes.insert(random.random_range(0..=width), Shape::Class);
        let gaps = *[0.0, 0.0, 0.02, 0.4].choose(&mut random).unwrap();
        let duplicates = *[0.0, 0.2, 0.98].choose(&mut random).unwrap();
        let count = *[1, 2, 31, 32, 33, 150, 700, 2000].choose(&mut random).unwrap();

        let mut rows: Vec<Vec<f64>> = Vec::new();
        for number in 0..count {
            let copy = rows.choose(&mut random).filter(|_| random.random_bool(duplicates)).cloned();
            rows.push(copy.unwrap_or_else(|| row(&shapes, number, gaps, 1.0, &mut random)));
        }
        let (mut queries, mut exclusions) = (Vec::new(), Vec::new());
        for _ in 0..if seed.is_multiple_of(10) { 70 } else { 8 } {
            let number = random.random_range(0..count);
            queries.push(match random.random_range(0..10) {
                0..3 => rows[number].clone(),
                3 => row(&shapes, number, gaps, 50.0, &mut random),
                4 => row(&shapes, number, 0.7, 1.0, &mut random),
                _ => row(&shapes, number, gaps, 1.0, &mut random),
            });
            let row = random.random_bool(0.3).then_some(number as u32);
            exclusions.push(Exclusion { row, identical: random.random_bool(0.2) });
        }

        let settings = Settings {
            distance: *[Distance::Euclidean, Distance::Manhattan].choose(&mut random).unwrap(),
            normalize: random.random_bool(0.7),
            sparse: random.random_bool(0.25),
            ..Settings::new(shapes.iter().map(attribute).collect())
        };
        Self { random, settings, rows, queries, exclusions }
    }

    pub fn dataset(&self, settings: Settings) -> Dataset {
        let mut dataset = Dataset::new(settings).unwrap();
        dataset.add(self.pack(&self.rows).rows()).unwrap();
        dataset
    }

    /// The rows in this case's layout.
    pub fn pack(&self, rows: &[Vec<f64>]) -> Packed {
        let Settings { sparse, attributes, .. } = &self.settings;
        let mut packed = Packed { width: attributes.len(), sparse: *sparse, ..Packed::default() };
        for row in rows {
            for (attribute, &value) in (0..).zip(row).filter(|entry| !sparse || *entry.1 != 0.0) {
                packed.attributes.push(attribute);
                packed.values.push(value);
            }
            packed.ends.push(packed.values.len() as u32);
        }
        packed
    }
}

#[derive(Default)]
pub struct Packed {
    width: usize,
    sparse: bool,
    ends: Vec<u32>,
    attributes: Vec<u32>,
    values: Vec<f64>,
}

impl Packed {
    pub fn rows(&self) -> Rows<'_> {
        if self.sparse {
            Rows::sparse(self.width, &self.ends, &self.attributes, &self.values).unwrap()
        } else {
            Rows::flat(self.width, &self.values).unwrap()
        }
    }
}

fn attribute(shape: &Shape) -> Attribute {
    match shape {
        Shape::Labels(labels) => Attribute::Nominal(*labels),
        Shape::Class => Attribute::Ignored,
        _ => Attribute::Numeric,
    }
}

fn row(shapes: &[Shape], number: usize, gaps: f64, stretch: f64, random: &mut Pcg64) -> Vec<f64> {
    let value = |shape: &Shape| {
        let unit: f64 = random.random();
        match *shape {
            _ if random.random_bool(gaps) => f64::NAN,
            Shape::Uniform | Shape::Class => (unit - 0.3) * stretch,
            Shape::Grid => (unit * 5.0).floor() * stretch + 1.0,
            Shape::Constant => 7.0 * stretch,
            Shape::Empty if stretch == 1.0 => f64::NAN,
            Shape::Empty => unit,
            Shape::MostlyZero => (unit * 30.0 - 26.0).floor().max(0.0) * stretch,
            Shape::HugeAndClose => 1e15 + (unit * 40.0 * stretch).floor(),
            Shape::Tiny => unit * 1e-160 * stretch,
            Shape::HeavyTailed => (unit + 1e-4).powi(-3) * stretch,
            Shape::Ascending => number as f64 * stretch,
            Shape::Labels(labels) => (unit * f64::from(labels)).floor(),
        }
    };
    shapes.iter().map(value).collect()
}
