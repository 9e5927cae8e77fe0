//! The method itself: from a query to the rows of its local set, with their copies.

mod neighbourhood;
mod order;
mod radius_scan;
mod weigh;

pub use neighbourhood::{Extent, Kernel, Neighbourhood};

use crate::distance::Distance;
use crate::error::Result;
use crate::index::Searcher;
use crate::memory;
use crate::nearest::{Neighbour, first_with_ties, scatter};
use crate::scaled::{Probe, ScaledRows};
use radius_scan::RadiusScan;
use weigh::Population;

/// The training set of one query's local model.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LocalSet {
    /// The selected rows, ascending. With none, the eager model should answer.
    pub rows: Vec<u32>,
    /// How often each of them counts.
    pub copies: Vec<u32>,
    /// The seeded order in which the learner gets them, as positions in `rows`. A position occurs
    /// once for each copy, or just once if [`Neighbourhood::weights`] is set.
    pub order: Vec<u32>,
}

/// The local sets of each query in turn, one for each neighbourhood. All radii share one sweep,
/// and all k share one search, for which `searcher` is there.
pub fn local_sets(
    scaled: &ScaledRows,
    searcher: Option<&Searcher>,
    probes: &[Probe],
    neighbourhoods: &[Neighbourhood],
) -> Result<Vec<LocalSet>> {
    let nearest = match searcher.zip(largest_k(neighbourhoods)) {
        // A search adds to k, so it must not come near overflow.
        Some((searcher, k)) => searcher.nearest(probes, k.min(scaled.rows().len().max(1)))?,
        None => Vec::new(),
    };
    let radius = neighbourhoods.iter().filter_map(|each| each.extent.radius()).fold(0.0, f64::max);
    let scans = if radius > 0.0 { radius_scan::scan(scaled, probes, radius)? } else { Vec::new() };
    let mut sets = memory::with_capacity(probes.len() * neighbourhoods.len())?;
    for query in 0..probes.len() {
        for neighbourhood in neighbourhoods {
            sets.push(match neighbourhood.extent {
                Extent::Radius(0.0) => LocalSet::default(),
                Extent::Radius(radius) => {
                    within_radius(&scans[query], radius, scaled.distance, neighbourhood)?
                }
                Extent::Nearest(k) => among_nearest(
                    first_with_ties(&nearest[query], k),
                    scaled.distance,
                    neighbourhood,
                )?,
            });
        }
    }
    Ok(sets)
}

pub fn largest_k(neighbourhoods: &[Neighbourhood]) -> Option<usize> {
    neighbourhoods.iter().filter_map(|each| each.extent.k()).max()
}

/// For each query, the relative distance of its m-th nearest row for each m in `ranks`.
pub fn relative_distances(
    scaled: &ScaledRows,
    nearest: &[Vec<Neighbour>],
    probes: &[Probe],
    ranks: &[usize],
) -> Result<Vec<f64>> {
    let mut relative = memory::with_capacity(probes.len() * ranks.len())?;
    for (scan, nearest) in radius_scan::scan(scaled, probes, 0.0)?.iter().zip(nearest) {
        relative.extend(ranks.iter().map(|rank| {
            let mth = nearest.get(rank - 1);
            mth.map_or(f64::NAN, |mth| scaled.distance.of_sum(mth.sum) / scan.farthest)
        }));
    }
    Ok(relative)
}

fn within_radius(
    scan: &RadiusScan,
    radius: f64,
    distance: Distance,
    neighbourhood: &Neighbourhood,
) -> Result<LocalSet> {
    let mut selected = memory::with_capacity(scan.near.len())?;
    let near = scan.near.iter().map(|near| (near.row, distance.of_sum(near.sum)));
    selected.extend(near.filter(|(_, distance)| distance / scan.farthest < radius));
    let population = (neighbourhood.kernel == Kernel::Inverse).then_some(scan.population);
    replicate(selected, radius * scan.farthest, population, neighbourhood)
}

fn among_nearest(
    nearest: &[Neighbour],
    distance: Distance,
    neighbourhood: &Neighbourhood,
) -> Result<LocalSet> {
    let selected = memory::collect(nearest.iter().map(|n| (n.row, distance.of_sum(n.sum))))?;
    let width = selected.last().map_or(0.0, |kth| kth.1);
    replicate(selected, width, None, neighbourhood)
}

fn replicate(
    mut selected: Vec<(u32, f64)>,
    width: f64,
    all_rows: Option<Population>,
    neighbourhood: &Neighbourhood,
) -> Result<LocalSet> {
    if let Some(most) = neighbourhood.most.filter(|most| most.get() < selected.len()) {
        let scattered = |&(row, distance): &(u32, f64)| (distance.to_bits(), scatter(row));
        selected.select_nth_unstable_by_key(most.get(), scattered);
        selected.truncate(most.get());
    }
    selected.sort_unstable_by_key(|&(row, _)| row);
    let distances = memory::collect(selected.iter().map(|&(_, distance)| distance))?;
    let copies = weigh::copies(distances, width, neighbourhood.kernel, all_rows)?;
    let order = order::shuffled(&copies, neighbourhood.weights, neighbourhood.seed)?;
    Ok(LocalSet { rows: memory::collect(selected.iter().map(|&(row, _)| row))?, copies, order })
}
