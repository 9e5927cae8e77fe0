//! Holds training rows, and finds neighbours and local sets among them.

mod mapping;

use mapping::Entrance;
pub use mapping::Mapping;

use crate::error::{Error, Result, require};
use crate::index::{self, Index};
use crate::memory;
use crate::nearest::{Exclusion, Neighbour};
use crate::rows::Rows;
use crate::scaled::{Probe, ScaledRows};
use crate::select::{self, Extent, LocalSet, Neighbourhood};
use crate::settings::{Attribute, Class, Settings};
use crate::threads::Threads;

/// Training rows with what only learning heeds. Each list is empty, or has one entry for each row.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// The attributes and the class.
    pub rows: Rows<'a>,
    /// Finite, and 0 or more. Without any, each is 1.
    pub weights: &'a [f64],
    /// Rows with the same number belong together, such as the scans of one subject, so validation
    /// never predicts one of them from another. NaN belongs to no group.
    pub groups: &'a [f64],
}

impl<'a> From<Rows<'a>> for Batch<'a> {
    fn from(rows: Rows<'a>) -> Self {
        Self { rows, weights: &[], groups: &[] }
    }
}

/// Training rows, ready for queries from any number of threads.
///
/// Each query method takes `exclusions`, which is empty or has one entry for each query.
pub struct Dataset {
    scaled: ScaledRows,
    /// One for each row, or none while all are 1.
    pub(crate) weights: Vec<f64>,
    index: Index,
    pub(crate) settings: Settings,
    /// One for each row, or none while all are NaN.
    pub(crate) groups: Vec<f64>,
    /// The mapping that rows and queries go through, if this dataset is in a learned or unit-length
    /// space.
    entrance: Option<Entrance>,
}

impl Dataset {
    /// A dataset without rows.
    pub fn new(settings: Settings) -> Result<Self> {
        settings.validate()?;
        let index = Index::new(settings.index, Threads(settings.threads));
        Ok(Self {
            scaled: ScaledRows::new(&settings)?,
            weights: Vec::new(),
            index,
            settings,
            groups: Vec::new(),
            entrance: None,
        })
    }

    /// What rows and queries are checked against.
    pub(crate) fn input(&self) -> &ScaledRows {
        self.entrance.as_ref().map_or(&self.scaled, |entrance| &entrance.input)
    }

