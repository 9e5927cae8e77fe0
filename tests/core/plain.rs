//! The method as docs/method.md states it, one value at a time. It shares no code with the core.

use lazymeta::{
    Attribute, Distance, Exclusion, Extent, Kernel, Neighbour, Neighbourhood, Rules, Settings,
};

pub struct Plain<'a> {
    settings: &'a Settings,
    rows: &'a [Vec<f64>],
    ranges: Vec<Option<(f64, f64)>>,
}

impl<'a> Plain<'a> {
    /// The ranges are those of `rows` and `others` together.
    pub fn new(settings: &'a Settings, rows: &'a [Vec<f64>], others: &[Vec<f64>]) -> Self {
        let range = |column: usize| {
            let known = rows.iter().chain(others).map(|row| row[column]).filter(|v| !v.is_nan());
            known.clone().reduce(f64::min).zip(known.reduce(f64::max))
        };
        Self { settings, rows, ranges: (0..settings.attributes.len()).map(range).collect() }
    }

    fn difference(&self, column: usize, query: f64, value: f64) -> f64 {
        let (kind, range) = (self.settings.attributes[column], self.ranges[column]);
        let left_out = self.settings.rules == Rules::Paper && (query.is_nan() || range.is_none());
        if kind == Attribute::Ignored || left_out {
            return 0.0;
        }
        if kind != Attribute::Numeric {
            return if query == value { 0.0 } else { 1.0 };
        }
        let (min, max) = range.unwrap_or_default();
        let (low, high) = if self.settings.normalize { (0.0, 1.0) } else { (min, max) };
        let scale = |v: f64| match self.settings.normalize {
            false => v,
            true if min == max => 0.0,
            true => (v - min) / (max - min),
        };
        let far = |v: f64| (high - scale(v)).max(scale(v) - low);
        match (query.is_nan(), value.is_nan()) {
            (false, false) => scale(query) - scale(value),
            (false, true) => far(query),
            (true, false) => far(value),
            (true, true) => high - low,
        }
    }

    fn measure(&self, query: &[f64], exclusion: Exclusion) -> Vec<Neighbour> {
        let mut all = Vec::new();
        for (row, values) in (0..).zip(self.rows) {
            let mut sum = 0.0;
            for (column, (&ours, &theirs)) in query.iter().zip(values).enumerate() {
                let difference = self.difference(column, ours, theirs);
                sum += match self.settings.distance {
                    Distance::Euclidean => difference * difference,
                    Distance::Manhattan => difference.abs(),
                };
            }
            if exclusion.row != Some(row) && !(exclusion.identical && sum == 0.0) {
                all.push(Neighbour { row, sum });
            }
        }
        all
    }

    pub fn nearest(&self, query: &[f64], exclusion: Exclusion, k: usize) -> Vec<Neighbour> {
        let mut all = self.measure(query, exclusion);
        all.sort_by(|a, b| a.sum.total_cmp(&b.sum));
        let kth = all.get(k - 1).map_or(f64::INFINITY, |kth| kth.sum);
        all.retain(|neighbour| neighbour.sum <= kth);
        all
    }

    /// The selected rows with their copies, in row order.
    pub fn copies(
        &self,
        query: &[f64],
        exclusion: Exclusion,
        of: Neighbourhood,
    ) -> Vec<(u32, u32)> {
        let root = |n: &Neighbour| match self.settings.distance {
            Distance::Euclidean => n.sum.sqrt(),
            Distance::Manhattan => n.sum,
        };
        let greatest = |rows: &[Neighbour]| rows.iter().map(root).fold(0.0, f64::max);
        let all = self.measure(query, exclusion);
        let (mut selected, width) = match of.extent {
            Extent::Radius(r) => {
                let max = greatest(&all);
                (all.iter().copied().filter(|n| root(n) / max < r).collect(), r * max)
            }
            Extent::Nearest(k) => {
                let nearest = self.nearest(query, exclusion, k);
                let width = greatest(&nearest);
                (nearest, width)
            }
        };
        selected.sort_by_key(|neighbour| neighbour.row);
        let as_paper = matches!(of.extent, Extent::Radius(_)) && of.kernel == Kernel::Inverse;
        let population = if as_paper { &all } else { &selected };
        let max = greatest(population);
        let closest = population.iter().map(root).filter(|&d| d > 0.0).fold(max, f64::min);
        let weight = |neighbour: &Neighbour| {
            let d = root(neighbour);
            let u = if width == 0.0 { 0.0 } else { d / width };
            match of.kernel {
                Kernel::Inverse if max == 0.0 => 1.0,
                Kernel::Inverse => 1.0 / (if d == 0.0 { closest } else { d } / max),
                Kernel::Linear => 1.0001 - u,
                Kernel::Epanechnikov => 1.0001 - u.powi(2),
                Kernel::Tricube => (1.0001 - u.powi(3)).powi(3),
                Kernel::Gaussian => (-u.powi(2)).exp(),
                Kernel::Constant => 1.0,
            }
        };
        let total: f64 = population.iter().map(weight).sum();
        let copies = |n| (population.len() as f64 * weight(n) / total + 1e-9).floor() as u32 + 1;
        selected.iter().map(|neighbour| (neighbour.row, copies(neighbour))).collect()
    }
}
