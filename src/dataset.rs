//! The core's face: training rows in, neighbours and local sets out.

use crate::error::require;
use crate::format1::Projection;
use crate::index::{self, Index};
use crate::scaled::{Probe, ScaledRows};
use crate::select;
use crate::threads::Threads;
use crate::{
    Attribute, Exclusion, Extent, LocalSet, Neighbour, Neighbourhood, Result, Rows, Settings,
    Supervision, memory,
};

/// Queries that share each pass over the rows. A batch of up to this many runs on the caller's
/// thread, so a host with its own workers meets no second pool.
const TILE: usize = 64;
/// Rows go into a learned space in pieces of this many, a few pieces at a time.
const PIECE: usize = 4096;
const PIECES_AT_ONCE: usize = 16;

/// Training rows, ready for queries from any number of threads.
///
/// Each query method takes `exclusions`, which is empty or has one entry for each query.
pub struct Dataset {
    scaled: ScaledRows,
    index: Index,
    settings: Settings,
    /// In a learned space: an empty space for checking rows as given, and their way into `scaled`.
    learned: Option<(ScaledRows, Projection)>,
}

impl Dataset {
    /// A dataset without rows.
    pub fn new(settings: Settings) -> Result<Self> {
        settings.validate()?;
        let index = Index::new(settings.index, Threads(settings.threads));
        Ok(Self { scaled: ScaledRows::new(&settings)?, index, settings, learned: None })
    }

    /// The same rows in a space fitted to their class. It takes rows and queries as this dataset
    /// does. `weights` has one entry for each row, and rows of weight 0 are left out of the fit.
    pub fn learn(&self, supervision: Supervision, weights: &[f64]) -> Result<Self> {
        require!(self.learned.is_none(), "this dataset's scaled is a learned one already");
        let projection = Projection::fit(&self.scaled, supervision, weights)?;
        let (rows, width) = (self.rows(), projection.width());
        let Settings { index, threads, instruction_set, .. } = self.settings;
        let plain = Settings::new(vec![Attribute::Numeric; width]);
        let mut dataset =
            Self::new(Settings { normalize: false, index, threads, instruction_set, ..plain })?;
        dataset.reserve(rows.len(), rows.len() * width)?;
        let project = |start: usize| {
            projection.apply((start..rows.len().min(start + PIECE)).map(|row| rows.row(row)))
        };
        for starts in memory::collect((0..rows.len()).step_by(PIECE))?.chunks(PIECES_AT_ONCE) {
            for images in Threads(threads).map(starts.to_vec(), project)? {
                dataset.add(projection.rows(&images)?)?;
            }
        }
        dataset.learned = Some((ScaledRows::new(&self.settings)?, projection));
        Ok(dataset)
    }

    /// The space in which rows and queries arrive.
    pub(crate) fn input(&self) -> &ScaledRows {
        self.learned.as_ref().map_or(&self.scaled, |(input, _)| input)
    }

    /// The training rows as they were added, or their images in a learned space.
    pub fn rows(&self) -> Rows<'_> {
        self.scaled.rows()
    }

    /// Makes room for rows that store `values` values in all, or says at once that they won't fit.
    pub fn reserve(&mut self, rows: usize, values: usize) -> Result<()> {
        self.scaled.reserve(rows, values)
    }

    /// Adds all of the rows or none. How rows are split over calls changes no answer.
    pub fn add(&mut self, rows: Rows) -> Result<()> {
        let changes = match &self.learned {
            None => self.scaled.add(rows)?,
            Some((input, projection)) => {
                input.check(rows)?;
                self.scaled.add(projection.rows(&projection.apply(rows.iter())?)?)?
            }
        };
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
        self.by_tile(queries, exclusions, |probes| searcher.nearest(probes, k))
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
        self.by_tile(queries, exclusions, |probes| {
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
        self.by_tile(queries, exclusions, |probes| {
            // The greatest distance takes a full sweep anyway, so an index would gain little.
            let nearest = index::measure_all(&self.scaled, probes, k)?;
            select::relative_distances(&self.scaled, &nearest, probes, ranks)
        })
    }

    fn by_tile<T: Send>(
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
        let tile = |start: usize| {
            let numbers = start..count.min(start + TILE);
            let images;
            let (rows, first) = match &self.learned {
                None => (queries, 0),
                Some((_, projection)) => {
                    images = projection.apply(numbers.clone().map(|query| queries.row(query)))?;
                    (projection.rows(&images)?, start)
                }
            };
            let mut probes = Vec::with_capacity(numbers.len());
            for query in numbers {
                let exclusion = exclusions.get(query).copied().unwrap_or_default();
                probes.push(self.scaled.probe(rows.row(query - first), exclusion)?);
            }
            answer(&probes)
        };
        if count <= TILE {
            return tile(0);
        }
        let starts = memory::collect((0..count).step_by(TILE))?;
        let tiles = Threads(self.settings.threads).map(starts, tile)?;
        let mut answers = memory::with_capacity(tiles.iter().map(Vec::len).sum())?;
        answers.extend(tiles.into_iter().flatten());
        Ok(answers)
    }
}
