//! What the fuzzer's bytes mean: a dataset's settings, and calls to make on it.

use arbitrary::{Arbitrary, Result, Unstructured};
use lazymeta::{Attribute, Distance, Exclusion, Extent, Kernel, Neighbourhood, Rules, Settings};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

#[derive(Arbitrary, Debug)]
pub struct Case {
    #[arbitrary(with = settings)]
    pub settings: Settings,
    pub first_rows: Batch,
    pub calls: [Call; 4],
}

#[derive(Arbitrary, Debug)]
pub enum Call {
    Learn {
        class: Count,
        labels: Count,
        rows: Batch,
        weights: [Value; 3],
        queries: Queries,
    },
    Add(Batch),
    /// Covers these values in one attribute, which may not exist, or else in each.
    Widen(Option<Count>, [Value; 2]),
    Nearest(Queries, Count),
    Select(Queries, [Around; 2]),
    RelativeDistances(Queries, [Count; 2]),
    /// Sparse queries whose arrays need not fit each other.
    Ragged {
        ends: Vec<Count>,
        entries: Vec<(Count, Value)>,
    },
}

/// Any bit pattern, but often one that ties, is missing or lies at an edge.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Value(#[arbitrary(with = value)] pub f64);

/// Any number, but mostly a small one.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Count(#[arbitrary(with = count)] pub usize);

#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Around(#[arbitrary(with = neighbourhood)] pub Neighbourhood);

/// Rows drawn from a few values, so that a short input fills a tree of several levels.
#[derive(Arbitrary, Debug)]
pub struct Batch {
    rows: u8,
    seed: u8,
    /// Whether each number is multiplied by a random share.
    spread: bool,
    /// Whether nominal attributes get the values as they are, which are seldom labels.
    raw_labels: bool,
    palette: [Value; 4],
}

#[derive(Arbitrary, Debug)]
pub struct Queries {
    batch: Batch,
    excluded_row: Option<Count>,
    exclude_identical: bool,
}

impl Batch {
    pub fn values(&self, attributes: &[Attribute]) -> Vec<f64> {
        self.draw(self.rows.into(), attributes)
    }

    fn draw(&self, rows: usize, attributes: &[Attribute]) -> Vec<f64> {
        let mut random = Pcg64Mcg::seed_from_u64(self.seed.into());
        let cells = attributes.iter().cycle().take(rows * attributes.len());
        let draw = |attribute: &Attribute| {
            let Value(value) = *self.palette.choose(&mut random).unwrap();
            match *attribute {
                Attribute::Nominal(labels) if !self.raw_labels => {
                    value.abs().floor() % f64::from(labels)
                }
                Attribute::Numeric if self.spread => value * random.random::<f64>(),
                _ => value,
            }
        };
        cells.map(draw).collect()
    }
}

impl Queries {
    pub fn values(&self, attributes: &[Attribute]) -> Vec<f64> {
        self.batch.draw(self.len(), attributes)
    }

    pub fn exclusions(&self) -> Vec<Exclusion> {
        let row = self.excluded_row.map(|row| row.0 as u32);
        vec![Exclusion { row, identical: self.exclude_identical }; self.len()]
    }

    /// Few, for speed, but now and then more than the core answers in one pass.
    fn len(&self) -> usize {
        if self.batch.rows == 33 { 33 } else { usize::from(self.batch.rows) % 5 }
    }
}

fn value(bytes: &mut Unstructured) -> Result<f64> {
    const EDGES: [f64; 8] = [0.0, f64::NAN, f64::MAX, f64::INFINITY, 5e-324, 1e-160, 1e149, 1e38];
    Ok(match bytes.int_in_range(0..=3)? {
        0 => f64::from(bytes.arbitrary::<i8>()?) / 4.0,
        1 => *bytes.choose(&EDGES)?,
        2 => -*bytes.choose(&EDGES)?,
        _ => f64::from_bits(bytes.arbitrary()?),
    })
}

fn count(bytes: &mut Unstructured) -> Result<usize> {
    Ok(match bytes.arbitrary::<u8>()? {
        255 => usize::MAX,
        254 => bytes.arbitrary()?,
        small => small.into(),
    })
}

fn settings(bytes: &mut Unstructured) -> Result<Settings> {
    use Attribute::{Ignored, Nominal, Numeric};
    let kinds = [Numeric, Numeric, Numeric, Nominal(0), Nominal(3), Nominal(u32::MAX), Ignored];
    let width = *bytes.choose(&[1, 2, 3, 5, 18])?;
    let attributes = (0..width).map(|_| bytes.choose(&kinds).copied()).collect::<Result<_>>()?;
    Ok(Settings {
        distance: *bytes.choose(&[Distance::Euclidean, Distance::Manhattan])?,
        normalize: bytes.arbitrary()?,
        rules: *bytes.choose(&[Rules::Paper, Rules::Weka])?,
        // The fuzzer needs the same coverage from the same input.
        threads: 1,
        ..Settings::new(attributes)
    })
}

fn neighbourhood(bytes: &mut Unstructured) -> Result<Neighbourhood> {
    use Kernel::{Constant, Epanechnikov, Gaussian, Inverse, Linear, Tricube};
    let by_radius = bytes.arbitrary()?;
    Ok(Neighbourhood {
        extent: if by_radius {
            Extent::Radius(value(bytes)?)
        } else {
            Extent::Nearest(count(bytes)?)
        },
        kernel: *bytes.choose(&[Inverse, Linear, Epanechnikov, Tricube, Gaussian, Constant])?,
        weights: bytes.arbitrary()?,
        seed: bytes.arbitrary()?,
        most: count(bytes)?.try_into().ok(),
    })
}