    /// The training rows as they were added, or their images in a mapped dataset.
    pub fn rows(&self) -> Rows<'_> {
        self.scaled.rows()
    }

    /// The memory that the rows and weights take, without any index.
    pub fn bytes(&self) -> usize {
        let Rows { values, sparse, .. } = self.rows();
        let layout =
            sparse.map_or(0, |(ends, attributes)| size_of_val(ends) + size_of_val(attributes));
        size_of_val(values)
            + layout
            + size_of_val(&self.weights[..])
            + size_of_val(&self.groups[..])
    }

    pub(crate) fn class(&self) -> Result<Class> {
        self.settings.class.ok_or_else(|| Error::Invalid("the settings name no class".into()))
    }

    pub(crate) fn threads(&self) -> Threads {
        Threads(self.settings.threads)
    }

    pub(crate) fn weight(&self, row: usize) -> f64 {
        self.weights.get(row).copied().unwrap_or(1.0)
    }

    /// Makes room for rows that store `values` values in all, or says at once that they won't fit.
    pub fn reserve(&mut self, rows: usize, values: usize) -> Result<()> {
        self.scaled.reserve(rows, values)
    }

    /// Adds all of the rows or none. How rows are split over calls changes no answer.
    pub fn add<'a>(&mut self, batch: impl Into<Batch<'a>>) -> Result<()> {
        let Batch { rows, weights, groups } = batch.into();
        let (before, count) = (self.rows().len(), rows.len());
        require!(
            [0, count].contains(&weights.len())
                && weights.iter().all(|weight| (0.0..f64::INFINITY).contains(weight)),
            "each of the {count} rows needs a finite weight of 0 or more"
        );
        require!([0, count].contains(&groups.len()), "each of the {count} rows needs a group");
        let weighted = !self.weights.is_empty() || weights.iter().any(|&weight| weight != 1.0);
        let grouped = !self.groups.is_empty() || groups.iter().any(|group| !group.is_nan());
        let mut lists = Vec::new();
        lists.extend(weighted.then_some((&mut self.weights, weights, 1.0)));
        lists.extend(grouped.then_some((&mut self.groups, groups, f64::NAN)));
        for (list, ..) in &mut lists {
            list.try_reserve(before + count - list.len())?;
        }
        let changes = match &self.entrance {
            None => self.scaled.add(rows)?,
            Some(Entrance { input, mapping }) => {
                input.check(rows)?;
                self.scaled.add(mapping.images(&mut rows.iter())?.rows())?
            }
        };
        for (list, given, default) in lists {
            list.resize(before, default);
            list.extend(given);
            list.resize(before + count, default);
        }
        self.index.follow(&self.scaled, &changes);
        Ok(())
    }

    /// Stretches ranges to cover these pairs of attribute and value.
    pub fn widen(&mut self, values: &[(usize, f64)]) -> Result<()> {
        let width = self.rows().width;
        require!(values.iter().all(|pair| pair.0 < width), "there are only {width} attributes");
        let changes = self.scaled.scale.widen(values.iter().copied())?;
        self.index.follow(&self.scaled, &changes);
        Ok(())
    }

    /// Lets each nominal attribute have as many labels as it has among these, if that is more.
    pub fn allow_labels(&mut self, attributes: &[Attribute]) {
        let own = self.settings.attributes.iter_mut().zip(&mut self.scaled.scale.columns);
        for ((own, column), &wanted) in own.zip(attributes) {
            if matches!((*own, wanted), (Attribute::Nominal(now), Attribute::Nominal(more)) if more > now)
            {
                (*own, column.attribute) = (wanted, wanted);
                self.index = Index::new(self.settings.index, Threads(self.settings.threads));
            }
        }
    }

    /// For each query its `k` nearest rows and all that tie with the k-th: nearest first, and ties
    /// in row order.
    pub fn nearest(
        &self,
        queries: Rows,
        exclusions: &[Exclusion],
        k: usize,
    ) -> Result<Vec<Vec<Neighbour>>> {
        Extent::Nearest(k).validate()?;
        let k = k.min(self.rows().len().max(1));
        let searcher = self.index.searcher(&self.scaled, queries.len(), k)?;
        self.probed(queries, exclusions, |probes| searcher.nearest(probes, k))
    }

    /// The same without the ties: `k` rows for each query in turn.
    pub fn exactly_nearest(
        &self,
        queries: Rows,
        exclusions: &[Exclusion],
        k: usize,
    ) -> Result<Vec<Neighbour>> {
        Extent::Nearest(k).validate()?;
        let too_few = || Error::Invalid(format!("there are fewer than {k} rows to choose from"));
        let searched = k.min(self.rows().len().max(1));
        let searcher = self.index.searcher(&self.scaled, queries.len(), searched)?;
        self.probed(queries, exclusions, |probes| {
            let mut all = memory::with_capacity(probes.len() * searched)?;
            for found in searcher.nearest(probes, searched)? {
                all.extend(found.get(..k).ok_or_else(too_few)?);
            }
            Ok(all)
        })
    }

    /// The local sets of each query in turn, one for each neighbourhood.
    pub fn select(
        &self,
        queries: Rows,
        exclusions: &[Exclusion],
        neighbourhoods: &[Neighbourhood],
    ) -> Result<Vec<LocalSet>> {
        neighbourhoods.iter().try_for_each(|each| each.extent.validate())?;
        let searcher = select::largest_k(neighbourhoods)
            .map(|k| self.index.searcher(&self.scaled, queries.len(), k))
            .transpose()?;
        self.probed(queries, exclusions, |probes| {
            select::local_sets(&self.scaled, searcher.as_ref(), probes, neighbourhoods)
        })
    }

    /// For each query in turn and each m in `ranks`, the distance of the m-th nearest row as a
    /// share of the greatest distance. Any larger radius selects at least m rows. It is NaN where
    /// there is no m-th row or no radius selects anything.
    pub fn relative_distances(
        &self,
        queries: Rows,
        exclusions: &[Exclusion],
        ranks: &[usize],
    ) -> Result<Vec<f64>> {
        ranks.iter().try_for_each(|&rank| Extent::Nearest(rank).validate())?;
        let k = ranks.iter().copied().max().unwrap_or(1);
        self.probed(queries, exclusions, |probes| {
            // The greatest distance takes a full sweep anyway, so an index would gain little.
            let nearest = index::measure_all(&self.scaled, probes, k)?;
            select::relative_distances(&self.scaled, &nearest, probes, ranks)
        })
    }

    fn probed<T: Send>(
        &self,
        queries: Rows,
        exclusions: &[Exclusion],
        answer: impl Fn(&[Probe]) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        let count = queries.len();
        require!(
            exclusions.is_empty() || exclusions.len() == count,
            "{} exclusions do not fit {count} queries",
            exclusions.len()
        );
        self.input().check(queries)?;
        self.threads().by_tile(count, |numbers| {
            let images;
            let (rows, first) = match &self.entrance {
                None => (queries, 0),
                Some(entrance) => {
                    images = entrance
                        .mapping
                        .images(&mut numbers.clone().map(|query| queries.row(query)))?;
                    (images.rows(), numbers.start)
                }
            };
            let mut probes = Vec::with_capacity(numbers.len());
            for query in numbers {
                let exclusion = exclusions.get(query).copied().unwrap_or_default();
                probes.push(self.scaled.probe(rows.row(query - first), exclusion)?);
            }
            answer(&probes)
        })
    }
}
